#include "render/crowd/crowd-cache.h"

#include "base/parallel.h"
#include "render/crowd/occlusion-draw.h"
#include "render/paint/painter.h"
#include "render/raster/resample.h"

#define MIN_CROWD 48 /* around fewer actors, painting again costs less */

#define SIZE PIENA_OCCLUSION_SIZE
#define WHOLE PIENA_RECT (0, 0, SIZE, SIZE)
#define MIN_SCALE 0.5 /* farther out, pictures are drawn reduced */
#define MAX_SQUARES 1200
#define BAND_HEIGHT 64

/* Neighbouring squares share cache lines of the view's pixels, so a core takes several side by side. */
#define SQUARES_A_JOB 8

struct _PienaCrowdCache
{
  PienaScene *scene;
  GHashTable *squares;        /* of Square, by place */
  GHashTable *packed_sprites; /* by sprite */
  guint32 background;
  guint round;
};

typedef struct
{
  gint64 place;
  PienaRect rect;
  PienaOcclusionTile *tile; /* NULL until it is built */
  guint round;              /* in which it was last used */
} Square;

/* One frame's work. Squares are counted from the corner of `area`. */
typedef struct
{
  const PienaSceneState *state;
  const PienaView *view;
  const PienaPaintOptions *options;
  PienaRect area; /* map pixels: whole squares around the view */
  int columns, rows;
  Square **squares;
  Square *ahead; /* one just outside the view that is not built yet, or NULL */
  const PienaOcclusionActor **actors;
  guint *starts; /* where each square's actors begin, and at the end their number */

  const PienaPixels *pixels; /* the view's */
  PienaPixels unscaled;      /* of `area`; it has no data at a scale of 1 */
} Frame;

static void
free_square (gpointer data)
{
  Square *square = data;

  g_clear_pointer (&square->tile, piena_occlusion_tile_free);
  g_free (square);
}

static gboolean
is_touched (gpointer key, gpointer square, gpointer rect)
{
  return !rect || piena_rect_overlaps (((Square *) square)->rect, *(PienaRect *) rect);
}

static gboolean
is_unused (gpointer key, gpointer square, gpointer self)
{
  return ((Square *) square)->round != ((PienaCrowdCache *) self)->round;
}

static void
on_damaged (PienaCrowdCache *self, const PienaRect *rect)
{
  g_hash_table_foreach_remove (self->squares, is_touched, (gpointer) rect);
  if (!rect)
    g_hash_table_remove_all (self->packed_sprites);
}

PienaCrowdCache *
piena_crowd_cache_new (PienaScene *scene)
{
  PienaCrowdCache *self = g_new0 (PienaCrowdCache, 1);

  self->scene = g_object_ref (scene);
  self->squares = g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, free_square);
  self->packed_sprites = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) piena_packed_sprite_free);
  g_signal_connect_swapped (scene, "damaged", G_CALLBACK (on_damaged), self);
  return self;
}

void
piena_crowd_cache_free (PienaCrowdCache *self)
{
  g_signal_handlers_disconnect_by_data (self->scene, self);
  g_object_unref (self->scene);
  g_hash_table_unref (self->squares);
  g_hash_table_unref (self->packed_sprites);
  g_free (self);
}

static const PienaPackedSprite *
get_packed (PienaCrowdCache *self, const PienaTileFrame *tile_frame)
{
  PienaPackedSprite *packed =
      tile_frame->flipped ? g_hash_table_lookup (self->packed_sprites, tile_frame->flipped) : NULL;

  if (tile_frame->flipped && !packed)
    g_hash_table_insert (self->packed_sprites, tile_frame->flipped,
                         packed = piena_packed_sprite_new (tile_frame));
  return packed;
}

static Square *
get_square (PienaCrowdCache *self, PienaRect rect)
{
  gint64 place = (gint64) (rect.y / SIZE) * 0x100000401 + rect.x / SIZE;
  Square *square = g_hash_table_lookup (self->squares, &place);

  if (!square)
    {
      square = g_memdup2 (&(Square){ .place = place, .rect = rect }, sizeof (Square));
      g_hash_table_insert (self->squares, &square->place, square);
    }
  square->round = self->round;
  return square;
}

/* The columns and rows of the squares that @ink touches. */
static PienaRect
get_touched (const Frame *frame, PienaRect ink)
{
  PienaRect inside = piena_rect_intersect (ink, frame->area);
  int column = (inside.x - frame->area.x) / SIZE, row = (inside.y - frame->area.y) / SIZE;

  if (piena_rect_is_empty (inside))
    return PIENA_RECT (0, 0, 0, 0);
  return PIENA_RECT (column, row, (inside.x + inside.width - 1 - frame->area.x) / SIZE + 1 - column,
                     (inside.y + inside.height - 1 - frame->area.y) / SIZE + 1 - row);
}

