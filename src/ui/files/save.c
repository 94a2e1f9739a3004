/* Saving a map, with the questions that a new name, a lossy format or a failure raise. */
#include "base/links.h"
#include "document/document-rewrite.h"
#include "document/sample.h"
#include "render/art/slice-order.h"
#include "ui/files/files.h"
#include "ui/shell/jobs.h"
#include "ui/start/recent.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>
#include <string.h>

/* A page's feature: what its next save needs to know. */
#define PIENA_TYPE_SAVE_MEMORY (piena_save_memory_get_type ())
G_DECLARE_FINAL_TYPE (PienaSaveMemory, piena_save_memory, PIENA, SAVE_MEMORY, GObject)

struct _PienaSaveMemory
{
  GObject parent_instance;
  char *loss;    /* what the user agreed to at the last save, and is not asked again; or NULL */
  GFile *folder; /* to propose for an untitled map, or NULL */
};

G_DEFINE_FINAL_TYPE (PienaSaveMemory, piena_save_memory, G_TYPE_OBJECT)

static void
piena_save_memory_finalize (GObject *object)
{
  g_free (PIENA_SAVE_MEMORY (object)->loss);
  g_clear_object (&PIENA_SAVE_MEMORY (object)->folder);
  G_OBJECT_CLASS (piena_save_memory_parent_class)->finalize (object);
}

static void
piena_save_memory_class_init (PienaSaveMemoryClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_save_memory_finalize;
}

static void
piena_save_memory_init (PienaSaveMemory *self)
{
}

typedef struct
{
  PienaWindow *window;
  PienaPage *page;
  GFile *file; /* NULL for the document's own */
  PienaSaveFlags flags;
  char *loss; /* what the user is asked to accept */
  PienaJob *job;
  PienaPageFunc then;
  gpointer data;
} Saving;

static void write_file (Saving *saving);
static void choose_file (Saving *saving);

static void
finish (Saving *saving, gboolean saved)
{
  if (saving->then)
    saving->then (saving->window,
                  saved && piena_window_has_page (saving->window, saving->page) ? saving->page : NULL,
                  saving->data);
  g_clear_object (&saving->file);
  g_free (saving->loss);
  g_object_unref (saving->page);
  g_free (saving);
}

/* For questions. A tab may be closed while its map is being written, and a failure must still be told. */
static GtkWidget *
get_parent (const Saving *saving)
{
  return piena_page_is_open (saving->page) ? GTK_WIDGET (saving->page)
                                           : piena_window_get_content (saving->window);
}

static void
problem_answered (int answer, gpointer saving)
{
  if (answer == 0)
    finish (saving, FALSE);
  else if (answer == 1)
    choose_file (saving);
  else
    write_file (saving);
}

static void
report_problem (Saving *saving, const GError *error)
{
  PienaDocument *document = piena_page_get_document (saving->page);
  g_autofree char *name = piena_file_dup_name (saving->file ?: piena_document_get_file (document));
  g_autofree char *heading = NULL, *insist = NULL;
  g_autofree char *body = g_utf8_make_valid (error->message, -1);

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG))
    {
      heading = g_strdup_printf (_ ("Saving “%s” would overwrite changes made elsewhere"), name);
      insist = g_strconcat ("!", _ ("_Overwrite"), NULL);
      saving->flags |= PIENA_SAVE_OVERWRITE;
    }
  else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT))
    {
      const PienaSaveMemory *accepted = piena_page_get_feature (saving->page, PIENA_TYPE_SAVE_MEMORY);

      heading = g_strdup_printf (_ ("The format of “%s” cannot show everything"), name);
      insist = g_strdup (_ ("_Save Anyway"));
      saving->flags |= PIENA_SAVE_LOSSY;
      g_free (saving->loss);
      saving->loss = g_strconcat (name, "\n", body, NULL);
      if (accepted && g_strcmp0 (saving->loss, accepted->loss) == 0)
        {
          write_file (saving);
          return;
        }
    }
  else
    heading = g_strdup_printf (_ ("“%s” could not be saved"), name);
  piena_prompt_ask (get_parent (saving), heading, body,
                    (const char *const[]){ _ ("_Cancel"), _ ("Save _As…"), insist, NULL }, problem_answered,
                    saving);
}

/* The user did not choose where the sample's copy lies. */
static void
point_to_sample (PienaPage *page)
{
  GFile *file = piena_document_get_file (piena_page_get_document (page));

  if (!piena_page_is_open (page) || !piena_sample_holds (file))
    return;

  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autofree char *place = g_file_get_parse_name (folder);
  g_autofree char *text = g_strdup_printf (
      _ ("Your copy of the sample is in %s. You will find it among the recent maps."), place);
  piena_page_show_news (page, "sample", text, NULL, NULL);
}

