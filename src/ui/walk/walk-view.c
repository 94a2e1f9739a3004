/* Chooses the overlay of a window's pages. It shows previews too, so that one sees what an edit will block.
 */
#include "ui/features.h"
#include "ui/logic/background-check.h"
#include "ui/logic/other-map.h"
#include "ui/shell/commands.h"
#include "ui/walk/walk-overlay.h"

#include <glib/gi18n.h>

#define CHOICE "piena-overlay"
#define LEGEND "piena-legend"

static PienaOverlayType
get_choice (PienaWindow *window)
{
  return GPOINTER_TO_INT (g_object_get_data (G_OBJECT (window), CHOICE));
}

static PienaOverlayType
get_shown (PienaWindow *window, PienaPage *page)
{
  PienaLayer *layer = piena_editor_get_layer (piena_page_get_editor (page));

  if (get_choice (window) == PIENA_OVERLAY_NONE && layer
      && piena_layer_get_layer_type (layer) == PIENA_LAYER_WALK && piena_layer_get_effect (layer).visible
      && !piena_canvas_get_mode (piena_page_get_canvas (page)))
    return PIENA_OVERLAY_PAINT;
  return get_choice (window);
}

static void
redraw (PienaWindow *window)
{
  PienaPage *page = piena_window_get_page (window);

  if (page)
    gtk_widget_queue_draw (GTK_WIDGET (piena_page_get_canvas (page)));
}

static void
map_changed (PienaWindow *window)
{
  PienaPage *page = piena_window_get_page (window);

  if (page && get_shown (window, page) != PIENA_OVERLAY_NONE)
    redraw (window);
}

static gboolean
draw_again (GtkWidget *canvas, GdkFrameClock *clock, gpointer data)
{
  gtk_widget_queue_draw (canvas);
  return G_SOURCE_REMOVE;
}

static void
compose (PienaPage *page, cairo_surface_t *frame, const PienaView *view, PienaCanvas *canvas)
{
  PienaLayer *layer = piena_editor_get_layer (piena_page_get_editor (page));
  PienaMap *map = piena_page_get_map (page);
  PienaWalkOverlay overlay = {
    .type = get_shown (PIENA_WINDOW (gtk_widget_get_root (GTK_WIDGET (page))), page),
    .walk = g_object_get_data (G_OBJECT (page), "piena-walk"),
    .area = piena_grid_get_area (piena_map_get_grid (map)),
    .regions = piena_background_check_get_regions (piena_background_check_get (page)),
    .ui_scale = gtk_widget_get_scale_factor (GTK_WIDGET (canvas)),
  };

  if (overlay.type == PIENA_OVERLAY_NONE || piena_other_map_is_shown (page))
    return;
  if (overlay.type == PIENA_OVERLAY_PAINT)
    overlay.paint = piena_layer_get_cells (layer);

  cairo_surface_t *legend = cairo_recording_surface_create (CAIRO_CONTENT_COLOR_ALPHA, NULL);
  g_object_set_data_full (G_OBJECT (canvas), LEGEND, legend, (GDestroyNotify) cairo_surface_destroy);
  if (!piena_walk_overlay_draw (&overlay, frame, view, legend))
    gtk_widget_add_tick_callback (GTK_WIDGET (canvas), draw_again, NULL, NULL);
}

/* Over the cell numbers and arrows, which are drawn after the marks. */
static void
draw_legend (PienaCanvas *canvas, cairo_t *cr)
{
  g_autoptr (cairo_surface_t) legend = g_object_steal_data (G_OBJECT (canvas), LEGEND);

  if (!legend)
    return;
  cairo_identity_matrix (cr);
  cairo_set_source_surface (cr, legend, 0, 0);
  cairo_paint (cr);
}

static void
page_added (PienaWindow *window, PienaPage *page)
{
  g_object_set_data_full (G_OBJECT (page), "piena-walk", piena_walk_grid_new (piena_page_get_map (page)),
                          g_object_unref);
  g_signal_connect_object (piena_page_get_canvas (page), "compose", G_CALLBACK (compose), page,
                           G_CONNECT_SWAPPED);
  g_signal_connect_after (piena_page_get_canvas (page), "draw-overlay", G_CALLBACK (draw_legend), NULL);
}

/* One at a time: each covers every cell. */
static void
toggle (PienaWindow *window, PienaOverlayType type)
{
  g_object_set_data (G_OBJECT (window), CHOICE,
                     GINT_TO_POINTER (get_choice (window) == type ? PIENA_OVERLAY_NONE : type));
  redraw (window);
}

static void
toggle_passability (PienaWindow *window, PienaPage *page)
{
  toggle (window, PIENA_OVERLAY_PASSABILITY);
}

static void
toggle_kinds (PienaWindow *window, PienaPage *page)
{
  toggle (window, PIENA_OVERLAY_KINDS);
}

static void
toggle_regions (PienaWindow *window, PienaPage *page)
{
  toggle (window, PIENA_OVERLAY_REGIONS);
}

static gboolean
shows_passability (PienaWindow *window, PienaPage *page)
{
  return get_choice (window) == PIENA_OVERLAY_PASSABILITY;
}

static gboolean
shows_kinds (PienaWindow *window, PienaPage *page)
{
  return get_choice (window) == PIENA_OVERLAY_KINDS;
}

static gboolean
shows_regions (PienaWindow *window, PienaPage *page)
{
  return get_choice (window) == PIENA_OVERLAY_REGIONS;
}

void
piena_walk_view_attach (PienaWindow *window)
{
  static const PienaCommand commands[] = {
    { "show-passability", N_ ("Passa_bility"), "view.overlays", "<Control>1", toggle_passability, NULL,
      shows_passability, PIENA_COMMAND_READS },
    { "show-kinds", N_ ("_Kinds"), "view.overlays", "<Control>2", toggle_kinds, NULL, shows_kinds,
      PIENA_COMMAND_READS },
    { "show-regions", N_ ("_Regions"), "view.overlays", "<Control>3", toggle_regions, NULL, shows_regions,
      PIENA_COMMAND_READS },
  };

  piena_commands_add (window, commands, G_N_ELEMENTS (commands));
  g_signal_connect (window, "page-added", G_CALLBACK (page_added), NULL);
  piena_window_follow (window, "map-changed", G_CALLBACK (map_changed), window);
  piena_window_follow (window, "layer-changed history-changed", G_CALLBACK (redraw), window);
}
