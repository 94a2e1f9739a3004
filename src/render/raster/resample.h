/* Scales a finished raster to a view. Because the map is composed first and scaled afterwards, no scale opens
 * a seam between tiles. */
#pragma once

#include "render/raster/pixels.h"

/* The smallest ratio; a pixel then averages six samples each way. */
#define PIENA_MIN_RATIO 0.2
#define PIENA_MAX_TAPS 6

/* The samples that make one pixel. The weights add up to 256. */
typedef struct
{
  int first; /* counted from the axis' own `first` */
  guint16 count, weights[PIENA_MAX_TAPS];
} PienaTaps;

/* How the samples of one direction become pixels. */
typedef struct
{
  gint64 first; /* this and the next are the samples needed */
  int count;
  gboolean single; /* every pixel is one sample */
  PienaTaps *taps;
} PienaAxis;

/* Sets up @axis for @n_pixels from @first_pixel on, at @ratio pixels a sample. Reducing averages by area;
 * enlarging repeats samples, or interpolates them if @smooth. */
void piena_axis_init (PienaAxis *axis, gint64 first_pixel, int n_pixels, double ratio, gboolean smooth);

/* Frees what piena_axis_init() allocated. */
void piena_axis_clear (PienaAxis *axis);

/* Fills @to from the samples @from, which are those that the two axes need. */
void piena_resample (const PienaPixels *to, const PienaPixels *from, const PienaAxis *across,
                     const PienaAxis *down);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PienaAxis, piena_axis_clear)
