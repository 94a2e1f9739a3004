#include "export/godot/tile-layers.h"

#include "export/godot/sprites.h"
#include "export/godot/values.h"

#include <math.h>

#define SLOT_STEP 16       /* pixels; tiles whose sizes round up to the same multiple share a sheet */
#define MAX_COLUMNS 32     /* of a sheet */
#define HALT_SECONDS 86400 /* Godot's tiles always loop, so a frame that halts lasts for this long */

/* One source of a TileSet: a texture that is a regular grid. */
typedef struct
{
  int number;
  int slot_width, slot_height, columns;
  int n_slots;
  GPtrArray *tiles;
  GString *text; /* the properties of its tiles */
} Sheet;

/* The pieces of one cell, and of all cells that look the same. */
typedef struct
{
  const PienaBakedPiece *pieces;
  guint count;
  PienaRect box;        /* around those in all frames, with a clear pixel on each side */
  const GArray *frames; /* of its first piece that has any, or NULL */
  guint n_frames;
  Sheet *sheet;
  int slot;
  GArray *origins; /* PienaCell: x and y of the texture's origin in each of its alternatives */
} Tile;

typedef struct
{
  PienaGodotWriter *writer;
  GPtrArray *sheets;
  GHashTable *tiles; /* by a GBytes that describes their pieces */
} TileSet;

/* Godot draws a layer that is sorted by y in rows of the screen, each from the left. */
static gboolean
is_drawn_before (PienaCell a, PienaCell b)
{
  return a.pie + a.na != b.pie + b.na ? a.pie + a.na < b.pie + b.na : a.pie < b.pie;
}

guint
piena_godot_count_tile_pieces (const PienaGodotWriter *self, const PienaBakedPiece *pieces, guint count)
{
  g_autoptr (GArray) buildings = g_array_new (FALSE, FALSE, sizeof (int));
  g_autoptr (GArray) rooms = g_array_new (FALSE, FALSE, sizeof (int));

  for (guint i = 0; i < count; i++)
    {
      const PienaBakedPiece *piece = &pieces[i];

      piena_baked_rooms_judge (self->rooms, piece, buildings, rooms);
      if (!piece->surface || !piece->of.tile || piece->of.object || piece->of.layer != pieces->of.layer
          || buildings->len > 0 || rooms->len > 0
          || MAX (ABS (piece->of.cell.pie), ABS (piece->of.cell.na)) > G_MAXINT16
          || (i > 0 && is_drawn_before (piece->of.cell, piece[-1].of.cell)))
        return i;
    }
  return count;
}

static PienaBakedFrame
get_frame (const PienaBakedPiece *piece, guint number)
{
  return piece->frames ? g_array_index (piece->frames, PienaBakedFrame, number % piece->frames->len)
                       : (PienaBakedFrame){ piece->surface, piece->rect };
}

static Tile
measure_tile (const PienaBakedPiece *pieces, guint count)
{
  Tile tile = { pieces, count, .n_frames = 1 };

  for (guint i = 0; i < count; i++)
    tile.frames = tile.frames ?: pieces[i].frames;
  while (tile.frames && tile.n_frames < tile.frames->len
         && g_array_index (tile.frames, PienaBakedFrame, tile.n_frames - 1).duration > 0)
    tile.n_frames++;
  for (guint i = 0; i < count * tile.n_frames; i++)
    tile.box = piena_rect_union (tile.box, get_frame (&pieces[i % count], i / count).rect);
  tile.box = piena_rect_grow (tile.box, 1);
  return tile;
}

/* Equal pictures share a surface, so its address stands for its pixels. */
static GBytes *
describe_tile (const Tile *tile)
{
  GArray *words = g_array_new (FALSE, FALSE, sizeof (gintptr));

  for (guint i = 0; i < tile->count * tile->n_frames; i++)
    {
      const PienaBakedPiece *piece = &tile->pieces[i % tile->count];
      PienaBakedFrame frame = get_frame (piece, i / tile->count);
      const gintptr more[] = { (gintptr) piece->of.tile, (gintptr) frame.surface,
                               frame.surface ? frame.rect.x - tile->box.x : 0,
                               frame.surface ? frame.rect.y - tile->box.y : 0 };

      g_array_append_vals (words, more, G_N_ELEMENTS (more));
    }

  gsize size = words->len * sizeof (gintptr);
  return g_bytes_new_take (g_array_free (words, FALSE), size);
}

static void
free_tile (gpointer tile)
{
  g_array_unref (((Tile *) tile)->origins);
  g_free (tile);
}

static void
free_sheet (gpointer data)
{
  Sheet *sheet = data;

  g_ptr_array_unref (sheet->tiles);
  g_string_free (sheet->text, TRUE);
  g_free (sheet);
}

