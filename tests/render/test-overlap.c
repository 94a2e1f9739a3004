/* Scenes of any boxes, thin walls and floors, each of one colour, held against what each view ray meets
 * first: on the canvas, in picking, with characters and as baked pieces. */
#include "export/bake/baked-scene.h"
#include "render/crowd/crowd-cache.h"
#include "support/asserts.h"
#include "support/scenes.h"

#define SIDE 5
#define N_STOREYS 3
#define GREEN 0xff00c000u
#define RED 0xffff0000u
#define BLUE 0xff0000ffu
#define WHITE 0xffffffffu

/* An odd step meets every position within a cell. */
#define PICK_STEP 19

/* The fewest actors that the crowd cache serves. */
#define CROWD 48

/* Along Pie, along Na and in levels. */
typedef struct
{
  double low[3], high[3];
  guint32 colour;
  guint object;
} Solid;

typedef struct
{
  Set *set;
  GRand *random;
  GArray *solids;
  PienaLayer *tiles[N_STOREYS], *objects[N_STOREYS];
  double levels[N_STOREYS];
} Model;

/* The oracle */

/* The level at which the ray through a pixel's centre enters @solid, or -INFINITY. Higher is nearer. */
static double
find_entry (const Solid *solid, int x, int y)
{
  double pie = (y + 0.5) / 32 + (x + 0.5) / 64, na = (y + 0.5) / 32 - (x + 0.5) / 64;
  double entry = MIN (solid->high[2], 2 * MIN (solid->high[0] - pie, solid->high[1] - na));
  double exit = MAX (solid->low[2], 2 * MAX (solid->low[0] - pie, solid->low[1] - na));

  return entry >= exit ? entry : -INFINITY;
}

static PienaRect
get_rect (const Solid *solid)
{
  return piena_rect_between (PIENA_POINT (32 * (solid->low[0] - solid->high[1]),
                                          16 * (solid->low[0] + solid->low[1] - solid->high[2])),
                             PIENA_POINT (32 * (solid->high[0] - solid->low[1]),
                                          16 * (solid->high[0] + solid->high[1] - solid->low[2])));
}

/* For each pixel of @rect the nearest solid, or NULL. A floor lies on top of what ends at its level. */
static const Solid **
cast_rays (const GArray *solids, PienaRect rect)
{
  const Solid **nearest = g_new0 (const Solid *, (gsize) rect.width *rect.height);
  g_autofree double *entries = g_new (double, (gsize) rect.width *rect.height);

  for (guint i = 0; i < solids->len; i++)
    {
      const Solid *solid = &g_array_index (solids, Solid, i);
      PienaRect around = piena_rect_intersect (rect, get_rect (solid));

      for (int y = around.y; y < around.y + around.height; y++)
        for (int x = around.x; x < around.x + around.width; x++)
          {
            double entry = find_entry (solid, x, y) + (solid->low[2] == solid->high[2] ? 1e-6 : 0);
            int at = (y - rect.y) * rect.width + x - rect.x;

            if (isfinite (entry) && (!nearest[at] || entry > entries[at]))
              {
                nearest[at] = solid;
                entries[at] = entry;
              }
          }
    }
  return nearest;
}

static cairo_surface_t *
draw_solids (const GArray *solids, PienaRect rect)
{
  g_autofree const Solid **nearest = cast_rays (solids, rect);
  cairo_surface_t *surface = picture_new (rect.width, rect.height, 0);
  guint32 *pixels = picture_at (surface, 0, 0);

  for (int at = 0; at < rect.width * rect.height; at++)
    pixels[at] = nearest[at] ? nearest[at]->colour : 0;
  return surface;
}

static gboolean
is_free (const GArray *solids, const Solid *solid)
{
  for (guint i = 0; i < solids->len; i++)
    {
      const Solid *other = &g_array_index (solids, Solid, i);
      gboolean share_a_floor = solid->low[2] == other->high[2] && solid->high[2] == other->low[2];
      int overlaps = share_a_floor;

      for (int axis = 0; axis < 3; axis++)
        overlaps += solid->low[axis] < other->high[axis] && other->low[axis] < solid->high[axis];
      if (overlaps == 3)
        return FALSE;
    }
  return TRUE;
}

/* Building */

static Model
model_make (guint32 seed, double first_storey, double second_storey)
{
  Model model = { set_new (fixture_map_new (PIENA_SHAPE_DIAMOND, SIDE + 3, SIDE + 3)),
                  g_rand_new_with_seed (seed), g_array_new (FALSE, FALSE, sizeof (Solid)),
                  .levels = { 0, first_storey, second_storey } };

  g_test_message ("Scene %u", seed);
  for (int i = 0; i < N_STOREYS; i++)
    {
      PienaLayer *group = piena_map_add_layer (model.set->map, NULL, PIENA_LAYER_GROUP, "Storey");

      piena_layer_get_info (group)->level = model.levels[i];
      model.tiles[i] = piena_map_add_layer (model.set->map, group, PIENA_LAYER_TILES, "Tiles");
      model.objects[i] = piena_map_add_layer (model.set->map, group, PIENA_LAYER_OBJECTS, "Objects");
      piena_layer_get_info (model.tiles[i])->sort = piena_layer_get_info (model.objects[i])->sort =
          PIENA_SORT_DEPTH;
    }
  return model;
}

