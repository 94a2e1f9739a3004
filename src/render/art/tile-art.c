#include "render/art/tile-art.h"

#include "render/art/cliff.h"
#include "render/art/element-pictures.h"
#include "render/art/outline.h"

#define FIRST_TABLE_SIZE 256

/* A picture of unstated height is ground while it rises less than this share of a cell's height. */
#define FLAT_SHARE 0.375

/* A cube covers 3/4 of the rectangle around it, a slab less, and a tree about half. */
#define SOLID_SHARE 0.6

typedef struct
{
  const PienaElement *element;
  const PienaFrame *frame;
  PienaTile flips;
} ActorKey;

static void
frame_init (PienaTileFrame *shown, const PienaTileArtTable *self, const PienaTileArt *tile_art,
            const PienaFrame *frame, PienaPalette *palette)
{
  const PienaElement *element = tile_art->element;
  PienaRect rect, where;
  const PienaImage *image = piena_frame_get_picture (frame, element, palette, &rect);

  shown->surface =
      piena_art_dup_pixels (self->art, image, rect, element, piena_map_get_grid (self->map), &where);
  shown->sprite = piena_sprite_of_surface (shown->surface, where, 0);
  shown->duration = frame ? frame->duration : 0;

  PienaPoint size = piena_element_get_size (tile_art->drawn, tile_art->part);
  if (size.x == shown->sprite->pixels.width && size.y == shown->sprite->pixels.height)
    shown->flipped = piena_sprite_of_surface (shown->surface, where, tile_art->tile);
}

static gboolean
is_solid (const PienaSprite *sprite)
{
  gint64 opaque = 0;

  for (int y = 0; y < sprite->pixels.height; y++)
    opaque += sprite->rows[y].solid_end - sprite->rows[y].solid_start;
  return (double) opaque >= SOLID_SHARE * sprite->ink.width * sprite->ink.height;
}

static void
measure (PienaTileArt *tile_art, const PienaGrid *grid)
{
  const PienaElement *element = tile_art->drawn;
  PienaPoint low, high;

  piena_placement_get_box (&tile_art->placement, tile_art->part, &low, &high);
  tile_art->left = piena_to_fine (low.x);
  tile_art->top = piena_to_fine (low.y);
  tile_art->width = (int) ceil (MIN (high.x - low.x, 1e8) - 1e-6);
  tile_art->height = (int) ceil (MIN (high.y - low.y, 1e8) - 1e-6);

  for (guint i = 0; i < tile_art->n_frames; i++)
    {
      const PienaTileFrame *shown = &tile_art->frames[i];
      const PienaSprite *sprite = shown->flipped ?: shown->sprite;
      double empty = shown->flipped || !(tile_art->tile & (PIENA_FLIP_V | PIENA_FLIP_D)) ? sprite->ink.y : 0;

      tile_art->overtop = fmax (tile_art->overtop, -low.y - empty * (high.y - low.y) / sprite->pixels.height);
    }

  tile_art->is_solid = is_solid (tile_art->frames[0].sprite);

  gboolean stated = element->height >= 0;
  tile_art->levels = stated ? element->height : grid->rise > 0 ? tile_art->overtop / grid->rise : 0;
  tile_art->flat = stated ? element->height == 0 : tile_art->overtop < FLAT_SHARE * grid->cell_height;
  for (guint i = 0; element->top && i < element->top->len; i++)
    if (g_array_index (element->top, double, i) > 0)
      tile_art->flat = FALSE;
  tile_art->is_slope = piena_element_is_slope (element);
  tile_art->flat &= !tile_art->is_slope;
  tile_art->edges = piena_element_get_edges (element, tile_art->tile);
  tile_art->is_wall = tile_art->edges || g_strcmp0 (element->kind, "wall") == 0
                      || (element->piece >= PIENA_SET_PIECE_WALL && element->piece <= PIENA_SET_PIECE_WINDOW);
  piena_tile_art_measure_outline (tile_art, grid);
}

/* Takes @element. With no frames it shows the element's own picture. */
static PienaTileArt *
tile_art_new (const PienaTileArtTable *self, PienaElement *element, PienaTile tile, const PienaFrame *frames,
              guint n_frames, PienaPalette *palette)
{
  const PienaGrid *grid = piena_map_get_grid (self->map);
  PienaTileArt *tile_art = g_new0 (PienaTileArt, 1);
  PienaRect part = piena_art_get_part (self->art, element, grid);

  tile_art->element = element;
  tile_art->tile = tile;
  tile_art->footprint = piena_element_get_footprint (element, tile);
  tile_art->part = PIENA_POINT (part.width, part.height);
  tile_art->drawn = piena_element_dup_as_drawn (element, piena_map_get_info (self->map)->character_scale,
                                                grid, tile_art->part);
  tile_art->placement = piena_placement_of_tile (tile_art->drawn, tile, grid, tile_art->part);
  tile_art->n_frames = MAX (n_frames, 1);
  tile_art->frame = tile_art->frames = g_new0 (PienaTileFrame, tile_art->n_frames);
  for (guint i = 0; i < tile_art->n_frames; i++)
    frame_init (&tile_art->frames[i], self, tile_art, n_frames ? &frames[i] : NULL, palette);
  measure (tile_art, grid);
  return tile_art;
}

