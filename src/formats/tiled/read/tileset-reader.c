#include "formats/tiled/read/tileset-reader.h"

#include "formats/native/members.h"
#include "formats/tiled/mapping/extras.h"
#include "formats/tiled/mapping/metadata.h"
#include "formats/tiled/mapping/properties.h"
#include "formats/tiled/mapping/terrains.h"
#include "formats/tiled/read/element-ids.h"
#include "formats/tiled/read/tile-reader.h"
#include "formats/tiled/syntax/syntax.h"

/* Terrain sets that are added in Tiled beside the tileset which holds Piena's get ids from here on. */
#define FIRST_ADDED_SET 1000

static void
clear_tile (gpointer data)
{
  PienaTilesetTile *tile = data;

  g_object_unref (tile->element);
  g_clear_object (&tile->written);
}

static void
take_if (PienaNode *node, const char *name, gboolean condition)
{
  if (condition)
    piena_node_take (node, name);
}

/* The extras keep the layout, so that the tileset is written as it came. */
static void
keep_original (PienaTilesetState *set, PienaPaletteInfo *info)
{
  PienaNode *node = set->node;

  take_if (node, "margin", !set->layout.cut.margin);
  take_if (node, "spacing", !set->layout.cut.spacing);
  take_if (node, "columns", !set->layout.cut.columns);
  if (set->sheet)
    {
      piena_node_remove (node, "columns");
      piena_tree_add_number (set->tree, node, "columns",
                             set->renumbered ? set->real.column : set->layout.cut.columns);
      piena_tree_add_flag (set->tree, node, PIENA_TILED_SHEET, TRUE);
    }
  piena_tiled_keep_extras (set->tree, node, &info->extra, TRUE);
}

/* Returns whether this is the tileset that holds the palette's name and terrain sets. */
static gboolean
read_members (PienaTilesetState *set)
{
  PienaPaletteBuilder *builder = set->builder;
  PienaPaletteInfo *info = piena_palette_get_info (builder->palette);
  const char *members = piena_metadata_take_text (set->node, "piena:palette");
  g_autofree char *name = piena_tree_dup_text (set->tree, set->node, "name");
  g_autoptr (GError) error = NULL;

  if (members && builder->is_shared && !builder->written)
    builder->written = piena_palette_info_copy (&(PienaPaletteInfo){ 0 });
  if (members && !piena_native_parse_palette (builder->written ?: info, members, &set->tree->io, &error))
    piena_metadata_warn (set->tree, set->node, "piena:palette", error);
  if (!members && set->kind == PIENA_TILESET_GENERATED)
    return FALSE;
  PIENA_SWAP (info->name, name);
  builder->order = builder->order ?: piena_metadata_take_ids (set->node, "piena:order");
  return TRUE;
}

static void
read_terrains (PienaTilesetState *set, gboolean is_main)
{
  PienaPaletteInfo *info = piena_palette_get_info (set->builder->palette);
  g_autoptr (GHashTable) elements = g_hash_table_new (NULL, NULL);

  for (guint i = 0;
       i < set->tiles->len && (set->builder->is_shared || piena_node_find (set->node, "wangsets")); i++)
    {
      PienaTilesetTile *tile = &g_array_index (set->tiles, PienaTilesetTile, i);

      if (tile->role <= PIENA_TILE_SAME)
        g_hash_table_insert (elements, GUINT_TO_POINTER (tile->id), tile->element);

      /* The marks in a copy's metadata only say what Piena wrote. */
      if (is_main && tile->written)
        g_clear_pointer (&tile->element->marks, g_array_unref);
    }
  piena_tiled_read_terrains (set->tree, set->node, info, elements, is_main ? 1 : FIRST_ADDED_SET);
}

