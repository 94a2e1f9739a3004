/* Reading an open map's file again. */
#include "ui/files/files.h"
#include "ui/shell/edits.h"
#include "ui/shell/jobs.h"
#include "ui/start/recent.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

typedef struct
{
  PienaWindow *window;
  PienaPage *page;
  PienaJob *job;
  PienaPageFunc then;
  gpointer data;
} Reloading;

static gboolean
apply (const Reloading *reloading, GAsyncResult *result)
{
  PienaDocument *document = piena_page_get_document (reloading->page);
  g_autoptr (GError) error = NULL;

  /* A dialog is about to act on the map as it is, and so is a drag. */
  if (piena_prompt_is_open () || !piena_page_prepare_edit (reloading->page, PIENA_UNLESS_BUSY))
    return FALSE;

  /* Play, and a polygon's corners, belong to the old map. */
  piena_page_prepare_edit (reloading->page, PIENA_INTERRUPTING);
  if (piena_document_reload_finish (document, result, &error))
    {
      piena_files_show_warnings (reloading->page);
      piena_recent_add (reloading->page);
      return TRUE;
    }
  if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_BUSY))
    {
      g_autofree char *heading =
          g_strdup_printf (_ ("“%s” could not be opened"), piena_document_get_title (document));

      piena_prompt_error (GTK_WIDGET (reloading->window), heading, error);
    }
  return FALSE;
}

static void
file_read (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autofree Reloading *reloading = data;
  gboolean reloaded = apply (reloading, result);

  if (reloading->then)
    reloading->then (reloading->window, reloaded ? reloading->page : NULL, reloading->data);
  piena_job_end (reloading->job);
  g_object_unref (reloading->page);
}

void
piena_files_reload (PienaWindow *window, PienaPage *page, PienaPageFunc then, gpointer data)
{
  PienaDocument *document = piena_page_get_document (page);
  g_autofree char *label = g_strdup_printf (_ ("Opening “%s”…"), piena_document_get_title (document));
  Reloading reloading = { window, g_object_ref (page), piena_job_begin (window, label), then, data };

  piena_document_reload_async (document, piena_job_get_progress (reloading.job), file_read,
                               g_memdup2 (&reloading, sizeof reloading));
}
