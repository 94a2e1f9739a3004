#include "ui/play/played-map.h"

#include "base/paths.h"
#include "export/bake/baked-rooms.h"
#include "formats/format.h"
#include "model/placement.h"
#include "play/walk/probe.h"
#include "play/world/poses.h"
#include "render/crowd/actors.h"
#include "render/crowd/crowd-cache.h"
#include "render/paint/painter.h"
#include "tools/overlay.h"
#include "ui/logic/drawing.h"

#include <math.h>

#define STARTER_CELL_WIDTH 64
#define POINTED 0xffffffu
#define ENTERED 0xffd23fu

struct _PienaPlayedMap
{
  PienaWorld *world;
  PienaWalkGrid *walk;
  PienaMap *map;
  PienaScene *scene;
  PienaCrowdCache *crowd_cache;
  PienaRoomIndex *rooms;
  const PienaIndexedRoom *room; /* that is opened, or NULL */
  GArray *actors;
  gboolean is_painted; /* the frame in hand has its characters */
};

/* Adds a palette with the starter art's characters, at the size of the map's cells. */
static gboolean
borrow_characters (PienaMap *map, GError **error)
{
  const PienaGrid *grid = piena_map_get_grid (map);
  g_autofree char *path = piena_data_path ("starter/starter.piena-palette"),
                  *key = piena_map_dup_free_key (map);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (PienaPalette) starter = piena_load_palette (key, grid, &(PienaIo){ .file = file }, error);
  g_autoptr (PienaPalette) borrowed = piena_palette_new (key, "");
  double scale = (double) grid->cell_width / STARTER_CELL_WIDTH;

  if (!starter)
    return FALSE;
  for (guint i = 0; i < piena_palette_count (starter); i++)
    if (piena_element_is_character (piena_palette_get_nth (starter, i)))
      {
        PienaElement *element = piena_element_copy (piena_palette_get_nth (starter, i));
        double feet = (element->anchor.y + STARTER_CELL_WIDTH / 4.0) * scale;

        element->size = PIENA_POINT (element->rect.width * scale, element->rect.height * scale);
        element->anchor = PIENA_POINT (element->anchor.x * scale, feet - grid->cell_height / 2.0);
        element->height = -1;
        piena_palette_put (borrowed, element);
      }
  piena_map_insert_palette (map, -1, borrowed);
  return TRUE;
}

PienaPlayedMap *
piena_played_map_new (PienaMap *map, PienaArt *art, PienaReportFunc func, gpointer data, GError **error)
{
  g_autoptr (GArray) characters = piena_map_list_characters (map);

  if (characters->len == 0 && !borrow_characters (map, error))
    return NULL;

  PienaPlayedMap *self = g_new0 (PienaPlayedMap, 1);
  self->world = piena_world_new (map, func, data);
  self->walk = piena_object_index_get_walk (piena_world_get_object_index (self->world));
  self->map = map;
  self->scene = piena_scene_new (piena_world_get_scenery (self->world), art);
  self->crowd_cache = piena_crowd_cache_new (self->scene);
  self->rooms = piena_room_index_new (self->walk);
  self->actors = g_array_new (FALSE, FALSE, sizeof (PienaActor));
  return self;
}

void
piena_played_map_free (PienaPlayedMap *self)
{
  g_array_unref (self->actors);
  piena_room_index_free (self->rooms);
  piena_crowd_cache_free (self->crowd_cache);
  g_object_unref (self->scene);
  piena_world_free (self->world);
  g_free (self);
}

PienaWorld *
piena_played_map_get_world (PienaPlayedMap *self)
{
  return self->world;
}

PienaScene *
piena_played_map_get_scene (PienaPlayedMap *self)
{
  return self->scene;
}

double
piena_played_map_get_storey (PienaPlayedMap *self)
{
  return (double) piena_walk_grid_get (self->walk, piena_world_get_player (self->world)->place).storey
         / PIENA_SUBLEVELS;
}

