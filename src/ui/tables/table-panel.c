#include "ui/tables/table-panel.h"

#include "project/project.h"
#include "ui/shell/commands.h"
#include "ui/tables/csv-import-dialog.h"
#include "ui/tables/csv-saving.h"
#include "ui/tables/table-source.h"
#include "ui/tables/table-view.h"
#include "ui/widgets/form.h"

#include <glib/gi18n.h>

struct _PienaTablePanel
{
  GtkBox parent_instance;
  GtkWidget *choices, *filter, *status, *class_choice, *scope_choice;
  gulong class_handler; /* blocked while the list is filled */
  PienaWindow *window;
  char *class_name;

  /* These are NULL while the panel is hidden. */
  PienaDefinitions *definitions;
  PienaTableSource *source;
  PienaInstanceTable *table;
  PienaTableView *view;
};

G_DEFINE_FINAL_TYPE (PienaTablePanel, piena_table_panel, GTK_TYPE_BOX)

static void
set_class (PienaTablePanel *self, const char *name)
{
  char *copy = g_strdup (name);

  g_free (self->class_name);
  self->class_name = copy;
}

static void
show_status (PienaTablePanel *self)
{
  g_autoptr (GPtrArray) all = piena_instance_table_list_all (self->table);
  guint n_shown = piena_instance_table_get_rows (self->table)->len,
        n_missing = piena_table_source_count_missing (self->source);
  gboolean is_reading = piena_table_source_is_reading (self->source);
  g_autofree char *text = NULL;

  if (is_reading)
    text = g_strdup (_ ("Reading maps…"));
  else if (n_missing > 0)
    text = g_strdup_printf (ngettext ("%u map was not read", "%u maps were not read", n_missing), n_missing);
  else if (n_shown < all->len)
    text = g_strdup_printf (ngettext ("%u of %u object", "%u of %u objects", all->len), n_shown, all->len);
  else
    text = g_strdup_printf (ngettext ("%u object", "%u objects", n_shown), n_shown);
  gtk_label_set_text (GTK_LABEL (self->status), text);
  gtk_widget_set_tooltip_text (self->status, text);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "csv.import", !is_reading);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "csv.export", !is_reading);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "csv.export-semicolons", !is_reading);
}

static void
drop_source (PienaTablePanel *self)
{
  if (self->source)
    piena_table_source_set_table (self->source, NULL);
  g_clear_object (&self->source);
}

static void
drop_table (PienaTablePanel *self)
{
  if (self->view)
    {
      GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self->window));

      if (focus && gtk_widget_is_ancestor (focus, GTK_WIDGET (self->view)))
        gtk_window_set_focus (GTK_WINDOW (self->window), NULL);
      g_signal_handlers_disconnect_by_data (self->table, self);
      gtk_box_remove (GTK_BOX (self), GTK_WIDGET (g_steal_pointer (&self->view)));
    }
  g_clear_object (&self->table);
  g_clear_pointer (&self->definitions, piena_definitions_unref);
}

/* A class that is gone, as by a new name, gives way to the one in its place. */
static void
list_classes (PienaTablePanel *self, const PienaDefinitions *definitions)
{
  g_autoptr (GPtrArray) names = piena_definitions_list_class_names (definitions);
  GtkDropDown *choice = GTK_DROP_DOWN (self->class_choice);
  GtkStringList *list = GTK_STRING_LIST (gtk_drop_down_get_model (choice));
  const PienaClass *class = piena_definitions_find_class (definitions, self->class_name);
  guint selected = gtk_drop_down_get_selected (choice);

  if (!g_ptr_array_find (names, class ? class->name : NULL, &selected) && selected >= names->len)
    selected = 0;
  set_class (self, names->pdata[selected]);
  g_ptr_array_add (names, NULL);
  g_signal_handler_block (choice, self->class_handler);
  gtk_string_list_splice (list, 0, g_list_model_get_n_items (G_LIST_MODEL (list)),
                          (const char *const *) names->pdata);
  gtk_drop_down_set_selected (choice, selected);
  g_signal_handler_unblock (choice, self->class_handler);
}

static void
make_table (PienaTablePanel *self, PienaDefinitions *definitions, GFile *base)
{
  PienaInstanceTable *table = piena_instance_table_new (
      definitions, self->class_name, base, piena_table_source_get_project (self->source) != NULL);
  PienaTableView *view = piena_table_view_new (self->window, table);

  if (self->table && g_str_equal (piena_instance_table_get_class (self->table), self->class_name))
    piena_table_view_look_like (view, self->view);
  drop_table (self);
  self->definitions = piena_definitions_ref (definitions);
  self->table = table;
  self->view = view;
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (view));
  g_signal_connect_object (table, "changed", G_CALLBACK (show_status), self, G_CONNECT_SWAPPED);
  piena_instance_table_set_filter (table, gtk_editable_get_text (GTK_EDITABLE (self->filter)));
  piena_table_source_set_table (self->source, table);
}

/* Makes the table anew if its class, its maps or the definitions are others. */
static void
update (PienaTablePanel *self)
{
  PienaPage *page = gtk_widget_get_visible (GTK_WIDGET (self)) ? piena_window_get_page (self->window) : NULL;

  if (!page)
    {
      drop_source (self);
      drop_table (self);
      return;
    }

  PienaProject *project = piena_page_get_project (page),
               *scope = gtk_drop_down_get_selected (GTK_DROP_DOWN (self->scope_choice)) == 1 ? project : NULL;
  PienaDefinitions *definitions = piena_map_get_definitions (piena_page_get_map (page));
  GFile *base =
      project ? piena_project_get_file (project) : piena_document_get_file (piena_page_get_document (page));
  gboolean is_same = self->source && piena_table_source_get_project (self->source) == scope;
  gtk_widget_set_visible (self->scope_choice, project != NULL);
  if (!is_same)
    {
      drop_source (self);
      self->source = piena_table_source_new (self->window, scope);
    }
  if (is_same && definitions == self->definitions && base == piena_instance_table_get_base (self->table)
      && g_str_equal (self->class_name, piena_instance_table_get_class (self->table)))
    return;
  list_classes (self, definitions);
  make_table (self, definitions, base);
}

