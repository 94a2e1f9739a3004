#include "ui/maps/maps.h"

#include "ui/maps/map-files.h"
#include "ui/maps/maps-panel.h"
#include "ui/overview/overview.h"
#include "ui/shell/commands.h"
#include "ui/thumbnails/thumbnails.h"

#include <glib/gi18n.h>

/* Stands in for the start page: the list of maps beside their overview. It is empty while it does not show.
 */
#define PIENA_TYPE_PROJECT_PAGE (piena_project_page_get_type ())
G_DECLARE_FINAL_TYPE (PienaProjectPage, piena_project_page, PIENA, PROJECT_PAGE, GtkBox)

struct _PienaProjectPage
{
  GtkBox parent_instance;
  PienaWindow *window;
  GtkWidget *list; /* or NULL */
  GSignalGroup *project_signals;
};

G_DEFINE_FINAL_TYPE (PienaProjectPage, piena_project_page, GTK_TYPE_BOX)

static void
piena_project_page_dispose (GObject *object)
{
  g_clear_object (&PIENA_PROJECT_PAGE (object)->project_signals);
  G_OBJECT_CLASS (piena_project_page_parent_class)->dispose (object);
}

static void
piena_project_page_class_init (PienaProjectPageClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = piena_project_page_dispose;
}

/* A palette, a picture or a prefab changes the look of maps whose own files stay as they are. */
static void
renew_thumbnails (void)
{
  piena_thumbnails_renew (NULL);
}

static void
piena_project_page_init (PienaProjectPage *self)
{
  self->project_signals = g_signal_group_new (PIENA_TYPE_PROJECT);
  g_signal_group_connect (self->project_signals, "files-changed", G_CALLBACK (renew_thumbnails), NULL);
}

static void
fill_page (PienaProjectPage *self)
{
  GSettings *settings = piena_window_get_settings (self->window);

  self->list = piena_maps_panel_new (self->window);
  gtk_widget_add_css_class (self->list, "compact");
  gtk_box_append (GTK_BOX (self), g_object_new (GTK_TYPE_PANED, "start-child", self->list, "end-child",
                                                piena_overview_new (self->window), "position",
                                                g_settings_get_int (settings, "left-width"), "hexpand", TRUE,
                                                "resize-start-child", FALSE, "shrink-start-child", FALSE,
                                                "shrink-end-child", FALSE, NULL));
}

static void
empty_page (PienaProjectPage *self)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self->window));

  if (focus && gtk_widget_is_ancestor (focus, GTK_WIDGET (self)))
    gtk_window_set_focus (GTK_WINDOW (self->window), NULL);
  gtk_box_remove (GTK_BOX (self), gtk_widget_get_first_child (GTK_WIDGET (self)));
  self->list = NULL;
}

static void
update (PienaProjectPage *self)
{
  PienaProject *project = piena_window_get_project (self->window);
  gboolean shows = project && !piena_window_get_page (self->window);

  g_signal_group_set_target (self->project_signals, project);
  piena_window_set_panel_visible (
      self->window, piena_window_get_feature (self->window, PIENA_TYPE_MAPS_PANEL), project != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self), shows);
  if (shows && !self->list)
    fill_page (self);
  else if (!shows && self->list)
    empty_page (self);
}

static void
show_maps (PienaWindow *window, PienaPage *page)
{
  GtkWidget *panel = piena_window_get_feature (window, PIENA_TYPE_MAPS_PANEL);
  PienaProjectPage *project_page = piena_window_get_feature (window, PIENA_TYPE_PROJECT_PAGE);

  piena_window_show_panel (window, panel);
  gtk_widget_grab_focus (project_page->list ?: panel);
}

void
piena_maps_attach (PienaWindow *window)
{
  static const PienaCommand command = {
    "show-maps", N_ ("_Maps"), "project.maps",
    "F3",        show_maps,    .flags = PIENA_COMMAND_NEEDS_PROJECT | PIENA_COMMAND_READS
  };
  GtkWidget *panel = piena_maps_panel_new (window);
  PienaProjectPage *page = g_object_new (PIENA_TYPE_PROJECT_PAGE, NULL);

  page->window = window;
  piena_window_add_feature (window, panel);
  piena_window_add_feature (window, page);
  piena_window_add_panel (window, PIENA_DOCK_LEFT, panel, _ ("Maps"));
  piena_window_add_start_page (window, GTK_WIDGET (page));
  piena_window_follow (window, "page-changed project-changed", G_CALLBACK (update), page);
  piena_commands_add (window, &command, 1);
  piena_map_files_attach (window);
}
