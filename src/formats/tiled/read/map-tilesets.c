#include "formats/tiled/read/map-tilesets.h"

#include "formats/native/palette-changes.h"
#include "formats/native/palette-entry.h"
#include "formats/tiled/mapping/extras.h"
#include "formats/tiled/mapping/metadata.h"
#include "formats/tiled/read/tile-copies.h"
#include "formats/tiled/read/tileset-reader.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* A tileset in the map. Its tiles may show elements that a later one defines. */
typedef struct
{
  PienaGidRange *range;
  PienaPalette *palette; /* unowned; NULL if it only holds the pictures of scaled image layers */
  gboolean is_sheet;
  GArray *tiles; /* PienaTilesetTile */
} Embedded;

struct _PienaMapTilesets
{
  PienaTilesetReader reader;
  PienaMap *map;
  PienaGidTable *gids;
  GHashTable *sources; /* GFiles by key, as the map's properties name them */
  GHashTable *reserved_keys;
  GHashTable *builders; /* a PienaPaletteBuilder for each palette that has tilesets in the map */
  GArray *embedded;     /* Embedded */
};

static gboolean
is_key (const char *text)
{
  return text && *text && !text[strspn (text, "abcdefghijklmnopqrstuvwxyz")];
}

/* The first key that the file does not name for another palette. */
static char *
dup_free_key (PienaMapTilesets *self)
{
  for (guint number = 0;; number++)
    {
      g_autoptr (GString) key = g_string_new (NULL);

      piena_tiled_append_key (key, number);
      if (!g_hash_table_contains (self->reserved_keys, key->str)
          && !piena_map_find_palette (self->map, key->str))
        return g_strdup (key->str);
    }
}

/* Takes @palette. NULL if the map has no room for it. */
static PienaPalette *
insert_palette (PienaMapTilesets *self, PienaPalette *palette, const PienaNode *node)
{
  gboolean has_room = piena_map_insert_palette (self->map, -1, palette);

  g_object_unref (palette);
  if (has_room)
    return palette;
  piena_tree_fail (self->reader.tree, node, PIENA_FORMAT_ERROR_LIMIT,
                   _ ("The map has more tilesets than the limit of %u."), PIENA_MAX_SLOT);
  return NULL;
}

/* With the changes that this map makes in it. */
static PienaPalette *
load_palette (PienaMapTilesets *self, const char *key, GFile *file)
{
  PienaTree *tree = self->reader.tree;
  PienaIo io = { .file = file,
                 .warnings = tree->io.warnings,
                 .loader = tree->io.loader,
                 .definitions = tree->io.definitions };
  PienaPalette *palette = piena_load_palette_or_placeholder (key, self->reader.grid, &io);
  g_autofree char *name = g_strconcat (PIENA_TILED_ENTRY_PREFIX, key, NULL);
  g_autoptr (GVariant) entry = piena_metadata_take_members (tree, tree->root, name);

  if (entry)
    {
      PIENA_SWAP (piena_palette_get_info (palette)->reference_extra, entry);
      piena_palette_follow_source (palette);
    }
  return palette;
}

static gboolean
add_external (PienaMapTilesets *self, GFile *file, guint32 first, const PienaNode *node)
{
  g_autofree char *key = NULL;
  GHashTableIter iter;
  gpointer named, source;

  g_hash_table_iter_init (&iter, self->sources);
  while (!key && g_hash_table_iter_next (&iter, &named, &source))
    if (g_file_equal (source, file) && !piena_map_find_palette (self->map, named))
      key = g_strdup (named);
  key = key ?: dup_free_key (self);

  PienaPalette *palette = insert_palette (self, load_palette (self, key, file), node);
  if (!palette)
    return FALSE;

  PienaPaletteInfo *info = piena_palette_get_info (palette);
  self->reader.n_tiles += piena_palette_count (palette);
  if (self->reader.n_tiles > PIENA_TILED_MAX_TILES)
    piena_tree_fail (self->reader.tree, node, PIENA_FORMAT_ERROR_LIMIT,
                     _ ("The tilesets have more tiles than the limit of %d."), PIENA_TILED_MAX_TILES);
  piena_tiled_keep_extras (self->reader.tree, node, &info->reference_extra, FALSE);

  const PienaNode *extras = piena_tiled_get_extras (self->reader.tree, info->extra);
  piena_gid_table_add_range (self->gids, first, palette,
                             piena_tileset_layout_read (self->reader.tree, extras, self->reader.grid), FALSE);
  return TRUE;
}

