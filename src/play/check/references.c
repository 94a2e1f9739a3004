#include "play/check/references.h"

#include "base/address.h"
#include "play/check/holders.h"

#include <glib/gi18n-lib.h>

#define MAX_LISTED 8 /* objects in one message */

typedef struct
{
  const PienaObjectIndex *object_index;
  PienaOtherMaps *others;
  GHashTable *misdirected;
  GPtrArray *problems;
  GHashTable *files; /* that were looked for */
} ReferenceCheck;

static char *
dup_label (const PienaObjectIndex *object_index, const PienaObject *object)
{
  return piena_object_dup_label (
      object, piena_map_get_element (piena_object_index_get_map (object_index), object->tile));
}

static PienaRole
get_role (const ReferenceCheck *check, const PienaReference *reference)
{
  if (!reference->is_built_in || !reference->path || !reference->holder.object)
    return PIENA_ROLE_NONE;
  return piena_object_get_role (
      piena_object_index_get_object (check->object_index, reference->holder.object->id));
}

/* Takes @sentence. */
static PienaProblem *
report (ReferenceCheck *check, const PienaReference *reference, PienaProblemType type, char *sentence)
{
  PienaProblem *problem = piena_problems_add_at (check->problems, type, type != PIENA_PROBLEM_MISSING_FILE,
                                                 piena_object_index_get_map (check->object_index),
                                                 reference->holder, reference->path, sentence);

  problem->target_id = reference->id;
  problem->target_name = g_strdup (reference->name);
  if (get_role (check, reference) != PIENA_ROLE_NONE)
    g_hash_table_add (check->misdirected, GUINT_TO_POINTER (problem->object));
  return problem;
}

static void
report_gone (ReferenceCheck *check, const PienaReference *reference)
{
  PienaRole role = get_role (check, reference);

  report (check, reference,
          role == PIENA_ROLE_TELEPORT ? PIENA_PROBLEM_DANGLING_TELEPORT
          : role == PIENA_ROLE_NPC    ? PIENA_PROBLEM_MISSING_ROUTE
                                      : PIENA_PROBLEM_DANGLING_REFERENCE,
          reference->name ? g_strdup_printf (_ ("No object is called “%s”."), reference->name)
                          : g_strdup_printf (_ ("The object with the id %u is gone."), reference->id));
}

/* @objects belong to the map of @object_index. */
static void
report_ambiguous (ReferenceCheck *check, const PienaReference *reference,
                  const PienaObjectIndex *object_index, const GPtrArray *objects)
{
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GString) list = g_string_new (NULL);

  for (guint i = 0; i < objects->len; i++)
    g_array_append_val (ids, ((const PienaObject *) objects->pdata[i])->id);
  for (guint i = 0; i < MIN (objects->len, MAX_LISTED); i++)
    {
      g_autofree char *label = dup_label (object_index, objects->pdata[i]);
      PienaCell cell = piena_object_get_cell (objects->pdata[i]);

      g_string_append (list, i ? ", " : "");
      g_string_append_printf (list, _ ("“%s” at (%d, %d)"), label, cell.pie, cell.na);
    }
  g_string_append (list, objects->len > MAX_LISTED ? ", …" : "");

  PienaProblem *problem =
      reference->name ? report (check, reference, PIENA_PROBLEM_SHARED_NAME,
                                g_strdup_printf (_ ("Several objects have that name: %s."), list->str))
                      : report (check, reference, PIENA_PROBLEM_REPEATED_ID,
                                g_strdup_printf (_ ("Several objects had the id %u, so it could mean %s."),
                                                 reference->id, list->str));
  if (object_index == check->object_index)
    problem->candidates = g_steal_pointer (&ids);
}

/* The index of the map that holds the target, or NULL. A map that cannot be read is reported, but for a
 * teleport that is done with the teleport. */
static const PienaObjectIndex *
get_target_index (ReferenceCheck *check, const PienaReference *reference)
{
  if (!reference->map)
    return check->object_index;

  g_autoptr (GError) error = NULL;
  const PienaObjectIndex *object_index = piena_other_maps_get (check->others, reference->map, &error);
  g_hash_table_add (check->files, g_object_ref (reference->map));
  if (error && get_role (check, reference) != PIENA_ROLE_TELEPORT)
    report (check, reference, PIENA_PROBLEM_DANGLING_REFERENCE,
            g_strdup_printf (_ ("Its map cannot be read: %s"), error->message));
  return object_index;
}

