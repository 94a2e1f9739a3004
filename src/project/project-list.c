/* Keeps a project's list of maps in step with its folders. */
#include "base/links.h"
#include "base/parallel.h"
#include "document/file-version.h"
#include "project/map-files.h"
#include "project/project-private.h"

typedef struct
{
  GWeakRef project;
  guint number;
  GFile *folder;
  GPtrArray *folders;
  GPtrArray *files, *reals, *stamps; /* for each map */
} Listing;

static Listing *
listing_new (PienaProject *project)
{
  Listing *listing = g_new0 (Listing, 1);

  g_weak_ref_init (&listing->project, project);
  listing->number = ++project->n_listings;
  listing->folder = g_object_ref (project->folder);
  listing->folders = g_ptr_array_new_with_free_func (g_object_unref);
  listing->reals = g_ptr_array_new_with_free_func (g_object_unref);
  listing->stamps = g_ptr_array_new_with_free_func (g_free);
  return listing;
}

static void
listing_free (gpointer data)
{
  Listing *listing = data;

  g_weak_ref_clear (&listing->project);
  g_object_unref (listing->folder);
  g_clear_pointer (&listing->folders, g_ptr_array_unref);
  g_clear_pointer (&listing->files, g_ptr_array_unref);
  g_ptr_array_unref (listing->reals);
  g_ptr_array_unref (listing->stamps);
  g_free (listing);
}

static gboolean
list_folders (gpointer data, GError **error)
{
  Listing *listing = data;

  listing->files = piena_folder_list_maps (listing->folder, listing->folders);
  for (guint i = 0; i < listing->files->len; i++)
    {
      g_ptr_array_add (listing->reals, piena_file_dup_real (listing->files->pdata[i]));
      g_ptr_array_add (listing->stamps, piena_file_dup_stamp (listing->files->pdata[i]));
    }
  return TRUE;
}

static void
entry_free (gpointer data)
{
  PienaIndexEntry *entry = data;

  g_object_unref (entry->map);
  g_object_unref (entry->real);
  g_free (entry->stamp);
  g_free (entry);
}

static GHashTable *
new_entries (void)
{
  return g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, NULL, entry_free);
}

/* Makes the store equal to @maps. Those that stay are in the same order in both, and are not touched, so that
 * a view keeps its selection. */
static void
update_store (GListStore *store, GPtrArray *maps)
{
  g_autoptr (GHashTable) wanted = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < maps->len; i++)
    g_hash_table_add (wanted, maps->pdata[i]);
  for (guint i = g_list_model_get_n_items (G_LIST_MODEL (store)); i-- > 0;)
    {
      g_autoptr (PienaProjectMap) map = g_list_model_get_item (G_LIST_MODEL (store), i);

      if (!g_hash_table_contains (wanted, map))
        g_list_store_remove (store, i);
    }
  for (guint i = 0; i < maps->len;)
    {
      g_autoptr (PienaProjectMap) next = g_list_model_get_item (G_LIST_MODEL (store), i);
      guint end = i;

      while (end < maps->len && maps->pdata[end] != next)
        end++;
      if (end > i)
        g_list_store_splice (store, i, 0, maps->pdata + i, end - i);
      i = end + 1;
    }
}

/* Takes the entry for the map at @position out of @old, or makes one. */
static PienaIndexEntry *
take_entry (PienaProject *self, GHashTable *old, const Listing *listing, guint position)
{
  PienaIndexEntry *entry = g_hash_table_lookup (old, listing->reals->pdata[position]);

  if (entry && g_file_equal (piena_project_map_get_file (entry->map), listing->files->pdata[position]))
    {
      g_hash_table_steal (old, entry->real);
      return entry;
    }
  entry = g_new0 (PienaIndexEntry, 1);
  entry->map = piena_project_map_new (self->folder, listing->files->pdata[position]);
  entry->real = g_object_ref (listing->reals->pdata[position]);
  piena_project_mark_stale (self, entry);
  return entry;
}

static void
adopt_listing (PienaProject *self, Listing *listing)
{
  g_autoptr (GHashTable) old = self->entries, changed = piena_file_set_new ();
  g_autoptr (GPtrArray) maps = g_ptr_array_new ();
  GHashTableIter iter;
  gpointer gone;
  gboolean is_first = g_hash_table_size (old) == 0; /* then all are read, in the list's order */

  self->entries = new_entries ();
  for (guint i = 0; i < listing->files->len; i++)
    {
      if (g_hash_table_contains (self->entries, listing->reals->pdata[i]))
        continue;

      PienaIndexEntry *entry = take_entry (self, old, listing, i);
      if (!is_first && g_strcmp0 (entry->stamp, listing->stamps->pdata[i]) != 0)
        g_hash_table_add (changed, g_object_ref (listing->files->pdata[i]));
      g_free (entry->stamp);
      entry->stamp = g_strdup (listing->stamps->pdata[i]);
      g_hash_table_insert (self->entries, entry->real, entry);
      g_ptr_array_add (maps, entry->map);
    }
  for (g_hash_table_iter_init (&iter, old); g_hash_table_iter_next (&iter, NULL, &gone);)
    {
      g_queue_remove (&self->stale, gone);
      g_hash_table_add (changed, g_object_ref (piena_project_map_get_file (((PienaIndexEntry *) gone)->map)));
    }
  PIENA_SWAP (self->folders, listing->folders);
  piena_project_update_watch (self);
  update_store (self->maps, maps);
  piena_project_mark_changed (self, changed);
  piena_project_schedule_index (self, 0);
}

static void
on_listed (GObject *source, GAsyncResult *result, gpointer data)
{
  Listing *listing = g_task_get_task_data (G_TASK (result));
  g_autoptr (PienaProject) self = g_weak_ref_get (&listing->project);

  if (self && listing->number == self->n_listings)
    adopt_listing (self, listing);
}

void
piena_project_update_list (PienaProject *self, gboolean in_background)
{
  if (!self->maps)
    return;

  Listing *listing = listing_new (self);

  if (in_background)
    {
      g_autoptr (GTask) task = g_task_new (NULL, NULL, on_listed, NULL);

      g_task_set_task_data (task, listing, listing_free);
      piena_task_run (task, list_folders);
      return;
    }
  list_folders (listing, NULL);
  adopt_listing (self, listing);
  listing_free (listing);
}

GListModel *
piena_project_get_maps (PienaProject *self)
{
  if (!self->maps)
    {
      self->maps = g_list_store_new (PIENA_TYPE_PROJECT_MAP);
      self->entries = new_entries ();
      piena_project_update_list (self, FALSE);
    }
  return G_LIST_MODEL (self->maps);
}

PienaProjectMap *
piena_project_find_map (PienaProject *self, GFile *file)
{
  piena_project_get_maps (self);

  g_autoptr (GFile) real = piena_file_dup_real (file);
  const PienaIndexEntry *entry = g_hash_table_lookup (self->entries, real);
  return entry ? entry->map : NULL;
}
