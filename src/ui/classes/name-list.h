/* A list of named things that are edited in place: classes, fields, enums or values. Each row has a name to
 * type over and a menu; the last row adds another. The row with the focus is open, and shows the list's
 * details below it.
 *
 * Up and Down go from row to row, and with Alt they move the row. Enter goes to the row that adds. */
#pragma once

#include <gtk/gtk.h>

/* What one row shows. */
typedef struct
{
  const char *name;
  const char *note;    /* dim, after the name; or NULL */
  gboolean has_colour; /* it shows a dot of `colour` */
  guint32 colour;
  gboolean is_inherited; /* it is dim, and cannot be renamed, moved or removed */
} PienaNameRow;

/* What the list asks of its owner, which then shows it anew. `add`, `duplicate` and `opened` may be NULL. */
typedef struct
{
  const char *add_label;                             /* untranslated, such as "New field" */
  gboolean (*add) (gpointer data, const char *text); /* FALSE keeps the text */
  void (*rename) (gpointer data, const char *name, const char *new_name);
  void (*move) (gpointer data, const char *name, int step);
  void (*duplicate) (gpointer data, const char *name);
  void (*remove) (gpointer data, const char *name);
  void (*opened) (gpointer data); /* another row is open, or none */
} PienaNameListFuncs;

#define PIENA_TYPE_NAME_LIST (piena_name_list_get_type ())
G_DECLARE_FINAL_TYPE (PienaNameList, piena_name_list, PIENA, NAME_LIST, GtkBox)

/* Makes an empty list. @funcs must outlive it. It takes @details; if that is NULL, its rows do not open. */
PienaNameList *piena_name_list_new (const PienaNameListFuncs *funcs, gpointer data, GtkWidget *details);

/* Shows @rows, which are PienaNameRows. The open row and the focus follow a name that has moved. */
void piena_name_list_show (PienaNameList *self, const GArray *rows);

/* Returns the name of the open row, or NULL. */
const char *piena_name_list_get_open (PienaNameList *self);

/* Opens the row called @name, or none if there is no such row or @name is NULL. */
void piena_name_list_open (PienaNameList *self, const char *name);

/* Gives the focus to the row called @name, with its name selected to be typed over. */
void piena_name_list_focus (PienaNameList *self, const char *name);

/* Returns the text field of the row that adds. Its parent is a GtkBox that takes more controls. */
GtkWidget *piena_name_list_get_adder (PienaNameList *self);
