#include "ui/start/start-page.h"

#include "ui/start/recent.h"
#include "ui/widgets/form.h"

#define SHOWN_MAPS 8
#define COLUMNS 4

struct _PienaStartPage
{
  GtkBox parent_instance;
  GtkFlowBox *recent;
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
  g_object_set_data_full (G_OBJECT (card), "piena-uri", g_strdup (gtk_recent_info_get_uri (info)), g_free);
  return card;
}

static void
fill_recent (PienaStartPage *self)
{
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  g_autoptr (GPtrArray) maps = piena_recent_list (SHOWN_MAPS);
  for (GtkFlowBoxChild *card; (card = gtk_flow_box_get_child_at_index (self->recent, 0));)
    gtk_flow_box_remove (self->recent, GTK_WIDGET (card));
  for (guint i = 0; i < maps->len; i++)
    gtk_flow_box_append (self->recent, make_card (maps->pdata[i]));
  gtk_flow_box_set_max_children_per_line (self->recent, CLAMP (maps->len, 1, COLUMNS));
  gtk_widget_set_visible (GTK_WIDGET (self->recent), maps->len > 0);
}

static void
open_recent (GtkWidget *box, GObject *card)
{
  gtk_widget_activate_action (box, "win.open-file", "s", g_object_get_data (card, "piena-uri"));
}

static void
piena_start_page_class_init (PienaStartPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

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
