/* What reading and exporting a Cocos map share: how it numbers places, and the note in which a map that came
 * from one keeps what Piena has no member for. */
#pragma once

#include "formats/grids/node-grid.h"

/* The member of the `extra` of a map or an object that holds the note, an a{sv}. */
#define PIENA_COCOS_NOTE "cocos"

#define PIENA_COCOS_SLICE_SIZE 256

/* The numbers of the walk grid. Any other is walkable too. */
enum
{
  PIENA_COCOS_WALKABLE,
  PIENA_COCOS_BLOCKED,
  PIENA_COCOS_SEE_THROUGH,
  PIENA_COCOS_HIDDEN,
};

/* The pair by which a spawn or a teleport names @node. For diamonds it counts along their two axes, and
 * otherwise it is the column and the row. */
PienaIndex piena_cocos_node_to_position (const PienaNodeGrid *nodes, PienaIndex node);

/* The node that a spawn or a teleport names by @position. */
PienaIndex piena_cocos_position_to_node (const PienaNodeGrid *nodes, PienaIndex position);

/* Whether @extra, which may be NULL, has a note. */
gboolean piena_cocos_has_note (GVariant *extra);

/* The member @name of the note in @extra, if it has @type; else NULL. Unref it. */
GVariant *piena_cocos_note_dup (GVariant *extra, const char *name, const GVariantType *type);

/* The number @name of the note in @extra; @fallback if it has none from @min to @max. */
double piena_cocos_note_get (GVariant *extra, const char *name, double fallback, double min, double max);

/* Sets the member @name of the note in *@extra to @value, which may be floating. */
void piena_cocos_note_set (GVariant **extra, const char *name, GVariant *value);

/* Notes in a map's *@extra that its game finds paths on @nodes. */
void piena_cocos_note_lattice (GVariant **extra, const PienaNodeGrid *nodes);
