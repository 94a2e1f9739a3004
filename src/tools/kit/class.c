#include "tools/class-look.h"
#include "tools/parts.h"

static gboolean
prepare (PienaToolContext *context, GError **error)
{
  const PienaClass *class =
      piena_definitions_find_class (piena_map_get_definitions (context->map), context->options.class_name);

  if (!class)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                           _ ("Choose a class in the Classes panel."));
      return FALSE;
    }

  PienaTile tile = piena_editor_find_class_look (context->editor, class->name);
  context->plan.class_name = g_intern_string (class->name);
  if (!tile)
    return piena_tool_context_plan_figure (context, context->plan.class_name, error);
  context->plan.mix = piena_mix_new (0);
  piena_mix_add (context->plan.mix, tile, 1);
  return piena_tool_context_plan_things (context, error);
}

static PienaRole
get_role (PienaToolContext *context)
{
  return piena_definitions_get_role (piena_map_get_definitions (context->map), context->plan.class_name);
}

/* Spawns and NPCs are at one spot. Any other class without a picture can be a zone. */
static gboolean
can_be_area (PienaToolContext *context)
{
  return get_role (context) == PIENA_ROLE_TELEPORT || get_role (context) == PIENA_ROLE_NONE;
}

static gboolean
makes_area (PienaToolContext *context)
{
  return get_role (context) == PIENA_ROLE_TELEPORT
         || (can_be_area (context)
             && !piena_cell_equal (piena_tool_context_get_cell (context, 0),
                                   piena_tool_context_get_cell (context, -1)));
}

static void
apply (PienaToolContext *context, const PienaCells *region)
{
  if (context->plan.mix)
    piena_tool_context_place_along (context);
  else if (makes_area (context))
    piena_apply_area (context, region);
  else
    piena_apply_point (context, region);
}

static void
begin (PienaToolContext *context)
{
  piena_gesture_click.begin (context);
}

/* A drag makes a row of things, or an area. */
static void
update (PienaToolContext *context)
{
  if (context->plan.mix)
    piena_gesture_stroke.update (context);
  else if (can_be_area (context))
    piena_gesture_span.update (context);
}

static const PienaGesture gesture = { .begin = begin, .update = update };
static const PienaInk ink = { .prepare = prepare, .apply = apply, .finish = piena_finish_figure };

const PienaTool piena_tool_class = {
  .id = "class",
  .label = N_ ("Place Class"),
  .hint = N_ ("Click to place an object of the chosen class; without a picture, drag out a zone. Ctrl turns "
              "snapping off."),
  .icon = "piena-class-symbolic",
  .options = PIENA_OPTION_STACK,
  .has_menu = TRUE,
  .gesture = &gesture,
  .ink = &ink,
};
