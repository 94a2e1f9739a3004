/* Art made in memory, and pictures of scenes, for tests of drawing. */
#pragma once

#include "edit/history/edit.h"
#include "render/crowd/actors.h"
#include "render/raster/pixels.h"
#include "render/scene.h"
#include "support/fixtures.h"

/* A map as fixture_map_new() makes it, with its art, scene and history. */
typedef struct
{
  PienaMap *map;
  const PienaGrid *grid;
  PienaArt *art;
  PienaScene *scene;
  PienaHistory *history;
  PienaLayer *ground, *things;
} Set;

/* Takes @map. */
Set *set_new (PienaMap *map);
void set_free (Set *set);

/* An image whose pixels are those of @surface, which is taken. */
PienaImage *set_add_image (Set *set, cairo_surface_t *surface);

/* An element with that picture and the defaults; it may be changed in place until it is drawn. */
PienaTile set_add_picture (Set *set, cairo_surface_t *surface);

/* An element that shows just its box, in one colour. */
PienaTile set_add_box (Set *set, int n_pie, int n_na, double height, guint32 colour);

void set_fill (Set *set, PienaLayer *layer, PienaTile tile);

/* It may be changed in place until it is drawn. */
PienaObject *set_add_object (Set *set, PienaTile tile, double pie, double na);

/* What a scene with no past draws of @view. */
cairo_surface_t *set_draw_afresh (Set *set, const PienaView *view);

/* The set's own scene, at one map pixel. */
guint32 set_colour_at (Set *set, int x, int y);

cairo_surface_t *picture_new (int width, int height, guint32 colour);

/* Seeded noise with clear, translucent and opaque pixels. */
cairo_surface_t *picture_new_noise (int width, int height, GRand *random);

cairo_surface_t *picture_of_scene (PienaScene *scene, const PienaView *view);

/* Replaces all pixels of @target with @scene and @actors, painted whole and from no cache. */
void draw_with_actors_afresh (PienaScene *scene, cairo_surface_t *target, const PienaView *view,
                              const PienaActorList *actors);

static inline guint32 *
picture_at (cairo_surface_t *surface, int x, int y)
{
  PienaPixels pixels = piena_pixels_of_surface (surface);

  return piena_pixels_row (&pixels, y) + x;
}

static inline PienaView
view_of_rect (PienaRect rect)
{
  return (PienaView){ rect.x, rect.y, rect.width, rect.height, 1 };
}

/* The largest difference in any channel. */
int colour_distance (guint32 a, guint32 b);

/* Holds @part against the pixels of @whole from @x, @y on. */
void assert_picture_within (cairo_surface_t *part, cairo_surface_t *whole, int x, int y, int tolerance);

/* The level at which the view ray through @point enters the box, or -INFINITY. Higher is nearer. */
double box_find_entry (const PienaGrid *grid, PienaPoint point, PienaSpot at, PienaCell footprint,
                       double base, double top);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Set, set_free)
