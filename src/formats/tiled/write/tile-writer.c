#include "formats/tiled/write/tile-writer.h"

#include "formats/native/members.h"
#include "formats/native/palette-entry.h"
#include "formats/tiled-extra.h"
#include "formats/tiled/mapping/atlas-frames.h"
#include "formats/tiled/mapping/collision.h"
#include "formats/tiled/mapping/extras.h"
#include "formats/tiled/mapping/metadata.h"
#include "formats/tiled/mapping/properties.h"
#include "model/placement.h"

/* Whether each frame is an element of this tileset, so that Tiled's animation says all. */
static gboolean
has_plain_frames (const PienaTilesetWriter *writer, const PienaPlannedTile *tile, const PienaElement *element)
{
  for (guint i = 0; tile->frames && i < tile->frames->len; i++)
    if (piena_tileset_plan_find (writer->plan, writer->tileset,
                                 g_array_index (element->frames, PienaFrame, i).element)
        != (int) g_array_index (tile->frames, guint, i))
      return FALSE;
  return tile->frames != NULL;
}

/* Notes what Tiled has no place for. */
static char *
print_element (const PienaTilesetWriter *writer, const PienaPlannedTile *tile, const PienaElement *element,
               gboolean notes_collision)
{
  const PienaGrid *grid = writer->plan->grid;
  const char *except[16] = { "image", "weight", "properties", PIENA_EXTRA_TILED };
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
  if (g_strcmp0 (element->class_name, element->kind) == 0)
    {
      except[count++] = "class";
      except[count++] = "kind";
    }
  /* A generated collection notes the part too, since Tiled drops it before version 1.9. */
  if (is_original || writer->tileset->sheet)
    except[count++] = "rect";
  if (writer->is_main)
    except[count++] = "marks";
  if (has_plain_frames (writer, tile, element))
    except[count++] = "frames";
  if (!notes_collision)
    except[count++] = "collision";
  return piena_native_print_element (copy, except, &writer->tree->io);
}

/* A tile that is only a copy of its element also notes what Tiled does show, so that a change made there can
 * be told from one made in the palette. */
static char *
print_copy (const PienaTilesetWriter *writer, const PienaPlannedTile *tile, const PienaElement *element)
{
  g_autoptr (PienaElement) editable = piena_tiled_copy_editable (element, !writer->tileset->sheet);
  g_autoptr (PienaElement) whole = piena_element_copy (element);

  if (tile->role == PIENA_TILE_SAME)
    return piena_native_print_element (editable, (const char *const[]){ "marks", NULL }, &writer->tree->io);
  PIENA_SWAP (whole->image, editable->image);
  whole->rect = editable->rect;
  return piena_native_print_element (whole, NULL, &writer->tree->io);
}

static void
write_element (const PienaTilesetWriter *writer, PienaNode *node, guint id, const PienaPlannedTile *tile,
               const PienaElement *own)
{
  PienaTree *tree = writer->tree;
  const PienaGrid *grid = writer->plan->grid;
  PienaCollisionFrame frame = { writer->node, grid, piena_picture_get_part (writer->plan->sizes, own, grid) };
  gboolean notes_collision;
  g_autoptr (PienaElement) element = piena_tiled_show_collision (tree, own, &frame, &notes_collision);
  gboolean is_original = writer->tileset == writer->plan->original;
  gboolean is_copy = tile->role == PIENA_TILE_SAME
                     || (!is_original && piena_palette_get_info (writer->plan->palette)->source);
  PienaNode *extras = piena_tiled_get_extras (tree, element->extra);
  double earlier_id = piena_node_get_number (extras, PIENA_TILED_EARLIER_ID, -1);

  /* An engine finds an element's properties and shapes on whichever of its tiles it meets. */
  piena_tiled_write_properties (tree, node, element->properties);
  piena_node_take (extras, PIENA_TILED_EARLIER_ID);
  piena_tiled_restore_extras (node, extras);

  if (tile->frames && (is_copy || !has_plain_frames (writer, tile, element)))
    piena_metadata_put_json (tree, node, "piena:animation", piena_tiled_sum_animation (node));
  piena_metadata_put_json (tree, node, "piena:element",
                           is_copy ? print_copy (writer, tile, element)
                                   : print_element (writer, tile, element, notes_collision));
  if (tile->role == PIENA_TILE_OWN && (!is_original || id != element->id))
    piena_metadata_put_number (tree, node, "piena:id", "int", element->id);
  else if (writer->tileset->kind == PIENA_TILESET_EXTERNAL && earlier_id >= 0)
    piena_metadata_put_number (tree, node, "piena:id", "int", earlier_id);
}

