#include "render/index/scene-layer.h"

#include "render/art/element-pictures.h"
#include "render/index/chunk-meter.h"
#include "render/index/shape.h"

/* Objects that reach farther than this from their cell, in map pixels, share one bucket that every search
 * looks through; else one of them would widen all searches. No chunk has its key. */
#define WIDE 2048
#define WIDE_KEY GUINT_TO_POINTER (0x80008000u)

#define PREFETCH 6

typedef struct
{
  PienaRect bounds; /* first, because a tile layer's chunks have only this */
  GArray *entries;
} Bucket;

static const PienaGrid *
get_grid (const PienaSceneLayer *self)
{
  return piena_map_get_grid (self->tile_arts->map);
}

/* Keeps the whole's bounds right when a part's go from @old to @new. */
static void
note_bounds (PienaSceneLayer *self, PienaRect old, PienaRect new)
{
  PienaRect inner = piena_rect_grow (self->bounds, -1), kept = piena_rect_intersect (old, new);
  PienaRect within = piena_rect_intersect (old, inner);

  if (!piena_rect_is_empty (old) && memcmp (&kept, &old, sizeof old) != 0
      && memcmp (&within, &old, sizeof old) != 0)
    self->bounds_stale = TRUE;
  self->bounds = piena_rect_union (self->bounds, new);
}

/* Tiles */

void
piena_scene_layer_touch (PienaSceneLayer *self, PienaArea area)
{
  PienaArea first = piena_chunk_area (PIENA_CELL (area.pie, area.na));

  for (int na = first.na; na < area.na + area.n_na; na += PIENA_CHUNK_SIZE)
    for (int pie = first.pie; pie < area.pie + area.n_pie; pie += PIENA_CHUNK_SIZE)
      g_hash_table_add (self->stale, piena_chunk_key (PIENA_CELL (pie, na)));
}

void
piena_scene_layer_refresh (PienaSceneLayer *self)
{
  if (g_hash_table_size (self->stale) == 0)
    return;

  PienaChunkMeter meter = { .tile_arts = self->tile_arts,
                            .heights = self->heights,
                            .offset = self->tile_offset };
  GHashTableIter iter;
  gpointer key;

  g_hash_table_iter_init (&iter, self->stale);
  while (g_hash_table_iter_next (&iter, &key, NULL))
    {
      PienaCell first = piena_chunk_key_cell (key);
      const PienaChunk *chunk = piena_cells_get_chunk (piena_layer_get_cells (self->layer), first);
      const PienaRect *old = g_hash_table_lookup (self->chunks, key);
      PienaRect bounds = chunk ? piena_chunk_meter_measure (&meter, chunk, first) : PIENA_RECT (0, 0, 0, 0);

      note_bounds (self, old ? *old : PIENA_RECT (0, 0, 0, 0), bounds);
      if (!chunk)
        {
          g_hash_table_remove (self->chunks, key);
          continue;
        }
      g_hash_table_insert (self->chunks, key, g_memdup2 (&bounds, sizeof bounds));
      self->area = piena_area_union (self->area, piena_chunk_area (first));
    }
  g_hash_table_remove_all (self->stale);
  self->overhang = piena_rect_union (self->overhang, meter.overhang);
  self->reach = MAX (self->reach, meter.reach);
}

PienaRect
piena_scene_layer_get_reach (const PienaSceneLayer *self, PienaArea area, PienaLevels levels)
{
  const PienaGrid *grid = get_grid (self);
  PienaRect cells = piena_grid_area_bounds (grid, area);
  PienaRect own = piena_grid_area_bounds (grid, PIENA_AREA (0, 0, 1, 1));
  PienaRect around = piena_rect_union (self->overhang, own);

  /* A shaded cliff lies under the cell, wherever the tile's picture is. */
  around =
      piena_rect_union (around, PIENA_RECT (own.x + (int) floor (self->offset.x),
                                            (int) floor (self->offset.y), own.width + 1, own.height + 2));
  return piena_rect_between (
      PIENA_POINT (cells.x + around.x - own.x - 1, cells.y + around.y - grid->rise * levels.high - 1),
      PIENA_POINT (cells.x + cells.width + (around.x + around.width) - (own.x + own.width) + 1,
                   cells.y + cells.height + (around.y + around.height) - own.height - grid->rise * levels.low
                       + 1));
}

