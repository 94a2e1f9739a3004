/* How alike the pictures of a numbered series look, which tells frames from variants and from facings. */
#pragma once

#include "import/pack/item.h"

typedef struct _PienaLikeness PienaLikeness;

/* Scales down the part of their canvas that any of the PienaPackItems @items uses. */
PienaLikeness *piena_likeness_new (const GPtrArray *items);

/* Frees @self. */
void piena_likeness_free (PienaLikeness *self);

/* How much the items at the positions @a and @b differ, from 0 to 1. With @half_turn, @b is turned upside
 * down. */
double piena_likeness_compare (const PienaLikeness *self, guint a, guint b, gboolean half_turn);

/* Whether each is much like the next, and less like those farther on, as the frames of a movement are. */
gboolean piena_likeness_is_movement (const PienaLikeness *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaLikeness, piena_likeness_free)
