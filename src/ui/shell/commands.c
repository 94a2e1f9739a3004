#include "ui/shell/commands.h"

#include "ui/shell/edits.h"

#include <glib/gi18n.h>

#define PIENA_TYPE_COMMANDS (piena_commands_get_type ())
G_DECLARE_FINAL_TYPE (PienaCommands, piena_commands, PIENA, COMMANDS, GObject)

struct _PienaCommands
{
  GObject parent_instance;
  GtkBuilder *menus;
  GtkShortcutController *shortcuts; /* for the keys that the focused widget leaves */
  GtkShortcutController *early;     /* for those that it must not get first */
  GHashTable *commands;             /* from a GSimpleAction to its PienaCommand */
  GArray *items;                    /* PienaCommandItem */
  GtkWidget *popover;               /* for context menus; NULL until one is shown */
};

G_DEFINE_FINAL_TYPE (PienaCommands, piena_commands, G_TYPE_OBJECT)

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
piena_commands_finalize (GObject *object)
{
  PienaCommands *self = PIENA_COMMANDS (object);

  g_object_unref (self->menus);
  g_hash_table_unref (self->commands);
  g_array_unref (self->items);
  G_OBJECT_CLASS (piena_commands_parent_class)->finalize (object);
}

static void
piena_commands_class_init (PienaCommandsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_commands_finalize;
}

static void
piena_commands_init (PienaCommands *self)
{
  self->menus = gtk_builder_new_from_resource ("/org/piena/Piena/menus.ui");
  self->commands = g_hash_table_new_full (NULL, NULL, g_object_unref, NULL);
  self->items = g_array_new (FALSE, FALSE, sizeof (PienaCommandItem));
  g_array_set_clear_func (self->items, clear_item);
}

static PienaCommands *
get_commands (PienaWindow *window)
{
  return piena_window_get_feature (window, PIENA_TYPE_COMMANDS);
}

