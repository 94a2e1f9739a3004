#include "ui/shell/commands.h"

#include <glib/gi18n.h>
#include <string.h>

typedef struct
{
  GtkBuilder *menus;
  GtkEventController *shortcuts; /* for the keys that the focus leaves */
  GtkEventController *early;     /* for those that it does not get first */
  GPtrArray *commands;           /* const PienaCommand */
  GArray *items;                 /* PienaCommandItem */
} Registry;

static void
clear_item (gpointer data)
{
  PienaCommandItem *item = data;

  g_free (item->action);
  g_free (item->label);
  g_free (item->sections);
  g_free (item->keys);
}

static void
registry_free (gpointer data)
{
  Registry *registry = data;

  g_object_unref (registry->menus);
  g_ptr_array_unref (registry->commands);
  g_array_unref (registry->items);
  g_free (registry);
}

static Registry *
get_registry (PienaWindow *window)
{
  Registry *registry = g_object_get_data (G_OBJECT (window), "piena-commands");

  if (registry)
    return registry;
  registry = g_new (Registry, 1);
  registry->menus = gtk_builder_new_from_resource ("/org/piena/Piena/menus.ui");
  registry->commands = g_ptr_array_new ();
  registry->items = g_array_new (FALSE, FALSE, sizeof (PienaCommandItem));
  g_array_set_clear_func (registry->items, clear_item);

  /* The application's accelerators would take keys from text fields; this sees only what they leave. */
  registry->shortcuts = gtk_shortcut_controller_new ();
  gtk_widget_add_controller (GTK_WIDGET (window), registry->shortcuts);
  registry->early = gtk_shortcut_controller_new ();
  gtk_event_controller_set_propagation_phase (registry->early, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (window), registry->early);
  g_object_set_data_full (G_OBJECT (window), "piena-commands", registry, registry_free);
  return registry;
}

GMenu *
piena_commands_get_menu (PienaWindow *window, const char *id)
{
  return G_MENU (gtk_builder_get_object (get_registry (window)->menus, id));
}

GMenuModel *
piena_commands_make_menu (PienaWindow *window, const char *sections)
{
  GMenu *menu = g_menu_new ();
  g_auto (GStrv) ids = g_strsplit (sections, " ", -1);

  for (char **id = ids; *id; id++)
    g_menu_append_section (menu, NULL, G_MENU_MODEL (piena_commands_get_menu (window, *id)));
  return G_MENU_MODEL (menu);
}

const GArray *
piena_commands_get_items (PienaWindow *window)
{
  return get_registry (window)->items;
}

/* Chinese labels carry their mnemonic apart, as in "(_F)". */
static char *
dup_plain_label (const char *label)
{
  g_autoptr (GRegex) mnemonic = g_regex_new ("\\(_.\\)|_|…", 0, 0, NULL);

  return g_regex_replace_literal (mnemonic, label, -1, 0, "", 0, NULL);
}

static gboolean
is_text_key (guint key, GdkModifierType modifiers)
{
  if (modifiers & GDK_CONTROL_MASK)
    return key == GDK_KEY_a || key == GDK_KEY_c || key == GDK_KEY_v || key == GDK_KEY_x;
  return !(modifiers & GDK_ALT_MASK) && (key < GDK_KEY_F1 || key > GDK_KEY_F12);
}

/* A text field passes on the keys that it has no use for just now, such as Ctrl+A while it is empty. */
static gboolean
activate_unless_typing (GtkWidget *window, GVariant *arguments, gpointer name)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (window));

  return !GTK_IS_EDITABLE (focus) && !GTK_IS_TEXT_VIEW (focus)
         && gtk_widget_activate_action_variant (window, name, arguments);
}

static gboolean
activate_on_the_map (GtkWidget *window, GVariant *arguments, gpointer name)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (window));

  return PIENA_IS_CANVAS (focus) && !piena_canvas_get_mode (PIENA_CANVAS (focus))
         && gtk_widget_activate_action_variant (window, name, arguments);
}

/* Scrolled windows, lists and notebooks take these for themselves. */
static gboolean
is_list_key (guint key)
{
  return key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down || key == GDK_KEY_Home || key == GDK_KEY_End
         || key == GDK_KEY_slash;
}

static void
add_shortcut (Registry *registry, const char *trigger, const char *name, GVariant *target)
{
  GdkModifierType modifiers = 0;
  guint key = 0;

  gtk_accelerator_parse (trigger, &key, &modifiers);

  GtkShortcutFunc func = is_list_key (key) && !modifiers ? activate_on_the_map : activate_unless_typing;
  GtkShortcut *shortcut =
      gtk_shortcut_new (gtk_shortcut_trigger_parse_string (trigger),
                        is_text_key (key, modifiers) ? gtk_callback_action_new (func, g_strdup (name), g_free)
                                                     : gtk_named_action_new (name));
  gtk_shortcut_set_arguments (shortcut, target);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (is_list_key (key) ? registry->early : registry->shortcuts), shortcut);
}

