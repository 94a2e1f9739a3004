/* Painted backgrounds: a grid to cover one, and fitting one to a grid that stays put. */
#pragma once

#include "edit/history/edit.h"

#define PIENA_MIN_IMAGE_SCALE 0.01
#define PIENA_MAX_IMAGE_SCALE 100.0

/* Gives the smallest staggered grid whose cells cover every pixel of a picture of @size, and in *@offset
 * where the picture's top left corner then lies. It fails if that takes more cells than a map can have. */
gboolean piena_background_cover (PienaPoint size, int cell_width, int cell_height, PienaGrid *grid,
                                 PienaPoint *offset, GError **error);

/* An image layer in no map. @image is referenced. */
PienaLayer *piena_background_new (PienaImage *image, const char *name, PienaPoint offset);

/* Adds one below all others, with its picture of @size pixels in the middle of the map. Returns it unowned.
 */
PienaLayer *piena_edit_add_background (PienaHistory *history, PienaImage *image, const char *name,
                                       PienaPoint size);

/* The pixel of an image layer's picture that lies on @point of the map. */
PienaPoint piena_background_to_picture (PienaLayer *layer, PienaPoint point);

/* The point of the map on which @pixel of an image layer's picture lies. */
PienaPoint piena_background_to_map (PienaLayer *layer, PienaPoint pixel);

/* Scales the picture and moves it so that its @pixel lies on @point of the map. */
void piena_edit_pin_background (PienaHistory *history, PienaLayer *layer, PienaPoint scale, PienaPoint pixel,
                                PienaPoint point);

/* The step to the next vertex, along an axis or across a cell, that points most nearly along @way. */
PienaCell piena_background_guess_step (const PienaGrid *grid, PienaPoint way);

/* Scales and moves the picture so that its pixels @from and @to lie on vertices of the grid that are @apart.
 * The first goes to the vertex nearest to where it is. Proportions are kept unless the marks clearly ask for
 * others. FALSE, with nothing done, if no scale can do it. */
gboolean piena_edit_fit_background (PienaHistory *history, PienaLayer *layer, PienaPoint from, PienaPoint to,
                                    PienaCell apart);
