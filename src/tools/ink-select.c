#include "tools/parts.h"

static gboolean
prepare (PienaToolContext *work, GError **error)
{
  /* Selecting changes nothing, so a locked layer will do. */
  piena_tool_context_use_layer (work, piena_editor_get_layer (work->editor), NULL);
  if (piena_tool_context_get_layer_type (work) == PIENA_LAYER_IMAGE)
    work->plan.offset = PIENA_POINT (0, 0);
  return TRUE;
}

static void
finish (PienaToolContext *work)
{
  gboolean adds = piena_tool_context_holds (work, PIENA_MOD_SHIFT),
           subtracts = piena_tool_context_holds (work, PIENA_MOD_CTRL);
  PienaCells *cells =
      piena_cells_copy (adds || subtracts ? piena_editor_get_cells (work->editor) : work->marked);

  if (adds || subtracts)
    piena_region_combine (cells,
                          !subtracts ? PIENA_REGION_ADD
                          : adds     ? PIENA_REGION_INTERSECT
                                     : PIENA_REGION_SUBTRACT,
                          work->marked);
  piena_editor_select_objects (work->editor, NULL, 0);
  piena_editor_select_cells (work->editor, cells);
}

const PienaInk piena_ink_select = { .prepare = prepare, .finish = finish };
