/* Reads and checks a project's maps in a worker, a few at a time, and gives each its summary. */
#include "base/parallel.h"
#include "play/check/check.h"
#include "project/project-private.h"
#include "render/art/art-check.h"

#define BATCH_SIZE 24
#define BATCH_TIME (250 * G_TIME_SPAN_MILLISECOND) /* after which a batch of large maps shows what it has */
#define DELAY 300                                  /* milliseconds after a change, in case more follow */

typedef struct
{
  PienaProjectMap *map;
  GFile *real;
  PienaArt *art;         /* a snapshot of its tab's, or NULL: other maps' pictures need only exist */
  PienaSummary *summary; /* NULL if the batch ended before it */
} Item;

typedef struct
{
  GWeakRef project;
  PienaLoader *loader;
  PienaProgress *progress;
  GArray *items;
  GHashTable *folders; /* a set of those that hold the files which the maps name */
} Batch;

static void
clear_item (gpointer data)
{
  Item *item = data;

  g_object_unref (item->map);
  g_object_unref (item->real);
  g_clear_object (&item->art);
  g_clear_pointer (&item->summary, piena_summary_unref);
}

static void
batch_free (gpointer data)
{
  Batch *batch = data;

  g_weak_ref_clear (&batch->project);
  piena_loader_unref (batch->loader);
  g_object_unref (batch->progress);
  g_array_unref (batch->items);
  g_hash_table_unref (batch->folders);
  g_free (batch);
}

static PienaSummary *
summarize (const Batch *batch, const Item *item)
{
  const PienaIo io = { piena_project_map_get_file (item->map), batch->progress };
  const PienaCheckReaders readers = { piena_load_other_map,    batch->loader,         item->art,
                                      piena_art_check_element, piena_art_check_image, io.file };
  g_autoptr (GError) error = NULL;
  g_autoptr (PienaMap) map = item->art ? piena_loader_load_map (batch->loader, &io, &error)
                                       : piena_loader_read_map (batch->loader, &io, NULL, &error);
  g_autoptr (PienaObjectIndex) object_index = map ? piena_object_index_new (map) : NULL;
  g_autoptr (PienaRegions) regions =
      map ? piena_regions_new (piena_object_index_get_walk (object_index), batch->progress, &error) : NULL;
  g_autoptr (GPtrArray) problems = regions ? piena_check_all (object_index, regions, &readers) : NULL;

  return problems ? piena_summary_new (map, problems) : piena_summary_new_faulty (error);
}

static gboolean
read_batch (gpointer data, GError **error)
{
  Batch *batch = data;
  g_autoptr (GHashTable) seen = g_hash_table_new (g_file_hash, (GEqualFunc) g_file_equal);
  gint64 end = g_get_monotonic_time () + BATCH_TIME;

  for (guint i = 0; i < batch->items->len && (i == 0 || g_get_monotonic_time () < end); i++)
    {
      Item *item = &g_array_index (batch->items, Item, i);

      if (!piena_progress_step (batch->progress, 0, error))
        return FALSE;
      item->summary = summarize (batch, item);
      for (guint k = 0; k < item->summary->files->len; k++)
        if (g_hash_table_add (seen, item->summary->files->pdata[k]))
          piena_file_set_add_folder_of (batch->folders, item->summary->files->pdata[k]);
    }
  return TRUE;
}

/* Tells which maps a set of changed files concerns. */
typedef struct
{
  GHashTable *changed;
  gboolean has_pictures; /* perhaps; a palette may have thousands, so they are looked at only then */
  GHashTable *verdicts;  /* for each GFile that was asked about, since most are named by many maps */
} Changes;

static Changes
make_changes (GHashTable *changed)
{
  Changes changes = { changed, FALSE, piena_file_set_new () };
  GHashTableIter iter;
  gpointer file;

  for (g_hash_table_iter_init (&iter, changed);
       !changes.has_pictures && g_hash_table_iter_next (&iter, &file, NULL);)
    changes.has_pictures = !piena_format_for_map (file) && !piena_format_for_palette (file);
  return changes;
}

/* Whether @summary, which may be NULL, names a changed file or one in a changed folder. */
static gboolean
names_any (const PienaSummary *summary, const Changes *changes)
{
  guint n_files = summary ? summary->files->len - (changes->has_pictures ? 0 : summary->n_pictures) : 0;

  for (guint i = 0; g_hash_table_size (changes->changed) && i < n_files; i++)
    {
      GFile *file = summary->files->pdata[i];
      gpointer verdict;

      if (!g_hash_table_lookup_extended (changes->verdicts, file, NULL, &verdict))
        g_hash_table_insert (changes->verdicts, g_object_ref (file),
                             verdict = GINT_TO_POINTER (piena_file_set_covers (changes->changed, file)));
      if (verdict)
        return TRUE;
    }
  return FALSE;
}

static void
watch_named_folders (PienaProject *self, GHashTable *folders)
{
  gboolean has_new = FALSE;
  GHashTableIter iter;
  gpointer folder;

  for (g_hash_table_iter_init (&iter, folders); g_hash_table_iter_next (&iter, &folder, NULL);)
    has_new |= g_hash_table_add (self->named_folders, g_object_ref (folder));
  if (has_new)
    piena_project_update_watch (self);
}

