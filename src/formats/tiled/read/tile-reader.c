#include "formats/tiled/read/tile-reader.h"

#include "formats/native/members.h"
#include "formats/tiled-extra.h"
#include "formats/tiled/mapping/atlas-frames.h"
#include "formats/tiled/mapping/collision.h"
#include "formats/tiled/mapping/extras.h"
#include "formats/tiled/mapping/metadata.h"
#include "formats/tiled/mapping/properties.h"
#include "model/placement.h"

#include <glib/gi18n-lib.h>

#define MAX_PIXELS (1 << 20)

static gboolean
make_room (PienaTilesetState *set, guint64 count)
{
  if (set->reader->n_tiles + count > PIENA_TILED_MAX_TILES)
    piena_tree_fail (set->tree, set->node, PIENA_FORMAT_ERROR_LIMIT,
                     _ ("The tilesets have more tiles than the limit of %d."), PIENA_TILED_MAX_TILES);
  else
    set->reader->n_tiles += count;
  return !set->tree->error;
}

static PienaTilesetTile *
add_tile (PienaTilesetState *set, guint id, const PienaTilesetLayout *layout, guint position)
{
  PienaTilesetTile tile = { .id = id,
                            .position = position,
                            .noted_id = PIENA_NO_ELEMENT,
                            .role = set->kind == PIENA_TILESET_GENERATED ? PIENA_TILE_SPARE : PIENA_TILE_OWN,
                            .element = piena_element_new (position, set->sheet) };

  if (set->sheet)
    tile.element->rect = piena_sheet_cut_get_rect (&layout->cut, position);
  return &g_array_index (g_array_append_val (set->tiles, tile), PienaTilesetTile, set->tiles->len - 1);
}

/* Tiled would give each placed tile another picture once a sheet has other columns. Here the file's ids count
 * by the columns that the file knew. */
static void
count_columns (PienaTilesetState *set, int declared_count)
{
  PienaTilesetLayout *layout = &set->layout;
  PienaIndex declared =
      piena_sheet_cut_count (&layout->cut, PIENA_POINT (set->sheet->width, set->sheet->height));
  PienaPoint size = piena_picture_get_real_size (set->reader->sizes, set->sheet);

  set->real = piena_sheet_cut_count (&layout->cut, size);
  layout->cut.columns = layout->cut.columns ?: declared.column ?: set->real.column;
  if (size.x == 0)
    set->real = (PienaIndex){ MAX (layout->cut.columns, 1),
                              MAX (1, declared.row ?: declared_count / MAX (layout->cut.columns, 1)) };
  else if (set->real.column != layout->cut.columns && set->real.column > 0)
    {
      const char *name = piena_node_get_text (set->node, "name", "");

      /* Other maps count by the same file, so that must stay as it is. */
      set->renumbered = set->kind != PIENA_TILESET_EXTERNAL;
      piena_io_warn (
          &set->tree->io,
          set->renumbered
              ? _ ("The sheet of the tileset “%s” went from %d to %d columns. Placed tiles keep their "
                   "pictures.")
              : _ ("The sheet of the tileset “%s” went from %d to %d columns. Placed tiles keep their "
                   "pictures; open its maps in Tiled to update it."),
          name, layout->cut.columns, set->real.column);
    }
}

/* An original's sheet keeps the size that it was cut at, which tells the tiles that are removed later from
 * those that the picture gains. */
static void
declare_size (PienaTilesetState *set)
{
  PienaPoint size = piena_picture_get_real_size (set->reader->sizes, set->sheet);

  if (set->kind == PIENA_TILESET_GENERATED)
    piena_picture_forget_size (set->reader->sizes, set->sheet);
  else if (size.x > 0 && (set->renumbered || set->real.column == set->layout.cut.columns))
    {
      set->sheet->width = size.x;
      set->sheet->height = size.y;
    }
}

