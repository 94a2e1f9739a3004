#include "formats/flare/object-writer.h"

#include "formats/flare/object-reader.h"
#include "formats/format.h"
#include "play/index/object-index.h"
#include "play/walk/coverage.h"

#include <string.h>

static int
compare_ids (gconstpointer first, gconstpointer second)
{
  guint a = (*(const PienaObject *const *) first)->id, b = (*(const PienaObject *const *) second)->id;

  return (a > b) - (a < b);
}

GPtrArray *
piena_flare_list_objects (PienaMap *map)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  GPtrArray *objects = g_ptr_array_new ();

  for (guint i = 0; i < layers->len; i++)
    g_ptr_array_extend (objects, (GPtrArray *) piena_layer_get_objects (layers->pdata[i]), NULL, NULL);
  g_ptr_array_sort (objects, compare_ids);
  return objects;
}

gboolean
piena_flare_is_target (const PienaObject *object, const PienaProperty *property)
{
  static const char *const names[] = { PIENA_KEY_TARGET, PIENA_KEY_TARGET_PIE, PIENA_KEY_TARGET_NA,
                                       PIENA_KEY_MAP, NULL };

  return piena_object_get_role (object) == PIENA_ROLE_TELEPORT && g_strv_contains (names, property->name);
}

gboolean
piena_flare_is_random_link (const PienaObject *object)
{
  const char *stand_in = piena_flare_get_note (object->extra, PIENA_FLARE_NOTE_RANDOM);
  GFile *file = piena_object_get_target_map (object);
  g_autofree char *path = stand_in && file ? piena_flare_dup_path (file) : NULL;

  return path && g_str_equal (path, stand_in)
         && piena_properties_find (object->properties, "intermap_random");
}

static const char *
get_section_name (const PienaObject *object)
{
  const char *own = piena_flare_get_note (object->extra, PIENA_FLARE_NOTE_SECTION);

  if (own && g_strcmp0 (own, object->class_name) == 0 && !strpbrk (own, "]\r\n"))
    return own;
  if (piena_object_get_role (object) == PIENA_ROLE_NPC)
    return PIENA_CLASS_NPC;
  return g_strcmp0 (object->class_name, PIENA_FLARE_CLASS_ENEMY) == 0 ? PIENA_FLARE_CLASS_ENEMY
                                                                      : PIENA_FLARE_CLASS_EVENT;
}

static PienaFlareLosses
add_location (PienaProperties *keys, PienaMap *map, const PienaObject *object)
{
  PienaArea area = piena_object_get_cells (object, map), spelled;
  const char *spelling = piena_flare_get_note (object->extra, PIENA_FLARE_NOTE_LOCATION);
  gboolean is_point = object->tile || object->figure == PIENA_FIGURE_POINT;

  /* One that had no location was put on the map's top vertex. */
  if (!object->tile && is_point && object->at.pie == 0 && object->at.na == 0
      && piena_flare_get_note (object->extra, PIENA_FLARE_NOTE_LINES))
    return 0;
  if (spelling && piena_flare_parse_location (spelling, &spelled) && !memcmp (&spelled, &area, sizeof area))
    piena_flare_add_key (keys, "location", "%s", spelling);
  else
    piena_flare_add_key (keys, "location", "%d,%d,%d,%d", area.pie, area.na, area.n_pie, area.n_na);
  return is_point
                 || (object->figure == PIENA_FIGURE_AREA && !object->upright && object->rotation == 0
                     && object->size.pie == area.n_pie && object->size.na == area.n_na)
             ? 0
             : PIENA_FLARE_LOSES_FIGURES;
}