static void
on_batch_read (GObject *source, GAsyncResult *result, gpointer data)
{
  Batch *batch = g_task_get_task_data (G_TASK (result));
  g_autoptr (PienaProject) self = g_weak_ref_get (&batch->project);

  if (!self)
    return;

  Changes meanwhile = make_changes (self->changed_meanwhile);
  watch_named_folders (self, batch->folders);
  for (guint i = 0; i < batch->items->len; i++)
    {
      const Item *item = &g_array_index (batch->items, Item, i);
      PienaIndexEntry *entry = g_hash_table_lookup (self->entries, item->real);

      if (!entry || entry->map != item->map)
        continue;
      if (!item->summary)
        {
          piena_project_mark_stale (self, entry);
          continue;
        }
      piena_project_map_set_summary (item->map, item->summary);
      g_signal_emit_by_name (self, "map-indexed", item->map);

      /* What it names was unknown while it was being read. */
      if (names_any (item->summary, &meanwhile))
        piena_project_mark_stale (self, entry);
    }
  g_hash_table_unref (meanwhile.verdicts);
  g_clear_object (&self->reading);
  g_hash_table_remove_all (self->changed_meanwhile);
  piena_project_schedule_index (self, 0);
}

static gboolean
start_batch (gpointer data)
{
  PienaProject *self = data;

  /* Copying a huge map takes a few frames, which would show in a stroke. */
  self->index_timer = 0;
  if (piena_projects_are_busy ())
    {
      piena_project_schedule_index (self, DELAY);
      return G_SOURCE_REMOVE;
    }

  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_batch_read, NULL);
  Batch *batch = g_new0 (Batch, 1);

  self->reading = piena_progress_new ();
  g_weak_ref_init (&batch->project, self);
  batch->loader = piena_projects_new_loader (NULL);
  batch->progress = g_object_ref (self->reading);
  batch->folders = piena_file_set_new ();
  batch->items = g_array_new (FALSE, FALSE, sizeof (Item));
  g_array_set_clear_func (batch->items, clear_item);
  for (PienaIndexEntry *entry; batch->items->len < BATCH_SIZE && (entry = g_queue_pop_head (&self->stale));)
    {
      PienaDocument *document = piena_projects_find_document (entry->real);
      Item item = { g_object_ref (entry->map), g_object_ref (entry->real),
                    document ? piena_art_snapshot (piena_document_get_art (document)) : NULL };

      entry->is_stale = FALSE;
      g_array_append_val (batch->items, item);
    }
  g_task_set_task_data (task, batch, batch_free);
  piena_task_run (task, read_batch);
  return G_SOURCE_REMOVE;
}

void
piena_project_schedule_index (PienaProject *self, guint delay)
{
  gboolean is_indexing = self->reading || self->stale.length > 0;

  g_clear_handle_id (&self->index_timer, g_source_remove);
  if (is_indexing && !self->reading)
    self->index_timer = g_timeout_add (delay, start_batch, self);
  if (self->is_indexing == is_indexing)
    return;
  self->is_indexing = is_indexing;
  g_object_notify (G_OBJECT (self), "indexing");
}

void
piena_project_mark_stale (PienaProject *self, PienaIndexEntry *entry)
{
  if (!entry->is_stale)
    g_queue_push_tail (&self->stale, entry);
  entry->is_stale = TRUE;
}

void
piena_project_mark_all_stale (PienaProject *self)
{
  GHashTableIter iter;
  gpointer entry;

  if (!self->maps)
    return;
  for (g_hash_table_iter_init (&iter, self->entries); g_hash_table_iter_next (&iter, NULL, &entry);)
    piena_project_mark_stale (self, entry);
  piena_project_schedule_index (self, DELAY);
}

void
piena_project_mark_changed (PienaProject *self, GHashTable *changed)
{
  if (!self->maps || g_hash_table_size (changed) == 0)
    return;

  Changes changes = make_changes (changed);
  GHashTableIter iter;
  gpointer value;

  for (g_hash_table_iter_init (&iter, self->entries); g_hash_table_iter_next (&iter, NULL, &value);)
    {
      PienaIndexEntry *entry = value;

      if (g_hash_table_contains (changed, entry->real)
          || g_hash_table_contains (changed, piena_project_map_get_file (entry->map)))
        {
          /* It is probably what the user is looking at. */
          if (entry->is_stale)
            g_queue_remove (&self->stale, entry);
          g_queue_push_head (&self->stale, entry);
          entry->is_stale = TRUE;
        }
      else if (!entry->is_stale && names_any (piena_project_map_get_summary (entry->map), &changes))
        piena_project_mark_stale (self, entry);
    }
  for (g_hash_table_iter_init (&iter, changed);
       self->reading && g_hash_table_iter_next (&iter, &value, NULL);)
    g_hash_table_add (self->changed_meanwhile, g_object_ref (value));
  g_hash_table_unref (changes.verdicts);
  piena_project_schedule_index (self, DELAY);
}

gboolean
piena_project_is_indexing (PienaProject *self)
{
  return self->is_indexing;
}
