#include "model/rules/inputs.h"

#include "model/building/piece-set.h"
#include "model/layer-private.h"
#include "model/region-layers.h"
#include "model/solid.h"
#include "model/storeys.h"

#include <math.h>
#include <string.h>

#define MAX_FILLED_CELLS (1 << 22) /* of a map that rules may cover whole */
#define OVERHEAD 2                 /* levels: an object that high takes no room on the ground */
#define N_RECENT 256

enum
{
  ANYTHING = PIENA_PLANE_PATH + 1,
  BLOCKED,
  ROOM,
  WALL,            /* while the window is read, only those that fill their cell */
  EDGE,            /* four of them */
  DOOR = EDGE + 4, /* and stairs */
  CARRIED,         /* by a bridge or a slope, whatever lies beneath */
  HIDDEN,          /* the ground of lower layers does not show */
  PAINTED,         /* on a walk layer */
  N_FIXED_PLANES,
};

/* The planes on which an element sets the cells of its footprint. */
typedef struct
{
  PienaTile tile;
  const PienaElement *element;
  PienaCell footprint;
  gboolean is_ground;     /* as a tile it hides the ground of lower layers */
  gboolean blocks_partly; /* its cells have to be asked one by one */
  guint n_of_ground, n_planes;
  guint planes[]; /* the first `n_of_ground` are left out where it is hidden */
} Traits;

struct _PienaRuleInputs
{
  PienaMap *map;
  GPtrArray *layers;   /* those that are read, uppermost first */
  GPtrArray *unfilled; /* the rule layers whose results do not count */
  GArray *matches;     /* a PienaMatch for each plane after the fixed ones */
  GHashTable *traits;  /* by tile */
  Traits *recent[N_RECENT];
  int reach;

  PienaArea window;
  PienaBitPlane *planes;
  guint32 *values; /* of one layer */
  gint32 levels[PIENA_RULE_WINDOW * PIENA_RULE_WINDOW];
  gboolean is_flat;
};

gboolean
piena_map_is_sparse_for_rules (PienaMap *map)
{
  const PienaGrid *grid = piena_map_get_grid (map);

  return grid->shape == PIENA_SHAPE_INFINITE || (gint64) grid->width * grid->height > MAX_FILLED_CELLS;
}

PienaRuleInputs *
piena_rule_inputs_new (PienaLayer *layer)
{
  PienaRuleInputs *self = g_new0 (PienaRuleInputs, 1);

  self->map = piena_layer_get_map (layer);
  self->layers = g_ptr_array_new ();
  self->unfilled = piena_map_list_rule_layers (self->map);
  self->matches = g_array_new (FALSE, FALSE, sizeof (PienaMatch));
  self->traits = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->reach = piena_map_get_reach (self->map);
  while (self->unfilled->len > 0 && self->unfilled->pdata[0] != layer)
    g_ptr_array_remove_index (self->unfilled, 0);

  g_autoptr (GPtrArray) all = piena_map_list_storey_layers (self->map, piena_layer_get_level (layer));
  for (guint i = all->len; i-- > 0;)
    if (!piena_layer_get_cells (all->pdata[i]) || !g_ptr_array_find (self->unfilled, all->pdata[i], NULL))
      g_ptr_array_add (self->layers, all->pdata[i]);
  return self;
}

void
piena_rule_inputs_free (PienaRuleInputs *self)
{
  g_ptr_array_unref (self->layers);
  g_ptr_array_unref (self->unfilled);
  g_array_unref (self->matches);
  g_hash_table_unref (self->traits);
  g_free (self->planes);
  g_free (self->values);
  g_free (self);
}

guint
piena_rule_inputs_ask (PienaRuleInputs *self, const PienaMatch *match)
{
  switch (match->type)
    {
    case PIENA_MATCH_ANYTHING:
      return ANYTHING;
    case PIENA_MATCH_BLOCKED:
      return BLOCKED;
    case PIENA_MATCH_ROOM:
      return ROOM;
    case PIENA_MATCH_WALL:
      return WALL + match->edge;
    default:
      break;
    }
  for (guint i = 0; i < self->matches->len; i++)
    if (piena_match_equal (match, &g_array_index (self->matches, PienaMatch, i)))
      return N_FIXED_PLANES + i;
  return N_FIXED_PLANES + g_array_append_vals (self->matches, match, 1)->len - 1;
}

