#include "ui/palette/palette-chooser.h"

#include "ui/widgets/form.h"

#include <glib/gi18n.h>

static GtkWidget *
make_label (gpointer palette, PangoEllipsizeMode ellipsize)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", _ ("No palette"), "xalign", 0.0, "ellipsize", ellipsize, NULL);

  /* The binding ends with the label. */
  if (PIENA_IS_PALETTE (palette))
    g_object_bind_property (palette, "label", label, "label", G_BINDING_SYNC_CREATE);
  return label;
}

static void
bind_button (GtkDropDown *chooser, GtkListItem *item)
{
  gtk_list_item_set_child (item, make_label (gtk_list_item_get_item (item), PANGO_ELLIPSIZE_END));
}

static gboolean
opaque_if_selected (GBinding *binding, const GValue *selected, GValue *opacity, gpointer palette)
{
  g_value_set_double (opacity, g_value_get_object (selected) == palette);
  return TRUE;
}

static void
bind_row (GtkDropDown *chooser, GtkListItem *item)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *tick = gtk_image_new_from_icon_name ("object-select-symbolic");

  g_object_bind_property_full (chooser, "selected-item", tick, "opacity", G_BINDING_SYNC_CREATE,
                               opaque_if_selected, NULL, gtk_list_item_get_item (item), NULL);
  gtk_box_append (GTK_BOX (row), make_label (gtk_list_item_get_item (item), PANGO_ELLIPSIZE_NONE));
  gtk_box_append (GTK_BOX (row), tick);
  gtk_list_item_set_child (item, row);
}

GtkWidget *
piena_palette_chooser_new (void)
{
  GtkWidget *chooser = gtk_drop_down_new (G_LIST_MODEL (g_list_store_new (G_TYPE_OBJECT)), NULL);
  g_autoptr (GtkListItemFactory) narrow = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkListItemFactory) whole = gtk_signal_list_item_factory_new ();

  g_signal_connect_swapped (narrow, "bind", G_CALLBACK (bind_button), chooser);
  g_signal_connect_swapped (whole, "bind", G_CALLBACK (bind_row), chooser);
  g_object_set (chooser, "factory", narrow, "list-factory", whole, "hexpand", TRUE, NULL);
  piena_widget_set_name (chooser, _ ("Palette"));
  return chooser;
}

static gboolean
holds (GListModel *list, const GPtrArray *items)
{
  for (guint i = 0; i < items->len; i++)
    {
      g_autoptr (GObject) item = g_list_model_get_item (list, i);

      if (item != items->pdata[i])
        return FALSE;
    }
  return g_list_model_get_n_items (list) == items->len;
}

void
piena_palette_chooser_show (GtkDropDown *chooser, PienaMap *map, PienaPalette *selected)
{
  GListModel *list = gtk_drop_down_get_model (chooser);
  g_autoptr (GPtrArray) items = g_ptr_array_new_with_free_func (g_object_unref);
  guint count = map ? piena_map_count_palettes (map) : 0, position = 0;

  for (guint i = 0; i < count; i++)
    g_ptr_array_add (items, g_object_ref (piena_map_get_nth_palette (map, i)));

  /* An empty drop-down would say "(None)". */
  if (count == 0)
    g_ptr_array_add (items, g_object_new (G_TYPE_OBJECT, NULL));
  if (!holds (list, items))
    g_list_store_splice (G_LIST_STORE (list), 0, g_list_model_get_n_items (list), items->pdata, items->len);
  g_ptr_array_find (items, selected, &position);
  gtk_drop_down_set_selected (chooser, position);
  gtk_widget_set_sensitive (GTK_WIDGET (chooser), count > 0);
}
