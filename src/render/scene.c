#include "render/scene.h"

#include "render/index/damage.h"
#include "render/paint/painter.h"

/* Animations stand still in a view of more cells than this, where they are too small to see. */
#define MAX_ANIMATED_CELLS 100000

/* Their damage is gathered in this many parts of the view, each way. */
#define DAMAGE_PARTS 16

struct _PienaScene
{
  GObject parent_instance;
  PienaArt *art;
  PienaSceneState state;
  gint64 time;
  gboolean has_moved; /* some animation has left its first frame */
  PienaRect in_step;  /* where the last tick damaged what changed; elsewhere old frames may linger */
};

G_DEFINE_FINAL_TYPE (PienaScene, piena_scene, G_TYPE_OBJECT)

static guint damaged_signal;

static void
piena_scene_finalize (GObject *object)
{
  PienaScene *self = PIENA_SCENE (object);

  piena_scene_state_clear (&self->state);
  g_object_unref (self->art);
  G_OBJECT_CLASS (piena_scene_parent_class)->finalize (object);
}

static void
piena_scene_class_init (PienaSceneClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_scene_finalize;
  damaged_signal = g_signal_new ("damaged", PIENA_TYPE_SCENE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
piena_scene_init (PienaScene *self)
{
}

static void
damage (PienaScene *self, const PienaRect *rect)
{
  g_signal_emit (self, damaged_signal, 0, rect);
}

static void
on_map_changed (PienaScene *self, const PienaChange *change)
{
  g_autoptr (GArray) rects = g_array_new (FALSE, FALSE, sizeof (PienaRect));

  if (!piena_scene_state_follow (&self->state, change, rects))
    damage (self, NULL);
  else
    for (guint i = 0; i < rects->len; i++)
      damage (self, &g_array_index (rects, PienaRect, i));
}

static void
on_art_changed (PienaScene *self)
{
  piena_scene_state_forget (&self->state);
  damage (self, NULL);
}

PienaScene *
piena_scene_new (PienaMap *map, PienaArt *art)
{
  PienaScene *self = g_object_new (PIENA_TYPE_SCENE, NULL);
  gboolean follows_art = piena_art_can_follow (art);

  self->art = follows_art ? g_object_ref (art) : piena_art_snapshot (art);
  piena_scene_state_init (&self->state, map);
  g_signal_connect_object (map, "changed", G_CALLBACK (on_map_changed), self, G_CONNECT_SWAPPED);
  if (follows_art)
    g_signal_connect_object (art, "changed", G_CALLBACK (on_art_changed), self, G_CONNECT_SWAPPED);
  return self;
}

PienaMap *
piena_scene_get_map (PienaScene *self)
{
  return self->state.map;
}

PienaArt *
piena_scene_get_art (PienaScene *self)
{
  return self->art;
}

const PienaSceneState *
piena_scene_prepare (PienaScene *self)
{
  /* A tool may pick in the middle of an event, after it has taken its preview back. */
  piena_map_flush (self->state.map);
  piena_scene_state_update (&self->state, self->art, self->time);
  return &self->state;
}

const PienaDisplayOptions *
piena_scene_get_display_options (PienaScene *self)
{
  return &self->state.display;
}

static gboolean
is_below_ground (const PienaInterior *interior)
{
  return interior && interior->floor < 0;
}

static void
damage_interior (PienaScene *self, const PienaInterior *interior)
{
  if (!interior)
    return;

  PienaRect rect = piena_scene_state_get_reach (piena_scene_prepare (self), interior->area);
  if (!piena_rect_is_empty (rect))
    damage (self, &rect);
}

void
piena_scene_set_display_options (PienaScene *self, const PienaDisplayOptions *display)
{
  gboolean same_outside = piena_display_options_equal_outside (display, &self->state.display);

  if (same_outside && display->interior == self->state.display.interior)
    return;

  g_autoptr (PienaInterior) before = self->state.display.interior;
  self->state.display = *display;
  piena_interior_ref (display->interior);
  if (same_outside && !is_below_ground (before) && !is_below_ground (display->interior))
    {
      damage_interior (self, before);
      damage_interior (self, display->interior);
      return;
    }
  g_ptr_array_set_size (self->state.layers, 0);
  damage (self, NULL);
}

/* Animation */

typedef struct
{
  gint64 time;
  PienaRect visible, in_step;
  gboolean has_moved;
  int wait;
  PienaRect parts[DAMAGE_PARTS][DAMAGE_PARTS];
} Tick;

static gboolean
rect_contains (PienaRect outer, PienaRect inner)
{
  PienaRect shared = piena_rect_intersect (outer, inner);

  return shared.width == inner.width && shared.height == inner.height;
}

static void
note_animation (const PienaPiece *piece, gpointer data)
{
  const PienaTileArt *tile_art = piece->is_cliff ? piece->tile_art->cliff : piece->tile_art;
  Tick *tick = data;

  if (!tile_art || tile_art->n_frames < 2)
    return;

  PienaRect seen = piena_rect_intersect (piece->blit.box, tick->visible);
  int wait = piena_tile_art_get_wait (tile_art, tick->time);
  if (piena_rect_is_empty (seen))
    return;
  if (wait >= 0 && (tick->wait < 0 || wait < tick->wait))
    tick->wait = wait;
  if (tile_art->changed || (tick->has_moved && !rect_contains (tick->in_step, seen)))
    {
      PienaRect *part =
          &tick->parts[(gint64) (seen.y - tick->visible.y) * DAMAGE_PARTS / tick->visible.height]
                      [(gint64) (seen.x - tick->visible.x) * DAMAGE_PARTS / tick->visible.width];
      *part = piena_rect_union (*part, piece->blit.box);
    }
}

int
piena_scene_set_time (PienaScene *self, gint64 milliseconds, PienaRect visible)
{
  const PienaSceneState *state = piena_scene_prepare (self);
  const PienaGrid *grid = state->grid;

  if (state->tile_arts->animated->len > 0)
    visible = piena_rect_intersect (visible, piena_scene_get_bounds (self));
  if (state->tile_arts->animated->len > 0
      && 2.0 * visible.width * visible.height / grid->cell_width / grid->cell_height > MAX_ANIMATED_CELLS)
    return -1;

  self->time = MAX (milliseconds, 0);
  self->has_moved |= piena_tile_art_table_set_time (state->tile_arts, self->time);
  if (state->tile_arts->animated->len == 0)
    return -1;

  Tick tick = {
    .time = self->time, .visible = visible, .in_step = self->in_step, .has_moved = self->has_moved, .wait = -1
  };
  PienaRaster raster = piena_raster_of_rect (visible);

  piena_draw_list_walk (state, &(PienaDrawQuery){ .raster = &raster, .parts = PIENA_PART_ALL },
                        note_animation, &tick);
  self->in_step = visible;
  for (int y = 0; y < DAMAGE_PARTS; y++)
    for (int x = 0; x < DAMAGE_PARTS; x++)
      if (!piena_rect_is_empty (tick.parts[y][x]))
        damage (self, &tick.parts[y][x]);
  return tick.wait;
}

/* Bounds */

static void
unite_picture (const PienaIndexedObject *entry, gpointer bounds)
{
  if (entry->tile_art)
    *(PienaRect *) bounds = piena_rect_union (*(PienaRect *) bounds, entry->box);
}

PienaRect
piena_scene_get_bounds (PienaScene *self)
{
  const PienaSceneState *state = piena_scene_prepare (self);
  PienaRect bounds = { 0 };

  for (guint i = 0; i < state->layers->len; i++)
    {
      PienaSceneLayer *scene_layer = state->layers->pdata[i];
      PienaRect own = piena_scene_layer_get_bounds (scene_layer);

      if (state->display.shapes || scene_layer->n_shapes == 0)
        bounds = piena_rect_union (bounds, own);
      else if (!rect_contains (bounds, own))
        piena_scene_layer_foreach_in_rect (scene_layer, own, unite_picture, &bounds);
    }
  return bounds;
}

PienaRect
piena_scene_get_object_bounds (PienaScene *self, const PienaObject *object)
{
  const PienaSceneState *state = piena_scene_prepare (self);
  PienaLayer *layer = piena_map_get_layer (state->map, object->layer);

  return piena_object_get_box (object, state->tile_arts,
                               layer ? piena_layer_get_effect (layer).offset : PIENA_POINT (0, 0));
}

/* Drawing */

void
piena_scene_draw_parts (PienaScene *self, cairo_surface_t *target, const PienaView *view, PienaParts parts)
{
  g_return_if_fail (cairo_image_surface_get_width (target) == view->width
                    && cairo_image_surface_get_height (target) == view->height);

  const PienaSceneState *state = piena_scene_prepare (self);
  PienaPixels under = piena_pixels_of_surface (target);
  PienaPixels drawn = piena_pixels_alloc (view->width, view->height);

  piena_paint_in_parallel (state, &drawn, view,
                           &(PienaPaintOptions){ .parts = parts, .for_characters = parts != PIENA_PART_ALL },
                           NULL);
  cairo_surface_flush (target);
  for (int y = 0; y < view->height; y++)
    piena_span_over (piena_pixels_row (&under, y), piena_pixels_row (&drawn, y), view->width);
  cairo_surface_mark_dirty (target);
  g_free (drawn.data);
}

void
piena_scene_draw (PienaScene *self, cairo_surface_t *target, const PienaView *view)
{
  piena_scene_draw_parts (self, target, view, PIENA_PART_ALL);
}
