#include "export/output/slices.h"

#include "formats/png.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gi18n-lib.h>

#define PREVIEW_SIZE 512
#define MAX_SLICES 250000

GBytes *
piena_jpeg_encode (cairo_surface_t *surface, guint32 background, int quality, GError **error)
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
  const PienaAnimatedGround *animated; /* or NULL */
  const char *prefix;
  gboolean jpeg;
  const PienaExportSettings *settings;
  PienaFolder *folder;
} Sheet;

/* Returns the name of the file that it added. */
static char *
add_picture (const Sheet *sheet, const char *stem, const PienaView *view, GError **error)
{
  g_autofree char *name = g_strconcat (sheet->prefix, stem, sheet->jpeg ? ".jpg" : ".png", NULL);
  g_autoptr (cairo_surface_t) surface =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, view->width, view->height);
  guint32 background = piena_map_get_info (piena_scene_get_map (sheet->scene))->background;

  piena_scene_draw_parts (sheet->scene, surface, view, sheet->parts);
  if (sheet->animated)
    piena_animated_ground_clear_holes (
        sheet->animated, surface, PIENA_RECT ((int) view->left, (int) view->top, view->width, view->height));

  GBytes *bytes = sheet->jpeg ? piena_jpeg_encode (surface, background, sheet->settings->jpeg_quality, error)
                              : piena_png_encode (surface);
  return piena_folder_add (sheet->folder, name, bytes, error) ? g_steal_pointer (&name) : NULL;
}

/* Counting starts with a whole slice, so those that are cropped lie at the far edges. */
static PienaRect
place_slice (const PienaExportSettings *settings, PienaRect whole, int row, int column)
{
  int width = settings->slice_width, height = settings->slice_height;
  int down = settings->vertical == PIENA_VERTICAL_UP ? whole.height - (row + 1) * height : row * height;

  return piena_rect_intersect (whole, PIENA_RECT (whole.x + column * width, whole.y + down, width, height));
}

static void
clear_slice (gpointer slice)
{
  g_free (((PienaSlice *) slice)->file);
}

static GArray *
add_slices (const Sheet *sheet, const PienaIo *io, GError **error)
{
  const PienaExportSettings *settings = sheet->settings;
  int columns = (sheet->rect.width + settings->slice_width - 1) / settings->slice_width;
  int rows = (sheet->rect.height + settings->slice_height - 1) / settings->slice_height,
      first = settings->first_index;
  g_autoptr (GArray) slices = g_array_new (FALSE, FALSE, sizeof (PienaSlice));

  if ((gint64) columns * rows > MAX_SLICES)
    {
      piena_io_fail (io, error, PIENA_FORMAT_ERROR_LIMIT, 0,
                     _ ("There would be %d × %d slices, and an export holds at most %d. Make them larger."),
                     columns, rows, MAX_SLICES);
      return NULL;
    }

  g_array_set_clear_func (slices, clear_slice);
  for (int i = 0; i < columns * rows; i++)
    {
      PienaRect rect = place_slice (settings, sheet->rect, i / columns, i % columns);
      PienaSlice slice = { NULL, rect, first + i / columns, first + i % columns };
      g_autofree char *stem =
          piena_slice_name (settings->slice_name, slice.row, slice.column, first + i, error);

      if (stem && piena_progress_step (io->progress, (double) i / (columns * rows), error))
        slice.file =
            add_picture (sheet, stem, &(PienaView){ rect.x, rect.y, rect.width, rect.height, 1 }, error);
      if (!slice.file)
        return NULL;
      g_array_append_val (slices, slice);
    }
  return g_steal_pointer (&slices);
}

static gboolean
wants_jpeg (const PienaExportSettings *settings)
{
  return settings->form == PIENA_FORM_BAKED && settings->slice_format == PIENA_SLICES_JPEG;
}

GArray *
piena_slice_ground (const PienaBakedMap *baked, const PienaAnimatedGround *animated,
                    const PienaExportSettings *settings, PienaFolder *folder, const PienaIo *io,
                    GError **error)
{
  Sheet sheet = { baked->scene, PIENA_PART_GROUND,     baked->picture, animated,
                  "",           wants_jpeg (settings), settings,       folder };

  return add_slices (&sheet, io, error);
}

PienaScene *
piena_image_layer_scene_new (const PienaBakedMap *baked, PienaLayer *layer, PienaRect *rect)
{
  g_autoptr (PienaMap) map = piena_map_new (piena_map_get_grid (baked->map));
  g_autoptr (PienaLayer) alone = piena_layer_copy (layer);
  PienaLayerInfo *info = piena_layer_get_info (alone);
  PienaLayerEffect effect = piena_layer_get_effect (layer);

  g_clear_pointer (&info->blend, g_free);
  info->opacity = effect.opacity;
  info->offset = effect.offset;
  info->tint = effect.tint;
  piena_layer_insert (piena_map_get_root (map), -1, alone);

  PienaScene *scene = piena_scene_new (map, baked->art);
  *rect = info->repeat_x || info->repeat_y ? baked->picture : piena_scene_get_bounds (scene);
  return scene;
}

GArray *
piena_slice_image_layer (const PienaBakedMap *baked, PienaLayer *layer, const PienaExportSettings *settings,
                         PienaFolder *folder, const PienaIo *io, GError **error)
{
  PienaRect rect;
  g_autoptr (PienaScene) scene = piena_image_layer_scene_new (baked, layer, &rect);
  g_autofree char *prefix = g_strdup_printf ("layer-%u-", piena_layer_get_id (layer));

  return add_slices (&(Sheet){ scene, PIENA_PART_ALL, rect, NULL, prefix, FALSE, settings, folder }, io,
                     error);
}

char *
piena_write_preview (const PienaBakedMap *baked, const PienaExportSettings *settings, PienaFolder *folder,
                     PienaView *view, GError **error)
{
  double scale = MIN (1.0, (double) PREVIEW_SIZE / MAX (baked->picture.width, baked->picture.height));
  Sheet sheet = { baked->scene, PIENA_PART_ALL,        baked->picture, NULL,
                  "",           wants_jpeg (settings), settings,       folder };

  return piena_png_make_view (baked->picture, scale, view, error)
             ? add_picture (&sheet, "preview", view, error)
             : NULL;
}
