#include "edit/objects/copies.h"

#include "edit/cells/region.h"
#include "edit/objects/objects.h"
#include "edit/objects/references.h"

#define ID(id) GUINT_TO_POINTER (id)
#define FOLLOWED (PIENA_REFERENCES_TO_OBJECTS | PIENA_REFERENCE_CELL)

typedef struct
{
  PienaCopying copying;
  GHashTable *ids;   /* of the originals, to those of the copies */
  GHashTable *names; /* likewise */
  GArray *areas;     /* PienaArea: the cells that the originals cover */
  gboolean returns;  /* the object being visited was cut from this map */
  guint n_cleared;
} Copies;

static Copies
copies_make (PienaMap *map, const GPtrArray *objects, const PienaCopying *copying)
{
  Copies copies = {
    .copying = *copying,
    .ids = g_hash_table_new (NULL, NULL),
    .names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
    .areas = g_array_new (FALSE, FALSE, sizeof (PienaArea)),
  };

  g_array_append_val (copies.areas, copying->cells);
  for (guint i = 0; i < objects->len; i++)
    {
      const PienaObject *object = objects->pdata[i];
      PienaArea area = piena_map_get_object_area (map, object);

      area.pie -= copying->by.pie;
      area.na -= copying->by.na;
      g_array_append_val (copies.areas, area);
      g_hash_table_insert (copies.ids, ID (object->id), ID (object->id));
      if (object->name)
        g_hash_table_insert (copies.names, g_strdup (object->name), g_strdup (object->name));
    }
  return copies;
}

static void
copies_clear (Copies *copies)
{
  g_hash_table_unref (copies->ids);
  g_hash_table_unref (copies->names);
  g_array_unref (copies->areas);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Copies, copies_clear)

/* Gives @reference the copy of its target. FALSE if that is not copied. */
static gboolean
follow_target (const Copies *copies, PienaReference *reference)
{
  if (reference->type == PIENA_REFERENCE_OBJECT)
    {
      reference->id = GPOINTER_TO_UINT (g_hash_table_lookup (copies->ids, ID (reference->id)));
      return reference->id != 0;
    }
  if (reference->type == PIENA_REFERENCE_NAME)
    {
      reference->name = g_hash_table_lookup (copies->names, reference->name);
      return reference->name != NULL;
    }
  for (guint i = 0; i < copies->areas->len; i++)
    if (piena_area_contains (g_array_index (copies->areas, PienaArea, i), reference->cell))
      {
        reference->cell = piena_cell_add (reference->cell, copies->copying.by);
        return TRUE;
      }
  return FALSE;
}

static PienaReferenceAction
follow (PienaReference *reference, gpointer data)
{
  Copies *copies = data;

  if (reference->map)
    return PIENA_REFERENCE_KEEP;
  if (follow_target (copies, reference))
    return PIENA_REFERENCE_CHANGE;
  if (!reference->path)
    return copies->returns || copies->copying.layer ? PIENA_REFERENCE_KEEP : PIENA_REFERENCE_CLEAR;
  if (copies->copying.same_map)
    return PIENA_REFERENCE_KEEP;
  copies->n_cleared++;
  return PIENA_REFERENCE_CLEAR;
}

static PienaReferenceAction
follow_in_layer (PienaReference *reference, gpointer data)
{
  const Copies *copies = data;

  for (PienaLayer *layer = reference->holder.layer; layer && !reference->holder.object;
       layer = piena_layer_get_parent (layer))
    if (layer == copies->copying.layer && follow_target (copies, reference))
      return PIENA_REFERENCE_CHANGE;
  return PIENA_REFERENCE_KEEP;
}

static PienaObject *
follow_references (Copies *copies, PienaMap *map, const PienaObject *object)
{
  return piena_object_rewrite_references (object, map, &(PienaVisitor){ FOLLOWED, follow, copies });
}

static PienaReferenceAction
note_name (PienaReference *reference, gpointer names)
{
  if (!reference->map)
    g_hash_table_add (names, g_strdup (reference->name));
  return PIENA_REFERENCE_KEEP;
}

