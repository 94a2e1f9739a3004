#include "ui/shell/window.h"

#include "ui/shell/layout.h"
#include "ui/shell/page-signals.h"
#include "ui/shell/tab.h"
#include "ui/widgets/gesture.h"
#include "ui/widgets/lifetime.h"

#include <glib/gi18n.h>

struct _PienaWindow
{
  GtkApplicationWindow parent_instance;
  GtkWidget *body, *stack, *start_page, *workspace;
  GtkPaned *left_pane, *right_pane, *dock_pane, *bottom_pane, *side_pane;
  GtkNotebook *tabs, *docks[PIENA_N_DOCKS];
  GtkBox *bars[PIENA_N_BARS];
  GSettings *settings;
  GHashTable *features; /* by their GType */
  PienaPage *page;
  PienaProject *project, *opened_project;
  PienaPageSignals *page_signals;
  gboolean dividers_locked;
};

static GCancellable *
get_dialog_lifetime (PienaDialogHost *host, GtkWidget *parent)
{
  PienaWindow *self = PIENA_WINDOW (host);
  PienaPage *page = PIENA_PAGE (gtk_widget_get_ancestor (parent, PIENA_TYPE_PAGE)) ?: self->page;

  return page && parent != piena_window_get_content (self) ? piena_page_get_lifetime (page) : NULL;
}

