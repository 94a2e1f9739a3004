#include "formats/tiled/mapping/terrains.h"

#include "formats/tiled/mapping/metadata.h"
#include "formats/tiled/mapping/properties.h"

#include <glib/gi18n-lib.h>

static const char *const type_names[] = { "corner", "edge", "mixed" };

static void
read_terrain (PienaTree *tree, PienaNode *node, PienaTerrainSet *set, GHashTable *elements)
{
  int tile = piena_tree_take_int (tree, node, "tile", -1, PIENA_MAX_ELEMENT_ID, -1);
  const PienaElement *element = g_hash_table_lookup (elements, GINT_TO_POINTER (tile));
  int elsewhere =
      piena_metadata_take_number (node, "piena:element", 0, PIENA_MAX_ELEMENT_ID, PIENA_NO_ELEMENT);
  PienaTerrain terrain = {
    .name = g_strdup (piena_tree_take_text (tree, node, "name", "")),
    .colour = piena_tree_take_colour (tree, node, "color"),
    .element = element ? (int) element->id : elsewhere,
    .weight = piena_tree_take_number (tree, node, "probability", 1),
  };

  piena_tiled_read_rest (tree, node, &terrain.properties, &terrain.extra);
  g_array_append_val (set->terrains, terrain);
}

static void
read_marks (PienaTree *tree, PienaNode *node, const PienaTerrainSet *set, GHashTable *elements)
{
  int tile = piena_tree_take_int (tree, node, "tileid", 0, PIENA_MAX_ELEMENT_ID, 0);
  PienaElement *element = g_hash_table_lookup (elements, GINT_TO_POINTER (tile));
  PienaMarks marks = { .set = set->id };
  guint side = 0;

  PIENA_FOR_NODES (terrain, piena_node_find (node, "wangid"))
    if (terrain->number > MIN (set->terrains->len, G_MAXUINT8))
      piena_tree_fail (tree, node, PIENA_FORMAT_ERROR_BROKEN,
                       _ ("“wangid” names a terrain that its set lacks."));
    else
      marks.terrains[side++] = terrain->number;
  if (!element || piena_element_get_marks (element, set->id))
    return;
  if (!element->marks)
    element->marks = g_array_new (FALSE, FALSE, sizeof (PienaMarks));
  g_array_append_val (element->marks, marks);
}

static guint
find_free_id (const GArray *sets, guint wanted)
{
  guint largest = 0;
  gboolean taken = FALSE;

  for (guint i = 0; i < sets->len; i++)
    {
      largest = MAX (largest, g_array_index (sets, PienaTerrainSet, i).id);
      taken |= g_array_index (sets, PienaTerrainSet, i).id == wanted;
    }
  return taken ? largest + 1 : wanted;
}

/* The tile that stands for a set is an extra. It is kept by its element's id, as tiles may be numbered anew.
 */
static void
read_icon (PienaNode *set, GHashTable *elements)
{
  double tile = piena_node_get_number (set, "tile", -1);
  const PienaElement *element =
      g_hash_table_lookup (elements, GINT_TO_POINTER ((int) CLAMP (tile, -1, G_MAXINT)));

  if (element)
    piena_node_set_integer (piena_node_find (set, "tile"), element->id);
  else if (tile < 0)
    piena_node_take (set, "tile");
}

void
piena_tiled_read_terrains (PienaTree *tree, PienaNode *tileset, PienaPaletteInfo *info, GHashTable *elements,
                           guint first_id)
{
  PIENA_FOR_NODES (node, piena_tree_take_items (tree, tileset, "wangsets"))
    {
      const char *type = piena_tree_take_text (tree, node, "type", "");
      guint id = piena_metadata_take_number (node, "piena:id", 1, PIENA_MAX_ELEMENT_ID, first_id++);
      PienaTerrainSet set = {
        .id = find_free_id (info->terrain_sets, id),
        .name = g_strdup (piena_tree_take_text (tree, node, "name", "")),
        .type = PIENA_TERRAIN_MIXED,
        .terrains = piena_terrains_new (),
      };

      for (guint i = 0; i < G_N_ELEMENTS (type_names); i++)
        if (g_ascii_strcasecmp (type, type_names[i]) == 0)
          set.type = i;
      read_icon (node, elements);
      PIENA_FOR_NODES (colour, piena_tree_take_items (tree, node, "colors"))
        read_terrain (tree, colour, &set, elements);
      PIENA_FOR_NODES (tile, piena_tree_take_items (tree, node, "wangtiles"))
        read_marks (tree, tile, &set, elements);
      piena_tiled_read_rest (tree, node, &set.properties, &set.extra);
      g_array_append_val (info->terrain_sets, set);
    }
}

