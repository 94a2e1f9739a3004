#include "tools/context.h"

#include "edit/editor/targets.h"
#include "model/placement.h"
#include "tools/overlay.h"

#include <math.h>

#define FINE_STEPS 32    /* a cell, when snapping is off; a power of two, so that sums stay exact */
#define MAX_CELLS 65536  /* for inks that go cell by cell */
#define PICK_TOLERANCE 5 /* screen pixels */

void
piena_tool_context_init (PienaToolContext *context, PienaEditor *editor, PienaScene *scene)
{
  *context = (PienaToolContext){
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
drop_plan (PienaToolContext *context)
{
  g_clear_pointer (&context->plan.mix, piena_mix_free);
  g_clear_object (&context->plan.stamp);
  context->plan = (PienaPlan){ .size = 1 };
}

void
piena_tool_context_clear (PienaToolContext *context)
{
  drop_plan (context);
  g_array_unref (context->path);
  g_array_unref (context->corners);
  g_array_unref (context->footprints);
  piena_cells_free (context->marked);
  g_free (context->notice);
  g_object_unref (context->scene);
  g_object_unref (context->editor);
}

void
piena_tool_context_set_notice (PienaToolContext *context, char *notice)
{
  g_free (context->notice);
  context->notice = notice;
}

void
piena_tool_context_unmark (PienaToolContext *context)
{
  piena_cells_free (context->marked);
  context->marked = piena_cells_new ();
  context->made = 0;
  g_array_set_size (context->footprints, 0);
  piena_tool_context_set_notice (context, NULL);
}

void
piena_tool_context_rewind (PienaToolContext *context)
{
  piena_history_rewind (context->history);
  piena_tool_context_unmark (context);
}

gboolean
piena_tool_context_prepare (PienaToolContext *context)
{
  g_autoptr (GError) error = NULL;

  piena_tool_context_unmark (context);
  drop_plan (context);
  context->plan.level = piena_editor_get_level (context->editor);
  if (context->tool->options & PIENA_OPTION_SIZE)
    context->plan.size = context->options.size;
  if (!context->tool->ink->prepare (context, &error))
    piena_tool_context_set_notice (context, g_strdup (error->message));
  piena_tool_context_aim (context);
  context->first_aim = context->aim;
  context->first_pointer = context->pointer;
  return error == NULL;
}

static gboolean
is_building (PienaToolContext *context, guint id)
{
  const PienaObject *object = piena_map_get_object (context->map, id);

  return object && object->building.type != PIENA_BUILDING_NONE;
}

/* The figure of a room is not drawn, so it comes after all that stands in it. */
GArray *
piena_tool_context_pick_objects (PienaToolContext *context, gboolean figures)
{
  g_autoptr (GArray) hits =
      piena_scene_pick (context->scene, context->pointer.point, PICK_TOLERANCE / context->pointer.zoom);
  GArray *ids = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) rooms = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < hits->len; i++)
    {
      const PienaHit *hit = &g_array_index (hits, PienaHit, i);

      if (hit->object && (figures || hit->tile) && piena_editor_reaches (context->editor, hit->layer))
        g_array_append_val (is_building (context, hit->object) ? rooms : ids, hit->object);
    }
  return g_array_append_vals (ids, rooms->data, rooms->len);
}

PienaLayerType
piena_tool_context_get_layer_type (PienaToolContext *context)
{
  PienaLayer *layer = piena_editor_get_layer (context->editor);

  return layer ? piena_layer_get_layer_type (layer) : PIENA_LAYER_GROUP;
}

double
piena_tool_context_get_height (PienaToolContext *context, const PienaElement *element)
{
  if (!element || element->height >= 0)
    return element ? element->height : 0;

  const PienaGrid *grid = piena_map_get_grid (context->map);
  PienaRect part = piena_art_get_part (piena_scene_get_art (context->scene), element, grid);
  return piena_element_get_height (element, grid, PIENA_POINT (part.width, part.height));
}

