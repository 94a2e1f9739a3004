#include "export/tiled/picture.h"

#include "export/bake/baked-scene.h"
#include "export/bake/flatten.h"
#include "export/output/slices.h"
#include "export/tiled/y-sort.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define BLOCK_SIZE 500 /* pixels a side; four of them fit across a tileset with its padding */
#define SQUARE_SHIFT 5 /* overlaps are judged by squares of 32 map pixels */

/* Consecutive pieces that become one layer. */
typedef struct
{
  const PienaBakedPiece *pieces;
  guint count;
} Run;

/* Tile layers
 *
 * Loaders agree only on tiles that are as high as a cell: Phaser hangs higher ones from the top, and
 * Excalibur ignores a tileset's offset. So hills, cliffs and thick tiles are cut into bands of that height,
 * and each band gets a layer with an offset. Band 0 lies on the cell and band 1 below it. Where two bands
 * meet on the screen, the lower belongs to a cell further back, so drawing the lowest first keeps the order.
 */

/* What all layers of bands from one layer of the map share. */
typedef struct
{
  PienaLayer *source;
  GPtrArray *by_cell; /* const PienaBakedPiece */
  int shift;          /* pixels by which art sticks out on the left; the layers are moved by that */
  int top, bottom;    /* the first and last band */
} Bands;

/* The pixel that closes a seam may stick out at a cell's tips. It is not needed there, since a tileset's
 * padding keeps the edge of a tile solid. The result counts from the corner of the cell's box. */
static PienaRect
get_ink (const PienaPlainMap *self, const PienaBakedPiece *piece)
{
  PienaRect cell = piena_plain_map_get_cell_box (self, piece->of.cell),
            ink = piena_baked_piece_get_bounds (piece);
  int left = ink.x - cell.x, top = ink.y - cell.y, right = left + ink.width, bottom = top + ink.height;

  if (piece->is_surface && ink.width > 2 && ink.height > 2)
    {
      left += left == -1;
      right -= right == cell.width + 1;
      top += (top + 1) % cell.height == 0;
      bottom -= (bottom - 1) % cell.height == 0;
    }
  return PIENA_RECT (left, top, right - left, bottom - top);
}

static int
get_band (const PienaPlainMap *self, int y)
{
  return (int) floor ((double) y / self->grid->cell_height);
}

/* @pieces are those of one cell that reach into @band. */
static guint
add_cell_tile (PienaPlainMap *self, const GPtrArray *pieces, int band, int shift)
{
  const PienaBakedPiece *top = pieces->pdata[pieces->len - 1];
  const PienaElement *element = piena_map_get_element (self->baked->map, top->of.tile);
  PienaRect box = piena_plain_map_get_cell_box (self, top->of.cell);
  PienaNode *record;

  for (guint i = 0; i < pieces->len; i++)
    {
      PienaRect ink = get_ink (self, pieces->pdata[i]);

      box.width = MAX (box.width, ink.x + ink.width);
    }
  box = PIENA_RECT (box.x - shift, box.y + band * box.height, box.width + shift, box.height);

  PienaSheetTile tile = { box.width == self->grid->cell_width ? PIENA_SHEET_CELLS : PIENA_SHEET_WIDE,
                          box.x,
                          box.y + box.height,
                          box,
                          pieces,
                          .element = element };
  guint number = piena_sheets_add (self->sheets, &tile, &record);
  if (record && element)
    {
      if (element->class_name && *element->class_name)
        piena_tree_add_text (self->tree, record, "type", element->class_name);
      piena_plain_properties_add (&self->properties, record, element->class_name, element->properties);
      piena_plain_properties_add_text (self->tree, record, "element", element->name);
      piena_plain_properties_add_text (self->tree, record, "kind", element->kind);
    }
  return number;
}

/* The sort is stable, so the pieces of one cell keep their order. */
static int
compare_cells (gconstpointer first, gconstpointer second)
{
  PienaCell a = (*(const PienaBakedPiece *const *) first)->of.cell,
            b = (*(const PienaBakedPiece *const *) second)->of.cell;

  return a.na != b.na ? a.na - b.na : a.pie - b.pie;
}

