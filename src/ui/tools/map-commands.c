#include "ui/tools/map-commands.h"

#include "ui/shell/commands.h"
#include "ui/tools/extent-dialog.h"
#include "ui/tools/solid-dialog.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/form.h"

#include <glib/gi18n.h>

static gboolean
has_cells (PienaPage *page)
{
  return !piena_cells_is_empty (piena_editor_get_cells (piena_page_get_editor (page)));
}

static void
crop (PienaWindow *window, PienaPage *page)
{
  PienaMap *map = piena_page_get_map (page);
  PienaMargins margins = piena_margins_around (map, piena_editor_get_cells (piena_page_get_editor (page)));
  g_autoptr (GError) error = NULL;
  PienaExtent extent;

  if (piena_extent_from_margins (map, margins, &extent, &error))
    piena_page_set_extent (page, &extent, _ ("Crop Map"));
  else
    piena_window_say (window, error->message);
}

typedef struct
{
  PienaPage *page;
  PienaDialog *dialog;
  GtkWidget *pie, *na, *note;
} Destination;

static void
free_destination (gpointer destination, GClosure *closure)
{
  g_free (destination);
}

static PienaCell
get_destination (const Destination *destination)
{
  return PIENA_CELL (gtk_spin_button_get_value_as_int (GTK_SPIN_BUTTON (destination->pie)),
                     gtk_spin_button_get_value_as_int (GTK_SPIN_BUTTON (destination->na)));
}

static void
check_destination (Destination *destination)
{
  gboolean exists = piena_grid_contains (piena_map_get_grid (piena_page_get_map (destination->page)),
                                         get_destination (destination));

  gtk_widget_set_visible (destination->note, !exists);
  g_object_set (destination->dialog, "can-accept", exists, NULL);
}

/* The view goes there, and the cell is selected so that it stands out. */
static void
go (Destination *destination)
{
  PienaMap *map = piena_page_get_map (destination->page);
  PienaEditor *editor = piena_page_get_editor (destination->page);
  PienaCell cell = get_destination (destination);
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
go_to_cell (PienaWindow *window, PienaPage *page)
{
  PienaArea all = piena_grid_get_area (piena_map_get_grid (piena_page_get_map (page)));
  PienaCell here = piena_spot_cell (piena_toolbox_pick_spot (
      piena_page_get_toolbox (page), piena_canvas_get_centre (piena_page_get_canvas (page))));
  Destination *destination = g_new (Destination, 1);
  PienaForm *form = piena_form_new ();

  destination->page = page;
  destination->pie = piena_form_add (form, _ ("Pie"), _ ("Cells down to the right from the top vertex"),
                                     piena_spin_new (here.pie, all.pie, all.pie + all.n_pie - 1, 0));
  destination->na = piena_form_add (form, _ ("Na"), _ ("Cells down to the left from the top vertex"),
                                    piena_spin_new (here.na, all.na, all.na + all.n_na - 1, 0));
  destination->note = piena_form_add (form, NULL, NULL, piena_note_new (_ ("That cell is not on the map.")));
  destination->dialog = piena_dialog_new (_ ("Go to Cell"), _ ("_Go"), GTK_WIDGET (form));

  g_signal_connect_swapped (destination->pie, "value-changed", G_CALLBACK (check_destination), destination);
  g_signal_connect_swapped (destination->na, "value-changed", G_CALLBACK (check_destination), destination);
  g_signal_connect_data (destination->dialog, "accepted", G_CALLBACK (go), destination, free_destination,
                         G_CONNECT_SWAPPED);
  check_destination (destination);
  gtk_window_set_default_size (GTK_WINDOW (destination->dialog), 260, -1);
  piena_dialog_present (destination->dialog, GTK_WIDGET (window));
}

static const PienaCommand commands[] = {
  { "resize-map", N_ ("_Resize Map…"), "map.size", NULL, .run = piena_extent_dialog_resize },
  { "crop-map", N_ ("Crop to _Selection"), "map.size", NULL, crop, .enabled = has_cells },
  { "shift-map", N_ ("Shif_t Contents…"), "map.size", NULL, .run = piena_extent_dialog_shift },
  { "go-to-cell", N_ ("_Go to Cell…"), "map.size", "<Control>l", .run = go_to_cell },
  { "what-blocks", N_ ("What Bl_ocks…"), "map.properties", NULL, .run = piena_solid_dialog_present },
};

void
piena_map_commands_attach (PienaWindow *window)
{
  piena_commands_add (window, commands, G_N_ELEMENTS (commands));
}
