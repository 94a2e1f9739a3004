#include "export/flare/events.h"

#include "formats/flare/collision.h"
#include "formats/flare/object-reader.h"
#include "formats/flare/object-writer.h"
#include "play/walk/coverage.h"
#include "play/walk/path.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define SEARCH_REACH 8 /* cells around a place in which another is looked for */

typedef struct
{
  const PienaMod *mod;
  PienaModMap *map;
  const PienaIo *io;
  PienaMap *source;
  PienaLayer *layer; /* of the result */
  guint n_upstairs;  /* things that were left out */
} Converter;

/* Places */

static gboolean
is_on_ground_floor (const PienaObjectIndex *index, PienaPlace place)
{
  return place.floor
         == piena_walk_grid_get_ground_floor (piena_object_index_get_walk (index), place.cell).floor;
}

static gboolean
is_free (const PienaModMap *map, PienaCell cell)
{
  g_autoptr (GPtrArray) found = g_ptr_array_new ();

  if (!piena_area_contains (map->area, cell)
      || !piena_flare_is_walkable (piena_cells_get (map->collision, cell)))
    return FALSE;
  piena_object_index_find_at (map->index, cell, found);
  for (guint i = 0; i < found->len; i++)
    if (piena_object_get_role (found->pdata[i]) == PIENA_ROLE_TELEPORT)
      return FALSE;
  return TRUE;
}

/* Flare would send on at once whoever arrives in a teleport. The cell is the nearest that one can walk to
 * from
 * @start, or else just the nearest. */
static PienaCell
find_free_cell (const PienaModMap *map, PienaCell start, int reach)
{
  PienaWalkGrid *walk = piena_object_index_get_walk (map->index);
  PienaArea around =
      piena_area_intersect (piena_area_grow (piena_area_between (start, start), reach), map->area);
  PienaCell best = start;
  int best_cost = G_MAXINT;

  if (is_free (map, start))
    return start;
  PIENA_FOR_CELLS (cell, around)
    {
      int cost = ABS (cell.pie - start.pie) + ABS (cell.na - start.na);
      PienaPlace end;

      if (cost == 1
          && piena_path_step (walk, piena_walk_grid_get_ground_floor (walk, start),
                              piena_step_direction (PIENA_CELL (cell.pie - start.pie, cell.na - start.na)),
                              &end))
        cost = 0;
      if (cost < best_cost && is_free (map, cell))
        {
          best = cell;
          best_cost = cost;
        }
    }
  return best;
}

static PienaCell
to_flare (const PienaModMap *map, PienaCell cell)
{
  return PIENA_CELL (cell.pie - map->area.pie, cell.na - map->area.na);
}

static gboolean
came_from_flare (const PienaObject *object)
{
  return piena_flare_get_note (object->extra, PIENA_FLARE_NOTE_LINES) != NULL;
}

static void
add_spawn (Converter *self)
{
  const GPtrArray *spawns = piena_object_index_list (self->map->index, PIENA_ROLE_SPAWN);
  PienaArea area = self->map->area;
  PienaCell cell = spawns->len ? piena_object_index_get_place (self->map->index, spawns->pdata[0]).cell
                               : PIENA_CELL (area.pie + area.n_pie / 2, area.na + area.n_na / 2);
  PienaObject *spawn = piena_object_new ();

  if (!spawns->len
      || !piena_flare_get_note (piena_map_get_info (self->source)->extra, PIENA_FLARE_NOTE_LINES))
    cell = find_free_cell (self->map, cell, MAX (area.n_pie, area.n_na));
  spawn->class_name = g_strdup (PIENA_CLASS_SPAWN);
  spawn->at = piena_cell_centre (to_flare (self->map, cell));
  piena_map_add_object (self->map->result, self->layer, spawn);
}

/* Keys */

