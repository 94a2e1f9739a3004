#include "render/cache/cache.h"

#include "base/parallel.h"
#include "render/cache/preview.h"
#include "render/cache/tile-store.h"
#include "render/paint/grid-lines.h"
#include "render/paint/painter.h"

/* Idle time draws the tiles within this many pixels of the view. */
#define MARGIN 384

/* In microseconds, for the first guess at what a tile of a new scale takes. */
#define PIXELS_COST 100
#define CELL_COST 0.1
#define GRID_LINE_COST 12

/* The microseconds that drawing goes on without a look at the clock, and the fewest rows that are worth it.
 */
#define SLICE_TIME 3000
#define MIN_SLICE_HEIGHT 4

/* A frame that moves the view draws its missing tiles only if all take no more microseconds than this. */
#define PROMPT_TIME 1500

/* Tiles of the last scale show in place of missing ones unless that would take more than this many for one.
 */
#define MAX_BORROWED 16

struct _PienaCache
{
  GObject parent_instance;
  PienaScene *scene;
  guint32 background;
  PienaTileStore store;
  PienaView view;     /* the last one painted */
  double sharp_scale; /* of the last view that was complete */
  gint64 cost;        /* microseconds that a tile of this scale is expected to take */
  gboolean starved;   /* the last frame was coarse, and there has been no idle time since */
  PienaPreview preview;
};

G_DEFINE_FINAL_TYPE (PienaCache, piena_cache, G_TYPE_OBJECT)

void
piena_cache_clear (PienaCache *self)
{
  piena_tile_store_empty (&self->store);
  piena_preview_clear (&self->preview);
  self->view = (PienaView){ 0 };
  self->starved = FALSE;
}

static void
piena_cache_finalize (GObject *object)
{
  PienaCache *self = PIENA_CACHE (object);

  piena_cache_clear (self);
  piena_tile_store_clear (&self->store);
  g_object_unref (self->scene);
  G_OBJECT_CLASS (piena_cache_parent_class)->finalize (object);
}

static void
piena_cache_class_init (PienaCacheClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_cache_finalize;
}

static void
piena_cache_init (PienaCache *self)
{
}

static void
on_damaged (PienaCache *self, const PienaRect *rect)
{
  for (GList *link = self->store.by_use.head; link; link = link->next)
    {
      PienaScreenTile *tile = link->data;

      tile->stale = rect ? piena_rect_union (tile->stale, piena_view_get_damage (&tile->view, *rect))
                         : PIENA_RECT (0, 0, PIENA_TILE_WIDTH, PIENA_TILE_HEIGHT);

      /* Old pixels bridge the wait without a flash, but only where the user has just seen them. */
      if (!rect && (tile->use != self->store.round || tile->view.scale != self->view.scale))
        tile->drawn = FALSE;
    }
  piena_preview_clear (&self->preview);
}

PienaCache *
piena_cache_new (PienaScene *scene, gsize max_bytes)
{
  PienaCache *self = g_object_new (PIENA_TYPE_CACHE, NULL);

  self->scene = g_object_ref (scene);
  piena_tile_store_init (&self->store, max_bytes);
  g_signal_connect_object (scene, "damaged", G_CALLBACK (on_damaged), self, G_CONNECT_SWAPPED);
  return self;
}

void
piena_cache_set_background (PienaCache *self, guint32 colour)
{
  colour = colour ? colour | 0xff000000u : 0;
  if (colour == self->background)
    return;
  self->background = colour;
  on_damaged (self, NULL);
}

gsize
piena_cache_get_size (PienaCache *self)
{
  return piena_tile_store_get_size (&self->store);
}

/* Drawing tiles */

typedef struct
{
  PienaCache *cache;
  const PienaSceneState *state;
  GPtrArray *tiles;
  gint64 deadline;
  guint n_forced; /* so many are drawn whatever the time */
  gboolean edits_only;
} Round;

/* Far out, a whole tile would hold up the window; it is drawn a few rows at a time. */
static void
draw_tile (guint index, gpointer data)
{
  const Round *round = data;
  PienaScreenTile *tile = round->tiles->pdata[index];
  PienaPaintOptions options = { .parts = PIENA_PART_ALL, .background = round->cache->background };
  PienaPixels whole = piena_pixels_of_surface (tile->surface);
  gint64 cost = round->cache->cost;

  if (round->edits_only && !tile->drawn)
    return;
  for (gboolean forced = (index < round->n_forced); tile->stale.height > 0; forced = FALSE)
    {
      PienaRect slice = tile->stale;
      gint64 start = g_get_monotonic_time ();

      slice.height = (int) MIN (
          slice.height, MAX (SLICE_TIME * PIENA_TILE_PIXELS / MAX (cost, 1) / slice.width, MIN_SLICE_HEIGHT));
      gint64 area = slice.width * slice.height;
      if (!forced && start + cost * area / PIENA_TILE_PIXELS > round->deadline)
        return;

      PienaPixels pixels = piena_pixels_crop (&whole, slice);
      PienaView view = piena_view_crop (&tile->view, slice);
      piena_paint (round->state, &pixels, &view, &options);
      if (slice.width == PIENA_TILE_WIDTH)
        cost = tile->cost = (g_get_monotonic_time () - start) * PIENA_TILE_PIXELS / area;
      tile->stale.y += slice.height;
      tile->stale.height -= slice.height;
    }
  tile->drawn = TRUE;
}

