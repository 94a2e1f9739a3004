#include "project/change/map-changes.h"

#include "base/links.h"
#include "document/project-folder.h"
#include "edit/map/extent.h"
#include "edit/objects/references.h"
#include "edit/turn/whole-map.h"
#include "project/change/definition-edit.h"
#include "project/map-files.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* What the edits of one change know. It owns its members; those that they do not need are zero. */
typedef struct
{
  PienaValueRewrite rewrite; /* for the definitions' defaults */
  GFile *file;               /* of the map that the others follow */
  GFile *destination;
  GArray *renamed; /* PienaRenamedObject */
  PienaGrid old_grid;
  PienaGrid grid;
  PienaTurn turn; /* where its cells have gone; a resize only moves them */
} Following;

static void
following_free (gpointer data)
{
  Following *following = data;

  g_object_unref (following->file);
  g_clear_object (&following->destination);
  g_clear_pointer (&following->renamed, g_array_unref);
  g_free (following);
}

/* @own edits the map in @file, and then @func edits all. */
static Following *
add_following (PienaProjectChange *change, GFile *file, PienaMapEditFunc own, PienaMapEditFunc func)
{
  Following *following = g_new0 (Following, 1);

  following->file = g_object_ref (file);
  piena_project_change_add_edit (change, file, own, following, NULL);
  piena_project_change_add_inherited_edit (change, func, following, following_free);
  return following;
}

static gboolean
is_followed (const Following *following, GFile *file)
{
  return file && piena_file_is_same (file, following->file);
}

/* Unless a default changes, the project's file stays as it is. */
static void
rewrite_defaults (PienaProjectChange *change, Following *following)
{
  const PienaDefinitions *before = following->rewrite.definitions =
      piena_project_change_get_definitions (change);
  g_autoptr (PienaDefinitions) after = piena_definitions_rewrite_defaults (&following->rewrite);
  gboolean changed = FALSE;

  for (guint i = 0; i < after->classes->len; i++)
    {
      const GPtrArray *old = ((PienaClass *) before->classes->pdata[i])->fields,
                      *fields = ((PienaClass *) after->classes->pdata[i])->fields;

      for (guint j = 0; j < fields->len; j++)
        changed |=
            ((PienaClassField *) fields->pdata[j])->initial != ((PienaClassField *) old->pdata[j])->initial;
    }
  following->rewrite.definitions = NULL;
  if (changed)
    piena_project_change_set_definitions (change, after);
}

/* Moving */

static PienaReferenceAction
move_reference (PienaReference *reference, gpointer data)
{
  if (!is_followed (data, reference->file))
    return PIENA_REFERENCE_KEEP;
  reference->file = ((Following *) data)->destination;
  return PIENA_REFERENCE_CHANGE;
}

/* The folder of the last export is kept as a path from the map. */
static gboolean
keep_export_folder (PienaHistory *history, GFile *file, gpointer data, GError **error)
{
  const Following *following = data;
  const PienaMapInfo *old = piena_map_get_info (piena_history_get_map (history));
  const char *path = NULL;

  if (!old->export_settings || !g_variant_lookup (old->export_settings, "folder", "&s", &path)
      || g_path_is_absolute (path))
    return TRUE;

  g_autoptr (GFile) from = g_file_get_parent (following->file),
                    to = g_file_get_parent (following->destination);
  g_autoptr (GFile) folder = piena_file_resolve (from, path);
  g_autofree char *moved = g_file_equal (from, to) ? NULL : piena_file_dup_relative_path (to, folder);
  if (!moved || !g_utf8_validate (moved, -1, NULL))
    return TRUE;

  PienaMapInfo *info = piena_map_info_copy (old);
  piena_extra_set (&info->export_settings, "folder", g_variant_new_string (moved));
  piena_edit_set_map_info (history, info);
  return TRUE;
}

static gboolean
follow_move (PienaHistory *history, GFile *file, gpointer data, GError **error)
{
  piena_edit_rewrite_references (
      history, PIENA_REFERENCES_TO_FILES & ~(PIENA_REFERENCE_PICTURE | PIENA_REFERENCE_PALETTE),
      move_reference, data);
  return TRUE;
}

static PienaProperty *
move_default (const PienaValueRewrite *rewrite, const PienaClassField *field, PienaProperty *value)
{
  if (is_followed ((const Following *) rewrite, value->file))
    {
      value = piena_property_unshare (value);
      g_set_object (&value->file, ((const Following *) rewrite)->destination);
    }
  return value;
}

static gboolean
check_move (PienaProject *project, GFile *from, GFile *to, GError **error)
{
  g_autofree char *path = piena_folder_dup_path (piena_project_get_folder (project), to);
  g_autoptr (GFile) home = piena_file_find_project_file (to), target = piena_file_follow_links (from);

  if (g_file_query_exists (to, NULL))
    return piena_refuse (error, _ ("%s exists already."), path);
  if (!home || !piena_file_is_same (home, piena_project_get_file (project)))
    return piena_refuse (error, _ ("%s would not be in this project."), path);
  if (*path == '.' || strstr (path, "/."))
    return piena_refuse (error, _ ("%s would be hidden, because a name in it begins with a dot."), path);
  if (piena_format_for_new_map (from) != piena_format_for_new_map (to)
      || piena_file_is_prefab (from) != piena_file_is_prefab (to))
    return piena_refuse (error, "%s",
                         _ ("The name has to keep its extension. To change the format, use Save As."));
  if (!g_file_equal (target, from))
    return piena_refuse (error, "%s", _ ("The map’s file is a link to another. Move that one instead."));
  return TRUE;
}