/* A map outside the mod keeps the path that Flare has it under. */
static void
add_link (const Converter *self, const PienaObject *teleport, PienaProperties *keys)
{
  GFile *file = piena_object_get_target_map (teleport);
  const PienaModMap *target = file ? piena_mod_find_map (self->mod, file) : self->map;
  g_autofree char *path = target ? g_strdup (target->path) : piena_flare_dup_path (file);
  PienaPlace place = { 0 };
  gboolean has_cell = target ? piena_object_index_find_arrival (target->index, teleport, &place)
                             : piena_flare_find_target (self->source, teleport, self->io, &place.cell);

  if (target && has_cell)
    place.cell = to_flare (
        target, came_from_flare (teleport) ? place.cell : find_free_cell (target, place.cell, SEARCH_REACH));
  if (file && has_cell)
    piena_flare_add_key (keys, "intermap", "%s,%d,%d", path, place.cell.pie, place.cell.na);
  else if (file)
    piena_flare_add_key (keys, "intermap", "%s", path);
  else if (has_cell)
    piena_flare_add_key (keys, "intramap", "%d,%d", place.cell.pie, place.cell.na);
}

/* The engine complains of any other key. */
static gboolean
is_key_of_an_event (const char *name)
{
  static const char *const beginnings[] = {
    "book",         "chance_exec", "cooldown",  "cutscene",        "delay",   "intermap", "intramap",
    "loot",         "mapmod",      "msg",       "music",           "npc",     "power",    "random_status",
    "remove_",      "repeat",      "requires_", "respec",          "restore", "reward_",  "save_game",
    "script",       "set_status",  "shakycam",  "show_on_minimap", "soundfx", "stash",    "tooltip",
    "unset_status",
  };

  for (guint i = 0; i < G_N_ELEMENTS (beginnings); i++)
    if (g_str_has_prefix (name, beginnings[i])
        && (g_str_has_suffix (beginnings[i], "_") || strchr ("#", name[strlen (beginnings[i])])))
      return TRUE;
  return g_strv_contains ((const char *const[]){ "loot_count", "power_damage", "power_path", NULL }, name);
}

/* Adds a key, unless the object's own properties have given it. */
static void
add_default (PienaProperties *keys, const char *name, const char *text)
{
  if (text && !piena_properties_find (keys, name))
    piena_flare_add_key (keys, name, "%s", text);
}

/* Adds a key that may come several times. */
static void
add_repeated (PienaProperties *keys, const char *key, const char *text)
{
  g_autofree char *name = g_strdup_printf ("%s#%u", key, keys->len + 1000);

  piena_flare_add_key (keys, name, "%s", text);
}

/* Doors */

static char *
dup_door_status (const Converter *self, const PienaObject *door)
{
  g_autofree char *name = piena_mod_map_dup_name (self->map);

  return g_strdup_printf ("%s_door_%u_open", name, door->id);
}

static void
add_opening (const Converter *self, const PienaObject *door, PienaProperties *keys)
{
  PienaArea cells = piena_area_intersect (piena_object_get_cells (door, self->source), self->map->area);

  PIENA_FOR_CELLS (cell, cells)
    {
      g_autofree char *change = g_strdup_printf (
          PIENA_FLARE_COLLISION ",%d,%d,0", to_flare (self->map, cell).pie, to_flare (self->map, cell).na);

      add_repeated (keys, "mapmod", change);
    }
}

/* Events */

/* Takes a reference to @keys. */
static void
add_event (Converter *self, const PienaObject *object, PienaArea area, PienaProperties *keys)
{
  PienaObject *event = piena_object_new ();

  event->name = g_strdup (object->name);
  event->figure = PIENA_FIGURE_AREA;
  event->at = piena_cell_spot (to_flare (self->map, PIENA_CELL (area.pie, area.na)));
  event->size = PIENA_SPOT (area.n_pie, area.n_na);
  event->properties = piena_properties_ref (keys);
  piena_map_add_object (self->map->result, self->layer, event);
}

/* A locked door is a blocked cell until its status is set, which Flare keeps in a saved game. */
static void
lock_door (Converter *self, const PienaObject *door)
{
  PienaArea cells = piena_area_intersect (piena_object_get_cells (door, self->source), self->map->area);
  g_autoptr (PienaProperties) keys = piena_properties_new ();
  g_autofree char *status = dup_door_status (self, door);

  PIENA_FOR_CELLS (cell, cells)
    piena_cells_set (self->map->collision, cell, PIENA_FLARE_WALL);
  add_default (keys, "activate", "on_load");
  add_default (keys, "requires_status", status);
  add_opening (self, door, keys);
  if (!piena_area_is_empty (cells))
    add_event (self, door, cells, keys);
}

