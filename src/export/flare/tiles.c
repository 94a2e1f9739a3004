#include "export/flare/tiles.h"

#include "export/bake/baked-scene.h"
#include "export/bake/flatten.h"
#include "export/flare/stacks.h"
#include "export/output/atlas.h"
#include "export/output/slices.h"
#include "formats/atlas/flare.h"
#include "formats/flare/keys.h"
#include "formats/flare/losses.h"
#include "formats/flare/tileset.h"
#include "render/art/decode.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define BLOCK_SIZE 256 /* pixels a side of the tiles that an image layer is cut into */
#define MAX_REACH 4096 /* pixels */

/* All frames of a tile must lie in one picture, so they are one sprite, in rows. */
typedef struct
{
  int sprite;
  PienaRect box;     /* of one frame, from the middle of its cell */
  GArray *durations; /* int; NULL if it is still */
  int columns;
} Tile;

typedef struct
{
  PienaModMap *map;
  const PienaBakedMap *baked;
  const PienaIo *io;
  PienaAtlas *atlas;
  GArray *tiles;       /* Tile */
  GHashTable *numbers; /* for a text that names the pieces of a tile, its number */
  guint first_number, slot;
} Tiler;

/* Pieces */

static void
cut_image_layer (const Tiler *self, const PienaBakedPiece *whole, GHashTable *surfaces, GArray *blocks)
{
  PienaRect all;
  g_autoptr (PienaScene) scene = piena_image_layer_scene_new (self->baked, whole->of.layer, &all);

  for (int y = all.y; y < all.y + all.height; y += BLOCK_SIZE)
    for (int x = all.x; x < all.x + all.width; x += BLOCK_SIZE)
      {
        PienaRect rect = piena_rect_intersect (all, PIENA_RECT (x, y, BLOCK_SIZE, BLOCK_SIZE));
        PienaRaster raster = piena_blank_raster_new (rect);
        G_GNUC_UNUSED g_autofree guint32 *owned = raster.pixels.data;
        g_autoptr (cairo_surface_t) surface =
            cairo_image_surface_create_for_data ((guchar *) raster.pixels.data, CAIRO_FORMAT_ARGB32,
                                                 rect.width, rect.height, (int) raster.pixels.stride * 4);
        PienaBakedPiece block = *whole;

        piena_scene_draw (scene, surface, &(PienaView){ rect.x, rect.y, rect.width, rect.height, 1 });
        block.of.cell = piena_grid_cell_at (piena_map_get_grid (self->baked->map),
                                            PIENA_POINT (x + rect.width / 2.0, y + rect.height / 2.0));
        piena_baked_pieces_add (blocks, piena_baked_frame_trim (&raster, surfaces), block);
      }
}

/* The hero stands in for the character on a spawn, and Flare draws the NPCs that it has files for. */
static gboolean
is_drawn_by_flare (const Tiler *self, const PienaBakedPiece *piece)
{
  const PienaObject *object =
      piece->of.object ? piena_object_index_get_object (self->map->index, piece->of.object) : NULL;
  const PienaElement *element = object ? piena_map_get_element (self->baked->map, object->tile) : NULL;

  return element
         && (piena_flare_is_own_npc (object)
             || (piena_object_get_role (object) == PIENA_ROLE_SPAWN && piena_element_is_character (element)));
}

/* Lists those of @pieces that belong to @part, unowned. The blocks of each image layer are added to @owners.
 */
static GPtrArray *
list_pieces (const Tiler *self, const GArray *pieces, PienaParts part, GPtrArray *owners)
{
  GPtrArray *list = g_ptr_array_new ();

  for (guint i = 0; i < pieces->len; i++)
    {
      PienaBakedPiece *piece = &g_array_index (pieces, PienaBakedPiece, i);

      if (piece->part != part || is_drawn_by_flare (self, piece))
        continue;
      if (piece->of.layer && piena_layer_get_info (piece->of.layer)->blend)
        piena_io_warn (self->io, _ ("Flare has no blend modes, so the layer “%s” is drawn plainly."),
                       piena_layer_get_info (piece->of.layer)->name);
      if (!piece->of.layer || piena_layer_get_layer_type (piece->of.layer) != PIENA_LAYER_IMAGE)
        {
          g_ptr_array_add (list, piece);
          continue;
        }

      g_autoptr (GHashTable) surfaces = piena_surface_set_new ();
      GArray *blocks = piena_baked_pieces_new ();
      cut_image_layer (self, piece, surfaces, blocks);
      g_ptr_array_add (owners, blocks);
      for (guint j = 0; j < blocks->len; j++)
        g_ptr_array_add (list, &g_array_index (blocks, PienaBakedPiece, j));
    }
  return list;
}

/* Tiles */

static cairo_surface_t *
draw_frames (const GPtrArray *pieces, PienaRect rect, const Tile *tile)
{
  int count = tile->durations ? (int) tile->durations->len : 1;
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, rect.width * tile->columns,
                                                         rect.height * ((count - 1) / tile->columns + 1));
  g_autoptr (cairo_t) cr = cairo_create (surface);
  gint64 time = 0;

  for (int i = 0; i < count; i++)
    {
      int left = i % tile->columns * rect.width - rect.x, top = i / tile->columns * rect.height - rect.y;

      piena_flatten_paint (pieces, cr, left, top, time);
      time += tile->durations ? g_array_index (tile->durations, int, i) : 0;
    }
  return surface;
}