static int
compare_urgency (gconstpointer first, gconstpointer second)
{
  const PienaScreenTile *a = *(PienaScreenTile *const *) first, *b = *(PienaScreenTile *const *) second;

  /* An edit in view comes before everything else. */
  if (a->drawn != b->drawn && a->distance < 0 && b->distance < 0)
    return b->drawn - a->drawn;
  return (a->distance > b->distance) - (a->distance < b->distance);
}

static void
begin_tile (PienaScreenTile *tile, const PienaSceneState *state)
{
  /* A frame that was recorded for the screen may still refer to it; flushing gives that frame its own copy.
   */
  cairo_surface_flush (tile->surface);

  /* Moving one line of the grid changes Cairo's antialiasing of the others in the tile. */
  if (state->display.grid && tile->n_height_updates != state->heights->n_updates)
    tile->stale = PIENA_RECT (0, 0, PIENA_TILE_WIDTH, PIENA_TILE_HEIGHT);
  tile->n_height_updates = state->heights->n_updates;
}

/* TRUE if all of @tiles are then up to date. */
static gboolean
draw_tiles (PienaCache *self, const PienaSceneState *state, const GPtrArray *tiles, gint64 deadline,
            gboolean must_advance)
{
  g_autoptr (GPtrArray) stale = g_ptr_array_new ();
  gboolean complete = TRUE;

  for (guint i = 0; i < tiles->len; i++)
    if (!piena_rect_is_empty (((PienaScreenTile *) tiles->pdata[i])->stale))
      g_ptr_array_add (stale, tiles->pdata[i]);
  g_ptr_array_sort (stale, compare_urgency);

  guint width = piena_parallel_get_width ();
  Round round = { self,
                  state,
                  stale,
                  deadline,
                  must_advance ? width : 0,
                  !must_advance && deadline < G_MAXINT64
                      && self->cost * stale->len > (gint64) PROMPT_TIME * width };
  for (guint i = 0; i < stale->len; i++)
    begin_tile (stale->pdata[i], state);
  piena_parallel_for (stale->len, draw_tile, &round);
  for (guint i = 0; i < stale->len; i++)
    {
      PienaScreenTile *tile = stale->pdata[i];

      cairo_surface_mark_dirty (tile->surface);
      complete &= piena_rect_is_empty (tile->stale);
      if (tile->cost)
        self->cost += (tile->cost - self->cost) / 4;
      tile->cost = 0;
    }
  return complete;
}

static gint64
guess_cost (const PienaSceneState *state, double scale)
{
  double cell = state->grid->cell_width * state->grid->cell_height * scale * scale / 2;
  double n_lines =
      piena_grid_lines_show (state, scale) ? 4 * PIENA_TILE_HEIGHT / (state->grid->cell_height * scale) : 0;

  return PIXELS_COST
         + (gint64) (CELL_COST * PIENA_TILE_PIXELS / fmax (cell, 1.0 / 32) + GRID_LINE_COST * n_lines);
}

/* Showing tiles */

/* The part of the view that @tile shows. */
static PienaRect
find_part (const PienaView *view, const PienaScreenTile *tile)
{
  return piena_rect_intersect (piena_view_locate (view, &tile->view),
                               PIENA_RECT (0, 0, view->width, view->height));
}

/* The PienaScreenTiles of the last sharp scale that cover @view, or NULL unless all are there. */
static GPtrArray *
borrow_tiles (const PienaCache *self, const PienaView *view)
{
  PienaView old = piena_view_rescale (view, self->sharp_scale);

  if (self->sharp_scale == view->scale || self->sharp_scale < view->scale / 8
      || (gint64) old.width * old.height > MAX_BORROWED * PIENA_TILE_PIXELS)
    return NULL;

  g_autoptr (GArray) places = piena_view_list_tiles (&old, PIENA_TILE_WIDTH, PIENA_TILE_HEIGHT);
  g_autoptr (GPtrArray) tiles = g_ptr_array_new ();
  for (guint i = 0; i < places->len; i++)
    {
      PienaScreenTile *tile = g_hash_table_lookup (self->store.tiles, &g_array_index (places, PienaView, i));

      if (!tile || !tile->drawn)
        return NULL;
      g_ptr_array_add (tiles, tile);
    }
  return g_steal_pointer (&tiles);
}

static void
ensure_preview (PienaCache *self, const PienaSceneState *state, const GPtrArray *tiles)
{
  PienaRect missing = { 0 };

  for (guint i = 0; i < tiles->len; i++)
    {
      const PienaScreenTile *tile = tiles->pdata[i];
      PienaRect part = find_part (&self->view, tile);
      PienaView view = piena_view_crop (&self->view, part);
      g_autoptr (GPtrArray) borrowed = tile->drawn ? NULL : borrow_tiles (self, &view);

      if (!tile->drawn && !borrowed)
        missing = piena_rect_union (missing, part);
    }

  if (!piena_rect_is_empty (missing))
    piena_preview_cover (&self->preview, state, &self->view, missing, self->background);
}