/* The tiles that the file's ids name come first, each at the place of its id. */
static guint
cut_sheet (PienaTilesetState *set)
{
  PienaTilesetLayout now = set->layout;
  guint columns = MAX (set->layout.cut.columns, 1), rows = set->real.column ? set->real.row : 0;

  if (set->layout.cut.tile_width == 0 || set->layout.cut.tile_height == 0)
    piena_tree_fail (set->tree, set->node, PIENA_FORMAT_ERROR_BROKEN,
                     _ ("The tileset lacks “tilewidth” or “tileheight”."));
  now.cut.columns = set->renumbered ? (guint) set->real.column : columns;
  if (!make_room (set, (guint64) MAX (columns, (guint) now.cut.columns) * MAX (rows, 1)))
    return 0;

  /* Even a picture that is smaller than a tile has an element, so that the reference to it is kept. */
  guint count = MAX (columns * rows, 1);
  for (guint id = 0; id < count; id++)
    if (id % columns < (guint) now.cut.columns)
      add_tile (set, id, &now, id / columns * now.cut.columns + id % columns);
    else
      {
        PienaTilesetTile *gone = add_tile (set, id, &set->layout, id);

        gone->element->id = gone->position = now.cut.columns * rows + id;
      }
  for (guint position = 0; position < now.cut.columns * rows; position++)
    if (position % now.cut.columns >= columns)
      add_tile (set, PIENA_MAX_ELEMENT_ID + 1 + position, &now, position);
  return count;
}

/* Before version 1.9, Tiled drops the part of its picture that a tile shows. */
static gboolean
knows_parts (const PienaTree *tree)
{
  const char *version = piena_node_get_text (tree->root, "version", "");

  return !g_str_has_prefix (version, "1.") || g_ascii_strtoull (version + 2, NULL, 10) >= 9;
}

static gboolean
is_whole (PienaRect rect, PienaPoint size)
{
  return piena_rect_is_empty (rect) || (!rect.x && !rect.y && rect.width == size.x && rect.height == size.y);
}

static void
read_picture (PienaTilesetState *set, PienaNode *node, PienaElement *element)
{
  PienaTree *tree = set->tree;
  PienaImage *image = piena_tiled_read_image (tree, node);
  int key = piena_metadata_take_number (node, "piena:color-key", 0, 0xffffff, -1);

  if (!image)
    return;
  if (key >= 0)
    image->colour_key = 0xff000000u | key;
  piena_image_unref (element->image);
  element->image = image;

  PienaPoint size = piena_picture_get_size (set->reader->sizes, image);
  PienaRect rect = { piena_tree_take_int (tree, node, "x", 0, MAX_PIXELS, 0),
                     piena_tree_take_int (tree, node, "y", 0, MAX_PIXELS, 0),
                     piena_tree_take_int (tree, node, "width", 0, MAX_PIXELS, 0),
                     piena_tree_take_int (tree, node, "height", 0, MAX_PIXELS, 0) };

  /* So far the element has the part that its metadata gives, if any. */
  if (!is_whole (rect, size))
    element->rect = rect;
  else if (set->sheet || (knows_parts (tree) && !is_whole (element->rect, size)))
    element->rect = PIENA_RECT (0, 0, 0, 0);
  if (set->kind == PIENA_TILESET_GENERATED)
    piena_picture_forget_size (set->reader->sizes, image);
}

/* A tile has one class, which gives its element both a class and a kind. Metadata has the two where they
 * differ, and counts unless the class was changed in Tiled. */
static void
read_class (PienaTree *tree, PienaNode *node, PienaElement *element)
{
  g_autofree char *type = piena_tree_dup_text (tree, node, "type");
  g_autofree char *class = piena_tree_dup_text (tree, node, "class") ?: g_steal_pointer (&type);

  if (g_strcmp0 (class, piena_tiled_get_tile_class (element)) == 0)
    return;
  if (!element->class_name || g_strcmp0 (element->class_name, element->kind) == 0)
    {
      g_free (element->kind);
      element->kind = g_strdup (class);
    }
  PIENA_SWAP (element->class_name, class);
}

