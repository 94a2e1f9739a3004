#include "render/artwork.h"

#include "render/cliff.h"

#define FIRST_TABLE_SIZE 256

/* A picture of unstated height is ground while it rises less than this share of a cell's height. */
#define FLAT_SHARE 0.375

typedef struct
{
  const PienaElement *element;
  const PienaFrame *frame;
  PienaTile flips;
} PosedKey;

static void
pose_init (PienaPose *pose, const PienaArtworks *self, const PienaArtwork *artwork, const PienaFrame *frame,
           PienaPalette *palette)
{
  const PienaElement *element = artwork->element;
  const PienaElement *other =
      frame && palette && frame->element >= 0 ? piena_palette_lookup (palette, frame->element) : NULL;
  const PienaImage *image = other ? other->image : element->image;
  PienaRect rect = other ? other->rect : element->rect, where;

  if (frame && frame->element < 0)
    {
      image = frame->image ?: element->image;
      rect = frame->rect;
    }
  pose->surface =
      piena_art_dup_pixels (self->art, image, rect, element, piena_map_get_grid (self->map), &where);
  pose->sprite = piena_sprite_of_surface (pose->surface, where, 0);
  pose->duration = frame ? frame->duration : 0;

  PienaPoint size = piena_element_get_size (element, artwork->part);
  if (size.x == pose->sprite->pixels.width && size.y == pose->sprite->pixels.height)
    pose->flipped = piena_sprite_of_surface (pose->surface, where, artwork->tile);
}

static void
measure (PienaArtwork *artwork, const PienaGrid *grid)
{
  const PienaElement *element = artwork->element;
  PienaPoint low, high;

  piena_placement_get_box (&artwork->placement, artwork->part, &low, &high);
  artwork->left = piena_to_fine (low.x);
  artwork->top = piena_to_fine (low.y);
  artwork->width = (int) ceil (MIN (high.x - low.x, 1e8) - 1e-6);
  artwork->height = (int) ceil (MIN (high.y - low.y, 1e8) - 1e-6);

  for (guint i = 0; i < artwork->n_poses; i++)
    {
      const PienaPose *pose = &artwork->poses[i];
      const PienaSprite *sprite = pose->flipped ?: pose->sprite;
      double empty = pose->flipped || !(artwork->tile & (PIENA_FLIP_V | PIENA_FLIP_D)) ? sprite->ink.y : 0;

      artwork->overtop = fmax (artwork->overtop, -low.y - empty * (high.y - low.y) / sprite->pixels.height);
    }

  gboolean stated = element->height >= 0;
  artwork->levels = stated ? element->height : grid->rise > 0 ? artwork->overtop / grid->rise : 0;
  artwork->flat = stated ? element->height == 0 : artwork->overtop < FLAT_SHARE * grid->cell_height;
  for (guint i = 0; element->top && i < element->top->len; i++)
    if (g_array_index (element->top, double, i) > 0)
      artwork->flat = FALSE;
}

/* Takes @element. With no frames it shows the element's own picture. */
static PienaArtwork *
artwork_new (const PienaArtworks *self, PienaElement *element, PienaTile tile, const PienaFrame *frames,
             guint n_frames, PienaPalette *palette)
{
  const PienaGrid *grid = piena_map_get_grid (self->map);
  PienaArtwork *artwork = g_new0 (PienaArtwork, 1);
  PienaRect part = piena_art_get_part (self->art, element, grid);

  artwork->element = element;
  artwork->tile = tile;
  artwork->footprint = piena_element_get_footprint (element, tile);
  artwork->part = PIENA_POINT (part.width, part.height);
  artwork->placement = piena_placement_of_tile (element, tile, grid, artwork->part);
  artwork->n_poses = MAX (n_frames, 1);
  artwork->pose = artwork->poses = g_new0 (PienaPose, artwork->n_poses);
  for (guint i = 0; i < artwork->n_poses; i++)
    pose_init (&artwork->poses[i], self, artwork, n_frames ? &frames[i] : NULL, palette);
  measure (artwork, grid);
  return artwork;
}

static void
artwork_free (gpointer data)
{
  PienaArtwork *artwork = data;

  for (guint i = 0; i < artwork->n_poses; i++)
    cairo_surface_destroy (artwork->poses[i].surface);
  g_free (artwork->poses);
  g_clear_pointer (&artwork->shaded_cliff, piena_sprite_free);
  g_object_unref (artwork->element);
  g_free (artwork);
}

/* Animation */

