#include "formats/tiled/read/gid-table.h"

#include "formats/native/palette-changes.h"
#include "formats/native/palette-entry.h"
#include "formats/tiled/mapping/extras.h"
#include "formats/tiled/mapping/metadata.h"
#include "formats/tiled/read/tile-copies.h"
#include "formats/tiled/syntax/syntax.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* What a gid names where that is not the element with its tile's id. */
typedef struct
{
  guint element_id;
  PienaElement *added_element; /* owned: an element that no palette has yet, with that id */
  int used;
} Target;

/* The gids of one tileset. */
typedef struct
{
  guint32 first;
  PienaPalette *palette; /* unowned */
  PienaTilesetLayout layout;
  GHashTable *targets; /* by tile id */
  gboolean is_generated, is_sheet;
  GArray *tiles; /* the PienaTilesetTiles of an embedded tileset, until all tilesets are read */
} Range;

struct _PienaGidTable
{
  PienaTilesetReader reader;
  PienaMap *map;
  GPtrArray *ranges;   /* by rising first gid */
  GHashTable *sources; /* GFiles by key, as the map's properties name them */
  GHashTable *reserved_keys;
  GHashTable *builders;     /* a PienaPaletteBuilder for each palette that has tilesets in the map */
  GHashTable *object_tiles; /* by gid */
  PienaPalette *added;
  guint n_added;
};

static void
free_target (gpointer data)
{
  Target *target = data;

  g_clear_object (&target->added_element);
  g_free (target);
}

static void
free_range (gpointer data)
{
  Range *range = data;

  g_hash_table_unref (range->targets);
  g_clear_pointer (&range->tiles, g_array_unref);
  g_free (range);
}

static gboolean
is_key (const char *text)
{
  return text && *text && !text[strspn (text, "abcdefghijklmnopqrstuvwxyz")];
}

/* The first key that the file does not name for another palette. */
static char *
dup_free_key (PienaGidTable *self)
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
insert_palette (PienaGidTable *self, PienaPalette *palette, const PienaNode *node)
{
  gboolean has_room = piena_map_insert_palette (self->map, -1, palette);

  g_object_unref (palette);
  if (has_room)
    return palette;
  piena_tree_fail (self->reader.tree, node, PIENA_FORMAT_ERROR_LIMIT,
                   _ ("The map has more tilesets than the limit of %u."), PIENA_MAX_SLOT);
  return NULL;
}

static Range *
add_range (PienaGidTable *self, guint32 first, PienaPalette *palette, const PienaNode *layout)
{
  Range *range = g_new0 (Range, 1);
  guint at = self->ranges->len;

  range->first = first;
  range->palette = palette;
  range->layout = piena_tileset_layout_read (self->reader.tree, layout, self->reader.grid);
  range->targets = g_hash_table_new_full (NULL, NULL, NULL, free_target);
  while (at > 0 && ((Range *) self->ranges->pdata[at - 1])->first > first)
    at--;
  g_ptr_array_insert (self->ranges, at, range);
  return range;
}

static Target *
add_target (Range *range, guint tile_id, guint element_id)
{
  Target *target = g_new0 (Target, 1);

  target->element_id = element_id;
  g_hash_table_insert (range->targets, GUINT_TO_POINTER (tile_id), target);
  return target;
}

/* With the changes that this map makes in it. */
static PienaPalette *
load_palette (PienaGidTable *self, const char *key, GFile *file)
{
  PienaTree *tree = self->reader.tree;
  PienaIo io = { .file = file, .warnings = tree->io.warnings };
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

static Range *
add_external (PienaGidTable *self, GFile *file, guint32 first, const PienaNode *node)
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
    return NULL;

  PienaPaletteInfo *info = piena_palette_get_info (palette);
  self->reader.n_tiles += piena_palette_count (palette);
  if (self->reader.n_tiles > PIENA_TILED_MAX_TILES)
    piena_tree_fail (self->reader.tree, node, PIENA_FORMAT_ERROR_LIMIT,
                     _ ("The tilesets have more tiles than the limit of %d."), PIENA_TILED_MAX_TILES);
  piena_tiled_keep_extras (self->reader.tree, node, &info->reference_extra, FALSE);
  return add_range (self, first, palette, piena_tiled_get_extras (self->reader.tree, info->extra));
}

