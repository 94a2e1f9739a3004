#include "ui/tables/cell-editor.h"
#include "ui/tables/table-edits.h"
#include "ui/tables/table-view-private.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE (PienaTableView, piena_table_view, GTK_TYPE_BOX)

/* What a column's factory and sorter know. */
typedef struct
{
  PienaTableView *view;
  const PienaColumn *column;
} ColumnLink;

static void
refresh_cells (PienaTableView *self)
{
  GHashTableIter cells;
  gpointer cell;

  g_hash_table_iter_init (&cells, self->cells);
  while (g_hash_table_iter_next (&cells, &cell, NULL))
    piena_table_cell_refresh (cell, self->current);
}

void
piena_table_view_set_current (PienaTableView *self, const PienaColumn *column)
{
  if (column == self->current)
    return;
  self->current = column;
  refresh_cells (self);
}

GPtrArray *
piena_table_view_list_selected (PienaTableView *self)
{
  g_autoptr (GtkBitset) selected = gtk_selection_model_get_selection (self->selection);
  GPtrArray *rows = g_ptr_array_new_with_free_func (g_object_unref);
  GtkBitsetIter iter;
  guint position;

  for (gboolean more = gtk_bitset_iter_init_first (&iter, selected, &position); more;
       more = gtk_bitset_iter_next (&iter, &position))
    g_ptr_array_add (rows, g_list_model_get_item (G_LIST_MODEL (self->table), position));
  return rows;
}

void
piena_table_view_scroll_to (PienaTableView *self, guint position)
{
  for (GtkWidget *list = gtk_widget_get_first_child (GTK_WIDGET (self->grid)); list;
       list = gtk_widget_get_next_sibling (list))
    if (GTK_IS_LIST_VIEW (list) && gtk_widget_get_height (list) > 0)
      gtk_widget_activate_action (list, "list.scroll-to-item", "u", position);
}

/* Selected rows of other maps stay so, for as long as those of the current map agree with its editor. */
static void
follow_editor (PienaTableView *self)
{
  PienaPage *page = piena_window_get_page (self->window);
  const GPtrArray *rows = piena_instance_table_get_rows (self->table);
  g_autoptr (GtkBitset) wanted = gtk_bitset_new_empty (), all = gtk_bitset_new_range (0, rows->len);
  const PienaTableMap *map = NULL;
  gboolean is_current = FALSE, differs = FALSE;

  for (guint i = 0; i < rows->len; i++)
    {
      PienaInstance *row = rows->pdata[i];

      if (row->map != map)
        is_current = piena_table_is_current_map (self->window, row->map->file);
      map = row->map;
      if (!is_current)
        continue;

      gboolean is_selected = piena_editor_is_selected (piena_page_get_editor (page), row->object->id);
      if (is_selected)
        gtk_bitset_add (wanted, i);
      differs |= !is_selected != !gtk_selection_model_is_selected (self->selection, i);
    }
  if (!differs)
    return;
  g_signal_handler_block (self->selection, self->selection_handler);
  gtk_selection_model_set_selection (self->selection, wanted, all);
  g_signal_handler_unblock (self->selection, self->selection_handler);
  if (!gtk_bitset_is_empty (wanted))
    piena_table_view_scroll_to (self, gtk_bitset_get_minimum (wanted));
}

static void
lead_editor (PienaTableView *self)
{
  PienaPage *page = piena_window_get_page (self->window);
  g_autoptr (GPtrArray) rows = piena_table_view_list_selected (self);
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (guint));

  if (!page)
    return;
  for (guint i = 0; i < rows->len; i++)
    if (piena_table_is_current_map (self->window, ((PienaInstance *) rows->pdata[i])->map->file))
      g_array_append_val (ids, ((PienaInstance *) rows->pdata[i])->object->id);
  piena_editor_select_objects (piena_page_get_editor (page), (guint *) ids->data, ids->len);

  const PienaObject *object =
      ids->len == 1 ? piena_map_get_object (piena_page_get_map (page), g_array_index (ids, guint, 0)) : NULL;
  if (!object)
    return;

  PienaRect box = piena_scene_get_object_bounds (piena_page_get_scene (page), object);
  if (!piena_rect_overlaps (piena_canvas_get_visible (piena_page_get_canvas (page)), box))
    piena_canvas_set_centre (piena_page_get_canvas (page),
                             PIENA_POINT (box.x + box.width / 2.0, box.y + box.height / 2.0));
}

static void
follow_table (PienaTableView *self)
{
  refresh_cells (self);
  follow_editor (self);
  if (self->editor)
    piena_cell_editor_refresh (PIENA_CELL_EDITOR (self->editor));
}

