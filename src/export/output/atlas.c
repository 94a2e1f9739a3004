#include "export/output/atlas.h"

#include "export/output/shelves.h"
#include "formats/png.h"
#include "render/art/decode.h"

#define KEY_LENGTH 20 /* hexadecimal digits */
#define MAX_PAGES 100000
#define MAX_SIDE 32767 /* of a Cairo surface */

typedef struct
{
  char key[KEY_LENGTH + 1];
  cairo_surface_t *surface; /* NULL for another map's sprite in a shared atlas */
  int number;               /* -1 for such a sprite */
  int page;                 /* -1 until it has a place */
  PienaRect slot;           /* on its page, with the padding */
} Sprite;

typedef struct
{
  PienaRect limit, used;
  gboolean has_changed;
} Page;

struct _PienaAtlas
{
  int size, padding;
  char *prefix;      /* or NULL */
  const char *topic; /* of the note that lists the places, or NULL */
  const char *extension;
  GBytes *(*encode) (cairo_surface_t *page);
  gboolean is_shared;
  GPtrArray *sprites, *others; /* its own, and those of other maps */
  GArray *pages;
  GHashTable *by_surface; /* which it references, so that no address is used twice */
  GHashTable *by_key;
  PienaShelves *shelves;
};

PienaAtlas *
piena_atlas_new (int size, int padding)
{
  PienaAtlas *self = g_new0 (PienaAtlas, 1);

  self->size = size;
  self->padding = padding;
  piena_atlas_set_format (self, ".png", piena_png_encode);
  self->sprites = g_ptr_array_new_with_free_func (g_free);
  self->others = g_ptr_array_new_with_free_func (g_free);
  self->pages = g_array_new (FALSE, TRUE, sizeof (Page));
  self->by_surface = g_hash_table_new_full (NULL, NULL, (GDestroyNotify) cairo_surface_destroy, NULL);
  self->by_key = g_hash_table_new (g_str_hash, g_str_equal);
  self->shelves = piena_shelves_new ();
  return self;
}

void
piena_atlas_free (PienaAtlas *self)
{
  g_hash_table_unref (self->by_key);
  g_hash_table_unref (self->by_surface);
  g_ptr_array_unref (self->sprites);
  g_ptr_array_unref (self->others);
  g_array_unref (self->pages);
  piena_shelves_free (self->shelves);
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

/* Maps with other settings may share an atlas, but not a sprite. */
static void
make_key (PienaAtlas *self, cairo_surface_t *surface, char *key)
{
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_SHA256);
  const int numbers[] = { cairo_image_surface_get_width (surface), self->size, self->padding };

  cairo_surface_flush (surface);
  g_checksum_update (sum, (const guchar *) numbers, sizeof numbers);
  for (gsize y = 0; y < (gsize) cairo_image_surface_get_height (surface); y++)
    g_checksum_update (sum,
                       cairo_image_surface_get_data (surface) + y * cairo_image_surface_get_stride (surface),
                       4 * numbers[0]);
  g_strlcpy (key, g_checksum_get_string (sum), KEY_LENGTH + 1);
}

int
piena_atlas_add (PienaAtlas *self, cairo_surface_t *surface)
{
  Sprite *sprite = g_hash_table_lookup (self->by_surface, surface);

  if (sprite)
    return sprite->number;

  Sprite made = { "", surface, (int) self->sprites->len, -1,
                  PIENA_RECT (0, 0, cairo_image_surface_get_width (surface) + 2 * self->padding,
                              cairo_image_surface_get_height (surface) + 2 * self->padding) };
  make_key (self, surface, made.key);
  sprite = g_hash_table_lookup (self->by_key, made.key);
  if (!sprite)
    {
      sprite = g_memdup2 (&made, sizeof made);
      g_ptr_array_add (self->sprites, sprite);
      g_hash_table_insert (self->by_key, sprite->key, sprite);
    }
  g_hash_table_insert (self->by_surface, cairo_surface_reference (surface), sprite);
  return sprite->number;
}

static char *
dup_file_name (PienaAtlas *self, int page)
{
  return g_strdup_printf ("%satlas-%d%s", self->prefix ?: "", page, self->extension);
}

