#include "edit/palette/elements.h"

#include "model/equal.h"
#include "model/facings.h"

#include <math.h>

static void
follow_text (char **text, const char *before, const char *after)
{
  if (g_strcmp0 (before, after) == 0)
    return;
  g_free (*text);
  *text = g_strdup (after);
}

/* Gives @facing those changes from @before to @after that do not depend on the side that one sees. */
static void
follow_meaning (PienaElement *facing, const PienaElement *before, const PienaElement *after)
{
  follow_text (&facing->kind, before->kind, after->kind);
  follow_text (&facing->class_name, before->class_name, after->class_name);
  if (before->tags && after->tags
          ? !g_strv_equal ((const char *const *) before->tags, (const char *const *) after->tags)
          : before->tags != after->tags)
    {
      g_strfreev (facing->tags);
      facing->tags = g_strdupv (after->tags);
    }
  facing->interactive = before->interactive == after->interactive ? facing->interactive : after->interactive;
  facing->weight = before->weight == after->weight ? facing->weight : after->weight;
  facing->height = before->height == after->height ? facing->height : after->height;
  if (before->passable != after->passable && !after->exceptions && !facing->exceptions)
    facing->passable = after->passable;
  piena_properties_follow (&facing->properties, before->properties, after->properties);
}

/* An object inherits from its element, and must not lose that by turning. The @chosen tiles change anyway. */
static void
share_with_ring (PienaHistory *history, PienaPalette *palette, const PienaElement *before,
                 const PienaElement *after, GHashTable *chosen)
{
  const PienaElement *ring[PIENA_MAX_FACINGS];
  guint count = piena_palette_get_ring (palette, before, ring);

  for (guint i = 1; i < count; i++)
    {
      g_autoptr (PienaElement) facing = piena_element_copy (ring[i]);

      follow_meaning (facing, before, after);
      if (!g_hash_table_contains (
              chosen, GUINT_TO_POINTER (piena_tile_make (piena_palette_get_slot (palette), facing->id)))
          && !piena_element_equal (facing, ring[i]))
        piena_edit_set_element (history, palette, g_steal_pointer (&facing));
    }
}

static GHashTable *
collect_tiles (const GArray *tiles)
{
  GHashTable *set = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < tiles->len; i++)
    g_hash_table_add (set, GUINT_TO_POINTER (g_array_index (tiles, PienaTile, i) & ~PIENA_FLIPS));
  return set;
}

void
piena_edit_change_elements (PienaHistory *history, const GArray *tiles, PienaElementChange change,
                            gconstpointer data)
{
  PienaMap *map = piena_history_get_map (history);
  g_autoptr (GHashTable) chosen = collect_tiles (tiles);

  for (guint i = 0; i < tiles->len; i++)
    {
      PienaTile tile = g_array_index (tiles, PienaTile, i);
      const PienaElement *element = piena_map_get_element (map, tile);
      g_autoptr (PienaElement) copy = element ? piena_element_copy (element) : NULL;

      if (!copy || !change (copy, data))
        continue;
      share_with_ring (history, piena_map_get_palette (map, tile), element, copy, chosen);
      piena_edit_set_element (history, piena_map_get_palette (map, tile), g_steal_pointer (&copy));
    }
}

GArray *
piena_map_list_with_facings (PienaMap *map, const GArray *tiles)
{
  g_autoptr (GHashTable) listed = collect_tiles (tiles);
  GArray *all = g_array_copy ((GArray *) tiles);

  for (guint i = 0; i < tiles->len; i++)
    {
      PienaTile tile = g_array_index (tiles, PienaTile, i);
      const PienaElement *ring[PIENA_MAX_FACINGS];

      for (guint j = piena_palette_get_ring (piena_map_get_palette (map, tile),
                                             piena_map_get_element (map, tile), ring);
           j-- > 1;)
        {
          PienaTile facing = piena_tile_make (piena_tile_slot (tile), ring[j]->id);

          if (g_hash_table_add (listed, GUINT_TO_POINTER (facing)))
            g_array_append_val (all, facing);
        }
    }
  return all;
}

