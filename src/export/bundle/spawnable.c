#include "export/bundle/spawnable.h"

#include "export/bake/baked-scene.h"
#include "export/bundle/objects.h"
#include "export/bundle/properties.h"
#include "export/bundle/sprites.h"
#include "render/list/depth-key.h"

#include <math.h>

#define ROW_LENGTH 128 /* cells */
#define GAP 3          /* cells between two samples */

/* The elements are baked as the objects of a map of their own, which has nothing else. */
typedef struct
{
  PienaMap *map;
  PienaLayer *layer;
  GArray *tiles; /* for each object of the layer, its PienaTile in the exported map */
  PienaArea row; /* as far as it is filled */
} Samples;

static void
add_sample (Samples *samples, PienaPalette *palette, const PienaElement *element, PienaTile tile)
{
  PienaObject *object = piena_object_new ();
  PienaArea *row = &samples->row;

  if (row->n_pie > ROW_LENGTH)
    *row = PIENA_AREA (0, row->na + row->n_na, 0, 0);
  object->tile = piena_tile_make (piena_palette_get_slot (palette), element->id);
  object->at = PIENA_SPOT (row->n_pie, row->na);
  row->n_pie += element->footprint.pie + GAP;
  row->n_na = MAX (row->n_na, element->footprint.na + GAP);
  piena_map_add_object (samples->map, samples->layer, object);
  g_array_append_val (samples->tiles, tile);
}

static gboolean
is_spawnable (PienaBundleWriter *self, const PienaElement *element, PienaTile tile)
{
  return (element->tags && g_strv_contains ((const char *const *) element->tags, PIENA_SPAWNABLE_TAG))
         || (element->name && *element->name && element->piece == PIENA_SET_PIECE_NONE && !element->edges
             && g_hash_table_contains (self->standing, GUINT_TO_POINTER (tile)));
}

static void
add_palette (PienaBundleWriter *self, Samples *samples, PienaPalette *original)
{
  g_autoptr (PienaPalette) palette = piena_palette_copy (original, NULL);

  piena_map_insert_palette (samples->map, -1, palette);
  for (guint i = 0; i < piena_palette_count (palette); i++)
    {
      const PienaElement *element = piena_palette_get_nth (palette, i);
      PienaTile tile = piena_tile_make (piena_palette_get_slot (original), element->id);

      if (is_spawnable (self, element, tile))
        add_sample (samples, palette, element, tile);
    }
}

static PienaMap *
make_samples (PienaBundleWriter *self, GArray *tiles, PienaLayer **layer)
{
  const PienaMapInfo *info = piena_map_get_info (self->baked->map);
  PienaGrid grid = { info->grid.cell_width, info->grid.cell_height, info->grid.rise, PIENA_SHAPE_INFINITE };
  Samples samples = { piena_map_new (&grid), NULL, tiles };

  piena_map_get_info (samples.map)->character_scale = info->character_scale;
  piena_map_get_info (samples.map)->solid = g_strdupv (info->solid);
  piena_map_set_definitions (samples.map, piena_map_get_definitions (self->baked->map));
  *layer = samples.layer = piena_map_add_layer (samples.map, NULL, PIENA_LAYER_OBJECTS, "");
  piena_layer_get_info (samples.layer)->sort = PIENA_SORT_DEPTH;
  for (guint i = 0; i < piena_map_count_palettes (self->baked->map); i++)
    add_palette (self, &samples, piena_map_get_nth_palette (self->baked->map, i));
  return samples.map;
}

static void
put_pieces (PienaBundleWriter *self, const PienaObject *sample, const GArray *pieces)
{
  PienaPoint vertex = piena_grid_project (piena_map_get_grid (self->baked->map), sample->at, 0);
  int row = (int) (sample->at.pie + sample->at.na);

  piena_json_begin_array (self->json, "pieces", PIENA_JSON_INLINE);
  for (guint i = 0; i < pieces->len; i++)
    {
      const PienaBakedPiece *piece = &g_array_index (pieces, PienaBakedPiece, i);

      if (piece->of.object != sample->id)
        continue;
      piena_json_begin_object (self->json, NULL, PIENA_JSON_INLINE);
      piena_bundle_put_art (self, self->json, piece);
      piena_bundle_put_offset (
          self, self->json, PIENA_POINT (piece->rect.x - floor (vertex.x), piece->rect.y - floor (vertex.y)));
      if (piece->part == PIENA_PART_THINGS)
        piena_json_put_double (self->json, "depth",
                               piece->depth - (piena_cell_depth (row, 0) - piena_cell_depth (0, 0)));
      piena_json_end (self->json);
    }
  piena_json_end (self->json);
}

static void
put_element (PienaBundleWriter *self, PienaTile tile, const PienaObject *sample, const GArray *pieces,
             const PienaBlockers *blockers)
{
  const PienaElement *element = piena_map_get_element (self->baked->map, tile);

  piena_json_begin_object (self->json, NULL, PIENA_JSON_INLINE);
  piena_json_put_string (self->json, "element", element->name);
  piena_bundle_put_element_key (self, self->json, "element_key", tile);
  piena_bundle_put_class (self, self->json, element->class_name);
  piena_json_put_pair (self->json, "footprint", element->footprint.pie, element->footprint.na);
  piena_bundle_put_blocks (self->json, blockers, sample->id, piena_object_get_cell (sample));
  piena_bundle_put_character (self, tile);
  put_pieces (self, sample, pieces);
  piena_bundle_put_properties (self, self->json, element->class_name, element->properties);
  piena_json_end (self->json);
}

static gboolean
put_elements (PienaBundleWriter *self, PienaMap *map, PienaLayer *layer, const GArray *tiles, GError **error)
{
  g_autoptr (PienaProgress) progress = piena_progress_new_part (self->io->progress, 1, 1);
  const PienaIo io = { self->io->file, progress, NULL, self->io->loader };
  g_autoptr (PienaBakedMap) baked =
      piena_baked_map_new (map, self->baked->art, (char *[]){ NULL }, FALSE, &io, error);
  g_autoptr (GArray) pieces =
      baked ? piena_bake_pieces (baked->scene, PIENA_PART_ALL, progress, error) : NULL;
  g_autoptr (PienaBlockers) blockers = pieces ? piena_blockers_new (baked, progress, error) : NULL;

  for (guint i = 0; blockers && i < tiles->len; i++)
    put_element (self, g_array_index (tiles, PienaTile, i), piena_layer_get_objects (layer)->pdata[i], pieces,
                 blockers);
  return blockers != NULL;
}

gboolean
piena_bundle_put_spawnable (PienaBundleWriter *self, GError **error)
{
  g_autoptr (GArray) tiles = g_array_new (FALSE, FALSE, sizeof (PienaTile));
  PienaLayer *layer;
  g_autoptr (PienaMap) map = make_samples (self, tiles, &layer);

  piena_json_begin_array (self->json, "spawnable", PIENA_JSON_LINES);
  if (tiles->len > 0 && !put_elements (self, map, layer, tiles, error))
    return FALSE;
  piena_json_end (self->json);
  return TRUE;
}
