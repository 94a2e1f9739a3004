#include "ui/properties/fields.h"

#include "edit/map/cell-size.h"
#include "edit/map/replace.h"
#include "edit/objects/objects.h"
#include "edit/objects/references.h"
#include "ui/properties/renaming.h"

#define MAX_ANCESTORS 64 /* a file may hold a ring of parents */

static const gsize properties_offsets[] = {
  [PIENA_SUBJECT_MAP] = G_STRUCT_OFFSET (PienaMapInfo, properties),
  [PIENA_SUBJECT_LAYER] = G_STRUCT_OFFSET (PienaLayerInfo, properties),
  [PIENA_SUBJECT_OBJECT] = G_STRUCT_OFFSET (PienaObject, properties),
};

gconstpointer
piena_subject_peek (PienaMap *map, PienaSubject subject, guint id)
{
  if (subject == PIENA_SUBJECT_MAP)
    return piena_map_get_info (map);
  if (subject == PIENA_SUBJECT_OBJECT)
    return piena_map_get_object (map, id);
  return piena_map_get_layer (map, id) ? piena_layer_get_info (piena_map_get_layer (map, id)) : NULL;
}

PienaProperties *
piena_subject_get_properties (PienaMap *map, PienaSubject subject, guint id)
{
  return G_STRUCT_MEMBER (PienaProperties *, piena_subject_peek (map, subject, id),
                          properties_offsets[subject]);
}

const char *
piena_subject_get_class (PienaMap *map, PienaSubject subject, guint id)
{
  static const gsize offsets[] = {
    [PIENA_SUBJECT_MAP] = G_STRUCT_OFFSET (PienaMapInfo, class_name),
    [PIENA_SUBJECT_LAYER] = G_STRUCT_OFFSET (PienaLayerInfo, class_name),
    [PIENA_SUBJECT_OBJECT] = G_STRUCT_OFFSET (PienaObject, class_name),
  };

  return G_STRUCT_MEMBER (const char *, piena_subject_peek (map, subject, id), offsets[subject]);
}

static gpointer
copy_record (PienaSubject subject, gconstpointer record)
{
  if (subject == PIENA_SUBJECT_MAP)
    return piena_map_info_copy (record);
  if (subject == PIENA_SUBJECT_LAYER)
    return piena_layer_info_copy (record);
  return piena_object_copy (record);
}

/* Children follow their parent. */
static void
store_object (PienaHistory *history, PienaObject *object)
{
  PienaMap *map = piena_history_get_map (history);
  const PienaObject *old = piena_map_get_object (map, object->id);
  PienaSpot by = { object->at.pie - old->at.pie, object->at.na - old->at.na };

  if (by.pie != 0 || by.na != 0 || object->z != old->z)
    {
      g_autoptr (GPtrArray) family = piena_family_new (map, &object->id, 1);
      piena_edit_move_family (history, family, by, object->z - old->z);
    }
  piena_edit_set_object (history, object);
}

static void
store_record (PienaHistory *history, PienaSubject subject, guint id, gpointer record)
{
  if (subject == PIENA_SUBJECT_MAP)
    piena_edit_set_map_info (history, record);
  else if (subject == PIENA_SUBJECT_LAYER)
    piena_edit_update_layer (history, piena_map_get_layer (piena_history_get_map (history), id), record);
  else
    store_object (history, record);
}

static gboolean
holds_text (const PienaPanelField *field)
{
  return field->type == PIENA_PANEL_FIELD_TEXT || field->type == PIENA_PANEL_FIELD_CLASS
         || field->type == PIENA_PANEL_FIELD_NAME;
}

PienaPanelFieldValue
piena_panel_field_get (const PienaPanelField *field, gconstpointer record)
{
  gconstpointer member = G_STRUCT_MEMBER_P (record, field->offset);
  PienaPanelFieldValue value = { "", 0 };

  if (holds_text (field))
    value.text = *(char *const *) member ?: "";
  else if (field->type == PIENA_PANEL_FIELD_WORD)
    for (int i = 0; field->words[i]; i++)
      value.number = g_strcmp0 (field->words[i], *(char *const *) member) == 0 ? i : value.number;
  else if (field->type == PIENA_PANEL_FIELD_NUMBER)
    value.number = *(const double *) member;
  else
    value.number = field->size == 1 ? *(const guint8 *) member : *(const guint32 *) member;
  return value;
}

