#include "ui/walk/cell-status.h"

#include "model/words.h"
#include "play/walk/probe.h"
#include "ui/logic/background-check.h"
#include "ui/walk/cell-mark.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_NAMES 4
#define SEPARATOR "  ·  "

static void
add_id (GArray *ids, guint id)
{
  for (guint i = 0; i < ids->len; i++)
    if (g_array_index (ids, guint, i) == id)
      return;
  if (ids->len < MAX_NAMES)
    g_array_append_val (ids, id);
}

/* What shows at the point comes first, then what stands on its cell. */
static void
append_names (GString *text, PienaPage *page, PienaMap *map, PienaPoint point, const PienaProbe *probe)
{
  g_autoptr (GArray) hits = piena_scene_pick (piena_page_get_scene (page), point, 0);
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < hits->len; i++)
    if (piena_map_get_object (map, g_array_index (hits, PienaHit, i).object))
      add_id (ids, g_array_index (hits, PienaHit, i).object);
  for (guint i = 0; i < probe->objects->len; i++)
    add_id (ids, g_array_index (probe->objects, guint, i));
  for (guint i = 0; i < probe->hotspots->len; i++)
    add_id (ids, g_array_index (probe->hotspots, guint, i));

  for (guint i = 0; i < ids->len; i++)
    {
      const PienaObject *object = piena_map_get_object (map, g_array_index (ids, guint, i));
      g_autofree char *label = piena_object_dup_label (object, piena_map_get_element (map, object->tile));

      g_string_append_printf (text, "%s%s", i == 0 ? SEPARATOR : ", ", label);
    }
}

/* A region that is named after the cell's kind would only repeat that. */
static void
append_regions (GString *text, const PienaProbe *probe)
{
  for (guint i = 0; i < MIN (probe->regions->len, MAX_NAMES); i++)
    {
      const char *name = piena_layer_get_info (probe->regions->pdata[i])->name;

      if (g_strcmp0 (name, piena_translate_kind (probe->kind)) != 0)
        g_string_append_printf (text, SEPARATOR "%s", name);
    }
  if (probe->cost != 1)
    {
      g_string_append (text, SEPARATOR);
      g_string_append_printf (text, _ ("walking cost %g"), probe->cost);
    }
}

static void
describe (GString *text, PienaPage *page, PienaPoint point)
{
  PienaWalkGrid *walk = piena_background_check_get_walk (piena_background_check_get (page));
  PienaMap *map = piena_walk_grid_get_map (walk);
  double storey = piena_editor_get_level (piena_page_get_editor (page));
  PienaPoint below = { point.x, point.y + storey * piena_map_get_grid (map)->rise };
  g_autoptr (PienaProbe) probe =
      piena_probe_new_at_pixel (walk, point, piena_scene_pick_ground (piena_page_get_scene (page), below));

  if (storey != 0)
    piena_probe_choose_floor (probe, walk, probe->elevation + storey);
  if (storey != 0 && fabs (probe->level - probe->elevation - storey) >= PIENA_LOWEST_STOREY)
    {
      g_string_append (text, _ ("no floor"));
      return;
    }
  if (probe->kind)
    g_string_append_printf (text, "%s" SEPARATOR, piena_translate_kind (probe->kind));
  g_string_append (text, piena_grid_contains (piena_map_get_grid (map), probe->cell)
                             ? piena_walk_label (probe->walk)
                             : _ ("outside the map"));

  /* Of the floors above, only a bridge belongs to this storey. */
  PienaWalkFloor above =
      piena_walk_grid_get (walk, piena_walk_grid_get_place (walk, probe->cell, probe->deck));
  double top = isnan (probe->deck) || above.storey != storey * PIENA_SUBLEVELS ? probe->level : probe->deck;
  if (probe->passable && top != probe->elevation + storey)
    {
      g_string_append (text, SEPARATOR);
      g_string_append_printf (text, _ ("top at level %g"), top);
    }
  append_regions (text, probe);
  append_names (text, page, map, point, probe);
}

static void
update (GtkLabel *label)
{
  PienaPage *page = piena_window_get_page (PIENA_WINDOW (gtk_widget_get_root (GTK_WIDGET (label))));
  g_autoptr (GString) text = g_string_new ("");
  PienaPoint point;

  if (page && !piena_canvas_get_mode (piena_page_get_canvas (page))
      && piena_canvas_get_pointer (piena_page_get_canvas (page), &point))
    describe (text, page, point);
  if (!g_str_equal (gtk_label_get_text (label), text->str))
    gtk_label_set_text (label, text->str);
}

void
piena_cell_status_attach (PienaWindow *window)
{
  GtkWidget *label = g_object_new (
      GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, "single-line-mode", TRUE,
      "width-chars", 30, "max-width-chars", 48, "tooltip-text",
      _ ("The kind and passability of the cell under the pointer, and the objects and hotspots there"), NULL);

  gtk_box_append (piena_window_get_bar (window, PIENA_BAR_STATUS), label);
  piena_window_follow (window, "page-changed pointer-moved history-changed mode-changed", G_CALLBACK (update),
                       label);
}
