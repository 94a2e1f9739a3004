#include "ui/logic/picker.h"

#include "play/logic.h"
#include "ui/logic/drawing.h"
#include "ui/logic/other-map.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

#define TOLERANCE 6 /* widget pixels */

typedef struct
{
  PienaWindow *window;
  PienaPage *page;
  guint object;
  gboolean wants_route;
  GFile *file;
  PienaScene *scene;
  PienaPoint centre; /* the view to go back to */
  double zoom;
} Pick;

static void
free_pick (Pick *pick)
{
  g_clear_object (&pick->scene);
  g_clear_object (&pick->file);
  g_object_unref (pick->page);
  g_free (pick);
}

static gboolean
has_own_name (PienaMap *map, const PienaObject *object)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);

  if (!object->name || !*object->name)
    return FALSE;
  for (guint i = 0; i < layers->len; i++)
    {
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);

      for (guint j = 0; j < objects->len; j++)
        if (g_strcmp0 (((PienaObject *) objects->pdata[j])->name, object->name) == 0)
          return objects->pdata[j] == object;
    }
  return FALSE;
}

/* A target is a named marker or small hotspot; within a larger one, the click means the cell. */
static const PienaObject *
find_choice (const Pick *pick, PienaPoint point)
{
  PienaMap *map = piena_scene_get_map (pick->scene);
  g_autoptr (GArray) hits = piena_scene_pick (
      pick->scene, point, TOLERANCE / piena_canvas_get_zoom (piena_page_get_canvas (pick->page)));

  for (guint i = 0; i < hits->len; i++)
    {
      const PienaObject *object = piena_map_get_object (map, g_array_index (hits, PienaHit, i).object);

      if (!object || object->tile || (!pick->file && object->id == pick->object))
        continue;

      PienaArea area = piena_object_get_area (object, NULL, piena_map_get_grid (map));
      if (pick->wants_route ? object->points != NULL
                            : MAX (area.n_pie, area.n_na) <= 3 && has_own_name (map, object))
        return object;
    }
  return NULL;
}

static void
set_integer (PienaObject *object, const char *key, PienaPropertyType type, gint64 value)
{
  PienaProperty *property = piena_property_new (key, type);

  property->integer = value;
  piena_properties_set (&object->properties, key, property);
}

static void
set_reference (PienaObject *object, const char *key, PienaMap *map, const PienaObject *choice)
{
  if (has_own_name (map, choice))
    piena_properties_set (&object->properties, key, piena_property_new_string (key, choice->name));
  else
    set_integer (object, key, PIENA_PROPERTY_OBJECT, choice->id);
}

static void
set_target (const Pick *pick, PienaObject *teleport, const PienaObject *choice, PienaCell cell)
{
  static const char *const keys[] = { PIENA_KEY_TARGET, PIENA_KEY_TARGET_PIE, PIENA_KEY_TARGET_NA,
                                      PIENA_KEY_MAP };

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    piena_properties_set (&teleport->properties, keys[i], NULL);
  if (choice)
    set_reference (teleport, PIENA_KEY_TARGET, piena_scene_get_map (pick->scene), choice);
  else
    {
      set_integer (teleport, PIENA_KEY_TARGET_PIE, PIENA_PROPERTY_INT, cell.pie);
      set_integer (teleport, PIENA_KEY_TARGET_NA, PIENA_PROPERTY_INT, cell.na);
    }
  if (pick->file)
    {
      PienaProperty *property = piena_property_new (PIENA_KEY_MAP, PIENA_PROPERTY_FILE);

      property->file = g_object_ref (pick->file);
      piena_properties_set (&teleport->properties, PIENA_KEY_MAP, property);
    }
}

static void
release (gpointer data, const PienaPointer *pointer)
{
  Pick *pick = data;
  PienaHistory *history = piena_page_get_history (pick->page);
  const PienaObject *old = piena_map_get_object (piena_page_get_map (pick->page), pick->object);
  const PienaObject *choice = find_choice (pick, pointer->point);
  PienaCell cell = piena_spot_cell (piena_scene_pick_ground (pick->scene, pointer->point));

  if (old && pointer->button == PIENA_BUTTON_PRIMARY)
    {
      if (!choice
          && (pick->wants_route
              || !piena_grid_contains (piena_map_get_grid (piena_scene_get_map (pick->scene)), cell)))
        {
          piena_window_say (pick->window, pick->wants_route ? _ ("There is no line or polygon there.")
                                                            : _ ("That is outside the map."));
          return;
        }

      PienaObject *object = piena_object_copy (old);
      if (pick->wants_route)
        set_reference (object, PIENA_KEY_ROUTE, piena_scene_get_map (pick->scene), choice);
      else
        set_target (pick, object, choice, cell);
      piena_history_begin (history, pick->wants_route ? _ ("Set Route") : _ ("Set Target"));
      piena_edit_set_object (history, object);
      piena_history_commit (history);
    }
  piena_canvas_set_mode (piena_page_get_canvas (pick->page), NULL, NULL);
}

