#include "formats/tiled/write/gid-plan.h"

#include "formats/native/palette-changes.h"
#include "formats/native/palette-entry.h"
#include "formats/tiled-extra.h"
#include "formats/tiled/mapping/extras.h"
#include "formats/tiled/mapping/metadata.h"
#include "formats/tiled/mapping/properties.h"
#include "formats/tiled/syntax/cell-data.h"
#include "formats/tiled/write/tileset-writer.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  PienaObjectTile shown;
  PienaTilePlace place;
} Use;

struct _PienaGidPlan
{
  PienaTree *tree;
  PienaMap *map;
  PienaPictureSizes *sizes;
  GPtrArray *plans; /* PienaTilesetPlan, in the palettes' order */
  PienaTilesetPlan *by_slot[PIENA_MAX_SLOT + 1];
  GHashTable *cells, *objects; /* a Use by tile */
  GPtrArray *pictures;         /* unowned */
  guint64 next_gid;
};

PienaGidPlan *
piena_gid_plan_new (PienaTree *tree, PienaMap *map, PienaPictureSizes *sizes)
{
  PienaGidPlan *self = g_new0 (PienaGidPlan, 1);

  self->tree = tree;
  self->map = map;
  self->sizes = sizes;
  self->plans = g_ptr_array_new_with_free_func ((GDestroyNotify) piena_tileset_plan_free);
  self->cells = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->objects = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->pictures = g_ptr_array_new ();
  self->next_gid = 1;
  for (guint i = 0; i < piena_map_count_palettes (map); i++)
    {
      PienaPalette *palette = piena_map_get_nth_palette (map, i);
      PienaTilesetPlan *plan = piena_tileset_plan_new (tree, palette, piena_map_get_grid (map), sizes);

      self->by_slot[piena_palette_get_slot (palette)] = plan;
      g_ptr_array_add (self->plans, plan);
    }
  return self;
}

void
piena_gid_plan_free (PienaGidPlan *self)
{
  g_ptr_array_unref (self->plans);
  g_hash_table_unref (self->cells);
  g_hash_table_unref (self->objects);
  g_ptr_array_unref (self->pictures);
  g_free (self);
}

static void
add_use (PienaGidPlan *self, GHashTable *uses, PienaTile tile)
{
  if (self->by_slot[piena_tile_slot (tile)] && !g_hash_table_contains (uses, GUINT_TO_POINTER (tile)))
    g_hash_table_insert (uses, GUINT_TO_POINTER (tile), g_new0 (Use, 1));
}

void
piena_gid_plan_add_cells (PienaGidPlan *self, const PienaCells *cells)
{
  g_autoptr (GArray) chunks = piena_cells_list_chunks (cells);
  PienaMemo memo = { 0 };

  for (guint i = 0; i < chunks->len; i++)
    {
      PienaArea area = g_array_index (chunks, PienaArea, i);
      const guint32 *tiles = piena_cells_get_chunk (cells, PIENA_CELL (area.pie, area.na))->values;

      for (int k = 0; k < PIENA_CHUNK_CELLS; k++)
        if (memo[piena_memo_slot (tiles[k])].key != tiles[k])
          add_use (self, self->cells, memo[piena_memo_slot (tiles[k])].key = tiles[k]);
    }
}

void
piena_gid_plan_add_object (PienaGidPlan *self, PienaTile tile)
{
  add_use (self, self->objects, tile);
}

void
piena_gid_plan_add_picture (PienaGidPlan *self, PienaImage *image)
{
  if (!g_ptr_array_find (self->pictures, image, NULL))
    g_ptr_array_add (self->pictures, image);
}

static int
compare_tiles (gconstpointer a, gconstpointer b)
{
  return (GPOINTER_TO_UINT (a) > GPOINTER_TO_UINT (b)) - (GPOINTER_TO_UINT (a) < GPOINTER_TO_UINT (b));
}

