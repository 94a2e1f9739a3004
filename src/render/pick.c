/* What shows at a pixel, by drawing that pixel of each piece. */
#include "model/roles.h"
#include "render/index/shape.h"
#include "render/list/draw-list.h"
#include "render/scene.h"

/* A fainter pixel, such as a shadow's, gives way to a solid thing behind it. */
#define SOLID_ALPHA 128

typedef struct
{
  PienaRaster raster;
  GArray *hits;  /* front first */
  guint n_solid; /* those at the front that a faint one does not go before */
} Picker;

/* A lowered wall lets clicks through, but a door must still be opened. */
static gboolean
is_door (const PienaPiece *piece)
{
  return piece->object
         && piena_class_get_role (piena_object_get_class (piece->object, piece->tile_art->element))
                == PIENA_ROLE_DOOR;
}

static void
pick_piece (const PienaPiece *piece, gpointer data)
{
  Picker *picker = data;
  PienaBlit blit = piece->blit;
  guint32 pixel = 0;

  if (!piece->tile_art || (piece->is_faded && !is_door (piece)))
    return;
  picker->raster.pixels.data = &pixel;
  blit.tint = PIENA_WHITE;
  piena_blit_draw (&blit, &picker->raster);
  picker->raster.pixels.data = NULL;
  if (pixel == 0)
    return;

  PienaHit hit = piena_piece_get_hit (piece);
  gboolean solid = pixel >> 24 >= SOLID_ALPHA;
  g_array_insert_val (picker->hits, solid ? 0 : picker->n_solid, hit);
  if (solid)
    picker->n_solid = piece->under_grid ? 0 : picker->n_solid + 1;
}

/* A tile's cliff may be hit as well as the tile. */
static void
drop_repeats (GArray *hits)
{
  for (guint i = hits->len; i-- > 1;)
    {
      const PienaHit *hit = &g_array_index (hits, PienaHit, i);

      if (hit->layer == hit[-1].layer && hit->object == hit[-1].object
          && piena_cell_equal (hit->cell, hit[-1].cell))
        g_array_remove_index (hits, i);
    }
}

static void
pick_shapes (const PienaSceneState *state, const PienaSceneLayer *scene_layer, PienaPoint point,
             double tolerance, GArray *hits)
{
  PienaRect around = piena_rect_grow (piena_rect_between (point, point), (int) ceil (tolerance) + 1);
  g_autoptr (GPtrArray) found = piena_scene_state_find_shapes (state, scene_layer, around);

  for (guint i = 0; i < found->len; i++)
    {
      const PienaObject *object = found->pdata[i];
      PienaHit hit = { scene_layer->layer, object->id, piena_object_get_cell (object), 0 };

      if (piena_object_shape_is_hit (object, state->map,
                                     piena_object_get_vertex (object, state->map, scene_layer->offset), point,
                                     tolerance))
        g_array_prepend_val (hits, hit);
    }
}

GArray *
piena_scene_pick (PienaScene *self, PienaPoint point, double tolerance)
{
  const PienaSceneState *state = piena_scene_prepare (self);
  PienaRect pixel = piena_rect_between (point, point);
  Picker picker = { piena_raster_of_rect (PIENA_RECT (pixel.x, pixel.y, 1, 1)),
                    g_array_new (FALSE, FALSE, sizeof (PienaHit)), 0 };

  piena_draw_list_walk (state, &(PienaDrawQuery){ .raster = &picker.raster, .parts = PIENA_PART_ALL },
                        pick_piece, &picker);
  drop_repeats (picker.hits);
  for (guint i = 0; state->display.shapes && i < state->layers->len; i++)
    pick_shapes (state, state->layers->pdata[i], point, tolerance, picker.hits);
  return picker.hits;
}

PienaSpot
piena_scene_pick_ground (PienaScene *self, PienaPoint point)
{
  return piena_heights_pick (piena_scene_prepare (self)->heights, point);
}
