#include "import/plan.h"

#include "formats/atlas/frame-layout.h"
#include "import/groups.h"
#include "import/sheet-elements.h"
#include "render/art/decode.h"

void
piena_import_plan_free (PienaImportPlan *self)
{
  g_ptr_array_unref (self->sources);
  g_ptr_array_unref (self->elements);
  g_ptr_array_unref (self->shown);
  g_ptr_array_unref (self->problems);
  g_free (self);
}

/* Leaves one element, which shows all the pieces of @group in turn. */
static void
join (const PienaImportGroup *group, GPtrArray *elements, const PienaGrid *grid)
{
  const PienaPictureList *list = group->list;
  const PienaCut *cut = &group->first->cut;
  PienaElement *element = elements->pdata[0];

  g_ptr_array_set_size (elements, 1);
  g_free (element->name);
  element->name = g_strdup (group->name);
  if (list->pictures->has_pivot)
    {
      PienaPoint front = piena_grid_project (grid, piena_cell_spot (element->footprint), 0);

      element->has_anchor = TRUE;
      element->anchor =
          PIENA_POINT (list->pictures->pivot.x - front.x / 2, list->pictures->pivot.y - front.y / 2);
    }
  if (cut->use == PIENA_USE_ANIMATION)
    piena_element_animate (element, list->pictures, list->count);
  else
    piena_element_give_poses (
        element, list->pictures, list->count,
        (PienaPoseOrder){ group->type == PIENA_GROUP_SHEET, cut->first_row, cut->anticlockwise });
}

static gboolean
have_one_size (const PienaPictureList *list)
{
  for (guint i = 1; i < list->count; i++)
    if (list->pictures[i].pixels.width != list->pictures->pixels.width
        || list->pictures[i].pixels.height != list->pictures->pixels.height)
      return FALSE;
  return TRUE;
}

static GPtrArray *
make_elements (PienaImportGroup *group, const PienaGrid *grid, PienaProgress *progress, GError **error)
{
  PienaPictureList *list = group->list;

  if (group->type == PIENA_GROUP_ATLAS && group->first->cut.use == PIENA_USE_ELEMENTS)
    return piena_imported_atlas_make_elements (&group->atlas, list, grid, progress, error);
  if (!list->count)
    return g_ptr_array_new ();
  if (group->type != PIENA_GROUP_SHEET && !piena_import_group_is_joined (group))
    return piena_pack_make_elements (list->pictures, list->count, group->name, grid, progress, error);

  GPtrArray *elements = piena_sheet_make_elements (list->pictures, list->count, group->name,
                                                   have_one_size (list), grid, progress, error);
  if (elements && piena_import_group_is_joined (group))
    join (group, elements, grid);
  else if (elements && have_one_size (list)
           && !piena_pack_find_walls (list->pictures, (PienaElement **) elements->pdata, list->count,
                                      group->name, grid, progress, error))
    g_clear_pointer (&elements, g_ptr_array_unref);
  return elements;
}

static const PienaImportFile *
note_image (PienaImportPlan *self, const PienaImportGroup *group, PienaElement *element,
            const PienaImage *image)
{
  gpointer position;

  if (!image || !g_hash_table_lookup_extended (group->members, image->file, NULL, &position))
    return NULL;

  GPtrArray *shown = self->shown->pdata[GPOINTER_TO_UINT (position)];
  if (!shown->len || shown->pdata[shown->len - 1] != element)
    g_ptr_array_add (shown, element);
  return self->sources->pdata[GPOINTER_TO_UINT (position)];
}

/* Enters @element under each source that it shows. Returns the size of its own part. */
static PienaPoint
note_sources (PienaImportPlan *self, const PienaImportGroup *group, PienaElement *element)
{
  const PienaImportFile *own = note_image (self, group, element, element->image);
  PienaRect part = element->rect;

  for (int list = 0; list <= PIENA_N_DIRECTIONS; list++)
    {
      const GArray *frames = list < PIENA_N_DIRECTIONS ? element->directions[list] : element->frames;

      for (guint i = 0; frames && i < frames->len; i++)
        note_image (self, group, element, g_array_index (frames, PienaFrame, i).image);
    }
  if (!piena_rect_is_empty (part))
    return PIENA_POINT (part.width, part.height);
  if (own && !piena_image_has_window (element->image))
    return PIENA_POINT (cairo_image_surface_get_width (own->surface),
                        cairo_image_surface_get_height (own->surface));
  return piena_image_measure (element->image);
}