/* The frames of an animation lie in one row, or begin at the left. Returns -1 if @sheet has no room. */
static int
find_slot (const TileSet *set, const Sheet *sheet, const Tile *tile)
{
  int column = sheet->n_slots % sheet->columns;
  int slot = sheet->n_slots
             + (column > 0 && column + (int) tile->n_frames > sheet->columns ? sheet->columns - column : 0);
  int rows = (slot + (int) tile->n_frames - 1) / sheet->columns + 1;

  return slot == 0 || rows * sheet->slot_height <= set->writer->settings->atlas_size ? slot : -1;
}

static void
place_tile (TileSet *set, Tile *tile)
{
  int width = (tile->box.width + SLOT_STEP - 1) / SLOT_STEP * SLOT_STEP;
  int height = (tile->box.height + SLOT_STEP - 1) / SLOT_STEP * SLOT_STEP;

  for (guint i = 0; !tile->sheet && i < set->sheets->len; i++)
    {
      Sheet *sheet = set->sheets->pdata[i];

      if (sheet->slot_width == width && sheet->slot_height == height && find_slot (set, sheet, tile) >= 0)
        tile->sheet = sheet;
    }
  if (!tile->sheet)
    {
      tile->sheet = g_new (Sheet, 1);
      *tile->sheet = (Sheet){ (int) set->sheets->len,
                              width,
                              height,
                              CLAMP (set->writer->settings->atlas_size / width, 1, MAX_COLUMNS),
                              0,
                              g_ptr_array_new (),
                              g_string_new (NULL) };
      g_ptr_array_add (set->sheets, tile->sheet);
    }
  tile->slot = find_slot (set, tile->sheet, tile);
  tile->sheet->n_slots = tile->slot + (int) tile->n_frames;
  g_ptr_array_add (tile->sheet->tiles, tile);
}

/* The name of a property of @tile, for one line. */
static const char *
name_property (GString *key, const Tile *tile, int alternative, const char *property)
{
  g_string_printf (key, "%d:%d", tile->slot % tile->sheet->columns, tile->slot / tile->sheet->columns);
  if (alternative >= 0)
    g_string_append_printf (key, "/%d", alternative);
  return g_string_append (key, property)->str;
}

static void
put_animation (const Tile *tile)
{
  g_autoptr (GString) key = g_string_new (NULL);

  if (tile->n_frames == 1)
    return;
  piena_godot_put (tile->sheet->text, name_property (key, tile, -1, "/animation_columns"), "%d",
                   MIN (tile->sheet->columns, (int) tile->n_frames));
  for (guint i = 0; i < tile->n_frames; i++)
    {
      int duration = g_array_index (tile->frames, PienaBakedFrame, i).duration;
      g_autofree char *property = g_strdup_printf ("/animation_frame_%u/duration", i);

      piena_godot_put_float (tile->sheet->text, name_property (key, tile, -1, property),
                             duration > 0 ? duration / 1000.0 : HALT_SECONDS);
    }
}

/* Returns the number of the alternative of @tile that has @origin. */
static int
ensure_alternative (const TileSet *set, Tile *tile, PienaCell origin)
{
  int number = (int) tile->origins->len;

  for (int i = 0; i < number; i++)
    if (piena_cell_equal (g_array_index (tile->origins, PienaCell, i), origin))
      return i;

  const PienaElement *element =
      piena_map_get_element (set->writer->baked->map, tile->pieces[tile->count - 1].of.tile);
  g_autoptr (GString) key = g_string_new (NULL);
  GString *text = tile->sheet->text;

  g_array_append_val (tile->origins, origin);
  piena_godot_put (text, name_property (key, tile, number, ""), "%d", number);
  piena_godot_put (text, name_property (key, tile, number, "/texture_origin"), "Vector2i(%d, %d)", origin.pie,
                   origin.na);
  if (!element)
    return number;
  piena_godot_put_string (text, name_property (key, tile, number, "/custom_data_0"), element->name);
  piena_godot_put_string (text, name_property (key, tile, number, "/custom_data_1"), element->kind);
  piena_godot_put_string (text, name_property (key, tile, number, "/custom_data_2"), element->class_name);
  piena_godot_put_properties (set->writer, text, name_property (key, tile, number, "/custom_data_3"),
                              element->class_name, element->properties);
  return number;
}

static void
add_cell (TileSet *set, const PienaBakedPiece *pieces, guint count, GByteArray *cells)
{
  Tile own = measure_tile (pieces, count);
  g_autoptr (GBytes) key = describe_tile (&own);
  Tile *tile = g_hash_table_lookup (set->tiles, key);

  if (!tile)
    {
      tile = g_memdup2 (&own, sizeof own);
      tile->origins = g_array_new (FALSE, FALSE, sizeof (PienaCell));
      place_tile (set, tile);
      put_animation (tile);
      g_hash_table_insert (set->tiles, g_steal_pointer (&key), tile);
    }

  /* Godot centres a slot on its cell, and then moves it back by the origin. */
  const Sheet *sheet = tile->sheet;
  PienaPoint centre = piena_godot_project (set->writer, piena_cell_centre (pieces->of.cell));
  PienaCell origin = { (int) floor (centre.x) - sheet->slot_width / 2 - own.box.x,
                       (int) floor (centre.y) - sheet->slot_height / 2 - own.box.y };
  const int numbers[] = {
    pieces->of.cell.pie,         pieces->of.cell.na,          sheet->number,
    tile->slot % sheet->columns, tile->slot / sheet->columns, ensure_alternative (set, tile, origin)
  };

  piena_godot_pack_shorts (cells, numbers, G_N_ELEMENTS (numbers));
}

