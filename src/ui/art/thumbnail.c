#include "ui/art/thumbnail.h"

#include "ui/widgets/form.h"
#include "ui/widgets/gesture.h"

#define MAX_ZOOM 4

struct _PienaThumbnail
{
  GtkDrawingArea parent_instance;
  PienaThumbnailStyle style;
  PienaElement *element;
  cairo_matrix_t matrix; /* from map pixels to the widget's, as last drawn */
};

G_DEFINE_FINAL_TYPE (PienaThumbnail, piena_thumbnail, GTK_TYPE_DRAWING_AREA)

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  PienaThumbnail *self = PIENA_THUMBNAIL (area);
  const PienaThumbnailStyle *style = &self->style;

  if (!self->element)
    return;
  self->matrix = piena_drawing_fit (piena_drawing_get_bounds (style->art, self->element, &style->grid), width,
                                    height, MAX_ZOOM);
  cairo_transform (cr, &self->matrix);
  piena_art_draw_element (style->art, cr, self->element, 0, &style->grid);
  if (style->decorate)
    style->decorate (cr, &style->grid, self->element, style->data);
}

static void
piena_thumbnail_finalize (GObject *object)
{
  g_object_unref (PIENA_THUMBNAIL (object)->style.art);
  g_clear_object (&PIENA_THUMBNAIL (object)->element);
  G_OBJECT_CLASS (piena_thumbnail_parent_class)->finalize (object);
}

static void
piena_thumbnail_class_init (PienaThumbnailClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_thumbnail_finalize;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void
piena_thumbnail_init (PienaThumbnail *self)
{
  cairo_matrix_init_identity (&self->matrix);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self), draw, NULL, NULL);
}

GtkWidget *
piena_thumbnail_new (const PienaThumbnailStyle *style, PienaElement *element)
{
  PienaThumbnail *self = g_object_new (PIENA_TYPE_THUMBNAIL, "content-width", style->width, "content-height",
                                       style->height, NULL);

  self->style = *style;
  g_object_ref (style->art);
  g_signal_connect_object (style->art, "changed", G_CALLBACK (gtk_widget_queue_draw), self,
                           G_CONNECT_SWAPPED);
  piena_thumbnail_set_element (self, element);
  return GTK_WIDGET (self);
}

void
piena_thumbnail_set_element (PienaThumbnail *self, PienaElement *element)
{
  g_autofree char *label = element ? piena_element_dup_label (element) : g_strdup ("");

  g_set_object (&self->element, element);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), NULL);
  piena_widget_set_name (GTK_WIDGET (self), label);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

PienaElement *
piena_thumbnail_get_element (PienaThumbnail *self)
{
  return self->element;
}

PienaSpot
piena_thumbnail_get_spot (PienaThumbnail *self, graphene_point_t point)
{
  const cairo_matrix_t *matrix = &self->matrix;

  return piena_grid_unproject (
      &self->style.grid,
      PIENA_POINT ((point.x - matrix->x0) / matrix->xx, (point.y - matrix->y0) / matrix->yy), 0);
}

static void
set_up_item (GtkListItemFactory *factory, GtkListItem *item, const PienaThumbnailStyle *style)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);

  gtk_box_append (GTK_BOX (box), piena_thumbnail_new (style, NULL));
  if (style->caption)
    {
      GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars",
                                       10, "justify", GTK_JUSTIFY_CENTER, NULL);

      if (style->wraps)
        g_object_set (label, "ellipsize", PANGO_ELLIPSIZE_NONE, "wrap", TRUE, "wrap-mode",
                      PANGO_WRAP_WORD_CHAR, NULL);
      gtk_widget_add_css_class (label, "caption");
      gtk_box_append (GTK_BOX (box), label);
    }
  gtk_list_item_set_child (item, box);
}

static void
bind_item (GtkListItemFactory *factory, GtkListItem *item, const PienaThumbnailStyle *style)
{
  GtkWidget *thumbnail = gtk_widget_get_first_child (gtk_list_item_get_child (item));
  g_autofree char *caption = style->caption ? style->caption (gtk_list_item_get_item (item)) : NULL;

  piena_thumbnail_set_element (PIENA_THUMBNAIL (thumbnail), gtk_list_item_get_item (item));
  if (caption)
    gtk_label_set_text (GTK_LABEL (gtk_widget_get_next_sibling (thumbnail)), caption);
}

static void
free_style (gpointer style, GClosure *closure)
{
  g_object_unref (((PienaThumbnailStyle *) style)->art);
  g_free (style);
}

void
piena_thumbnail_grid_set_style (GtkGridView *view, const PienaThumbnailStyle *style)
{
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();
  PienaThumbnailStyle *own = g_memdup2 (style, sizeof *style);

  g_object_ref (own->art);
  g_signal_connect_data (factory, "setup", G_CALLBACK (set_up_item), own, free_style, 0);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_item), own);
  gtk_widget_add_css_class (GTK_WIDGET (view), "element-grid");
  gtk_grid_view_set_factory (view, factory);
  piena_guard_scrolling (view);
}

PienaThumbnail *
piena_thumbnail_of_item (GtkWidget *child)
{
  while (child && !PIENA_IS_THUMBNAIL (child))
    child = gtk_widget_get_first_child (child);
  return (PienaThumbnail *) child;
}
