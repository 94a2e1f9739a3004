#include "formats/tiled/write/map-writer.h"

#include "formats/native/members.h"
#include "formats/tiled/mapping/extras.h"
#include "formats/tiled/mapping/metadata.h"
#include "formats/tiled/mapping/properties.h"
#include "formats/tiled/mapping/templates.h"
#include "formats/tiled/write/cell-writer.h"
#include "formats/tiled/write/layer-writer.h"
#include "formats/tiled/write/level-layers.h"
#include "formats/tiled/write/tileset-writer.h"
#include "model/references.h"

#include <glib/gi18n-lib.h>

#define USUAL_CHUNK_SIZE 16

/* Each level layer is a whole layer; past this many cells in all, the map is written flat. */
#define MAX_LEVEL_LAYER_CELLS ((guint64) PIENA_MAX_CHUNKS * PIENA_CHUNK_CELLS / 2)

/* The odd size that a staggered map was read with is among its extras, and counts while the grid is
 * unchanged. */
static void
write_cell_size (PienaTree *tree, PienaNode *extras, const char *name, int size)
{
  piena_tree_add_number (tree, tree->root, name,
                         piena_node_get_number (extras, name, 0) == size + 1 ? size + 1 : size);
}

static void
write_grid (PienaTree *tree, const PienaGrid *grid, PienaNode *extras)
{
  PienaNode *root = tree->root;
  gboolean is_staggered = grid->stagger != PIENA_STAGGER_NONE;

  piena_tree_add_text (tree, root, "orientation", is_staggered ? "staggered" : "isometric");
  piena_tree_add_text (tree, root, "renderorder", piena_node_get_text (extras, "renderorder", "right-down"));
  piena_tree_add_number (tree, root, "width", grid->width);
  piena_tree_add_number (tree, root, "height", grid->height);
  write_cell_size (tree, is_staggered ? extras : NULL, "tilewidth", grid->cell_width);
  write_cell_size (tree, is_staggered ? extras : NULL, "tileheight", grid->cell_height);
  piena_tree_add_flag (tree, root, "infinite", grid->shape == PIENA_SHAPE_INFINITE);
  if (!is_staggered)
    return;

  gboolean is_even = grid->stagger == PIENA_STAGGER_X_EVEN || grid->stagger == PIENA_STAGGER_Y_EVEN;
  piena_tree_add_text (tree, root, "staggeraxis", grid->stagger >= PIENA_STAGGER_X_ODD ? "x" : "y");
  piena_tree_add_text (tree, root, "staggerindex", is_even ? "even" : "odd");
  if (grid->cell_width % 2 || grid->cell_height % 2)
    {
      piena_metadata_put_number (tree, root, "piena:odd-cells", "bool", TRUE);
      piena_io_warn (&tree->io,
                     _ ("Tiled rounds the cells of a staggered map down to even sizes, so its tiles drift "
                        "from the objects."));
    }
}

static void
split_by_level (PienaMapWriter *writer, const GPtrArray *layers)
{
  const PienaIo *io = &writer->tree->io;
  gboolean lacks_cliffs = FALSE, is_lowest = TRUE, unused;
  guint64 n_cells = 0;

  for (guint i = 0; i < layers->len && n_cells <= MAX_LEVEL_LAYER_CELLS; i++)
    if (piena_layer_get_layer_type (layers->pdata[i]) == PIENA_LAYER_TILES)
      {
        GArray *level_layers =
            piena_tiled_split_by_level (writer->map, layers->pdata[i], is_lowest ? &lacks_cliffs : &unused);

        is_lowest = FALSE;
        if (level_layers)
          g_hash_table_insert (writer->level_layers, layers->pdata[i], level_layers);
        if (level_layers && writer->grid->shape != PIENA_SHAPE_INFINITE)
          n_cells += (guint64) level_layers->len * writer->grid->width * writer->grid->height;
      }

  writer->lifts = n_cells <= MAX_LEVEL_LAYER_CELLS;
  if (!writer->lifts)
    {
      g_hash_table_remove_all (writer->level_layers);
      piena_metadata_put_number (writer->tree, writer->tree->root, "piena:flat", "bool", TRUE);
      piena_io_warn (io, _ ("Tiled has no elevation, and this map is too large for a layer on each level. "
                            "Tiled shows it flat."));
      return;
    }
  piena_io_warn (io, _ ("Tiled has no elevation. Each level becomes a shifted layer, and hills do not hide "
                        "the objects behind them."));
  if (lacks_cliffs)
    piena_io_warn (io, _ ("Tiled shows gaps below raised ground whose element has no cliff."));
}

