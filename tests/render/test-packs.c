/* Packs of generated pictures, whose true anchors, facings and shapes are known from how they were drawn. */
#include "import/analysis/cutting.h"
#include "import/analysis/islands.h"
#include "import/pack/pack.h"
#include "model/placement.h"
#include "support/asserts.h"

#include <math.h>

/* The canvas has room all round its cell. */
#define WIDTH 120
#define HEIGHT 130
#define ANCHOR PIENA_POINT (60, 80)

typedef struct
{
  PienaGrid grid;
  GArray *pictures;
  GPtrArray *surfaces;
  GStringChunk *names;
  GPtrArray *elements;
  cairo_t *cr; /* on the last picture */
  int turns;   /* clockwise quarter turns of all that is drawn */
  double grey; /* of the sides */
} Pack;

static void
set_up (Pack *pack, gconstpointer data)
{
  *pack = (Pack){
    .grid = piena_grid_make (64, 32, PIENA_SHAPE_INFINITE, 1, 1),
    .pictures = g_array_new (FALSE, FALSE, sizeof (PienaPackPicture)),
    .surfaces = g_ptr_array_new_with_free_func ((GDestroyNotify) cairo_surface_destroy),
    .names = g_string_chunk_new (256),
    .grey = 0.4,
  };
}

static PienaPackPicture *
picture_at (Pack *pack, guint position)
{
  return &g_array_index (pack->pictures, PienaPackPicture, position);
}

static void
tear_down (Pack *pack, gconstpointer data)
{
  for (guint i = 0; i < pack->pictures->len; i++)
    piena_image_unref (picture_at (pack, i)->image);
  g_array_unref (pack->pictures);
  g_ptr_array_unref (pack->surfaces);
  g_string_chunk_free (pack->names);
  g_clear_pointer (&pack->elements, g_ptr_array_unref);
  cairo_destroy (pack->cr);
}

static PienaPackPicture *
begin_sized (Pack *pack, const char *name, int width, int height, PienaPoint anchor)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  PienaPackPicture picture = { .name = g_string_chunk_insert (pack->names, name),
                               .image = piena_image_new (NULL),
                               .pixels = piena_pixels_of_surface (surface) };

  g_ptr_array_add (pack->surfaces, surface);
  g_array_append_val (pack->pictures, picture);
  cairo_destroy (pack->cr);
  pack->cr = cairo_create (surface);
  cairo_set_antialias (pack->cr, CAIRO_ANTIALIAS_NONE);
  cairo_translate (pack->cr, anchor.x, anchor.y);
  return picture_at (pack, pack->pictures->len - 1);
}

G_GNUC_PRINTF (3, 4) static PienaPackPicture *begin (Pack *pack, int turns, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *name = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  pack->turns = turns & 3;
  return begin_sized (pack, name, WIDTH, HEIGHT, ANCHOR);
}

static void
line_to (Pack *pack, PienaSpot spot, double level)
{
  for (int i = 0; i < pack->turns; i++)
    spot = PIENA_SPOT (1 - spot.na, spot.pie);

  PienaPoint point = piena_grid_project (&pack->grid, spot, level);
  cairo_line_to (pack->cr, point.x, point.y);
}

/* A block whose lid is at the @levels over its top, right, bottom and left vertex. */
static void
draw_prism (Pack *pack, PienaSpot from, PienaSpot to, double base, const double *levels)
{
  PienaSpot corners[] = { from, { to.pie, from.na }, to, { from.pie, to.na } };

  cairo_set_source_rgb (pack->cr, pack->grey, pack->grey, pack->grey);
  for (int i = 0; i < 4; i++)
    {
      line_to (pack, corners[i], base);
      line_to (pack, corners[i], levels[i]);
      line_to (pack, corners[(i + 1) % 4], levels[(i + 1) % 4]);
      line_to (pack, corners[(i + 1) % 4], base);
      cairo_fill (pack->cr);
    }
  cairo_set_source_rgb (pack->cr, 0.7, 0.6, 0.5);
  for (int i = 0; i < 4; i++)
    line_to (pack, corners[i], levels[i]);
  cairo_fill (pack->cr);
}

static void
draw_box (Pack *pack, double pie, double na, double to_pie, double to_na, double base, double level)
{
  draw_prism (pack, PIENA_SPOT (pie, na), PIENA_SPOT (to_pie, to_na), base,
              (double[]){ level, level, level, level });
}

