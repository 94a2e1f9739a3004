#include "formats/tiled/write/tileset-writer.h"

#include "formats/native/members.h"
#include "formats/tiled/mapping/extras.h"
#include "formats/tiled/mapping/metadata.h"
#include "formats/tiled/mapping/properties.h"
#include "formats/tiled/mapping/terrains.h"
#include "model/placement.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  PienaTree *tree;
  PienaNode *node;
  const PienaTilesetPlan *plan;
  const PienaPlannedTileset *tileset;
  gboolean has_terrains;
} Writer;

/* Whether each frame is an element of this tileset, so that Tiled's animation says all. */
static gboolean
has_plain_frames (const Writer *writer, const PienaPlannedTile *tile, const PienaElement *element)
{
  for (guint i = 0; tile->frames && i < tile->frames->len; i++)
    if (piena_tileset_plan_find (writer->plan, writer->tileset,
                                 g_array_index (element->frames, PienaFrame, i).element)
        != (int) g_array_index (tile->frames, guint, i))
      return FALSE;
  return tile->frames != NULL;
}

static void
write_element (const Writer *writer, PienaNode *node, guint id, const PienaPlannedTile *tile,
               const PienaElement *element)
{
  PienaTree *tree = writer->tree;
  const PienaGrid *grid = writer->plan->grid;
  const char *except[16] = { "image", "rect", "kind", "weight", "properties", "tiled" };
  guint count = g_strv_length ((char **) except);
  gboolean is_original = writer->tileset == writer->plan->original;
  PienaPoint part = piena_picture_get_part (writer->plan->sizes, element, grid);
  g_autoptr (PienaElement) copy = piena_element_copy (element);

  /* In an original, no anchor means Tiled's. */
  if (is_original && piena_tileset_layout_has_placed (&writer->tileset->layout, element, grid, part))
    {
      except[count++] = "anchor";
      except[count++] = "size";
      except[count++] = "flips_in_box";
    }
  else if (is_original)
    {
      copy->anchor = piena_element_get_anchor (element, grid, part);
      copy->has_anchor = TRUE;
    }
  if (writer->has_terrains)
    except[count++] = "marks";
  if (has_plain_frames (writer, tile, element))
    except[count++] = "frames";
  else if (tile->frames)
    piena_metadata_put_json (tree, node, "piena:animation", piena_tiled_sum_animation (node));
  piena_metadata_put_json (tree, node, "piena:element", piena_native_print_element (copy, except, &tree->io));
  if (!is_original || id != element->id)
    piena_metadata_put_number (tree, node, "piena:id", "int", element->id);
}

static void
write_picture (const Writer *writer, PienaNode *node, const PienaPlannedTile *tile)
{
  PienaTree *tree = writer->tree;

  piena_tiled_write_image (tree, node, tile->image,
                           piena_picture_get_size (writer->plan->sizes, tile->image));
  if (tile->image && tile->image->colour_key)
    piena_metadata_put_number (tree, node, "piena:color-key", "int", tile->image->colour_key & 0xffffff);
  if (!tile->image || piena_rect_is_empty (tile->rect))
    return;
  piena_tree_add_number (tree, node, "x", tile->rect.x);
  piena_tree_add_number (tree, node, "y", tile->rect.y);
  piena_tree_add_number (tree, node, "width", tile->rect.width);
  piena_tree_add_number (tree, node, "height", tile->rect.height);
}

static gboolean
write_tile (gpointer key, gpointer value, gpointer data)
{
  const Writer *writer = data;
  const PienaPlannedTile *tile = value;
  PienaTree *tree = writer->tree;
  guint id = GPOINTER_TO_UINT (key);
  const PienaElement *element =
      tile->role == PIENA_TILE_SPARE ? NULL : piena_palette_lookup (writer->plan->palette, tile->element_id);
  PienaNode *node = piena_tree_add (tree, NULL, NULL, PIENA_NODE_RECORD);

  piena_tree_add_number (tree, node, "id", id);
  if (element && element->kind)
    piena_tree_add_text (tree, node, "type", element->kind);
  if (element && element->weight != 1)
    piena_tree_add_number (tree, node, "probability", element->weight);
  if (!writer->tileset->sheet)
    write_picture (writer, node, tile);
  for (guint i = 0; element && tile->frames && i < tile->frames->len; i++)
    {
      PienaNode *frame = piena_tree_add_item (tree, node, "animation");

      piena_tree_add_number (tree, frame, "tileid", g_array_index (tile->frames, guint, i));
      piena_tree_add_number (tree, frame, "duration",
                             g_array_index (element->frames, PienaFrame, i).duration);
    }

  /* An engine finds an element's properties and shapes on whichever of its tiles it meets. */
  if (element)
    {
      piena_tiled_write_properties (tree, node, element->properties);
      piena_tiled_restore_extras (node, piena_tiled_get_extras (tree, element->extra));
    }
  if (element && tile->role == PIENA_TILE_OWN)
    write_element (writer, node, id, tile, element);
  else if (tile->role == PIENA_TILE_SAME)
    piena_metadata_put_number (tree, node, "piena:same", "int", tile->element_id);
  else
    piena_metadata_put_number (tree, node, "piena:spare", "bool", TRUE);

  if (node->first != node->last || !writer->tileset->sheet)
    piena_node_append (piena_node_find (writer->node, "tiles")
                           ?: piena_tree_add (tree, writer->node, "tiles", PIENA_NODE_ARRAY),
                       node);
  return FALSE;
}

