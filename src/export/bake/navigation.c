#include "export/bake/navigation.h"

#include "export/bake/entity.h"

#include <math.h>

/* The mesh is made of patches, on a lattice twice as fine as the map's. A patch with two odd numbers is the
 * middle of a cell, one with two even numbers lies around a vertex, and the others lie across edges. */
typedef struct
{
  const PienaPlanes *planes;
  int plane;
  PienaCells *patches;
  GArray *links;
} Mesher;

static PienaCell
get_middle (PienaCell cell)
{
  return PIENA_CELL (2 * cell.pie + 1, 2 * cell.na + 1);
}

/* The top vertex of @patch. */
static PienaSpot
get_spot (PienaCell patch)
{
  return PIENA_SPOT ((patch.pie >> 1) + (patch.pie & 1 ? PIENA_NAVIGATION_MARGIN : -PIENA_NAVIGATION_MARGIN),
                     (patch.na >> 1) + (patch.na & 1 ? PIENA_NAVIGATION_MARGIN : -PIENA_NAVIGATION_MARGIN));
}

static void
add_cell (PienaCell cell, guint32 floor, gpointer data)
{
  Mesher *mesher = data;

  piena_cells_set (mesher->patches, get_middle (cell), TRUE);
  for (int edge = 1; edge <= 2; edge++)
    {
      PienaPlaneStep step = piena_planes_step (mesher->planes, PIENA_PLACE (cell, (int) floor - 1), edge);
      PienaNavigationLink link = { PIENA_NAVIGATION_STEP, cell,       step.place.cell,
                                   mesher->plane,         step.plane, step.door };

      if (step.plane == mesher->plane && !step.door)
        piena_cells_set (mesher->patches, piena_cell_across (get_middle (cell), edge), TRUE);
      else if (step.plane >= 0)
        g_array_append_val (mesher->links, link);
    }
}

static int
count_neighbours (const PienaCells *patches, PienaCell patch)
{
  int count = 0;

  for (int edge = 0; edge < 4; edge++)
    count += piena_cells_get (patches, piena_cell_across (patch, edge)) != 0;
  return count;
}

/* As in the walk grid, one can cut a corner only if both ways round it are open. */
static void
add_vertex (PienaCell cell, guint32 floor, gpointer patches)
{
  PienaCell patch = { 2 * cell.pie, 2 * cell.na };

  if (count_neighbours (patches, patch) == 4)
    piena_cells_set (patches, patch, TRUE);
}

/* Narrows the shares of a line that lie between two bounds of one axis. */
static void
clip_axis (double from, double to, double low, double high, double *enters, double *leaves)
{
  if (from == to)
    *leaves = from > low && from < high ? *leaves : -1;
  else
    {
      double a = (low - from) / (to - from), b = (high - from) / (to - from);

      *enters = fmax (*enters, fmin (a, b));
      *leaves = fmin (*leaves, fmax (a, b));
    }
}

static gboolean
overlaps (const GArray *outline, PienaCell patch)
{
  const PienaSpot *corners = &g_array_index (outline, PienaSpot, 0);
  PienaSpot low = get_spot (patch), high = get_spot (PIENA_CELL (patch.pie + 1, patch.na + 1));

  for (guint i = 0; i < outline->len; i++)
    {
      PienaSpot from = corners[i], to = corners[(i + 1) % outline->len];
      double enters = 0, leaves = 1;

      clip_axis (from.pie, to.pie, low.pie, high.pie, &enters, &leaves);
      clip_axis (from.na, to.na, low.na, high.na, &enters, &leaves);
      if (enters < leaves)
        return TRUE;
    }
  return piena_polygon_contains (corners, outline->len, PIENA_SPOT (patch.pie / 2.0, patch.na / 2.0));
}

