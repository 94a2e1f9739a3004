#include "merge/settle.h"

#include "edit/map/extent.h"
#include "edit/map/replace.h"
#include "merge/flat-map.h"
#include "merge/patch.h"
#include "model/field-conflicts.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static gboolean
removes_layer (const PienaFieldChange *change)
{
  return g_strv_length (change->path) == 2 && g_str_equal (change->path[0], "layers") && !change->other;
}

/* NULL if a change has lost its place. */
static char *
patch_all (PienaTextSpan whole, gboolean is_map, const GPtrArray *changes, const char *earlier)
{
  g_autofree char *text = is_map ? NULL : piena_text_dup (whole);
  gboolean drops = FALSE;

  if (is_map)
    piena_flatten_maps (&whole, 1, &text, NULL);
  for (guint i = 0; text && i < changes->len; i++)
    {
      g_autofree char *before = text;

      text = piena_patch_text (piena_text_of (before), changes->pdata[i]);
      drops |= removes_layer (changes->pdata[i]);
    }
  return text && is_map ? piena_nest_map (piena_text_of (text), piena_text_of (earlier), drops, NULL)
                        : g_steal_pointer (&text);
}

/* Reads into @result what @version is after the PienaFieldChanges. */
static gboolean
read_patched (PienaFileVersion *result, const PienaFileVersion *version, const GPtrArray *changes,
              const char *earlier, GFile *file, GError **error)
{
  const PienaIo io = { .file = file };
  g_autoptr (GBytes) spelled = piena_version_spell (version, &io, error);

  if (!spelled)
    return FALSE;

  char *text = patch_all (piena_text_of_bytes (spelled), version->type == PIENA_FILE_MAP, changes, earlier);
  if (!text)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                           _ ("The thing or layer that this belongs to has been removed."));
      return FALSE;
    }

  g_autoptr (GBytes) bytes = g_bytes_new_take (text, strlen (text));
  if (!piena_version_read (result, bytes, &io, error))
    return FALSE;
  if (result->map)
    piena_map_adopt_origins (result->map, version->map);
  return TRUE;
}

static gboolean
changes_entry (const GPtrArray *changes, PienaPalette *palette)
{
  for (guint i = 0; i < changes->len; i++)
    {
      GStrv path = ((PienaFieldChange *) changes->pdata[i])->path;

      if (g_strcmp0 (path[0], "palettes") == 0 && g_strcmp0 (path[1], piena_palette_get_key (palette)) == 0)
        return TRUE;
    }
  return FALSE;
}

/* Reading took the shared palettes from their files, and the open map's may have unsaved edits. */
static void
keep_shared_palettes (PienaMap *read, PienaMap *open, const GPtrArray *changes)
{
  g_autoptr (PienaHistory) history = piena_history_new (read);
  PienaPalette *palette;

  piena_history_begin (history, "");
  for (guint i = 0; (palette = piena_map_get_nth_palette (open, i)); i++)
    {
      PienaPalette *stale = piena_map_find_palette (read, piena_palette_get_key (palette));

      if (stale && piena_palette_get_info (palette)->source && !changes_entry (changes, palette))
        piena_edit_replace_palette (history, stale, palette);
    }
  piena_history_commit (history);
}

static gboolean
change_map (PienaHistory *history, const GPtrArray *changes, const char *earlier, GFile *file, GError **error)
{
  PienaMap *map = piena_history_get_map (history);
  g_auto (PienaFileVersion) result = { 0 };

  piena_history_derive (history);
  if (!read_patched (&result, &(PienaFileVersion){ PIENA_FILE_MAP, .map = map }, changes, earlier, file,
                     error))
    return FALSE;
  keep_shared_palettes (result.map, map, changes);
  return piena_edit_replace_map (history, result.map)
         || piena_io_fail (&(PienaIo){ .file = file }, error, PIENA_FORMAT_ERROR_LIMIT, 0,
                           _ ("The open map can take no more palettes. Close it, and open the file again."));
}