/* Keeps the lowest ids, in rising order, since new objects seldom change which those are. */
static void
offer_landmark (guint *landmarks, guint id)
{
  for (int i = 0; i < PIENA_N_LANDMARKS && id; i++)
    if (!landmarks[i] || id < landmarks[i])
      PIENA_SWAP (landmarks[i], id);
}

/* Also finds the largest ids. */
static void
list_uses (PienaMapWriter *writer, PienaLayer *layer)
{
  const PienaLayerInfo *info = piena_layer_get_info (layer);
  const GArray *level_layers = g_hash_table_lookup (writer->level_layers, layer);
  const GPtrArray *objects = piena_layer_get_objects (layer);

  writer->last_layer_id = MAX (writer->last_layer_id, piena_layer_get_id (layer));
  for (guint i = 0; level_layers && i < level_layers->len; i++)
    piena_gid_plan_add_cells (writer->gids, g_array_index (level_layers, PienaLevelLayer, i).cells);
  if (!level_layers && piena_layer_get_layer_type (layer) == PIENA_LAYER_TILES)
    piena_gid_plan_add_cells (writer->gids, piena_layer_get_cells (layer));
  if (piena_layer_get_layer_type (layer) == PIENA_LAYER_IMAGE && piena_tiled_is_scaled_picture (writer, info))
    piena_gid_plan_add_picture (writer->gids, info->image);
  for (guint i = 0; i < objects->len; i++)
    {
      const PienaObject *object = objects->pdata[i];

      piena_gid_plan_add_object (writer->gids, object->tile);
      writer->last_object_id = MAX (writer->last_object_id, object->id);
      if (writer->has_landmarks)
        offer_landmark (writer->landmarks, object->id);
    }
}

static gboolean
shows_something (PienaLayer *layer)
{
  const GPtrArray *objects = piena_layer_get_objects (layer);

  for (guint i = 0; i < objects->len; i++)
    if (((PienaObject *) objects->pdata[i])->tile)
      return TRUE;
  return piena_layer_get_layer_type (layer) == PIENA_LAYER_TILES
         && !piena_cells_is_empty (piena_layer_get_cells (layer));
}

/* Returns whether there is a walk layer. */
static gboolean
report_layers (const PienaIo *io, const GPtrArray *layers)
{
  const char *scene = NULL; /* the last layer that shows something, if it is sorted by depth */
  gboolean has_walks = FALSE;

  for (guint i = 0; i < layers->len; i++)
    {
      PienaLayer *layer = layers->pdata[i];
      const PienaLayerInfo *info = piena_layer_get_info (layer);

      if (piena_layer_get_layer_type (layer) == PIENA_LAYER_WALK
          && !piena_cells_is_empty (piena_layer_get_cells (layer)))
        {
          piena_io_warn (io,
                         _ ("Tiled shows the walk layer “%s” as empty. Its cells are kept in a property."),
                         info->name);
          has_walks = TRUE;
        }
      if (!shows_something (layer))
        continue;
      if (scene && info->sort == PIENA_SORT_DEPTH)
        piena_io_warn (io, _ ("Tiled does not sort across layers. It draws all of “%s” over “%s”."),
                       info->name, scene);
      scene = info->sort == PIENA_SORT_DEPTH ? info->name : NULL;
    }
  return has_walks;
}

/* Any map may have counters among its extras. */
static gboolean
came_from_tiled (PienaMap *map, const PienaNode *extras)
{
  PIENA_FOR_NODES (member, extras)
    if (!g_str_equal (member->name, "nextlayerid") && !g_str_equal (member->name, "nextobjectid"))
      return TRUE;
  return piena_tiled_has_original (map);
}

static PienaReferenceAction
note_cell (PienaReference *reference, gpointer has_cells)
{
  *(gboolean *) has_cells |= !reference->map;
  return PIENA_REFERENCE_KEEP;
}

/* Cells in properties stay behind when the map is resized in Tiled. read/resize.h moves them by this note and
 * by the landmarks. */
static void
write_size (PienaMapWriter *writer, gboolean has_walks)
{
  const PienaGrid *grid = writer->grid;
  gboolean has_cells = has_walks || !piena_cells_is_empty (piena_map_get_elevation (writer->map));

  if (grid->shape == PIENA_SHAPE_INFINITE)
    return;
  if (!has_cells)
    piena_map_visit_references (writer->map, PIENA_REFERENCE_CELL, note_cell, &has_cells);
  writer->has_landmarks = has_cells;
  if (has_cells)
    piena_metadata_put_numbers (writer->tree, writer->tree->root, "piena:size",
                                (double[]){ grid->width, grid->height }, 2);
}

