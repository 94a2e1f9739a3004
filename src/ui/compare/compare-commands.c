#include "ui/compare/compare-commands.h"

#include "formats/files.h"
#include "merge/git.h"
#include "ui/compare/changes-panel.h"
#include "ui/compare/page-comparison.h"
#include "ui/files/files.h"
#include "ui/shell/commands.h"
#include "ui/shell/jobs.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

/* The old version on its way from a file or a commit. */
typedef struct
{
  PienaPage *page;
  GFile *file;
  char *commit, *path; /* NULL for the file as it is */
  char *title;
  PienaDefinitions *definitions;
  PienaFileVersion version;
  GPtrArray *commits; /* to choose from */
} Source;

static GFile *
get_file (PienaPage *page)
{
  return piena_document_get_file (piena_page_get_document (page));
}

static Source *
source_new (PienaPage *page, GFile *file)
{
  Source source = { g_object_ref (page), g_object_ref (file), .title = piena_file_dup_name (file),
                    .definitions =
                        piena_definitions_ref (piena_map_get_definitions (piena_page_get_map (page))) };

  return g_memdup2 (&source, sizeof source);
}

static void
source_free (Source *source)
{
  g_object_unref (source->page);
  g_object_unref (source->file);
  g_free (source->commit);
  g_free (source->path);
  g_free (source->title);
  piena_definitions_unref (source->definitions);
  piena_version_clear (&source->version);
  g_clear_pointer (&source->commits, g_ptr_array_unref);
  g_free (source);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Source, source_free)

static gboolean
read_source (gpointer data, PienaProgress *progress, GError **error)
{
  Source *source = data;
  const PienaIo io = { source->file, progress, .definitions = source->definitions };
  g_autoptr (GBytes) bytes = source->commit
                                 ? piena_git_read_commit (source->file, source->commit, source->path, error)
                                 : piena_read_file (source->file, NULL, error);

  if (!bytes || !piena_version_read (&source->version, bytes, &io, error))
    return FALSE;
  return source->version.type == PIENA_FILE_MAP
         || piena_io_fail (&io, error, PIENA_FORMAT_ERROR_UNSUPPORTED, 0,
                           _ ("This is not a Piena, Tiled or Flare map."));
}

static void
source_read (PienaWindow *window, gpointer data, const GError *error)
{
  g_autoptr (Source) source = data;

  if (!piena_page_is_open (source->page))
    return;
  if (error)
    return piena_prompt_error (GTK_WIDGET (source->page), _ ("The old version cannot be read"), error);
  piena_page_comparison_start (source->page, source->version.map, source->title);
  piena_changes_panel_show (window);
  piena_commands_update (window);
}

/* Takes @source. */
static void
compare_with (Source *source)
{
  piena_job_run (piena_page_get_window (source->page), _ ("Reading the old version…"), read_source,
                 source_read, source);
}

static void
compare_saved (PienaWindow *window, PienaPage *page)
{
  compare_with (source_new (page, get_file (page)));
}

static void
file_chosen (GListModel *files, gpointer data)
{
  g_autoptr (PienaPage) page = data;
  g_autoptr (GFile) file = files ? g_list_model_get_item (files, 0) : NULL;

  if (file && piena_page_is_open (page))
    compare_with (source_new (page, file));
}

static void
compare_file (PienaWindow *window, PienaPage *page)
{
  g_autoptr (GFile) folder = piena_files_dup_folder (window);
  PienaChoice choice = { PIENA_CHOOSE_OPEN, _ ("Compare With"), folder,
                         .filters = { piena_files_make_filter () } };

  piena_prompt_files (GTK_WIDGET (page), &choice, file_chosen, g_object_ref (page));
}

typedef struct
{
  Source *listed;
  GtkListBox *list;
} CommitChoice;

static void
free_commit_choice (gpointer data, GClosure *closure)
{
  source_free (((CommitChoice *) data)->listed);
  g_free (data);
}

static void
commit_chosen (PienaDialog *dialog, const CommitChoice *choice)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row (choice->list);
  const PienaGitCommit *commit = choice->listed->commits->pdata[row ? gtk_list_box_row_get_index (row) : 0];
  Source *source = source_new (choice->listed->page, choice->listed->file);

  source->commit = g_strdup (commit->id);
  source->path = g_strdup (commit->path);
  g_free (source->title);
  source->title = g_strdup (commit->subject);
  compare_with (source);
}

static GtkWidget *
make_commit_row (const PienaGitCommit *commit)
{
  GtkWidget *row =
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "margin-start", 6, NULL);
  g_autofree char *details = g_strdup_printf ("%.8s · %s · %s", commit->id, commit->date, commit->author);

  for (int i = 0; i < 2; i++)
    gtk_box_append (GTK_BOX (row), g_object_new (GTK_TYPE_LABEL, "label", i ? details : commit->subject,
                                                 "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
  gtk_widget_add_css_class (gtk_widget_get_last_child (row), "dim-label");
  return row;
}

static gboolean
list_commits (gpointer data, PienaProgress *progress, GError **error)
{
  Source *source = data;

  source->commits = piena_git_list_commits (source->file, error);
  if (source->commits && source->commits->len == 0)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("No commit has this file yet."));
  return source->commits && source->commits->len > 0;
}