/* A shared palette is the truth; the tiles in the map stand in for it only while it is missing. @palette is
 * NULL for tiles that belong to none. */
static PienaPaletteBuilder *
get_builder (PienaGidTable *self, PienaPalette *palette)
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
add_embedded (PienaGidTable *self, PienaNode *node, guint32 first)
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

  Range *range = add_range (self, first, palette, node);
  range->is_generated = is_generated;
  range->is_sheet = *piena_node_get_text (node, "image", "") || *piena_node_get_text (node, "imagedata", "");
  range->tiles = piena_tiled_read_tileset (&self->reader, node,
                                           is_generated ? PIENA_TILESET_GENERATED : PIENA_TILESET_EMBEDDED,
                                           get_builder (self, palette));
}

static void
add_targets (PienaGidTable *self, Range *range)
{
  g_autoptr (GArray) tiles = g_steal_pointer (&range->tiles);

  for (guint i = 0; tiles && i < tiles->len; i++)
    {
      PienaTilesetTile *tile = &g_array_index (tiles, PienaTilesetTile, i);

      if (range->palette && tile->role == PIENA_TILE_SAME)
        piena_tiled_match_copy (range->palette, tile);

      Target *target = add_target (range, tile->id, tile->element->id);
      if (tile->role >= PIENA_TILE_ADDED || !range->palette)
        {
          target->added_element = piena_tiled_copy_added (range->palette, tile);
          target->added_element->id = target->element_id = self->n_added++;
          target->used = tile->role == PIENA_TILE_ADDED;
        }
      else if (tile->written)
        piena_tiled_adopt_changes (range->palette, tile, range->is_sheet);
    }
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
read_keys (PienaGidTable *self, PienaNode *root, PienaNode *tilesets)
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

PienaGidTable *
piena_gid_table_new (PienaTree *tree, PienaMap *map, PienaPictureSizes *sizes)
{
  PienaGidTable *self = g_new0 (PienaGidTable, 1);
  PienaNode *tilesets = piena_tree_take_items (tree, tree->root, "tilesets");

  self->reader = (PienaTilesetReader){ tree, piena_map_get_grid (map), sizes, 0 };
  self->map = map;
  self->ranges = g_ptr_array_new_with_free_func (free_range);
  self->sources = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_object_unref);
  self->reserved_keys = g_hash_table_new (g_str_hash, g_str_equal);
  self->builders = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) piena_palette_builder_free);
  self->object_tiles = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  read_keys (self, tree->root, tilesets);

  PIENA_FOR_NODES (node, tilesets)
    {
      guint32 first = piena_tree_take_int (tree, node, "firstgid", 1, PIENA_GID_MASK, 0);
      const char *path = piena_tree_take_text (tree, node, "source", "");
      g_autoptr (GFile) file = *path ? piena_io_resolve (&tree->io, path) : NULL;

      if (!first)
        piena_tree_fail (tree, node, PIENA_FORMAT_ERROR_BROKEN, _ ("The tileset lacks “firstgid”."));
      if (tree->error)
        return self;

      /* It stays among the extras: the room that a missing tileset needs is known from nothing else. */
      piena_node_find (node, "firstgid")->taken = first == 1;
      if (file)
        add_external (self, file, first, node);
      else
        add_embedded (self, node, first);
    }
  g_hash_table_foreach (self->builders, finish_palette, NULL);
  for (guint i = 0; i < self->ranges->len; i++)
    add_targets (self, self->ranges->pdata[i]);
  if (self->n_added)
    {
      g_autofree char *key = dup_free_key (self);

      self->added = insert_palette (self, piena_palette_new (key, _ ("Added in Tiled")), tilesets);
    }
  return self;
}

void
piena_gid_table_free (PienaGidTable *self)
{
  g_ptr_array_unref (self->ranges);
  g_hash_table_unref (self->sources);
  g_hash_table_unref (self->reserved_keys);
  g_hash_table_unref (self->builders);
  g_hash_table_unref (self->object_tiles);
  g_free (self);
}