static void
set_up_cell (GtkListItemFactory *factory, GtkListItem *item, ColumnLink *link)
{
  gtk_list_item_set_child (item, GTK_WIDGET (piena_table_cell_new (link->column)));
  gtk_list_item_set_activatable (item, FALSE);
}

static void
bind_cell (GtkListItemFactory *factory, GtkListItem *item, ColumnLink *link)
{
  PienaTableCell *cell = PIENA_TABLE_CELL (gtk_list_item_get_child (item));

  cell->row = gtk_list_item_get_item (item);
  g_hash_table_add (link->view->cells, cell);
  piena_table_cell_refresh (cell, link->view->current);
}

static void
unbind_cell (GtkListItemFactory *factory, GtkListItem *item, ColumnLink *link)
{
  PienaTableCell *cell = PIENA_TABLE_CELL (gtk_list_item_get_child (item));

  if (cell == link->view->edited)
    piena_table_view_stop_editing (link->view);
  g_hash_table_remove (link->view->cells, cell);
  cell->row = NULL;
}

/* GTK 4.8 does not tell which header was clicked last, but it asks that column's sorter first. */
static int
note_sorted_column (gconstpointer a, gconstpointer b, gpointer data)
{
  ColumnLink *link = data;

  link->view->sorted_by = link->column;
  return GTK_ORDERING_SMALLER;
}

static void
follow_headers (PienaTableView *self)
{
  self->sorted_by = NULL;
  self->descending =
      gtk_sorter_compare (gtk_column_view_get_sorter (self->grid), self, self->table) == GTK_ORDERING_LARGER;
  piena_instance_table_set_order (self->table, self->sorted_by, self->descending);
  piena_instance_table_update (self->table);
  piena_table_view_scroll_to (self, 0);
}

static int
choose_width (const PienaColumn *column, const char *title)
{
  static const int widths[] = { [PIENA_COLUMN_ID] = 96,
                                [PIENA_COLUMN_MAP] = 130,
                                [PIENA_COLUMN_NAME] = 110,
                                [PIENA_COLUMN_CLASS] = 80,
                                [PIENA_COLUMN_CELL] = 72 };
  const PienaClassField *field = column->field;

  if (!field)
    return widths[column->kind];

  gboolean is_short = !field->is_list
                      && (field->type == PIENA_VALUE_INT || field->type == PIENA_VALUE_FLOAT
                          || field->type == PIENA_VALUE_BOOL);
  return CLAMP (8 * (int) g_utf8_strlen (title, -1) + 36, is_short ? 64 : 124, 240);
}

static void
add_column (PienaTableView *self, const PienaColumn *column)
{
  static const char *const titles[] = { [PIENA_COLUMN_ID] = N_ ("Id"),
                                        [PIENA_COLUMN_MAP] = N_ ("Map"),
                                        [PIENA_COLUMN_NAME] = N_ ("Name"),
                                        [PIENA_COLUMN_CLASS] = N_ ("Class"),
                                        [PIENA_COLUMN_CELL] = N_ ("Cell") };
  ColumnLink *link = g_memdup2 (&(ColumnLink){ self, column }, sizeof (ColumnLink));
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_autofree char *title =
      column->field ? g_strjoinv (".", column->path) : g_strdup (_ (titles[column->kind]));
  g_autoptr (GtkSorter) sorter = GTK_SORTER (gtk_custom_sorter_new (note_sorted_column, link, NULL));

  g_ptr_array_add (self->links, link);
  g_signal_connect (factory, "setup", G_CALLBACK (set_up_cell), link);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_cell), link);
  g_signal_connect (factory, "unbind", G_CALLBACK (unbind_cell), link);

  g_autoptr (GtkColumnViewColumn) shown = gtk_column_view_column_new (title, factory);
  g_object_set (shown, "sorter", sorter, "resizable", TRUE, "fixed-width", choose_width (column, title),
                NULL);
  gtk_column_view_column_set_expand (shown, column->position + 1
                                                == piena_instance_table_get_columns (self->table)->len);
  gtk_column_view_append_column (self->grid, shown);
  if (!self->current || (column->field && !self->current->field))
    self->current = column;
}

/* A new grid can neither scroll nor take the focus until it has been laid out. */
static gboolean
finish_showing (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  PienaTableView *self = PIENA_TABLE_VIEW (widget);
  g_autoptr (GtkBitset) selected = gtk_selection_model_get_selection (self->selection);

  if (gtk_widget_get_height (widget) == 0)
    return G_SOURCE_CONTINUE;
  gtk_adjustment_set_value (gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (self->grid)),
                            self->wanted_scroll.x);
  if (self->wanted_scroll.y > 0 || gtk_bitset_is_empty (selected))
    gtk_adjustment_set_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->grid)),
                              self->wanted_scroll.y);
  else
    piena_table_view_scroll_to (self, gtk_bitset_get_minimum (selected));
  if (self->wants_focus)
    piena_table_view_focus_selection (self);
  return G_SOURCE_REMOVE;
}

