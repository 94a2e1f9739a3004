/* One depth a slice orders blocks on whole cells. Things between cells, thin walls and floors can need more:
 * three of them may even cover each other in a circle. So wherever a slice covers one that sorts later, that
 * part of it is cut out and put right after the other.
 *
 * What happens at a pixel depends only on the slices that have it within their outlines. A crop therefore
 * equals that part of the whole, and an edit changes nothing outside its own picture. */
#pragma once

#include "render/list/queue.h"

/* What decides which of two slices covers the other. */
typedef enum
{
  PIENA_OVERLAP_BY_BODIES,
  PIENA_OVERLAP_BY_ORDER, /* the one with the greater `order` */
} PienaOverlapRule;

/* Corrects the order of the sorted slices of PIENA_QUEUE_DEPTH. A part that moves takes the depth of its new
 * place, so depths still never fall. */
void piena_traversal_correct_overlaps (PienaTraversal *traversal, PienaOverlapRule rule);
