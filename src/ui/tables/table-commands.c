#include "ui/tables/table-commands.h"

#include "project/project.h"
#include "ui/shell/commands.h"
#include "ui/tables/lookup-dialog.h"
#include "ui/tables/table-panel.h"

#include <glib/gi18n.h>

#define PIENA_TYPE_LOOKUP_MENU (piena_lookup_menu_get_type ())
G_DECLARE_FINAL_TYPE (PienaLookupMenu, piena_lookup_menu, PIENA, LOOKUP_MENU, GObject)

/* Keeps the submenu of lookup tables, which shows only in a project. */
struct _PienaLookupMenu
{
  GObject parent_instance;
  PienaWindow *window;
  GSignalGroup *project_signals;
  GMenu *section, *tables;
};

G_DEFINE_FINAL_TYPE (PienaLookupMenu, piena_lookup_menu, G_TYPE_OBJECT)

static void
list_tables (PienaLookupMenu *self)
{
  PienaProject *project = piena_window_get_project (self->window);
  const GPtrArray *tables = project ? piena_project_get_definitions (project)->tables : NULL;

  g_menu_remove_all (self->tables);
  for (guint i = 0; tables && i < tables->len; i++)
    {
      const char *name = ((PienaLookupTable *) tables->pdata[i])->name;
      g_autoptr (GString) label = g_string_new (name);

      g_string_replace (label, "_", "__", 0);

      g_autoptr (GMenuItem) item = g_menu_item_new (label->str, NULL);
      g_menu_item_set_action_and_target (item, "win.edit-lookup-table", "s", name);
      g_menu_append_item (self->tables, item);
    }
}

static void
follow_project (PienaLookupMenu *self)
{
  PienaProject *project = piena_window_get_project (self->window);
  g_autoptr (GMenu) menu = g_menu_new ();

  g_signal_group_set_target (self->project_signals, project);
  list_tables (self);
  g_menu_remove_all (self->section);
  g_menu_append (menu, _ ("_Add Lookup Table…"), "win.add-lookup-table");
  g_menu_append_section (menu, NULL, G_MENU_MODEL (self->tables));
  if (project)
    g_menu_append_submenu (self->section, _ ("_Lookup Tables"), G_MENU_MODEL (menu));
}

static void
piena_lookup_menu_finalize (GObject *object)
{
  PienaLookupMenu *self = PIENA_LOOKUP_MENU (object);

  g_object_unref (self->project_signals);
  g_object_unref (self->section);
  g_object_unref (self->tables);
  G_OBJECT_CLASS (piena_lookup_menu_parent_class)->finalize (object);
}

static void
piena_lookup_menu_class_init (PienaLookupMenuClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_lookup_menu_finalize;
}

static void
piena_lookup_menu_init (PienaLookupMenu *self)
{
  self->section = g_menu_new ();
  self->tables = g_menu_new ();
  self->project_signals = g_signal_group_new (PIENA_TYPE_PROJECT);
  g_signal_group_connect_swapped (self->project_signals, "definitions-changed", G_CALLBACK (list_tables),
                                  self);
}

static void
edit_lookup_table (GSimpleAction *action, GVariant *name, gpointer window)
{
  piena_lookup_dialog_show (window, piena_window_get_content (window), g_variant_get_string (name, NULL),
                            NULL, NULL);
}

static void
add_lookup_table (PienaWindow *window, PienaPage *page)
{
  piena_lookup_dialog_show (window, piena_window_get_content (window), NULL, NULL, NULL);
}

static gboolean
is_table_shown (PienaWindow *window, PienaPage *page)
{
  return gtk_widget_get_visible (piena_window_get_feature (window, PIENA_TYPE_TABLE_PANEL));
}

static void
toggle_table (PienaWindow *window, PienaPage *page)
{
  PienaTablePanel *panel = piena_window_get_feature (window, PIENA_TYPE_TABLE_PANEL);

  if (is_table_shown (window, page))
    piena_table_panel_close (panel);
  else
    piena_table_panel_open (panel);
}

static const PienaCommand commands[] = {
  { "table", N_ ("_Table of Objects"), "project.tables", "<Control><Shift>t", toggle_table,
    .checked = is_table_shown, .flags = PIENA_COMMAND_READS },
  { "add-lookup-table", N_ ("_Add Lookup Table…"), NULL, NULL, add_lookup_table,
    .flags = PIENA_COMMAND_NEEDS_PROJECT },
};

void
piena_tables_attach (PienaWindow *window)
{
  static const GActionEntry actions[] = {
    { .name = "edit-lookup-table", .activate = edit_lookup_table, .parameter_type = "s" }
  };
  PienaTablePanel *panel = piena_table_panel_new (window);
  PienaLookupMenu *menu = g_object_new (PIENA_TYPE_LOOKUP_MENU, NULL);

  menu->window = window;
  piena_window_add_feature (window, menu);
  piena_window_add_feature (window, panel);
  piena_window_set_bottom_panel (window, GTK_WIDGET (panel));
  piena_commands_add (window, commands, G_N_ELEMENTS (commands));
  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
  g_menu_append_section (piena_commands_get_menu (window, "project.tables"), NULL,
                         G_MENU_MODEL (menu->section));
  piena_window_follow (window, "project-changed", G_CALLBACK (follow_project), menu);
}