void
piena_table_view_look_like (PienaTableView *self, PienaTableView *old)
{
  const GPtrArray *columns = piena_instance_table_get_columns (self->table),
                  *former = piena_instance_table_get_columns (old->table);

  for (guint i = 0; i < columns->len; i++)
    {
      int at = piena_columns_find_named (former, ((PienaColumn *) columns->pdata[i])->name);

      if (at < 0)
        continue;

      g_autoptr (GtkColumnViewColumn) shown =
          g_list_model_get_item (gtk_column_view_get_columns (self->grid), i);
      g_autoptr (GtkColumnViewColumn) model =
          g_list_model_get_item (gtk_column_view_get_columns (old->grid), at);
      gtk_column_view_column_set_fixed_width (shown, gtk_column_view_column_get_fixed_width (model));
      if (former->pdata[at] == old->current)
        self->current = columns->pdata[i];
      if (former->pdata[at] == old->sorted_by)
        gtk_column_view_sort_by_column (self->grid, shown,
                                        old->descending ? GTK_SORT_DESCENDING : GTK_SORT_ASCENDING);
    }
  self->wanted_scroll =
      PIENA_POINT (gtk_adjustment_get_value (gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (old->grid))),
                   gtk_adjustment_get_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (old->grid))));
  self->wants_focus = gtk_widget_get_focus_child (GTK_WIDGET (old)) != NULL;
}

static void
piena_table_view_dispose (GObject *object)
{
  PienaTableView *self = PIENA_TABLE_VIEW (object);

  if (self->grid)
    {
      g_signal_handlers_disconnect_by_data (gtk_column_view_get_sorter (self->grid), self);
      g_clear_signal_handler (&self->selection_handler, self->selection);
      piena_table_view_stop_editing (self);
      gtk_column_view_set_model (g_steal_pointer (&self->grid), NULL);
    }
  G_OBJECT_CLASS (piena_table_view_parent_class)->dispose (object);
}

static void
piena_table_view_finalize (GObject *object)
{
  PienaTableView *self = PIENA_TABLE_VIEW (object);

  g_object_unref (self->selection);
  g_object_unref (self->table);
  g_hash_table_unref (self->cells);
  g_ptr_array_unref (self->links);
  G_OBJECT_CLASS (piena_table_view_parent_class)->finalize (object);
}

static void
piena_table_view_class_init (PienaTableViewClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = piena_table_view_dispose;
  G_OBJECT_CLASS (klass)->finalize = piena_table_view_finalize;
}

static void
piena_table_view_init (PienaTableView *self)
{
  self->cells = g_hash_table_new (NULL, NULL);
  self->links = g_ptr_array_new_with_free_func (g_free);
  self->grid = g_object_new (GTK_TYPE_COLUMN_VIEW, "reorderable", FALSE, "show-column-separators", TRUE,
                             "show-row-separators", TRUE, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->grid), "sheet");
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->grid), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Table of objects"), -1);
  gtk_box_append (GTK_BOX (self), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->grid, "hexpand",
                                                TRUE, "vexpand", TRUE, NULL));
}

PienaTableView *
piena_table_view_new (PienaWindow *window, PienaInstanceTable *table)
{
  PienaTableView *self = g_object_new (PIENA_TYPE_TABLE_VIEW, NULL);
  const GPtrArray *columns = piena_instance_table_get_columns (table);

  self->window = window;
  self->table = g_object_ref (table);
  self->selection = GTK_SELECTION_MODEL (gtk_multi_selection_new (G_LIST_MODEL (g_object_ref (table))));
  for (guint i = 0; i < columns->len; i++)
    add_column (self, columns->pdata[i]);
  gtk_column_view_set_model (self->grid, self->selection);
  piena_table_view_add_input (self);
  gtk_widget_add_tick_callback (GTK_WIDGET (self), finish_showing, NULL, NULL);
  self->selection_handler =
      g_signal_connect_swapped (self->selection, "selection-changed", G_CALLBACK (lead_editor), self);
  g_signal_connect_swapped (gtk_column_view_get_sorter (self->grid), "changed", G_CALLBACK (follow_headers),
                            self);
  g_signal_connect_object (table, "changed", G_CALLBACK (follow_table), self, G_CONNECT_SWAPPED);
  piena_window_follow (window, "selection-changed", G_CALLBACK (follow_editor), self);
  return self;
}
