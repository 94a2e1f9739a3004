#include "play/walk/walk-rules.h"

#include "model/roles.h"
#include "play/walk/coverage.h"

#include <math.h>

#define HEADROOM (PIENA_HEADROOM * PIENA_SUBLEVELS)
#define NO_TOP G_MININT
#define GROUND (-1)
#define NO_FLOOR (-2)

/* An element's claim on one cell. Heights are in sublevels. Later covers lie over earlier ones. */
typedef struct
{
  int base, summit, top;
  int previous; /* the cover before it on the same cell, or -1 */
  guint16 kind;
  guint8 passable;
  guint8 grounded; /* it has no z, so it is never overhead, even where it juts out from a hill */
} Cover;

struct _PienaWalkRules
{
  GPtrArray *kinds;         /* interned names */
  GHashTable *kind_numbers; /* by name */

  /* Of the chunk in hand. */
  PienaMap *map;
  PienaArea area;
  GArray *covers;
  int last[PIENA_CHUNK_CELLS]; /* each cell's latest cover, or -1 */
  guint8 painted[PIENA_CHUNK_CELLS];
  gboolean any_painted;
};

PienaWalkRules *
piena_walk_rules_new (void)
{
  PienaWalkRules *self = g_new0 (PienaWalkRules, 1);

  self->kinds = g_ptr_array_new ();
  g_ptr_array_add (self->kinds, NULL);
  self->kind_numbers = g_hash_table_new (g_str_hash, g_str_equal);
  self->covers = g_array_new (FALSE, FALSE, sizeof (Cover));
  return self;
}

void
piena_walk_rules_free (PienaWalkRules *self)
{
  g_ptr_array_unref (self->kinds);
  g_hash_table_unref (self->kind_numbers);
  g_array_unref (self->covers);
  g_free (self);
}

const char *
piena_walk_rules_get_kind_name (PienaWalkRules *self, guint kind)
{
  return kind < self->kinds->len ? self->kinds->pdata[kind] : NULL;
}

/* A character stands on a cell without being what the cell is. */
static guint16
number_kind (PienaWalkRules *self, const PienaElement *element)
{
  if (!element->kind || !*element->kind || piena_element_is_character (element))
    return 0;

  guint number = GPOINTER_TO_UINT (g_hash_table_lookup (self->kind_numbers, element->kind));
  if (!number && self->kinds->len <= G_MAXUINT16)
    {
      number = self->kinds->len;
      g_ptr_array_add (self->kinds, (gpointer) g_intern_string (element->kind));
      g_hash_table_insert (self->kind_numbers, self->kinds->pdata[number], GUINT_TO_POINTER (number));
    }
  return number;
}

static int
sublevels (double levels)
{
  return (int) lround (CLAMP (levels, -1000, 1000) * PIENA_SUBLEVELS);
}

/* One placed element. */
typedef struct
{
  const PienaElement *element;
  PienaTile tile;
  guint16 kind;
  PienaArea area;
  int base;
  gboolean grounded;
} Thing;

static void
add_thing (PienaWalkRules *self, const Thing *thing)
{
  PienaArea inside = piena_area_intersect (thing->area, self->area);
  int height = thing->element->height > 0 ? sublevels (thing->element->height) : 0;

  PIENA_FOR_CELLS (cell, inside)
    {
      PienaCell within = { cell.pie - thing->area.pie, cell.na - thing->area.na };
      double top = piena_element_get_top (thing->element, thing->tile, within);
      int *last = &self->last[piena_chunk_offset (cell)];
      Cover cover = {
        .base = thing->base,
        .summit = thing->base + height,
        .top = isnan (top) ? NO_TOP : thing->base + sublevels (top),
        .previous = *last,
        .kind = thing->kind,
        .passable = piena_element_is_passable (thing->element, thing->tile, within),
        .grounded = thing->grounded,
      };

      *last = (int) self->covers->len;
      g_array_append_val (self->covers, cover);
    }
}

