/* The tilesets of old versions of Tiled, rewritten as today's, so that the mapping knows one form. */
#include "formats/tiled/syntax/class-values.h"
#include "formats/tiled/syntax/syntax.h"

#include <string.h>

#define N_SIDES 8

/* Until 1.2, JSON held tiles and their properties in two records, by id. */
static void
list_tiles (PienaTree *tree, PienaNode *tileset)
{
  PienaNode *tiles = piena_node_find (tileset, "tiles");
  PienaNode *properties = piena_node_take (tileset, "tileproperties");
  PienaNode *types = piena_node_take (tileset, "tilepropertytypes");
  g_autoptr (GHashTable) by_id = g_hash_table_new (g_str_hash, g_str_equal);

  if (tiles && tiles->type == PIENA_NODE_RECORD)
    {
      tiles->type = PIENA_NODE_ARRAY;
      PIENA_FOR_NODES (tile, tiles)
        if (tile->type == PIENA_NODE_RECORD)
          {
            piena_tree_add_text (tree, tile, "id", tile->name);
            g_hash_table_insert (by_id, (gpointer) tile->name, tile);
          }
    }
  PIENA_FOR_NODES (values, properties && properties->type == PIENA_NODE_RECORD ? properties : NULL)
    {
      PienaNode *tile = g_hash_table_lookup (by_id, values->name);
      const PienaNode *own_types = piena_node_find (types, values->name);

      if (!tile)
        piena_tree_add_text (tree, tile = piena_tree_add_item (tree, tileset, "tiles"), "id", values->name);
      piena_tiled_list_properties (tree, piena_tree_add (tree, tile, "properties", PIENA_NODE_ARRAY), values,
                                   own_types);
    }
}

/* The numbers of an array, or of text with commas, where an empty place is -1. */
static void
get_numbers (const PienaNode *node, double *numbers, int count)
{
  g_auto (GStrv) words = g_strsplit (node->type == PIENA_NODE_TEXT ? node->text : "", ",", count + 1);
  const PienaNode *item = piena_node_first (node);

  for (int i = 0; i < count; i++, item = item ? item->next : NULL)
    if (item && item->type == PIENA_NODE_NUMBER)
      numbers[i] = item->number;
    else if (i >= (int) g_strv_length (words) || !piena_tiled_parse_number (words[i], &numbers[i]))
      numbers[i] = -1;
}

static void
set_wang_id (PienaTree *tree, PienaNode *tile, const double sides[N_SIDES])
{
  piena_node_remove (tile, "wangid");

  PienaNode *id = piena_tree_add (tree, tile, "wangid", PIENA_NODE_ARRAY);
  for (int i = 0; i < N_SIDES; i++)
    piena_tree_add_number (tree, id, NULL, MAX (sides[i], 0));
}

/* Until 1.5, a set had colours for corners and colours for edges. They join one list, in the file's order. */
static void
join_colours (PienaTree *tree, PienaNode *set)
{
  PienaNode *lists[] = { piena_node_take (set, "edgecolors"), piena_node_take (set, "cornercolors") };
  guint counts[] = { piena_node_count (lists[0]), piena_node_count (lists[1]) };
  int first = counts[0] && counts[1] && lists[1]->line < lists[0]->line;

  for (int i = 0; i < 2; i++)
    PIENA_FOR_NODES (colour, lists[first ^ i])
      if (colour->type == PIENA_NODE_RECORD)
        {
          PienaNode *item = piena_tree_add_item (tree, set, "colors");

          item->first = colour->first;
          item->last = colour->last;
        }
  if (!counts[0] != !counts[1] && !piena_node_find (set, "type"))
    piena_tree_add_text (tree, set, "type", counts[1] ? "corner" : "edge");

  PIENA_FOR_NODES (tile, piena_node_find (set, "wangtiles"))
    {
      const PienaNode *id = piena_node_find (tile, "wangid");
      double sides[N_SIDES];

      if (!id)
        continue;
      get_numbers (id, sides, N_SIDES);
      for (int i = 0; i < N_SIDES; i++)
        {
          if (id->type == PIENA_NODE_TEXT && !strchr (id->text, ','))
            sides[i] = g_ascii_strtoull (id->text, NULL, 16) >> 4 * i & 0xf;
          if (sides[i] > 0 && (i & 1) != first)
            sides[i] += counts[first];
        }
      set_wang_id (tree, tile, sides);
    }
}

/* Until 1.5, there were also terrains, named by each tile for its four corners. They become the first set. */
static void
convert_terrains (PienaTree *tree, PienaNode *tileset)
{
  static const char *const colours[] = { "#ff0000", "#00ff00", "#0000ff", "#ff7700", "#00e9ff",
                                         "#ff00d8", "#ffff00", "#a000ff", "#00ffa1", "#ffa8a8",
                                         "#b4a8ff", "#96ffa7", "#8e7848", "#5a5a5a", "#0e7a46" };
  static const int side_of_corner[] = { 7, 1, 5, 3 };
  PienaNode *terrains = piena_tree_take_items (tree, tileset, "terrains");
  PienaNode *later = piena_tree_take_items (tree, tileset, "wangsets");
  guint n = 0;

  if (!piena_node_first (terrains))
    return;
  piena_node_remove (tileset, "terrains");
  piena_node_remove (tileset, "wangsets");

  PienaNode *set = piena_tree_add_item (tree, tileset, "wangsets");
  set->next = piena_node_first (later);
  if (set->next)
    tileset->last->last = later->last;
  piena_tree_add_text (tree, set, "name", "Terrains");
  piena_tree_add_text (tree, set, "type", "corner");
  terrains->name = "colors";
  piena_node_append (set, terrains);
  PIENA_FOR_NODES (terrain, terrains)
    piena_tree_add_text (tree, terrain, "color", colours[n++ % G_N_ELEMENTS (colours)]);

  PIENA_FOR_NODES (tile, piena_tree_take_items (tree, tileset, "tiles"))
    {
      const PienaNode *terrain = piena_node_take (tile, "terrain");
      double corners[4], sides[N_SIDES] = { 0 };

      if (!terrain)
        continue;
      get_numbers (terrain, corners, 4);
      for (int i = 0; i < 4; i++)
        sides[side_of_corner[i]] = corners[i] + 1;

      PienaNode *marked = piena_tree_add_item (tree, set, "wangtiles");
      piena_tree_add_number (tree, marked, "tileid",
                             piena_tree_take_int (tree, tile, "id", 0, PIENA_MAX_ELEMENT_ID, 0));
      set_wang_id (tree, marked, sides);
    }
}

void
piena_tiled_upgrade_tileset (PienaTree *tree, PienaNode *tileset)
{
  tree->line = tileset->line;
  list_tiles (tree, tileset);
  PIENA_FOR_NODES (set, piena_tree_take_items (tree, tileset, "wangsets"))
    join_colours (tree, set);
  convert_terrains (tree, tileset);
}
