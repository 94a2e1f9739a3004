#include "formats/tiled/write/tileset-writer.h"

#include "formats/native/members.h"
#include "formats/tiled/mapping/extras.h"
#include "formats/tiled/mapping/metadata.h"
#include "formats/tiled/mapping/properties.h"
#include "formats/tiled/mapping/terrains.h"
#include "formats/tiled/write/tile-writer.h"

#include <glib/gi18n-lib.h>

/* A collection's tile size is that of its largest picture. */
static PienaPoint
get_tile_size (const PienaTilesetWriter *writer)
{
  const PienaPlannedTileset *tileset = writer->tileset;
  PienaPoint size = { tileset->layout.cut.tile_width, tileset->layout.cut.tile_height };

  for (GTreeNode *at = g_tree_node_first (tileset->tiles); at && !tileset->sheet; at = g_tree_node_next (at))
    {
      const PienaPlannedTile *tile = g_tree_node_value (at);
      PienaPoint part = piena_rect_is_empty (tile->rect)
                            ? piena_picture_get_real_size (writer->plan->sizes, tile->image)
                            : PIENA_POINT (tile->rect.width, tile->rect.height);

      size = PIENA_POINT (MAX (size.x, part.x), MAX (size.y, part.y));
    }
  return PIENA_POINT (MAX (size.x, 1), MAX (size.y, 1));
}

static void
write_layout (const PienaTilesetWriter *writer)
{
  PienaTree *tree = writer->tree;
  PienaNode *node = writer->node;
  const PienaPlannedTileset *tileset = writer->tileset;
  const PienaTilesetLayout *layout = &tileset->layout;
  PienaPoint size = get_tile_size (writer);

  piena_tree_add_number (tree, node, "tilewidth", size.x);
  piena_tree_add_number (tree, node, "tileheight", size.y);
  if (layout->cut.spacing)
    piena_tree_add_number (tree, node, "spacing", layout->cut.spacing);
  if (layout->cut.margin)
    piena_tree_add_number (tree, node, "margin", layout->cut.margin);
  if (!tileset->sheet || layout->cut.columns)
    {
      piena_tree_add_number (tree, node, "tilecount",
                             tileset->sheet ? tileset->sheet_tiles ?: tileset->span
                                            : (guint) g_tree_nnodes (tileset->tiles));
      piena_tree_add_number (tree, node, "columns", layout->cut.columns);
    }
  if (layout->offset.x || layout->offset.y)
    {
      PienaNode *offset = piena_tree_add (tree, node, "tileoffset", PIENA_NODE_RECORD);

      piena_tree_add_number (tree, offset, "x", layout->offset.x);
      piena_tree_add_number (tree, offset, "y", layout->offset.y);
    }
  if (!tileset->sheet)
    return;

  /* While a file of its own still counts by other columns, Tiled must be able to see that. */
  size = piena_picture_get_size (writer->plan->sizes, tileset->sheet);
  if (piena_sheet_cut_count (&layout->cut, size).column != layout->cut.columns)
    size = PIENA_POINT (tileset->sheet->width, tileset->sheet->height);
  piena_tiled_write_image (tree, node, tileset->sheet, size);
}

static void
write_generated (const PienaTilesetWriter *writer)
{
  PienaTree *tree = writer->tree;
  const PienaTilesetLayout *layout = &writer->tileset->layout;

  piena_tree_add_text (tree, writer->node, "objectalignment", "bottom");
  if (layout->fills_cell)
    piena_tree_add_text (tree, writer->node, "tilerendersize", "grid");
  if (layout->fills_cell && layout->keeps_aspect)
    piena_tree_add_text (tree, writer->node, "fillmode", "preserve-aspect-fit");

  PienaNode *grid = piena_tree_add (tree, writer->node, "grid", PIENA_NODE_RECORD);
  piena_tree_add_text (tree, grid, "orientation", "isometric");
  piena_tree_add_number (tree, grid, "width", writer->plan->grid->cell_width);
  piena_tree_add_number (tree, grid, "height", writer->plan->grid->cell_height);
  piena_metadata_put_text (tree, writer->node, "piena:of", "string",
                           piena_palette_get_key (writer->plan->palette));
  piena_metadata_put_numbers (tree, writer->node, "piena:offset",
                              (double[]){ layout->offset.x, layout->offset.y }, 2);
}

/* Whether metadata names tiles of the original by id, or shows their parts of the sheet. */
static gboolean
names_tiles (const PienaTilesetPlan *plan)
{
  for (guint i = 0; i < piena_palette_count (plan->palette); i++)
    {
      const PienaElement *element = piena_palette_get_nth (plan->palette, i);

      if (element->cliff != PIENA_NO_ELEMENT || element->open != PIENA_NO_ELEMENT
          || element->turns != PIENA_NO_ELEMENT
          || piena_tileset_plan_find (plan, plan->original, element->id) < 0)
        return TRUE;
      for (int direction = 0; direction < PIENA_N_DIRECTIONS; direction++)
        if (element->directions[direction])
          return TRUE;
    }
  return plan->tilesets->len > 1 || piena_palette_get_info (plan->palette)->stamps->len > 0;
}

