/* Opening maps in tabs, and projects. */
#include "base/links.h"
#include "document/sample.h"
#include "formats/project/project-file.h"
#include "ui/files/files.h"
#include "ui/shell/edits.h"
#include "ui/shell/jobs.h"
#include "ui/start/recent.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

#define SHOWN_WARNINGS 20
#define LEAST_OBJECT_ZOOM 0.5

typedef struct
{
  PienaWindow *window;
  GFile *file;
  PienaJob *job;
  PienaPageFunc then;
  gpointer data;
} Opening;

static void show_close_up (PienaWindow *window, PienaPage *page, gpointer data);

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

  /* The start page offers the sample anyway, until it holds work of the user's. */
  if (opening->then != show_close_up)
    piena_recent_add (page);
  return page;
}

static void
report_failure (PienaWindow *window, GFile *file, const GError *error)
{
  g_autofree char *name = piena_file_dup_name (file);
  g_autofree char *heading = g_strdup_printf (_ ("“%s” could not be opened"), name);

  piena_recent_keep_out (file);
  piena_prompt_error (GTK_WIDGET (window), heading, error);
}

static void
opened (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autofree Opening *opening = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (PienaDocument) document = piena_document_open_finish (result, &error);
  PienaPage *page = document ? show_document (opening, document) : NULL;

  if (!document)
    report_failure (opening->window, opening->file, error);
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
piena_files_show_project (PienaWindow *window, PienaProject *project)
{
  PienaPage *page = piena_window_get_page (window);
  PienaProject *in_front = page ? piena_page_get_project (page) : NULL;

  piena_window_set_opened_project (window, project);
  piena_recent_add_project (project);
  gtk_widget_activate_action (GTK_WIDGET (window), "win.show-maps", NULL);
  if (!in_front || in_front == project)
    return;

  /* The window is about the project of its tab, so one of this project's maps comes to the front. */
  g_autoptr (GPtrArray) documents = piena_project_list_documents (project);
  g_autoptr (PienaProjectMap) first = g_list_model_get_item (piena_project_get_maps (project), 0);
  GFile *file = (documents->len ? piena_document_get_file (documents->pdata[0]) : NULL)
                    ?: (first ? piena_project_map_get_file (first) : NULL);
  if (file)
    piena_files_open (window, file, NULL, NULL);
}

/* NULL unless @file is a project's folder. */
static GFile *
dup_project_in (GFile *file)
{
  return g_file_is_native (file)
                 && g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, NULL) == G_FILE_TYPE_DIRECTORY
             ? piena_folder_find_project_file (file)
             : NULL;
}

static void
open_project (PienaWindow *window, GFile *file)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PienaProject) project = piena_project_open (file, &error);

  if (project)
    piena_files_show_project (window, project);
  else
    report_failure (window, file, error);
}

void
piena_files_open (PienaWindow *window, GFile *file, PienaPageFunc then, gpointer data)
{
  PienaPage *page = piena_files_find (window, file);
  g_autoptr (GFile) project = piena_file_is_project (file) ? g_object_ref (file) : dup_project_in (file);

  if (project)
    open_project (window, project);
  else if (!page)
    {
      start_opening ((Opening){ .window = window, .file = file, .then = then, .data = data });
      return;
    }
  else if (!piena_prompt_is_open ())
    piena_window_set_page (window, page);
  if (then)
    then (window, page, data);
}

void
piena_page_show_object (PienaPage *page, guint id)
{
  PienaCanvas *canvas = piena_page_get_canvas (page);

  /* Play and picking show other things than the map as it is edited. */
  piena_page_prepare_edit (page, PIENA_INTERRUPTING);

  const PienaObject *object = piena_map_get_object (piena_page_get_map (page), id);
  if (!object)
    return;

  PienaRect box = piena_scene_get_object_bounds (piena_page_get_scene (page), object);
  double zoom = gtk_widget_get_width (GTK_WIDGET (canvas)) > 0 ? piena_canvas_get_zoom (canvas) : 1;
  piena_editor_select_objects (piena_page_get_editor (page), &id, 1);
  piena_canvas_set_view (canvas, PIENA_POINT (box.x + box.width / 2.0, box.y + box.height / 2.0),
                         MAX (zoom, LEAST_OBJECT_ZOOM));
}

static void
show_object (PienaWindow *window, PienaPage *page, gpointer id)
{
  if (page && id)
    piena_page_show_object (page, GPOINTER_TO_UINT (id));
}

void
piena_files_show_object (PienaWindow *window, GFile *file, guint id)
{
  piena_files_open (window, file, show_object, GUINT_TO_POINTER (id));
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

static gboolean
copy_sample (gpointer data, PienaProgress *progress, GError **error)
{
  GFile **map = data;

  return (*map = piena_sample_dup_map (error)) != NULL;
}

static void
sample_copied (PienaWindow *window, gpointer data, const GError *error)
{
  g_autofree GFile **result = data;
  g_autoptr (GFile) map = *result;

  if (error)
    piena_prompt_error (GTK_WIDGET (window), _ ("The sample could not be opened"), error);
  else if (!piena_jobs_are_closing (window))
    piena_files_open (window, map, show_close_up, NULL);
}

void
piena_files_open_sample (PienaWindow *window)
{
  piena_job_run (window, _ ("Opening the sample…"), copy_sample, sample_copied, g_new0 (GFile *, 1));
}

static void
launched (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GtkWidget) window = data;
  g_autoptr (GError) error = NULL;

  if (!g_app_info_launch_default_for_uri_finish (result, &error) && gtk_widget_get_visible (window))
    piena_prompt_error (window, _ ("No program could open it"), error);
}

void
piena_files_launch (PienaWindow *window, const char *uri)
{
  g_autoptr (GdkAppLaunchContext) context =
      gdk_display_get_app_launch_context (gtk_widget_get_display (GTK_WIDGET (window)));

  g_app_info_launch_default_for_uri_async (uri, G_APP_LAUNCH_CONTEXT (context), NULL, launched,
                                           g_object_ref (window));
}

GtkFileFilter *
piena_files_make_project_filter (void)
{
  return piena_filter_new (
      _ ("Projects"), (const char *const[]){ PIENA_PROJECT_EXTENSION, PIENA_TILED_PROJECT_EXTENSION, NULL });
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
