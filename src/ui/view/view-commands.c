#include "ui/view/view-commands.h"

#include "ui/shell/commands.h"
#include "ui/view/cutaway.h"
#include "ui/view/minimap.h"
#include "ui/view/modes.h"
#include "ui/view/numbers.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

/* Both show on art of any brightness. */
#define GRID_ON_LIGHT 0x000000
#define GRID_ON_DARK 0xc8d0d8

static void
zoom_in (PienaWindow *window, PienaPage *page)
{
  piena_canvas_step_zoom (piena_page_get_canvas (page), 1);
}

static void
zoom_out (PienaWindow *window, PienaPage *page)
{
  piena_canvas_step_zoom (piena_page_get_canvas (page), -1);
}

static void
zoom_normal (PienaWindow *window, PienaPage *page)
{
  piena_canvas_set_zoom (piena_page_get_canvas (page), 1);
}

static void
zoom_fit (PienaWindow *window, PienaPage *page)
{
  piena_canvas_fit (piena_page_get_canvas (page));
}

static void
focus_canvas (PienaWindow *window, PienaPage *page)
{
  gtk_widget_grab_focus (GTK_WIDGET (piena_page_get_canvas (page)));

  /* What is entered next in the same field is a step of its own. */
  piena_history_seal (piena_page_get_history (page));
}

static void
update_look (PienaWindow *window)
{
  PienaPage *page = piena_window_get_page (window);

  if (!page)
    return;

  GSettings *settings = piena_window_get_settings (window);
  PienaLayer *layer = piena_editor_get_layer (piena_page_get_editor (page));
  PienaDisplayOptions display = *piena_scene_get_display_options (piena_page_get_scene (page));
  const PienaCanvasMode *mode = piena_canvas_get_mode (piena_page_get_canvas (page));
  gboolean aids = !mode || !mode->hides_aids;
  guint32 alpha = g_settings_get_int (settings, "grid-strength") * 255 / 100;
  guint32 grid = alpha << 24 | (piena_widget_is_dark (GTK_WIDGET (window)) ? GRID_ON_DARK : GRID_ON_LIGHT);

  display.smooth = g_settings_get_boolean (settings, "smooth");
  display.grid = aids && g_settings_get_boolean (settings, "show-grid") ? grid : 0;
  display.shapes = aids && g_settings_get_boolean (settings, "show-hotspots");
  display.focus_layer =
      aids && layer && g_settings_get_boolean (settings, "dim-layers") ? piena_layer_get_id (layer) : 0;
  display.storey = aids ? piena_editor_get_level (piena_page_get_editor (page)) : 0;
  display.hides_above = aids && !piena_editor_is_whole (piena_page_get_editor (page));
  piena_scene_set_display_options (piena_page_get_scene (page), &display);
  gtk_widget_queue_draw (GTK_WIDGET (piena_page_get_canvas (page)));
}

static void
draw_overlay (PienaPage *page, cairo_t *cr)
{
  PienaWindow *window = PIENA_WINDOW (gtk_widget_get_root (GTK_WIDGET (page)));
  const GArray *selected = piena_editor_get_objects (piena_page_get_editor (page));
  const PienaCanvasMode *mode = piena_canvas_get_mode (piena_page_get_canvas (page));

  if (g_settings_get_boolean (piena_window_get_settings (window), "show-numbers"))
    piena_numbers_draw (page, cr);
  if (g_settings_get_boolean (piena_window_get_settings (window), "show-labels")
      && !(mode && mode->hides_aids))
    piena_canvas_draw_labels (piena_page_get_canvas (page), cr,
                              selected->len ? g_array_index (selected, guint, 0) : 0);
}

