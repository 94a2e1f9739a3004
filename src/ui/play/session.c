#include "ui/play/session.h"

#include "play/walk/probe.h"
#include "ui/logic/other-map.h"
#include "ui/play/played-map.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>
#include <math.h>

#define LONGEST_FRAME 0.25 /* seconds; after a stall the world does not leap */
#define IDLE_FRAME 120000  /* microseconds between frames while nobody walks, for those animated in place */
#define CAMERA_RATE 7.0    /* the camera makes up all but 1/e of its distance in 1/7 second */

typedef struct
{
  PienaWindow *window;
  PienaPage *page; /* NULL once it has ended */
  PienaCanvas *canvas;
  PienaPlayBar *bar;
  PienaPlayedMap *played;
  PienaObject *departure; /* the teleport whose map is to be opened */
  gboolean is_loading;

  PienaPoint centre; /* the view to go back to */
  double zoom;
  gboolean follows;
  guint keys; /* a bit for each of `steering` that is held */
  guint tick;
  gint64 last_frame, last_drawn, frame_began;
  gboolean points_at_thing;
} Session;

static const struct
{
  guint keyval;
  int x, y;
} steering[] = {
  { GDK_KEY_Up, 0, -1 }, { GDK_KEY_Down, 0, 1 }, { GDK_KEY_Left, -1, 0 }, { GDK_KEY_Right, 1, 0 },
  { GDK_KEY_w, 0, -1 },  { GDK_KEY_s, 0, 1 },    { GDK_KEY_a, -1, 0 },    { GDK_KEY_d, 1, 0 },
};

static void
clear_session (gpointer data)
{
  piena_object_unref (((Session *) data)->departure);
}

static PienaWorld *
get_world (Session *self)
{
  return piena_played_map_get_world (self->played);
}

/* The point to have in the middle of the view: the player's chest. */
static PienaPoint
locate_player (Session *self)
{
  const PienaWalker *player = piena_world_get_player (get_world (self));

  return piena_grid_project (piena_map_get_grid (piena_world_get_scenery (get_world (self))), player->feet,
                             player->level + 1);
}

static void
redraw (Session *self)
{
  gtk_widget_queue_draw (GTK_WIDGET (self->canvas));
}

static void
report (const PienaReport *report, gpointer data)
{
  Session *self = data;
  g_autofree char *text = piena_report_describe (report, piena_world_get_scenery (get_world (self)));

  piena_play_bar_log (self->bar, text);
  if (report->type == PIENA_REPORT_DEPART && !self->departure)
    self->departure = piena_object_ref ((PienaObject *) report->object);
  self->follows |= report->type == PIENA_REPORT_TELEPORT;
  redraw (self);
}

static void
crowd_changed (Session *self)
{
  piena_world_set_extras (get_world (self), piena_play_bar_get_crowd (self->bar));
  redraw (self);
}

/* After the player has been put on the map. */
static void
show_played_map (Session *self, double zoom)
{
  piena_played_map_follow_player (self->played);
  piena_canvas_show_scene (self->canvas, piena_played_map_get_scene (self->played));
  piena_canvas_set_view (self->canvas, locate_player (self), zoom);
  crowd_changed (self);
}

static void
arrive (Session *self, PienaMap *map, const PienaObject *teleport, GError **error)
{
  PienaPlayedMap *played = piena_played_map_new (map, piena_page_get_art (self->page), report, self, error);
  PienaPlace place;

  if (!played)
    return;

  const PienaObjectIndex *logic = piena_world_get_object_index (piena_played_map_get_world (played));
  if (piena_object_index_find_arrival (logic, teleport, &place)
      && piena_walk_grid_can_stand (piena_object_index_get_walk (logic), place))
    {
      PIENA_SWAP (self->played, played);
      piena_world_start_at (get_world (self), place);
      piena_other_map_set_shown (
          self->page, !piena_other_map_is_own (self->page, piena_object_get_target_map (teleport)));
      show_played_map (self, piena_canvas_get_zoom (self->canvas));
    }
  else
    report (&(PienaReport){ .type = PIENA_REPORT_DANGLE, .object = teleport }, self);
  piena_played_map_free (played);
}

static void
other_loaded (PienaMap *map, const GError *error, gpointer data)
{
  Session *self = data;
  g_autoptr (PienaObject) teleport = g_steal_pointer (&self->departure);
  g_autoptr (GError) failure = error ? g_error_copy (error) : NULL;

  self->is_loading = FALSE;
  if (self->page && map)
    arrive (self, map, teleport, &failure);
  if (self->page && failure)
    piena_play_bar_log (self->bar, failure->message);
  g_rc_box_release_full (self, clear_session);
}

