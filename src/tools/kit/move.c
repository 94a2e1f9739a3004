#include "edit/editor/selection.h"
#include "tools/parts.h"

static gboolean
prepare (PienaToolContext *context, GError **error)
{
  context->plan.label = _ ("Move Cells");
  context->plan.lifts = TRUE;
  if (!piena_cells_is_empty (piena_editor_get_cells (context->editor)))
    return piena_ink_select.prepare (context, error);
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("Select the cells to move first."));
  return FALSE;
}

static void
move (PienaToolContext *context)
{
  PienaCell by =
      piena_cell_subtract (piena_spot_cell (context->aim.at), piena_spot_cell (context->first_aim.at));
  const PienaCells *selected = piena_editor_get_cells (context->editor);
  g_autoptr (GError) error = NULL;

  if (!context->pressed)
    return;
  piena_tool_context_rewind (context);
  if (!piena_selection_move_cells (context->editor, selected, context->options.all_layers, by, &error))
    {
      piena_tool_context_set_notice (context, g_strdup (error->message));
      by = PIENA_CELL (0, 0);
    }

  g_autoptr (PienaCells) moved = piena_cells_copy_shifted (selected, by);
  piena_region_clip (moved, piena_map_get_grid (context->map));
  PIENA_SWAP (context->marked, moved);
}

static void
finish (PienaToolContext *context)
{
  piena_editor_select_cells (context->editor, piena_cells_copy (context->marked));
}

static const PienaGesture gesture = { .begin = move, .update = move };
static const PienaInk ink = { .prepare = prepare, .finish = finish };

const PienaTool piena_tool_move = {
  .id = "move",
  .label = N_ ("Move Cells"),
  .hint = N_ ("Drag to move what the selected cells hold. The arrow keys move it by one cell."),
  .icon = "piena-move-symbolic",
  .shortcut = "m",
  .options = PIENA_OPTION_ALL_LAYERS,
  .has_menu = TRUE,
  .gesture = &gesture,
  .ink = &ink,
};
