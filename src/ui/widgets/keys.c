#include "ui/widgets/keys.h"

#include <string.h>

/* The three rows of letters on a US keyboard, by the key codes that X11 and Wayland share. */
static const struct
{
  guint first_keycode;
  const char *keys;
} us_rows[] = { { 24, "qwertyuiop[]" }, { 38, "asdfghjkl;'`" }, { 52, "zxcvbnm,./" } };

static gboolean
is_other_script (guint keyval)
{
  gunichar character = gdk_keyval_to_unicode (keyval);

  return (g_unichar_isalpha (character) || g_unichar_ismark (character))
         && g_unichar_get_script (character) != G_UNICODE_SCRIPT_LATIN;
}

guint
piena_key_to_latin (guint keyval, guint keycode)
{
  g_autofree GdkKeymapKey *places = NULL;
  g_autofree guint *keyvals = NULL;
  int count = 0;

  if (!is_other_script (keyval))
    return keyval;

  /* The user's own Latin layout comes first, if there is one beside the current one. */
  gdk_display_map_keycode (gdk_display_get_default (), keycode, &places, &keyvals, &count);
  for (int i = 0; i < count; i++)
    if (places[i].level == 0 && keyvals[i] > GDK_KEY_space && keyvals[i] <= GDK_KEY_asciitilde)
      return keyvals[i];
  for (guint i = 0; i < G_N_ELEMENTS (us_rows); i++)
    if (keycode - us_rows[i].first_keycode < strlen (us_rows[i].keys))
      return us_rows[i].keys[keycode - us_rows[i].first_keycode];
  return keyval;
}

gboolean
piena_input_method_takes_key (GtkEventController *controller)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (gtk_event_controller_get_widget (controller)));
  g_autoptr (GListModel) controllers = focus ? gtk_widget_observe_controllers (focus) : NULL;

  for (guint i = 0; controllers && i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) item = g_list_model_get_item (controllers, i);
      GtkIMContext *method = GTK_IS_EVENT_CONTROLLER_KEY (item)
                                 ? gtk_event_controller_key_get_im_context (GTK_EVENT_CONTROLLER_KEY (item))
                                 : NULL;

      if (method)
        return gtk_im_context_filter_keypress (method, gtk_event_controller_get_current_event (controller));
    }
  return FALSE;
}

static gboolean
is_triggered_by (GtkShortcut *shortcut, guint keyval, GdkModifierType state)
{
  GtkKeyvalTrigger *trigger = GTK_KEYVAL_TRIGGER (gtk_shortcut_get_trigger (shortcut));

  return gtk_keyval_trigger_get_keyval (trigger) == keyval
         && gtk_keyval_trigger_get_modifiers (trigger) == (state & gtk_accelerator_get_default_mod_mask ());
}

/* Runs just before GTK looks at the same shortcuts, and does the two things that it does not. */
static gboolean
key_pressed (GtkEventController *keys, guint keyval, guint keycode, GdkModifierType state,
             GListModel *shortcuts)
{
  GdkEvent *event = gtk_event_controller_get_current_event (keys);
  gboolean is_early = gtk_event_controller_get_propagation_phase (keys) == GTK_PHASE_CAPTURE;
  guint latin = piena_key_to_latin (keyval, keycode);

  for (guint i = 0; i < g_list_model_get_n_items (shortcuts); i++)
    {
      g_autoptr (GtkShortcut) shortcut = g_list_model_get_item (shortcuts, i);
      gboolean by_latin = latin != keyval && is_triggered_by (shortcut, latin, state);

      if (!by_latin && !gtk_shortcut_trigger_trigger (gtk_shortcut_get_trigger (shortcut), event, FALSE))
        continue;
      if (is_early && piena_input_method_takes_key (keys))
        return GDK_EVENT_STOP;
      return by_latin
             && gtk_shortcut_action_activate (
                 gtk_shortcut_get_action (shortcut), GTK_SHORTCUT_ACTION_EXCLUSIVE,
                 gtk_event_controller_get_widget (keys), gtk_shortcut_get_arguments (shortcut));
    }
  return GDK_EVENT_PROPAGATE;
}

GtkShortcutController *
piena_shortcuts_new (GtkWidget *widget, GtkPropagationPhase phase)
{
  GtkEventController *shortcuts = gtk_shortcut_controller_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();

  gtk_event_controller_set_propagation_phase (shortcuts, phase);
  gtk_event_controller_set_propagation_phase (keys, phase);
  g_signal_connect (keys, "key-pressed", G_CALLBACK (key_pressed), shortcuts);

  /* The controller that is added last runs first. */
  gtk_widget_add_controller (widget, shortcuts);
  gtk_widget_add_controller (widget, keys);
  return GTK_SHORTCUT_CONTROLLER (shortcuts);
}

void
piena_shortcuts_add (GtkShortcutController *shortcuts, const char *keys, GtkShortcutAction *action,
                     GVariant *arguments)
{
  g_auto (GStrv) triggers = g_strsplit (keys, " ", -1);

  for (char **trigger = triggers; *trigger; trigger++)
    {
      GtkShortcut *shortcut =
          gtk_shortcut_new (gtk_shortcut_trigger_parse_string (*trigger), g_object_ref (action));

      gtk_shortcut_set_arguments (shortcut, arguments);
      gtk_shortcut_controller_add_shortcut (shortcuts, shortcut);
    }
  g_object_unref (action);
}

char *
piena_keys_dup_label (const char *keys)
{
  g_autofree char *first = g_strndup (keys, strcspn (keys, " "));
  GdkModifierType modifiers = 0;
  guint key = 0;

  gtk_accelerator_parse (first, &key, &modifiers);
  return gtk_accelerator_get_label (key, modifiers);
}
