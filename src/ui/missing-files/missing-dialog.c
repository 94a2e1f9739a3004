#include "ui/missing-files/missing-dialog.h"

#include "document/missing.h"
#include "edit/palette/art-references.h"
#include "import/import-file.h"
#include "ui/files/files.h"
#include "ui/shell/edits.h"
#include "ui/shell/jobs.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

#define MAX_ROWS 200 /* locating any one finds those that moved with it, listed or not */

#define PIENA_TYPE_MISSING_DIALOG (piena_missing_dialog_get_type ())
G_DECLARE_FINAL_TYPE (PienaMissingDialog, piena_missing_dialog, PIENA, MISSING_DIALOG, PienaDialog)

struct _PienaMissingDialog
{
  PienaDialog parent_instance;
  GtkListBox *list;
  GtkLabel *summary;
  PienaWindow *window; /* unowned: the dialog is destroyed with it */
  PienaPage *page;
};

G_DEFINE_FINAL_TYPE (PienaMissingDialog, piena_missing_dialog, PIENA_TYPE_DIALOG)

/* Listing the files if `lost` is NULL, or else locating it. */
typedef struct
{
  PienaMissingDialog *dialog;
  PienaPage *page;
  PienaMap *map;
  GFile *lost, *found;
  PienaFinds *finds;
  GPtrArray *missing;
} Search;

static Search *
search_new (PienaMissingDialog *dialog, GFile *lost)
{
  Search *search = g_new0 (Search, 1);

  search->dialog = g_object_ref (dialog);
  search->page = g_object_ref (dialog->page);
  search->map = piena_map_copy_references (piena_page_get_map (dialog->page));
  g_set_object (&search->lost, lost);
  return search;
}

static void
search_free (gpointer data)
{
  Search *search = data;

  g_object_unref (search->dialog);
  g_object_unref (search->page);
  g_object_unref (search->map);
  g_clear_object (&search->lost);
  g_clear_object (&search->found);
  g_clear_pointer (&search->finds, piena_finds_free);
  g_clear_pointer (&search->missing, g_ptr_array_unref);
  g_free (search);
}

static gboolean
is_shown (PienaMissingDialog *self)
{
  return self->page && gtk_widget_get_visible (GTK_WIDGET (self));
}

static void refresh (PienaMissingDialog *self);

static void
refresh_if_shown (PienaMissingDialog *self)
{
  if (is_shown (self))
    refresh (self);
}

static gboolean
locate (gpointer data, PienaProgress *progress, GError **error)
{
  Search *search = data;

  search->finds = piena_locate_files (search->map, search->lost, search->found, progress, error);
  return search->finds != NULL;
}

static void
apply_finds (PienaPage *page, gpointer data)
{
  Search *search = data;
  guint count = g_hash_table_size (search->finds->places);
  g_autofree char *text =
      g_strdup_printf (ngettext ("%u file was found.", "%u files were found.", count), count);

  piena_finds_apply (search->finds, piena_page_get_document (page));
  piena_window_say (piena_page_get_window (page), text);

  /* A file that is back in its old place makes no undo step. */
  refresh_if_shown (search->dialog);
}

static void
located (PienaWindow *window, gpointer data, const GError *error)
{
  Search *search = data;

  if (!error)
    {
      piena_page_edit_when_free (search->page, apply_finds, search, search_free);
      return;
    }
  piena_prompt_error (is_shown (search->dialog) ? GTK_WIDGET (search->dialog) : GTK_WIDGET (window),
                      _ ("This file cannot be used"), error);
  search_free (search);
}

static void
chosen (GListModel *files, gpointer data)
{
  Search *search = data;
  GFile *map_file = piena_document_get_file (piena_page_get_document (search->page));
  g_autoptr (GError) error = NULL;

  search->found = files ? g_list_model_get_item (files, 0) : NULL;
  if (!search->found || !is_shown (search->dialog))
    search_free (search);
  else if (piena_file_check_name (search->found, map_file, &error))
    piena_job_run (search->dialog->window, _ ("Looking for files…"), locate, located, search);
  else
    located (search->dialog->window, search, error);
}

static void
ask_for_file (GtkButton *button, gpointer data)
{
  PienaMissingDialog *self = PIENA_MISSING_DIALOG (gtk_widget_get_root (GTK_WIDGET (button)));
  GFile *lost = data;
  g_autofree char *name = piena_file_dup_name (lost);
  g_autofree char *title = g_strdup_printf (_ ("Locate “%s”"), name);
  g_autoptr (GFile) folder = piena_files_dup_folder (self->window);

  piena_prompt_files (GTK_WIDGET (self),
                      &(PienaChoice){ .mode = PIENA_CHOOSE_OPEN, .title = title, .folder = folder }, chosen,
                      search_new (self, lost));
}