/* Elements */

static gboolean
is_named (const char *text, const char *name)
{
  return text && name && g_ascii_strcasecmp (text, name) == 0;
}

static gboolean
has_terrain (PienaPalette *palette, const PienaElement *element, const char *name)
{
  const GArray *sets = piena_palette_get_info (palette)->terrain_sets;

  for (guint i = 0; element->marks && i < sets->len; i++)
    {
      const PienaTerrainSet *set = &g_array_index (sets, PienaTerrainSet, i);
      const PienaMarks *marks = piena_element_get_marks (element, set->id);

      for (guint j = 0; marks && j < G_N_ELEMENTS (marks->terrains); j++)
        if (marks->terrains[j] && marks->terrains[j] <= set->terrains->len
            && is_named (g_array_index (set->terrains, PienaTerrain, marks->terrains[j] - 1).name, name))
          return TRUE;
    }
  return FALSE;
}

static gboolean
meets (PienaMap *map, PienaTile tile, const PienaElement *element, const PienaMatch *match)
{
  if (match->type == PIENA_MATCH_ELEMENT)
    return ((tile ^ match->tile) & ~PIENA_FLIPS) == 0;
  if (element && match->type == PIENA_MATCH_KIND)
    return is_named (element->kind, match->name);
  if (element && match->type == PIENA_MATCH_TERRAIN)
    return has_terrain (piena_map_get_palette (map, tile), element, match->name);
  for (guint i = 0; element && match->type == PIENA_MATCH_TAG && element->tags && element->tags[i]; i++)
    if (is_named (element->tags[i], match->name))
      return TRUE;
  return FALSE;
}

static void
add_plane_if (Traits *traits, guint plane, gboolean applies)
{
  if (applies)
    traits->planes[traits->n_planes++] = plane;
}

/* With room for every plane, and for a figure's name and class to set the same. */
static Traits *
traits_new (const PienaRuleInputs *self)
{
  return g_malloc0 (sizeof (Traits) + (N_FIXED_PLANES + (gsize) 2 * self->matches->len) * sizeof (guint));
}

static gboolean
is_way (const char *kind)
{
  return is_named (kind, "road") || is_named (kind, "bridge");
}

static void
add_named_planes (PienaRuleInputs *self, Traits *traits, PienaMatchType type, const char *name)
{
  for (guint i = 0; name && i < self->matches->len; i++)
    {
      const PienaMatch *match = &g_array_index (self->matches, PienaMatch, i);

      add_plane_if (traits, N_FIXED_PLANES + i, match->type == type && is_named (name, match->name));
    }
}

static void
add_asked_planes (PienaRuleInputs *self, Traits *traits, gboolean of_ground)
{
  for (guint i = 0; i < self->matches->len; i++)
    {
      const PienaMatch *match = &g_array_index (self->matches, PienaMatch, i);

      if (of_ground == (match->type == PIENA_MATCH_KIND || match->type == PIENA_MATCH_TERRAIN))
        add_plane_if (traits, N_FIXED_PLANES + i, meets (self->map, traits->tile, traits->element, match));
    }
}

static void
add_fixed_planes (PienaRuleInputs *self, Traits *traits)
{
  const PienaElement *element = traits->element;
  PienaEdges edges = piena_element_get_edges (element, traits->tile);
  gboolean is_slope = piena_element_is_slope (element), carries = is_slope || element->top;
  gboolean stands = element->height > 0
                    || (element->height < 0 && !element->passable && !is_named (element->kind, "water"));

  traits->is_ground = element->kind && !stands;
  traits->blocks_partly = !edges && (element->exceptions || element->collision);
  add_plane_if (traits, PIENA_PLANE_TAKEN, stands && !edges);
  add_plane_if (traits, BLOCKED, !edges && !traits->blocks_partly && !element->passable && !carries);
  add_plane_if (traits, CARRIED, carries);
  add_plane_if (traits, WALL,
                !edges && (piena_element_is_wall_piece (element) || is_named (element->kind, "wall")));
  for (guint side = 0; side < 4; side++)
    add_plane_if (traits, EDGE + side, edges & 1u << side);
  add_plane_if (traits, DOOR,
                is_slope || element->piece == PIENA_SET_PIECE_DOOR || is_named (element->kind, "stairs")
                    || piena_definitions_get_role (piena_map_get_definitions (self->map), element->class_name)
                           == PIENA_ROLE_DOOR);
}