/* Fills the pixels of @part of @view whose centres lie in @surface, which shows @source at any scale. */
static void
show_surface (cairo_t *cr, const PienaView *view, PienaRect part, cairo_surface_t *surface,
              const PienaView *source)
{
  double factor = source->scale / view->scale;
  double left = (double) source->left / factor - (double) view->left,
         top = (double) source->top / factor - (double) view->top;
  PienaPoint low = { ceil (left - 0.5), ceil (top - 0.5) };
  PienaPoint high = { ceil (left + source->width / factor - 0.5),
                      ceil (top + source->height / factor - 0.5) };

  part = piena_rect_intersect (part, piena_rect_between (low, high));
  cairo_set_source_surface (cr, surface, 0, 0);
  cairo_pattern_set_matrix (cairo_get_source (cr),
                            &(cairo_matrix_t){ factor, 0, 0, factor, -left * factor, -top * factor });
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_NEAREST);
  cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_PAD);
  cairo_rectangle (cr, part.x, part.y, part.width, part.height);
  cairo_fill (cr);
}

static void
show_tile (const PienaCache *self, cairo_t *cr, const PienaScreenTile *tile)
{
  PienaRect part = find_part (&self->view, tile);
  PienaView view = piena_view_crop (&self->view, part);
  g_autoptr (GPtrArray) borrowed = tile->drawn ? NULL : borrow_tiles (self, &view);

  if (tile->drawn)
    show_surface (cr, &self->view, part, tile->surface, &tile->view);
  else if (!borrowed)
    show_surface (cr, &self->view, part, self->preview.surface, &self->preview.view);
  for (guint i = 0; borrowed && i < borrowed->len; i++)
    show_surface (cr, &self->view, part, ((PienaScreenTile *) borrowed->pdata[i])->surface,
                  &((PienaScreenTile *) borrowed->pdata[i])->view);
}

static gint64
get_deadline (gint64 budget)
{
  return budget < 0 ? G_MAXINT64 : g_get_monotonic_time () + budget;
}

gboolean
piena_cache_draw (PienaCache *self, cairo_t *cr, const PienaView *view, gint64 budget)
{
  if (view->width == 0 || view->height == 0)
    return TRUE;

  const PienaSceneState *state = piena_scene_prepare (self->scene);
  gboolean at_rest =
      view->left == self->view.left && view->top == self->view.top && view->scale == self->view.scale;

  if (view->scale != self->view.scale)
    self->cost = guess_cost (state, view->scale);
  self->view = *view;
  self->store.round++;

  g_autoptr (GArray) places = piena_view_list_tiles (view, PIENA_TILE_WIDTH, PIENA_TILE_HEIGHT);
  g_autoptr (GPtrArray) tiles = piena_tile_store_claim (&self->store, places, &self->view);
  gboolean complete = draw_tiles (self, state, tiles, get_deadline (budget), at_rest || self->starved);

  self->starved = !complete;
  if (complete)
    self->sharp_scale = view->scale;
  else
    ensure_preview (self, state, tiles);

  cairo_save (cr);
  cairo_set_operator (cr, CAIRO_OPERATOR_SOURCE);
  cairo_set_antialias (cr, CAIRO_ANTIALIAS_NONE);
  for (guint i = 0; i < tiles->len; i++)
    show_tile (self, cr, tiles->pdata[i]);
  cairo_restore (cr);
  piena_tile_store_trim (&self->store);
  return complete;
}

gboolean
piena_cache_paint (PienaCache *self, cairo_surface_t *target, const PienaView *view, gint64 budget)
{
  g_autoptr (cairo_t) cr = cairo_create (target);

  return piena_cache_draw (self, cr, view, budget);
}

gboolean
piena_cache_prepare (PienaCache *self, gint64 budget)
{
  if (self->view.width == 0)
    return FALSE;

  gint64 deadline = get_deadline (budget);
  g_autoptr (GArray) places = NULL;

  self->starved = FALSE;
  for (int margin = MARGIN; !places || (places->len > self->store.max_tiles && margin >= 0);
       margin -= PIENA_TILE_HEIGHT)
    {
      PienaView around = piena_view_crop (
          &self->view, piena_rect_grow (PIENA_RECT (0, 0, self->view.width, self->view.height), margin));

      g_clear_pointer (&places, g_array_unref);
      places = piena_view_list_tiles (&around, PIENA_TILE_WIDTH, PIENA_TILE_HEIGHT);
    }

  const PienaSceneState *state = piena_scene_prepare (self->scene);
  g_autoptr (GPtrArray) tiles = piena_tile_store_claim (&self->store, places, &self->view);
  return !draw_tiles (self, state, tiles, deadline, TRUE);
}
