/* Opening maps in tabs. */
#include "base/links.h"
#include "ui/files/files.h"
#include "ui/shell/jobs.h"
#include "ui/start/recent.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

#define SHOWN_WARNINGS 20

typedef struct
{
  PienaWindow *window;
  GFile *file; /* NULL for the sample */
  PienaJob *job;
  PienaPageFunc then;
  gpointer data;
} Opening;

char *
piena_file_dup_name (GFile *file)
{
  g_autofree char *name = g_file_get_basename (file);

  return g_filename_display_name (name ?: "");
}

PienaPage *
piena_files_find (PienaWindow *window, GFile *file)
{
  for (guint i = 0; file && i < piena_window_count_pages (window); i++)
    {
      PienaPage *page = piena_window_get_nth_page (window, i);
      GFile *own = piena_document_get_file (piena_page_get_document (page));

      if (own && piena_file_is_same (own, file))
        return page;
    }
  return NULL;
}

void
piena_files_show_warnings (PienaPage *page)
{
  const GPtrArray *warnings = piena_document_get_warnings (piena_page_get_document (page));
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < MIN (warnings->len, SHOWN_WARNINGS); i++)
    g_string_append_printf (text, i ? " %s" : "%s", (const char *) warnings->pdata[i]);
  if (text->len > 0)
    piena_page_show_notice (page, "warnings", text->str, NULL, NULL);
  else
    piena_page_withdraw_notice (page, "warnings");
}

static PienaPage *
show_document (const Opening *opening, PienaDocument *document)
{
  PienaPage *page = piena_files_find (opening->window, opening->file);

  /* The same map was opened twice at once. */
  if (page)
    {
      piena_document_close (document);
      return page;
    }

  page = piena_prompt_is_open () ? piena_window_add_document_behind (opening->window, document)
                                 : piena_window_add_document (opening->window, document);
  piena_files_show_warnings (page);
  piena_recent_add (page);
  return page;
}

static void
opened (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autofree Opening *opening = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (PienaDocument) document = piena_document_open_finish (result, &error);
  PienaPage *page = document ? show_document (opening, document) : NULL;

  if (!document)
    {
      g_autofree char *name = opening->file ? piena_file_dup_name (opening->file) : NULL;
      g_autofree char *heading = name ? g_strdup_printf (_ ("“%s” could not be opened"), name) : NULL;

      if (opening->file)
        piena_recent_keep_out (opening->file);
      piena_prompt_error (GTK_WIDGET (opening->window), heading ?: _ ("The sample could not be opened"),
                          error);
    }
  if (opening->then)
    opening->then (opening->window, page, opening->data);
  piena_job_end (opening->job);
  g_clear_object (&opening->file);
}

static void
start_opening (Opening opening)
{
  g_autofree char *name = piena_file_dup_name (opening.file);
  g_autofree char *label = g_strdup_printf (_ ("Opening “%s”…"), name);

  g_object_ref (opening.file);
  opening.job = piena_job_begin (opening.window, label);
  piena_document_open_async (opening.file, piena_job_get_progress (opening.job), opened,
                             g_memdup2 (&opening, sizeof opening));
}

void
piena_files_open (PienaWindow *window, GFile *file, PienaPageFunc then, gpointer data)
{
  PienaPage *page = piena_files_find (window, file);

  if (!page)
    {
      start_opening ((Opening){ .window = window, .file = file, .then = then, .data = data });
      return;
    }
  if (!piena_prompt_is_open ())
    piena_window_set_page (window, page);
  if (then)
    then (window, page, data);
}

static void
open_next (PienaWindow *window, PienaPage *previous, gpointer data)
{
  g_autoptr (GPtrArray) files = data;

  if (files->len == 0 || piena_jobs_are_closing (window))
    return;

  g_autoptr (GFile) file = g_ptr_array_steal_index (files, 0);
  piena_files_open (window, file, open_next, g_steal_pointer (&files));
}

void
piena_files_open_all (PienaWindow *window, GFile **files, guint n_files)
{
  GPtrArray *queue = g_ptr_array_new_full (n_files, g_object_unref);

  for (guint i = 0; i < n_files; i++)
    g_ptr_array_add (queue, g_object_ref (files[i]));
  open_next (window, NULL, queue);
}

/* The art is made to be seen at its own size. */
static void
show_close_up (PienaWindow *window, PienaPage *page, gpointer data)
{
  if (!page)
    return;

  PienaRect box = piena_grid_get_bounds (piena_map_get_grid (piena_page_get_map (page)));
  piena_canvas_set_view (piena_page_get_canvas (page),
                         PIENA_POINT (box.x + box.width / 2.0, box.y + box.height * 0.45), 1);
}

void
piena_files_open_sample (PienaWindow *window)
{
  Opening opening = { .window = window,
                      .job = piena_job_begin (window, _ ("Opening the sample…")),
                      .then = show_close_up };

  piena_document_open_sample_async (piena_job_get_progress (opening.job), opened,
                                    g_memdup2 (&opening, sizeof opening));
}

GtkFileFilter *
piena_files_make_filter (void)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (const PienaFormat *const *format = piena_formats (); *format; format++)
    g_strv_builder_addv (builder, (const char **) (*format)->map_extensions);

  g_auto (GStrv) extensions = g_strv_builder_end (builder);
  return piena_filter_new (_ ("Maps"), (const char *const *) extensions);
}