static void
check_cell (ReferenceCheck *check, const PienaReference *reference)
{
  const PienaObjectIndex *object_index = get_target_index (check, reference);

  if (object_index && !reference->is_built_in
      && !piena_grid_contains (piena_map_get_grid (piena_object_index_get_map (object_index)),
                               reference->cell))
    report (check, reference, PIENA_PROBLEM_CELL_OUTSIDE,
            g_strdup_printf (_ ("The cell (%d, %d) is outside the map."), reference->cell.pie,
                             reference->cell.na));
}

static void
check_object (ReferenceCheck *check, const PienaReference *reference)
{
  const PienaObjectIndex *object_index = get_target_index (check, reference);

  if (!object_index || (!reference->name && piena_object_index_get_object (object_index, reference->id)))
    return;

  const GPtrArray *objects = reference->name
                                 ? piena_object_index_list_named (object_index, reference->name)
                                 : piena_object_index_list_former_holders (object_index, reference->id);
  if (!objects)
    report_gone (check, reference);
  else if (!reference->name || objects->len > 1)
    report_ambiguous (check, reference, object_index, objects);
}

/* The text "route" of an NPC that follows none names nothing. */
static gboolean
is_idle_route (const ReferenceCheck *check, const PienaReference *reference)
{
  return reference->name && get_role (check, reference) == PIENA_ROLE_NPC
         && piena_object_get_behavior (
                piena_object_index_get_object (check->object_index, reference->holder.object->id))
                != PIENA_BEHAVIOR_ROUTE;
}

/* A teleport's cell and map are checked with the teleport. */
static PienaReferenceAction
check_reference (PienaReference *reference, gpointer data)
{
  ReferenceCheck *check = data;

  /* What an element says of targets and routes is checked on the objects that inherit it. */
  if (reference->holder.stamp || (reference->is_built_in && !reference->holder.object)
      || is_idle_route (check, reference))
    return PIENA_REFERENCE_KEEP;

  if (reference->type & PIENA_REFERENCES_TO_OBJECTS)
    check_object (check, reference);
  else if (reference->type == PIENA_REFERENCE_CELL)
    check_cell (check, reference);
  else if (reference->type == PIENA_REFERENCE_FILE && !reference->is_built_in
           && g_hash_table_add (check->files, g_object_ref (reference->file))
           && !PIENA_IS_ADDRESS (reference->file) && !g_file_query_exists (reference->file, NULL))
    {
      g_autofree char *name = g_file_get_parse_name (reference->file);
      report (check, reference, PIENA_PROBLEM_MISSING_FILE,
              g_strdup_printf (_ ("The file “%s” is missing."), name));
    }
  return PIENA_REFERENCE_KEEP;
}

static PienaReferenceAction
check_if_inherited (PienaReference *reference, gpointer data)
{
  ReferenceCheck *check = data;
  const PienaObject *stored =
      piena_map_get_object (piena_object_index_get_map (check->object_index), reference->holder.object->id);

  if (reference->is_built_in && reference->path
      && !piena_properties_find (stored->properties, reference->path))
    check_reference (reference, check);
  return PIENA_REFERENCE_KEEP;
}

static void
check_inherited (ReferenceCheck *check, PienaRole role)
{
  const GPtrArray *objects = piena_object_index_list (check->object_index, role);
  const PienaVisitor visitor = { PIENA_REFERENCES_TO_OBJECTS, check_if_inherited, check };

  for (guint i = 0; i < objects->len; i++)
    piena_object_unref (piena_object_rewrite_references (
        objects->pdata[i], piena_object_index_get_map (check->object_index), &visitor));
}

void
piena_check_references (const PienaObjectIndex *object_index, PienaOtherMaps *others, GHashTable *files,
                        GHashTable *misdirected, GPtrArray *problems)
{
  ReferenceCheck check = { object_index, others, misdirected, problems, files };

  piena_map_visit_references (piena_object_index_get_map (object_index),
                              PIENA_REFERENCES_TO_OBJECTS | PIENA_REFERENCE_CELL | PIENA_REFERENCE_FILE,
                              check_reference, &check);
  check_inherited (&check, PIENA_ROLE_TELEPORT);
  check_inherited (&check, PIENA_ROLE_NPC);
}
