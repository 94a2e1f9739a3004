#include "ui/logic/background-check.h"

#include "base/links.h"
#include "base/parallel.h"
#include "document/file-version.h"
#include "project/project.h"

#define DELAY 200 /* milliseconds without an edit before the worker starts */

struct _PienaBackgroundCheck
{
  GObject parent_instance;
  PienaDocument *document;
  GSignalGroup *project_signals;
  PienaWalkGrid *walk;           /* on a copy of the map; NULL until asked for */
  GHashTable *others;            /* GFile to OtherMap; only the one worker that runs uses it */
  GPtrArray *loaded;             /* the GFiles of the other maps that the last check looked at, or NULL */
  PienaDefinitions *definitions; /* that those maps have */
  guint timer;
  PienaProgress *running;
  gboolean is_stale; /* the running worker has been overtaken */

  PienaObjectIndex *logic;
  PienaRegions *regions;
  GPtrArray *problems;
};

G_DEFINE_FINAL_TYPE (PienaBackgroundCheck, piena_background_check, G_TYPE_OBJECT)

/* A map that a teleport leads to, kept until its file changes. */
typedef struct
{
  char *stamp;
  PienaMap *map;
} OtherMap;

typedef struct
{
  GWeakRef check;
  PienaMap *map; /* this and the next are snapshots */
  PienaArt *art;
  GFile *file; /* the map's, or NULL */
  PienaLoader *loader;
  GHashTable *others;
  GPtrArray *loaded;
  PienaProgress *progress;
  PienaObjectIndex *logic;
  PienaRegions *regions;
  GPtrArray *problems;
} Job;

static void
free_other (gpointer data)
{
  OtherMap *other = data;

  g_free (other->stamp);
  g_object_unref (other->map);
  g_free (other);
}

static void
free_job (gpointer data)
{
  Job *job = data;

  g_weak_ref_clear (&job->check);
  g_clear_pointer (&job->problems, g_ptr_array_unref);
  g_clear_pointer (&job->regions, piena_regions_unref);
  g_clear_pointer (&job->logic, piena_object_index_free);
  g_object_unref (job->progress);
  g_clear_pointer (&job->loaded, g_ptr_array_unref);
  g_hash_table_unref (job->others);
  piena_loader_unref (job->loader);
  g_clear_object (&job->file);
  g_object_unref (job->art);
  g_object_unref (job->map);
  g_free (job);
}

static PienaMap *
load_other (GFile *file, gpointer data, GError **error)
{
  Job *job = data;
  g_autofree char *stamp = piena_file_dup_stamp (file);
  const OtherMap *known = g_hash_table_lookup (job->others, file);

  g_ptr_array_add (job->loaded, g_object_ref (file));
  if (job->file && piena_file_is_same (file, job->file))
    return piena_map_copy (job->map);
  if (piena_loader_is_open (job->loader, file))
    return piena_load_other_map (file, job->loader, error);
  if (known && stamp && g_strcmp0 (known->stamp, stamp) == 0)
    return g_object_ref (known->map);

  PienaMap *map =
      piena_loader_load_map (job->loader, &(PienaIo){ .file = file, .progress = job->progress }, error);
  if (map)
    g_hash_table_insert (
        job->others, g_object_ref (file),
        g_memdup2 (&(OtherMap){ g_steal_pointer (&stamp), g_object_ref (map) }, sizeof (OtherMap)));
  return map;
}

static gboolean
run_job (gpointer data, GError **error)
{
  Job *job = data;
  const PienaCheckReaders readers = { .file = job->file,
                                      .load_map = load_other,
                                      .load_data = job,
                                      .art = job->art,
                                      .check_element = piena_art_check_element,
                                      .check_image = piena_art_check_image };

  job->logic = piena_object_index_new (job->map);
  job->regions = piena_regions_new (piena_object_index_get_walk (job->logic), job->progress, error);
  if (job->regions)
    job->problems = piena_check_all (job->logic, job->regions, &readers);
  return job->problems != NULL;
}

static void
job_done (GObject *source, GAsyncResult *result, gpointer data)
{
  Job *job = g_task_get_task_data (G_TASK (result));
  g_autoptr (PienaBackgroundCheck) self = g_weak_ref_get (&job->check);

  if (!self)
    return;
  g_clear_object (&self->running);
  if (self->is_stale)
    {
      piena_background_check_renew (self);
      return;
    }
  PIENA_SWAP (self->loaded, job->loaded);
  PIENA_SWAP (self->logic, job->logic);
  PIENA_SWAP (self->regions, job->regions);
  PIENA_SWAP (self->problems, job->problems);
  g_signal_emit_by_name (self, "finished");
}

static void
forget_outdated_maps (PienaBackgroundCheck *self)
{
  g_autoptr (PienaDefinitions) old = self->definitions;

  self->definitions =
      piena_definitions_ref (piena_map_get_definitions (piena_document_get_map (self->document)));
  if (old != self->definitions)
    g_hash_table_remove_all (self->others);
}

static gboolean
start_job (gpointer data)
{
  PienaBackgroundCheck *self = data;
  g_autoptr (GTask) task = g_task_new (NULL, NULL, job_done, NULL);
  Job *job = g_new0 (Job, 1);

  self->timer = 0;
  self->is_stale = FALSE;
  self->running = piena_progress_new ();
  g_weak_ref_init (&job->check, self);
  job->map = g_object_ref (piena_walk_grid_get_map (piena_background_check_get_walk (self)));
  job->art = piena_art_snapshot (piena_document_get_art (self->document));
  g_set_object (&job->file, piena_document_get_file (self->document));
  forget_outdated_maps (self);
  job->loader = piena_projects_new_loader (self->document);
  job->loaded = g_ptr_array_new_with_free_func (g_object_unref);
  job->others = g_hash_table_ref (self->others);
  job->progress = g_object_ref (self->running);
  g_task_set_task_data (task, job, free_job);
  piena_task_run (task, run_job);
  return G_SOURCE_REMOVE;
}