/* On the edge NE, before any turn. */
static void
draw_wall (Pack *pack, double from, double to, double base, double level)
{
  draw_box (pack, from, 0, to, 0.12, base, level);
}

/* A figure that leans towards @direction, with its legs at a @stride from 0 to 1. */
static void
draw_figure (Pack *pack, int direction, double stride)
{
  double x = 7 * sin (direction * G_PI_4), y = -3.5 * cos (direction * G_PI_4);

  cairo_set_source_rgb (pack->cr, 0.8, 0.3, 0.2);
  cairo_set_line_width (pack->cr, 6);
  cairo_move_to (pack->cr, -2 - 3 * stride, 17);
  cairo_line_to (pack->cr, 0, 0);
  cairo_line_to (pack->cr, 2 + 3 * stride, 17);
  cairo_move_to (pack->cr, 0, 0);
  cairo_line_to (pack->cr, x, y - 22);
  cairo_stroke (pack->cr);
  cairo_arc (pack->cr, x, y - 26, 6, 0, 2 * G_PI);
  cairo_fill (pack->cr);
}

static void
make_elements (Pack *pack)
{
  g_clear_pointer (&pack->elements, g_ptr_array_unref);
  pack->elements =
      piena_pack_make_elements (picture_at (pack, 0), pack->pictures->len, "art", &pack->grid, NULL, NULL);
}

static const PienaPackPicture *
find_picture (Pack *pack, const char *name)
{
  for (guint i = 0; i < pack->pictures->len; i++)
    if (g_str_equal (picture_at (pack, i)->name, name))
      return picture_at (pack, i);
  g_error ("There is no picture %s", name);
}

G_GNUC_PRINTF (2, 3) static const PienaElement *element_of (Pack *pack, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *name = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return pack->elements->pdata[find_picture (pack, name)->element];
}

static void
assert_anchor (Pack *pack, const PienaElement *element, PienaPoint wanted)
{
  PienaPoint anchor = piena_element_get_anchor (element, &pack->grid, PIENA_POINT (WIDTH, HEIGHT));

  g_assert_cmpfloat (anchor.x, ==, wanted.x);
  g_assert_cmpfloat (anchor.y, ==, wanted.y);
}

static void
assert_frame (Pack *pack, const PienaElement *element, const GArray *frames, guint position, const char *name)
{
  g_assert_true ((g_array_index (frames, PienaFrame, position).image ?: element->image)
                 == find_picture (pack, name)->image);
}

static void
test_one_canvas_has_one_anchor (Pack *pack, gconstpointer data)
{
  begin (pack, 0, "paving");
  draw_box (pack, 0, 0, 1, 1, 0, 0.25);
  begin (pack, 0, "post");
  draw_box (pack, 0.8, 0, 1, 0.2, 0, 3);
  begin (pack, 0, "beam");
  draw_box (pack, 0, 0.8, 1, 1, 3, 3.5);
  begin (pack, 0, "things/jar");
  draw_box (pack, 0.1, 0.6, 0.3, 0.8, 0, 1);
  begin (pack, 0, "nothing");
  make_elements (pack);
  for (guint i = 0; i < 4; i++)
    assert_anchor (pack, pack->elements->pdata[i], ANCHOR);
  g_assert_true (element_of (pack, "paving")->passable);
  g_assert_cmpfloat (element_of (pack, "paving")->height, ==, 0);
  g_assert_false (element_of (pack, "post")->passable);

  /* The artist's word counts for more. */
  picture_at (pack, 1)->has_pivot = TRUE;
  picture_at (pack, 1)->pivot = PIENA_POINT (85, 96);
  make_elements (pack);
  assert_anchor (pack, element_of (pack, "post"), PIENA_POINT (85, 80));
}

