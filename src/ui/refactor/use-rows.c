#include "ui/refactor/use-rows.h"

#include "project/map-files.h"
#include "ui/files/files.h"
#include "ui/shell/edits.h"

#include <glib/gi18n.h>
#include <math.h>

#define PIENA_TYPE_USE_ITEM (piena_use_item_get_type ())
G_DECLARE_FINAL_TYPE (PienaUseItem, piena_use_item, PIENA, USE_ITEM, GObject)

struct _PienaUseItem
{
  GObject parent_instance;
  GPtrArray *found; /* which owns the next two */
  const PienaFileUses *file;
  const PienaUsePlace *place; /* NULL for the map's own row */
  char *text, *detail;
};

G_DEFINE_FINAL_TYPE (PienaUseItem, piena_use_item, G_TYPE_OBJECT)

static void
piena_use_item_finalize (GObject *object)
{
  PienaUseItem *self = PIENA_USE_ITEM (object);

  g_ptr_array_unref (self->found);
  g_free (self->text);
  g_free (self->detail);
  G_OBJECT_CLASS (piena_use_item_parent_class)->finalize (object);
}

static void
piena_use_item_class_init (PienaUseItemClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_use_item_finalize;
}

static void
piena_use_item_init (PienaUseItem *self)
{
}

/* Returns the item, which @store owns. */
static PienaUseItem *
add_item (GListStore *store, GPtrArray *found, const PienaFileUses *file)
{
  g_autoptr (PienaUseItem) item = g_object_new (PIENA_TYPE_USE_ITEM, NULL);

  item->found = g_ptr_array_ref (found);
  item->file = file;
  g_list_store_append (store, item);
  return item;
}

static GListModel *
list_places (gpointer data, gpointer unused)
{
  const PienaUseItem *map = data;

  if (map->place || map->file->places->len == 0)
    return NULL;

  GListStore *store = g_list_store_new (PIENA_TYPE_USE_ITEM);
  for (guint i = 0; i < map->file->places->len; i++)
    {
      PienaUseItem *item = add_item (store, map->found, map->file);
      const PienaUsePlace *place = item->place = &g_array_index (map->file->places, PienaUsePlace, i);

      /* Translators: an object's name, and its cell. */
      item->text = place->label
                       ? g_strdup_printf (_ ("%s at %d, %d"), place->label, place->cell.pie, place->cell.na)
                       : g_strdup_printf (_ ("Cell %d, %d"), place->cell.pie, place->cell.na);
    }
  return G_LIST_MODEL (store);
}

GListModel *
piena_use_rows_new (GPtrArray *found, GFile *folder)
{
  GListStore *store = g_list_store_new (PIENA_TYPE_USE_ITEM);

  for (guint i = 0; i < found->len; i++)
    {
      PienaUseItem *item = add_item (store, found, found->pdata[i]);

      item->text = piena_folder_dup_path (folder, item->file->file);
      item->detail =
          item->file->fault ? g_strdup (_ ("It cannot be read.")) : piena_uses_describe (item->file->uses);
    }
  return G_LIST_MODEL (
      gtk_tree_list_model_new (G_LIST_MODEL (store), FALSE, found->len == 1, list_places, NULL, NULL));
}

static void
set_up_row (GtkSignalListItemFactory *factory, GtkListItem *list_item)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  for (int i = 0; i < 2; i++)
    gtk_box_append (GTK_BOX (box),
                    g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL));
  gtk_widget_add_css_class (gtk_widget_get_last_child (box), "dim-label");
  gtk_list_item_set_child (list_item, g_object_new (GTK_TYPE_TREE_EXPANDER, "child", box, NULL));
}

static void
bind_row (GtkSignalListItemFactory *factory, GtkListItem *list_item)
{
  GtkTreeExpander *expander = GTK_TREE_EXPANDER (gtk_list_item_get_child (list_item));
  GtkWidget *box = gtk_tree_expander_get_child (expander);
  g_autoptr (PienaUseItem) item = gtk_tree_list_row_get_item (gtk_list_item_get_item (list_item));

  gtk_tree_expander_set_list_row (expander, gtk_list_item_get_item (list_item));
  gtk_accessible_update_property (GTK_ACCESSIBLE (expander), GTK_ACCESSIBLE_PROPERTY_LABEL, item->text, -1);
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_first_child (box)), item->text);
  g_object_set (gtk_widget_get_last_child (box), "label", item->detail ?: "", "visible", item->detail != NULL,
                NULL);
  gtk_widget_set_tooltip_text (box, item->file->fault);
}

GtkListItemFactory *
piena_use_row_factory_new (void)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  g_signal_connect (factory, "setup", G_CALLBACK (set_up_row), NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_row), NULL);
  return factory;
}

/* Going there */

static void
keep_first (PienaCell cell, guint32 value, gpointer data)
{
  PienaSpot *spot = data;

  if (isnan (spot->pie))
    *spot = piena_cell_centre (cell);
}

void
piena_page_show_uses (PienaPage *page, PienaCells *cells, const GArray *objects)
{
  PienaMap *map = piena_page_get_map (page);
  PienaCanvas *canvas = piena_page_get_canvas (page);
  PienaSpot first = objects->len ? piena_map_get_object (map, g_array_index (objects, guint, 0))->at
                                 : (PienaSpot){ NAN, NAN };

  piena_cells_foreach (cells, keep_first, &first);
  if (!isnan (first.pie))
    piena_canvas_set_view (canvas,
                           piena_grid_project (piena_map_get_grid (map), first,
                                               piena_map_get_level (map, piena_spot_cell (first))),
                           gtk_widget_get_width (GTK_WIDGET (canvas)) > 0 ? piena_canvas_get_zoom (canvas)
                                                                          : 1);
  piena_editor_select_objects (piena_page_get_editor (page), (const guint *) objects->data, objects->len);
  piena_editor_select_cells (piena_page_get_editor (page), cells);
}

typedef struct
{
  PienaUseItem *item;
  PienaUseQuery *query;
} Visit;

static void
opened (PienaWindow *window, PienaPage *page, gpointer data)
{
  g_autofree Visit *visit = data;
  g_autoptr (PienaUseItem) item = visit->item;
  g_autoptr (PienaUseQuery) query = visit->query;
  g_autoptr (GArray) objects = g_array_new (FALSE, FALSE, sizeof (guint));

  if (!page || !piena_page_prepare_edit (page, PIENA_INTERRUPTING))
    return;

  PienaCells *cells = piena_cells_new ();
  if (!item->place)
    piena_use_query_find (query, piena_page_get_map (page), item->file->file, cells, objects);
  else if (item->place->object && piena_map_get_object (piena_page_get_map (page), item->place->object))
    g_array_append_val (objects, item->place->object);
  else
    piena_cells_set (cells, item->place->cell, 1);
  piena_page_show_uses (page, cells, objects);
}

void
piena_use_row_go_to (GtkTreeListRow *row, PienaWindow *window, PienaUseQuery *query)
{
  Visit visit = { gtk_tree_list_row_get_item (row), g_atomic_rc_box_acquire (query) };

  gtk_tree_list_row_set_expanded (row, TRUE);
  piena_files_open (window, visit.item->file->file, opened, g_memdup2 (&visit, sizeof visit));
}
