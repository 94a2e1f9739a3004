#include "ui/shell/window.h"

#include "config.h"
#include "ui/features.h"
#include "ui/shell/commands.h"
#include "ui/shell/layout.h"
#include "ui/shell/status-bar.h"
#include "ui/shell/tab.h"
#include "ui/start/start-page.h"
#include "ui/widgets/gesture.h"

#include <glib/gi18n.h>

/* The parts of the current page whose signals the window repeats. */
enum
{
  SOURCE_DOCUMENT,
  SOURCE_MAP,
  SOURCE_HISTORY,
  SOURCE_EDITOR,
  SOURCE_TOOLBOX,
  SOURCE_CANVAS,
  N_SOURCES
};

struct _PienaWindow
{
  GtkApplicationWindow parent_instance;
  GtkWidget *menu_bar, *body, *stack, *start_page, *workspace, *status_bar;
  GtkWidget *left_pane, *right_pane, *dock_pane;
  GtkNotebook *tabs, *docks[PIENA_N_DOCKS];
  GtkBox *bars[PIENA_N_BARS];
  GSettings *settings;
  PienaPage *page;
  GSignalGroup *sources[N_SOURCES];
};

G_DEFINE_FINAL_TYPE (PienaWindow, piena_window, GTK_TYPE_APPLICATION_WINDOW)

static const struct
{
  const char *name;
  int source;
  gboolean updates_commands;
} repeated[] = {
  { "layer-changed", SOURCE_EDITOR, TRUE },     { "brush-changed", SOURCE_EDITOR, TRUE },
  { "selection-changed", SOURCE_EDITOR, TRUE }, { "tool-changed", SOURCE_TOOLBOX, TRUE },
  { "mode-changed", SOURCE_CANVAS, TRUE },      { "pointer-moved", SOURCE_CANVAS, FALSE },
  { "view-changed", SOURCE_CANVAS, FALSE },     { "overlay-changed", SOURCE_TOOLBOX, FALSE },
};

static void
repeat_signal (PienaWindow *self, GObject *source)
{
  g_signal_emit_by_name (self, g_signal_name (g_signal_get_invocation_hint (source)->signal_id));
}

static void
map_changed (PienaWindow *self, const PienaChange *change)
{
  g_signal_emit_by_name (self, "map-changed", change);
}

static void
history_changed (PienaWindow *self)
{
  g_signal_emit_by_name (self, "history-changed");
  piena_commands_update (self);
}

static void
show_context_menu (PienaWindow *self, double x, double y, GtkWidget *canvas)
{
  piena_commands_settle (self);
  piena_commands_pop_up (G_MENU_MODEL (piena_commands_get_menu (self, "canvas-menu")), canvas, x, y);
}

static void
document_changed (PienaWindow *self)
{
  PienaDocument *document = self->page ? piena_page_get_document (self->page) : NULL;
  g_autofree char *name = document ? piena_tab_dup_title (document) : NULL;
  /* Translators: the window's title, with a map's name. */
  g_autofree char *title = name ? g_strdup_printf (_ ("%s — Piena"), name) : NULL;

  gtk_window_set_title (GTK_WINDOW (self), title ?: "Piena");
  piena_commands_update (self);
}

static void
follow_page (PienaWindow *self, PienaPage *page)
{
  gpointer targets[N_SOURCES] = { NULL };

  if (page == self->page)
    return;
  self->page = page;
  if (page)
    {
      targets[SOURCE_DOCUMENT] = piena_page_get_document (page);
      targets[SOURCE_MAP] = piena_page_get_map (page);
      targets[SOURCE_HISTORY] = piena_page_get_history (page);
      targets[SOURCE_EDITOR] = piena_page_get_editor (page);
      targets[SOURCE_TOOLBOX] = piena_page_get_toolbox (page);
      targets[SOURCE_CANVAS] = piena_page_get_canvas (page);
    }
  for (int i = 0; i < N_SOURCES; i++)
    g_signal_group_set_target (self->sources[i], targets[i]);
  gtk_stack_set_visible_child (GTK_STACK (self->stack), page ? self->workspace : self->start_page);
  g_signal_emit_by_name (self, "page-changed");
  document_changed (self);
}

