#include "render/art/slice-order.h"

#include "render/art/decode.h"
#include "render/art/pixel-scan.h"
#include "render/art/slice-files.h"

#include <math.h>

#define EDGE_SAMPLES 64
#define MAX_SEAMS 64        /* that are looked at for one order, in each direction */
#define LEAST_SLICE_SIDE 96 /* pixels; smaller pictures of one size are tiles */

enum
{
  LEFT,
  TOP,
  RIGHT,
  BOTTOM,
};

typedef struct
{
  gboolean is_opaque;
  guint32 edges[4][EDGE_SAMPLES];
  double grain; /* the difference between its edges and the pixels next to them */
} Border;

typedef struct
{
  const GArray *files;
  Border **borders; /* for each file, read when first needed */
} Seams;

static double
compare_edges (const guint32 *a, const guint32 *b)
{
  int sum = 0;

  for (int i = 0; i < EDGE_SAMPLES; i++)
    for (int shift = 0; shift < 24; shift += 8)
      sum += ABS ((int) (a[i] >> shift & 0xff) - (int) (b[i] >> shift & 0xff));
  return sum / (3.0 * EDGE_SAMPLES);
}

static void
sample_edge (const PienaPixels *pixels, int side, int inset, guint32 *samples)
{
  int depth = side % 2 ? pixels->height : pixels->width, length = side % 2 ? pixels->width : pixels->height;
  int across = CLAMP (side < RIGHT ? inset : depth - 1 - inset, 0, depth - 1);

  for (int i = 0; i < EDGE_SAMPLES; i++)
    {
      int along = i * length / EDGE_SAMPLES;

      samples[i] =
          side % 2 ? piena_pixels_get (pixels, along, across) : piena_pixels_get (pixels, across, along);
    }
}

static const Border *
get_border (const Seams *self, guint position)
{
  if (self->borders[position])
    return self->borders[position];

  Border *border = self->borders[position] = g_new0 (Border, 1);
  g_autoptr (PienaImage) image = piena_image_new (g_array_index (self->files, PienaSliceFile, position).file);
  g_autoptr (cairo_surface_t) surface = piena_image_load (image, NULL, NULL);
  if (!surface)
    return border;

  PienaPixels pixels = piena_pixels_of_surface (surface);
  border->is_opaque = piena_pixels_are_opaque (&pixels);
  for (int side = LEFT; side <= BOTTOM; side++)
    {
      guint32 inner[EDGE_SAMPLES];

      sample_edge (&pixels, side, 0, border->edges[side]);
      sample_edge (&pixels, side, 1, inner);
      border->grain += compare_edges (border->edges[side], inner) / 4;
    }
  return border;
}

/* The mean difference across the seams that @order makes, and in *@grain that within the slices. */
static double
measure_seams (const Seams *self, const PienaSliceOrder *order, double *grain)
{
  guint count = self->files->len, per_line = order->per_line, n_seams = 0;
  double sum = 0;

  *grain = 0;
  for (guint i = 0; i < count; i += count / MAX_SEAMS + 1)
    for (int within_line = 0; within_line < 2; within_line++)
      {
        guint next = i + (within_line ? 1 : per_line);
        int side = within_line == order->by_columns ? (order->from_bottom ? TOP : BOTTOM)
                                                    : (order->from_right ? LEFT : RIGHT);

        if (next >= count || (within_line && next % per_line == 0))
          continue;
        sum +=
            compare_edges (get_border (self, i)->edges[side], get_border (self, next)->edges[(side + 2) % 4]);
        *grain += get_border (self, i)->grain;
        n_seams++;
      }
  *grain /= n_seams;
  return sum / n_seams;
}

/* Only slices along the picture's edges are cut short. */
static gboolean
is_cut_evenly (const GArray *files, const PienaSliceOrder *order, gboolean *is_cropped)
{
  PienaRect whole, most = { 0 };
  g_autoptr (GArray) places = piena_slice_files_place (files, order, &whole, NULL);

  *is_cropped = FALSE;
  for (guint i = 0; places && i < places->len; i++)
    most = piena_rect_union (most, PIENA_RECT (0, 0, g_array_index (places, PienaRect, i).width,
                                               g_array_index (places, PienaRect, i).height));
  for (guint i = 0; places && i < places->len; i++)
    {
      PienaRect place = g_array_index (places, PienaRect, i);

      if ((place.width < most.width - 1 && place.x > 0 && place.x + place.width < whole.width)
          || (place.height < most.height - 1 && place.y > 0 && place.y + place.height < whole.height))
        return FALSE;
      *is_cropped |= place.width < most.width || place.height < most.height;
    }
  return places && (*is_cropped || MIN (most.width, most.height) >= LEAST_SLICE_SIDE);
}

/* Of orders whose seams are alike, as in a picture of one colour, the more usual is tried first and wins. */
static gboolean
choose_order (const Seams *self, int named_per_line, PienaSliceOrder *best)
{
  int count = (int) self->files->len;
  double least = INFINITY;
  gboolean is_convincing = FALSE;

  for (int way = 0; way < 8; way++)
    for (int per_line = named_per_line ?: count; per_line >= (named_per_line ?: 2); per_line--)
      {
        PienaSliceOrder order = { TRUE, way & 1, way >> 2, way >> 1 & 1, per_line };
        gboolean is_cropped;
        double grain;

        if (count % per_line || !is_cut_evenly (self->files, &order, &is_cropped))
          continue;

        double seam = measure_seams (self, &order, &grain);
        if (seam >= least)
          continue;
        least = seam;
        *best = order;
        best->per_line = named_per_line ? 0 : per_line;

        /* Numbered textures and frames are all of one size and have a single number. */
        gboolean is_smooth = seam <= 2 * grain + 4;
        is_convincing =
            named_per_line ? is_smooth || is_cropped : is_smooth && (is_cropped || per_line < count);
      }
  return is_convincing;
}

static PienaImage *
recognise (GFile *folder, GError **error)
{
  int per_line = 0;
  g_autoptr (GError) cause = NULL;
  g_autoptr (GArray) files = piena_slice_files_list (folder, &per_line, &cause);
  PienaSliceOrder order;

  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT))
    g_propagate_error (error, g_steal_pointer (&cause));
  if (!files || files->len < 2)
    return NULL;

  g_autoptr (GPtrArray) borders = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_set_size (borders, (int) files->len);

  const Seams seams = { files, (Border **) borders->pdata };
  if (!get_border (&seams, 0)->is_opaque || !get_border (&seams, files->len / 2)->is_opaque
      || !choose_order (&seams, per_line, &order))
    return NULL;

  PienaImage *image = piena_image_new (folder);
  image->slices = order;
  return image;
}

PienaImage *
piena_image_new_from_slices (GFile *folder, GError **error)
{
  g_autoptr (GFile) inner = g_file_get_child (folder, "slices");

  return recognise (g_file_query_exists (inner, NULL) ? inner : folder, error);
}

GHashTable *
piena_image_list_slices (const PienaImage *image)
{
  GHashTable *slices = g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, g_object_unref, NULL);
  int per_line;
  g_autoptr (GArray) files = piena_slice_files_list (image->file, &per_line, NULL);

  for (guint i = 0; files && i < files->len; i++)
    g_hash_table_add (slices, g_object_ref (g_array_index (files, PienaSliceFile, i).file));
  return slices;
}

GFile *
piena_image_dup_named_file (const PienaImage *image)
{
  g_autofree char *name = g_file_get_basename (image->file);

  return image->slices.is_sliced && g_strcmp0 (name, "slices") == 0 ? g_file_get_parent (image->file)
                                                                    : g_object_ref (image->file);
}
