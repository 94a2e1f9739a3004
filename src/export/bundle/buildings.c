#include "export/bundle/buildings.h"

#include "export/bake/baked-floors.h"
#include "export/bundle/grids.h"

#include <math.h>

static double
to_levels (int sublevels)
{
  return (double) sublevels / PIENA_SUBLEVELS;
}

static void
put_floor (PienaBundleWriter *self, const PienaBakedFloor *baked)
{
  PienaJsonWriter *json = self->json;
  const PienaWalkFloor *floor = &baked->floor;

  piena_json_begin_object (json, NULL, PIENA_JSON_INLINE);
  piena_json_put_pair (json, "cell", baked->cell.pie, baked->cell.na);
  piena_json_put_double (json, "level", to_levels (floor->height));
  piena_json_put_double (json, "storey", to_levels (floor->storey));
  piena_json_put_int (json, "walk", piena_bundle_get_walk_value (self, floor->walk));
  piena_json_put_string (json, "kind", baked->kind);
  if (floor->is_slope || floor->is_step)
    {
      piena_json_begin_array (json, "corners", PIENA_JSON_INLINE);
      for (int i = 0; i < 4; i++)
        piena_json_put_double (json, NULL, to_levels (floor->height + floor->corners[i]));
      piena_json_end (json);
    }
  piena_json_begin_object (json, "exits", PIENA_JSON_INLINE);
  for (int edge = 0; edge < 4; edge++)
    if (!isnan (baked->exits[edge]))
      piena_json_put_double (json, piena_edge_name (1 << edge), baked->exits[edge]);
  piena_json_end (json);
  if (baked->doors[0] || baked->doors[1] || baked->doors[2] || baked->doors[3])
    {
      piena_json_begin_object (json, "doors", PIENA_JSON_INLINE);
      for (int edge = 0; edge < 4; edge++)
        if (baked->doors[edge])
          piena_json_put_int (json, piena_edge_name (1 << edge), baked->doors[edge]);
      piena_json_end (json);
    }
  piena_json_end (json);
}

/* @written holds the edges so far, since the floors on both sides know of each. */
static void
put_edge (PienaBundleWriter *self, const PienaBakedFloor *baked, int edge, GHashTable *written)
{
  gboolean is_behind = edge == 0 || edge == 3;
  PienaCell cell = is_behind ? piena_cell_across (baked->cell, edge) : baked->cell;
  const char *name = piena_edge_name (1 << (is_behind ? (edge + 2) % 4 : edge));

  if (!g_hash_table_add (written,
                         g_strdup_printf ("%d,%d,%s,%d", cell.pie, cell.na, name, baked->floor.storey)))
    return;
  piena_json_begin_object (self->json, NULL, PIENA_JSON_INLINE);
  piena_json_put_pair (self->json, "cell", cell.pie, cell.na);
  piena_json_put_string (self->json, "edge", name);
  piena_json_put_double (self->json, "storey", to_levels (baked->floor.storey));
  if (baked->doors[edge] && !(baked->floor.walls >> edge & 1))
    piena_json_put_int (self->json, "door", baked->doors[edge]);
  piena_json_end (self->json);
}

static gboolean
walks_alike (const PienaBakedFloor *a, const PienaBakedFloor *b)
{
  for (int edge = 0; edge < 4; edge++)
    if (a->doors[edge] != b->doors[edge]
        || (a->exits[edge] != b->exits[edge] && !(isnan (a->exits[edge]) && isnan (b->exits[edge]))))
      return FALSE;
  return piena_cell_equal (a->cell, b->cell) && a->floor.height == b->floor.height
         && a->floor.walk == b->floor.walk;
}

/* Writes the floors of the cells that walk otherwise without the blockers than in @furnished. */
static gboolean
put_ground_floors (PienaBundleWriter *self, const GArray *furnished, GError **error)
{
  g_autoptr (GArray) floors = piena_bake_floors (&self->blockers->bare, self->io->progress, error);
  g_autoptr (PienaCells) twins = piena_cells_new (); /* 1 + where a cell's next floor is in @furnished */
  g_autoptr (PienaCells) differing = piena_cells_new ();

  if (!floors)
    return FALSE;
  for (guint i = furnished->len; i > 0; i--)
    piena_cells_set (twins, g_array_index (furnished, PienaBakedFloor, i - 1).cell, i);
  for (guint i = 0; i < floors->len; i++)
    {
      const PienaBakedFloor *floor = &g_array_index (floors, PienaBakedFloor, i);
      guint twin = piena_cells_get (twins, floor->cell);

      if (twin && twin <= furnished->len
          && walks_alike (floor, &g_array_index (furnished, PienaBakedFloor, twin - 1)))
        piena_cells_set (twins, floor->cell, twin + 1);
      else
        piena_cells_set (differing, floor->cell, TRUE);
    }
  piena_json_begin_array (self->json, "ground_floors", PIENA_JSON_LINES);
  for (guint i = 0; i < floors->len; i++)
    if (piena_cells_get (differing, g_array_index (floors, PienaBakedFloor, i).cell))
      put_floor (self, &g_array_index (floors, PienaBakedFloor, i));
  piena_json_end (self->json);
  return TRUE;
}

