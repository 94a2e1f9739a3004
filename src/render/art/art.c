#include "render/art/art.h"

#include "render/raster/sprite.h"

/* A paint program writes a file in several steps; it is read once they pause for this many milliseconds. */
#define SETTLE_TIME 120

typedef struct
{
  PienaArt *art;
  PienaImage *image;
  GMutex reading;           /* held while it is first read, and for the next two */
  cairo_surface_t *surface; /* both NULL until then */
  GError *error;
  GFileMonitor *monitor; /* this and the rest are for the main thread */
  guint settle_source;
  guint version; /* of the latest reading begun */
} Picture;

struct _PienaArt
{
  GObject parent_instance;
  GMutex lock;
  GHashTable *pictures; /* PienaImage → Picture; they stay until the end */
  gboolean watching;
  GPtrArray *unwatched; /* Picture */
  guint watch_source;
};

G_DEFINE_FINAL_TYPE (PienaArt, piena_art, G_TYPE_OBJECT)

static guint changed_signal;

static void
picture_free (gpointer data)
{
  Picture *picture = data;

  if (picture->monitor)
    {
      g_signal_handlers_disconnect_by_data (picture->monitor, picture);
      g_file_monitor_cancel (picture->monitor);
      g_object_unref (picture->monitor);
    }
  g_clear_handle_id (&picture->settle_source, g_source_remove);
  g_clear_pointer (&picture->surface, cairo_surface_destroy);
  g_clear_error (&picture->error);
  g_mutex_clear (&picture->reading);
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

static cairo_surface_t *
load (const PienaImage *image, PienaProgress *progress, GError **error)
{
  cairo_surface_t *surface = piena_image_load (image, progress, error);

  if (surface)
    piena_sprite_prepare_surface (surface);
  return surface;
}

/* TRUE if it had been asked for before. */
static gboolean
replace_surface (Picture *picture, cairo_surface_t *surface)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&picture->reading);
  g_autoptr (cairo_surface_t) old = picture->surface;
  gboolean was_read = old || picture->error;

  picture->surface = cairo_surface_reference (surface);
  g_clear_error (&picture->error);
  return was_read;
}

/* Live art */

typedef struct
{
  Picture *picture;
  guint version;
} Reload;

static void
reload_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Reload *reload = data;

  g_task_return_pointer (task, load (reload->picture->image, NULL, NULL),
                         (GDestroyNotify) cairo_surface_destroy);
}

static void
on_reloaded (GObject *source, GAsyncResult *result, gpointer data)
{
  const Reload *reload = g_task_get_task_data (G_TASK (result));
  g_autoptr (cairo_surface_t) surface = g_task_propagate_pointer (G_TASK (result), NULL);

  if (!surface || reload->version != reload->picture->version)
    return;
  replace_surface (reload->picture, surface);
  g_signal_emit (source, changed_signal, 0);
}

static gboolean
on_settled (gpointer data)
{
  Picture *picture = data;
  Reload reload = { picture, ++picture->version };
  g_autoptr (GTask) task = g_task_new (picture->art, NULL, on_reloaded, NULL);

  picture->settle_source = 0;
  g_task_set_task_data (task, g_memdup2 (&reload, sizeof reload), g_free);
  g_task_run_in_thread (task, reload_in_thread);
  return G_SOURCE_REMOVE;
}

static void
on_file_changed (GFileMonitor *monitor, GFile *file, GFile *other, GFileMonitorEvent event, Picture *picture)
{
  g_clear_handle_id (&picture->settle_source, g_source_remove);
  picture->settle_source = g_timeout_add (SETTLE_TIME, on_settled, picture);
}

static gboolean
start_monitors (gpointer data)
{
  PienaArt *self = data;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  for (guint i = 0; i < self->unwatched->len; i++)
    {
      Picture *picture = self->unwatched->pdata[i];

      picture->monitor = g_file_monitor_file (picture->image->file, G_FILE_MONITOR_NONE, NULL, NULL);
      if (picture->monitor)
        g_signal_connect (picture->monitor, "changed", G_CALLBACK (on_file_changed), picture);
    }
  g_ptr_array_set_size (self->unwatched, 0);
  self->watch_source = 0;
  return G_SOURCE_REMOVE;
}

void
piena_art_watch (PienaArt *self)
{
  if (self->watching)
    return;
  g_mutex_lock (&self->lock);
  self->watching = TRUE;
  g_mutex_unlock (&self->lock);
  start_monitors (self);
}

/* Pictures */

static Picture *
get_picture (PienaArt *self, const PienaImage *image)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  Picture *picture = g_hash_table_lookup (self->pictures, image);

  if (picture)
    return picture;
  picture = g_new0 (Picture, 1);
  picture->art = self;
  picture->image = piena_image_copy (image);
  g_mutex_init (&picture->reading);
  g_hash_table_insert (self->pictures, picture->image, picture);
  if (image->file)
    g_ptr_array_add (self->unwatched, picture);
  /* Monitors report to the thread that makes them. */
  if (image->file && self->watching && !self->watch_source)
    self->watch_source = g_idle_add_full (G_PRIORITY_DEFAULT, start_monitors, self, NULL);
  return picture;
}

static cairo_surface_t *
dup_surface (PienaArt *self, const PienaImage *image, PienaProgress *progress, GError **error)
{
  Picture *picture = get_picture (self, image);
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&picture->reading);

  if (!picture->surface && !picture->error)
    picture->surface = load (image, progress, &picture->error);
  if (picture->surface)
    return cairo_surface_reference (picture->surface);

  g_propagate_error (error, g_error_copy (picture->error));
  if (g_error_matches (picture->error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    g_clear_error (&picture->error);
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
  g_return_if_fail (cairo_image_surface_get_format (surface) == CAIRO_FORMAT_ARGB32);

  cairo_surface_flush (surface);
  if (replace_surface (get_picture (self, image), surface))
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
