#include "formats/tiled/read/resize.h"

#include "formats/tiled/mapping/coordinates.h"
#include "formats/tiled/mapping/metadata.h"
#include "model/references.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define TOLERANCE 0.02 /* cells */
#define MAX_VOTES 32

typedef struct
{
  const PienaGrid *grid;
  PienaCells *moved;
  PienaCell shift;
} Move;

/* The PienaSpots by which the objects that note their positions have moved. */
static GArray *
list_moves (PienaMapReader *reader)
{
  GArray *moves = g_array_new (FALSE, FALSE, sizeof (PienaSpot));
  double noted[2];

  for (guint i = 0; i < reader->object_groups->len; i++)
    PIENA_FOR_NODES (node, g_array_index (reader->object_groups, PienaObjectGroup, i).objects)
      if (piena_metadata_take_numbers (node, "piena:at", noted, 2) && moves->len < MAX_VOTES)
        {
          PienaSpot now =
              piena_tiled_read_distance (reader->grid, PIENA_POINT (piena_node_get_number (node, "x", 0),
                                                                    piena_node_get_number (node, "y", 0)));

          g_array_append_vals (moves, &PIENA_SPOT (now.pie - noted[0], now.na - noted[1]), 1);
        }
  return moves;
}

/* Returns how many of @moves agree on *@shift; 0 unless that is most of them. */
static guint
vote (const GArray *moves, PienaCell *shift)
{
  for (guint i = 0; i < moves->len; i++)
    {
      PienaSpot whole = { round (g_array_index (moves, PienaSpot, i).pie),
                          round (g_array_index (moves, PienaSpot, i).na) };
      guint count = 0;

      for (guint k = 0; k < moves->len; k++)
        count += fabs (g_array_index (moves, PienaSpot, k).pie - whole.pie) < TOLERANCE
                 && fabs (g_array_index (moves, PienaSpot, k).na - whole.na) < TOLERANCE;
      if (2 * count > moves->len && fabs (whole.pie) + fabs (whole.na) <= 4 * PIENA_MAX_MAP_SIZE)
        {
          *shift = PIENA_CELL (whole.pie, whole.na);
          return count;
        }
    }
  return 0;
}

static void
move_cell (PienaCell cell, guint32 value, gpointer data)
{
  const Move *move = data;

  cell = PIENA_CELL (cell.pie + move->shift.pie, cell.na + move->shift.na);
  if (piena_grid_contains (move->grid, cell))
    piena_cells_set (move->moved, cell, value);
}

static void
clear_cell (PienaCell cell, guint32 value, gpointer cells)
{
  piena_cells_set (cells, cell, 0);
}

static void
move_cells (const PienaGrid *grid, PienaCells *cells, PienaCell shift)
{
  g_autoptr (PienaCells) old = piena_cells_copy (cells);

  piena_cells_foreach (old, clear_cell, cells);
  piena_cells_foreach (old, move_cell, &(Move){ grid, cells, shift });
}

PienaCell
piena_tiled_follow_resize (PienaMapReader *reader)
{
  const PienaGrid *grid = reader->grid;
  PienaCell shift = { 0, 0 };
  double size[2];

  if (!piena_metadata_take_numbers (reader->tree->root, "piena:size", size, 2)
      || (size[0] == grid->width && size[1] == grid->height) || grid->shape == PIENA_SHAPE_INFINITE)
    return shift;

  /* Tiled moves a staggered map by rows, and after an odd number of them every other one lies half a cell
   * off. */
  g_autoptr (GArray) moves = list_moves (reader);
  if (vote (moves, &shift) < 2 || (grid->stagger != PIENA_STAGGER_NONE && (shift.pie + shift.na) % 2))
    piena_io_warn (&reader->tree->io,
                   _ ("The map was resized in Tiled, which does not move elevation, walk layers and cells in "
                      "properties. Check that they still lie on the right cells."));

  g_autoptr (GPtrArray) layers = piena_map_list_layers (reader->map);
  move_cells (grid, piena_map_get_elevation (reader->map), shift);
  for (guint i = 0; i < layers->len; i++)
    if (piena_layer_get_layer_type (layers->pdata[i]) == PIENA_LAYER_WALK)
      move_cells (grid, piena_layer_get_cells (layers->pdata[i]), shift);
  return shift;
}

static PienaReferenceAction
shift_reference (PienaReference *reference, gpointer data)
{
  const PienaCell *shift = data;

  if (reference->map)
    return PIENA_REFERENCE_KEEP;
  reference->cell = PIENA_CELL (reference->cell.pie + shift->pie, reference->cell.na + shift->na);
  return PIENA_REFERENCE_CHANGE;
}

void
piena_tiled_shift_cell_references (PienaMap *map, PienaCell shift)
{
  if (shift.pie || shift.na)
    piena_map_rewrite_references (map, &(PienaVisitor){ PIENA_REFERENCE_CELL, shift_reference, &shift }, NULL,
                                  NULL);
}
