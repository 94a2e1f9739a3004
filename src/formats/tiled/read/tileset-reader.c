#include "formats/tiled/read/tileset-reader.h"

#include "formats/native/members.h"
#include "formats/tiled/mapping/extras.h"
#include "formats/tiled/mapping/metadata.h"
#include "formats/tiled/mapping/properties.h"
#include "formats/tiled/mapping/terrains.h"
#include "formats/tiled/syntax/syntax.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MAX_PIXELS (1 << 20)
#define ELEMENT_PREFIX "piena:element:"

typedef struct
{
  PienaTilesetReader *reader;
  PienaTree *tree;
  PienaNode *node;
  PienaTilesetKind kind;
  PienaPalette *palette;
  PienaTilesetLayout layout; /* with the columns that the file's ids count by */
  PienaImage *sheet;         /* NULL in a collection */
  PienaIndex real;           /* the tiles that the sheet has now */
  gboolean renumbered;       /* it has other columns now, and the elements are numbered by those */
  GArray *tiles;
  GHashTable *elements; /* those whose role is OWN, by tile id */
} Tileset;

static void
clear_tile (gpointer tile)
{
  g_object_unref (((PienaTilesetTile *) tile)->element);
}

static gboolean
make_room (Tileset *set, guint64 count)
{
  if (set->reader->n_tiles + count > PIENA_TILED_MAX_TILES)
    piena_tree_fail (set->tree, set->node, PIENA_FORMAT_ERROR_LIMIT,
                     _ ("The tilesets have more tiles than the limit of %d."), PIENA_TILED_MAX_TILES);
  else
    set->reader->n_tiles += count;
  return !set->tree->error;
}

static PienaTilesetTile *
add_tile (Tileset *set, guint id, const PienaTilesetLayout *layout, guint position)
{
  PienaTilesetTile tile = { .id = id,
                            .role = set->kind == PIENA_TILESET_GENERATED ? PIENA_TILE_SPARE : PIENA_TILE_OWN,
                            .element = piena_element_new (position, set->sheet) };

  if (set->sheet)
    tile.element->rect = piena_tileset_layout_get_rect (layout, position);
  return &g_array_index (g_array_append_val (set->tiles, tile), PienaTilesetTile, set->tiles->len - 1);
}

/* Tiled would give each placed tile another picture once a sheet has other columns. Here the file's ids count
 * by the columns that the file knew. */
static void
count_columns (Tileset *set, int declared_count)
{
  PienaTilesetLayout *layout = &set->layout;
  PienaIndex declared =
      piena_tileset_layout_count (layout, PIENA_POINT (set->sheet->width, set->sheet->height));
  PienaPoint size = piena_picture_get_real_size (set->reader->sizes, set->sheet);

  set->real = piena_tileset_layout_count (layout, size);
  layout->columns = layout->columns ?: declared.column ?: set->real.column;
  if (size.x == 0)
    set->real = (PienaIndex){ MAX (layout->columns, 1),
                              MAX (1, declared.row ?: declared_count / MAX (layout->columns, 1)) };
  else if (set->real.column != layout->columns && set->real.column > 0)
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
          name, layout->columns, set->real.column);
    }
}

/* An original's sheet keeps the size that it was cut at, which tells the tiles that are removed later from
 * those that the picture gains. */
static void
declare_size (Tileset *set)
{
  PienaPoint size = piena_picture_get_real_size (set->reader->sizes, set->sheet);

  if (set->kind == PIENA_TILESET_GENERATED)
    piena_picture_forget_size (set->reader->sizes, set->sheet);
  else if (size.x > 0 && (set->renumbered || set->real.column == set->layout.columns))
    {
      set->sheet->width = size.x;
      set->sheet->height = size.y;
    }
}

