#include "ui/start/start-page.h"

#include "ui/start/recent.h"
#include "ui/widgets/form.h"

#define SHOWN_MAPS 8
#define COLUMNS 4

#define PIENA_TYPE_START_PAGE (piena_start_page_get_type ())
G_DECLARE_FINAL_TYPE (PienaStartPage, piena_start_page, PIENA, START_PAGE, GtkBox)

struct _PienaStartPage
{
  GtkBox parent_instance;
  GtkFlowBox *recent;
  GPtrArray *maps; /* a GtkRecentInfo for each card */
};

G_DEFINE_FINAL_TYPE (PienaStartPage, piena_start_page, GTK_TYPE_BOX)

static GtkWidget *
make_card (GtkRecentInfo *info)
{
  const char *name = gtk_recent_info_get_display_name (info);
  g_autofree char *place = gtk_recent_info_get_uri_display (info);
  g_autoptr (GdkTexture) thumbnail = piena_recent_dup_thumbnail (gtk_recent_info_get_uri (info));
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 4);
  GtkWidget *card = g_object_new (GTK_TYPE_FLOW_BOX_CHILD, "child", box, "tooltip-text", place, NULL);

  /* An overlay does not ask for the picture's own size, which is that of a HiDPI screen. */
  GtkWidget *frame = g_object_new (GTK_TYPE_OVERLAY, "width-request", PIENA_THUMBNAIL_WIDTH, "height-request",
                                   PIENA_THUMBNAIL_HEIGHT, NULL);
  gtk_widget_add_css_class (frame, "thumbnail");
  gtk_overlay_add_overlay (GTK_OVERLAY (frame),
                           thumbnail ? gtk_picture_new_for_paintable (GDK_PAINTABLE (thumbnail))
                                     : gtk_image_new_from_icon_name ("piena-grid-symbolic"));
  gtk_box_append (GTK_BOX (box), frame);
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "label", name, "ellipsize",
                                               PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 1, NULL));
  piena_widget_set_name (card, name);
  return card;
}

static void
fill_recent (PienaStartPage *self)
{
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  g_clear_pointer (&self->maps, g_ptr_array_unref);

  GPtrArray *maps = self->maps = piena_recent_list (SHOWN_MAPS);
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

void
piena_start_page_attach (PienaWindow *window)
{
  piena_window_set_start_page (window, g_object_new (PIENA_TYPE_START_PAGE, NULL));
}
