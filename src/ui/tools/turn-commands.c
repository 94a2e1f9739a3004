#include "ui/tools/turn-commands.h"

#include "edit/editor/selection.h"
#include "edit/turn/whole-map.h"
#include "ui/art/element-picker.h"
#include "ui/refactor/followers.h"
#include "ui/shell/commands.h"
#include "ui/shell/edits.h"

#include <glib/gi18n.h>

#define NOTICE "turn-map"
#define MAX_NAMED 5 /* elements in the notice */

static void
turn (PienaWindow *window, PienaPage *page, int quarters)
{
  g_autoptr (GError) error = NULL;

  if (!piena_toolbox_turn (piena_page_get_toolbox (page), quarters, &error))
    piena_window_say (window, error->message);
}

static void
turn_clockwise (PienaWindow *window, PienaPage *page)
{
  turn (window, page, 1);
}

static void
turn_back (PienaWindow *window, PienaPage *page)
{
  turn (window, page, 3);
}

static gboolean
has_things (PienaPage *page)
{
  const GArray *ids = piena_editor_get_objects (piena_page_get_editor (page));

  for (guint i = 0; i < ids->len; i++)
    {
      const PienaObject *object =
          piena_map_get_object (piena_page_get_map (page), g_array_index (ids, guint, i));

      if (object && object->tile)
        return TRUE;
    }
  return FALSE;
}

static void
element_picked (gpointer page, const GArray *tiles)
{
  g_autoptr (GError) error = NULL;

  if (piena_page_prepare_edit (page, PIENA_INTERRUPTING)
      && !piena_selection_swap_element (piena_page_get_editor (page), g_array_index (tiles, PienaTile, 0),
                                        &error))
    piena_window_say (piena_page_get_window (page), error->message);
}

static void
swap_element (PienaWindow *window, PienaPage *page)
{
  piena_pick_elements (page, &(PienaPick){ _ ("Swap Element"), _ ("_Swap"), .func = element_picked },
                       GTK_WIDGET (page));
}

static gboolean
has_background (PienaMap *map)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);

  for (guint i = 0; i < layers->len; i++)
    if (piena_layer_get_layer_type (layers->pdata[i]) == PIENA_LAYER_IMAGE)
      return TRUE;
  return FALSE;
}

/* Sentences on what a turn cannot do truly, or an empty text. */
static char *
describe_shortcomings (PienaMap *map, int quarters)
{
  g_auto (GStrv) labels = piena_map_list_inexact_turns (map, quarters);
  guint count = g_strv_length (labels);
  GString *text = g_string_new (NULL);
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < MIN (count, MAX_NAMED + 1); i++)
    g_string_append_printf (names, "%s%s", i ? ", " : "", i < MAX_NAMED ? labels[i] : "…");
  if (count > 0)
    g_string_append_printf (
        text,
        ngettext ("%u element has no picture for this side, and now blocks or joins otherwise: %s. ",
                  "%u elements have no picture for this side, and now block or join otherwise: %s. ", count),
        count, names->str);
  if (has_background (map))
    g_string_append (text, _ ("Painted backgrounds cannot be turned, and stay as they are."));
  return g_strchomp (g_string_free (text, FALSE));
}

static void
turn_map (PienaPage *page, int quarters)
{
  PienaHistory *history = piena_page_open_edit (page, _ ("Turn Map"), PIENA_INTERRUPTING);

  if (!history)
    return;

  PienaMap *map = piena_page_get_map (page);
  PienaCanvas *canvas = piena_page_get_canvas (page);
  PienaGrid old_grid = *piena_map_get_grid (map), grid;
  PienaTurn plan = piena_map_plan_turn (map, quarters, &grid);
  PienaCell middle = piena_turn_cell (plan, piena_grid_cell_at (&old_grid, piena_canvas_get_centre (canvas)));
  g_autofree char *shortcomings = describe_shortcomings (map, quarters);

  piena_editor_select_cells (piena_page_get_editor (page), NULL);
  piena_edit_turn_map (history, &grid, plan);
  piena_history_commit (history);
  piena_canvas_set_centre (canvas, piena_grid_project (&grid, piena_cell_centre (middle), 0));
  piena_page_withdraw_notice (page, NOTICE);
  if (*shortcomings)
    piena_page_show_notice (page, NOTICE, shortcomings, NULL, NULL);
  piena_followers_follow_cells (page, &old_grid, plan);
}

static void
turn_map_clockwise (PienaWindow *window, PienaPage *page)
{
  turn_map (page, 1);
}

static void
turn_map_back (PienaWindow *window, PienaPage *page)
{
  turn_map (page, 3);
}

#define OBJECTS "edit.objects canvas.objects"

static const PienaCommand commands[] = {
  { "turn-clockwise", N_ ("Turn Clock_wise"), OBJECTS, "v", .run = turn_clockwise },
  { "turn-counterclockwise", N_ ("Turn Countercloc_kwise"), OBJECTS, "<Shift>v", .run = turn_back },
  { "swap-element", N_ ("Swap Element…"), OBJECTS, NULL, swap_element, .enabled = has_things },
  { "turn-map-clockwise", N_ ("Turn Map Clock_wise"), "map.size", NULL, .run = turn_map_clockwise },
  { "turn-map-counterclockwise", N_ ("Turn Map Countercloc_kwise"), "map.size", NULL, .run = turn_map_back },
};

void
piena_turn_commands_attach (PienaWindow *window)
{
  piena_commands_add (window, commands, G_N_ELEMENTS (commands));
}
