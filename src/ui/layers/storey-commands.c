#include "ui/layers/storey-commands.h"

#include "edit/editor/storeys.h"
#include "ui/layers/storey-bar.h"
#include "ui/shell/commands.h"

#include <glib/gi18n.h>

static void
add (PienaWindow *window, PienaPage *page, int step)
{
  g_autoptr (GError) error = NULL;

  if (!piena_storeys_add (piena_page_get_editor (page), step, &error))
    piena_window_say (window, error->message);
}

static void
add_above (PienaWindow *window, PienaPage *page)
{
  add (window, page, 1);
}

static void
add_below (PienaWindow *window, PienaPage *page)
{
  add (window, page, -1);
}

static gboolean
has_storeys (PienaPage *page)
{
  PienaEditor *editor = piena_page_get_editor (page);

  return piena_storeys_find_next (editor, 1, NULL) || piena_storeys_find_next (editor, -1, NULL);
}

static gboolean
can_go_up (PienaPage *page)
{
  return piena_storeys_find_next (piena_page_get_editor (page), 1, NULL);
}

static gboolean
can_go_down (PienaPage *page)
{
  PienaEditor *editor = piena_page_get_editor (page);

  return piena_storeys_find_next (editor, -1, NULL) || (piena_editor_is_whole (editor) && can_go_up (page));
}

/* Going down on the lowest storey of a map that shows whole takes away what is above it. */
static void
go (PienaPage *page, int step)
{
  PienaEditor *editor = piena_page_get_editor (page);
  double level = piena_editor_get_level (editor);

  piena_storeys_find_next (editor, step, &level);
  piena_storeys_go_to (editor, level);
}

static void
go_up (PienaWindow *window, PienaPage *page)
{
  go (page, 1);
}

static void
go_down (PienaWindow *window, PienaPage *page)
{
  go (page, -1);
}

static gboolean
is_whole (PienaWindow *window, PienaPage *page)
{
  return piena_editor_is_whole (piena_page_get_editor (page));
}

static void
toggle_whole (PienaWindow *window, PienaPage *page)
{
  piena_editor_set_whole (piena_page_get_editor (page), !is_whole (window, page));
}

void
piena_storey_commands_attach (PienaWindow *window)
{
  static const PienaCommand commands[] = {
    { "add-storey-above", N_ ("Add Storey _Above"), "storey.add", NULL, .run = add_above },
    { "add-storey-below", N_ ("Add Storey _Below"), "storey.add", NULL, .run = add_below },
    { "storey-up", N_ ("Go _Up a Storey"), "storey.go", "<Shift>Page_Up", go_up, .enabled = can_go_up },
    { "storey-down", N_ ("Go _Down a Storey"), "storey.go", "<Shift>Page_Down", go_down,
      .enabled = can_go_down },
    { "all-storeys", N_ ("_Show All Storeys"), "storey.go", "<Shift>Home", toggle_whole, has_storeys,
      .checked = is_whole },
  };

  piena_commands_add (window, commands, G_N_ELEMENTS (commands));
  piena_storey_bar_attach (window);
}
