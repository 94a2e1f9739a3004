#include "import/analysis/seams.h"

#include "model/placement.h"
#include "render/art/pixel-scan.h"
#include "render/scene.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MAX_SIDE 2048

/* The eye does not see what shines through a pixel that is as opaque as this. */
#define OPAQUE_ENOUGH 0xf8

static PienaMap *
lay_field (const GPtrArray *elements, const PienaGrid *grid, PienaRect shown, guint32 seed)
{
  PienaGrid endless = piena_grid_make (grid->cell_width, grid->cell_height, PIENA_SHAPE_INFINITE, 1, 1);
  PienaMap *map = piena_map_new (&endless);
  g_autoptr (PienaPalette) palette = piena_palette_new ("a", NULL);
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  PienaCell step = PIENA_ELEMENT (elements->pdata[0])->footprint;

  for (guint i = 0; i < elements->len; i++)
    {
      PienaElement *copy = piena_element_copy (elements->pdata[i]);

      copy->id = i;
      g_clear_pointer (&copy->frames, g_array_unref);
      piena_palette_put (palette, copy);
    }
  piena_map_insert_palette (map, -1, palette);

  PienaCells *cells = piena_layer_get_cells (piena_map_add_layer (map, NULL, PIENA_LAYER_TILES, ""));
  PienaArea area = piena_area_grow (piena_grid_rect_area (grid, shown), MAX (step.pie, step.na) + 1);
  PIENA_FOR_CELLS (cell, area)
    if (cell.pie % step.pie == 0 && cell.na % step.na == 0)
      piena_cells_set (cells, cell,
                       piena_tile_make (piena_palette_get_slot (palette),
                                        g_rand_int_range (random, 0, (int) elements->len)));
  return map;
}

static PienaPoint
footprint_size (const PienaElement *element, const PienaGrid *grid)
{
  double sides = element->footprint.pie + element->footprint.na;

  return PIENA_POINT (sides * grid->cell_width / 2, sides * grid->cell_height / 2);
}

PienaSeams *
piena_seams_new (PienaArt *art, const GPtrArray *elements, const PienaGrid *grid, int across, guint32 seed)
{
  g_return_val_if_fail (elements->len > 0 && across > 0, NULL);

  PienaPoint size = footprint_size (elements->pdata[0], grid);
  PienaView view = { 0, 0, (int) fmin (MAX_SIDE, across * size.x), (int) fmin (MAX_SIDE, across * size.y),
                     1 };
  g_autoptr (PienaMap) map = lay_field (elements, grid, PIENA_RECT (0, 0, view.width, view.height), seed);
  g_autoptr (PienaScene) scene = piena_scene_new (map, art);
  PienaSeams *seams = g_new0 (PienaSeams, 1);

  seams->picture = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, view.width, view.height);
  seams->marks = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, view.width, view.height);
  piena_scene_draw (scene, seams->picture, &view);
  cairo_surface_flush (seams->picture);

  PienaPixels drawn = piena_pixels_of_surface (seams->picture);
  guint32 *marks = (guint32 *) cairo_image_surface_get_data (seams->marks);
  for (int y = 0; y < view.height; y++)
    for (int x = 0; x < view.width; x++)
      {
        int alpha = piena_pixels_alpha (&drawn, x, y);
        gboolean gap = alpha < PIENA_FAINT_ALPHA;

        if (alpha >= OPAQUE_ENOUGH)
          continue;
        marks[y * drawn.stride + x] = gap ? PIENA_SEAM_GAP_COLOUR : PIENA_SEAM_SOFT_COLOUR;
        seams->gaps += gap;
        seams->soft += !gap;
      }
  cairo_surface_mark_dirty (seams->marks);
  return seams;
}

void
piena_seams_free (PienaSeams *seams)
{
  cairo_surface_destroy (seams->picture);
  cairo_surface_destroy (seams->marks);
  g_free (seams);
}

G_GNUC_PRINTF (2, 3)
static void
say (GPtrArray *sentences, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_ptr_array_add (sentences, g_strdup_vprintf (format, arguments));
  va_end (arguments);
}

/* By how much a picture of @frame pixels, of which @visible show, falls short of @cell. A whole diamond's
 * tips are too thin to show for @tips pixels. */
static int
shortfall (double cell, double frame, double visible, double tips)
{
  return (int) round (frame < cell && visible + tips >= frame ? cell - frame : cell - tips - visible);
}

static void
explain_offset (GPtrArray *sentences, PienaPoint offset)
{
  int x = (int) round (fabs (offset.x) - 0.25), y = (int) round (fabs (offset.y) - 0.25);

  if (x)
    say (sentences,
         offset.x < 0 ? _ ("It lies %d px to the left of its cell.")
                      : _ ("It lies %d px to the right of its cell."),
         x);
  if (y)
    say (sentences, offset.y < 0 ? _ ("It lies %d px above its cell.") : _ ("It lies %d px below its cell."),
         y);
}

GStrv
piena_seams_explain (PienaArt *art, PienaElement *element, const PienaGrid *grid)
{
  GPtrArray *sentences = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autoptr (cairo_surface_t) surface =
      element->image ? piena_art_dup_surface (art, element->image, NULL) : NULL;

  if (!surface)
    {
      say (sentences, _ ("Its picture cannot be read."));
      return (GStrv) g_ptr_array_free (sentences, FALSE);
    }

  g_autoptr (GPtrArray) alone = g_ptr_array_new ();
  g_ptr_array_add (alone, element);
  g_autoptr (PienaSeams) seams = piena_seams_new (art, alone, grid, 2, 0);

  PienaPixels whole = piena_pixels_of_surface (surface);
  PienaRect rect = piena_art_get_part (art, element, grid);
  PienaPixels part = piena_pixels_crop (&whole, rect);
  PienaRect bounds = piena_pixels_get_bounds (&part, 0x80);
  PienaPoint frame = piena_element_get_size (element, PIENA_POINT (rect.width, rect.height));
  PienaPoint scale = { frame.x / rect.width, frame.y / rect.height };
  PienaPoint cell = footprint_size (element, grid),
             visible = { bounds.width * scale.x, bounds.height * scale.y };

  if (seams->gaps)
    {
      int narrower = shortfall (cell.x, frame.x, visible.x, cell.x / cell.y);
      int shorter = shortfall (cell.y, frame.y, visible.y, 0);

      if (narrower > 0)
        say (sentences, _ ("It is %d px narrower than the cell."), narrower);
      if (shorter > 0)
        say (sentences, _ ("It is %d px shorter than the cell."), shorter);
      if (!sentences->len)
        say (sentences, _ ("It has the cell’s size, but its outline or a hole in it leaves gaps."));
    }
  if (seams->soft)
    say (sentences,
         _ ("It has half-transparent pixels that no neighbor covers, so the background shines through."));

  /* An element that is off its cell joins itself, but no other. Only a flat diamond shows where it belongs.
   */
  if (fabs (visible.x - cell.x) <= 4 && fabs (visible.y - cell.y) <= 2)
    {
      PienaPoint anchor = piena_element_get_anchor (element, grid, PIENA_POINT (rect.width, rect.height));
      PienaPoint front = piena_grid_project (grid, piena_cell_spot (element->footprint), 0);

      explain_offset (sentences, PIENA_POINT (bounds.x * scale.x + (visible.x - front.x) / 2 - anchor.x,
                                              bounds.y * scale.y + (visible.y - front.y) / 2 - anchor.y));
    }
  return (GStrv) g_ptr_array_free (sentences, FALSE);
}
