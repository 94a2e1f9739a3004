#include "ui/tables/csv-saving.h"

#include "formats/files.h"
#include "tables/csv-export.h"
#include "ui/shell/jobs.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

typedef struct
{
  PienaWindow *window;
  PienaInstanceTable *table; /* for its columns */
  GPtrArray *rows;
  char separator;
  GFile *file;
} Export;

static void
free_export (Export *self)
{
  g_ptr_array_unref (self->rows);
  g_object_unref (self->table);
  g_clear_object (&self->file);
  g_free (self);
}

static gboolean
write_rows (gpointer data, PienaProgress *progress, GError **error)
{
  Export *self = data;
  g_autoptr (GBytes) bytes =
      piena_instances_write_csv (self->rows, piena_instance_table_get_columns (self->table), self->separator);

  return piena_progress_step (progress, 0.9, error) && piena_write_file (self->file, bytes, error);
}

static void
end_export (PienaWindow *window, gpointer data, const GError *error)
{
  Export *self = data;
  g_autofree char *place = g_file_get_parse_name (self->file);
  g_autofree char *text =
      g_strdup_printf (ngettext ("Exported %u row to %s.", "Exported %u rows to %s.", self->rows->len),
                       self->rows->len, place);

  if (error)
    piena_prompt_error (GTK_WIDGET (window), _ ("The table could not be exported"), error);
  else
    piena_window_say (window, text);
  free_export (self);
}

static void
start_export (GListModel *files, gpointer data)
{
  Export *self = data;

  self->file = files ? g_list_model_get_item (files, 0) : NULL;
  if (self->file)
    piena_job_run (self->window, _ ("Exporting the table…"), write_rows, end_export, self);
  else
    free_export (self);
}

void
piena_table_save_csv (PienaWindow *window, PienaInstanceTable *table, char separator)
{
  GFile *base = piena_instance_table_get_base (table);
  g_autoptr (GFile) folder = base ? g_file_get_parent (base) : NULL;
  /* The class's name alone may well be that of a lookup table's file. */
  g_autofree char *name =
      g_strdelimit (g_strconcat (piena_instance_table_get_class (table), "-objects.csv", NULL), "/", '-');
  PienaChoice choice = { PIENA_CHOOSE_SAVE, _ ("Export CSV"), folder, name, .extension = ".csv" };
  Export *self = g_new0 (Export, 1);

  *self = (Export){ window, g_object_ref (table),
                    piena_instances_snapshot (piena_instance_table_get_rows (table)), separator, NULL };
  choice.filters[0] = piena_filter_new (_ ("CSV files"), (const char *const[]){ ".csv", NULL });
  piena_prompt_files (GTK_WIDGET (window), &choice, start_export, self);
}
