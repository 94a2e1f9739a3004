/* What keys do in the toolbox: finish or cancel a gesture, and nudge the selection. */
#include "edit/editor/selection.h"
#include "tools/toolbox-private.h"

#define FINE_NUDGE 0.125 /* cells */

static gboolean
edit_corners (PienaToolbox *self, PienaKey key)
{
  PienaToolContext *context = &self->context;

  if (key == PIENA_KEY_BACKSPACE)
    {
      g_array_set_size (context->corners, context->corners->len - 1);
      piena_toolbox_hover (self);
    }
  else if (key == PIENA_KEY_ENTER && piena_toolbox_plan (self))
    {
      /* As a click on the last corner does. */
      context->aim.at = g_array_index (context->corners, PienaSpot, context->corners->len - 1);
      piena_toolbox_begin_gesture (self);
      piena_toolbox_end_gesture (self);
    }
  piena_toolbox_show (self);
  return key == PIENA_KEY_BACKSPACE || key == PIENA_KEY_ENTER;
}

static gboolean
nudge (PienaToolbox *self, PienaKey key, PienaModifiers modifiers)
{
  PienaToolContext *context = &self->context;
  double step = modifiers & PIENA_MOD_CTRL ? FINE_NUDGE : 1;
  PienaSpot by = { step * ((key == PIENA_KEY_RIGHT) - (key == PIENA_KEY_LEFT)),
                   step * ((key == PIENA_KEY_DOWN) - (key == PIENA_KEY_UP)) };
  g_autoptr (GError) error = NULL;

  if ((by.pie == 0 && by.na == 0) || !self->tool->has_menu || piena_selection_is_empty (context->editor))
    return FALSE;
  if (!piena_selection_nudge (context->editor, context->options.all_layers, by, &error))
    piena_tool_context_set_notice (context, g_strdup (error->message));
  piena_toolbox_show (self);
  return TRUE;
}

gboolean
piena_toolbox_key (PienaToolbox *self, PienaKey key, PienaModifiers modifiers)
{
  PienaToolContext *context = &self->context;

  if (key != PIENA_KEY_ESCAPE)
    return context->pressed
           || (context->corners->len > 0 ? edit_corners (self, key) : nudge (self, key, modifiers));

  gboolean under_way = piena_toolbox_is_under_way (self);
  piena_toolbox_cancel (self);
  if (under_way)
    return TRUE;
  if (self->tool->options & PIENA_OPTION_ELEMENTS && piena_editor_get_stamp (context->editor))
    piena_editor_set_stamp (context->editor, NULL);
  else if (!piena_selection_is_empty (context->editor))
    piena_selection_clear (context->editor);
  else
    return FALSE;
  return TRUE;
}