/* The id of a deleted tile is not given out again, though Tiled's files have no counter for them. */
static void
read_counter (PienaTilesetState *set, PienaPaletteInfo *info)
{
  guint noted = piena_metadata_take_number (set->node, "piena:next-id", 0, PIENA_MAX_ELEMENT_ID + 1, 0);
  guint next = 0;
  gboolean has_gap = FALSE;

  info->next_id = MAX (info->next_id, noted);
  if (set->kind == PIENA_TILESET_GENERATED)
    return;
  info->counts_ids = set->kind == PIENA_TILESET_EXTERNAL;
  if (set->sheet)
    {
      info->next_id = MAX (info->next_id, PIENA_MAX_SHEET_TILES);
      return;
    }

  /* The writer must know which large ids are those of tiles. */
  g_autoptr (GHashTable) noted_ids = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < set->tiles->len; i++)
    if (g_array_index (set->tiles, PienaTilesetTile, i).element->id
        != g_array_index (set->tiles, PienaTilesetTile, i).id)
      g_hash_table_add (noted_ids, g_array_index (set->tiles, PienaTilesetTile, i).element);
  for (guint i = 0; i < piena_palette_count (set->builder->palette); i++)
    {
      PienaElement *element = piena_palette_get_nth_by_id (set->builder->palette, i);

      if (g_hash_table_contains (noted_ids, element))
        continue;
      has_gap |= element->id >= next + PIENA_TILED_MAX_ID_GAP;
      next = element->id + 1;
    }
  noted = g_hash_table_size (noted_ids) ? 0 : noted;
  if (has_gap || noted > next)
    piena_tree_add_number (set->tree, set->node, PIENA_TILED_NEXT_TILE, MAX (noted, next));
}

static void
read_info (PienaTilesetState *set)
{
  PienaPaletteInfo *info = piena_palette_get_info (set->builder->palette);

  read_counter (set, info);

  g_autoptr (PienaProperties) properties = piena_tiled_read_properties (set->tree, set->node);
  if (!info->properties)
    info->properties = g_steal_pointer (&properties);
  for (guint i = 0; i < piena_properties_count (properties); i++)
    piena_properties_set (&info->properties, ((PienaProperty *) properties->pdata[i])->name,
                          piena_property_ref (properties->pdata[i]));
  if (set->kind != PIENA_TILESET_GENERATED)
    keep_original (set, info);
}

GArray *
piena_tiled_read_tileset (PienaTilesetReader *reader, PienaNode *tileset, PienaTilesetKind kind,
                          PienaPaletteBuilder *builder)
{
  PienaTree *tree = reader->tree;
  g_autoptr (PienaImage) sheet = piena_tiled_read_image (tree, tileset);
  PienaTilesetState set = { .reader = reader,
                            .tree = tree,
                            .node = tileset,
                            .kind = kind,
                            .builder = builder,
                            .layout = piena_tileset_layout_read (tree, tileset, reader->grid),
                            .sheet = sheet,
                            .tiles = g_array_new (FALSE, FALSE, sizeof (PienaTilesetTile)) };
  double offset[2];

  g_array_set_clear_func (set.tiles, clear_tile);
  piena_tiled_upgrade_tileset (tree, tileset);
  builder->has_sheet |= sheet && kind != PIENA_TILESET_GENERATED;
  if (piena_metadata_take_numbers (tileset, "piena:offset", offset, 2) && kind == PIENA_TILESET_GENERATED)
    set.shift = PIENA_POINT (set.layout.offset.x - offset[0], set.layout.offset.y - offset[1]);

  gboolean is_main = read_members (&set);
  piena_tiled_read_tiles (&set);
  piena_tiled_put_elements (&set);
  piena_tiled_finish_tiles (&set);
  read_terrains (&set, is_main);
  read_info (&set);
  return set.tiles;
}

PienaPalette *
piena_tiled_read_palette (GBytes *bytes, const char *key, const PienaGrid *grid, const PienaIo *io,
                          GError **error)
{
  PienaIo quiet = { .file = io->file, .warnings = io->warnings };
  g_autoptr (PienaTree) tree = piena_tiled_parse (bytes, "tileset", &quiet, error);

  if (!tree)
    return NULL;

  g_autoptr (PienaPalette) palette = piena_palette_new (key, NULL);
  g_autoptr (PienaPaletteBuilder) builder = piena_palette_builder_new (palette);
  g_autoptr (GHashTable) sizes = piena_picture_sizes_new ();
  piena_node_take (tree->root, "firstgid");
  g_array_unref (piena_tiled_read_tileset (&(PienaTilesetReader){ tree, grid, sizes, 0 }, tree->root,
                                           PIENA_TILESET_EXTERNAL, builder));
  piena_palette_builder_finish (builder);
  return piena_tree_finish (tree, error) ? g_steal_pointer (&palette) : NULL;
}
