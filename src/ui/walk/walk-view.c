#include "ui/walk/walk-view.h"

#include "model/region-layers.h"
#include "model/storeys.h"
#include "render/paint/painter.h"
#include "tools/overlay.h"
#include "ui/logic/background-check.h"
#include "ui/logic/drawing.h"
#include "ui/logic/other-map.h"
#include "ui/play/session.h"
#include "ui/shell/commands.h"
#include "ui/walk/characters.h"
#include "ui/walk/walk-overlay.h"

#include <glib/gi18n.h>

#define STOREY_BAR 44 /* widget pixels that it takes of the legend's corner */

/* The overlay that a window's user has chosen. */
#define PIENA_TYPE_WALK_CHOICE (piena_walk_choice_get_type ())
G_DECLARE_FINAL_TYPE (PienaWalkChoice, piena_walk_choice, PIENA, WALK_CHOICE, GObject)

struct _PienaWalkChoice
{
  GObject parent_instance;
  PienaOverlayType type;
};

G_DEFINE_FINAL_TYPE (PienaWalkChoice, piena_walk_choice, G_TYPE_OBJECT)

/* What one page needs for its overlay. */
#define PIENA_TYPE_WALK_VIEW (piena_walk_view_get_type ())
G_DECLARE_FINAL_TYPE (PienaWalkView, piena_walk_view, PIENA, WALK_VIEW, GObject)

struct _PienaWalkView
{
  GObject parent_instance;
  PienaPage *page;
  PienaWalkGrid *walk;     /* of the live map */
  cairo_surface_t *legend; /* of the frame that is being drawn, or NULL */
};

G_DEFINE_FINAL_TYPE (PienaWalkView, piena_walk_view, G_TYPE_OBJECT)

static void
piena_walk_choice_class_init (PienaWalkChoiceClass *klass)
{
}

static void
piena_walk_choice_init (PienaWalkChoice *self)
{
}

static void
piena_walk_view_finalize (GObject *object)
{
  PienaWalkView *self = PIENA_WALK_VIEW (object);

  g_clear_pointer (&self->legend, cairo_surface_destroy);
  g_object_unref (self->walk);
  G_OBJECT_CLASS (piena_walk_view_parent_class)->finalize (object);
}

static void
piena_walk_view_class_init (PienaWalkViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_walk_view_finalize;
}

static void
piena_walk_view_init (PienaWalkView *self)
{
}

static PienaOverlayType
get_choice (PienaWindow *window)
{
  return PIENA_WALK_CHOICE (piena_window_get_feature (window, PIENA_TYPE_WALK_CHOICE))->type;
}

static PienaOverlayType
get_shown (PienaWindow *window, PienaPage *page)
{
  PienaLayer *layer = piena_editor_get_layer (piena_page_get_editor (page));

  if (window && piena_other_map_get_walk (page, NULL))
    return PIENA_OVERLAY_PASSABILITY;
  if (!window || piena_other_map_is_shown (page))
    return PIENA_OVERLAY_NONE;
  if (get_choice (window) == PIENA_OVERLAY_NONE && piena_layer_paints_passability (layer)
      && piena_layer_get_effect (layer).visible && !piena_canvas_get_mode (piena_page_get_canvas (page)))
    return PIENA_OVERLAY_PAINT;
  return get_choice (window);
}

/* The region layers that show. Play is as the game will be, and so has none. Free the array. */
static GPtrArray *
list_shown_regions (PienaPage *page)
{
  GPtrArray *regions = piena_map_list_regions (piena_page_get_map (page));

  for (guint i = regions->len; i-- > 0;)
    if (piena_other_map_is_shown (page) || piena_play_session_is_running (page)
        || !piena_layer_get_effect (regions->pdata[i]).visible
        || !piena_layer_is_on_storey (regions->pdata[i],
                                      piena_editor_get_level (piena_page_get_editor (page))))
      g_ptr_array_remove_index (regions, i);
  return regions;
}

static gboolean
has_marks (PienaWindow *window, PienaPage *page)
{
  g_autoptr (GPtrArray) regions = list_shown_regions (page);

  return regions->len > 0 || get_shown (window, page) != PIENA_OVERLAY_NONE;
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

  if (page && has_marks (window, page))
    redraw (window);
}

static gboolean
draw_again (GtkWidget *canvas, GdkFrameClock *clock, gpointer data)
{
  gtk_widget_queue_draw (canvas);
  return G_SOURCE_REMOVE;
}

static gboolean
needs_pixels (PienaWalkView *self)
{
  return has_marks (piena_page_get_window (self->page), self->page);
}