typedef struct
{
  gboolean passable;
  double top;
} CellFacts;

static PienaArea
area_of (PienaCell footprint)
{
  return PIENA_AREA (0, 0, footprint.pie, footprint.na);
}

/* One for each cell of @footprint, Pie fastest. New cells are like the element as a whole. */
static CellFacts *
read_cells (const PienaElement *element, PienaCell footprint)
{
  CellFacts *facts = g_new (CellFacts, footprint.pie * footprint.na), *next = facts;
  gboolean one_top = element->top && element->top->len == 1;
  g_autoptr (PienaElement) bare = piena_element_copy (element);

  /* What a shape blocks must not stay blocked once the shape is gone. */
  g_clear_pointer (&bare->collision, g_array_unref);
  PIENA_FOR_CELLS (cell, area_of (footprint))
    {
      next->passable = piena_element_is_passable (bare, 0, cell);
      next->top = one_top || piena_area_contains (area_of (element->footprint), cell)
                      ? piena_element_get_top (element, 0, cell)
                      : NAN;
      next++;
    }
  return facts;
}

static void
write_cells (PienaElement *element, const CellFacts *facts)
{
  int count = element->footprint.pie * element->footprint.na, passable = 0, at = 0;
  gboolean one_top = TRUE;

  for (int i = 0; i < count; i++)
    {
      passable += facts[i].passable != FALSE;
      one_top &= facts[i].top == facts[0].top || (isnan (facts[i].top) && isnan (facts[0].top));
    }
  if (2 * passable != count)
    element->passable = 2 * passable > count;

  g_clear_pointer (&element->exceptions, g_array_unref);
  PIENA_FOR_CELLS (cell, area_of (element->footprint))
    if (!facts[at++].passable != !element->passable)
      {
        if (!element->exceptions)
          element->exceptions = g_array_new (FALSE, FALSE, sizeof (PienaCell));
        g_array_append_val (element->exceptions, cell);
      }

  piena_element_set_top (element, one_top ? facts[0].top : NAN);
  if (one_top)
    return;
  element->top = g_array_new (FALSE, FALSE, sizeof (double));
  for (int i = 0; i < count; i++)
    g_array_append_val (element->top, facts[i].top);
}

void
piena_element_resize (PienaElement *element, PienaCell footprint)
{
  g_return_if_fail (footprint.pie > 0 && footprint.na > 0);

  g_autofree CellFacts *facts = read_cells (element, footprint);

  element->footprint = footprint;
  write_cells (element, facts);
}

gboolean
piena_element_set_passable_at (PienaElement *element, PienaCell cell, gboolean passable)
{
  if (!piena_area_contains (area_of (element->footprint), cell))
    return FALSE;

  g_autofree CellFacts *facts = read_cells (element, element->footprint);

  facts[cell.na * element->footprint.pie + cell.pie].passable = passable;
  write_cells (element, facts);
  return TRUE;
}

gboolean
piena_element_set_top_at (PienaElement *element, PienaCell cell, double top)
{
  if (!piena_area_contains (area_of (element->footprint), cell))
    return FALSE;

  g_autofree CellFacts *facts = read_cells (element, element->footprint);

  facts[cell.na * element->footprint.pie + cell.pie].top = top;
  write_cells (element, facts);
  return TRUE;
}

void
piena_element_set_top (PienaElement *element, double top)
{
  g_clear_pointer (&element->top, g_array_unref);
  if (isnan (top))
    return;
  element->top = g_array_new (FALSE, FALSE, sizeof (double));
  g_array_append_val (element->top, top);
}

