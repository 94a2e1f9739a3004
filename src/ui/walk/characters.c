#include "ui/walk/characters.h"

#include "render/index/shape.h"
#include "render/paint/painter.h"
#include "ui/logic/drawing.h"

#define MAX_ERASED 2000 /* in one view; where there are more, they are too small to matter */
#define MARGIN 16       /* cells around the view, from which a character upstairs may reach into it */

/* Returns whether there was anything to erase. */
static gboolean
erase (cairo_t *cr, PienaScene *scene, const PienaObject *object)
{
  PienaMap *map = piena_scene_get_map (scene);
  const PienaElement *element = piena_map_get_element (map, object->tile);

  if (element
      && (piena_element_is_character (element)
          || piena_object_find_role (object, element, piena_map_get_definitions (map)) == PIENA_ROLE_NPC))
    {
      piena_fill_picture (cr, scene, object, 0xff000000);
      return TRUE;
    }
  if (object->tile || !piena_scene_get_display_options (scene)->shapes)
    return FALSE;

  PienaPoint vertex =
      piena_grid_project (piena_map_get_grid (map), object->at, piena_map_get_object_level (map, object));
  PienaPoint offset = piena_layer_get_effect (piena_map_get_layer (map, object->layer)).offset;
  g_auto (PienaObjectShape) shape =
      piena_object_shape_make (object, map, PIENA_POINT (vertex.x + offset.x, vertex.y + offset.y));
  if (shape.has_badge)
    {
      cairo_set_source_rgb (cr, 0, 0, 0);
      cairo_arc (cr, shape.badge.x, shape.badge.y, shape.radius, 0, 2 * G_PI);
      cairo_fill (cr);
    }
  return shape.has_badge;
}

void
piena_erase_characters (cairo_surface_t *marks, PienaScene *scene, const PienaView *view, double storey)
{
  PienaMap *map = piena_scene_get_map (scene);
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  g_autoptr (GPtrArray) found = g_ptr_array_new ();
  g_autoptr (cairo_t) cr = cairo_create (marks);
  PienaArea area = piena_area_grow (
      piena_grid_rect_area (piena_map_get_grid (map), piena_view_get_rect (view, 0)), MARGIN);

  for (guint i = 0; i < layers->len; i++)
    if (piena_layer_get_effect (layers->pdata[i]).visible
        && piena_layer_get_effect (layers->pdata[i]).level == storey
        && piena_layer_get_layer_type (layers->pdata[i]) == PIENA_LAYER_OBJECTS)
      piena_layer_find_objects (layers->pdata[i], area, found);
  cairo_translate (cr, (double) -view->left, (double) -view->top);
  cairo_scale (cr, view->scale, view->scale);
  cairo_set_operator (cr, CAIRO_OPERATOR_DEST_OUT);
  for (guint i = 0, count = 0; i < found->len && count < MAX_ERASED; i++)
    if (((const PienaObject *) found->pdata[i])->visible)
      count += erase (cr, scene, found->pdata[i]);
}