static Page *
get_page (PienaAtlas *self, int page)
{
  g_array_set_size (self->pages, MAX (self->pages->len, (guint) page + 1));
  return &g_array_index (self->pages, Page, page);
}

/* The atlas's own sprites and the others, unowned. */
static GPtrArray *
list_all (PienaAtlas *self)
{
  GPtrArray *all = g_ptr_array_new ();

  g_ptr_array_extend (all, self->sprites, NULL, NULL);
  g_ptr_array_extend (all, self->others, NULL, NULL);
  return all;
}

/* Earlier places */

static char *
print_place (PienaAtlas *self, const Sprite *sprite)
{
  PienaRect limit = get_page (self, sprite->page)->limit, slot = sprite->slot;

  return g_strdup_printf ("%s %d %d %d %d %d %d %d", sprite->key, sprite->page, limit.width, limit.height,
                          slot.x, slot.y, slot.width, slot.height);
}

static gboolean
parse_place (const char *line, Sprite *sprite, PienaRect *limit)
{
  g_auto (GStrv) words = g_strsplit (line, " ", -1);
  int *const numbers[] = { &sprite->page,   &limit->width,       &limit->height,      &sprite->slot.x,
                           &sprite->slot.y, &sprite->slot.width, &sprite->slot.height };

  if (g_strv_length (words) != G_N_ELEMENTS (numbers) + 1)
    return FALSE;
  g_strlcpy (sprite->key, words[0], sizeof sprite->key);
  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    {
      guint64 number;

      if (!g_ascii_string_to_unsigned (words[i + 1], 10, 0, i == 0 ? MAX_PAGES : MAX_SIDE, &number, NULL))
        return FALSE;
      *numbers[i] = (int) number;
    }
  return !piena_rect_is_empty (sprite->slot);
}

static void
recall_place (PienaAtlas *self, const Sprite *earlier, PienaRect limit, GHashTable *wanted)
{
  Sprite *sprite = g_hash_table_lookup (self->by_key, earlier->key);
  Page *page = get_page (self, earlier->page);

  page->limit = limit;
  if (!sprite && self->is_shared && (!wanted || g_hash_table_contains (wanted, earlier->key)))
    g_ptr_array_add (self->others, g_memdup2 (earlier, sizeof *earlier));
  else if (sprite && sprite->page < 0 && sprite->slot.width == earlier->slot.width
           && sprite->slot.height == earlier->slot.height)
    {
      sprite->page = earlier->page;
      sprite->slot = earlier->slot;
    }
  else
    page->has_changed = TRUE;
}

static void
forget_page (PienaAtlas *self, int page)
{
  g_autoptr (GPtrArray) all = list_all (self);

  for (guint i = 0; i < all->len; i++)
    if (((Sprite *) all->pdata[i])->page == page)
      ((Sprite *) all->pdata[i])->page = -1;
  *get_page (self, page) = (Page){ 0 };
}

/* Offers the room around the recalled sprites to new ones. A page whose notes make no sense starts afresh. */
static void
add_earlier_pages (PienaAtlas *self)
{
  g_autoptr (GPtrArray) all = list_all (self);
  g_autoptr (PienaShelves) unwanted = piena_shelves_new ();

  for (int page = 0; page < (int) self->pages->len; page++)
    {
      g_autoptr (GArray) taken = g_array_new (FALSE, FALSE, sizeof (PienaRect));
      PienaRect limit = get_page (self, page)->limit;

      for (guint i = 0; !piena_rect_is_empty (limit) && i < all->len; i++)
        if (((Sprite *) all->pdata[i])->page == page)
          g_array_append_val (taken, ((Sprite *) all->pdata[i])->slot);
      if (taken->len == 0)
        *get_page (self, page) = (Page){ 0 };
      else if (!piena_shelves_add_page (MAX (limit.width, limit.height) <= self->size ? self->shelves
                                                                                      : unwanted,
                                        page, limit, taken))
        forget_page (self, page);
    }
}