static void
write_original (const PienaTilesetWriter *writer)
{
  PienaTree *tree = writer->tree;
  const PienaPlannedTileset *original = writer->tileset;
  const PienaSheetCut *cut = &original->layout.cut;
  int rows = (int) original->sheet_tiles / MAX (cut->columns, 1);
  PienaPalette *palette = writer->plan->palette;
  PienaNode *extras = piena_tiled_get_extras (tree, piena_palette_get_info (palette)->extra);
  g_autoptr (GArray) removed = g_array_new (FALSE, FALSE, sizeof (guint));

  /* What the sheet has gained since it was cut is not removed. */
  PienaPoint size = original->sheet && piena_node_first (extras)
                        ? PIENA_POINT (original->sheet->width, original->sheet->height)
                        : piena_picture_get_size (writer->plan->sizes, original->sheet);
  for (guint id = 0; id < original->sheet_tiles; id++)
    {
      PienaRect rect = piena_sheet_cut_get_rect (&original->layout.cut, id);

      if (!g_tree_lookup (original->tiles, GUINT_TO_POINTER (id)) && rect.x + rect.width <= size.x
          && rect.y + rect.height <= size.y)
        g_array_append_val (removed, id);
    }
  piena_metadata_put_ids (tree, writer->node, "piena:removed", removed);
  if (original->sheet && cut->columns && (removed->len || names_tiles (writer->plan)))
    piena_metadata_put_numbers (tree, writer->node, "piena:sheet",
                                (double[]){ cut->columns, rows, cut->margin, cut->spacing }, 4);

  for (guint i = 0; original->kind == PIENA_TILESET_EXTERNAL && i < piena_palette_count (palette); i++)
    {
      const PienaElement *element = piena_palette_get_nth (palette, i);

      if (piena_tileset_plan_find (writer->plan, original, element->id) < 0)
        piena_metadata_put_json (
            tree, writer->node,
            piena_tree_keep_text (tree, g_strdup_printf ("piena:element:%u", element->id)),
            piena_native_print_element (element, NULL, &tree->io) ?: g_strdup ("{}"));
    }

  piena_node_take (extras, PIENA_TILED_SHEET);
  piena_node_take (extras, PIENA_TILED_NEXT_TILE);
  piena_node_take (extras, "firstgid");
  piena_node_take (extras, "columns");
  if (writer->plan->original_has_moved)
    piena_node_take (extras, "tileoffset");
  piena_tiled_restore_extras (writer->node, extras);
}

/* Tiled's terrains reach over one tileset: the original, or else the one with the most marked elements. */
static const PienaPlannedTileset *
find_main_tileset (const PienaTilesetPlan *plan)
{
  const PienaPlannedTileset *best = plan->tilesets->pdata[0];
  guint most = 0;

  for (guint i = 0; !plan->original && i < plan->tilesets->len; i++)
    {
      const PienaPlannedTileset *tileset = plan->tilesets->pdata[i];
      guint count = 0;

      for (GTreeNode *at = g_tree_node_first (tileset->tiles); at; at = g_tree_node_next (at))
        {
          const PienaPlannedTile *tile = g_tree_node_value (at);

          count +=
              tile->role == PIENA_TILE_OWN && piena_palette_lookup (plan->palette, tile->element_id)->marks;
        }
      best = count > most ? tileset : best;
      most = MAX (most, count);
    }
  return best;
}

/* A reader puts the tiles of the original first, and then the other elements by id. Any other order is noted.
 */
static void
write_order (const PienaTilesetWriter *writer)
{
  const PienaTilesetPlan *plan = writer->plan;
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (guint));
  gboolean is_usual = TRUE;
  int last_other = -1;

  for (guint i = 0; i < piena_palette_count (plan->palette); i++)
    {
      int id = piena_palette_get_nth (plan->palette, i)->id;
      gboolean is_other = !plan->original || piena_tileset_plan_find (plan, plan->original, id) < 0;

      is_usual &= is_other ? id > last_other : last_other < 0;
      last_other = is_other ? id : last_other;
      g_array_append_val (ids, id);
    }
  if (!is_usual)
    piena_metadata_put_ids (writer->tree, writer->node, "piena:order", ids);
}