static void
draw_regions (PienaPage *page, cairo_surface_t *marks, const PienaView *view, double ui_scale)
{
  g_autoptr (GPtrArray) regions = list_shown_regions (page);
  g_autoptr (cairo_t) cr = cairo_create (marks);

  cairo_translate (cr, (double) -view->left, (double) -view->top);
  cairo_scale (cr, view->scale, view->scale);
  for (guint i = 0; i < regions->len; i++)
    piena_overlay_draw_region_layer (
        cr, regions->pdata[i], regions->pdata[i] == piena_editor_get_layer (piena_page_get_editor (page)),
        piena_view_get_rect (view, PIENA_SPREAD), view->scale / ui_scale);
}

static void
compose (PienaWalkView *self, cairo_surface_t *frame, const PienaView *view, PienaCanvas *canvas)
{
  PienaScene *scene = piena_page_get_scene (self->page);
  PienaWalkGrid *other = piena_other_map_get_walk (self->page, &scene);
  PienaWalkOverlay overlay = {
    .type = get_shown (piena_page_get_window (self->page), self->page),
    .walk = other ?: self->walk,
    .area = piena_grid_get_area (piena_map_get_grid (piena_scene_get_map (scene))),
    .regions = piena_background_check_get_regions (piena_background_check_get (self->page)),
    .storey = other ? 0
              : piena_play_session_is_running (self->page)
                  ? piena_play_session_get_storey (self->page)
                  : piena_editor_get_level (piena_page_get_editor (self->page)),
    .ui_scale = piena_canvas_get_scale (canvas),
  };

  if (!needs_pixels (self))
    return;
  if (overlay.type == PIENA_OVERLAY_PAINT)
    overlay.paint = piena_layer_get_cells (piena_editor_get_layer (piena_page_get_editor (self->page)));

  g_clear_pointer (&self->legend, cairo_surface_destroy);
  self->legend = cairo_recording_surface_create (CAIRO_CONTENT_COLOR_ALPHA, NULL);

  g_autoptr (cairo_surface_t) marks =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, view->width, view->height);
  if (overlay.type != PIENA_OVERLAY_NONE && !piena_walk_overlay_draw (&overlay, marks, view, self->legend))
    gtk_widget_add_tick_callback (GTK_WIDGET (canvas), draw_again, NULL, NULL);
  draw_regions (self->page, marks, view, overlay.ui_scale);
  /* Play draws its characters afterwards. */
  if (!piena_play_session_is_running (self->page))
    piena_erase_characters (marks, scene, view, overlay.storey);

  g_autoptr (cairo_t) cr = cairo_create (frame);
  cairo_set_source_surface (cr, marks, 0, 0);
  cairo_paint (cr);
}

/* Over the cell numbers and arrows, which are drawn after the marks. */
static void
draw_legend (PienaWalkView *self, cairo_t *cr, PienaCanvas *canvas)
{
  g_autoptr (cairo_surface_t) legend = g_steal_pointer (&self->legend);

  if (!legend)
    return;

  g_autoptr (GArray) storeys = piena_map_list_storeys (piena_page_get_map (self->page));
  cairo_save (cr);
  piena_use_widget_pixels (cr, canvas);
  cairo_translate (cr, 0, gtk_widget_get_height (GTK_WIDGET (canvas)) - (storeys->len > 1 ? STOREY_BAR : 0));
  cairo_set_source_surface (cr, legend, 0, 0);
  cairo_paint (cr);
  cairo_restore (cr);
}

static void
page_added (PienaWindow *window, PienaPage *page)
{
  PienaWalkView *self = g_object_new (PIENA_TYPE_WALK_VIEW, NULL);
  PienaCanvas *canvas = piena_page_get_canvas (page);

  self->page = page;
  self->walk = piena_walk_grid_new (piena_page_get_map (page));
  piena_page_add_feature (page, self);
  g_signal_connect_object (canvas, "needs-pixels", G_CALLBACK (needs_pixels), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (canvas, "compose", G_CALLBACK (compose), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (canvas, "draw-overlay", G_CALLBACK (draw_legend), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

/* One at a time: each covers every cell. */
static void
toggle (PienaWindow *window, PienaOverlayType type)
{
  PienaWalkChoice *choice = piena_window_get_feature (window, PIENA_TYPE_WALK_CHOICE);

  choice->type = choice->type == type ? PIENA_OVERLAY_NONE : type;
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

  piena_window_add_feature (window, g_object_new (PIENA_TYPE_WALK_CHOICE, NULL));
  piena_commands_add (window, commands, G_N_ELEMENTS (commands));
  g_signal_connect (window, "page-added", G_CALLBACK (page_added), NULL);
  piena_window_follow (window, "map-changed", G_CALLBACK (map_changed), window);
  piena_window_follow (window, "layer-changed history-changed", G_CALLBACK (redraw), window);
}
