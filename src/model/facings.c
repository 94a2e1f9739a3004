#include "model/facings.h"

#include <math.h>
#include <string.h>

#define SIDES 8 /* of a cell: its edges and vertices, in the order of PienaMarks */

static const PienaElement *
get_next (PienaPalette *palette, const PienaElement *element)
{
  return element->turns == PIENA_NO_ELEMENT ? NULL : piena_palette_lookup (palette, element->turns);
}

guint
piena_palette_get_ring (PienaPalette *palette, const PienaElement *element,
                        const PienaElement *ring[PIENA_MAX_FACINGS])
{
  for (guint count = 1; element && count <= PIENA_MAX_FACINGS; count++)
    {
      ring[count - 1] = element;
      element = get_next (palette, element);
      if (element && element->id == ring[0]->id)
        return PIENA_MAX_FACINGS % count == 0 ? count : 0;
    }
  return 0;
}

const PienaElement *
piena_palette_get_first_facing (PienaPalette *palette, const PienaElement *element)
{
  const PienaElement *ring[PIENA_MAX_FACINGS];

  for (guint i = piena_palette_get_ring (palette, element, ring); i-- > 0;)
    element = ring[i]->id < element->id ? ring[i] : element;
  return element;
}

/* Patterns */

/* What lies at each side of a cell, for a terrain's tile or a piece of a set. */
typedef struct
{
  guint8 at[SIDES];
} Pattern;

/* The side of the element that shows at @side when it has @flips. */
static int
flip_side (int side, PienaTile flips)
{
  side = flips & PIENA_FLIP_H ? (SIDES + 6 - side) % SIDES : side;
  return flips & PIENA_FLIP_V ? (SIDES + 2 - side) % SIDES : side;
}

static gboolean
has_marks (const PienaElement *element)
{
  return element->marks && element->marks->len > 0;
}

static gboolean
has_pattern (const PienaElement *element)
{
  return has_marks (element) || (element->set_name && (element->edges || element->joins || element->faces));
}

static Pattern
get_pattern (const PienaElement *element, PienaTile flips, int quarters)
{
  Pattern pattern;

  for (int i = 0; i < SIDES; i++)
    {
      int side = flip_side (i, flips);
      guint edge = side % 2 ? 0 : 1u << side / 2, direction = 1u << (side + 1) % SIDES;

      pattern.at[(i + 2 * quarters) % SIDES] =
          has_marks (element) ? g_array_index (element->marks, PienaMarks, 0).terrains[side]
                              : (element->edges & edge ? 1 : 0) + (element->joins & edge ? 2 : 0)
                                    + (element->faces & direction ? 4 : 0);
    }
  return pattern;
}

static gboolean
is_same_pattern (Pattern a, Pattern b)
{
  return memcmp (&a, &b, sizeof a) == 0;
}

static gboolean
is_of_same_set (const PienaElement *a, const PienaElement *b)
{
  if (has_marks (a) || has_marks (b))
    return has_marks (a) && has_marks (b)
           && g_array_index (a->marks, PienaMarks, 0).set == g_array_index (b->marks, PienaMarks, 0).set;
  return g_strcmp0 (a->set_name, b->set_name) == 0 && a->piece == b->piece && a->passable == b->passable;
}

/* The PienaTiles from the set of @tile that show @pattern: first the plain ones, then the mirrored. */
static GArray *
list_variants (PienaMap *map, PienaTile tile, Pattern pattern)
{
  PienaPalette *palette = piena_map_get_palette (map, tile);
  const PienaElement *element = piena_map_get_element (map, tile), *other;
  GArray *tiles = g_array_new (FALSE, FALSE, sizeof (PienaTile));

  for (int mirrored = 0; mirrored < 2; mirrored++)
    for (guint i = 0; (other = piena_palette_get_nth_by_id (palette, i)); i++)
      {
        PienaTile variant = piena_tile_make (piena_tile_slot (tile), other->id)
                            | (tile & (PIENA_FLIP_V | PIENA_FLIP_D)) | (mirrored ? PIENA_FLIP_H : 0);

        if (is_of_same_set (element, other) && is_same_pattern (get_pattern (other, variant, 0), pattern))
          g_array_append_val (tiles, variant);
      }
  return tiles;
}

/* The third variant becomes the third of the turned pattern, so that turning on leads back to it. Returns 0
 * if the set lacks that pattern. */
static PienaTile
turn_pattern (PienaMap *map, PienaTile tile, int quarters)
{
  const PienaElement *element = piena_map_get_element (map, tile);
  g_autoptr (GArray) from = list_variants (map, tile, get_pattern (element, tile, 0));
  g_autoptr (GArray) to = list_variants (map, tile, get_pattern (element, tile, quarters));
  guint position = 0;

  while (g_array_index (from, PienaTile, position) != tile)
    position++;
  return to->len ? g_array_index (to, PienaTile, position % to->len) : 0;
}