/* A cell whose centre @outline covers goes with all patches around it. The middle of any other cell stays. */
static void
cut_shape (PienaCells *patches, const GArray *outline)
{
  PienaArea area = { 0 };

  for (guint i = 0; i < outline->len; i++)
    {
      PienaCell middle = get_middle (piena_spot_cell (g_array_index (outline, PienaSpot, i)));

      area = piena_area_union (area, PIENA_AREA (middle.pie - 1, middle.na - 1, 3, 3));
    }
  PIENA_FOR_CELLS (patch, area)
    if (!(patch.pie & patch.na & 1))
      {
        if (overlaps (outline, patch))
          piena_cells_set (patches, patch, FALSE);
      }
    else if (piena_polygon_contains (&g_array_index (outline, PienaSpot, 0), outline->len,
                                     PIENA_SPOT (patch.pie / 2.0, patch.na / 2.0)))
      PIENA_FOR_CELLS (around, PIENA_AREA (patch.pie - 1, patch.na - 1, 3, 3))
        piena_cells_set (patches, around, FALSE);
}

static gboolean
is_filled (const guint32 *values, int pie, int na, int count)
{
  for (int i = 0; i < count; i++)
    if (!values[na * PIENA_CHUNK_SIZE + pie + i])
      return FALSE;
  return TRUE;
}

/* No rectangle leaves its chunk, so an edit changes only the polygons near it. */
static void
merge_chunk (const PienaCells *patches, PienaArea chunk, GArray *rectangles)
{
  guint32 values[PIENA_CHUNK_CELLS];

  piena_cells_read (patches, chunk, values);
  PIENA_FOR_CELLS (first, PIENA_AREA (0, 0, PIENA_CHUNK_SIZE, PIENA_CHUNK_SIZE))
    {
      PienaArea found = { chunk.pie + first.pie, chunk.na + first.na, 0, 1 };

      while (first.pie + found.n_pie < PIENA_CHUNK_SIZE
             && is_filled (values, first.pie + found.n_pie, first.na, 1))
        found.n_pie++;
      if (found.n_pie == 0)
        continue;
      while (first.na + found.n_na < PIENA_CHUNK_SIZE
             && is_filled (values, first.pie, first.na + found.n_na, found.n_pie))
        found.n_na++;
      PIENA_FOR_CELLS (patch, found)
        values[piena_chunk_offset (patch)] = FALSE;
      g_array_append_val (rectangles, found);
    }
}

/* @numbers has the position of each vertex of the mesh, plus 1. */
static GArray *
list_vertices (const PienaCells *numbers, PienaArea rectangle)
{
  GArray *polygon = g_array_new (FALSE, FALSE, sizeof (guint));
  PienaCell vertex = { rectangle.pie, rectangle.na };

  for (int side = 0; side < 4; side++)
    for (int i = 0; i < (side % 2 ? rectangle.n_na : rectangle.n_pie); i++)
      {
        guint number = piena_cells_get (numbers, vertex);

        if (number-- > 0)
          g_array_append_val (polygon, number);
        vertex = piena_cell_across (vertex, (side + 1) % 4);
      }
  return polygon;
}

static PienaNavigationMesh
merge_patches (const PienaCells *patches)
{
  PienaNavigationMesh mesh = { g_array_new (FALSE, FALSE, sizeof (PienaSpot)),
                               g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref) };
  g_autoptr (GArray) chunks = piena_cells_list_chunks (patches);
  g_autoptr (GArray) rectangles = g_array_new (FALSE, FALSE, sizeof (PienaArea));
  g_autoptr (PienaCells) numbers = piena_cells_new ();

  for (guint i = 0; i < chunks->len; i++)
    merge_chunk (patches, g_array_index (chunks, PienaArea, i), rectangles);
  for (guint i = 0; i < 4 * rectangles->len; i++)
    {
      PienaArea rectangle = g_array_index (rectangles, PienaArea, i / 4);
      PienaCell vertex = { rectangle.pie + (i & 1 ? rectangle.n_pie : 0),
                           rectangle.na + (i & 2 ? rectangle.n_na : 0) };
      PienaSpot spot = get_spot (vertex);

      if (piena_cells_get (numbers, vertex))
        continue;
      g_array_append_val (mesh.vertices, spot);
      piena_cells_set (numbers, vertex, mesh.vertices->len);
    }
  for (guint i = 0; i < rectangles->len; i++)
    g_ptr_array_add (mesh.polygons, list_vertices (numbers, g_array_index (rectangles, PienaArea, i)));
  return mesh;
}

