#include "play/walk/walk-rules.h"

#include "model/region-layers.h"
#include "play/walk/covers.h"

#include <math.h>

#define HEADROOM (PIENA_HEADROOM * PIENA_SUBLEVELS)
#define LOWEST_STOREY ((int) (PIENA_LOWEST_STOREY * PIENA_SUBLEVELS))
#define GROUND (-1)
#define NO_FLOOR (-2)

/* What one walk layer says of the chunk in hand. */
typedef struct
{
  const PienaChunk *chunk; /* or NULL */
  int storey;
  gboolean default_blocked;
} Paint;

/* What one region layer that has cells there says of it. */
typedef struct
{
  const PienaChunk *chunk;
  int storey;
  guint16 kind;
  gint16 toll;
} RegionPaint;

struct _PienaWalkRules
{
  PienaCovers covers;
  GArray *paints, *region_paints;
  GArray *candidates; /* the PienaWalkFloors of the cell in hand, lowest first */
};

/* The cell in hand. */
typedef struct
{
  const PienaCover *covers;
  int last, ground;
  guint offset;
} Column;

PienaWalkRules *
piena_walk_rules_new (void)
{
  PienaWalkRules *self = g_new0 (PienaWalkRules, 1);

  piena_covers_init (&self->covers);
  self->paints = g_array_new (FALSE, FALSE, sizeof (Paint));
  self->region_paints = g_array_new (FALSE, FALSE, sizeof (RegionPaint));
  self->candidates = g_array_new (FALSE, FALSE, sizeof (PienaWalkFloor));
  return self;
}

void
piena_walk_rules_free (PienaWalkRules *self)
{
  piena_covers_clear (&self->covers);
  g_array_unref (self->paints);
  g_array_unref (self->region_paints);
  g_array_unref (self->candidates);
  g_free (self);
}

const char *
piena_walk_rules_get_kind_name (PienaWalkRules *self, guint kind)
{
  return kind < self->covers.kinds->len ? self->covers.kinds->pdata[kind] : NULL;
}

void
piena_walk_rules_set_locked (PienaWalkRules *self, guint id, gboolean locked)
{
  if (locked)
    g_hash_table_add (self->covers.locked, GUINT_TO_POINTER (id));
  else
    g_hash_table_remove (self->covers.locked, GUINT_TO_POINTER (id));
}

void
piena_walk_rules_ignore_shapes (PienaWalkRules *self)
{
  if (!self->covers.shapeless)
    self->covers.shapeless = g_hash_table_new_full (NULL, NULL, g_object_unref, g_object_unref);
}

static int
get_ground (const PienaChunk *levels, guint offset)
{
  return levels ? (gint32) levels->values[offset] * PIENA_SUBLEVELS : 0;
}

/* Above or below the ground, paint that one can walk on is a floor too, as a painted balcony needs. */
static void
add_paint (PienaWalkRules *self, PienaLayer *layer, const PienaChunk *levels)
{
  Paint paint = {
    piena_cells_get_chunk (piena_layer_get_cells (layer),
                           PIENA_CELL (self->covers.area.pie, self->covers.area.na)),
    piena_to_sublevels (piena_layer_get_effect (layer).level),
    piena_layer_get_info (layer)->default_blocked,
  };

  g_array_append_val (self->paints, paint);
  for (guint i = 0; paint.chunk && paint.storey != 0 && i < PIENA_CHUNK_CELLS; i++)
    if (paint.chunk->values[i] > PIENA_WALK_BLOCKED)
      {
        int height = get_ground (levels, i) + paint.storey;

        piena_covers_add (
            &self->covers, i,
            (PienaCover){ height, height, height, paint.storey, .passable = TRUE, .is_flooring = TRUE });
      }
}

static gint16
get_toll (PienaLayer *region)
{
  return (gint16) (lround (piena_layer_get_info (region)->region.cost * PIENA_USUAL_COST) - PIENA_USUAL_COST);
}

static void
add_region (PienaWalkRules *self, PienaLayer *layer)
{
  RegionPaint paint = {
    piena_cells_get_chunk (piena_layer_get_cells (layer),
                           PIENA_CELL (self->covers.area.pie, self->covers.area.na)),
    piena_to_sublevels (piena_layer_get_effect (layer).level),
    piena_covers_number_kind (&self->covers, piena_layer_get_info (layer)->region.kind),
    get_toll (layer),
  };

  if (paint.chunk && (paint.kind || paint.toll))
    g_array_append_val (self->region_paints, paint);
}

typedef enum
{
  FLOOR_FREE,
  FLOOR_BLOCKED,
  FLOOR_BURIED, /* under another, with no room between */
} FloorState;

/* Whether one walks under @cover on a floor of @storey at @height. A storey is as high as its art's walls,
 * which may be lower than the headroom under a bridge. */
static gboolean
is_overhead (const PienaCover *cover, int storey, int height)
{
  return cover->base >= height + (cover->storey || cover->is_built || storey ? LOWEST_STOREY : HEADROOM);
}