gboolean
piena_element_set_shape (PienaElement *element, guint position, GArray *corners)
{
  guint count = element->collision ? element->collision->len : 0, total = 0;
  g_autoptr (GArray) shapes = piena_collision_new ();

  for (guint i = 0; i <= count; i++)
    {
      GArray *shape = i == MIN (position, count) ? corners
                      : i < count                ? g_array_index (element->collision, GArray *, i)
                                                 : NULL;

      if (shape)
        g_array_append_vals (shapes, &(GArray *){ g_array_ref (shape) }, 1);
      total += shape ? shape->len : 0;
    }
  if ((!corners && position >= count) || total > PIENA_MAX_COLLISION_CORNERS)
    return FALSE;
  /* Only an element with extras can have Tiled's shapes, which an empty array takes away. */
  if (shapes->len == 0 && !element->extra)
    g_clear_pointer (&shapes, g_array_unref);
  PIENA_SWAP (element->collision, shapes);
  return TRUE;
}

static double
tidy_corner (double cells)
{
  return round (CLAMP (cells, -PIENA_MAX_FOOTPRINT, PIENA_MAX_FOOTPRINT) * 1e4) / 1e4 + 0;
}

void
piena_element_move_anchor (PienaElement *element, const PienaGrid *grid, PienaPoint from, PienaPoint to)
{
  PienaSpot by = piena_grid_unproject (grid, PIENA_POINT (from.x - to.x, from.y - to.y), 0);

  element->has_anchor = TRUE;
  element->anchor = to;
  for (guint i = 0; element->collision && (by.pie != 0 || by.na != 0) && i < element->collision->len; i++)
    {
      g_autoptr (GArray) corners = g_array_copy (g_array_index (element->collision, GArray *, i));

      for (PienaSpot *at = &g_array_index (corners, PienaSpot, 0), *end = at + corners->len; at < end; at++)
        *at = PIENA_SPOT (tidy_corner (at->pie + by.pie), tidy_corner (at->na + by.na));
      piena_element_set_shape (element, i, corners);
    }
}

static int
find_id (const GArray *tiles, int id)
{
  for (guint i = 0; i < tiles->len; i++)
    if ((int) piena_tile_id (g_array_index (tiles, PienaTile, i)) == id)
      return (int) i;
  return -1;
}

void
piena_edit_link_facings (PienaHistory *history, const GArray *tiles)
{
  PienaPalette *palette =
      piena_map_get_palette (piena_history_get_map (history), g_array_index (tiles, PienaTile, 0));
  const PienaElement *element;

  for (guint i = 0; (element = piena_palette_get_nth (palette, i)); i++)
    {
      int place = find_id (tiles, (int) element->id);
      int next = place >= 0 ? (int) piena_tile_id (g_array_index (tiles, PienaTile, (place + 1) % tiles->len))
                 : find_id (tiles, element->turns) >= 0 ? PIENA_NO_ELEMENT
                                                        : element->turns;

      if (next == element->turns)
        continue;

      PienaElement *copy = piena_element_copy (element);
      copy->turns = next;
      piena_edit_set_element (history, palette, copy);
    }
}

static void
append_frames (GArray *frames, const PienaFrame *added, guint from, guint to)
{
  for (guint i = from; i < to; i++)
    {
      piena_image_ref (added[i].image);
      g_array_append_val (frames, added[i]);
    }
}

void
piena_frames_splice (GArray **frames, guint position, guint n_removed, const PienaFrame *added, guint n_added)
{
  g_return_if_fail (position + n_removed <= (*frames ? (*frames)->len : 0));

  g_autoptr (GArray) old = *frames ?: piena_frames_new ();

  *frames = piena_frames_new ();
  append_frames (*frames, (PienaFrame *) old->data, 0, position);
  append_frames (*frames, added, 0, n_added);
  append_frames (*frames, (PienaFrame *) old->data, position + n_removed, old->len);
  if (!(*frames)->len)
    g_clear_pointer (frames, g_array_unref);
}
