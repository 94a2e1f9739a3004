#include "play/walk/walk-grid.h"

#include "play/walk/covers.h"
#include "play/walk/walk-rules.h"

#define RECENT 16
#define CHUNK_BYTES (PIENA_CHUNK_CELLS * sizeof (PienaWalkFloor))

struct _PienaWalkGrid
{
  GObject parent_instance;
  PienaMap *map;
  char *solid; /* its marks of what blocks, as the chunks were made with; or NULL */
  PienaWalkRules *rules;
  GHashTable *chunks; /* by piena_chunk_key(), to counted boxes of floors */
  guint n_lock_changes;
  PienaWalkFloor *bare, *outside; /* the blank chunks; NULL until asked for */
  struct
  {
    gpointer key;
    const PienaWalkFloor *chunk;
  } recent[RECENT][RECENT]; /* spares a crowd the hash table */
};

G_DEFINE_FINAL_TYPE (PienaWalkGrid, piena_walk_grid, G_TYPE_OBJECT)

static void
forget_all (PienaWalkGrid *self)
{
  g_hash_table_remove_all (self->chunks);
  g_clear_pointer (&self->bare, g_rc_box_release);
  g_clear_pointer (&self->outside, g_rc_box_release);
}

/* Forgets the cells of @area, and all that a footprint may cover that starts there. Walls and
 * collision shapes reach out on every side. */
static void
forget_from (PienaWalkGrid *self, PienaArea area)
{
  int reach = piena_map_get_reach (self->map) + 1;
  PienaArea first = piena_chunk_area (PIENA_CELL (area.pie - reach, area.na - reach));

  for (int na = first.na; na < area.na + area.n_na + reach; na += PIENA_CHUNK_SIZE)
    for (int pie = first.pie; pie < area.pie + area.n_pie + reach; pie += PIENA_CHUNK_SIZE)
      g_hash_table_remove (self->chunks, piena_chunk_key (PIENA_CELL (pie, na)));
}

static void
forget_object (PienaWalkGrid *self, const PienaObject *object)
{
  if (object && object->tile)
    forget_from (self, piena_area_between (piena_object_get_cell (object), piena_object_get_cell (object)));
  else if (object && (self->solid || object->mask.blocks))
    forget_all (self);
}

/* Whether the map's marks of what is solid are others than at the last call. */
static gboolean
update_solid (PienaWalkGrid *self)
{
  GStrv marks = piena_map_get_info (self->map)->solid;
  g_autofree char *old = self->solid;

  self->solid = marks ? g_strjoinv ("\n", marks) : NULL;
  return g_strcmp0 (old, self->solid) != 0;
}

static void
on_map_changed (PienaWalkGrid *self, const PienaChange *change)
{
  memset (self->recent, 0, sizeof self->recent);
  if (update_solid (self)
      || change->flags
             & (PIENA_CHANGE_LAYERS | PIENA_CHANGE_LAYER_INFO | PIENA_CHANGE_PALETTES | PIENA_CHANGE_ELEMENTS
                | PIENA_CHANGE_GRID | PIENA_CHANGE_DEFINITIONS))
    forget_all (self);
  if (g_hash_table_size (self->chunks) == 0)
    return;

  for (guint i = 0; i < change->areas->len; i++)
    forget_from (self, g_array_index (change->areas, PienaAreaChange, i).area);
  for (guint i = 0; i < change->objects->len; i++)
    {
      forget_object (self, g_array_index (change->objects, PienaObjectChange, i).before);
      forget_object (self, g_array_index (change->objects, PienaObjectChange, i).after);
    }
}

static void
piena_walk_grid_finalize (GObject *object)
{
  PienaWalkGrid *self = PIENA_WALK_GRID (object);

  forget_all (self);
  g_hash_table_unref (self->chunks);
  piena_walk_rules_free (self->rules);
  g_free (self->solid);
  g_object_unref (self->map);
  G_OBJECT_CLASS (piena_walk_grid_parent_class)->finalize (object);
}

static void
piena_walk_grid_class_init (PienaWalkGridClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_walk_grid_finalize;
}

static void
piena_walk_grid_init (PienaWalkGrid *self)
{
  self->chunks = g_hash_table_new_full (NULL, NULL, NULL, g_rc_box_release);
  self->rules = piena_walk_rules_new ();
}

