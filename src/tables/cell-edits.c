#include "tables/cell-edits.h"

#include "edit/objects/references.h"
#include "formats/csv/records.h"
#include "model/values.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static void
clear_edit (gpointer data)
{
  PienaCellEdit *edit = data;

  g_clear_object (&edit->file);
  g_object_unref (edit->snapshot);
  g_strfreev (edit->path);
  g_clear_pointer (&edit->value, piena_property_unref);
  g_free (edit->object);
  g_free (edit->column);
  g_free (edit->before);
  g_free (edit->after);
}

GArray *
piena_cell_edits_new (void)
{
  GArray *edits = g_array_new (FALSE, FALSE, sizeof (PienaCellEdit));

  g_array_set_clear_func (edits, clear_edit);
  return edits;
}

static gboolean
fail (GError **error, char *sentence)
{
  g_set_error_literal (error, PIENA_FORMAT_ERROR, PIENA_FORMAT_ERROR_BROKEN, sentence);
  g_free (sentence);
  return FALSE;
}

static gboolean
check_editable (PienaInstance *row, const PienaColumn *column, GError **error)
{
  if (piena_instance_is_editable (row, column))
    return TRUE;
  if (column->kind == PIENA_COLUMN_FIELD)
    return fail (error, g_strdup_printf (_ ("The class “%s” has no field “%s”."),
                                         row->inheritance->class_name, column->name));
  return fail (error, g_strdup_printf (_ ("The column “%s” cannot be changed in the table."), column->name));
}

/* @value is what the object will store, and @result what it will show. */
static gboolean
add_edit (GArray *edits, PienaInstance *row, const PienaColumn *column, const PienaProperty *value,
          const PienaProperty *result, GError **error)
{
  PienaLayer *layer = piena_map_get_layer (row->map->snapshot, row->object->layer);

  if (layer && piena_layer_get_effect (layer).locked)
    return fail (error,
                 g_strdup_printf (_ ("The layer “%s” is locked."), piena_layer_get_info (layer)->name));

  const PienaValueContext context = piena_instance_get_context (row, PIENA_DECIMAL_POINT);
  const PienaClassField *field = piena_instance_get_field (row, column);
  const char *name = row->object->name;
  PienaCellEdit edit = {
    .file = row->map->file ? g_object_ref (row->map->file) : NULL,
    .snapshot = g_object_ref (row->map->snapshot),
    .id = row->object->id,
    .path = g_strdupv (column->path),
    .value = value ? piena_property_copy (value) : NULL,
    .object = g_strdup_printf ("%s%s%s#%u", name ?: "", name ? " " : "", row->map->path, row->object->id),
    .column = g_strdup (column->name),
    .before = field ? piena_value_dup_label (field, piena_instance_get_value (row, column), &context)
                    : g_strdup (name ?: ""),
    .after = piena_value_dup_label (field, result, &context),
  };
  g_array_append_val (edits, edit);
  return TRUE;
}

static gboolean
are_same (const PienaProperty *a, const PienaProperty *b)
{
  if (!a || !b)
    return a == b;
  if (a->type == PIENA_PROPERTY_INT && b->type == PIENA_PROPERTY_FLOAT)
    return (double) a->integer == b->number;
  return a->type == PIENA_PROPERTY_FLOAT && b->type == PIENA_PROPERTY_INT ? are_same (b, a)
                                                                          : piena_property_same_value (a, b);
}

gboolean
piena_cell_edits_add_value (GArray *edits, PienaInstance *row, const PienaColumn *column,
                            const PienaProperty *value, GError **error)
{
  const PienaProperty *inherited = piena_instance_get_inherited (row, column);

  if (!check_editable (row, column, error))
    return FALSE;
  if (are_same (value, inherited))
    value = NULL;
  return are_same (value, piena_instance_get_own (row, column))
         || add_edit (edits, row, column, value, value ?: inherited, error);
}