/* A collection's tile size is that of its largest picture. */
static PienaPoint
get_tile_size (const Writer *writer)
{
  const PienaPlannedTileset *tileset = writer->tileset;
  PienaPoint size = { tileset->layout.tile_width, tileset->layout.tile_height };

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
write_layout (const Writer *writer)
{
  PienaTree *tree = writer->tree;
  PienaNode *node = writer->node;
  const PienaPlannedTileset *tileset = writer->tileset;
  const PienaTilesetLayout *layout = &tileset->layout;
  PienaPoint size = get_tile_size (writer);

  piena_tree_add_number (tree, node, "tilewidth", size.x);
  piena_tree_add_number (tree, node, "tileheight", size.y);
  if (layout->spacing)
    piena_tree_add_number (tree, node, "spacing", layout->spacing);
  if (layout->margin)
    piena_tree_add_number (tree, node, "margin", layout->margin);
  if (!tileset->sheet || layout->columns)
    {
      piena_tree_add_number (tree, node, "tilecount",
                             tileset->sheet ? tileset->sheet_tiles ?: tileset->span
                                            : (guint) g_tree_nnodes (tileset->tiles));
      piena_tree_add_number (tree, node, "columns", layout->columns);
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
  if (piena_tileset_layout_count (layout, size).column != layout->columns)
    size = PIENA_POINT (tileset->sheet->width, tileset->sheet->height);
  piena_tiled_write_image (tree, node, tileset->sheet, size);
}

static void
write_generated (const Writer *writer)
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
}

static void
write_original (const Writer *writer)
{
  PienaTree *tree = writer->tree;
  const PienaPlannedTileset *original = writer->tileset;
  PienaPalette *palette = writer->plan->palette;
  PienaNode *extras = piena_tiled_get_extras (tree, piena_palette_get_info (palette)->extra);
  g_autoptr (GArray) removed = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint id = 0; id < original->sheet_tiles; id++)
    {
      PienaRect rect = piena_tileset_layout_get_rect (&original->layout, id);

      if (!g_tree_lookup (original->tiles, GUINT_TO_POINTER (id))
          && rect.x + rect.width <= original->sheet->width && rect.y + rect.height <= original->sheet->height)
        g_array_append_val (removed, id);
    }
  piena_metadata_put_ids (tree, writer->node, "piena:removed", removed);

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

static void
write_info (const Writer *writer)
{
  static const char *const except[] = { "name", "properties", "terrain_sets", "tiled", NULL };
  PienaPalette *palette = writer->plan->palette;
  const PienaPaletteInfo *info = piena_palette_get_info (palette);
  g_autoptr (GHashTable) tile_ids = g_hash_table_new (NULL, NULL);
  gboolean is_original = writer->tileset == writer->plan->original;
  char *members =
      is_original || !info->source ? piena_native_print_palette (info, except, &writer->tree->io) : NULL;

  piena_tiled_write_properties (writer->tree, writer->node, info->properties);
  piena_metadata_put_json (writer->tree, writer->node, "piena:palette",
                           members || is_original ? members : g_strdup ("{}"));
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
  Writer writer = { tree, node, plan, tileset, tileset == find_main_tileset (plan) };
  g_autofree char *label = piena_palette_dup_label (plan->palette);
  g_autofree char *numbered = g_strdup_printf ("%s %u", label, position + 1);

  piena_tree_add_text (tree, node, "name",
                       writer.has_terrains ? piena_palette_get_info (plan->palette)->name : numbered);
  write_layout (&writer);
  if (tileset == plan->original)
    write_original (&writer);
  else
    write_generated (&writer);
  g_tree_foreach (tileset->tiles, write_tile, &writer);
  if (writer.has_terrains)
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
  static const char *const alike[] = { "1.5", "1.6", "1.7", "1.8", "1.11", "1.12", NULL };
  const char *version = piena_node_get_text (extras, "version", "");
  const char *program = piena_node_get_text (extras, "tiledversion", NULL);

  /* Other versions spell terrains or classes in ways that are not written. */
  tree->root = piena_tree_add (tree, NULL, NULL, PIENA_NODE_RECORD);
  piena_tree_add_text (tree, tree->root, "type", type);
  piena_tree_add_text (tree, tree->root, "version", g_strv_contains (alike, version) ? version : "1.10");
  if (program)
    piena_tree_add_text (tree, tree->root, "tiledversion", program);
}

void
piena_tiled_write_palette (PienaTree *tree, PienaPalette *palette, const PienaGrid *grid)
{
  g_autoptr (GHashTable) sizes = piena_picture_sizes_new ();
  g_autoptr (PienaPalette) copy = piena_palette_copy (palette, NULL);
  PienaPaletteInfo *info = piena_palette_get_info (copy);

  /* Whatever it was before, it is an original in this file now. */
  g_set_object (&info->source, tree->io.file);
  if (!piena_tiled_get_extras (tree, info->extra))
    piena_tiled_keep_extras (piena_tree_add (tree, NULL, NULL, PIENA_NODE_RECORD), &info->extra, TRUE);

  g_autoptr (PienaTilesetPlan) plan = piena_tileset_plan_new (tree, copy, grid, sizes);
  piena_tiled_write_head (tree, "tileset", piena_tiled_get_extras (tree, info->extra));
  g_return_if_fail (plan->original);
  piena_tiled_write_tileset (tree, tree->root, plan, 0);
}