/* The blocks that make up the cells of @object: its runs along Pie, joined where they repeat. Free the array.
 */
static GArray *
list_blocks (const Converter *self, const PienaObject *object)
{
  PienaArea whole = piena_object_get_cells (object, self->source),
            area = piena_area_intersect (whole, self->map->area);
  GArray *blocks = g_array_new (FALSE, FALSE, sizeof (PienaArea));

  for (int na = area.na; na < area.na + area.n_na; na++)
    for (int pie = area.pie; pie < area.pie + area.n_pie; pie++)
      {
        PienaArea run = { pie, na, 0, 1 },
                  *last = blocks->len ? &g_array_index (blocks, PienaArea, blocks->len - 1) : NULL;

        for (; pie < area.pie + area.n_pie
               && piena_object_holds_cell (object, self->source, whole, PIENA_CELL (pie, na));
             pie++)
          run.n_pie++;
        if (last && last->pie == run.pie && last->n_pie == run.n_pie && last->na + last->n_na == na)
          last->n_na++;
        else if (run.n_pie > 0)
          g_array_append_val (blocks, run);
      }
  return blocks;
}

/* Flare has no named events. A status of that name is what its other content can wait for. */
static void
add_action (const Converter *self, const PienaObject *object, PienaEvent event, PienaProperties *keys)
{
  g_autoptr (GPtrArray) doors = piena_object_index_list_opened (self->map->index, object, event);
  const char *name = piena_flare_get_named_event (object, event);
  g_autofree char *status = name ? piena_flare_dup_word (name) : NULL;

  if (status)
    add_repeated (keys, "set_status", status);
  add_default (keys, "msg", name);
  for (guint i = 0; i < doors->len; i++)
    {
      g_autofree char *opened = dup_door_status (self, doors->pdata[i]);

      add_repeated (keys, "set_status", opened);
      add_opening (self, doors->pdata[i], keys);
    }
}

static void
convert_reactions (Converter *self, const PienaObject *object)
{
  static const char *const activations[PIENA_N_EVENTS] = { "on_trigger", "on_leave", "on_interact" };
  g_autoptr (GArray) blocks = list_blocks (self, object);
  gboolean is_teleport = piena_object_get_role (object) == PIENA_ROLE_TELEPORT;
  gboolean is_entered = object->tile ? is_teleport
                                           && piena_flare_is_walkable (piena_cells_get (
                                               self->map->collision, piena_object_get_cell (object)))
                                     : TRUE;

  /* The object's own keys, and its teleporting, go with the way in which it is mainly used. */
  PienaEvent usual =
      object->events[PIENA_EVENT_ENTER] || (is_entered && (is_teleport || !object->events[PIENA_EVENT_CLICK]))
          ? PIENA_EVENT_ENTER
          : PIENA_EVENT_CLICK;
  for (PienaEvent event = 0; event < PIENA_N_EVENTS; event++)
    {
      g_autoptr (PienaProperties) keys = piena_properties_new ();

      piena_flare_add_key (keys, "activate", "%s", activations[event]);
      for (guint i = 0; event == usual && i < piena_properties_count (object->properties); i++)
        if (is_key_of_an_event (((const PienaProperty *) object->properties->pdata[i])->name))
          g_ptr_array_add (keys, piena_property_ref (object->properties->pdata[i]));
      if (event == usual && is_teleport)
        add_link (self, object, keys);
      add_action (self, object, event, keys);
      if (keys->len == 1)
        continue;
      /* Flare fires an event in every frame for as long as the hero stands in it. */
      add_default (keys, "cooldown", event == PIENA_EVENT_ENTER && !is_teleport ? "2s" : NULL);
      add_default (keys, "hotspot", event == PIENA_EVENT_CLICK ? "location" : NULL);
      add_default (keys, "tooltip", event == PIENA_EVENT_CLICK ? object->name : NULL);
      for (guint i = 0; i < blocks->len; i++)
        add_event (self, object, g_array_index (blocks, PienaArea, i), keys);
    }
}

