#include "ui/tables/lookup-form.h"

#include "base/parallel.h"
#include "formats/csv/lookup-table.h"
#include "ui/tables/csv-choices.h"
#include "ui/tables/text-grid.h"
#include "ui/widgets/form.h"

#include <glib/gi18n.h>

struct _PienaLookupForm
{
  GtkBox parent_instance;
  GtkWidget *name, *file, *encoding, *id_column, *label_column, *status;
  gulong id_handler, label_handler; /* blocked while the lists are filled */
  PienaTextGrid *preview;
  GFile *folder;
  GFileMonitor *monitor;
  PienaLookupTable *table; /* not shared */
  GTask *reading;          /* the latest, unowned; or NULL */
};

G_DEFINE_FINAL_TYPE (PienaLookupForm, piena_lookup_form, GTK_TYPE_BOX)

static void
free_reading (gpointer table)
{
  piena_lookup_table_unref (*(PienaLookupTable **) table);
  g_free (table);
}

static void
replace_by_read (PienaLookupTable **table)
{
  g_autoptr (PienaLookupTable) old = *table;

  *table = piena_lookup_table_read (old);
}

/* The first of the @usual names that is a column other than @taken, or else the first other column. */
static char *
propose_column (GStrv columns, const char *const *usual, const char *taken)
{
  for (; *usual; usual++)
    {
      int found = piena_columns_find ((const char *const *) columns, *usual);

      if (found >= 0 && g_strcmp0 (columns[found], taken) != 0)
        return g_strdup (columns[found]);
    }
  return g_strdup (columns[g_strcmp0 (columns[0], taken) == 0 && columns[1]]);
}

/* Columns that are not chosen yet, or that the file lacks, are proposed. */
static gboolean
read_table (gpointer data, GError **error)
{
  replace_by_read (data);

  PienaLookupTable *table = *(PienaLookupTable **) data;
  gboolean has_id = table->id_column && piena_lookup_table_get_id_column (table) >= 0;
  gboolean has_label = table->label_column && piena_lookup_table_get_label_column (table) >= 0;
  if (!table->columns || (has_id && has_label))
    return TRUE;
  if (!has_id)
    {
      g_free (table->id_column);
      table->id_column =
          propose_column (table->columns, (const char *const[]){ "id", "key", "编号", NULL }, NULL);
    }
  if (!has_label)
    {
      g_free (table->label_column);
      table->label_column = propose_column (
          table->columns, (const char *const[]){ "name", "label", "title", "名称", "名字", NULL },
          table->id_column);
    }
  replace_by_read (data);
  return TRUE;
}

static void
show_columns (GtkWidget *choice, gulong handler, GStrv columns, int selected)
{
  GtkStringList *list = GTK_STRING_LIST (gtk_drop_down_get_model (GTK_DROP_DOWN (choice)));

  g_signal_handler_block (choice, handler);
  gtk_string_list_splice (list, 0, g_list_model_get_n_items (G_LIST_MODEL (list)),
                          (const char *const *) columns);
  gtk_drop_down_set_selected (GTK_DROP_DOWN (choice), (guint) selected);
  gtk_widget_set_sensitive (choice, columns != NULL);
  g_signal_handler_unblock (choice, handler);
}

static void
show_table (GObject *source, GAsyncResult *result, gpointer data)
{
  PienaLookupForm *self = PIENA_LOOKUP_FORM (source);

  if (G_TASK (result) != self->reading)
    return;

  PienaLookupTable *table = piena_lookup_table_copy (
      *(PienaLookupTable **) g_task_get_task_data (g_steal_pointer (&self->reading)));
  g_free (table->name);
  table->name = g_steal_pointer (&self->table->name);
  piena_lookup_table_unref (self->table);
  self->table = table;

  guint count = table->rows ? table->rows->len : 0;
  g_autofree char *text = g_strdup_printf (ngettext ("%u row", "%u rows", count), count);
  gtk_label_set_text (GTK_LABEL (self->status), table->fault ?: text);
  gtk_widget_set_css_classes (self->status, (const char *[]){ !table->fault ? "dim-label"
                                                              : table->rows ? "warning"
                                                                            : "error",
                                                              NULL });
  show_columns (self->id_column, self->id_handler, table->columns, piena_lookup_table_get_id_column (table));
  show_columns (self->label_column, self->label_handler, table->columns,
                piena_lookup_table_get_label_column (table));
  piena_text_grid_show (self->preview, (const char *const *) table->columns, table->rows);
  g_signal_emit_by_name (self, "changed");
}

static void
start_reading (PienaLookupForm *self)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, show_table, NULL);
  PienaLookupTable *copy = piena_lookup_table_copy (self->table);

  g_clear_pointer (&self->table->rows, g_ptr_array_unref);
  g_task_set_task_data (task, g_memdup2 (&copy, sizeof (gpointer)), free_reading);
  self->reading = task;
  piena_task_run (task, read_table);
  g_signal_emit_by_name (self, "changed");
}

static void
set_text (char **member, const char *text)
{
  g_free (*member);
  *member = g_strdup (text);
}

static void
take_name (PienaLookupForm *self)
{
  set_text (&self->table->name, gtk_editable_get_text (GTK_EDITABLE (self->name)));
  g_strstrip (self->table->name);
  g_signal_emit_by_name (self, "changed");
}