static void
model_clear (Model *model)
{
  set_free (model->set);
  g_rand_free (model->random);
  g_array_unref (model->solids);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Model, model_clear)

static int
roll (const Model *model, int first, int end)
{
  return g_rand_int_range (model->random, first, end);
}

static guint32
count_scenes (guint32 quick)
{
  return g_test_thorough () ? 100 * quick : quick;
}

/* An element: a block, a floor if it has no height, or walls of some thickness inside its edges. */
typedef struct
{
  PienaCell footprint;
  double height;
  guint edges;
  double thickness;
  guint32 colour;
} Shape;

static GArray *
list_solids (const Shape *shape, PienaSpot at, double base)
{
  GArray *solids = g_array_new (FALSE, FALSE, sizeof (Solid));
  const Solid whole = { { at.pie, at.na, base },
                        { at.pie + shape->footprint.pie, at.na + shape->footprint.na, base + shape->height },
                        shape->colour,
                        0 };

  if (!shape->edges)
    g_array_append_val (solids, whole);
  for (guint edge = PIENA_EDGE_NE; edge <= PIENA_EDGE_NW; edge <<= 1)
    {
      Solid side = whole;
      int axis = edge == PIENA_EDGE_NE || edge == PIENA_EDGE_SW;

      if (edge == PIENA_EDGE_NE || edge == PIENA_EDGE_NW)
        side.high[axis] = side.low[axis] + shape->thickness;
      else
        side.low[axis] = side.high[axis] - shape->thickness;
      if (shape->edges & edge)
        g_array_append_val (solids, side);
    }
  return solids;
}

static PienaTile
add_element (Model *model, const Shape *shape, const GArray *solids)
{
  PienaRect rect = { 0 };

  for (guint i = 0; i < solids->len; i++)
    rect = piena_rect_union (rect, get_rect (&g_array_index (solids, Solid, i)));

  PienaTile tile =
      fixture_add_element (model->set->map, shape->footprint.pie, shape->footprint.na, shape->height);
  PienaElement *element = piena_map_get_element (model->set->map, tile);
  element->image = set_add_image (model->set, draw_solids (solids, rect));
  element->has_anchor = TRUE;
  element->anchor = PIENA_POINT (-rect.x, -rect.y);
  element->edges = shape->edges;
  return tile;
}

/* Returns the new element's tile, or 0 if there is no room. It becomes a tile where that is possible. */
static PienaTile
place (Model *model, Shape shape, PienaSpot at, int storey, double z)
{
  PienaCell cell = piena_spot_nearest_cell (at);
  g_autoptr (GArray) own = list_solids (&shape, PIENA_SPOT (0, 0), 0);
  g_autoptr (GArray) placed =
      list_solids (&shape, at, piena_map_get_level (model->set->map, cell) + model->levels[storey] + z);

  for (guint i = 0; i < placed->len; i++)
    if (!is_free (model->solids, &g_array_index (placed, Solid, i)))
      return 0;

  PienaTile tile = add_element (model, &shape, own);
  if (z == 0 && at.pie == cell.pie && at.na == cell.na
      && !piena_cells_get (piena_layer_get_cells (model->tiles[storey]), cell))
    piena_map_set_cell (model->set->map, model->tiles[storey], cell, tile);
  else
    {
      PienaObject *object = piena_object_new ();

      object->tile = tile;
      object->at = at;
      object->z = z;
      piena_map_add_object (model->set->map, model->objects[storey], object);
      for (guint i = 0; i < placed->len; i++)
        g_array_index (placed, Solid, i).object = object->id;
    }
  g_array_append_vals (model->solids, placed->data, placed->len);
  return tile;
}

static guint32
next_colour (const Model *model)
{
  return BLUE + ((model->solids->len + 1) * 0x0b0700 & 0xffff00);
}

static void
raise_hills (Model *model)
{
  Set *set = model->set;
  PienaTile ground = set_add_box (set, 1, 1, 0, GREEN);
  PienaArea all = piena_grid_get_area (set->grid);

  piena_map_get_element (set->map, ground)->cliff = (int) piena_tile_id (set_add_box (set, 1, 1, 1, GREEN));
  set_fill (set, set->ground, ground);
  PIENA_FOR_CELLS (cell, all)
    {
      int level = roll (model, 0, 6) ? 0 : roll (model, 1, 4);
      Solid column = { { cell.pie, cell.na, 0 }, { cell.pie + 1, cell.na + 1, level }, GREEN, 0 };

      piena_map_set_cell (set->map, NULL, cell, level);
      g_array_append_val (model->solids, column);
    }
}