gboolean
piena_flare_find_target (PienaMap *map, const PienaObject *teleport, const PienaIo *io, PienaCell *cell)
{
  GFile *file = piena_object_get_target_map (teleport);
  PienaPlace place;

  if (piena_object_get_target_cell (teleport, cell))
    return TRUE;
  if (!piena_properties_find (teleport->properties, PIENA_KEY_TARGET))
    return FALSE;

  g_autoptr (PienaMap) other = file ? piena_load_other_map (file, io->loader, NULL) : g_object_ref (map);
  g_autoptr (PienaObjectIndex) index = other ? piena_object_index_new (other) : NULL;
  if (!index || !piena_object_index_find_arrival (index, teleport, &place))
    return FALSE;
  *cell = place.cell;
  return TRUE;
}

static PienaFlareLosses
add_link (PienaProperties *keys, PienaMap *map, const PienaObject *teleport, const PienaIo *io)
{
  GFile *file = piena_object_get_target_map (teleport);
  g_autofree char *path = file ? piena_flare_dup_path (file) : NULL;
  PienaCell cell;
  gboolean has_cell = piena_flare_find_target (map, teleport, io, &cell);

  if (path && has_cell)
    piena_flare_add_key (keys, "intermap", "%s,%d,%d", path, cell.pie, cell.na);
  else if (path)
    piena_flare_add_key (keys, "intermap", "%s", path);
  else if (has_cell)
    piena_flare_add_key (keys, "intramap", "%d,%d", cell.pie, cell.na);
  return (path ? g_str_has_suffix (path, ".txt") : has_cell) ? 0 : PIENA_FLARE_LOSES_LINKS;
}

const char *
piena_flare_get_named_event (const PienaObject *object, PienaEvent event)
{
  return g_strcmp0 (object->events[event], PIENA_FLARE_HOTSPOT) == 0
                 && piena_properties_find (object->properties, PIENA_FLARE_HOTSPOT)
             ? NULL
             : object->events[event];
}

static gboolean
has_events (const PienaObject *object)
{
  for (PienaEvent event = 0; event < PIENA_N_EVENTS; event++)
    if (piena_flare_get_named_event (object, event))
      return TRUE;
  return FALSE;
}

PienaFlareLosses
piena_flare_put_object (GString *out, PienaMap *map, guint id, const PienaIo *io)
{
  g_autoptr (PienaObject) object = piena_map_resolve_object (map, piena_map_get_object (map, id));
  g_autoptr (PienaProperties) keys = piena_properties_new ();
  const char *section = get_section_name (object);
  gboolean is_new = !piena_flare_get_note (object->extra, PIENA_FLARE_NOTE_LINES),
           is_teleport = piena_object_get_role (object) == PIENA_ROLE_TELEPORT;
  PienaFlareLosses losses =
      has_events (object) || object->parent || object->instance ? PIENA_FLARE_LOSES_OBJECT_DATA : 0;

  if (object->instance
      || (object->tile && !object->class_name && !piena_properties_count (object->properties)))
    return losses;

  /* The engine ignores "type", in which Tiled writes the class. */
  gboolean has_own_class = object->class_name && !is_teleport && !g_str_equal (object->class_name, section);
  if ((is_new || has_own_class) && !piena_properties_find (object->properties, "type"))
    piena_flare_add_key (keys, "type", "%s", has_own_class ? object->class_name : section);
  else if (has_own_class)
    losses |= PIENA_FLARE_LOSES_PROPERTIES;
  losses |= add_location (keys, map, object);
  if (is_new && is_teleport && !piena_properties_find (object->properties, "activate"))
    piena_flare_add_key (keys, "activate", "on_trigger");
  if (is_teleport && !piena_flare_is_random_link (object))
    losses |= add_link (keys, map, object, io);
  for (guint i = 0; i < piena_properties_count (object->properties); i++)
    if (!piena_flare_is_target (object, object->properties->pdata[i]))
      g_ptr_array_add (keys, piena_property_ref (object->properties->pdata[i]));

  g_string_append_printf (out, "[%s]\n", section);
  if (object->name && *object->name)
    piena_flare_put_line (g_string_append (out, "# "), object->name);
  if (!piena_flare_put_keys (out, keys, object->extra))
    losses |= PIENA_FLARE_LOSES_PROPERTIES;
  g_string_append_c (out, '\n');
  return losses;
}
