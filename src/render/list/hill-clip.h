/* Hills hide what is behind them. Each piece is clipped to the skyline of the higher ground in front of it,
 * so this holds for every layer, whatever its order, and level ground never covers a shadow. */
#pragma once

#include "render/list/traversal.h"

/* Calls the traversal's function for the parts of @piece that no hill hides. */
void piena_traversal_emit (PienaTraversal *traversal, const PienaPiece *piece, const PienaFooting *footing);
