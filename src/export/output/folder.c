#include "export/output/folder.h"

#include "export/output/staging.h"
#include "formats/files.h"
#include "formats/json/reader.h"
#include "formats/json/writer.h"

#include <glib/gi18n-lib.h>
#include <unistd.h>

#define LIST_FORMAT "piena-export-files"
#define MAX_NAME_LENGTH 200
#define MAX_DEPTH 32 /* names in a path */

struct _PienaFolder
{
  GFile *location;
  GFile *incoming, *outgoing;  /* hidden subfolders, for the new files and for those that they replace */
  GFile *existing;             /* the nearest folder at or above `location` that was there before */
  int lock;                    /* a descriptor of `location`, or -1 */
  char *name, *earlier_name;   /* of the bundles */
  GHashTable *earlier, *added; /* sets of names */
};

gboolean
piena_is_plain_file_name (const char *name)
{
  for (const char *c = name; *c; c++)
    if (g_ascii_iscntrl (*c) || strchr ("/\\:", *c))
      return FALSE;
  return *name && *name != '.' && strlen (name) <= MAX_NAME_LENGTH;
}

gboolean
piena_is_plain_path (const char *path)
{
  g_auto (GStrv) names = g_strsplit (path, "/", MAX_DEPTH);

  for (char **name = names; *name; name++)
    if (!piena_is_plain_file_name (*name))
      return FALSE;
  return *names != NULL;
}

/* Takes @cause. */
static gboolean
fail (GFile *file, GError *cause, GError **error)
{
  g_autofree char *name = g_file_get_parse_name (file);

  g_propagate_prefixed_error (error, cause, _ ("%s cannot be written: "), name);
  return FALSE;
}

/* A file or a link in the place of one of its subfolders counts as special, so nothing outside is touched. */
static GFileType
type_of (PienaFolder *self, const char *name)
{
  g_autoptr (GFile) file = g_file_get_child (self->location, name);
  g_autofree char *parent = strchr (name, '/') ? g_path_get_dirname (name) : NULL;
  GFileType above = parent ? type_of (self, parent) : G_FILE_TYPE_DIRECTORY;

  if (above != G_FILE_TYPE_DIRECTORY && above != G_FILE_TYPE_UNKNOWN)
    return G_FILE_TYPE_SPECIAL;
  return g_file_query_file_type (file, G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, NULL);
}

/* Finding out which of its files are there takes a look at each, so that is done only @with_files. */
static gboolean
read_list (PienaFolder *self, gboolean with_files, GError **error)
{
  if (type_of (self, PIENA_EXPORT_LIST) == G_FILE_TYPE_UNKNOWN)
    return TRUE;

  g_autoptr (GFile) file = g_file_get_child (self->location, PIENA_EXPORT_LIST);
  const PienaIo io = { .file = file };
  g_autoptr (GBytes) bytes = piena_read_file (file, NULL, error);
  g_autoptr (PienaJson) json = bytes ? piena_json_parse (bytes, &io, error) : NULL;
  if (!json)
    return FALSE;

  JsonNode *root = piena_json_get_object (json, piena_json_get_root (json), NULL);
  JsonNode *names = piena_json_get_array (json, root, "files");
  if (!g_str_equal (piena_json_get_string (json, root, "format", ""), LIST_FORMAT))
    return piena_io_fail (&io, error, PIENA_FORMAT_ERROR_BROKEN, 0,
                          _ ("This is not the list of an earlier export. Choose another folder."));
  self->earlier_name = g_strdup (piena_json_get_string (json, root, "name", NULL));
  for (guint i = 0; with_files && i < piena_json_count (names); i++)
    {
      const char *name = piena_json_get_string (json, piena_json_item (names, i), NULL, "");

      if (piena_is_plain_path (name) && !g_str_equal (name, PIENA_EXPORT_LIST)
          && type_of (self, name) == G_FILE_TYPE_REGULAR)
        g_hash_table_add (self->earlier, g_strdup (name));
    }
  return piena_json_check (json, error);
}

static PienaFolder *
folder_alloc (GFile *location)
{
  PienaFolder *self = g_new0 (PienaFolder, 1);

  self->location = g_object_ref (location);
  self->lock = -1;
  self->earlier = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->added = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return self;
}