static PienaCells *
add_band_layer (PienaPlainMap *self, const Bands *bands, int band)
{
  g_autofree char *name =
      band ? g_strdup_printf ("%s %+d", piena_layer_get_info (bands->source)->name, -band) : NULL;
  PienaCells *numbers;
  PienaNode *layer = piena_plain_map_add_tile_layer (self, bands->source, name, &numbers);

  if (bands->shift > 0 || band != 0)
    {
      piena_tree_add_number (self->tree, layer, "offsetx", -bands->shift);
      piena_tree_add_number (self->tree, layer, "offsety", band * self->grid->cell_height);
    }
  return numbers;
}

static void
add_band (PienaPlainMap *self, const Bands *bands, int band)
{
  const GPtrArray *all = bands->by_cell;
  g_autoptr (GPtrArray) stack = g_ptr_array_new ();
  PienaCells *numbers = band == 0 ? add_band_layer (self, bands, 0) : NULL;

  for (guint i = 0; i < all->len; i++)
    {
      const PienaBakedPiece *piece = all->pdata[i];
      PienaRect ink = get_ink (self, piece);

      if (get_band (self, ink.y) <= band && band <= get_band (self, ink.y + ink.height - 1))
        g_ptr_array_add (stack, (gpointer) piece);
      if (stack->len == 0 || (i + 1 < all->len && compare_cells (&all->pdata[i], &all->pdata[i + 1]) == 0))
        continue;
      numbers = numbers ?: add_band_layer (self, bands, band);
      piena_cells_set (numbers, piece->of.cell, add_cell_tile (self, stack, band, bands->shift));
      g_ptr_array_set_size (stack, 0);
    }
}

static void
add_tile_layers (PienaPlainMap *self, Run run)
{
  g_autoptr (GPtrArray) by_cell = g_ptr_array_sized_new (run.count);
  Bands bands = { run.pieces->of.layer, by_cell };

  for (const PienaBakedPiece *piece = run.pieces; piece < run.pieces + run.count; piece++)
    {
      PienaRect ink = get_ink (self, piece);

      bands.shift = MAX (bands.shift, -ink.x);
      bands.top = MIN (bands.top, get_band (self, ink.y));
      bands.bottom = MAX (bands.bottom, get_band (self, ink.y + ink.height - 1));
      g_ptr_array_add (by_cell, (gpointer) piece);
    }
  g_ptr_array_sort (by_cell, compare_cells);
  for (int band = bands.bottom; band >= bands.top; band--)
    add_band (self, &bands, band);
}

/* Object layers */

/* A tile object hangs from the middle of its tile's bottom edge, and the tileset's offset moves it from
 * there. The clear pixel around the art keeps the tile's padding from smearing its outline. */
static void
add_piece (PienaPlainMap *self, PienaNode *layer, const PienaBakedPiece *piece, int y, guint rank)
{
  g_autoptr (GPtrArray) alone = g_ptr_array_new ();
  PienaRect box = piena_rect_grow (piena_baked_piece_get_bounds (piece), 1);

  box.width += box.width % 2;
  g_ptr_array_add (alone, (gpointer) piece);

  PienaNode *object = piena_plain_map_add_tile_object (
      self, layer, &(PienaSheetTile){ PIENA_SHEET_PIECES, box.x + box.width / 2, y, box, alone }, rank);
  if (piece->of.object)
    piena_plain_properties_add_number (self->tree, object, "object", "object", piece->of.object);
}

static void
add_standing_pieces (PienaPlainMap *self, Run run, const PienaPlanes *planes)
{
  PienaNode *layer = piena_plain_map_add_object_layer (self, NULL, "Pieces");
  g_autoptr (GArray) list = piena_y_sort_pieces (run.pieces, run.count, planes);
  const PienaSortedPiece *sorted = (const PienaSortedPiece *) list->data;

  for (guint i = 0, rank = 0; i < list->len; i++)
    {
      rank = i > 0 && sorted[i].y == sorted[i - 1].y ? rank + 1 : 1;
      add_piece (self, layer, sorted[i].piece, sorted[i].y, rank);
    }
}

