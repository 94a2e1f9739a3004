#include "edit/cells/mix.h"

#include "base/random.h"
#include "edit/cells/region.h"
#include "model/facings.h"

#include <string.h>

typedef struct
{
  guint32 value;
  double until; /* its weight and all before it */
} Share;

struct _PienaMix
{
  guint32 seed;
  GArray *shares;
};

PienaMix *
piena_mix_new (guint32 seed)
{
  PienaMix *mix = g_new (PienaMix, 1);

  *mix = (PienaMix){ seed, g_array_new (FALSE, FALSE, sizeof (Share)) };
  return mix;
}

void
piena_mix_free (PienaMix *mix)
{
  g_array_unref (mix->shares);
  g_free (mix);
}

static double
total_weight (const PienaMix *mix)
{
  return mix->shares->len ? g_array_index (mix->shares, Share, mix->shares->len - 1).until : 0;
}

void
piena_mix_add (PienaMix *mix, guint32 value, double weight)
{
  Share share = { value, total_weight (mix) + MAX (weight, 0) };

  g_array_append_val (mix->shares, share);
}

void
piena_mix_clear (PienaMix *mix)
{
  g_array_set_size (mix->shares, 0);
}

guint32
piena_mix_choose (const PienaMix *mix, PienaCell cell)
{
  if (mix->shares->len == 0)
    return 0;

  const Share *shares = &g_array_index (mix->shares, Share, 0);
  if (mix->shares->len == 1)
    return shares[0].value;

  double chance = piena_random_at (mix->seed, cell), total = total_weight (mix);
  if (total == 0)
    return shares[(guint) (chance * mix->shares->len)].value;

  guint i = 0;
  while (i + 1 < mix->shares->len && shares[i].until <= chance * total)
    i++;
  return shares[i].value;
}

static gboolean
same_marks (const PienaElement *a, const PienaElement *b)
{
  guint count = a->marks ? a->marks->len : 0;

  return count == (b->marks ? b->marks->len : 0)
         && (count == 0 || memcmp (a->marks->data, b->marks->data, count * sizeof (PienaMarks)) == 0);
}

static guint
count_turns_to_first (PienaPalette *palette, const PienaElement *element)
{
  const PienaElement *ring[PIENA_MAX_FACINGS], *first = piena_palette_get_first_facing (palette, element);
  guint count = piena_palette_get_ring (palette, element, ring), turns = 0;

  while (turns < count && ring[turns] != first)
    turns++;
  return turns;
}

/* The facings of a ring may share its name, but are no variants of each other. */
static gboolean
is_same_facing (PienaPalette *palette, const PienaElement *a, const PienaElement *b)
{
  return a->edges == b->edges && count_turns_to_first (palette, a) == count_turns_to_first (palette, b);
}

GArray *
piena_map_list_variants (PienaMap *map, PienaTile tile)
{
  GArray *tiles = g_array_new (FALSE, FALSE, sizeof (PienaTile));
  const PienaElement *element = piena_map_get_element (map, tile);
  PienaPalette *palette = piena_map_get_palette (map, tile);

  if (!element || !element->name || !*element->name)
    return g_array_append_val (tiles, tile);

  for (guint i = 0; i < piena_palette_count (palette); i++)
    {
      const PienaElement *other = piena_palette_get_nth (palette, i);
      PienaTile variant = piena_tile_make (piena_tile_slot (tile), other->id) | (tile & PIENA_FLIPS);

      if (g_strcmp0 (other->name, element->name) == 0 && g_strcmp0 (other->kind, element->kind) == 0
          && is_same_facing (palette, other, element)
          && piena_cell_equal (other->footprint, element->footprint) && same_marks (other, element))
        g_array_append_val (tiles, variant);
    }
  return tiles;
}

static PienaChunk *
paint_chunk (const PienaChunk *old, const PienaChunk *covered, PienaCell first, const PienaMix *mix)
{
  guint32 values[PIENA_CHUNK_CELLS];

  for (int at = 0; at < PIENA_CHUNK_CELLS; at++)
    {
      PienaCell cell = { first.pie + at % PIENA_CHUNK_SIZE, first.na + at / PIENA_CHUNK_SIZE };

      if (covered->values[at])
        values[at] = mix ? piena_mix_choose (mix, cell) : 0;
      else
        values[at] = old ? old->values[at] : 0;
    }
  return piena_chunk_new (values);
}

void
piena_edit_paint (PienaHistory *history, PienaLayer *layer, const PienaCells *region, const PienaMix *mix)
{
  const PienaCells *cells = piena_map_get_cells (piena_history_get_map (history), layer);
  g_autoptr (GArray) chunks = piena_cells_list_chunks (region);
  g_autoptr (PienaChunk) uniform = NULL;

  for (guint i = 0; i < chunks->len; i++)
    {
      PienaCell first = piena_chunks_nth (chunks, i);
      const PienaChunk *covered = piena_cells_get_chunk (region, first);

      if (covered->count == PIENA_CHUNK_CELLS && (!mix || mix->shares->len <= 1))
        {
          if (mix && !uniform)
            uniform = paint_chunk (NULL, covered, first, mix);
          piena_edit_set_chunk (history, layer, first, uniform);
          continue;
        }

      g_autoptr (PienaChunk) chunk = paint_chunk (piena_cells_get_chunk (cells, first), covered, first, mix);
      piena_edit_set_chunk (history, layer, first, chunk);
    }
}