gboolean
piena_folder_holds_another (GFile *location, const char *name)
{
  g_autoptr (PienaFolder) self = folder_alloc (location);

  return read_list (self, FALSE, NULL) && self->earlier_name && g_strcmp0 (self->earlier_name, name) != 0;
}

static GFile *
find_existing (GFile *folder)
{
  g_autoptr (GFile) parent = g_file_get_parent (folder);

  return !parent || g_file_query_exists (folder, NULL) ? g_object_ref (folder) : find_existing (parent);
}

PienaFolder *
piena_folder_new (GFile *location, const char *name, GError **error)
{
  g_autoptr (PienaFolder) self = folder_alloc (location);
  GError *cause = NULL;

  self->name = g_strdup (name);
  self->existing = find_existing (location);
  if (!g_file_equal (self->existing, location))
    g_file_make_directory_with_parents (location, NULL, &cause);
  if (!cause)
    self->lock = piena_staging_lock (location);
  if (!cause)
    self->incoming = piena_staging_make_folder (location, &cause);
  if (!cause)
    self->outgoing = piena_staging_make_folder (location, &cause);
  if (cause ? fail (location, cause, error) : read_list (self, TRUE, error))
    return g_steal_pointer (&self);
  return NULL;
}

/* Makes the subfolders of @folder that the file @name lies in. A failure shows when that is written. */
static void
make_subfolders (GFile *folder, const char *name)
{
  g_autoptr (GFile) file = g_file_get_child (folder, name), parent = g_file_get_parent (file);

  if (strchr (name, '/'))
    g_file_make_directory_with_parents (parent, NULL, NULL);
}

/* Deletes those subfolders of @folder on the way to @name that are empty. */
static void
delete_subfolders (GFile *folder, const char *name)
{
  g_autofree char *path = strchr (name, '/') ? g_path_get_dirname (name) : NULL;
  g_autoptr (GFile) parent = path ? g_file_get_child (folder, path) : NULL;

  if (parent && g_file_delete (parent, NULL, NULL))
    delete_subfolders (folder, path);
}

static void
delete_each (GFile *folder, GHashTable *names)
{
  GHashTableIter iter;
  gpointer name;

  for (g_hash_table_iter_init (&iter, names); g_hash_table_iter_next (&iter, &name, NULL);)
    {
      g_autoptr (GFile) file = g_file_get_child (folder, name);
      g_file_delete (file, NULL, NULL);
      delete_subfolders (folder, name);
    }
}

/* Only empty folders go, so this does nothing after a commit. */
static void
delete_made_folders (GFile *folder, GFile *existing)
{
  g_autoptr (GFile) parent = g_file_get_parent (folder);

  if (g_file_equal (folder, existing))
    return;
  g_file_delete (folder, NULL, NULL);
  delete_made_folders (parent, existing);
}

void
piena_folder_free (PienaFolder *self)
{
  /* Deleting a folder fails unless it is empty, so old files that could not be put back are kept. */
  if (self->incoming)
    {
      delete_each (self->incoming, self->added);
      g_file_delete (self->incoming, NULL, NULL);
    }
  if (self->outgoing)
    g_file_delete (self->outgoing, NULL, NULL);
  if (self->lock >= 0)
    close (self->lock);
  if (self->existing)
    delete_made_folders (self->location, self->existing);
  g_clear_object (&self->existing);
  g_clear_object (&self->incoming);
  g_clear_object (&self->outgoing);
  g_object_unref (self->location);
  g_free (self->name);
  g_free (self->earlier_name);
  g_hash_table_unref (self->earlier);
  g_hash_table_unref (self->added);
  g_free (self);
}

gboolean
piena_folder_add (PienaFolder *self, const char *name, GBytes *bytes, GError **error)
{
  g_autoptr (GBytes) taken = bytes;

  g_return_val_if_fail (piena_is_plain_path (name), FALSE);

  if (!taken)
    return FALSE;

  g_autoptr (GFile) target = g_file_get_child (self->location, name);
  const PienaIo io = { .file = target };
  if (!g_hash_table_add (self->added, g_strdup (name)))
    return piena_io_fail (&io, error, PIENA_FORMAT_ERROR_BROKEN, 0,
                          _ ("Two files of the export would have this name. Change the slice name."));
  if (!g_hash_table_contains (self->earlier, name) && type_of (self, name) != G_FILE_TYPE_UNKNOWN)
    return piena_io_fail (
        &io, error, PIENA_FORMAT_ERROR_UNSUPPORTED, 0,
        _ ("This file is in the way, and is not from an earlier export. Move it, or choose another folder."));

  g_autoptr (GFile) file = g_file_get_child (self->incoming, name);
  GError *cause = NULL;
  make_subfolders (self->incoming, name);
  return g_file_replace_contents (file, g_bytes_get_data (taken, NULL) ?: "", g_bytes_get_size (taken), NULL,
                                  FALSE, G_FILE_CREATE_NONE, NULL, NULL, &cause)
         || fail (target, cause, error);
}

