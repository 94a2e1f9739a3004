#include "edit/building/openings.h"

#include "edit/objects/objects.h"
#include "model/building/walls.h"
#include "model/equal.h"
#include "model/storeys.h"

/* One that comes with a prefab is not the wall's to change. */
static const PienaObject *
get_own_piece (const PienaFloorPlan *plan, PienaWallPlace place)
{
  const PienaObject *piece =
      piena_map_get_object (plan->map, piena_cells_get (plan->pieces[place.lie], place.cell));

  return piece && !piece->part ? piece : NULL;
}

static void
refit (PienaHistory *history, const PienaObject *old, PienaTile tile, PienaCell cell)
{
  g_autoptr (PienaObject) object = piena_object_copy (old);

  object->tile = tile;
  object->at = piena_cell_spot (cell);
  if (!piena_object_equal (object, old))
    piena_edit_set_object (history, g_steal_pointer (&object));
}

guint
piena_edit_put_opening (PienaHistory *history, const PienaFloorPlan *plan, PienaWallPlace place,
                        PienaSetPiece piece, PienaTile chosen)
{
  const PienaPlanOwner *wall = piena_floor_plan_get_wall (plan, place);
  const PienaObject *old = get_own_piece (plan, place);
  g_autoptr (PienaPieceSet) set = piena_piece_set_new (plan->map, chosen);
  PienaCell cell;
  PienaTile tile = piena_floor_plan_fit_piece (plan, place, set, piece, &cell)
                       ?: piena_floor_plan_fit_piece (plan, place, wall->walls, piece, &cell);

  if (!tile)
    return 0;
  if (old)
    {
      guint id = old->id;

      refit (history, old, tile, cell);
      return id;
    }

  PienaObject *object = piena_object_new ();
  object->tile = tile;
  object->at = piena_cell_spot (cell);
  object->parent = wall->object->id;
  return piena_edit_add_object (history, piena_map_get_layer (plan->map, wall->object->layer), object);
}

static void
remove_with_children (PienaHistory *history, guint id)
{
  g_autoptr (GPtrArray) family = piena_family_new (piena_history_get_map (history), &id, 1);

  piena_edit_remove_family (history, family);
}

void
piena_edit_remove_opening (PienaHistory *history, const PienaFloorPlan *plan, PienaWallPlace place)
{
  const PienaObject *piece = get_own_piece (plan, place);

  if (piece)
    remove_with_children (history, piece->id);
}

PienaWallPlace
piena_map_get_opening_place (PienaMap *map, const PienaObject *opening)
{
  PienaWallPlace places[4] = { { piena_object_get_cell (opening), PIENA_WALL_IN_CELL } };

  if (opening->tile)
    {
      piena_map_get_piece_places (map, opening->tile, piena_object_get_cell (opening), places);
      return places[0];
    }

  g_autoptr (GArray) line = piena_building_list_places (opening, piena_map_get_grid (map),
                                                        piena_map_wall_fills_cells (map, opening));
  return line->len > 0 ? g_array_index (line, PienaWallPlace, 0) : places[0];
}

GPtrArray *
piena_floor_plan_list_openings (const PienaFloorPlan *plan)
{
  g_autoptr (GPtrArray) layers = piena_map_list_storey_layers (plan->map, plan->level);
  GPtrArray *openings = g_ptr_array_new_with_free_func ((GDestroyNotify) piena_object_unref);

  for (guint i = 0; i < layers->len; i++)
    {
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);

      for (guint j = 0; j < objects->len; j++)
        {
          PienaObject *object = objects->pdata[j];
          gboolean is_gap = object->building.type == PIENA_BUILDING_WALL && !object->building.walls;

          if (!object->part && !piena_layer_get_effect (layers->pdata[i]).locked
              && (is_gap || piena_element_is_wall_piece (piena_map_get_element (plan->map, object->tile)))
              && piena_floor_plan_get_wall (plan, piena_map_get_opening_place (plan->map, object)))
            g_ptr_array_add (openings, piena_object_ref (object));
        }
    }
  return openings;
}

void
piena_edit_tidy_openings (PienaHistory *history, double level, const GPtrArray *openings)
{
  PienaMap *map = piena_history_get_map (history);
  g_autoptr (PienaFloorPlan) plan = openings->len > 0 ? piena_floor_plan_new (map, level) : NULL;

  for (guint i = 0; i < openings->len; i++)
    {
      const PienaObject *before = openings->pdata[i], *opening = piena_map_get_object (map, before->id);

      if (!opening)
        continue;

      const PienaPlanOwner *wall =
          piena_floor_plan_get_wall (plan, piena_map_get_opening_place (map, opening));
      if (!wall)
        remove_with_children (history, opening->id);
      else if (before->parent && !piena_map_get_object (map, before->parent))
        piena_edit_set_parent (history, opening->id, wall->object->id);
    }
}

/* Between walls on edges and walls that fill cells, a door goes to the place next to its old one. */
static gboolean
find_wall_near (const PienaFloorPlan *plan, PienaWallPlace *place)
{
  PienaWallPlace near[5] = { *place };
  guint count = 1;

  for (int side = 1; place->lie == PIENA_WALL_IN_CELL && side < PIENA_N_DIRECTIONS; side += 2)
    near[count++] = piena_wall_place_at (place->cell, side);
  for (int behind = 0; place->lie != PIENA_WALL_IN_CELL && behind < 2; behind++)
    near[count++] =
        (PienaWallPlace){ piena_cell_toward (place->cell, piena_wall_lie_get_back (place->lie), behind),
                          PIENA_WALL_IN_CELL };
  for (guint i = 0; i < count; i++)
    if (piena_floor_plan_get_wall (plan, *place = near[i]))
      return TRUE;
  return FALSE;
}

void
piena_edit_restyle_openings (PienaHistory *history, guint owner, PienaTile old)
{
  PienaMap *map = piena_history_get_map (history);
  PienaLayer *layer = piena_map_get_layer (map, piena_map_get_object (map, owner)->layer);
  g_autoptr (PienaFloorPlan) plan = piena_floor_plan_new (map, piena_layer_get_level (layer));
  g_autoptr (GPtrArray) family = piena_family_new (map, &owner, 1);

  for (guint i = 0; i < family->len; i++)
    {
      const PienaObject *opening = family->pdata[i];
      const PienaElement *element = piena_map_get_element (map, opening->tile);

      if (opening->part || !piena_element_is_wall_piece (element))
        continue;

      PienaWallPlace place = piena_map_get_opening_place (map, opening);
      gboolean is_stranded = !piena_floor_plan_get_wall (plan, place);
      if ((!is_stranded && !piena_map_share_set (map, opening->tile, old)) || !find_wall_near (plan, &place))
        continue;

      PienaCell cell;
      PienaTile tile =
          piena_floor_plan_fit_piece (plan, place, piena_floor_plan_get_wall (plan, place)->walls,
                                      piena_element_get_set_piece (element), &cell);
      if (tile)
        refit (history, opening, tile, cell);
    }
}
