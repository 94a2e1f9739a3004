#include "ui/safety/recovery.h"

#include "document/draft.h"
#include "ui/files/files.h"
#include "ui/shell/jobs.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

enum
{
  ANSWER_LATER,
  ANSWER_DISCARD,
  ANSWER_RECOVER,
};

typedef struct
{
  PienaWindow *window;
  GPtrArray *drafts; /* those still to offer; the first is being asked about */
  PienaJob *job;
} Offer;

static void ask (Offer *offer);

static void
go_on (Offer *offer)
{
  g_ptr_array_remove_index (offer->drafts, 0);
  ask (offer);
}

/* The map's file may be open already, as after a double click on it. */
static void
show (PienaWindow *window, PienaDocument *document)
{
  PienaPage *page = piena_files_find (window, piena_document_get_file (document));

  if (page && !piena_document_is_modified (piena_page_get_document (page)))
    piena_window_set_page (window, piena_window_replace_document (window, page, document));
  else
    piena_window_add_document (window, document);
  piena_window_say (window, _ ("The changes are back. Save the map to keep them."));
}

static void
recovered (GObject *source, GAsyncResult *result, gpointer data)
{
  Offer *offer = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (PienaDocument) document = piena_document_open_finish (result, &error);
  g_autoptr (PienaWindow) window = g_object_ref (offer->window);
  PienaJob *job = offer->job;

  if (document)
    show (window, document);
  else
    piena_prompt_error (GTK_WIDGET (window), _ ("The changes could not be recovered"), error);

  /* Cancelling, which closing the window does too, leaves the rest for the next start. */
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    g_ptr_array_set_size (offer->drafts, 1);
  go_on (offer);
  piena_job_end (job);
}

static void
answered (int answer, gpointer data)
{
  Offer *offer = data;
  PienaDraft *draft = offer->drafts->pdata[0];

  if (answer == ANSWER_RECOVER)
    {
      offer->job = piena_job_begin (offer->window, _ ("Recovering changes…"));
      piena_draft_recover_async (draft, piena_job_get_progress (offer->job), recovered, offer);
      return;
    }
  if (answer == ANSWER_DISCARD)
    piena_draft_discard (draft);
  go_on (offer);
}

static void
ask (Offer *offer)
{
  if (offer->drafts->len == 0 || !gtk_widget_get_visible (GTK_WIDGET (offer->window)))
    {
      g_ptr_array_unref (offer->drafts);
      g_object_unref (offer->window);
      g_free (offer);
      return;
    }

  PienaDraft *draft = offer->drafts->pdata[0];
  GFile *file = piena_draft_get_file (draft);
  g_autoptr (GDateTime) time = g_date_time_to_local (piena_draft_get_time (draft));
  g_autofree char *when = g_date_time_format (time, "%x %X");
  g_autofree char *name = file ? g_file_get_parse_name (file) : NULL;
  g_autofree char *heading =
      g_strdup_printf (_ ("Recover the unsaved changes to “%s”?"), piena_draft_get_title (draft));
  g_autofree char *body =
      file
          ? g_strdup_printf (_ ("Piena ended before they were saved, and kept a draft at %s. The file %s "
                                "stays as it is until you save."),
                             when, name)
          : g_strdup_printf (_ ("Piena ended before this map was ever saved, and kept a draft at %s."), when);
  g_autofree char *discard = g_strconcat ("!", _ ("_Discard"), NULL);

  piena_prompt_ask (piena_window_get_content (offer->window), heading, body,
                    (const char *const[]){ _ ("Ask _Next Time"), discard, _ ("_Recover"), NULL }, answered,
                    offer);
}

void
piena_recovery_offer (PienaWindow *window)
{
  Offer offer = { .window = g_object_ref (window), .drafts = piena_draft_list_abandoned () };

  ask (g_memdup2 (&offer, sizeof offer));
}
