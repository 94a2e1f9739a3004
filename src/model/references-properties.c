/* The references in properties: those that have a type for it, and those that a built-in class reads as one.
 */
#include "model/references-private.h"

typedef struct
{
  const PienaVisitor *visitor;
  PienaHolder holder;
  PienaRole role;
  GFile *target_map; /* of a teleport */
} Visit;

static PienaProperties *rewrite_list (const Visit *visit, const PienaProperties *list, const char *path,
                                      gboolean is_numbered);

/* Fills in the type and target of @reference. FALSE if @property is none, or is unset. */
static gboolean
read_target (const PienaProperty *property, PienaReference *reference)
{
  switch (property->type)
    {
    case PIENA_PROPERTY_OBJECT:
      reference->type = PIENA_REFERENCE_OBJECT;
      reference->id = (guint) CLAMP (property->integer, 0, G_MAXUINT);
      return property->integer != 0;
    case PIENA_PROPERTY_CELL:
      reference->type = PIENA_REFERENCE_CELL;
      reference->cell = property->cell;
      return property->integer != 0;
    case PIENA_PROPERTY_FILE:
      reference->type = PIENA_REFERENCE_FILE;
      reference->file = property->file;
      return property->file != NULL;
    case PIENA_PROPERTY_STRING:
      reference->type = PIENA_REFERENCE_NAME;
      reference->name = property->text;
      return reference->is_built_in && *property->text;
    default:
      return FALSE;
    }
}

static PienaProperty *
copy_with_target (const PienaProperty *property, const PienaReference *reference, gboolean is_set)
{
  PienaProperty *copy = piena_property_copy (property);

  if (reference->type == PIENA_REFERENCE_OBJECT)
    {
      copy->type = PIENA_PROPERTY_OBJECT;
      copy->integer = is_set ? reference->id : 0;
      g_clear_pointer (&copy->text, g_free);
    }
  else if (reference->type == PIENA_REFERENCE_CELL)
    {
      copy->integer = is_set;
      copy->cell = is_set ? reference->cell : PIENA_CELL (0, 0);
    }
  else if (reference->type == PIENA_REFERENCE_FILE)
    g_set_object (&copy->file, (GFile *) (is_set ? reference->file : NULL));
  else
    {
      g_free (copy->text);
      copy->text = g_strdup (is_set ? reference->name : "");
    }
  return copy;
}

static PienaProperty *
rewrite_property (const Visit *visit, const PienaProperty *property, const char *path, gboolean is_top)
{
  if (property->members)
    {
      PienaProperties *members =
          rewrite_list (visit, property->members, path, property->type == PIENA_PROPERTY_LIST);
      PienaProperty *copy = members ? piena_property_copy (property) : NULL;

      if (copy)
        {
          piena_properties_unref (copy->members);
          copy->members = members;
        }
      return copy;
    }

  gboolean is_target = is_top && visit->role == PIENA_ROLE_TELEPORT && g_str_equal (path, PIENA_KEY_TARGET);
  gboolean is_route = is_top && visit->role == PIENA_ROLE_NPC && g_str_equal (path, PIENA_KEY_ROUTE);
  gboolean is_map = is_top && visit->role == PIENA_ROLE_TELEPORT && property->type == PIENA_PROPERTY_FILE
                    && g_str_equal (path, PIENA_KEY_MAP);
  PienaReference reference = {
    .holder = visit->holder,
    .path = path,
    .is_built_in = is_target || is_route || is_map,
    .map = property->type == PIENA_PROPERTY_FILE ? NULL : property->file ?: is_target ? visit->target_map : NULL,
  };
  if (!read_target (property, &reference))
    return NULL;

  PienaReferenceAction action = piena_visitor_call (visit->visitor, &reference);
  PienaProperty *copy =
      action ? copy_with_target (property, &reference, action == PIENA_REFERENCE_CHANGE) : NULL;
  if (property->type == PIENA_PROPERTY_FILE || !property->file)
    return copy;

  /* The other map of an object or cell is a file that is named too. */
  PienaReference map = {
    .type = PIENA_REFERENCE_FILE, .holder = visit->holder, .path = path, .file = property->file
  };
  if (action == PIENA_REFERENCE_CLEAR)
    g_clear_object (&copy->file);
  else if (piena_visitor_call (visit->visitor, &map) == PIENA_REFERENCE_CHANGE)
    {
      copy = copy ?: piena_property_copy (property);
      g_set_object (&copy->file, map.file);
    }
  return copy;
}