/* A set that lacks some turns of a pattern is mirrored throughout, since that leads back as well. */
static gboolean
has_all_turns (PienaMap *map, PienaTile tile)
{
  return turn_pattern (map, tile, 1) && turn_pattern (map, tile, 2) && turn_pattern (map, tile, 3);
}

/* Tiles */

/* Mirroring those would only put their shadows on the wrong side. */
static gboolean
is_round (const PienaElement *element)
{
  static const char *const kinds[] = { "tree", "plant", "rock", NULL };

  return piena_element_is_character (element)
         || (element->footprint.pie == element->footprint.na && !element->edges && element->kind
             && g_strv_contains (kinds, element->kind));
}

static PienaTile
with_element (PienaTile tile, const PienaElement *element)
{
  return piena_tile_make (piena_tile_slot (tile), element->id) | (tile & PIENA_FLIPS);
}

PienaTile
piena_map_turn_tile (PienaMap *map, PienaTile tile, int quarters)
{
  PienaPalette *palette = piena_map_get_palette (map, tile);
  const PienaElement *element = piena_map_get_element (map, tile), *ring[PIENA_MAX_FACINGS];
  /* In a mirror, things turn the other way. */
  gboolean is_mirrored = !(tile & PIENA_FLIP_H) != !(tile & PIENA_FLIP_V);

  if (!element || quarters == 0)
    return tile;

  guint count = piena_palette_get_ring (palette, element, ring);
  if (count > 0)
    return with_element (tile, ring[(is_mirrored ? PIENA_MAX_FACINGS - quarters : quarters) % count]);
  if (!is_mirrored && get_next (palette, element))
    return piena_map_turn_tile (map, with_element (tile, get_next (palette, element)), quarters - 1);
  if (has_pattern (element) && has_all_turns (map, tile))
    return turn_pattern (map, tile, quarters);
  return quarters % 2 && !is_round (element) ? tile ^ PIENA_FLIP_H : tile;
}

static guint
turn_edges (guint edges, int quarters)
{
  return (edges << quarters | edges >> (4 - quarters)) & 0xf;
}

PienaCell
piena_map_get_turned_step (PienaMap *map, PienaTile tile, PienaTile turned, int quarters)
{
  guint wanted = turn_edges (piena_element_get_edges (piena_map_get_element (map, tile), tile), quarters);

  if (piena_element_get_edges (piena_map_get_element (map, turned), turned) != turn_edges (wanted, 2))
    return PIENA_CELL (0, 0);
  return PIENA_CELL ((wanted == PIENA_EDGE_SE) - (wanted == PIENA_EDGE_NW),
                     (wanted == PIENA_EDGE_SW) - (wanted == PIENA_EDGE_NE));
}

static gboolean
is_same_level (double a, double b)
{
  return isnan (a) ? isnan (b) : fabs (a - b) < 1e-6;
}

gboolean
piena_map_turns_exactly (PienaMap *map, PienaTile tile, int quarters)
{
  PienaTile turned = piena_map_turn_tile (map, tile, quarters);
  const PienaElement *before = piena_map_get_element (map, tile),
                     *after = piena_map_get_element (map, turned);
  PienaCell step = piena_map_get_turned_step (map, tile, turned, quarters);
  PienaCell footprint = piena_element_get_footprint (before, tile);
  PienaArea ground = piena_element_get_ground (before, tile);

  if (!before)
    return TRUE;
  PIENA_FOR_CELLS (cell, ground)
    {
      PienaCell to = cell, size = footprint;
      gboolean is_inside = piena_area_contains (PIENA_AREA (0, 0, size.pie, size.na), cell);

      for (int i = 0; i < quarters; i++, size = PIENA_CELL (size.na, size.pie))
        to = PIENA_CELL (size.na - 1 - to.na, to.pie);
      if (!piena_cell_equal (size, piena_element_get_footprint (after, turned))
          || (is_inside ? !piena_element_is_passable (before, tile, cell)
                                  != !piena_element_is_passable (after, turned, to)
                              || !is_same_level (piena_element_get_top (before, tile, cell),
                                                 piena_element_get_top (after, turned, to))
                        : piena_element_collides (before, tile, cell)
                              != piena_element_collides (after, turned, to)))
        return FALSE;
    }
  if (has_marks (before))
    return is_same_pattern (get_pattern (before, tile, quarters), get_pattern (after, turned, 0));
  return step.pie || step.na
         || turn_edges (piena_element_get_edges (before, tile), quarters)
                == piena_element_get_edges (after, turned);
}
