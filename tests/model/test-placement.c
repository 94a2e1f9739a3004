#include "model/placement.h"
#include "support/asserts.h"

static const PienaGrid grid = { .cell_width = 64, .cell_height = 32, .rise = 16 };
static const PienaPoint part = { 160, 144 };

static PienaElement *
house_new (void)
{
  PienaElement *house = piena_element_new (0, NULL);

  house->footprint = PIENA_CELL (3, 2);
  return house;
}

static PienaPoint
place (const PienaElement *element, PienaTile flips, double u, double v)
{
  PienaPlacement placement = piena_placement_of_tile (element, flips, &grid, part);

  return piena_placement_apply (&placement, PIENA_POINT (u, v));
}

static void
test_a_picture_stands_on_its_footprint (void)
{
  g_autoptr (PienaElement) house = house_new ();

  assert_point (piena_element_get_anchor (house, &grid, part), 64, 64);
  g_assert_cmpfloat (piena_element_get_height (house, &grid, part), ==, 4);
  /* The footprint's left, right and front vertices. */
  assert_point (place (house, 0, 0, 96), -64, 32);
  assert_point (place (house, 0, 160, 112), 96, 48);
  assert_point (place (house, 0, 96, 144), 32, 80);
}

static void
test_mirroring_keeps_picture_and_footprint_together (void)
{
  g_autoptr (PienaElement) house = house_new ();
  PienaCell door = { 2, 1 };

  house->passable = FALSE;
  house->exceptions = g_array_new (FALSE, FALSE, sizeof (PienaCell));
  g_array_append_val (house->exceptions, door);

  assert_cell (piena_element_get_footprint (house, PIENA_FLIP_H), 2, 3);
  assert_point (place (house, PIENA_FLIP_H, 96, 144), -32, 80);
  PIENA_FOR_CELLS (cell, PIENA_AREA (0, 0, 2, 3))
    g_assert_cmpint (piena_element_is_passable (house, PIENA_FLIP_H, cell), ==,
                     cell.pie == 1 && cell.na == 2);
}

static void
test_flips_in_the_box_keep_the_box (void)
{
  g_autoptr (PienaElement) house = house_new ();

  house->flips_in_box = TRUE;
  assert_point (place (house, PIENA_FLIP_H, 160, 0), -64, -64);
  assert_point (place (house, PIENA_FLIP_V, 0, 144), -64, -64);
  /* Transposed, the top right corner becomes the bottom left one, which stays where it was. */
  assert_point (place (house, PIENA_FLIP_D, 160, 0), -64, 80);
}

static void
test_objects_scale_and_turn_about_the_anchor (void)
{
  g_autoptr (PienaElement) house = house_new ();
  g_autoptr (PienaObject) object = piena_object_new ();
  PienaPoint top_left, bottom_right;

  object->scale = PIENA_POINT (2, 1);
  object->rotation = 90;
  object->offset = PIENA_POINT (5, 7);

  PienaPlacement placement = piena_placement_of_object (house, object, &grid, part);
  assert_point (piena_placement_apply (&placement, PIENA_POINT (64, 64)), 5, 7);
  assert_point (piena_placement_apply (&placement, PIENA_POINT (74, 64)), 5, 27);
  piena_placement_get_box (&placement, part, &top_left, &bottom_right);
  assert_point (top_left, 5 - 80, 7 - 128);
  assert_point (bottom_right, 5 + 64, 7 + 192);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/placement/a-picture-stands-on-its-footprint", test_a_picture_stands_on_its_footprint);
  g_test_add_func ("/placement/mirroring-keeps-picture-and-footprint-together",
                   test_mirroring_keeps_picture_and_footprint_together);
  g_test_add_func ("/placement/flips-in-the-box-keep-the-box", test_flips_in_the_box_keep_the_box);
  g_test_add_func ("/placement/objects-scale-and-turn-about-the-anchor",
                   test_objects_scale_and_turn_about_the_anchor);
  return g_test_run ();
}
