#include "ui/play/play.h"

#include "ui/play/session.h"
#include "ui/shell/commands.h"

#include <glib/gi18n.h>

/* What a page keeps from one time of playing to the next. */
#define PIENA_TYPE_PLAY_STATE (piena_play_state_get_type ())
G_DECLARE_FINAL_TYPE (PienaPlayState, piena_play_state, PIENA, PLAY_STATE, GObject)

struct _PienaPlayState
{
  GObject parent_instance;
  PienaPlayBar *bar; /* in the page's overlay; NULL until it is first needed */
  gboolean has_pointer;
  PienaPoint pointer; /* where it was last over the map */
};

G_DEFINE_FINAL_TYPE (PienaPlayState, piena_play_state, G_TYPE_OBJECT)

static void
piena_play_state_class_init (PienaPlayStateClass *klass)
{
}

static void
piena_play_state_init (PienaPlayState *self)
{
}

static gboolean
is_playing (PienaWindow *window, PienaPage *page)
{
  return page && piena_play_session_is_running (page);
}

static void
start (PienaPage *page, gboolean skips_spawn)
{
  PienaPlayState *state = piena_page_get_feature (page, PIENA_TYPE_PLAY_STATE);

  if (!state->bar)
    state->bar = piena_play_bar_new (page);
  piena_play_session_start (page, state->bar, state->has_pointer ? &state->pointer : NULL, skips_spawn);
}

static void
play (PienaWindow *window, PienaPage *page)
{
  if (piena_play_session_is_running (page))
    piena_canvas_set_mode (piena_page_get_canvas (page), NULL, NULL);
  else
    start (page, FALSE);
}

static void
play_here (PienaWindow *window, PienaPage *page)
{
  start (page, TRUE);
}

/* The pointer has left the canvas by the time that an item of its menu is chosen. */
static void
remember_pointer (PienaWindow *window)
{
  PienaPage *page = piena_window_get_page (window);
  PienaPoint pointer;

  if (!page || piena_play_session_is_running (page)
      || !piena_canvas_get_pointer (piena_page_get_canvas (page), &pointer))
    return;

  PienaPlayState *state = piena_page_get_feature (page, PIENA_TYPE_PLAY_STATE);
  state->has_pointer = TRUE;
  state->pointer = pointer;
}

static void
page_added (PienaWindow *window, PienaPage *page)
{
  piena_page_add_feature (page, g_object_new (PIENA_TYPE_PLAY_STATE, NULL));
}

void
piena_play_attach (PienaWindow *window)
{
  static const PienaCommand commands[] = {
    { "play", N_ ("Pla_y"), "map.play", "F5", play, .checked = is_playing, .flags = PIENA_COMMAND_READS },
    { "play-here", N_ ("Play From _Here"), "map.play canvas.play", "<Shift>F5", .run = play_here },
  };

  piena_commands_add (window, commands, G_N_ELEMENTS (commands));
  gtk_box_append (piena_window_get_bar (window, PIENA_BAR_END),
                  piena_commands_make_toggle (window, "win.play", "piena-play-symbolic"));
  g_signal_connect (window, "page-added", G_CALLBACK (page_added), NULL);
  piena_window_follow (window, "pointer-moved", G_CALLBACK (remember_pointer), window);
}
