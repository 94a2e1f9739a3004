/* Drawing hotspots and markers. */
#include "edit/editor/targets.h"
#include "edit/objects/figure-names.h"
#include "edit/objects/objects.h"
#include "tools/parts.h"

#include <math.h>

gboolean
piena_tool_context_plan_figure (PienaToolContext *context, const char *class_name, GError **error)
{
  PienaPlan *plan = &context->plan;

  plan->label = class_name ? _ ("Add Marker") : _ ("Add Hotspot");
  plan->medium = PIENA_MEDIUM_FIGURES;
  plan->class_name = class_name;
  plan->free = piena_tool_context_holds (context, PIENA_MOD_CTRL);
  return piena_tool_context_use_layer (context, piena_editor_find_hotspots (context->editor), error);
}

static void
attach (PienaToolContext *context, PienaObject *object, PienaArea area)
{
  const PienaObject *host =
      piena_map_get_object (context->map, piena_map_find_host (context->map, area, context->plan.level));

  if (!host)
    return;

  g_autofree char *label = piena_object_dup_label (host, piena_map_get_element (context->map, host->tile));
  object->parent = host->id;
  piena_tool_context_set_notice (context,
                                 g_strdup_printf (_ ("It will belong to “%s” and move with it."), label));
}

/* Takes @object. */
static void
add_figure (PienaToolContext *context, PienaObject *object)
{
  g_autoptr (PienaObject) figure = object;
  PienaArea area = piena_map_get_object_area (context->map, figure);
  PienaFootprint footprint = { PIENA_SPOT (area.pie, area.na), PIENA_SPOT (area.n_pie, area.n_na),
                               piena_tool_context_get_floor (context, piena_object_get_cell (figure)),
                               FALSE };

  if (!piena_grid_contains (piena_map_get_grid (context->map), piena_spot_cell (context->first_aim.at))
      && context->tool->gesture != &piena_gesture_corners)
    return;
  if (!figure->points)
    g_array_append_val (context->footprints, footprint);
  if (context->tool->options & PIENA_OPTION_ATTACH && context->options.attach)
    attach (context, figure, area);

  PienaLayer *layer = piena_tool_context_ensure_layer (context);
  if (!layer)
    return;
  figure->class_name = g_strdup (context->plan.class_name);
  figure->name = piena_map_dup_figure_name (context->map, figure);
  context->made = piena_edit_add_object (context->history, layer, g_steal_pointer (&figure));
}

void
piena_apply_area (PienaToolContext *context, const PienaCells *region)
{
  const PienaSpot *ends = &g_array_index (context->path, PienaSpot, 0);
  PienaObject *object = piena_object_new ();

  object->figure = PIENA_FIGURE_AREA;
  object->at = PIENA_SPOT (fmin (ends[0].pie, ends[1].pie), fmin (ends[0].na, ends[1].na));
  object->size = PIENA_SPOT (fabs (ends[1].pie - ends[0].pie) + 1, fabs (ends[1].na - ends[0].na) + 1);
  add_figure (context, object);
}

void
piena_apply_point (PienaToolContext *context, const PienaCells *region)
{
  PienaObject *object = piena_object_new ();

  object->at = g_array_index (context->path, PienaSpot, context->path->len - 1);
  add_figure (context, object);
}

void
piena_tool_context_add_outline (PienaToolContext *context, PienaFigure figure)
{
  if (context->path->len < (figure == PIENA_FIGURE_POLYGON ? 3 : 2))
    return;

  PienaObject *object = piena_object_new ();
  object->figure = figure;
  object->at = g_array_index (context->path, PienaSpot, 0);
  object->points = g_array_copy (context->path);
  for (guint i = 0; i < object->points->len; i++)
    {
      PienaSpot *point = &g_array_index (object->points, PienaSpot, i);

      point->pie += 0.5 - context->plan.bias.pie - object->at.pie;
      point->na += 0.5 - context->plan.bias.na - object->at.na;
    }
  add_figure (context, object);
}

void
piena_finish_figure (PienaToolContext *context)
{
  if (context->made)
    piena_editor_select_objects (context->editor, &context->made, 1);
}
