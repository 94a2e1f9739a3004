/* Pictures that are too large for one texture, cut into slices; and the preview. */
#include "export/bundle/private.h"

#include "formats/png.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gi18n-lib.h>

#define PREVIEW_SIZE 512
#define MAX_SLICES 250000

/* JPEG has no transparency, so the picture lies on @background. */
static GBytes *
encode_jpeg (cairo_surface_t *surface, guint32 background, int quality, GError **error)
{
  int width = cairo_image_surface_get_width (surface), height = cairo_image_surface_get_height (surface);
  g_autoptr (GdkPixbuf) pixbuf = gdk_pixbuf_new (GDK_COLORSPACE_RGB, FALSE, 8, width, height);
  g_autofree char *quality_text = g_strdup_printf ("%d", quality);
  char *data;
  gsize size;

  cairo_surface_flush (surface);
  for (int y = 0; y < height; y++)
    {
      const guint32 *from = (const guint32 *) (cairo_image_surface_get_data (surface)
                                               + y * cairo_image_surface_get_stride (surface));
      guint8 *to = gdk_pixbuf_get_pixels (pixbuf) + y * gdk_pixbuf_get_rowstride (pixbuf);

      for (int x = 0; x < width; x++)
        for (int shift = 16; shift >= 0; shift -= 8)
          *to++ = (from[x] >> shift & 0xff) + (background >> shift & 0xff) * (255 - (from[x] >> 24)) / 255;
    }
  if (!gdk_pixbuf_save_to_buffer (pixbuf, &data, &size, "jpeg", error, "quality", quality_text, NULL))
    return NULL;
  return g_bytes_new_take (data, size);
}

/* What to draw into files, and how to name them. */
typedef struct
{
  PienaScene *scene;
  PienaParts parts;
  PienaRect rect;
  const char *prefix;
  gboolean jpeg;
} Sheet;

/* Adds the file, and writes the members "file" and "size". */
static gboolean
add_picture (PienaExport *self, const Sheet *sheet, const char *stem, const PienaView *view, GError **error)
{
  g_autofree char *name = g_strconcat (sheet->prefix, stem, sheet->jpeg ? ".jpg" : ".png", NULL);
  g_autoptr (cairo_surface_t) surface =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, view->width, view->height);

  piena_scene_draw_parts (sheet->scene, surface, view, sheet->parts);
  piena_json_put_string (self->json, "file", name);
  piena_json_put_pair (self->json, "size", view->width, view->height);
  return piena_folder_add (self->folder, name,
                           sheet->jpeg ? encode_jpeg (surface, piena_map_get_info (self->map)->background,
                                                      self->settings->jpeg_quality, error)
                                       : piena_png_encode (surface),
                           error);
}

/* Counting starts with a whole slice, so those that are cropped lie at the far edges. */
static PienaRect
place_slice (const PienaExportSettings *settings, PienaRect whole, int row, int column)
{
  int width = settings->slice_width, height = settings->slice_height;
  int down = settings->vertical == PIENA_VERTICAL_UP ? whole.height - (row + 1) * height : row * height;

  return piena_rect_intersect (whole, PIENA_RECT (whole.x + column * width, whole.y + down, width, height));
}

static gboolean
put_slices (PienaExport *self, const Sheet *sheet, GError **error)
{
  const PienaExportSettings *settings = self->settings;
  int columns = (sheet->rect.width + settings->slice_width - 1) / settings->slice_width;
  int rows = (sheet->rect.height + settings->slice_height - 1) / settings->slice_height,
      first = settings->first_index;

  if ((gint64) columns * rows > MAX_SLICES)
    return piena_io_fail (
        self->io, error, PIENA_FORMAT_ERROR_LIMIT, 0,
        _ ("There would be %d × %d slices, and an export holds at most %d. Make them larger."), columns, rows,
        MAX_SLICES);

  piena_json_begin_array (self->json, "slices", PIENA_JSON_LINES);
  for (int i = 0; i < columns * rows; i++)
    {
      int row = i / columns, column = i % columns;
      PienaRect rect = place_slice (settings, sheet->rect, row, column);
      g_autofree char *stem =
          piena_slice_name (settings->slice_name, first + row, first + column, first + i, error);

      piena_json_begin_object (self->json, NULL, PIENA_JSON_INLINE);
      if (!stem || !piena_progress_step (self->io->progress, (double) i / (columns * rows), error)
          || !add_picture (self, sheet, stem, &(PienaView){ rect.x, rect.y, rect.width, rect.height, 1 },
                           error))
        return FALSE;
      piena_export_put_pixel (self, self->json, "pixel", PIENA_POINT (rect.x, rect.y));
      piena_json_put_int (self->json, "row", first + row);
      piena_json_put_int (self->json, "column", first + column);
      piena_json_end (self->json);
    }
  piena_json_end (self->json);
  return TRUE;
}

static gboolean
wants_jpeg (PienaExport *self)
{
  return self->settings->form == PIENA_FORM_BAKED && self->settings->slice_format == PIENA_SLICES_JPEG;
}

gboolean
piena_export_bake_ground (PienaExport *self, GError **error)
{
  return put_slices (self, &(Sheet){ self->scene, PIENA_PART_GROUND, self->picture, "", wants_jpeg (self) },
                     error);
}

gboolean
piena_export_slice_image (PienaExport *self, PienaLayer *layer, GError **error)
{
  /* A map of this layer alone draws it as it shows, on nothing. */
  g_autoptr (PienaMap) map = piena_map_new (piena_map_get_grid (self->map));
  g_autoptr (PienaLayer) alone = piena_layer_copy (layer);
  PienaLayerInfo *info = piena_layer_get_info (alone);
  PienaLayerEffect effect = piena_layer_get_effect (layer);
  g_autofree char *blend = g_steal_pointer (&info->blend);

  info->opacity = effect.opacity;
  info->offset = effect.offset;
  info->tint = effect.tint;
  piena_layer_insert (piena_map_get_root (map), -1, alone);

  g_autoptr (PienaScene) scene = piena_scene_new (map, self->art);
  g_autofree char *prefix = g_strdup_printf ("layer-%u-", piena_layer_get_id (layer));
  Sheet sheet = { scene, PIENA_PART_ALL, self->picture, prefix, FALSE };
  if (!info->repeat_x && !info->repeat_y)
    sheet.rect = piena_scene_get_bounds (scene);
  piena_json_put_string (self->json, "blend", blend);
  return put_slices (self, &sheet, error);
}

gboolean
piena_export_write_preview (PienaExport *self, GError **error)
{
  double scale = MIN (1.0, (double) PREVIEW_SIZE / MAX (self->picture.width, self->picture.height));
  PienaView view;

  if (!piena_png_make_view (self->picture, scale, &view, error))
    return FALSE;
  piena_json_begin_object (self->json, "preview", PIENA_JSON_INLINE);
  if (!add_picture (self, &(Sheet){ self->scene, PIENA_PART_ALL, self->picture, "", wants_jpeg (self) },
                    "preview", &view, error))
    return FALSE;
  piena_json_end (self->json);
  return TRUE;
}
