/* Putting down objects with pictures, and finding what they collide with. */
#include "edit/editor/targets.h"
#include "edit/objects/objects.h"
#include "tools/parts.h"

#include <math.h>

#define TOUCH 1e-6 /* boxes that only touch do not collide */
#define THIN 0.01  /* levels: the height of flat things, so that two on one spot collide */
#define MAX_MARKED 256

/* The room that something takes. */
typedef struct
{
  PienaSpot at, size;
  double level, height;
  PienaTile tile;
  guint object;
  double storey; /* the level of its layer */
} Box;

static Box
box_make (PienaToolContext *context, PienaTile tile, PienaSpot at, double z, double storey)
{
  const PienaElement *element = piena_map_get_element (context->map, tile);

  return (Box){ at,
                piena_cell_spot (piena_element_get_footprint (element, tile)),
                piena_map_get_level (context->map, piena_spot_nearest_cell (at)) + storey + z,
                fmax (piena_tool_context_get_height (context, element), THIN),
                tile,
                0,
                storey };
}

static Box
box_of_object (PienaToolContext *context, const PienaObject *object)
{
  Box box = box_make (context, object->tile, object->at, object->z,
                      piena_layer_get_level (piena_map_get_layer (context->map, object->layer)));

  box.object = object->id;
  return box;
}

static PienaArea
box_get_area (const Box *box)
{
  return piena_area_between (
      piena_spot_cell (PIENA_SPOT (box->at.pie + TOUCH, box->at.na + TOUCH)),
      piena_spot_cell (PIENA_SPOT (box->at.pie + box->size.pie - TOUCH, box->at.na + box->size.na - TOUCH)));
}

static gboolean
ranges_overlap (double a, double a_length, double b, double b_length)
{
  return fmax (a, b) + TOUCH < fmin (a + a_length, b + b_length);
}

/* One may stand on a deck, although its railing is higher. */
static double
solid_height (PienaToolContext *context, const Box *box)
{
  const PienaElement *element = piena_map_get_element (context->map, box->tile);
  double height = box->height;

  for (guint i = 0; element && element->top && i < element->top->len; i++)
    height = fmin (height, fmax (g_array_index (element->top, double, i), THIN));
  return height;
}

/* A wall on edges leaves its cell free, and is only in the way of another on the same edge. */
static gboolean
pass_on_edges (PienaToolContext *context, const Box *a, const Box *b)
{
  PienaEdges of_a = piena_element_get_edges (piena_map_get_element (context->map, a->tile), a->tile),
             of_b = piena_element_get_edges (piena_map_get_element (context->map, b->tile), b->tile);

  return (of_a || of_b) && !(of_a & of_b);
}

static gboolean
boxes_collide (PienaToolContext *context, const Box *a, const Box *b)
{
  return !pass_on_edges (context, a, b) && ranges_overlap (a->at.pie, a->size.pie, b->at.pie, b->size.pie)
         && ranges_overlap (a->at.na, a->size.na, b->at.na, b->size.na)
         && ranges_overlap (a->level, solid_height (context, a), b->level, solid_height (context, b));
}

static void
add_tile_boxes (PienaToolContext *context, PienaLayer *layer, PienaArea area, GArray *boxes)
{
  int reach = piena_map_get_reach (context->map) - 1;
  PienaArea near = { area.pie - reach, area.na - reach, area.n_pie + reach, area.n_na + reach };

  PIENA_FOR_CELLS (cell, near)
    {
      PienaTile tile = piena_cells_get (piena_layer_get_cells (layer), cell);
      const PienaElement *element = piena_map_get_element (context->map, tile);

      if (element && !element->passable && piena_tool_context_is_thing (context, element))
        {
          Box box = box_make (context, tile, piena_cell_spot (cell), 0, piena_layer_get_level (layer));
          g_array_append_val (boxes, box);
        }
    }
}

/* The objects and the solid tiles in sight that may touch @area. */
static GArray *
find_boxes (PienaToolContext *context, PienaArea area)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (context->map);
  g_autoptr (GPtrArray) objects = g_ptr_array_new ();
  GArray *boxes = g_array_new (FALSE, FALSE, sizeof (Box));

  for (guint i = 0; i < layers->len; i++)
    {
      PienaLayerType type = piena_layer_get_layer_type (layers->pdata[i]);

      if (!piena_layer_get_effect (layers->pdata[i]).visible)
        continue;
      if (type == PIENA_LAYER_TILES)
        add_tile_boxes (context, layers->pdata[i], area, boxes);
      else if (type == PIENA_LAYER_OBJECTS)
        piena_map_find_objects (context->map, layers->pdata[i], area, objects);
    }
  for (guint i = 0; i < objects->len; i++)
    {
      const PienaObject *object = objects->pdata[i];
      Box box = box_of_object (context, object);

      if (object->tile)
        g_array_append_val (boxes, box);
    }
  return boxes;
}