static void
test_facings_turn_as_the_art_does (Pack *pack, gconstpointer data)
{
  static const struct
  {
    const char *suffixes[4];
    int way;
  } namings[] = {
    { { "_N", "_E", "_S", "_W" }, 1 },
    { { "NE", "SE", "SW", "NW" }, 1 },
    { { "_n", "_e", "_s", "_w" }, -1 },
    { { "_0", "_1", "_2", "_3" }, 1 },
    { { "-1", "-2", "-3", "-4" }, -1 },
    { { "_000", "_090", "_180", "_270" }, -1 },
    { { "/45/0", "/135/0", "/225/0", "/315/0" }, -1 },
    { { "东北", "东南", "西南", "西北" }, 1 },
    { { " north-east", " South-East", " southwest", " north_west" }, 1 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (namings); i++)
    {
      for (int j = 0; j < 4; j++)
        {
          begin (pack, namings[i].way * j, "shelf%s", namings[i].suffixes[j]);
          draw_box (pack, 0.2, 0, 0.8, 0.3, 0, 2);
        }
      make_elements (pack);
      for (int j = 0; j < 4; j++)
        {
          const PienaElement *element = element_of (pack, "shelf%s", namings[i].suffixes[j]);

          g_assert_cmpint (element->turns, ==,
                           element_of (pack, "shelf%s", namings[i].suffixes[(j + namings[i].way) & 3])->id);
          g_assert_null (element->frames);
        }
      picture_at (pack, 2)->alone = TRUE;
      make_elements (pack);
      g_assert_cmpint (element_of (pack, "shelf%s", namings[i].suffixes[2])->turns, ==, PIENA_NO_ELEMENT);
      tear_down (pack, NULL);
      set_up (pack, NULL);
    }
}

static void
test_numbers_tell_frames_from_variants (Pack *pack, gconstpointer data)
{
  static const double widths[] = { 0.2, 0.45, 0.1, 0.3 };

  for (int i = 0; i < 4; i++)
    {
      begin (pack, 0, "rock_%d", i);
      draw_box (pack, 0.5 - widths[i], 0.5 - widths[i], 0.5 + widths[i], 0.5 + widths[i], 0, 1 + i % 2);
      begin (pack, 0, "grass_%d", i);
      draw_box (pack, 0, 0, 1, 1, 0, 0);
      begin (pack, 0, "torch%d", i + 1);
      draw_box (pack, 0.4, 0.4, 0.6, 0.6, 0, 2 + 0.3 * (i % 2));
    }
  for (int i = 11; i >= 0; i--)
    {
      begin (pack, 0, "piston_%d", i);
      draw_box (pack, 0.3, 0.3, 0.7, 0.7, 0, 1 + i / 4.0);
    }
  make_elements (pack);
  g_assert_cmpuint (pack->elements->len, ==, 10);
  g_assert_cmpint (element_of (pack, "rock_0")->turns, ==, PIENA_NO_ELEMENT);
  g_assert_cmpint (element_of (pack, "grass_0")->turns, ==, PIENA_NO_ELEMENT);
  g_assert_cmpuint (element_of (pack, "torch3")->frames->len, ==, 4);

  const PienaElement *piston = element_of (pack, "piston_5");
  g_assert_cmpstr (piston->name, ==, "Piston");
  assert_frame (pack, piston, piston->frames, 2, "piston_2");
  assert_frame (pack, piston, piston->frames, 10, "piston_10");
}

static void
test_numbered_directions_are_read_from_the_lean (Pack *pack, gconstpointer data)
{
  /* This one counts from the west, anticlockwise. */
  for (int row = 0; row < 8; row++)
    {
      begin (pack, 0, "Orc_%d_Idle0", row);
      draw_figure (pack, 6 - row, 0);
      for (int frame = 0; frame < 3; frame++)
        {
          begin (pack, 0, "Orc_%d_Run%d", row, frame);
          draw_figure (pack, 6 - row, frame / 2.0);
          begin (pack, 0, "Orc_%d_Attack%d", row, frame);
          draw_figure (pack, 6 - row, 1);
        }
    }
  make_elements (pack);
  g_assert_cmpuint (pack->elements->len, ==, 2);

  const PienaElement *orc = element_of (pack, "Orc_0_Idle0");
  g_assert_cmpstr (orc->name, ==, "Orc");
  g_assert_cmpstr (orc->kind, ==, "character");
  g_assert_cmpstr (element_of (pack, "Orc_0_Attack1")->name, ==, "Orc attack");
  g_assert_cmpuint (orc->directions[PIENA_DIRECTION_W]->len, ==, 4);
  assert_frame (pack, orc, orc->directions[PIENA_DIRECTION_W], 0, "Orc_0_Idle0");
  assert_frame (pack, orc, orc->directions[PIENA_DIRECTION_S], 3, "Orc_2_Run2");
  assert_frame (pack, orc, orc->directions[PIENA_DIRECTION_NW], 1, "Orc_7_Run0");
}

static void
test_characters_are_named_in_many_ways (Pack *pack, gconstpointer data)
{
  static const char *const sides[] = { "up", "right", "down", "left" };

  for (int row = 0; row < 4; row++)
    for (int frame = 0; frame < 3; frame++)
      {
        begin (pack, 0, "cat/walk/%s/%d", sides[row], frame);
        draw_figure (pack, 2 * row, frame / 2.0);
        begin (pack, 0, "hero%04d", 3 * row + frame);
        draw_figure (pack, 2 * row + 1, frame / 4.0);
      }
  make_elements (pack);
  g_assert_cmpuint (pack->elements->len, ==, 2);

  const PienaElement *cat = element_of (pack, "cat/walk/up/0"), *hero = element_of (pack, "hero0000");
  g_assert_cmpstr (cat->name, ==, "Cat");
  g_assert_null (cat->directions[PIENA_DIRECTION_NE]);
  assert_frame (pack, cat, cat->directions[PIENA_DIRECTION_E], 3, "cat/walk/right/2");
  assert_frame (pack, hero, hero->directions[PIENA_DIRECTION_SW], 2, "hero0007");
}

static void
test_slopes_rise_toward_their_high_side (Pack *pack, gconstpointer data)
{
  const PienaSpot from = { 0, 0 }, to = { 1, 1 };

  for (int turns = 0; turns < 4; turns++)
    {
      begin (pack, turns, "tile_%c", "NESW"[turns]);
      draw_box (pack, 0, 0, 1, 1, 0, 0.5);
      begin (pack, turns, "slope_%c", "NESW"[turns]);
      draw_prism (pack, from, to, 0, (double[]){ 1.5, 1.5, 0.5, 0.5 });
      begin (pack, turns, "slopeCorner_%c", "NESW"[turns]);
      draw_prism (pack, from, to, 0, (double[]){ 1.5, 0.5, 0.5, 0.5 });
      begin (pack, turns, "stairs %c", 'a' + turns);
      for (int step = 0; step < 4; step++)
        draw_box (pack, 0, 0, 1, 1 - step / 4.0, 0, 0.5 + 0.75 * (step + 1));
      begin (pack, turns, "riverBridge_%c", "NESW"[turns]);
      draw_box (pack, 0, 0.3, 1, 0.7, 0, 0.6);
    }
  make_elements (pack);
  for (int turns = 0; turns < 4; turns++)
    {
      const PienaElement *slope = element_of (pack, "slope_%c", "NESW"[turns]),
                         *stairs = element_of (pack, "stairs %c", 'a' + turns);
      const PienaElement *bridge = element_of (pack, "riverBridge_%c", "NESW"[turns]);

      g_assert_true (slope->passable && stairs->passable && bridge->passable);
      g_assert_cmpint (piena_element_get_uphill (slope, 0), ==, PIENA_EDGE_NE << turns);
      g_assert_cmpfloat (slope->slope[turns], ==, 1);
      g_assert_cmpint (piena_element_get_uphill (stairs, 0), ==, PIENA_EDGE_NE << turns);
      g_assert_cmpfloat (stairs->slope[turns], ==, 3);
      g_assert_cmpfloat (piena_element_get_top (bridge, 0, PIENA_CELL (0, 0)), ==, 0);
      for (int vertex = 0; vertex < 4; vertex++)
        g_assert_cmpfloat (element_of (pack, "slopeCorner_%c", "NESW"[turns])->slope[vertex], ==,
                           vertex == turns);
    }
}

static void
draw_doorway (Pack *pack)
{
  draw_wall (pack, 0, 0.25, 0, 3);
  draw_wall (pack, 0.75, 1, 0, 3);
  draw_wall (pack, 0, 1, 2.3, 3);
}

static void
test_walls_make_a_set (Pack *pack, gconstpointer data)
{
  for (int turns = 0; turns < 4; turns++)
    {
      char facing = "SWNE"[turns];

      begin (pack, turns, "brick_%c", facing);
      draw_box (pack, 0, 0, 1, 1, 0, 0);
      begin (pack, turns, "brickWall_%c", facing);
      draw_wall (pack, 0, 1, 0, 3);
      begin (pack, turns, "brickWallBroken_%c", facing);
      draw_wall (pack, 0, 1, 0, 2);
      begin (pack, turns, "brickWallCorner_%c", facing);
      draw_wall (pack, 0, 1, 0, 3);
      draw_box (pack, 0.88, 0, 1, 1, 0, 3);
      begin (pack, turns, "brickWallDoorClosed_%c", facing);
      draw_wall (pack, 0, 1, 0, 3);
      begin (pack, turns, "brickWallDoorOpen_%c", facing);
      draw_doorway (pack);
      draw_box (pack, 0.25, 0, 0.3, 0.6, 0, 2.3);
      begin (pack, turns, "brickWallWindow_%c", facing);
      draw_wall (pack, 0, 1, 0, 3);
      begin (pack, turns, "bookcase_%c", facing);
      draw_wall (pack, 0, 1, 0, 3);
      begin (pack, turns, "fence_%c", facing);
      draw_box (pack, 0, 0.45, 1, 0.55, 0, 1);
    }
  make_elements (pack);
  for (int turns = 0; turns < 4; turns++)
    {
      char facing = "SWNE"[turns];
      const PienaElement *wall = element_of (pack, "brickWall_%c", facing),
                         *fence = element_of (pack, "fence_%c", facing);
      const PienaElement *door = element_of (pack, "brickWallDoorClosed_%c", facing),
                         *open = element_of (pack, "brickWallDoorOpen_%c", facing);
      guint edge = PIENA_EDGE_NE << turns;

      g_assert_cmpstr (wall->set_name, ==, "Brick wall");
      g_assert_cmpuint (wall->edges, ==, edge);
      g_assert_cmpfloat (wall->height, ==, 3);
      g_assert_cmpfloat (wall->weight, ==, 1);
      g_assert_cmpfloat (element_of (pack, "brickWallBroken_%c", facing)->weight, ==, 0);
      g_assert_cmpuint (element_of (pack, "brickWallCorner_%c", facing)->edges, ==,
                        edge | PIENA_EDGE_NE << (turns + 1) % 4);
      g_assert_cmpstr (door->class_name, ==, "door");
      g_assert_cmpint (door->open, ==, open->id);
      g_assert_true (!door->passable && door->weight > 0 && open->passable && open->edges == edge);
      g_assert_cmpint (element_of (pack, "brickWallWindow_%c", facing)->piece, ==, PIENA_SET_PIECE_WINDOW);
      g_assert_cmpint (element_of (pack, "brick_%c", facing)->piece, ==, PIENA_SET_PIECE_FLOOR);
      g_assert_cmpuint (element_of (pack, "bookcase_%c", facing)->edges, ==, 0);
      g_assert_cmpstr (fence->set_name, ==, "Art fence");
      g_assert_cmpuint (fence->joins, ==,
                        turns % 2 ? PIENA_EDGE_NE | PIENA_EDGE_SW : PIENA_EDGE_SE | PIENA_EDGE_NW);
    }
}

static void
test_nameless_walls_are_known_by_their_look (Pack *pack, gconstpointer data)
{
  begin (pack, 0, "a");
  draw_box (pack, 0, 0, 1, 1, 0, 0);
  begin (pack, 0, "b");
  draw_box (pack, 0, 0, 1, 1, 0, 3);
  begin (pack, 3, "c");
  draw_wall (pack, 0, 1, 0, 3);
  begin (pack, 1, "d");
  draw_wall (pack, 0, 1, 0, 1.2);
  draw_doorway (pack);
  make_elements (pack);
  g_assert_cmpuint (element_of (pack, "b")->edges, ==, 0);
  g_assert_cmpuint (element_of (pack, "c")->edges, ==, PIENA_EDGE_NW);
  g_assert_cmpuint (element_of (pack, "d")->edges, ==, PIENA_EDGE_SE);
  g_assert_cmpint (element_of (pack, "d")->piece, ==, PIENA_SET_PIECE_WINDOW);
}

static void
test_walls_with_black_cuts_know_their_floor (Pack *pack, gconstpointer data)
{
  begin (pack, 0, "ground");
  draw_box (pack, 0, 0, 1, 1, 0, 0);
  pack->grey = 0;
  for (int turns = 0; turns < 4; turns++)
    {
      begin (pack, turns, "a%c", 'a' + turns);
      draw_box (pack, 0, 0, 1, 0.6, 0, 4);
      begin (pack, turns, "b%c", 'a' + turns);
      draw_box (pack, 0, 0, 0.6, 0.6, 0, 4);
    }

  /* Only the faces on the cell's edges are cuts. */
  for (guint i = 1; i < pack->pictures->len; i++)
    for (int y = 0; y < HEIGHT; y++)
      for (int x = 0; x < WIDTH; x++)
        {
          guint32 *pixel = piena_pixels_row (&picture_at (pack, i)->pixels, y) + x;
          PienaSpot lid = piena_grid_unproject (&pack->grid, PIENA_POINT (x - ANCHOR.x, 0), 0);
          double across = lid.pie - lid.na;
          PienaPoint edge = piena_grid_project (
              &pack->grid, across < 0 ? PIENA_SPOT (1 + across, 1) : PIENA_SPOT (1, 1 - across), 0);

          if (*pixel == 0xff000000
              && !piena_pixels_get (&picture_at (pack, i)->pixels, x, (int) (ANCHOR.y + edge.y) - 3))
            *pixel = 0xff403830;
        }
  make_elements (pack);
  for (int turns = 0; turns < 4; turns++)
    {
      guint south_west = 1u << (PIENA_DIRECTION_SW + 2 * turns) % 8,
            south_east = 1u << (PIENA_DIRECTION_SE + 2 * turns) % 8;

      g_assert_cmpuint (element_of (pack, "a%c", 'a' + turns)->faces, ==, south_west);
      g_assert_cmpuint (element_of (pack, "b%c", 'a' + turns)->faces, ==, south_west | south_east);
      g_assert_cmpstr (element_of (pack, "b%c", 'a' + turns)->set_name, ==, "Art");
    }
  g_assert_cmpint (element_of (pack, "ground")->piece, ==, PIENA_SET_PIECE_FLOOR);
}

static void
test_ground_shows_the_cell_width (Pack *pack, gconstpointer data)
{
  PienaGrid map = pack->grid;

  pack->grid = piena_pack_art_grid (&map, 96);
  for (int i = 0; i < 3; i++)
    {
      begin (pack, 0, "house%d", i);
      draw_box (pack, 0, 0, 1, 1, 0, 2);
    }
  g_assert_cmpint (piena_pack_guess_cell_width (picture_at (pack, 0), pack->pictures->len, &map), ==, 0);
  for (int i = 0; i < 3; i++)
    {
      begin (pack, 0, "lawn%d", i);
      draw_box (pack, 0, 0, 1, 1, 0, 0.25);
    }
  g_assert_cmpint (piena_pack_guess_cell_width (picture_at (pack, 0), pack->pictures->len, &map), ==, 96);

  /* Scaled, the front vertex of the lawn's upper face lands on the map's. */
  make_elements (pack);
  g_autoptr (PienaElement) lawn = piena_element_copy (element_of (pack, "lawn0"));
  piena_element_scale (lawn, PIENA_POINT (WIDTH, HEIGHT), 64 / 96.0);
  PienaPlacement placement = piena_placement_of_tile (lawn, 0, &map, PIENA_POINT (WIDTH, HEIGHT));
  PienaPoint front = piena_placement_apply (&placement, PIENA_POINT (ANCHOR.x, ANCHOR.y + 48 - 6));
  g_assert_cmpfloat (hypot (front.x, front.y - 32), <, 1.5);

  /* Thin walls show it as well. */
  guint first_wall = pack->pictures->len;
  for (int turns = 0; turns < 4; turns++)
    {
      begin (pack, turns, "screen%d", turns);
      draw_wall (pack, 0, 1, 0, 2);
    }
  g_assert_cmpint (piena_pack_guess_cell_width (picture_at (pack, first_wall), 4, &map), ==, 96);

  /* With ground of the map's own size beside them, those are larger squares. */
  pack->grid = map;
  for (int i = 0; i < 3; i++)
    {
      begin (pack, 0, "grass%d", i);
      draw_box (pack, 0, 0, 1, 1, 0, 0);
    }
  g_assert_cmpint (piena_pack_guess_cell_width (picture_at (pack, 0), pack->pictures->len, &map), ==, 64);
}

static PienaCutMode
guess_cut (Pack *pack)
{
  const PienaPackPicture *last = picture_at (pack, pack->pictures->len - 1);
  PienaSheet sheet;

  return piena_guess_cut (&last->pixels, last->name, &pack->grid, &sheet);
}

static void
test_a_lone_sprite_is_not_cut (Pack *pack, gconstpointer data)
{
  begin_sized (pack, "posts", 128, 256, PIENA_POINT (64, 200));
  draw_box (pack, -0.5, 1, 0.1, 1.5, 0, 3);
  draw_box (pack, 1, -0.5, 1.5, 0.1, 0, 3);
  g_assert_cmpint (guess_cut (pack), ==, PIENA_CUT_WHOLE);

  begin_sized (pack, "tower", 64, 160, PIENA_POINT (32, 128));
  for (int level = 0; level < 8; level++)
    {
      pack->grey = level % 2;
      draw_box (pack, 0, 0, 1, 1, level, level + 1);
    }
  g_assert_cmpint (guess_cut (pack), ==, PIENA_CUT_WHOLE);

  begin_sized (pack, "blocks", 256, 64, PIENA_POINT (32, 32));
  for (int i = 0; i < 4; i++)
    {
      pack->grey = i % 2;
      draw_box (pack, i, -i, i + 1, 1 - i, 0, 2);
    }
  g_assert_cmpint (guess_cut (pack), ==, PIENA_CUT_GRID);

  begin_sized (pack, "walk_N", 256, 64, PIENA_POINT (32, 40));
  for (int i = 0; i < 4; i++, cairo_translate (pack->cr, 64, 0))
    draw_figure (pack, 0, i / 3.0);
  g_assert_cmpint (guess_cut (pack), ==, PIENA_CUT_GRID);
}

static void
test_shadows_do_not_join_islands (Pack *pack, gconstpointer data)
{
  const PienaPackPicture *picture = begin_sized (pack, "sheet", 100, 50, PIENA_POINT (0, 0));

  cairo_set_source_rgba (pack->cr, 0, 0, 0, 0.4);
  cairo_rectangle (pack->cr, 10, 30, 80, 15);
  cairo_fill (pack->cr);
  cairo_set_source_rgb (pack->cr, 0.2, 0.6, 0.2);
  cairo_rectangle (pack->cr, 10, 5, 30, 35);
  cairo_rectangle (pack->cr, 50, 10, 30, 30);
  cairo_fill (pack->cr);

  g_autoptr (GArray) islands = piena_find_islands (&picture->pixels);
  const PienaRect wanted[] = { { 10, 5, 35, 40 }, { 45, 10, 45, 35 } };
  g_assert_cmpmem (islands->data, islands->len * sizeof (PienaRect), wanted, sizeof wanted);
}

static void
add_test (const char *name, void (*test) (Pack *, gconstpointer))
{
  g_autofree char *path = g_strconcat ("/packs/", name, NULL);

  g_test_add (path, Pack, NULL, set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_test ("one-canvas-has-one-anchor", test_one_canvas_has_one_anchor);
  add_test ("facings-turn-as-the-art-does", test_facings_turn_as_the_art_does);
  add_test ("numbers-tell-frames-from-variants", test_numbers_tell_frames_from_variants);
  add_test ("numbered-directions-are-read-from-the-lean", test_numbered_directions_are_read_from_the_lean);
  add_test ("characters-are-named-in-many-ways", test_characters_are_named_in_many_ways);
  add_test ("slopes-rise-toward-their-high-side", test_slopes_rise_toward_their_high_side);
  add_test ("walls-make-a-set", test_walls_make_a_set);
  add_test ("nameless-walls-are-known-by-their-look", test_nameless_walls_are_known_by_their_look);
  add_test ("walls-with-black-cuts-know-their-floor", test_walls_with_black_cuts_know_their_floor);
  add_test ("ground-shows-the-cell-width", test_ground_shows_the_cell_width);
  add_test ("a-lone-sprite-is-not-cut", test_a_lone_sprite_is_not_cut);
  add_test ("shadows-do-not-join-islands", test_shadows_do_not_join_islands);
  return g_test_run ();
}