/* The tiles that the file's ids name come first, each at the place of its id. */
static guint
cut_sheet (Tileset *set)
{
  PienaTilesetLayout now = set->layout;
  guint columns = MAX (set->layout.columns, 1), rows = set->real.column ? set->real.row : 0;

  if (set->layout.tile_width == 0 || set->layout.tile_height == 0)
    piena_tree_fail (set->tree, set->node, PIENA_FORMAT_ERROR_BROKEN,
                     _ ("The tileset lacks “tilewidth” or “tileheight”."));
  now.columns = set->renumbered ? (guint) set->real.column : columns;
  if (!make_room (set, (guint64) MAX (columns, (guint) now.columns) * MAX (rows, 1)))
    return 0;

  /* Even a picture that is smaller than a tile has an element, so that the reference to it is kept. */
  guint count = MAX (columns * rows, 1);
  for (guint id = 0; id < count; id++)
    if (id % columns < (guint) now.columns)
      add_tile (set, id, &now, id / columns * now.columns + id % columns);
    else
      add_tile (set, id, &set->layout, id)->element->id = now.columns * rows + id;
  for (guint position = 0; position < now.columns * rows; position++)
    if (position % now.columns >= columns)
      add_tile (set, PIENA_MAX_ELEMENT_ID + 1 + position, &now, position);
  return count;
}

static void
read_picture (Tileset *set, PienaNode *node, PienaElement *element)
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
  element->rect = PIENA_RECT (piena_tree_take_int (tree, node, "x", 0, MAX_PIXELS, 0),
                              piena_tree_take_int (tree, node, "y", 0, MAX_PIXELS, 0),
                              piena_tree_take_int (tree, node, "width", 0, MAX_PIXELS, 0),
                              piena_tree_take_int (tree, node, "height", 0, MAX_PIXELS, 0));

  PienaPoint size = piena_picture_get_size (set->reader->sizes, image);
  PienaRect rect = element->rect;
  if (piena_rect_is_empty (rect) || (!rect.x && !rect.y && rect.width == size.x && rect.height == size.y))
    element->rect = PIENA_RECT (0, 0, 0, 0);
  if (set->kind == PIENA_TILESET_GENERATED)
    piena_picture_forget_size (set->reader->sizes, image);
}

static void
read_tile (Tileset *set, PienaTilesetTile *tile, PienaNode *node)
{
  PienaTree *tree = set->tree;
  PienaElement *element = tile->element;
  const char *members = piena_metadata_take_text (node, "piena:element");
  int id = piena_metadata_take_number (node, "piena:id", 0, PIENA_MAX_ELEMENT_ID, -1);
  int same = piena_metadata_take_number (node, "piena:same", 0, PIENA_MAX_ELEMENT_ID, -1);
  g_autoptr (GError) error = NULL;

  tile->node = node;
  tile->has_element_id = id >= 0;
  element->id = same >= 0 ? (guint) same : id >= 0 ? (guint) id : element->id;
  if (set->kind == PIENA_TILESET_GENERATED)
    tile->role = piena_metadata_take_flag (node, "piena:spare") ? PIENA_TILE_SPARE
                 : same >= 0                                    ? PIENA_TILE_SAME
                 : id >= 0                                      ? PIENA_TILE_OWN
                                                                : PIENA_TILE_ADDED;
  if (members && !piena_native_parse_element (element, members, &tree->io, &error))
    piena_metadata_warn (tree, node, "piena:element", error);

  read_picture (set, node, element);
  g_autofree char *type = piena_tree_dup_text (tree, node, "type");
  g_free (element->kind);
  element->kind = piena_tree_dup_text (tree, node, "class") ?: g_steal_pointer (&type);
  element->weight = MAX (0, piena_tree_take_number (tree, node, "probability", 1));
}

static void
read_tiles (Tileset *set, guint n_cut)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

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