/* Adds the tiles on @part, which lies within one chunk. */
static void
add_tile_chunk (PienaWalkRules *self, const PienaCells *tiles, PienaArea part)
{
  const PienaChunk *chunk = piena_cells_get_chunk (tiles, PIENA_CELL (part.pie, part.na));
  const PienaChunk *levels =
      piena_cells_get_chunk (piena_map_get_elevation (self->map), PIENA_CELL (part.pie, part.na));
  Thing thing = { .grounded = TRUE };

  if (!chunk)
    return;
  PIENA_FOR_CELLS (cell, part)
    {
      guint offset = piena_chunk_offset (cell);
      PienaTile tile = chunk->values[offset];

      if (tile && tile != thing.tile)
        {
          thing.tile = tile;
          thing.element = piena_map_get_element (self->map, tile);
          thing.kind = thing.element ? number_kind (self, thing.element) : 0;
        }
      if (!tile || !thing.element)
        continue;

      PienaCell footprint = piena_element_get_footprint (thing.element, tile);
      thing.area = PIENA_AREA (cell.pie, cell.na, footprint.pie, footprint.na);
      thing.base = levels ? (gint32) levels->values[offset] * PIENA_SUBLEVELS : 0;
      add_thing (self, &thing);
    }
}

static void
add_tiles (PienaWalkRules *self, const PienaCells *tiles)
{
  int back = MAX (piena_map_get_reach (self->map), 1) - 1;
  PienaArea sources = PIENA_AREA (self->area.pie - back, self->area.na - back, PIENA_CHUNK_SIZE + back,
                                  PIENA_CHUNK_SIZE + back);
  PienaArea first = piena_chunk_area (PIENA_CELL (sources.pie, sources.na));

  for (int na = first.na; na <= self->area.na; na += PIENA_CHUNK_SIZE)
    for (int pie = first.pie; pie <= self->area.pie; pie += PIENA_CHUNK_SIZE)
      add_tile_chunk (self, tiles, piena_area_intersect (sources, piena_chunk_area (PIENA_CELL (pie, na))));
}

static int
compare_stacking (gconstpointer first, gconstpointer second)
{
  const PienaObject *a = *(PienaObject *const *) first, *b = *(PienaObject *const *) second;

  return a->z != b->z ? (a->z > b->z) - (a->z < b->z) : (a->order > b->order) - (a->order < b->order);
}

static gboolean
moves (PienaMap *map, const PienaObject *object, const PienaElement *element)
{
  if (piena_object_find_role (object, element, piena_map_get_definitions (map)) != PIENA_ROLE_NPC)
    return FALSE;

  g_autoptr (PienaObject) npc = piena_map_resolve_object (map, object);
  return piena_object_get_behavior (npc) != PIENA_BEHAVIOR_STAND;
}

static void
add_objects (PienaWalkRules *self, PienaLayer *layer)
{
  g_autoptr (GPtrArray) found = g_ptr_array_new ();

  piena_layer_find_objects (layer, piena_area_grow (self->area, piena_map_get_reach (self->map) + 1), found);
  g_ptr_array_sort (found, compare_stacking);
  for (guint i = 0; i < found->len; i++)
    {
      const PienaObject *object = found->pdata[i];
      const PienaElement *element = piena_map_get_element (self->map, object->tile);

      if (element && !moves (self->map, object, element))
        add_thing (self,
                   &(Thing){ element, object->tile, number_kind (self, element),
                             piena_object_get_cells (object, self->map),
                             sublevels (piena_map_get_object_level (self->map, object)), object->z <= 0 });
    }
}

static void
add_paint (PienaWalkRules *self, PienaLayer *layer)
{
  const PienaChunk *chunk =
      piena_cells_get_chunk (piena_layer_get_cells (layer), PIENA_CELL (self->area.pie, self->area.na));

  if (piena_layer_get_info (layer)->default_blocked)
    memset (self->painted, PIENA_WALK_BLOCKED, sizeof self->painted);
  for (guint i = 0; chunk && i < PIENA_CHUNK_CELLS; i++)
    /* Ground undoes the paint below it, and leaves the decision to what stands on the cell. */
    if (chunk->values[i] == PIENA_WALK_GROUND)
      self->painted[i] = PIENA_WALK_UNSET;
    else if (chunk->values[i])
      self->painted[i] = MIN (chunk->values[i], PIENA_WALK_HIDDEN);
  self->any_painted |= chunk != NULL;
}

typedef enum
{
  FLOOR_FREE,
  FLOOR_BLOCKED,
  FLOOR_BURIED, /* under another, with no room between */
} FloorState;

