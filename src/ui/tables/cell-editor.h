/* Takes a cell's place while it is edited: a text field, or the form's control for a value that is chosen.
 * What is entered goes to all the rows that it was made for.
 *
 *   void ended (PienaCellEditor *editor, PienaCellMove move)    it is to be removed
 */
#pragma once

#include "tables/instance.h"
#include "ui/shell/window.h"

/* Which cell the user wants after an edit. */
typedef enum
{
  PIENA_CELL_MOVE_NONE,
  PIENA_CELL_MOVE_DOWN,
  PIENA_CELL_MOVE_LEFT,
  PIENA_CELL_MOVE_RIGHT,
} PienaCellMove;

#define PIENA_TYPE_CELL_EDITOR (piena_cell_editor_get_type ())
G_DECLARE_FINAL_TYPE (PienaCellEditor, piena_cell_editor, PIENA, CELL_EDITOR, GtkBox)

/* Makes an editor for @column, which must outlive it. It references @rows, an array that owns its
 * PienaInstances and has the cell's own first. With @typed it is a text field that starts with that text. */
GtkWidget *piena_cell_editor_new (PienaWindow *window, GPtrArray *rows, const PienaColumn *column,
                                  const char *typed);

/* Takes the focus, once the editor is in the window. */
void piena_cell_editor_start (PienaCellEditor *self);

/* Shows the values that the rows have at present, unless text is being typed. */
void piena_cell_editor_refresh (PienaCellEditor *self);

/* Gives @rows the value that @text spells in @column, as one undo step; NULL makes them inherit. If that is
 * bad, it changes nothing and returns a sentence that says why. Free it. */
char *piena_table_set_cells (PienaWindow *window, const GPtrArray *rows, const PienaColumn *column,
                             const char *text);
