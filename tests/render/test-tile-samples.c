/* The short way of drawing distant tiles, against drawing each piece. */
#include "render/list/draw-list.h"
#include "support/scenes.h"

#define SIDE 48 /* of the map in cells, and of a raster in samples */

typedef struct
{
  PienaRaster raster;
  guint n_pieces;
} Sheet;

static void
draw_piece (const PienaPiece *piece, gpointer data)
{
  Sheet *sheet = data;

  piena_blit_draw (&piece->blit, &sheet->raster);
  sheet->n_pieces++;
}

/* Adds the number of pieces that were drawn one by one to @n_pieces. */
static cairo_surface_t *
draw (Set *set, PienaRaster raster, gboolean paints, guint *n_pieces)
{
  cairo_surface_t *surface = picture_new (SIDE, SIDE, 0x80402010u);
  Sheet sheet = { raster, 0 };

  sheet.raster.pixels = piena_pixels_of_surface (surface);
  piena_draw_list_walk (
      piena_scene_prepare (set->scene),
      &(PienaDrawQuery){ .raster = &sheet.raster, .parts = PIENA_PART_ALL, .paints = paints }, draw_piece,
      &sheet);
  *n_pieces += sheet.n_pieces;
  return surface;
}

static Set *
make_random_set (GRand *random)
{
  Set *set = set_new (fixture_map_new (PIENA_SHAPE_DIAMOND, SIDE, SIDE));
  PienaLayerInfo *info = piena_layer_get_info (set->ground);
  PienaArea all = piena_grid_get_area (set->grid);
  PienaTile tiles[] = {
    0,
    set_add_box (set, 1, 1, 0, 0xff4a9b37u),
    set_add_picture (set, picture_new_noise (64, 32, random)),
    set_add_picture (set, picture_new_noise (64, 32, random)) | PIENA_FLIP_H,
    set_add_picture (set, picture_new_noise (70, 90, random)),
    set_add_picture (set, picture_new_noise (5, 3, random)),
  };

  info->sort = g_rand_boolean (random) ? PIENA_SORT_DEPTH : PIENA_SORT_PLAIN;
  info->opacity = g_rand_boolean (random) ? 1 : 0.6;
  info->offset = PIENA_POINT (g_rand_double_range (random, -40, 40), g_rand_double_range (random, -40, 40));
  PIENA_FOR_CELLS (cell, all)
    piena_cells_set (piena_layer_get_cells (set->ground), cell,
                     tiles[g_rand_int_range (random, 0, G_N_ELEMENTS (tiles))]);
  return set;
}

static void
test_sample_sets_give_the_same_pixels (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int reduction = 3; reduction <= 6; reduction++)
    {
      guint with = 0, without = 0;

      for (int i = 0; i < 8; i++)
        {
          g_autoptr (Set) set = make_random_set (random);
          PienaRaster raster = { .left = g_rand_int_range (random, -SIDE * 3 / 4, -SIDE / 4),
                                 .top = g_rand_int_range (random, -4, 4),
                                 .reduction = reduction,
                                 .stagger = reduction >= 5 ? 16 : 0,
                                 .nudge = reduction >= 6 ? 16 : 0 };
          g_autoptr (cairo_surface_t) drawn = draw (set, raster, TRUE, &with);
          g_autoptr (cairo_surface_t) wanted = draw (set, raster, FALSE, &without);

          assert_picture_within (drawn, wanted, 0, 0, 0);
        }
      g_assert_cmpuint (with, <, without);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/tile-samples/give-the-same-pixels", test_sample_sets_give_the_same_pixels);
  return g_test_run ();
}