/* A counting sort: the first pass finds where each square's actors end, and the second fills up to there. */
static void
deal_actors (Frame *frame, const PienaOcclusionActor *actors, guint n_actors)
{
  guint n_squares = frame->columns * frame->rows;

  frame->starts = g_new0 (guint, n_squares + 1);
  for (int pass = 0; pass < 2; pass++)
    {
      for (guint i = 0; i < n_actors; i++)
        {
          PienaRect touched = get_touched (frame, actors[i].ink);

          for (int row = touched.y; row < touched.y + touched.height; row++)
            for (int column = touched.x; column < touched.x + touched.width; column++)
              if (pass == 0)
                frame->starts[row * frame->columns + column]++;
              else
                frame->actors[--frame->starts[row * frame->columns + column]] = &actors[i];
        }
      for (guint i = 1; pass == 0 && i <= n_squares; i++)
        frame->starts[i] += frame->starts[i - 1];
      if (pass == 0)
        frame->actors = g_new (const PienaOcclusionActor *, frame->starts[n_squares] + 1);
    }
}

/* @pixels are the whole square's, but only those in @wanted come out right. */
static void
compose_square (const Frame *frame, guint index, const PienaPixels *pixels, PienaRect wanted)
{
  const Square *square = frame->squares[index];
  guint n_actors = frame->starts[index + 1] - frame->starts[index];
  PienaPixels to = piena_pixels_crop (pixels, wanted),
              from = piena_pixels_crop (&square->tile->picture, wanted);

  piena_pixels_copy (&to, &from);
  if (n_actors > 0
      && !piena_occlusion_tile_add_actors (square->tile, frame->state, pixels,
                                           frame->actors + frame->starts[index], n_actors))
    piena_paint (frame->state, pixels, &(PienaView){ square->rect.x, square->rect.y, SIZE, SIZE, 1 },
                 frame->options);
}

static void
build_tile (const Frame *frame, Square *square)
{
  if (square && !square->tile)
    square->tile =
        piena_occlusion_tile_new (frame->state, square->rect.x, square->rect.y, frame->options->background);
}

static void
draw_square (const Frame *frame, guint index)
{
  Square *square = frame->squares[index];

  build_tile (frame, square);
  if (frame->unscaled.data)
    {
      PienaPixels own =
          piena_pixels_crop (&frame->unscaled, PIENA_RECT (square->rect.x - frame->area.x,
                                                           square->rect.y - frame->area.y, SIZE, SIZE));

      compose_square (frame, index, &own, WHOLE);
      return;
    }

  PienaRect in_view = { square->rect.x - (int) frame->view->left, square->rect.y - (int) frame->view->top,
                        SIZE, SIZE };
  PienaPixels shown = piena_pixels_crop (frame->pixels, in_view);
  if (shown.width == SIZE && shown.height == SIZE)
    {
      compose_square (frame, index, &shown, WHOLE);
      return;
    }

  /* The view's edge cuts it, and actors are not clipped to that, so it is drawn somewhere else. */
  PienaPixels whole = piena_pixels_alloc (SIZE, SIZE);
  PienaRect wanted = { MAX (-in_view.x, 0), MAX (-in_view.y, 0), shown.width, shown.height };
  PienaPixels part = piena_pixels_crop (&whole, wanted);

  compose_square (frame, index, &whole, wanted);
  piena_pixels_copy (&shown, &part);
  g_free (whole.data);
}

/* Job 0 builds a tile ahead, and the others draw. */
static void
run_job (guint index, gpointer data)
{
  const Frame *frame = data;
  guint end = MIN (index * SQUARES_A_JOB, (guint) (frame->columns * frame->rows));

  if (index == 0)
    build_tile (frame, frame->ahead);
  else
    for (guint i = (index - 1) * SQUARES_A_JOB; i < end; i++)
      draw_square (frame, i);
}

/* Building one tile a frame around the view spares a moving camera a whole row of them at once. */
static Square *
find_ahead (PienaCrowdCache *self, const Frame *frame)
{
  Square *ahead = NULL;

  for (int row = -1; row <= frame->rows; row++)
    for (int column = -1; column <= frame->columns;
         column += row >= 0 && row < frame->rows ? frame->columns + 1 : 1)
      {
        Square *square = get_square (
            self, PIENA_RECT (frame->area.x + column * SIZE, frame->area.y + row * SIZE, SIZE, SIZE));

        if (!square->tile)
          ahead = square;
      }
  return ahead;
}

static void
scale_band (guint index, gpointer data)
{
  const Frame *frame = data;
  PienaRect band = { 0, (int) index * BAND_HEIGHT, frame->view->width, BAND_HEIGHT };
  PienaPixels to = piena_pixels_crop (frame->pixels, band);
  g_auto (PienaAxis) across = { 0 };
  g_auto (PienaAxis) down = { 0 };

  piena_axis_init (&across, frame->view->left, to.width, frame->view->scale, frame->state->display.smooth);
  piena_axis_init (&down, frame->view->top + band.y, to.height, frame->view->scale,
                   frame->state->display.smooth);

  PienaPixels from = piena_pixels_crop (&frame->unscaled, PIENA_RECT ((int) across.first - frame->area.x,
                                                                      (int) down.first - frame->area.y,
                                                                      across.count, down.count));
  piena_resample (&to, &from, &across, &down);
}

