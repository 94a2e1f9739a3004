#include "project/summary.h"

#include "model/classes.h"
#include "model/prefab.h"
#include "model/references.h"
#include "play/check/problem.h"
#include "project/fuzzy.h"

typedef struct
{
  PienaSummary *summary;
  PienaMap *map;
  GHashTable *files, *tiles, *classes; /* sets of those that are listed */
  GHashTable *broken;                  /* the ids of teleports that lead nowhere */
} Builder;

static void
clear_object (gpointer data)
{
  PienaSummaryObject *object = data;

  g_free (object->name);
  g_free (object->class_name);
  g_free (object->folded_name);
  g_free (object->folded_class);
}

static void
clear_element (gpointer data)
{
  PienaSummaryElement *element = data;

  g_clear_object (&element->palette);
  g_free (element->key);
}

static void
clear_link (gpointer data)
{
  PienaSummaryLink *link = data;

  g_clear_object (&link->map);
  g_free (link->target_name);
}

static GArray *
new_array (guint item_size, GDestroyNotify clear)
{
  GArray *array = g_array_new (FALSE, FALSE, item_size);

  g_array_set_clear_func (array, clear);
  return array;
}

static PienaSummary *
new_empty (void)
{
  PienaSummary *summary = g_atomic_rc_box_new0 (PienaSummary);

  summary->objects = new_array (sizeof (PienaSummaryObject), clear_object);
  summary->elements = new_array (sizeof (PienaSummaryElement), clear_element);
  summary->classes = g_ptr_array_new_with_free_func (g_free);
  summary->links = new_array (sizeof (PienaSummaryLink), clear_link);
  summary->files = g_ptr_array_new_with_free_func (g_object_unref);
  return summary;
}

static GFile *
ref_file (GFile *file)
{
  return file ? g_object_ref (file) : NULL;
}

static void
add_file (Builder *self, GFile *file)
{
  if (!file || g_hash_table_contains (self->files, file))
    return;
  g_hash_table_add (self->files, file);
  g_ptr_array_add (self->summary->files, g_object_ref (file));
}

/* Adds @name, which may be NULL, and the classes of the nested values in @properties. */
static void
add_classes (Builder *self, const char *name, const PienaProperties *properties)
{
  if (name && *name && !g_hash_table_contains (self->classes, name))
    {
      char *copy = g_strdup (name);

      g_hash_table_add (self->classes, copy);
      g_ptr_array_add (self->summary->classes, copy);
    }
  for (guint i = 0; i < piena_properties_count (properties); i++)
    {
      const PienaProperty *property = properties->pdata[i];

      add_classes (self, property->type == PIENA_PROPERTY_CLASS ? property->type_name : NULL,
                   property->members);
    }
}

static void
add_teleport (Builder *self, const PienaObject *object)
{
  g_autoptr (PienaObject) resolved = piena_map_resolve_object (self->map, object);
  const PienaProperty *target = piena_properties_find (resolved->properties, PIENA_KEY_TARGET);
  PienaSummaryLink link = {
    .object = object->id,
    .is_teleport = TRUE,
    .is_broken = g_hash_table_contains (self->broken, GUINT_TO_POINTER (object->id)),
    .map = ref_file (piena_object_get_target_map (resolved)),
    .target_name =
        target && target->type == PIENA_PROPERTY_STRING && *target->text ? g_strdup (target->text) : NULL,
    .target_id = target && target->type == PIENA_PROPERTY_OBJECT ? (guint) target->integer : 0,
  };

  add_file (self, link.map);
  g_array_append_val (self->summary->links, link);
}

static char *
dup_unless_empty (const char *text)
{
  return text && *text ? g_strdup (text) : NULL;
}

static void
add_object (Builder *self, const PienaObject *object)
{
  const PienaElement *element = piena_map_get_element (self->map, object->tile);
  PienaSummaryObject listed = { object->id, dup_unless_empty (object->name),
                                dup_unless_empty (piena_object_get_class (object, element)),
                                piena_object_get_cell (object) };

  add_classes (self, listed.class_name, object->properties);
  if (!listed.name && !listed.class_name)
    return;
  listed.folded_name = piena_fuzzy_fold (listed.name);
  listed.folded_class = piena_fuzzy_fold (listed.class_name);
  g_array_append_val (self->summary->objects, listed);
  if (piena_object_find_role (object, element, piena_map_get_definitions (self->map)) == PIENA_ROLE_TELEPORT)
    add_teleport (self, object);
}

