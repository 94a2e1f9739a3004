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
  GHashTable *kept, *given;    /* those of `earlier` that stay, and those of `added` that become the user's */
  GHashTable *notes, *earlier_notes; /* a GStrv for each topic */
  GChecksum *revision;               /* of what was added */
  char *earlier_revision;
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

static void
read_notes (PienaFolder *self, PienaJson *json, JsonNode *notes)
{
  g_autoptr (GList) topics = notes ? json_object_get_members (json_node_get_object (notes)) : NULL;

  for (GList *link = topics; link; link = link->next)
    {
      JsonNode *items = piena_json_get_array (json, notes, link->data);
      GStrv lines = g_new0 (char *, piena_json_count (items) + 1);

      for (guint i = 0; i < piena_json_count (items); i++)
        lines[i] = g_strdup (piena_json_get_string (json, piena_json_item (items, i), NULL, ""));
      g_hash_table_insert (self->earlier_notes, g_strdup (link->data), lines);
    }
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
  self->earlier_revision = g_strdup (piena_json_get_string (json, root, "revision", NULL));
  if (with_files)
    read_notes (self, json, piena_json_get_object (json, root, "notes"));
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
  self->kept = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->given = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->notes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_strfreev);
  self->earlier_notes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_strfreev);
  self->revision = g_checksum_new (G_CHECKSUM_MD5);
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
  g_hash_table_unref (self->kept);
  g_hash_table_unref (self->given);
  g_hash_table_unref (self->notes);
  g_hash_table_unref (self->earlier_notes);
  g_checksum_free (self->revision);
  g_free (self->earlier_revision);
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
  if (!g_hash_table_contains (self->given, name))
    g_checksum_update (self->revision, g_bytes_get_data (taken, NULL), (gssize) g_bytes_get_size (taken));
  return g_file_replace_contents (file, g_bytes_get_data (taken, NULL) ?: "", g_bytes_get_size (taken), NULL,
                                  FALSE, G_FILE_CREATE_NONE, NULL, NULL, &cause)
         || fail (target, cause, error);
}

gboolean
piena_folder_add_once (PienaFolder *self, const char *name, GBytes *bytes, GError **error)
{
  if (bytes && !piena_folder_has_earlier (self, name) && type_of (self, name) != G_FILE_TYPE_UNKNOWN)
    {
      g_bytes_unref (bytes);
      return TRUE;
    }
  g_hash_table_add (self->given, g_strdup (name));
  return piena_folder_add (self, name, bytes, error);
}

GFile *
piena_folder_get_location (PienaFolder *self)
{
  return self->location;
}

gboolean
piena_folder_has_earlier (PienaFolder *self, const char *name)
{
  return g_hash_table_contains (self->earlier, name);
}

/* Adds copies of the names in the set @from to @to, except those in @except, which may be NULL. */
static void
add_names (GHashTable *to, GHashTable *from, GHashTable *except)
{
  GHashTableIter iter;
  gpointer name;

  for (g_hash_table_iter_init (&iter, from); g_hash_table_iter_next (&iter, &name, NULL);)
    if (!except || !g_hash_table_contains (except, name))
      g_hash_table_add (to, g_strdup (name));
}

void
piena_folder_keep (PienaFolder *self, const char *name)
{
  if (!name)
    {
      add_names (self->kept, self->earlier, NULL);
      self->name = self->name ?: g_strdup (self->earlier_name);
    }
  else if (piena_folder_has_earlier (self, name))
    g_hash_table_add (self->kept, g_strdup (name));
}

void
piena_folder_share (PienaFolder *self, const char *replaced)
{
  GHashTableIter iter;
  gpointer name;

  g_clear_pointer (&self->name, g_free);
  for (g_hash_table_iter_init (&iter, self->earlier); g_hash_table_iter_next (&iter, &name, NULL);)
    if (!self->earlier_name && !g_str_has_prefix (name, replaced))
      piena_folder_keep (self, name);
}

const char *const *
piena_folder_get_note (PienaFolder *self, const char *topic)
{
  static const char *const none[] = { NULL };
  const char *const *lines = g_hash_table_lookup (self->earlier_notes, topic);

  return lines ? lines : none;
}

void
piena_folder_forget_notes (PienaFolder *self)
{
  g_hash_table_remove_all (self->earlier_notes);
}

void
piena_folder_set_note (PienaFolder *self, const char *topic, GStrv lines)
{
  g_hash_table_insert (self->notes, g_strdup (topic), lines);
}

/* The keys of @table, sorted and unowned. */
static GList *
list_names (GHashTable *table)
{
  return g_list_sort (g_hash_table_get_keys (table), (GCompareFunc) strcmp);
}

static void
put_notes (PienaJsonWriter *writer, GHashTable *notes)
{
  g_autoptr (GList) topics = list_names (notes);

  piena_json_begin_object (writer, "notes", PIENA_JSON_LINES);
  for (GList *link = topics; link; link = link->next)
    {
      piena_json_begin_array (writer, link->data, PIENA_JSON_LINES);
      for (GStrv line = g_hash_table_lookup (notes, link->data); *line; line++)
        piena_json_put_string (writer, NULL, *line);
      piena_json_end (writer);
    }
  piena_json_end (writer);
}

/* Until the new files are @in_place the revision stays, since running games reload when it changes. */
static gboolean
write_list (PienaFolder *self, GHashTable *names, gboolean in_place, GError **error)
{
  g_autoptr (PienaJsonWriter) writer = piena_json_writer_new ();
  g_autoptr (GFile) file = g_file_get_child (self->location, PIENA_EXPORT_LIST);
  g_autoptr (GFile) draft = g_file_get_child (self->incoming, PIENA_EXPORT_LIST);
  g_autoptr (GList) list = list_names (names);

  piena_json_begin_object (writer, NULL, PIENA_JSON_LINES);
  piena_json_put_string (writer, "format", LIST_FORMAT);
  piena_json_put_string (writer, "name", names == self->earlier ? self->earlier_name : self->name);
  piena_json_put_string (writer, "revision",
                         in_place ? g_checksum_get_string (self->revision) : self->earlier_revision);
  piena_json_begin_array (writer, "files", PIENA_JSON_LINES);
  for (GList *link = list; link; link = link->next)
    piena_json_put_string (writer, NULL, link->data);
  piena_json_end (writer);
  /* While files are swapped, no notes describe them. */
  if (in_place || names == self->earlier)
    put_notes (writer, in_place ? self->notes : self->earlier_notes);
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
  g_autoptr (GList) list = list_names (names);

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
  g_autoptr (GHashTable) listed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) both = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) staying = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) leaving = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  add_names (staying, self->kept, self->added);
  add_names (leaving, self->earlier, staying);
  add_names (listed, self->added, self->given);
  add_names (listed, staying, NULL);
  add_names (both, listed, NULL);
  add_names (both, self->earlier, NULL);

  /* The list names the files of both exports meanwhile, so that the next one can tidy up after a kill. */
  if (!write_list (self, both, FALSE, error))
    return FALSE;

  gboolean done = move_each (leaving, self->location, self->outgoing, error);
  if (done && !move_each (self->added, self->incoming, self->location, error))
    {
      move_each (leaving, self->outgoing, self->location, NULL);
      done = FALSE;
    }
  if (!done)
    {
      write_list (self, self->earlier, FALSE, NULL);
      return FALSE;
    }
  delete_each (self->outgoing, leaving);
  if (!write_list (self, listed, TRUE, error))
    return FALSE;
  piena_staging_delete_leftovers (self->location, self->lock);
  return TRUE;
}