/* Blocks, walls and floors at eighths of a cell and of a level. */
static Model
make_jumble (guint32 seed)
{
  Model model = model_make (seed, 2.5, 4);

  if (seed % 2)
    raise_hills (&model);
  for (int attempt = 0; attempt < 120; attempt++)
    {
      Shape shape = { { 1, 1 }, roll (&model, 1, 25) / 8.0, .colour = next_colour (&model) };
      int grain = roll (&model, 0, 3) ? 8 : 1, kind = roll (&model, 0, 5);

      if (roll (&model, 0, 3) == 0)
        shape.footprint = PIENA_CELL (roll (&model, 1, 4), roll (&model, 1, 3));
      if (kind == 0)
        shape.height = 0;
      if (kind >= 3)
        shape.edges = kind == 3 ? 1 << roll (&model, 0, 4) : roll (&model, 1, 16);

      /* The picture of a straight wall or a corner tells its thickness. */
      gboolean tells = __builtin_popcount (shape.edges) <= 2 && shape.edges % 5 != 0;
      shape.thickness = tells ? roll (&model, 1, 3) / 8.0 : 0.125;

      PienaSpot at = { (double) roll (&model, 0, SIDE * grain) / grain,
                       (double) roll (&model, 0, SIDE * grain) / grain };
      place (&model, shape, at, roll (&model, kind == 0, N_STOREYS),
             roll (&model, 0, 2) ? 0 : roll (&model, 0, 24) / 8.0);
    }
  return model;
}

/* The canvas */

static void
describe (const char *what, const Solid *solid)
{
  g_test_message ("%s: %08x from %g, %g, %g to %g, %g, %g", what, solid->colour, solid->low[0], solid->low[1],
                  solid->low[2], solid->high[0], solid->high[1], solid->high[2]);
}

/* Holds @picture of @rect against the oracle, and names the solids on the first ray that differs. */
static void
assert_equals_rays (cairo_surface_t *picture, const GArray *solids, PienaRect rect)
{
  g_autoptr (cairo_surface_t) wanted = draw_solids (solids, rect);
  const guint32 *drawn = picture_at (picture, 0, 0), *right = picture_at (wanted, 0, 0);
  int at = 0;

  while (at < rect.width * rect.height && drawn[at] == right[at])
    at++;
  for (guint i = 0; at < rect.width * rect.height && i < solids->len; i++)
    if (isfinite (find_entry (&g_array_index (solids, Solid, i), rect.x + at % rect.width,
                              rect.y + at / rect.width)))
      describe ("On the ray", &g_array_index (solids, Solid, i));
  assert_picture_within (picture, wanted, 0, 0, 0);
}

static void
assert_shows_solids (const Model *model)
{
  PienaRect rect = piena_rect_grow (piena_scene_get_bounds (model->set->scene), 2);
  PienaView view = view_of_rect (rect);
  g_autoptr (cairo_surface_t) drawn = picture_of_scene (model->set->scene, &view);

  assert_equals_rays (drawn, model->solids, rect);
}

static void
assert_picks_solids (const Model *model)
{
  PienaRect rect = piena_scene_get_bounds (model->set->scene);
  g_autofree const Solid **nearest = cast_rays (model->solids, rect);

  for (int y = 0; y < rect.height; y += PICK_STEP)
    for (int x = y % 7; x < rect.width; x += PICK_STEP)
      {
        const Solid *solid = nearest[y * rect.width + x];
        g_autoptr (GArray) hits =
            piena_scene_pick (model->set->scene, PIENA_POINT (rect.x + x + 0.5, rect.y + y + 0.5), 0);

        g_assert_cmpint (hits->len > 0, ==, solid != NULL);
        if (solid)
          g_assert_cmpuint (g_array_index (hits, PienaHit, 0).object, ==, solid->object);
      }
}

static void
draw_pieces (cairo_t *cr, const GArray *pieces, double from, double to)
{
  for (guint i = 0; i < pieces->len; i++)
    {
      const PienaBakedPiece *piece = &g_array_index (pieces, PienaBakedPiece, i);

      if (piece->depth > from && piece->depth <= to)
        {
          cairo_set_source_surface (cr, piece->surface, piece->rect.x, piece->rect.y);
          cairo_paint (cr);
        }
    }
}

/* What a game does: the ground, then the pieces and @character, if any, by their depths. */
static cairo_surface_t *
draw_as_a_game (const Model *model, const GArray *pieces, PienaRect rect, cairo_surface_t *character,
                double depth)
{
  cairo_surface_t *surface = picture_new (rect.width, rect.height, 0);
  PienaView view = view_of_rect (rect);

  piena_scene_draw_parts (model->set->scene, surface, &view, PIENA_PART_GROUND);
  g_autoptr (cairo_t) cr = cairo_create (surface);
  cairo_translate (cr, -rect.x, -rect.y);
  draw_pieces (cr, pieces, -INFINITY, depth);
  if (character)
    {
      cairo_set_source_surface (cr, character, rect.x, rect.y);
      cairo_paint (cr);
    }
  draw_pieces (cr, pieces, depth, INFINITY);
  return surface;
}

static void
assert_bakes_solids (const Model *model)
{
  PienaRect rect = piena_scene_get_bounds (model->set->scene);
  g_autoptr (GArray) pieces = piena_bake_pieces (model->set->scene, PIENA_PART_THINGS, NULL, NULL);
  g_autoptr (cairo_surface_t) game = draw_as_a_game (model, pieces, rect, NULL, 0);

  assert_equals_rays (game, model->solids, rect);
}

static void
test_any_boxes (void)
{
  for (guint32 seed = 0; seed < count_scenes (6); seed++)
    {
      g_auto (Model) model = make_jumble (seed);

      assert_shows_solids (&model);
      assert_picks_solids (&model);
      assert_bakes_solids (&model);
    }
}