/* The spot of @object's top that shows nearest to @point. Where one can walk on it, that is its top. */
static PienaSpot
aim_at_top (PienaToolContext *context, const PienaObject *object, PienaPoint point, PienaAim *aim)
{
  const PienaElement *element = piena_map_get_element (context->map, object->tile);
  PienaCell size = piena_element_get_footprint (element, object->tile);
  double base = piena_map_get_object_level (context->map, object),
         height = piena_tool_context_get_height (context, element);
  double top = height;
  PienaSpot within = { 0, 0 };

  /* The level of a deck or a step is known only once the cell is, and the other way round. */
  for (int i = 0; i < 2; i++)
    {
      PienaSpot spot = piena_grid_unproject (piena_map_get_grid (context->map), point, base + top);

      within = PIENA_SPOT (CLAMP (spot.pie - object->at.pie, 0.5, size.pie - 0.5),
                           CLAMP (spot.na - object->at.na, 0.5, size.na - 0.5));
      top = piena_element_get_top (element, object->tile, piena_spot_cell (within));
      top = isnan (top) ? height : top;
    }
  aim->level = base + top;
  aim->stacked = TRUE;
  return PIENA_SPOT (object->at.pie + within.pie, object->at.na + within.na);
}

/* What moves the ground's outlines to the storey at @level of a layer with @offset. */
static PienaPoint
lift_offset (PienaToolContext *context, PienaPoint offset, double level)
{
  return PIENA_POINT (offset.x, offset.y - piena_map_get_grid (context->map)->rise * level);
}

PienaSpot
piena_tool_context_pick_spot (PienaToolContext *context, PienaPoint point, double level)
{
  return piena_scene_pick_ground (context->scene, lift_offset (context, point, -level));
}

PienaPoint
piena_tool_context_get_pixel (const PienaToolContext *context, PienaSpot spot)
{
  PienaPoint point = piena_grid_project (piena_map_get_grid (context->map), spot, 0);

  return PIENA_POINT (round (point.x), round (point.y));
}

double
piena_tool_context_get_floor (const PienaToolContext *context, PienaCell cell)
{
  return piena_map_get_level (context->map, cell) + context->plan.level;
}

static double
snap (const PienaPlan *plan, double position)
{
  position = CLAMP (position, -PIENA_MAX_COORDINATE, PIENA_MAX_COORDINATE);
  return (plan->free ? round ((position - 0.5) * FINE_STEPS) / FINE_STEPS : floor (position)) + 0.0;
}

gboolean
piena_tool_context_aim (PienaToolContext *context)
{
  const PienaPlan *plan = &context->plan;
  PienaPoint point = { context->pointer.point.x - plan->offset.x, context->pointer.point.y - plan->offset.y };
  PienaAim old = context->aim, aim = { 0 };
  PienaSpot spot;

  if (plan->touches || plan->stacks)
    {
      g_autoptr (GArray) ids =
          piena_tool_context_pick_objects (context, plan->medium == PIENA_MEDIUM_FIGURES);
      aim.object = ids->len ? g_array_index (ids, guint, 0) : 0;
    }

  if (context->pressed && (plan->lifts || plan->stacks))
    {
      aim = context->first_aim;
      spot = piena_grid_unproject (piena_map_get_grid (context->map), point, aim.level);
    }
  else if (plan->stacks && aim.object)
    spot = aim_at_top (context, piena_map_get_object (context->map, aim.object), point, &aim);
  else
    {
      spot = piena_tool_context_pick_spot (context, point, plan->level);
      aim.level = piena_tool_context_get_floor (context, piena_spot_cell (spot));
    }
  aim.at = PIENA_SPOT (snap (plan, spot.pie + plan->bias.pie), snap (plan, spot.na + plan->bias.na));
  if (plan->on_pixels)
    aim.at = piena_grid_unproject (
        piena_map_get_grid (context->map),
        PIENA_POINT (round (context->pointer.point.x), round (context->pointer.point.y)), 0);
  context->aim = aim;
  return aim.at.pie != old.at.pie || aim.at.na != old.at.na || aim.object != old.object;
}

void
piena_tool_context_set_path (PienaToolContext *context, const PienaSpot *spots, guint n_spots)
{
  g_array_set_size (context->path, 0);
  g_array_append_vals (context->path, spots, n_spots);
}

PienaCell
piena_tool_context_get_cell (const PienaToolContext *context, int position)
{
  return piena_spot_cell (
      g_array_index (context->path, PienaSpot, position < 0 ? context->path->len - 1 : (guint) position));
}

GArray *
piena_tool_context_trace (const PienaToolContext *context)
{
  GArray *cells = piena_line_trace (piena_tool_context_get_cell (context, 0),
                                    piena_tool_context_get_cell (context, 0), FALSE);

  for (int i = 1; i < (int) context->path->len; i++)
    {
      g_autoptr (GArray) line =
          piena_line_trace (piena_tool_context_get_cell (context, i - 1),
                            piena_tool_context_get_cell (context, i), context->plan.whole);
      g_array_append_vals (cells, &g_array_index (line, PienaCell, 1), line->len - 1);
    }
  return cells;
}