static gboolean
has_empty_value (const PienaClassField *field)
{
  return !field->is_required
         && (field->is_list
             || !(field->type == PIENA_VALUE_INT || field->type == PIENA_VALUE_FLOAT
                  || field->type == PIENA_VALUE_BOOL || field->type == PIENA_VALUE_ENUM));
}

gboolean
piena_cell_edits_add_text (GArray *edits, PienaInstance *row, const PienaColumn *column, const char *text,
                           PienaDecimalMark mark, GError **error)
{
  g_autofree char *present = piena_csv_unify_line_breaks (piena_instance_dup_text (row, column, mark));
  const PienaClassField *field = piena_instance_get_field (row, column);

  if (g_str_equal (present, text))
    return TRUE;
  if (!check_editable (row, column, error))
    return FALSE;
  if (!field)
    {
      g_autoptr (PienaProperty) name = piena_property_new_string (column->name, text);

      return add_edit (edits, row, column, name, name, error);
    }
  if (!text[strspn (text, " ")] && !has_empty_value (field))
    return piena_cell_edits_add_value (edits, row, column, NULL, error);

  const PienaValueContext context = piena_instance_get_context (row, mark);
  g_autoptr (PienaProperty) value = piena_value_parse (field, text, &context, error);
  if (!value || are_same (value, piena_instance_get_value (row, column)))
    return value != NULL;

  char *fault = piena_class_field_check_value (field, context.definitions, value);
  return fault ? fail (error, fault) : piena_cell_edits_add_value (edits, row, column, value, error);
}

static gboolean
are_same_file (gconstpointer a, gconstpointer b)
{
  return a == b || (a && b && g_file_equal ((GFile *) a, (GFile *) b));
}

GPtrArray *
piena_cell_edits_list_files (const GArray *edits)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GPtrArray *files = g_ptr_array_new ();

  /* The rows of one map share their GFile. */
  for (guint i = 0; i < edits->len; i++)
    if (g_hash_table_add (seen, g_array_index (edits, PienaCellEdit, i).file))
      g_ptr_array_add (files, g_array_index (edits, PienaCellEdit, i).file);
  return files;
}

/* Sets or removes the property at @path. A nested class that is left without members goes too. */
static void
put (PienaProperties **properties, GStrv path, const PienaProperty *value)
{
  const PienaProperty *old = piena_properties_find (*properties, path[0]);
  g_autoptr (PienaProperty) fresh = NULL;

  if (path[1])
    {
      fresh = old && old->type == PIENA_PROPERTY_CLASS ? piena_property_copy (old)
                                                       : piena_property_new (path[0], PIENA_PROPERTY_CLASS);
      put (&fresh->members, path + 1, value);
      if (!fresh->members)
        g_clear_pointer (&fresh, piena_property_unref);
    }
  else if (value)
    {
      fresh = piena_property_copy (value);
      g_free (fresh->name);
      fresh->name = g_strdup (path[0]);
      if (old && old->type == fresh->type)
        {
          fresh->type_name = fresh->type_name ?: g_strdup (old->type_name);
          fresh->extra = fresh->extra ?: piena_extra_ref (old->extra);
        }
    }
  piena_properties_set (properties, path[0], g_steal_pointer (&fresh));
}

void
piena_cell_edits_apply (const GArray *edits, PienaHistory *history, GFile *file)
{
  for (guint i = 0; i < edits->len; i++)
    {
      const PienaCellEdit *edit = &g_array_index (edits, PienaCellEdit, i);
      const PienaObject *object = are_same_file (edit->file, file)
                                      ? piena_map_get_object (piena_history_get_map (history), edit->id)
                                      : NULL;

      if (object && edit->path)
        {
          PienaObject *copy = piena_object_copy (object);

          put (&copy->properties, edit->path, edit->value);
          piena_edit_set_object (history, copy);
        }
      else if (object)
        piena_edit_rename_object (history, edit->id, *edit->value->text ? edit->value->text : NULL);
    }
}