static Traits *
make_traits (PienaRuleInputs *self, PienaTile tile)
{
  const PienaElement *element = piena_map_get_element (self->map, tile);
  Traits *traits = traits_new (self);

  traits->tile = tile;
  traits->element = element;
  traits->footprint = piena_element_get_footprint (element, tile);
  add_asked_planes (self, traits, TRUE);
  add_plane_if (traits, PIENA_PLANE_PATH, element && is_way (element->kind));
  traits->n_of_ground = traits->n_planes;
  add_asked_planes (self, traits, FALSE);
  add_plane_if (traits, ANYTHING, TRUE);
  if (element)
    add_fixed_planes (self, traits);
  g_hash_table_insert (self->traits, GUINT_TO_POINTER (tile), traits);
  return traits;
}

static const Traits *
get_traits (PienaRuleInputs *self, PienaTile tile)
{
  Traits **recent = &self->recent[(tile ^ tile >> 15) % N_RECENT];

  if (!*recent || (*recent)->tile != tile)
    *recent = g_hash_table_lookup (self->traits, GUINT_TO_POINTER (tile)) ?: make_traits (self, tile);
  return *recent;
}

/* Reading. Cells count from the first of the window from here on. */

static void
set_bit (PienaRuleInputs *self, guint plane, PienaCell at)
{
  self->planes[plane].rows[at.na] |= (guint64) 1 << at.pie;
}

static PienaArea
clip (const PienaRuleInputs *self, PienaArea area)
{
  area = piena_area_intersect (area, self->window);
  return PIENA_AREA (area.pie - self->window.pie, area.na - self->window.na, area.n_pie, area.n_na);
}

/* How an element is placed. */
typedef struct
{
  gboolean hides, is_object, is_overhead, is_solid;
} Placing;

static void
mark_cell (PienaRuleInputs *self, const Traits *traits, PienaCell at, const Placing *placing)
{
  gboolean is_hidden =
      traits->is_ground && !placing->is_object && piena_bit_plane_has (&self->planes[HIDDEN], at);

  for (guint i = is_hidden ? traits->n_of_ground : 0; i < traits->n_planes; i++)
    if (!placing->is_overhead || traits->planes[i] >= N_FIXED_PLANES)
      set_bit (self, traits->planes[i], at);
  if (placing->hides && traits->is_ground)
    set_bit (self, HIDDEN, at);
  if (placing->is_solid)
    set_bit (self, BLOCKED, at);
}

/* @first is a cell of the map. */
static void
mark_footprint (PienaRuleInputs *self, const Traits *traits, PienaCell first, const Placing *placing)
{
  PienaArea area = clip (self, PIENA_AREA (first.pie, first.na, traits->footprint.pie, traits->footprint.na));
  gboolean takes_room = placing->is_object && !placing->is_overhead;

  PIENA_FOR_CELLS (at, area)
    {
      PienaCell within = { at.pie + self->window.pie - first.pie, at.na + self->window.na - first.na };

      mark_cell (self, traits, at, placing);
      if (takes_room && !piena_element_get_edges (traits->element, traits->tile))
        set_bit (self, PIENA_PLANE_TAKEN, at);
      if (traits->blocks_partly && !placing->is_overhead
          && !piena_element_is_passable (traits->element, traits->tile, within))
        set_bit (self, BLOCKED, at);
    }
}

