#include "tools/ink-masks.h"
#include "tools/parts.h"

static gboolean
prepare (PienaToolContext *context, GError **error)
{
  if (!piena_prepare_mask (context, error))
    return FALSE;
  context->plan.label = _ ("Draw Mask’s Base");
  if (piena_tool_context_get_mask (context))
    return TRUE;
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("Select a mask first."));
  return FALSE;
}

static void
apply (PienaToolContext *context, const PienaCells *region)
{
  g_autoptr (GArray) base = piena_tool_context_dup_pixels (context);

  if (base->len >= 2)
    piena_tool_context_put_base (context, base);
}

static const PienaInk ink = { .prepare = prepare, .apply = apply };

const PienaTool piena_tool_mask_base = {
  .id = "mask-base",
  .label = N_ ("Mask Base"),
  .hint = N_ ("Click along the line on which the selected mask stands, such as the foot of its walls. Enter "
              "finishes."),
  .icon = "piena-mask-base-symbolic",
  .shortcut = "<Shift>b",
  .has_menu = TRUE,
  .gesture = &piena_gesture_corners,
  .ink = &ink,
};