static void
add_element (Builder *self, PienaTile tile)
{
  PienaPalette *palette = piena_map_get_palette (self->map, tile);

  if (!palette || !g_hash_table_add (self->tiles, GUINT_TO_POINTER (tile)))
    return;

  const PienaElement *element = piena_map_get_element (self->map, tile);
  PienaSummaryElement listed = { ref_file (piena_palette_get_info (palette)->source),
                                 g_strdup (piena_palette_get_key (palette)), piena_tile_id (tile) };

  g_array_append_val (self->summary->elements, listed);
  if (element)
    add_classes (self, element->class_name, element->properties);
}

static PienaReferenceAction
add_reference (PienaReference *reference, gpointer data)
{
  Builder *self = data;

  if (reference->type & PIENA_REFERENCES_TO_FILES)
    add_file (self, reference->file);
  if (reference->holder.palette || reference->holder.stamp)
    return PIENA_REFERENCE_KEEP;
  if (reference->type == PIENA_REFERENCE_ELEMENT)
    add_element (self, reference->tile);
  else if (reference->map && !reference->is_built_in)
    {
      PienaSummaryLink link = { .object = reference->holder.object ? reference->holder.object->id : 0,
                                .map = g_object_ref (reference->map),
                                .target_id = reference->type == PIENA_REFERENCE_OBJECT ? reference->id : 0 };

      g_array_append_val (self->summary->links, link);
    }
  return PIENA_REFERENCE_KEEP;
}

static void
add_problem (Builder *self, const PienaProblem *problem)
{
  gboolean is_of_target =
      problem->is_error && problem->property
      && (g_str_equal (problem->property, PIENA_KEY_TARGET) || g_str_equal (problem->property, PIENA_KEY_MAP)
          || g_str_equal (problem->property, PIENA_KEY_TARGET_PIE));

  if (problem->is_error)
    self->summary->n_errors++;
  else
    self->summary->n_warnings++;
  if (problem->type == PIENA_PROBLEM_DANGLING_TELEPORT || is_of_target)
    g_hash_table_add (self->broken, GUINT_TO_POINTER (problem->object));
}

PienaSummary *
piena_summary_new (PienaMap *map, const GPtrArray *problems)
{
  g_autoptr (GPtrArray) prefabs = piena_map_list_prefab_files (map);
  g_autoptr (GHashTable) files = g_hash_table_new (g_file_hash, (GEqualFunc) g_file_equal);
  g_autoptr (GHashTable) tiles = g_hash_table_new (NULL, NULL), broken = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) classes = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  Builder self = { new_empty (), map, files, tiles, classes, broken };

  self.summary->grid = *piena_map_get_grid (map);
  for (guint i = 0; problems && i < problems->len; i++)
    add_problem (&self, problems->pdata[i]);
  add_classes (&self, piena_map_get_info (map)->class_name, piena_map_get_info (map)->properties);
  for (guint i = 0; i < layers->len; i++)
    {
      const PienaLayerInfo *info = piena_layer_get_info (layers->pdata[i]);
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);

      add_classes (&self, info->class_name, info->properties);
      for (guint k = 0; k < objects->len; k++)
        add_object (&self, objects->pdata[k]);
    }
  for (guint i = 0; i < prefabs->len; i++)
    add_file (&self, prefabs->pdata[i]);
  piena_map_visit_references (map,
                              PIENA_REFERENCE_OBJECT | PIENA_REFERENCE_CELL | PIENA_REFERENCE_ELEMENT
                                  | PIENA_REFERENCE_PALETTE | PIENA_REFERENCE_FILE,
                              add_reference, &self);

  guint n_others = self.summary->files->len;
  piena_map_visit_references (map, PIENA_REFERENCE_PICTURE, add_reference, &self);
  self.summary->n_pictures = self.summary->files->len - n_others;
  return self.summary;
}

PienaSummary *
piena_summary_new_faulty (const GError *error)
{
  PienaSummary *summary = new_empty ();

  summary->fault = g_strdup (error->message);
  summary->n_errors = 1;
  return summary;
}

PienaSummary *
piena_summary_ref (PienaSummary *summary)
{
  return g_atomic_rc_box_acquire (summary);
}

static void
clear_summary (gpointer data)
{
  PienaSummary *summary = data;

  g_free (summary->fault);
  g_array_unref (summary->objects);
  g_array_unref (summary->elements);
  g_ptr_array_unref (summary->classes);
  g_array_unref (summary->links);
  g_ptr_array_unref (summary->files);
}

void
piena_summary_unref (PienaSummary *summary)
{
  g_atomic_rc_box_release_full (summary, clear_summary);
}

gboolean
piena_summary_names_file (const PienaSummary *summary, GFile *file)
{
  return g_ptr_array_find_with_equal_func (summary->files, file, (GEqualFunc) g_file_equal, NULL);
}
