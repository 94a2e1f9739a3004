#include "ui/maps/maps-panel.h"

#include "ui/files/files.h"
#include "ui/maps/map-files.h"
#include "ui/maps/map-row.h"
#include "ui/project/project-commands.h"
#include "ui/shell/commands.h"
#include "ui/widgets/form.h"

#include <glib/gi18n.h>

struct _PienaMapsPanel
{
  GtkBox parent_instance;
  GtkWidget *search, *view, *complaint, *count;
  PienaWindow *window;
  PienaMapRows *rows;
  PienaProjectMap *current; /* the last that was scrolled to, or NULL */
  GSignalGroup *project_signals, *list_signals;
  guint update_source;
};

G_DEFINE_FINAL_TYPE (PienaMapsPanel, piena_maps_panel, GTK_TYPE_BOX)

static PienaMapsPanel *
get_panel (gpointer row)
{
  return PIENA_MAPS_PANEL (gtk_widget_get_ancestor (row, PIENA_TYPE_MAPS_PANEL));
}

/* @child is a child of the list view, or NULL. */
static PienaMapRow *
get_row (GtkWidget *child)
{
  GtkWidget *row = child ? gtk_widget_get_first_child (child) : NULL;

  return PIENA_IS_MAP_ROW (row) ? PIENA_MAP_ROW (row) : NULL;
}

static void
update_texts (PienaMapsPanel *self)
{
  g_autoptr (PienaProject) project = g_signal_group_dup_target (self->project_signals);

  if (!project)
    return;

  guint count = piena_map_rows_count_maps (self->rows);
  g_autofree char *complaint = piena_project_dup_complaint (project);
  g_autofree char *text = g_strdup_printf (piena_project_is_indexing (project)
                                               ? ngettext ("Checking %u map…", "Checking %u maps…", count)
                                               : ngettext ("%u map", "%u maps", count),
                                           count);

  gtk_label_set_text (GTK_LABEL (self->count), text);
  g_object_set (self->complaint, "label", complaint, "tooltip-text", complaint, "visible", complaint != NULL,
                NULL);
}

/* Scrolls to the current map once each time that becomes another. */
static void
show_current (PienaMapsPanel *self)
{
  PienaPage *page = piena_window_get_page (self->window);
  GFile *file = page ? piena_document_get_file (piena_page_get_document (page)) : NULL;
  PienaProjectMap *map = file ? piena_project_find_map (piena_window_get_project (self->window), file) : NULL;
  guint position;

  if (map && map != self->current && gtk_widget_get_height (self->view) > 0
      && g_list_store_find (G_LIST_STORE (piena_map_rows_get_list (self->rows)), map, &position))
    gtk_widget_activate_action (self->view, "list.scroll-to-item", "u", position);
  if (gtk_widget_get_height (self->view) > 0)
    g_set_object (&self->current, map);
}

static void
update_rows (gpointer data)
{
  PienaMapsPanel *self = data;

  self->update_source = 0;
  if (gtk_widget_get_mapped (GTK_WIDGET (self)) && piena_window_get_project (self->window))
    show_current (self);
  for (GtkWidget *child = gtk_widget_get_first_child (self->view); child;
       child = gtk_widget_get_next_sibling (child))
    if (get_row (child))
      piena_map_row_update (get_row (child));
}

/* A tab that is removed is still open while the window tells of it. */
static void
update_rows_soon (PienaMapsPanel *self)
{
  self->update_source = self->update_source ?: g_idle_add_once (update_rows, self);
}

static void
follow_document (PienaMapsPanel *self, PienaPage *page)
{
  g_signal_connect_object (piena_page_get_document (page), "notify", G_CALLBACK (update_rows_soon), self,
                           G_CONNECT_SWAPPED);
  update_rows_soon (self);
}

/* A panel that nobody has looked at has no rows. */
static void
follow_project (PienaMapsPanel *self)
{
  PienaProject *project = piena_window_get_project (self->window);
  g_autoptr (PienaProject) shown = g_signal_group_dup_target (self->project_signals);

  if (project != shown && !gtk_widget_get_mapped (GTK_WIDGET (self)))
    project = NULL;
  piena_map_rows_set_project (self->rows, project);
  g_signal_group_set_target (self->project_signals, project);
  g_signal_group_set_target (self->list_signals, project ? piena_project_get_maps (project) : NULL);
  update_texts (self);
  update_rows_soon (self);
}

