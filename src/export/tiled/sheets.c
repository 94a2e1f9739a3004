#include "export/tiled/sheets.h"

#include "export/bake/flatten.h"
#include "export/tiled/plain-properties.h"
#include "formats/png.h"
#include "render/art/decode.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* Two sizes of tiles share a tileset if that wastes no more pixels than this. */
#define TOLERATED_WASTE (1024.0 * 1024)

typedef struct
{
  PienaSheetTile source; /* it owns the array of pieces and references the scene; `box` counts from x and y */
  GArray *timeline;      /* NULL if it is still */
  PienaNode *record;
  PienaSheetSlot slot;
} Tile;

/* Tiles that get the same box. */
typedef struct
{
  PienaSheetUse use;
  PienaRect box;
  GPtrArray *tiles;
  guint n_frames;
} Group;

struct _PienaSheets
{
  PienaTree *tree;
  const PienaExportSettings *settings;
  GPtrArray *tiles;
  GHashTable *numbers; /* by a text that tells tiles apart */
  guint32 next_gid;
  guint n_tilesets[PIENA_SHEET_MARKERS + 1];
};

static void
tile_free (gpointer data)
{
  Tile *tile = data;

  if (tile->source.pieces)
    g_ptr_array_unref ((GPtrArray *) tile->source.pieces);
  g_clear_object (&tile->source.scene);
  g_clear_pointer (&tile->timeline, g_array_unref);
  g_free (tile);
}

PienaSheets *
piena_sheets_new (PienaTree *tree, const PienaExportSettings *settings)
{
  PienaSheets self = { tree, settings, g_ptr_array_new_with_free_func (tile_free),
                       g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL), 1 };

  return g_memdup2 (&self, sizeof self);
}

void
piena_sheets_free (PienaSheets *self)
{
  g_ptr_array_unref (self->tiles);
  g_hash_table_unref (self->numbers);
  g_free (self);
}

guint
piena_sheets_add (PienaSheets *self, const PienaSheetTile *source, PienaNode **record)
{
  g_autoptr (GString) key =
      source->pieces ? piena_flatten_dup_key (source->pieces, source->x, source->y) : g_string_new (NULL);

  g_string_append_printf (key, "%d,%p,%d,%u", source->use, source->element, source->box.x - source->x,
                          source->scene ? self->tiles->len : 0);

  guint number = GPOINTER_TO_UINT (g_hash_table_lookup (self->numbers, key->str));
  *record = NULL;
  if (number)
    return number;

  Tile *tile = g_new0 (Tile, 1);
  tile->source = *source;
  tile->source.box.x -= source->x;
  tile->source.box.y -= source->y;
  if (source->pieces)
    {
      tile->source.pieces = g_ptr_array_copy ((GPtrArray *) source->pieces, NULL, NULL);
      tile->timeline = piena_flatten_dup_timeline (source->pieces);
    }
  else
    g_object_ref (source->scene);
  *record = tile->record = piena_tree_add (self->tree, NULL, NULL, PIENA_NODE_RECORD);
  piena_tree_add_number (self->tree, tile->record, "id", 0);
  g_ptr_array_add (self->tiles, tile);
  g_hash_table_insert (self->numbers, g_strdup (key->str), GUINT_TO_POINTER (self->tiles->len));
  return self->tiles->len;
}

PienaSheetSlot
piena_sheets_get_slot (const PienaSheets *self, guint number)
{
  return ((const Tile *) self->tiles->pdata[number - 1])->slot;
}

/* Groups */

static guint
count_frames (const Tile *tile)
{
  return tile->timeline ? tile->timeline->len : 1;
}

static void
group_free (gpointer group)
{
  g_ptr_array_unref (((Group *) group)->tiles);
  g_free (group);
}

static int
get_magnitude (int pixels)
{
  return (pixels < 0 ? -1 : 1) * (int) g_bit_storage (ABS (pixels) / 16);
}

/* The first groups hold tiles whose sides differ by less than a factor of two. */
static GPtrArray *
group_by_magnitude (const PienaSheets *self)
{
  g_autoptr (GHashTable) by_key = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GPtrArray *groups = g_ptr_array_new_with_free_func (group_free);

  for (guint i = 0; i < self->tiles->len; i++)
    {
      Tile *tile = self->tiles->pdata[i];
      PienaRect box = tile->source.box;
      char *key = g_strdup_printf ("%d,%d,%d,%d", tile->source.use, get_magnitude (box.width),
                                   get_magnitude (box.y), get_magnitude (box.y + box.height));
      Group *group = g_hash_table_lookup (by_key, key);

      if (!group)
        g_ptr_array_add (groups, group = g_memdup2 (&(Group){ tile->source.use, box, g_ptr_array_new () },
                                                    sizeof (Group)));
      g_hash_table_insert (by_key, key, group);
      g_ptr_array_add (group->tiles, tile);
      group->box = piena_rect_union (group->box, box);
      group->n_frames += count_frames (tile);
    }
  return groups;
}

