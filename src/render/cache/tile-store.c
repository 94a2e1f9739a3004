#include "render/cache/tile-store.h"

#include <math.h>

#define TILE_BYTES (sizeof (guint32) * PIENA_TILE_PIXELS)

static guint
view_hash (gconstpointer data)
{
  const PienaView *view = data;

  return (guint) (view->left / PIENA_TILE_WIDTH * 8191 + view->top / PIENA_TILE_HEIGHT)
         ^ g_double_hash (&view->scale);
}

static gboolean
view_equal (gconstpointer first, gconstpointer second)
{
  const PienaView *a = first, *b = second;

  return a->left == b->left && a->top == b->top && a->scale == b->scale;
}

static void
tile_free (gpointer data)
{
  cairo_surface_destroy (((PienaScreenTile *) data)->surface);
  g_free (data);
}

void
piena_tile_store_init (PienaTileStore *self, gsize max_bytes)
{
  *self = (PienaTileStore){ .tiles = g_hash_table_new_full (view_hash, view_equal, NULL, tile_free),
                            .max_tiles = MIN (max_bytes / TILE_BYTES, G_MAXUINT) };
}

void
piena_tile_store_empty (PienaTileStore *self)
{
  g_hash_table_remove_all (self->tiles);
  g_queue_init (&self->by_use);
}

void
piena_tile_store_clear (PienaTileStore *self)
{
  g_hash_table_unref (self->tiles);
}

gsize
piena_tile_store_get_size (const PienaTileStore *self)
{
  return self->by_use.length * TILE_BYTES;
}

/* Cairo would clear its pixels, which a frame that shows the preview cannot afford. */
static cairo_surface_t *
make_surface (void)
{
  static const cairo_user_data_key_t owner;
  PienaPixels pixels = piena_pixels_alloc (PIENA_TILE_WIDTH, PIENA_TILE_HEIGHT);
  cairo_surface_t *surface = piena_pixels_wrap (&pixels);

  cairo_surface_set_user_data (surface, &owner, pixels.data, g_free);
  return surface;
}

/* It takes the pixels of the tile that has waited longest, if the cache is full and can spare that one. */
static PienaScreenTile *
add_tile (PienaTileStore *self, const PienaView *place)
{
  PienaScreenTile *oldest = g_queue_peek_tail (&self->by_use), *tile = oldest;

  if (oldest && self->by_use.length >= self->max_tiles && oldest->use != self->round)
    {
      g_queue_unlink (&self->by_use, &oldest->link);
      g_hash_table_steal (self->tiles, &oldest->view);
    }
  else
    {
      tile = g_new (PienaScreenTile, 1);
      tile->surface = make_surface ();
    }
  *tile = (PienaScreenTile){ .view = *place,
                             .surface = tile->surface,
                             .stale = { 0, 0, PIENA_TILE_WIDTH, PIENA_TILE_HEIGHT },
                             .link.data = tile };
  g_hash_table_insert (self->tiles, &tile->view, tile);
  g_queue_push_head_link (&self->by_use, &tile->link);
  return tile;
}

static void
want (PienaTileStore *self, PienaScreenTile *tile, const PienaView *view)
{
  double across = fabs ((double) (tile->view.left - view->left) + (PIENA_TILE_WIDTH - view->width) / 2.0);
  double down = fabs ((double) (tile->view.top - view->top) + (PIENA_TILE_HEIGHT - view->height) / 2.0);
  double outside =
      fmax (across - (PIENA_TILE_WIDTH + view->width) / 2.0, down - (PIENA_TILE_HEIGHT + view->height) / 2.0);

  /* Within the view from its centre outward, then by distance from its edge. */
  tile->distance = outside < 0 ? hypot (across, down) - view->width - view->height : outside;
  tile->use = self->round;
  g_queue_unlink (&self->by_use, &tile->link);
  g_queue_push_head_link (&self->by_use, &tile->link);
}

/* Those that exist are claimed first, so that adding the others cannot take them. */
GPtrArray *
piena_tile_store_claim (PienaTileStore *self, const GArray *places, const PienaView *view)
{
  GPtrArray *tiles = g_ptr_array_sized_new (places->len);

  for (guint i = 0; i < places->len; i++)
    {
      g_ptr_array_add (tiles, g_hash_table_lookup (self->tiles, &g_array_index (places, PienaView, i)));
      if (tiles->pdata[i])
        want (self, tiles->pdata[i], view);
    }
  for (guint i = 0; i < places->len; i++)
    if (!tiles->pdata[i])
      want (self, tiles->pdata[i] = add_tile (self, &g_array_index (places, PienaView, i)), view);
  return tiles;
}

void
piena_tile_store_trim (PienaTileStore *self)
{
  for (PienaScreenTile *oldest; self->by_use.length > self->max_tiles
                                && (oldest = g_queue_peek_tail (&self->by_use))->use != self->round;)
    {
      g_queue_unlink (&self->by_use, &oldest->link);
      g_hash_table_remove (self->tiles, &oldest->view);
    }
}