/* Objects */

static inline void
prefetch_object (const PienaObject *object)
{
  __builtin_prefetch (object);
  __builtin_prefetch (&object->at);
  __builtin_prefetch (&object->opacity);
}

PienaPoint
piena_object_get_vertex (const PienaObject *object, PienaMap *map, PienaPoint offset)
{
  PienaPoint vertex =
      piena_grid_project (piena_map_get_grid (map), object->at, piena_map_get_object_level (map, object));

  return PIENA_POINT (vertex.x + offset.x, vertex.y + offset.y);
}

const char *
piena_object_get_caption (const PienaObject *object, PienaMap *map)
{
  const PienaDefinitions *definitions = piena_map_get_definitions (map);

  if (!object->tile && object->figure == PIENA_FIGURE_TEXT)
    return NULL;
  if (object->name && *object->name)
    return object->name;
  if (!definitions)
    return NULL;

  const PienaClass *class = piena_definitions_find_class (
      definitions, piena_object_get_class (object, piena_map_get_element (map, object->tile)));
  return class && !class->role ? class->name : NULL;
}

PienaRect
piena_object_get_box (const PienaObject *object, PienaTileArtTable *tile_arts, PienaPoint offset)
{
  const PienaGrid *grid = piena_map_get_grid (tile_arts->map);
  PienaPoint vertex = piena_object_get_vertex (object, tile_arts->map, offset);
  PienaBlit blit;

  if (piena_object_is_mask (object))
    {
      g_autoptr (GPtrArray) outline = piena_object_dup_mask_outline (object, grid, offset);

      return piena_rect_union (piena_rect_grow (piena_rings_get_bounds (outline), 1),
                               piena_object_shape_get_box (object, tile_arts->map, vertex));
    }
  if (!object->tile)
    return piena_object_shape_get_box (object, tile_arts->map, vertex);
  blit.flags = 0;
  piena_tile_art_place_object (piena_tile_art_table_get (tile_arts, object->tile), object, grid, vertex,
                               &blit);
  return blit.box;
}

static void
entry_clear (gpointer entry)
{
  piena_object_unref (((PienaIndexedObject *) entry)->object);
  g_clear_pointer (&((PienaIndexedObject *) entry)->mask_art, piena_mask_art_free);
}

static void
bucket_free (gpointer bucket)
{
  g_array_unref (((Bucket *) bucket)->entries);
  g_free (bucket);
}

PienaRect
piena_scene_layer_add_object (PienaSceneLayer *self, PienaObject *object)
{
  if (!object->visible)
    return PIENA_RECT (0, 0, 0, 0);

  PienaCell cell = piena_spot_cell (object->at);
  PienaPoint vertex = piena_grid_project (get_grid (self), piena_cell_spot (cell), 0);
  PienaIndexedObject entry = {
    piena_object_get_box (object, self->tile_arts, self->offset), piena_object_ref (object),
    object->tile ? piena_tile_art_table_get (self->tile_arts, object->tile) : NULL,
    piena_object_is_mask (object) ? piena_mask_art_new (object, get_grid (self), self->offset) : NULL,
    piena_object_get_caption (object, self->tile_arts->map) != NULL
  };
  PienaRect around = { entry.box.x - (int) vertex.x - 1, entry.box.y - (int) vertex.y - 1,
                       entry.box.width + 2, entry.box.height + 2 };
  gboolean wide = MAX (around.width, around.height) > WIDE;
  gpointer key = wide ? WIDE_KEY : piena_chunk_key (cell);
  Bucket *bucket = g_hash_table_lookup (self->chunks, key);

  if (!bucket)
    {
      g_hash_table_insert (self->chunks, key, bucket = g_new0 (Bucket, 1));
      bucket->entries = g_array_new (FALSE, FALSE, sizeof (PienaIndexedObject));
      g_array_set_clear_func (bucket->entries, entry_clear);
    }
  g_array_append_val (bucket->entries, entry);
  bucket->bounds = piena_rect_union (bucket->bounds, entry.box);
  self->bounds = piena_rect_union (self->bounds, entry.box);
  if (!wide)
    self->overhang = piena_rect_union (self->overhang, around);
  if (entry.tile_art)
    self->reach = MAX (self->reach, MAX (entry.tile_art->footprint.pie, entry.tile_art->footprint.na));
  self->n_shapes += !entry.tile_art;
  self->n_labelled += entry.is_labelled;
  self->n_off_lattice += piena_object_is_off_lattice (object);
  return entry.box;
}

