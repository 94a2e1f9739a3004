#include "formats/tiled/read/map-reader.h"

#include "formats/native/members.h"
#include "formats/tiled/mapping/extras.h"
#include "formats/tiled/mapping/metadata.h"
#include "formats/tiled/mapping/properties.h"
#include "formats/tiled/mapping/templates.h"
#include "formats/tiled/mapping/tilesets.h"
#include "formats/tiled/read/cell-reader.h"
#include "formats/tiled/read/cliff-layers.h"
#include "formats/tiled/read/counters.h"
#include "formats/tiled/read/layer-reader.h"
#include "formats/tiled/read/object-reader.h"
#include "formats/tiled/read/resize.h"
#include "formats/tiled/syntax/syntax.h"

#include <glib/gi18n-lib.h>

static gboolean
take_if_is (PienaNode *node, const char *name, const char *text)
{
  return g_ascii_strcasecmp (piena_node_get_text (node, name, ""), text) == 0 && piena_node_take (node, name);
}

static void
refuse_orientation (PienaTree *tree)
{
  const char *name = piena_tree_take_text (tree, tree->root, "orientation", NULL);

  if (!name)
    piena_tree_fail (tree, tree->root, PIENA_FORMAT_ERROR_BROKEN, _ ("The map lacks “%s”."), "orientation");
  else
    piena_tree_fail (tree, piena_node_find (tree->root, "orientation"), PIENA_FORMAT_ERROR_UNSUPPORTED,
                     _ ("The map’s orientation is “%.40s”. Piena opens only isometric and staggered maps."),
                     name);
}

static int
take_required (PienaTree *tree, const char *name, int low, int high)
{
  if (!piena_node_find (tree->root, name) && low > 0)
    piena_tree_fail (tree, tree->root, PIENA_FORMAT_ERROR_BROKEN, _ ("The map lacks “%s”."), name);
  return piena_tree_take_int (tree, tree->root, name, low, high, low);
}

/* Tiled rounds the cells of a staggered map down to even sizes; the stated size is then kept among the
 * extras. */
static int
take_cell_size (PienaTree *tree, const char *name, gboolean is_rounded)
{
  int size = take_required (tree, name, 1 + is_rounded, PIENA_MAX_CELL_SIZE);

  if (is_rounded && size % 2)
    piena_node_find (tree->root, name)->taken = FALSE;
  return is_rounded ? size & ~1 : size;
}

static PienaGrid
read_grid (PienaTree *tree)
{
  PienaNode *root = tree->root;
  gboolean is_staggered = take_if_is (root, "orientation", "staggered");

  if (!is_staggered && !take_if_is (root, "orientation", "isometric"))
    refuse_orientation (tree);

  gboolean is_infinite = piena_tree_take_flag (tree, root, "infinite", FALSE);
  gboolean is_rounded = !piena_metadata_take_flag (root, "piena:odd-cells") && is_staggered;
  int cell_width = take_cell_size (tree, "tilewidth", is_rounded);
  int cell_height = take_cell_size (tree, "tileheight", is_rounded);
  int width = take_required (tree, "width", !is_infinite, PIENA_MAX_MAP_SIZE);
  int height = take_required (tree, "height", !is_infinite, PIENA_MAX_MAP_SIZE);
  PienaGrid grid = piena_grid_make (cell_width, cell_height,
                                    is_infinite    ? PIENA_SHAPE_INFINITE
                                    : is_staggered ? PIENA_SHAPE_STAGGERED
                                                   : PIENA_SHAPE_DIAMOND,
                                    width, height);

  if (is_staggered)
    {
      gboolean columns = !g_ascii_strcasecmp (piena_tree_take_text (tree, root, "staggeraxis", ""), "x");
      gboolean even = !g_ascii_strcasecmp (piena_tree_take_text (tree, root, "staggerindex", ""), "even");

      grid.stagger = (columns ? PIENA_STAGGER_X_ODD : PIENA_STAGGER_Y_ODD) + even;
    }
  grid.rise = piena_metadata_take_number (root, "piena:rise", 0, PIENA_MAX_CELL_SIZE, grid.rise);
  return grid;
}