static cairo_surface_t *
draw_sheet (const Sheet *sheet)
{
  cairo_surface_t *surface = cairo_image_surface_create (
      CAIRO_FORMAT_ARGB32, MIN (sheet->n_slots, sheet->columns) * sheet->slot_width,
      ((sheet->n_slots - 1) / sheet->columns + 1) * sheet->slot_height);
  cairo_t *cr = cairo_create (surface);

  for (guint i = 0; i < sheet->tiles->len; i++)
    {
      const Tile *tile = sheet->tiles->pdata[i];

      for (guint j = 0; j < tile->count * tile->n_frames; j++)
        {
          PienaBakedFrame frame = get_frame (&tile->pieces[j % tile->count], j / tile->count);
          int slot = tile->slot + (int) (j / tile->count);
          int column = slot % sheet->columns, row = slot / sheet->columns;

          if (!frame.surface)
            continue;
          cairo_set_source_surface (cr, frame.surface,
                                    column * sheet->slot_width + frame.rect.x - tile->box.x,
                                    row * sheet->slot_height + frame.rect.y - tile->box.y);
          cairo_paint (cr);
        }
    }
  cairo_destroy (cr);
  return surface;
}

/* Returns how the scene refers to the TileSet, or NULL. */
static const char *
add_tile_set (const TileSet *set, GError **error)
{
  static const char *const data_layers[] = { "element", "kind", "class", "properties" };
  const PienaGrid *grid = piena_map_get_grid (set->writer->baked->map);
  g_autoptr (GString) text = g_string_new ("tile_shape = 1\ntile_layout = 5\n");

  piena_godot_put (text, "tile_size", "Vector2i(%d, %d)", grid->cell_width, grid->cell_height);
  /* The types are those of a String and a Dictionary. */
  for (int i = 0; i < 4; i++)
    g_string_append_printf (text, "custom_data_layer_%d/name = \"%s\"\ncustom_data_layer_%d/type = %d\n", i,
                            data_layers[i], i, i < 3 ? 4 : 27);
  for (guint i = 0; i < set->sheets->len; i++)
    {
      const Sheet *sheet = set->sheets->pdata[i];
      g_autoptr (cairo_surface_t) surface = draw_sheet (sheet);
      const char *texture = piena_godot_add_texture (set->writer, surface, error);

      if (!texture)
        return NULL;

      g_autofree char *source = g_strdup_printf (
          "texture = %s\ntexture_region_size = Vector2i(%d, %d)\nuse_texture_padding = false\n%s", texture,
          sheet->slot_width, sheet->slot_height, sheet->text->str);
      g_string_append_printf (text, "sources/%u = %s\n", i,
                              piena_godot_add_resource (set->writer, "TileSetAtlasSource", source));
    }
  return piena_godot_add_resource (set->writer, "TileSet", text->str);
}

gboolean
piena_godot_add_tile_layer (PienaGodotWriter *self, const char *name, const char *parent,
                            const PienaBakedPiece *pieces, guint count, GError **error)
{
  g_autoptr (GPtrArray) sheets = g_ptr_array_new_with_free_func (free_sheet);
  g_autoptr (GHashTable) tiles =
      g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, free_tile);
  g_autoptr (GByteArray) cells = g_byte_array_new ();
  const PienaLayerInfo *info = piena_layer_get_info (pieces->of.layer);
  TileSet set = { self, sheets, tiles };
  const int version = 0;

  piena_godot_pack_shorts (cells, &version, 1);
  for (guint first = 0, end = 1; first < count; end++)
    if (end == count || !piena_cell_equal (pieces[end].of.cell, pieces[first].of.cell))
      {
        add_cell (&set, pieces + first, end - first, cells);
        first = end;
      }

  const char *tile_set = add_tile_set (&set, error);
  if (!tile_set)
    return FALSE;
  piena_godot_begin_node (self->nodes, name, "TileMapLayer", parent);
  piena_godot_put (self->nodes, "y_sort_enabled", "true");
  piena_godot_put_blend (self, pieces->of.layer);
  piena_godot_put_point (self->nodes, "position",
                         PIENA_POINT (piena_map_get_grid (self->baked->map)->cell_width / -2.0, 0));
  piena_godot_put_bytes (self->nodes, "tile_map_data", cells);
  piena_godot_put (self->nodes, "tile_set", "%s", tile_set);
  piena_godot_put_properties (self, self->nodes, "metadata/properties", info->class_name, info->properties);
  return TRUE;
}
