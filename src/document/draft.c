/* A draft is a folder with the map, which holds copies of its edited shared palettes, and a key file that
 * says where it belongs. The lock is on the folder. */
#include "document/draft.h"

#include "formats/files.h"
#include "formats/native/native.h"
#include "formats/readable.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#define MAP_NAME "map.piena"
#define ABOUT_NAME "about.ini"
#define MAP_GROUP "Map"
#define PALETTES_GROUP "Palette versions"

struct _PienaDraft
{
  GMutex mutex;
  char *folder;
  int lock;
  gboolean discarded;

  /* Of an abandoned one. */
  GKeyFile *about;
  char *title;
  GFile *file;
  GDateTime *time;
};

static char *
dup_drafts_folder (void)
{
  return g_build_filename (g_get_user_data_dir (), "piena", "drafts", NULL);
}

static PienaDraft *
new_named (const char *name)
{
  PienaDraft *self = g_atomic_rc_box_new0 (PienaDraft);
  g_autofree char *drafts = dup_drafts_folder ();

  g_mutex_init (&self->mutex);
  self->folder = g_build_filename (drafts, name, NULL);
  self->lock = -1;
  return self;
}

PienaDraft *
piena_draft_new (void)
{
  g_autofree char *name = g_uuid_string_random ();

  return new_named (name);
}

PienaDraft *
piena_draft_ref (PienaDraft *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  PienaDraft *self = data;

  if (self->lock >= 0)
    close (self->lock);
  g_mutex_clear (&self->mutex);
  g_free (self->folder);
  g_free (self->title);
  g_clear_pointer (&self->about, g_key_file_unref);
  g_clear_pointer (&self->time, g_date_time_unref);
  g_clear_object (&self->file);
}