static void
written (GObject *source, GAsyncResult *result, gpointer data)
{
  Saving *saving = data;
  PienaDocument *document = piena_page_get_document (saving->page);
  g_autoptr (GError) error = NULL;
  gboolean saved = piena_document_save_finish (document, result, &error);

  piena_job_end (saving->job);
  if (saved)
    {
      g_autofree char *message = g_strdup_printf (_ ("Saved “%s”."), piena_document_get_title (document));
      PienaSaveMemory *accepted = g_object_new (PIENA_TYPE_SAVE_MEMORY, NULL);

      piena_window_say (saving->window, message);
      piena_recent_add (saving->page);
      if (!piena_page_get_feature (saving->page, PIENA_TYPE_SAVE_MEMORY))
        point_to_sample (saving->page);
      accepted->loss = g_steal_pointer (&saving->loss);
      piena_page_add_feature (saving->page, accepted);
      if (piena_page_is_open (saving->page))
        g_signal_emit_by_name (saving->window, "page-saved", saving->page);
    }
  else if (saving->file)
    piena_recent_keep_out (saving->file);
  if (saved || g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    finish (saving, saved);
  else
    report_problem (saving, error);
}

static void
write_file (Saving *saving)
{
  PienaDocument *document = piena_page_get_document (saving->page);
  g_autofree char *name = piena_file_dup_name (saving->file ?: piena_document_get_file (document));
  g_autofree char *label = g_strdup_printf (_ ("Saving “%s”…"), name);

  saving->job = piena_job_begin (saving->window, label);
  piena_job_keep_on_close (saving->job);
  piena_document_save_async (document, saving->file, saving->flags, piena_job_get_progress (saving->job),
                             written, saving);
}

static void
file_chosen (GListModel *files, gpointer data)
{
  Saving *saving = data;

  if (!files)
    {
      finish (saving, FALSE);
      return;
    }
  g_clear_object (&saving->file);
  saving->file = g_list_model_get_item (files, 0);

  PienaPage *other = piena_files_find (saving->window, saving->file);
  if (other && other != saving->page)
    {
      g_autofree char *name = piena_file_dup_name (saving->file);
      g_autofree char *heading = g_strdup_printf (_ ("“%s” is open in another tab"), name);

      piena_prompt_ask (get_parent (saving), heading, _ ("Close that tab first, or choose another name."),
                        (const char *const[]){ _ ("_Cancel"), _ ("Save _As…"), NULL }, problem_answered,
                        saving);
      return;
    }
  saving->flags = 0;
  write_file (saving);
}

GFile *
piena_files_dup_folder (PienaWindow *window)
{
  PienaPage *page = piena_window_get_page (window);
  GFile *file = page ? piena_document_get_file (piena_page_get_document (page)) : NULL;
  PienaProject *project = piena_window_get_project (window);

  return file      ? piena_file_dup_folder (file)
         : project ? g_object_ref (piena_project_get_folder (project))
                   : NULL;
}

void
piena_files_propose_folder (PienaPage *page, GFile *folder)
{
  PienaSaveMemory *memory = g_object_new (PIENA_TYPE_SAVE_MEMORY, NULL);

  memory->folder = g_object_ref (folder);
  piena_page_add_feature (page, memory);
}

/* @model is the map's file or its painting, or NULL. An untitled map of a project is kept within that. */
static GFile *
choose_folder (PienaPage *page, GFile *model)
{
  const PienaSaveMemory *memory = piena_page_get_feature (page, PIENA_TYPE_SAVE_MEMORY);
  PienaProject *project = piena_page_get_project (page);

  if (memory && memory->folder)
    return g_object_ref (memory->folder);
  if (project && !piena_document_get_file (piena_page_get_document (page))
      && !(model && g_file_has_prefix (model, piena_project_get_folder (project))))
    return g_object_ref (piena_project_get_folder (project));
  return model ? g_file_get_parent (model) : g_file_new_for_path (g_get_home_dir ());
}

/* The file of the picture that @map is built on, or NULL. */
static GFile *
dup_painting (PienaMap *map)
{
  const GPtrArray *layers = piena_layer_get_children (piena_map_get_root (map));
  const PienaImage *image = layers->len ? piena_layer_get_info (layers->pdata[0])->image : NULL;

  return image && image->file ? piena_image_dup_named_file (image) : NULL;
}

/* A map from a format that Piena only reads is saved beside it, as Piena's own. */
static gboolean
needs_own_file (PienaDocument *document)
{
  return !piena_document_get_file (document) || piena_document_get_format (document)->is_read_only;
}

static void
choose_file (Saving *saving)
{
  PienaDocument *document = piena_page_get_document (saving->page);
  GFile *file = piena_document_get_file (document);
  const PienaFormat *const *formats = piena_formats ();
  const char *extension = formats[0]->map_extensions[0];
  g_autoptr (GFile) model = file ? g_object_ref (file) : dup_painting (piena_document_get_map (document));
  g_autoptr (GFile) folder = choose_folder (saving->page, model);
  g_autofree char *name =
      model ? piena_file_dup_name (model) : g_strdup (piena_document_get_title (document));

  /* An untitled map is proposed beside its painting, and under that name. */
  if (needs_own_file (document))
    {
      const char *dot = model ? strrchr (name, '.') : NULL;
      g_autofree char *stem = g_strndup (name, dot ? (gsize) (dot - name) : strlen (name));

      g_free (name);
      name = g_strconcat (stem, extension, NULL);
    }

  PienaChoice choice = { PIENA_CHOOSE_SAVE,     _ ("Save Map"), folder, name, { piena_files_make_filter () },
                         .extension = extension };

  for (guint i = 0; formats[i] && !formats[i]->is_read_only && i + 1 < G_N_ELEMENTS (choice.filters); i++)
    {
      choice.filters[i + 1] = piena_filter_new (_ (formats[i]->name), formats[i]->map_extensions);
      choice.filter_extensions[i + 1] = formats[i]->map_extensions[0];
    }
  piena_prompt_files (get_parent (saving), &choice, file_chosen, saving);
}

void
piena_files_save (PienaWindow *window, PienaPage *page, gboolean as, PienaPageFunc then, gpointer data)
{
  Saving saving = { .window = window, .page = g_object_ref (page), .then = then, .data = data };

  piena_canvas_keep_edit (piena_page_get_canvas (page));
  if (as || needs_own_file (piena_page_get_document (page)))
    choose_file (g_memdup2 (&saving, sizeof saving));
  else
    write_file (g_memdup2 (&saving, sizeof saving));
}