static void
commits_listed (PienaWindow *window, gpointer data, const GError *error)
{
  g_autoptr (Source) source = data;

  if (!piena_page_is_open (source->page))
    return;
  if (error)
    return piena_prompt_error (GTK_WIDGET (source->page), _ ("The file’s history cannot be read"), error);

  GtkListBox *list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_BROWSE,
                                   "activate-on-single-click", FALSE, NULL);
  for (guint i = 0; i < source->commits->len; i++)
    gtk_list_box_append (list, make_commit_row (source->commits->pdata[i]));
  gtk_list_box_select_row (list, gtk_list_box_get_row_at_index (list, 0));
  gtk_accessible_update_property (GTK_ACCESSIBLE (list), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Commits"), -1);

  PienaDialog *dialog =
      piena_dialog_new (_ ("Compare With a Commit"), _ ("Co_mpare"),
                        g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", list, "has-frame", TRUE,
                                      "hscrollbar-policy", GTK_POLICY_NEVER, "width-request", 440,
                                      "min-content-height", 300, "vexpand", TRUE, NULL));
  CommitChoice choice = { g_steal_pointer (&source), list };
  g_signal_connect_swapped (list, "row-activated", G_CALLBACK (gtk_widget_activate_default), list);
  g_signal_connect_data (dialog, "accepted", G_CALLBACK (commit_chosen), g_memdup2 (&choice, sizeof choice),
                         free_commit_choice, 0);
  piena_dialog_present (dialog, GTK_WIDGET (choice.listed->page));
}

static void
compare_commit (PienaWindow *window, PienaPage *page)
{
  piena_job_run (window, _ ("Reading the file’s history…"), list_commits, commits_listed,
                 source_new (page, get_file (page)));
}

static gboolean
has_file (PienaPage *page)
{
  return get_file (page) != NULL;
}

static gboolean
is_comparing (PienaPage *page)
{
  return piena_page_comparison_get (page) != NULL;
}

static guint
count_changes (PienaPage *page)
{
  const GPtrArray *differences =
      is_comparing (page) ? piena_page_comparison_get_differences (piena_page_comparison_get (page)) : NULL;

  return differences ? differences->len : 0;
}

static gboolean
has_changes (PienaPage *page)
{
  return count_changes (page) > 0;
}

static void
next_change (PienaWindow *window, PienaPage *page)
{
  guint position = piena_page_comparison_get_position (piena_page_comparison_get (page));

  piena_page_comparison_go_to (piena_page_comparison_get (page),
                               position < count_changes (page) - 1 ? position + 1 : 0);
}

static void
previous_change (PienaWindow *window, PienaPage *page)
{
  guint position = piena_page_comparison_get_position (piena_page_comparison_get (page));

  piena_page_comparison_go_to (piena_page_comparison_get (page),
                               (position > 0 ? MIN (position, count_changes (page)) : count_changes (page))
                                   - 1);
}

static void
flip (PienaWindow *window, PienaPage *page)
{
  piena_page_comparison_flip (piena_page_comparison_get (page));
}

static gboolean
shows_old (PienaWindow *window, PienaPage *page)
{
  return is_comparing (page) && piena_page_comparison_shows_old (piena_page_comparison_get (page));
}

static gboolean
can_take_back (PienaPage *page)
{
  return is_comparing (page) && piena_page_comparison_can_take_back (piena_page_comparison_get (page));
}

static void
take_back (PienaWindow *window, PienaPage *page)
{
  piena_page_comparison_take_back (piena_page_comparison_get (page));
}

static void
stop (PienaWindow *window, PienaPage *page)
{
  piena_page_comparison_stop (page);
  piena_changes_panel_show (window);
}

static const PienaCommand commands[] = {
  { "compare-saved", N_ ("With the _Saved File"), "compare.with", NULL, compare_saved, has_file },
  { "compare-file", N_ ("With _Another File…"), "compare.with", NULL, compare_file },
  { "compare-commit", N_ ("With a _Commit…"), "compare.with", NULL, compare_commit, has_file },
  { "next-change", N_ ("_Next Change"), "compare.step", "F12", next_change, has_changes,
    .flags = PIENA_COMMAND_READS },
  { "previous-change", N_ ("_Previous Change"), "compare.step", "<Shift>F12", previous_change, has_changes,
    .flags = PIENA_COMMAND_READS },
  { "show-old-version", N_ ("Show _Old Version"), "compare.step", "<Control>F12", flip, has_changes,
    shows_old, PIENA_COMMAND_READS },
  { "take-back-change", N_ ("Take _Back Change"), "compare.step", NULL, take_back, can_take_back },
  { "stop-comparing", N_ ("S_top Comparing"), "compare.step", NULL, stop, is_comparing,
    .flags = PIENA_COMMAND_READS },
};

void
piena_compare_attach (PienaWindow *window)
{
  piena_commands_add (window, commands, G_N_ELEMENTS (commands));
  piena_changes_panel_attach (window);
}
