#include "play/walk/covers.h"

#include "model/solid.h"
#include "play/walk/coverage.h"

#include <math.h>

void
piena_covers_init (PienaCovers *self)
{
  self->list = g_array_new (FALSE, FALSE, sizeof (PienaCover));
  self->kinds = g_ptr_array_new ();
  g_ptr_array_add (self->kinds, NULL);
  self->kind_numbers = g_hash_table_new (g_str_hash, g_str_equal);
  self->locked = g_hash_table_new (NULL, NULL);
}

void
piena_covers_clear (PienaCovers *self)
{
  g_array_unref (self->list);
  g_ptr_array_unref (self->kinds);
  g_hash_table_unref (self->kind_numbers);
  g_hash_table_unref (self->locked);
  g_clear_pointer (&self->shapeless, g_hash_table_unref);
}

void
piena_covers_begin (PienaCovers *self, PienaMap *map, PienaArea area)
{
  self->map = map;
  self->area = area;
  g_array_set_size (self->list, 0);
  memset (self->last, -1, sizeof self->last);
}

void
piena_covers_add (PienaCovers *self, guint offset, PienaCover cover)
{
  cover.previous = self->last[offset];
  self->last[offset] = (int) self->list->len;
  g_array_append_val (self->list, cover);
}

int
piena_to_sublevels (double levels)
{
  return (int) lround (CLAMP (levels, -1000, 1000) * PIENA_SUBLEVELS);
}

gboolean
piena_element_is_door (const PienaElement *element, const PienaDefinitions *definitions)
{
  return element && (element->edges || element->open != PIENA_NO_ELEMENT)
         && piena_definitions_get_role (definitions, element->class_name) == PIENA_ROLE_DOOR;
}

guint16
piena_covers_number_kind (PienaCovers *self, const char *name)
{
  if (!name || !*name)
    return 0;

  guint number = GPOINTER_TO_UINT (g_hash_table_lookup (self->kind_numbers, name));
  if (!number && self->kinds->len <= G_MAXUINT16)
    {
      number = self->kinds->len;
      g_ptr_array_add (self->kinds, (gpointer) g_intern_string (name));
      g_hash_table_insert (self->kind_numbers, self->kinds->pdata[number], GUINT_TO_POINTER (number));
    }
  return number;
}

/* A character stands on a cell without being what the cell is. */
static guint16
number_kind (PienaCovers *self, const PienaElement *element)
{
  return piena_element_is_character (element) ? 0 : piena_covers_number_kind (self, element->kind);
}

/* One placed element. */
typedef struct
{
  const PienaElement *element;
  PienaTile tile;
  PienaArea area;
  int ground;
  PienaCover shared; /* what its covers have in common */
  gboolean is_solid; /* the map says that it blocks, and it has no shapes that say where */
} Thing;

static gboolean
is_passable (const Thing *thing, PienaCell within)
{
  return !thing->is_solid && piena_element_is_passable (thing->element, thing->tile, within);
}

static void
set_slope (PienaCover *cover, const Thing *thing, PienaCell within)
{
  static const PienaCell corners[] = { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 } };

  cover->is_slope = TRUE;
  for (int i = 0; i < 4; i++)
    {
      PienaSpot corner = PIENA_SPOT (within.pie + corners[i].pie, within.na + corners[i].na);
      int rise = cover->base
                 + piena_to_sublevels (piena_element_get_slope_at (thing->element, thing->tile, corner))
                 - cover->top;

      cover->corners[i] = (gint8) CLAMP (rise, G_MININT8, G_MAXINT8);
    }
}

/* The levels above its base of the highest point at which one walks on @element. */
static double
get_highest_top (const PienaElement *element)
{
  double highest = 0;

  for (int i = 0; i < 4; i++)
    highest = fmax (highest, element->slope[i]);
  for (guint i = 0; element->top && i < element->top->len; i++)
    highest = fmax (highest, g_array_index (element->top, double, i));
  return highest;
}