static void
follow_player (Session *self, double seconds)
{
  PienaPoint from = piena_canvas_get_centre (self->canvas), to = locate_player (self);
  double gap = hypot (to.x - from.x, to.y - from.y) * piena_canvas_get_zoom (self->canvas);
  double left =
      gap < 1 || gap > gtk_widget_get_width (GTK_WIDGET (self->canvas)) ? 0 : exp (-CAMERA_RATE * seconds);

  /* Once it has caught up, the view is the user's to pan. */
  self->follows = left > 0;
  piena_canvas_set_centre (self->canvas,
                           PIENA_POINT (to.x + (from.x - to.x) * left, to.y + (from.y - to.y) * left));
}

static gboolean
tick (GtkWidget *canvas, GdkFrameClock *clock, gpointer data)
{
  Session *self = data;
  gint64 now = gdk_frame_clock_get_frame_time (clock);
  double seconds =
      self->last_frame ? MIN ((double) (now - self->last_frame) / G_USEC_PER_SEC, LONGEST_FRAME) : 0;

  self->last_frame = now;
  if (self->departure)
    {
      if (!self->is_loading)
        {
          self->is_loading = TRUE;
          piena_other_map_load (self->window, piena_object_get_target_map (self->departure),
                                piena_page_get_art (self->page), other_loaded, g_rc_box_acquire (self));
        }
      return G_SOURCE_CONTINUE;
    }

  gint64 began = g_get_monotonic_time ();
  gboolean moved = piena_world_advance (get_world (self), seconds);
  piena_played_map_follow_player (self->played);
  if (self->follows || piena_world_get_player (get_world (self))->moving)
    follow_player (self, seconds);
  if (moved || self->follows || began - self->last_drawn > IDLE_FRAME)
    {
      self->frame_began = self->last_drawn = began;
      redraw (self);
    }
  return G_SOURCE_CONTINUE;
}

static gboolean
paint (gpointer data, cairo_surface_t *frame, const PienaView *view)
{
  Session *self = data;
  gboolean has_overlay = FALSE;

  g_signal_emit_by_name (self->canvas, "needs-pixels", &has_overlay);
  return piena_played_map_paint (self->played, frame, view, piena_canvas_get_background (self->canvas),
                                 has_overlay);
}

static void
compose (Session *self, cairo_surface_t *frame, const PienaView *view)
{
  piena_played_map_compose (self->played, frame, view, piena_canvas_get_background (self->canvas));
}

static void
draw_overlay (Session *self, cairo_t *cr)
{
  PienaPoint pointer;
  gboolean has_pointer = piena_canvas_get_pointer (self->canvas, &pointer);
  gboolean at_thing = piena_played_map_light_up (self->played, cr, has_pointer ? &pointer : NULL,
                                                 piena_canvas_get_zoom (self->canvas));

  if (at_thing != self->points_at_thing)
    gtk_widget_set_cursor_from_name (GTK_WIDGET (self->canvas), at_thing ? "pointer" : NULL);
  self->points_at_thing = at_thing;
  if (self->frame_began)
    piena_play_bar_count_frame (self->bar, g_get_monotonic_time () - self->frame_began);
  self->frame_began = 0;
}

static void
press (gpointer data, const PienaPointer *pointer)
{
  Session *self = data;

  if (pointer->button == PIENA_BUTTON_PRIMARY && !self->departure)
    piena_played_map_click (self->played, pointer->point);
}

static void
motion (gpointer data, const PienaPointer *pointer)
{
  redraw (data);
}

static void
steer (Session *self, guint keys)
{
  int x = 0, y = 0;

  self->keys = keys;
  for (guint i = 0; i < G_N_ELEMENTS (steering); i++)
    if (keys & 1U << i)
      {
        x += steering[i].x;
        y += steering[i].y;
      }

  PienaCell step = { CLAMP (y + x, -1, 1), CLAMP (y - x, -1, 1) };
  piena_world_steer (get_world (self), x || y ? (int) piena_step_direction (step) : -1);
}

/* A key that is let go elsewhere is never heard of. */
static void
let_go (Session *self)
{
  steer (self, 0);
}

static gboolean
key (gpointer data, guint keyval, PienaModifiers modifiers, gboolean pressed)
{
  Session *self = data;

  if (pressed && modifiers & (PIENA_MOD_CTRL | PIENA_MOD_ALT))
    return FALSE;
  if (keyval == GDK_KEY_Return || keyval == GDK_KEY_KP_Enter)
    {
      if (pressed && !self->departure)
        piena_world_use_nearby (get_world (self));
      return TRUE;
    }
  for (guint i = 0; i < G_N_ELEMENTS (steering); i++)
    if (steering[i].keyval == gdk_keyval_to_lower (keyval))
      {
        steer (self, pressed ? self->keys | 1U << i : self->keys & ~(1U << i));
        return TRUE;
      }
  return FALSE;
}