static double
count_pixels (PienaRect box, guint n_frames)
{
  return (double) box.width * box.height * n_frames;
}

/* Joins the two groups that waste least by it. Returns FALSE if that would be too much for any two. */
static gboolean
join_cheapest (GPtrArray *groups)
{
  double least = TOLERATED_WASTE;
  Group *first = NULL, *second = NULL;

  for (guint i = 0; i < groups->len; i++)
    for (guint j = i + 1; j < groups->len; j++)
      {
        Group *a = groups->pdata[i], *b = groups->pdata[j];
        double waste = count_pixels (piena_rect_union (a->box, b->box), a->n_frames + b->n_frames)
                       - count_pixels (a->box, a->n_frames) - count_pixels (b->box, b->n_frames);

        if (a->use == b->use && waste < least)
          {
            least = waste;
            first = a;
            second = b;
          }
      }
  if (!first)
    return FALSE;
  first->box = piena_rect_union (first->box, second->box);
  first->n_frames += second->n_frames;
  g_ptr_array_extend (first->tiles, second->tiles, NULL, NULL);
  g_ptr_array_remove (groups, second);
  return TRUE;
}

static int
compare_uses (gconstpointer a, gconstpointer b)
{
  return (int) (*(Group *const *) a)->use - (int) (*(Group *const *) b)->use;
}

/* Tilesets */

/* One picture with the tiles from @first up to @end of a group. */
typedef struct
{
  const Group *group;
  guint first, end, n_frames;
  int columns, rows, padding;
} Sheet;

/* All frames of a tile must be in one tileset, so a sheet has at least one tile however large it gets. */
static Sheet
plan_sheet (const PienaSheets *self, const Group *group, guint first)
{
  Sheet sheet = { group, first, first, .padding = self->settings->atlas_padding };
  int width = group->box.width + 2 * sheet.padding, height = group->box.height + 2 * sheet.padding;
  int max_columns = MAX (self->settings->atlas_size / width, 1),
      max_rows = MAX (self->settings->atlas_size / height, 1);

  do
    sheet.n_frames += count_frames (group->tiles->pdata[sheet.end++]);
  while (sheet.end < group->tiles->len
         && sheet.n_frames + count_frames (group->tiles->pdata[sheet.end])
                <= (guint) (max_columns * max_rows));

  int count = (int) sheet.n_frames, square = (int) ceil (sqrt ((double) count * width / height));
  sheet.rows = count > max_columns * max_rows
                   ? MIN (square, count)
                   : CLAMP (square, (count - 1) / max_columns + 1, MIN (max_rows, count));
  sheet.columns = (count - 1) / sheet.rows + 1;
  sheet.rows = (count - 1) / sheet.columns + 1;
  return sheet;
}

/* The padding repeats the edge of the tile's box, so that smooth scaling opens no seam there. At the
 * picture's own edge a texture does that by itself, and Phaser miscounts the tiles of a sprite sheet that has
 * a margin. */
static void
draw_frame (const Sheet *sheet, cairo_t *cr, const Tile *tile, int id, gint64 time)
{
  PienaRect box = sheet->group->box;
  PienaRect slot = { id % sheet->columns * (box.width + 2 * sheet->padding) - sheet->padding,
                     id / sheet->columns * (box.height + 2 * sheet->padding) - sheet->padding,
                     box.width + 2 * sheet->padding, box.height + 2 * sheet->padding };
  int left = tile->source.x + box.x, top = tile->source.y + box.y;
  g_autoptr (cairo_surface_t) frame = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, box.width, box.height);

  if (tile->source.scene)
    piena_scene_draw (tile->source.scene, frame, &(PienaView){ left, top, box.width, box.height, 1 });
  else
    {
      g_autoptr (cairo_t) own = cairo_create (frame);

      piena_flatten_paint (tile->source.pieces, own, -left, -top, time);
    }
  cairo_set_source_surface (cr, frame, slot.x + sheet->padding, slot.y + sheet->padding);
  cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_PAD);
  cairo_rectangle (cr, slot.x, slot.y, slot.width, slot.height);
  cairo_fill (cr);
}

static void
place_tile (PienaSheets *self, const Sheet *sheet, cairo_t *cr, PienaNode *tileset, Tile *tile, int id)
{
  PienaRect box = sheet->group->box;
  gint64 time = 0;

  tile->slot = (PienaSheetSlot){ self->next_gid + id, box.width, box.height };
  piena_node_set_integer (tile->record->first, id);
  for (int i = 0; i < (int) count_frames (tile); i++)
    {
      draw_frame (sheet, cr, tile, id + i, time);
      if (!tile->timeline)
        break;

      PienaNode *frame = piena_tree_add_item (self->tree, tile->record, "animation");
      piena_tree_add_number (self->tree, frame, "tileid", id + i);
      piena_tree_add_number (self->tree, frame, "duration", g_array_index (tile->timeline, int, i));
      time += g_array_index (tile->timeline, int, i);
    }
  /* Phaser ignores a tileset's offset for objects, but copies a tile's properties to its sprites. */
  if (sheet->group->use == PIENA_SHEET_PIECES)
    piena_plain_properties_add_number (self->tree, tile->record, "displayOriginY", "float",
                                       box.height / 2.0 - (box.y + box.height));
  if (tile->record->first->next)
    piena_node_append (piena_node_find (tileset, "tiles")
                           ?: piena_tree_add (self->tree, tileset, "tiles", PIENA_NODE_ARRAY),
                       tile->record);
}