static void
add_teleports (GArray *links, const PienaBakedMap *baked, const PienaPlanes *planes)
{
  const GPtrArray *teleports = piena_object_index_list (baked->object_index, PIENA_ROLE_TELEPORT);

  for (guint i = 0; i < teleports->len; i++)
    {
      guint id = ((const PienaObject *) teleports->pdata[i])->id;
      g_autoptr (PienaEntity) entity = id ? piena_entity_new (baked, id) : NULL;

      for (guint j = 0; entity && entity->has_arrival && entity->entrances && j < entity->entrances->len; j++)
        {
          PienaBakedPlace from = g_array_index (entity->entrances, PienaBakedPlace, j), to = entity->arrival;
          PienaNavigationLink link = { PIENA_NAVIGATION_TELEPORT,
                                       from.cell,
                                       to.cell,
                                       piena_planes_find_at_level (planes, from.cell, from.level),
                                       piena_planes_find_at_level (planes, to.cell, to.level),
                                       id };

          g_array_append_val (links, link);
        }
    }
}

static gboolean
is_on_mesh (const GPtrArray *all_patches, int plane, PienaCell cell)
{
  return plane >= 0 && piena_cells_get (all_patches->pdata[plane], get_middle (cell));
}

static void
clear_mesh (gpointer data)
{
  PienaNavigationMesh *mesh = data;

  g_array_unref (mesh->vertices);
  g_ptr_array_unref (mesh->polygons);
}

PienaNavigation *
piena_navigation_new (const PienaBakedMap *baked, const PienaPlanes *planes, PienaProgress *progress,
                      GError **error)
{
  g_autoptr (PienaNavigation) self = g_new0 (PienaNavigation, 1);
  g_autoptr (GPtrArray) all_patches = g_ptr_array_new_with_free_func ((GDestroyNotify) piena_cells_free);
  g_autoptr (GArray) links = g_array_new (FALSE, FALSE, sizeof (PienaNavigationLink));

  self->meshes = g_array_new (FALSE, FALSE, sizeof (PienaNavigationMesh));
  self->links = g_array_new (FALSE, FALSE, sizeof (PienaNavigationLink));
  g_array_set_clear_func (self->meshes, clear_mesh);
  for (guint i = 0; i < planes->list->len; i++)
    {
      const PienaPlane *plane = planes->list->pdata[i];

      if (g_cancellable_set_error_if_cancelled (piena_progress_get_cancellable (progress), error))
        return NULL;

      Mesher mesher = { planes, (int) i, piena_cells_new (), links };
      g_ptr_array_add (all_patches, mesher.patches);
      piena_cells_foreach (plane->floors, add_cell, &mesher);
      piena_cells_foreach (plane->floors, add_vertex, mesher.patches);
      for (guint j = 0; j < plane->shapes->len; j++)
        cut_shape (mesher.patches, g_array_index (plane->shapes, PienaPlaneShape, j).outline);

      PienaNavigationMesh mesh = merge_patches (mesher.patches);
      g_array_append_val (self->meshes, mesh);
    }
  add_teleports (links, baked, planes);
  for (guint i = 0; i < links->len; i++)
    {
      const PienaNavigationLink *link = &g_array_index (links, PienaNavigationLink, i);

      if (is_on_mesh (all_patches, link->from_plane, link->from)
          && is_on_mesh (all_patches, link->to_plane, link->to))
        g_array_append_vals (self->links, link, 1);
    }
  return g_steal_pointer (&self);
}

void
piena_navigation_free (PienaNavigation *self)
{
  g_array_unref (self->meshes);
  g_array_unref (self->links);
  g_free (self);
}
