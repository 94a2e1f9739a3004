#include "ui/tables/table-cell.h"

#include "ui/tables/table-edits.h"

#include <glib/gi18n.h>

#define MAX_SHOWN 200 /* characters */

G_DEFINE_FINAL_TYPE (PienaTableCell, piena_table_cell, GTK_TYPE_BOX)

static gboolean
is_inherited (PienaTableCell *self)
{
  return piena_instance_get_field (self->row, self->column)
         && !piena_instance_get_own (self->row, self->column);
}

static gboolean
piena_table_cell_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  PienaTableCell *self = PIENA_TABLE_CELL (widget);

  if (!self->row || !gtk_widget_get_visible (self->label))
    return FALSE;

  g_autofree char *fault = piena_instance_dup_fault (self->row, self->column);
  g_autofree char *whole = piena_instance_dup_text (self->row, self->column, piena_decimal_mark_of_locale ());
  gboolean shows_all = g_str_equal (whole, gtk_label_get_text (GTK_LABEL (self->label)))
                       && !pango_layout_is_ellipsized (gtk_label_get_layout (GTK_LABEL (self->label)));
  const char *text = fault
                         ?: is_inherited (self) ? _ ("Inherited from the element or the class")
                        : shows_all             ? NULL
                                                : whole;
  gtk_tooltip_set_text (tooltip, text);
  return text && *text;
}

static void
piena_table_cell_class_init (PienaTableCellClass *klass)
{
  GTK_WIDGET_CLASS (klass)->query_tooltip = piena_table_cell_query_tooltip;
}

static void
piena_table_cell_init (PienaTableCell *self)
{
  self->label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                              PANGO_ELLIPSIZE_END, "single-line-mode", TRUE, NULL);
  gtk_box_append (GTK_BOX (self), self->label);
  gtk_widget_add_css_class (GTK_WIDGET (self), "sheet-cell");
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
}

PienaTableCell *
piena_table_cell_new (const PienaColumn *column)
{
  PienaTableCell *self = g_object_new (PIENA_TYPE_TABLE_CELL, NULL);
  const PienaClassField *field = column->field;

  self->column = column;
  if (field && !field->is_list && (field->type == PIENA_VALUE_INT || field->type == PIENA_VALUE_FLOAT))
    gtk_label_set_xalign (GTK_LABEL (self->label), 1);
  return self;
}

static void
set_class (PienaTableCell *self, const char *name, gboolean is_set)
{
  if (is_set)
    gtk_widget_add_css_class (GTK_WIDGET (self), name);
  else
    gtk_widget_remove_css_class (GTK_WIDGET (self), name);
}

void
piena_table_cell_refresh (PienaTableCell *self, const PienaColumn *current)
{
  g_autofree char *label =
      piena_instance_dup_label (self->row, self->column, piena_decimal_mark_of_locale ());
  gboolean is_bad = piena_instance_is_bad (self->row, self->column);

  if (g_utf8_strlen (label, -1) > MAX_SHOWN)
    *g_utf8_offset_to_pointer (label, MAX_SHOWN) = '\0';
  if (!g_str_equal (label, gtk_label_get_text (GTK_LABEL (self->label))))
    gtk_label_set_text (GTK_LABEL (self->label), label);
  set_class (self, "inherited", is_inherited (self));
  set_class (self, "absent", self->column->field && !piena_instance_get_field (self->row, self->column));
  set_class (self, "current", self->column == current);
  set_class (self, "bad", is_bad);
  if (self->mark && !is_bad)
    gtk_box_remove (GTK_BOX (self), g_steal_pointer (&self->mark));
  if (self->mark || !is_bad)
    return;
  self->mark = g_object_new (GTK_TYPE_IMAGE, "icon-name", "dialog-warning-symbolic", "margin-start", 4, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->mark), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Bad value"),
                                  -1);
  gtk_box_prepend (GTK_BOX (self), self->mark);
}

GtkWidget *
piena_table_cell_get_row_widget (PienaTableCell *self)
{
  return gtk_widget_get_parent (gtk_widget_get_parent (GTK_WIDGET (self)));
}
