#include "play/check/collisions.h"

#include "play/walk/coverage.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MAX_STACK 16 /* of the things on one cell, a new one is held against only the latest */
#define SLACK 1e-3   /* levels and cells by which boxes may overlap and still only touch */

typedef struct
{
  const PienaElement *element;
  const PienaObject *object; /* NULL for a tile */
  PienaSpot low, high;
  double base, summit;
} Solid;

typedef struct
{
  guint solid;
  guint32 below; /* the claim before it on the same cell, from 1 */
} Claim;

typedef struct
{
  PienaMap *map;
  GPtrArray *problems;
  GArray *solids, *claims;
  PienaCells *latest; /* each cell's latest claim, from 1 */
  double storey;      /* the level of the layer in hand */
} CollisionCheck;

static gboolean
collide (const Solid *a, const Solid *b)
{
  return fmax (a->low.pie, b->low.pie) + SLACK < fmin (a->high.pie, b->high.pie)
         && fmax (a->low.na, b->low.na) + SLACK < fmin (a->high.na, b->high.na)
         && fmax (a->base, b->base) + SLACK < fmin (a->summit, b->summit);
}

static char *
dup_label (const Solid *solid)
{
  return solid->object ? piena_object_dup_label (solid->object, solid->element)
                       : piena_element_dup_label (solid->element);
}

static void
report (CollisionCheck *check, const Solid *solid, const Solid *other, PienaCell cell)
{
  g_autofree char *label = dup_label (solid), *other_label = dup_label (other);
  PienaProblem *problem = piena_problems_add (
      check->problems, PIENA_PROBLEM_COLLISION, FALSE, solid->object ?: other->object,
      g_strdup_printf (_ ("The footprints of “%s” and “%s” collide."), label, other_label));

  problem->has_cell = TRUE;
  problem->cell = cell;
  problem->other = solid->object && other->object ? other->object->id : 0;
}

static const Solid *
find_collision (CollisionCheck *check, const Solid *solid, guint32 claim)
{
  for (int i = 0; claim && i < MAX_STACK; i++, claim = g_array_index (check->claims, Claim, claim - 1).below)
    {
      const Solid *other =
          &g_array_index (check->solids, Solid, g_array_index (check->claims, Claim, claim - 1).solid);

      if (collide (solid, other))
        return other;
    }
  return NULL;
}

static void
add_solid (CollisionCheck *check, const PienaElement *element, const PienaObject *object, PienaTile tile,
           PienaArea area)
{
  PienaSpot at = object ? object->at : PIENA_SPOT (area.pie, area.na);
  double base = piena_map_get_level (check->map, PIENA_CELL (area.pie, area.na)) + check->storey
                + (object ? object->z : 0);
  /* With no stated height, only what stands at the same level is sure to collide. */
  Solid solid = {
    element, object,
    at,      { at.pie + area.n_pie, at.na + area.n_na },
    base,    base + fmax (element->height, 2 * SLACK),
  };
  gboolean reported = FALSE;

  g_array_append_val (check->solids, solid);
  PIENA_FOR_CELLS (cell, area)
    {
      if (piena_element_is_passable (element, tile, PIENA_CELL (cell.pie - area.pie, cell.na - area.na)))
        continue;

      Claim claim = { check->solids->len - 1, piena_cells_get (check->latest, cell) };
      const Solid *other = reported ? NULL : find_collision (check, &solid, claim.below);
      if (other)
        report (check, &solid, other, cell);
      reported |= other != NULL;
      g_array_append_val (check->claims, claim);
      piena_cells_set (check->latest, cell, check->claims->len);
    }
}

/* A wall on an edge leaves its cell to whatever stands against it. */
static gboolean
can_block (const PienaElement *element)
{
  return element && (element->collision || (!element->edges && (!element->passable || element->exceptions)));
}

/* A tile of one cell and no stated height is ground, such as water, and things may stand in it. */
static void
add_tile (PienaCell cell, guint32 tile, gpointer data)
{
  CollisionCheck *check = data;
  const PienaElement *element = piena_map_get_element (check->map, tile);
  PienaCell footprint = piena_element_get_footprint (element, tile);

  if (can_block (element)
      && (element->height > 0 || (element->height < 0 && footprint.pie * footprint.na > 1)))
    add_solid (check, element, NULL, tile, PIENA_AREA (cell.pie, cell.na, footprint.pie, footprint.na));
}

void
piena_check_collisions (PienaMap *map, GPtrArray *problems)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  g_autoptr (GArray) solids = g_array_new (FALSE, FALSE, sizeof (Solid));
  g_autoptr (GArray) claims = g_array_new (FALSE, FALSE, sizeof (Claim));
  g_autoptr (PienaCells) latest = piena_cells_new ();
  CollisionCheck check = { map, problems, solids, claims, latest, 0 };

  for (guint i = 0; i < layers->len; i++)
    {
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);

      check.storey = piena_layer_get_effect (layers->pdata[i]).level;
      if (piena_layer_get_layer_type (layers->pdata[i]) == PIENA_LAYER_TILES)
        piena_cells_foreach (piena_layer_get_cells (layers->pdata[i]), add_tile, &check);
      for (guint j = 0; j < objects->len; j++)
        {
          const PienaObject *object = objects->pdata[j];
          const PienaElement *element = piena_map_get_element (map, object->tile);

          if (can_block (element))
            add_solid (&check, element, object, object->tile, piena_object_get_cells (object, map));
        }
    }
}