static gboolean
remove_from_bucket (PienaSceneLayer *self, gpointer key, guint id, PienaRect *box)
{
  Bucket *bucket = g_hash_table_lookup (self->chunks, key);
  guint at = 0;

  while (bucket && at < bucket->entries->len
         && g_array_index (bucket->entries, PienaIndexedObject, at).object->id != id)
    at++;
  if (!bucket || at == bucket->entries->len)
    return FALSE;

  const PienaIndexedObject *entry = &g_array_index (bucket->entries, PienaIndexedObject, at);
  *box = entry->box;
  self->n_shapes -= !entry->tile_art;
  self->n_labelled -= entry->is_labelled;
  self->n_off_lattice -= piena_object_is_off_lattice (entry->object);
  g_array_remove_index_fast (bucket->entries, at);

  note_bounds (self, *box, PIENA_RECT (0, 0, 0, 0));
  bucket->bounds = PIENA_RECT (0, 0, 0, 0);
  for (guint i = 0; i < bucket->entries->len; i++)
    bucket->bounds =
        piena_rect_union (bucket->bounds, g_array_index (bucket->entries, PienaIndexedObject, i).box);
  if (bucket->entries->len == 0)
    g_hash_table_remove (self->chunks, key);
  return TRUE;
}

PienaRect
piena_scene_layer_remove_object (PienaSceneLayer *self, const PienaObject *object)
{
  PienaRect box = { 0 };

  if (!remove_from_bucket (self, piena_chunk_key (piena_spot_cell (object->at)), object->id, &box))
    remove_from_bucket (self, WIDE_KEY, object->id, &box);
  return box;
}

typedef struct
{
  const PienaRect *rect; /* or else by area */
  PienaArea area;
  PienaIndexedObjectFunc func;
  gpointer data;
} Search;

static void
search_bucket (gpointer key, gpointer value, gpointer data)
{
  const Search *search = data;
  const Bucket *bucket = value;

  if (!bucket || (search->rect && !piena_rect_overlaps (bucket->bounds, *search->rect)))
    return;
  for (guint i = 0; i < bucket->entries->len; i++)
    {
      const PienaIndexedObject *entry = &g_array_index (bucket->entries, PienaIndexedObject, i);

      /* Whoever gets an entry reads its object, which lies anywhere in memory. */
      if (search->rect && i + PREFETCH < bucket->entries->len
          && piena_rect_overlaps (entry[PREFETCH].box, *search->rect))
        prefetch_object (entry[PREFETCH].object);
      if (search->rect ? piena_rect_overlaps (entry->box, *search->rect)
                       : piena_area_contains (search->area, piena_spot_cell (entry->object->at)))
        search->func (entry, search->data);
    }
}

static void
search_buckets (const PienaSceneLayer *self, Search *search)
{
  PienaArea area = search->area, first = piena_chunk_area (PIENA_CELL (area.pie, area.na));

  if ((gint64) area.n_pie * area.n_na / PIENA_CHUNK_CELLS > g_hash_table_size (self->chunks))
    {
      g_hash_table_foreach (self->chunks, search_bucket, search);
      return;
    }
  search_bucket (NULL, g_hash_table_lookup (self->chunks, WIDE_KEY), search);
  for (int na = first.na; na < area.na + area.n_na; na += PIENA_CHUNK_SIZE)
    for (int pie = first.pie; pie < area.pie + area.n_pie; pie += PIENA_CHUNK_SIZE)
      search_bucket (NULL, g_hash_table_lookup (self->chunks, piena_chunk_key (PIENA_CELL (pie, na))),
                     search);
}

void
piena_scene_layer_foreach_in_rect (const PienaSceneLayer *self, PienaRect rect, PienaIndexedObjectFunc func,
                                   gpointer data)
{
  PienaRect around = self->overhang, wanted = piena_rect_intersect (rect, self->bounds);
  PienaRect vertices = { wanted.x - around.x - around.width, wanted.y - around.y - around.height,
                         wanted.width + around.width, wanted.height + around.height };

  if (!piena_rect_is_empty (wanted))
    search_buckets (self, &(Search){ &rect, piena_grid_rect_area (get_grid (self), vertices), func, data });
}

