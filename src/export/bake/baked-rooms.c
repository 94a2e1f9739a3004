#include "export/bake/baked-rooms.h"

#include "export/bake/baked-scene.h"
#include "play/walk/coverage.h"

#define WALL_REACH 2 /* cells behind it that a wall of one storey covers on the screen */

typedef struct
{
  const PienaCells *building;
  PienaCells *cells;
} Sight;

static void
add_cells_in_front (PienaCell cell, guint32 value, gpointer data)
{
  Sight *sight = data;

  PIENA_FOR_CELLS (near, PIENA_AREA (cell.pie, cell.na, WALL_REACH + 1, WALL_REACH + 1))
    if (piena_cells_get (sight->building, near))
      piena_cells_set (sight->cells, near, 1);
}

/* The far walls of a narrow room in front would hide this one too. */
PienaInterior *
piena_interior_new_for_room (PienaRoomIndex *index, const PienaIndexedRoom *room)
{
  const PienaCells *building = piena_room_index_get_building (index, room->building);
  g_autoptr (PienaCells) cells = piena_cells_copy (room->cells);

  piena_cells_foreach (room->cells, add_cells_in_front, &(Sight){ building, cells });
  return piena_interior_new (building, cells, room->storey, room->storey + PIENA_LOWEST_STOREY);
}

static void
add_cellar (GArray *cellars, double storey)
{
  for (guint i = 0; i < cellars->len; i++)
    if (g_array_index (cellars, double, i) == storey)
      return;
  g_array_append_val (cellars, storey);
}

PienaBakedRooms *
piena_baked_rooms_new (const PienaBakedMap *baked, PienaProgress *progress, GError **error)
{
  g_autoptr (PienaBakedRooms) self = g_new (PienaBakedRooms, 1);
  g_autoptr (PienaWalkGrid) walk = piena_object_index_dup_unlocked_walk (baked->object_index);
  PienaArea area = piena_map_get_area (baked->map);

  self->index = piena_room_index_new (walk);
  self->interiors = g_ptr_array_new_with_free_func ((GDestroyNotify) piena_interior_unref);
  self->cellars = g_array_new (FALSE, FALSE, sizeof (double));
  PIENA_FOR_CELLS (cell, area)
    {
      int n = 0;

      if (cell.pie == area.pie
          && g_cancellable_set_error_if_cancelled (piena_progress_get_cancellable (progress), error))
        return NULL;
      for (const PienaWalkFloor *floor = piena_walk_grid_get_floors (walk, cell); floor;
           floor = piena_walk_floor_above (floor), n++)
        if (floor->is_indoors && floor->walk != PIENA_WALK_BLOCKED)
          piena_room_index_find (self->index, PIENA_PLACE (cell, n));
    }

  const GPtrArray *rooms = piena_room_index_list (self->index);
  for (guint i = 0; i < rooms->len; i++)
    {
      const PienaIndexedRoom *room = rooms->pdata[i];

      g_ptr_array_add (self->interiors, piena_interior_new_for_room (self->index, room));
      if (room->storey < 0)
        add_cellar (self->cellars, room->storey);
    }
  return g_steal_pointer (&self);
}

void
piena_baked_rooms_free (PienaBakedRooms *self)
{
  piena_room_index_free (self->index);
  g_ptr_array_unref (self->interiors);
  g_array_unref (self->cellars);
  g_free (self);
}

static void
add_once (GArray *numbers, int number)
{
  for (guint i = 0; i < numbers->len; i++)
    if (g_array_index (numbers, int, i) == number)
      return;
  g_array_append_val (numbers, number);
}

void
piena_baked_rooms_judge (const PienaBakedRooms *self, const PienaBakedPiece *piece, GArray *buildings,
                         GArray *rooms)
{
  g_array_set_size (buildings, 0);
  g_array_set_size (rooms, 0);
  for (guint i = 0; (piece->is_wall || piece->level != 0) && i < self->interiors->len; i++)
    {
      const PienaIndexedRoom *room = piena_room_index_list (self->index)->pdata[i];
      const PienaInterior *interior = self->interiors->pdata[i];

      if (room->building != PIENA_NO_BUILDING && piena_interior_hides (interior, piece->cells, piece->level))
        add_once (buildings, room->building);
      else if (piece->is_wall
               && piena_interior_lowers (interior, PIENA_CELL (piece->cells.pie, piece->cells.na),
                                         piece->edge, piece->level))
        add_once (rooms, (int) i);
    }
}

static GArray *
bake_from (PienaMap *map, PienaArt *art, double storey, PienaParts parts, PienaProgress *progress,
           GError **error)
{
  g_autoptr (PienaScene) scene = piena_scene_new (map, art);

  piena_scene_set_display_options (scene,
                                   &(PienaDisplayOptions){ .storey = storey, .hides_above = storey < 0 });
  return piena_bake_pieces (scene, parts, progress, error);
}

GArray *
piena_bake_cellar (const PienaBakedMap *baked, double storey, PienaProgress *progress, GError **error)
{
  return bake_from (baked->map, baked->art, storey, PIENA_PART_ALL, progress, error);
}

/* Gives the objects with @role their open pictures in @map, and adds their ids to @opened. */
static void
open_all (const PienaBakedMap *baked, PienaRole role, PienaMap *map, GHashTable *opened)
{
  const GPtrArray *objects = piena_object_index_list (baked->object_index, role);

  for (guint i = 0; i < objects->len; i++)
    {
      const PienaObject *object = piena_map_get_object (map, ((const PienaObject *) objects->pdata[i])->id);

      if (!object || !piena_map_get_open_tile (map, object->tile))
        continue;

      g_autoptr (PienaObject) open = piena_object_copy (object);
      open->tile = piena_map_get_open_tile (map, object->tile);
      g_hash_table_add (opened, GUINT_TO_POINTER (open->id));
      piena_map_swap_object (map, open->id, &open);
    }
}

GArray *
piena_bake_open_pieces (const PienaBakedMap *baked, double storey, PienaProgress *progress, GError **error)
{
  g_autoptr (PienaMap) map = piena_map_copy (baked->map);
  g_autoptr (GHashTable) opened = g_hash_table_new (NULL, NULL);

  open_all (baked, PIENA_ROLE_DOOR, map, opened);
  open_all (baked, PIENA_ROLE_LEVER, map, opened);
  if (g_hash_table_size (opened) == 0)
    return piena_baked_pieces_new ();
  piena_map_flush (map);

  GArray *pieces = bake_from (map, baked->art, storey, PIENA_PART_THINGS, progress, error);
  guint n_kept = 0;
  for (guint i = 0; pieces && i < pieces->len; i++)
    {
      PienaBakedPiece *piece = &g_array_index (pieces, PienaBakedPiece, i);

      if (!g_hash_table_contains (opened, GUINT_TO_POINTER (piece->of.object)))
        continue;
      /* The piece outlives the copy of the map. */
      piece->of.layer = piena_map_get_layer (baked->map, piena_layer_get_id (piece->of.layer));
      PIENA_SWAP (g_array_index (pieces, PienaBakedPiece, n_kept), *piece);
      n_kept++;
    }
  return pieces ? g_array_set_size (pieces, n_kept) : NULL;
}