static void
write_info (const PienaTilesetWriter *writer)
{
  static const char *const shown[] = { "name", "properties", "terrain_sets", "tiled", NULL };
  PienaTree *tree = writer->tree;
  PienaPalette *palette = writer->plan->palette;
  PienaPaletteInfo info = *piena_palette_get_info (palette);
  g_autoptr (GHashTable) tile_ids = g_hash_table_new (NULL, NULL);
  gboolean is_original = writer->tileset == writer->plan->original, is_copy = !is_original && info.source;

  /* A copy of a shared palette notes what Tiled shows of it, so that a change made there can be told. */
  info.extra = is_copy ? NULL : info.extra;
  char *members = piena_native_print_palette (
      &info, is_copy ? (const char *const[]){ "name", "stamps", "rule_sets", NULL } : shown, &tree->io);
  piena_tiled_write_properties (tree, writer->node, info.properties);
  piena_metadata_put_json (tree, writer->node, "piena:palette",
                           members || is_original ? members : g_strdup ("{}"));
  if (!is_copy)
    write_order (writer);
  if (!is_copy && writer->plan->next_id)
    piena_metadata_put_number (tree, writer->node, "piena:next-id", "int", writer->plan->next_id);
  for (guint i = 0; i < piena_palette_count (palette); i++)
    {
      guint id = piena_palette_get_nth (palette, i)->id;

      g_hash_table_insert (tile_ids, GUINT_TO_POINTER (id),
                           GINT_TO_POINTER (piena_tileset_plan_find (writer->plan, writer->tileset, id) + 1));
    }
  piena_tiled_write_terrains (writer->tree, writer->node, palette, tile_ids);
}

static gboolean
has_keyed_picture (const PienaPlannedTileset *tileset)
{
  for (GTreeNode *at = g_tree_node_first (tileset->tiles); at && !tileset->sheet; at = g_tree_node_next (at))
    {
      const PienaImage *image = ((PienaPlannedTile *) g_tree_node_value (at))->image;

      if (image && image->colour_key)
        return TRUE;
    }
  return FALSE;
}

void
piena_tiled_write_tileset (PienaTree *tree, PienaNode *node, const PienaTilesetPlan *plan, guint position)
{
  const PienaPlannedTileset *tileset = plan->tilesets->pdata[position];
  PienaTilesetWriter writer = { tree, node, plan, tileset, tileset == find_main_tileset (plan) };
  g_autofree char *label = piena_palette_dup_label (plan->palette);
  g_autofree char *numbered = g_strdup_printf ("%s %u", label, position + 1);

  piena_tree_add_text (tree, node, "name",
                       writer.is_main ? piena_palette_get_info (plan->palette)->name : numbered);
  write_layout (&writer);
  if (tileset == plan->original)
    write_original (&writer);
  else
    write_generated (&writer);
  piena_tiled_write_tiles (&writer);
  if (writer.is_main)
    write_info (&writer);
  if (has_keyed_picture (tileset))
    piena_io_warn (&tree->io,
                   _ ("Tiled has color keys only for sheets with a grid. It shows other pictures of “%s” "
                      "with that color."),
                   label);
}

void
piena_tiled_write_head (PienaTree *tree, const char *type, PienaNode *extras)
{
  static const char *const alike[] = { "1.5", "1.6", "1.7", "1.8", "1.9", "1.11", "1.12", NULL };
  const char *version = piena_node_get_text (extras, "version", "");

  /* Older versions spell terrains in a way that is not written. */
  tree->root = piena_tree_add (tree, NULL, NULL, PIENA_NODE_RECORD);
  piena_tree_add_text (tree, tree->root, "type", type);
  piena_tree_add_text (tree, tree->root, "version",
                       g_strv_contains (alike, version) ? version : PIENA_TILED_VERSION);
  piena_tree_add_text (tree, tree->root, "tiledversion",
                       piena_node_get_text (extras, "tiledversion", PIENA_TILED_PROGRAM_VERSION));
}

void
piena_tiled_write_palette (PienaTree *tree, PienaPalette *palette, const PienaGrid *grid)
{
  g_autoptr (GHashTable) sizes = piena_picture_sizes_new ();
  g_autoptr (PienaPalette) copy = piena_palette_copy (palette, NULL);
  PienaPaletteInfo *info = piena_palette_get_info (copy);

  /* Whatever the palette was read from, this file is its original. */
  g_set_object (&info->source, tree->io.file);
  info->next_id = piena_palette_next_id (palette);
  if (!piena_tiled_get_extras (tree, info->extra))
    piena_tiled_keep_extras (tree, piena_tree_add (tree, NULL, NULL, PIENA_NODE_RECORD), &info->extra, TRUE);

  g_autoptr (PienaTilesetPlan) plan = piena_tileset_plan_new (tree, copy, grid, sizes);
  piena_tiled_write_head (tree, "tileset", piena_tiled_get_extras (tree, info->extra));
  g_return_if_fail (plan->original);
  piena_tiled_write_tileset (tree, tree->root, plan, 0);
}
