#include "support/links.h"

#include "edit/editor/selection.h"
#include "formats/native/native.h"

PienaProperty *
link_number (const char *name, PienaPropertyType type, gint64 integer)
{
  PienaProperty *property = piena_property_new (name, type);

  property->integer = integer;
  return property;
}

PienaProperty *
link_cell (const char *name, PienaCell cell)
{
  PienaProperty *property = link_number (name, PIENA_PROPERTY_CELL, 1);

  property->cell = cell;
  return property;
}

PienaProperty *
link_deep (PienaProperty *item)
{
  PienaProperty *list = piena_property_new ("items", PIENA_PROPERTY_LIST);
  PienaProperty *deep = piena_property_new ("deep", PIENA_PROPERTY_CLASS);

  piena_properties_set (&list->members, "", item);
  piena_properties_set (&deep->members, "items", list);
  return deep;
}

const PienaProperty *
link_get_deep (const PienaObject *object)
{
  return piena_properties_find (piena_properties_find (object->properties, "deep")->members, "items")
      ->members->pdata[0];
}

PienaEditor *
link_open (PienaMap *map)
{
  g_autoptr (PienaHistory) history = piena_history_new (map);

  return piena_editor_new (history);
}

PienaMap *
link_copy (PienaEditor *editor, gboolean all_layers)
{
  g_autoptr (PienaMap) fragment = piena_selection_copy (editor, all_layers);
  g_autoptr (GBytes) bytes = piena_native_write_fragment (fragment, NULL);

  return piena_native_read_fragment (bytes, NULL);
}

GArray *
link_paste (PienaEditor *editor, PienaMap *fragment, PienaCell by)
{
  piena_history_begin (piena_editor_get_history (editor), "Paste");

  GArray *ids = piena_fragment_paste (fragment, editor, by);
  piena_history_commit (piena_editor_get_history (editor));
  return ids;
}

PienaMap *
link_reopen (PienaMap *map)
{
  g_autoptr (GBytes) bytes = piena_native_format.write_map (map, &(PienaIo){ 0 }, NULL);
  PienaMap *read = piena_native_format.read_map (bytes, &(PienaIo){ 0 }, NULL);

  piena_map_set_id_policy (read, PIENA_IDS_IN_RUNS);
  return read;
}
