#include "formats/tiled/read/element-ids.h"

#include "formats/native/members.h"
#include "formats/native/palette-entry.h"
#include "formats/tiled/mapping/metadata.h"

#include <string.h>

#define ELEMENT_PREFIX "piena:element:"
#define TILE(set, position) (&g_array_index ((set)->tiles, PienaTilesetTile, position))

typedef struct
{
  PienaTilesetState *set;
  PienaSheetCut written; /* the cut that the metadata counts by */
  guint n_written;       /* how many tiles the sheet had then */
  GHashTable *taken;     /* the ids that were given out */
} Numbering;

static void
read_written_cut (Numbering *self)
{
  PienaTilesetState *set = self->set;
  double noted[4];

  self->written = set->layout.cut;
  self->n_written = G_MAXUINT;
  if (!piena_metadata_take_numbers (set->node, "piena:sheet", noted, 4) || noted[0] < 1 || noted[1] < 0
      || !set->sheet)
    return;
  self->written.columns = noted[0];
  self->n_written = MIN (noted[0] * noted[1], PIENA_MAX_SHEET_TILES);
  self->written.margin = MAX (noted[2], 0);
  self->written.spacing = MAX (noted[3], 0);
}

/* A sheet has a tile at every place, also where the palette has no element. One that was given something in
 * Tiled is an element again. */
static void
read_removed (const Numbering *self)
{
  PienaTilesetState *set = self->set;
  g_autoptr (GArray) removed = piena_metadata_take_ids (set->node, "piena:removed");

  for (guint i = 0; removed && i < removed->len; i++)
    {
      guint id =
          piena_sheet_cut_renumber (&self->written, &set->layout.cut, g_array_index (removed, guint, i));

      if (id < set->tiles->len && piena_node_count (TILE (set, id)->node) <= 1)
        TILE (set, id)->role = PIENA_TILE_SPARE;
    }
}

/* Returns @wanted, or if that is taken an id that no sheet can grow over. */
static guint
take_id (Numbering *self, guint wanted)
{
  PienaPalette *palette = self->set->builder->palette;
  guint id = wanted, skip = 0;

  /* Skipping as many ids as there are elements ends the search soon, even if all want the same one. */
  while (piena_palette_lookup (palette, id) || !g_hash_table_add (self->taken, GUINT_TO_POINTER (id)))
    {
      id = (wanted + PIENA_DISPLACED_ID + skip) & PIENA_MAX_ELEMENT_ID;
      skip = MAX (skip + 1, piena_palette_count (palette) + g_hash_table_size (self->taken));
    }
  return id;
}

/* Maps name the tiles of another file by their elements' ids, so there the two are always the same. */
static gboolean
keeps_noted_id (const PienaTilesetState *set, const PienaTilesetTile *tile)
{
  return tile->noted_id != PIENA_NO_ELEMENT && set->kind != PIENA_TILESET_EXTERNAL;
}

static void
number_tile (Numbering *self, PienaTilesetTile *tile)
{
  PienaTilesetState *set = self->set;
  guint id = tile->element->id =
      take_id (self, keeps_noted_id (set, tile) ? (guint) tile->noted_id : tile->position);
  guint written =
      set->sheet ? (guint) piena_sheet_cut_renumber (&set->layout.cut, &self->written, tile->id) : tile->id;

  if (tile->written)
    tile->written->id = id;
  if (tile->noted_id == PIENA_NO_ELEMENT && written < self->n_written && tile->id <= PIENA_MAX_ELEMENT_ID)
    piena_palette_builder_move_id (set->builder, written, id);
  else if (tile->noted_id != PIENA_NO_ELEMENT
           && (set->kind == PIENA_TILESET_EXTERNAL || set->builder->has_sheet))
    piena_palette_builder_move_id (set->builder, tile->noted_id, id);

  /* Maps that were saved while the palette was no tileset yet still know the element by that id. */
  if (set->kind == PIENA_TILESET_EXTERNAL && tile->noted_id >= PIENA_TILED_MAX_ID_GAP)
    piena_tree_add_number (set->tree, tile->node, PIENA_TILED_EARLIER_ID, tile->noted_id);
}

/* A tileset in a file of its own keeps in its metadata the elements that its sheet cannot hold. */
static GPtrArray *
read_other_elements (Numbering *self)
{
  PienaTilesetState *set = self->set;
  GPtrArray *elements = g_ptr_array_new_with_free_func (g_object_unref);

  for (PienaNode *node = NULL; (node = piena_metadata_take_next (set->node, ELEMENT_PREFIX, node));)
    {
      const char *name = piena_node_get_text (node, "name", "");
      g_autoptr (GError) error = NULL;
      g_autoptr (PienaElement) element = piena_element_new (0, NULL);
      guint64 id;

      if (elements->len < PIENA_TILED_MAX_TILES
          && g_ascii_string_to_unsigned (name + strlen (ELEMENT_PREFIX), 10, 0, PIENA_MAX_ELEMENT_ID, &id,
                                         &error)
          && piena_native_parse_element (element, piena_node_get_text (node, "value", ""), &set->tree->io,
                                         &error))
        {
          element->id = take_id (self, id);
          piena_palette_builder_move_id (set->builder, id, element->id);
          g_ptr_array_add (elements, g_steal_pointer (&element));
        }
      else if (error)
        piena_metadata_warn (set->tree, node, name, error);
    }
  return elements;
}