static void
dialog_host_init (PienaDialogHostInterface *iface)
{
  iface->get_lifetime = get_dialog_lifetime;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (PienaWindow, piena_window, GTK_TYPE_APPLICATION_WINDOW,
                               G_IMPLEMENT_INTERFACE (PIENA_TYPE_DIALOG_HOST, dialog_host_init))

static void
update_title (PienaWindow *self)
{
  PienaDocument *document = self->page ? piena_page_get_document (self->page) : NULL;
  g_autofree char *name = document        ? piena_tab_dup_title (document)
                          : self->project ? g_strdup (piena_project_get_title (self->project))
                                          : NULL;
  /* Translators: the window's title, with a map's name. */
  g_autofree char *title = name ? g_strdup_printf (_ ("%s — Piena"), name) : NULL;

  gtk_window_set_title (GTK_WINDOW (self), title ?: "Piena");
}

/* A polygon's next corner may lie at the very edge of the canvas. */
static void
update_dividers (PienaWindow *self)
{
  gboolean locked = self->page && piena_toolbox_is_under_way (piena_page_get_toolbox (self->page));

  if (locked == self->dividers_locked)
    return;
  self->dividers_locked = locked;
  piena_layout_lock_divider (self->left_pane, locked);
  piena_layout_lock_divider (self->right_pane, locked);
  piena_layout_lock_divider (self->bottom_pane, locked);
}

static void
set_project (PienaWindow *self, PienaProject *project)
{
  /* Those who hear of the change may still disconnect from the old one. */
  g_autoptr (PienaProject) old = self->project;

  self->project = project ? g_object_ref (project) : NULL;
  if (project != old)
    g_signal_emit_by_name (self, "project-changed");
}

static void
update_project (PienaWindow *self)
{
  set_project (self, (self->page ? piena_page_get_project (self->page) : NULL) ?: self->opened_project);
}

static void
follow_page (PienaWindow *self, PienaPage *page)
{
  if (page == self->page)
    return;
  self->page = page;
  piena_page_signals_set_page (self->page_signals, page);
  gtk_stack_set_visible_child (GTK_STACK (self->stack), page ? self->workspace : self->start_page);
  update_project (self);
  g_signal_emit_by_name (self, "page-changed");
}

static void
piena_window_finalize (GObject *object)
{
  PienaWindow *self = PIENA_WINDOW (object);

  g_object_unref (self->page_signals);
  g_hash_table_unref (self->features);
  g_object_unref (self->settings);
  g_clear_object (&self->project);
  g_clear_object (&self->opened_project);
  G_OBJECT_CLASS (piena_window_parent_class)->finalize (object);
}

/* Pages leave while the panels still exist to hear of it. */
static gboolean
piena_window_close_request (GtkWindow *window)
{
  PienaWindow *self = PIENA_WINDOW (window);

  piena_window_set_opened_project (self, NULL);
  follow_page (self, NULL);
  g_signal_handlers_disconnect_by_func (self->tabs, follow_page, self);
  while (piena_window_count_pages (self) > 0)
    piena_window_remove_page (self, piena_window_get_nth_page (self, 0));
  return GTK_WINDOW_CLASS (piena_window_parent_class)->close_request (window);
}

/* @parameter is 0 for none. */
static void
add_signal (const char *name, GType parameter)
{
  g_signal_new (name, PIENA_TYPE_WINDOW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, parameter != 0,
                parameter);
}

static void
piena_window_class_init (PienaWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  static const char *const docks[] = { "dock_left", "dock_upper_right", "dock_lower_right" };
  static const char *const bars[] = { "bar_start", "bar_tools", "bar_end", "bar_options" };

  G_OBJECT_CLASS (klass)->finalize = piena_window_finalize;
  GTK_WINDOW_CLASS (klass)->close_request = piena_window_close_request;

  piena_page_signals_install (PIENA_TYPE_WINDOW);
  add_signal ("page-changed", 0);
  add_signal ("project-changed", 0);
  add_signal ("element-clicked", 0);
  add_signal ("message", G_TYPE_STRING);
  add_signal ("coordinates-changed", 0);
  add_signal ("page-added", PIENA_TYPE_PAGE);
  add_signal ("page-removed", PIENA_TYPE_PAGE);
  add_signal ("page-saved", PIENA_TYPE_PAGE);
  g_signal_new ("files-dropped", PIENA_TYPE_WINDOW, G_SIGNAL_RUN_LAST, 0, g_signal_accumulator_true_handled,
                NULL, NULL, G_TYPE_BOOLEAN, 1, G_TYPE_POINTER);

  gtk_widget_class_set_template_from_resource (widget_class, "/org/piena/Piena/window.ui");
  gtk_widget_class_bind_template_child (widget_class, PienaWindow, body);
  gtk_widget_class_bind_template_child (widget_class, PienaWindow, stack);
  gtk_widget_class_bind_template_child (widget_class, PienaWindow, start_page);
  gtk_widget_class_bind_template_child (widget_class, PienaWindow, workspace);
  gtk_widget_class_bind_template_child (widget_class, PienaWindow, left_pane);
  gtk_widget_class_bind_template_child (widget_class, PienaWindow, right_pane);
  gtk_widget_class_bind_template_child (widget_class, PienaWindow, dock_pane);
  gtk_widget_class_bind_template_child (widget_class, PienaWindow, bottom_pane);
  gtk_widget_class_bind_template_child (widget_class, PienaWindow, side_pane);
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
  self->features = g_hash_table_new_full (NULL, NULL, NULL, g_object_unref);
  self->page_signals = piena_page_signals_new (G_OBJECT (self));
  gtk_widget_init_template (GTK_WIDGET (self));
  piena_layout_keep_constant (self->body);
  piena_guard_gestures (GTK_WINDOW (self));
  for (int i = 0; i < PIENA_N_DOCKS; i++)
    {
      g_object_set (self->docks[i], "scrollable", TRUE, "show-border", FALSE, NULL);
      gtk_widget_add_css_class (GTK_WIDGET (self->docks[i]), "compact");
      gtk_widget_add_css_class (GTK_WIDGET (self->docks[i]), "dock");
    }
  g_signal_connect_data (self->tabs, "switch-page", G_CALLBACK (follow_page), self, NULL,
                         G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  piena_window_follow (self, "page-changed document-changed project-changed", G_CALLBACK (update_title),
                       self);
  piena_window_follow (self, "page-changed overlay-changed", G_CALLBACK (update_dividers), self);
}

PienaWindow *
piena_window_new (GtkApplication *application, GSettings *settings)
{
  PienaWindow *self = g_object_new (PIENA_TYPE_WINDOW, "application", application, NULL);

  self->settings = g_object_ref (settings);
  piena_layout_remember_panes (settings, GTK_WINDOW (self), self->left_pane, self->right_pane,
                               self->dock_pane);
  return self;
}

GSettings *
piena_window_get_settings (PienaWindow *self)
{
  return self->settings;
}

void
piena_window_add_feature (PienaWindow *self, gpointer feature)
{
  g_hash_table_insert (self->features, GSIZE_TO_POINTER (G_OBJECT_TYPE (feature)),
                       g_object_take_ref (feature));
}

gpointer
piena_window_get_feature (PienaWindow *self, GType type)
{
  return g_hash_table_lookup (self->features, GSIZE_TO_POINTER (type));
}

void
piena_window_remove_feature (PienaWindow *self, GType type)
{
  g_hash_table_remove (self->features, GSIZE_TO_POINTER (type));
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

PienaProject *
piena_window_get_project (PienaWindow *self)
{
  return self->project;
}

PienaProject *
piena_window_get_opened_project (PienaWindow *self)
{
  return self->opened_project;
}

void
piena_window_set_opened_project (PienaWindow *self, PienaProject *project)
{
  g_set_object (&self->opened_project, project);
  if (project)
    set_project (self, project);
  else
    update_project (self);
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
  return piena_page_get_window (page) == self;
}

PienaWindow *
piena_page_get_window (PienaPage *page)
{
  return piena_page_is_open (page) ? PIENA_WINDOW (gtk_widget_get_root (GTK_WIDGET (page))) : NULL;
}

static PienaPage *
insert_page (PienaWindow *self, PienaDocument *document, int position)
{
  PienaPage *page = piena_page_new (document);

  /* The first page becomes current as it is inserted, but features must have been added to it by then. */
  g_signal_handlers_block_by_func (self->tabs, follow_page, self);
  gtk_notebook_insert_page (self->tabs, GTK_WIDGET (page), piena_tab_new (page), position);
  g_signal_handlers_unblock_by_func (self->tabs, follow_page, self);
  gtk_notebook_set_tab_reorderable (self->tabs, GTK_WIDGET (page), TRUE);
  piena_layout_restore_view (self->settings, page);
  g_signal_emit_by_name (self, "page-added", page);
  g_signal_connect_object (document, "project-changed", G_CALLBACK (update_project), self, G_CONNECT_SWAPPED);
  follow_page (self, self->page ?: page);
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

  piena_canvas_set_mode (piena_page_get_canvas (held), NULL, NULL);
  piena_toolbox_cancel (piena_page_get_toolbox (held));
  g_cancellable_cancel (piena_page_get_lifetime (held));

  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));
  if (focus && gtk_widget_is_ancestor (focus, GTK_WIDGET (held)))
    gtk_window_set_focus (GTK_WINDOW (self), NULL);
  if (piena_window_count_pages (self) == 1)
    follow_page (self, NULL);
  gtk_notebook_remove_page (self->tabs, gtk_notebook_page_num (self->tabs, GTK_WIDGET (held)));
  piena_layout_remember_view (self->settings, held);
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

void
piena_window_show_first_panel (PienaWindow *self, PienaDock dock)
{
  gtk_notebook_set_current_page (self->docks[dock], 0);
}

void
piena_window_set_panel_visible (PienaWindow *self, GtkWidget *panel, gboolean visible)
{
  /* A notebook shows the tabs of its visible pages. */
  gtk_widget_set_visible (panel, visible);
}

void
piena_window_set_bottom_panel (PienaWindow *self, GtkWidget *panel)
{
  gtk_paned_set_end_child (self->bottom_pane, panel);
}

void
piena_window_set_side_panel (PienaWindow *self, GtkWidget *panel)
{
  gtk_paned_set_end_child (self->side_pane, panel);
}

GtkBox *
piena_window_get_bar (PienaWindow *self, PienaBar bar)
{
  return self->bars[bar];
}

void
piena_window_set_bar (PienaWindow *self, PienaBar bar, GtkBox *box)
{
  self->bars[bar] = box;
}

void
piena_window_add_start_page (PienaWindow *self, GtkWidget *start_page)
{
  gtk_widget_set_hexpand (start_page, TRUE);
  gtk_box_append (GTK_BOX (self->start_page), start_page);
}

GtkWidget *
piena_window_get_content (PienaWindow *self)
{
  return gtk_window_get_child (GTK_WINDOW (self));
}

void
piena_window_say (PienaWindow *self, const char *text)
{
  g_signal_emit_by_name (self, "message", text);
}

void
piena_window_follow (PienaWindow *self, const char *signals, GCallback func, gpointer observer)
{
  g_auto (GStrv) names = g_strsplit (signals, " ", -1);

  for (char **name = names; *name; name++)
    g_signal_connect_object (self, *name, func, observer, G_CONNECT_SWAPPED);
}
