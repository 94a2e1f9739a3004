#include "ui/forms/role-fields.h"

#include <glib/gi18n.h>

#define KEY(text) ((PienaPropertyKey){ .name = (text) })

static const char *const target_keys[] = { PIENA_KEY_TARGET, PIENA_KEY_TARGET_PIE, PIENA_KEY_TARGET_NA };

const char *
piena_class_field_get_label (const PienaClassField *field)
{
  static const char *const labels[][2] = {
    { PIENA_KEY_BEHAVIOR, N_ ("Behavior") }, { PIENA_KEY_RADIUS, N_ ("Radius") },
    { PIENA_KEY_ROUTE, N_ ("Route") },       { PIENA_KEY_FACING, N_ ("Facing") },
    { PIENA_KEY_TARGET, N_ ("Target") },     { PIENA_KEY_MAP, N_ ("Map") },
    { PIENA_KEY_LOCKED, N_ ("Locked") },     { PIENA_KEY_OPENED_BY, N_ ("Opened by") },
    { PIENA_KEY_OPENS, N_ ("Opens") },
  };

  for (guint i = 0; i < G_N_ELEMENTS (labels); i++)
    if (g_str_equal (field->name, labels[i][0]) && piena_class_field_is_part_of_role (field))
      return _ (labels[i][1]);
  return field->name;
}

const char *
piena_class_field_get_help (const PienaClassField *field)
{
  return field->help && piena_class_field_is_part_of_role (field) ? _ (field->help) : field->help;
}

const char *
piena_enum_get_label (const PienaEnum *type, int position)
{
  static const char *const behaviors[] = { N_ ("Stands"), N_ ("Wanders"), N_ ("On a route") };
  static const char *const directions[] = {
    N_ ("Up"),   N_ ("Up right"),  N_ ("Right"), N_ ("Down right"),
    N_ ("Down"), N_ ("Down left"), N_ ("Left"),  N_ ("Up left"),
  };

  if (type == piena_definitions_find_enum (NULL, "behavior"))
    return _ (behaviors[position]);
  return type == piena_definitions_find_enum (NULL, "direction") ? _ (directions[position])
                                                                 : type->values[position];
}

static gboolean
behaves (const PienaPropertySet *npc, PienaBehavior behavior)
{
  const PienaProperty *value = piena_property_set_find (npc, KEY (PIENA_KEY_BEHAVIOR));

  return value && value->text && g_ascii_strcasecmp (value->text, piena_behavior_name (behavior)) == 0;
}

gboolean
piena_class_field_matters (const PienaClassField *field, const PienaPropertySet *set)
{
  if (set->role != PIENA_ROLE_NPC || !piena_class_field_is_part_of_role (field)
      || piena_property_set_find_own (set, KEY (field->name)))
    return TRUE;
  if (g_str_equal (field->name, PIENA_KEY_RADIUS))
    return behaves (set, PIENA_BEHAVIOR_WANDER);
  if (g_str_equal (field->name, PIENA_KEY_ROUTE))
    return behaves (set, PIENA_BEHAVIOR_ROUTE);
  return !g_str_equal (field->name, PIENA_KEY_FACING)
         || (!behaves (set, PIENA_BEHAVIOR_WANDER) && !behaves (set, PIENA_BEHAVIOR_ROUTE));
}

/* FALSE unless the teleport has two numbers, and no `target` that would win over them. */
static gboolean
get_numbered_cell (const PienaPropertySet *set, PienaCell *cell)
{
  const PienaProperty *target = piena_property_set_find (set, KEY (PIENA_KEY_TARGET));
  gpointer numbers[] = { piena_property_set_find (set, KEY (PIENA_KEY_TARGET_PIE)),
                         piena_property_set_find (set, KEY (PIENA_KEY_TARGET_NA)) };

  if (!numbers[0] || !numbers[1] || (target && (target->text ? *target->text : target->integer)))
    return FALSE;
  return piena_properties_get_target_cell (&(PienaProperties){ numbers, G_N_ELEMENTS (numbers) }, cell);
}

PienaProperty *
piena_teleport_dup_target (const PienaPropertySet *set)
{
  const PienaProperty *stored = piena_property_set_find (set, KEY (PIENA_KEY_TARGET));
  const PienaProperty *map = piena_property_set_find (set, KEY (PIENA_KEY_MAP));
  PienaProperty *target;
  PienaCell cell;

  if (get_numbered_cell (set, &cell))
    {
      target = piena_property_new (PIENA_KEY_TARGET, PIENA_PROPERTY_CELL);
      target->integer = 1;
      target->cell = cell;
    }
  else
    target = stored ? piena_property_copy (stored) : NULL;
  if (target && !target->file && map && map->type == PIENA_PROPERTY_FILE)
    g_set_object (&target->file, map->file);
  return target;
}

gboolean
piena_teleport_target_covers (const PienaPropertySet *set, const char *name)
{
  return set->role == PIENA_ROLE_TELEPORT
         && (g_str_equal (name, PIENA_KEY_TARGET_PIE) || g_str_equal (name, PIENA_KEY_TARGET_NA))
         && get_numbered_cell (set, &(PienaCell){ 0 });
}

gboolean
piena_teleport_overrides_target (const PienaPropertySet *set)
{
  for (guint i = 0; i < G_N_ELEMENTS (target_keys); i++)
    if (piena_property_set_overrides (set, KEY (target_keys[i])))
      return TRUE;
  return FALSE;
}

void
piena_teleport_reset_target (PienaPropertySet *set)
{
  for (guint i = 0; i < G_N_ELEMENTS (target_keys); i++)
    piena_property_set_reset (set, KEY (target_keys[i]));
}

/* What is inherited can only be covered by an empty value. */
static void
set_empty (PienaPropertySet *set, const char *name)
{
  const PienaProperty *inherited = piena_property_set_find_inherited (set, KEY (name));

  if (inherited)
    piena_property_set_assign (set, KEY (name), piena_property_new (name, inherited->type));
  else
    piena_property_set_put (set, KEY (name), NULL);
}

static void
set_integer (PienaPropertySet *set, const char *name, int integer)
{
  PienaProperty *value = piena_property_new (name, PIENA_PROPERTY_INT);

  value->integer = integer;
  piena_property_set_assign (set, KEY (name), value);
}

void
piena_teleport_set_target (PienaPropertySet *set, PienaProperty *target)
{
  g_autoptr (PienaProperty) taken = target;
  g_autoptr (GFile) file = g_steal_pointer (&target->file);

  piena_property_set_put (set, KEY (PIENA_KEY_TARGET_PIE), NULL);
  piena_property_set_put (set, KEY (PIENA_KEY_TARGET_NA), NULL);
  if (target->type == PIENA_PROPERTY_CELL)
    {
      set_empty (set, PIENA_KEY_TARGET);
      set_integer (set, PIENA_KEY_TARGET_PIE, target->cell.pie);
      set_integer (set, PIENA_KEY_TARGET_NA, target->cell.na);
    }
  else if (target->text || target->integer)
    piena_property_set_assign (set, KEY (PIENA_KEY_TARGET), g_steal_pointer (&taken));
  else
    set_empty (set, PIENA_KEY_TARGET);

  if (file)
    {
      PienaProperty *map = piena_property_new (PIENA_KEY_MAP, PIENA_PROPERTY_FILE);

      map->file = g_steal_pointer (&file);
      piena_property_set_assign (set, KEY (PIENA_KEY_MAP), map);
    }
  else
    set_empty (set, PIENA_KEY_MAP);
}
