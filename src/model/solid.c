#include "model/solid.h"

#include <string.h>

/* Called with each mark that something bears, until it returns TRUE. @value may be NULL. */
typedef gboolean (*MarkFunc) (const char *type, const char *name, const char *value, gpointer data);

static gboolean
is_off (const PienaProperty *property)
{
  static const char *const words[] = { "", "false", "no", "0" };

  for (guint i = 0; property->type == PIENA_PROPERTY_STRING && i < G_N_ELEMENTS (words); i++)
    if (g_ascii_strcasecmp (property->text, words[i]) == 0)
      return TRUE;
  if (property->type == PIENA_PROPERTY_FLOAT)
    return property->number == 0;
  return (property->type == PIENA_PROPERTY_BOOL || property->type == PIENA_PROPERTY_INT)
         && !property->integer;
}

/* A property in @overriding counts in place of the one with its name. */
static gboolean
visit_data (const char *class_name, const PienaProperties *properties, const PienaProperties *overriding,
            MarkFunc func, gpointer data)
{
  for (guint i = 0; i < piena_properties_count (properties); i++)
    {
      const PienaProperty *property = properties->pdata[i];
      gboolean is_whole = property->type == PIENA_PROPERTY_INT;
      char number[24];

      if (piena_properties_find (overriding, property->name))
        continue;
      if (is_whole)
        g_snprintf (number, sizeof number, "%" G_GINT64_FORMAT, property->integer);
      if ((!is_off (property) && func ("property:", property->name, NULL, data))
          || ((is_whole || property->type == PIENA_PROPERTY_STRING)
              && func ("property:", property->name, is_whole ? number : property->text, data)))
        return TRUE;
    }
  return class_name && *class_name && func ("class:", class_name, NULL, data);
}

static gboolean
visit_marks (PienaLayer *layer, const PienaElement *element, const PienaObject *object, MarkFunc func,
             gpointer data)
{
  for (; layer && piena_layer_get_parent (layer); layer = piena_layer_get_parent (layer))
    {
      const PienaLayerInfo *info = piena_layer_get_info (layer);

      if ((*info->name && func ("layer:", info->name, NULL, data))
          || visit_data (info->class_name, info->properties, NULL, func, data))
        return TRUE;
    }
  return (object && visit_data (object->class_name, object->properties, NULL, func, data))
         || (element
             && visit_data (object && object->class_name ? NULL : element->class_name, element->properties,
                            object ? object->properties : NULL, func, data));
}

/* What follows @start in @text, or NULL if it begins otherwise or is NULL. */
static const char *
skip (const char *text, const char *start)
{
  return text && g_ascii_strncasecmp (text, start, strlen (start)) == 0 ? text + strlen (start) : NULL;
}

static gboolean
is_listed (const char *type, const char *name, const char *value, gpointer marks)
{
  for (char **mark = marks; *mark; mark++)
    {
      const char *rest = skip (skip (*mark, type), name);

      rest = value ? skip (skip (rest, "="), value) : rest;
      if (rest && !*rest)
        return TRUE;
    }
  return FALSE;
}

gboolean
piena_map_is_solid (PienaMap *map, PienaLayer *layer, const PienaElement *element, const PienaObject *object)
{
  GStrv marks = piena_map_get_info (map)->solid;

  return marks && visit_marks (layer, element, object, is_listed, marks);
}

/* Choices */

static gboolean
add_mark (const char *type, const char *name, const char *value, gpointer marks)
{
  if (!value || (*value && !strchr (value, '\n')))
    g_hash_table_add (marks, g_strconcat (type, name, value ? "=" : NULL, value, NULL));
  return FALSE;
}

static void
add_to_count (GHashTable *counts, gconstpointer key, guint more)
{
  g_hash_table_insert (counts, (gpointer) key,
                       GUINT_TO_POINTER (GPOINTER_TO_UINT (g_hash_table_lookup (counts, key)) + more));
}

static void
count_marks (GHashTable *counts, PienaLayer *layer, const PienaElement *element, const PienaObject *object,
             guint count)
{
  g_autoptr (GHashTable) marks = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GHashTableIter iter;
  gpointer mark;

  visit_marks (layer, element, object, add_mark, marks);
  for (g_hash_table_iter_init (&iter, marks); g_hash_table_iter_next (&iter, &mark, NULL);)
    add_to_count (counts, g_strdup (mark), count);
}

static void
count_tile (PienaCell cell, guint32 tile, gpointer tiles)
{
  add_to_count (tiles, GUINT_TO_POINTER (tile), 1);
}

static void
count_layer (GHashTable *counts, PienaMap *map, PienaLayer *layer)
{
  const GPtrArray *objects = piena_layer_get_objects (layer);
  g_autoptr (GHashTable) tiles = g_hash_table_new (NULL, NULL);
  GHashTableIter iter;
  gpointer tile, count;

  if (piena_layer_get_layer_type (layer) == PIENA_LAYER_TILES)
    piena_cells_foreach (piena_layer_get_cells (layer), count_tile, tiles);
  if (piena_layer_get_layer_type (layer) == PIENA_LAYER_TILES
      || piena_layer_get_layer_type (layer) == PIENA_LAYER_OBJECTS)
    count_marks (counts, layer, NULL, NULL, 0);
  for (g_hash_table_iter_init (&iter, tiles); g_hash_table_iter_next (&iter, &tile, &count);)
    count_marks (counts, layer, piena_map_get_element (map, GPOINTER_TO_UINT (tile)), NULL,
                 GPOINTER_TO_UINT (count));
  for (guint i = 0; i < objects->len; i++)
    {
      const PienaObject *object = objects->pdata[i];

      count_marks (counts, layer, piena_map_get_element (map, object->tile), object, 1);
    }
}

static void
clear_choice (gpointer choice)
{
  g_free (((PienaSolidChoice *) choice)->mark);
}

static int
compare_choices (gconstpointer a, gconstpointer b)
{
  return strcmp (((const PienaSolidChoice *) a)->mark, ((const PienaSolidChoice *) b)->mark);
}

GArray *
piena_map_list_solid_choices (PienaMap *map)
{
  g_autoptr (GHashTable) counts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  GArray *choices = g_array_new (FALSE, FALSE, sizeof (PienaSolidChoice));
  GHashTableIter iter;
  gpointer mark, count;

  for (char **own = piena_map_get_info (map)->solid; own && *own; own++)
    add_to_count (counts, g_strdup (*own), 0);
  for (guint i = 0; i < layers->len; i++)
    count_layer (counts, map, layers->pdata[i]);
  g_array_set_clear_func (choices, clear_choice);
  for (g_hash_table_iter_init (&iter, counts); g_hash_table_iter_next (&iter, &mark, &count);)
    g_array_append_vals (choices, &(PienaSolidChoice){ g_strdup (mark), GPOINTER_TO_UINT (count) }, 1);
  g_array_sort (choices, compare_choices);
  return choices;
}