/* A shared palette is the truth; the tiles in the map stand in for it only while it is missing. @palette is
 * NULL for tiles that belong to none. */
static PienaPaletteBuilder *
get_builder (PienaMapTilesets *self, PienaPalette *palette)
{
  PienaPaletteBuilder *builder = g_hash_table_lookup (self->builders, palette);
  const PienaPaletteInfo *info = palette ? piena_palette_get_info (palette) : NULL;

  if (builder)
    return builder;

  g_autoptr (PienaPalette) filled =
      info && (!info->source || info->missing) ? g_object_ref (palette) : piena_palette_new ("a", NULL);
  builder = piena_palette_builder_new (filled);
  builder->is_shared = info && info->source;
  g_hash_table_insert (self->builders, palette, builder);
  return builder;
}

static void
add_embedded (PienaMapTilesets *self, PienaNode *node, guint32 first)
{
  const char *of = piena_metadata_take_text (node, "piena:of"),
             *named = piena_metadata_take_text (node, "piena:key");
  gboolean is_generated = of != NULL;
  g_autofree char *key = is_key (of)                                                    ? g_strdup (of)
                         : is_key (named) && !piena_map_find_palette (self->map, named) ? g_strdup (named)
                                                                                        : dup_free_key (self);
  GFile *source = is_generated ? g_hash_table_lookup (self->sources, key) : NULL;
  PienaPalette *palette = piena_map_find_palette (self->map, key);

  /* A generated tileset that names no palette holds the pictures of scaled image layers. */
  if (!palette && (!of || *of))
    palette = insert_palette (self, source ? load_palette (self, key, source) : piena_palette_new (key, NULL),
                              node);
  if (self->reader.tree->error)
    return;

  Embedded embedded = {
    .range = piena_gid_table_add_range (
        self->gids, first, palette, piena_tileset_layout_read (self->reader.tree, node, self->reader.grid),
        is_generated),
    .palette = palette,
    .is_sheet = *piena_node_get_text (node, "image", "") || *piena_node_get_text (node, "imagedata", ""),
  };
  embedded.tiles = piena_tiled_read_tileset (&self->reader, node,
                                             is_generated ? PIENA_TILESET_GENERATED : PIENA_TILESET_EMBEDDED,
                                             get_builder (self, palette));
  g_array_append_val (self->embedded, embedded);
}

/* Returns whether any of the tiles is no element of a palette. */
static gboolean
enter_tiles (PienaMapTilesets *self, const Embedded *embedded)
{
  PienaPalette *palette = embedded->palette;
  gboolean has_added = FALSE;

  for (guint i = 0; i < embedded->tiles->len; i++)
    {
      PienaTilesetTile *tile = &g_array_index (embedded->tiles, PienaTilesetTile, i);

      if (palette && tile->role == PIENA_TILE_SAME)
        piena_tiled_match_copy (palette, tile);
      if (tile->role >= PIENA_TILE_ADDED || !palette)
        {
          piena_gid_table_add_element (self->gids, embedded->range, tile->id,
                                       piena_tiled_copy_added (palette, tile),
                                       tile->role == PIENA_TILE_ADDED);
          has_added = TRUE;
          continue;
        }
      piena_gid_range_set_element (embedded->range, tile->id, tile->element->id);
      if (tile->written)
        piena_tiled_adopt_changes (palette, tile, embedded->is_sheet, &self->reader.tree->io);
    }
  return has_added;
}

static void
finish_palette (gpointer palette, gpointer value, gpointer data)
{
  PienaPaletteBuilder *builder = value;

  if (builder->palette == palette)
    piena_palette_builder_finish (builder);
  if (builder->written)
    piena_palette_change_info (palette, builder->written, piena_palette_get_info (builder->palette));
}

