#pragma once

#include "ui/tables/table-cell.h"
#include "ui/tables/table-view.h"

struct _PienaTableView
{
  GtkBox parent_instance;
  PienaWindow *window;
  PienaInstanceTable *table;
  GtkColumnView *grid;
  GtkSelectionModel *selection;
  gulong selection_handler; /* blocked while the rows are made to follow the editor */
  GHashTable *cells;        /* the set of PienaTableCells that show a row */
  const PienaColumn *current;
  const PienaColumn *sorted_by; /* or NULL */
  gboolean descending;
  GtkWidget *editor;        /* or NULL */
  PienaTableCell *edited;   /* that holds it */
  GPtrArray *links;         /* for each column, what its factory and sorter know */
  PienaPoint wanted_scroll; /* this and the next are what the view before it had */
  gboolean wants_focus;
};

/* Makes the view listen to keys and clicks. */
void piena_table_view_add_input (PienaTableView *self);

/* Gives the focus to the first selected row, if there is one. */
void piena_table_view_focus_selection (PienaTableView *self);

/* Removes the cell's editor, if there is one, without storing its text. */
void piena_table_view_stop_editing (PienaTableView *self);

/* Makes @column the one that edits go to. */
void piena_table_view_set_current (PienaTableView *self, const PienaColumn *column);

/* The selected PienaInstances in the order shown, with a reference each. Free the array. */
GPtrArray *piena_table_view_list_selected (PienaTableView *self);

/* Scrolls to the row at @position. */
void piena_table_view_scroll_to (PienaTableView *self, guint position);