/* Those that name their element's id go first; the others have their tile's if that is free. */
static void
put_elements (Tileset *set, gboolean with_id)
{
  for (guint i = 0; i < set->tiles->len; i++)
    {
      PienaTilesetTile *tile = &g_array_index (set->tiles, PienaTilesetTile, i);
      PienaElement *element = tile->element;

      if (tile->role != PIENA_TILE_OWN || tile->has_element_id != with_id)
        continue;
      if (piena_palette_lookup (set->palette, element->id))
        element->id = piena_palette_next_id (set->palette);
      if (element->id > PIENA_MAX_ELEMENT_ID)
        {
          piena_tree_fail (set->tree, set->node, PIENA_FORMAT_ERROR_LIMIT,
                           _ ("The tileset needs ids past the limit of %u."), PIENA_MAX_ELEMENT_ID);
          return;
        }
      piena_palette_put (set->palette, g_object_ref (element));
      g_hash_table_insert (set->elements, GUINT_TO_POINTER (tile->id), element);
    }
}

static void
read_animation (Tileset *set, const PienaTilesetTile *tile, GHashTable *by_id)
{
  PienaNode *animation = piena_tree_take_items (set->tree, tile->node, "animation");
  const char *written = piena_metadata_take_text (tile->node, "piena:animation");
  g_autofree char *sum = piena_tiled_sum_animation (tile->node);
  PienaElement *element = tile->element;

  if (written ? g_str_equal (written, sum) : !piena_node_first (animation))
    return;
  g_clear_pointer (&element->frames, g_array_unref);
  PIENA_FOR_NODES (node, animation)
    {
      guint id = piena_tree_take_int (set->tree, node, "tileid", 0, PIENA_MAX_ELEMENT_ID, 0);
      const PienaTilesetTile *shown = g_hash_table_lookup (by_id, GUINT_TO_POINTER (id));
      PienaFrame frame = { .element = shown ? shown->element->id : id,
                           .duration = piena_tree_take_int (set->tree, node, "duration", 0, G_MAXINT, 0) };

      if (shown && (shown->role != PIENA_TILE_OWN || tile->role != PIENA_TILE_OWN))
        frame = (PienaFrame){ PIENA_NO_ELEMENT, piena_image_ref (shown->element->image), shown->element->rect,
                              frame.duration };
      element->frames = element->frames ?: piena_frames_new ();
      g_array_append_val (element->frames, frame);
    }
}

static void
finish_tiles (Tileset *set)
{
  g_autoptr (GHashTable) by_id = g_hash_table_new (NULL, NULL);
  const PienaGrid *grid = set->reader->grid;

  for (guint i = 0; i < set->tiles->len; i++)
    g_hash_table_insert (by_id, GUINT_TO_POINTER (g_array_index (set->tiles, PienaTilesetTile, i).id),
                         &g_array_index (set->tiles, PienaTilesetTile, i));
  for (guint i = 0; i < set->tiles->len; i++)
    {
      const PienaTilesetTile *tile = &g_array_index (set->tiles, PienaTilesetTile, i);
      PienaElement *element = tile->element;

      if (set->kind == PIENA_TILESET_GENERATED ? tile->role != PIENA_TILE_OWN : !element->has_anchor)
        piena_tileset_layout_place (&set->layout, element, grid,
                                    piena_picture_get_part (set->reader->sizes, element, grid));
      if (!tile->node)
        continue;
      read_animation (set, tile, by_id);
      piena_properties_unref (element->properties);
      element->properties = piena_tiled_read_properties (set->tree, tile->node);
      piena_tiled_keep_extras (tile->node, &element->extra, FALSE);
    }
}

