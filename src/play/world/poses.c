#include "play/world/poses.h"

#include "model/placement.h"

#include <math.h>

#define MILLISECONDS_A_CELL 320 /* of a walk's frames; going by distance keeps slow walkers from sliding */
#define MARGIN 8                /* cells' widths from its feet to which a picture of unknown size may reach */
#define N_LOOKS 16
#define SEE_THROUGH 0.5
#define SILHOUETTE 0xb8fff2c0u

/* Of the frames from @first on, played round and round. */
static const PienaFrame *
frame_at (const GArray *frames, guint first, gint64 milliseconds)
{
  gint64 total = 0;
  guint at = first;

  for (guint i = first; i < frames->len; i++)
    total += g_array_index (frames, PienaFrame, i).duration;
  for (milliseconds %= MAX (total, 1); at + 1 < frames->len; at++)
    {
      milliseconds -= g_array_index (frames, PienaFrame, at).duration;
      if (milliseconds < 0)
        break;
    }
  return &g_array_index (frames, PienaFrame, at);
}

const GArray *
piena_element_get_walk (const PienaElement *element, PienaDirection facing, gboolean *mirrored)
{
  static const int turns[] = { 0, 1, 7, 2, 6, 3, 5, 4 };

  for (guint i = 0; i < G_N_ELEMENTS (turns); i++)
    for (int mirror = 0; mirror < 2; mirror++)
      {
        int direction = ((int) facing + turns[i]) % PIENA_N_DIRECTIONS;
        const GArray *frames =
            element->directions[mirror ? (PIENA_N_DIRECTIONS - direction) % PIENA_N_DIRECTIONS : direction];

        if (!frames || frames->len == 0)
          continue;
        *mirrored = mirror;
        return frames;
      }
  *mirrored = FALSE;
  return NULL;
}

const PienaFrame *
piena_element_get_pose (const PienaElement *element, PienaDirection facing, double walked, gboolean *mirrored)
{
  const GArray *frames = piena_element_get_walk (element, facing, mirrored);

  if (!frames)
    return NULL;
  return walked > 0 && frames->len > 1 ? frame_at (frames, 1, (gint64) (walked * MILLISECONDS_A_CELL))
                                       : &g_array_index (frames, PienaFrame, 0);
}

/* What is looked up once for all who share a tile. */
typedef struct
{
  PienaTile tile;
  const PienaElement *element;
  PienaPalette *palette;
  PienaRect reach; /* where the feet of one who shows in the view can be */
} Appearance;

static Appearance
make_appearance (PienaMap *map, PienaTile tile, PienaRect visible)
{
  const PienaGrid *grid = piena_map_get_grid (map);
  const PienaElement *element = piena_map_get_element (map, tile);
  Appearance look = { tile, element, piena_map_get_palette (map, tile),
                      piena_rect_grow (visible, MARGIN * grid->cell_width) };

  if (element && !piena_rect_is_empty (element->rect))
    {
      PienaPoint part = { element->rect.width, element->rect.height };
      g_autoptr (PienaElement) drawn =
          piena_element_dup_as_drawn (element, piena_map_get_info (map)->character_scale, grid, part);
      PienaPoint size = piena_element_get_size (drawn, part),
                 anchor = piena_element_get_anchor (drawn, grid, part);

      look.reach =
          piena_rect_grow (visible, (int) MIN (fmax (size.x, size.y) + fmax (fabs (anchor.x), fabs (anchor.y))
                                                   + grid->cell_height,
                                               1e6));
    }
  return look;
}

static void
add_actor (GArray *actors, const Appearance *look, const PienaWalker *walker, gint64 milliseconds,
           guint32 silhouette)
{
  PienaActor actor = {
    .element = look->element,
    .palette = look->palette,
    .feet = walker->feet,
    .level = walker->level,
    .opacity = walker->footing == PIENA_WALK_HIDDEN        ? 0
               : walker->footing == PIENA_WALK_SEE_THROUGH ? SEE_THROUGH
                                                           : 1,
    .silhouette = silhouette,
  };
  gboolean mirrored;

  if (!actor.element)
    return;
  actor.frame = piena_element_get_pose (actor.element, walker->facing, walker->walked, &mirrored);
  actor.flips = !actor.frame ? look->tile & PIENA_FLIPS : mirrored ? PIENA_FLIP_H : 0;
  if (!actor.frame && actor.element->frames && actor.element->frames->len > 0)
    actor.frame = frame_at (actor.element->frames, 0, milliseconds);
  g_array_append_val (actors, actor);
}

/* Moves @walker on the screen. Going sideways and changing the level both keep its row in the depth order. */
static void
shift (PienaWalker *walker, const PienaGrid *grid, PienaPoint offset)
{
  PienaSpot aside = piena_grid_unproject (grid, PIENA_POINT (offset.x, grid->rise > 0 ? 0 : offset.y), 0);

  walker->feet = PIENA_SPOT (walker->feet.pie + aside.pie, walker->feet.na + aside.na);
  walker->level -= grid->rise > 0 ? offset.y / grid->rise : 0;
}

void
piena_world_pose (PienaWorld *world, PienaRect visible, gint64 milliseconds, GArray *actors)
{
  PienaMap *map = piena_world_get_scenery (world);
  const PienaGrid *grid = piena_map_get_grid (map);
  const GArray *members = piena_crowd_get_members (piena_world_get_crowd (world));
  Appearance looks[N_LOOKS] = { 0 },
             player = make_appearance (map, piena_world_get_player_tile (world), visible);

  g_array_set_size (actors, 0);
  for (guint i = 0; i < members->len; i++)
    {
      const PienaCrowdMember *member = &g_array_index (members, PienaCrowdMember, i);
      const PienaWalker *walker = &member->walker;
      PienaWalker shifted;

      if (member->offset.x != 0 || member->offset.y != 0)
        {
          shifted = *walker;
          shift (&shifted, grid, member->offset);
          walker = &shifted;
        }

      PienaPoint feet = piena_grid_project (grid, walker->feet, walker->level);
      Appearance *look = &looks[member->tile % N_LOOKS];

      if (look->tile != member->tile)
        *look = make_appearance (map, member->tile, visible);
      if ((feet.x >= look->reach.x) & (feet.x < look->reach.x + look->reach.width) & (feet.y >= look->reach.y)
          & (feet.y < look->reach.y + look->reach.height))
        add_actor (actors, look, walker, milliseconds, 0);
    }
  add_actor (actors, &player, piena_world_get_player (world), milliseconds, SILHOUETTE);
}
