#include "ui/tables/csv-import-dialog.h"

#include "base/parallel.h"
#include "formats/files.h"
#include "tables/csv-import.h"
#include "ui/tables/csv-choices.h"
#include "ui/tables/table-edits.h"
#include "ui/tables/text-grid.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/form.h"

#include <glib/gi18n.h>

#define MAX_SENTENCES 100

#define PIENA_TYPE_CSV_IMPORT_DIALOG (piena_csv_import_dialog_get_type ())
G_DECLARE_FINAL_TYPE (PienaCsvImportDialog, piena_csv_import_dialog, PIENA, CSV_IMPORT_DIALOG, PienaDialog)

struct _PienaCsvImportDialog
{
  PienaDialog parent_instance;
  PienaWindow *window;
  PienaInstanceTable *table;
  GFile *file;
  GFileMonitor *monitor;
  char *advice;
  GtkWidget *content, *encoding, *summary, *remarks, *remarks_pane;
  PienaTextGrid *changes;
  PienaProgress *progress;  /* of the latest comparison */
  PienaTableImport *import; /* or NULL */
};

G_DEFINE_FINAL_TYPE (PienaCsvImportDialog, piena_csv_import_dialog, PIENA_TYPE_DIALOG)

typedef struct
{
  PienaInstanceTable *table; /* for its columns */
  GPtrArray *rows;
  char *encoding;
  PienaIo io;
  PienaTableImport *import;
} Comparison;

static void
free_comparison (gpointer data)
{
  g_autofree Comparison *work = data;

  g_clear_pointer (&work->import, piena_table_import_free);
  g_ptr_array_unref (work->rows);
  g_object_unref (work->table);
  g_object_unref (work->io.file);
  g_object_unref (work->io.progress);
  g_free (work->encoding);
}

static gboolean
compare (gpointer data, GError **error)
{
  Comparison *work = data;
  g_autoptr (GBytes) bytes = piena_read_file (work->io.file, NULL, error);

  if (bytes)
    work->import = piena_table_import_new (work->rows, piena_instance_table_get_columns (work->table), bytes,
                                           work->encoding, &work->io, error);
  return work->import != NULL;
}

static void
append_sentences (GString *text, const GPtrArray *sentences)
{
  guint n_more = sentences->len - MIN (sentences->len, MAX_SENTENCES);

  for (guint i = 0; i < sentences->len - n_more; i++)
    g_string_append_printf (text, "%s\n", (char *) sentences->pdata[i]);
  if (n_more == 0)
    return;
  g_string_append_printf (text, ngettext ("There is %u more.", "There are %u more.", n_more), n_more);
  g_string_append_c (text, '\n');
}

static char *
summarize (PienaCsvImportDialog *self)
{
  const PienaTableImport *import = self->import;
  g_autoptr (GPtrArray) files = piena_cell_edits_list_files (import->edits);

  if (import->errors->len > 0)
    return g_strdup_printf (ngettext ("Nothing can be imported until %u error is mended.",
                                      "Nothing can be imported until %u errors are mended.",
                                      import->errors->len),
                            import->errors->len);
  if (import->edits->len == 0)
    return g_strdup (_ ("The file changes nothing: the objects have these values already."));

  GString *text = g_string_new (NULL);
  g_string_append_printf (text,
                          ngettext ("%u object will change.", "%u objects will change.", import->n_objects),
                          import->n_objects);
  if (piena_table_edits_write_files (self->window, import->edits))
    {
      g_string_append_c (text, ' ');
      g_string_append_printf (text,
                              ngettext ("The file of %u map will be written.",
                                        "The files of %u maps will be written.", files->len),
                              files->len);
    }
  return g_string_free (text, FALSE);
}

static void
show_import (PienaCsvImportDialog *self)
{
  const PienaTableImport *import = self->import;
  g_autoptr (GString) remarks = g_string_new (NULL);
  g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  g_autofree char *summary = summarize (self);
  gboolean is_good = import->errors->len == 0;

  append_sentences (remarks, import->errors);
  append_sentences (remarks, import->warnings);
  if (!is_good && self->advice)
    g_string_append (remarks, self->advice);
  for (guint i = 0; is_good && i < import->edits->len; i++)
    {
      const PienaCellEdit *edit = &g_array_index (import->edits, PienaCellEdit, i);

      g_ptr_array_add (rows,
                       g_strdupv ((char *[]){ edit->object, edit->column, edit->before, edit->after, NULL }));
    }
  piena_text_grid_show (
      self->changes, (const char *[]){ _ ("Object"), _ ("Column"), _ ("Before"), _ ("After"), NULL }, rows);
  gtk_label_set_text (GTK_LABEL (self->summary), summary);
  gtk_widget_set_css_classes (self->summary, (const char *[]){ "heading", is_good ? NULL : "error", NULL });
  gtk_label_set_text (GTK_LABEL (self->remarks), g_strchomp (remarks->str));
  g_object_set (self->remarks_pane, "visible", *remarks->str != '\0', "vexpand", rows->len == 0, NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->changes), rows->len > 0);
  g_object_set (self, "can-accept", rows->len > 0, NULL);
  if (rows->len > 0)
    gtk_widget_grab_focus (gtk_window_get_default_widget (GTK_WINDOW (self)));
}