void
piena_played_map_follow_player (PienaPlayedMap *self)
{
  const PienaIndexedRoom *room =
      piena_room_index_find (self->rooms, piena_world_get_player (self->world)->place);

  if (room == self->room)
    return;

  g_autoptr (PienaInterior) interior = room ? piena_interior_new_for_room (self->rooms, room) : NULL;
  self->room = room;
  piena_scene_set_display_options (
      self->scene,
      &(PienaDisplayOptions){ .storey = room ? fmin (room->storey, 0) : 0, .interior = interior });
}

/* Whether something on @cells has gone away with the roof, if it is at @level above the ground. */
static gboolean
is_hidden (PienaPlayedMap *self, PienaArea cells, double level)
{
  const PienaInterior *interior = piena_scene_get_display_options (self->scene)->interior;

  return interior
         && (piena_interior_hides (interior, cells, level)
             || (interior->floor < 0 && level >= interior->ceiling));
}

static gboolean
is_floor_hidden (PienaCell cell, const PienaWalkFloor *floor, gpointer self)
{
  return is_hidden (self, piena_area_between (cell, cell), (double) floor->storey / PIENA_SUBLEVELS);
}

PienaPlace
piena_played_map_pick_place (PienaPlayedMap *self, PienaPoint point)
{
  return piena_walk_grid_pick (self->walk, point, piena_scene_pick_ground (self->scene, point),
                               is_floor_hidden, self);
}

/* Whether what is on @place can be seen: it is not indoors, or else on the player's storey of their building.
 */
static gboolean
is_in_sight (PienaPlayedMap *self, PienaPlace place)
{
  PienaWalkFloor floor = piena_walk_grid_get (self->walk, place);

  if (is_floor_hidden (place.cell, &floor, self))
    return FALSE;
  return !floor.is_indoors
         || (self->room && self->room->storey * PIENA_SUBLEVELS == floor.storey
             && piena_cells_get (piena_room_index_get_building (self->rooms, self->room->building),
                                 place.cell));
}

/* The frontmost NPC that reacts and whose body, taken as the middle of its picture, is at @point. */
static const PienaCrowdMember *
pick_npc (PienaPlayedMap *self, PienaPoint point)
{
  PienaCrowd *crowd = piena_world_get_crowd (self->world);
  const GArray *members = piena_crowd_get_members (crowd);
  const PienaGrid *grid = piena_map_get_grid (self->map);
  double scale = piena_map_get_info (self->map)->character_scale;
  const PienaCrowdMember *found = NULL;

  for (guint i = 0; i < members->len - piena_crowd_count_extras (crowd); i++)
    {
      const PienaCrowdMember *member = &g_array_index (members, PienaCrowdMember, i);
      const PienaElement *element = piena_map_get_element (self->map, member->tile);
      PienaPoint feet = piena_grid_project (grid, member->walker.feet, member->walker.level);

      feet = PIENA_POINT (feet.x + member->offset.x, feet.y + member->offset.y);
      if (!element || !is_in_sight (self, member->walker.place)
          || fabs (point.x - feet.x) > fmax (1, scale) * grid->cell_width / 4.0
          || point.y > feet.y + grid->cell_height / 4.0
          || !piena_object_is_interactive (member->object,
                                           piena_map_get_element (self->map, member->object->tile)))
        continue;

      PienaRect part = piena_art_get_part (piena_scene_get_art (self->scene), element, grid);
      double height = piena_element_get_anchor (element, grid, PIENA_POINT (part.width, part.height)).y
                      + grid->cell_height / 2.0;
      if (point.y >= feet.y - height * scale
          && (!found
              || member->walker.feet.pie + member->walker.feet.na
                     > found->walker.feet.pie + found->walker.feet.na))
        found = member;
    }
  return found;
}

