/* One cell of the table of instances. An inherited value is dim, and a bad one has a mark and says why in its
 * tooltip. */
#pragma once

#include "tables/instance.h"

#include <gtk/gtk.h>

#define PIENA_TYPE_TABLE_CELL (piena_table_cell_get_type ())
G_DECLARE_FINAL_TYPE (PienaTableCell, piena_table_cell, PIENA, TABLE_CELL, GtkBox)

struct _PienaTableCell
{
  GtkBox parent_instance;
  GtkWidget *label, *mark;
  const PienaColumn *column;
  PienaInstance *row; /* unowned; NULL while the cell shows none */
};

/* Makes a cell of @column without a row. */
PienaTableCell *piena_table_cell_new (const PienaColumn *column);

/* Shows what the row has at present. The cell is outlined in selected rows if @current is its column. */
void piena_table_cell_refresh (PienaTableCell *self, const PienaColumn *current);

/* The list's widget for the cell's whole row, which takes the focus. */
GtkWidget *piena_table_cell_get_row_widget (PienaTableCell *self);