void
piena_background_check_renew (PienaBackgroundCheck *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  self->is_stale = TRUE;
  if (self->running)
    g_cancellable_cancel (piena_progress_get_cancellable (self->running));
  else
    self->timer = g_timeout_add (DELAY, start_job, self);
}

static void
history_changed (PienaBackgroundCheck *self)
{
  g_clear_object (&self->walk);
  piena_background_check_renew (self);
}

static void
piena_background_check_finalize (GObject *object)
{
  PienaBackgroundCheck *self = PIENA_BACKGROUND_CHECK (object);

  g_clear_handle_id (&self->timer, g_source_remove);
  if (self->running)
    g_cancellable_cancel (piena_progress_get_cancellable (self->running));
  g_clear_object (&self->running);
  g_clear_pointer (&self->problems, g_ptr_array_unref);
  g_clear_pointer (&self->regions, piena_regions_unref);
  g_clear_pointer (&self->logic, piena_object_index_free);
  g_hash_table_unref (self->others);
  g_clear_pointer (&self->loaded, g_ptr_array_unref);
  g_clear_object (&self->walk);
  g_object_unref (self->project_signals);
  piena_definitions_unref (self->definitions);
  g_object_unref (self->document);
  G_OBJECT_CLASS (piena_background_check_parent_class)->finalize (object);
}

static void
piena_background_check_class_init (PienaBackgroundCheckClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_background_check_finalize;
  g_signal_new ("finished", PIENA_TYPE_BACKGROUND_CHECK, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
}

static void
piena_background_check_init (PienaBackgroundCheck *self)
{
  self->others = g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, g_object_unref, free_other);
}

/* Teleports may have found or lost their targets in the map of @page. */
static void
renew_those_leading_to (PienaPage *page, PienaWindow *window)
{
  GFile *file = piena_document_get_file (piena_page_get_document (page));

  for (guint i = 0; file && i < piena_window_count_pages (window); i++)
    {
      PienaPage *other = piena_window_get_nth_page (window, i);
      PienaBackgroundCheck *check = other != page ? piena_background_check_get (other) : NULL;

      if (check
          && (check->running
              || (check->loaded
                  && g_ptr_array_find_with_equal_func (check->loaded, file, (GEqualFunc) piena_file_is_same,
                                                       NULL))))
        piena_background_check_renew (check);
    }
}

static void
page_edited (PienaPage *page)
{
  if (piena_page_is_open (page))
    renew_those_leading_to (page, piena_page_get_window (page));
}

static void
page_removed (PienaWindow *window, PienaPage *page)
{
  renew_those_leading_to (page, window);
}

static void
project_changed (PienaBackgroundCheck *self)
{
  g_signal_group_set_target (self->project_signals, piena_document_get_project (self->document));
}

static void
files_changed (PienaBackgroundCheck *self)
{
  if (self->loaded && self->loaded->len > 0)
    piena_background_check_renew (self);
}

static void
page_added (PienaWindow *window, PienaPage *page)
{
  PienaBackgroundCheck *self = g_object_new (PIENA_TYPE_BACKGROUND_CHECK, NULL);

  self->document = g_object_ref (piena_page_get_document (page));
  piena_page_add_feature (page, self);
  g_signal_connect_object (piena_page_get_history (page), "changed", G_CALLBACK (history_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "notify::file", G_CALLBACK (piena_background_check_renew), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (piena_page_get_art (page), "changed", G_CALLBACK (piena_background_check_renew),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self, "finished", G_CALLBACK (gtk_widget_queue_draw), piena_page_get_canvas (page),
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (piena_page_get_history (page), "changed", G_CALLBACK (page_edited), page,
                           G_CONNECT_SWAPPED);
  self->project_signals = g_signal_group_new (PIENA_TYPE_PROJECT);
  g_signal_group_connect_swapped (self->project_signals, "files-changed", G_CALLBACK (files_changed), self);
  g_signal_connect_object (self->document, "project-changed", G_CALLBACK (project_changed), self,
                           G_CONNECT_SWAPPED);
  project_changed (self);
  piena_background_check_renew (self);
}

void
piena_background_check_attach (PienaWindow *window)
{
  g_signal_connect (window, "page-added", G_CALLBACK (page_added), NULL);
  g_signal_connect (window, "page-removed", G_CALLBACK (page_removed), NULL);
}

PienaBackgroundCheck *
piena_background_check_get (PienaPage *page)
{
  return piena_page_get_feature (page, PIENA_TYPE_BACKGROUND_CHECK);
}

PienaWalkGrid *
piena_background_check_get_walk (PienaBackgroundCheck *self)
{
  if (!self->walk)
    {
      g_autoptr (PienaMap) copy = piena_history_copy_map (piena_document_get_history (self->document));
      self->walk = piena_walk_grid_new (copy);
    }
  return self->walk;
}

const PienaObjectIndex *
piena_background_check_get_logic (PienaBackgroundCheck *self)
{
  return self->logic;
}

const PienaRegions *
piena_background_check_get_regions (PienaBackgroundCheck *self)
{
  return self->regions;
}

GPtrArray *
piena_background_check_get_problems (PienaBackgroundCheck *self)
{
  return self->problems;
}
