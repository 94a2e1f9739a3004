#include "ui/start/start-page.h"

#include "ui/start/recent.h"
#include "ui/thumbnails/thumbnails.h"
#include "ui/widgets/form.h"

#define SHOWN_MAPS 8
#define SHOWN_PROJECTS 4
#define COLUMNS 4

#define PIENA_TYPE_START_PAGE (piena_start_page_get_type ())
G_DECLARE_FINAL_TYPE (PienaStartPage, piena_start_page, PIENA, START_PAGE, GtkBox)

struct _PienaStartPage
{
  GtkBox parent_instance;
  PienaWindow *window;
  GtkWidget *projects;
  GtkFlowBox *recent;
  GPtrArray *maps; /* a GtkRecentInfo for each card */
};

G_DEFINE_FINAL_TYPE (PienaStartPage, piena_start_page, GTK_TYPE_BOX)

static GtkWidget *
make_card (GtkRecentInfo *info)
{
  const char *name = gtk_recent_info_get_display_name (info);
  g_autofree char *place = gtk_recent_info_get_uri_display (info);
  g_autoptr (GFile) file = g_file_new_for_uri (gtk_recent_info_get_uri (info));
  GtkWidget *picture = piena_map_picture_new (PIENA_THUMBNAIL_WIDTH);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 4);
  GtkWidget *card = g_object_new (GTK_TYPE_FLOW_BOX_CHILD, "child", box, "tooltip-text", place, NULL);

  piena_map_picture_set_file (PIENA_MAP_PICTURE (picture), file);
  gtk_box_append (GTK_BOX (box), picture);
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "label", name, "ellipsize",
                                               PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 1, NULL));
  piena_widget_set_name (card, name);
  return card;
}

static GtkWidget *
make_project_button (GtkRecentInfo *info)
{
  g_autofree char *name = piena_recent_dup_name (info, PIENA_RECENT_PROJECTS);
  g_autofree char *place = gtk_recent_info_get_uri_display (info);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "child", box, "has-frame", FALSE, "tooltip-text", place, NULL);

  gtk_box_append (GTK_BOX (box), gtk_image_new_from_icon_name ("folder-symbolic"));
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "label", name, "ellipsize",
                                               PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 22, NULL));
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", gtk_recent_info_get_uri (info));
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "win.open-file");
  piena_widget_set_name (button, name);
  return button;
}

static void
fill_projects (PienaStartPage *self)
{
  g_autoptr (GPtrArray) projects = piena_recent_list (PIENA_RECENT_PROJECTS, SHOWN_PROJECTS);

  /* GTK 4.8 does not measure a box again that was filled while it was hidden. */
  gtk_widget_set_visible (self->projects, projects->len > 0);
  for (GtkWidget *button; (button = gtk_widget_get_first_child (self->projects));)
    gtk_box_remove (GTK_BOX (self->projects), button);
  for (guint i = 0; i < projects->len; i++)
    gtk_box_append (GTK_BOX (self->projects), make_project_button (projects->pdata[i]));
}

static void
fill_recent (PienaStartPage *self)
{
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  fill_projects (self);
  g_clear_pointer (&self->maps, g_ptr_array_unref);

  GPtrArray *maps = self->maps = piena_recent_list (PIENA_RECENT_MAPS, SHOWN_MAPS);
  for (GtkFlowBoxChild *card; (card = gtk_flow_box_get_child_at_index (self->recent, 0));)
    gtk_flow_box_remove (self->recent, GTK_WIDGET (card));
  for (guint i = 0; i < maps->len; i++)
    gtk_flow_box_append (self->recent, make_card (maps->pdata[i]));
  gtk_flow_box_set_max_children_per_line (self->recent, CLAMP (maps->len, 1, COLUMNS));
  gtk_widget_set_visible (GTK_WIDGET (self->recent), maps->len > 0);
}

static void
open_recent (GtkWidget *box, GtkFlowBoxChild *card)
{
  PienaStartPage *self = PIENA_START_PAGE (gtk_widget_get_ancestor (box, PIENA_TYPE_START_PAGE));

  gtk_widget_activate_action (
      box, "win.open-file", "s",
      gtk_recent_info_get_uri (self->maps->pdata[gtk_flow_box_child_get_index (card)]));
}

static void
piena_start_page_finalize (GObject *object)
{
  g_clear_pointer (&PIENA_START_PAGE (object)->maps, g_ptr_array_unref);
  G_OBJECT_CLASS (piena_start_page_parent_class)->finalize (object);
}

static void
piena_start_page_class_init (PienaStartPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = piena_start_page_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/piena/Piena/start/start-page.ui");
  gtk_widget_class_bind_template_child (widget_class, PienaStartPage, recent);
  gtk_widget_class_bind_template_child (widget_class, PienaStartPage, projects);
  gtk_widget_class_bind_template_callback (widget_class, open_recent);
}

static void
piena_start_page_init (PienaStartPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_after (self, "map", G_CALLBACK (fill_recent), NULL);
  g_signal_connect_object (gtk_recent_manager_get_default (), "changed", G_CALLBACK (fill_recent), self,
                           G_CONNECT_SWAPPED);
}

/* An open project has a page of its own. */
static void
follow_project (PienaStartPage *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self), !piena_window_get_project (self->window));
}

void
piena_start_page_attach (PienaWindow *window)
{
  PienaStartPage *self = g_object_new (PIENA_TYPE_START_PAGE, NULL);

  self->window = window;
  piena_window_add_start_page (window, GTK_WIDGET (self));
  piena_window_follow (window, "project-changed", G_CALLBACK (follow_project), self);
}