static void
take_choice (PienaLookupForm *self, GParamSpec *pspec, GtkWidget *choice)
{
  GtkStringObject *item = gtk_drop_down_get_selected_item (GTK_DROP_DOWN (choice));

  if (choice == self->encoding)
    set_text (&self->table->encoding, piena_encoding_choice_get (choice));
  else if (item)
    set_text (choice == self->id_column ? &self->table->id_column : &self->table->label_column,
              gtk_string_object_get_string (item));
  start_reading (self);
}

static void
follow_file (PienaLookupForm *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
  if (event == G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT && self->monitor)
    start_reading (self);
}

static void
show_file (PienaLookupForm *self)
{
  GFile *file = self->table->file;
  g_autofree char *path =
      file ? g_file_get_relative_path (self->folder, file) ?: g_file_get_parse_name (file) : NULL;
  g_autofree char *shown = g_utf8_make_valid (path ?: "", -1);

  gtk_label_set_text (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (self->file))), shown);
  g_clear_object (&self->monitor);
  self->monitor = file ? g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL) : NULL;
  if (self->monitor)
    g_signal_connect_object (self->monitor, "changed", G_CALLBACK (follow_file), self, G_CONNECT_SWAPPED);
  start_reading (self);
}

static void
take_file (GListModel *files, gpointer data)
{
  g_autoptr (PienaLookupForm) self = data;

  if (!files || !gtk_widget_get_root (GTK_WIDGET (self)))
    return;
  g_clear_object (&self->table->file);
  self->table->file = g_list_model_get_item (files, 0);
  show_file (self);
}

static void
choose_file (PienaLookupForm *self)
{
  g_autoptr (GFile) folder = self->table->file ? g_file_get_parent (self->table->file) : NULL;

  piena_choose_csv_file (GTK_WIDGET (self), _ ("Choose a CSV File"), folder ?: self->folder, take_file,
                         g_object_ref (self));
}

static void
piena_lookup_form_unroot (GtkWidget *widget)
{
  PIENA_LOOKUP_FORM (widget)->reading = NULL;
  g_clear_object (&PIENA_LOOKUP_FORM (widget)->monitor);
  GTK_WIDGET_CLASS (piena_lookup_form_parent_class)->unroot (widget);
}

static void
piena_lookup_form_finalize (GObject *object)
{
  piena_lookup_table_unref (PIENA_LOOKUP_FORM (object)->table);
  g_object_unref (PIENA_LOOKUP_FORM (object)->folder);
  G_OBJECT_CLASS (piena_lookup_form_parent_class)->finalize (object);
}

static void
piena_lookup_form_class_init (PienaLookupFormClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_lookup_form_finalize;
  GTK_WIDGET_CLASS (klass)->unroot = piena_lookup_form_unroot;
  g_signal_new ("changed", PIENA_TYPE_LOOKUP_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
piena_lookup_form_init (PienaLookupForm *self)
{
}

PienaLookupForm *
piena_lookup_form_new (const PienaLookupTable *table, GFile *folder)
{
  PienaLookupForm *self =
      g_object_new (PIENA_TYPE_LOOKUP_FORM, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 8, NULL);
  PienaForm *form = piena_form_new ();
  GtkWidget *path = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_START, NULL);
  const char *const none[] = { NULL };

  self->table = piena_lookup_table_copy (table);
  self->folder = g_object_ref (folder);

  /* A table without chosen columns goes by their positions, and its ids must stay the same. */
  for (int i = 0; table->rows && i < 2; i++)
    {
      int position =
          i ? piena_lookup_table_get_label_column (table) : piena_lookup_table_get_id_column (table);

      set_text (i ? &self->table->label_column : &self->table->id_column,
                position < 0 ? NULL : table->columns[position]);
    }
  self->name =
      piena_form_add (form, _ ("Name"), _ ("What the fields of classes call the table"),
                      g_object_new (GTK_TYPE_ENTRY, "text", table->name, "activates-default", TRUE, NULL));
  self->file = piena_form_add (form, _ ("File"), _ ("The CSV file. The table follows it when it changes"),
                               g_object_new (GTK_TYPE_BUTTON, "child", path, NULL));
  self->encoding = piena_form_add (form, _ ("Encoding"), _ ("How the spreadsheet saved the file’s text"),
                                   piena_encoding_choice_new (table->encoding));
  self->id_column =
      piena_form_add (form, _ ("Id column"), _ ("What maps store for a row. It should never change"),
                      piena_choice_new (none, 0));
  self->label_column =
      piena_form_add (form, _ ("Label column"), _ ("What you pick a row by"), piena_choice_new (none, 0));
  self->status = piena_note_new (NULL);
  self->preview = piena_text_grid_new (_ ("Rows of the file"));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (form));
  gtk_box_append (GTK_BOX (self), self->status);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->preview));
  g_signal_connect_swapped (self->name, "changed", G_CALLBACK (take_name), self);
  g_signal_connect_swapped (self->file, "clicked", G_CALLBACK (choose_file), self);
  g_signal_connect_swapped (self->encoding, "notify::selected", G_CALLBACK (take_choice), self);
  self->id_handler =
      g_signal_connect_swapped (self->id_column, "notify::selected", G_CALLBACK (take_choice), self);
  self->label_handler =
      g_signal_connect_swapped (self->label_column, "notify::selected", G_CALLBACK (take_choice), self);
  show_file (self);
  return self;
}

const PienaLookupTable *
piena_lookup_form_get_table (PienaLookupForm *self)
{
  return self->table;
}