/* An open door lets the pointer through, to the floor behind it. */
static gboolean
is_shut_door (PienaPlayedMap *self, const PienaObject *object)
{
  const PienaObject *shown = piena_map_get_object (piena_world_get_scenery (self->world), object->id);

  return piena_object_get_role (object) == PIENA_ROLE_DOOR && shown && shown->tile == object->tile;
}

static const PienaObject *
find_reacting (PienaPlayedMap *self, const PienaHit *hit)
{
  const PienaObject *object =
      piena_object_index_get_object (piena_world_get_object_index (self->world), hit->object);
  g_autoptr (GPtrArray) there = g_ptr_array_new ();

  if (object)
    return piena_object_is_interactive (object, piena_map_get_element (self->map, object->tile))
                   || is_shut_door (self, object)
               ? object
               : NULL;
  piena_object_index_find_at (piena_world_get_object_index (self->world), hit->cell, there);
  for (guint i = 0; i < there->len; i++)
    if (((PienaObject *) there->pdata[i])->id == 0 && ((PienaObject *) there->pdata[i])->tile == hit->tile)
      return there->pdata[i];
  return NULL;
}

/* Whether @hit is a roof or the floor of a storey, under which nothing can be clicked. */
static gboolean
is_ceiling (PienaPlayedMap *self, const PienaHit *hit)
{
  const PienaElement *element = piena_map_get_element (self->map, hit->tile);

  return element && !element->interactive
         && (element->piece == PIENA_SET_PIECE_ROOF
             || (!hit->object && element->height <= 0 && piena_layer_get_effect (hit->layer).level != 0));
}

/* Other scenery lets the pointer through. A picture comes before the hotspots on the ground, unless they are
 * its own. */
static const PienaObject *
pick_thing (PienaPlayedMap *self, PienaPoint point)
{
  g_autoptr (GArray) hits = piena_scene_pick (self->scene, point, 0);
  g_autoptr (GPtrArray) below = piena_world_list_hotspots_at_pixel (self->world, point);
  const PienaObject *shown = NULL;

  for (guint i = 0; i < hits->len && !shown && !is_ceiling (self, &g_array_index (hits, PienaHit, i)); i++)
    shown = find_reacting (self, &g_array_index (hits, PienaHit, i));
  for (guint i = below->len; i-- > 0;)
    {
      const PienaObject *hotspot = below->pdata[i];

      if (!hotspot->tile
          && is_in_sight (self,
                          piena_object_index_get_place (piena_world_get_object_index (self->world), hotspot))
          && (!shown || (shown->id && hotspot->parent == shown->id)))
        return hotspot;
    }
  return shown;
}

/* The storey at the other end of stairs is out of sight, so a click on them leads all the way. */
static void
walk_to_point (PienaPlayedMap *self, PienaPoint point)
{
  PienaPlace place = piena_played_map_pick_place (self, point);

  piena_path_find_landing (
      self->walk, place, piena_walk_grid_get (self->walk, piena_world_get_player (self->world)->place).storey,
      &place);
  piena_world_walk_to (self->world, place);
}

void
piena_played_map_click (PienaPlayedMap *self, PienaPoint point)
{
  const PienaCrowdMember *npc = pick_npc (self, point);
  const PienaObject *thing = npc ? npc->object : pick_thing (self, point);

  if (!thing)
    walk_to_point (self, point);
  else if (is_shut_door (self, thing) && !piena_object_is_interactive (thing, NULL))
    piena_world_pass_door (self->world, thing);
  else if (npc || thing->tile || piena_object_is_mask (thing))
    piena_world_use (self->world, thing);
  else
    piena_world_use_at_pixel (self->world, thing, point);
}

static PienaActorList
get_actor_list (PienaPlayedMap *self, guint32 background)
{
  return (PienaActorList){ (PienaActor *) self->actors->data, self->actors->len, background };
}

