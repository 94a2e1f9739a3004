#include "export/output/atlas.h"

#include "formats/png.h"

typedef struct
{
  cairo_surface_t *surface;
  int number, page;
  PienaRect rect; /* on its page, without the padding */
} Sprite;

struct _PienaAtlas
{
  int size, padding;
  char *prefix; /* or NULL */
  const char *extension;
  GBytes *(*encode) (cairo_surface_t *page);
  GPtrArray *sprites;
  GHashTable *by_surface; /* which it references, so that no address is used twice */
  GHashTable *by_pixels;  /* by their checksum */
};

PienaAtlas *
piena_atlas_new (int size, int padding)
{
  PienaAtlas *self = g_new0 (PienaAtlas, 1);

  self->size = size;
  self->padding = padding;
  piena_atlas_set_format (self, ".png", piena_png_encode);
  self->sprites = g_ptr_array_new_with_free_func (g_free);
  self->by_surface = g_hash_table_new_full (NULL, NULL, (GDestroyNotify) cairo_surface_destroy, NULL);
  self->by_pixels = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return self;
}

void
piena_atlas_free (PienaAtlas *self)
{
  g_ptr_array_unref (self->sprites);
  g_hash_table_unref (self->by_surface);
  g_hash_table_unref (self->by_pixels);
  g_free (self->prefix);
  g_free (self);
}

void
piena_atlas_set_prefix (PienaAtlas *self, const char *prefix)
{
  g_free (self->prefix);
  self->prefix = g_strdup (prefix);
}

void
piena_atlas_set_format (PienaAtlas *self, const char *extension, GBytes *(*encode) (cairo_surface_t *page))
{
  self->extension = extension;
  self->encode = encode;
}

static char *
sum_pixels (cairo_surface_t *surface, int width, int height)
{
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_SHA256);

  cairo_surface_flush (surface);
  g_checksum_update (sum, (const guchar *) &width, sizeof width);
  for (gsize y = 0; y < (gsize) height; y++)
    g_checksum_update (sum,
                       cairo_image_surface_get_data (surface) + y * cairo_image_surface_get_stride (surface),
                       4 * width);
  return g_strdup (g_checksum_get_string (sum));
}

int
piena_atlas_add (PienaAtlas *self, cairo_surface_t *surface)
{
  Sprite *sprite = g_hash_table_lookup (self->by_surface, surface);

  if (sprite)
    return sprite->number;

  int width = cairo_image_surface_get_width (surface), height = cairo_image_surface_get_height (surface);
  g_autofree char *sum = sum_pixels (surface, width, height);
  sprite = g_hash_table_lookup (self->by_pixels, sum);
  if (!sprite)
    {
      sprite = g_new (Sprite, 1);
      *sprite = (Sprite){ surface, (int) self->sprites->len, 0, { 0, 0, width, height } };
      g_ptr_array_add (self->sprites, sprite);
      g_hash_table_insert (self->by_pixels, g_steal_pointer (&sum), sprite);
    }
  g_hash_table_insert (self->by_surface, cairo_surface_reference (surface), sprite);
  return sprite->number;
}

static int
compare_heights (gconstpointer first, gconstpointer second)
{
  const Sprite *a = *(Sprite *const *) first, *b = *(Sprite *const *) second;

  return a->rect.height != b->rect.height ? b->rect.height - a->rect.height : a->number - b->number;
}

/* The least power of two at which a square page holds all, so that a small map gets no long strip. */
static int
choose_width (PienaAtlas *self)
{
  gint64 area = 0, width = 1, widest = 0;

  for (guint i = 0; i < self->sprites->len; i++)
    {
      PienaRect padded = piena_rect_grow (((Sprite *) self->sprites->pdata[i])->rect, self->padding);

      area += (gint64) padded.width * padded.height;
      widest = MAX (widest, padded.width);
    }
  while (width < self->size && (width * width < area || width < widest))
    width *= 2;
  return (int) MIN (width, self->size);
}

/* Lays @sprites, tallest first, out in shelves. Returns each page's PienaRect. */
static GArray *
pack (PienaAtlas *self, GPtrArray *sprites)
{
  GArray *pages = g_array_new (FALSE, TRUE, sizeof (PienaRect));
  int width = choose_width (self), page = -1;
  PienaRect shelf = { 0 };

  for (guint i = 0; i < sprites->len; i++)
    {
      Sprite *sprite = sprites->pdata[i];
      PienaRect slot = { 0, 0, sprite->rect.width + 2 * self->padding,
                         sprite->rect.height + 2 * self->padding };

      sprite->page = (int) pages->len;
      if (slot.width <= self->size && slot.height <= self->size)
        {
          if (shelf.width + slot.width > width)
            shelf = PIENA_RECT (0, shelf.y + shelf.height, 0, slot.height);
          if (page < 0 || shelf.y + shelf.height > self->size)
            {
              page = (int) pages->len;
              shelf = PIENA_RECT (0, 0, 0, slot.height);
            }
          sprite->page = page;
          slot.x = shelf.width;
          slot.y = shelf.y;
          shelf.width += slot.width;
        }
      g_array_set_size (pages, MAX (pages->len, (guint) sprite->page + 1));
      g_array_index (pages, PienaRect, sprite->page) =
          piena_rect_union (g_array_index (pages, PienaRect, sprite->page), slot);
      sprite->rect = piena_rect_grow (slot, -self->padding);
    }
  return pages;
}

static GBytes *
draw_page (PienaAtlas *self, int page, PienaRect size)
{
  g_autoptr (cairo_surface_t) surface =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, size.width, size.height);
  g_autoptr (cairo_t) cr = cairo_create (surface);

  for (guint i = 0; i < self->sprites->len; i++)
    {
      const Sprite *sprite = self->sprites->pdata[i];
      PienaRect slot = piena_rect_grow (sprite->rect, self->padding);

      if (sprite->page != page)
        continue;
      cairo_set_source_surface (cr, sprite->surface, sprite->rect.x, sprite->rect.y);
      cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_PAD);
      cairo_rectangle (cr, slot.x, slot.y, slot.width, slot.height);
      cairo_fill (cr);
    }
  return self->encode (surface);
}

char *
piena_atlas_dup_page_name (guint page)
{
  return g_strdup_printf ("atlas-%u.png", page);
}

GArray *
piena_atlas_write (PienaAtlas *self, PienaFolder *folder, PienaProgress *progress, GError **error)
{
  g_autoptr (GPtrArray) sorted = g_ptr_array_new ();

  g_ptr_array_extend (sorted, self->sprites, NULL, NULL);
  g_ptr_array_sort (sorted, compare_heights);

  g_autoptr (GArray) pages = pack (self, sorted);
  for (guint page = 0; page < pages->len; page++)
    {
      g_autofree char *name = g_strdup_printf ("%satlas-%u%s", self->prefix ?: "", page, self->extension);

      if (!piena_progress_step (progress, (double) page / pages->len, error)
          || !piena_folder_add (folder, name,
                                draw_page (self, (int) page, g_array_index (pages, PienaRect, page)), error))
        return NULL;
    }
  return g_steal_pointer (&pages);
}

guint
piena_atlas_count_sprites (const PienaAtlas *self)
{
  return self->sprites->len;
}

PienaRect
piena_atlas_get_sprite (const PienaAtlas *self, guint number, int *page)
{
  const Sprite *sprite = self->sprites->pdata[number];

  *page = sprite->page;
  return sprite->rect;
}
