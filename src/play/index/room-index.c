#include "play/index/room-index.h"

#include "model/building/figures.h"
#include "play/walk/covers.h"

#define MAX_CELLS 65536 /* of one room or building; what lies beyond counts as another */

/* For each cell of a storey, the number from 1 of its room and of its building. */
typedef struct
{
  int level; /* sublevels */
  PienaCells *rooms, *buildings;
} Storey;

struct _PienaRoomIndex
{
  PienaWalkGrid *walk;
  GHashTable *storeys; /* by level */
  GPtrArray *rooms;
  GPtrArray *buildings; /* PienaCells, after an empty one */
};

static void
free_storey (gpointer data)
{
  Storey *storey = data;

  piena_cells_free (storey->rooms);
  piena_cells_free (storey->buildings);
  g_free (storey);
}

static void
free_room (gpointer room)
{
  piena_cells_free (((PienaIndexedRoom *) room)->cells);
  g_free (room);
}

static Storey *
get_storey (PienaRoomIndex *self, int level)
{
  Storey *storey = g_hash_table_lookup (self->storeys, GINT_TO_POINTER (level));

  if (storey)
    return storey;
  storey = g_new (Storey, 1);
  *storey = (Storey){ level, piena_cells_new (), piena_cells_new () };
  g_hash_table_insert (self->storeys, GINT_TO_POINTER (level), storey);
  return storey;
}

/* The floor that one sees on @cell from @storey, which in a stairwell is a lower one; or NULL. */
static const PienaWalkFloor *
find_floor (PienaRoomIndex *self, const Storey *storey, PienaCell cell)
{
  const PienaWalkFloor *found = NULL;

  for (const PienaWalkFloor *floor = piena_walk_grid_get_floors (self->walk, cell); floor;
       floor = piena_walk_floor_above (floor))
    if (floor->storey <= storey->level)
      found = floor;
  return found;
}

static gboolean
is_indoors (PienaRoomIndex *self, const Storey *storey, PienaCell cell)
{
  const PienaWalkFloor *floor = find_floor (self, storey, cell);

  return floor && floor->is_indoors;
}

/* Whether a room spreads from @cell across @edge. Furniture against a wall belongs to it, so that the wall is
 * lowered too; a wall that fills its cell does not. */
static gboolean
room_goes_on (PienaRoomIndex *self, const Storey *storey, PienaCell cell, int edge)
{
  const PienaWalkFloor *here = find_floor (self, storey, cell);
  const PienaWalkFloor *there = find_floor (self, storey, piena_cell_across (cell, edge));

  return !((here->walls | here->doors) >> edge & 1) && (there->walk != PIENA_WALK_BLOCKED || there->walls);
}

/* Gives @number to the cells indoors that hang together with @start, in @numbers, and adds them to @cells. */
static void
flood (PienaRoomIndex *self, const Storey *storey, PienaCell start, PienaCells *numbers, guint number,
       PienaCells *cells)
{
  g_autoptr (GArray) queue = g_array_new (FALSE, FALSE, sizeof (PienaCell));

  g_array_append_val (queue, start);
  piena_cells_set (numbers, start, number);
  for (guint i = 0; i < queue->len; i++)
    {
      PienaCell cell = g_array_index (queue, PienaCell, i);

      piena_cells_set (cells, cell, 1);
      for (int edge = 0; edge < 4 && queue->len < MAX_CELLS; edge++)
        {
          PienaCell next = piena_cell_across (cell, edge);

          if (piena_cells_get (numbers, next) || !is_indoors (self, storey, next)
              || (numbers == storey->rooms && !room_goes_on (self, storey, cell, edge)))
            continue;
          piena_cells_set (numbers, next, number);
          g_array_append_val (queue, next);
        }
    }
}