static void
write_picture (const PienaTilesetWriter *writer, PienaNode *node, const PienaPlannedTile *tile)
{
  PienaTree *tree = writer->tree;
  g_autoptr (PienaImage) shown = piena_tiled_dup_shown_image (writer->plan->art, tile->image);

  piena_tiled_write_image (tree, node, shown, piena_picture_get_size (writer->plan->sizes, tile->image));
  if (tile->image && tile->image->colour_key)
    piena_metadata_put_number (tree, node, "piena:color-key", "int", tile->image->colour_key & 0xffffff);
  if (!tile->image || piena_rect_is_empty (tile->rect))
    return;
  piena_tree_add_number (tree, node, "x", tile->rect.x);
  piena_tree_add_number (tree, node, "y", tile->rect.y);
  piena_tree_add_number (tree, node, "width", tile->rect.width);
  piena_tree_add_number (tree, node, "height", tile->rect.height);
}

static PienaNode *
make_tile (const PienaTilesetWriter *writer, guint id)
{
  const PienaPlannedTile *tile = g_tree_lookup (writer->tileset->tiles, GUINT_TO_POINTER (id));
  PienaTree *tree = writer->tree;
  PienaNode *node = piena_tree_add (tree, NULL, NULL, PIENA_NODE_RECORD);

  piena_tree_add_number (tree, node, "id", id);
  if (!tile)
    return node;

  const PienaElement *element =
      tile->role == PIENA_TILE_SPARE ? NULL : piena_palette_lookup (writer->plan->palette, tile->element_id);
  if (element && piena_tiled_get_tile_class (element))
    piena_tree_add_text (tree, node, "type", piena_tiled_get_tile_class (element));
  if (element && element->weight != 1)
    piena_tree_add_number (tree, node, "probability", element->weight);
  if (!writer->tileset->sheet)
    write_picture (writer, node, tile);
  piena_tiled_write_atlas_frame (tree, node, tile->image);
  for (guint i = 0; element && tile->frames && i < tile->frames->len; i++)
    {
      PienaNode *frame = piena_tree_add_item (tree, node, "animation");

      piena_tree_add_number (tree, frame, "tileid", g_array_index (tile->frames, guint, i));
      piena_tree_add_number (tree, frame, "duration",
                             g_array_index (element->frames, PienaFrame, i).duration);
    }

  if (element)
    write_element (writer, node, id, tile, element);
  if (tile->role == PIENA_TILE_SAME)
    piena_metadata_put_number (tree, node, "piena:same", "int", tile->element_id);
  else if (tile->role == PIENA_TILE_SPARE)
    piena_metadata_put_number (tree, node, "piena:spare", "bool", TRUE);
  return node;
}

/* The ids of the tiles to write. If the palette has an original's tiles in another order than their ids, that
 * is their order and *@is_rearranged is set. */
static GArray *
list_tiles (const PienaTilesetWriter *writer, gboolean *is_rearranged)
{
  const PienaPlannedTileset *tileset = writer->tileset;
  PienaPalette *palette = writer->plan->palette;
  GArray *ids = g_array_new (FALSE, FALSE, sizeof (int));

  for (guint i = 0; tileset == writer->plan->original && i < piena_palette_count (palette); i++)
    {
      int id = piena_tileset_plan_find (writer->plan, tileset, piena_palette_get_nth (palette, i)->id);

      if (id < 0)
        continue;
      *is_rearranged |= ids->len && id < g_array_index (ids, int, ids->len - 1);
      g_array_append_val (ids, id);
    }
  for (guint id = 0; *is_rearranged && id < tileset->sheet_tiles; id++)
    if (!g_tree_lookup (tileset->tiles, GUINT_TO_POINTER (id)))
      g_array_append_val (ids, id);
  for (GTreeNode *at = g_tree_node_first (tileset->tiles); at && tileset != writer->plan->original;
       at = g_tree_node_next (at))
    g_array_append_vals (ids, &(int){ GPOINTER_TO_INT (g_tree_node_key (at)) }, 1);
  return ids;
}

void
piena_tiled_write_tiles (const PienaTilesetWriter *writer)
{
  gboolean is_rearranged = FALSE;
  g_autoptr (GArray) ids = list_tiles (writer, &is_rearranged);
  PienaNode *tiles = NULL;

  for (guint i = 0; i < ids->len; i++)
    {
      PienaNode *node = make_tile (writer, g_array_index (ids, int, i));

      if (node->first == node->last && writer->tileset->sheet && !is_rearranged)
        continue;
      tiles = tiles ?: piena_tree_add (writer->tree, writer->node, "tiles", PIENA_NODE_ARRAY);
      piena_node_append (tiles, node);
    }
}
