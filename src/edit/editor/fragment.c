/* Making fragments; fragment-paste.c puts them into maps. */
#include "edit/editor/fragment.h"

#include "edit/cells/region.h"
#include "model/building/figures.h"
#include "model/building/piece-set.h"
#include "model/facings.h"
#include "model/prefab.h"
#include "model/references.h"
#include "model/region-layers.h"
#include "model/turn.h"

typedef struct
{
  PienaMap *source, *fragment;
  PienaTile last, last_copy; /* neighbours are mostly alike */
} Capture;

static Capture
capture_make (PienaMap *source)
{
  const PienaGrid *own = piena_map_get_grid (source);
  PienaGrid grid = piena_grid_make (own->cell_width, own->cell_height, PIENA_SHAPE_INFINITE, 0, 0);

  grid.rise = own->rise;

  Capture capture = { .source = source, .fragment = piena_map_new (&grid) };
  piena_map_share_prefabs (capture.fragment, source);
  return capture;
}

static void copy_element (PienaPalette *from, PienaPalette *to, guint id);

static PienaReferenceAction
copy_shown_element (PienaReference *reference, gpointer to)
{
  copy_element (reference->holder.palette, to, piena_tile_id (reference->tile));
  return PIENA_REFERENCE_KEEP;
}

/* With those that it shows. A few elements are no use as a terrain set, so their marks stay behind. */
static void
copy_element (PienaPalette *from, PienaPalette *to, guint id)
{
  if (!piena_palette_lookup (from, id) || piena_palette_lookup (to, id))
    return;

  PienaElement *element = piena_element_copy (piena_palette_lookup (from, id));
  g_clear_pointer (&element->marks, g_array_unref);
  element->former_id = PIENA_NO_ELEMENT;
  piena_palette_put (to, element);
  piena_element_rewrite_references (element, from,
                                    &(PienaVisitor){ PIENA_REFERENCE_ELEMENT, copy_shown_element, to });
}

static PienaTile
copy_tile (Capture *capture, PienaTile tile)
{
  PienaPalette *from = piena_map_get_palette (capture->source, tile);

  if (tile == capture->last)
    return capture->last_copy;
  if (!from)
    return 0;

  PienaPalette *to = piena_map_find_palette (capture->fragment, piena_palette_get_key (from));
  if (!to)
    {
      g_autofree char *label = piena_palette_dup_label (from);
      /* A label may be translated, and this name may end up in a file. */
      const char *name = piena_palette_get_info (from)->name;
      g_autoptr (PienaPalette) added = to =
          piena_palette_new (piena_palette_get_key (from), name && *name ? name : label);

      piena_map_insert_palette (capture->fragment, -1, added);
    }
  copy_element (from, to, piena_tile_id (tile));
  capture->last = tile;
  capture->last_copy =
      piena_tile_make (piena_palette_get_slot (to), piena_tile_id (tile)) | (tile & PIENA_FLIPS);
  return capture->last_copy;
}

static PienaTile
copy_set (Capture *capture, PienaTile tile)
{
  g_autoptr (GArray) members = piena_map_list_set_members (capture->source, tile);

  for (guint i = 0; i < members->len; i++)
    copy_tile (capture, g_array_index (members, PienaTile, i));
  return copy_tile (capture, tile);
}

/* Gives the unshared @object the fragment's own tiles. */
static void
copy_object_tiles (Capture *capture, PienaObject *object)
{
  object->tile = copy_tile (capture, object->tile);
  object->building.walls = copy_set (capture, object->building.walls);
  object->building.floor = copy_tile (capture, object->building.floor);
  object->building.roof = copy_set (capture, object->building.roof);
}

static PienaLayer *
add_layer_like (Capture *capture, PienaLayer *layer)
{
  g_autoptr (PienaLayer) copy = piena_layer_new_like (layer, piena_layer_get_id (layer));

  piena_layer_get_info (copy)->level = piena_layer_get_level (layer);
  piena_layer_insert (piena_map_get_root (capture->fragment), -1, copy);
  return copy;
}

/* A NULL @layer is the elevation. */
static void
copy_cells (Capture *capture, PienaLayer *layer, const PienaCells *region)
{
  gboolean tiles = layer && piena_layer_get_layer_type (layer) == PIENA_LAYER_TILES;
  g_autoptr (GArray) chunks = piena_cells_list_chunks (region);
  PienaLayer *copy = NULL;

  for (guint i = 0; i < chunks->len; i++)
    {
      PienaCell first = piena_chunks_nth (chunks, i);
      const PienaChunk *covered = piena_cells_get_chunk (region, first);
      const PienaChunk *old = piena_cells_get_chunk (piena_map_get_cells (capture->source, layer), first);
      guint32 values[PIENA_CHUNK_CELLS] = { 0 };

      for (int at = 0; old && at < PIENA_CHUNK_CELLS; at++)
        if (covered->values[at])
          values[at] = tiles ? copy_tile (capture, old->values[at]) : old->values[at];

      g_autoptr (PienaChunk) chunk = piena_chunk_new (values);
      if (chunk && layer && !copy)
        copy = add_layer_like (capture, layer);
      if (chunk)
        piena_cells_swap_chunk (piena_map_get_cells (capture->fragment, copy), first, &chunk);
    }
}