static void
recall (PienaAtlas *self, PienaFolder *folder, GHashTable *wanted)
{
  for (const char *const *line = piena_folder_get_note (folder, self->topic); *line; line++)
    {
      Sprite earlier = { .number = -1 };
      PienaRect limit = { 0 };
      g_autofree char *name =
          parse_place (*line, &earlier, &limit) ? dup_file_name (self, earlier.page) : NULL;

      if (name && !piena_rect_is_empty (limit) && piena_folder_has_earlier (folder, name))
        recall_place (self, &earlier, limit, wanted);
    }
}

void
piena_atlas_recall (PienaAtlas *self, PienaFolder *folder)
{
  guint n_staying = 0;

  self->topic = "atlas";
  recall (self, folder, NULL);
  for (guint i = 0; i < self->sprites->len; i++)
    n_staying += ((Sprite *) self->sprites->pdata[i])->page >= 0;
  /* After a large change the pages would be mostly holes. */
  if (2 * n_staying < g_strv_length ((GStrv) piena_folder_get_note (folder, self->topic)))
    for (int page = 0; page < (int) self->pages->len; page++)
      if (!piena_rect_is_empty (get_page (self, page)->limit))
        forget_page (self, page);
  add_earlier_pages (self);
}

void
piena_atlas_share (PienaAtlas *self, PienaFolder *folder, GHashTable *wanted)
{
  self->topic = "shared-atlas";
  self->is_shared = TRUE;
  recall (self, folder, wanted);
  add_earlier_pages (self);
}

/* Packing */

static int
compare_heights (gconstpointer first, gconstpointer second)
{
  const Sprite *a = *(Sprite *const *) first, *b = *(Sprite *const *) second;

  return a->slot.height != b->slot.height ? b->slot.height - a->slot.height : a->number - b->number;
}

/* The least power of two at which a square page holds all, so that a small map gets no long strip. */
static int
choose_width (PienaAtlas *self)
{
  gint64 area = 0, width = 1, widest = 0;

  for (guint i = 0; i < self->sprites->len; i++)
    {
      PienaRect slot = ((Sprite *) self->sprites->pdata[i])->slot;

      area += (gint64) slot.width * slot.height;
      widest = MAX (widest, slot.width);
    }
  while (width < self->size && (width * width < area || width < widest))
    width *= 2;
  return (int) MIN (width, self->size);
}

static int
add_page (PienaAtlas *self, PienaRect limit)
{
  int page = 0;

  while (!piena_rect_is_empty (get_page (self, page)->limit))
    page++;
  get_page (self, page)->limit = limit;
  return page;
}

static void
pack (PienaAtlas *self)
{
  g_autoptr (GPtrArray) all = list_all (self);
  PienaRect limit = { 0, 0, self->is_shared ? self->size : choose_width (self), self->size };

  g_ptr_array_sort (all, compare_heights);
  for (guint i = 0; i < all->len; i++)
    {
      Sprite *sprite = all->pdata[i];

      if (sprite->page >= 0 || !sprite->surface)
        continue;
      sprite->slot.x = sprite->slot.y = 0;
      if (MAX (sprite->slot.width, sprite->slot.height) > self->size)
        sprite->page = add_page (self, sprite->slot);
      else
        while (!piena_shelves_take (self->shelves, &sprite->slot, &sprite->page))
          piena_shelves_add_page (self->shelves, add_page (self, limit), limit, NULL);
      get_page (self, sprite->page)->has_changed = TRUE;
    }
  for (guint i = 0; i < all->len; i++)
    {
      const Sprite *sprite = all->pdata[i];
      Page *page = sprite->page >= 0 ? get_page (self, sprite->page) : NULL;

      /* A bundle says how large a page is, and must stay right when a later map adds to it. */
      if (page)
        page->used =
            self->is_shared
                ? page->limit
                : piena_rect_union (page->used, PIENA_RECT (0, 0, sprite->slot.x + sprite->slot.width,
                                                            sprite->slot.y + sprite->slot.height));
    }
}

/* Writing */

/* Copies the sprites of other maps from the page's earlier file. If that is damaged they lose their place,
 * and come back when their maps are exported. */