static PienaProperties *
copy_list (const PienaProperties *list)
{
  PienaProperties *copy = piena_properties_new ();

  for (guint i = 0; i < list->len; i++)
    g_ptr_array_add (copy, piena_property_ref (list->pdata[i]));
  return copy;
}

/* @path is that of the class or list that has these members, or NULL at the top. */
static PienaProperties *
rewrite_list (const Visit *visit, const PienaProperties *list, const char *path, gboolean is_numbered)
{
  PienaProperties *copy = NULL;

  for (guint i = 0; i < piena_properties_count (list); i++)
    {
      const PienaProperty *property = list->pdata[i];
      g_autofree char *inner = !path         ? NULL
                               : is_numbered ? g_strdup_printf ("%s[%u]", path, i + 1)
                                             : g_strconcat (path, ".", property->name, NULL);
      PienaProperty *changed = rewrite_property (visit, property, inner ?: property->name, !path);

      if (!changed)
        continue;
      copy = copy ?: copy_list (list);
      piena_property_unref (copy->pdata[i]);
      copy->pdata[i] = changed;
    }
  return copy;
}

static void
add_to_number (PienaProperties **properties, const char *name, int amount)
{
  PienaProperty *property = piena_property_copy (piena_properties_find (*properties, name));

  if (property->type == PIENA_PROPERTY_INT)
    property->integer += amount;
  else
    property->number += amount;
  piena_properties_set (properties, name, property);
}

/* A teleport keeps its target cell in two numbers. *@changed is the list so far, or NULL if it is @original.
 */
static void
rewrite_target_cell (const Visit *visit, const PienaProperties *original, PienaProperties **changed)
{
  PienaReference reference = {
    .type = PIENA_REFERENCE_CELL,
    .holder = visit->holder,
    .path = PIENA_KEY_TARGET_PIE,
    .is_built_in = TRUE,
    .map = visit->target_map,
  };
  PienaCell old;

  if (!piena_properties_get_target_cell (original, &old))
    return;
  reference.cell = old;

  PienaReferenceAction action = piena_visitor_call (visit->visitor, &reference);
  if (action == PIENA_REFERENCE_KEEP)
    return;
  *changed = *changed ?: copy_list (original);
  if (action == PIENA_REFERENCE_CHANGE)
    {
      add_to_number (changed, PIENA_KEY_TARGET_PIE, reference.cell.pie - old.pie);
      add_to_number (changed, PIENA_KEY_TARGET_NA, reference.cell.na - old.na);
      return;
    }
  g_ptr_array_remove (*changed, piena_properties_find (*changed, PIENA_KEY_TARGET_PIE));
  g_ptr_array_remove (*changed, piena_properties_find (*changed, PIENA_KEY_TARGET_NA));
}

PienaProperties *
piena_properties_rewrite_references (const PienaProperties *properties, PienaHolder holder, PienaRole role,
                                     const PienaProperties *inherited, const PienaVisitor *visitor)
{
  Visit visit = { visitor, holder, role, NULL };

  if (role == PIENA_ROLE_TELEPORT)
    {
      const PienaProperty *map = piena_properties_find (properties, PIENA_KEY_MAP)
                                     ?: piena_properties_find (inherited, PIENA_KEY_MAP);

      visit.target_map = map && map->type == PIENA_PROPERTY_FILE ? map->file : NULL;
    }

  PienaProperties *changed = rewrite_list (&visit, properties, NULL, FALSE);
  if (role == PIENA_ROLE_TELEPORT)
    rewrite_target_cell (&visit, properties, &changed);
  return changed;
}
