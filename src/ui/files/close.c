/* Closing tabs, projects and the window, with the question whether to save. */
#include "ui/files/files.h"
#include "ui/shell/commands.h"
#include "ui/shell/jobs.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

/* Goes on closing the rest. */
typedef void (*ClosedFunc) (PienaWindow *window);

typedef struct
{
  PienaWindow *window;
  PienaPage *page;
  ClosedFunc then; /* or NULL */
} Closing;

static void ask (PienaWindow *window, PienaPage *page, ClosedFunc then);

/* An edit that is under way, such as a fit, is finished first so that it counts. */
static gboolean
settle_and_check_modified (PienaPage *page)
{
  piena_canvas_keep_edit (piena_page_get_canvas (page));
  return piena_document_is_modified (piena_page_get_document (page));
}

static void
finish (Closing *closing, gboolean close)
{
  if (close && piena_window_has_page (closing->window, closing->page))
    piena_window_remove_page (closing->window, closing->page);
  if (close && closing->then)
    closing->then (closing->window);
  g_object_unref (closing->page);
  g_free (closing);
}

static void
saved (PienaWindow *window, PienaPage *page, gpointer data)
{
  Closing *closing = data;

  /* Editing may have gone on while it was being written. */
  if (page && settle_and_check_modified (page))
    ask (window, page, closing->then);
  finish (closing, page && !settle_and_check_modified (page));
}

static void
answered (int answer, gpointer data)
{
  Closing *closing = data;

  if (answer == 2)
    piena_files_save (closing->window, closing->page, FALSE, saved, closing);
  else
    finish (closing, answer == 1);
}

static void
ask (PienaWindow *window, PienaPage *page, ClosedFunc then)
{
  Closing closing = { window, g_object_ref (page), then };
  g_autofree char *heading = g_strdup_printf (_ ("Save the changes to “%s”?"),
                                              piena_document_get_title (piena_page_get_document (page)));
  g_autofree char *discard = g_strconcat ("!", _ ("_Discard"), NULL);

  piena_window_set_page (window, page);
  piena_prompt_ask (GTK_WIDGET (window), heading, _ ("Changes that are not saved will be lost."),
                    (const char *const[]){ _ ("_Cancel"), discard, _ ("_Save"), NULL }, answered,
                    g_memdup2 (&closing, sizeof closing));
}

void
piena_files_close (PienaWindow *window, PienaPage *page)
{
  piena_commands_settle (window);
  if (settle_and_check_modified (page))
    ask (window, page, NULL);
  else
    piena_window_remove_page (window, page);
}

/* The unsaved maps come first, so that Cancel leaves the others open. The project stays current meanwhile, as
 * the one that was opened. */
static void
close_opened_project (PienaWindow *window)
{
  PienaProject *project = piena_window_get_opened_project (window);

  for (guint i = 0; project && i < piena_window_count_pages (window); i++)
    {
      PienaPage *page = piena_window_get_nth_page (window, i);

      if (piena_page_get_project (page) == project && settle_and_check_modified (page))
        {
          ask (window, page, close_opened_project);
          return;
        }
    }
  for (guint i = piena_window_count_pages (window); project && i-- > 0;)
    if (piena_page_get_project (piena_window_get_nth_page (window, i)) == project)
      piena_window_remove_page (window, piena_window_get_nth_page (window, i));
  piena_window_set_opened_project (window, NULL);
}

void
piena_files_close_project (PienaWindow *window)
{
  piena_commands_settle (window);
  piena_window_set_opened_project (window, piena_window_get_project (window));
  close_opened_project (window);
}

static void
close_window (PienaWindow *window)
{
  gtk_window_close (GTK_WINDOW (window));
}

gboolean
piena_files_hold_window (PienaWindow *window)
{
  piena_commands_settle (window);

  /* The questions come before any work is cancelled, but a save under way may yet answer them. */
  for (guint i = 0; !piena_jobs_have_kept (window) && i < piena_window_count_pages (window); i++)
    if (settle_and_check_modified (piena_window_get_nth_page (window, i)))
      {
        ask (window, piena_window_get_nth_page (window, i), close_window);
        return TRUE;
      }
  return !piena_jobs_allow_close (window);
}