/* In the tiles' order, so that the same map always gives the same file. */
static void
place_uses (PienaGidPlan *self, GHashTable *uses)
{
  g_autoptr (GList) tiles = g_list_sort (g_hash_table_get_keys (uses), compare_tiles);

  for (const GList *at = tiles; at; at = at->next)
    {
      PienaTile tile = GPOINTER_TO_UINT (at->data);
      Use *use = g_hash_table_lookup (uses, at->data);

      use->place = piena_tileset_plan_show (self->by_slot[piena_tile_slot (tile)], tile, uses == self->cells);
      use->shown = (PienaObjectTile){ .tile = tile,
                                      .element = piena_element_if_measured (
                                          self->sizes, piena_map_get_element (self->map, tile)),
                                      .layout = &use->place.tileset->layout };
      if (use->shown.element)
        use->shown.part =
            piena_picture_get_part (self->sizes, use->shown.element, piena_map_get_grid (self->map));
    }
}

static void
number_use (gpointer tile, gpointer value, gpointer data)
{
  Use *use = value;

  use->shown.gid = (use->place.tileset->first_gid + piena_tile_place_get_id (use->place))
                   | (use->shown.tile & PIENA_FLIPS);
}

/* The key that a reader gives the palette at @position unless the file names another. */
static gboolean
has_usual_key (PienaPalette *palette, guint position)
{
  g_autoptr (GString) key = g_string_new (NULL);

  piena_tiled_append_key (key, position);
  return g_str_equal (key->str, piena_palette_get_key (palette));
}

static void
write_tileset (PienaGidPlan *self, const PienaTilesetPlan *plan, guint position)
{
  PienaTree *tree = self->tree;
  PienaPlannedTileset *tileset = plan->tilesets->pdata[position];
  const PienaPaletteInfo *info = piena_palette_get_info (plan->palette);
  gboolean is_external = tileset->kind == PIENA_TILESET_EXTERNAL;
  PienaNode *node = piena_tree_add_item (tree, tree->root, "tilesets");
  PienaNode *extras = tileset == plan->original
                          ? piena_tiled_get_extras (tree, is_external ? info->reference_extra : info->extra)
                          : NULL;
  double known = piena_node_get_number (extras, "firstgid", 1);

  tileset->first_gid =
      known > self->next_gid && known < PIENA_GID_MASK >> 1 ? (guint64) known : self->next_gid;
  self->next_gid = MAX (self->next_gid, tileset->first_gid) + MAX (tileset->span, 1);
  piena_tree_add_number (tree, node, "firstgid", tileset->first_gid);
  if (is_external)
    {
      piena_tree_add_text (tree, node, "source", piena_tiled_get_path (tree, info->source));
      piena_tiled_restore_extras (node, extras);
    }
  else
    piena_tiled_write_tileset (tree, node, plan, position);
}

/* Tiled renumbers a map together with its sheets, so their cut matters only to the map's own changes. */
static gboolean
write_entry (PienaTree *tree, PienaPalette *palette)
{
  g_autoptr (GVariant) entry = piena_palette_dup_entry (palette);
  g_autoptr (GVariant) changes = piena_extra_dup_record (entry, PIENA_ENTRY_CHANGES);
  g_autofree char *name = g_strconcat (PIENA_TILED_ENTRY_PREFIX, piena_palette_get_key (palette), NULL);

  piena_extra_set (&entry, PIENA_EXTRA_TILED, NULL);
  if (!changes)
    piena_extra_set (&entry, PIENA_ENTRY_SHEET, NULL);
  piena_metadata_put_members (tree, tree->root, name, entry);
  return entry != NULL;
}

/* Says which palette an original is, or which file a palette comes from. */
static void
write_key (PienaGidPlan *self, const PienaTilesetPlan *plan, gboolean is_needed)
{
  PienaTree *tree = self->tree;
  const char *key = piena_palette_get_key (plan->palette);
  GFile *source = piena_palette_get_info (plan->palette)->source;

  if (source && (write_entry (tree, plan->palette) || is_needed || !plan->original))
    piena_metadata_put_text (tree, tree->root,
                             piena_tree_keep_text (tree, g_strconcat (PIENA_TILED_SOURCE_PREFIX, key, NULL)),
                             "file", piena_tiled_get_path (tree, source));
  else if (plan->original && is_needed)
    piena_metadata_put_text (tree, piena_node_find (tree->root, "tilesets")->last, "piena:key", "string",
                             key);
}

