#include "model/building/piece-set.h"

#include "model/building/sides.h"

#define N_TURNS 4
#define NO_FIT G_MAXINT

/* An element as it is, or flipped. */
typedef struct
{
  PienaTile tile;
  PienaPieceShape shape;
  double weight;
  gboolean is_named; /* it is the element that named the set, or that one turned */
} Candidate;

struct _PienaPieceSet
{
  GArray *candidates;
};

PienaSetPiece
piena_element_get_set_piece (const PienaElement *element)
{
  if (!element || element->piece)
    return element ? element->piece : PIENA_SET_PIECE_NONE;
  if (element->class_name && piena_class_get_role (element->class_name) == PIENA_ROLE_DOOR)
    return PIENA_SET_PIECE_DOOR;
  return element->edges ? PIENA_SET_PIECE_WALL : PIENA_SET_PIECE_NONE;
}

gboolean
piena_element_is_wall_piece (const PienaElement *element)
{
  PienaSetPiece piece = piena_element_get_set_piece (element);

  return piece == PIENA_SET_PIECE_WALL || piece == PIENA_SET_PIECE_DOOR || piece == PIENA_SET_PIECE_WINDOW;
}

static gboolean
turns_into (PienaPalette *palette, const PienaElement *element, const PienaElement *other)
{
  for (int i = 0; i < N_TURNS && element; i++)
    {
      if (element == other)
        return TRUE;
      element = element->turns == PIENA_NO_ELEMENT ? NULL : piena_palette_lookup (palette, element->turns);
    }
  return FALSE;
}

GArray *
piena_map_list_set_members (PienaMap *map, PienaTile tile)
{
  PienaPalette *palette = piena_map_get_palette (map, tile);
  const PienaElement *named = piena_map_get_element (map, tile), *element;
  GArray *tiles = g_array_new (FALSE, FALSE, sizeof (PienaTile));

  for (guint i = 0; named && (element = piena_palette_get_nth (palette, i)); i++)
    if (named->set_name ? g_strcmp0 (named->set_name, element->set_name) == 0
                        : turns_into (palette, named, element))
      g_array_append_vals (tiles, &(PienaTile){ piena_tile_make (piena_tile_slot (tile), element->id) }, 1);
  return tiles;
}

GArray *
piena_map_list_sets (PienaMap *map, PienaSetPiece piece)
{
  GArray *tiles = g_array_new (FALSE, FALSE, sizeof (PienaTile));
  PienaPalette *palette;

  for (guint i = 0; (palette = piena_map_get_nth_palette (map, i)); i++)
    {
      g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
      const PienaElement *element;

      for (guint j = 0; (element = piena_palette_get_nth (palette, j)); j++)
        if (element->set_name && piena_element_get_set_piece (element) == piece
            && g_hash_table_add (names, element->set_name))
          g_array_append_vals (
              tiles, &(PienaTile){ piena_tile_make (piena_palette_get_slot (palette), element->id) }, 1);
    }
  return tiles;
}

gboolean
piena_map_share_set (PienaMap *map, PienaTile a, PienaTile b)
{
  const PienaElement *first = piena_map_get_element (map, a), *second = piena_map_get_element (map, b);

  return a == b
         || (first && second && piena_tile_slot (a) == piena_tile_slot (b) && first->set_name
             && g_strcmp0 (first->set_name, second->set_name) == 0);
}

static PienaPieceShape
flip_shape (PienaPieceShape shape)
{
  PienaPieceShape flipped = { .piece = shape.piece };

  for (int direction = 0; direction < PIENA_N_DIRECTIONS; direction++)
    {
      flipped.faces |= (shape.faces >> direction & 1) << (-direction & 7);
      if (direction % 2 && shape.edges & piena_edge_toward (direction))
        flipped.edges |= piena_edge_toward (-direction);
      if (direction % 2 && shape.joins & piena_edge_toward (direction))
        flipped.joins |= piena_edge_toward (-direction);
    }
  return flipped;
}

PienaPieceSet *
piena_piece_set_new (PienaMap *map, PienaTile tile)
{
  g_autoptr (GArray) members = piena_map_list_set_members (map, tile);
  PienaPieceSet *self = g_new (PienaPieceSet, 1);

  self->candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  for (guint i = 0; i < members->len; i++)
    {
      PienaTile member = g_array_index (members, PienaTile, i);
      const PienaElement *element = piena_map_get_element (map, member);
      Candidate candidate = {
        member,
        { piena_element_get_set_piece (element), element->edges, element->joins,
          piena_faces_simplify (element->faces) },
        element->weight,
        turns_into (piena_map_get_palette (map, tile), piena_map_get_element (map, tile), element),
      };

      g_array_append_val (self->candidates, candidate);
      candidate.tile |= PIENA_FLIP_H;
      candidate.shape = flip_shape (candidate.shape);
      g_array_append_val (self->candidates, candidate);
    }
  return self;
}