/* The pose at @time, and in *@wait how long it stays. As in Tiled, a pose still shows at the very millisecond
 * at which its time is up. */
static const PienaPose *
find_pose (const PienaArtwork *artwork, gint64 time, int *wait)
{
  gint64 period = 0;
  gboolean halts = FALSE;

  for (guint i = 0; i < artwork->n_poses; i++)
    {
      period += artwork->poses[i].duration;
      halts |= artwork->poses[i].duration <= 0;
    }
  if (!halts && time > 0)
    time = (time - 1) % period + 1;

  const PienaPose *pose = artwork->poses;
  for (; pose->duration > 0 && time > pose->duration; pose++)
    time -= pose->duration;
  *wait = pose->duration > 0 && artwork->n_poses > 1 ? (int) MIN (pose->duration - time + 1, G_MAXINT) : -1;
  return pose;
}

int
piena_artwork_get_wait (const PienaArtwork *artwork, gint64 time)
{
  int wait;

  find_pose (artwork, time, &wait);
  return wait;
}

gboolean
piena_artworks_set_time (PienaArtworks *self, gint64 time)
{
  gboolean any = FALSE;

  self->time = time;
  for (guint i = 0; i < self->animated->len; i++)
    {
      PienaArtwork *artwork = self->animated->pdata[i];
      int wait;
      const PienaPose *pose = find_pose (artwork, time, &wait);

      artwork->changed = pose != artwork->pose;
      artwork->pose = pose;
      any |= artwork->changed;
    }
  return any;
}

/* The table */

static guint
posed_hash (gconstpointer data)
{
  const PosedKey *key = data;

  return (guint) (((guintptr) key->element >> 4) * 31 + ((guintptr) key->frame >> 3)) ^ key->flips;
}

static gboolean
posed_equal (gconstpointer first, gconstpointer second)
{
  const PosedKey *a = first, *b = second;

  return a->element == b->element && a->frame == b->frame && a->flips == b->flips;
}

PienaArtworks *
piena_artworks_new (PienaMap *map, PienaArt *art, gint64 time)
{
  PienaArtworks *self = g_new (PienaArtworks, 1);

  *self = (PienaArtworks){
    .map = map,
    .art = art,
    .slots = g_new0 (PienaArtworkSlot, FIRST_TABLE_SIZE),
    .mask = FIRST_TABLE_SIZE - 1,
    .of_actors = g_hash_table_new_full (posed_hash, posed_equal, g_free, artwork_free),
    .animated = g_ptr_array_new (),
    .time = time,
  };
  return self;
}

void
piena_artworks_free (PienaArtworks *self)
{
  for (guint i = 0; i <= self->mask; i++)
    g_clear_pointer (&self->slots[i].artwork, artwork_free);
  g_free (self->slots);
  g_hash_table_unref (self->of_actors);
  g_ptr_array_unref (self->animated);
  g_free (self);
}

static void
grow (PienaArtworks *self)
{
  g_autofree PienaArtworkSlot *old = self->slots;
  guint old_size = self->mask + 1;

  self->slots = g_new0 (PienaArtworkSlot, 2 * old_size);
  self->mask = 2 * old_size - 1;
  for (guint i = 0; i < old_size; i++)
    if (old[i].tile)
      *piena_artworks_find_slot (self, old[i].tile) = old[i];
}

static PienaArtwork *
add_without_cliff (PienaArtworks *self, PienaTile tile)
{
  PienaElement *element = piena_map_get_element (self->map, tile);
  const GArray *frames = element ? element->frames : NULL;
  PienaArtwork *artwork =
      artwork_new (self, element ? g_object_ref (element) : piena_element_new (piena_tile_id (tile), NULL),
                   tile, frames ? (const PienaFrame *) frames->data : NULL, frames ? frames->len : 0,
                   piena_map_get_palette (self->map, tile));
  int wait;

  artwork->missing = !element;
  if (++self->n_used > self->mask / 4)
    grow (self);
  *piena_artworks_find_slot (self, tile) = (PienaArtworkSlot){ tile, artwork };
  artwork->pose = find_pose (artwork, self->time, &wait);
  if (artwork->n_poses > 1)
    g_ptr_array_add (self->animated, artwork);
  return artwork;
}

PienaArtwork *
piena_artworks_add (PienaArtworks *self, PienaTile tile)
{
  PienaArtwork *first = add_without_cliff (self, tile);

  /* A cliff may be painted as ground too, and name a cliff of its own. */
  for (PienaArtwork *artwork = first; artwork && artwork->element->cliff >= 0;)
    {
      PienaTile cliff = piena_tile_make (piena_tile_slot (tile), artwork->element->cliff);
      PienaArtwork *known = piena_artworks_lookup (self, cliff);

      if (piena_map_get_element (self->map, cliff))
        artwork->cliff = known ?: add_without_cliff (self, cliff);
      artwork = known ? NULL : artwork->cliff;
    }
  return first;
}