static void
add_cell (PienaCovers *self, const Thing *thing, PienaCell cell)
{
  const PienaElement *element = thing->element;
  PienaCell within = { cell.pie - thing->area.pie, cell.na - thing->area.na };
  PienaCover cover = thing->shared;

  if (!piena_area_contains (thing->area, cell))
    {
      cover.kind = 0;
      cover.top = PIENA_NO_TOP;
      if (!cover.is_door && piena_element_collides (element, thing->tile, within))
        piena_covers_add (self, piena_chunk_offset (cell), cover);
      return;
    }

  double top = piena_element_get_top (element, thing->tile, within);
  cover.passable = cover.is_door
                   || (element->edges ? !piena_element_collides (element, thing->tile, within)
                                      : is_passable (thing, within));
  cover.is_ceiling = !element->edges && (cover.storey != 0 || element->piece == PIENA_SET_PIECE_ROOF);
  cover.is_door = cover.is_door && !element->edges;
  cover.top = isnan (top) ? PIENA_NO_TOP : cover.base + piena_to_sublevels (top);
  if (piena_element_is_slope (element))
    set_slope (&cover, thing, within);
  if (!isnan (top))
    cover.leads_out =
        cover.storey < 0 && cover.base + piena_to_sublevels (get_highest_top (element) + 1) >= thing->ground;
  else if (cover.storey != 0 && element->height <= 0 && !element->edges && !cover.is_door
           && !piena_element_is_character (element) && (cover.passable || element->height == 0))
    {
      /* Flat and not passable, such as a pool upstairs, it is a floor that is blocked. */
      cover.is_flooring = TRUE;
      cover.top = cover.base;
    }
  piena_covers_add (self, piena_chunk_offset (cell), cover);
}

static void
add_wall_face (PienaCovers *self, const Thing *thing, PienaCell cell, int edge)
{
  PienaCover cover = thing->shared;

  if (!piena_area_contains (self->area, cell))
    return;
  cover.kind = 0;
  cover.passable = TRUE;
  cover.top = PIENA_NO_TOP;
  cover.edges = 1 << edge;
  /* The picture says how high it is, and walking knows no pictures. */
  cover.summit = MAX (cover.summit, cover.base + (thing->element->height < 0 ? 2 * PIENA_SUBLEVELS : 1));
  piena_covers_add (self, piena_chunk_offset (cell), cover);
}

/* A wall longer than one cell runs along that side of its footprint. */
static void
add_walls (PienaCovers *self, const Thing *thing)
{
  PienaArea near = piena_area_intersect (thing->area, piena_area_grow (self->area, 1));
  PienaEdges edges = piena_element_get_edges (thing->element, thing->tile);

  PIENA_FOR_CELLS (cell, near)
    {
      if (!thing->shared.is_door
          && is_passable (thing, PIENA_CELL (cell.pie - thing->area.pie, cell.na - thing->area.na)))
        continue;
      for (int edge = 0; edge < 4; edge++)
        if (edges & 1 << edge && !piena_area_contains (thing->area, piena_cell_across (cell, edge)))
          {
            add_wall_face (self, thing, cell, edge);
            add_wall_face (self, thing, piena_cell_across (cell, edge), (edge + 2) % 4);
          }
    }
}

static const PienaElement *
get_shapeless (PienaCovers *self, const PienaElement *element)
{
  PienaElement *copy = g_hash_table_lookup (self->shapeless, element);

  if (!copy)
    {
      copy = piena_element_copy (element);
      g_clear_pointer (&copy->collision, g_array_unref);
      g_hash_table_insert (self->shapeless, g_object_ref ((gpointer) element), copy);
    }
  return copy;
}

static void
add_thing (PienaCovers *self, Thing *thing)
{
  PienaArea ground = thing->area;

  if (thing->element->collision && self->shapeless)
    thing->element = get_shapeless (self, thing->element);
  if (thing->element->collision)
    {
      ground = piena_element_get_ground (thing->element, thing->tile);
      ground.pie += thing->area.pie;
      ground.na += thing->area.na;
    }

  PienaArea inside = piena_area_intersect (ground, self->area);
  thing->shared.is_built = thing->element->piece != PIENA_SET_PIECE_NONE;
  thing->shared.summit =
      thing->shared.base + (thing->element->height > 0 ? piena_to_sublevels (thing->element->height) : 0);
  PIENA_FOR_CELLS (cell, inside)
    add_cell (self, thing, cell);
  if (thing->element->edges)
    add_walls (self, thing);
}

