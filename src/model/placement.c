#include "model/placement.h"

#include <math.h>

PienaPoint
piena_element_get_size (const PienaElement *element, PienaPoint part)
{
  return element->size.x > 0 && element->size.y > 0 ? element->size : part;
}

PienaPoint
piena_element_get_anchor (const PienaElement *element, const PienaGrid *grid, PienaPoint part)
{
  if (element->has_anchor)
    return element->anchor;

  PienaPoint size = piena_element_get_size (element, part);
  PienaPoint front = piena_grid_project (grid, piena_cell_spot (element->footprint), 0);
  return PIENA_POINT ((size.x - front.x) / 2, size.y - front.y);
}

double
piena_element_get_height (const PienaElement *element, const PienaGrid *grid, PienaPoint part)
{
  if (element->height >= 0)
    return element->height;
  return grid->rise > 0 ? fmax (0, piena_element_get_anchor (element, grid, part).y / grid->rise) : 0;
}

PienaElement *
piena_element_dup_as_drawn (const PienaElement *element, double scale, const PienaGrid *grid, PienaPoint part)
{
  if (scale == 1 || !piena_element_is_character (element))
    return g_object_ref ((PienaElement *) element);

  PienaElement *drawn = piena_element_copy (element);
  PienaPoint size = piena_element_get_size (element, part),
             anchor = piena_element_get_anchor (element, grid, part);
  PienaPoint feet =
      piena_grid_project (grid, PIENA_SPOT (element->footprint.pie / 2.0, element->footprint.na / 2.0), 0);

  drawn->size = PIENA_POINT (size.x * scale, size.y * scale);
  drawn->has_anchor = TRUE;
  drawn->anchor = PIENA_POINT ((anchor.x + feet.x) * scale - feet.x, (anchor.y + feet.y) * scale - feet.y);
  if (element->height > 0)
    drawn->height = element->height * scale;
  return drawn;
}

/* @first, then @then. */
static PienaPlacement
chain (PienaPlacement first, PienaPlacement then)
{
  PienaPoint origin = piena_placement_apply (&then, PIENA_POINT (first.x0, first.y0));

  return (PienaPlacement){
    then.xx * first.xx + then.xy * first.yx,
    then.yx * first.xx + then.yy * first.yx,
    then.xx * first.xy + then.xy * first.yy,
    then.yx * first.xy + then.yy * first.yy,
    origin.x,
    origin.y,
  };
}

PienaPlacement
piena_placement_of_tile (const PienaElement *element, PienaTile flips, const PienaGrid *grid, PienaPoint part)
{
  PienaPoint size = piena_element_get_size (element, part);
  PienaPoint anchor = piena_element_get_anchor (element, grid, part);
  PienaPlacement placement = { .xx = part.x > 0 ? size.x / part.x : 1,
                               .yy = part.y > 0 ? size.y / part.y : 1 };

  if (flips & PIENA_FLIP_D)
    {
      placement = chain (placement, (PienaPlacement){ .yx = 1, .xy = 1 });
      anchor.y += size.x - size.y;
      size = PIENA_POINT (size.y, size.x);
    }
  if (flips & PIENA_FLIP_V)
    placement = chain (placement, (PienaPlacement){ .xx = 1, .yy = -1, .y0 = size.y });
  if (flips & PIENA_FLIP_H)
    placement =
        chain (placement,
               (PienaPlacement){ .xx = -1, .yy = 1, .x0 = element->flips_in_box ? size.x : 2 * anchor.x });
  placement.x0 -= anchor.x;
  placement.y0 -= anchor.y;
  return placement;
}

PienaPlacement
piena_placement_of_object (const PienaElement *element, const PienaObject *object, const PienaGrid *grid,
                           PienaPoint part)
{
  double angle = object->rotation * G_PI / 180, c = cos (angle), s = sin (angle);
  PienaPoint scale = object->scale;

  return chain (piena_placement_of_tile (element, object->tile, grid, part),
                (PienaPlacement){ c * scale.x, s * scale.x, -s * scale.y, c * scale.y, object->offset.x,
                                  object->offset.y });
}

PienaPoint
piena_placement_apply (const PienaPlacement *placement, PienaPoint pixel)
{
  return PIENA_POINT (placement->xx * pixel.x + placement->xy * pixel.y + placement->x0,
                      placement->yx * pixel.x + placement->yy * pixel.y + placement->y0);
}

void
piena_placement_get_box (const PienaPlacement *placement, PienaPoint part, PienaPoint *top_left,
                         PienaPoint *bottom_right)
{
  double xx = placement->xx * part.x, xy = placement->xy * part.y;
  double yx = placement->yx * part.x, yy = placement->yy * part.y;

  *top_left =
      PIENA_POINT (placement->x0 + MIN (xx, 0) + MIN (xy, 0), placement->y0 + MIN (yx, 0) + MIN (yy, 0));
  *bottom_right =
      PIENA_POINT (placement->x0 + MAX (xx, 0) + MAX (xy, 0), placement->y0 + MAX (yx, 0) + MAX (yy, 0));
}
