#include "support/prefabs.h"

#include "edit/cells/region.h"
#include "edit/editor/fragment.h"
#include "edit/editor/prefabs.h"
#include "formats/native/native.h"
#include "formats/prefabs.h"
#include "model/derived.h"
#include "support/fixtures.h"
#include "support/links.h"

Desk *
stall_desk_new (PienaShape shape)
{
  Desk *desk = desk_new (shape);

  PIENA_FOR_CELLS (cell, PIENA_AREA (16, 0, 24, 17))
    piena_map_set_cell (desk->map, desk->ground, cell, desk_tile (desk, GRASS));
  return desk;
}

static PienaObject *
add (Desk *desk, guint id, PienaTile tile, const char *name, int pie, int na)
{
  PienaObject *object = piena_object_new ();

  object->id = id;
  object->tile = tile;
  object->name = g_strdup (name);
  object->at = PIENA_SPOT (20 + pie, 4 + na);
  piena_map_add_object (desk->map, desk->things, object);
  return object;
}

guint
stall_make_of_selection (Desk *desk, GFile *file)
{
  g_autoptr (GError) error = NULL;
  PienaCell origin;
  g_autoptr (PienaMap) map = piena_selection_make_prefab (desk->editor, &origin, &error);

  g_assert_no_error (error);
  piena_save_map (map, NULL, &(PienaIo){ .file = file }, &error);
  g_assert_no_error (error);

  g_autoptr (PienaPrefab) prefab = piena_load_prefab (file, &(PienaIo){ 0 });
  g_assert_cmpstr (prefab->fault, ==, NULL);
  return piena_selection_replace_by_instance (desk->editor, prefab, origin);
}

guint
stall_make (Desk *desk, GFile *file)
{
  PienaCells *region = piena_cells_new ();
  PienaObject *teleport;

  PIENA_FOR_CELLS (cell, PIENA_AREA (20, 4, 2, 2))
    piena_map_set_cell (desk->map, desk->ground, cell, desk_tile (desk, ROAD));
  piena_properties_set (&add (desk, STALL_CRATE, desk_tile (desk, CRATE), NULL, 0, 0)->properties, "price",
                        link_number ("price", PIENA_PROPERTY_INT, 5));
  add (desk, STALL_DOOR, desk_tile (desk, CRATE), "door", 1, 0);
  piena_properties_set (&add (desk, STALL_LEVER, 0, NULL, 1, 1)->properties, "opens",
                        link_number ("opens", PIENA_PROPERTY_OBJECT, STALL_DOOR));
  add (desk, STALL_MARKER, 0, "back", 0, 1);
  teleport = add (desk, STALL_TELEPORT, 0, NULL, 1, 1);
  teleport->class_name = g_strdup (PIENA_CLASS_TELEPORT);
  piena_properties_set (&teleport->properties, PIENA_KEY_TARGET,
                        piena_property_new_string (PIENA_KEY_TARGET, "back"));
  piena_region_add_area (region, PIENA_AREA (20, 4, 2, 2));
  piena_editor_select_cells (desk->editor, region);
  return stall_make_of_selection (desk, file);
}

guint
stall_place (Desk *desk, GFile *file, int pie, int na)
{
  g_autoptr (PienaPrefab) prefab = piena_load_prefab (file, &(PienaIo){ 0 });
  g_autoptr (PienaMap) stamp = piena_fragment_new_instance (prefab, piena_map_get_grid (desk->map));

  piena_history_begin (desk->history, "Place");

  g_autoptr (GArray) ids = piena_fragment_paste (stamp, desk->editor, PIENA_CELL (pie, na));
  piena_history_commit (desk->history);
  return ids->len ? g_array_index (ids, guint, 0) : 0;
}

PienaObject *
stall_find_part (PienaMap *map, guint owner, guint key)
{
  g_autoptr (GPtrArray) parts = piena_map_list_parts (map, owner);

  for (guint i = 0; i < parts->len; i++)
    if (((PienaObject *) parts->pdata[i])->part->key == key)
      return parts->pdata[i];
  return NULL;
}

PienaHistory *
stall_open (GFile *file)
{
  g_autoptr (PienaMap) map = piena_load_map (&(PienaIo){ .file = file }, NULL, NULL);
  PienaHistory *history = piena_history_new (map);

  piena_history_begin (history, "Edit");
  return history;
}

void
stall_save (PienaHistory *prefab, GFile *file, Desk *desk)
{
  piena_history_commit (prefab);
  g_assert_true (piena_save_map (piena_history_get_map (prefab), NULL, &(PienaIo){ .file = file }, NULL));
  g_object_unref (prefab);
  if (!desk)
    return;

  /* The map's own instances may all be undone, and come back with redo. */
  g_autoptr (PienaPrefab) changed = piena_load_prefab (file, &(PienaIo){ 0 });
  piena_map_set_prefab (desk->map, changed);
  piena_load_prefabs (desk->map, &(PienaIo){ 0 });
  piena_history_follow (desk->history);
}

void
stall_set_number (PienaHistory *history, guint id, const char *name, gint64 number)
{
  PienaObject *object = piena_object_copy (piena_map_get_object (piena_history_get_map (history), id));

  piena_properties_set (&object->properties, name, link_number (name, PIENA_PROPERTY_INT, number));
  piena_history_begin (history, "Set");
  piena_edit_set_object (history, object);
  piena_history_commit (history);
}

PienaMap *
stall_reopen (PienaMap *map, const char *name)
{
  g_autoptr (GFile) file = fixture_file (name, NULL);
  g_autoptr (GError) error = NULL;

  piena_save_map (map, NULL, &(PienaIo){ .file = file }, &error);
  g_assert_no_error (error);

  PienaMap *read = piena_load_map (&(PienaIo){ .file = file }, NULL, &error);
  g_assert_no_error (error);
  return read;
}

char *
stall_dup_contents (PienaMap *map)
{
  g_autoptr (GBytes) bytes = piena_native_write_fragment (map, NULL);
  g_autofree char *text = g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));

  return g_strdup (strstr (text, "\n  \"elevation\"") ?: strstr (text, "\n  \"layers\""));
}