gboolean
piena_project_change_move_map (PienaProjectChange *change, GFile *from, GFile *to, GError **error)
{
  if (!check_move (piena_project_change_get_project (change), from, to, error))
    return FALSE;

  Following *following = add_following (change, from, keep_export_folder, follow_move);
  following->destination = g_object_ref (to);
  following->rewrite.item = move_default;
  rewrite_defaults (change, following);
  piena_project_change_add_move (change, from, to);
  return TRUE;
}

/* Names */

static void
clear_renamed (gpointer data)
{
  g_free (((PienaRenamedObject *) data)->old_name);
  g_free (((PienaRenamedObject *) data)->name);
}

/* The first record of an object holds what it was before the step. */
GArray *
piena_history_list_renamed_objects (PienaHistory *history)
{
  const GArray *records = piena_history_get_last_records (history);
  PienaMap *map = piena_history_get_map (history);
  GArray *renamed = g_array_new (FALSE, FALSE, sizeof (PienaRenamedObject));
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) names = NULL;

  g_array_set_clear_func (renamed, clear_renamed);
  for (guint i = 0; records && i < records->len; i++)
    {
      const PienaRecord *record = &g_array_index (records, PienaRecord, i);

      if (record->type != PIENA_RECORD_OBJECT || !g_hash_table_add (seen, GUINT_TO_POINTER (record->id)))
        continue;

      const PienaObject *old = record->state, *object = piena_map_get_object (map, record->id);
      if (!old || !object || !old->name || !*old->name || g_strcmp0 (old->name, object->name) == 0)
        continue;
      names = names ?: piena_map_count_names (map);
      if (g_hash_table_contains (names, old->name))
        continue;

      PienaRenamedObject entry = { object->id, g_strdup (old->name), g_strdup (object->name),
                                   object->name
                                       && GPOINTER_TO_UINT (g_hash_table_lookup (names, object->name)) == 1 };
      g_array_append_val (renamed, entry);
    }
  return renamed;
}

static PienaReferenceAction
rename_reference (PienaReference *reference, gpointer data)
{
  const Following *following = data;

  for (guint i = 0; i < following->renamed->len; i++)
    {
      const PienaRenamedObject *object = &g_array_index (following->renamed, PienaRenamedObject, i);

      if (!g_str_equal (reference->name, object->old_name) || !is_followed (following, reference->map))
        continue;
      reference->type = object->is_unique ? PIENA_REFERENCE_NAME : PIENA_REFERENCE_OBJECT;
      reference->name = object->name;
      reference->id = object->id;
      return PIENA_REFERENCE_CHANGE;
    }
  return PIENA_REFERENCE_KEEP;
}

/* The map's own file gets the names too, so that the files agree whether or not the map is saved. */
static gboolean
give_names (PienaHistory *history, GFile *file, gpointer data, GError **error)
{
  const Following *following = data;

  for (guint i = 0; i < following->renamed->len; i++)
    {
      const PienaRenamedObject *object = &g_array_index (following->renamed, PienaRenamedObject, i);

      piena_edit_rename_object (history, object->id, object->name);
    }
  return TRUE;
}

static gboolean
follow_names (PienaHistory *history, GFile *file, gpointer data, GError **error)
{
  piena_edit_rewrite_references (history, PIENA_REFERENCE_NAME, rename_reference, data);
  return TRUE;
}

void
piena_project_change_rename_objects (PienaProjectChange *change, GFile *file, GArray *objects)
{
  add_following (change, file, give_names, follow_names)->renamed = g_array_ref (objects);
}

void
piena_project_change_follow_names (PienaProjectChange *change, PienaDocument *document, GArray *objects)
{
  piena_project_change_rename_objects (change, piena_document_get_file (document), objects);
  piena_project_change_adopt_step (change, document);
}

/* Cells */

static PienaReferenceAction
shift_reference (PienaReference *reference, gpointer data)
{
  reference->cell = piena_turn_cell (((Following *) data)->turn, reference->cell);
  return is_followed (data, reference->map) ? PIENA_REFERENCE_CHANGE : PIENA_REFERENCE_KEEP;
}

/* The extent is only right for the grid that it was made for, which an unsaved resize may have kept from the
 * file. */
static gboolean
give_extent (PienaHistory *history, GFile *file, gpointer data, GError **error)
{
  const Following *following = data;

  if (!piena_grid_equal (piena_map_get_grid (piena_history_get_map (history)), &following->old_grid))
    return TRUE;
  if (following->turn.quarters)
    piena_edit_turn_map (history, &following->grid, following->turn);
  else
    piena_edit_set_extent (history, &(PienaExtent){ following->grid, following->turn.shift });
  return TRUE;
}

static gboolean
follow_extent (PienaHistory *history, GFile *file, gpointer data, GError **error)
{
  piena_edit_rewrite_references (history, PIENA_REFERENCE_CELL, shift_reference, data);
  return TRUE;
}

static PienaProperty *
shift_default (const PienaValueRewrite *rewrite, const PienaClassField *field, PienaProperty *value)
{
  const Following *following = (const Following *) rewrite;

  if (value->type == PIENA_PROPERTY_CELL && value->integer && is_followed (following, value->file))
    {
      value = piena_property_unshare (value);
      value->cell = piena_turn_cell (following->turn, value->cell);
    }
  return value;
}

void
piena_project_change_follow_cells (PienaProjectChange *change, PienaDocument *document,
                                   const PienaGrid *old_grid, const PienaGrid *grid, PienaTurn turn)
{
  Following *following =
      add_following (change, piena_document_get_file (document), give_extent, follow_extent);

  following->old_grid = *old_grid;
  following->grid = *grid;
  following->turn = turn;
  following->rewrite.item = shift_default;
  rewrite_defaults (change, following);
  piena_project_change_adopt_step (change, document);
}
