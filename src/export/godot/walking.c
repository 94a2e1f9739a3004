#include "export/godot/walking.h"

#include "export/bake/barriers.h"
#include "export/bake/navigation.h"
#include "play/walk/covers.h"
#include "play/walk/path.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MAX_PLANES 32 /* Godot's physics layers */
#define NO_PLACE G_MININT16

/* Navigation layers. An agent that is not told otherwise uses the first, and so stays on the ground. */
#define GROUND_LAYER 1u
#define TELEPORT_LAYER (1u << 30)
#define STOREYS_LAYER (1u << 31)

typedef struct
{
  PienaGodotWriter *writer;
  const PienaPlane *plane;
  GString *slopes, *landings;
} Stairs;

static void
note_levels (PienaCell cell, guint32 number, gpointer data)
{
  PienaGodotWriter *self = data;
  PienaWalkFloor floor = piena_walk_grid_get (self->planes->walk, PIENA_PLACE (cell, (int) number - 1));

  for (int i = 0; i < 4; i++)
    {
      int level = (int) ceil ((double) (floor.height + floor.corners[i]) / PIENA_SUBLEVELS);

      self->lowest_level = MIN (self->lowest_level, level);
      self->highest_level = MAX (self->highest_level, level);
    }
}

gboolean
piena_godot_bake_planes (PienaGodotWriter *self, PienaProgress *progress, GError **error)
{
  self->planes = piena_planes_new (self->baked, progress, error);
  if (!self->planes)
    return FALSE;
  if (self->planes->list->len > MAX_PLANES)
    return piena_io_fail (self->io, error, PIENA_FORMAT_ERROR_LIMIT, 0,
                          _ ("Godot has physics layers for %d storeys and decks, and this map has %u."),
                          MAX_PLANES, self->planes->list->len);
  for (guint i = 0; i < self->planes->list->len; i++)
    piena_cells_foreach (((PienaPlane *) self->planes->list->pdata[i])->floors, note_levels, self);
  return TRUE;
}

static void
append_place (GString *text, PienaCell cell, int plane)
{
  g_string_append_printf (text, "Vector3i(%d, %d, %d)", cell.pie, cell.na, MAX (plane, 0));
}

void
piena_godot_append_place (const PienaGodotWriter *self, GString *text, PienaPlace place)
{
  double level = piena_walk_grid_get_level (piena_object_index_get_walk (self->baked->object_index), place);

  append_place (text, place.cell, piena_planes_find_at_level (self->planes, place.cell, level));
}

/* Begins the item for @cell in the text of a Dictionary. */
static GString *
begin_item (GString *items, PienaCell cell)
{
  piena_godot_append_cell (g_string_append (items, items->len ? ", " : ""), cell);
  return g_string_append (items, ": ");
}

static void
note_landings (const Stairs *stairs, PienaPlace place)
{
  const PienaPlanes *planes = stairs->writer->planes;
  g_autoptr (GString) ends = g_string_new (NULL);

  for (guint i = 0; i < planes->list->len; i++)
    {
      const PienaPlane *plane = planes->list->pdata[i];
      int storey = piena_to_sublevels (plane->storey);
      PienaPlace landing;

      if (plane->deck > 0 || !piena_path_find_landing (planes->walk, place, storey, &landing))
        continue;
      g_string_append_printf (ends, "%s%d: ", ends->len ? ", " : "", storey);
      append_place (ends, landing.cell, piena_planes_find (planes, landing));
    }
  if (ends->len > 0)
    g_string_append_printf (begin_item (stairs->landings, place.cell), "{%s}", ends->str);
}

static void
note_stairs (PienaCell cell, guint32 number, gpointer data)
{
  const Stairs *stairs = data;
  PienaPlace place = { cell, (int) number - 1 };
  PienaWalkFloor floor = piena_walk_grid_get (stairs->writer->planes->walk, place);

  if (floor.is_slope)
    g_string_append_printf (begin_item (stairs->slopes, cell), "Vector4(%d, %d, %d, %d)", floor.corners[0],
                            floor.corners[1], floor.corners[2], floor.corners[3]);
  if (floor.is_slope || floor.is_step)
    note_landings (stairs, place);
}

/* Four numbers for each cell around the plane's places; plane.gd reads them. */
static void
put_places (PienaGodotWriter *self, const PienaPlane *plane)
{
  PienaWalkGrid *walk = self->planes->walk,
                *own_walk = piena_object_index_get_walk (self->baked->object_index);
  PienaArea area = piena_cells_get_area (plane->floors);
  g_autoptr (GByteArray) bytes = g_byte_array_new ();

  PIENA_FOR_CELLS (cell, area)
    {
      PienaPlace place = { cell, (int) piena_cells_get (plane->floors, cell) - 1 };
      int numbers[4] = { NO_PLACE, -1 };

      if (place.floor >= 0)
        {
          PienaWalkFloor floor = piena_walk_grid_get (walk, place);
          const PienaIndexedRoom *room = piena_room_index_find (
              self->rooms->index,
              piena_walk_grid_get_place (own_walk, cell, piena_walk_grid_get_level (walk, place)));

          numbers[0] = floor.height;
          numbers[1] = room && room->number < self->rooms->interiors->len ? (int) room->number : -1;
          numbers[2] = floor.storey;
          numbers[3] = floor.walk == PIENA_WALK_HIDDEN ? 0 : floor.walk == PIENA_WALK_SEE_THROUGH ? 50 : 100;
        }
      piena_godot_pack_shorts (bytes, numbers, G_N_ELEMENTS (numbers));
    }
  piena_godot_put (self->nodes, "area", "Rect2i(%d, %d, %d, %d)", area.pie, area.na, area.n_pie, area.n_na);
  piena_godot_put_bytes (self->nodes, "places", bytes);
}

