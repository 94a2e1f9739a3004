/* A bundle's objects and hotspots, with all that the editor would work out already worked out. */
#include "export/bundle/private.h"

#include "play/world.h"

char *
piena_export_dup_map_name (GFile *file)
{
  g_autofree char *base = g_file_get_basename (file);
  char *name = g_utf8_make_valid (base, -1), *dot = strrchr (name, '.');

  if (dot && dot != name)
    *dot = '\0';
  return name;
}

static char *
dup_file_name (PienaExport *self, GFile *file)
{
  if (piena_format_for_map (file))
    return piena_export_dup_map_name (file);
  return self->io->file ? piena_io_relative (self->io, file) : g_file_get_basename (file);
}

static void
put_property (PienaExport *self, PienaJsonWriter *json, const char *name, const PienaProperty *property)
{
  gboolean is_list = property->type == PIENA_PROPERTY_LIST;
  guint32 colour = (guint32) property->integer;
  g_autofree char *text = NULL;

  switch (property->type)
    {
    case PIENA_PROPERTY_STRING:
      piena_json_put_string (json, name, property->text);
      return;
    case PIENA_PROPERTY_INT:
    case PIENA_PROPERTY_OBJECT:
      piena_json_put_int (json, name, property->integer);
      return;
    case PIENA_PROPERTY_FLOAT:
      piena_json_put_double (json, name, property->number);
      return;
    case PIENA_PROPERTY_BOOL:
      piena_json_put_bool (json, name, property->integer != 0);
      return;
    case PIENA_PROPERTY_CELL:
      if (property->integer)
        piena_json_put_pair (json, name, property->cell.pie, property->cell.na);
      else
        piena_json_put_null (json, name);
      return;
    case PIENA_PROPERTY_CLASS:
    case PIENA_PROPERTY_LIST:
      (is_list ? piena_json_begin_array : piena_json_begin_object) (json, name, PIENA_JSON_INLINE);
      for (guint i = 0; i < piena_properties_count (property->members); i++)
        {
          const PienaProperty *member = property->members->pdata[i];
          put_property (self, json, is_list ? NULL : member->name, member);
        }
      piena_json_end (json);
      return;
    case PIENA_PROPERTY_COLOR:
      text = property->integer < 0 ? NULL : g_strdup_printf ("#%06x%02x", colour & 0xffffff, colour >> 24);
      break;
    case PIENA_PROPERTY_FILE:
      text = property->file ? dup_file_name (self, property->file) : NULL;
      break;
    }
  if (text)
    piena_json_put_string (json, name, text);
  else
    piena_json_put_null (json, name);
}

void
piena_export_put_properties (PienaExport *self, PienaJsonWriter *json, const PienaProperties *inherited,
                             const PienaProperties *own)
{
  guint n_inherited = piena_properties_count (inherited), count = n_inherited + piena_properties_count (own);

  if (count == 0)
    return;
  piena_json_begin_object (json, "properties", PIENA_JSON_INLINE);
  for (guint i = 0; i < count; i++)
    {
      const PienaProperty *property = i < n_inherited ? inherited->pdata[i] : own->pdata[i - n_inherited];

      if (i >= n_inherited || !piena_properties_find (own, property->name))
        put_property (self, json, property->name, property);
    }
  piena_json_end (json);
}

static void
put_cell (PienaExport *self, PienaCell cell, double level)
{
  PienaIndex index;

  piena_json_put_pair (self->json, "cell", cell.pie, cell.na);
  if (piena_export_locate (self, cell, &index))
    piena_json_put_pair (self->json, "index", index.column, index.row);
  piena_json_put_double (self->json, "level", level);
}

static void
put_place (PienaExport *self, PienaPlace place)
{
  double level = piena_walk_grid_get_level (piena_logic_get_walk (self->logic), place);

  put_cell (self, place.cell, level);
  piena_export_put_pixel (
      self, self->json, "center",
      piena_grid_project (piena_map_get_grid (self->map), piena_cell_centre (place.cell), level));
}