gboolean
piena_played_map_paint (PienaPlayedMap *self, cairo_surface_t *frame, const PienaView *view,
                        guint32 background, gboolean needs_scenery)
{
  piena_world_pose (self->world, piena_view_get_rect (view, 0), g_get_monotonic_time () / 1000, self->actors);

  PienaActorList actor_list = get_actor_list (self, background);
  self->is_painted = !needs_scenery && piena_crowd_cache_paint (self->crowd_cache, frame, view, &actor_list);
  return self->is_painted;
}

void
piena_played_map_compose (PienaPlayedMap *self, cairo_surface_t *frame, const PienaView *view,
                          guint32 background)
{
  PienaActorList actor_list = get_actor_list (self, background);

  if (!self->is_painted)
    piena_scene_add_actors (self->scene, frame, view, &actor_list);
}

static void
light_path (cairo_t *cr, guint32 colour, double zoom)
{
  piena_set_source_colour (cr, 0x48000000 | colour);
  cairo_fill_preserve (cr);
  piena_set_source_colour (cr, 0xd0000000 | colour);
  cairo_set_line_width (cr, 1.5 / zoom);
  cairo_stroke (cr);
}

static void
light_thing (PienaPlayedMap *self, cairo_t *cr, const PienaObject *object, guint32 colour, double zoom)
{
  if (piena_object_is_mask (object))
    {
      piena_overlay_trace_mask (cr, self->map, object);
      piena_set_source_colour (cr, 0x50000000 | colour);
      cairo_fill (cr);
      return;
    }
  if (piena_map_get_element (self->map, object->tile))
    {
      PienaObject *shown = piena_map_get_object (piena_scene_get_map (self->scene), object->id);

      piena_fill_picture (cr, self->scene, shown ?: object, 0x50000000 | colour);
      return;
    }

  PienaPlace place = piena_object_index_get_place (piena_world_get_object_index (self->world), object);
  piena_trace_object (cr, self->map, object, piena_walk_grid_get_level (self->walk, place));
  light_path (cr, colour, zoom);
}

static void
trace_ring (PienaPlayedMap *self, cairo_t *cr, PienaSpot spot, double level, double radius)
{
  const PienaGrid *grid = piena_map_get_grid (self->map);
  PienaPoint centre = piena_grid_project (grid, spot, level);

  cairo_save (cr);
  cairo_translate (cr, centre.x, centre.y);
  cairo_scale (cr, grid->cell_width, grid->cell_height);
  cairo_arc (cr, 0, 0, radius, 0, 2 * G_PI);
  cairo_restore (cr);
}

gboolean
piena_played_map_light_up (PienaPlayedMap *self, cairo_t *cr, const PienaPoint *pointer, double zoom)
{
  const GPtrArray *entered = piena_world_get_entered (self->world);
  const PienaWalker *player = piena_world_get_player (self->world);
  const PienaCrowdMember *npc = pointer ? pick_npc (self, *pointer) : NULL;
  const PienaObject *thing = pointer && !npc ? pick_thing (self, *pointer) : NULL;

  for (guint i = 0; i < entered->len; i++)
    light_thing (self, cr, entered->pdata[i], ENTERED, zoom);
  if (thing && !g_ptr_array_find ((GPtrArray *) entered, thing, NULL))
    light_thing (self, cr, thing, POINTED, zoom);
  if (npc)
    {
      cairo_save (cr);
      cairo_translate (cr, npc->offset.x, npc->offset.y);
      trace_ring (self, cr, npc->walker.feet, npc->walker.level, 0.3);
      cairo_restore (cr);
      light_path (cr, POINTED, zoom);
    }
  if (player->n_taken < player->n_planned)
    {
      PienaPlace goal = piena_walker_get_destination (player);

      trace_ring (self, cr, piena_cell_centre (goal.cell), piena_walk_grid_get_level (self->walk, goal),
                  0.15);
      light_path (cr, POINTED, zoom);
    }
  return npc || thing;
}