/* What came from Flare, or was given one of its classes, keeps all its keys. */
static gboolean
is_for_flare (const PienaObject *object)
{
  return came_from_flare (object) || piena_flare_is_own_npc (object)
         || g_strcmp0 (object->class_name, PIENA_FLARE_CLASS_ENEMY) == 0
         || g_strcmp0 (object->class_name, PIENA_FLARE_CLASS_EVENT) == 0;
}

static void
pass_on (Converter *self, const PienaObject *object)
{
  PienaObject *copy = piena_object_new ();
  PienaArea area = piena_object_get_cells (object, self->source);
  gboolean is_teleport = piena_object_get_role (object) == PIENA_ROLE_TELEPORT;

  copy->name = g_strdup (object->name);
  copy->class_name = g_strdup (is_teleport ? PIENA_FLARE_CLASS_EVENT : object->class_name);
  copy->own_class = object->own_class;
  copy->extra = piena_extra_ref (object->extra);
  copy->at = piena_cell_spot (to_flare (self->map, PIENA_CELL (area.pie, area.na)));
  if (object->tile || object->figure != PIENA_FIGURE_POINT)
    {
      copy->figure = PIENA_FIGURE_AREA;
      copy->size = PIENA_SPOT (area.n_pie, area.n_na);
    }
  copy->properties = piena_properties_new ();
  if (is_teleport && !piena_flare_is_random_link (object))
    add_link (self, object, copy->properties);
  for (guint i = 0; i < piena_properties_count (object->properties); i++)
    if (!piena_flare_is_target (object, object->properties->pdata[i]))
      g_ptr_array_add (copy->properties, piena_property_ref (object->properties->pdata[i]));
  for (PienaEvent event = 0; event < PIENA_N_EVENTS; event++)
    if (piena_object_get_role (object) != PIENA_ROLE_NPC)
      add_action (self, object, event, copy->properties);
  piena_map_add_object (self->map->result, self->layer, copy);
}

static gboolean
is_reached_from_ground_floor (Converter *self, const PienaObject *object)
{
  gboolean is_reached =
      is_on_ground_floor (self->map->index, piena_object_index_get_place (self->map->index, object));

  self->n_upstairs += !is_reached;
  return is_reached;
}

void
piena_flare_add_events (const PienaMod *mod, PienaModMap *map, const PienaIo *io)
{
  Converter self = { mod, map, io, piena_object_index_get_map (map->index),
                     piena_map_add_layer (map->result, NULL, PIENA_LAYER_OBJECTS, "") };
  g_autoptr (GPtrArray) objects = piena_flare_list_objects (self.source);
  const GPtrArray *things = piena_object_index_list (map->index, PIENA_ROLE_NONE),
                  *doors = piena_object_index_list (map->index, PIENA_ROLE_DOOR);

  add_spawn (&self);
  for (guint i = 0; i < objects->len; i++)
    {
      g_autoptr (PienaObject) object = piena_map_resolve_object (self.source, objects->pdata[i]);

      if (is_for_flare (object) && piena_object_get_role (object) != PIENA_ROLE_SPAWN)
        pass_on (&self, object);
    }
  for (guint i = 0; i < things->len; i++)
    if (!is_for_flare (things->pdata[i]) && is_reached_from_ground_floor (&self, things->pdata[i]))
      convert_reactions (&self, things->pdata[i]);
  for (guint i = 0; i < doors->len; i++)
    if (piena_object_index_is_locked (map->index, doors->pdata[i])
        && is_reached_from_ground_floor (&self, doors->pdata[i]))
      lock_door (&self, doors->pdata[i]);
  if (self.n_upstairs > 0)
    piena_io_warn (io,
                   g_dngettext (GETTEXT_PACKAGE,
                                "Flare has one floor, so %u thing on another does not react.",
                                "Flare has one floor, so %u things on others do not react.", self.n_upstairs),
                   self.n_upstairs);
}