/* Whether @cover takes room that someone needs who stands on a floor of @storey at @height. */
static gboolean
is_in_the_way (const PienaCover *cover, int storey, int height)
{
  return !is_overhead (cover, storey, height) && (cover->summit > height || cover->base >= height);
}

/* Whether the solid cover @i blocks the floor at @height, which is the top of the cover @owner or the ground.
 */
static gboolean
blocks (const Column *column, int i, int owner, int height)
{
  const PienaCover *cover = &column->covers[i];

  if (owner == GROUND)
    return cover->grounded || is_in_the_way (cover, 0, height);
  if (column->covers[owner].is_flooring)
    return is_in_the_way (cover, column->covers[owner].storey, height);
  /* A bridge that is laid on water is above it. */
  return !is_overhead (cover, column->covers[owner].storey, height)
         && (cover->summit > height || (cover->base == height && i > owner));
}

static FloorState
judge_floor (const Column *column, int owner, int height)
{
  const PienaCover *own = owner == GROUND ? NULL : &column->covers[owner];
  FloorState state = FLOOR_FREE;
  gboolean has_ground = TRUE;

  for (int i = column->last; i >= 0; i = column->covers[i].previous)
    {
      const PienaCover *cover = &column->covers[i];

      has_ground &= !cover->leads_out;
      if (i != owner && cover->top != PIENA_NO_TOP && !is_overhead (cover, own ? own->storey : 0, height)
          && (cover->top > height || (cover->top == height && i > owner)))
        return FLOOR_BURIED;
      if (!cover->passable && (cover->top == PIENA_NO_TOP || cover->is_flooring)
          && blocks (column, i, owner, height))
        state = FLOOR_BLOCKED;
    }
  if (!own)
    return has_ground ? state : FLOOR_BURIED;
  if (height < column->ground
      && (own->storey >= 0 || (has_ground && column->ground < height + LOWEST_STOREY)))
    return FLOOR_BURIED;
  return state;
}

/* Each cover's top is a candidate, and after the last of them the ground. */
static void
find_candidates (PienaWalkRules *self, const Column *column)
{
  GArray *candidates = g_array_set_size (self->candidates, 0);
  const PienaCover ground = { .top = column->ground };

  for (int owner = column->last; owner != NO_FLOOR;
       owner = owner == GROUND ? NO_FLOOR : column->covers[owner].previous)
    {
      const PienaCover *own = owner == GROUND ? &ground : &column->covers[owner];
      FloorState state = own->top == PIENA_NO_TOP ? FLOOR_BURIED : judge_floor (column, owner, own->top);

      if (state == FLOOR_BURIED)
        continue;

      PienaWalkFloor found = {
        .height = (gint16) CLAMP (own->top, G_MININT16, G_MAXINT16),
        .storey = (gint16) own->storey,
        .walk = state == FLOOR_FREE ? PIENA_WALK_OPEN : PIENA_WALK_BLOCKED,
        .is_slope = own->is_slope,
        .is_step = owner != GROUND && !own->is_slope && !own->is_flooring,
        .is_cellar = own->top < column->ground,
        .is_indoors = own->storey <= -LOWEST_STOREY,
      };
      guint at = candidates->len;

      memcpy (found.corners, own->corners, sizeof own->corners);
      while (at > 0 && g_array_index (candidates, PienaWalkFloor, at - 1).height > found.height)
        at--;
      g_array_insert_val (candidates, at, found);
    }
  if (candidates->len == 0)
    g_array_append_vals (
        candidates, (&(PienaWalkFloor){ .height = (gint16) column->ground, .walk = PIENA_WALK_BLOCKED }), 1);
}

/* Where a bridge spans a river, the bridge is the cell's one floor. Under a storey a blocked floor stays, or
 * whoever is put on it would find themselves upstairs. */
static void
drop_blocked (GArray *candidates)
{
  for (guint i = 0; i < candidates->len; i++)
    if (g_array_index (candidates, PienaWalkFloor, i).storey != 0)
      return;
  for (guint i = candidates->len; candidates->len > 1 && i-- > 0;)
    if (g_array_index (candidates, PienaWalkFloor, i).walk == PIENA_WALK_BLOCKED)
      g_array_remove_index (candidates, i);
}

static void
apply_paint (PienaWalkRules *self, const Column *column, PienaWalkFloor *floor)
{
  PienaWalk painted = PIENA_WALK_UNSET;

  for (guint i = 0; i < self->paints->len; i++)
    {
      const Paint *paint = &g_array_index (self->paints, Paint, i);
      guint32 value = paint->chunk ? paint->chunk->values[column->offset] : PIENA_WALK_UNSET;

      if (paint->storey != floor->storey)
        continue;
      /* Ground undoes the paint below it, and leaves the decision to what stands on the cell. */
      if (value == PIENA_WALK_GROUND)
        painted = PIENA_WALK_UNSET;
      else if (value || paint->default_blocked)
        painted = CLAMP (value, PIENA_WALK_BLOCKED, PIENA_WALK_HIDDEN);
    }
  if (painted)
    floor->walk = painted;
}