static void
motion (gpointer data, const PienaPointer *pointer)
{
  gtk_widget_queue_draw (GTK_WIDGET (piena_page_get_canvas (((Pick *) data)->page)));
}

static void
draw_choice (Pick *pick, cairo_t *cr, PienaCanvas *canvas)
{
  PienaMap *map = piena_scene_get_map (pick->scene);
  PienaPoint point;

  if (!piena_canvas_get_pointer (canvas, &point))
    return;

  const PienaObject *choice = find_choice (pick, point);
  PienaCell cell = piena_spot_cell (piena_scene_pick_ground (pick->scene, point));
  if (choice && choice->figure != PIENA_FIGURE_POINT)
    piena_trace_object (cr, map, choice, piena_map_get_object_level (map, choice));
  else if (!pick->wants_route)
    {
      cell = choice ? piena_spot_cell (choice->at) : cell;
      piena_trace_cell (cr, piena_map_get_grid (map), cell, piena_map_get_level (map, cell));
    }
  piena_stroke_rimmed (cr, 0xffffffff, 2 / piena_canvas_get_zoom (canvas));
}

static void
end (gpointer data)
{
  Pick *pick = data;
  PienaCanvas *canvas = piena_page_get_canvas (pick->page);

  g_signal_handlers_disconnect_by_data (canvas, pick);
  if (pick->file)
    {
      piena_other_map_set_shown (pick->page, FALSE);
      piena_canvas_set_view (canvas, pick->centre, pick->zoom);
    }
  free_pick (pick);
}

static void
begin (Pick *pick)
{
  static const PienaCanvasMode modes[] = {
    { N_ ("Click where the teleport leads. Escape cancels."), .motion = motion, .release = release,
      .end = end },
    { N_ ("Click the line or polygon to follow. Escape cancels."), .motion = motion, .release = release,
      .end = end },
  };
  PienaCanvas *canvas = piena_page_get_canvas (pick->page);

  piena_canvas_set_mode (canvas, &modes[pick->wants_route], pick);
  g_signal_connect_swapped (canvas, "draw-overlay", G_CALLBACK (draw_choice), pick);
  if (pick->file)
    {
      pick->centre = piena_canvas_get_centre (canvas);
      pick->zoom = piena_canvas_get_zoom (canvas);
      piena_other_map_set_shown (pick->page, TRUE);
      piena_canvas_show_scene (canvas, pick->scene);
      piena_canvas_fit (canvas);
    }
}

static void
other_loaded (PienaMap *map, const GError *error, gpointer data)
{
  Pick *pick = data;

  if (!map)
    piena_prompt_error (GTK_WIDGET (pick->window), _ ("The map could not be opened"), error);
  if (!map || piena_window_get_page (pick->window) != pick->page)
    {
      free_pick (pick);
      return;
    }
  pick->scene = piena_scene_new (map, piena_page_get_art (pick->page));
  piena_scene_set_look (pick->scene, &(PienaLook){ .grid = 0x40000000, .figures = TRUE });
  begin (pick);
}

static void
start (PienaWindow *window, PienaPage *page, guint object, gboolean wants_route, GFile *file)
{
  Pick *pick = g_new (Pick, 1);

  *pick = (Pick){ window, g_object_ref (page), object, .wants_route = wants_route };
  if (piena_other_map_is_own (page, file))
    {
      pick->scene = g_object_ref (piena_page_get_scene (page));
      begin (pick);
      return;
    }
  pick->file = g_object_ref (file);
  piena_other_map_load (window, file, piena_page_get_art (page), other_loaded, pick);
}

void
piena_pick_target (PienaWindow *window, PienaPage *page, guint teleport, GFile *file)
{
  start (window, page, teleport, FALSE, file);
}

void
piena_pick_route (PienaWindow *window, PienaPage *page, guint npc)
{
  start (window, page, npc, TRUE, NULL);
}
