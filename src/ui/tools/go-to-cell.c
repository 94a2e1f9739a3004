#include "ui/tools/go-to-cell.h"

#include "ui/shell/game-coordinates.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/form.h"
#include "ui/widgets/mixed-field.h"

#include <glib/gi18n.h>

#define MAX_NUMBER 1000000

typedef struct
{
  PienaPage *page;
  PienaDialog *dialog;
  PienaCell cell;
  PienaGameCoordinates coordinates;
  PienaMixedField *index[2]; /* Pie and Na, or the column and row */
  PienaMixedField *pixel[2]; /* NULL without game coordinates */
  GtkWidget *note;
} Destination;

static void
free_destination (gpointer destination, GClosure *closure)
{
  g_free (destination);
}

static void
show_pair (PienaMixedField **fields, double first, double second)
{
  piena_mixed_field_show_number (fields[0], first, FALSE);
  piena_mixed_field_show_number (fields[1], second, FALSE);
}

static void
show_index (Destination *self, PienaPoint point)
{
  PienaIndex index = piena_game_coordinates_get_index (&self->coordinates, self->cell, point);

  show_pair (self->index, index.column, index.row);
}

static void
show_pixel (Destination *self, PienaPoint point)
{
  PienaPoint pixel = piena_node_grid_to_pixel (&self->coordinates.nodes, point);

  show_pair (self->pixel, pixel.x, pixel.y);
}

static PienaPoint
get_centre (const Destination *self)
{
  PienaMap *map = piena_page_get_map (self->page);

  return piena_grid_project (piena_map_get_grid (map), piena_cell_centre (self->cell),
                             piena_map_get_level (map, self->cell));
}

static void
check_destination (Destination *self)
{
  gboolean exists = piena_grid_contains (piena_map_get_grid (piena_page_get_map (self->page)), self->cell);

  gtk_widget_set_visible (self->note, !exists);
  g_object_set (self->dialog, "can-accept", exists, NULL);
}

static void
index_edited (PienaMixedField *field, gpointer data)
{
  Destination *self = data;
  PienaIndex index = { (int) piena_mixed_field_get_number (self->index[0]),
                       (int) piena_mixed_field_get_number (self->index[1]) };

  self->cell = self->pixel[0] ? piena_game_coordinates_get_cell (&self->coordinates,
                                                                 piena_page_get_scene (self->page), index)
                              : PIENA_CELL (index.column, index.row);
  if (self->pixel[0])
    show_pixel (self, self->coordinates.has_nodes
                          ? piena_node_grid_get_centre (&self->coordinates.nodes, index)
                          : get_centre (self));
  check_destination (self);
}

static void
pixel_edited (PienaMixedField *field, gpointer data)
{
  Destination *self = data;
  PienaPoint pixel = { piena_mixed_field_get_number (self->pixel[0]),
                       piena_mixed_field_get_number (self->pixel[1]) };
  PienaPoint point = piena_node_grid_from_pixel (&self->coordinates.nodes, pixel);

  self->cell = piena_spot_cell (piena_scene_pick_ground (piena_page_get_scene (self->page), point));
  show_index (self, point);
  check_destination (self);
}

/* The view goes there, and the cell is selected so that it stands out. */
static void
go (Destination *destination)
{
  PienaMap *map = piena_page_get_map (destination->page);
  PienaEditor *editor = piena_page_get_editor (destination->page);
  PienaCell cell = destination->cell;
  PienaCells *cells = piena_cells_new ();

  piena_cells_set (cells, cell, 1);
  piena_editor_select_objects (editor, NULL, 0);
  piena_editor_select_cells (editor, cells);
  piena_canvas_set_centre (
      piena_page_get_canvas (destination->page),
      piena_grid_project (piena_map_get_grid (map), piena_cell_centre (cell),
                          piena_map_get_level (map, cell)
                              + piena_editor_get_level (piena_page_get_editor (destination->page))));
  gtk_widget_grab_focus (GTK_WIDGET (piena_page_get_canvas (destination->page)));
}

static void
add_cell_fields (Destination *self, PienaForm *form)
{
  PienaArea all = piena_grid_get_area (piena_map_get_grid (piena_page_get_map (self->page)));

  self->cell = PIENA_CELL (CLAMP (self->cell.pie, all.pie, all.pie + all.n_pie - 1),
                           CLAMP (self->cell.na, all.na, all.na + all.n_na - 1));
  self->index[0] = piena_mixed_field_new (
      piena_form_add (form, _ ("Pie"), _ ("Cells down to the right from the top vertex"),
                      piena_spin_new (self->cell.pie, all.pie, all.pie + all.n_pie - 1, 0)),
      index_edited, self);
  self->index[1] = piena_mixed_field_new (
      piena_form_add (form, _ ("Na"), _ ("Cells down to the left from the top vertex"),
                      piena_spin_new (self->cell.na, all.na, all.na + all.n_na - 1, 0)),
      index_edited, self);
}

static void
add_game_fields (Destination *self, PienaForm *form)
{
  for (int i = 0; i < 2; i++)
    self->index[i] = piena_mixed_field_new (piena_form_add (form, i ? _ ("Row") : _ ("Column"),
                                                            _ ("Its place in the exported grid"),
                                                            piena_spin_new (0, -MAX_NUMBER, MAX_NUMBER, 0)),
                                            index_edited, self);
  for (int i = 0; i < 2; i++)
    self->pixel[i] = piena_mixed_field_new (piena_form_add (form, i ? _ ("Game y") : _ ("Game x"),
                                                            _ ("A pixel of the export"),
                                                            piena_spin_new (0, -MAX_NUMBER, MAX_NUMBER, 0)),
                                            pixel_edited, self);
  show_index (self, get_centre (self));
  show_pixel (self, get_centre (self));
}

void
piena_go_to_cell (PienaWindow *window, PienaPage *page)
{
  const PienaGameCoordinates *coordinates = piena_page_get_game_coordinates (page);
  Destination *self = g_new0 (Destination, 1);
  PienaForm *form = piena_form_new ();

  self->page = page;
  self->cell = piena_spot_cell (piena_toolbox_pick_spot (
      piena_page_get_toolbox (page), piena_canvas_get_centre (piena_page_get_canvas (page))));
  if (coordinates)
    self->coordinates = *coordinates;
  (coordinates ? add_game_fields : add_cell_fields) (self, form);
  self->note = piena_form_add (form, NULL, NULL, piena_note_new (_ ("That cell is not on the map.")));
  self->dialog = piena_dialog_new (_ ("Go to Cell"), _ ("_Go"), GTK_WIDGET (form));

  g_signal_connect_data (self->dialog, "accepted", G_CALLBACK (go), self, free_destination,
                         G_CONNECT_SWAPPED);
  check_destination (self);
  gtk_window_set_default_size (GTK_WINDOW (self->dialog), 260, -1);
  piena_dialog_present (self->dialog, GTK_WIDGET (window));
}
