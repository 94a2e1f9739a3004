#include "ui/logic/picker.h"

#include "ui/logic/drawing.h"
#include "ui/logic/other-map.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

#define TOLERANCE 6       /* widget pixels */
#define NARROWEST_CELL 24 /* widget pixels; another map is not shown smaller than this */
#define MAX_OUTLINES 500
#define CANDIDATE_COLOUR 0xffffd23fu

typedef struct
{
  PienaCanvasMode mode;
  PienaWindow *window;
  PienaPage *page;
  PienaPickRule rule;
  GPtrArray *candidates; /* the first PienaObjects that can be picked, unless any can */
  guint excluded;
  PienaPickResultFunc func;
  GWeakRef owner;
  GFile *file;
  PienaScene *scene;
  PienaPoint centre; /* the view to go back to */
  double zoom;
} Picker;

static void
free_picker (Picker *self)
{
  g_weak_ref_clear (&self->owner);
  g_free ((char *) self->rule.class_name);
  g_ptr_array_unref (self->candidates);
  g_clear_object (&self->scene);
  g_clear_object (&self->file);
  g_object_unref (self->page);
  g_free (self);
}

static gboolean
can_pick (const Picker *self, const PienaObject *object)
{
  PienaMap *map = piena_scene_get_map (self->scene);

  return object && object->id != self->excluded && self->rule.accepts && self->rule.accepts (map, object)
         && (!self->rule.class_name
             || piena_definitions_is_a (
                 piena_map_get_definitions (piena_page_get_map (self->page)),
                 piena_object_get_class (object, piena_map_get_element (map, object->tile)),
                 self->rule.class_name));
}

static void
find_candidates (Picker *self)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (piena_scene_get_map (self->scene));

  for (guint i = 0; i < layers->len; i++)
    {
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);

      for (guint j = 0; j < objects->len && self->candidates->len < MAX_OUTLINES; j++)
        if (can_pick (self, objects->pdata[j]) && piena_layer_get_effect (layers->pdata[i]).visible)
          g_ptr_array_add (self->candidates, piena_object_ref (objects->pdata[j]));
    }
}

/* FALSE if there is nothing to pick at @point. */
static gboolean
find_result (const Picker *self, PienaPoint point, PienaPickResult *result)
{
  PienaMap *map = piena_scene_get_map (self->scene);
  g_autoptr (GArray) hits = piena_scene_pick (
      self->scene, point, TOLERANCE / piena_canvas_get_zoom (piena_page_get_canvas (self->page)));

  *result = (PienaPickResult){ map, self->file, NULL,
                               piena_spot_cell (piena_scene_pick_ground (self->scene, point)) };
  for (guint i = 0; i < hits->len; i++)
    {
      const PienaObject *object = piena_map_get_object (map, g_array_index (hits, PienaHit, i).object);

      if (can_pick (self, object))
        {
          result->object = object;
          result->cell = piena_object_get_cell (object);
          return TRUE;
        }
    }
  return self->rule.takes_cells && piena_grid_contains (piena_map_get_grid (map), result->cell);
}

static void
release (gpointer data, const PienaPointer *pointer)
{
  Picker *self = data;
  g_autoptr (GObject) owner = pointer->button == PIENA_BUTTON_PRIMARY ? g_weak_ref_get (&self->owner) : NULL;
  PienaPickResultFunc func = self->func;
  PienaPickResult result;

  if (!find_result (self, pointer->point, &result) && owner)
    {
      g_autofree char *refusal =
          self->rule.class_name
              ? g_strdup_printf (_ ("Only an object of the class “%s” can be picked."), self->rule.class_name)
              : NULL;

      piena_window_say (self->window, refusal ?: _ (self->rule.refusal));
      return;
    }

  /* Ending the mode frees the picker. */
  G_GNUC_UNUSED g_autoptr (PienaMap) map = g_object_ref (result.map);
  G_GNUC_UNUSED g_autoptr (GFile) file = result.file ? g_object_ref (result.file) : NULL;
  piena_canvas_set_mode (piena_page_get_canvas (self->page), NULL, NULL);
  if (owner)
    func (owner, &result);
}

static void
motion (gpointer data, const PienaPointer *pointer)
{
  gtk_widget_queue_draw (GTK_WIDGET (piena_page_get_canvas (((Picker *) data)->page)));
}