/* An occlusion tile holds nothing but pictures laid over each other. */
static gboolean
suits (const Frame *frame)
{
  const PienaSceneState *state = frame->state;

  for (guint i = 0; i < state->layers->len; i++)
    if (piena_scene_state_get_layer (state, i)->blend != CAIRO_OPERATOR_OVER)
      return FALSE;
  return (frame->options->background || piena_scene_state_has_depth_layer (state)) && !state->display.grid
         && !state->display.shapes && (gint64) frame->columns * frame->rows <= MAX_SQUARES
         && frame->view->scale >= MIN_SCALE;
}

static gboolean
paint_squares (PienaCrowdCache *self, const PienaPixels *pixels, const PienaView *view,
               const PienaPaintOptions *options)
{
  PienaRect seen = view->scale == 1 ? piena_view_get_rect (view, 0)
                                    : piena_rect_grow (piena_view_get_rect (view, PIENA_SPREAD), 2);
  Frame frame = { piena_scene_prepare (self->scene), view, options, .pixels = pixels };

  frame.columns = ((seen.x & (SIZE - 1)) + seen.width + SIZE - 1) / SIZE;
  frame.rows = ((seen.y & (SIZE - 1)) + seen.height + SIZE - 1) / SIZE;
  if (!suits (&frame))
    return FALSE;
  frame.area = PIENA_RECT (seen.x & -SIZE, seen.y & -SIZE, frame.columns * SIZE, frame.rows * SIZE);

  if (self->background != options->background)
    on_damaged (self, NULL);
  self->background = options->background;

  g_autofree PienaOcclusionActor *actors = g_new (PienaOcclusionActor, options->n_actors);
  for (guint i = 0; i < options->n_actors; i++)
    {
      const PienaPlacedActor *placed = &options->actors[i];
      PienaSpot feet = placed->actor->feet;

      actors[i] =
          (PienaOcclusionActor){ piena_actor_depth (feet, placed->actor->level),
                                 feet.pie - feet.na,
                                 placed->ink,
                                 (float) placed->actor->level,
                                 placed->is_raised,
                                 placed->actor->opacity >= 1 ? get_packed (self, placed->tile_art->frame)
                                                             : NULL,
                                 placed };
    }
  deal_actors (&frame, actors, options->n_actors);

  int n_squares = frame.columns * frame.rows;
  self->round++;
  frame.squares = g_new0 (Square *, n_squares);
  for (int i = 0; i < n_squares; i++)
    frame.squares[i] = get_square (self, PIENA_RECT (frame.area.x + i % frame.columns * SIZE,
                                                     frame.area.y + i / frame.columns * SIZE, SIZE, SIZE));
  frame.ahead = find_ahead (self, &frame);
  if (g_hash_table_size (self->squares) > (guint) n_squares + 4 * (frame.columns + frame.rows))
    g_hash_table_foreach_remove (self->squares, is_unused, self);

  if (view->scale != 1)
    frame.unscaled = piena_pixels_alloc (frame.area.width, frame.area.height);
  piena_parallel_for (1 + (n_squares + SQUARES_A_JOB - 1) / SQUARES_A_JOB, run_job, &frame);
  if (view->scale != 1)
    piena_parallel_for ((view->height + BAND_HEIGHT - 1) / BAND_HEIGHT, scale_band, &frame);

  g_free (frame.unscaled.data);
  g_free (frame.squares);
  g_free (frame.actors);
  g_free (frame.starts);
  return TRUE;
}

gboolean
piena_crowd_cache_paint (PienaCrowdCache *self, cairo_surface_t *target, const PienaView *view,
                         const PienaActorList *actors)
{
  if (actors->n_actors < MIN_CROWD)
    return FALSE;

  const PienaSceneState *state = piena_scene_prepare (self->scene);
  g_autoptr (GArray) placed = piena_actors_place (actors, state, view);
  PienaPaintOptions options = { .parts = PIENA_PART_ALL,
                                .background = actors->background,
                                .actors = (const PienaPlacedActor *) placed->data,
                                .n_actors = placed->len };
  PienaPixels pixels = piena_pixels_of_surface (target);

  g_return_val_if_fail (pixels.width == view->width && pixels.height == view->height, FALSE);
  cairo_surface_flush (target);
  if (!paint_squares (self, &pixels, view, &options))
    return FALSE;

  g_autoptr (GArray) silhouettes = piena_actors_list_areas (placed, view, TRUE);
  piena_paint_in_parallel (state, &pixels, view, &options, silhouettes);
  cairo_surface_mark_dirty (target);
  return TRUE;
}