void
piena_tool_context_apply (PienaToolContext *context)
{
  const PienaCells *selected = piena_editor_get_cells (context->editor);
  g_autoptr (PienaCells) region = piena_cells_new ();

  if (context->tool->shape)
    context->tool->shape (context, region);
  piena_region_clip (region, piena_map_get_grid (context->map));
  if (context->plan.confined && !piena_cells_is_empty (selected) && !piena_cells_is_empty (region))
    {
      piena_region_combine (region, PIENA_REGION_INTERSECT, selected);
      if (piena_cells_is_empty (region))
        piena_tool_context_set_notice (
            context, g_strdup (_ ("Only the selected cells can be changed. Escape selects none.")));
    }
  piena_region_combine (region, PIENA_REGION_SUBTRACT, context->marked);
  if (context->tool->ink->apply)
    context->tool->ink->apply (context, region);
  piena_region_combine (context->marked, PIENA_REGION_ADD, region);
}

gboolean
piena_tool_context_use_layer (PienaToolContext *context, PienaLayer *layer, GError **error)
{
  if (!layer)
    return TRUE;
  context->plan.layer = layer;
  context->plan.offset = piena_layer_get_effect (layer).offset;
  context->plan.level = piena_layer_get_level (layer);
  return piena_layer_check_editable (layer, error);
}

PienaLayer *
piena_tool_context_ensure_layer (PienaToolContext *context)
{
  if (context->plan.layer || !piena_history_is_busy (context->history))
    return context->plan.layer;

  /* One that an earlier step of this gesture added is found again. */
  if (context->plan.medium == PIENA_MEDIUM_FIGURES)
    return piena_editor_find_hotspots (context->editor)
               ?: piena_edit_add_hotspots (context->history, context->plan.level);
  if (context->plan.medium == PIENA_MEDIUM_THINGS)
    return piena_editor_find_things (context->editor)
               ?: piena_edit_add_target (context->history, context->plan.level, PIENA_LAYER_OBJECTS);
  return piena_editor_find_target (context->editor, PIENA_LAYER_TILES)
             ?: piena_edit_add_target (context->history, context->plan.level, PIENA_LAYER_TILES);
}

gboolean
piena_tool_context_check_size (PienaToolContext *context, const PienaCells *region)
{
  if (piena_cells_count (region) <= MAX_CELLS)
    return TRUE;
  piena_tool_context_set_notice (
      context, g_strdup_printf (
                   _ ("Objects and terrain go on at most %d cells at a time. Select a smaller part first."),
                   MAX_CELLS));
  return FALSE;
}

static void
draw_selection (PienaToolContext *context, cairo_t *cr, PienaRect visible, double zoom)
{
  const GArray *ids = piena_editor_get_objects (context->editor);
  PienaLayer *layer = piena_editor_get_layer (context->editor);
  PienaPoint offset = { 0, 0 };

  piena_overlay_draw_selected (cr, context->scene, ids, visible, zoom);
  if (layer && piena_layer_get_layer_type (layer) != PIENA_LAYER_IMAGE)
    offset = piena_layer_get_effect (layer).offset;
  piena_overlay_draw_region (cr, context->map, piena_editor_get_cells (context->editor),
                             lift_offset (context, offset, piena_layer_get_level (layer)),
                             PIENA_OVERLAY_SELECTION, visible, zoom);
}

void
piena_tool_context_draw (PienaToolContext *context, cairo_t *cr, PienaRect visible, double zoom)
{
  draw_selection (context, cr, visible, zoom);
  if (context->footprints->len == 0)
    piena_overlay_draw_region (cr, context->map, context->marked,
                               lift_offset (context, context->plan.offset, context->plan.level),
                               PIENA_OVERLAY_CURSOR, visible, zoom);

  cairo_save (cr);
  cairo_translate (cr, context->plan.offset.x, context->plan.offset.y);
  for (guint i = 0; i < context->footprints->len; i++)
    {
      const PienaFootprint *footprint = &g_array_index (context->footprints, PienaFootprint, i);

      piena_overlay_draw_footprint (cr, piena_map_get_grid (context->map), footprint->at, footprint->size,
                                    footprint->level,
                                    footprint->collides ? PIENA_OVERLAY_WARNING : PIENA_OVERLAY_CURSOR, zoom);
    }
  cairo_restore (cr);
}
