#include "render/art/mask-art.h"

#include "render/art/outline.h"

#include <math.h>

/* A mask's pixels begin a multiple of this from the painting's corner, so that both are reduced alike. */
#define ALIGNMENT 8

/* In map pixels. A base that ends this near to a strip does not reach into it. */
#define TOUCH 0.01

struct _PienaMaskArt
{
  PienaObject *mask;
  PienaGrid grid;
  PienaPoint offset;
  PienaTileArt *tile_art; /* NULL until it is cut */
};

PienaMaskArt *
piena_mask_art_new (PienaObject *mask, const PienaGrid *grid, PienaPoint offset)
{
  return g_memdup2 (&(PienaMaskArt){ piena_object_ref (mask), *grid, offset, NULL }, sizeof (PienaMaskArt));
}

void
piena_mask_art_forget (PienaMaskArt *self)
{
  g_autofree PienaTileArt *tile_art = g_steal_pointer (&self->tile_art);

  if (!tile_art || !tile_art->frames)
    return;
  piena_sprite_free (tile_art->frames->sprite);
  g_free (tile_art->frames);
  g_object_unref (tile_art->element);
  g_array_unref (tile_art->mask_strips);
}

void
piena_mask_art_free (PienaMaskArt *self)
{
  piena_mask_art_forget (self);
  piena_object_unref (self->mask);
  g_free (self);
}

PienaRaster
piena_paintings_draw (const GArray *paintings, PienaRect rect)
{
  PienaRaster window = piena_raster_of_rect (rect);
  PienaRaster raster = piena_raster_make_scratch (&window, piena_pixels_get_rect (&window.pixels));

  for (guint i = 0; i < paintings->len; i++)
    piena_blit_draw (&g_array_index (paintings, PienaBlit, i), &raster);
  return raster;
}

/* Strips */

static void
take_spot (PienaMaskStrip *strip, PienaSpot spot)
{
  strip->low = PIENA_SPOT (fmin (strip->low.pie, spot.pie), fmin (strip->low.na, spot.na));
  strip->high = PIENA_SPOT (fmax (strip->high.pie, spot.pie), fmax (strip->high.na, spot.na));
}

/* The frontmost spot of @base at @column, pie - na, which must lie within its ends. */
static PienaSpot
find_front (const GArray *base, gboolean is_closed, double column)
{
  PienaSpot front = { -INFINITY, -INFINITY };

  for (guint i = 0; i < base->len; i++)
    {
      PienaSpot a = g_array_index (base, PienaSpot, i);
      PienaSpot b = g_array_index (base, PienaSpot, i + 1 < base->len ? i + 1 : is_closed ? 0 : i);
      double from = a.pie - a.na, to = b.pie - b.na, share = from == to ? 0 : (column - from) / (to - from);
      PienaSpot spot = { a.pie + (b.pie - a.pie) * share, a.na + (b.na - a.na) * share };

      if (column >= fmin (from, to) && column <= fmax (from, to) && spot.pie + spot.na > front.pie + front.na)
        front = spot;
    }
  return front;
}

/* Each strip sorts by the rearmost end of its part of the base, as the side of an element's cell does. So it
 * never cuts off someone who stands in front of a slanting wall. */
static GArray *
make_strips (const PienaMaskArt *self, PienaRect box)
{
  g_autoptr (GArray) base = piena_object_get_outline (self->mask, NULL, &self->grid);
  GArray *strips = g_array_new (FALSE, FALSE, sizeof (PienaMaskStrip));
  double half = self->grid.cell_width / 2.0, least = INFINITY, most = -INFINITY;

  for (guint i = 0; i < base->len; i++)
    {
      PienaSpot spot = g_array_index (base, PienaSpot, i);

      least = fmin (least, spot.pie - spot.na);
      most = fmax (most, spot.pie - spot.na);
    }

  double leftmost = CLAMP ((box.x - self->offset.x) / half, least, most);
  double rightmost = CLAMP ((box.x + box.width - self->offset.x) / half, least, most);
  int first = (int) floor (leftmost + TOUCH / half),
      last = MAX ((int) floor (rightmost - TOUCH / half), first);
  for (int number = first; number <= last; number++)
    {
      PienaMaskStrip strip = { number > first ? half * number + self->offset.x : -INFINITY,
                               number < last ? half * (number + 1) + self->offset.x : INFINITY,
                               INFINITY,
                               { INFINITY, INFINITY },
                               { -INFINITY, -INFINITY } };

      for (int side = 0; side < 2; side++)
        {
          PienaSpot spot = find_front (base, self->mask->figure != PIENA_FIGURE_POLYLINE,
                                       CLAMP (number + side, least, most));

          take_spot (&strip, spot);
          strip.row = fmin (strip.row, spot.pie + spot.na);
        }
      g_array_append_val (strips, strip);
    }
  return strips;
}

/* Pixels */

static PienaRect
align (PienaRect box, const PienaBlit *painting)
{
  int left = (box.x - painting->box.x) & (ALIGNMENT - 1), top = (box.y - painting->box.y) & (ALIGNMENT - 1);

  return PIENA_RECT (box.x - left, box.y - top, box.width + left, box.height + top);
}

static PienaSprite *
cut_sprite (const GPtrArray *outline, const GArray *paintings, PienaRect box)
{
  PienaRaster raster = piena_paintings_draw (paintings, box);
  g_autofree guint8 *inside = g_malloc0_n (box.width, box.height);

  piena_rings_fill (outline, box, inside, TRUE);
  for (gsize i = 0; i < (gsize) box.width * box.height; i++)
    if (!inside[i])
      raster.pixels.data[i] = 0;
  return piena_sprite_new (raster.pixels);
}

/* Without pixels to cut, the result has no frames. */
static PienaTileArt *
cut (const PienaMaskArt *self, const GArray *paintings)
{
  g_autoptr (GPtrArray) outline = piena_object_dup_mask_outline (self->mask, &self->grid, self->offset);
  PienaTileArt *tile_art = g_new0 (PienaTileArt, 1);
  PienaRect box = piena_rings_get_bounds (outline);

  if (paintings->len == 0 || piena_rect_is_empty (box)
      || !piena_outline_suits_mask (self->mask->mask.outline))
    return tile_art;
  box = align (box, &g_array_index (paintings, PienaBlit, 0));

  PienaSprite *sprite = cut_sprite (outline, paintings, box);
  tile_art->frame = tile_art->frames =
      g_memdup2 (&(PienaTileFrame){ .sprite = sprite, .flipped = sprite }, sizeof (PienaTileFrame));
  tile_art->n_frames = 1;
  tile_art->element = tile_art->drawn = piena_element_new (0, NULL);
  tile_art->footprint = PIENA_CELL (1, 1);
  tile_art->left = piena_to_fine (box.x);
  tile_art->top = piena_to_fine (box.y);
  tile_art->width = box.width;
  tile_art->height = box.height;
  tile_art->part = PIENA_POINT (box.width, box.height);
  tile_art->levels = MAX (sprite->ink.height / fmax (self->grid.rise, 1), 1);
  tile_art->mask_strips = make_strips (self, box);
  piena_tile_art_measure_outline (tile_art, &self->grid);
  return tile_art;
}

const PienaTileArt *
piena_mask_art_get (PienaMaskArt *self, const GArray *paintings)
{
  if (g_once_init_enter (&self->tile_art))
    g_once_init_leave (&self->tile_art, cut (self, paintings));
  return self->tile_art->frames ? self->tile_art : NULL;
}