static void
end (gpointer data)
{
  Session *self = data;

  gtk_widget_remove_tick_callback (GTK_WIDGET (self->canvas), self->tick);
  g_signal_handlers_disconnect_by_data (self->canvas, self);
  g_signal_handlers_disconnect_by_data (self->window, self);
  g_signal_handlers_disconnect_by_data (self->bar, self);
  piena_play_bar_hide (self->bar);
  gtk_widget_set_cursor (GTK_WIDGET (self->canvas), NULL);
  piena_other_map_set_shown (self->page, FALSE);
  piena_canvas_set_view (self->canvas, self->centre, self->zoom);
  g_clear_pointer (&self->played, piena_played_map_free);
  self->page = NULL;
  g_rc_box_release_full (self, clear_session);
}

static const PienaCanvasMode mode = {
  .hint = N_ ("Click or use the arrow keys to walk. Escape stops playing."),
  .press = press,
  .motion = motion,
  .key = key,
  .paint = paint,
  .end = end,
  .hides_aids = TRUE,
};

gboolean
piena_play_session_is_running (PienaPage *page)
{
  return piena_canvas_get_mode (piena_page_get_canvas (page)) == &mode;
}

double
piena_play_session_get_storey (PienaPage *page)
{
  return piena_played_map_get_storey (
      ((Session *) piena_canvas_get_mode_data (piena_page_get_canvas (page)))->played);
}

/* The place at @point on the storey that is being edited, whatever is above it. */
static PienaPlace
pick_start (Session *self, PienaPoint point)
{
  PienaWalkGrid *walk = piena_object_index_get_walk (piena_world_get_object_index (get_world (self)));
  double storey = piena_editor_get_level (piena_page_get_editor (self->page));

  return piena_walk_grid_pick (walk, point,
                               piena_scene_pick_ground (piena_played_map_get_scene (self->played), point),
                               piena_walk_floor_is_above_storey, &storey);
}

static void
place_player (Session *self, const PienaPoint *pointer, gboolean skips_spawn)
{
  PienaRect visible = piena_canvas_get_visible (self->canvas);
  gboolean in_view =
      pointer && piena_rect_overlaps (visible, PIENA_RECT ((int) pointer->x, (int) pointer->y, 1, 1));

  if (!skips_spawn && piena_world_start_at_spawn (get_world (self)))
    return;
  if (!piena_world_start_at (get_world (self), pick_start (self, in_view ? *pointer : self->centre)))
    piena_play_bar_log (self->bar, _ ("No cell near here can be walked on"));
}

void
piena_play_session_start (PienaPage *page, PienaPlayBar *bar, const PienaPoint *pointer, gboolean skips_spawn)
{
  PienaWindow *window = piena_page_get_window (page);

  piena_canvas_keep_edit (piena_page_get_canvas (page));

  g_autoptr (PienaMap) map = piena_history_copy_map (piena_page_get_history (page));
  g_autoptr (GError) error = NULL;
  Session *self = g_rc_box_new0 (Session);

  self->played = piena_played_map_new (map, piena_page_get_art (page), report, self, &error);
  if (!self->played)
    {
      piena_prompt_error (GTK_WIDGET (window), _ ("There is no character to play with"), error);
      g_rc_box_release (self);
      return;
    }
  self->window = window;
  self->page = page;
  self->canvas = piena_page_get_canvas (page);
  piena_canvas_set_mode (self->canvas, &mode, self);
  self->centre = piena_canvas_get_centre (self->canvas);
  self->zoom = piena_canvas_get_zoom (self->canvas);
  self->bar = bar;
  piena_play_bar_show (bar);
  place_player (self, pointer, skips_spawn);
  show_played_map (self, self->zoom);

  self->tick = gtk_widget_add_tick_callback (GTK_WIDGET (self->canvas), tick, self, NULL);
  g_signal_connect_swapped (self->canvas, "compose", G_CALLBACK (compose), self);
  g_signal_connect_swapped (self->canvas, "draw-overlay", G_CALLBACK (draw_overlay), self);
  g_signal_connect_swapped (self->canvas, "notify::has-focus", G_CALLBACK (let_go), self);
  g_signal_connect_swapped (window, "notify::is-active", G_CALLBACK (let_go), self);
  g_signal_connect_swapped (self->bar, "crowd-changed", G_CALLBACK (crowd_changed), self);
}