static void
take_class (PienaTablePanel *self)
{
  GtkStringObject *item = gtk_drop_down_get_selected_item (GTK_DROP_DOWN (self->class_choice));

  if (!item || !self->table)
    return;
  set_class (self, gtk_string_object_get_string (item));

  g_autoptr (PienaDefinitions) definitions = piena_definitions_ref (self->definitions);
  make_table (self, definitions, piena_instance_table_get_base (self->table));
}

static void
take_filter (PienaTablePanel *self)
{
  if (!self->table)
    return;
  piena_instance_table_set_filter (self->table, gtk_editable_get_text (GTK_EDITABLE (self->filter)));
  piena_instance_table_update (self->table);
}

static void
exchange_csv (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PienaTablePanel *self = PIENA_TABLE_PANEL (widget);

  if (!self->table)
    return;
  if (!g_str_equal (action, "csv.import"))
    piena_table_save_csv (self->window, self->table, g_str_equal (action, "csv.export") ? ',' : ';');
  else if (gtk_widget_get_visible (self->scope_choice) && !piena_table_source_get_project (self->source))
    piena_csv_import_dialog_show (
        self->window, self->table,
        _ ("The table holds only this map. For rows of other maps, set it to Whole Project."));
  else
    piena_csv_import_dialog_show (self->window, self->table, NULL);
}

static void
piena_table_panel_finalize (GObject *object)
{
  PienaTablePanel *self = PIENA_TABLE_PANEL (object);

  drop_source (self);
  g_clear_object (&self->table);
  piena_definitions_unref (self->definitions);
  g_free (self->class_name);
  G_OBJECT_CLASS (piena_table_panel_parent_class)->finalize (object);
}

static void
piena_table_panel_class_init (PienaTablePanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = piena_table_panel_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/piena/Piena/tables/table-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, PienaTablePanel, choices);
  gtk_widget_class_bind_template_child (widget_class, PienaTablePanel, filter);
  gtk_widget_class_bind_template_child (widget_class, PienaTablePanel, status);
  gtk_widget_class_bind_template_callback (widget_class, take_filter);
  gtk_widget_class_bind_template_callback (widget_class, piena_table_panel_close);
  gtk_widget_class_install_action (widget_class, "csv.import", NULL, exchange_csv);
  gtk_widget_class_install_action (widget_class, "csv.export", NULL, exchange_csv);
  gtk_widget_class_install_action (widget_class, "csv.export-semicolons", NULL, exchange_csv);
}

static void
piena_table_panel_init (PienaTablePanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->class_choice = piena_choice_new ((const char *const[]){ NULL }, 0);
  self->scope_choice =
      piena_choice_new ((const char *const[]){ N_ ("This Map"), N_ ("Whole Project"), NULL }, 0);
  piena_widget_set_name (self->class_choice, _ ("Class of the table"));
  piena_widget_set_name (self->scope_choice, _ ("Maps of the table"));
  gtk_box_append (GTK_BOX (self->choices), self->class_choice);
  gtk_box_append (GTK_BOX (self->choices), self->scope_choice);
  self->class_handler =
      g_signal_connect_swapped (self->class_choice, "notify::selected", G_CALLBACK (take_class), self);
  g_signal_connect_swapped (self->scope_choice, "notify::selected", G_CALLBACK (update), self);
}

PienaTablePanel *
piena_table_panel_new (PienaWindow *window)
{
  PienaTablePanel *self = g_object_new (PIENA_TYPE_TABLE_PANEL, NULL);

  self->window = window;
  piena_window_follow (window, "page-changed project-changed history-changed document-changed",
                       G_CALLBACK (update), self);
  return self;
}

static const PienaClass *
find_class_of (PienaMap *map, const PienaObject *object)
{
  return piena_definitions_find_class (
      piena_map_get_definitions (map),
      piena_object_get_class (object, piena_map_get_element (map, object->tile)));
}

/* A class that has objects in @map, or NULL: the project's own before NPCs, and those before other roles. */
static const PienaClass *
find_used_class (PienaMap *map)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  const PienaClass *found = NULL;

  for (guint i = 0; i < layers->len; i++)
    {
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);

      for (guint j = 0; j < objects->len; j++)
        {
          const PienaClass *class = find_class_of (map, objects->pdata[j]);

          if (class && class->role == PIENA_ROLE_NONE)
            return class;
          if (class && (!found || class->role == PIENA_ROLE_NPC))
            found = class;
        }
    }
  return found;
}

void
piena_table_panel_open (PienaTablePanel *self)
{
  PienaPage *page = piena_window_get_page (self->window);
  const GArray *ids = piena_editor_get_objects (piena_page_get_editor (page));
  PienaMap *map = piena_page_get_map (page);
  const PienaObject *selected =
      ids->len > 0 ? piena_map_get_object (map, g_array_index (ids, guint, 0)) : NULL;
  const PienaClass *class = selected ? find_class_of (map, selected) : NULL;

  if (!class && !self->class_name)
    class = find_used_class (map);
  if (class)
    set_class (self, class->name);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  update (self);
}

void
piena_table_panel_close (PienaTablePanel *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.focus-map", NULL);
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
  update (self);
  piena_commands_update (self->window);
}