static void
read_keys (PienaMapTilesets *self, PienaNode *root, PienaNode *tilesets)
{
  for (PienaNode *node = NULL; (node = piena_metadata_take_next (root, PIENA_TILED_SOURCE_PREFIX, node));)
    {
      const char *key = piena_node_get_text (node, "name", "") + strlen (PIENA_TILED_SOURCE_PREFIX);
      const char *path = piena_node_get_text (node, "value", "");

      if (is_key (key) && *path)
        {
          g_hash_table_insert (self->sources, (gpointer) key,
                               piena_io_resolve (&self->reader.tree->io, path));
          g_hash_table_add (self->reserved_keys, (gpointer) key);
        }
    }
  PIENA_FOR_NODES (node, tilesets)
    {
      const char *key =
          piena_metadata_take_text (node, "piena:of") ?: piena_metadata_take_text (node, "piena:key");

      if (key)
        g_hash_table_add (self->reserved_keys, (gpointer) key);
    }
}

static void
read_tileset (PienaMapTilesets *self, PienaNode *node)
{
  PienaTree *tree = self->reader.tree;
  guint32 first = piena_tree_take_int (tree, node, "firstgid", 1, PIENA_GID_MASK, 0);
  const char *path = piena_tree_take_text (tree, node, "source", "");
  g_autoptr (GFile) file = *path ? piena_io_resolve (&tree->io, path) : NULL;

  if (!first)
    piena_tree_fail (tree, node, PIENA_FORMAT_ERROR_BROKEN, _ ("The tileset lacks “firstgid”."));
  if (tree->error)
    return;

  /* It stays among the extras: the room that a missing tileset needs is known from nothing else. */
  piena_node_find (node, "firstgid")->taken = first == 1;
  if (file)
    add_external (self, file, first, node);
  else
    add_embedded (self, node, first);
}

static void
clear_embedded (gpointer embedded)
{
  g_array_unref (((Embedded *) embedded)->tiles);
}

PienaMapTilesets *
piena_map_tilesets_read (PienaTree *tree, PienaMap *map, PienaPictureSizes *sizes, PienaGidTable *gids)
{
  PienaMapTilesets *self = g_new0 (PienaMapTilesets, 1);
  PienaNode *tilesets = piena_tree_take_items (tree, tree->root, "tilesets");
  gboolean has_added = FALSE;

  self->reader = (PienaTilesetReader){ tree, piena_map_get_grid (map), sizes, 0 };
  self->map = map;
  self->gids = gids;
  self->sources = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_object_unref);
  self->reserved_keys = g_hash_table_new (g_str_hash, g_str_equal);
  self->builders = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) piena_palette_builder_free);
  self->embedded = g_array_new (FALSE, FALSE, sizeof (Embedded));
  g_array_set_clear_func (self->embedded, clear_embedded);
  read_keys (self, tree->root, tilesets);
  PIENA_FOR_NODES (node, tilesets)
    read_tileset (self, node);
  if (tree->error)
    return self;

  g_hash_table_foreach (self->builders, finish_palette, NULL);
  for (guint i = 0; i < self->embedded->len; i++)
    has_added |= enter_tiles (self, &g_array_index (self->embedded, Embedded, i));
  if (has_added)
    {
      g_autofree char *key = dup_free_key (self);

      piena_gid_table_set_added_palette (
          gids, insert_palette (self, piena_palette_new (key, _ ("Added in Tiled")), tilesets));
    }
  return self;
}

void
piena_map_tilesets_free (PienaMapTilesets *self)
{
  g_hash_table_unref (self->sources);
  g_hash_table_unref (self->reserved_keys);
  g_hash_table_unref (self->builders);
  g_array_unref (self->embedded);
  g_free (self);
}

guint32
piena_map_tilesets_include (PienaMapTilesets *self, GFile *file)
{
  guint32 last, known = piena_gid_table_find_source (self->gids, file, &last);
  guint32 first = last + PIENA_MAX_ELEMENT_ID + 1;

  return known
             ?: first < PIENA_GID_MASK - PIENA_MAX_ELEMENT_ID && add_external (self, file, first, NULL)
                ? first
                : 0;
}
