#include "export/tiled/plain-map.h"

#include "formats/tiled/mapping/tilesets.h"
#include "formats/tiled/syntax/cell-data.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MAX_CELLS (4096 * 4096)

/* Positions are rounded to this share of a pixel, and a rank moves an object by a few such steps. */
#define STEPS_PER_PIXEL 1e6
#define STEPS_PER_RANK 4

static void
add_header (PienaPlainMap *self)
{
  PienaTree *tree = self->tree;
  const PienaMapInfo *info = piena_map_get_info (self->baked->map);
  PienaNode *root = tree->root = piena_tree_add (tree, NULL, NULL, PIENA_NODE_RECORD);

  piena_tree_add_text (tree, root, "type", "map");
  piena_tree_add_text (tree, root, "version", PIENA_TILED_VERSION);
  piena_tree_add_text (tree, root, "tiledversion", PIENA_TILED_PROGRAM_VERSION);
  piena_tree_add_text (tree, root, "orientation", "isometric");
  piena_tree_add_text (tree, root, "renderorder", "right-down");
  piena_tree_add_number (tree, root, "width", self->area.n_pie);
  piena_tree_add_number (tree, root, "height", self->area.n_na);
  piena_tree_add_number (tree, root, "tilewidth", self->grid->cell_width);
  piena_tree_add_number (tree, root, "tileheight", self->grid->cell_height);
  piena_tree_add_flag (tree, root, "infinite", FALSE);
  piena_tree_add_colour (tree, root, "backgroundcolor", info->background);
  piena_plain_properties_add (&self->properties, root, info->class_name, info->properties);
  if (self->area.pie != 0 || self->area.na != 0)
    {
      piena_plain_properties_add_number (tree, root, "first_pie", "int", self->area.pie);
      piena_plain_properties_add_number (tree, root, "first_na", "int", self->area.na);
    }
}

PienaPlainMap *
piena_plain_map_new (const PienaBakedMap *baked, const PienaExportSettings *settings, const PienaIo *io,
                     GError **error)
{
  const PienaGrid *grid = piena_map_get_grid (baked->map);
  PienaArea area = piena_map_get_area (baked->map);

  if (piena_area_is_empty (area))
    area = piena_grid_rect_area (grid, baked->picture);
  if ((gint64) area.n_pie * area.n_na > MAX_CELLS)
    {
      piena_io_fail (io, error, PIENA_FORMAT_ERROR_LIMIT, 0,
                     _ ("The map would have %d × %d cells, and one for Tiled’s loaders holds at most %d."),
                     area.n_pie, area.n_na, MAX_CELLS);
      return NULL;
    }

  PienaPlainMap *self = g_new (PienaPlainMap, 1);
  PienaTree *tree = piena_tree_new (io);
  *self = (PienaPlainMap){ baked,
                           io,
                           grid,
                           area,
                           tree,
                           { tree, baked, PIENA_CELL (area.pie, area.na) },
                           piena_sheets_new (tree, settings),
                           g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref),
                           g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                           g_ptr_array_new (),
                           g_ptr_array_new_with_free_func ((GDestroyNotify) piena_cells_free),
                           g_ptr_array_new () };
  add_header (self);
  return self;
}

void
piena_plain_map_free (PienaPlainMap *self)
{
  piena_sheets_free (self->sheets);
  piena_tree_free (self->tree);
  g_ptr_array_unref (self->piece_lists);
  g_hash_table_unref (self->layer_names);
  g_ptr_array_unref (self->tile_layers);
  g_ptr_array_unref (self->tile_numbers);
  g_ptr_array_unref (self->tile_objects);
  g_free (self);
}

/* Games find layers by name, so the names that the export itself uses are kept from the user's layers. */
static char *
dup_free_name (const PienaPlainMap *self, const char *wanted, gboolean is_own)
{
  static const char *const own[] = { "Pieces",           "Collision", "Collision Edges",
                                     "Collision Shapes", "Levels",    NULL };
  char *name = g_strdup (wanted);

  for (guint i = 2;
       g_hash_table_contains (self->layer_names, name) || (!is_own && g_strv_contains (own, name)); i++)
    {
      g_free (name);
      name = g_strdup_printf ("%s %u", wanted, i);
    }
  return name;
}

static PienaNode *
add_layer (PienaPlainMap *self, const char *type, PienaLayer *source, const char *name)
{
  const PienaLayerInfo *info = source ? piena_layer_get_info (source) : NULL;
  PienaNode *layer = piena_tree_add_item (self->tree, self->tree->root, "layers");
  char *free_name = dup_free_name (self, name ?: info ? info->name : "", !source);

  g_hash_table_add (self->layer_names, free_name);
  piena_tree_add_text (self->tree, layer, "type", type);
  piena_tree_add_number (self->tree, layer, "id", ++self->n_layers);
  piena_tree_add_text (self->tree, layer, "name", free_name);
  if (info)
    piena_plain_properties_add (&self->properties, layer, info->class_name, info->properties);
  return layer;
}

PienaNode *
piena_plain_map_add_tile_layer (PienaPlainMap *self, PienaLayer *source, const char *name,
                                PienaCells **numbers)
{
  PienaNode *layer = add_layer (self, "tilelayer", source, name);

  piena_tree_add_number (self->tree, layer, "width", self->area.n_pie);
  piena_tree_add_number (self->tree, layer, "height", self->area.n_na);
  piena_tree_add_text (self->tree, layer, "encoding", "csv");
  g_ptr_array_add (self->tile_layers, layer);
  g_ptr_array_add (self->tile_numbers, *numbers = piena_cells_new ());
  return layer;
}