PienaWalkGrid *
piena_walk_grid_new (PienaMap *map)
{
  PienaWalkGrid *self = g_object_new (PIENA_TYPE_WALK_GRID, NULL);

  self->map = g_object_ref (map);
  update_solid (self);
  g_signal_connect_object (map, "changed", G_CALLBACK (on_map_changed), self, G_CONNECT_SWAPPED);
  return self;
}

PienaWalkGrid *
piena_walk_grid_new_without_shapes (PienaMap *map)
{
  PienaWalkGrid *self = piena_walk_grid_new (map);

  piena_walk_rules_ignore_shapes (self->rules);
  return self;
}

PienaMap *
piena_walk_grid_get_map (PienaWalkGrid *self)
{
  return self->map;
}

void
piena_walk_grid_set_locked (PienaWalkGrid *self, guint id, gboolean locked)
{
  piena_walk_rules_set_locked (self->rules, id, locked);
  memset (self->recent, 0, sizeof self->recent);
  forget_object (self, piena_map_get_object (self->map, id));
  self->n_lock_changes++;
}

guint
piena_walk_grid_count_lock_changes (PienaWalkGrid *self)
{
  return self->n_lock_changes;
}

int
piena_walk_grid_get_step_height (PienaWalkGrid *self)
{
  return piena_to_sublevels (piena_map_get_info (self->map)->step_height);
}

static PienaWalkFloor *
fill_chunk (PienaWalkFloor cell)
{
  PienaWalkFloor *cells = g_rc_box_alloc (CHUNK_BYTES);

  for (guint i = 0; i < PIENA_CHUNK_CELLS; i++)
    cells[i] = cell;
  return cells;
}

static PienaWalkFloor *
make_chunk (PienaWalkGrid *self, PienaArea area)
{
  const PienaGrid *grid = piena_map_get_grid (self->map);
  g_autoptr (GArray) floors = g_array_new (FALSE, FALSE, sizeof (PienaWalkFloor));
  int n_inside = 0;

  if (!self->bare)
    {
      self->bare = fill_chunk (piena_walk_rules_get_bare_floor (self->map));
      self->outside = fill_chunk ((PienaWalkFloor){ .walk = PIENA_WALK_BLOCKED });
    }
  for (int na = area.na; na < area.na + area.n_na; na++)
    {
      PienaArea row = piena_area_intersect (area, piena_grid_get_row (grid, na));
      n_inside += piena_area_is_empty (row) ? 0 : row.n_pie;
    }
  if (n_inside == 0)
    return g_rc_box_acquire (self->outside);

  if (!piena_walk_rules_apply (self->rules, self->map, area, floors))
    {
      if (n_inside == PIENA_CHUNK_CELLS)
        return g_rc_box_acquire (self->bare);
      g_array_append_vals (floors, self->bare, PIENA_CHUNK_CELLS);
    }
  if (n_inside < PIENA_CHUNK_CELLS)
    PIENA_FOR_CELLS (cell, area)
      if (!piena_grid_contains (grid, cell))
        g_array_index (floors, PienaWalkFloor, piena_chunk_offset (cell)) = *self->outside;
  return g_rc_box_dup (floors->len * sizeof (PienaWalkFloor), &g_array_index (floors, PienaWalkFloor, 0));
}

const PienaWalkFloor *
piena_walk_grid_get_chunk (PienaWalkGrid *self, PienaCell cell)
{
  /* Farther out the keys would repeat; all is outside the map there anyway. */
  int limit = 2 * PIENA_MAX_COORDINATE;
  gpointer key =
      piena_chunk_key (PIENA_CELL (CLAMP (cell.pie, -limit, limit), CLAMP (cell.na, -limit, limit)));

  __auto_type recent = &self->recent[cell.na >> PIENA_CHUNK_SHIFT & (RECENT - 1)]
                                    [cell.pie >> PIENA_CHUNK_SHIFT & (RECENT - 1)];

  if (recent->chunk && recent->key == key)
    return recent->chunk;

  PienaWalkFloor *chunk = g_hash_table_lookup (self->chunks, key);
  if (!chunk)
    {
      chunk = make_chunk (self, piena_chunk_area (piena_chunk_key_cell (key)));
      g_hash_table_insert (self->chunks, key, chunk);
    }
  recent->key = key;
  recent->chunk = chunk;
  return chunk;
}