static gboolean
is_on_grid (PienaToolContext *context, PienaArea area)
{
  PIENA_FOR_CELLS (cell, area)
    if (!piena_grid_contains (piena_map_get_grid (context->map), cell))
      return FALSE;
  return TRUE;
}

/* Whether @box collides with something or hangs over the map's edge. */
static gboolean
collides (PienaToolContext *context, const Box *box, gboolean *has_twin)
{
  g_autoptr (GArray) others = find_boxes (context, box_get_area (box));
  gboolean found = !is_on_grid (context, box_get_area (box));

  for (guint i = 0; i < others->len; i++)
    {
      const Box *other = &g_array_index (others, Box, i);

      if ((box->object && other->object == box->object) || !boxes_collide (context, box, other))
        continue;
      found = TRUE;
      if (has_twin && other->tile == box->tile && other->at.pie == box->at.pie && other->at.na == box->at.na)
        *has_twin = TRUE;
    }
  return found;
}

static void
mark (PienaToolContext *context, const Box *box, gboolean colliding)
{
  PienaFootprint footprint = { box->at, box->size, box->level, colliding };

  if (context->footprints->len < MAX_MARKED)
    g_array_append_val (context->footprints, footprint);
  if (colliding)
    piena_tool_context_set_notice (context, g_strdup (is_on_grid (context, box_get_area (box))
                                                          ? _ ("It collides with something that stands here.")
                                                          : _ ("It reaches over the edge of the map.")));
}

void
piena_tool_context_mark_family (PienaToolContext *context, const GPtrArray *family, gboolean warn)
{
  for (guint i = 0; i < MIN (family->len, MAX_MARKED); i++)
    {
      const PienaObject *object = piena_map_get_object (context->map, ((PienaObject *) family->pdata[i])->id);
      Box box = box_of_object (context, object);

      if (object->tile)
        mark (context, &box, warn && collides (context, &box, NULL));
    }
}

gboolean
piena_tool_context_plan_things (PienaToolContext *context, GError **error)
{
  PienaPlan *plan = &context->plan;
  PienaTile tile = piena_mix_choose (plan->mix, PIENA_CELL (0, 0));
  PienaCell size = piena_element_get_footprint (piena_map_get_element (context->map, tile), tile);

  plan->label = _ ("Place Objects");
  plan->medium = PIENA_MEDIUM_THINGS;
  plan->size = 1;
  if (context->tool->options & PIENA_OPTION_STACK)
    {
      plan->bias = PIENA_SPOT ((1 - size.pie) / 2.0, (1 - size.na) / 2.0);
      plan->free = piena_tool_context_holds (context, PIENA_MOD_CTRL);
      plan->stacks = context->options.stack;
      plan->confined = FALSE;
    }
  return piena_tool_context_use_layer (context, piena_editor_find_things (context->editor), error);
}

/* The class that a new object needs beyond what @element gives it, or NULL. */
static const char *
choose_class (PienaToolContext *context, const PienaElement *element)
{
  const PienaDefinitions *definitions = piena_map_get_definitions (context->map);
  const char *wanted = context->plan.class_name;
  const PienaClass *given = element ? piena_definitions_find_class (definitions, element->class_name) : NULL;

  if (given && !given->role && (!wanted || piena_definitions_is_a (definitions, given->name, wanted)))
    return NULL;
  return wanted ?: element && piena_element_is_character (element) ? PIENA_CLASS_NPC : NULL;
}

static void
add_thing (PienaToolContext *context, PienaTile tile, PienaSpot at, double z)
{
  const PienaElement *element = piena_map_get_element (context->map, tile);
  PienaLayer *layer = piena_tool_context_ensure_layer (context);

  if (!layer)
    return;

  PienaObject *object = piena_object_new ();
  object->tile = tile;
  object->at = at;
  object->z = z;
  object->class_name = g_strdup (choose_class (context, element));
  context->made = piena_edit_add_object (context->history, layer, object);
}