static gboolean
add_group (PienaImportPlan *self, PienaImportGroup *group, const PienaGrid *grid, int cell_width,
           PienaProgress *progress, GError **error)
{
  PienaGrid art_grid = piena_pack_art_grid (grid, cell_width);
  g_autoptr (GPtrArray) elements = make_elements (group, &art_grid, progress, error);
  int first = (int) self->elements->len;

  for (guint i = 0; elements && i < elements->len; i++)
    {
      PienaElement *element = g_object_ref (elements->pdata[i]);

      element->id = first + i;
      element->turns += element->turns >= 0 ? first : 0;
      element->open += element->open >= 0 ? first : 0;
      if (group->type == PIENA_GROUP_ATLAS)
        piena_element_lay_out_frames (element, &art_grid, NULL, NULL);

      PienaPoint part = note_sources (self, group, element);
      if (cell_width != grid->cell_width)
        piena_element_scale (element, part, (double) grid->cell_width / cell_width);
      g_ptr_array_add (self->elements, element);
    }
  return elements != NULL;
}

static int
compare_places (gconstpointer first, gconstpointer second, gpointer data)
{
  const guint *places = data;

  return (int) places[(*(PienaElement *const *) first)->id]
         - (int) places[(*(PienaElement *const *) second)->id];
}

/* Puts the elements of sheets and atlases among those of a pack where their files come. Each group keeps its
 * own order; @ends has the position after each group's last element. */
static void
sort_elements (PienaImportPlan *self, const guint *ends, guint n_groups)
{
  g_autofree guint *places = g_new0 (guint, self->elements->len),
                   *positions = g_new (guint, self->elements->len);

  for (guint i = self->shown->len; i-- > 0;)
    for (guint k = 0; k < ((GPtrArray *) self->shown->pdata[i])->len; k++)
      places[((PienaElement *) ((GPtrArray *) self->shown->pdata[i])->pdata[k])->id] = i;
  for (guint group = 0; group < n_groups; group++)
    for (guint i = ends[group]; i > (group ? ends[group - 1] : 0) + 1; i--)
      places[i - 2] = MIN (places[i - 2], places[i - 1]);
  g_ptr_array_sort_with_data (self->elements, compare_places, places);

  PienaElement **elements = (PienaElement **) self->elements->pdata;
  for (guint i = 0; i < self->elements->len; i++)
    positions[elements[i]->id] = i;
  for (guint i = 0; i < self->elements->len; i++)
    {
      elements[i]->id = i;
      elements[i]->turns = elements[i]->turns < 0 ? PIENA_NO_ELEMENT : (int) positions[elements[i]->turns];
      elements[i]->open = elements[i]->open < 0 ? PIENA_NO_ELEMENT : (int) positions[elements[i]->open];
    }
}

static void
note_problems (PienaImportPlan *self)
{
  for (guint i = 0; i < self->sources->len; i++)
    {
      const PienaImportFile *source = self->sources->pdata[i];

      /* Why a file cannot be read is said with its name; why a cut gives nothing is not. */
      if (source->problem)
        g_ptr_array_add (self->problems, source->surface
                                             ? g_strdup_printf ("%s: %s", source->name, source->problem)
                                             : g_strdup (source->problem));
      self->n_backgrounds += !source->problem && source->cut.use == PIENA_USE_BACKGROUND;
      g_ptr_array_add (self->shown, g_ptr_array_new ());
    }
}

/* Sets @widths to the cell width that each group shows, or 0. Returns that of the largest group that shows
 * one. */
static int
guess_widths (const GPtrArray *groups, const PienaGrid *grid, int *widths)
{
  int common = grid->cell_width;
  guint largest = 0;

  for (guint i = 0; i < groups->len; i++)
    {
      const PienaImportGroup *group = groups->pdata[i];
      const PienaPictureList *list = group->list;

      /* A definition that names all its things is from a game, and says nothing of other art. */
      if (!list->count)
        widths[i] = grid->cell_width;
      else if ((widths[i] = piena_pack_guess_cell_width (list->pictures, list->count, grid))
               && list->count > largest)
        {
          largest = list->count;
          common = widths[i];
        }
    }
  return common;
}

PienaImportPlan *
piena_import_plan_new (GPtrArray *sources, const PienaGrid *grid, int cell_width, PienaProgress *progress,
                       GError **error)
{
  g_autoptr (PienaImportPlan) self = g_new0 (PienaImportPlan, 1);

  self->sources = g_ptr_array_ref (sources);
  self->elements = g_ptr_array_new_with_free_func (g_object_unref);
  self->shown = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  self->problems = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  note_problems (self);

  g_autoptr (GPtrArray) groups = piena_import_list_groups (sources, self->problems);
  g_autofree int *widths = g_new0 (int, groups->len);
  g_autofree guint *ends = g_new (guint, groups->len);

  self->cell_width = cell_width ?: guess_widths (groups, grid, widths);
  for (guint i = 0; i < groups->len; i++)
    {
      g_autoptr (PienaProgress) part =
          piena_progress_new_part (progress, (double) i / groups->len, (i + 1.0) / groups->len);

      if (!piena_progress_step (part, 0, error)
          || !add_group (self, groups->pdata[i], grid, widths[i] ?: self->cell_width, part, error))
        return NULL;
      ends[i] = self->elements->len;
    }
  sort_elements (self, ends, groups->len);
  return g_steal_pointer (&self);
}
