#include "render/art/image-cache.h"

#include "base/links.h"
#include "base/parallel.h"
#include "render/art/decode.h"
#include "render/art/unpack.h"
#include "render/raster/sprite.h"

/* A paint program writes a file in several steps; it is read once they pause for this many milliseconds. */
#define QUIET_TIME 120

/* One version of a picture. It is filled once and never changes afterwards, so snapshots share it. */
typedef struct
{
  GMutex lock;              /* held while it is read */
  cairo_surface_t *surface; /* both NULL until then */
  GError *error;
  GHashTable *frames; /* PienaImage → the surface that was unpacked from it; under the lock, or NULL */
} Contents;

typedef struct
{
  PienaArt *art;
  PienaImage *image;
  Contents *contents; /* under the art's lock */

  /* For the main thread. */
  GFileMonitor *monitors[2]; /* of the file, and of its target if it is a symbolic link */
  guint quiet_source;
  guint n_reloads; /* begun so far */
} Picture;

struct _PienaArt
{
  GObject parent_instance;
  gboolean is_snapshot;
  GMutex lock;          /* for all below */
  GHashTable *pictures; /* PienaImage → Picture; they stay until the end */
  GThread *watcher;     /* NULL until it is watched */
  GPtrArray *unwatched; /* Picture */
  guint watch_source;
};

G_DEFINE_FINAL_TYPE (PienaArt, piena_art, G_TYPE_OBJECT)

static guint changed_signal;

static Contents *
contents_new (cairo_surface_t *surface, const GError *error)
{
  Contents *contents = g_atomic_rc_box_new0 (Contents);

  g_mutex_init (&contents->lock);
  contents->surface = cairo_surface_reference (surface);
  contents->error = error ? g_error_copy (error) : NULL;
  return contents;
}

static void
contents_clear (gpointer data)
{
  Contents *contents = data;

  cairo_surface_destroy (contents->surface);
  g_clear_error (&contents->error);
  g_clear_pointer (&contents->frames, g_hash_table_unref);
  g_mutex_clear (&contents->lock);
}

static void
contents_unref (Contents *contents)
{
  g_atomic_rc_box_release_full (contents, contents_clear);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Contents, contents_unref)

static void
picture_free (gpointer data)
{
  Picture *picture = data;

  for (guint i = 0; i < G_N_ELEMENTS (picture->monitors); i++)
    if (picture->monitors[i])
      {
        g_signal_handlers_disconnect_by_data (picture->monitors[i], picture);
        g_file_monitor_cancel (picture->monitors[i]);
        g_object_unref (picture->monitors[i]);
      }
  g_clear_handle_id (&picture->quiet_source, g_source_remove);
  contents_unref (picture->contents);
  piena_image_unref (picture->image);
  g_free (picture);
}

static void
piena_art_finalize (GObject *object)
{
  PienaArt *self = PIENA_ART (object);

  g_clear_handle_id (&self->watch_source, g_source_remove);
  g_ptr_array_unref (self->unwatched);
  g_hash_table_unref (self->pictures);
  g_mutex_clear (&self->lock);
  G_OBJECT_CLASS (piena_art_parent_class)->finalize (object);
}