/* Some loaders sort every object layer by y, so no piece hangs higher than one that it covers. */
static void
add_flat_pieces (PienaPlainMap *self, Run run)
{
  PienaNode *layer =
      piena_plain_map_add_object_layer (self, run.pieces->of.layer, run.pieces->of.layer ? NULL : "Patches");
  g_autoptr (PienaCells) lowest = piena_cells_new ();
  int top = self->baked->picture.y - 1;

  for (guint i = 0; i < run.count; i++)
    {
      PienaRect rect = piena_baked_piece_get_bounds (&run.pieces[i]);
      int y = rect.y + rect.height;
      PienaArea squares = piena_area_between (
          PIENA_CELL (rect.x >> SQUARE_SHIFT, rect.y >> SQUARE_SHIFT),
          PIENA_CELL ((rect.x + rect.width - 1) >> SQUARE_SHIFT, (y - 1) >> SQUARE_SHIFT));

      PIENA_FOR_CELLS (square, squares)
        y = MAX (y, top + (int) piena_cells_get (lowest, square));
      PIENA_FOR_CELLS (square, squares)
        piena_cells_set (lowest, square, y - top);
      add_piece (self, layer, &run.pieces[i], y, i);
    }
}

/* Loaders disagree about where an image layer begins, and Phaser draws none. */
static void
add_image_layer (PienaPlainMap *self, PienaLayer *source)
{
  PienaNode *layer = piena_plain_map_add_object_layer (self, source, NULL);
  PienaRect all;
  g_autoptr (PienaScene) scene = piena_image_layer_scene_new (self->baked, source, &all);

  for (int y = all.y; y < all.y + all.height; y += BLOCK_SIZE)
    for (int x = all.x; x < all.x + all.width; x += BLOCK_SIZE)
      piena_plain_map_add_tile_object (self, layer,
                                       &(PienaSheetTile){ PIENA_SHEET_BLOCKS,
                                                          x + BLOCK_SIZE / 2,
                                                          y + BLOCK_SIZE,
                                                          { x, y, BLOCK_SIZE, BLOCK_SIZE },
                                                          .scene = scene },
                                       0);
}

/* Whether all of @run can be the tiles of one layer. */
static gboolean
fits_cells (const PienaPlainMap *self, Run run)
{
  for (const PienaBakedPiece *piece = run.pieces; piece < run.pieces + run.count; piece++)
    if (!piece->of.layer || piece->of.object || !piena_area_contains (self->area, piece->of.cell))
      return FALSE;
  return TRUE;
}

/* Adds a layer for each of the map's own that has pieces in @part, the ground or what is overhead. */
static void
add_flat_layers (PienaPlainMap *self, Run part)
{
  for (guint first = 0, end = 0; first < part.count; first = end)
    {
      PienaLayer *source = part.pieces[first].of.layer;

      while (end < part.count && part.pieces[end].of.layer == source)
        end++;

      Run run = { part.pieces + first, end - first };
      if (source && piena_layer_get_info (source)->blend)
        piena_io_warn (self->io,
                       _ ("Tiled’s loaders have no blend modes, so the layer “%s” is drawn plainly."),
                       piena_layer_get_info (source)->name);
      if (source && piena_layer_get_layer_type (source) == PIENA_LAYER_IMAGE)
        add_image_layer (self, source);
      else if (fits_cells (self, run))
        add_tile_layers (self, run);
      else
        add_flat_pieces (self, run);
    }
}

static Run
find_part (const GArray *pieces, PienaParts part)
{
  Run run = { (const PienaBakedPiece *) pieces->data };

  for (guint i = 0; i < pieces->len; i++)
    if (g_array_index (pieces, PienaBakedPiece, i).part == part && run.count++ == 0)
      run.pieces = &g_array_index (pieces, PienaBakedPiece, i);
  return run;
}

gboolean
piena_plain_map_add_picture (PienaPlainMap *self, const PienaPlanes *planes, GError **error)
{
  GArray *pieces = piena_bake_pieces (self->baked->scene, PIENA_PART_ALL, self->io->progress, error);

  if (!pieces)
    return FALSE;
  g_ptr_array_add (self->piece_lists, pieces);
  add_flat_layers (self, find_part (pieces, PIENA_PART_GROUND));
  add_standing_pieces (self, find_part (pieces, PIENA_PART_THINGS), planes);
  add_flat_layers (self, find_part (pieces, PIENA_PART_OVERHEAD));
  return TRUE;
}