void
piena_draft_unref (PienaDraft *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

/* On a file system without locks, every draft counts as free. */
static gboolean
take_lock (PienaDraft *self)
{
  if (self->lock >= 0)
    close (self->lock);
  self->lock = g_open (self->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0);
  return self->lock >= 0 && (flock (self->lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK);
}

static GFile *
dup_part (PienaDraft *self, const char *name)
{
  return g_file_new_build_filename (self->folder, name, NULL);
}

void
piena_draft_discard (PienaDraft *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  g_autoptr (GDir) dir = g_dir_open (self->folder, 0, NULL);

  self->discarded = TRUE;
  for (const char *name; dir && (name = g_dir_read_name (dir));)
    {
      g_autoptr (GFile) part = dup_part (self, name);
      g_file_delete (part, NULL, NULL);
    }
  g_rmdir (self->folder);
}

/* Paths are absolute, so that they hold whatever becomes of the map's file; only local files have such. */
static GFile *
get_base (GFile *file)
{
  return file && !g_file_is_native (file) ? file : NULL;
}

static GBytes *
describe (const PienaContents *contents, GPtrArray *edited)
{
  g_autoptr (GKeyFile) about = g_key_file_new ();
  g_autofree char *uri = contents->file ? g_file_get_uri (contents->file) : NULL;
  gsize size;

  g_key_file_set_string (about, MAP_GROUP, "Title", contents->title);
  if (uri)
    g_key_file_set_string (about, MAP_GROUP, "File", uri);
  if (contents->format)
    g_key_file_set_string (about, MAP_GROUP, "Format", contents->format->id);
  if (contents->version)
    g_key_file_set_string (about, MAP_GROUP, "Version", contents->version);
  for (guint i = 0; i < edited->len; i++)
    {
      const PienaSource *source = piena_sources_find (contents->sources, edited->pdata[i]);

      if (source && source->version)
        g_key_file_set_string (about, PALETTES_GROUP, piena_palette_get_key (edited->pdata[i]),
                               source->version);
    }

  char *text = g_key_file_to_data (about, &size, NULL);
  return g_bytes_new_take (text, size);
}

gboolean
piena_draft_write (PienaDraft *self, const PienaContents *contents, GError **error)
{
  g_autoptr (GPtrArray) edited = g_ptr_array_new ();

  for (guint i = 0; i < piena_map_count_palettes (contents->map); i++)
    if (piena_sources_is_edited (contents->sources, piena_map_get_nth_palette (contents->map, i)))
      g_ptr_array_add (edited, piena_map_get_nth_palette (contents->map, i));

  g_autoptr (GBytes) about = describe (contents, edited);
  g_autoptr (GBytes) map = piena_write_readable_draft (
      contents->map, edited, &(PienaIo){ .file = get_base (contents->file) }, error);
  if (!map)
    return FALSE;

  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  if (self->discarded)
    return TRUE;
  if (!g_file_test (self->folder, G_FILE_TEST_IS_DIR)
      && (g_mkdir_with_parents (self->folder, 0700) != 0 || !take_lock (self)))
    {
      int number = errno;
      g_autofree char *drafts = dup_drafts_folder ();
      g_autofree char *name = g_filename_display_name (drafts);

      g_set_error (error, G_IO_ERROR, g_io_error_from_errno (number), _ ("%s cannot be written: %s"), name,
                   g_strerror (number));
      return FALSE;
    }

  g_autoptr (GFile) about_file = dup_part (self, ABOUT_NAME), map_file = dup_part (self, MAP_NAME);
  return piena_write_file (map_file, map, error) && piena_write_file (about_file, about, error);
}

/* A draft does not hold the text that a Tiled file was read from. Without it, saving would rewrite every
 * line. */
static void
restore_origin (PienaOrigin *origin, GFile *file, const PienaFormat *format)
{
  GBytes *text = file && format && format != &piena_native_format ? piena_read_file (file, NULL, NULL) : NULL;

  if (!text)
    return;
  piena_origin_clear (origin);
  *origin = (PienaOrigin){ text, g_object_ref (file) };
}

gboolean
piena_draft_read (PienaDraft *self, PienaContents *contents, PienaProgress *progress, GError **error)
{
  const PienaIo io = { get_base (self->file), progress, contents->warnings };
  g_autoptr (GFile) file = dup_part (self, MAP_NAME);
  g_autoptr (GBytes) bytes = piena_read_file (file, NULL, error);
  g_autoptr (GPtrArray) edited = g_ptr_array_new ();
  g_autofree char *format = g_key_file_get_string (self->about, MAP_GROUP, "Format", NULL);

  if (!bytes)
    return FALSE;
  contents->map = piena_native_read_with_copies (bytes, edited, &io, error);
  if (!contents->map)
    {
      if (!g_cancellable_is_cancelled (piena_progress_get_cancellable (io.progress)))
        g_prefix_error (error, "%s: ", g_file_peek_path (file));
      return FALSE;
    }
  contents->title = g_strdup (self->title);
  contents->version = g_key_file_get_string (self->about, MAP_GROUP, "Version", NULL);
  for (const PienaFormat *const *known = piena_formats (); *known; known++)
    if (g_strcmp0 ((*known)->id, format) == 0)
      contents->format = *known;
  restore_origin (&piena_map_get_info (contents->map)->origin, self->file, contents->format);
  for (guint i = 0; i < edited->len; i++)
    {
      g_autofree char *version =
          g_key_file_get_string (self->about, PALETTES_GROUP, piena_palette_get_key (edited->pdata[i]), NULL);
      PienaPaletteInfo *info = piena_palette_get_info (edited->pdata[i]);
      const PienaFormat *own = piena_format_for_palette (info->source);

      piena_sources_set (contents->sources, edited->pdata[i], 0, version);
      restore_origin (&info->origin, info->source, own);
      info->counts_ids = own && own != &piena_native_format;
    }
  return TRUE;
}

/* FALSE if it has no map. Without its key file, it is an untitled one. */
static gboolean
read_about (PienaDraft *self)
{
  g_autoptr (GFile) map = dup_part (self, MAP_NAME), about = dup_part (self, ABOUT_NAME);
  g_autoptr (GFileInfo) info = g_file_query_info (map, "time::*", G_FILE_QUERY_INFO_NONE, NULL, NULL);

  if (!info)
    return FALSE;
  self->time = g_file_info_get_modification_date_time (info);
  self->about = g_key_file_new ();
  g_key_file_load_from_file (self->about, g_file_peek_path (about), G_KEY_FILE_NONE, NULL);
  self->title = g_key_file_get_string (self->about, MAP_GROUP, "Title", NULL) ?: g_strdup (_ ("Untitled"));

  g_autofree char *uri = g_key_file_get_string (self->about, MAP_GROUP, "File", NULL);
  self->file = uri ? g_file_new_for_uri (uri) : NULL;
  return TRUE;
}

static int
compare_times (gconstpointer first, gconstpointer second)
{
  return g_date_time_compare ((*(PienaDraft *const *) second)->time, (*(PienaDraft *const *) first)->time);
}

GPtrArray *
piena_draft_list_abandoned (void)
{
  GPtrArray *drafts = g_ptr_array_new_with_free_func ((GDestroyNotify) piena_draft_unref);
  g_autofree char *folder = dup_drafts_folder ();
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  for (const char *name; dir && (name = g_dir_read_name (dir));)
    {
      g_autoptr (PienaDraft) draft = new_named (name);

      if (!g_uuid_string_is_valid (name) || !take_lock (draft))
        continue;
      if (read_about (draft))
        g_ptr_array_add (drafts, g_steal_pointer (&draft));
      else
        piena_draft_discard (draft);
    }
  g_ptr_array_sort (drafts, compare_times);
  return drafts;
}

const char *
piena_draft_get_title (PienaDraft *self)
{
  return self->title;
}

GDateTime *
piena_draft_get_time (PienaDraft *self)
{
  return self->time;
}

GFile *
piena_draft_get_file (PienaDraft *self)
{
  return self->file;
}