static void
page_added (PienaWindow *window, PienaPage *page)
{
  g_settings_bind (piena_window_get_settings (window), "animate", piena_page_get_canvas (page), "animate",
                   G_SETTINGS_BIND_GET);

  /* Labels lie over the lines that other features draw. */
  g_signal_connect_object (piena_page_get_canvas (page), "draw-overlay", G_CALLBACK (draw_overlay), page,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

/* The state of "win.view" lets other programs point at the map: where the origin is in the window, and the
 * zoom. */
static void
publish_view (PienaWindow *window)
{
  PienaPage *page = piena_window_get_page (window);
  PienaCanvas *canvas = page ? piena_page_get_canvas (page) : NULL;
  graphene_point_t corner = { 0, 0 }, origin = { 0, 0 };
  double zoom = 0;

  if (canvas && gtk_widget_get_width (GTK_WIDGET (canvas)) > 0
      && gtk_widget_compute_point (GTK_WIDGET (canvas), GTK_WIDGET (window), &origin, &corner))
    {
      origin = piena_canvas_to_widget (canvas, PIENA_POINT (0, 0));
      zoom = piena_canvas_get_zoom (canvas);
    }
  g_simple_action_set_state (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (window), "view")),
      g_variant_new ("(ddd)", (double) corner.x + origin.x, (double) corner.y + origin.y, zoom));
}

/* Only the canvas moves the view. */
static void
keep_state (GSimpleAction *action, GVariant *value, gpointer window)
{
}

void
piena_view_attach (PienaWindow *window)
{
  static const PienaCommand commands[] = {
    { "zoom-in", N_ ("Zoom _In"), "view.zoom", "<Control>plus <Control>equal <Control>KP_Add", zoom_in,
      .flags = PIENA_COMMAND_READS },
    { "zoom-out", N_ ("Zoom _Out"), "view.zoom", "<Control>minus <Control>KP_Subtract", zoom_out,
      .flags = PIENA_COMMAND_READS },
    { "zoom-normal", N_ ("_Actual Size"), "view.zoom", "<Control>0 <Control>KP_0", zoom_normal,
      .flags = PIENA_COMMAND_READS },
    { "zoom-fit", N_ ("_Fit Map in View"), "view.zoom", "<Control>slash <Control>KP_Divide", zoom_fit,
      .flags = PIENA_COMMAND_READS },
    { "focus-map", N_ ("Move the Focus to the Map"), NULL, "<Control>m", focus_canvas,
      .flags = PIENA_COMMAND_READS },
  };
  static const GActionEntry actions[] = {
    { .name = "view", .activate = keep_state, .state = "(0.0, 0.0, 0.0)", .change_state = keep_state }
  };
  GtkBox *bar = piena_window_get_bar (window, PIENA_BAR_END);

  piena_commands_add_setting (window, "show-grid", _ ("_Grid"), "view.grid", "<Control>g");
  piena_commands_add_setting (window, "show-numbers", _ ("Cell _Numbers and Axes"), "view.grid",
                              "<Control><Alt>g");
  piena_commands_add_setting (window, "show-hotspots", _ ("_Hotspots and Shapes"), "view.grid", NULL);
  piena_commands_add_setting (window, "show-labels", _ ("Names of _Objects"), "view.grid", "<Control><Alt>n");
  piena_commands_add_setting (window, "dim-layers", _ ("_Dim Other Layers"), "view.look", "h");
  piena_commands_add (window, commands, G_N_ELEMENTS (commands));
  piena_cutaway_attach (window);
  piena_commands_add_setting (window, "animate", _ ("Ani_mations"), "view.look", NULL);
  piena_commands_add_setting (window, "smooth", _ ("_Smooth Enlarged Art"), "view.look", NULL);
  piena_commands_add_setting (window, "show-panels", _ ("_Panels"), "view.panels", "Tab F9");
  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
  gtk_box_append (bar, piena_commands_make_toggle (window, "win.show-grid", "piena-grid-symbolic"));
  gtk_box_append (bar, piena_commands_make_button (window, "win.zoom-fit", "zoom-fit-best-symbolic"));
  piena_window_add_panel (window, PIENA_DOCK_UPPER_RIGHT, piena_minimap_new (window), _ ("Minimap"));

  piena_modes_keep_keys (window);
  g_signal_connect (window, "page-added", G_CALLBACK (page_added), NULL);
  g_signal_connect_object (piena_window_get_settings (window), "changed", G_CALLBACK (update_look), window,
                           G_CONNECT_SWAPPED);
  piena_window_follow (window, "page-changed layer-changed mode-changed notify::is-active",
                       G_CALLBACK (update_look), window);
  piena_window_follow (window, "page-changed view-changed", G_CALLBACK (publish_view), window);
}