static void
add_wall (PienaWalkFloor *floor, const PienaCover *wall)
{
  int height = piena_walk_floor_get_edge_height (floor, g_bit_nth_lsf (wall->edges, -1));

  if (wall->summit <= height || is_overhead (wall, floor->storey, height))
    return;
  if (wall->is_door)
    floor->doors |= wall->edges;
  if (!wall->is_door || wall->is_locked)
    floor->walls |= wall->edges;
}

/* Gives @floor its kind, walls, doors and ceiling. */
static void
furnish (const Column *column, PienaWalkFloor *floor)
{
  for (int i = column->last; i >= 0; i = column->covers[i].previous)
    {
      const PienaCover *cover = &column->covers[i];

      if (!floor->kind && cover->storey == floor->storey
          && (!is_overhead (cover, floor->storey, floor->height)
              || (cover->grounded && cover->top == PIENA_NO_TOP)))
        floor->kind = cover->kind;
      floor->is_indoors |= cover->is_ceiling && cover->base >= column->ground + floor->storey + LOWEST_STOREY;
      if (cover->edges)
        add_wall (floor, cover);
      else if (cover->is_door && is_in_the_way (cover, floor->storey, floor->height))
        {
          floor->in_door = TRUE;
          floor->walk = cover->is_locked ? PIENA_WALK_BLOCKED : floor->walk;
        }
    }
}

/* Regions lie on the ground of their storey, so a bridge over painted water is still a bridge. */
static void
apply_regions (PienaWalkRules *self, const Column *column, PienaWalkFloor *floor)
{
  for (guint i = 0; !floor->is_step && i < self->region_paints->len; i++)
    {
      const RegionPaint *paint = &g_array_index (self->region_paints, RegionPaint, i);

      if (paint->storey != floor->storey || !paint->chunk->values[column->offset])
        continue;
      floor->kind = paint->kind ?: floor->kind;
      floor->toll = (gint16) (paint->toll ?: floor->toll);
    }
}

static void
resolve (PienaWalkRules *self, const Column *column, GArray *floors)
{
  GArray *candidates = self->candidates;
  guint below = column->offset;

  find_candidates (self, column);
  drop_blocked (candidates);
  for (guint i = 0; i < candidates->len; i++)
    apply_paint (self, column, &g_array_index (candidates, PienaWalkFloor, i));
  drop_blocked (candidates);
  for (guint i = 0; i < MIN (candidates->len, PIENA_MAX_FLOORS); i++)
    {
      PienaWalkFloor *floor = &g_array_index (candidates, PienaWalkFloor, i);

      furnish (column, floor);
      apply_regions (self, column, floor);
      if (i == 0)
        {
          g_array_index (floors, PienaWalkFloor, below) = *floor;
          continue;
        }
      g_array_index (floors, PienaWalkFloor, below).next = floors->len - below;
      below = floors->len;
      g_array_append_val (floors, *floor);
    }
}

gboolean
piena_walk_rules_apply (PienaWalkRules *self, PienaMap *map, PienaArea area, GArray *floors)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  const PienaChunk *levels =
      piena_cells_get_chunk (piena_map_get_elevation (map), PIENA_CELL (area.pie, area.na));
  gboolean any_painted = FALSE;

  piena_covers_begin (&self->covers, map, area);
  g_array_set_size (self->paints, 0);
  g_array_set_size (self->region_paints, 0);
  for (guint i = 0; i < layers->len; i++)
    if (piena_layer_is_region (layers->pdata[i]))
      add_region (self, layers->pdata[i]);
    else if (piena_layer_paints_passability (layers->pdata[i]))
      add_paint (self, layers->pdata[i], levels);
    else
      piena_covers_add_layer (&self->covers, layers->pdata[i]);
  for (guint i = 0; i < self->paints->len; i++)
    any_painted |= g_array_index (self->paints, Paint, i).chunk != NULL;
  if (!levels && !any_painted && self->region_paints->len == 0 && self->covers.list->len == 0)
    return FALSE;

  g_array_set_size (floors, PIENA_CHUNK_CELLS);
  for (guint i = 0; i < PIENA_CHUNK_CELLS; i++)
    resolve (self,
             &(Column){ (const PienaCover *) self->covers.list->data, self->covers.last[i],
                        get_ground (levels, i), i },
             floors);
  return TRUE;
}

PienaWalkFloor
piena_walk_rules_get_bare_floor (PienaMap *map)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  PienaWalkFloor floor = { .walk = PIENA_WALK_OPEN };

  for (guint i = 0; i < layers->len; i++)
    if (piena_layer_paints_passability (layers->pdata[i])
        && piena_layer_get_info (layers->pdata[i])->default_blocked
        && piena_to_sublevels (piena_layer_get_effect (layers->pdata[i]).level) == 0)
      floor.walk = PIENA_WALK_BLOCKED;
  return floor;
}

int
piena_walk_rules_get_least_toll (PienaMap *map)
{
  g_autoptr (GPtrArray) regions = piena_map_list_regions (map);
  int least = 0;

  for (guint i = 0; i < regions->len; i++)
    least = MIN (least, get_toll (regions->pdata[i]));
  return least;
}
