#include "play/walk/walk-grid.h"

#include "play/walk/walk-rules.h"

#define RECENT 16
#define CHUNK_BYTES (PIENA_CHUNK_CELLS * sizeof (PienaWalkCell))

struct _PienaWalkGrid
{
  GObject parent_instance;
  PienaMap *map;
  PienaWalkRules *rules;
  GHashTable *chunks;            /* by piena_chunk_key(), to counted boxes of cells */
  PienaWalkCell *bare, *outside; /* the blank chunks; NULL until asked for */
  struct
  {
    gpointer key;
    const PienaWalkCell *chunk;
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

/* Forgets the cells of @area, and all that a footprint may cover that starts there. */
static void
forget_from (PienaWalkGrid *self, PienaArea area)
{
  int reach = piena_map_get_reach (self->map);
  PienaArea first = piena_chunk_area (PIENA_CELL (area.pie, area.na));

  for (int na = first.na; na < area.na + area.n_na + reach; na += PIENA_CHUNK_SIZE)
    for (int pie = first.pie; pie < area.pie + area.n_pie + reach; pie += PIENA_CHUNK_SIZE)
      g_hash_table_remove (self->chunks, piena_chunk_key (PIENA_CELL (pie, na)));
}

static void
forget_object (PienaWalkGrid *self, const PienaObject *object)
{
  if (object && object->tile)
    forget_from (self, piena_area_between (piena_object_get_cell (object), piena_object_get_cell (object)));
}

static void
on_map_changed (PienaWalkGrid *self, const PienaChange *change)
{
  memset (self->recent, 0, sizeof self->recent);
  if (change->flags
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
  g_signal_connect_object (map, "changed", G_CALLBACK (on_map_changed), self, G_CONNECT_SWAPPED);
  return self;
}

PienaMap *
piena_walk_grid_get_map (PienaWalkGrid *self)
{
  return self->map;
}

static PienaWalkCell *
fill_chunk (PienaWalkCell cell)
{
  PienaWalkCell *cells = g_rc_box_alloc (CHUNK_BYTES);

  for (guint i = 0; i < PIENA_CHUNK_CELLS; i++)
    cells[i] = cell;
  return cells;
}

static PienaWalkCell *
make_chunk (PienaWalkGrid *self, PienaArea area)
{
  const PienaGrid *grid = piena_map_get_grid (self->map);
  PienaWalkCell cells[PIENA_CHUNK_CELLS];
  int n_inside = 0;

  if (!self->bare)
    {
      self->bare = fill_chunk (piena_walk_rules_get_bare_cell (self->map));
      self->outside = fill_chunk ((PienaWalkCell){ .walk = PIENA_WALK_BLOCKED });
    }
  for (int na = area.na; na < area.na + area.n_na; na++)
    {
      PienaArea row = piena_area_intersect (area, piena_grid_get_row (grid, na));
      n_inside += piena_area_is_empty (row) ? 0 : row.n_pie;
    }
  if (n_inside == 0)
    return g_rc_box_acquire (self->outside);

  if (!piena_walk_rules_apply (self->rules, self->map, area, cells))
    {
      if (n_inside == PIENA_CHUNK_CELLS)
        return g_rc_box_acquire (self->bare);
      memcpy (cells, self->bare, CHUNK_BYTES);
    }
  if (n_inside < PIENA_CHUNK_CELLS)
    PIENA_FOR_CELLS (cell, area)
      if (!piena_grid_contains (grid, cell))
        cells[piena_chunk_offset (cell)] = *self->outside;
  return g_rc_box_dup (CHUNK_BYTES, &cells[0]);
}

const PienaWalkCell *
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

  PienaWalkCell *chunk = g_hash_table_lookup (self->chunks, key);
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
piena_walk_grid_is_blank (PienaWalkGrid *self, const PienaWalkCell *chunk)
{
  return chunk == self->bare || chunk == self->outside;
}

PienaWalkCell
piena_walk_grid_get (PienaWalkGrid *self, PienaCell cell)
{
  return piena_walk_grid_get_chunk (self, cell)[piena_chunk_offset (cell)];
}

gboolean
piena_walk_grid_is_passable (PienaWalkGrid *self, PienaCell cell)
{
  return piena_walk_grid_get (self, cell).walk != PIENA_WALK_BLOCKED;
}

double
piena_walk_grid_get_level (PienaWalkGrid *self, PienaPlace place)
{
  PienaWalkCell cell = piena_walk_grid_get (self, place.cell);

  return (double) piena_walk_cell_get_height (&cell, place.on_deck && cell.has_deck) / PIENA_SUBLEVELS;
}

PienaPlace
piena_walk_grid_get_place (PienaWalkGrid *self, PienaCell cell, double level)
{
  PienaWalkCell here = piena_walk_grid_get (self, cell);

  return PIENA_PLACE (cell, here.has_deck && 2 * level * PIENA_SUBLEVELS > here.floor + here.deck);
}

const char *
piena_walk_grid_get_kind_name (PienaWalkGrid *self, guint kind)
{
  return piena_walk_rules_get_kind_name (self->rules, kind);
}

const char *
piena_walk_grid_get_kind (PienaWalkGrid *self, PienaCell cell)
{
  return piena_walk_grid_get_kind_name (self, piena_walk_grid_get (self, cell).kind);
}

gboolean
piena_walk_grid_find_passable (PienaWalkGrid *self, PienaCell *cell, int reach)
{
  for (int ring = 1; ring <= reach; ring++)
    for (int i = 0; i <= 2 * ring; i++)
      {
        int aside = i % 2 ? (i + 1) / 2 : -i / 2;
        PienaCell offsets[] = { { aside, ring }, { ring, aside }, { aside, -ring }, { -ring, aside } };

        for (guint side = 0; side < G_N_ELEMENTS (offsets); side++)
          {
            PienaCell near = { cell->pie + offsets[side].pie, cell->na + offsets[side].na };

            if (piena_walk_grid_is_passable (self, near))
              {
                *cell = near;
                return TRUE;
              }
          }
      }
  return FALSE;
}
