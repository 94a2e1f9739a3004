#include "formats/cocos/lattice.h"

#include "model/extra.h"

#include <math.h>

/* The second axis is shifted so that no place on the picture has a negative number. */
static int
get_shift (const PienaNodeGrid *nodes)
{
  return (int) ceil (nodes->picture.width / nodes->width) - 1;
}

PienaIndex
piena_cocos_node_to_position (const PienaNodeGrid *nodes, PienaIndex node)
{
  int rising = node.column + ((node.row + 1) >> 1);

  return nodes->shape == PIENA_NODES_DIAMONDS ? (PienaIndex){ rising, node.row - rising + get_shift (nodes) }
                                              : node;
}

PienaIndex
piena_cocos_position_to_node (const PienaNodeGrid *nodes, PienaIndex position)
{
  int falling = position.row - get_shift (nodes);

  return nodes->shape == PIENA_NODES_DIAMONDS
             ? (PienaIndex){ (position.column - falling) >> 1, position.column + falling }
             : position;
}

static GVariant *
dup_note (GVariant *extra)
{
  return extra ? g_variant_lookup_value (extra, PIENA_COCOS_NOTE, G_VARIANT_TYPE_VARDICT) : NULL;
}

gboolean
piena_cocos_has_note (GVariant *extra)
{
  g_autoptr (GVariant) note = dup_note (extra);

  return note != NULL;
}

GVariant *
piena_cocos_note_dup (GVariant *extra, const char *name, const GVariantType *type)
{
  g_autoptr (GVariant) note = dup_note (extra);

  return note ? g_variant_lookup_value (note, name, type) : NULL;
}

double
piena_cocos_note_get (GVariant *extra, const char *name, double fallback, double min, double max)
{
  g_autoptr (GVariant) whole = piena_cocos_note_dup (extra, name, G_VARIANT_TYPE_INT64),
                       fraction = piena_cocos_note_dup (extra, name, G_VARIANT_TYPE_DOUBLE);
  double number = whole      ? (double) g_variant_get_int64 (whole)
                  : fraction ? g_variant_get_double (fraction)
                             : NAN;

  return number >= min && number <= max ? number : fallback;
}

void
piena_cocos_note_set (GVariant **extra, const char *name, GVariant *value)
{
  g_autoptr (GVariant) note = dup_note (*extra);

  piena_extra_set (&note, name, value);
  piena_extra_set (extra, PIENA_COCOS_NOTE, note);
}

void
piena_cocos_note_lattice (GVariant **extra, const PienaNodeGrid *nodes)
{
  piena_cocos_note_set (extra, "type", g_variant_new_int64 (nodes->shape));
  piena_cocos_note_set (extra, "node_width", g_variant_new_double (nodes->width));
  piena_cocos_note_set (extra, "node_height", g_variant_new_double (nodes->height));
  piena_cocos_note_set (extra, "columns", g_variant_new_int64 (nodes->columns));
  piena_cocos_note_set (extra, "rows", g_variant_new_int64 (nodes->rows));
  piena_cocos_note_set (extra, "width", g_variant_new_int64 (nodes->picture.width));
  piena_cocos_note_set (extra, "height", g_variant_new_int64 (nodes->picture.height));
}