static void
end_comparison (GObject *source, GAsyncResult *result, gpointer data)
{
  PienaCsvImportDialog *self = PIENA_CSV_IMPORT_DIALOG (source);
  Comparison *work = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;

  g_task_propagate_boolean (G_TASK (result), &error);
  if (work->io.progress != self->progress)
    return;
  if (error)
    {
      gtk_label_set_text (GTK_LABEL (self->summary), error->message);
      return;
    }
  g_clear_pointer (&self->import, piena_table_import_free);
  self->import = g_steal_pointer (&work->import);
  show_import (self);
}

static void
cancel_comparison (PienaCsvImportDialog *self)
{
  g_cancellable_cancel (piena_progress_get_cancellable (self->progress));
  g_clear_object (&self->progress);
}

static void
start_comparison (PienaCsvImportDialog *self)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, end_comparison, NULL);
  g_autoptr (GPtrArray) rows = piena_instance_table_list_all (self->table);
  Comparison *work = g_new0 (Comparison, 1);

  cancel_comparison (self);
  self->progress = piena_progress_new ();
  work->table = g_object_ref (self->table);
  work->rows = piena_instances_snapshot (rows);
  work->encoding = g_strdup (piena_encoding_choice_get (self->encoding));
  work->io = (PienaIo){ .file = g_object_ref (self->file), .progress = g_object_ref (self->progress) };
  g_task_set_task_data (task, work, free_comparison);
  piena_task_run (task, compare);
  gtk_label_set_text (GTK_LABEL (self->summary), _ ("Comparing the file with the table…"));
  g_object_set (self, "can-accept", FALSE, NULL);
}

/* Errors are mended in the spreadsheet while the dialog waits. */
static void
follow_file (PienaCsvImportDialog *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
  if (event == G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT && self->progress)
    start_comparison (self);
}

static void
piena_csv_import_dialog_accepted (PienaDialog *dialog)
{
  PienaCsvImportDialog *self = PIENA_CSV_IMPORT_DIALOG (dialog);

  piena_table_edits_apply (self->window, self->import->edits, _ ("Import CSV"));
}

static void
piena_csv_import_dialog_unrealize (GtkWidget *widget)
{
  cancel_comparison (PIENA_CSV_IMPORT_DIALOG (widget));
  GTK_WIDGET_CLASS (piena_csv_import_dialog_parent_class)->unrealize (widget);
}

static void
piena_csv_import_dialog_finalize (GObject *object)
{
  PienaCsvImportDialog *self = PIENA_CSV_IMPORT_DIALOG (object);

  g_clear_pointer (&self->import, piena_table_import_free);
  g_clear_object (&self->monitor);
  g_clear_object (&self->file);
  g_object_unref (self->table);
  g_free (self->advice);
  G_OBJECT_CLASS (piena_csv_import_dialog_parent_class)->finalize (object);
}

static void
piena_csv_import_dialog_class_init (PienaCsvImportDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = piena_csv_import_dialog_finalize;
  widget_class->unrealize = piena_csv_import_dialog_unrealize;
  PIENA_DIALOG_CLASS (klass)->accepted = piena_csv_import_dialog_accepted;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/piena/Piena/tables/csv-import-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PienaCsvImportDialog, content);
  gtk_widget_class_bind_template_child (widget_class, PienaCsvImportDialog, summary);
  gtk_widget_class_bind_template_child (widget_class, PienaCsvImportDialog, remarks);
  gtk_widget_class_bind_template_child (widget_class, PienaCsvImportDialog, remarks_pane);
}

static void
piena_csv_import_dialog_init (PienaCsvImportDialog *self)
{
  PienaForm *form = piena_form_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  self->encoding = piena_form_add (form, _ ("Encoding"), _ ("How the spreadsheet saved the file’s text"),
                                   piena_encoding_choice_new (NULL));
  self->changes = piena_text_grid_new (_ ("Changes"));
  gtk_box_prepend (GTK_BOX (self->content), GTK_WIDGET (form));
  gtk_box_append (GTK_BOX (self->content), GTK_WIDGET (self->changes));
  g_signal_connect_swapped (self->encoding, "notify::selected", G_CALLBACK (start_comparison), self);
}

static void
present (GListModel *files, gpointer data)
{
  PienaCsvImportDialog *self = data;

  if (!files)
    {
      gtk_window_destroy (GTK_WINDOW (self));
      return;
    }
  self->file = g_list_model_get_item (files, 0);
  self->monitor = g_file_monitor_file (self->file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (self->monitor)
    g_signal_connect_object (self->monitor, "changed", G_CALLBACK (follow_file), self, G_CONNECT_SWAPPED);
  start_comparison (self);
  piena_dialog_present (PIENA_DIALOG (self), GTK_WIDGET (self->window));
}

void
piena_csv_import_dialog_show (PienaWindow *window, PienaInstanceTable *table, const char *advice)
{
  PienaCsvImportDialog *self = g_object_new (PIENA_TYPE_CSV_IMPORT_DIALOG, NULL);
  GFile *base = piena_instance_table_get_base (table);
  g_autoptr (GFile) folder = base ? g_file_get_parent (base) : NULL;

  self->window = window;
  self->table = g_object_ref (table);
  self->advice = g_strdup (advice);
  piena_choose_csv_file (GTK_WIDGET (window), _ ("Choose a CSV File"), folder, present, self);
}