static void
read_tiles (PienaRuleInputs *self, PienaLayer *layer)
{
  const int back = self->reach - 1;
  const PienaArea area = { self->window.pie - back, self->window.na - back, self->window.n_pie + back,
                           self->window.n_na + back };
  gboolean has_marks = piena_map_get_info (self->map)->solid != NULL;
  Placing placing = { .hides = !piena_layer_get_rules (layer) };
  const guint32 *value = self->values;

  piena_cells_read (piena_layer_get_cells (layer), area, self->values);
  for (int y = -back; y < self->window.n_na; y++)
    for (int x = -back; x < self->window.n_pie; x++, value++)
      {
        if (!*value)
          continue;

        const Traits *traits = get_traits (self, *value);
        placing.is_solid = has_marks && piena_map_is_solid (self->map, layer, traits->element, NULL);
        if (traits->footprint.pie > 1 || traits->footprint.na > 1 || traits->blocks_partly)
          mark_footprint (self, traits, PIENA_CELL (self->window.pie + x, self->window.na + y), &placing);
        else if (x >= 0 && y >= 0)
          mark_cell (self, traits, PIENA_CELL (x, y), &placing);
      }
}

static void
mark_route (PienaRuleInputs *self, const GArray *corners)
{
  for (guint i = 1; i < corners->len; i++)
    {
      PienaSpot from = g_array_index (corners, PienaSpot, i - 1), to = g_array_index (corners, PienaSpot, i);
      PienaArea area = clip (self, piena_area_between (piena_spot_cell (from), piena_spot_cell (to)));
      PienaSpot run = { to.pie - from.pie, to.na - from.na };

      PIENA_FOR_CELLS (at, area)
        {
          PienaSpot centre = { self->window.pie + at.pie + 0.5, self->window.na + at.na + 0.5 };

          /* The line has corners of the cell on both its sides. */
          if (2 * fabs (run.pie * (centre.na - from.na) - run.na * (centre.pie - from.pie))
              <= fabs (run.pie) + fabs (run.na))
            set_bit (self, PIENA_PLANE_PATH, at);
        }
    }
}

static void
mark_figure (PienaRuleInputs *self, PienaLayer *layer, const PienaObject *object)
{
  const PienaGrid *grid = piena_map_get_grid (self->map);
  PienaArea area = clip (self, piena_object_get_area (object, NULL, grid));

  if (piena_area_is_empty (area) || object->instance || object->figure == PIENA_FIGURE_TEXT)
    return;

  g_autoptr (GArray) corners = piena_object_get_outline (object, NULL, grid);
  if (object->figure == PIENA_FIGURE_POLYLINE)
    {
      if (object->building.type != PIENA_BUILDING_WALL)
        mark_route (self, corners);
      return;
    }

  gboolean is_point = object->figure == PIENA_FIGURE_POINT;
  PienaRole role = piena_object_find_role (object, NULL, piena_map_get_definitions (self->map));
  g_autofree Traits *traits = traits_new (self);

  add_plane_if (traits, PIENA_PLANE_TAKEN, is_point || role != PIENA_ROLE_NONE);
  add_plane_if (traits, DOOR, role == PIENA_ROLE_DOOR || role == PIENA_ROLE_TELEPORT);
  add_plane_if (traits, ROOM, object->building.type == PIENA_BUILDING_ROOM);
  add_plane_if (traits, BLOCKED, piena_map_is_solid (self->map, layer, NULL, object));
  add_named_planes (self, traits, PIENA_MATCH_REGION, object->name);
  add_named_planes (self, traits, PIENA_MATCH_REGION, object->class_name);
  area.n_pie *= traits->n_planes > 0;
  PIENA_FOR_CELLS (at, area)
    if (is_point
        || piena_polygon_contains (
            (PienaSpot *) corners->data, corners->len,
            PIENA_SPOT (self->window.pie + at.pie + 0.5, self->window.na + at.na + 0.5)))
      mark_cell (self, traits, at, &(Placing){ 0 });
}