static gboolean
add_tile (Tiler *self, const GPtrArray *pieces, PienaRect origin, GError **error)
{
  PienaRect rect = piena_flatten_get_bounds (pieces);
  Tile tile = { .durations = piena_flatten_dup_timeline (pieces) };

  tile.box = PIENA_RECT (rect.x - origin.x, rect.y - origin.y, rect.width, rect.height);
  tile.columns = tile.durations ? (int) ceil (sqrt (tile.durations->len)) : 1;

  gboolean fits = MAX (rect.width, rect.height) <= PIENA_MAX_PICTURE_SIDE / 2 / tile.columns;
  if (fits)
    {
      g_autoptr (cairo_surface_t) surface = draw_frames (pieces, rect, &tile);

      tile.sprite = piena_atlas_add (self->atlas, surface);
    }
  g_array_append_val (self->tiles, tile);
  /* Two numbers are kept for add_reach(). */
  return (fits && self->first_number + self->tiles->len + 1 <= PIENA_FLARE_MAX_TILE)
         || piena_io_fail (
             self->io, error, PIENA_FORMAT_ERROR_LIMIT, 0,
             _ ("The map needs more or larger tiles than a Flare tileset can hold. Split it into "
                "smaller maps."));
}

/* The number of the tile that shows @stack, or 0 after a failure. Equal pictures share one surface. */
static guint
get_number (Tiler *self, const PienaPieceStack *stack, GError **error)
{
  PienaPoint middle =
      piena_grid_project (piena_map_get_grid (self->baked->map), piena_cell_centre (stack->cell), 0);
  PienaRect origin = { (int) floor (middle.x), (int) floor (middle.y) };
  g_autoptr (GString) key = piena_flatten_dup_key (stack->pieces, origin.x, origin.y);

  if (!g_hash_table_contains (self->numbers, key->str))
    {
      if (!add_tile (self, stack->pieces, origin, error))
        return 0;
      g_hash_table_insert (self->numbers, g_strdup (key->str),
                           GUINT_TO_POINTER (self->first_number + self->tiles->len - 1));
    }
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->numbers, key->str));
}

/* Adds layers called @name, "@name_2" and so on. With @is_needed there is one even if it is empty. */
static gboolean
add_layers (Tiler *self, const GPtrArray *pieces, const char *name, gboolean is_needed, GError **error)
{
  PienaArea area = self->map->area;
  g_autoptr (GPtrArray) stacks = piena_stack_pieces (pieces, piena_map_get_grid (self->baked->map), area);
  g_autoptr (GPtrArray) layers = g_ptr_array_new ();

  if (is_needed)
    g_ptr_array_add (layers, piena_map_add_layer (self->map->result, NULL, PIENA_LAYER_TILES, name));
  for (guint i = 0; i < stacks->len; i++)
    {
      const PienaPieceStack *stack = stacks->pdata[i];
      guint number = get_number (self, stack, error);

      if (!number || !piena_progress_step (self->io->progress, (double) i / stacks->len, error))
        return FALSE;
      while (layers->len <= stack->layer)
        {
          g_autofree char *own =
              layers->len ? g_strdup_printf ("%s_%u", name, layers->len + 1) : g_strdup (name);

          g_ptr_array_add (layers, piena_map_add_layer (self->map->result, NULL, PIENA_LAYER_TILES, own));
        }
      piena_cells_set (piena_layer_get_cells (layers->pdata[stack->layer]),
                       PIENA_CELL (stack->cell.pie - area.pie, stack->cell.na - area.na),
                       piena_tile_make (self->slot, number));
    }
  return TRUE;
}

/* Flare judges from the size of the largest tile how far outside the window a cell can be and still show, and
 * overlooks anchors. Two blank tiles tell it the true reach. */
static void
add_reach (Tiler *self)
{
  int across = 1, down = 1;

  for (guint i = 0; i < self->tiles->len; i++)
    {
      PienaRect box = g_array_index (self->tiles, Tile, i).box;

      across = MAX (across, MAX (-box.x, box.x + box.width));
      down = MAX (down, 2 * MAX (-box.y, box.y + box.height));
    }
  for (int i = 0; i < 2; i++)
    {
      Tile tile = { .box = { 0, 0, i ? 1 : MIN (across, MAX_REACH), i ? MIN (down, MAX_REACH) : 1 } };
      g_autoptr (cairo_surface_t) blank =
          cairo_image_surface_create (CAIRO_FORMAT_ARGB32, tile.box.width, tile.box.height);

      tile.sprite = piena_atlas_add (self->atlas, blank);
      g_array_append_val (self->tiles, tile);
    }
}

/* The tileset's file */