static gboolean
change_palette (PienaHistory *history, PienaPalette *palette, const GPtrArray *changes, GError **error)
{
  const PienaPaletteInfo *old = piena_palette_get_info (palette);
  g_autoptr (PienaMap) holder = piena_map_new (piena_map_get_grid (piena_history_get_map (history)));
  g_autoptr (PienaPalette) copy = piena_palette_copy (palette, "a");
  g_auto (PienaFileVersion) result = { 0 };

  g_clear_object (&piena_palette_get_info (copy)->source);
  piena_map_insert_palette (holder, -1, copy);
  if (!read_patched (&result, &(PienaFileVersion){ PIENA_FILE_PALETTE, .map = holder }, changes, NULL,
                     old->source, error))
    return FALSE;

  PienaPalette *changed = piena_map_get_nth_palette (result.map, 0);
  g_set_object (&piena_palette_get_info (changed)->source, old->source);
  piena_palette_get_info (changed)->reference_extra = piena_extra_ref (old->reference_extra);
  piena_edit_replace_palette (history, palette, changed);
  return TRUE;
}

/* Takes the conflicts of one file off its *@extra, and returns them as changes. */
static GPtrArray *
take_conflicts (GVariant **extra, const GArray *conflicts, guint palette, gboolean is_in_project)
{
  GPtrArray *changes = piena_field_changes_new ();

  for (guint i = 0; i < conflicts->len; i++)
    {
      const PienaFieldConflict *conflict = &g_array_index (conflicts, PienaFieldConflict, i);

      if (conflict->palette != palette || conflict->is_in_project != is_in_project)
        continue;
      piena_extra_remove_conflict (extra, conflict->record);
      g_ptr_array_add (changes, piena_field_change_new_from_record (conflict->record));
    }
  return changes;
}

gboolean
piena_edit_settle_fields (PienaHistory *history, const GArray *conflicts, gboolean takes_theirs, GFile *file,
                          GError **error)
{
  PienaMap *map = piena_history_get_map (history);
  PienaPalette *palette;

  for (guint i = 0; (palette = piena_map_get_nth_palette (map, i)); i++)
    {
      g_autoptr (PienaPaletteInfo) info = piena_palette_info_copy (piena_palette_get_info (palette));
      g_autoptr (GPtrArray) changes =
          take_conflicts (&info->extra, conflicts, piena_palette_get_slot (palette), FALSE);

      if (changes->len > 0)
        piena_edit_set_palette_info (history, palette, g_steal_pointer (&info));
      if (changes->len > 0 && takes_theirs && !change_palette (history, palette, changes, error))
        return FALSE;
    }

  g_autoptr (PienaMapInfo) info = piena_map_info_copy (piena_map_get_info (map));
  g_autoptr (GPtrArray) changes = take_conflicts (&info->extra, conflicts, 0, FALSE);
  if (changes->len == 0)
    return TRUE;
  piena_edit_set_map_info (history, g_steal_pointer (&info));
  return !takes_theirs || change_map (history, changes, NULL, file, error);
}

PienaDefinitions *
piena_definitions_settle (const PienaDefinitions *definitions, const GArray *conflicts, gboolean takes_theirs,
                          GFile *file, GError **error)
{
  g_auto (PienaFileVersion)
      ours = { PIENA_FILE_PROJECT, .definitions = piena_definitions_copy (definitions) };
  g_auto (PienaFileVersion) result = { 0 };
  g_autoptr (GPtrArray) changes = take_conflicts (&ours.definitions->extra, conflicts, 0, TRUE);

  if (!takes_theirs)
    return g_steal_pointer (&ours.definitions);
  return read_patched (&result, &ours, changes, NULL, file, error) ? g_steal_pointer (&result.definitions)
                                                                   : NULL;
}

gboolean
piena_edit_take_back (PienaHistory *history, const PienaComparison *comparison,
                      const PienaDifference *difference, GFile *file, GError **error)
{
  g_autoptr (GPtrArray) changes = g_ptr_array_new ();
  PienaCell shift = comparison->shift;

  if (g_str_equal (difference->change->path[0], "grid") && (shift.pie || shift.na))
    {
      piena_edit_set_extent (history, &(PienaExtent){ *piena_map_get_grid (comparison->old_map),
                                                      PIENA_CELL (-shift.pie, -shift.na) });
      return TRUE;
    }
  g_ptr_array_add (changes, difference->change);
  return change_map (history, changes, comparison->old_flat, file, error);
}