static void
filter (PienaMapsPanel *self)
{
  piena_map_rows_set_filter (self->rows, gtk_editable_get_text (GTK_EDITABLE (self->search)));
}

static void
activate_row (PienaMapsPanel *self, guint position)
{
  g_autoptr (GObject) item = g_list_model_get_item (piena_map_rows_get_list (self->rows), position);

  if (PIENA_IS_PROJECT_MAP (item))
    piena_files_open (self->window, piena_project_map_get_file (PIENA_PROJECT_MAP (item)), NULL, NULL);
  else if (item)
    {
      piena_map_rows_toggle (self->rows, gtk_string_object_get_string (GTK_STRING_OBJECT (item)));
      update_rows_soon (self);
    }
}

static void
open_first (PienaMapsPanel *self)
{
  GListModel *list = piena_map_rows_get_list (self->rows);

  filter (self);
  for (guint i = 0; i < g_list_model_get_n_items (list); i++)
    {
      g_autoptr (GObject) item = g_list_model_get_item (list, i);

      if (PIENA_IS_PROJECT_MAP (item))
        {
          activate_row (self, i);
          return;
        }
    }
}

/* NULL for a folder. */
static GFile *
get_file (PienaMapRow *row)
{
  gpointer item = row ? piena_map_row_get_item (row) : NULL;

  return PIENA_IS_PROJECT_MAP (item) ? piena_project_map_get_file (item) : NULL;
}

/* The space below the rows stands for the project's own folder. */
static GFile *
dup_folder (PienaMapsPanel *self, PienaMapRow *row)
{
  return row ? piena_map_rows_dup_folder (self->rows, piena_map_row_get_item (row))
             : g_object_ref (piena_project_get_folder (piena_window_get_project (self->window)));
}

static PienaMapRow *
pick_row (PienaMapsPanel *self, double x, double y)
{
  GtkWidget *widget = gtk_widget_pick (self->view, x, y, GTK_PICK_DEFAULT);

  while (widget && gtk_widget_get_parent (widget) != self->view)
    widget = gtk_widget_get_parent (widget);
  return get_row (widget);
}

static void
pop_up (PienaMapsPanel *self, PienaMapRow *row, GtkWidget *parent, double x, double y)
{
  g_autoptr (GFile) folder = dup_folder (self, row);
  g_autoptr (GMenuModel) menu = piena_map_files_make_menu (get_file (row), folder);

  piena_commands_pop_up (menu, parent, x, y);
}

static void
menu_clicked (PienaMapsPanel *self, int clicks, double x, double y)
{
  pop_up (self, pick_row (self, x, y), self->view, x, y);
}

static gboolean
menu_key (GtkWidget *view, GVariant *arguments, gpointer data)
{
  PienaMapRow *row = get_row (gtk_widget_get_focus_child (view));

  pop_up (get_panel (view), row, row ? GTK_WIDGET (row) : view, 80, 12);
  return GDK_EVENT_STOP;
}

static gboolean
rename_key (GtkWidget *view, GVariant *arguments, gpointer data)
{
  GFile *file = get_file (get_row (gtk_widget_get_focus_child (view)));

  if (file)
    piena_map_files_rename (get_panel (view)->window, file);
  return GDK_EVENT_STOP;
}

static GdkContentProvider *
begin_drag (PienaMapRow *row, double x, double y, GtkDragSource *source)
{
  if (!get_file (row))
    return NULL;

  g_autoptr (GdkPaintable) icon = gtk_widget_paintable_new (GTK_WIDGET (row));
  gtk_drag_source_set_icon (source, icon, 0, 0);
  return gdk_content_provider_new_typed (PIENA_TYPE_PROJECT_MAP, piena_map_row_get_item (row));
}

static gboolean
dropped (GtkWidget *target, const GValue *value)
{
  PienaMapsPanel *self = get_panel (target);
  g_autoptr (GFile) folder = dup_folder (self, PIENA_MAP_ROW (target));

  piena_map_files_move (self->window, piena_project_map_get_file (g_value_get_object (value)), folder);
  return TRUE;
}

static void
set_up_row (PienaMapsPanel *self, GtkListItem *item)
{
  GtkWidget *row = GTK_WIDGET (piena_map_row_new (self->window, self->rows));
  GtkDragSource *source = gtk_drag_source_new ();
  GtkDropTarget *target = gtk_drop_target_new (PIENA_TYPE_PROJECT_MAP, GDK_ACTION_MOVE);

  gtk_drag_source_set_actions (source, GDK_ACTION_MOVE);
  g_signal_connect_swapped (source, "prepare", G_CALLBACK (begin_drag), row);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (dropped), row);
  gtk_widget_add_controller (row, GTK_EVENT_CONTROLLER (source));
  gtk_widget_add_controller (row, GTK_EVENT_CONTROLLER (target));
  gtk_list_item_set_child (item, row);
}