void
piena_scene_layer_foreach_in_area (const PienaSceneLayer *self, PienaArea area, PienaIndexedObjectFunc func,
                                   gpointer data)
{
  search_buckets (self, &(Search){ NULL, area, func, data });
}

/* Images */

gboolean
piena_scene_layer_place_image (const PienaSceneLayer *self, PienaBlit *blit)
{
  const PienaLayerInfo *info = piena_layer_get_info (self->layer);

  if (!self->surface)
    return FALSE;

  PienaPixels pixels = piena_pixels_of_surface (self->surface);
  PienaPoint corner = { piena_from_fine (piena_to_fine (self->offset.x)),
                        piena_from_fine (piena_to_fine (self->offset.y)) };
  PienaPoint scale = { info->scale.x * (self->image_size.x / pixels.width),
                       info->scale.y * (self->image_size.y / pixels.height) };

  blit->sprite = piena_sprite_of_surface (self->surface, piena_pixels_get_rect (&pixels), 0);
  blit->box = PIENA_RECT ((int) corner.x, (int) corner.y, pixels.width, pixels.height);
  if (scale.x == 1 && scale.y == 1 && !info->repeat_x && !info->repeat_y)
    return TRUE;

  piena_blit_set_warp (blit, &(PienaPlacement){ scale.x, 0, 0, scale.y, corner.x, corner.y },
                       PIENA_POINT (pixels.width, pixels.height));
  if (piena_rect_is_empty (blit->box))
    return FALSE;
  if (scale.x != floor (scale.x) || scale.y != floor (scale.y))
    blit->flags |= PIENA_BLIT_SMOOTH;
  if (info->repeat_x)
    {
      blit->flags |= PIENA_BLIT_REPEAT_X | PIENA_BLIT_CRISP;
      blit->box = PIENA_RECT (-PIENA_MAX_EXTENT, blit->box.y, 2 * PIENA_MAX_EXTENT, blit->box.height);
    }
  if (info->repeat_y)
    {
      blit->flags |= PIENA_BLIT_REPEAT_Y | PIENA_BLIT_CRISP;
      blit->box = PIENA_RECT (blit->box.x, -PIENA_MAX_EXTENT, blit->box.width, 2 * PIENA_MAX_EXTENT);
    }
  return TRUE;
}

static void
forget_mask (const PienaIndexedObject *entry, gpointer data)
{
  if (entry->mask_art)
    piena_mask_art_forget (entry->mask_art);
}

static gboolean
is_same_painting (const PienaBlit *a, const PienaBlit *b)
{
  return a->sprite == b->sprite && a->tint == b->tint && a->flags == b->flags && a->box.x == b->box.x
         && a->box.y == b->box.y && a->warp.xx == b->warp.xx && a->warp.yy == b->warp.yy
         && a->warp.x0 == b->warp.x0 && a->warp.y0 == b->warp.y0;
}

void
piena_scene_layer_set_paintings (PienaSceneLayer *self, const GPtrArray *layers, guint count)
{
  g_autoptr (GArray) old = self->paintings;
  G_GNUC_UNUSED g_autoptr (GPtrArray) old_surfaces = self->painting_surfaces;

  self->paintings = g_array_new (FALSE, FALSE, sizeof (PienaBlit));
  self->painting_surfaces = g_ptr_array_new_with_free_func ((GDestroyNotify) cairo_surface_destroy);
  for (guint i = 0; i < count; i++)
    {
      const PienaSceneLayer *below = layers->pdata[i];
      PienaBlit blit = { 0 };

      if (below->blend != CAIRO_OPERATOR_OVER || !piena_scene_layer_place_image (below, &blit))
        continue;

      /* Not the scene layer's tint, which also dims it while another layer is worked on. */
      PienaLayerEffect effect = piena_layer_get_effect (below->layer);
      blit.tint = piena_pixel_scale (piena_pixel_premultiply (effect.tint ?: PIENA_WHITE),
                                     lround (CLAMP (effect.opacity, 0, 1) * 255));
      g_array_append_val (self->paintings, blit);
      g_ptr_array_add (self->painting_surfaces, cairo_surface_reference (below->surface));
    }

  gboolean is_same = old && old->len == self->paintings->len;
  for (guint i = 0; is_same && i < old->len; i++)
    is_same =
        is_same_painting (&g_array_index (old, PienaBlit, i), &g_array_index (self->paintings, PienaBlit, i));
  if (old && !is_same)
    piena_scene_layer_foreach_in_rect (self, self->bounds, forget_mask, NULL);
}