/* The slab covers the post, the post the beam, and the beam the slab. */
static void
test_three_boxes_in_a_circle (void)
{
  g_auto (Model) model = model_make (0, 2, 4);

  g_assert_true (place (&model, (Shape){ { 1, 3 }, 1, .colour = RED }, PIENA_SPOT (1.125, 0.25), 0, 2));
  g_assert_true (place (&model, (Shape){ { 1, 1 }, 4, .colour = GREEN }, PIENA_SPOT (2.125, 0.5), 0, 0));
  g_assert_true (place (&model, (Shape){ { 3, 1 }, 1, .colour = BLUE }, PIENA_SPOT (0.375, 1.5), 0, 1));
  assert_shows_solids (&model);
  assert_bakes_solids (&model);
}

static void
test_walls_that_cross_meet_in_their_corner (void)
{
  for (guint pair = 0; pair < 4; pair++)
    {
      g_auto (Model) model = model_make (pair, 2, 4);
      g_autoptr (GArray) both = g_array_new (FALSE, FALSE, sizeof (Solid));

      /* The second is lower by an eighth, so that their tops do not lie in one plane. */
      for (int i = 0; i < 2; i++)
        {
          guint edge = i ? PIENA_EDGE_NE : PIENA_EDGE_NW;

          place (&model, (Shape){ { 1, 1 }, 3, edge, 0.25, i ? RED : BLUE },
                 PIENA_SPOT (1 - (i && pair & 1) * 0.5, 1 - (!i && pair & 2) * 0.5), 0, 0);
          g_array_append_vals (both, model.solids->data, 1);
          g_array_set_size (model.solids, 0);
        }

      /* Below their tops. */
      PienaRect rect = { -16, 8, 32, 24 };
      PienaView view = view_of_rect (rect);
      g_autoptr (cairo_surface_t) drawn = picture_of_scene (model.set->scene, &view);
      assert_equals_rays (drawn, both, rect);
    }
}

static void
test_barrel_stands_against_either_side_of_a_wall (void)
{
  for (int step = 0; step <= 8; step++)
    {
      g_auto (Model) model = model_make (step, 2, 4);
      Set *set = model.set;
      PienaPoint middle = piena_grid_project (set->grid, PIENA_SPOT (2, 2.5), 1);

      place (&model, (Shape){ { 1, 1 }, 3, PIENA_EDGE_NW, 0.25, BLUE }, PIENA_SPOT (2, 2), 0, 0);
      set_add_object (set, set_add_box (set, 1, 1, 2, GREEN), 1, 1.5 + step / 8.0);
      g_assert_cmphex (set_colour_at (set, (int) middle.x, (int) middle.y), ==, BLUE);

      PienaObject *barrel = piena_object_new ();
      barrel->tile = set_add_box (set, 1, 1, 2, RED);
      barrel->at = PIENA_SPOT (2, 1.5625 + step * 7 / 64.0);
      piena_history_begin (set->history, "Add");
      piena_edit_add_object (set->history, set->things, barrel);
      piena_history_commit (set->history);
      g_assert_cmphex (set_colour_at (set, (int) middle.x, (int) middle.y), ==, RED);
    }
}

static void
test_upper_floor_leaves_a_shadow_whole (void)
{
  g_auto (Model) model = model_make (0, 4, 8);
  PienaTile tile = set_add_picture (model.set, picture_new (64, 128, RED));
  PienaElement *element = piena_map_get_element (model.set->map, tile);

  element->has_anchor = TRUE;
  element->anchor = PIENA_POINT (32, 64);
  piena_map_set_cell (model.set->map, model.tiles[1], PIENA_CELL (0, 0), tile);
  place (&model, (Shape){ { 1, 1 }, 0, .colour = GREEN }, PIENA_SPOT (1, 1), 1, 0);
  g_assert_cmphex (set_colour_at (model.set, 0, 50 - 64), ==, RED);
}

static void
test_roof_covers_the_soft_edge_of_a_corner (void)
{
  for (guint edge = PIENA_EDGE_NE; edge <= PIENA_EDGE_NW; edge <<= 1)
    {
      g_auto (Model) model = model_make (edge, 3, 6);
      Shape corner = { { 1, 1 }, 3, edge | (edge == PIENA_EDGE_NW ? PIENA_EDGE_NE : edge << 1), 0.125, BLUE };
      g_autoptr (GArray) solids = list_solids (&corner, PIENA_SPOT (0, 0), 0);
      g_autoptr (GArray) fringe = list_solids (&corner, PIENA_SPOT (0, 0), 0.125);

      for (guint i = 0; i < fringe->len; i++)
        g_array_index (fringe, Solid, i).colour = 0x80000080u;
      g_array_append_vals (solids, fringe->data, fringe->len);
      set_add_object (model.set, add_element (&model, &corner, solids), 1, 1);
      place (&model, (Shape){ { 1, 1 }, 1, .colour = RED }, PIENA_SPOT (1, 1), 1, 0);

      PienaRect rect = { -16, -24, 32, 32 };
      PienaView view = view_of_rect (rect);
      g_autoptr (cairo_surface_t) drawn = picture_of_scene (model.set->scene, &view);
      assert_equals_rays (drawn, model.solids, rect);
    }
}

/* Characters */