/* Judges the floor at @height, which is the top of the cover @owner or the ground. */
static FloorState
judge_floor (const Cover *covers, int last, int owner, int height)
{
  FloorState state = FLOOR_FREE;

  for (int i = last; i >= 0; i = covers[i].previous)
    {
      const Cover *cover = &covers[i];
      gboolean overhead = cover->base >= height + HEADROOM;

      if (i == owner)
        continue;
      if (cover->top != NO_TOP)
        {
          if (!overhead && (cover->top > height || (cover->top == height && i > owner)))
            return FLOOR_BURIED;
        }
      else if (cover->passable)
        continue;
      else if (owner == GROUND
                   ? !overhead || cover->grounded
                   : !overhead && (cover->summit > height || (cover->base == height && i > owner)))
        state = FLOOR_BLOCKED;
    }
  return state;
}

static PienaWalkCell
resolve (const Cover *covers, int last, int ground, PienaWalk painted)
{
  int lowest = G_MAXINT, lowest_free = G_MAXINT, highest_free = G_MININT;
  PienaWalkCell cell = { 0 };

  /* Each cover's top is a candidate, and after the last of them the ground. */
  for (int owner = last; owner != NO_FLOOR; owner = owner == GROUND ? NO_FLOOR : covers[owner].previous)
    {
      int height = owner == GROUND ? ground : covers[owner].top;
      FloorState state = height < ground ? FLOOR_BURIED : judge_floor (covers, last, owner, height);

      if (state != FLOOR_BURIED)
        lowest = MIN (lowest, height);
      if (state == FLOOR_FREE)
        {
          lowest_free = MIN (lowest_free, height);
          highest_free = MAX (highest_free, height);
        }
    }

  gboolean free = highest_free != G_MININT;
  cell.floor = (gint16) (free ? lowest_free : lowest);
  cell.walk = painted ?: free ? PIENA_WALK_OPEN : PIENA_WALK_BLOCKED;
  cell.has_deck = free && highest_free >= lowest_free + HEADROOM && cell.walk != PIENA_WALK_BLOCKED;
  cell.deck = (gint16) (cell.has_deck ? highest_free : 0);
  for (int i = last; i >= 0 && !cell.kind; i = covers[i].previous)
    if (covers[i].base < cell.floor + HEADROOM || (covers[i].grounded && covers[i].top == NO_TOP))
      cell.kind = covers[i].kind;
  return cell;
}

gboolean
piena_walk_rules_apply (PienaWalkRules *self, PienaMap *map, PienaArea area, PienaWalkCell *cells)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  const PienaChunk *levels =
      piena_cells_get_chunk (piena_map_get_elevation (map), PIENA_CELL (area.pie, area.na));

  self->map = map;
  self->area = area;
  self->any_painted = FALSE;
  g_array_set_size (self->covers, 0);
  memset (self->last, -1, sizeof self->last);
  memset (self->painted, 0, sizeof self->painted);

  for (guint i = 0; i < layers->len; i++)
    {
      PienaLayer *layer = layers->pdata[i];
      PienaLayerType type = piena_layer_get_layer_type (layer);

      if (type == PIENA_LAYER_TILES)
        add_tiles (self, piena_layer_get_cells (layer));
      else if (type == PIENA_LAYER_OBJECTS)
        add_objects (self, layer);
      else if (type == PIENA_LAYER_WALK)
        add_paint (self, layer);
    }
  if (!levels && !self->any_painted && self->covers->len == 0)
    return FALSE;

  for (guint i = 0; i < PIENA_CHUNK_CELLS; i++)
    cells[i] = resolve ((const Cover *) self->covers->data, self->last[i],
                        levels ? (gint32) levels->values[i] * PIENA_SUBLEVELS : 0, self->painted[i]);
  return TRUE;
}

PienaWalkCell
piena_walk_rules_get_bare_cell (PienaMap *map)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  PienaWalkCell cell = { .walk = PIENA_WALK_OPEN };

  for (guint i = 0; i < layers->len; i++)
    if (piena_layer_get_layer_type (layers->pdata[i]) == PIENA_LAYER_WALK
        && piena_layer_get_info (layers->pdata[i])->default_blocked)
      cell.walk = PIENA_WALK_BLOCKED;
  return cell;
}
