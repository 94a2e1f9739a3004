#include "ui/properties/fields.h"

#include "edit/objects/objects.h"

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
    piena_edit_set_layer_info (history, piena_map_get_layer (piena_history_get_map (history), id), record);
  else
    store_object (history, record);
}

static gboolean
holds_text (const PienaField *field)
{
  return field->type == PIENA_FIELD_TEXT || field->type == PIENA_FIELD_NAME;
}

PienaFieldValue
piena_field_get (const PienaField *field, gconstpointer record)
{
  gconstpointer member = G_STRUCT_MEMBER_P (record, field->offset);
  PienaFieldValue value = { "", 0 };

  if (holds_text (field))
    value.text = *(char *const *) member ?: "";
  else if (field->type == PIENA_FIELD_WORD)
    for (int i = 0; field->words[i]; i++)
      value.number = g_strcmp0 (field->words[i], *(char *const *) member) == 0 ? i : value.number;
  else if (field->type == PIENA_FIELD_NUMBER)
    value.number = *(const double *) member;
  else
    value.number = field->size == 1 ? *(const guint8 *) member : *(const guint32 *) member;
  return value;
}

static void
write_member (const PienaField *field, gpointer member, PienaFieldValue value)
{
  if (field->type == PIENA_FIELD_WORD)
    value.text = value.number > 0 ? field->words[(int) value.number] : "";
  if (holds_text (field) || field->type == PIENA_FIELD_WORD)
    {
      g_free (*(char **) member);
      *(char **) member = *value.text || field->type == PIENA_FIELD_NAME ? g_strdup (value.text) : NULL;
    }
  else if (field->type == PIENA_FIELD_NUMBER)
    *(double *) member = value.number;
  else if (field->size == 1)
    *(guint8 *) member = (guint8) value.number;
  else
    *(guint32 *) member = (guint32) value.number;
}

void
piena_field_set (const PienaField *field, PienaHistory *history, PienaSubject subject, guint id,
                 PienaFieldValue value)
{
  gconstpointer old = piena_subject_peek (piena_history_get_map (history), subject, id);

  if (!old
      || (holds_text (field) ? g_str_equal (piena_field_get (field, old).text, value.text)
                             : piena_field_get (field, old).number == value.number))
    return;

  gpointer record = copy_record (subject, old);
  write_member (field, G_STRUCT_MEMBER_P (record, field->offset), value);
  store_record (history, subject, id, record);
}

void
piena_subject_set_properties (PienaHistory *history, PienaSubject subject, guint id,
                              PienaProperties *properties)
{
  gconstpointer old = piena_subject_peek (piena_history_get_map (history), subject, id);

  if (!old)
    return;

  gpointer record = copy_record (subject, old);
  PienaProperties **member = G_STRUCT_MEMBER_P (record, properties_offsets[subject]);
  piena_properties_unref (*member);
  *member = piena_properties_ref (properties);
  store_record (history, subject, id, record);
}