static PienaNode *
add_tileset (PienaSheets *self, const Sheet *sheet, int width, int height)
{
  static const char *const stems[] = { "tiles", "wide-tiles", "picture", "pieces", "markers" };
  PienaTree *tree = self->tree;
  PienaRect box = sheet->group->box;
  guint count = ++self->n_tilesets[sheet->group->use];
  g_autofree char *name = g_strdup_printf (count > 1 ? "%s-%u" : "%s", stems[sheet->group->use], count),
                  *image = g_strconcat ("tilesets/", name, ".png", NULL);
  PienaNode *tileset = piena_tree_add_item (tree, tree->root, "tilesets");

  piena_tree_add_number (tree, tileset, "firstgid", self->next_gid);
  piena_tree_add_text (tree, tileset, "name", name);
  piena_tree_add_number (tree, tileset, "tilewidth", box.width);
  piena_tree_add_number (tree, tileset, "tileheight", box.height);
  piena_tree_add_number (tree, tileset, "spacing", 2 * sheet->padding);
  piena_tree_add_number (tree, tileset, "margin", 0);
  piena_tree_add_number (tree, tileset, "tilecount", sheet->columns * sheet->rows);
  piena_tree_add_number (tree, tileset, "columns", sheet->columns);
  if (sheet->group->use == PIENA_SHEET_PIECES || sheet->group->use == PIENA_SHEET_BLOCKS)
    piena_tree_add_text (tree, tileset, "objectalignment", "bottom");
  piena_tree_add_text (tree, tileset, "image", image);
  piena_tree_add_number (tree, tileset, "imagewidth", width);
  piena_tree_add_number (tree, tileset, "imageheight", height);
  if (box.y + box.height != 0)
    {
      PienaNode *offset = piena_tree_add (tree, tileset, "tileoffset", PIENA_NODE_RECORD);

      piena_tree_add_number (tree, offset, "x", 0);
      piena_tree_add_number (tree, offset, "y", box.y + box.height);
    }
  return tileset;
}

static gboolean
write_sheet (PienaSheets *self, const Sheet *sheet, PienaFolder *folder, const PienaIo *io, GError **error)
{
  gint64 width =
             (gint64) sheet->columns * (sheet->group->box.width + 2 * sheet->padding) - 2 * sheet->padding,
         height = (gint64) sheet->rows * (sheet->group->box.height + 2 * sheet->padding) - 2 * sheet->padding;

  if (MAX (width, height) > PIENA_MAX_PICTURE_SIDE)
    return piena_io_fail (io, error, PIENA_FORMAT_ERROR_LIMIT, 0,
                          _ ("A tile of %d × %d pixels is too large for a tileset. Look for art or a layer "
                             "that lies far from its cells."),
                          sheet->group->box.width, sheet->group->box.height);

  PienaNode *tileset = add_tileset (self, sheet, (int) width, (int) height);
  g_autoptr (cairo_surface_t) surface =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, (int) width, (int) height);
  g_autoptr (cairo_t) cr = cairo_create (surface);
  for (guint i = sheet->first, id = 0; i < sheet->end; id += count_frames (sheet->group->tiles->pdata[i++]))
    place_tile (self, sheet, cr, tileset, sheet->group->tiles->pdata[i], (int) id);
  self->next_gid += sheet->columns * sheet->rows;
  return piena_folder_add (folder, piena_node_get_text (tileset, "image", ""), piena_png_encode (surface),
                           error);
}

gboolean
piena_sheets_write (PienaSheets *self, PienaFolder *folder, const PienaIo *io, GError **error)
{
  g_autoptr (GPtrArray) groups = group_by_magnitude (self);
  guint done = 0;

  while (join_cheapest (groups))
    continue;
  g_ptr_array_sort (groups, compare_uses);
  for (guint i = 0; i < groups->len; i++)
    {
      const Group *group = groups->pdata[i];

      for (Sheet sheet = { 0 }; sheet.end < group->tiles->len; done += sheet.end - sheet.first)
        {
          sheet = plan_sheet (self, group, sheet.end);
          if (!piena_progress_step (io->progress, (double) done / self->tiles->len, error)
              || !write_sheet (self, &sheet, folder, io, error))
            return FALSE;
        }
    }
  return TRUE;
}
