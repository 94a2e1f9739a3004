#include "ui/tables/table-source.h"

#include "base/parallel.h"
#include "project/loader.h"
#include "project/project.h"
#include "ui/shell/jobs.h"

#include <glib/gi18n.h>

#define INDEX_DELAY 100 /* milliseconds over which news from the index is gathered */

/* What is known of one map of the project. It is counted with g_rc_box_acquire(). */
typedef struct
{
  GFile *file;
  PienaSummary *summary; /* that it had when it was last looked at */
  PienaMap *snapshot;    /* or NULL */
  gboolean is_stale;     /* the snapshot is older than the summary */
  gboolean is_given;     /* the table has the snapshot */
  gboolean is_wanted;    /* the summary has objects of the table's class */
  gboolean is_missing, is_listed;
} Entry;

struct _PienaTableSource
{
  GObject parent_instance;
  PienaWindow *window;
  PienaProject *project;
  PienaInstanceTable *table;
  GFile *file;         /* of the current map, without a project */
  GHashTable *entries; /* by their file */
  guint edit_source, index_source;
  gboolean is_loading;
};

G_DEFINE_FINAL_TYPE (PienaTableSource, piena_table_source, G_TYPE_OBJECT)

typedef struct
{
  PienaTableSource *source;
  PienaLoader *loader;
  GPtrArray *entries; /* of which the worker reads only the files */
  PienaMap **maps;
  PienaProgress *progress;
  int n_done;
} Load;

static void refresh (PienaTableSource *self);

static void
clear_entry (gpointer data)
{
  Entry *entry = data;

  g_object_unref (entry->file);
  g_clear_object (&entry->snapshot);
  g_clear_pointer (&entry->summary, piena_summary_unref);
}

static void
release_entry (gpointer entry)
{
  g_rc_box_release_full (entry, clear_entry);
}

static void
take_snapshot (Entry *entry, PienaMap *snapshot)
{
  g_clear_object (&entry->snapshot);
  entry->snapshot = snapshot;
  entry->is_given = FALSE;
}

static void
load_one (guint index, gpointer data)
{
  Load *load = data;

  if (piena_progress_step (load->progress, (double) g_atomic_int_add (&load->n_done, 1) / load->entries->len,
                           NULL))
    load->maps[index] =
        piena_load_other_map (((Entry *) load->entries->pdata[index])->file, load->loader, NULL);
}

static gboolean
load_all (gpointer data, PienaProgress *progress, GError **error)
{
  Load *load = data;

  load->progress = progress;
  piena_parallel_for (load->entries->len, load_one, load);
  return TRUE;
}

static void
end_load (PienaWindow *window, gpointer data, const GError *error)
{
  g_autofree Load *load = data;

  for (guint i = 0; i < load->entries->len; i++)
    {
      Entry *entry = load->entries->pdata[i];

      entry->is_missing = !load->maps[i];
      take_snapshot (entry, load->maps[i]);
      entry->is_stale |= piena_projects_find_document (entry->file) != NULL;
    }
  load->source->is_loading = FALSE;
  refresh (load->source);
  g_object_unref (load->source);
  piena_loader_unref (load->loader);
  g_ptr_array_unref (load->entries);
  g_free (load->maps);
}

static void
start_load (PienaTableSource *self, GPtrArray *entries)
{
  Load *load = g_new0 (Load, 1);

  load->source = g_object_ref (self);
  load->loader = piena_projects_new_loader (NULL);
  load->entries = g_ptr_array_ref (entries);
  load->maps = g_new0 (PienaMap *, entries->len);
  for (guint i = 0; i < entries->len; i++)
    ((Entry *) entries->pdata[i])->is_stale = FALSE;
  self->is_loading = TRUE;
  piena_job_run (self->window, _ ("Reading maps for the table…"), load_all, end_load, load);
}

static gboolean
has_rows (PienaTableSource *self, const PienaSummary *summary)
{
  const char *checked = NULL;

  for (guint i = 0; summary && i < summary->objects->len; i++)
    {
      const char *name = g_array_index (summary->objects, PienaSummaryObject, i).class_name;

      if (g_strcmp0 (name, checked) != 0
          && piena_definitions_is_a (piena_project_get_definitions (self->project), name,
                                     piena_instance_table_get_class (self->table)))
        return TRUE;
      checked = name;
    }
  return FALSE;
}

static Entry *
find_entry (PienaTableSource *self, PienaProjectMap *map)
{
  Entry *entry = g_hash_table_lookup (self->entries, piena_project_map_get_file (map));
  PienaSummary *summary = piena_project_map_get_summary (map);

  if (!entry)
    {
      entry = g_rc_box_new0 (Entry);
      entry->file = g_object_ref (piena_project_map_get_file (map));
      entry->is_stale = TRUE;
      g_hash_table_insert (self->entries, entry->file, entry);
    }
  if (summary != entry->summary)
    {
      g_clear_pointer (&entry->summary, piena_summary_unref);
      entry->summary = summary ? piena_summary_ref (summary) : NULL;
      entry->is_stale = TRUE;
      entry->is_missing = summary && summary->fault;
      entry->is_wanted = has_rows (self, summary);
    }
  entry->is_listed = TRUE;
  return entry;
}

static gboolean
drop_if_unlisted (gpointer file, gpointer data, gpointer table)
{
  Entry *entry = data;
  gboolean is_gone = !entry->is_listed;

  if (is_gone)
    piena_instance_table_set_map (table, file, NULL);
  entry->is_listed = FALSE;
  return is_gone;
}