static gboolean
is_solid (PienaCovers *self, PienaLayer *layer, const PienaElement *element, const PienaObject *object)
{
  return piena_map_is_solid (self->map, layer, element, object)
         && !(element && element->collision && element->collision->len > 0);
}

/* Blocks one cell, for a solid figure or a solid tile whose element is missing. */
static void
add_block (PienaCovers *self, PienaCell cell, double z, int storey)
{
  int base = piena_to_sublevels (piena_map_get_level (self->map, cell) + z) + storey;

  if (piena_area_contains (self->area, cell))
    piena_covers_add (self, piena_chunk_offset (cell),
                      (PienaCover){ .base = base,
                                    .summit = base,
                                    .top = PIENA_NO_TOP,
                                    .storey = storey,
                                    .grounded = storey == 0 && z <= 0 });
}

/* Adds the tiles on @part, which lies within one chunk. */
static void
add_tile_chunk (PienaCovers *self, PienaLayer *layer, PienaArea part, int storey)
{
  const PienaChunk *chunk =
      piena_cells_get_chunk (piena_layer_get_cells (layer), PIENA_CELL (part.pie, part.na));
  const PienaChunk *levels =
      piena_cells_get_chunk (piena_map_get_elevation (self->map), PIENA_CELL (part.pie, part.na));
  Thing thing = { .shared = { .storey = storey, .grounded = storey == 0 } };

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
          thing.shared.kind = thing.element ? number_kind (self, thing.element) : 0;
          thing.shared.is_door = piena_element_is_door (thing.element, piena_map_get_definitions (self->map));
          thing.is_solid = is_solid (self, layer, thing.element, NULL);
        }
      if (tile && !thing.element && thing.is_solid)
        add_block (self, cell, 0, storey);
      if (!tile || !thing.element)
        continue;

      PienaCell footprint = piena_element_get_footprint (thing.element, tile);
      thing.area = PIENA_AREA (cell.pie, cell.na, footprint.pie, footprint.na);
      thing.ground = levels ? (gint32) levels->values[offset] * PIENA_SUBLEVELS : 0;
      thing.shared.base = thing.ground + storey;
      add_thing (self, &thing);
    }
}

/* Footprints reach in from behind, and walls and collision shapes from every side. */
static void
add_tiles (PienaCovers *self, PienaLayer *layer, int storey)
{
  PienaArea sources = piena_area_grow (self->area, MAX (piena_map_get_reach (self->map), 1));
  PienaArea first = piena_chunk_area (PIENA_CELL (sources.pie, sources.na));

  for (int na = first.na; na < sources.na + sources.n_na; na += PIENA_CHUNK_SIZE)
    for (int pie = first.pie; pie < sources.pie + sources.n_pie; pie += PIENA_CHUNK_SIZE)
      add_tile_chunk (self, layer, piena_area_intersect (sources, piena_chunk_area (PIENA_CELL (pie, na))),
                      storey);
}

static int
compare_stacking (gconstpointer first, gconstpointer second)
{
  const PienaObject *a = *(PienaObject *const *) first, *b = *(PienaObject *const *) second;

  return a->z != b->z ? (a->z > b->z) - (a->z < b->z) : (a->order > b->order) - (a->order < b->order);
}

static gboolean
moves (PienaMap *map, const PienaObject *npc)
{
  g_autoptr (PienaObject) resolved = piena_map_resolve_object (map, npc);

  return piena_object_get_behavior (resolved) != PIENA_BEHAVIOR_STAND;
}