/* Its picture is 3/8 of a cell wide. */
#define RADIUS 0.1875
#define BODY ((Solid){ { -RADIUS, -RADIUS, 0 }, { RADIUS, RADIUS, 2 }, WHITE, 0 })

static PienaActor
make_actor (Model *model)
{
  g_autoptr (GArray) solids = g_array_new (FALSE, FALSE, sizeof (Solid));
  Solid body = BODY;

  for (int axis = 0; axis < 2; axis++)
    {
      body.low[axis] += 0.5;
      body.high[axis] += 0.5;
    }
  g_array_append_val (solids, body);
  return (PienaActor){ .element = piena_map_get_element (
                           model->set->map, add_element (model, &(Shape){ { 1, 1 }, .height = 2 }, solids)),
                       .opacity = 1 };
}

static Solid
get_body (const PienaActor *actor)
{
  Solid body = BODY;
  double at[] = { actor->feet.pie, actor->feet.na, actor->level };

  for (int axis = 0; axis < 3; axis++)
    {
      body.low[axis] += at[axis];
      body.high[axis] += at[axis];
    }
  return body;
}

/* Its picture is taken for a character who is half a level taller. */
static gboolean
has_room (const Model *model, const PienaActor *actor)
{
  Solid body = get_body (actor);

  body.high[2] += 0.5;
  return is_free (model->solids, &body);
}

static void
test_characters_among_any_boxes (void)
{
  for (guint32 seed = 0; seed < count_scenes (4); seed++)
    {
      g_auto (Model) model = make_jumble (seed);
      PienaActor actors[CROWD] = { make_actor (&model) };

      for (int count = 0; count < CROWD;)
        {
          PienaActor *actor = &actors[count];

          *actor = actors[0];
          actor->feet =
              PIENA_SPOT (roll (&model, 2, 8 * SIDE + 16) / 8.0, roll (&model, 2, 8 * SIDE + 16) / 8.0);
          actor->level = roll (&model, 0, 7);
          if (!has_room (&model, actor))
            continue;

          /* Characters are sorted among each other by depth alone, so all have one colour. */
          Solid body = get_body (actor);
          g_array_append_val (model.solids, body);
          count++;
        }

      PienaRect rect = piena_scene_get_bounds (model.set->scene);
      PienaView view = view_of_rect (rect);
      PienaActorList list = { actors, CROWD, 0 };
      g_autoptr (PienaCrowdCache) cache = piena_crowd_cache_new (model.set->scene);
      g_autoptr (cairo_surface_t) repainted = picture_of_scene (model.set->scene, &view);
      g_autoptr (cairo_surface_t) blended = picture_new (rect.width, rect.height, 0);

      piena_scene_add_actors (model.set->scene, repainted, &view, &list);
      assert_equals_rays (repainted, model.solids, rect);
      g_assert_true (piena_crowd_cache_paint (cache, blended, &view, &list));
      assert_equals_rays (blended, model.solids, rect);
    }
}

/* Walls on three storeys, with floors and with steps of any height. @standing gets a bit for each level at
 * which one can stand on a cell. */
static Model
make_house (guint32 seed, guint standing[SIDE][SIDE])
{
  Model model = model_make (seed, 4, 8);
  PienaArea all = { 0, 0, SIDE, SIDE };

  PIENA_FOR_CELLS (cell, all)
    {
      double top = roll (&model, 0, 2) ? 0 : roll (&model, 1, 4);
      PienaTile step = top ? place (&model, (Shape){ { 1, 1 }, top, .colour = next_colour (&model) },
                                    piena_cell_spot (cell), 0, 0)
                           : 0;

      standing[cell.pie][cell.na] = 1u << (int) top;
      if (step)
        piena_map_get_element (model.set->map, step)->top =
            g_array_append_val (g_array_new (FALSE, FALSE, sizeof top), top);
      else if (roll (&model, 0, 3)
               && place (&model, (Shape){ { 1, 1 }, 0, .colour = next_colour (&model) },
                         piena_cell_spot (cell), 1, 0))
        standing[cell.pie][cell.na] |= 1 << 4;
    }
  for (int attempt = 0; attempt < 40; attempt++)
    {
      guint edge = 1 << roll (&model, 0, 4), next = edge == PIENA_EDGE_NW ? PIENA_EDGE_NE : edge << 1;

      place (&model,
             (Shape){ { 1, 1 }, 4, edge | (roll (&model, 0, 4) ? 0 : next), 0.125, next_colour (&model) },
             PIENA_SPOT (roll (&model, 0, SIDE), roll (&model, 0, SIDE)), roll (&model, 0, 2), 0);
    }
  return model;
}

/* As the manual gives it to games. */
static double
get_formula_depth (const PienaActor *actor)
{
  double d = actor->feet.pie + actor->feet.na, row = ceil (d) - 1;

  return 1024 * row + ceil (actor->level) + (d - row) / 16;
}

static void
assert_game_shows_actor (Model *model, const GArray *pieces, const PienaActor *actor)
{
  Solid body = get_body (actor);
  PienaRect rect = get_rect (&body);
  g_autoptr (GArray) alone = g_array_append_val (g_array_new (FALSE, FALSE, sizeof body), body);
  g_autoptr (cairo_surface_t) character = draw_solids (alone, rect);
  g_autoptr (cairo_surface_t) game =
      draw_as_a_game (model, pieces, rect, character, get_formula_depth (actor));

  g_array_append_val (model->solids, body);
  assert_equals_rays (game, model->solids, rect);
  g_array_set_size (model->solids, model->solids->len - 1);
}