void
piena_commands_add_item (PienaWindow *window, const char *detailed_action, const char *label,
                         const char *sections, const char *keys)
{
  Registry *registry = get_registry (window);
  g_auto (GStrv) ids = g_strsplit (sections ?: "", " ", -1);
  g_auto (GStrv) triggers = g_strsplit (keys ?: "", " ", -1);
  g_autoptr (GMenuItem) menu_item = g_menu_item_new (label, detailed_action);
  g_autoptr (GVariant) target = NULL;
  g_autofree char *name = NULL;

  if (triggers[0])
    g_menu_item_set_attribute (menu_item, "accel", "s", triggers[0]);
  for (char **id = ids; *id; id++)
    g_menu_append_item (piena_commands_get_menu (window, *id), menu_item);

  g_action_parse_detailed_name (detailed_action, &name, &target, NULL);

  /* The canvas handles Tab itself, as everywhere else it must move the focus. */
  for (char **trigger = triggers; *trigger; trigger++)
    if (!g_str_equal (*trigger, "Tab"))
      add_shortcut (registry, *trigger, name, target);

  PienaCommandItem item = { g_strdup (detailed_action), dup_plain_label (label), g_strdup (sections),
                            g_strdup (keys) };
  g_array_append_val (registry->items, item);
}

void
piena_commands_add_setting (PienaWindow *window, const char *key, const char *label, const char *sections,
                            const char *keys)
{
  g_autoptr (GAction) action = g_settings_create_action (piena_window_get_settings (window), key);
  g_autofree char *detailed = g_strconcat ("win.", key, NULL);

  g_action_map_add_action (G_ACTION_MAP (window), action);
  piena_commands_add_item (window, detailed, label, sections, keys);
}

static gboolean
is_enabled (const PienaCommand *command, PienaPage *page)
{
  if (!page)
    return (command->flags & PIENA_COMMAND_WITHOUT_MAP) != 0;
  if (piena_canvas_get_mode (piena_page_get_canvas (page))
      && !(command->flags & (PIENA_COMMAND_READS | PIENA_COMMAND_WITHOUT_MAP)))
    return FALSE;
  return !command->enabled || command->enabled (page);
}

void
piena_commands_update (PienaWindow *window)
{
  const GPtrArray *commands = get_registry (window)->commands;
  PienaPage *page = piena_window_get_page (window);

  for (guint i = 0; i < commands->len; i++)
    {
      const PienaCommand *command = commands->pdata[i];
      GSimpleAction *action =
          G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (window), command->name));
      gboolean can_ask = page || command->flags & PIENA_COMMAND_WITHOUT_MAP;

      g_simple_action_set_enabled (action, is_enabled (command, page));
      if (command->checked)
        g_simple_action_set_state (action,
                                   g_variant_new_boolean (can_ask && command->checked (window, page)));
    }
}

void
piena_commands_settle (PienaWindow *window)
{
  PienaPage *page = piena_window_get_page (window);
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (window));
  GtkWidget *spin = focus ? gtk_widget_get_ancestor (focus, GTK_TYPE_SPIN_BUTTON) : NULL;

  if (page && !piena_history_is_busy (piena_page_get_history (page)))
    piena_toolbox_leave (piena_page_get_toolbox (page));
  if (spin)
    gtk_spin_button_update (GTK_SPIN_BUTTON (spin));

  /* A name that is changed in place counts once it is accepted. */
  if (GTK_IS_TEXT (focus) && gtk_widget_has_css_class (gtk_widget_get_parent (focus), "in-place"))
    g_signal_emit_by_name (focus, "activate");
}

static void
activated (GSimpleAction *action, GVariant *parameter, PienaWindow *window)
{
  const PienaCommand *command = g_object_get_data (G_OBJECT (action), "piena-command");
  PienaPage *page = piena_window_get_page (window);

  /* Shortcuts also fire in the middle of a drag. */
  if (page && piena_history_is_busy (piena_page_get_history (page))
      && !(command->flags & PIENA_COMMAND_READS))
    return;

  g_autoptr (PienaWindow) held = g_object_ref (window);
  piena_commands_settle (held);
  command->run (held, page);
  if (!gtk_window_get_application (GTK_WINDOW (held)))
    return;
  piena_commands_update (held);
  if ((page = piena_window_get_page (held)))
    piena_canvas_refresh_preview (piena_page_get_canvas (page));
}