static void
tab_switched (PienaWindow *self, PienaPage *page)
{
  follow_page (self, page);
}

static void
watch_sources (PienaWindow *self)
{
  const GType types[N_SOURCES] = { PIENA_TYPE_DOCUMENT, PIENA_TYPE_MAP,     PIENA_TYPE_HISTORY,
                                   PIENA_TYPE_EDITOR,   PIENA_TYPE_TOOLBOX, PIENA_TYPE_CANVAS };

  for (int i = 0; i < N_SOURCES; i++)
    {
      /* A type's signals exist only once its class does. */
      g_type_class_unref (g_type_class_ref (types[i]));
      self->sources[i] = g_signal_group_new (types[i]);
    }
  for (guint i = 0; i < G_N_ELEMENTS (repeated); i++)
    {
      g_signal_group_connect_swapped (self->sources[repeated[i].source], repeated[i].name,
                                      G_CALLBACK (repeat_signal), self);
      if (repeated[i].updates_commands)
        g_signal_connect_after (self, repeated[i].name, G_CALLBACK (piena_commands_update), NULL);
    }
  g_signal_group_connect_swapped (self->sources[SOURCE_DOCUMENT], "notify", G_CALLBACK (document_changed),
                                  self);
  g_signal_group_connect_swapped (self->sources[SOURCE_MAP], "changed", G_CALLBACK (map_changed), self);
  g_signal_group_connect_swapped (self->sources[SOURCE_HISTORY], "changed", G_CALLBACK (history_changed),
                                  self);
  g_signal_group_connect_swapped (self->sources[SOURCE_CANVAS], "context-menu",
                                  G_CALLBACK (show_context_menu), self);
  g_signal_connect_data (self->tabs, "switch-page", G_CALLBACK (tab_switched), self, NULL,
                         G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void
piena_window_finalize (GObject *object)
{
  PienaWindow *self = PIENA_WINDOW (object);

  for (int i = 0; i < N_SOURCES; i++)
    g_object_unref (self->sources[i]);
  g_object_unref (self->settings);
  G_OBJECT_CLASS (piena_window_parent_class)->finalize (object);
}

/* Pages leave while the panels still exist to hear of it. */
static gboolean
piena_window_close_request (GtkWindow *window)
{
  PienaWindow *self = PIENA_WINDOW (window);

  follow_page (self, NULL);
  g_signal_handlers_disconnect_by_func (self->tabs, tab_switched, self);
  while (piena_window_count_pages (self) > 0)
    piena_window_remove_page (self, piena_window_get_nth_page (self, 0));
  return GTK_WINDOW_CLASS (piena_window_parent_class)->close_request (window);
}

static void
add_signal (const char *name, GType first, GType second)
{
  g_signal_new (name, PIENA_TYPE_WINDOW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                (first != 0) + (second != 0), first, second);
}

static void
piena_window_class_init (PienaWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  static const char *const docks[] = { "dock_left", "dock_upper_right", "dock_lower_right" };
  static const char *const bars[] = { "bar_start", "bar_tools", "bar_end", "bar_options" };

  G_OBJECT_CLASS (klass)->finalize = piena_window_finalize;
  GTK_WINDOW_CLASS (klass)->close_request = piena_window_close_request;

  for (guint i = 0; i < G_N_ELEMENTS (repeated); i++)
    add_signal (repeated[i].name, 0, 0);
  add_signal ("page-changed", 0, 0);
  add_signal ("history-changed", 0, 0);
  add_signal ("element-clicked", 0, 0);
  add_signal ("map-changed", G_TYPE_POINTER, 0);
  add_signal ("page-added", PIENA_TYPE_PAGE, 0);
  add_signal ("page-removed", PIENA_TYPE_PAGE, 0);
  add_signal ("extend-properties", GTK_TYPE_WIDGET, G_TYPE_UINT);
  g_signal_new ("files-dropped", PIENA_TYPE_WINDOW, G_SIGNAL_RUN_LAST, 0, g_signal_accumulator_true_handled,
                NULL, NULL, G_TYPE_BOOLEAN, 1, G_TYPE_POINTER);

  g_type_ensure (PIENA_TYPE_START_PAGE);
  g_type_ensure (PIENA_TYPE_STATUS_BAR);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/piena/Piena/window.ui");
  gtk_widget_class_bind_template_child (widget_class, PienaWindow, menu_bar);
  gtk_widget_class_bind_template_child (widget_class, PienaWindow, body);
  gtk_widget_class_bind_template_child (widget_class, PienaWindow, stack);
  gtk_widget_class_bind_template_child (widget_class, PienaWindow, start_page);
  gtk_widget_class_bind_template_child (widget_class, PienaWindow, workspace);
  gtk_widget_class_bind_template_child (widget_class, PienaWindow, status_bar);
  gtk_widget_class_bind_template_child (widget_class, PienaWindow, left_pane);
  gtk_widget_class_bind_template_child (widget_class, PienaWindow, right_pane);
  gtk_widget_class_bind_template_child (widget_class, PienaWindow, dock_pane);
  gtk_widget_class_bind_template_child (widget_class, PienaWindow, tabs);
  for (gsize i = 0; i < G_N_ELEMENTS (docks); i++)
    gtk_widget_class_bind_template_child_full (widget_class, docks[i], FALSE,
                                               G_STRUCT_OFFSET (PienaWindow, docks) + i * sizeof (gpointer));
  for (gsize i = 0; i < G_N_ELEMENTS (bars); i++)
    gtk_widget_class_bind_template_child_full (widget_class, bars[i], FALSE,
                                               G_STRUCT_OFFSET (PienaWindow, bars) + i * sizeof (gpointer));
}

static void
piena_window_init (PienaWindow *self)
{
  self->settings = g_settings_new (PIENA_APP_ID);
  gtk_widget_init_template (GTK_WIDGET (self));
  piena_layout_keep_constant (self->body);
  piena_guard_gestures (GTK_WINDOW (self));
  self->bars[PIENA_BAR_STATUS] = piena_status_bar_get_box (PIENA_STATUS_BAR (self->status_bar));
  self->bars[PIENA_BAR_WORK] = piena_status_bar_get_work_box (PIENA_STATUS_BAR (self->status_bar));
  for (int i = 0; i < PIENA_N_DOCKS; i++)
    {
      g_object_set (self->docks[i], "scrollable", TRUE, "show-border", FALSE, NULL);
      gtk_widget_add_css_class (GTK_WIDGET (self->docks[i]), "compact");
    }
  watch_sources (self);
}

PienaWindow *
piena_window_new (GtkApplication *application)
{
  PienaWindow *self = g_object_new (PIENA_TYPE_WINDOW, "application", application, NULL);

  piena_layout_attach (self, GTK_PANED (self->left_pane), GTK_PANED (self->right_pane),
                       GTK_PANED (self->dock_pane));
  piena_features_attach (self);
  piena_status_bar_attach (PIENA_STATUS_BAR (self->status_bar), self);
  gtk_popover_menu_bar_set_menu_model (GTK_POPOVER_MENU_BAR (self->menu_bar),
                                       G_MENU_MODEL (piena_commands_get_menu (self, "menu-bar")));
  g_signal_emit_by_name (self, "page-changed");
  piena_commands_update (self);
  return self;
}

GSettings *
piena_window_get_settings (PienaWindow *self)
{
  return self->settings;
}

PienaPage *
piena_window_get_page (PienaWindow *self)
{
  return self->page;
}

void
piena_window_set_page (PienaWindow *self, PienaPage *page)
{
  gtk_notebook_set_current_page (self->tabs, gtk_notebook_page_num (self->tabs, GTK_WIDGET (page)));
  gtk_widget_grab_focus (GTK_WIDGET (piena_page_get_canvas (page)));
}

guint
piena_window_count_pages (PienaWindow *self)
{
  return gtk_notebook_get_n_pages (self->tabs);
}

PienaPage *
piena_window_get_nth_page (PienaWindow *self, guint position)
{
  return PIENA_PAGE (gtk_notebook_get_nth_page (self->tabs, (int) position));
}

gboolean
piena_window_has_page (PienaWindow *self, PienaPage *page)
{
  return gtk_widget_is_ancestor (GTK_WIDGET (page), GTK_WIDGET (self));
}

static PienaPage *
insert_page (PienaWindow *self, PienaDocument *document, int position)
{
  PienaPage *page = piena_page_new (document);

  gtk_notebook_insert_page (self->tabs, GTK_WIDGET (page), piena_tab_new (page), position);
  gtk_notebook_set_tab_reorderable (self->tabs, GTK_WIDGET (page), TRUE);
  g_signal_emit_by_name (self, "page-added", page);
  return page;
}

PienaPage *
piena_window_add_document_behind (PienaWindow *self, PienaDocument *document)
{
  return insert_page (self, document, -1);
}

PienaPage *
piena_window_add_document (PienaWindow *self, PienaDocument *document)
{
  PienaPage *page = insert_page (self, document, -1);

  piena_window_set_page (self, page);
  return page;
}

PienaPage *
piena_window_replace_document (PienaWindow *self, PienaPage *page, PienaDocument *document)
{
  PienaPage *fresh = insert_page (self, document, gtk_notebook_page_num (self->tabs, GTK_WIDGET (page)));
  PienaCanvas *old = piena_page_get_canvas (page);

  /* Play has a view of its own. */
  piena_canvas_set_mode (old, NULL, NULL);
  piena_canvas_set_view (piena_page_get_canvas (fresh), piena_canvas_get_centre (old),
                         piena_canvas_get_zoom (old));
  if (page == self->page)
    piena_window_set_page (self, fresh);
  piena_window_remove_page (self, page);
  return fresh;
}

void
piena_window_remove_page (PienaWindow *self, PienaPage *page)
{
  g_autoptr (PienaPage) held = g_object_ref (page);
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));

  piena_canvas_set_mode (piena_page_get_canvas (held), NULL, NULL);
  piena_toolbox_cancel (piena_page_get_toolbox (held));
  if (focus && gtk_widget_is_ancestor (focus, GTK_WIDGET (held)))
    gtk_window_set_focus (GTK_WINDOW (self), NULL);
  if (piena_window_count_pages (self) == 1)
    follow_page (self, NULL);
  gtk_notebook_remove_page (self->tabs, gtk_notebook_page_num (self->tabs, GTK_WIDGET (held)));
  g_signal_emit_by_name (self, "page-removed", held);
  piena_document_close (piena_page_get_document (held));
  if (self->page)
    piena_window_set_page (self, self->page);
}