gboolean
piena_bundle_put_floors (PienaBundleWriter *self, GError **error)
{
  g_autoptr (GArray) floors = piena_bake_floors (self->baked, self->io->progress, error);
  g_autoptr (GHashTable) written = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  if (!floors)
    return FALSE;
  piena_json_put_double (
      self->json, "step_height",
      to_levels (piena_walk_grid_get_step_height (piena_object_index_get_walk (self->baked->object_index))));
  piena_json_begin_array (self->json, "floors", PIENA_JSON_LINES);
  for (guint i = 0; i < floors->len; i++)
    put_floor (self, &g_array_index (floors, PienaBakedFloor, i));
  piena_json_end (self->json);

  piena_json_begin_array (self->json, "edges", PIENA_JSON_LINES);
  for (guint i = 0; i < floors->len; i++)
    {
      const PienaBakedFloor *baked = &g_array_index (floors, PienaBakedFloor, i);

      for (int edge = 0; edge < 4; edge++)
        if (baked->floor.walls >> edge & 1 || (baked->floor.doors >> edge & 1 && baked->doors[edge]))
          put_edge (self, baked, edge, written);
    }
  piena_json_end (self->json);
  return put_ground_floors (self, floors, error);
}

static void
put_cell (PienaCell cell, guint32 value, gpointer json)
{
  piena_json_put_pair (json, NULL, cell.pie, cell.na);
}

static void
put_room (PienaBundleWriter *self, const PienaIndexedRoom *room)
{
  const PienaObject *object = piena_map_get_object (self->baked->map, room->object);

  piena_json_begin_object (self->json, NULL, PIENA_JSON_INLINE);
  if (object)
    {
      piena_json_put_int (self->json, "object", object->id);
      piena_json_put_string (self->json, "name", object->name);
    }
  piena_json_put_double (self->json, "storey", room->storey);
  if (room->building != PIENA_NO_BUILDING)
    piena_json_put_int (self->json, "building", room->building);
  piena_json_begin_array (self->json, "cells", PIENA_JSON_INLINE);
  piena_cells_foreach (room->cells, put_cell, self->json);
  piena_json_end (self->json);
  piena_json_end (self->json);
}

static void
put_doors (PienaBundleWriter *self)
{
  const GPtrArray *doors = piena_object_index_list (self->baked->object_index, PIENA_ROLE_DOOR);

  piena_json_begin_array (self->json, "doors", PIENA_JSON_LINES);
  for (guint i = 0; i < doors->len; i++)
    {
      const PienaObject *door = doors->pdata[i];
      const char *event = piena_properties_get_string (door->properties, PIENA_KEY_OPENED_BY);

      if (!door->id)
        continue;
      piena_json_begin_object (self->json, NULL, PIENA_JSON_INLINE);
      piena_json_put_int (self->json, "object", door->id);
      piena_json_put_bool (self->json, "locked",
                           piena_object_index_is_locked (self->baked->object_index, door));
      piena_json_put_string (self->json, "opened_by", event && *event ? event : NULL);
      piena_json_end (self->json);
    }
  piena_json_end (self->json);
}

static void
put_levers (PienaBundleWriter *self)
{
  const GPtrArray *levers = piena_object_index_list (self->baked->object_index, PIENA_ROLE_LEVER);

  piena_json_begin_array (self->json, "levers", PIENA_JSON_LINES);
  for (guint i = 0; i < levers->len; i++)
    {
      const PienaObject *lever = levers->pdata[i];
      g_autoptr (GPtrArray) doors =
          piena_object_index_list_opened (self->baked->object_index, lever, PIENA_EVENT_CLICK);

      piena_json_begin_object (self->json, NULL, PIENA_JSON_INLINE);
      piena_json_put_int (self->json, "object", lever->id);
      piena_json_begin_array (self->json, "opens", PIENA_JSON_INLINE);
      for (guint j = 0; j < doors->len; j++)
        piena_json_put_int (self->json, NULL, ((const PienaObject *) doors->pdata[j])->id);
      piena_json_end (self->json);
      piena_json_end (self->json);
    }
  piena_json_end (self->json);
}

gboolean
piena_bundle_put_rooms (PienaBundleWriter *self, GError **error)
{
  self->rooms = piena_baked_rooms_new (self->baked, self->io->progress, error);
  if (!self->rooms)
    return FALSE;

  const GPtrArray *rooms = piena_room_index_list (self->rooms->index);
  piena_json_begin_array (self->json, "rooms", PIENA_JSON_LINES);
  for (guint i = 0; i < rooms->len; i++)
    put_room (self, rooms->pdata[i]);
  piena_json_end (self->json);
  put_doors (self);
  put_levers (self);
  return TRUE;
}