/* The tiles that have records, in the order of those; NULL if that is the order of their ids. JSON from
 * before Tiled 1.2 has ids as text, and no order. */
static GPtrArray *
list_rearranged (const PienaTilesetState *set)
{
  g_autoptr (GHashTable) by_node = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) listed = g_ptr_array_new ();
  const PienaTilesetTile *last = NULL;
  gboolean is_rearranged = FALSE;

  for (guint i = 0; i < set->tiles->len; i++)
    if (TILE (set, i)->node)
      g_hash_table_insert (by_node, TILE (set, i)->node, TILE (set, i));
  PIENA_FOR_NODES (node, piena_node_find (set->node, "tiles"))
    {
      PienaTilesetTile *tile = g_hash_table_lookup (by_node, node);

      if (!tile || piena_node_get_text (node, "id", NULL))
        return NULL;
      is_rearranged |= last && tile->id < last->id;
      g_ptr_array_add (listed, tile);
      last = tile;
    }
  return is_rearranged ? g_steal_pointer (&listed) : NULL;
}

static int
compare_positions (gconstpointer first, gconstpointer second)
{
  return (int) (*(PienaTilesetTile *const *) first)->position
         - (int) (*(PienaTilesetTile *const *) second)->position;
}

/* All tiles as Tiled shows them: those in @listed, which may be NULL, in that order, and each of the others
 * at the place of its id. */
static GPtrArray *
sort_tiles (const PienaTilesetState *set, const GPtrArray *listed)
{
  GPtrArray *others = g_ptr_array_new ();

  for (guint i = 0; i < set->tiles->len; i++)
    if (!listed || !TILE (set, i)->node)
      g_ptr_array_add (others, TILE (set, i));
  g_ptr_array_sort (others, compare_positions);
  if (!listed)
    return others;

  GPtrArray *sorted = g_ptr_array_sized_new (set->tiles->len);
  for (guint i = 0, k = 0; sorted->len < set->tiles->len;)
    if (k == listed->len
        || (i < others->len && ((PienaTilesetTile *) others->pdata[i])->position <= sorted->len))
      g_ptr_array_add (sorted, others->pdata[i++]);
    else
      g_ptr_array_add (sorted, listed->pdata[k++]);
  g_ptr_array_unref (others);
  return sorted;
}

static void
put_tiles (PienaTilesetState *set)
{
  PienaPaletteBuilder *builder = set->builder;
  g_autoptr (GPtrArray) listed = list_rearranged (set), sorted = sort_tiles (set, listed);
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < sorted->len; i++)
    {
      PienaTilesetTile *tile = sorted->pdata[i];

      if (tile->role != PIENA_TILE_OWN)
        continue;
      piena_palette_builder_update_element (builder, &tile->element);
      piena_palette_put (builder->palette, g_object_ref (tile->element));
      g_array_append_val (ids, tile->element->id);
    }
  if (set->kind != PIENA_TILESET_GENERATED)
    builder->n_original = ids->len;
  if (set->kind != PIENA_TILESET_GENERATED || listed)
    g_ptr_array_add (builder->arrangements, g_steal_pointer (&ids));
}

void
piena_tiled_put_elements (PienaTilesetState *set)
{
  g_autoptr (GHashTable) taken = g_hash_table_new (NULL, NULL);
  Numbering self = { .set = set, .taken = taken };

  read_written_cut (&self);
  read_removed (&self);
  for (int noted = TRUE; noted >= FALSE; noted--)
    for (guint i = 0; i < set->tiles->len; i++)
      if (TILE (set, i)->role == PIENA_TILE_OWN && keeps_noted_id (set, TILE (set, i)) == noted)
        number_tile (&self, TILE (set, i));

  g_autoptr (GPtrArray) others = read_other_elements (&self);
  put_tiles (set);
  for (guint i = 0; i < others->len; i++)
    {
      piena_palette_builder_update_element (set->builder, (PienaElement **) &others->pdata[i]);
      piena_palette_put (set->builder->palette, g_object_ref (others->pdata[i]));
    }
  if (set->sheet && set->kind != PIENA_TILESET_GENERATED)
    piena_sheet_cut_update_stamps (&self.written, &set->layout.cut, set->sheet,
                                   piena_palette_get_info (set->builder->palette));
}
