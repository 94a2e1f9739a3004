#include "play/world/characters.h"

GArray *
piena_map_list_characters (PienaMap *map)
{
  GArray *tiles = g_array_new (FALSE, FALSE, sizeof (PienaTile));

  for (guint i = 0; i < piena_map_count_palettes (map); i++)
    {
      PienaPalette *palette = piena_map_get_nth_palette (map, i);

      for (guint j = 0; j < piena_palette_count (palette); j++)
        {
          const PienaElement *element = piena_palette_get_nth (palette, j);
          PienaTile tile = piena_tile_make (piena_palette_get_slot (palette), element->id);
          gboolean walks = FALSE;

          for (int direction = 0; direction < PIENA_N_DIRECTIONS; direction++)
            walks |= element->directions[direction] != NULL;
          if (walks)
            g_array_append_val (tiles, tile);
        }
    }
  return tiles;
}

PienaTile
piena_object_index_choose_player (const PienaObjectIndex *object_index)
{
  const GPtrArray *spawns = piena_object_index_list (object_index, PIENA_ROLE_SPAWN);
  PienaTile tile = spawns->len > 0 ? ((const PienaObject *) spawns->pdata[0])->tile : 0;
  const PienaElement *element = piena_map_get_element (piena_object_index_get_map (object_index), tile);

  if (element && piena_element_is_character (element))
    return tile;

  g_autoptr (GArray) looks = piena_map_list_characters (piena_object_index_get_map (object_index));
  return looks->len > 0 ? g_array_index (looks, PienaTile, 0) : 0;
}

static void
remove_object (PienaMap *scenery, const PienaObject *object)
{
  g_autoptr (PienaObject) removed = NULL;

  piena_map_swap_object (scenery, object->id, &removed);
}

GArray *
piena_characters_bring_to_life (const PienaObjectIndex *object_index, PienaMap *scenery, PienaCrowd *crowd)
{
  const GPtrArray *spawns = piena_object_index_list (object_index, PIENA_ROLE_SPAWN);
  const GPtrArray *npcs = piena_object_index_list (object_index, PIENA_ROLE_NPC);
  GArray *looks = piena_map_list_characters (scenery);
  PienaTile player_tile = piena_object_index_choose_player (object_index);

  for (guint i = 0; i < spawns->len; i++)
    {
      const PienaObject *spawn = spawns->pdata[i];
      const PienaElement *element = piena_map_get_element (scenery, spawn->tile);

      if (element && piena_element_is_character (element))
        remove_object (scenery, spawn);
    }

  /* So that the player can be told from the crowd. */
  for (guint i = 0; i < looks->len && looks->len > 1; i++)
    if (g_array_index (looks, PienaTile, i) == (player_tile & ~PIENA_FLIPS))
      g_array_remove_index (looks, i);

  for (guint i = 0; i < npcs->len; i++)
    {
      const PienaObject *npc = npcs->pdata[i];
      const PienaElement *element = piena_map_get_element (scenery, npc->tile);
      PienaTile look = looks->len > 0 ? g_array_index (looks, PienaTile, npc->id % looks->len) : 0;

      if (element && !piena_element_is_character (element)
          && piena_object_get_behavior (npc) == PIENA_BEHAVIOR_STAND)
        continue;
      piena_crowd_add_npc (crowd, npc, element ? npc->tile : look);
      remove_object (scenery, npc);
    }
  return looks;
}
