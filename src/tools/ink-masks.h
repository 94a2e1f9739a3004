/* What the mask tools share. They aim at whole pixels of the painting, and not at cells. */
#pragma once

#include "tools/context.h"

typedef enum
{
  PIENA_MASK_EDIT_NEW,
  PIENA_MASK_EDIT_ADD, /* this and the next change the selected mask */
  PIENA_MASK_EDIT_SUBTRACT,
} PienaMaskEdit;

/* The selected mask, if it alone is selected; else NULL. Unowned. */
PienaObject *piena_tool_context_get_mask (PienaToolContext *context);

/* The `prepare` of inks that outline masks. It refuses a map without a painting. */
gboolean piena_prepare_mask (PienaToolContext *context, GError **error);

/* The path as PienaPoints in whole map pixels. Free the array. */
GArray *piena_tool_context_dup_pixels (PienaToolContext *context);

/* What the keys ask for: Shift adds to the selected mask, and Ctrl takes from it. */
PienaMaskEdit piena_tool_context_get_mask_edit (PienaToolContext *context);

/* Makes a mask with @outline, which is in map pixels, or changes the selected one by it. A base that the user
 * has not drawn is guessed anew. */
void piena_tool_context_put_outline (PienaToolContext *context, const GPtrArray *outline, PienaMaskEdit edit);

/* Gives the selected mask the PienaPoints @base, in map pixels. */
void piena_tool_context_put_base (PienaToolContext *context, const GArray *base);

/* Whether a mask may be as large as @bounds. If not, the notice says so. */
gboolean piena_tool_context_check_mask_size (PienaToolContext *context, PienaRect bounds);

/* The `apply` that makes a mask whose corners are the path. */
void piena_apply_mask_corners (PienaToolContext *context, const PienaCells *region);
