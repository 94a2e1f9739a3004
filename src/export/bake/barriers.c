#include "export/bake/barriers.h"

/* Lines run between vertices, each of which goes by the cell whose top vertex it is. A line's direction is
 * that of piena_cell_across(), so the edge with the number n runs clockwise in the direction n + 1. */
typedef struct
{
  const PienaPlanes *planes;
  int plane;
  PienaCells *borders; /* for each vertex, a bit for each direction in which a border leaves it */
  PienaCells *walls;   /* likewise; each wall is marked from both of its ends */
  GArray *barriers;
} Tracer;

static PienaCell
get_corner (PienaCell cell, int corner)
{
  return PIENA_CELL (cell.pie + (corner == 1 || corner == 2), cell.na + (corner >= 2));
}

static void
flip (PienaCells *lines, PienaCell vertex, int direction)
{
  piena_cells_set (lines, vertex, piena_cells_get (lines, vertex) ^ 1 << direction);
}

static PienaBarrier *
add_barrier (Tracer *tracer, PienaBarrierType type, guint object)
{
  PienaBarrier barrier = { type, tracer->plane, g_array_new (FALSE, FALSE, sizeof (PienaSpot)), FALSE,
                           object };

  g_array_append_val (tracer->barriers, barrier);
  return &g_array_index (tracer->barriers, PienaBarrier, tracer->barriers->len - 1);
}

static void
add_corner (PienaBarrier *barrier, PienaCell vertex)
{
  PienaSpot spot = piena_cell_spot (vertex);

  g_array_append_val (barrier->corners, spot);
}

static void
mark_cell (PienaCell cell, guint32 floor, gpointer data)
{
  Tracer *tracer = data;
  const PienaPlane *plane = tracer->planes->list->pdata[tracer->plane];

  for (int edge = 0; edge < 4; edge++)
    {
      PienaPlaneStep step = piena_planes_step (tracer->planes, PIENA_PLACE (cell, (int) floor - 1), edge);

      if (step.plane < 0)
        flip (piena_cells_get (plane->floors, step.place.cell) ? tracer->walls : tracer->borders,
              get_corner (cell, edge), (edge + 1) % 4);
      else if (step.door && (step.plane != tracer->plane || edge == 1 || edge == 2))
        {
          PienaBarrier *barrier = add_barrier (tracer, PIENA_BARRIER_DOOR, step.door);

          add_corner (barrier, get_corner (cell, edge));
          add_corner (barrier, get_corner (cell, (edge + 1) % 4));
        }
    }
}

/* A border turns right if it can, so that two never cross where cells touch at a corner. A wall goes straight
 * on if it can. */
static int
choose_direction (PienaBarrierType type, guint32 ways, int direction)
{
  static const int turns[2][3] = { { 1, 0, 3 }, { 0, 1, 3 } };

  for (int i = 0; i < 3; i++)
    {
      int next = (direction + turns[type == PIENA_BARRIER_WALL][i]) % 4;

      if (ways >> next & 1)
        return next;
    }
  return -1;
}

/* Follows a line of @lines from @start as far as it goes, and takes it out of them. */
static void
trace (Tracer *tracer, PienaBarrierType type, PienaCells *lines, PienaCell start)
{
  PienaBarrier *barrier = add_barrier (tracer, type, 0);
  int first = g_bit_nth_lsf (piena_cells_get (lines, start), -1), last = -1;
  PienaCell vertex = start;

  for (int direction = first; direction >= 0 && !barrier->is_closed;
       direction = choose_direction (type, piena_cells_get (lines, vertex), direction))
    {
      if (direction != last)
        add_corner (barrier, vertex);
      last = direction;
      flip (lines, vertex, direction);
      vertex = piena_cell_across (vertex, direction);
      if (type == PIENA_BARRIER_WALL)
        flip (lines, vertex, (direction + 2) % 4);
      barrier->is_closed = piena_cell_equal (vertex, start);
    }
  if (!barrier->is_closed)
    add_corner (barrier, vertex);
  else if (last == first)
    g_array_remove_index (barrier->corners, 0);
}

static gboolean
is_loose_end (PienaBarrierType type, const PienaCells *lines, PienaCell vertex)
{
  int leaving = __builtin_popcount (piena_cells_get (lines, vertex)), arriving = 0;

  if (type == PIENA_BARRIER_WALL)
    return leaving % 2;
  for (int direction = 0; direction < 4; direction++)
    arriving += piena_cells_get (lines, piena_cell_across (vertex, direction)) >> (direction + 2) % 4 & 1;
  return leaving > arriving;
}

static void
list_vertex (PienaCell vertex, guint32 ways, gpointer vertices)
{
  g_array_append_val (vertices, vertex);
}

/* Lines with ends go first, so that none is begun in its middle. */
static void
trace_all (Tracer *tracer, PienaBarrierType type, PienaCells *lines)
{
  g_autoptr (GArray) vertices = g_array_new (FALSE, FALSE, sizeof (PienaCell));

  piena_cells_foreach (lines, list_vertex, vertices);
  for (guint i = 0; i < vertices->len; i++)
    while (is_loose_end (type, lines, g_array_index (vertices, PienaCell, i)))
      trace (tracer, type, lines, g_array_index (vertices, PienaCell, i));
  for (guint i = 0; i < vertices->len; i++)
    while (piena_cells_get (lines, g_array_index (vertices, PienaCell, i)))
      trace (tracer, type, lines, g_array_index (vertices, PienaCell, i));
}

static void
clear_barrier (gpointer barrier)
{
  g_array_unref (((PienaBarrier *) barrier)->corners);
}

GArray *
piena_bake_barriers (const PienaPlanes *planes, PienaProgress *progress, GError **error)
{
  g_autoptr (GArray) barriers = g_array_new (FALSE, FALSE, sizeof (PienaBarrier));

  g_array_set_clear_func (barriers, clear_barrier);
  for (guint i = 0; i < planes->list->len; i++)
    {
      const PienaPlane *plane = planes->list->pdata[i];
      g_autoptr (PienaCells) borders = piena_cells_new ();
      g_autoptr (PienaCells) walls = piena_cells_new ();
      Tracer tracer = { planes, (int) i, borders, walls, barriers };

      if (g_cancellable_set_error_if_cancelled (piena_progress_get_cancellable (progress), error))
        return NULL;
      piena_cells_foreach (plane->floors, mark_cell, &tracer);
      trace_all (&tracer, PIENA_BARRIER_BORDER, borders);
      trace_all (&tracer, PIENA_BARRIER_WALL, walls);
      for (guint j = 0; j < plane->shapes->len; j++)
        {
          const PienaPlaneShape *shape = &g_array_index (plane->shapes, PienaPlaneShape, j);
          PienaBarrier barrier = { PIENA_BARRIER_SHAPE, (int) i, g_array_ref (shape->outline), TRUE,
                                   shape->object };

          g_array_append_val (barriers, barrier);
        }
    }
  return g_steal_pointer (&barriers);
}