static void
write_metadata (PienaMapWriter *writer, const PienaNode *extras, gboolean has_walks)
{
  static const char *const except[] = { "grid", "class", "background", "properties", "tiled", NULL };
  PienaTree *tree = writer->tree;
  const PienaMapInfo *info = piena_map_get_info (writer->map);
  const PienaGrid *grid = writer->grid;
  const PienaCells *elevation = piena_map_get_elevation (writer->map);
  char *members = piena_native_print_map (info, except, &tree->io);

  /* Even if it is empty, it tells the reader that Tiled's version is of no interest. */
  piena_metadata_put_json (tree, tree->root, "piena:map",
                           members || came_from_tiled (writer->map, extras) ? members : g_strdup ("{}"));
  piena_metadata_put_members (tree, tree->root, "piena:grid", info->grid_extra);
  piena_metadata_put_json (tree, tree->root, "piena:conflicts", piena_native_print_conflicts (writer->map));
  piena_metadata_put_json (tree, tree->root, "piena:derived",
                           piena_native_print_links (writer->map, &tree->io));
  piena_metadata_put_json (tree, tree->root, "piena:rules",
                           piena_native_print_rule_layers (writer->map, &tree->io));
  if (grid->rise != grid->cell_height / 2.0)
    piena_metadata_put_number (tree, tree->root, "piena:rise", "float", grid->rise);
  if (!piena_cells_is_empty (elevation))
    piena_metadata_put_json (tree, tree->root, "piena:elevation", piena_native_print_rows (elevation, TRUE));
  write_size (writer, has_walks);
}

static int
get_chunk_side (const PienaNode *extras, const char *name)
{
  double side = piena_node_get_number (
      piena_node_find (piena_node_find (extras, "editorsettings"), "chunksize"), name, 0);

  return side >= 4 && side <= 1024 ? side : USUAL_CHUNK_SIZE;
}

/* The largest id that was ever given out. A map that came through a .piena file has it among its extras. */
static guint
get_last_id (guint counter, const PienaNode *extras, const char *name)
{
  double next = piena_node_get_number (extras, name, 1);

  return MAX (counter, CLAMP (next - 1, 0, PIENA_MAX_ID));
}

void
piena_tiled_write_map (PienaTree *tree, PienaMap *map)
{
  const PienaMapInfo *info = piena_map_get_info (map);
  PienaNode *extras = piena_tiled_get_extras (tree, info->extra);
  double level = piena_node_get_number (extras, "compressionlevel", -1);
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  g_autoptr (GHashTable) sizes = piena_picture_sizes_new ();
  g_autoptr (PienaGidPlan) gids = piena_gid_plan_new (tree, map, sizes);
  g_autoptr (GHashTable) templates = piena_templates_new ();
  g_autoptr (GHashTable) level_layers =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  g_autoptr (GPtrArray) cell_jobs = g_ptr_array_new ();
  PienaMapWriter writer = {
    .tree = tree,
    .map = map,
    .grid = &info->grid,
    .sizes = sizes,
    .gids = gids,
    .templates = templates,
    .level_layers = level_layers,
    .encoding = piena_encoding_get_usual (&info->grid),
    .compression_level = CLAMP (level, -1, 99),
    .chunk_size = { get_chunk_side (extras, "width"), get_chunk_side (extras, "height") },
    .cell_jobs = cell_jobs,
    .last_layer_id = get_last_id (piena_map_get_counters (map)->layer, extras, "nextlayerid"),
    .last_object_id = get_last_id (piena_map_get_counters (map)->object, extras, "nextobjectid")
  };

  piena_encoding_parse (piena_node_get_text (extras, "encoding", ""), &writer.encoding);
  piena_node_take (extras, "encoding");
  piena_tiled_write_head (tree, "map", extras);
  if (info->class_name)
    piena_tree_add_text (tree, tree->root, "class", info->class_name);
  write_grid (tree, &info->grid, extras);
  piena_tree_add_colour (tree, tree->root, "backgroundcolor", info->background);
  PienaNode *next_layer = piena_tree_add_number (tree, tree->root, "nextlayerid", 0);
  PienaNode *next_object = piena_tree_add_number (tree, tree->root, "nextobjectid", 0);
  piena_tiled_write_properties (tree, tree->root, info->properties);

  if (!piena_cells_is_empty (piena_map_get_elevation (map)))
    split_by_level (&writer, layers);
  write_metadata (&writer, extras, report_layers (&tree->io, layers));
  for (guint i = 0; i < layers->len; i++)
    list_uses (&writer, layers->pdata[i]);
  piena_gid_plan_write (gids);
  piena_tiled_write_layers (&writer, tree->root, piena_map_get_root (map));
  piena_tiled_finish_writing_cells (&writer);

  next_layer->number = writer.last_layer_id + 1.0;
  next_object->number = writer.last_object_id + 1.0;
  piena_tiled_restore_extras (tree->root, extras);
}