static void
copy_objects (Capture *capture, PienaLayer *layer, const GPtrArray *family)
{
  PienaLayer *copy = NULL;

  for (guint i = 0; i < family->len; i++)
    {
      if (((PienaObject *) family->pdata[i])->layer != piena_layer_get_id (layer))
        continue;

      PienaObject *object = piena_object_copy (family->pdata[i]);
      copy = copy ?: add_layer_like (capture, layer);
      copy_object_tiles (capture, object);
      piena_map_add_object (capture->fragment, copy, object);
    }
}

/* An instance or a room that is copied brings its own cells, so the ground beneath those is what goes with
 * it. */
static PienaMap *
dup_ground (PienaMap *map, const GPtrArray *family)
{
  const GArray *covered = piena_map_get_info (map)->covered;
  g_autoptr (GHashTable) owners = g_hash_table_new (NULL, NULL);

  for (guint i = 0; covered && family && i < family->len; i++)
    if (((PienaObject *) family->pdata[i])->instance || piena_object_builds (family->pdata[i]))
      g_hash_table_add (owners, GUINT_TO_POINTER (((PienaObject *) family->pdata[i])->id));
  if (!covered || g_hash_table_size (owners) == 0)
    return g_object_ref (map);

  PienaMap *ground = piena_map_copy (map);
  for (guint i = 0; i < covered->len; i++)
    {
      PienaCoveredCell entry = g_array_index (covered, PienaCoveredCell, i);

      if (g_hash_table_contains (owners, GUINT_TO_POINTER (entry.owner)))
        piena_map_set_cell (ground, piena_map_get_layer (ground, entry.layer), entry.cell, entry.covered);
    }
  return ground;
}

PienaMap *
piena_fragment_capture (PienaMap *map, const GPtrArray *layers, const PienaCells *region,
                        const GPtrArray *family, gboolean elevation)
{
  g_autoptr (GPtrArray) all = piena_map_list_layers (map);
  g_autoptr (PienaMap) ground = dup_ground (map, region ? family : NULL);
  Capture capture = capture_make (ground);

  for (guint i = 0; i < all->len; i++)
    {
      PienaLayer *layer = all->pdata[i];

      if (region && piena_layer_get_cells (layer) && g_ptr_array_find ((GPtrArray *) layers, layer, NULL))
        copy_cells (&capture, piena_map_get_layer (ground, piena_layer_get_id (layer)), region);
      else if (family)
        copy_objects (&capture, layer, family);
    }
  piena_fragment_note_source (capture.fragment, map, elevation);
  if (region && elevation)
    copy_cells (&capture, NULL, region);
  if (!piena_fragment_has_cells (capture.fragment) && piena_map_count_objects (capture.fragment) == 0)
    g_clear_object (&capture.fragment);
  return capture.fragment;
}

PienaArea
piena_fragment_get_area (PienaMap *fragment)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (fragment);
  PienaArea area = piena_map_get_area (fragment);

  for (guint i = 0; piena_map_get_reach (fragment) > 1 && i < layers->len; i++)
    {
      if (piena_layer_get_layer_type (layers->pdata[i]) != PIENA_LAYER_TILES)
        continue;

      g_autoptr (GArray) cells = piena_region_list (piena_layer_get_cells (layers->pdata[i]));
      for (guint j = 0; j < cells->len; j++)
        {
          PienaCell cell = g_array_index (cells, PienaCell, j);
          PienaTile tile = piena_cells_get (piena_layer_get_cells (layers->pdata[i]), cell);
          PienaCell size = piena_element_get_footprint (piena_map_get_element (fragment, tile), tile);

          area = piena_area_union (area, PIENA_AREA (cell.pie, cell.na, size.pie, size.na));
        }
    }
  return area;
}

gboolean
piena_fragment_has_cells (PienaMap *fragment)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (fragment);

  for (guint i = 0; i < layers->len; i++)
    if (piena_layer_get_cells (layers->pdata[i]))
      return TRUE;
  return !piena_cells_is_empty (piena_map_get_elevation (fragment));
}