static void
test_formula_sorts_characters_among_walls_and_steps (void)
{
  for (guint32 seed = 0; seed < count_scenes (3); seed++)
    {
      guint standing[SIDE][SIDE], n_places = 0;
      g_auto (Model) model = make_house (seed, standing);
      PienaActor actor = make_actor (&model);
      g_autoptr (GArray) pieces = piena_bake_pieces (model.set->scene, PIENA_PART_THINGS, NULL, NULL);

      assert_bakes_solids (&model);
      for (int attempt = 0; attempt < 400; attempt++)
        {
          double way = roll (&model, 0, 2) ? 1 : -1,
                 *axis = roll (&model, 0, 2) ? &actor.feet.pie : &actor.feet.na;
          PienaCell cell = { roll (&model, 0, SIDE), roll (&model, 0, SIDE) };

          actor.feet = piena_cell_centre (cell);
          *axis += way / 2;
          actor.level = g_bit_nth_lsf (standing[cell.pie][cell.na], roll (&model, 0, 2) ? -1 : 3);
          if (actor.level < 0 || !has_room (&model, &actor))
            continue;

          /* Somewhere between the cell's centre and an edge that it can cross. */
          *axis -= way * roll (&model, 0, 5) / 8;
          assert_game_shows_actor (&model, pieces, &actor);
          n_places++;
        }
      g_assert_cmpuint (n_places, >, 40);
    }
}

/* A flight of three cells that rises by four levels, drawn as thin steps. */
static void
add_flight (Model *model, PienaEdges uphill)
{
  g_autoptr (GArray) steps = g_array_new (FALSE, FALSE, sizeof (Solid));
  int axis = uphill == PIENA_EDGE_NE || uphill == PIENA_EDGE_SW;
  gboolean rises_forward = uphill == PIENA_EDGE_SE || uphill == PIENA_EDGE_SW;
  Shape shape = { { axis ? 1 : 3, axis ? 3 : 1 }, .height = 4 };

  for (int i = 0; i < 24; i++)
    {
      Solid step = { { 0, 0, 0 }, { 1, 1, (rises_forward ? i : 23 - i) / 6.0 }, BLUE, 0 };

      step.low[axis] = i / 8.0;
      step.high[axis] = (i + 1) / 8.0;
      g_array_append_val (steps, step);
    }

  PienaTile tile = add_element (model, &shape, steps);
  piena_element_set_slope (piena_map_get_element (model->set->map, tile), uphill, 4);
  set_add_object (model->set, tile, 1, 1);
}

static void
test_slope_never_covers_who_walks_on_it (void)
{
  for (guint uphill = PIENA_EDGE_NE; uphill <= PIENA_EDGE_NW; uphill <<= 1)
    {
      g_auto (Model) model = model_make (uphill, 4, 8);
      PienaActor actor = make_actor (&model);
      gboolean along_na = uphill == PIENA_EDGE_NE || uphill == PIENA_EDGE_SW;

      add_flight (&model, uphill);
      g_autoptr (GArray) pieces = piena_bake_pieces (model.set->scene, PIENA_PART_THINGS, NULL, NULL);
      for (int step = 1; step < 24; step++)
        {
          actor.feet = PIENA_SPOT (along_na ? 1.5 : 1 + step / 8.0, along_na ? 1 + step / 8.0 : 1.5);
          actor.level = (uphill == PIENA_EDGE_SE || uphill == PIENA_EDGE_SW ? step : 24 - step) / 6.0;

          PienaPoint feet = piena_grid_project (model.set->grid, actor.feet, actor.level);
          PienaRect rect = { (int) feet.x - 4, (int) floor (feet.y) - 20, 8, 18 };
          PienaView view = view_of_rect (rect);
          g_autoptr (cairo_surface_t) legs = picture_new (rect.width, rect.height, WHITE);
          g_autoptr (cairo_surface_t) played = picture_new (rect.width, rect.height, 0);
          g_autoptr (cairo_surface_t) game =
              draw_as_a_game (&model, pieces, rect, legs, get_formula_depth (&actor));

          draw_with_actors_afresh (model.set->scene, played, &view, &(PienaActorList){ &actor, 1, 0 });
          assert_picture_within (played, legs, 0, 0, 0);
          assert_picture_within (game, legs, 0, 0, 0);
        }
    }
}

/* Storeys and interiors */

/* A hut on the cells from (1, 1) to (2, 2), with a floor above and a cellar. */
static Model
make_hut (void)
{
  Model model = model_make (0, 4, -4);

  set_fill (model.set, model.set->ground, set_add_box (model.set, 1, 1, 0, GREEN));
  place (&model, (Shape){ { 2, 2 }, 0, .colour = RED }, PIENA_SPOT (1, 1), 1, 0);
  place (&model, (Shape){ { 2, 2 }, 0, .colour = WHITE }, PIENA_SPOT (1, 1), 2, 0);
  place (&model, (Shape){ { 1, 1 }, 4, PIENA_EDGE_NW | PIENA_EDGE_SW, 0.125, BLUE }, PIENA_SPOT (1, 2), 0, 0);
  place (&model, (Shape){ { 1, 1 }, 0, .colour = RED }, PIENA_SPOT (6, 1), 1, 0);
  return model;
}