/* Godot joins the regions of a navigation map wherever they overlap. So each plane but the ground has a place
 * of its own, below the map. */
static PienaPoint
get_navigation_offset (const PienaGodotWriter *self, int plane)
{
  PienaMap *map = self->baked->map;
  PienaRect bounds =
      piena_grid_area_bounds (piena_map_get_grid (map), piena_area_grow (self->planes->area, 1));

  return PIENA_POINT (0, (double) plane * bounds.height);
}

/* The steps that leave @plane, each by the sum of its two cells. */
static void
put_exits (PienaGodotWriter *self, int plane, const GArray *links)
{
  g_autoptr (GString) items = g_string_new (NULL);

  for (guint i = 0; i < links->len; i++)
    {
      const PienaNavigationLink *link = &g_array_index (links, PienaNavigationLink, i);

      if (link->type == PIENA_NAVIGATION_STEP && (link->from_plane == plane) != (link->to_plane == plane))
        g_string_append_printf (
            begin_item (items, PIENA_CELL (link->from.pie + link->to.pie, link->from.na + link->to.na)), "%d",
            link->from_plane + link->to_plane - plane);
    }
  piena_godot_put (self->nodes, "exits", "{%s}", items->str);
}

static void
add_segments (const PienaGodotWriter *self, const PienaBarrier *barrier, GArray *points)
{
  guint n = barrier->corners->len;

  for (guint i = 0; i < 2 * (n - !barrier->is_closed); i++)
    {
      PienaPoint point =
          piena_godot_project (self, g_array_index (barrier->corners, PienaSpot, (i + 1) / 2 % n));

      g_array_append_val (points, point);
    }
}

static void
begin_shape (PienaGodotWriter *self, const char *name, const char *parent, const GArray *points)
{
  g_autoptr (GString) shape = g_string_new (NULL);

  piena_godot_put_points (shape, "segments", points);
  piena_godot_begin_node (self->nodes, name, "CollisionShape2D", parent);
  piena_godot_put (self->nodes, "shape", "%s",
                   piena_godot_add_resource (self, "ConcavePolygonShape2D", shape->str));
}

static gboolean
is_locked (const PienaGodotWriter *self, guint door)
{
  const PienaObjectIndex *index = self->baked->object_index;

  return door && piena_object_index_is_locked (index, piena_object_index_get_object (index, door));
}

/* What belongs to an object has a shape of its own, which goes when that opens or is removed. */
static void
put_barriers (PienaGodotWriter *self, int plane, const char *parent, const GArray *barriers)
{
  g_autoptr (GArray) fixed = g_array_new (FALSE, FALSE, sizeof (PienaPoint));

  for (guint i = 0; i < barriers->len; i++)
    {
      const PienaBarrier *barrier = &g_array_index (barriers, PienaBarrier, i);

      if (barrier->plane == plane && !barrier->object)
        add_segments (self, barrier, fixed);
      if (barrier->plane != plane || !barrier->object)
        continue;

      g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (PienaPoint));
      g_autofree char *name =
          g_strdup_printf ("%s%u", barrier->type == PIENA_BARRIER_DOOR ? "Door" : "Shape", i);
      add_segments (self, barrier, points);
      begin_shape (self, name, parent, points);
      if (barrier->type == PIENA_BARRIER_DOOR && !is_locked (self, barrier->object))
        piena_godot_put (self->nodes, "disabled", "true");
      piena_godot_put (self->nodes, "metadata/object", "%u", barrier->object);
    }
  if (fixed->len > 0)
    begin_shape (self, "Walls", parent, fixed);
}

static void
put_plane (PienaGodotWriter *self, int number, const GArray *barriers, const GArray *links)
{
  g_autoptr (GString) slopes = g_string_new (NULL), landings = g_string_new (NULL);
  g_autofree char *name = g_strdup_printf ("Plane%d", number), *path = g_strconcat ("Planes/", name, NULL);
  Stairs stairs = { self, self->planes->list->pdata[number], slopes, landings };

  piena_cells_foreach (stairs.plane->floors, note_stairs, &stairs);
  piena_godot_begin_node (self->nodes, name, "StaticBody2D", "Planes");
  piena_godot_put (self->nodes, "collision_layer", "%u", piena_godot_get_plane_bit (number));
  piena_godot_put (self->nodes, "collision_mask", "0");
  piena_godot_put_script (self, "plane.gd");
  piena_godot_put_point (self->nodes, "navigation_offset", get_navigation_offset (self, number));
  put_places (self, stairs.plane);
  piena_godot_put (self->nodes, "slopes", "{%s}", slopes->str);
  piena_godot_put (self->nodes, "landings", "{%s}", landings->str);
  put_exits (self, number, links);
  put_barriers (self, number, path, barriers);
}

