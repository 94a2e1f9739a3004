#include "project/way-back.h"

#include "edit/editor/targets.h"
#include "edit/objects/figure-names.h"
#include "edit/objects/references.h"
#include "model/storeys.h"
#include "play/index/object-index.h"

#include <glib/gi18n-lib.h>

static gboolean
is_aimed (const PienaObject *teleport)
{
  const PienaProperty *target = piena_properties_find (teleport->properties, PIENA_KEY_TARGET);

  return (target && (target->text ? *target->text != 0 : target->integer != 0))
         || piena_object_get_target_map (teleport)
         || piena_object_get_target_cell (teleport, &(PienaCell){ 0 });
}

gboolean
piena_object_can_have_way_back (const PienaObject *object, PienaMap *map)
{
  g_autoptr (PienaObject) resolved = piena_map_resolve_object (map, object);

  return piena_object_get_role (resolved) == PIENA_ROLE_TELEPORT && is_aimed (resolved);
}

/* The teleport object that covers @place, or NULL. */
static const PienaObject *
find_teleport (const PienaObjectIndex *index, PienaPlace place)
{
  g_autoptr (GPtrArray) found = g_ptr_array_new ();
  PienaPlace floor;

  piena_object_index_find_at (index, place.cell, found);
  for (guint i = 0; i < found->len; i++)
    {
      const PienaObject *object = found->pdata[i];

      if (object->id && piena_object_get_role (object) == PIENA_ROLE_TELEPORT
          && piena_object_index_find_floor (index, object, place.cell, &floor) && floor.floor == place.floor)
        return object;
    }
  return NULL;
}

/* It names the other teleport rather than its cell, so that it follows when that is moved. */
static void
aim_at (PienaObject *way_back, const PienaObject *teleport, PienaMap *origin, GFile *origin_file)
{
  g_autoptr (GHashTable) names = piena_map_count_names (origin);
  gboolean by_name = teleport->name && *teleport->name
                     && GPOINTER_TO_UINT (g_hash_table_lookup (names, teleport->name)) == 1;
  PienaProperty *target = by_name ? piena_property_new_string (PIENA_KEY_TARGET, teleport->name)
                                  : piena_property_new (PIENA_KEY_TARGET, PIENA_PROPERTY_OBJECT);

  target->integer = by_name ? 0 : teleport->id;
  piena_properties_set (&way_back->properties, PIENA_KEY_TARGET, target);
  if (origin_file)
    {
      PienaProperty *map = piena_property_new (PIENA_KEY_MAP, PIENA_PROPERTY_FILE);

      map->file = g_object_ref (origin_file);
      piena_properties_set (&way_back->properties, PIENA_KEY_MAP, map);
    }
}

/* The layer for a new marker on the storey at @level, which is added if there is none that can be changed. */
static PienaLayer *
ensure_layer (PienaEditor *editor, double level)
{
  PienaLayer *usual = piena_editor_find_hotspots (editor);

  if (usual && piena_layer_is_on_storey (usual, level) && piena_layer_is_editable (usual))
    return usual;
  return piena_edit_add_hotspots (piena_editor_get_history (editor), level);
}

static PienaObject *
make_teleport (PienaMap *map, PienaCell cell)
{
  PienaObject *teleport = piena_object_new ();

  teleport->figure = PIENA_FIGURE_AREA;
  teleport->at = piena_cell_spot (cell);
  teleport->size = PIENA_SPOT (1, 1);
  teleport->class_name = g_strdup (PIENA_CLASS_TELEPORT);
  teleport->name = piena_map_dup_figure_name (map, teleport);
  return teleport;
}

static gboolean
refuse (const char *reason, GError **error)
{
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, reason);
  return FALSE;
}

/* Finds where @teleport arrives, and the teleport without a target that may be @waiting there. */
static gboolean
find_arrival (const PienaObjectIndex *index, const PienaObject *teleport, PienaPlace *place,
              const PienaObject **waiting, GError **error)
{
  if (!piena_object_index_find_arrival (index, teleport, place))
    return refuse (_ ("There can be no way back, because the teleport’s target is missing."), error);
  if (!piena_walk_grid_can_stand (piena_object_index_get_walk (index), *place))
    return refuse (_ ("There can be no way back, because the teleport leads to a blocked cell."), error);
  *waiting = find_teleport (index, *place);
  if (*waiting && is_aimed (*waiting))
    return refuse (_ ("A teleport leads on from where this one arrives, so no way back was added."), error);
  return !*waiting
         || piena_layer_check_editable (
             piena_map_get_layer (piena_object_index_get_map (index), (*waiting)->layer), error);
}

guint
piena_add_way_back (PienaEditor *editor, PienaMap *origin, GFile *origin_file, guint id, GError **error)
{
  PienaHistory *history = piena_editor_get_history (editor);
  PienaMap *map = piena_editor_get_map (editor);
  g_autoptr (PienaMap) before = piena_history_copy_map (history);
  g_autoptr (PienaObjectIndex) index = piena_object_index_new (before);
  g_autoptr (PienaObject) teleport = piena_map_resolve_object (origin, piena_map_get_object (origin, id));
  const PienaObject *waiting = NULL;
  PienaPlace place;

  if (!find_arrival (index, teleport, &place, &waiting, error))
    return 0;

  double level =
      (double) piena_walk_grid_get (piena_object_index_get_walk (index), place).storey / PIENA_SUBLEVELS;
  PienaObject *way_back =
      waiting ? piena_object_copy (piena_map_get_object (map, waiting->id)) : make_teleport (map, place.cell);
  aim_at (way_back, teleport, origin, origin_file);

  piena_history_begin (history, _ ("Add Way Back"));
  if (waiting)
    piena_edit_set_object (history, way_back);
  guint made =
      waiting ? waiting->id : piena_edit_add_object (history, ensure_layer (editor, level), way_back);
  piena_history_commit (history);
  return made;
}