GMenu *
piena_commands_get_menu (PienaWindow *window, const char *id)
{
  return G_MENU (gtk_builder_get_object (get_commands (window)->menus, id));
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
  return get_commands (window)->items;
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
add_shortcut (PienaCommands *self, const char *trigger, const char *name, GVariant *target)
{
  GdkModifierType modifiers = 0;
  guint key = 0;

  gtk_accelerator_parse (trigger, &key, &modifiers);

  /* GTK's dividers would take F6 to move the focus. */
  gboolean is_early = is_list_key (key) || key == GDK_KEY_F6;
  GtkShortcutFunc func = is_list_key (key) && !modifiers ? activate_on_the_map : activate_unless_typing;
  piena_shortcuts_add (is_early ? self->early : self->shortcuts, trigger,
                       is_text_key (key, modifiers) ? gtk_callback_action_new (func, g_strdup (name), g_free)
                                                    : gtk_named_action_new (name),
                       target);
}

static void
add_item (PienaWindow *window, const char *detailed_action, const char *label, const char *sections,
          const char *keys, gboolean hides)
{
  PienaCommands *self = get_commands (window);
  g_auto (GStrv) ids = g_strsplit (sections ?: "", " ", -1);
  g_auto (GStrv) triggers = g_strsplit (keys ?: "", " ", -1);
  g_autoptr (GMenuItem) menu_item = g_menu_item_new (label, detailed_action);
  g_autoptr (GVariant) target = NULL;
  g_autofree char *name = NULL;

  if (triggers[0])
    g_menu_item_set_attribute (menu_item, "accel", "s", triggers[0]);
  if (hides)
    g_menu_item_set_attribute (menu_item, "hidden-when", "s", "action-disabled");
  for (char **id = ids; *id; id++)
    g_menu_append_item (piena_commands_get_menu (window, *id), menu_item);

  g_action_parse_detailed_name (detailed_action, &name, &target, NULL);

  /* The canvas handles Tab itself, as everywhere else it must move the focus. */
  for (char **trigger = triggers; *trigger; trigger++)
    if (!g_str_equal (*trigger, "Tab"))
      add_shortcut (self, *trigger, name, target);

  PienaCommandItem item = { g_strdup (detailed_action), dup_plain_label (label), g_strdup (sections),
                            g_strdup (keys) };
  g_array_append_val (self->items, item);
}

void
piena_commands_add_item (PienaWindow *window, const char *detailed_action, const char *label,
                         const char *sections, const char *keys)
{
  add_item (window, detailed_action, label, sections, keys, FALSE);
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
works_without_map (const PienaCommand *command, PienaWindow *window)
{
  if (command->enabled_without_map)
    return command->enabled_without_map (window);
  return command->flags & PIENA_COMMAND_NEEDS_PROJECT ? piena_window_get_project (window) != NULL
                                                      : (command->flags & PIENA_COMMAND_WITHOUT_MAP) != 0;
}

static gboolean
is_enabled (const PienaCommand *command, PienaWindow *window, PienaPage *page)
{
  if (command->flags & PIENA_COMMAND_NEEDS_PROJECT && !piena_window_get_project (window))
    return FALSE;
  if (!page)
    return works_without_map (command, window);
  if (piena_canvas_get_mode (piena_page_get_canvas (page))
      && !(command->flags & (PIENA_COMMAND_READS | PIENA_COMMAND_WITHOUT_MAP)))
    return FALSE;
  return !command->enabled || command->enabled (page);
}

void
piena_commands_update (PienaWindow *window)
{
  PienaPage *page = piena_window_get_page (window);
  GHashTableIter iter;
  gpointer action, value;

  g_hash_table_iter_init (&iter, get_commands (window)->commands);
  while (g_hash_table_iter_next (&iter, &action, &value))
    {
      const PienaCommand *command = value;
      gboolean can_ask = page || works_without_map (command, window);

      g_simple_action_set_enabled (action, is_enabled (command, window, page));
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

  if (page)
    piena_page_prepare_edit (page, PIENA_UNLESS_BUSY);
  if (spin)
    gtk_spin_button_update (GTK_SPIN_BUTTON (spin));

  /* A name that is changed in place counts once it is accepted. */
  if (GTK_IS_TEXT (focus) && gtk_widget_has_css_class (gtk_widget_get_parent (focus), "in-place"))
    g_signal_emit_by_name (gtk_widget_get_parent (focus), "activate");
}

static void
activated (GSimpleAction *action, GVariant *parameter, PienaWindow *window)
{
  const PienaCommand *command = g_hash_table_lookup (get_commands (window)->commands, action);
  PienaPage *page = piena_window_get_page (window);

  /* Shortcuts also fire in the middle of a drag. */
  if (page && !(command->flags & PIENA_COMMAND_READS) && !piena_page_prepare_edit (page, PIENA_UNLESS_BUSY))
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
      g_signal_connect (action, "activate", G_CALLBACK (activated), window);
      g_action_map_add_action (G_ACTION_MAP (window), G_ACTION (action));
      g_hash_table_insert (get_commands (window)->commands, g_object_ref (action), (gpointer) command);
      add_item (window, detailed, _ (command->label), command->sections, command->keys,
                (command->flags & PIENA_COMMAND_NEEDS_PROJECT) != 0);
    }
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
make_popover (GtkWidget *content)
{
  g_autoptr (GMenu) empty = g_menu_new ();
  GtkWidget *popover = gtk_popover_menu_new_from_model_full (G_MENU_MODEL (empty), GTK_POPOVER_MENU_NESTED);

  gtk_widget_set_parent (popover, content);
  /* Beside the pointer, a tall menu slides up to fit the screen; below it, it would be cut short. */
  gtk_popover_set_position (GTK_POPOVER (popover), GTK_POS_RIGHT);
  gtk_widget_set_valign (popover, GTK_ALIGN_START);
  gtk_popover_set_has_arrow (GTK_POPOVER (popover), FALSE);
  g_signal_connect_swapped (popover, "closed", G_CALLBACK (focus_map), content);
  return popover;
}

void
piena_commands_pop_up (GMenuModel *menu, GtkWidget *parent, double x, double y)
{
  PienaWindow *window = PIENA_WINDOW (gtk_widget_get_root (parent));
  PienaCommands *self = get_commands (window);
  /* The window's content outlives whatever the chosen command closes or rebuilds. */
  GtkWidget *content = piena_window_get_content (window);
  GtkWidget *popover = self->popover = self->popover ?: make_popover (content);
  graphene_point_t at = GRAPHENE_POINT_INIT (x, y);

  if (!gtk_widget_compute_point (parent, content, &GRAPHENE_POINT_INIT (x, y), &at))
    g_warn_if_reached ();
  gtk_popover_popdown (GTK_POPOVER (popover));
  gtk_popover_menu_set_menu_model (GTK_POPOVER_MENU (popover), menu);
  gtk_popover_set_pointing_to (GTK_POPOVER (popover), &(GdkRectangle){ (int) at.x, (int) at.y, 1, 1 });
  gtk_popover_popup (GTK_POPOVER (popover));
}

static void
show_map_menu (PienaWindow *window, double x, double y, GtkWidget *canvas)
{
  piena_commands_settle (window);
  piena_commands_pop_up (G_MENU_MODEL (piena_commands_get_menu (window, "canvas-menu")), canvas, x, y);
}

static void
page_added (PienaWindow *window, PienaPage *page)
{
  g_signal_connect_object (piena_page_get_canvas (page), "context-menu", G_CALLBACK (show_map_menu), window,
                           G_CONNECT_SWAPPED);
}

void
piena_commands_attach (PienaWindow *window)
{
  static const char *const signals[] = { "page-changed",  "document-changed",  "history-changed",
                                         "layer-changed", "selection-changed", "brush-changed",
                                         "tool-changed",  "mode-changed",      "project-changed" };
  PienaCommands *self = g_object_new (PIENA_TYPE_COMMANDS, NULL);

  /* The application's accelerators would take keys from text fields. */
  self->shortcuts = piena_shortcuts_new (GTK_WIDGET (window), GTK_PHASE_BUBBLE);
  self->early = piena_shortcuts_new (GTK_WIDGET (window), GTK_PHASE_CAPTURE);
  piena_window_add_feature (window, self);
  g_signal_connect (window, "page-added", G_CALLBACK (page_added), NULL);
  for (guint i = 0; i < G_N_ELEMENTS (signals); i++)
    g_signal_connect_after (window, signals[i], G_CALLBACK (piena_commands_update), NULL);
}

void
piena_commands_show_menu_bar (PienaWindow *window)
{
  GMenuModel *menus = G_MENU_MODEL (piena_commands_get_menu (window, "menu-bar"));

  gtk_box_prepend (GTK_BOX (piena_window_get_content (window)), gtk_popover_menu_bar_new_from_model (menus));
}
