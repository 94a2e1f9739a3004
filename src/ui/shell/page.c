#include "ui/shell/page.h"

#include "ui/widgets/form.h"

#include <glib/gi18n.h>

struct _PienaPage
{
  GtkBox parent_instance;
  GtkWidget *notices, *scroller;
  GtkOverlay *overlay;
  PienaDocument *document;
  PienaEditor *editor;
  PienaScene *scene;
  PienaToolbox *toolbox;
  PienaCanvas *canvas;
  GHashTable *features; /* by their GType */
  GCancellable *lifetime;
};

G_DEFINE_FINAL_TYPE (PienaPage, piena_page, GTK_TYPE_BOX)

static void
piena_page_finalize (GObject *object)
{
  PienaPage *self = PIENA_PAGE (object);

  g_hash_table_unref (self->features);
  g_object_unref (self->lifetime);
  g_object_unref (self->canvas);
  g_object_unref (self->toolbox);
  g_object_unref (self->scene);
  g_object_unref (self->editor);
  g_object_unref (self->document);
  G_OBJECT_CLASS (piena_page_parent_class)->finalize (object);
}

static void
piena_page_class_init (PienaPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = piena_page_finalize;
  g_signal_new ("close-request", PIENA_TYPE_PAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/piena/Piena/page.ui");
  gtk_widget_class_bind_template_child (widget_class, PienaPage, notices);
  gtk_widget_class_bind_template_child (widget_class, PienaPage, overlay);
  gtk_widget_class_bind_template_child (widget_class, PienaPage, scroller);
}

static void
piena_page_init (PienaPage *self)
{
  self->features = g_hash_table_new_full (NULL, NULL, NULL, g_object_unref);
  self->lifetime = g_cancellable_new ();
  gtk_widget_init_template (GTK_WIDGET (self));

  /* The map does not mirror in a right-to-left layout, so its scroll bar must not. */
  gtk_widget_set_direction (self->scroller, GTK_TEXT_DIR_LTR);
  GtkWidget *bar = gtk_scrolled_window_get_hscrollbar (GTK_SCROLLED_WINDOW (self->scroller));
  gtk_widget_set_direction (gtk_widget_get_first_child (bar), GTK_TEXT_DIR_LTR);
}

/* The scroll bars lie over the map's edge, where they would take the next click of a polygon or a mode. */
static void
update_scroll_bars (PienaPage *self)
{
  GtkScrolledWindow *scroller = GTK_SCROLLED_WINDOW (self->scroller);
  GtkWidget *bars[] = { gtk_scrolled_window_get_hscrollbar (scroller),
                        gtk_scrolled_window_get_vscrollbar (scroller) };
  gboolean give_way = piena_toolbox_is_under_way (self->toolbox) || piena_canvas_get_mode (self->canvas);

  for (guint i = 0; i < G_N_ELEMENTS (bars); i++)
    if (gtk_widget_get_can_target (bars[i]) == give_way)
      {
        gtk_widget_set_can_target (bars[i], !give_way);
        (give_way ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (bars[i], "giving-way");
      }
}

PienaPage *
piena_page_new (PienaDocument *document)
{
  PienaPage *self = g_object_new (PIENA_TYPE_PAGE, NULL);

  self->document = g_object_ref (document);

  /* The scene must hear of a change first, as the editor passes it on to the toolbox, which asks the scene.
   */
  self->scene = piena_scene_new (piena_page_get_map (self), piena_page_get_art (self));
  self->editor = piena_editor_new (piena_page_get_history (self));
  self->toolbox = piena_toolbox_new (self->editor, self->scene);
  self->canvas = g_object_ref_sink (piena_canvas_new (self->scene, self->toolbox));
  piena_art_watch (piena_page_get_art (self));
  gtk_scrolled_window_set_child (GTK_SCROLLED_WINDOW (self->scroller), GTK_WIDGET (self->canvas));
  g_signal_connect_object (self->toolbox, "overlay-changed", G_CALLBACK (update_scroll_bars), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->canvas, "mode-changed", G_CALLBACK (update_scroll_bars), self,
                           G_CONNECT_SWAPPED);
  return self;
}

PienaDocument *
piena_page_get_document (PienaPage *self)
{
  return self->document;
}

PienaMap *
piena_page_get_map (PienaPage *self)
{
  return piena_document_get_map (self->document);
}

PienaProject *
piena_page_get_project (PienaPage *self)
{
  return piena_document_get_project (self->document);
}

PienaHistory *
piena_page_get_history (PienaPage *self)
{
  return piena_document_get_history (self->document);
}

PienaArt *
piena_page_get_art (PienaPage *self)
{
  return piena_document_get_art (self->document);
}

PienaEditor *
piena_page_get_editor (PienaPage *self)
{
  return self->editor;
}

PienaScene *
piena_page_get_scene (PienaPage *self)
{
  return self->scene;
}

PienaToolbox *
piena_page_get_toolbox (PienaPage *self)
{
  return self->toolbox;
}

PienaCanvas *
piena_page_get_canvas (PienaPage *self)
{
  return self->canvas;
}

GtkOverlay *
piena_page_get_overlay (PienaPage *self)
{
  return self->overlay;
}

void
piena_page_add_feature (PienaPage *self, gpointer feature)
{
  g_hash_table_insert (self->features, GSIZE_TO_POINTER (G_OBJECT_TYPE (feature)),
                       g_object_take_ref (feature));
}

gpointer
piena_page_get_feature (PienaPage *self, GType type)
{
  return g_hash_table_lookup (self->features, GSIZE_TO_POINTER (type));
}

void
piena_page_remove_feature (PienaPage *self, GType type)
{
  g_hash_table_remove (self->features, GSIZE_TO_POINTER (type));
}

GCancellable *
piena_page_get_lifetime (PienaPage *self)
{
  return self->lifetime;
}

gboolean
piena_page_is_open (PienaPage *self)
{
  return !g_cancellable_is_cancelled (self->lifetime);
}

static void
remove_notice (GtkWidget *notice)
{
  gtk_box_remove (GTK_BOX (gtk_widget_get_parent (notice)), notice);
}

void
piena_page_withdraw_notice (PienaPage *self, const char *id)
{
  for (GtkWidget *notice = gtk_widget_get_first_child (self->notices); notice;
       notice = gtk_widget_get_next_sibling (notice))
    if (g_str_equal (gtk_widget_get_name (notice), id))
      {
        remove_notice (notice);
        return;
      }
}

void
piena_page_show_notice (PienaPage *self, const char *id, const char *text, const char *button,
                        const char *detailed_action)
{
  GtkWidget *notice = g_object_new (GTK_TYPE_BOX, "spacing", 8, "name", id, "accessible-role",
                                    GTK_ACCESSIBLE_ROLE_ALERT, NULL);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "tooltip-text", text, "xalign", 0.0,
                                   "hexpand", TRUE, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "lines",
                                   3, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  GtkWidget *close = piena_icon_button_new ("window-close-symbolic", _ ("Dismiss"));

  gtk_widget_add_css_class (notice, "notice");
  gtk_box_append (GTK_BOX (notice), label);
  if (button)
    {
      GtkWidget *offer = gtk_button_new_with_mnemonic (button);

      gtk_widget_set_valign (offer, GTK_ALIGN_CENTER);
      gtk_actionable_set_detailed_action_name (GTK_ACTIONABLE (offer), detailed_action);
      gtk_box_append (GTK_BOX (notice), offer);
    }
  gtk_box_append (GTK_BOX (notice), close);
  g_signal_connect_swapped (close, "clicked", G_CALLBACK (remove_notice), notice);
  piena_page_withdraw_notice (self, id);
  gtk_box_append (GTK_BOX (self->notices), notice);
}

void
piena_page_show_news (PienaPage *self, const char *id, const char *text, const char *button,
                      const char *detailed_action)
{
  piena_page_show_notice (self, id, text, button, detailed_action);
  gtk_widget_add_css_class (gtk_widget_get_last_child (self->notices), "news");
}