static void
tile_art_free (gpointer data)
{
  PienaTileArt *tile_art = data;

  for (guint i = 0; i < tile_art->n_frames; i++)
    cairo_surface_destroy (tile_art->frames[i].surface);
  g_free (tile_art->frames);
  g_clear_pointer (&tile_art->shaded_cliff, piena_sprite_free);
  g_object_unref (tile_art->element);
  g_object_unref (tile_art->drawn);
  g_free (tile_art);
}

/* Animation */

/* The frame at @time, and in *@wait how long it stays. As in Tiled, a frame still shows at the very
 * millisecond at which its time is up. */
static const PienaTileFrame *
find_frame (const PienaTileArt *tile_art, gint64 time, int *wait)
{
  gint64 period = 0;
  gboolean halts = FALSE;

  for (guint i = 0; i < tile_art->n_frames; i++)
    {
      period += tile_art->frames[i].duration;
      halts |= tile_art->frames[i].duration <= 0;
    }
  if (!halts && time > 0)
    time = (time - 1) % period + 1;

  const PienaTileFrame *shown = tile_art->frames;
  for (; shown->duration > 0 && time > shown->duration; shown++)
    time -= shown->duration;
  *wait =
      shown->duration > 0 && tile_art->n_frames > 1 ? (int) MIN (shown->duration - time + 1, G_MAXINT) : -1;
  return shown;
}

int
piena_tile_art_get_wait (const PienaTileArt *tile_art, gint64 time)
{
  int wait;

  find_frame (tile_art, time, &wait);
  return wait;
}

gboolean
piena_tile_art_table_set_time (PienaTileArtTable *self, gint64 time)
{
  gboolean any = FALSE;

  self->time = time;
  for (guint i = 0; i < self->animated->len; i++)
    {
      PienaTileArt *tile_art = self->animated->pdata[i];
      int wait;
      const PienaTileFrame *shown = find_frame (tile_art, time, &wait);

      tile_art->changed = shown != tile_art->frame;
      tile_art->frame = shown;
      any |= tile_art->changed;
    }
  return any;
}

/* The table */

static guint
actor_key_hash (gconstpointer data)
{
  const ActorKey *key = data;

  return (guint) (((guintptr) key->element >> 4) * 31 + ((guintptr) key->frame >> 3)) ^ key->flips;
}

static gboolean
actor_key_equal (gconstpointer first, gconstpointer second)
{
  const ActorKey *a = first, *b = second;

  return a->element == b->element && a->frame == b->frame && a->flips == b->flips;
}

PienaTileArtTable *
piena_tile_art_table_new (PienaMap *map, PienaArt *art, gint64 time)
{
  PienaTileArtTable *self = g_new (PienaTileArtTable, 1);

  *self = (PienaTileArtTable){
    .map = map,
    .art = art,
    .slots = g_new0 (PienaTileArtSlot, FIRST_TABLE_SIZE),
    .mask = FIRST_TABLE_SIZE - 1,
    .of_actors = g_hash_table_new_full (actor_key_hash, actor_key_equal, g_free, tile_art_free),
    .animated = g_ptr_array_new (),
    .time = time,
  };
  return self;
}

void
piena_tile_art_table_free (PienaTileArtTable *self)
{
  for (guint i = 0; i <= self->mask; i++)
    g_clear_pointer (&self->slots[i].tile_art, tile_art_free);
  g_free (self->slots);
  g_hash_table_unref (self->of_actors);
  g_ptr_array_unref (self->animated);
  g_free (self);
}

static void
grow (PienaTileArtTable *self)
{
  g_autofree PienaTileArtSlot *old = self->slots;
  guint old_size = self->mask + 1;

  self->slots = g_new0 (PienaTileArtSlot, 2 * old_size);
  self->mask = 2 * old_size - 1;
  for (guint i = 0; i < old_size; i++)
    if (old[i].tile)
      *piena_tile_art_table_find_slot (self, old[i].tile) = old[i];
}

static PienaTileArt *
add_without_cliff (PienaTileArtTable *self, PienaTile tile)
{
  PienaElement *element = piena_map_get_element (self->map, tile);
  const GArray *frames = element ? element->frames : NULL;
  PienaTileArt *tile_art =
      tile_art_new (self, element ? g_object_ref (element) : piena_element_new (piena_tile_id (tile), NULL),
                    tile, frames ? (const PienaFrame *) frames->data : NULL, frames ? frames->len : 0,
                    piena_map_get_palette (self->map, tile));
  int wait;

  tile_art->missing = !element;
  if (++self->n_used > self->mask / 4)
    grow (self);
  *piena_tile_art_table_find_slot (self, tile) = (PienaTileArtSlot){ tile, tile_art };
  tile_art->frame = find_frame (tile_art, self->time, &wait);
  if (tile_art->n_frames > 1)
    g_ptr_array_add (self->animated, tile_art);
  return tile_art;
}