static int
find_building (PienaRoomIndex *self, const Storey *storey, PienaCell cell)
{
  if (!piena_cells_get (storey->buildings, cell) && is_indoors (self, storey, cell))
    {
      PienaCells *cells = piena_cells_new ();

      flood (self, storey, cell, storey->buildings, self->buildings->len, cells);
      g_ptr_array_add (self->buildings, cells);
    }
  return (int) piena_cells_get (storey->buildings, cell) - 1;
}

static PienaIndexedRoom *
add_room (PienaRoomIndex *self, const Storey *storey, guint object)
{
  PienaIndexedRoom *room = g_new (PienaIndexedRoom, 1);

  *room = (PienaIndexedRoom){ self->rooms->len, object, (double) storey->level / PIENA_SUBLEVELS,
                              piena_cells_new (), PIENA_NO_BUILDING };
  g_ptr_array_add (self->rooms, room);
  return room;
}

static void
add_object (PienaRoomIndex *self, PienaLayer *layer, const PienaObject *object)
{
  const Storey *storey = get_storey (self, piena_to_sublevels (piena_layer_get_effect (layer).level));
  g_autoptr (PienaCells) cells =
      piena_building_get_cells (object, piena_map_get_grid (piena_walk_grid_get_map (self->walk)));
  PienaArea area = piena_cells_get_area (cells);
  PienaIndexedRoom *room = add_room (self, storey, object->id);

  PIENA_FOR_CELLS (cell, area)
    if (piena_cells_get (cells, cell) && !piena_cells_get (storey->rooms, cell))
      {
        piena_cells_set (storey->rooms, cell, room->number + 1);
        piena_cells_set (room->cells, cell, 1);
        if (room->building == PIENA_NO_BUILDING)
          room->building = find_building (self, storey, cell);
      }
}

/* Later objects come first, since they take their cells from earlier ones. */
static void
add_objects (PienaRoomIndex *self, PienaBuildingType type)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (piena_walk_grid_get_map (self->walk));

  for (guint i = layers->len; i-- > 0;)
    {
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);

      for (guint j = objects->len; j-- > 0;)
        if (((const PienaObject *) objects->pdata[j])->building.type == type)
          add_object (self, layers->pdata[i], objects->pdata[j]);
    }
}

PienaRoomIndex *
piena_room_index_new (PienaWalkGrid *walk)
{
  PienaRoomIndex *self = g_new (PienaRoomIndex, 1);

  self->walk = g_object_ref (walk);
  self->storeys = g_hash_table_new_full (NULL, NULL, NULL, free_storey);
  self->rooms = g_ptr_array_new_with_free_func (free_room);
  self->buildings = g_ptr_array_new_with_free_func ((GDestroyNotify) piena_cells_free);
  g_ptr_array_add (self->buildings, piena_cells_new ());
  add_objects (self, PIENA_BUILDING_ROOM);
  add_objects (self, PIENA_BUILDING_CORRIDOR);
  return self;
}

void
piena_room_index_free (PienaRoomIndex *self)
{
  g_object_unref (self->walk);
  g_hash_table_unref (self->storeys);
  g_ptr_array_unref (self->rooms);
  g_ptr_array_unref (self->buildings);
  g_free (self);
}

const PienaIndexedRoom *
piena_room_index_find (PienaRoomIndex *self, PienaPlace place)
{
  PienaWalkFloor floor = piena_walk_grid_get (self->walk, place);
  const Storey *storey = get_storey (self, floor.storey);
  guint number = piena_cells_get (storey->rooms, place.cell);

  if (number)
    return self->rooms->pdata[number - 1];
  if (!floor.is_indoors || !is_indoors (self, storey, place.cell))
    return NULL;

  PienaIndexedRoom *room = add_room (self, storey, 0);
  flood (self, storey, place.cell, storey->rooms, room->number + 1, room->cells);
  room->building = find_building (self, storey, place.cell);
  return room;
}

const GPtrArray *
piena_room_index_list (PienaRoomIndex *self)
{
  return self->rooms;
}

const PienaCells *
piena_room_index_get_building (PienaRoomIndex *self, int building)
{
  return self->buildings->pdata[building + 1];
}