static void
draw_candidates (Picker *self, cairo_t *cr, PienaCanvas *canvas)
{
  PienaMap *map = piena_scene_get_map (self->scene);

  for (guint i = 0; i < self->candidates->len; i++)
    {
      const PienaObject *object =
          piena_map_get_object (map, ((PienaObject *) self->candidates->pdata[i])->id);

      if (object
          && piena_rect_overlaps (piena_rect_grow (piena_scene_get_object_bounds (self->scene, object), 1),
                                  piena_canvas_get_visible (canvas)))
        piena_trace_object (cr, map, object, piena_map_get_object_level (map, object));
    }
  piena_stroke_rimmed (cr, CANDIDATE_COLOUR, 1.5 / piena_canvas_get_zoom (canvas));
}

static void
draw_result (Picker *self, cairo_t *cr, PienaCanvas *canvas)
{
  PienaPickResult result;
  PienaPoint point;

  if (!piena_canvas_get_pointer (canvas, &point) || !find_result (self, point, &result))
    return;
  if (result.object)
    piena_trace_object (cr, result.map, result.object,
                        piena_map_get_object_level (result.map, result.object));
  else
    piena_trace_cell (cr, piena_map_get_grid (result.map), result.cell,
                      piena_map_get_level (result.map, result.cell));
  piena_stroke_rimmed (cr, 0xffffffff, 2 / piena_canvas_get_zoom (canvas));
}

static void
end (gpointer data)
{
  Picker *self = data;
  PienaCanvas *canvas = piena_page_get_canvas (self->page);

  g_signal_handlers_disconnect_by_data (canvas, self);
  if (self->file)
    {
      piena_other_map_set_shown (self->page, FALSE);
      piena_canvas_set_view (canvas, self->centre, self->zoom);
    }
  free_picker (self);
}

/* The whole map if it can be made out at that size, and else the first thing that can be picked. */
static void
frame_other_map (Picker *self, PienaCanvas *canvas)
{
  double least = (double) NARROWEST_CELL / piena_map_get_grid (piena_scene_get_map (self->scene))->cell_width;

  piena_canvas_fit (canvas);

  PienaPoint centre = piena_canvas_get_centre (canvas);
  if (piena_canvas_get_zoom (canvas) >= least)
    return;
  if (self->candidates->len > 0)
    {
      PienaRect box = piena_scene_get_object_bounds (self->scene, self->candidates->pdata[0]);

      centre = PIENA_POINT (box.x + box.width / 2.0, box.y + box.height / 2.0);
    }
  piena_canvas_set_view (canvas, centre, least);
}

static void
begin (Picker *self)
{
  PienaCanvas *canvas = piena_page_get_canvas (self->page);

  self->mode = (PienaCanvasMode){ self->rule.hint, .motion = motion, .release = release, .end = end };
  piena_canvas_set_mode (canvas, &self->mode, self);
  if (self->rule.class_name || self->rule.takes_cells)
    find_candidates (self);
  g_signal_connect_swapped (canvas, "draw-overlay", G_CALLBACK (draw_candidates), self);
  g_signal_connect_swapped (canvas, "draw-overlay", G_CALLBACK (draw_result), self);
  if (self->file)
    {
      self->centre = piena_canvas_get_centre (canvas);
      self->zoom = piena_canvas_get_zoom (canvas);
      if (self->rule.takes_cells)
        piena_other_map_show_passability (self->page, self->scene);
      else
        piena_other_map_set_shown (self->page, TRUE);
      piena_canvas_show_scene (canvas, self->scene);
      frame_other_map (self, canvas);
    }
}

static void
other_map_loaded (PienaMap *map, const GError *error, gpointer data)
{
  Picker *self = data;

  if (!map)
    piena_prompt_error (GTK_WIDGET (self->window), _ ("The map could not be opened"), error);
  if (!map || piena_window_get_page (self->window) != self->page)
    {
      free_picker (self);
      return;
    }
  self->scene = piena_scene_new (map, piena_page_get_art (self->page));
  piena_scene_set_display_options (self->scene, &(PienaDisplayOptions){ .grid = 0x40000000, .shapes = TRUE });
  begin (self);
}

void
piena_pick_on_map (PienaPage *page, GFile *file, const PienaPickRule *rule, guint excluded,
                   PienaPickResultFunc func, gpointer owner)
{
  Picker *self = g_new (Picker, 1);

  *self = (Picker){
    .window = piena_page_get_window (page), .page = g_object_ref (page), .rule = *rule, .func = func
  };
  self->rule.class_name = g_strdup (rule->class_name);
  self->candidates = g_ptr_array_new_with_free_func ((GDestroyNotify) piena_object_unref);
  g_weak_ref_init (&self->owner, owner);
  if (piena_other_map_is_own (page, file))
    {
      self->excluded = excluded;
      self->scene = g_object_ref (piena_page_get_scene (page));
      begin (self);
      return;
    }
  self->file = g_object_ref (file);
  piena_other_map_load (self->window, file, piena_page_get_art (page), other_map_loaded, self);
}
