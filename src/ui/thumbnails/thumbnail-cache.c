#include "ui/thumbnails/thumbnail-cache.h"

#include "edit/palette/art-references.h"
#include "model/prefab.h"
#include "render/cache/cache.h"

#include <glib/gstdio.h>

#define WIDTH (2 * PIENA_THUMBNAIL_WIDTH)
#define HEIGHT (2 * PIENA_THUMBNAIL_HEIGHT)
#define BUDGET 30000 /* microseconds, on the main thread */

static char *
dup_path (const char *uri, const char *extension)
{
  g_autofree char *digest = g_compute_checksum_for_string (G_CHECKSUM_MD5, uri, -1);
  g_autofree char *name = g_strconcat (digest, extension, NULL);

  return g_build_filename (g_get_user_cache_dir (), "piena", "thumbnails", name, NULL);
}

char *
piena_thumbnail_cache_dup_path (const char *uri)
{
  return dup_path (uri, ".png");
}

/* Appends a line of the list of sources: the file's address, a space, and its time and size. */
static void
describe (GString *list, GFile *file)
{
  g_autofree char *uri = g_file_get_uri (file);
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, "etag::value,standard::size", G_FILE_QUERY_INFO_NONE, NULL, NULL);

  g_string_append_printf (list, "%s %s %" G_GINT64_FORMAT "\n", uri, info ? g_file_info_get_etag (info) : "-",
                          info ? g_file_info_get_size (info) : 0);
}

static gboolean
is_current (const char *uri)
{
  g_autofree char *path = dup_path (uri, ".txt"), *stored = NULL;

  if (!g_file_get_contents (path, &stored, NULL, NULL) || !*stored)
    return FALSE;

  g_auto (GStrv) lines = g_strsplit (stored, "\n", -1);
  g_autoptr (GString) present = g_string_new (NULL);
  for (char **line = lines; *line && **line; line++)
    {
      g_autoptr (GFile) source = g_file_new_for_uri (g_strdelimit (*line, " ", '\0'));

      describe (present, source);
    }
  return g_str_equal (present->str, stored);
}

static cairo_status_t
append_bytes (void *array, const unsigned char *data, unsigned int length)
{
  g_byte_array_append (array, data, length);
  return CAIRO_STATUS_SUCCESS;
}

/* Without a @map the picture does not count as current. */
static void
store (GFile *file, cairo_surface_t *surface, PienaMap *map)
{
  g_autofree char *uri = g_file_get_uri (file);
  g_autofree char *picture = dup_path (uri, ".png"), *list = dup_path (uri, ".txt");
  g_autofree char *folder = g_path_get_dirname (picture);
  g_autoptr (GByteArray) png = g_byte_array_new ();

  g_mkdir_with_parents (folder, 0700);
  g_remove (list);
  g_remove (picture);
  cairo_surface_write_to_png_stream (surface, append_bytes, png);
  if (!g_file_set_contents (picture, (const char *) png->data, png->len, NULL) || !map)
    return;

  g_autoptr (GPtrArray) files = piena_map_list_files (map);
  g_autoptr (GString) sources = g_string_new (NULL);
  g_ptr_array_extend_and_steal (files, piena_map_list_prefab_files (map));
  describe (sources, file);
  for (guint i = 0; i < files->len; i++)
    describe (sources, files->pdata[i]);
  g_file_set_contents (list, sources->str, -1, NULL);
}

static PienaView
make_view (PienaScene *scene)
{
  const PienaGrid *grid = piena_map_get_grid (piena_scene_get_map (scene));
  PienaRect box = piena_scene_get_bounds (scene);
  PienaView view = { .width = WIDTH, .height = HEIGHT };

  if (grid->shape != PIENA_SHAPE_INFINITE)
    box = piena_rect_union (box, piena_grid_get_bounds (grid));
  piena_view_fit (&view, piena_rect_is_empty (box) ? PIENA_RECT (0, 0, WIDTH, HEIGHT) : box);
  return view;
}

void
piena_thumbnail_cache_store (PienaPage *page)
{
  PienaDocument *document = piena_page_get_document (page);
  g_autoptr (cairo_surface_t) surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
  g_autoptr (PienaMap) map = piena_history_copy_map (piena_page_get_history (page));
  g_autoptr (PienaScene) scene = piena_scene_new (map, piena_page_get_art (page));
  g_autoptr (PienaCache) cache = piena_cache_new (scene, (gsize) 8 << 20);
  PienaView view = make_view (scene);
  gboolean whole = piena_cache_paint (cache, surface, &view, BUDGET);

  store (piena_document_get_file (document), surface,
         whole && !piena_document_is_modified (document) ? map : NULL);
}

cairo_surface_t *
piena_thumbnail_cache_read (GFile *file)
{
  g_autofree char *uri = g_file_get_uri (file);
  g_autofree char *path = dup_path (uri, ".png");
  g_autoptr (cairo_surface_t) surface = is_current (uri) ? cairo_image_surface_create_from_png (path) : NULL;

  return surface && cairo_image_surface_get_width (surface) == WIDTH ? g_steal_pointer (&surface) : NULL;
}

cairo_surface_t *
piena_thumbnail_cache_draw (GFile *file, PienaMap *map, PienaArt *art)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);

  piena_art_preload (art, map, NULL, NULL);

  g_autoptr (PienaScene) scene = piena_scene_new (map, art);
  PienaView view = make_view (scene);
  piena_scene_draw (scene, surface, &view);
  store (file, surface, map);
  return surface;
}