static void
read_objects (PienaRuleInputs *self, PienaLayer *layer)
{
  g_autoptr (GPtrArray) near = g_ptr_array_new ();
  gboolean is_filled = !g_ptr_array_find (self->unfilled, layer, NULL);
  gboolean has_marks = piena_map_get_info (self->map)->solid != NULL;

  piena_layer_find_near (layer, piena_area_grow (self->window, self->reach), near);
  for (guint i = 0; i < near->len; i++)
    {
      const PienaObject *object = near->pdata[i];

      if (!is_filled && piena_object_is_rule_result (object))
        continue;
      if (!object->tile)
        {
          mark_figure (self, layer, object);
          continue;
        }

      const Traits *traits = get_traits (self, object->tile);
      PienaCell first = piena_object_get_cell (object);
      Placing placing = { .is_object = TRUE, .is_overhead = object->z >= OVERHEAD };

      placing.is_solid = has_marks && piena_map_is_solid (self->map, layer, traits->element, object);
      mark_footprint (self, traits, first, &placing);
      if (object->class_name && piena_area_contains (self->window, first)
          && piena_object_find_role (object, traits->element, piena_map_get_definitions (self->map))
                 == PIENA_ROLE_DOOR)
        set_bit (self, DOOR, PIENA_CELL (first.pie - self->window.pie, first.na - self->window.na));
    }
}

/* On a map that is blocked wherever it is not painted, the paint is all the ground and no path. */
static void
read_walks (PienaRuleInputs *self, PienaLayer *layer)
{
  gboolean is_blocked = piena_layer_get_info (layer)->default_blocked;
  const PienaArea area = clip (self, self->window);
  const guint32 *value = self->values;

  piena_cells_read (piena_layer_get_cells (layer), self->window, self->values);
  PIENA_FOR_CELLS (at, area)
    {
      PienaWalk walk = *value++;

      if (walk != PIENA_WALK_UNSET)
        set_bit (self, PAINTED, at);
      if (walk == PIENA_WALK_BLOCKED || (walk == PIENA_WALK_UNSET && is_blocked))
        set_bit (self, BLOCKED, at);
      else if (walk != PIENA_WALK_UNSET && walk != PIENA_WALK_GROUND)
        self->planes[BLOCKED].rows[at.na] &= ~((guint64) 1 << at.pie);
      if (walk > PIENA_WALK_BLOCKED && !is_blocked)
        set_bit (self, PIENA_PLANE_PATH, at);
    }
}

/* A painted kind lies on all other ground. */
static void
read_region (PienaRuleInputs *self, PienaLayer *layer)
{
  const PienaLayerInfo *info = piena_layer_get_info (layer);
  const PienaArea area = clip (self, self->window);
  g_autofree Traits *traits = traits_new (self);
  const guint32 *value = self->values;

  traits->is_ground = info->region.kind != NULL;
  add_named_planes (self, traits, PIENA_MATCH_KIND, info->region.kind);
  add_plane_if (traits, PIENA_PLANE_PATH, is_way (info->region.kind));
  traits->n_of_ground = traits->n_planes;
  add_named_planes (self, traits, PIENA_MATCH_REGION, info->name);
  add_plane_if (traits, PAINTED, TRUE);
  piena_cells_read (piena_layer_get_cells (layer), self->window, self->values);
  PIENA_FOR_CELLS (at, area)
    if (*value++)
      mark_cell (self, traits, at, &(Placing){ .hides = TRUE });
}

static guint64
get_row (const PienaRuleInputs *self, const PienaBitPlane *plane, int y)
{
  return y >= 0 && y < self->window.n_na ? plane->rows[y] : 0;
}

static guint64
widen (guint64 row)
{
  return row | row << 1 | row >> 1;
}

/* For each edge of the cells of row @y, what the four planes @sides have on it in the cell beyond. */
static void
look_beyond (const PienaRuleInputs *self, const PienaBitPlane *const sides[4], int y, guint64 beyond[4])
{
  beyond[0] = get_row (self, sides[2], y - 1);
  beyond[1] = sides[3]->rows[y] >> 1;
  beyond[2] = get_row (self, sides[0], y + 1);
  beyond[3] = sides[1]->rows[y] << 1;
}

/* A wall on an edge belongs to the cells on both its sides, and one that fills a cell lies on its four edges.
 */