static void
write_pictures (PienaGidPlan *self)
{
  PienaTree *tree = self->tree;
  PienaNode *node = piena_tree_add_item (tree, tree->root, "tilesets");
  PienaPoint largest = { 1, 1 };

  piena_tree_add_number (tree, node, "firstgid", self->next_gid);
  piena_tree_add_text (tree, node, "name", "Pictures");
  for (guint i = 0; i < self->pictures->len; i++)
    {
      PienaNode *tile = piena_tree_add_item (tree, node, "tiles");
      PienaPoint size = piena_picture_get_size (self->sizes, self->pictures->pdata[i]);

      piena_tree_add_number (tree, tile, "id", i);
      piena_tiled_write_image (tree, tile, self->pictures->pdata[i], size);
      piena_metadata_put_number (tree, tile, "piena:spare", "bool", TRUE);
      largest = PIENA_POINT (MAX (largest.x, size.x), MAX (largest.y, size.y));
    }
  piena_tree_add_number (tree, node, "tilewidth", largest.x);
  piena_tree_add_number (tree, node, "tileheight", largest.y);
  piena_tree_add_number (tree, node, "tilecount", self->pictures->len);
  piena_tree_add_number (tree, node, "columns", 0);
  piena_tree_add_text (tree, node, "objectalignment", "topleft");
  piena_metadata_put_text (tree, node, "piena:of", "string", "");
}

void
piena_gid_plan_write (PienaGidPlan *self)
{
  PienaTree *tree = self->tree;
  gboolean has_usual_keys = TRUE;

  place_uses (self, self->cells);
  place_uses (self, self->objects);
  piena_tree_add (tree, tree->root, "tilesets", PIENA_NODE_ARRAY);
  for (guint i = 0; i < self->plans->len; i++)
    has_usual_keys &= has_usual_key (((PienaTilesetPlan *) self->plans->pdata[i])->palette, i);

  /* The tilesets that are generated beside an original come last, so that the originals keep their gids. */
  for (guint i = 0; i < self->plans->len; i++)
    {
      PienaTilesetPlan *plan = self->plans->pdata[i];
      g_autofree char *label = piena_palette_dup_label (plan->palette);

      piena_tileset_plan_complete (plan);
      for (guint k = 0; k < (plan->original ? 1 : plan->tilesets->len); k++)
        write_tileset (self, plan, k);
      write_key (self, plan, !has_usual_keys || plan->tilesets->len > 1);
      if (plan->has_wrong_sizes)
        piena_io_warn (
            &tree->io,
            _ ("Tiled cannot scale the tiles of a tile layer. It shows some elements of “%s” at the "
               "size of their pictures."),
            label);
    }
  for (guint i = 0; i < self->plans->len; i++)
    {
      const PienaTilesetPlan *plan = self->plans->pdata[i];

      for (guint k = 1; plan->original && k < plan->tilesets->len; k++)
        write_tileset (self, plan, k);
    }
  if (self->pictures->len)
    write_pictures (self);
  if (self->next_gid + self->pictures->len > PIENA_GID_MASK)
    piena_tree_fail (tree, NULL, PIENA_FORMAT_ERROR_LIMIT,
                     _ ("The palettes need more tile numbers than Tiled has."));
  g_hash_table_foreach (self->cells, number_use, NULL);
  g_hash_table_foreach (self->objects, number_use, NULL);
}

guint32
piena_gid_plan_get_cell (const PienaGidPlan *self, PienaTile tile)
{
  const Use *use = g_hash_table_lookup (self->cells, GUINT_TO_POINTER (tile));

  return use ? use->shown.gid : 0;
}

const PienaObjectTile *
piena_gid_plan_get_object_tile (const PienaGidPlan *self, PienaTile tile)
{
  const Use *use = g_hash_table_lookup (self->objects, GUINT_TO_POINTER (tile));

  return use ? &use->shown : NULL;
}

guint32
piena_gid_plan_get_picture (const PienaGidPlan *self, PienaImage *image)
{
  guint position = 0;

  g_ptr_array_find (self->pictures, image, &position);
  return self->next_gid + position;
}
