#include "ui/tables/text-grid.h"

#define MAX_COLUMNS 24
#define MAX_SHOWN 200 /* characters */

struct _PienaTextGrid
{
  GtkBox parent_instance;
  GtkColumnView *view;
  GPtrArray *rows;
};

G_DEFINE_FINAL_TYPE (PienaTextGrid, piena_text_grid, GTK_TYPE_BOX)

typedef struct
{
  PienaTextGrid *grid;
  guint position;
} Column;

static void
set_up_cell (GtkListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *cell = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);

  gtk_box_append (GTK_BOX (cell), g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END,
                                                "max-width-chars", 32, "single-line-mode", TRUE, NULL));
  gtk_widget_add_css_class (cell, "sheet-cell");
  gtk_list_item_set_child (item, cell);
}

static void
bind_cell (GtkListItemFactory *factory, GtkListItem *item, Column *column)
{
  const char *whole =
      ((GStrv) column->grid->rows->pdata[gtk_list_item_get_position (item)])[column->position];
  g_autofree char *text = g_utf8_substring (whole, 0, MIN (g_utf8_strlen (whole, -1), MAX_SHOWN));

  gtk_label_set_text (GTK_LABEL (gtk_widget_get_first_child (gtk_list_item_get_child (item))), text);
}

static void
free_column (gpointer column, GClosure *closure)
{
  g_free (column);
}

void
piena_text_grid_show (PienaTextGrid *self, const char *const *titles, GPtrArray *rows)
{
  GListModel *columns = gtk_column_view_get_columns (self->view);

  gtk_column_view_set_model (self->view, NULL);
  while (g_list_model_get_n_items (columns) > 0)
    {
      g_autoptr (GtkColumnViewColumn) column = g_list_model_get_item (columns, 0);

      gtk_column_view_remove_column (self->view, column);
    }
  g_clear_pointer (&self->rows, g_ptr_array_unref);
  if (!rows)
    return;
  self->rows = g_ptr_array_ref (rows);
  for (guint i = 0; titles[i] && i < MAX_COLUMNS; i++)
    {
      GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

      g_signal_connect (factory, "setup", G_CALLBACK (set_up_cell), NULL);
      g_signal_connect_data (factory, "bind", G_CALLBACK (bind_cell),
                             g_memdup2 (&(Column){ self, i }, sizeof (Column)), free_column, 0);

      g_autoptr (GtkColumnViewColumn) column = gtk_column_view_column_new (titles[i], factory);
      g_object_set (column, "expand", TRUE, "resizable", TRUE, NULL);
      gtk_column_view_append_column (self->view, column);
    }

  /* The items only stand for their positions. */
  GtkStringList *items = gtk_string_list_new (NULL);
  for (guint i = 0; i < rows->len; i++)
    gtk_string_list_append (items, "");

  g_autoptr (GtkNoSelection) model = gtk_no_selection_new (G_LIST_MODEL (items));
  gtk_column_view_set_model (self->view, GTK_SELECTION_MODEL (model));
}

static void
piena_text_grid_finalize (GObject *object)
{
  g_clear_pointer (&PIENA_TEXT_GRID (object)->rows, g_ptr_array_unref);
  G_OBJECT_CLASS (piena_text_grid_parent_class)->finalize (object);
}

static void
piena_text_grid_class_init (PienaTextGridClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_text_grid_finalize;
}

static void
piena_text_grid_init (PienaTextGrid *self)
{
  self->view = g_object_new (GTK_TYPE_COLUMN_VIEW, "reorderable", FALSE, "show-column-separators", TRUE,
                             "show-row-separators", TRUE, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->view), "sheet");
  gtk_box_append (GTK_BOX (self), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->view, "has-frame",
                                                TRUE, "hexpand", TRUE, "vexpand", TRUE, NULL));
}

PienaTextGrid *
piena_text_grid_new (const char *name)
{
  PienaTextGrid *self = g_object_new (PIENA_TYPE_TEXT_GRID, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  return self;
}