static void
release_file (gpointer file, GClosure *closure)
{
  g_object_unref (file);
}

static GtkWidget *
make_label (const char *text)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_START,
                       "max-width-chars", 20, "hexpand", TRUE, NULL);
}

static GtkWidget *
make_row (GFile *file)
{
  g_autofree char *name = piena_file_dup_name (file);
  g_autoptr (GFile) parent = g_file_get_parent (file);
  g_autofree char *folder = g_file_get_parse_name (parent ?: file);
  g_autofree char *action = g_strdup_printf (_ ("Locate “%s”"), name);
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "spacing", 12, "margin-start", 8, "margin-end", 8,
                                 "margin-top", 4, "margin-bottom", 4, NULL);
  GtkWidget *texts = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0), *place = make_label (folder);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", gtk_label_new (_ ("Locate…")), "valign",
                                    GTK_ALIGN_CENTER, "tooltip-text", action, NULL);

  gtk_widget_add_css_class (place, "dim-label");
  gtk_widget_set_tooltip_text (place, folder);
  gtk_box_append (GTK_BOX (texts), make_label (name));
  gtk_box_append (GTK_BOX (texts), place);
  gtk_box_append (GTK_BOX (box), texts);
  gtk_box_append (GTK_BOX (box), button);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, action, -1);
  g_signal_connect_data (button, "clicked", G_CALLBACK (ask_for_file), g_object_ref (file), release_file, 0);
  return g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "activatable", FALSE, "focusable", FALSE, NULL);
}

static gboolean
list_files (gpointer data, PienaProgress *progress, GError **error)
{
  Search *search = data;

  search->missing = piena_list_missing_files (search->map);
  return TRUE;
}

static void
show_files (PienaMissingDialog *self, const GPtrArray *missing)
{
  g_autofree char *text =
      g_strdup_printf (ngettext ("%u file is missing.", "%u files are missing.", missing->len), missing->len);

  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (self->list, 0));)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));
  for (guint i = 0; i < MIN (missing->len, MAX_ROWS); i++)
    gtk_list_box_append (self->list, make_row (missing->pdata[i]));
  gtk_label_set_text (self->summary, text);
}

/* The dialog shows only while there is something to find. */
static void
listed (PienaWindow *window, gpointer data, const GError *error)
{
  Search *search = data;
  PienaMissingDialog *self = search->dialog;

  if (self->page && !error && search->missing->len > 0 && piena_page_is_open (search->page))
    {
      show_files (self, search->missing);
      if (!is_shown (self))
        piena_dialog_present (PIENA_DIALOG (self), GTK_WIDGET (search->page));
    }
  else if (self->page)
    {
      if (!error && !search->missing->len && !is_shown (self))
        piena_window_say (window, _ ("No files are missing."));
      gtk_window_destroy (GTK_WINDOW (self));
    }
  search_free (search);
}

static void
refresh (PienaMissingDialog *self)
{
  piena_job_run (self->window, _ ("Looking for files…"), list_files, listed, search_new (self, NULL));
}

/* A search may hold the dialog for longer than it is open. */
static void
unrealize (GtkWidget *widget)
{
  g_clear_object (&PIENA_MISSING_DIALOG (widget)->page);
  GTK_WIDGET_CLASS (piena_missing_dialog_parent_class)->unrealize (widget);
}

static void
finalize (GObject *object)
{
  g_clear_object (&PIENA_MISSING_DIALOG (object)->page);
  G_OBJECT_CLASS (piena_missing_dialog_parent_class)->finalize (object);
}

static void
piena_missing_dialog_class_init (PienaMissingDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = finalize;
  widget_class->unrealize = unrealize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/piena/Piena/missing-files/missing-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PienaMissingDialog, list);
  gtk_widget_class_bind_template_child (widget_class, PienaMissingDialog, summary);
}

static void
piena_missing_dialog_init (PienaMissingDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
piena_missing_dialog_present (PienaWindow *window, PienaPage *page)
{
  PienaMissingDialog *self = g_object_new (PIENA_TYPE_MISSING_DIALOG, NULL);

  self->window = window;
  self->page = g_object_ref (page);
  g_signal_connect_object (piena_page_get_history (page), "changed", G_CALLBACK (refresh_if_shown), self,
                           G_CONNECT_SWAPPED);
  refresh (self);
}