static void
piena_art_class_init (PienaArtClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_art_finalize;
  changed_signal =
      g_signal_new ("changed", PIENA_TYPE_ART, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
piena_art_init (PienaArt *self)
{
  g_mutex_init (&self->lock);
  self->pictures = g_hash_table_new_full (piena_image_hash, piena_image_equal, NULL, picture_free);
  self->unwatched = g_ptr_array_new ();
}

PienaArt *
piena_art_new (void)
{
  return g_object_new (PIENA_TYPE_ART, NULL);
}

/* Takes @image and @contents. */
static Picture *
add_picture (PienaArt *self, PienaImage *image, Contents *contents)
{
  Picture *picture =
      g_memdup2 (&(Picture){ .art = self, .image = image, .contents = contents }, sizeof *picture);

  g_hash_table_insert (self->pictures, image, picture);
  return picture;
}

PienaArt *
piena_art_snapshot (PienaArt *self)
{
  if (self->is_snapshot)
    return g_object_ref (self);

  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  PienaArt *snapshot = piena_art_new ();
  GHashTableIter iter;
  gpointer image, picture;

  snapshot->is_snapshot = TRUE;
  g_hash_table_iter_init (&iter, self->pictures);
  while (g_hash_table_iter_next (&iter, &image, &picture))
    add_picture (snapshot, piena_image_ref (image),
                 g_atomic_rc_box_acquire (((Picture *) picture)->contents));
  return snapshot;
}

static cairo_surface_t *
load (const PienaImage *image, PienaProgress *progress, GError **error)
{
  cairo_surface_t *surface = piena_image_load (image, progress, error);

  if (surface)
    piena_sprite_prepare_surface (surface);
  return surface;
}

/* Watching files */

typedef struct
{
  Picture *picture;
  guint number;
  Contents *contents; /* the picture's when it began, and afterwards the new ones */
} Reload;

static void
reload_free (gpointer reload)
{
  contents_unref (((Reload *) reload)->contents);
  g_free (reload);
}

/* It fails only if there are old pixels, which are better than none. */
static gboolean
reload_in_thread (gpointer data, GError **error)
{
  Reload *reload = data;
  g_autoptr (GError) failure = NULL;
  g_autoptr (cairo_surface_t) surface = load (reload->picture->image, NULL, &failure);
  g_autoptr (Contents) old = reload->contents;

  reload->contents = contents_new (surface, failure);
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&old->lock);
  if (surface || !old->surface)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

static void
on_reloaded (GObject *source, GAsyncResult *result, gpointer data)
{
  PienaArt *self = PIENA_ART (source);
  Reload *reload = g_task_get_task_data (G_TASK (result));

  if (!g_task_propagate_boolean (G_TASK (result), NULL) || reload->number != reload->picture->n_reloads)
    return;
  g_mutex_lock (&self->lock);
  PIENA_SWAP (reload->picture->contents, reload->contents);
  g_mutex_unlock (&self->lock);
  g_signal_emit (self, changed_signal, 0);
}

static gboolean
on_quiet (gpointer data)
{
  Picture *picture = data;
  Reload reload = { picture, ++picture->n_reloads, g_atomic_rc_box_acquire (picture->contents) };
  g_autoptr (GTask) task = g_task_new (picture->art, NULL, on_reloaded, NULL);

  picture->quiet_source = 0;
  g_task_set_task_data (task, g_memdup2 (&reload, sizeof reload), reload_free);
  piena_task_run (task, reload_in_thread);
  return G_SOURCE_REMOVE;
}

static void
on_file_changed (GFileMonitor *monitor, GFile *file, GFile *other, GFileMonitorEvent event, Picture *picture)
{
  g_clear_handle_id (&picture->quiet_source, g_source_remove);
  picture->quiet_source = g_timeout_add (QUIET_TIME, on_quiet, picture);
}

static GFileMonitor *
monitor_file (Picture *picture, GFile *file)
{
  GFileMonitor *monitor =
      (picture->image->slices.is_sliced ? g_file_monitor_directory
                                        : g_file_monitor_file) (file, G_FILE_MONITOR_NONE, NULL, NULL);

  if (monitor)
    g_signal_connect (monitor, "changed", G_CALLBACK (on_file_changed), picture);
  return monitor;
}

static gboolean
start_monitors (gpointer data)
{
  PienaArt *self = data;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  for (guint i = 0; i < self->unwatched->len; i++)
    {
      Picture *picture = self->unwatched->pdata[i];
      g_autoptr (GFile) target = piena_file_follow_links (picture->image->file);

      picture->monitors[0] = monitor_file (picture, picture->image->file);
      picture->monitors[1] =
          g_file_equal (target, picture->image->file) ? NULL : monitor_file (picture, target);
    }
  g_ptr_array_set_size (self->unwatched, 0);
  self->watch_source = 0;
  return G_SOURCE_REMOVE;
}

void
piena_art_watch (PienaArt *self)
{
  g_return_if_fail (!self->is_snapshot);

  if (self->watcher)
    return;
  g_mutex_lock (&self->lock);
  self->watcher = g_thread_self ();
  g_mutex_unlock (&self->lock);
  start_monitors (self);
}

gboolean
piena_art_can_follow (PienaArt *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return !self->is_snapshot && (!self->watcher || self->watcher == g_thread_self ());
}

/* Pictures */

/* The caller holds the art's lock. */
static Picture *
get_picture (PienaArt *self, const PienaImage *image)
{
  g_autoptr (PienaImage) sheet = piena_image_has_window (image) ? piena_image_dup_sheet (image) : NULL;
  Picture *picture = g_hash_table_lookup (self->pictures, sheet ?: image);

  if (picture)
    return picture;
  picture = add_picture (self, piena_image_dup_sheet (image), contents_new (NULL, NULL));
  if (image->file)
    g_ptr_array_add (self->unwatched, picture);
  /* Monitors report to the thread that makes them. */
  if (image->file && self->watcher && !self->watch_source)
    self->watch_source = g_idle_add_full (G_PRIORITY_DEFAULT, start_monitors, self, NULL);
  return picture;
}

/* The caller holds the lock of @contents. */
static cairo_surface_t *
dup_frame (Contents *contents, const PienaImage *image, GError **error)
{
  if (!contents->frames)
    contents->frames =
        g_hash_table_new_full (piena_image_hash, piena_image_equal, (GDestroyNotify) piena_image_unref,
                               (GDestroyNotify) cairo_surface_destroy);

  cairo_surface_t *surface = g_hash_table_lookup (contents->frames, image);
  if (!surface && (surface = piena_unpack_frame (contents->surface, image, error)))
    g_hash_table_insert (contents->frames, piena_image_copy (image), surface);
  return cairo_surface_reference (surface);
}

static cairo_surface_t *
dup_surface (PienaArt *self, const PienaImage *image, PienaProgress *progress, GError **error)
{
  g_mutex_lock (&self->lock);
  const Picture *picture = get_picture (self, image);
  g_autoptr (Contents) contents = g_atomic_rc_box_acquire (picture->contents);
  g_mutex_unlock (&self->lock);

  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&contents->lock);
  if (!contents->surface && !contents->error)
    contents->surface = load (picture->image, progress, &contents->error);
  if (contents->surface)
    return piena_image_has_window (image) ? dup_frame (contents, image, error)
                                          : cairo_surface_reference (contents->surface);

  g_propagate_error (error, g_error_copy (contents->error));
  if (g_error_matches (contents->error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    g_clear_error (&contents->error);
  return NULL;
}

cairo_surface_t *
piena_art_dup_surface (PienaArt *self, const PienaImage *image, GError **error)
{
  g_return_val_if_fail (image, NULL);

  return dup_surface (self, image, NULL, error);
}

void
piena_art_set_surface (PienaArt *self, const PienaImage *image, cairo_surface_t *surface)
{
  g_return_if_fail (!self->is_snapshot && cairo_image_surface_get_format (surface) == CAIRO_FORMAT_ARGB32);

  g_autoptr (Contents) contents = contents_new (surface, NULL);

  cairo_surface_flush (surface);
  g_mutex_lock (&self->lock);
  gboolean was_known = g_hash_table_contains (self->pictures, image);
  Picture *picture = get_picture (self, image);
  PIENA_SWAP (picture->contents, contents);
  g_mutex_unlock (&self->lock);
  if (was_known)
    g_signal_emit (self, changed_signal, 0);
}

static void
add_frame_images (GHashTable *images, const GArray *frames)
{
  for (guint i = 0; frames && i < frames->len; i++)
    if (g_array_index (frames, PienaFrame, i).image)
      g_hash_table_add (images, g_array_index (frames, PienaFrame, i).image);
}

static void
add_palette_images (GHashTable *images, PienaPalette *palette)
{
  for (guint i = 0; i < piena_palette_count (palette); i++)
    {
      const PienaElement *element = piena_palette_get_nth (palette, i);

      if (element->image)
        g_hash_table_add (images, element->image);
      add_frame_images (images, element->frames);
      for (int direction = 0; direction < PIENA_N_DIRECTIONS; direction++)
        add_frame_images (images, element->directions[direction]);
    }
}

gboolean
piena_art_preload (PienaArt *self, PienaMap *map, PienaProgress *progress, GError **error)
{
  g_autoptr (GHashTable) images = g_hash_table_new (piena_image_hash, piena_image_equal);
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  guint n_images;

  for (guint i = 0; i < piena_map_count_palettes (map); i++)
    add_palette_images (images, piena_map_get_nth_palette (map, i));
  for (guint i = 0; i < layers->len; i++)
    if (piena_layer_get_info (layers->pdata[i])->image)
      g_hash_table_add (images, piena_layer_get_info (layers->pdata[i])->image);

  g_autofree gpointer *list = g_hash_table_get_keys_as_array (images, &n_images);
  for (guint i = 0; i < n_images; i++)
    {
      g_autoptr (PienaProgress) part =
          piena_progress_new_part (progress, (double) i / n_images, (i + 1.0) / n_images);
      G_GNUC_UNUSED g_autoptr (cairo_surface_t) surface = dup_surface (self, list[i], part, NULL);

      if (!piena_progress_step (part, 1, error))
        return FALSE;
    }
  return TRUE;
}
