#include "ui/palette/palette-chooser.h"

#include "ui/widgets/form.h"

#include <glib/gi18n.h>

static void
bind_item (GtkListItemFactory *factory, GtkListItem *item, gpointer ellipsize)
{
  gpointer palette = gtk_list_item_get_item (item);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", _ ("No palette"), "xalign", 0.0, "ellipsize",
                                   GPOINTER_TO_INT (ellipsize), NULL);

  /* The binding ends with the label. */
  if (PIENA_IS_PALETTE (palette))
    g_object_bind_property (palette, "label", label, "label", G_BINDING_SYNC_CREATE);
  gtk_list_item_set_child (item, label);
}

static GtkListItemFactory *
make_factory (PangoEllipsizeMode ellipsize)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  g_signal_connect (factory, "bind", G_CALLBACK (bind_item), GINT_TO_POINTER (ellipsize));
  return factory;
}

GtkWidget *
piena_palette_chooser_new (void)
{
  GtkWidget *chooser = gtk_drop_down_new (G_LIST_MODEL (g_list_store_new (G_TYPE_OBJECT)), NULL);
  g_autoptr (GtkListItemFactory) narrow = make_factory (PANGO_ELLIPSIZE_END);
  g_autoptr (GtkListItemFactory) whole = make_factory (PANGO_ELLIPSIZE_NONE);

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