static void
read_tile (PienaTilesetState *set, PienaTilesetTile *tile, PienaNode *node)
{
  PienaTree *tree = set->tree;
  PienaElement *element = tile->element;
  const char *members = piena_metadata_take_text (node, "piena:element");
  int same = piena_metadata_take_number (node, "piena:same", 0, PIENA_MAX_ELEMENT_ID, -1);
  g_autoptr (GError) error = NULL;

  tile->node = node;
  tile->noted_id = piena_metadata_take_number (node, "piena:id", 0, PIENA_MAX_ELEMENT_ID, PIENA_NO_ELEMENT);
  if (set->kind == PIENA_TILESET_GENERATED)
    tile->role = piena_metadata_take_flag (node, "piena:spare") ? PIENA_TILE_SPARE
                 : same >= 0                                    ? PIENA_TILE_SAME
                 : tile->noted_id >= 0                          ? PIENA_TILE_OWN
                                                                : PIENA_TILE_ADDED;
  if (tile->role == PIENA_TILE_SAME)
    element->id = piena_palette_builder_find_id (set->builder, same);
  if (members && !piena_native_parse_element (element, members, &tree->io, &error))
    piena_metadata_warn (tree, node, "piena:element", error);
  if (tile->role == PIENA_TILE_SAME || (tile->role == PIENA_TILE_OWN && set->builder->is_shared))
    {
      tile->written = piena_element_copy (element);
      piena_extra_set (&element->extra, PIENA_EXTRA_TILED, NULL);
    }

  read_picture (set, node, element);
  piena_tiled_read_atlas_frame (tree, node, element);

  /* With another offset, it does not show its element as that is. It becomes one of its own, whose frames
   * come from the tile. */
  if (tile->role == PIENA_TILE_SAME && element->image && (set->shift.x || set->shift.y))
    tile->role = PIENA_TILE_ADDED;
  read_class (tree, node, element);
  element->weight = MAX (0, piena_tree_take_number (tree, node, "probability", 1));
}

void
piena_tiled_read_tiles (PienaTilesetState *set)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  int declared_count = piena_tree_take_int (set->tree, set->node, "tilecount", 0, G_MAXINT, 0);
  guint n_cut = 0;

  if (set->sheet)
    {
      count_columns (set, declared_count);
      declare_size (set);
      n_cut = cut_sheet (set);
    }
  PIENA_FOR_NODES (node, piena_tree_take_items (set->tree, set->node, "tiles"))
    {
      guint id = piena_tree_take_int (set->tree, node, "id", 0, PIENA_MAX_ELEMENT_ID, 0);

      if (!g_hash_table_add (seen, GUINT_TO_POINTER (id)))
        piena_tree_fail (set->tree, node, PIENA_FORMAT_ERROR_BROKEN, _ ("The tile id %u comes twice."), id);
      if (!make_room (set, id >= n_cut))
        return;
      read_tile (set,
                 id < n_cut ? &g_array_index (set->tiles, PienaTilesetTile, id)
                            : add_tile (set, id, &set->layout, id),
                 node);
    }
}

static void
read_animation (PienaTilesetState *set, const PienaTilesetTile *tile, GHashTable *by_id)
{
  PienaNode *animation = piena_tree_take_items (set->tree, tile->node, "animation");
  const char *written = piena_metadata_take_text (tile->node, "piena:animation");
  g_autofree char *sum = piena_tiled_sum_animation (tile->node);
  PienaElement *element = tile->element;

  if (written ? g_str_equal (written, sum) && tile->role != PIENA_TILE_ADDED : !piena_node_first (animation))
    return;
  g_clear_pointer (&element->frames, g_array_unref);
  PIENA_FOR_NODES (node, animation)
    {
      guint id = piena_tree_take_int (set->tree, node, "tileid", 0, PIENA_MAX_ELEMENT_ID, 0);
      const PienaTilesetTile *shown = g_hash_table_lookup (by_id, GUINT_TO_POINTER (id));
      PienaFrame frame = { .element = shown ? shown->element->id : id,
                           .duration = piena_tree_take_int (set->tree, node, "duration", 0, G_MAXINT, 0) };

      if (shown && (shown->role > PIENA_TILE_SAME || tile->role > PIENA_TILE_SAME))
        frame = (PienaFrame){ PIENA_NO_ELEMENT, piena_image_ref (shown->element->image), shown->element->rect,
                              frame.duration };
      element->frames = element->frames ?: piena_frames_new ();
      g_array_append_val (element->frames, frame);
    }
}

