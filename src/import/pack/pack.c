#include "import/pack/pack.h"

#include "import/pack/steps.h"
#include "model/placement.h"

/* A sheet of more pieces is a cut-up painting. */
#define MOST_WALL_PIECES 4096

static void
finish_element (PienaPackItem *item, const PienaGrid *grid)
{
  const PienaPackPicture *picture = item->picture;

  if (!item->element)
    {
      item->element = piena_element_new (0, picture->image);
      item->element->name = g_strdup (item->name.title);
    }

  PienaElement *element = item->element;
  gboolean walks = piena_element_is_character (element);
  if (walks)
    {
      item->proposal.footprint = PIENA_CELL (1, 1);
      item->proposal.height = MAX (1, item->proposal.height);
    }
  element->rect = picture->rect;
  piena_proposal_apply (&item->proposal, element, element->name,
                        PIENA_POINT (picture->pixels.width, picture->pixels.height), grid);
  if (walks)
    {
      g_free (element->kind);
      element->kind = g_strdup ("character");
      element->passable = TRUE;
    }
  else if (item->outline->count)
    piena_pack_recognise_slope (item, grid);
}

static gboolean
may_be_wall (const PienaPackItem *item)
{
  const PienaElement *element = item->element;

  return element && item->outline->count && !element->set_name && !element->top
         && !piena_element_is_slope (element) && !piena_element_is_character (element);
}

static gboolean
find_walls (const GPtrArray *items, const char *pack_name, const PienaGrid *grid, PienaProgress *progress,
            GError **error)
{
  gboolean by_look = !piena_pack_find_cut_walls (items, pack_name, grid) && !piena_pack_names_walls (items);

  for (guint i = 0; i < items->len; i++)
    {
      if (!piena_progress_step (progress, (i + 1.0) / items->len, error))
        return FALSE;
      if (may_be_wall (items->pdata[i]))
        piena_pack_recognise_wall (items->pdata[i], by_look, grid);
    }
  piena_pack_make_wall_sets (items, pack_name);
  return TRUE;
}

/* In the order of the pictures, but with the facings of one thing side by side as it turns. */
static GPtrArray *
list_elements (const GPtrArray *items)
{
  GPtrArray *elements = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GHashTable) listed = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < items->len; i++)
    for (PienaPackItem *item = piena_pack_item_at (items, i)->owner; item && g_hash_table_add (listed, item);
         item = item->turns)
      {
        item->element->id = elements->len;
        g_ptr_array_add (elements, g_object_ref (item->element));
      }
  for (guint i = 0; i < items->len; i++)
    {
      PienaPackItem *item = items->pdata[i];

      item->picture->element = (int) item->owner->element->id;
      if (item->turns)
        item->element->turns = (int) item->turns->element->id;
      if (item->open)
        item->element->open = (int) item->open->element->id;
    }
  return elements;
}

GPtrArray *
piena_pack_make_elements (PienaPackPicture *pictures, guint n_pictures, const char *pack_name,
                          const PienaGrid *grid, PienaProgress *progress, GError **error)
{
  g_autoptr (GPtrArray) items = g_ptr_array_new_with_free_func ((GDestroyNotify) piena_pack_item_free);

  for (guint i = 0; i < n_pictures; i++)
    {
      if (!piena_progress_step (progress, 0.7 * i / n_pictures, error))
        return NULL;
      g_ptr_array_add (items, piena_pack_item_new (&pictures[i], grid));
    }
  piena_pack_find_characters (items, pack_name);
  piena_pack_find_animations (items, pack_name);
  piena_pack_find_facings (items);
  piena_pack_share_anchors (items, grid);

  for (guint i = 0; i < n_pictures; i++)
    if (piena_pack_item_at (items, i)->owner == items->pdata[i])
      finish_element (items->pdata[i], grid);

  g_autoptr (PienaProgress) rest = piena_progress_new_part (progress, 0.7, 1);
  return find_walls (items, pack_name, grid, rest, error) ? list_elements (items) : NULL;
}

gboolean
piena_pack_find_walls (PienaPackPicture *pictures, PienaElement *const *elements, guint n_pictures,
                       const char *pack_name, const PienaGrid *grid, PienaProgress *progress, GError **error)
{
  g_autoptr (GPtrArray) items = g_ptr_array_new_with_free_func ((GDestroyNotify) piena_pack_item_free);

  for (guint i = 0; i < n_pictures && n_pictures <= MOST_WALL_PIECES; i++)
    {
      PienaPackItem *item = piena_pack_item_new (&pictures[i], grid);
      PienaPoint pivot = pictures[i].pivot, part = { pictures[i].pixels.width, pictures[i].pixels.height };

      g_ptr_array_add (items, item);
      item->element = g_object_ref (elements[i]);
      item->placed = TRUE;
      item->proposal.footprint = elements[i]->footprint;
      item->proposal.anchor = pictures[i].has_pivot ? PIENA_POINT (pivot.x, pivot.y - grid->cell_height / 2.0)
                                                    : piena_element_get_anchor (elements[i], grid, part);
    }
  return find_walls (items, pack_name, grid, progress, error);
}