static void
put_tile (GString *out, guint number, const Tile *tile, PienaRect sprite)
{
  g_string_append_printf (out, "tile=%u,%d,%d,%d,%d,%d,%d\n", number, sprite.x, sprite.y, tile->box.width,
                          tile->box.height, -tile->box.x, -tile->box.y);
  if (!tile->durations)
    return;
  g_string_append_printf (out, "animation=%u;", number);
  for (int i = 0; i < (int) tile->durations->len; i++)
    g_string_append_printf (out, "%d,%d,%dms;", sprite.x + i % tile->columns * tile->box.width,
                            sprite.y + i / tile->columns * tile->box.height,
                            g_array_index (tile->durations, int, i));
  g_string_append_c (out, '\n');
}

static gboolean
write_tileset (Tiler *self, const char *path, const char *included, PienaFolder *folder, GError **error)
{
  g_autofree char *name = piena_mod_map_dup_name (self->map),
                  *prefix = g_strconcat ("images/tilesets/", name, "-", NULL);

  piena_atlas_set_prefix (self->atlas, prefix);

  g_autoptr (GArray) pages = piena_atlas_write (self->atlas, folder, self->io->progress, error);
  if (!pages)
    return FALSE;

  GString *out = g_string_new (NULL);
  if (included)
    piena_flare_put_line (g_string_append (out, "INCLUDE "), included);
  for (int page = 0, own; page < (int) pages->len; page++)
    {
      g_autofree char *picture = piena_atlas_dup_page_name (page);

      g_string_append_printf (out, "%s[tileset]\nimg=%s%s\n", out->len ? "\n" : "", prefix, picture);
      for (guint i = 0; i < self->tiles->len; i++)
        {
          const Tile *tile = &g_array_index (self->tiles, Tile, i);
          PienaRect sprite = piena_atlas_get_sprite (self->atlas, tile->sprite, &own);

          if (own == page)
            put_tile (out, self->first_number + i, tile, sprite);
        }
    }
  return piena_folder_add (folder, path, g_string_free_to_bytes (out), error);
}

static void
clear_tile (gpointer tile)
{
  g_clear_pointer (&((Tile *) tile)->durations, g_array_unref);
}

static gboolean
add_all_layers (Tiler *self, GError **error)
{
  static const struct
  {
    PienaParts part;
    const char *name;
  } parts[] = { { PIENA_PART_GROUND, "background" },
                { PIENA_PART_THINGS, "object" },
                { PIENA_PART_OVERHEAD, "foreground" } };
  g_autoptr (GPtrArray) owners = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  piena_progress_set_stage (self->io->progress, 0, 0.3);

  g_autoptr (GArray) pieces =
      piena_bake_pieces (self->baked->scene, PIENA_PART_ALL, self->io->progress, error);
  for (guint i = 0; pieces && i < G_N_ELEMENTS (parts); i++)
    {
      g_autoptr (GPtrArray) list = list_pieces (self, pieces, parts[i].part, owners);

      piena_progress_set_stage (self->io->progress, 0.3 + 0.1 * i, 0.4 + 0.1 * i);
      if (!add_layers (self, list, parts[i].name, parts[i].part != PIENA_PART_OVERHEAD, error))
        return FALSE;
    }
  return pieces != NULL;
}

gboolean
piena_flare_bake_tiles (PienaModMap *map, const PienaBakedMap *baked, gboolean keeps_tileset,
                        const PienaExportSettings *settings, PienaFolder *folder, const PienaIo *io,
                        GError **error)
{
  PienaMapInfo *info = piena_map_get_info (map->result);
  PienaPalette *kept = keeps_tileset ? piena_flare_get_tileset (baked->map) : NULL;
  g_autofree char *included =
                      kept ? g_strdup (piena_flare_get_note (info->extra, PIENA_FLARE_NOTE_TILESET)) : NULL,
                  *name = piena_mod_map_dup_name (map),
                  *path = g_strconcat ("tilesetdefs/", name, "_tiles.txt", NULL);
  g_autoptr (PienaPalette) palette = piena_palette_new ("a", NULL);
  g_autoptr (PienaAtlas) atlas = piena_atlas_new (settings->atlas_size, 0);
  g_autoptr (GArray) tiles = g_array_new (FALSE, FALSE, sizeof (Tile));
  g_autoptr (GHashTable) numbers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Tiler self = { map, baked, io, atlas, tiles, numbers, 1 };

  /* Elements that were added here have no number in Flare, and may have any id. */
  for (guint i = 0; kept && i < piena_palette_count (kept); i++)
    if (piena_palette_get_nth (kept, i)->id < PIENA_FLARE_MAX_TILE / 2)
      self.first_number = MAX (self.first_number, piena_palette_get_nth (kept, i)->id + 1);
  g_array_set_clear_func (tiles, clear_tile);
  piena_map_insert_palette (map->result, -1, palette);
  self.slot = piena_palette_get_slot (palette);
  piena_flare_mark_tileset (map->result, palette, path);
  piena_properties_set (&info->properties, "tileset", piena_property_new_string ("tileset", path));
  if (!add_all_layers (&self, error))
    return FALSE;
  add_reach (&self);
  piena_progress_set_stage (io->progress, 0.6, 1);
  return write_tileset (&self, path, included && *included ? included : NULL, folder, error);
}
