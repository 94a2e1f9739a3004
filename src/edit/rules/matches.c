#include "edit/rules/matches.h"

#include "model/region-layers.h"
#include "model/words.h"

#include <glib/gi18n-lib.h>

#define MAX_ELEMENTS 16 /* of the chosen ones */
#define MAX_NAMES 500   /* of one type */

typedef struct
{
  GArray *matches;
  GHashTable *seen; /* the names of the type in hand */
  PienaMatchType type;
} Listing;

static void
add_name (Listing *listing, const char *name)
{
  if (name && *name && g_hash_table_size (listing->seen) < MAX_NAMES
      && g_hash_table_add (listing->seen, (gpointer) name))
    g_array_append_vals (listing->matches, &(PienaMatch){ listing->type, g_intern_string (name) }, 1);
}

static void
add_from_palette (Listing *listing, PienaPalette *palette)
{
  const GArray *sets = piena_palette_get_info (palette)->terrain_sets;

  for (guint i = 0; listing->type == PIENA_MATCH_TERRAIN && i < sets->len; i++)
    {
      const GArray *terrains = g_array_index (sets, PienaTerrainSet, i).terrains;

      for (guint j = 0; j < terrains->len; j++)
        add_name (listing, g_array_index (terrains, PienaTerrain, j).name);
    }
  for (guint i = 0; i < piena_palette_count (palette); i++)
    {
      const PienaElement *element = piena_palette_get_nth (palette, i);

      if (listing->type == PIENA_MATCH_KIND)
        add_name (listing, element->kind);
      for (guint j = 0; listing->type == PIENA_MATCH_TAG && element->tags && element->tags[j]; j++)
        add_name (listing, element->tags[j]);
    }
}

static void
add_from_layer (Listing *listing, PienaLayer *layer)
{
  const GPtrArray *objects = piena_layer_get_objects (layer);

  if (piena_layer_is_region (layer) && listing->type == PIENA_MATCH_REGION)
    add_name (listing, piena_layer_get_info (layer)->name);
  if (piena_layer_is_region (layer) && listing->type == PIENA_MATCH_KIND)
    add_name (listing, piena_layer_get_info (layer)->region.kind);
  for (guint i = 0; listing->type == PIENA_MATCH_REGION && i < objects->len; i++)
    {
      const PienaObject *object = objects->pdata[i];

      if (object->tile || object->instance || object->figure == PIENA_FIGURE_POINT
          || object->figure > PIENA_FIGURE_POLYGON)
        continue;
      add_name (listing, object->name);
      add_name (listing, object->class_name);
    }
}

GArray *
piena_map_list_matches (PienaMap *map, const GArray *chosen)
{
  static const PienaMatchType named[] = { PIENA_MATCH_TERRAIN, PIENA_MATCH_KIND, PIENA_MATCH_REGION,
                                          PIENA_MATCH_TAG };
  static const PienaMatch usual[] = {
    { PIENA_MATCH_WALL },
    { PIENA_MATCH_WALL, .edge = 1 },
    { PIENA_MATCH_WALL, .edge = 2 },
    { PIENA_MATCH_WALL, .edge = 3 },
    { PIENA_MATCH_WALL, .edge = 4 },
    { PIENA_MATCH_ROOM },
    { PIENA_MATCH_BLOCKED },
    { PIENA_MATCH_HIGHER, .levels = 1 },
    { PIENA_MATCH_LOWER, .levels = 1 },
    { PIENA_MATCH_ANYTHING },
  };
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  GArray *matches = g_array_new (FALSE, FALSE, sizeof (PienaMatch));

  for (guint i = 0; i < G_N_ELEMENTS (named); i++)
    {
      g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
      Listing listing = { matches, seen, named[i] };

      for (guint j = 0; j < piena_map_count_palettes (map); j++)
        add_from_palette (&listing, piena_map_get_nth_palette (map, j));
      for (guint j = 0; j < layers->len; j++)
        add_from_layer (&listing, layers->pdata[j]);
    }
  for (guint i = 0; i < MIN (chosen->len, MAX_ELEMENTS); i++)
    g_array_append_vals (
        matches,
        &(PienaMatch){ PIENA_MATCH_ELEMENT, .tile = g_array_index (chosen, PienaTile, i) & ~PIENA_FLIPS }, 1);
  return g_array_append_vals (matches, usual, G_N_ELEMENTS (usual));
}

static const char *
translate_terrain (const char *name, PienaMap *map)
{
  const char *shown = name;

  for (guint i = 0; shown == name && i < piena_map_count_palettes (map); i++)
    shown = piena_translate_name (name, piena_palette_get_info (piena_map_get_nth_palette (map, i))->source);
  return shown ?: "";
}

char *
piena_match_dup_name (const PienaMatch *match, PienaMap *map)
{
  static const char *const walls[] = { N_ ("Walls"), N_ ("Wall on the northeast edge"),
                                       N_ ("Wall on the southeast edge"), N_ ("Wall on the southwest edge"),
                                       N_ ("Wall on the northwest edge") };
  const PienaElement *element = piena_map_get_element (map, match->tile);

  switch (match->type)
    {
    case PIENA_MATCH_ANYTHING:
      return g_strdup (_ ("Any tile or thing"));
    case PIENA_MATCH_KIND:
    case PIENA_MATCH_TAG:
      return g_strdup (match->name && *match->name ? piena_translate_kind (match->name) : "");
    case PIENA_MATCH_TERRAIN:
      return g_strdup (translate_terrain (match->name, map));
    case PIENA_MATCH_ELEMENT:
      return element ? piena_element_dup_label (element) : g_strdup (_ ("A missing element"));
    case PIENA_MATCH_ROOM:
      return g_strdup (_ ("Inside a room"));
    case PIENA_MATCH_WALL:
      return g_strdup (_ (walls[match->edge]));
    case PIENA_MATCH_BLOCKED:
      return g_strdup (_ ("Blocked cells"));
    case PIENA_MATCH_HIGHER:
      return g_strdup (_ ("Higher ground"));
    case PIENA_MATCH_LOWER:
      return g_strdup (_ ("Lower ground"));
    default:
      return g_strdup (match->name ?: "");
    }
}

char *
piena_match_dup_label (const PienaMatch *match, PienaMap *map)
{
  g_autofree char *name = piena_match_dup_name (match, map);

  switch (match->type)
    {
    case PIENA_MATCH_KIND:
      return g_strdup_printf (_ ("Kind: %s"), name);
    case PIENA_MATCH_TERRAIN:
      return g_strdup_printf (_ ("Terrain: %s"), name);
    case PIENA_MATCH_TAG:
      return g_strdup_printf (_ ("Tag: %s"), name);
    case PIENA_MATCH_ELEMENT:
      return g_strdup_printf (_ ("Element: %s"), name);
    case PIENA_MATCH_REGION:
      return g_strdup_printf (_ ("Region: %s"), name);
    default:
      return g_steal_pointer (&name);
    }
}
