/* The names of objects, as labels in the colours of their classes. They lie over a view of a scene, have one
 * size at every zoom, and never overlap: where they would, some are left out. They are no part of the scene,
 * so no picture or export has them. */
#pragma once

#include "render/scene.h"

/* Keeps the pictures of labels from one frame to the next. */
typedef struct PienaLabels PienaLabels;

/* One label as it shows. */
typedef struct
{
  guint object;             /* its id */
  PienaRect box;            /* in the view's pixels */
  double opacity;           /* its layer's */
  cairo_surface_t *picture; /* valid until the labels are placed again */
} PienaLabel;

/* Makes an empty store of pictures. */
PienaLabels *piena_labels_new (void);

/* Frees @self and its pictures. */
void piena_labels_free (PienaLabels *self);

/* Lets the label of the object @id, such as the selected one, come before any that it overlaps. 0 prefers
 * none. */
void piena_labels_prefer (PienaLabels *self, guint id);

/* The PienaLabels that show in @view of @scene, on a screen with @screen_scale pixels for each of a widget's.
 * Free the array. */
GArray *piena_labels_place (PienaLabels *self, PienaScene *scene, const PienaView *view, double screen_scale);

/* Places the labels and draws them. @cr is in the pixels of @view. */
void piena_labels_draw (PienaLabels *self, cairo_t *cr, PienaScene *scene, const PienaView *view,
                        double screen_scale);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaLabels, piena_labels_free)