static void
put_region (PienaGodotWriter *self, int plane, const PienaNavigationMesh *mesh)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (PienaPoint));
  g_autofree char *name = g_strdup_printf ("Plane%d", plane);

  for (guint i = 0; i < mesh->vertices->len; i++)
    {
      PienaPoint point = piena_godot_project (self, g_array_index (mesh->vertices, PienaSpot, i));

      g_array_append_val (points, point);
    }
  piena_godot_put_points (text, "vertices", points);
  g_string_append (text, "polygons = Array[PackedInt32Array]([");
  for (guint i = 0; i < mesh->polygons->len; i++)
    {
      const GArray *polygon = mesh->polygons->pdata[i];

      g_string_append (text, i ? ", PackedInt32Array(" : "PackedInt32Array(");
      for (guint j = 0; j < polygon->len; j++)
        g_string_append_printf (text, "%u%s", g_array_index (polygon, guint, j),
                                j + 1 < polygon->len ? ", " : ")");
    }
  g_string_append (text, "])\n");
  piena_godot_begin_node (self->nodes, name, "NavigationRegion2D", "Navigation");
  piena_godot_put_point (self->nodes, "position", get_navigation_offset (self, plane));
  piena_godot_put (self->nodes, "navigation_polygon", "%s",
                   piena_godot_add_resource (self, "NavigationPolygon", text->str));
  piena_godot_put (self->nodes, "use_edge_connections", "false");
  piena_godot_put (self->nodes, "navigation_layers", "%u", plane ? STOREYS_LAYER : GROUND_LAYER);
}

static PienaPoint
get_link_end (const PienaGodotWriter *self, PienaCell cell, int plane)
{
  PienaPoint point = piena_godot_project (self, piena_cell_centre (cell));

  return PIENA_POINT (point.x, point.y + get_navigation_offset (self, plane).y);
}

/* However far apart its ends lie, a link costs as much as one step. */
static void
put_link (PienaGodotWriter *self, guint number, const PienaNavigationLink *link)
{
  gboolean is_step = link->type == PIENA_NAVIGATION_STEP;
  g_autofree char *name = g_strdup_printf ("%s%u",
                                           !is_step       ? "Teleport"
                                           : link->object ? "Door"
                                                          : "Step",
                                           number);
  PienaPoint from = get_link_end (self, link->from, link->from_plane),
             to = get_link_end (self, link->to, link->to_plane);
  PienaPoint step = piena_godot_project (self, PIENA_SPOT (1, 0));

  piena_godot_begin_node (self->nodes, name, "NavigationLink2D", "Navigation");
  piena_godot_put (self->nodes, "enabled", "%s",
                   is_step && is_locked (self, link->object) ? "false" : "true");
  piena_godot_put (self->nodes, "bidirectional", "%s", is_step ? "true" : "false");
  piena_godot_put (self->nodes, "navigation_layers", "%u",
                   !is_step                             ? TELEPORT_LAYER
                   : link->from_plane || link->to_plane ? STOREYS_LAYER
                                                        : GROUND_LAYER);
  piena_godot_put_point (self->nodes, "start_position", from);
  piena_godot_put_point (self->nodes, "end_position", to);
  piena_godot_put_float (self->nodes, "travel_cost",
                         hypot (step.x, step.y) / fmax (1, hypot (to.x - from.x, to.y - from.y)));
  if (link->object)
    piena_godot_put (self->nodes, "metadata/object", "%u", link->object);
}

gboolean
piena_godot_put_walking (PienaGodotWriter *self, PienaProgress *progress, GError **error)
{
  g_autoptr (GArray) barriers = piena_bake_barriers (self->planes, progress, error);
  g_autoptr (PienaNavigation) navigation =
      barriers ? piena_navigation_new (self->baked, self->planes, progress, error) : NULL;

  if (!navigation)
    return FALSE;
  piena_godot_begin_node (self->nodes, "Planes", "Node2D", ".");
  for (int i = 0; i < (int) self->planes->list->len; i++)
    put_plane (self, i, barriers, navigation->links);
  piena_godot_begin_node (self->nodes, "Navigation", "Node2D", ".");
  for (int i = 0; i < (int) navigation->meshes->len; i++)
    put_region (self, i, &g_array_index (navigation->meshes, PienaNavigationMesh, i));
  for (guint i = 0; i < navigation->links->len; i++)
    put_link (self, i, &g_array_index (navigation->links, PienaNavigationLink, i));
  return TRUE;
}