static const Range *
find_range (PienaGidTable *self, guint32 gid)
{
  guint low = 0, high = self->ranges->len;

  while (low < high)
    if (((Range *) self->ranges->pdata[(low + high) / 2])->first <= (gid & PIENA_GID_MASK))
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;
  return low ? self->ranges->pdata[low - 1] : NULL;
}

static PienaTile
resolve (PienaGidTable *self, const Range *range, guint32 gid, Target **target)
{
  guint id = range ? (gid & PIENA_GID_MASK) - range->first : 0;

  *target = range && id <= PIENA_MAX_ELEMENT_ID ? g_hash_table_lookup (range->targets, GUINT_TO_POINTER (id))
                                                : NULL;

  PienaPalette *palette = *target && (*target)->added_element ? self->added : range ? range->palette : NULL;
  if (!palette || id > PIENA_MAX_ELEMENT_ID)
    return 0;

  /* Past the end of a generated tileset, the id would name some other element. */
  id = *target ? (*target)->element_id : range->is_generated ? PIENA_MAX_ELEMENT_ID : id;
  return piena_tile_make (piena_palette_get_slot (palette), id) | (gid & PIENA_FLIPS);
}

PienaTile
piena_gid_table_use (PienaGidTable *self, guint32 gid)
{
  Target *target;
  PienaTile tile = resolve (self, find_range (self, gid), gid, &target);

  if (target && target->added_element)
    g_atomic_int_set (&target->used, TRUE);
  return tile;
}

const PienaObjectTile *
piena_gid_table_get_object_tile (PienaGidTable *self, guint32 gid, gboolean use)
{
  PienaObjectTile *shown = g_hash_table_lookup (self->object_tiles, GUINT_TO_POINTER (gid));

  if (!shown)
    {
      const Range *range = find_range (self, gid);
      Target *target;
      PienaTile tile = resolve (self, range, gid, &target);

      if (!tile)
        return NULL;
      shown = g_new0 (PienaObjectTile, 1);
      *shown = (PienaObjectTile){ .tile = tile, .gid = gid, .layout = &range->layout };
      shown->element =
          target && target->added_element ? target->added_element : piena_map_get_element (self->map, tile);
      shown->element = piena_element_if_measured (self->reader.sizes, shown->element);
      if (shown->element)
        shown->part = piena_picture_get_part (self->reader.sizes, shown->element, self->reader.grid);
      g_hash_table_insert (self->object_tiles, GUINT_TO_POINTER (gid), shown);
    }
  if (use && self->added)
    piena_gid_table_use (self, gid);
  return shown;
}

guint32
piena_gid_table_include (PienaGidTable *self, GFile *file)
{
  guint32 last = 0;

  for (guint i = 0; i < self->ranges->len; i++)
    {
      const Range *range = self->ranges->pdata[i];
      GFile *source = range->palette ? piena_palette_get_info (range->palette)->source : NULL;

      if (source && !range->is_generated && g_file_equal (source, file))
        return range->first;
      last = range->first;
    }

  guint32 first = last + PIENA_MAX_ELEMENT_ID + 1;
  return first < PIENA_GID_MASK - PIENA_MAX_ELEMENT_ID && add_external (self, file, first, NULL) ? first : 0;
}

void
piena_gid_table_finish (PienaGidTable *self)
{
  if (!self->added)
    return;

  g_autofree PienaElement **used = g_new0 (PienaElement *, self->n_added);
  for (guint i = 0; i < self->ranges->len; i++)
    {
      GHashTableIter iter;
      Target *target;

      g_hash_table_iter_init (&iter, ((Range *) self->ranges->pdata[i])->targets);
      while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &target))
        if (target->added_element && target->used)
          used[target->element_id] = target->added_element;
    }
  for (guint id = 0; id < self->n_added; id++)
    if (used[id])
      piena_palette_put (self->added, g_object_ref (used[id]));
  if (piena_palette_count (self->added) == 0)
    piena_map_remove_palette (self->map, self->added);
  self->added = NULL;
}
