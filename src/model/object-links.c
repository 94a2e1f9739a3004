/* The values of instance.h, which link an object to a prefab or to its owner. */
#include "model/object.h"

#include <string.h>

#define FIRST_PART_ID 1000000000u
#define N_PART_IDS 1000000000u

void
piena_override_clear (PienaOverride *override)
{
  g_clear_pointer (&override->values, piena_object_unref);
  g_clear_pointer (&override->unset, g_strfreev);
}

PienaPrefabInstance *
piena_prefab_instance_new (GFile *file)
{
  PienaPrefabInstance *instance = g_atomic_rc_box_new0 (PienaPrefabInstance);

  instance->prefab = g_object_ref (file);
  instance->layers = g_array_new (FALSE, FALSE, sizeof (PienaLayerPair));
  instance->overrides = g_array_new (FALSE, FALSE, sizeof (PienaOverride));
  g_array_set_clear_func (instance->overrides, (GDestroyNotify) piena_override_clear);
  return instance;
}

PienaPrefabInstance *
piena_prefab_instance_copy (const PienaPrefabInstance *instance)
{
  PienaPrefabInstance *copy = piena_prefab_instance_new (instance->prefab);

  memcpy (copy->mirrored, instance->mirrored, sizeof copy->mirrored);
  copy->turns = instance->turns;
  g_array_append_vals (copy->layers, instance->layers->data, instance->layers->len);
  for (guint i = 0; i < instance->overrides->len; i++)
    {
      PienaOverride override = g_array_index (instance->overrides, PienaOverride, i);

      piena_object_ref (override.values);
      override.unset = g_strdupv (override.unset);
      g_array_append_val (copy->overrides, override);
    }
  return copy;
}

PienaPrefabInstance *
piena_prefab_instance_ref (PienaPrefabInstance *instance)
{
  return instance ? g_atomic_rc_box_acquire (instance) : NULL;
}

static void
clear_instance (gpointer data)
{
  PienaPrefabInstance *instance = data;

  g_object_unref (instance->prefab);
  g_array_unref (instance->layers);
  g_array_unref (instance->overrides);
}

void
piena_prefab_instance_unref (PienaPrefabInstance *instance)
{
  if (instance)
    g_atomic_rc_box_release_full (instance, clear_instance);
}

PienaPrefabInstance *
piena_object_change_instance (PienaObject *object)
{
  g_autoptr (PienaPrefabInstance) old = object->instance;

  return object->instance = piena_prefab_instance_copy (old);
}

/* The position of the first override whose key is not below @key. */
static guint
find_position (const PienaPrefabInstance *instance, guint key)
{
  guint low = 0, high = instance->overrides->len;

  while (low < high)
    {
      guint middle = (low + high) / 2;

      if (g_array_index (instance->overrides, PienaOverride, middle).key < key)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

PienaOverride *
piena_prefab_instance_find_override (const PienaPrefabInstance *instance, guint key)
{
  guint at = find_position (instance, key);

  return at < instance->overrides->len && g_array_index (instance->overrides, PienaOverride, at).key == key
             ? &g_array_index (instance->overrides, PienaOverride, at)
             : NULL;
}

void
piena_prefab_instance_drop_override (PienaPrefabInstance *instance, guint key)
{
  if (piena_prefab_instance_find_override (instance, key))
    g_array_remove_index (instance->overrides, find_position (instance, key));
}

void
piena_prefab_instance_put_override (PienaPrefabInstance *instance, PienaOverride override)
{
  piena_prefab_instance_drop_override (instance, override.key);
  g_array_insert_val (instance->overrides, find_position (instance, override.key), override);
}

PienaPart *
piena_part_new (const PienaPart *model)
{
  piena_object_ref (model->base);
  piena_object_ref (model->settled);
  return g_atomic_rc_box_dup (sizeof *model, (PienaPart *) model);
}

PienaPart *
piena_part_ref (PienaPart *part)
{
  return part ? g_atomic_rc_box_acquire (part) : NULL;
}

static void
clear_part (gpointer data)
{
  PienaPart *part = data;

  piena_object_unref (part->base);
  piena_object_unref (part->settled);
}

void
piena_part_unref (PienaPart *part)
{
  if (part)
    g_atomic_rc_box_release_full (part, clear_part);
}

/* Files rely on these numbers: docs/format.md gives the formula. */
guint
piena_part_get_usual_id (guint owner, guint key)
{
  guint64 mixed = ((guint64) owner << 32 | key) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);

  mixed = (mixed ^ mixed >> 32) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  return FIRST_PART_ID + (guint) (mixed >> 32) % N_PART_IDS;
}

static gboolean
has_extension (const char *name)
{
  gsize length = strlen (name), tail = strlen (PIENA_PREFAB_EXTENSION);

  return length >= tail && g_ascii_strcasecmp (name + length - tail, PIENA_PREFAB_EXTENSION) == 0;
}

gboolean
piena_file_is_prefab (GFile *file)
{
  g_autofree char *name = file ? g_file_get_basename (file) : NULL;

  return name && has_extension (name);
}

char *
piena_prefab_dup_name (GFile *file)
{
  g_autofree char *base = g_file_get_basename (file);
  char *name = g_filename_display_name (base ?: "");

  if (has_extension (name))
    name[strlen (name) - strlen (PIENA_PREFAB_EXTENSION)] = '\0';
  return name;
}
