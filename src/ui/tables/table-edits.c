#include "ui/tables/table-edits.h"

#include "project/change/map-changes.h"
#include "ui/refactor/apply.h"
#include "ui/shell/edits.h"

#include <langinfo.h>

static gboolean
edit_map (PienaHistory *history, GFile *file, gpointer edits, GError **error)
{
  piena_cell_edits_apply (edits, history, file);
  return TRUE;
}

/* Other maps may aim at an object by its name. A trial on a copy tells which names they must follow. Returns
 * whether there are any. */
static gboolean
follow_names (PienaProjectChange *change, const GArray *edits, GFile *file)
{
  for (guint i = 0; i < edits->len; i++)
    {
      const PienaCellEdit *edit = &g_array_index (edits, PienaCellEdit, i);

      if (edit->path || edit->file != file)
        continue;

      g_autoptr (PienaMap) map = piena_map_copy (edit->snapshot);
      g_autoptr (PienaHistory) trial = piena_history_new (map);
      piena_history_begin (trial, "");
      piena_cell_edits_apply (edits, trial, file);
      piena_history_commit (trial);

      g_autoptr (GArray) renamed = piena_history_list_renamed_objects (trial);
      if (renamed->len > 0)
        piena_project_change_rename_objects (change, file, renamed);
      return renamed->len > 0;
    }
  return FALSE;
}

gboolean
piena_table_is_current_map (PienaWindow *window, GFile *file)
{
  PienaPage *page = piena_window_get_page (window);
  GFile *current = page ? piena_document_get_file (piena_page_get_document (page)) : NULL;

  return page && (file && current ? g_file_equal (file, current) : file == current);
}

gboolean
piena_table_edits_write_files (PienaWindow *window, const GArray *edits)
{
  g_autoptr (GPtrArray) files = piena_cell_edits_list_files (edits);

  return files->len > 1 || (files->len == 1 && !piena_table_is_current_map (window, files->pdata[0]));
}

void
piena_table_edits_apply (PienaWindow *window, GArray *edits, const char *label)
{
  g_autoptr (GPtrArray) files = piena_cell_edits_list_files (edits);

  if (files->len == 0)
    return;
  if (!piena_table_edits_write_files (window, edits))
    {
      PienaHistory *history =
          piena_page_open_edit (piena_window_get_page (window), label, PIENA_INTERRUPTING);

      if (!history)
        return;
      piena_cell_edits_apply (edits, history, files->pdata[0]);
      piena_history_commit (history);
      return;
    }

  g_autoptr (PienaProject) project = files->pdata[0] ? piena_project_find (files->pdata[0]) : NULL;
  if (!project)
    return;

  PienaProjectChange *change = piena_project_change_new (project, label);
  for (guint i = 0; i < files->len; i++)
    piena_project_change_add_edit (change, files->pdata[i], edit_map, g_array_ref (edits),
                                   (GDestroyNotify) g_array_unref);

  gboolean may_reach_others = FALSE;
  for (guint i = 0; i < files->len; i++)
    may_reach_others |= follow_names (change, edits, files->pdata[i]);
  if (may_reach_others)
    piena_refactor_apply (window, NULL, change, NULL, NULL);
  else
    piena_refactor_apply_at_once (window, change, NULL, NULL);
}

PienaDecimalMark
piena_decimal_mark_of_locale (void)
{
  return *nl_langinfo (RADIXCHAR) == ',' ? PIENA_DECIMAL_LIKELY_COMMA : PIENA_DECIMAL_LIKELY_POINT;
}