static void
fill_from_project (PienaTableSource *self)
{
  GListModel *maps = piena_project_get_maps (self->project);
  g_autoptr (GPtrArray) unread = g_ptr_array_new_with_free_func (release_entry);

  for (guint i = 0; i < g_list_model_get_n_items (maps); i++)
    {
      g_autoptr (PienaProjectMap) map = g_list_model_get_item (maps, i);
      Entry *entry = find_entry (self, map);
      PienaDocument *document = entry->is_stale ? piena_projects_find_document (entry->file) : NULL;

      if (document)
        {
          take_snapshot (entry, piena_history_copy_map (piena_document_get_history (document)));
          entry->is_stale = entry->is_missing = FALSE;
        }
      else if (entry->is_stale && entry->is_wanted)
        g_ptr_array_add (unread, g_rc_box_acquire (entry));
      else if (entry->is_stale && entry->snapshot)
        take_snapshot (entry, NULL);
      if (!entry->is_given)
        piena_instance_table_set_map (self->table, entry->file, entry->snapshot);
      entry->is_given = TRUE;
    }
  g_hash_table_foreach_remove (self->entries, drop_if_unlisted, self->table);
  if (unread->len > 0 && !self->is_loading && !piena_jobs_are_closing (self->window))
    start_load (self, unread);
}

static void
fill_from_page (PienaTableSource *self)
{
  PienaPage *page = piena_window_get_page (self->window);
  GFile *file = page ? piena_document_get_file (piena_page_get_document (page)) : NULL;
  g_autoptr (PienaMap) snapshot = page ? piena_history_copy_map (piena_page_get_history (page)) : NULL;

  if (file && self->file ? !g_file_equal (file, self->file) : file != self->file)
    piena_instance_table_set_map (self->table, self->file, NULL);
  g_set_object (&self->file, file);
  piena_instance_table_set_map (self->table, file, snapshot);
}

static void
refresh (PienaTableSource *self)
{
  g_clear_handle_id (&self->edit_source, g_source_remove);
  g_clear_handle_id (&self->index_source, g_source_remove);
  if (!self->table)
    return;
  if (self->project)
    fill_from_project (self);
  else
    fill_from_page (self);
  piena_instance_table_update (self->table);
}

static gboolean
refresh_once (gpointer self)
{
  refresh (self);
  return G_SOURCE_REMOVE;
}

/* Rows change after the event that edits them, in which their widgets are at work, and before the next. */
static void
note_edit (PienaTableSource *self)
{
  PienaPage *page = self->table ? piena_window_get_page (self->window) : NULL;
  GFile *file = page ? piena_document_get_file (piena_page_get_document (page)) : NULL;
  Entry *entry = file ? g_hash_table_lookup (self->entries, file) : NULL;

  if (entry)
    entry->is_stale = TRUE;
  if (self->table && !self->edit_source)
    self->edit_source = g_idle_add_full (G_PRIORITY_HIGH, refresh_once, self, NULL);
}

static void
note_index (PienaTableSource *self)
{
  if (self->table && !self->index_source)
    self->index_source = g_timeout_add (INDEX_DELAY, refresh_once, self);
}

static void
piena_table_source_finalize (GObject *object)
{
  PienaTableSource *self = PIENA_TABLE_SOURCE (object);

  piena_table_source_set_table (self, NULL);
  g_hash_table_unref (self->entries);
  g_clear_object (&self->project);
  g_clear_object (&self->file);
  G_OBJECT_CLASS (piena_table_source_parent_class)->finalize (object);
}

static void
piena_table_source_class_init (PienaTableSourceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_table_source_finalize;
}

static void
piena_table_source_init (PienaTableSource *self)
{
  self->entries = g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, NULL, release_entry);
}

PienaTableSource *
piena_table_source_new (PienaWindow *window, PienaProject *project)
{
  PienaTableSource *self = g_object_new (PIENA_TYPE_TABLE_SOURCE, NULL);

  self->window = window;
  piena_window_follow (window, "page-changed history-changed document-changed", G_CALLBACK (note_edit), self);
  if (g_set_object (&self->project, project))
    {
      g_signal_connect_object (project, "map-indexed", G_CALLBACK (note_index), self, G_CONNECT_SWAPPED);
      g_signal_connect_object (project, "notify::indexing", G_CALLBACK (note_index), self, G_CONNECT_SWAPPED);
      g_signal_connect_object (piena_project_get_maps (project), "items-changed", G_CALLBACK (note_index),
                               self, G_CONNECT_SWAPPED);
    }
  return self;
}

PienaProject *
piena_table_source_get_project (PienaTableSource *self)
{
  return self->project;
}

void
piena_table_source_set_table (PienaTableSource *self, PienaInstanceTable *table)
{
  GHashTableIter entries;
  Entry *entry;

  g_set_object (&self->table, table);
  g_hash_table_iter_init (&entries, self->entries);
  while (table && g_hash_table_iter_next (&entries, NULL, (gpointer *) &entry))
    {
      entry->is_given = FALSE;
      entry->is_stale |= !entry->snapshot;
      entry->is_wanted = has_rows (self, entry->summary);
    }
  refresh (self);
}

gboolean
piena_table_source_is_reading (PienaTableSource *self)
{
  GHashTableIter entries;
  Entry *entry;

  g_hash_table_iter_init (&entries, self->entries);
  while (g_hash_table_iter_next (&entries, NULL, (gpointer *) &entry))
    if (!entry->summary && !entry->snapshot)
      return TRUE;
  return self->is_loading;
}

guint
piena_table_source_count_missing (PienaTableSource *self)
{
  GHashTableIter entries;
  Entry *entry;
  guint count = 0;

  g_hash_table_iter_init (&entries, self->entries);
  while (g_hash_table_iter_next (&entries, NULL, (gpointer *) &entry))
    count += entry->is_missing;
  return count;
}