/* The column and row of each in their sheet; FALSE unless they are all equal parts of one. */
static gboolean
find_sheet_places (PienaMap *map, const GArray *tiles, PienaCell *places)
{
  const PienaElement *first = piena_map_get_element (map, g_array_index (tiles, PienaTile, 0));
  PienaCell pitch = { G_MAXINT, G_MAXINT };

  for (guint i = 0; i < tiles->len; i++)
    {
      const PienaElement *element = piena_map_get_element (map, g_array_index (tiles, PienaTile, i));

      if (!first || !element || piena_rect_is_empty (element->rect)
          || element->rect.width != first->rect.width || element->rect.height != first->rect.height
          || !piena_image_equal (element->image, first->image))
        return FALSE;
      places[i] = PIENA_CELL (element->rect.x - first->rect.x, element->rect.y - first->rect.y);
      pitch = PIENA_CELL (MIN (pitch.pie, ABS (places[i].pie) ?: G_MAXINT),
                          MIN (pitch.na, ABS (places[i].na) ?: G_MAXINT));
    }
  for (guint i = 0; i < tiles->len; i++)
    places[i] = PIENA_CELL (places[i].pie / pitch.pie, places[i].na / pitch.na);
  return TRUE;
}

PienaMap *
piena_fragment_arrange (PienaMap *map, const GArray *tiles)
{
  g_autofree PienaCell *places = g_new (PienaCell, tiles->len);
  gboolean in_sheet = find_sheet_places (map, tiles, places);
  Capture capture = capture_make (map);
  PienaLayer *layer = piena_map_add_layer (capture.fragment, NULL, PIENA_LAYER_TILES, NULL);
  PienaCell next = { 0, 0 };

  for (guint i = 0; i < tiles->len; i++)
    {
      PienaTile tile = g_array_index (tiles, PienaTile, i);
      PienaCell footprint = piena_element_get_footprint (piena_map_get_element (map, tile), 0);
      PienaCell cell =
          in_sheet ? PIENA_CELL (places[i].pie * footprint.pie, places[i].na * footprint.na) : next;

      if (tile & PIENA_FLIP_H)
        PIENA_SWAP (cell.pie, cell.na);
      if (tile & PIENA_FLIP_V)
        cell = PIENA_CELL (-cell.na, -cell.pie);
      piena_cells_set (piena_layer_get_cells (layer), cell, copy_tile (&capture, tile));
      next.pie += footprint.pie;
    }
  return capture.fragment;
}

static void
mirror_cells (Capture *capture, PienaLayer *layer, PienaLayer *copy, PienaMirror mirror)
{
  const PienaCells *cells = piena_map_get_cells (capture->source, layer);
  gboolean tiles = layer && piena_layer_get_layer_type (layer) == PIENA_LAYER_TILES;
  g_autoptr (GArray) list = piena_region_list (cells);

  for (guint i = 0; i < list->len; i++)
    {
      PienaCell cell = g_array_index (list, PienaCell, i), size = { 1, 1 };
      guint32 value = piena_cells_get (cells, cell);

      if (tiles)
        {
          size = piena_element_get_footprint (piena_map_get_element (capture->source, value), value);
          value =
              copy_tile (capture, value) ^ (mirror == PIENA_MIRROR_HORIZONTAL ? PIENA_FLIP_H : PIENA_FLIP_V);
        }
      cell = piena_area_mirror_cell (PIENA_AREA (0, 0, 0, 0), cell, size, mirror);
      piena_cells_set (piena_map_get_cells (capture->fragment, copy), cell, value);
    }
}

typedef struct
{
  PienaArea area;
  PienaMirror mirror;
} Mirroring;

static PienaReferenceAction
mirror_reference (PienaReference *reference, gpointer data)
{
  const Mirroring *mirroring = data;

  if (reference->map || !piena_area_contains (mirroring->area, reference->cell))
    return PIENA_REFERENCE_KEEP;
  reference->cell =
      piena_area_mirror_cell (PIENA_AREA (0, 0, 0, 0), reference->cell, PIENA_CELL (1, 1), mirroring->mirror);
  return PIENA_REFERENCE_CHANGE;
}

PienaMap *
piena_fragment_mirror (PienaMap *fragment, PienaMirror mirror)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (fragment);
  Capture capture = capture_make (fragment);

  piena_map_get_info (capture.fragment)->extra = piena_extra_ref (piena_map_get_info (fragment)->extra);
  mirror_cells (&capture, NULL, NULL, mirror);
  for (guint i = 0; i < layers->len; i++)
    {
      PienaLayer *layer = layers->pdata[i], *copy = add_layer_like (&capture, layer);
      const GPtrArray *objects = piena_layer_get_objects (layer);

      piena_layer_get_info (copy)->extra = piena_extra_ref (piena_layer_get_info (layer)->extra);
      if (piena_layer_get_cells (layer))
        mirror_cells (&capture, layer, copy, mirror);
      for (guint j = 0; j < objects->len; j++)
        {
          PienaObject *object = piena_object_copy (objects->pdata[j]);

          piena_object_mirror (object, piena_map_get_element (fragment, object->tile),
                               piena_map_get_grid (fragment), PIENA_SPOT (0, 0), mirror);
          copy_object_tiles (&capture, object);
          piena_map_add_object (capture.fragment, copy, object);
        }
    }
  piena_map_rewrite_references (capture.fragment,
                                &(PienaVisitor){ PIENA_REFERENCE_CELL, mirror_reference,
                                                 &(Mirroring){ piena_fragment_get_area (fragment), mirror } },
                                NULL, NULL);
  return capture.fragment;
}

