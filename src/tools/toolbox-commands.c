/* Flip, Turn and Paste, whose effect depends on the current tool and on where the pointer is. */
#include "edit/editor/selection.h"
#include "edit/editor/targets.h"
#include "model/facings.h"
#include "tools/toolbox-private.h"

gboolean
piena_toolbox_flip (PienaToolbox *self, PienaMirror mirror, GError **error)
{
  PienaEditor *editor = self->context.editor;

  if (self->context.pressed)
    return TRUE;
  if (!(self->tool->options & PIENA_OPTION_ELEMENTS) && !piena_selection_is_empty (editor))
    return piena_selection_flip (editor, self->context.options.all_layers, mirror, error);

  if (piena_editor_get_stamp (editor))
    {
      g_autoptr (PienaMap) stamp = piena_fragment_mirror (piena_editor_get_stamp (editor), mirror);
      piena_editor_set_stamp (editor, stamp);
    }
  else
    {
      g_autoptr (GArray) tiles = g_array_copy ((GArray *) piena_editor_get_tiles (editor));

      for (guint i = 0; i < tiles->len; i++)
        g_array_index (tiles, PienaTile, i) ^=
            mirror == PIENA_MIRROR_HORIZONTAL ? PIENA_FLIP_H : PIENA_FLIP_V;
      piena_editor_set_tiles (editor, (PienaTile *) tiles->data, tiles->len);
    }
  if (!self->planned)
    piena_toolbox_hover (self);
  return TRUE;
}

gboolean
piena_toolbox_turn (PienaToolbox *self, int quarters, GError **error)
{
  PienaEditor *editor = self->context.editor;
  PienaMap *map = self->context.map;

  if (self->context.pressed)
    return TRUE;
  if (!(self->tool->options & PIENA_OPTION_ELEMENTS) && !piena_selection_is_empty (editor))
    return piena_selection_turn (editor, self->context.options.all_layers, quarters, error);

  if (piena_editor_get_stamp (editor))
    {
      g_autoptr (PienaMap) stamp = piena_fragment_turn (piena_editor_get_stamp (editor), map, quarters);
      piena_editor_set_stamp (editor, stamp);
    }
  else
    {
      g_autoptr (GArray) tiles = g_array_copy ((GArray *) piena_editor_get_tiles (editor));

      for (guint i = 0; i < tiles->len; i++)
        g_array_index (tiles, PienaTile, i) =
            piena_map_turn_tile (map, g_array_index (tiles, PienaTile, i), quarters);
      piena_editor_set_tiles (editor, (PienaTile *) tiles->data, tiles->len);
    }
  if (!self->planned)
    piena_toolbox_hover (self);
  return TRUE;
}

/* To the pointer, or else to the map's middle unless the fragment's own place is on the map. */
static PienaCell
find_paste_offset (PienaToolbox *self, PienaArea area)
{
  const PienaGrid *grid = piena_map_get_grid (self->context.map);
  PienaCell middle = { area.pie + area.n_pie / 2, area.na + area.n_na / 2 };
  PienaCell cell = piena_spot_cell (piena_toolbox_pick_spot (self, self->context.pointer.point));
  PienaArea all = piena_grid_get_area (grid);

  if (self->context.pointer.zoom == 0 || !piena_grid_contains (grid, cell))
    cell = piena_grid_contains (grid, middle) ? middle
                                              : PIENA_CELL (all.pie + all.n_pie / 2, all.na + all.n_na / 2);
  return piena_cell_subtract (cell, middle);
}

gboolean
piena_toolbox_paste (PienaToolbox *self, PienaMap *fragment, GError **error)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (fragment);
  PienaToolContext *context = &self->context;

  piena_toolbox_cancel (self);
  if (piena_fragment_has_cells (fragment))
    {
      piena_selection_clear (context->editor);
      piena_editor_set_stamp (context->editor, fragment);
      piena_toolbox_set_tool_id (self, "brush");
      piena_toolbox_hover (self);
      return TRUE;
    }
  for (guint i = 0; i < layers->len; i++)
    {
      PienaLayer *target = piena_fragment_find_target (fragment, layers->pdata[i], context->editor);

      if (target && !piena_layer_check_editable (target, error))
        return FALSE;
    }

  piena_history_begin (context->history, _ ("Paste"));
  g_autoptr (GArray) ids = piena_fragment_paste (
      fragment, context->editor, find_paste_offset (self, piena_fragment_get_area (fragment)));
  piena_history_commit (context->history);
  piena_editor_select_cells (context->editor, NULL);
  piena_editor_select_objects (context->editor, (guint *) ids->data, ids->len);
  piena_toolbox_set_tool_id (self, "select-objects");
  return TRUE;
}