static int
find_tile (GHashTable *tile_ids, int element_id)
{
  return GPOINTER_TO_INT (g_hash_table_lookup (tile_ids, GINT_TO_POINTER (element_id))) - 1;
}

static void
write_terrain (PienaTree *tree, PienaNode *node, const PienaTerrain *terrain, GHashTable *tile_ids)
{
  int tile = find_tile (tile_ids, terrain->element);

  piena_tree_add_text (tree, node, "name", terrain->name);
  piena_tree_add_colour (tree, node, "color", terrain->colour);
  piena_tree_add_number (tree, node, "tile", tile);
  piena_tree_add_number (tree, node, "probability", terrain->weight);
  piena_tiled_write_properties (tree, node, terrain->properties);
  if (tile < 0 && terrain->element != PIENA_NO_ELEMENT)
    piena_metadata_put_number (tree, node, "piena:element", "int", terrain->element);
  piena_tiled_write_extra (tree, node, terrain->extra);
}

static void
write_marks (PienaTree *tree, PienaNode *node, PienaPalette *palette, const PienaTerrainSet *set,
             GHashTable *tile_ids)
{
  for (guint i = 0; i < piena_palette_count (palette); i++)
    {
      const PienaElement *element = piena_palette_get_nth (palette, i);
      const PienaMarks *marks = piena_element_get_marks (element, set->id);

      if (!marks || find_tile (tile_ids, element->id) < 0)
        continue;

      PienaNode *tile = piena_tree_add_item (tree, node, "wangtiles");
      piena_tree_add_number (tree, tile, "tileid", find_tile (tile_ids, element->id));

      PienaNode *id = piena_tree_add (tree, tile, "wangid", PIENA_NODE_ARRAY);
      for (guint side = 0; side < G_N_ELEMENTS (marks->terrains); side++)
        piena_tree_add_number (tree, id, NULL,
                               marks->terrains[side] <= set->terrains->len ? marks->terrains[side] : 0);
    }
}

static void
write_icon (PienaTree *tree, PienaNode *set, GHashTable *tile_ids)
{
  double element = piena_node_get_number (set, "tile", -1);

  piena_node_set_integer (piena_node_find (set, "tile") ?: piena_tree_add_number (tree, set, "tile", -1),
                          find_tile (tile_ids, CLAMP (element, -1, G_MAXINT)));
}

void
piena_tiled_write_terrains (PienaTree *tree, PienaNode *tileset, PienaPalette *palette, GHashTable *tile_ids)
{
  const GArray *sets = piena_palette_get_info (palette)->terrain_sets;

  for (guint i = 0; i < sets->len; i++)
    {
      const PienaTerrainSet *set = &g_array_index (sets, PienaTerrainSet, i);
      PienaNode *node = piena_tree_add_item (tree, tileset, "wangsets");

      piena_tree_add_text (tree, node, "name", set->name);
      piena_tree_add_text (tree, node, "type", type_names[set->type]);
      piena_tiled_write_properties (tree, node, set->properties);
      if (set->id != i + 1)
        piena_metadata_put_number (tree, node, "piena:id", "int", set->id);
      piena_tiled_write_extra (tree, node, set->extra);
      write_icon (tree, node, tile_ids);
      piena_tree_add (tree, node, "colors", PIENA_NODE_ARRAY);
      piena_tree_add (tree, node, "wangtiles", PIENA_NODE_ARRAY);
      for (guint k = 0; k < set->terrains->len; k++)
        write_terrain (tree, piena_tree_add_item (tree, node, "colors"),
                       &g_array_index (set->terrains, PienaTerrain, k), tile_ids);
      write_marks (tree, node, palette, set, tile_ids);
    }
}
