#include "ui/shell/edits.h"

#define RETRY_INTERVAL 50 /* milliseconds; no signal tells that a transaction was rolled back */

gboolean
piena_page_prepare_edit (PienaPage *page, PienaEditManner manner)
{
  if (!piena_page_is_open (page))
    return FALSE;
  if (manner == PIENA_INTERRUPTING)
    {
      piena_canvas_set_mode (piena_page_get_canvas (page), NULL, NULL);
      piena_toolbox_cancel (piena_page_get_toolbox (page));
    }
  else if (piena_history_is_busy (piena_page_get_history (page)))
    return FALSE;
  else
    piena_toolbox_leave (piena_page_get_toolbox (page));
  return TRUE;
}

PienaHistory *
piena_page_open_edit (PienaPage *page, const char *label, PienaEditManner manner)
{
  if (!piena_page_prepare_edit (page, manner))
    return NULL;
  piena_history_begin (piena_page_get_history (page), label);
  return piena_page_get_history (page);
}

typedef struct
{
  PienaPage *page;
  PienaPageEditFunc func;
  gpointer data;
  GDestroyNotify free_data;
} WaitingEdit;

static gboolean
try_edit (gpointer data)
{
  WaitingEdit *edit = data;

  if (piena_page_prepare_edit (edit->page, PIENA_UNLESS_BUSY))
    {
      edit->func (edit->page, edit->data);
      piena_canvas_refresh_preview (piena_page_get_canvas (edit->page));
    }
  else if (piena_page_is_open (edit->page))
    return G_SOURCE_CONTINUE;

  if (edit->free_data)
    edit->free_data (edit->data);
  g_object_unref (edit->page);
  g_free (edit);
  return G_SOURCE_REMOVE;
}

void
piena_page_edit_when_free (PienaPage *page, PienaPageEditFunc func, gpointer data, GDestroyNotify free_data)
{
  WaitingEdit *edit = g_new (WaitingEdit, 1);

  *edit = (WaitingEdit){ g_object_ref (page), func, data, free_data };
  if (try_edit (edit) == G_SOURCE_CONTINUE)
    g_timeout_add (RETRY_INTERVAL, try_edit, edit);
}