static void
draw_others (PienaAtlas *self, cairo_t *cr, int page, GFile *file)
{
  g_autoptr (PienaImage) image = piena_image_new (file);
  g_autoptr (cairo_surface_t) earlier = NULL;
  gboolean has_loaded = FALSE;

  for (guint i = 0; i < self->others->len; i++)
    {
      Sprite *sprite = self->others->pdata[i];

      if (sprite->page != page)
        continue;
      if (!has_loaded)
        earlier = piena_image_load (image, NULL, NULL);
      has_loaded = TRUE;
      if (!earlier)
        {
          sprite->page = -1;
          continue;
        }
      cairo_set_source_surface (cr, earlier, 0, 0);
      cairo_rectangle (cr, sprite->slot.x, sprite->slot.y, sprite->slot.width, sprite->slot.height);
      cairo_fill (cr);
    }
}

static GBytes *
draw_page (PienaAtlas *self, int page, PienaFolder *folder, const char *name)
{
  PienaRect size = get_page (self, page)->used;
  g_autoptr (GFile) file = g_file_get_child (piena_folder_get_location (folder), name);
  g_autoptr (cairo_surface_t) surface =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, size.width, size.height);
  g_autoptr (cairo_t) cr = cairo_create (surface);

  draw_others (self, cr, page, file);
  for (guint i = 0; i < self->sprites->len; i++)
    {
      const Sprite *sprite = self->sprites->pdata[i];
      PienaRect slot = sprite->slot;

      if (sprite->page != page)
        continue;
      cairo_set_source_surface (cr, sprite->surface, slot.x + self->padding, slot.y + self->padding);
      cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_PAD);
      cairo_rectangle (cr, slot.x, slot.y, slot.width, slot.height);
      cairo_fill (cr);
    }
  return self->encode (surface);
}

static int
compare_lines (gconstpointer first, gconstpointer second)
{
  return strcmp (*(const char *const *) first, *(const char *const *) second);
}

static void
note_places (PienaAtlas *self, PienaFolder *folder)
{
  g_autoptr (GPtrArray) all = list_all (self);
  GPtrArray *lines = g_ptr_array_new ();

  for (guint i = 0; i < all->len; i++)
    if (((Sprite *) all->pdata[i])->page >= 0)
      g_ptr_array_add (lines, print_place (self, all->pdata[i]));
  g_ptr_array_sort (lines, compare_lines);
  g_ptr_array_add (lines, NULL);
  piena_folder_set_note (folder, self->topic, (GStrv) g_ptr_array_free (lines, FALSE));
}

char *
piena_atlas_dup_page_name (guint page)
{
  return g_strdup_printf ("atlas-%u.png", page);
}

GArray *
piena_atlas_write (PienaAtlas *self, PienaFolder *folder, PienaProgress *progress, GError **error)
{
  g_autoptr (GArray) sizes = g_array_new (FALSE, FALSE, sizeof (PienaRect));

  pack (self);
  for (int i = 0; i < (int) self->pages->len; i++)
    {
      const Page *page = get_page (self, i);
      g_autofree char *name = dup_file_name (self, i);

      g_array_append_val (sizes, page->used);
      if (piena_rect_is_empty (page->used))
        continue;
      if (self->is_shared && !page->has_changed)
        piena_folder_keep (folder, name);
      else if (!piena_progress_step (progress, (double) i / self->pages->len, error)
               || !piena_folder_add (folder, name, draw_page (self, i, folder, name), error))
        return NULL;
    }
  if (self->topic)
    note_places (self, folder);
  return g_steal_pointer (&sizes);
}

guint
piena_atlas_count_sprites (const PienaAtlas *self)
{
  return self->sprites->len;
}

const char *
piena_atlas_get_key (const PienaAtlas *self, guint number)
{
  return ((const Sprite *) self->sprites->pdata[number])->key;
}

PienaRect
piena_atlas_get_sprite (const PienaAtlas *self, guint number, int *page)
{
  const Sprite *sprite = self->sprites->pdata[number];

  *page = sprite->page;
  return piena_rect_grow (sprite->slot, -self->padding);
}
