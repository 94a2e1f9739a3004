#include "tools/context.h"

#include "edit/editor/targets.h"
#include "model/placement.h"
#include "tools/overlay.h"

#include <math.h>

#define FINE_STEPS 32    /* a cell, when snapping is off; a power of two, so that sums stay exact */
#define MAX_CELLS 65536  /* for inks that go cell by cell */
#define PICK_TOLERANCE 5 /* screen pixels */

void
piena_tool_context_init (PienaToolContext *work, PienaEditor *editor, PienaScene *scene)
{
  *work = (PienaToolContext){
    .editor = g_object_ref (editor),
    .history = piena_editor_get_history (editor),
    .map = piena_editor_get_map (editor),
    .scene = g_object_ref (scene),
    .options = PIENA_TOOL_OPTIONS_INIT,
    .path = g_array_new (FALSE, FALSE, sizeof (PienaSpot)),
    .corners = g_array_new (FALSE, FALSE, sizeof (PienaSpot)),
    .marked = piena_cells_new (),
    .footprints = g_array_new (FALSE, FALSE, sizeof (PienaFootprint)),
  };
}

static void
drop_plan (PienaToolContext *work)
{
  g_clear_pointer (&work->plan.mix, piena_mix_free);
  g_clear_object (&work->plan.stamp);
  work->plan = (PienaPlan){ .size = 1 };
}

void
piena_tool_context_clear (PienaToolContext *work)
{
  drop_plan (work);
  g_array_unref (work->path);
  g_array_unref (work->corners);
  g_array_unref (work->footprints);
  piena_cells_free (work->marked);
  g_free (work->notice);
  g_object_unref (work->scene);
  g_object_unref (work->editor);
}

void
piena_tool_context_set_notice (PienaToolContext *work, char *notice)
{
  g_free (work->notice);
  work->notice = notice;
}

void
piena_tool_context_unmark (PienaToolContext *work)
{
  piena_cells_free (work->marked);
  work->marked = piena_cells_new ();
  work->made = 0;
  g_array_set_size (work->footprints, 0);
  piena_tool_context_set_notice (work, NULL);
}

void
piena_tool_context_rewind (PienaToolContext *work)
{
  piena_history_rewind (work->history);
  piena_tool_context_unmark (work);
}

gboolean
piena_tool_context_prepare (PienaToolContext *work)
{
  g_autoptr (GError) error = NULL;

  piena_tool_context_unmark (work);
  drop_plan (work);
  if (work->tool->options & PIENA_OPTION_SIZE)
    work->plan.size = work->options.size;
  if (!work->tool->ink->prepare (work, &error))
    piena_tool_context_set_notice (work, g_strdup (error->message));
  piena_tool_context_aim (work);
  work->first_aim = work->aim;
  work->first_pointer = work->pointer;
  return error == NULL;
}

GArray *
piena_tool_context_pick_objects (PienaToolContext *work, gboolean figures)
{
  g_autoptr (GArray) hits =
      piena_scene_pick (work->scene, work->pointer.point, PICK_TOLERANCE / work->pointer.zoom);
  GArray *ids = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < hits->len; i++)
    {
      const PienaHit *hit = &g_array_index (hits, PienaHit, i);

      if (hit->object && (figures || hit->tile) && piena_layer_is_editable (hit->layer))
        g_array_append_val (ids, hit->object);
    }
  return ids;
}

PienaLayerType
piena_tool_context_get_layer_type (PienaToolContext *work)
{
  PienaLayer *layer = piena_editor_get_layer (work->editor);

  return layer ? piena_layer_get_layer_type (layer) : PIENA_LAYER_GROUP;
}

double
piena_tool_context_get_height (PienaToolContext *work, const PienaElement *element)
{
  if (!element || element->height >= 0)
    return element ? element->height : 0;

  const PienaGrid *grid = piena_map_get_grid (work->map);
  PienaRect part = piena_art_get_part (piena_scene_get_art (work->scene), element, grid);
  return piena_element_get_height (element, grid, PIENA_POINT (part.width, part.height));
}