static void
note_level (PienaCell cell, guint32 value, gpointer data)
{
  PienaMapReader *reader = data;

  reader->lowest = MIN (reader->lowest, (gint32) value);
  reader->highest = MAX (reader->highest, (gint32) value);
}

static void
read_elevation (PienaMapReader *reader)
{
  PienaNode *root = reader->tree->root;

  piena_metadata_take_rows (reader->tree, root, "piena:elevation", piena_map_get_elevation (reader->map),
                            TRUE);
  if (!piena_metadata_take_flag (root, "piena:flat"))
    piena_cells_foreach (piena_map_get_elevation (reader->map), note_level, reader);
}

/* A map that began in Piena stays free of Tiled's versions, even after a save in Tiled. One that has nothing
 * else of Tiled's keeps its program's version, which tells the writer that it came from there. */
static void
read_versions (PienaMapReader *reader, gboolean has_members)
{
  PienaNode *root = reader->tree->root;
  gboolean has_tileset = piena_tiled_has_original (reader->map);

  reader->has_only_built_in_classes = has_members && !piena_node_find (root, "tiledversion");
  take_if_is (root, "version", PIENA_TILED_VERSION);
  if (has_tileset)
    take_if_is (root, "tiledversion", PIENA_TILED_PROGRAM_VERSION);
  else if (has_members)
    {
      piena_node_take (root, "version");
      piena_node_take (root, "tiledversion");
    }
}

static void
read_info (PienaMapReader *reader)
{
  PienaTree *tree = reader->tree;
  PienaNode *root = tree->root;
  PienaMapInfo *info = piena_map_get_info (reader->map);
  const char *members = piena_metadata_take_text (root, "piena:map");
  g_autoptr (GError) error = NULL;
  PienaGrid grid = info->grid;

  if (members && !piena_native_parse_map (info, members, &tree->io, &error))
    piena_metadata_warn (tree, root, "piena:map", error);
  info->grid = grid;
  info->grid_extra = info->grid_extra ?: piena_metadata_take_members (tree, root, "piena:grid");
  g_free (info->class_name);
  info->class_name = piena_tree_dup_text (tree, root, "class");
  info->background = piena_tree_take_colour (tree, root, "backgroundcolor");
  piena_properties_unref (info->properties);
  info->properties = piena_tiled_read_properties (tree, root);
  read_versions (reader, members != NULL);
}

/* Keeps only what the writer would not choose by itself. */
static void
keep_extras (PienaMapReader *reader)
{
  PienaTree *tree = reader->tree;
  PienaNode *root = tree->root;

  take_if_is (root, "renderorder", "right-down");
  if (piena_node_get_number (root, "compressionlevel", -1) == -1)
    piena_node_take (root, "compressionlevel");
  piena_node_remove (root, "encoding");
  if (reader->cell_jobs->len && reader->encoding != piena_encoding_get_usual (reader->grid))
    piena_tree_add_text (tree, root, "encoding", piena_encoding_name (reader->encoding));
  piena_tiled_keep_counters (reader);
  piena_tiled_keep_extras (tree, root, &piena_map_get_info (reader->map)->extra, FALSE);
}

/* They are about cells, so those come first. */
static void
read_conflicts (PienaMapReader *reader, const char *text)
{
  g_autoptr (GError) error = NULL;

  if (text && !piena_native_parse_conflicts (reader->map, text, &reader->tree->io, &error))
    piena_metadata_warn (reader->tree, reader->tree->root, "piena:conflicts", error);
}

/* The cells that instances cover have moved by @shift if Tiled has resized the map. */
static void
read_links (PienaMapReader *reader, const char *text, PienaCell shift)
{
  g_autoptr (GError) error = NULL;

  if (text && !piena_native_parse_links (reader->map, text, &reader->tree->io, &error))
    piena_metadata_warn (reader->tree, reader->tree->root, "piena:derived", error);

  GArray *covered = piena_map_get_info (reader->map)->covered;
  for (guint i = covered ? covered->len : 0; i-- > 0;)
    {
      PienaCell *cell = &g_array_index (covered, PienaCoveredCell, i).cell;

      *cell = PIENA_CELL (cell->pie + shift.pie, cell->na + shift.na);
      if (!piena_grid_contains (reader->grid, *cell))
        g_array_remove_index (covered, i);
    }
}

