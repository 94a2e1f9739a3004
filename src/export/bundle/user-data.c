#include "export/bundle/user-data.h"

#include "export/bundle/properties.h"
#include "formats/native/native.h"

/* Cells in a row along Pie that hold one element. */
typedef struct
{
  PienaCell first;
  int count;
  PienaTile tile;
} Run;

typedef struct
{
  PienaMap *map;
  GArray *runs;
  PienaTile plain; /* the last tile whose element had no data */
} RunFinder;

static void
add_to_runs (PienaCell cell, guint32 value, gpointer data)
{
  RunFinder *finder = data;
  PienaTile tile = value & ~PIENA_FLIPS;
  const PienaElement *element = tile == finder->plain ? NULL : piena_map_get_element (finder->map, tile);
  Run *last = finder->runs->len ? &g_array_index (finder->runs, Run, finder->runs->len - 1) : NULL;

  if (!element
      || !(element->class_name || element->interactive || piena_properties_count (element->properties)))
    finder->plain = tile;
  else if (last && last->tile == tile
           && piena_cell_equal (cell, PIENA_CELL (last->first.pie + last->count, last->first.na)))
    last->count++;
  else
    g_array_append_vals (finder->runs, (&(Run){ cell, 1, tile }), 1);
}

/* Baked slices, pieces and hidden layers do not say which element lies on a cell. */
static void
put_runs (PienaBundleWriter *self, PienaLayer *layer)
{
  g_autoptr (GArray) runs = g_array_new (FALSE, FALSE, sizeof (Run));

  piena_cells_foreach (piena_layer_get_cells (layer), add_to_runs, &(RunFinder){ self->baked->map, runs, 0 });
  if (runs->len == 0)
    return;
  piena_json_begin_array (self->json, "runs", PIENA_JSON_LINES);
  for (guint i = 0; i < runs->len; i++)
    {
      const Run *run = &g_array_index (runs, Run, i);

      piena_json_begin_array (self->json, NULL, PIENA_JSON_INLINE);
      piena_json_put_int (self->json, NULL, run->first.pie);
      piena_json_put_int (self->json, NULL, run->first.na);
      piena_json_put_int (self->json, NULL, run->count);
      piena_bundle_put_element_key (self, self->json, NULL, run->tile);
      piena_json_end (self->json);
    }
  piena_json_end (self->json);
}

static void
put_layer (PienaBundleWriter *self, PienaLayer *layer)
{
  PienaJsonWriter *json = self->json;
  const PienaLayerInfo *info = piena_layer_get_info (layer);
  PienaLayerEffect effect = piena_layer_get_effect (layer);
  guint group = piena_layer_get_id (piena_layer_get_parent (layer));

  piena_json_begin_object (json, NULL, PIENA_JSON_INLINE);
  piena_json_put_int (json, "id", piena_layer_get_id (layer));
  piena_json_put_string (json, "type", piena_native_layer_types[piena_layer_get_layer_type (layer)]);
  piena_json_put_string (json, "name", info->name);
  piena_bundle_put_class (self, json, info->class_name);
  if (group)
    piena_json_put_int (json, "group", group);
  if (!effect.visible)
    piena_json_put_bool (json, "visible", FALSE);
  if (effect.offset.x != 0 || effect.offset.y != 0)
    piena_bundle_put_offset (self, json, effect.offset);
  if (effect.level != 0)
    piena_json_put_double (json, "level", effect.level);
  piena_bundle_put_properties (self, json, info->class_name, info->properties);
  if (piena_layer_get_layer_type (layer) == PIENA_LAYER_TILES)
    put_runs (self, layer);
  piena_json_end (json);
}

void
piena_bundle_put_layer_data (PienaBundleWriter *self)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (self->baked->map);

  piena_json_begin_array (self->json, "layers", PIENA_JSON_LINES);
  for (guint i = 0; i < layers->len; i++)
    put_layer (self, layers->pdata[i]);
  piena_json_end (self->json);
}

static void
put_element (PienaBundleWriter *self, PienaPalette *palette, const PienaElement *element)
{
  PienaJsonWriter *json = self->json;

  piena_json_begin_object (json, NULL, PIENA_JSON_INLINE);
  piena_bundle_put_element_key (self, json, "key",
                                piena_tile_make (piena_palette_get_slot (palette), element->id));
  piena_json_put_string (json, "name", element->name);
  piena_bundle_put_class (self, json, element->class_name);
  piena_json_put_string (json, "kind", element->kind);
  if (element->tags && element->tags[0])
    {
      piena_json_begin_array (json, "tags", PIENA_JSON_INLINE);
      for (char **tag = element->tags; *tag; tag++)
        piena_json_put_string (json, NULL, *tag);
      piena_json_end (json);
    }
  if (element->interactive)
    piena_json_put_bool (json, "interactive", TRUE);
  piena_bundle_put_properties (self, json, element->class_name, element->properties);
  piena_json_end (json);
}

static void
put_terrain_set (PienaBundleWriter *self, const PienaTerrainSet *set)
{
  PienaJsonWriter *json = self->json;

  piena_json_begin_object (json, NULL, PIENA_JSON_INLINE);
  piena_json_put_string (json, "name", set->name);
  piena_bundle_put_properties (self, json, NULL, set->properties);
  piena_json_begin_array (json, "terrains", PIENA_JSON_INLINE);
  for (guint i = 0; i < set->terrains->len; i++)
    {
      const PienaTerrain *terrain = &g_array_index (set->terrains, PienaTerrain, i);

      piena_json_begin_object (json, NULL, PIENA_JSON_INLINE);
      piena_json_put_string (json, "name", terrain->name);
      piena_bundle_put_properties (self, json, NULL, terrain->properties);
      piena_json_end (json);
    }
  piena_json_end (json);
  piena_json_end (json);
}

static void
put_palette (PienaBundleWriter *self, PienaPalette *palette)
{
  PienaJsonWriter *json = self->json;
  const PienaPaletteInfo *info = piena_palette_get_info (palette);

  piena_json_begin_object (json, NULL, PIENA_JSON_INLINE);
  piena_json_put_string (json, "key", piena_palette_get_key (palette));
  piena_json_put_string (json, "name", info->name);
  piena_bundle_put_properties (self, json, NULL, info->properties);
  if (info->terrain_sets->len > 0)
    {
      piena_json_begin_array (json, "terrain_sets", PIENA_JSON_LINES);
      for (guint i = 0; i < info->terrain_sets->len; i++)
        put_terrain_set (self, &g_array_index (info->terrain_sets, PienaTerrainSet, i));
      piena_json_end (json);
    }
  piena_json_begin_array (json, "elements", PIENA_JSON_LINES);
  for (guint i = 0; i < piena_palette_count (palette); i++)
    put_element (self, palette, piena_palette_get_nth (palette, i));
  piena_json_end (json);
  piena_json_end (json);
}

void
piena_bundle_put_palette_data (PienaBundleWriter *self)
{
  piena_json_begin_array (self->json, "palettes", PIENA_JSON_LINES);
  for (guint i = 0; i < piena_map_count_palettes (self->baked->map); i++)
    put_palette (self, piena_map_get_nth_palette (self->baked->map, i));
  piena_json_end (self->json);
}