static void
add_objects (PienaCovers *self, PienaLayer *layer, int storey)
{
  g_autoptr (GPtrArray) found = g_ptr_array_new ();

  piena_layer_find_objects (layer, piena_area_grow (self->area, piena_map_get_reach (self->map) + 2), found);
  g_ptr_array_sort (found, compare_stacking);
  for (guint i = 0; i < found->len; i++)
    {
      const PienaObject *object = found->pdata[i];
      const PienaElement *element = piena_map_get_element (self->map, object->tile);
      PienaRole role = piena_object_find_role (object, element, piena_map_get_definitions (self->map));

      if (!element || (role == PIENA_ROLE_NPC && moves (self->map, object)))
        continue;

      int ground = piena_map_get_level (self->map, piena_object_get_cell (object)) * PIENA_SUBLEVELS;
      PienaCover shared = {
        .base = piena_to_sublevels (piena_map_get_object_level (self->map, object)),
        .storey = storey,
        .object = object->id,
        .kind = number_kind (self, element),
        .grounded = storey == 0 && object->z <= 0,
        .is_door = role == PIENA_ROLE_DOOR,
        .is_locked = g_hash_table_contains (self->locked, GUINT_TO_POINTER (object->id)),
      };
      add_thing (self, &(Thing){ element, object->tile, piena_object_get_cells (object, self->map), ground,
                                 shared, is_solid (self, layer, element, object) });
    }
}

/* A line blocks the cells whose centres it comes within half a cell of, which leaves no gap. Points and texts
 * cover no ground. */
static void
add_solid_figures (PienaCovers *self, PienaLayer *layer, int storey)
{
  g_autoptr (GPtrArray) found = g_ptr_array_new ();

  piena_map_find_objects (self->map, layer, self->area, found);
  for (guint i = 0; i < found->len; i++)
    {
      const PienaObject *object = found->pdata[i];

      if (object->tile || object->instance || object->mask.outline
          || object->building.type != PIENA_BUILDING_NONE || object->figure == PIENA_FIGURE_POINT
          || object->figure == PIENA_FIGURE_TEXT || !piena_map_is_solid (self->map, layer, NULL, object))
        continue;

      g_autoptr (GArray) outline = piena_object_get_outline (object, NULL, piena_map_get_grid (self->map));
      const PienaSpot *corners = &g_array_index (outline, PienaSpot, 0);
      PienaArea inside = piena_area_intersect (piena_object_get_cells (object, self->map), self->area);
      PIENA_FOR_CELLS (cell, inside)
        if (object->figure == PIENA_FIGURE_POLYLINE
                ? piena_polyline_is_within (corners, outline->len, piena_cell_centre (cell), 0.5)
                : piena_polygon_contains (corners, outline->len, piena_cell_centre (cell)))
          add_block (self, cell, object->z, storey);
    }
}

static void
add_masks (PienaCovers *self, PienaLayer *layer, int storey)
{
  const GPtrArray *figures = piena_layer_get_figures (layer);

  for (guint i = 0; figures && i < figures->len; i++)
    {
      const PienaObject *mask = figures->pdata[i];

      if (!piena_object_is_mask (mask)
          || !(mask->mask.blocks || piena_map_is_solid (self->map, layer, NULL, mask)))
        continue;

      PienaArea whole = piena_object_get_cells (mask, self->map),
                inside = piena_area_intersect (whole, self->area);
      PIENA_FOR_CELLS (cell, inside)
        if (piena_object_holds_cell (mask, self->map, whole, cell))
          add_block (self, cell, mask->z, storey);
    }
}

void
piena_covers_add_layer (PienaCovers *self, PienaLayer *layer)
{
  int storey = piena_to_sublevels (piena_layer_get_effect (layer).level);

  if (piena_layer_get_layer_type (layer) == PIENA_LAYER_TILES)
    add_tiles (self, layer, storey);
  else if (piena_layer_get_layer_type (layer) == PIENA_LAYER_OBJECTS)
    {
      add_objects (self, layer, storey);
      add_masks (self, layer, storey);
    }
  if (piena_layer_get_layer_type (layer) == PIENA_LAYER_OBJECTS && piena_map_get_info (self->map)->solid)
    add_solid_figures (self, layer, storey);
}