static void
read_rules (PienaMapReader *reader, const char *text, PienaCell shift)
{
  g_autoptr (GError) error = NULL;

  if (text && !piena_native_parse_rule_layers (reader->map, text, shift, &reader->tree->io, &error))
    piena_metadata_warn (reader->tree, reader->tree->root, "piena:rules", error);
}

static void
read_contents (PienaMapReader *reader)
{
  PienaTree *tree = reader->tree;

  piena_tiled_read_counters (reader);
  read_elevation (reader);
  piena_tiled_read_layers (reader);

  PienaCell shift = piena_tiled_follow_resize (reader);
  const char *conflicts = piena_metadata_take_text (tree->root, "piena:conflicts");
  const char *links = piena_metadata_take_text (tree->root, "piena:derived");
  const char *rules = piena_metadata_take_text (tree->root, "piena:rules");
  piena_tiled_read_templates (reader);
  read_info (reader);

  PienaWorkQueue *queue = piena_tiled_start_cells (reader);
  piena_tiled_read_objects (reader);
  piena_tiled_finish_cells (reader, queue);
  piena_gid_table_finish (reader->gids);
  if (tree->error)
    return;
  piena_tiled_keep_painted_cliffs (reader->map, reader->cliff_layers);
  piena_tiled_shift_cell_references (reader->map, shift);
  read_conflicts (reader, conflicts);
  read_links (reader, links, shift);
  read_rules (reader, rules, shift);
  keep_extras (reader);
}

static void
clear_cliff_layer (gpointer data)
{
  PienaCliffLayer *layer = data;

  piena_cells_free (layer->cells);
  g_clear_pointer (&layer->ids, g_array_unref);
}

static void
clear_group (gpointer group)
{
  g_clear_pointer (&((PienaObjectGroup *) group)->order, g_array_unref);
}

PienaMap *
piena_tiled_read_map (GBytes *bytes, const PienaIo *io, GError **error)
{
  g_autoptr (PienaTree) tree = piena_tiled_parse (bytes, "map", io, error);

  if (!tree)
    return NULL;

  PienaGrid grid = read_grid (tree);
  if (!piena_tree_finish (tree, error))
    return NULL;

  g_autoptr (PienaMap) map = piena_map_new (&grid);
  g_autoptr (GHashTable) sizes = piena_picture_sizes_new ();
  g_autoptr (PienaGidTable) gids = piena_gid_table_new (map, sizes);
  g_autoptr (PienaMapTilesets) tilesets = piena_map_tilesets_read (tree, map, sizes, gids);
  g_autoptr (GHashTable) templates = piena_templates_new ();
  g_autoptr (GPtrArray) cell_jobs = g_ptr_array_new ();
  g_autoptr (GArray) groups = g_array_new (FALSE, FALSE, sizeof (PienaObjectGroup));
  g_autoptr (GArray) cliff_layers = g_array_new (FALSE, FALSE, sizeof (PienaCliffLayer));
  PienaMapReader reader = { .tree = tree,
                            .map = map,
                            .grid = piena_map_get_grid (map),
                            .sizes = sizes,
                            .gids = gids,
                            .tilesets = tilesets,
                            .templates = templates,
                            .cell_jobs = cell_jobs,
                            .cliff_layers = cliff_layers,
                            .object_groups = groups };

  if (!piena_tree_finish (tree, error))
    return NULL;
  g_array_set_clear_func (groups, clear_group);
  g_array_set_clear_func (cliff_layers, clear_cliff_layer);
  read_contents (&reader);
  return piena_tree_finish (tree, error) && piena_progress_step (io->progress, 1, error)
             ? g_steal_pointer (&map)
             : NULL;
}
