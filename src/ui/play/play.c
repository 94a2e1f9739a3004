/* The commands that start and stop playing. */
#include "ui/features.h"
#include "ui/play/session.h"
#include "ui/shell/commands.h"

#include <glib/gi18n.h>

static gboolean
is_playing (PienaWindow *window, PienaPage *page)
{
  return page && piena_play_session_is_running (page);
}

static void
play (PienaWindow *window, PienaPage *page)
{
  if (piena_play_session_is_running (page))
    piena_canvas_set_mode (piena_page_get_canvas (page), NULL, NULL);
  else
    piena_play_session_start (window, page, FALSE);
}

static void
play_here (PienaWindow *window, PienaPage *page)
{
  piena_play_session_start (window, page, TRUE);
}

/* The pointer has left the canvas by the time that an item of its menu is chosen. */
static void
remember_pointer (PienaWindow *window)
{
  PienaPage *page = piena_window_get_page (window);

  if (page)
    piena_play_session_note_pointer (page);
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
  piena_window_follow (window, "pointer-moved", G_CALLBACK (remember_pointer), window);
}