/* The spot of @object's top that shows nearest to @point. Where one can walk on it, that is its top. */
static PienaSpot
aim_at_top (PienaToolContext *work, const PienaObject *object, PienaPoint point, PienaAim *aim)
{
  const PienaElement *element = piena_map_get_element (work->map, object->tile);
  PienaCell size = piena_element_get_footprint (element, object->tile);
  double base = piena_map_get_object_level (work->map, object),
         height = piena_tool_context_get_height (work, element);
  double top = height;
  PienaSpot within = { 0, 0 };

  /* The level of a deck or a step is known only once the cell is, and the other way round. */
  for (int i = 0; i < 2; i++)
    {
      PienaSpot spot = piena_grid_unproject (piena_map_get_grid (work->map), point, base + top);

      within = PIENA_SPOT (CLAMP (spot.pie - object->at.pie, 0.5, size.pie - 0.5),
                           CLAMP (spot.na - object->at.na, 0.5, size.na - 0.5));
      top = piena_element_get_top (element, object->tile, piena_spot_cell (within));
      top = isnan (top) ? height : top;
    }
  aim->level = base + top;
  aim->stacked = TRUE;
  return PIENA_SPOT (object->at.pie + within.pie, object->at.na + within.na);
}

static double
snap (const PienaPlan *plan, double position)
{
  position = CLAMP (position, -PIENA_MAX_COORDINATE, PIENA_MAX_COORDINATE);
  return (plan->free ? round ((position - 0.5) * FINE_STEPS) / FINE_STEPS : floor (position)) + 0.0;
}

gboolean
piena_tool_context_aim (PienaToolContext *work)
{
  const PienaPlan *plan = &work->plan;
  PienaPoint point = { work->pointer.point.x - plan->offset.x, work->pointer.point.y - plan->offset.y };
  PienaAim old = work->aim, aim = { 0 };
  PienaSpot spot;

  if (plan->touches || plan->stacks)
    {
      g_autoptr (GArray) ids = piena_tool_context_pick_objects (work, plan->medium == PIENA_MEDIUM_FIGURES);
      aim.object = ids->len ? g_array_index (ids, guint, 0) : 0;
    }

  if (work->pressed && (plan->lifts || plan->stacks))
    {
      aim = work->first_aim;
      spot = piena_grid_unproject (piena_map_get_grid (work->map), point, aim.level);
    }
  else if (plan->stacks && aim.object)
    spot = aim_at_top (work, piena_map_get_object (work->map, aim.object), point, &aim);
  else
    {
      spot = piena_scene_pick_ground (work->scene, point);
      aim.level = piena_map_get_level (work->map, piena_spot_cell (spot));
    }
  aim.at = PIENA_SPOT (snap (plan, spot.pie + plan->bias.pie), snap (plan, spot.na + plan->bias.na));
  work->aim = aim;
  return aim.at.pie != old.at.pie || aim.at.na != old.at.na || aim.object != old.object;
}

void
piena_tool_context_set_path (PienaToolContext *work, const PienaSpot *spots, guint n_spots)
{
  g_array_set_size (work->path, 0);
  g_array_append_vals (work->path, spots, n_spots);
}

PienaCell
piena_tool_context_get_cell (const PienaToolContext *work, int position)
{
  return piena_spot_cell (
      g_array_index (work->path, PienaSpot, position < 0 ? work->path->len - 1 : (guint) position));
}

GArray *
piena_tool_context_trace (const PienaToolContext *work)
{
  GArray *cells =
      piena_line_trace (piena_tool_context_get_cell (work, 0), piena_tool_context_get_cell (work, 0), FALSE);

  for (int i = 1; i < (int) work->path->len; i++)
    {
      g_autoptr (GArray) line = piena_line_trace (piena_tool_context_get_cell (work, i - 1),
                                                  piena_tool_context_get_cell (work, i), work->plan.whole);
      g_array_append_vals (cells, &g_array_index (line, PienaCell, 1), line->len - 1);
    }
  return cells;
}