void
piena_piece_set_free (PienaPieceSet *self)
{
  g_array_unref (self->candidates);
  g_free (self);
}

static const Candidate *
find_first (const PienaPieceSet *self, PienaSetPiece piece)
{
  for (guint i = 0; i < self->candidates->len; i++)
    if (g_array_index (self->candidates, Candidate, i).shape.piece == piece)
      return &g_array_index (self->candidates, Candidate, i);
  return NULL;
}

PienaTile
piena_piece_set_find (const PienaPieceSet *self, PienaSetPiece piece)
{
  const Candidate *first = find_first (self, piece);

  return first ? first->tile : 0;
}

gboolean
piena_piece_set_fills_cells (const PienaPieceSet *self)
{
  for (guint i = 0; i < self->candidates->len; i++)
    {
      const PienaPieceShape *shape = &g_array_index (self->candidates, Candidate, i).shape;

      if (shape->piece == PIENA_SET_PIECE_WALL && shape->edges)
        return FALSE;
    }
  return find_first (self, PIENA_SET_PIECE_WALL) != NULL;
}

/* A wrong side shows more than a wrong vertex. */
static int
compare_faces (guint a, guint b)
{
  return 2 * __builtin_popcount ((a ^ b) & 0xaa) + __builtin_popcount ((a ^ b) & 0x55);
}

/* How far a piece is from what is wanted. A gap in a wall is worse than a stub. */
static int
measure_misfit (PienaPieceShape has, PienaPieceShape wanted)
{
  int joins =
      3 * __builtin_popcount (wanted.joins & ~has.joins) + 2 * __builtin_popcount (has.joins & ~wanted.joins);

  if (wanted.piece == PIENA_SET_PIECE_ROOF || wanted.piece == PIENA_SET_PIECE_GABLE)
    return compare_faces (has.faces, wanted.faces) + (!has.faces != !wanted.faces) * 8;
  /* One that says nothing of its joins suits anywhere. It is the usual middle piece, and the second choice
   * for an end. */
  if (has.edges)
    return has.joins ? joins : __builtin_popcount (wanted.joins) < 2;
  if (has.faces && wanted.faces)
    return 3 * compare_faces (has.faces, wanted.faces) + (has.joins ? joins / 2 : 0);
  return 2 * joins + (has.faces || wanted.faces);
}

/* Lower is better. Flipping turns the light round, so it comes after the shape. */
static int
rate (const Candidate *candidate, PienaPieceShape wanted, gboolean is_opening)
{
  if (candidate->shape.piece != wanted.piece || candidate->shape.edges != wanted.edges)
    return NO_FIT;

  int misfit = 2 * measure_misfit (candidate->shape, wanted) + ((candidate->tile & PIENA_FLIP_H) != 0);
  if (is_opening && candidate->is_named)
    return misfit;
  return misfit + 100 * is_opening + 200 * (candidate->weight <= 0);
}

PienaTile
piena_piece_set_choose (const PienaPieceSet *self, PienaPieceShape shape, guint32 variant)
{
  gboolean is_opening = shape.piece == PIENA_SET_PIECE_DOOR || shape.piece == PIENA_SET_PIECE_WINDOW;
  const Candidate *all = (const Candidate *) self->candidates->data, *heaviest = NULL;
  int best = NO_FIT;
  double total = 0;

  for (guint i = 0; i < self->candidates->len; i++)
    {
      int rating = rate (&all[i], shape, is_opening);

      if (rating == NO_FIT || rating > best)
        continue;
      if (rating < best || all[i].weight > heaviest->weight)
        heaviest = &all[i];
      total = (rating < best ? 0 : total) + all[i].weight;
      best = rating;
    }

  double left = total * variant / ((double) G_MAXUINT32 + 1);
  for (guint i = 0; heaviest && !is_opening && i < self->candidates->len; i++)
    if (rate (&all[i], shape, FALSE) == best && (left -= all[i].weight) < 0)
      return all[i].tile;
  return heaviest ? heaviest->tile : 0;
}
