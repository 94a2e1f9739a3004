#include "tools/parts.h"

static gboolean
prepare (PienaToolContext *context, GError **error)
{
  /* Selecting changes nothing, so a locked layer will do. */
  piena_tool_context_use_layer (context, piena_editor_get_layer (context->editor), NULL);
  if (piena_tool_context_get_layer_type (context) == PIENA_LAYER_IMAGE)
    context->plan.offset = PIENA_POINT (0, 0);
  return TRUE;
}

static void
finish (PienaToolContext *context)
{
  gboolean adds = piena_tool_context_holds (context, PIENA_MOD_SHIFT),
           subtracts = piena_tool_context_holds (context, PIENA_MOD_CTRL);
  PienaCells *cells =
      piena_cells_copy (adds || subtracts ? piena_editor_get_cells (context->editor) : context->marked);

  if (adds || subtracts)
    piena_region_combine (cells,
                          !subtracts ? PIENA_REGION_ADD
                          : adds     ? PIENA_REGION_INTERSECT
                                     : PIENA_REGION_SUBTRACT,
                          context->marked);
  piena_editor_select_objects (context->editor, NULL, 0);
  piena_editor_select_cells (context->editor, cells);
}

const PienaInk piena_ink_select = { .prepare = prepare, .finish = finish };
