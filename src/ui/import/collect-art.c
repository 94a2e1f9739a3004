#include "ui/import/collect-art.h"

#include "document/collect.h"
#include "ui/files/files.h"
#include "ui/shell/edits.h"
#include "ui/shell/jobs.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

typedef struct
{
  PienaPage *page;
  PienaMap *map;
  GFile *file;
  PienaCollection *collection;
} Collecting;

static void
collecting_free (gpointer data)
{
  Collecting *job = data;

  g_object_unref (job->map);
  g_object_unref (job->file);
  g_clear_pointer (&job->collection, piena_collection_free);
  g_object_unref (job->page);
  g_free (job);
}

static gboolean
run_collecting (gpointer data, PienaProgress *progress, GError **error)
{
  Collecting *job = data;

  job->collection = piena_collect_files (job->map, job->file, progress, error);
  return job->collection != NULL;
}

static void
withdraw_report (PienaPage *page)
{
  piena_page_withdraw_notice (page, "collect");
  g_signal_handlers_disconnect_by_func (piena_page_get_document (page), withdraw_report, page);
}

static void
report_collection (PienaPage *page, const PienaCollection *collection, guint detached)
{
  guint count = g_hash_table_size (collection->places), missing = collection->missing->len;
  g_autofree char *folder = g_file_get_parse_name (collection->folder);
  g_autoptr (GString) text = g_string_new (NULL);

  if (count)
    g_string_append_printf (text,
                            ngettext ("%u file now belongs in “%s”. Save the map to finish.",
                                      "%u files now belong in “%s”. Save the map to finish.", count),
                            count, folder);
  if (detached)
    {
      g_string_append (text, count ? " " : "");
      g_string_append_printf (text,
                              ngettext ("%u object no longer follows its template, which lies elsewhere.",
                                        "%u objects no longer follow their templates, which lie elsewhere.",
                                        detached),
                              detached);
    }
  if (missing)
    {
      g_autofree char *first = g_file_get_parse_name (collection->missing->pdata[0]);

      g_string_append (text, text->len ? " " : "");
      g_string_append_printf (
          text,
          ngettext ("%u file was not found: “%s”.", "%u files were not found; the first is “%s”.", missing),
          missing, first);
    }
  (missing ? piena_page_show_notice : piena_page_show_news) (
      page, "collect",
      text->len ? text->str : _ ("All the files that this map needs are in its folder already."),
      count || detached ? _ ("_Save") : NULL, "win.save");
  g_signal_connect_object (piena_page_get_document (page), "notify::modified", G_CALLBACK (withdraw_report),
                           page, G_CONNECT_SWAPPED);
}

static void
apply_collection (PienaPage *page, gpointer data)
{
  const Collecting *job = data;
  PienaHistory *history = piena_page_open_edit (page, _ ("Collect Art"), PIENA_UNLESS_BUSY);
  guint detached = piena_collection_apply (job->collection, history);

  piena_history_commit (history);
  report_collection (page, job->collection, detached);
}

static void
collecting_done (PienaWindow *window, gpointer data, const GError *error)
{
  Collecting *job = data;

  if (!error)
    {
      piena_page_edit_when_free (job->page, apply_collection, job, collecting_free);
      return;
    }
  piena_prompt_error (GTK_WIDGET (window), _ ("The art could not be collected"), error);
  collecting_free (job);
}

static void
start_collecting (PienaWindow *window, PienaPage *page, gpointer data)
{
  if (!page)
    return;

  Collecting job = { .page = g_object_ref (page),
                     .map = piena_history_snapshot (piena_page_get_history (page)),
                     .file = g_object_ref (piena_document_get_file (piena_page_get_document (page))) };
  piena_job_run (window, _ ("Collecting art…"), run_collecting, collecting_done,
                 g_memdup2 (&job, sizeof job));
}

void
piena_collect_art (PienaWindow *window, PienaPage *page)
{
  if (piena_document_get_file (piena_page_get_document (page)))
    start_collecting (window, page, NULL);
  else
    piena_files_save (window, page, TRUE, start_collecting, NULL);
}