/* Renames the copies whose name the map has already, if a teleport or an NPC uses it. */
static void
keep_names_apart (Copies *copies, PienaMap *map, GPtrArray *objects)
{
  g_autoptr (GHashTable) used = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  const PienaVisitor visitor = { PIENA_REFERENCE_NAME, note_name, used };

  if (g_hash_table_size (copies->names) == 0)
    return;
  piena_map_visit_references (map, visitor.types, visitor.func, visitor.data);
  for (guint i = 0; i < objects->len; i++)
    piena_object_rewrite_references (objects->pdata[i], map, &visitor);

  g_autoptr (GHashTable) taken = piena_map_count_names (map);
  g_autoptr (GPtrArray) clashing = g_ptr_array_new ();
  for (guint i = 0; i < objects->len; i++)
    {
      PienaObject *object = objects->pdata[i];

      if (object->name && g_hash_table_contains (used, object->name)
          && g_hash_table_contains (taken, object->name))
        g_ptr_array_add (clashing, object);
    }
  for (guint i = 0; i < objects->len; i++)
    if (((PienaObject *) objects->pdata[i])->name)
      g_hash_table_add (taken, g_strdup (((PienaObject *) objects->pdata[i])->name));
  for (guint i = 0; i < clashing->len; i++)
    {
      PienaObject *object = clashing->pdata[i];
      char *old = object->name;

      object->name = piena_names_dup_free (taken, old);
      g_hash_table_add (taken, g_strdup (object->name));
      g_hash_table_insert (copies->names, old, g_strdup (object->name));
    }
}

/* The id of the copy of the object that @part is derived from, or 0. */
static guint
find_owner (const Copies *copies, const PienaPart *part)
{
  return part ? GPOINTER_TO_UINT (g_hash_table_lookup (copies->ids, ID (part->owner))) : 0;
}

static guint
choose_id (const Copies *copies, PienaMap *map, const PienaObject *old)
{
  guint owner = find_owner (copies, old->part);
  guint usual = owner ? piena_part_get_usual_id (owner, old->part->key) : 0;

  if (copies->copying.same_map && !piena_map_get_object (map, old->id)
      && (!owner || owner == old->part->owner))
    return old->id;
  return usual && !piena_map_get_object (map, usual) ? usual : piena_map_new_object_id (map);
}

/* A part that is copied without its instance becomes an ordinary object. */
static void
relink (const Copies *copies, PienaObject *object)
{
  PienaPart *old = g_steal_pointer (&object->part);

  if (find_owner (copies, old))
    {
      PienaPart part = *old;

      part.owner = find_owner (copies, old);
      object->part = piena_part_new (&part);
    }
  piena_part_unref (old);
  if (!object->instance || copies->returns)
    return;

  PienaPrefabInstance *instance = piena_object_change_instance (object);
  if (!copies->copying.same_map || copies->copying.layer)
    g_array_set_size (instance->layers, 0);
  for (guint i = 0; i < instance->overrides->len; i++)
    g_array_index (instance->overrides, PienaOverride, i).id = 0;
}

GArray *
piena_edit_add_copies (PienaHistory *history, GPtrArray *objects, const PienaCopying *copying)
{
  PienaMap *map = piena_history_get_map (history);
  g_auto (Copies) copies = copies_make (map, objects, copying);
  GArray *ids = g_array_new (FALSE, FALSE, sizeof (guint));

  keep_names_apart (&copies, map, objects);
  g_array_set_size (ids, objects->len);
  for (gboolean parts = FALSE; parts <= TRUE; parts++)
    for (guint i = 0; i < objects->len; i++)
      {
        const PienaObject *old = objects->pdata[i];

        if ((old->part != NULL) != parts)
          continue;
        g_array_index (ids, guint, i) = choose_id (&copies, map, old);
        g_hash_table_insert (copies.ids, ID (old->id), ID (g_array_index (ids, guint, i)));
      }
  for (guint i = 0; i < objects->len; i++)
    {
      g_autoptr (PienaObject) old = g_steal_pointer (&objects->pdata[i]);
      guint id = g_array_index (ids, guint, i);

      copies.returns = copying->same_map && id == old->id;

      PienaObject *object = follow_references (&copies, map, old) ?: piena_object_ref (old);
      object->id = id;
      object->former_id = copies.returns ? object->former_id : 0;
      relink (&copies, object);
      object->order = piena_layer_next_order (piena_map_get_layer (map, object->layer));
      piena_edit_set_object (history, object);
    }
  if (copying->layer)
    piena_edit_rewrite_references (history, PIENA_REFERENCE_OBJECT, follow_in_layer, &copies);
  return ids;
}

guint
piena_copies_count_cleared (PienaMap *map, const GPtrArray *objects, PienaArea cells)
{
  g_auto (Copies) copies = copies_make (map, objects, &(PienaCopying){ .cells = cells });

  for (guint i = 0; i < objects->len; i++)
    piena_object_unref (follow_references (&copies, map, objects->pdata[i]));
  return copies.n_cleared;
}