static void
bind_row (GtkListItemFactory *factory, GtkListItem *item)
{
  piena_map_row_set_item (PIENA_MAP_ROW (gtk_list_item_get_child (item)), gtk_list_item_get_item (item));
}

static gboolean
enter_list (GtkWidget *search, GVariant *arguments, gpointer data)
{
  return gtk_widget_child_focus (get_panel (search)->view, GTK_DIR_TAB_FORWARD);
}

static gboolean
piena_maps_panel_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (PIENA_MAPS_PANEL (widget)->search);
}

static void
piena_maps_panel_dispose (GObject *object)
{
  PienaMapsPanel *self = PIENA_MAPS_PANEL (object);

  g_clear_handle_id (&self->update_source, g_source_remove);
  g_clear_object (&self->project_signals);
  g_clear_object (&self->list_signals);
  g_clear_object (&self->rows);
  g_clear_object (&self->current);
  G_OBJECT_CLASS (piena_maps_panel_parent_class)->dispose (object);
}

static void
piena_maps_panel_class_init (PienaMapsPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = piena_maps_panel_dispose;
  widget_class->grab_focus = piena_maps_panel_grab_focus;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/piena/Piena/maps/maps-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, PienaMapsPanel, search);
  gtk_widget_class_bind_template_child (widget_class, PienaMapsPanel, view);
  gtk_widget_class_bind_template_child (widget_class, PienaMapsPanel, complaint);
  gtk_widget_class_bind_template_child (widget_class, PienaMapsPanel, count);
  gtk_widget_class_bind_template_callback (widget_class, filter);
  gtk_widget_class_bind_template_callback (widget_class, open_first);
  gtk_widget_class_bind_template_callback (widget_class, activate_row);
  gtk_widget_class_bind_template_callback (widget_class, menu_clicked);
}

static void
piena_maps_panel_init (PienaMapsPanel *self)
{
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  self->rows = g_object_new (PIENA_TYPE_MAP_ROWS, NULL);
  self->project_signals = g_signal_group_new (PIENA_TYPE_PROJECT);
  self->list_signals = g_signal_group_new (G_TYPE_LIST_MODEL);

  g_autoptr (GtkNoSelection) model =
      gtk_no_selection_new (g_object_ref (piena_map_rows_get_list (self->rows)));
  GtkShortcutController *keys = piena_shortcuts_new (self->view, GTK_PHASE_BUBBLE);
  piena_shortcuts_add (keys, "Menu <Shift>F10", gtk_callback_action_new (menu_key, NULL, NULL), NULL);
  piena_shortcuts_add (keys, "F2", gtk_callback_action_new (rename_key, NULL, NULL), NULL);
  piena_shortcuts_add (piena_shortcuts_new (self->search, GTK_PHASE_CAPTURE), "Down KP_Down",
                       gtk_callback_action_new (enter_list, NULL, NULL), NULL);
  g_signal_connect_swapped (factory, "setup", G_CALLBACK (set_up_row), self);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_row), NULL);
  g_object_set (self->view, "factory", factory, "model", model, NULL);
  g_signal_group_connect_swapped (self->project_signals, "definitions-changed", G_CALLBACK (update_texts),
                                  self);
  g_signal_group_connect_swapped (self->project_signals, "notify::indexing", G_CALLBACK (update_texts), self);
  g_signal_group_connect_swapped (self->list_signals, "items-changed", G_CALLBACK (update_texts), self);
  g_signal_connect_after (self, "map", G_CALLBACK (follow_project), NULL);
}

GtkWidget *
piena_maps_panel_new (PienaWindow *window)
{
  PienaMapsPanel *self = g_object_new (PIENA_TYPE_MAPS_PANEL, NULL);

  self->window = window;
  piena_window_follow (window, "project-changed", G_CALLBACK (follow_project), self);
  piena_window_follow (window, "page-added", G_CALLBACK (follow_document), self);
  piena_window_follow (window, "page-changed page-removed", G_CALLBACK (update_rows_soon), self);
  return GTK_WIDGET (self);
}