static void
share_walls (PienaRuleInputs *self)
{
  PienaBitPlane own[5];
  const PienaBitPlane *const thin[] = { &own[1], &own[2], &own[3], &own[4] };
  const PienaBitPlane *const thick[] = { own, own, own, own };

  memcpy (own, &self->planes[WALL], sizeof own);
  for (int y = 0; y < self->window.n_na; y++)
    {
      guint64 thin_beyond[4], thick_beyond[4];

      look_beyond (self, thin, y, thin_beyond);
      look_beyond (self, thick, y, thick_beyond);
      for (int side = 0; side < 4; side++)
        {
          guint64 on_edge = thin[side]->rows[y] | thin_beyond[side];

          self->planes[WALL].rows[y] |= on_edge;
          self->planes[EDGE + side].rows[y] = on_edge | own->rows[y] | thick_beyond[side];
        }
    }
}

static void
finish (PienaRuleInputs *self)
{
  PienaBitPlane *planes = self->planes;
  gboolean is_sparse = piena_map_is_sparse_for_rules (self->map);

  share_walls (self);
  for (int y = 0; y < self->window.n_na; y++)
    {
      PienaArea row = clip (self, piena_grid_get_row (piena_map_get_grid (self->map), self->window.na + y));
      guint64 near = is_sparse ? 0 : G_MAXUINT64;

      for (int other = y - 1; other <= y + 1; other++)
        near |= widen (get_row (self, &planes[ANYTHING], other) | get_row (self, &planes[PAINTED], other));
      planes[PIENA_PLANE_GRID].rows[y] = piena_area_is_empty (row) ? 0 : piena_bit_run (row.pie, row.n_pie);
      planes[PIENA_PLANE_USABLE].rows[y] = planes[PIENA_PLANE_GRID].rows[y] & near;
      planes[PIENA_PLANE_TAKEN].rows[y] |= widen (planes[DOOR].rows[y]) | get_row (self, &planes[DOOR], y - 1)
                                           | get_row (self, &planes[DOOR], y + 1);
    }
}

static void
read_levels (PienaRuleInputs *self)
{
  const PienaCells *elevation = piena_map_get_elevation (self->map);

  self->is_flat = TRUE;
  if (piena_cells_is_empty (elevation))
    return;
  piena_cells_read (elevation, self->window, (guint32 *) self->levels);
  for (int i = 1; self->is_flat && i < self->window.n_pie * self->window.n_na; i++)
    self->is_flat = self->levels[i] == self->levels[0];
}

void
piena_rule_inputs_read (PienaRuleInputs *self, PienaArea window)
{
  gsize size = (N_FIXED_PLANES + self->matches->len) * sizeof (PienaBitPlane);
  gsize side = PIENA_RULE_WINDOW + self->reach;

  self->window = window;
  self->planes = memset (self->planes ?: g_malloc (size), 0, size);
  self->values = self->values ?: g_new (guint32, side * side);
  for (guint i = 0; i < self->layers->len; i++)
    if (piena_layer_is_region (self->layers->pdata[i]))
      read_region (self, self->layers->pdata[i]);
  for (guint i = 0; i < self->layers->len; i++)
    if (piena_layer_get_layer_type (self->layers->pdata[i]) == PIENA_LAYER_TILES)
      read_tiles (self, self->layers->pdata[i]);
    else if (piena_layer_get_layer_type (self->layers->pdata[i]) == PIENA_LAYER_OBJECTS)
      read_objects (self, self->layers->pdata[i]);
  for (int y = 0; y < window.n_na; y++)
    self->planes[BLOCKED].rows[y] &= ~self->planes[CARRIED].rows[y];
  for (guint i = self->layers->len; i-- > 0;)
    if (piena_layer_paints_passability (self->layers->pdata[i]))
      read_walks (self, self->layers->pdata[i]);
  read_levels (self);
  finish (self);
}

const PienaBitPlane *
piena_rule_inputs_get_plane (const PienaRuleInputs *self, guint index)
{
  return &self->planes[index];
}

PienaArea
piena_rule_inputs_get_window (const PienaRuleInputs *self)
{
  return self->window;
}

const gint32 *
piena_rule_inputs_get_levels (const PienaRuleInputs *self)
{
  return self->is_flat ? NULL : self->levels;
}