typedef struct
{
  Capture capture; /* from the map that is being edited */
  PienaTurn turn;
  PienaArea area;
  GHashTable *tiles; /* each tile that was met, to the turned one */
} Turning;

/* A fragment has left its terrain's marks and the rest of its wall sets behind, so the map is asked. */
static PienaTile
turn_tile (Turning *self, PienaTile tile)
{
  PienaMap *map = self->capture.source, *fragment = self->capture.fragment;
  const PienaElement *own = piena_map_get_element (fragment, tile);
  PienaPalette *whole =
      own ? piena_map_find_palette (map, piena_palette_get_key (piena_map_get_palette (fragment, tile)))
          : NULL;
  const PienaElement *original = whole ? piena_palette_lookup (whole, own->id) : NULL;

  if (!original || !piena_element_same_art (own, original))
    return piena_map_turn_tile (fragment, tile, self->turn.quarters);
  tile = piena_tile_make (piena_palette_get_slot (whole), own->id) | (tile & PIENA_FLIPS);
  return copy_tile (&self->capture, piena_map_turn_tile (map, tile, self->turn.quarters));
}

static void
turn_cells (Turning *self, PienaLayer *layer)
{
  PienaMap *fragment = self->capture.fragment;
  PienaCells *cells = piena_map_get_cells (fragment, layer);
  g_autoptr (PienaCells) old = piena_cells_copy (cells);
  g_autoptr (GArray) list = piena_region_list (old);

  for (guint i = 0; i < list->len; i++)
    piena_cells_set (cells, g_array_index (list, PienaCell, i), 0);
  for (guint i = 0; i < list->len; i++)
    {
      PienaCell cell = g_array_index (list, PienaCell, i);
      gpointer value = GUINT_TO_POINTER (piena_cells_get (old, cell));

      if (!layer || piena_layer_get_layer_type (layer) != PIENA_LAYER_TILES)
        {
          piena_cells_set (cells, piena_turn_cell (self->turn, cell), GPOINTER_TO_UINT (value));
          continue;
        }
      if (!g_hash_table_contains (self->tiles, value))
        g_hash_table_insert (self->tiles, value,
                             GUINT_TO_POINTER (turn_tile (self, GPOINTER_TO_UINT (value))));

      PienaTile turned = GPOINTER_TO_UINT (g_hash_table_lookup (self->tiles, value));
      piena_cells_set (cells,
                       piena_turn_place_tile (self->turn, fragment, GPOINTER_TO_UINT (value), turned, cell),
                       turned);
    }
}

static PienaReferenceAction
turn_reference (PienaReference *reference, gpointer data)
{
  const Turning *self = data;

  if (reference->map || !piena_area_contains (self->area, reference->cell))
    return PIENA_REFERENCE_KEEP;
  reference->cell = piena_turn_cell (self->turn, reference->cell);
  return PIENA_REFERENCE_CHANGE;
}

PienaMap *
piena_fragment_turn (PienaMap *fragment, PienaMap *map, int quarters)
{
  PienaMap *copy = piena_map_copy (fragment);
  g_autoptr (GPtrArray) layers = piena_map_list_layers (fragment);
  g_autoptr (GHashTable) tiles = g_hash_table_new (NULL, NULL);
  Turning self = { { map, copy }, { quarters }, piena_fragment_get_area (fragment), tiles };

  self.turn = piena_turn_centre (self.turn, self.area, piena_turn_area (self.turn, self.area));
  turn_cells (&self, NULL);
  for (guint i = 0; i < layers->len; i++)
    {
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);

      if (piena_layer_get_cells (layers->pdata[i]))
        turn_cells (&self, piena_map_get_layer (copy, piena_layer_get_id (layers->pdata[i])));
      for (guint j = 0; j < objects->len; j++)
        {
          g_autoptr (PienaObject) object = piena_object_copy (objects->pdata[j]);

          piena_object_turn (object, copy, self.turn);
          piena_map_swap_object (copy, object->id, &object);
        }
    }
  piena_map_rewrite_references (copy, &(PienaVisitor){ PIENA_REFERENCE_CELL, turn_reference, &self }, NULL,
                                NULL);
  return copy;
}
