#include "formats/flare/collision.h"

#include "formats/flare/keys.h"
#include "model/region-layers.h"
#include "play/walk/walk-grid.h"

#include <glib/gi18n-lib.h>

gboolean
piena_flare_is_walkable (guint number)
{
  return number == PIENA_FLARE_OPEN || number == PIENA_FLARE_MAPPED_WALL || number == PIENA_FLARE_MAPPED_PIT;
}

static PienaLayer *
add_layer (PienaMap *map, PienaLayer *group, guint number)
{
  static const char *const names[] = { NULL,
                                       N_ ("Walls"),
                                       N_ ("Pits and water"),
                                       N_ ("Walls, not on the minimap"),
                                       N_ ("Pits, not on the minimap"),
                                       N_ ("Walls on the minimap only"),
                                       N_ ("Pits on the minimap only") };
  g_autofree char *name = number < G_N_ELEMENTS (names) ? g_strdup (_ (names[number]))
                                                        : g_strdup_printf (_ ("Collision %u"), number);
  PienaLayer *layer = piena_map_add_layer (map, group, PIENA_LAYER_WALK, name);
  PienaProperty *property = piena_property_new (PIENA_FLARE_COLLISION, PIENA_PROPERTY_INT);

  property->integer = number;
  piena_properties_set (&piena_layer_get_info (layer)->properties, PIENA_FLARE_COLLISION, property);
  return layer;
}

static void
note_number (PienaCell cell, guint32 number, gpointer layers)
{
  g_hash_table_insert (layers, GUINT_TO_POINTER (number), NULL);
}

static void
paint_number (PienaCell cell, guint32 number, gpointer layers)
{
  piena_cells_set (piena_layer_get_cells (g_hash_table_lookup (layers, GUINT_TO_POINTER (number))), cell,
                   piena_flare_is_walkable (number) ? PIENA_WALK_GROUND : PIENA_WALK_BLOCKED);
}

static int
compare_falling (gconstpointer a, gconstpointer b)
{
  return (a < b) - (a > b);
}

/* Walls are on top, so that what is painted there counts whatever lies below. */
PienaLayer *
piena_flare_add_collision (PienaMap *map, PienaLayer *group, const PienaCells *numbers)
{
  g_autoptr (GHashTable) layers = g_hash_table_new (NULL, NULL);

  note_number (PIENA_CELL (0, 0), PIENA_FLARE_WALL, layers);
  piena_cells_foreach (numbers, note_number, layers);
  if (g_hash_table_size (layers) > PIENA_FLARE_MAX_COLLISION_KINDS)
    return NULL;

  g_autoptr (GList) used = g_list_sort (g_hash_table_get_keys (layers), compare_falling);
  group = group ?: piena_map_add_layer (map, NULL, PIENA_LAYER_GROUP, PIENA_FLARE_COLLISION);
  for (const GList *link = used; link; link = link->next)
    g_hash_table_insert (layers, link->data, add_layer (map, group, GPOINTER_TO_UINT (link->data)));
  piena_cells_foreach (numbers, paint_number, layers);
  return group;
}

/* The number of the topmost walk layer that has painted @cell, if that agrees with @is_open. */
static guint
find_number (const GPtrArray *walk_layers, PienaCell cell, gboolean is_open)
{
  for (guint i = walk_layers->len; i-- > 0;)
    if (piena_cells_get (piena_layer_get_cells (walk_layers->pdata[i]), cell))
      {
        const PienaProperty *number = piena_properties_find (
            piena_layer_get_info (walk_layers->pdata[i])->properties, PIENA_FLARE_COLLISION);

        if (number && number->type == PIENA_PROPERTY_INT && number->integer >= 0
            && number->integer <= G_MAXUINT16 && piena_flare_is_walkable (number->integer) == is_open)
          return number->integer;
        break;
      }
  return is_open ? PIENA_FLARE_OPEN : PIENA_FLARE_WALL;
}

PienaCells *
piena_flare_find_collision (PienaMap *map, PienaArea area)
{
  g_autoptr (PienaMap) shut = piena_map_copy (map);
  g_autoptr (GPtrArray) layers = piena_map_list_layers (shut);
  PienaCells *numbers = piena_cells_new ();

  for (guint i = layers->len; i-- > 0;)
    if (!piena_layer_paints_passability (layers->pdata[i]))
      g_ptr_array_remove_index (layers, i);
    else if (piena_flare_get_note (piena_layer_get_info (layers->pdata[i])->extra, PIENA_FLARE_NOTE_GATES))
      piena_layer_remove (g_ptr_array_remove_index (layers, i));
  piena_map_flush (shut);

  g_autoptr (PienaWalkGrid) walk = piena_walk_grid_new (shut);
  PIENA_FOR_CELLS (cell, area)
    piena_cells_set (numbers, cell,
                     piena_grid_contains (piena_map_get_grid (map), cell)
                         ? find_number (layers, cell, piena_walk_grid_is_passable (walk, cell))
                         : PIENA_FLARE_HIDDEN_WALL);
  return numbers;
}