void
piena_commands_add (PienaWindow *window, const PienaCommand *commands, guint n_commands)
{
  for (const PienaCommand *command = commands; command < commands + n_commands; command++)
    {
      g_autoptr (GSimpleAction) action =
          command->checked ? g_simple_action_new_stateful (command->name, NULL, g_variant_new_boolean (FALSE))
                           : g_simple_action_new (command->name, NULL);
      g_autofree char *detailed = g_strconcat ("win.", command->name, NULL);

      g_warn_if_fail (!g_action_map_lookup_action (G_ACTION_MAP (window), command->name));
      g_object_set_data (G_OBJECT (action), "piena-command", (gpointer) command);
      g_signal_connect (action, "activate", G_CALLBACK (activated), window);
      g_action_map_add_action (G_ACTION_MAP (window), G_ACTION (action));
      g_ptr_array_add (get_registry (window)->commands, (gpointer) command);
      piena_commands_add_item (window, detailed, _ (command->label), command->sections, command->keys);
    }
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

static GtkWidget *
dress_button (GtkWidget *button, PienaWindow *window, const char *detailed_action, const char *icon)
{
  const GArray *items = piena_commands_get_items (window);

  gtk_button_set_icon_name (GTK_BUTTON (button), icon);
  gtk_button_set_has_frame (GTK_BUTTON (button), FALSE);
  gtk_widget_set_focus_on_click (button, FALSE);
  gtk_actionable_set_detailed_action_name (GTK_ACTIONABLE (button), detailed_action);
  for (guint i = 0; i < items->len; i++)
    {
      const PienaCommandItem *item = &g_array_index (items, PienaCommandItem, i);

      if (!g_str_equal (item->action, detailed_action))
        continue;

      g_autofree char *keys = item->keys ? piena_keys_dup_label (item->keys) : NULL;
      /* Translators: a command and its shortcut, as in "Save (Ctrl+S)". */
      g_autofree char *tooltip = keys ? g_strdup_printf (_ ("%s (%s)"), item->label, keys) : NULL;
      gtk_widget_set_tooltip_text (button, tooltip ?: item->label);
      gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, item->label,
                                      -1);
    }
  return button;
}

GtkWidget *
piena_commands_make_button (PienaWindow *window, const char *detailed_action, const char *icon)
{
  return dress_button (gtk_button_new (), window, detailed_action, icon);
}

GtkWidget *
piena_commands_make_toggle (PienaWindow *window, const char *detailed_action, const char *icon)
{
  return dress_button (gtk_toggle_button_new (), window, detailed_action, icon);
}

/* GTK would give it to the menu bar. */
static void
focus_map (GtkWidget *content)
{
  gtk_widget_activate_action (content, "win.focus-map", NULL);
}

/* The window keeps one popover for good. A late motion can leave GTK 4.8's pointer on one that has closed,
 * and it crashes at the next layout if that has been taken away. */
static GtkWidget *
get_popover (GtkWidget *content)
{
  GtkWidget *popover = g_object_get_data (G_OBJECT (content), "piena-popover");

  if (popover)
    return popover;

  g_autoptr (GMenu) empty = g_menu_new ();
  popover = gtk_popover_menu_new_from_model_full (G_MENU_MODEL (empty), GTK_POPOVER_MENU_NESTED);
  gtk_widget_set_parent (popover, content);
  /* Beside the pointer, a tall menu slides up to fit the screen; below it, it would be cut short. */
  gtk_popover_set_position (GTK_POPOVER (popover), GTK_POS_RIGHT);
  gtk_widget_set_valign (popover, GTK_ALIGN_START);
  gtk_popover_set_has_arrow (GTK_POPOVER (popover), FALSE);
  g_signal_connect_swapped (popover, "closed", G_CALLBACK (focus_map), content);
  g_object_set_data (G_OBJECT (content), "piena-popover", popover);
  return popover;
}

void
piena_commands_pop_up (GMenuModel *menu, GtkWidget *parent, double x, double y)
{
  /* The window's content outlives whatever the chosen command closes or rebuilds. */
  GtkWidget *content = gtk_window_get_child (GTK_WINDOW (gtk_widget_get_root (parent)));
  GtkWidget *popover = get_popover (content);
  graphene_point_t at = GRAPHENE_POINT_INIT (x, y);

  if (!gtk_widget_compute_point (parent, content, &GRAPHENE_POINT_INIT (x, y), &at))
    g_warn_if_reached ();
  gtk_popover_popdown (GTK_POPOVER (popover));
  gtk_popover_menu_set_menu_model (GTK_POPOVER_MENU (popover), menu);
  gtk_popover_set_pointing_to (GTK_POPOVER (popover), &(GdkRectangle){ (int) at.x, (int) at.y, 1, 1 });
  gtk_popover_popup (GTK_POPOVER (popover));
}