static void
write_member (const PienaPanelField *field, gpointer member, PienaPanelFieldValue value)
{
  if (field->type == PIENA_PANEL_FIELD_WORD)
    value.text = value.number > 0 ? field->words[(int) value.number] : "";
  if (holds_text (field) || field->type == PIENA_PANEL_FIELD_WORD)
    {
      g_free (*(char **) member);
      *(char **) member = *value.text || field->type == PIENA_PANEL_FIELD_NAME ? g_strdup (value.text) : NULL;
    }
  else if (field->type == PIENA_PANEL_FIELD_NUMBER)
    *(double *) member = value.number;
  else if (field->size == 1)
    *(guint8 *) member = (guint8) value.number;
  else
    *(guint32 *) member = (guint32) value.number;
}

gboolean
piena_panel_field_applies (const PienaPanelField *field, PienaMap *map, PienaSubject subject, guint id)
{
  gconstpointer record = piena_subject_peek (map, subject, id);

  if (!record || !field->applies)
    return record != NULL;
  return field->applies (subject == PIENA_SUBJECT_LAYER ? piena_map_get_layer (map, id) : (gpointer) record);
}

gboolean
piena_panel_field_values_equal (PienaPanelFieldValue a, PienaPanelFieldValue b)
{
  return a.number == b.number && g_str_equal (a.text, b.text);
}

static void
set_one (const PienaPanelField *field, PienaHistory *history, PienaSubject subject, guint id,
         PienaPanelFieldValue value)
{
  PienaMap *map = piena_history_get_map (history);
  gconstpointer old = piena_subject_peek (map, subject, id);

  if (!piena_panel_field_applies (field, map, subject, id)
      || piena_panel_field_values_equal (piena_panel_field_get (field, old), value))
    return;

  gpointer record = copy_record (subject, old);
  write_member (field, G_STRUCT_MEMBER_P (record, field->offset), value);
  store_record (history, subject, id, record);
}

static int
count_ancestors (PienaMap *map, guint id)
{
  int count = 0;

  for (const PienaObject *object = piena_map_get_object (map, id); object && count < MAX_ANCESTORS;
       object = piena_map_get_object (map, object->parent))
    count++;
  return count;
}

static int
compare_depths (gconstpointer a, gconstpointer b, gpointer map)
{
  return count_ancestors (map, *(const guint *) a) - count_ancestors (map, *(const guint *) b);
}

/* Only on a painted map do other things move. */
static gboolean
set_cell_size (const PienaPanelField *field, PienaHistory *history, PienaPanelFieldValue value,
               PienaMap *before, GError **error)
{
  PienaMapInfo wanted = *piena_map_get_info (piena_history_get_map (history));

  write_member (field, G_STRUCT_MEMBER_P (&wanted, field->offset), value);
  if (before && piena_map_is_painted (before))
    piena_edit_replace_map (history, before);
  return piena_edit_set_cell_size (history, wanted.grid.cell_width, wanted.grid.cell_height, error);
}

gboolean
piena_panel_field_set (const PienaPanelField *field, PienaHistory *history, PienaSubject subject,
                       const GArray *ids, PienaPanelFieldValue value, PienaMap *before, GError **error)
{
  g_autoptr (GArray) ordered = g_array_copy ((GArray *) ids);

  if (field->has_followers && subject == PIENA_SUBJECT_MAP)
    return set_cell_size (field, history, value, before, error);
  if (field->has_followers)
    {
      piena_rename_objects (history, ids, value.text, before);
      return TRUE;
    }

  /* A parent goes first, since it moves its children. */
  if (subject == PIENA_SUBJECT_OBJECT)
    g_array_sort_with_data (ordered, compare_depths, piena_history_get_map (history));
  for (guint i = 0; i < ordered->len; i++)
    set_one (field, history, subject, g_array_index (ordered, guint, i), value);
  return TRUE;
}

void
piena_subject_set_properties (PienaHistory *history, PienaSubject subject, guint id,
                              PienaProperties *properties)
{
  gconstpointer old = piena_subject_peek (piena_history_get_map (history), subject, id);

  if (!old || piena_subject_get_properties (piena_history_get_map (history), subject, id) == properties)
    return;

  gpointer record = copy_record (subject, old);
  PienaProperties **member = G_STRUCT_MEMBER_P (record, properties_offsets[subject]);
  piena_properties_unref (*member);
  *member = piena_properties_ref (properties);
  store_record (history, subject, id, record);
}