static void
put_position (PienaExport *self, const PienaObject *object, const PienaElement *element)
{
  const PienaGrid *grid = piena_map_get_grid (self->map);
  double level = piena_map_get_object_level (self->map, object);
  PienaArea area = piena_object_get_area (object, element, grid);
  PienaSpot centre = { area.pie + area.n_pie / 2.0, area.na + area.n_na / 2.0 };

  if (element)
    {
      PienaCell footprint = piena_element_get_footprint (element, object->tile);

      area = PIENA_AREA (0, 0, footprint.pie, footprint.na);
      centre = PIENA_SPOT (object->at.pie + footprint.pie / 2.0, object->at.na + footprint.na / 2.0);
    }
  piena_json_put_pair (self->json, "at", object->at.pie, object->at.na);
  put_cell (self, piena_spot_cell (object->at), level);
  piena_export_put_pixel (self, self->json, "pixel", piena_grid_project (grid, object->at, level));
  piena_export_put_pixel (self, self->json, "center", piena_grid_project (grid, centre, level));
  piena_json_put_pair (self->json, "footprint", area.n_pie, area.n_na);
}

static void
put_figure (PienaExport *self, const PienaObject *object)
{
  static const char *const names[] = { "point", "area", "ellipse", "capsule", "polygon", "polyline", "text" };
  const PienaGrid *grid = piena_map_get_grid (self->map);
  g_autoptr (GArray) outline = piena_object_get_outline (object, NULL, grid);
  const PienaSpot *corners = (const PienaSpot *) outline->data;
  double level = piena_map_get_object_level (self->map, object);

  piena_json_put_string (self->json, "figure", names[object->figure]);
  piena_json_put_string (self->json, "text", object->text);
  piena_json_begin_array (self->json, "outline", PIENA_JSON_INLINE);
  for (guint i = 0; i < outline->len; i++)
    piena_json_put_pair (self->json, NULL, corners[i].pie, corners[i].na);
  piena_json_end (self->json);
  piena_json_begin_array (self->json, "outline_pixels", PIENA_JSON_INLINE);
  for (guint i = 0; i < outline->len; i++)
    piena_export_put_pixel (self, self->json, NULL, piena_grid_project (grid, corners[i], level));
  piena_json_end (self->json);
}

static void
put_interaction (PienaExport *self, const PienaObject *object, const PienaElement *element)
{
  const PienaGrid *grid = piena_map_get_grid (self->map);
  PienaArea area =
      piena_area_intersect (piena_object_get_area (object, element, grid), piena_grid_get_area (grid));
  g_autoptr (GArray) entrances = piena_logic_list_entrances (self->logic, object);

  piena_json_begin_array (self->json, "cells", PIENA_JSON_INLINE);
  PIENA_FOR_CELLS (cell, area)
    if (piena_object_contains (object, element, grid, piena_cell_centre (cell)))
      piena_json_put_pair (self->json, NULL, cell.pie, cell.na);
  piena_json_end (self->json);

  piena_json_begin_array (self->json, "entrances", PIENA_JSON_INLINE);
  for (guint i = 0; i < entrances->len; i++)
    {
      piena_json_begin_object (self->json, NULL, PIENA_JSON_INLINE);
      put_place (self, g_array_index (entrances, PienaPlace, i));
      piena_json_end (self->json);
    }
  piena_json_end (self->json);
}

static void
put_events (PienaExport *self, const PienaObject *object)
{
  if (!object->events[PIENA_EVENT_ENTER] && !object->events[PIENA_EVENT_LEAVE]
      && !object->events[PIENA_EVENT_CLICK])
    return;
  piena_json_begin_object (self->json, "events", PIENA_JSON_INLINE);
  for (PienaEvent event = 0; event < PIENA_N_EVENTS; event++)
    piena_json_put_string (self->json, piena_event_name (event), object->events[event]);
  piena_json_end (self->json);
}

static void
put_target (PienaExport *self, const PienaObject *teleport)
{
  GFile *other = piena_object_get_target_map (teleport);
  PienaPlace place;

  if (other)
    {
      g_autofree char *name = piena_export_dup_map_name (other);
      const PienaProperty *target = piena_properties_find (teleport->properties, PIENA_KEY_TARGET);

      piena_json_begin_object (self->json, "target", PIENA_JSON_INLINE);
      piena_json_put_string (self->json, "map", name);
      if (target)
        put_property (self, self->json, "object", target);
      if (piena_object_get_target_cell (teleport, &place.cell))
        piena_json_put_pair (self->json, "cell", place.cell.pie, place.cell.na);
      piena_json_end (self->json);
    }
  else if (piena_logic_find_arrival (self->logic, teleport, &place))
    {
      piena_json_begin_object (self->json, "target", PIENA_JSON_INLINE);
      put_place (self, place);
      piena_json_end (self->json);
    }
}