/* The names of one or two sets, sorted and unowned. */
static GList *
list_names (GHashTable *names, GHashTable *more)
{
  g_autoptr (GList) others = more ? g_hash_table_get_keys (more) : NULL;
  GList *list = g_hash_table_get_keys (names);

  for (GList *link = others; link; link = link->next)
    if (!g_hash_table_contains (names, link->data))
      list = g_list_prepend (list, link->data);
  return g_list_sort (list, (GCompareFunc) strcmp);
}

static gboolean
write_list (PienaFolder *self, GHashTable *names, GHashTable *more, GError **error)
{
  g_autoptr (PienaJsonWriter) writer = piena_json_writer_new ();
  g_autoptr (GFile) file = g_file_get_child (self->location, PIENA_EXPORT_LIST);
  g_autoptr (GFile) draft = g_file_get_child (self->incoming, PIENA_EXPORT_LIST);
  g_autoptr (GList) list = list_names (names, more);
  const char *name = names == self->earlier ? self->earlier_name : self->name;

  piena_json_begin_object (writer, NULL, PIENA_JSON_LINES);
  piena_json_put_string (writer, "format", LIST_FORMAT);
  if (name)
    piena_json_put_string (writer, "name", name);
  piena_json_begin_array (writer, "files", PIENA_JSON_LINES);
  for (GList *link = list; link; link = link->next)
    piena_json_put_string (writer, NULL, link->data);
  piena_json_end (writer);
  piena_json_end (writer);

  /* Moving it into place does not follow a link out of the folder, as writing it there would. */
  g_autoptr (GBytes) bytes = piena_json_writer_steal_bytes (writer);
  if (!piena_write_file (draft, bytes, error))
    return FALSE;
  if (g_file_move (draft, file, G_FILE_COPY_OVERWRITE | G_FILE_COPY_NOFOLLOW_SYMLINKS, NULL, NULL, NULL,
                   error))
    return TRUE;
  g_file_delete (draft, NULL, NULL);
  return FALSE;
}

static gboolean
move (const char *name, GFile *from, GFile *to, GError **error)
{
  g_autoptr (GFile) source = g_file_get_child (from, name);
  g_autoptr (GFile) target = g_file_get_child (to, name);

  make_subfolders (to, name);

  gboolean moved = g_file_move (source, target, G_FILE_COPY_NOFOLLOW_SYMLINKS, NULL, NULL, NULL, error);
  delete_subfolders (moved ? from : to, name);
  return moved;
}

/* Moves all or none. */
static gboolean
move_each (GHashTable *names, GFile *from, GFile *to, GError **error)
{
  g_autoptr (GList) list = list_names (names, NULL);

  for (GList *link = list; link; link = link->next)
    if (!move (link->data, from, to, error))
      {
        while ((link = link->prev))
          move (link->data, to, from, NULL);
        return FALSE;
      }
  return TRUE;
}

gboolean
piena_folder_commit (PienaFolder *self, GError **error)
{
  /* The list names the files of both exports meanwhile, so that the next one can tidy up after a kill. */
  if (!write_list (self, self->added, self->earlier, error))
    return FALSE;

  gboolean done = move_each (self->earlier, self->location, self->outgoing, error);
  if (done && !move_each (self->added, self->incoming, self->location, error))
    {
      move_each (self->earlier, self->outgoing, self->location, NULL);
      done = FALSE;
    }
  if (!done)
    {
      write_list (self, self->earlier, NULL, NULL);
      return FALSE;
    }
  delete_each (self->outgoing, self->earlier);
  if (!write_list (self, self->added, NULL, error))
    return FALSE;
  piena_staging_delete_leftovers (self->location, self->lock);
  return TRUE;
}
