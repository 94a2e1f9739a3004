#include "ui/maps/map-rows.h"

#include "model/instance.h"
#include "ui/widgets/form.h"

#include <string.h>

struct _PienaMapRows
{
  GObject parent_instance;
  GListStore *list;
  PienaProject *project;
  GHashTable *folders; /* from a path to its Folder */
  char *filter;
};

G_DEFINE_FINAL_TYPE (PienaMapRows, piena_map_rows, G_TYPE_OBJECT)

typedef struct
{
  GtkStringObject *row;
  GFile *file;
  char *order;
  gboolean folded;
} Folder;

typedef struct
{
  PienaProjectMap *map; /* unowned */
  const Folder *folder;
  char *order;
} Entry;

static void
folder_free (gpointer data)
{
  Folder *folder = data;

  g_object_unref (folder->row);
  g_object_unref (folder->file);
  g_free (folder->order);
  g_free (folder);
}

/* Takes @path and @file. */
static Folder *
ensure_folder (PienaMapRows *self, char *path, GFile *file)
{
  Folder *folder = g_hash_table_lookup (self->folders, path);

  if (folder)
    {
      g_free (path);
      g_object_unref (file);
      return folder;
    }
  folder = g_new (Folder, 1);
  *folder = (Folder){ gtk_string_object_new (path), file,
                      *path ? g_utf8_collate_key_for_filename (path, -1) : g_strdup (""), FALSE };
  g_hash_table_insert (self->folders, path, folder);
  return folder;
}

static int
compare_entries (gconstpointer first, gconstpointer second)
{
  const Entry *a = first, *b = second;

  return strcmp (a->folder->order, b->folder->order) ?: strcmp (a->order, b->order);
}

static void
clear_entry (gpointer data)
{
  g_free (((Entry *) data)->order);
}

static GArray *
list_entries (PienaMapRows *self)
{
  GListModel *maps = piena_project_get_maps (self->project);
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (Entry));

  g_array_set_clear_func (entries, clear_entry);
  for (guint i = 0; i < g_list_model_get_n_items (maps); i++)
    {
      g_autoptr (PienaProjectMap) map = g_list_model_get_item (maps, i);
      const char *path = piena_project_map_get_path (map), *slash = strrchr (path, '/');

      if (piena_file_is_prefab (piena_project_map_get_file (map))
          || (*self->filter && !piena_text_matches (self->filter, path)))
        continue;

      Entry entry = { map,
                      ensure_folder (self, g_strndup (path, slash ? slash - path : 0),
                                     g_file_get_parent (piena_project_map_get_file (map))),
                      g_utf8_collate_key_for_filename (slash ? slash + 1 : path, -1) };
      g_array_append_val (entries, entry);
    }
  g_array_sort (entries, compare_entries);
  return entries;
}

static void
add_rows (PienaMapRows *self, GPtrArray *rows)
{
  g_autoptr (GArray) entries = list_entries (self);
  const Folder *folder =
      ensure_folder (self, g_strdup (""), g_object_ref (piena_project_get_folder (self->project)));
  gboolean has_folders =
      entries->len > 0 && g_array_index (entries, Entry, entries->len - 1).folder != folder;

  /* Maps can be dropped on it even while it holds none. */
  if (has_folders)
    g_ptr_array_add (rows, folder->row);
  for (guint i = 0; i < entries->len; i++)
    {
      const Entry *entry = &g_array_index (entries, Entry, i);

      if (entry->folder != folder)
        g_ptr_array_add (rows, (folder = entry->folder)->row);
      if (!has_folders || !folder->folded || *self->filter)
        g_ptr_array_add (rows, entry->map);
    }
}

static gboolean
has_row_at (PienaMapRows *self, guint position, gpointer row)
{
  g_autoptr (GObject) present = g_list_model_get_item (G_LIST_MODEL (self->list), position);

  return present == row;
}

/* Replacing only what differs keeps the list's place. */
static void
fill (PienaMapRows *self)
{
  g_autoptr (GPtrArray) rows = g_ptr_array_sized_new (1);
  guint old = g_list_model_get_n_items (G_LIST_MODEL (self->list)), head = 0, tail = 0;

  if (self->project)
    add_rows (self, rows);
  while (head < MIN (old, rows->len) && has_row_at (self, head, rows->pdata[head]))
    head++;
  while (head + tail < MIN (old, rows->len)
         && has_row_at (self, old - 1 - tail, rows->pdata[rows->len - 1 - tail]))
    tail++;
  if (head + tail < MAX (old, rows->len))
    g_list_store_splice (self->list, head, old - head - tail, rows->pdata + head, rows->len - head - tail);
}

static void
piena_map_rows_finalize (GObject *object)
{
  PienaMapRows *self = PIENA_MAP_ROWS (object);

  g_object_unref (self->list);
  g_clear_object (&self->project);
  g_hash_table_unref (self->folders);
  g_free (self->filter);
  G_OBJECT_CLASS (piena_map_rows_parent_class)->finalize (object);
}

static void
piena_map_rows_class_init (PienaMapRowsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_map_rows_finalize;
}

static void
piena_map_rows_init (PienaMapRows *self)
{
  self->list = g_list_store_new (G_TYPE_OBJECT);
  self->folders = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, folder_free);
  self->filter = g_strdup ("");
}

GListModel *
piena_map_rows_get_list (PienaMapRows *self)
{
  return G_LIST_MODEL (self->list);
}

void
piena_map_rows_set_project (PienaMapRows *self, PienaProject *project)
{
  if (project == self->project)
    return;
  if (self->project)
    g_signal_handlers_disconnect_by_data (piena_project_get_maps (self->project), self);
  g_list_store_remove_all (self->list);
  g_hash_table_remove_all (self->folders);
  g_set_object (&self->project, project);
  if (project)
    g_signal_connect_object (piena_project_get_maps (project), "items-changed", G_CALLBACK (fill), self,
                             G_CONNECT_SWAPPED);
  fill (self);
}

void
piena_map_rows_set_filter (PienaMapRows *self, const char *text)
{
  g_free (self->filter);
  self->filter = g_strstrip (g_strdup (text));
  fill (self);
}

guint
piena_map_rows_count_maps (PienaMapRows *self)
{
  GListModel *maps = self->project ? piena_project_get_maps (self->project) : NULL;
  guint count = 0;

  for (guint i = 0; maps && i < g_list_model_get_n_items (maps); i++)
    {
      g_autoptr (PienaProjectMap) map = g_list_model_get_item (maps, i);

      count += !piena_file_is_prefab (piena_project_map_get_file (map));
    }
  return count;
}

gboolean
piena_map_rows_is_folded (PienaMapRows *self, const char *path)
{
  const Folder *folder = g_hash_table_lookup (self->folders, path);

  return folder && folder->folded;
}

void
piena_map_rows_toggle (PienaMapRows *self, const char *path)
{
  Folder *folder = g_hash_table_lookup (self->folders, path);

  folder->folded = !folder->folded;
  fill (self);
}

GFile *
piena_map_rows_dup_folder (PienaMapRows *self, gpointer row)
{
  if (PIENA_IS_PROJECT_MAP (row))
    return g_file_get_parent (piena_project_map_get_file (row));

  const Folder *folder = g_hash_table_lookup (self->folders, gtk_string_object_get_string (row));
  return g_object_ref (folder->file);
}