gboolean
piena_walk_grid_is_blank (PienaWalkGrid *self, const PienaWalkFloor *chunk)
{
  return chunk == self->bare || chunk == self->outside;
}

const PienaWalkFloor *
piena_walk_grid_get_floors (PienaWalkGrid *self, PienaCell cell)
{
  return &piena_walk_grid_get_chunk (self, cell)[piena_chunk_offset (cell)];
}

PienaWalkFloor
piena_walk_grid_get (PienaWalkGrid *self, PienaPlace place)
{
  const PienaWalkFloor *lowest = piena_walk_grid_get_floors (self, place.cell);
  const PienaWalkFloor *floor = piena_walk_floor_nth (lowest, place.floor);

  return floor ? *floor : (PienaWalkFloor){ .height = lowest->height, .walk = PIENA_WALK_BLOCKED };
}

PienaPlace
piena_walk_grid_get_ground_floor (PienaWalkGrid *self, PienaCell cell)
{
  PienaPlace place = { cell, 0 };

  for (const PienaWalkFloor *floor = piena_walk_grid_get_floors (self, cell); floor->is_cellar && floor->next;
       floor += floor->next)
    {
      const PienaWalkFloor *above = floor + floor->next;

      /* Over cellar stairs the ground is open, and the next floor is upstairs. */
      if (above->storey >= PIENA_LOWEST_STOREY * PIENA_SUBLEVELS)
        break;
      place.floor++;
    }
  return place;
}

PienaPlace
piena_walk_grid_get_place (PienaWalkGrid *self, PienaCell cell, double level)
{
  PienaPlace place = { cell, 0 };

  for (const PienaWalkFloor *floor = piena_walk_grid_get_floors (self, cell);
       floor->next && 2 * level * PIENA_SUBLEVELS > floor->height + floor[floor->next].height;
       floor += floor->next)
    place.floor++;
  return place;
}

gboolean
piena_walk_grid_can_stand (PienaWalkGrid *self, PienaPlace place)
{
  return piena_walk_grid_get (self, place).walk != PIENA_WALK_BLOCKED;
}

gboolean
piena_walk_grid_is_passable (PienaWalkGrid *self, PienaCell cell)
{
  return piena_walk_grid_can_stand (self, piena_walk_grid_get_ground_floor (self, cell));
}

double
piena_walk_grid_get_level (PienaWalkGrid *self, PienaPlace place)
{
  return (double) piena_walk_grid_get (self, place).height / PIENA_SUBLEVELS;
}

double
piena_walk_grid_get_level_at (PienaWalkGrid *self, PienaPlace place, PienaSpot spot)
{
  PienaWalkFloor floor = piena_walk_grid_get (self, place);
  const gint8 *at = floor.corners;
  double pie = spot.pie - place.cell.pie, na = spot.na - place.cell.na;

  return (floor.height + (1 - na) * (at[0] + pie * (at[1] - at[0])) + na * (at[3] + pie * (at[2] - at[3])))
         / PIENA_SUBLEVELS;
}

const char *
piena_walk_grid_get_kind_name (PienaWalkGrid *self, guint kind)
{
  return piena_walk_rules_get_kind_name (self->rules, kind);
}

const char *
piena_walk_grid_get_kind (PienaWalkGrid *self, PienaCell cell)
{
  return piena_walk_grid_get_kind_name (
      self, piena_walk_grid_get (self, piena_walk_grid_get_ground_floor (self, cell)).kind);
}

gboolean
piena_walk_grid_find_passable (PienaWalkGrid *self, PienaPlace *place, int reach)
{
  double level = piena_walk_grid_get_level (self, *place);

  for (int ring = 1; ring <= reach; ring++)
    for (int i = 0; i <= 2 * ring; i++)
      {
        int aside = i % 2 ? (i + 1) / 2 : -i / 2;
        PienaCell offsets[] = { { aside, ring }, { ring, aside }, { aside, -ring }, { -ring, aside } };

        for (guint side = 0; side < G_N_ELEMENTS (offsets); side++)
          {
            PienaPlace near = piena_walk_grid_get_place (
                self, PIENA_CELL (place->cell.pie + offsets[side].pie, place->cell.na + offsets[side].na),
                level);

            if (piena_walk_grid_can_stand (self, near))
              {
                *place = near;
                return TRUE;
              }
          }
      }
  return FALSE;
}
