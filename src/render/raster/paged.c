#include "render/raster/paged.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/mman.h>
#include <unistd.h>

/* Memory is given back in parts of this many bytes, a multiple of any page's size. */
#define PART_SIZE ((gsize) 2 << 20)

struct _PienaPagedPixels
{
  guchar *bytes;
  gsize n_parts;
  GList *parts; /* for each, its link in `in_memory`; the data is its address there, and otherwise NULL */
};

static GMutex lock;
static GQueue in_memory = G_QUEUE_INIT; /* the last used first */
static const cairo_user_data_key_t surface_key;

/* Returns the descriptor, or -1. The disk space is reserved, since running out of it later would crash. */
static int
open_scratch_file (gsize size)
{
  g_autofree char *path = g_build_filename (g_get_user_cache_dir (), "piena-pixels-XXXXXX", NULL);
  int file = g_mkdir_with_parents (g_get_user_cache_dir (), 0700) == 0
                 ? g_mkstemp_full (path, O_RDWR | O_CLOEXEC, 0600)
                 : -1;

  if (file < 0)
    return -1;
  if (g_unlink (path) == 0 && posix_fallocate (file, 0, (off_t) size) == 0)
    return file;
  close (file);
  return -1;
}

PienaPagedPixels *
piena_paged_pixels_new (int width, int height, PienaPixels *pixels)
{
  gsize count = (gsize) width * height, n_parts = (count * sizeof (guint32) + PART_SIZE - 1) / PART_SIZE;
  int file = count >= PIENA_MIN_PAGED_PIXELS ? open_scratch_file (n_parts * PART_SIZE) : -1;

  if (file < 0)
    return NULL;

  void *bytes = mmap (NULL, n_parts * PART_SIZE, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  close (file);
  if (bytes == MAP_FAILED)
    return NULL;
  *pixels = (PienaPixels){ bytes, width, height, width };
  return g_memdup2 (&(PienaPagedPixels){ bytes, n_parts, g_new0 (GList, n_parts) },
                    sizeof (PienaPagedPixels));
}

/* The caller holds the lock. Another thread may be using the part: it then just waits for it to come back. */
static void
give_back (GList *part)
{
  g_queue_unlink (&in_memory, part);
  madvise (g_steal_pointer (&part->data), PART_SIZE, MADV_DONTNEED);
}

void
piena_paged_pixels_put_away (PienaPagedPixels *self)
{
  g_mutex_lock (&lock);
  for (gsize i = 0; self && i < self->n_parts; i++)
    if (self->parts[i].data)
      give_back (&self->parts[i]);
  g_mutex_unlock (&lock);
}

void
piena_paged_pixels_free (PienaPagedPixels *self)
{
  piena_paged_pixels_put_away (self);
  munmap (self->bytes, self->n_parts * PART_SIZE);
  g_free (self->parts);
  g_free (self);
}

static gsize
find_part (const PienaPagedPixels *self, const guint32 *pixel)
{
  return MIN ((gsize) ((const guchar *) pixel - self->bytes) / PART_SIZE, self->n_parts - 1);
}

void
piena_paged_pixels_use (PienaPagedPixels *self, const PienaPixels *pixels, int first, int end)
{
  first = MAX (first, 0);
  end = MIN (end, pixels->height);
  if (!self || first >= end)
    return;

  gsize last = find_part (self, piena_pixels_row (pixels, end - 1) + pixels->width - 1);
  g_mutex_lock (&lock);
  for (gsize i = find_part (self, piena_pixels_row (pixels, first)); i <= last; i++)
    {
      if (self->parts[i].data)
        g_queue_unlink (&in_memory, &self->parts[i]);
      self->parts[i].data = self->bytes + i * PART_SIZE;
      g_queue_push_head_link (&in_memory, &self->parts[i]);
    }
  while (in_memory.length > PIENA_PAGED_BUDGET / PART_SIZE)
    give_back (in_memory.tail);
  g_mutex_unlock (&lock);
}

cairo_surface_t *
piena_surface_new_for_picture (int width, int height)
{
  PienaPixels pixels;
  PienaPagedPixels *paged = piena_paged_pixels_new (width, height, &pixels);

  if (!paged)
    return cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);

  cairo_surface_t *surface = piena_pixels_wrap (&pixels);
  if (cairo_surface_set_user_data (surface, &surface_key, paged,
                                   (cairo_destroy_func_t) piena_paged_pixels_free))
    piena_paged_pixels_free (paged);
  return surface;
}

PienaPagedPixels *
piena_surface_get_paged_pixels (cairo_surface_t *surface)
{
  return cairo_surface_get_user_data (surface, &surface_key);
}