void
piena_tool_context_place (PienaToolContext *context, PienaTile tile, PienaSpot at, gboolean insist)
{
  double z = context->aim.stacked
                 ? context->aim.level - piena_tool_context_get_floor (context, piena_spot_nearest_cell (at))
                 : 0;

  piena_tool_context_place_raised (context, tile, at, CLAMP (z, -PIENA_MAX_LEVEL, PIENA_MAX_LEVEL), insist);
}

void
piena_tool_context_place_raised (PienaToolContext *context, PienaTile tile, PienaSpot at, double z,
                                 gboolean insist)
{
  Box box = box_make (context, tile, at, z, context->plan.level);
  PienaSpot middle = { at.pie + box.size.pie / 2, at.na + box.size.na / 2 };
  gboolean has_twin = FALSE;

  if (!piena_grid_contains (piena_map_get_grid (context->map), piena_spot_cell (middle)))
    return;

  gboolean colliding = collides (context, &box, &has_twin);
  if (colliding && !insist)
    return;
  /* What was just placed is no obstacle to warn of. */
  mark (context, &box, colliding && !has_twin);
  if (!has_twin)
    add_thing (context, tile, at, z);
}

void
piena_tool_context_place_along (PienaToolContext *context)
{
  g_autoptr (GArray) cells = piena_tool_context_trace (context);
  PienaSpot start = g_array_index (context->path, PienaSpot, 0);
  PienaSpot fraction = { start.pie - floor (start.pie), start.na - floor (start.na) };

  /* A click puts its object down even where it collides; a drag adds more only where there is room. */
  for (guint i = 0; i < cells->len; i++)
    {
      PienaCell cell = g_array_index (cells, PienaCell, i);

      piena_tool_context_place (context, piena_mix_choose (context->plan.mix, cell),
                                PIENA_SPOT (cell.pie + fraction.pie, cell.na + fraction.na),
                                i == 0 && context->footprints->len == 0);
    }
}

static gboolean
has_room (PienaToolContext *context, const PienaCells *ground, const PienaCells *taken, PienaArea area)
{
  int level = piena_map_get_level (context->map, PIENA_CELL (area.pie, area.na));

  PIENA_FOR_CELLS (cell, area)
    if (!piena_cells_get (ground, cell) || piena_cells_get (taken, cell)
        || piena_map_get_level (context->map, cell) != level)
      return FALSE;
  return TRUE;
}

static void
take (PienaCells *taken, PienaArea area)
{
  PIENA_FOR_CELLS (cell, area)
    piena_cells_set (taken, cell, 1);
}

/* Whether @box takes up cells of the storey that the plan works on. */
static gboolean
is_in_the_way (PienaToolContext *context, const Box *box)
{
  const PienaElement *element = piena_map_get_element (context->map, box->tile);
  double floor = piena_tool_context_get_floor (context, piena_spot_nearest_cell (box->at));

  return !(element && element->edges)
         && (piena_levels_equal (box->storey, context->plan.level)
             || ranges_overlap (box->level, box->height, floor, 1));
}

/* The cells under what stands on @region. */
static PienaCells *
find_taken (PienaToolContext *context, const PienaCells *region)
{
  g_autoptr (GArray) chunks = piena_cells_list_chunks (region);
  PienaArea all = piena_cells_get_area (region);
  PienaCells *taken = piena_cells_new ();

  for (guint i = 0; i < chunks->len; i++)
    {
      PienaArea area = piena_area_intersect (g_array_index (chunks, PienaArea, i), all);
      g_autoptr (GArray) boxes = find_boxes (context, area);

      for (guint j = 0; j < boxes->len; j++)
        if (is_in_the_way (context, &g_array_index (boxes, Box, j)))
          take (taken, box_get_area (&g_array_index (boxes, Box, j)));
    }
  return taken;
}

void
piena_tool_context_place_over (PienaToolContext *context, const PienaCells *starts, const PienaCells *ground)
{
  if (!piena_tool_context_check_size (context, starts))
    return;

  g_autoptr (GArray) cells = piena_region_list (starts);
  g_autoptr (PienaCells) taken = find_taken (context, ground);

  for (guint i = 0; i < cells->len; i++)
    {
      PienaCell cell = g_array_index (cells, PienaCell, i);
      Box box = box_make (context, piena_mix_choose (context->plan.mix, cell), piena_cell_spot (cell), 0,
                          context->plan.level);

      if (!has_room (context, ground, taken, box_get_area (&box)))
        continue;
      take (taken, box_get_area (&box));
      add_thing (context, box.tile, box.at, 0);
    }
}