static guint32
colour_at (const Model *model, double pie, double na, double level)
{
  PienaPoint point = piena_grid_project (model->set->grid, PIENA_SPOT (pie, na), level);

  return set_colour_at (model->set, (int) point.x, (int) point.y);
}

static void
test_current_storey_hides_above_and_darkens_below (void)
{
  g_auto (Model) model = make_hut ();
  PienaScene *scene = model.set->scene;

  g_assert_cmphex (colour_at (&model, 2.5, 2.5, 4), ==, RED);
  g_assert_cmphex (colour_at (&model, 2.5, 2.5, -4), ==, GREEN);

  piena_scene_set_display_options (scene, &(PienaDisplayOptions){ .hides_above = TRUE });
  g_assert_cmphex (colour_at (&model, 2.5, 2.5, 4), ==, GREEN);

  piena_scene_set_display_options (scene, &(PienaDisplayOptions){ .storey = 4, .hides_above = TRUE });
  g_assert_cmphex (colour_at (&model, 2.5, 2.5, 4), ==, RED);
  g_assert_cmphex (colour_at (&model, 5, 5, 0), <, GREEN);
  g_assert_cmphex (colour_at (&model, 5, 5, 0), >, 0xff000000u);

  piena_scene_set_display_options (scene, &(PienaDisplayOptions){ .storey = -4, .hides_above = TRUE });
  g_assert_cmphex (colour_at (&model, 2.5, 2.5, -4), ==, WHITE);
}

static void
unite_damage (PienaScene *scene, const PienaRect *rect, PienaRect *damage)
{
  g_assert_nonnull (rect);
  *damage = piena_rect_union (*damage, *rect);
}

static void
test_interior_opens_one_building (void)
{
  g_auto (Model) model = make_hut ();
  g_autoptr (PienaCells) cells = piena_cells_new ();
  PienaArea hut = { 1, 1, 2, 2 };
  PienaRect damage = { 0 };

  PIENA_FOR_CELLS (cell, hut)
    piena_cells_set (cells, cell, 1);

  g_autoptr (PienaInterior) interior = piena_interior_new (cells, cells, 0, 4);
  g_assert_cmphex (colour_at (&model, 1.9, 3, 1.5), ==, BLUE);
  g_signal_connect (model.set->scene, "damaged", G_CALLBACK (unite_damage), &damage);
  piena_scene_set_display_options (model.set->scene, &(PienaDisplayOptions){ .interior = interior });
  g_assert_false (piena_rect_is_empty (damage));

  g_assert_cmphex (colour_at (&model, 2.5, 2.5, 4), ==, GREEN);
  g_assert_cmphex (colour_at (&model, 6.5, 1.5, 4), ==, RED);
  g_assert_cmphex (colour_at (&model, 1, 2.5, 3.5), ==, BLUE);
  g_assert_cmphex (colour_at (&model, 1.9, 3, 0.25), ==, BLUE);
  g_assert_cmpint (colour_distance (colour_at (&model, 1.9, 3, 1.25), GREEN), <, 64);
  g_assert_cmphex (colour_at (&model, 1.9, 3, 1.25), !=, GREEN);

  g_autoptr (GArray) hits =
      piena_scene_pick (model.set->scene, piena_grid_project (model.set->grid, PIENA_SPOT (1.9, 3), 1.25), 0);
  g_assert_true (g_array_index (hits, PienaHit, 0).layer == model.set->ground);
}

static void
test_pieces_say_what_hides_them (void)
{
  g_auto (Model) model = make_hut ();
  g_autoptr (GArray) pieces = piena_bake_pieces (model.set->scene, PIENA_PART_THINGS, NULL, NULL);
  guint edges = 0, n_above = 0;

  for (guint i = 0; i < pieces->len; i++)
    {
      const PienaBakedPiece *piece = &g_array_index (pieces, PienaBakedPiece, i);

      g_assert_cmpint (piece->is_wall, ==, piece->level == 0);
      g_assert_cmpfloat (piece->level, >=, 0);
      if (piece->is_wall)
        assert_same (piece->cells, PIENA_AREA (1, 2, 1, 1));
      edges |= piece->edge;
      n_above += piece->level == 4;
    }
  g_assert_cmpuint (edges, ==, PIENA_EDGE_NW | PIENA_EDGE_SW);
  g_assert_cmpuint (n_above, >=, 2);
}

/* Seams */

/* What a graphics card makes of @pieces with linear filtering, each with its edge repeated around it as in an
 * atlas: the alpha of @rect, which counts in pixels of the screen. */