/* A sheet has a tile at every place, and a tileset in its own file has no other to turn to. */
static void
read_differences (Tileset *set)
{
  g_autoptr (GArray) removed = piena_metadata_take_ids (set->node, "piena:removed");

  for (guint i = 0; removed && i < removed->len; i++)
    {
      guint id = g_array_index (removed, guint, i);

      if (id < set->tiles->len && !g_array_index (set->tiles, PienaTilesetTile, id).node)
        g_array_index (set->tiles, PienaTilesetTile, id).role = PIENA_TILE_SPARE;
    }
  for (PienaNode *node = NULL; (node = piena_metadata_take_next (set->node, ELEMENT_PREFIX, node));)
    {
      const char *name = piena_node_get_text (node, "name", "");
      g_autoptr (GError) error = NULL;
      g_autoptr (PienaElement) element = piena_element_new (0, NULL);
      guint64 id;

      if (g_ascii_string_to_unsigned (name + strlen (ELEMENT_PREFIX), 10, 0, PIENA_MAX_ELEMENT_ID, &id,
                                      &error)
          && piena_native_parse_element (element, piena_node_get_text (node, "value", ""), &set->tree->io,
                                         &error))
        {
          element->id = id;
          piena_palette_put (set->palette, g_steal_pointer (&element));
        }
      else
        piena_metadata_warn (set->tree, node, name, error);
    }
}

static void
take_if (PienaNode *node, const char *name, gboolean condition)
{
  if (condition)
    piena_node_take (node, name);
}

/* The extras keep the layout, so that the tileset is written as it came. */
static void
keep_original (Tileset *set, PienaPaletteInfo *info)
{
  PienaNode *node = set->node;

  take_if (node, "margin", !set->layout.margin);
  take_if (node, "spacing", !set->layout.spacing);
  take_if (node, "columns", !set->layout.columns);
  if (set->sheet)
    {
      piena_node_remove (node, "columns");
      piena_tree_add_number (set->tree, node, "columns",
                             set->renumbered ? set->real.column : set->layout.columns);
      piena_tree_add_flag (set->tree, node, PIENA_TILED_SHEET, TRUE);
    }
  piena_tiled_keep_extras (node, &info->extra, TRUE);
}

static void
read_info (Tileset *set)
{
  PienaPaletteInfo *info = piena_palette_get_info (set->palette);
  const char *members = piena_metadata_take_text (set->node, "piena:palette");
  char *name = piena_tree_dup_text (set->tree, set->node, "name");
  g_autoptr (GError) error = NULL;

  if (members && !piena_native_parse_palette (info, members, &set->tree->io, &error))
    piena_metadata_warn (set->tree, set->node, "piena:palette", error);
  if (members || set->kind != PIENA_TILESET_GENERATED)
    PIENA_SWAP (info->name, name);
  g_free (name);
  piena_tiled_read_terrains (set->tree, set->node, info, set->elements);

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
                          PienaPalette *palette)
{
  PienaTree *tree = reader->tree;
  g_autoptr (PienaImage) sheet = piena_tiled_read_image (tree, tileset);
  g_autoptr (GHashTable) elements = g_hash_table_new (NULL, NULL);
  int declared_count = piena_tree_take_int (tree, tileset, "tilecount", 0, G_MAXINT, 0);
  Tileset set = { .reader = reader,
                  .tree = tree,
                  .node = tileset,
                  .kind = kind,
                  .palette = palette,
                  .layout = piena_tileset_layout_read (tree, tileset, reader->grid),
                  .sheet = sheet,
                  .tiles = g_array_new (FALSE, FALSE, sizeof (PienaTilesetTile)),
                  .elements = elements };

  g_array_set_clear_func (set.tiles, clear_tile);
  piena_tiled_upgrade_tileset (tree, tileset);
  if (sheet)
    count_columns (&set, declared_count);
  if (sheet)
    declare_size (&set);
  read_tiles (&set, sheet ? cut_sheet (&set) : 0);
  read_differences (&set);
  put_elements (&set, TRUE);
  put_elements (&set, FALSE);
  finish_tiles (&set);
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
  g_autoptr (GHashTable) sizes = piena_picture_sizes_new ();
  piena_node_take (tree->root, "firstgid");
  g_array_unref (piena_tiled_read_tileset (&(PienaTilesetReader){ tree, grid, sizes, 0 }, tree->root,
                                           PIENA_TILESET_EXTERNAL, palette));
  return piena_tree_finish (tree, error) ? g_steal_pointer (&palette) : NULL;
}
