#include "model/field-conflicts.h"

#include <glib/gi18n-lib.h>

static GVariant *
dup_list (GVariant *record, const char *name)
{
  return record ? g_variant_lookup_value (record, name, G_VARIANT_TYPE ("av")) : NULL;
}

/* NULL past the end. */
static GVariant *
dup_item (GVariant *list, gsize position)
{
  GVariant *item = NULL;

  if (list && position < g_variant_n_children (list))
    g_variant_get_child (list, position, "v", &item);
  return item;
}

static double
get_number (GVariant *list, gsize position)
{
  g_autoptr (GVariant) item = dup_item (list, position);

  if (item && g_variant_is_of_type (item, G_VARIANT_TYPE_STRING))
    return g_ascii_strtod (g_variant_get_string (item, NULL), NULL);
  if (item && g_variant_is_of_type (item, G_VARIANT_TYPE_INT64))
    return (double) g_variant_get_int64 (item);
  return item && g_variant_is_of_type (item, G_VARIANT_TYPE_DOUBLE) ? g_variant_get_double (item) : 0;
}

static guint
get_id (GVariant *path, const char *list)
{
  g_autoptr (GVariant) first = dup_item (path, 0), wanted = g_variant_ref_sink (g_variant_new_string (list));
  double id = first && g_variant_equal (first, wanted) ? get_number (path, 1) : 0;

  return id >= 1 && id <= PIENA_MAX_ID ? (guint) id : 0;
}

static void
find_place (PienaFieldConflict *conflict, PienaMap *map)
{
  g_autoptr (GVariant) path = dup_list (conflict->record, "path");
  g_autoptr (GVariant) theirs = g_variant_lookup_value (conflict->record, "theirs", G_VARIANT_TYPE_VARDICT);
  g_autoptr (GVariant) at = dup_list (theirs, "at");

  conflict->object = get_id (path, "objects");
  conflict->layer = get_id (path, "layers");

  const PienaObject *object = piena_map_get_object (map, conflict->object);
  conflict->has_cell = object || (conflict->object && at);
  conflict->cell = object ? piena_object_get_cell (object)
                          : piena_spot_cell (PIENA_SPOT (get_number (at, 0), get_number (at, 1)));
}

static void
add_from_extra (GArray *conflicts, GVariant *extra, PienaFieldConflict conflict, PienaMap *map)
{
  g_autoptr (GVariant) list = dup_list (extra, PIENA_FIELD_CONFLICTS);

  for (gsize i = 0; list && i < g_variant_n_children (list); i++)
    {
      g_autoptr (GVariant) record = dup_item (list, i);

      if (!g_variant_is_of_type (record, G_VARIANT_TYPE_VARDICT))
        continue;
      conflict.record = record;
      if (map)
        find_place (&conflict, map);
      piena_field_conflicts_add (conflicts, &conflict);
    }
}

static void
clear_conflict (gpointer data)
{
  g_variant_unref (((PienaFieldConflict *) data)->record);
}

GArray *
piena_field_conflicts_new (void)
{
  GArray *conflicts = g_array_new (FALSE, FALSE, sizeof (PienaFieldConflict));

  g_array_set_clear_func (conflicts, clear_conflict);
  return conflicts;
}

void
piena_field_conflicts_add (GArray *conflicts, const PienaFieldConflict *conflict)
{
  g_variant_ref (conflict->record);
  g_array_append_vals (conflicts, conflict, 1);
}

GArray *
piena_map_list_field_conflicts (PienaMap *map)
{
  GArray *conflicts = piena_field_conflicts_new ();
  const PienaDefinitions *definitions = piena_map_get_definitions (map);
  PienaPalette *palette;

  add_from_extra (conflicts, piena_map_get_info (map)->extra, (PienaFieldConflict){ 0 }, map);
  for (guint i = 0; (palette = piena_map_get_nth_palette (map, i)); i++)
    add_from_extra (conflicts, piena_palette_get_info (palette)->extra,
                    (PienaFieldConflict){ .palette = piena_palette_get_slot (palette) }, NULL);
  if (definitions)
    add_from_extra (conflicts, definitions->extra, (PienaFieldConflict){ .is_in_project = TRUE }, NULL);
  return conflicts;
}

static gboolean
has_member (GVariant *record, const char *name)
{
  g_autoptr (GVariant) value = g_variant_lookup_value (record, name, NULL);

  return value != NULL;
}

char *
piena_field_conflict_describe (const PienaFieldConflict *conflict, PienaMap *map)
{
  const PienaObject *object = piena_map_get_object (map, conflict->object);
  g_autofree char *label =
      object ? piena_object_dup_label (object, piena_map_get_element (map, object->tile)) : NULL;
  const char *name = NULL, *field = NULL;

  g_variant_lookup (conflict->record, "name", "&s", &name);
  g_variant_lookup (conflict->record, "field", "&s", &field);
  name = label ?: name;
  if (name && field)
    /* Translators: a member or property, such as "gold", and the thing that has it. */
    return g_strdup_printf (_ ("Both sides of a merge changed “%s” of “%s”."), field, name);
  name = name ?: field ?: "…";
  if (!has_member (conflict->record, "ours"))
    return g_strdup_printf (_ ("Your side of a merge removed “%s”, and the other side changed it."), name);
  if (!has_member (conflict->record, "theirs"))
    return g_strdup_printf (_ ("Your side of a merge changed “%s”, and the other side removed it."), name);
  return g_strdup_printf (_ ("Both sides of a merge changed “%s”."), name);
}

void
piena_extra_remove_conflict (GVariant **extra, GVariant *record)
{
  g_autoptr (GVariant) list = dup_list (*extra, PIENA_FIELD_CONFLICTS);
  g_auto (GVariantBuilder) left = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("av"));
  guint count = 0;

  for (gsize i = 0; list && i < g_variant_n_children (list); i++)
    {
      g_autoptr (GVariant) item = dup_item (list, i);

      if (g_variant_equal (item, record))
        continue;
      g_variant_builder_add (&left, "v", item);
      count++;
    }
  piena_extra_set (extra, PIENA_FIELD_CONFLICTS, count ? g_variant_builder_end (&left) : NULL);
}