PienaArtwork *
piena_artworks_get_posed (PienaArtworks *self, const PienaElement *element, const PienaFrame *frame,
                          PienaPalette *palette, PienaTile flips)
{
  PosedKey key = { element, frame, flips & PIENA_FLIPS };
  PienaArtwork *artwork = g_hash_table_lookup (self->of_actors, &key);

  if (!artwork)
    {
      artwork =
          artwork_new (self, g_object_ref ((PienaElement *) element), key.flips, frame, !!frame, palette);
      g_hash_table_insert (self->of_actors, g_memdup2 (&key, sizeof key), artwork);
    }
  return artwork;
}

gboolean
piena_artworks_depend_on (const PienaArtworks *self, PienaTile tile)
{
  int id = (int) piena_tile_id (tile);

  for (guint i = 0; i <= self->mask; i++)
    {
      const PienaArtwork *artwork = self->slots[i].artwork;

      if (!artwork || piena_tile_slot (artwork->tile) != piena_tile_slot (tile))
        continue;

      const GArray *frames = artwork->element->frames;
      if ((int) artwork->element->id == id || artwork->element->cliff == id)
        return TRUE;
      for (guint j = 0; frames && j < frames->len; j++)
        if (g_array_index (frames, PienaFrame, j).element == id)
          return TRUE;
    }
  return FALSE;
}

gboolean
piena_artworks_are_current (const PienaArtworks *self)
{
  for (guint i = 0; i <= self->mask; i++)
    {
      const PienaArtwork *artwork = self->slots[i].artwork;

      if (artwork
          && piena_map_get_element (self->map, artwork->tile) != (artwork->missing ? NULL : artwork->element))
        return FALSE;
    }
  return TRUE;
}

/* Placing */

void
piena_artwork_place_warped (const PienaArtwork *artwork, gint64 x, gint64 y, PienaBlit *blit)
{
  PienaPlacement placement = artwork->placement;
  double unit = 1 << PIENA_FINE_SHIFT;

  placement.x0 += piena_from_fine (x + artwork->left) - (double) artwork->left / unit;
  placement.y0 += piena_from_fine (y + artwork->top) - (double) artwork->top / unit;
  blit->sprite = artwork->pose->sprite;
  piena_blit_set_warp (blit, &placement, artwork->part);
}

/* Rounding twice would send a position just short of half a pixel to the next one, which Tiled does not. */
static gint64
to_fine_below (double pixels)
{
  gint64 fine = piena_to_fine (pixels);

  return fine - ((double) fine > pixels * (1 << PIENA_FINE_SHIFT));
}

void
piena_artwork_place_object (const PienaArtwork *artwork, const PienaObject *object, const PienaGrid *grid,
                            PienaPoint vertex, PienaBlit *blit)
{
  if (object->rotation == 0 && object->scale.x == 1 && object->scale.y == 1)
    {
      piena_artwork_place (artwork, to_fine_below (vertex.x + object->offset.x),
                           to_fine_below (vertex.y + object->offset.y), blit);
      return;
    }

  PienaPlacement placement = piena_placement_of_object (artwork->element, object, grid, artwork->part);
  placement.x0 += vertex.x;
  placement.y0 += vertex.y;
  blit->sprite = artwork->pose->sprite;
  piena_blit_set_warp (blit, &placement, artwork->part);
}

void
piena_artwork_place_cliff (PienaArtwork *artwork, const PienaGrid *grid, gint64 x, gint64 y, PienaBlit *blit)
{
  if (artwork->cliff)
    {
      piena_artwork_place (artwork->cliff, x, y, blit);
      return;
    }
  if (g_once_init_enter (&artwork->shaded_cliff))
    {
      PienaBlit ground = { .sprite = artwork->poses[0].sprite, .tint = PIENA_WHITE };

      piena_blit_set_warp (&ground, &artwork->placement, artwork->part);
      g_once_init_leave (&artwork->shaded_cliff, piena_cliff_shade (&ground, grid));
    }
  blit->sprite = artwork->shaded_cliff;
  blit->box = piena_cliff_get_box (grid);
  blit->box.x += piena_from_fine (x);
  blit->box.y += piena_from_fine (y);
}