PienaTileArt *
piena_tile_art_table_add (PienaTileArtTable *self, PienaTile tile)
{
  PienaTileArt *first = add_without_cliff (self, tile);

  /* A cliff may be painted as ground too, and name a cliff of its own. */
  for (PienaTileArt *tile_art = first; tile_art && tile_art->element->cliff >= 0;)
    {
      PienaTile cliff = piena_tile_make (piena_tile_slot (tile), tile_art->element->cliff);
      PienaTileArt *known = piena_tile_art_table_lookup (self, cliff);

      if (piena_map_get_element (self->map, cliff))
        tile_art->cliff = known ?: add_without_cliff (self, cliff);
      tile_art = known ? NULL : tile_art->cliff;
    }
  return first;
}

PienaTileArt *
piena_tile_art_table_get_for_actor (PienaTileArtTable *self, const PienaElement *element,
                                    const PienaFrame *frame, PienaPalette *palette, PienaTile flips)
{
  ActorKey key = { element, frame, flips & PIENA_FLIPS };
  PienaTileArt *tile_art = g_hash_table_lookup (self->of_actors, &key);

  if (!tile_art)
    {
      tile_art =
          tile_art_new (self, g_object_ref ((PienaElement *) element), key.flips, frame, !!frame, palette);
      g_hash_table_insert (self->of_actors, g_memdup2 (&key, sizeof key), tile_art);
    }
  return tile_art;
}

gboolean
piena_tile_art_table_depends_on (const PienaTileArtTable *self, PienaTile tile)
{
  int id = (int) piena_tile_id (tile);

  for (guint i = 0; i <= self->mask; i++)
    {
      const PienaTileArt *tile_art = self->slots[i].tile_art;

      if (!tile_art || piena_tile_slot (tile_art->tile) != piena_tile_slot (tile))
        continue;

      const GArray *frames = tile_art->element->frames;
      if ((int) tile_art->element->id == id || tile_art->element->cliff == id)
        return TRUE;
      for (guint j = 0; frames && j < frames->len; j++)
        if (g_array_index (frames, PienaFrame, j).element == id)
          return TRUE;
    }
  return FALSE;
}

gboolean
piena_tile_art_table_is_current (const PienaTileArtTable *self)
{
  for (guint i = 0; i <= self->mask; i++)
    {
      const PienaTileArt *tile_art = self->slots[i].tile_art;

      if (tile_art
          && piena_map_get_element (self->map, tile_art->tile)
                 != (tile_art->missing ? NULL : tile_art->element))
        return FALSE;
    }
  return TRUE;
}

/* Placing */

void
piena_tile_art_place_warped (const PienaTileArt *tile_art, gint64 x, gint64 y, PienaBlit *blit)
{
  PienaPlacement placement = tile_art->placement;
  double unit = 1 << PIENA_FINE_SHIFT;

  placement.x0 += piena_from_fine (x + tile_art->left) - (double) tile_art->left / unit;
  placement.y0 += piena_from_fine (y + tile_art->top) - (double) tile_art->top / unit;
  blit->sprite = tile_art->frame->sprite;
  piena_blit_set_warp (blit, &placement, tile_art->part);
}

/* Rounding twice would send a position just short of half a pixel to the next one, which Tiled does not. */
static gint64
to_fine_below (double pixels)
{
  gint64 fine = piena_to_fine (pixels);

  return fine - ((double) fine > pixels * (1 << PIENA_FINE_SHIFT));
}

void
piena_tile_art_place_object (const PienaTileArt *tile_art, const PienaObject *object, const PienaGrid *grid,
                             PienaPoint vertex, PienaBlit *blit)
{
  if (object->rotation == 0 && object->scale.x == 1 && object->scale.y == 1)
    {
      piena_tile_art_place (tile_art, to_fine_below (vertex.x + object->offset.x),
                            to_fine_below (vertex.y + object->offset.y), blit);
      return;
    }

  PienaPlacement placement = piena_placement_of_object (tile_art->drawn, object, grid, tile_art->part);
  placement.x0 += vertex.x;
  placement.y0 += vertex.y;
  blit->sprite = tile_art->frame->sprite;
  piena_blit_set_warp (blit, &placement, tile_art->part);
}

void
piena_tile_art_place_cliff (PienaTileArt *tile_art, const PienaGrid *grid, gint64 x, gint64 y,
                            PienaBlit *blit)
{
  if (tile_art->cliff)
    {
      piena_tile_art_place (tile_art->cliff, x, y, blit);
      return;
    }
  if (g_once_init_enter (&tile_art->shaded_cliff))
    {
      PienaBlit ground = { .sprite = tile_art->frames[0].sprite, .tint = PIENA_WHITE };

      piena_blit_set_warp (&ground, &tile_art->placement, tile_art->part);
      g_once_init_leave (&tile_art->shaded_cliff, piena_cliff_shade (&ground, grid));
    }
  blit->sprite = tile_art->shaded_cliff;
  blit->box = piena_cliff_get_box (grid);
  blit->box.x += piena_from_fine (x);
  blit->box.y += piena_from_fine (y);
}