static void
put_object (PienaExport *self, PienaLayer *layer, const PienaObject *object)
{
  PienaJsonWriter *json = self->json;
  const PienaElement *element = piena_map_get_element (self->map, object->tile);
  gboolean interactive = piena_object_is_interactive (object, element);
  PienaRole role = piena_object_get_role (object);

  piena_json_begin_object (json, NULL, PIENA_JSON_INLINE);
  piena_json_put_int (json, "id", object->id);
  piena_json_put_string (json, "name", object->name);
  piena_json_put_string (json, "class", piena_role_class (role) ?: object->class_name);
  piena_json_put_string (json, "layer", piena_layer_get_info (layer)->name);
  piena_json_put_string (json, "element", element ? element->name : NULL);
  piena_json_put_string (json, "kind", element ? element->kind : NULL);
  put_position (self, object, element);
  if (!object->tile)
    put_figure (self, object);
  else if (!object->visible || !piena_layer_get_effect (layer).visible)
    piena_json_put_bool (json, "visible", FALSE);
  if (piena_map_get_object (self->map, object->parent))
    piena_json_put_int (json, "parent", object->parent);
  piena_export_put_character (self, object->tile);
  piena_json_put_bool (json, "interactive", interactive);
  if (interactive)
    put_interaction (self, object, element);
  put_events (self, object);
  if (role == PIENA_ROLE_TELEPORT)
    put_target (self, object);
  piena_export_put_properties (self, json, element ? element->properties : NULL, object->properties);
  piena_json_end (json);
}

static void
put_objects (PienaExport *self, const char *name, gboolean with_elements)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (self->map);

  piena_json_begin_array (self->json, name, PIENA_JSON_LINES);
  for (guint i = 0; i < layers->len; i++)
    {
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);

      for (guint j = 0; j < objects->len; j++)
        if ((((PienaObject *) objects->pdata[j])->tile != 0) == with_elements)
          put_object (self, layers->pdata[i], objects->pdata[j]);
    }
  piena_json_end (self->json);
}

/* The passable cell that is nearest to the middle of the picture, for a map without a spawn. */
static PienaCell
find_open_cell (PienaExport *self)
{
  PienaRect picture = self->picture;
  PienaCell middle =
      piena_grid_cell_at (piena_map_get_grid (self->map),
                          PIENA_POINT (picture.x + picture.width / 2.0, picture.y + picture.height / 2.0));
  PienaCell best = middle;
  int least = G_MAXINT;

  PIENA_FOR_CELLS (index, PIENA_AREA (self->first.column, self->first.row, self->columns, self->rows))
    {
      PienaCell cell = piena_stagger_cell (self->stagger, (PienaIndex){ index.pie, index.na });
      int distance = ABS (cell.pie - middle.pie) + ABS (cell.na - middle.na);

      if (distance < least && piena_walk_grid_is_passable (piena_logic_get_walk (self->logic), cell))
        {
          best = cell;
          least = distance;
        }
    }
  return best;
}

void
piena_export_write_objects (PienaExport *self)
{
  const GPtrArray *spawns = piena_logic_list (self->logic, PIENA_ROLE_SPAWN);
  const PienaObject *spawn = spawns->len ? spawns->pdata[0] : NULL;

  piena_json_begin_object (self->json, "start", PIENA_JSON_INLINE);
  put_place (self,
             spawn ? piena_logic_get_place (self->logic, spawn) : PIENA_PLACE (find_open_cell (self), FALSE));
  piena_json_put_string (self->json, "facing",
                         piena_direction_name (spawn ? piena_object_get_facing (spawn) : PIENA_DIRECTION_S));
  if (self->settings->player)
    piena_export_put_character (self, piena_logic_choose_player (self->logic));
  piena_json_end (self->json);

  put_objects (self, "objects", TRUE);
  put_objects (self, "hotspots", FALSE);
}