/* Moves the anchor so that the picture moves as far as its tileset's offset did. A tileset that was made for
 * the mirrored picture moves it the other way. */
static void
shift_anchor (const PienaTilesetState *set, PienaElement *element, PienaPoint part)
{
  const PienaGrid *grid = set->reader->grid;
  PienaTilesetLayout written = set->layout;

  written.offset = PIENA_POINT (written.offset.x - set->shift.x, written.offset.y - set->shift.y);

  PienaTilesetLayout plain = written, mirrored = written;
  piena_tileset_layout_adapt (&plain, element, 0, grid, part);
  piena_tileset_layout_adapt (&mirrored, element, PIENA_FLIP_H, grid, part);

  gboolean is_mirrored = plain.offset.x != written.offset.x && mirrored.offset.x == written.offset.x;
  PienaPoint anchor = piena_element_get_anchor (element, grid, part),
             size = piena_element_get_size (element, part);
  element->anchor = PIENA_POINT (anchor.x - (is_mirrored ? -1 : 1) * set->shift.x * size.x / part.x,
                                 anchor.y - set->shift.y * size.y / part.y);
  element->has_anchor = TRUE;
}

static void
place (const PienaTilesetState *set, const PienaTilesetTile *tile)
{
  const PienaGrid *grid = set->reader->grid;
  PienaElement *element = tile->element;

  if (set->kind == PIENA_TILESET_GENERATED ? tile->role != PIENA_TILE_OWN : !element->has_anchor)
    piena_tileset_layout_place (&set->layout, element, grid,
                                piena_picture_get_part (set->reader->sizes, element, grid));
  else if (set->shift.x || set->shift.y)
    shift_anchor (set, element, piena_picture_get_part (set->reader->sizes, element, grid));
}

/* A second tile of an element may have been placed for its mirror image, so the element itself says where the
 * shapes lie. */
static void
read_collision (const PienaTilesetState *set, const PienaTilesetTile *tile)
{
  const PienaGrid *grid = set->reader->grid;
  const PienaElement *placed =
      tile->role == PIENA_TILE_SAME ? piena_palette_lookup (set->builder->palette, tile->element->id) : NULL;

  if (!tile->element->collision && !piena_node_find (tile->node, "objectgroup"))
    return;

  PienaCollisionFrame frame = { set->node, grid,
                                piena_picture_get_part (set->reader->sizes, tile->element, grid) };
  if (tile->written
      && piena_node_equal (
          piena_node_find (tile->node, "objectgroup"),
          piena_node_find (piena_tiled_get_extras (set->tree, tile->written->extra), "objectgroup")))
    return;
  piena_tiled_read_collision (set->tree, tile->node, tile->element, placed ?: tile->element, &frame,
                              !tile->written);
}

/* A tile that was only a frame becomes an element once it is given something in Tiled. */
static gboolean
has_become_element (const PienaTilesetState *set, const PienaTilesetTile *tile)
{
  const PienaElement *element = tile->element;

  return tile->role == PIENA_TILE_SPARE && set->kind == PIENA_TILESET_GENERATED
         && (element->properties || element->extra || element->class_name || element->frames);
}

void
piena_tiled_finish_tiles (PienaTilesetState *set)
{
  g_autoptr (GHashTable) by_id = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < set->tiles->len; i++)
    g_hash_table_insert (by_id, GUINT_TO_POINTER (g_array_index (set->tiles, PienaTilesetTile, i).id),
                         &g_array_index (set->tiles, PienaTilesetTile, i));
  for (guint i = 0; i < set->tiles->len; i++)
    {
      PienaTilesetTile *tile = &g_array_index (set->tiles, PienaTilesetTile, i);
      PienaElement *element = tile->element;

      place (set, tile);
      if (!tile->node)
        continue;
      read_animation (set, tile, by_id);
      read_collision (set, tile);
      piena_properties_unref (element->properties);
      element->properties = piena_tiled_read_properties (set->tree, tile->node);
      piena_tiled_keep_extras (set->tree, tile->node, &element->extra, FALSE);
      if (has_become_element (set, tile))
        tile->role = PIENA_TILE_ADDED;
    }
}