/* A picture that repeats has no end, so it counts as far as the map's cells go. */
static PienaRect
get_image_bounds (const PienaSceneLayer *self)
{
  const PienaGrid *grid = get_grid (self);
  PienaBlit blit = { 0 };

  if (!piena_scene_layer_place_image (self, &blit))
    return PIENA_RECT (0, 0, 0, 0);
  if (!(blit.flags & (PIENA_BLIT_REPEAT_X | PIENA_BLIT_REPEAT_Y)))
    return blit.box;

  PienaRect cells = grid->shape == PIENA_SHAPE_INFINITE
                        ? piena_grid_area_bounds (grid, piena_map_get_area (self->tile_arts->map))
                        : piena_grid_get_bounds (grid);
  PienaRect across = blit.flags & PIENA_BLIT_REPEAT_X ? cells : blit.box;
  PienaRect down = blit.flags & PIENA_BLIT_REPEAT_Y ? cells : blit.box;
  return PIENA_RECT (across.x, down.y, across.width, down.height);
}

/* The whole */

PienaSceneLayer *
piena_scene_layer_new (PienaLayer *layer, PienaTileArtTable *tile_arts, const PienaHeights *heights)
{
  PienaSceneLayer *self = g_new0 (PienaSceneLayer, 1);
  const GPtrArray *objects = piena_layer_get_objects (layer);
  const PienaImage *image = piena_layer_get_info (layer)->image;

  self->layer = g_object_ref (layer);
  self->type = piena_layer_get_layer_type (layer);
  self->tile_arts = tile_arts;
  self->heights = heights;
  self->offset = piena_layer_get_effect (layer).offset;
  self->level = self->type == PIENA_LAYER_IMAGE ? 0 : piena_layer_get_effect (layer).level;
  self->tile_offset = PIENA_POINT (self->offset.x, self->offset.y - self->level * get_grid (self)->rise);
  self->reach = 1;
  self->chunks =
      g_hash_table_new_full (NULL, NULL, NULL, self->type == PIENA_LAYER_TILES ? g_free : bucket_free);
  self->stale = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < objects->len; i++)
    {
      if (i + PREFETCH < objects->len)
        prefetch_object (objects->pdata[i + PREFETCH]);
      piena_scene_layer_add_object (self, objects->pdata[i]);
    }
  if (self->type == PIENA_LAYER_IMAGE && image)
    self->surface = piena_art_dup_layer_picture (tile_arts->art, image, &self->image_size);
  if (self->type == PIENA_LAYER_TILES)
    {
      g_autoptr (GArray) chunks = piena_cells_list_chunks (piena_layer_get_cells (layer));

      for (guint i = 0; i < chunks->len; i++)
        piena_scene_layer_touch (self, g_array_index (chunks, PienaArea, i));
    }
  return self;
}

void
piena_scene_layer_free (PienaSceneLayer *self)
{
  g_clear_pointer (&self->surface, cairo_surface_destroy);
  g_hash_table_unref (self->chunks);
  g_hash_table_unref (self->stale);
  g_clear_pointer (&self->paintings, g_array_unref);
  g_clear_pointer (&self->painting_surfaces, g_ptr_array_unref);
  g_object_unref (self->layer);
  g_free (self);
}

static void
unite_bounds (gpointer key, gpointer part, gpointer whole)
{
  *(PienaRect *) whole = piena_rect_union (*(PienaRect *) whole, *(const PienaRect *) part);
}

PienaRect
piena_scene_layer_get_bounds (PienaSceneLayer *self)
{
  if (self->type == PIENA_LAYER_IMAGE)
    return get_image_bounds (self);
  if (self->bounds_stale)
    {
      self->bounds = PIENA_RECT (0, 0, 0, 0);
      self->bounds_stale = FALSE;
      g_hash_table_foreach (self->chunks, unite_bounds, &self->bounds);
    }
  return self->bounds;
}