void
piena_tool_context_apply (PienaToolContext *work)
{
  const PienaCells *selected = piena_editor_get_cells (work->editor);
  g_autoptr (PienaCells) region = piena_cells_new ();

  if (work->tool->shape)
    work->tool->shape (work, region);
  piena_region_clip (region, piena_map_get_grid (work->map));
  if (work->plan.confined && !piena_cells_is_empty (selected) && !piena_cells_is_empty (region))
    {
      piena_region_combine (region, PIENA_REGION_INTERSECT, selected);
      if (piena_cells_is_empty (region))
        piena_tool_context_set_notice (
            work, g_strdup (_ ("Only the selected cells can be changed. Escape selects none.")));
    }
  piena_region_combine (region, PIENA_REGION_SUBTRACT, work->marked);
  if (work->tool->ink->apply)
    work->tool->ink->apply (work, region);
  piena_region_combine (work->marked, PIENA_REGION_ADD, region);
}

gboolean
piena_tool_context_use_layer (PienaToolContext *work, PienaLayer *layer, GError **error)
{
  if (!layer)
    return TRUE;
  work->plan.layer = layer;
  work->plan.offset = piena_layer_get_effect (layer).offset;
  return piena_layer_check_editable (layer, error);
}

PienaLayer *
piena_tool_context_ensure_layer (PienaToolContext *work)
{
  if (work->plan.layer || !piena_history_is_busy (work->history))
    return work->plan.layer;

  /* One that an earlier step of this gesture added is found again. */
  if (work->plan.medium == PIENA_MEDIUM_FIGURES)
    return piena_editor_find_hotspots (work->editor) ?: piena_edit_add_hotspots (work->history);
  if (work->plan.medium == PIENA_MEDIUM_THINGS)
    return piena_editor_find_things (work->editor)
               ?: piena_edit_add_target (work->history, PIENA_LAYER_OBJECTS);
  return piena_editor_find_target (work->editor, PIENA_LAYER_TILES)
             ?: piena_edit_add_target (work->history, PIENA_LAYER_TILES);
}

gboolean
piena_tool_context_check_size (PienaToolContext *work, const PienaCells *region)
{
  if (piena_cells_count (region) <= MAX_CELLS)
    return TRUE;
  piena_tool_context_set_notice (
      work, g_strdup_printf (
                _ ("Objects and terrain go on at most %d cells at a time. Select a smaller part first."),
                MAX_CELLS));
  return FALSE;
}

static void
draw_selection (PienaToolContext *work, cairo_t *cr, PienaRect visible, double zoom)
{
  const GArray *ids = piena_editor_get_objects (work->editor);
  PienaLayer *layer = piena_editor_get_layer (work->editor);
  PienaPoint offset = { 0, 0 };

  for (guint i = 0; i < ids->len; i++)
    {
      const PienaObject *object = piena_map_get_object (work->map, g_array_index (ids, guint, i));

      if (object && piena_rect_overlaps (visible, piena_scene_get_object_bounds (work->scene, object)))
        piena_overlay_draw_object (cr, work->scene, object, PIENA_OVERLAY_SELECTION, zoom);
    }
  if (layer && piena_layer_get_layer_type (layer) != PIENA_LAYER_IMAGE)
    offset = piena_layer_get_effect (layer).offset;
  piena_overlay_draw_region (cr, work->map, piena_editor_get_cells (work->editor), offset,
                             PIENA_OVERLAY_SELECTION, visible, zoom);
}

void
piena_tool_context_draw (PienaToolContext *work, cairo_t *cr, PienaRect visible, double zoom)
{
  draw_selection (work, cr, visible, zoom);
  if (work->footprints->len == 0)
    piena_overlay_draw_region (cr, work->map, work->marked, work->plan.offset, PIENA_OVERLAY_CURSOR, visible,
                               zoom);

  cairo_save (cr);
  cairo_translate (cr, work->plan.offset.x, work->plan.offset.y);
  for (guint i = 0; i < work->footprints->len; i++)
    {
      const PienaFootprint *footprint = &g_array_index (work->footprints, PienaFootprint, i);

      piena_overlay_draw_footprint (cr, piena_map_get_grid (work->map), footprint->at, footprint->size,
                                    footprint->level,
                                    footprint->collides ? PIENA_OVERLAY_WARNING : PIENA_OVERLAY_CURSOR, zoom);
    }
  cairo_restore (cr);
}