/* Tiled's own programs disagree about "topdown" on isometric maps, so the objects come sorted. */
PienaNode *
piena_plain_map_add_object_layer (PienaPlainMap *self, PienaLayer *source, const char *name)
{
  PienaNode *layer = add_layer (self, "objectgroup", source, name);

  piena_tree_add_text (self->tree, layer, "draworder", "index");
  piena_tree_add (self->tree, layer, "objects", PIENA_NODE_ARRAY);
  return layer;
}

/* On an isometric map, a cell is as long as it is high along both axes. */
static void
add_position (PienaPlainMap *self, PienaNode *node, double pie, double na, guint rank)
{
  double scale = self->grid->cell_height * STEPS_PER_PIXEL, lower = (double) rank * STEPS_PER_RANK;

  piena_tree_add_number (self->tree, node, "x", (round (pie * scale) + lower) / STEPS_PER_PIXEL);
  piena_tree_add_number (self->tree, node, "y", (round (na * scale) + lower) / STEPS_PER_PIXEL);
}

static PienaNode *
add_object (PienaPlainMap *self, PienaNode *layer, guint id, PienaSpot spot, guint rank)
{
  PienaNode *object = piena_tree_add_item (self->tree, layer, "objects");

  while (!id)
    if (!piena_map_get_object (self->baked->map, ++self->last_free_id))
      id = self->last_free_id;
  self->highest_id = MAX (self->highest_id, id);
  piena_tree_add_number (self->tree, object, "id", id);
  add_position (self, object, spot.pie - self->area.pie, spot.na - self->area.na, rank);
  return object;
}

PienaNode *
piena_plain_map_add_object (PienaPlainMap *self, PienaNode *layer, guint id, PienaSpot spot)
{
  return add_object (self, layer, id, spot, 0);
}

PienaNode *
piena_plain_map_add_shape (PienaPlainMap *self, PienaNode *layer, guint id, const char *shape,
                           const GArray *corners)
{
  const PienaSpot *spots = (const PienaSpot *) corners->data;
  PienaNode *object = add_object (self, layer, id, spots[0], 0);

  for (guint i = 0; i < corners->len; i++)
    add_position (self, piena_tree_add_item (self->tree, object, shape), spots[i].pie - spots[0].pie,
                  spots[i].na - spots[0].na, 0);
  return object;
}

PienaNode *
piena_plain_map_add_tile_object (PienaPlainMap *self, PienaNode *layer, const PienaSheetTile *tile,
                                 guint rank)
{
  PienaNode *record,
      *object = add_object (self, layer, 0,
                            piena_grid_unproject (self->grid, PIENA_POINT (tile->x, tile->y), 0), rank);

  piena_tree_add_number (self->tree, object, "gid", piena_sheets_add (self->sheets, tile, &record));
  g_ptr_array_add (self->tile_objects, object);
  return object;
}

PienaRect
piena_plain_map_get_cell_box (const PienaPlainMap *self, PienaCell cell)
{
  PienaPoint top = piena_grid_project (self->grid, piena_cell_spot (cell), 0);

  return PIENA_RECT ((int) floor (top.x - self->grid->cell_width / 2.0), (int) floor (top.y),
                     self->grid->cell_width, self->grid->cell_height);
}

/* Phaser reads no compressed layers, so all are plain lists. */
static void
add_gids (PienaPlainMap *self, PienaNode *layer, PienaCells *numbers)
{
  PienaArea area = self->area;
  g_autofree guint32 *gids = g_new0 (guint32, (gsize) area.n_pie * area.n_na);

  PIENA_FOR_CELLS (cell, area)
    {
      guint number = piena_cells_get (numbers, cell);

      if (number)
        gids[(gsize) (cell.na - area.na) * area.n_pie + cell.pie - area.pie] =
            piena_sheets_get_slot (self->sheets, number).gid;
    }
  piena_tree_add (self->tree, layer, "data", PIENA_NODE_TEXT)->text = piena_tree_keep_text (
      self->tree, piena_cell_data_encode (gids, area.n_pie, area.n_na, PIENA_ENCODING_CSV, -1));
}

gboolean
piena_plain_map_finish (PienaPlainMap *self, PienaFolder *folder, GError **error)
{
  if (!piena_sheets_write (self->sheets, folder, self->io, error))
    return FALSE;
  for (guint i = 0; i < self->tile_layers->len; i++)
    add_gids (self, self->tile_layers->pdata[i], self->tile_numbers->pdata[i]);
  for (guint i = 0; i < self->tile_objects->len; i++)
    {
      PienaNode *object = self->tile_objects->pdata[i], *gid = piena_node_find (object, "gid");
      PienaSheetSlot slot = piena_sheets_get_slot (self->sheets, (guint) gid->number);

      piena_node_set_integer (gid, slot.gid);
      piena_tree_add_number (self->tree, object, "width", slot.width);
      piena_tree_add_number (self->tree, object, "height", slot.height);
    }
  piena_tree_add_number (self->tree, self->tree->root, "nextlayerid", self->n_layers + 1);
  piena_tree_add_number (self->tree, self->tree->root, "nextobjectid", self->highest_id + 1.0);
  return TRUE;
}