void
piena_window_add_panel (PienaWindow *self, PienaDock dock, GtkWidget *panel, const char *title)
{
  GtkWidget *label = gtk_label_new (title);

  gtk_notebook_append_page (self->docks[dock], panel, label);
  gtk_accessible_update_property (GTK_ACCESSIBLE (gtk_widget_get_parent (label)),
                                  GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
}

void
piena_window_show_panel (PienaWindow *self, GtkWidget *panel)
{
  g_settings_set_boolean (self->settings, "show-panels", TRUE);
  for (int i = 0; i < PIENA_N_DOCKS; i++)
    if (gtk_notebook_page_num (self->docks[i], panel) >= 0)
      gtk_notebook_set_current_page (self->docks[i], gtk_notebook_page_num (self->docks[i], panel));
}

GtkBox *
piena_window_get_bar (PienaWindow *self, PienaBar bar)
{
  return self->bars[bar];
}

void
piena_window_say (PienaWindow *self, const char *text)
{
  piena_status_bar_say (PIENA_STATUS_BAR (self->status_bar), text);
}

void
piena_window_follow (PienaWindow *self, const char *signals, GCallback func, gpointer observer)
{
  g_auto (GStrv) names = g_strsplit (signals, " ", -1);

  for (char **name = names; *name; name++)
    g_signal_connect_object (self, *name, func, observer, G_CONNECT_SWAPPED);
}