static double *
filter_alpha (const GArray *pieces, PienaRect rect, double zoom, PienaPoint offset)
{
  double *alpha = g_new0 (double, (gsize) rect.width *rect.height);

  for (guint i = 0; i < pieces->len; i++)
    {
      const PienaBakedPiece *piece = &g_array_index (pieces, PienaBakedPiece, i);
      PienaPixels pixels = piena_pixels_of_surface (piece->surface);
      PienaPoint corner = { piece->rect.x * zoom + offset.x - rect.x,
                            piece->rect.y * zoom + offset.y - rect.y };

      for (int y = MAX ((int) ceil (corner.y - 0.5), 0);
           y < rect.height && y + 0.5 < corner.y + pixels.height * zoom; y++)
        for (int x = MAX ((int) ceil (corner.x - 0.5), 0);
             x < rect.width && x + 0.5 < corner.x + pixels.width * zoom; x++)
          {
            double u = (x + 0.5 - corner.x) / zoom - 0.5, v = (y + 0.5 - corner.y) / zoom - 0.5, own = 0;

            for (int texel = 0; texel < 4; texel++)
              {
                int column = (int) floor (u) + texel % 2, row = (int) floor (v) + texel / 2;
                guint32 pixel = piena_pixels_row (
                    &pixels, CLAMP (row, 0, pixels.height - 1))[CLAMP (column, 0, pixels.width - 1)];

                own += (1 - fabs (u - column)) * (1 - fabs (v - row)) * (pixel >> 24) / 255;
              }
            alpha[y * rect.width + x] += own * (1 - alpha[y * rect.width + x]);
          }
    }
  return alpha;
}

/* Holds the pieces against the whole picture, filtered in the same way. */
static void
assert_has_no_seams (const Model *model)
{
  static const double zooms[] = { 1, 0.63, 1.37 };
  PienaRect bounds = piena_rect_grow (piena_scene_get_bounds (model->set->scene), 2);
  PienaView view = view_of_rect (bounds);
  g_autoptr (GArray) pieces = piena_bake_pieces (model->set->scene, PIENA_PART_ALL, NULL, NULL);
  g_autoptr (GArray) whole = piena_baked_pieces_new ();

  piena_baked_pieces_add (whole, (PienaBakedFrame){ picture_of_scene (model->set->scene, &view), bounds, 0 },
                          (PienaBakedPiece){ 0 });
  for (guint i = 0; i < G_N_ELEMENTS (zooms); i++)
    {
      PienaPoint offset = { g_rand_double (model->random), g_rand_double (model->random) };
      PienaRect rect = { (int) (bounds.x * zooms[i]), (int) (bounds.y * zooms[i]),
                         (int) (bounds.width * zooms[i]), (int) (bounds.height * zooms[i]) };
      g_autofree double *wanted = filter_alpha (whole, rect, zooms[i], offset);
      g_autofree double *got = filter_alpha (pieces, rect, zooms[i], offset);
      int n_solid = 0, n_leaks = 0;

      for (int at = 0; at < rect.width * rect.height; at++)
        {
          n_solid += wanted[at] > 1 - 1e-9;
          n_leaks += wanted[at] > 1 - 1e-9 && got[at] < 1 - 0.5 / 255;
        }
      g_test_message ("At a zoom of %g, %d of %d solid pixels leak", zooms[i], n_leaks, n_solid);
      g_assert_cmpint (n_solid, >, 1000);
      g_assert_cmpint (n_leaks * 1000, <=, n_solid);
    }
}

static void
test_filtered_pieces_have_no_seams (void)
{
  g_auto (Model) level = model_make (0, 4, 8);
  g_auto (Model) hills = model_make (1, 4, 8);
  g_auto (Model) house = model_make (2, 4, 8);

  set_fill (level.set, level.set->ground, set_add_box (level.set, 1, 1, 0, GREEN));
  assert_has_no_seams (&level);
  raise_hills (&hills);
  assert_has_no_seams (&hills);
  place (&house, (Shape){ { 4, 3 }, 3, .colour = RED }, PIENA_SPOT (0, 0), 0, 0);
  assert_has_no_seams (&house);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/overlap/any-boxes", test_any_boxes);
  g_test_add_func ("/overlap/three-boxes-in-a-circle", test_three_boxes_in_a_circle);
  g_test_add_func ("/overlap/walls-that-cross-meet-in-their-corner",
                   test_walls_that_cross_meet_in_their_corner);
  g_test_add_func ("/overlap/barrel-stands-against-either-side-of-a-wall",
                   test_barrel_stands_against_either_side_of_a_wall);
  g_test_add_func ("/overlap/upper-floor-leaves-a-shadow-whole", test_upper_floor_leaves_a_shadow_whole);
  g_test_add_func ("/overlap/roof-covers-the-soft-edge-of-a-corner",
                   test_roof_covers_the_soft_edge_of_a_corner);
  g_test_add_func ("/overlap/characters-among-any-boxes", test_characters_among_any_boxes);
  g_test_add_func ("/overlap/formula-sorts-characters-among-walls-and-steps",
                   test_formula_sorts_characters_among_walls_and_steps);
  g_test_add_func ("/overlap/slope-never-covers-who-walks-on-it", test_slope_never_covers_who_walks_on_it);
  g_test_add_func ("/overlap/current-storey-hides-above-and-darkens-below",
                   test_current_storey_hides_above_and_darkens_below);
  g_test_add_func ("/overlap/interior-opens-one-building", test_interior_opens_one_building);
  g_test_add_func ("/overlap/pieces-say-what-hides-them", test_pieces_say_what_hides_them);
  g_test_add_func ("/overlap/filtered-pieces-have-no-seams", test_filtered_pieces_have_no_seams);
  return g_test_run ();
}
