/* Finds which attributes, elements, members or items in two versions of a list are the same thing. */
#pragma once

#include "formats/tiled/syntax/markup.h"

/* What tells a thing from its neighbours: its name, and a value such as its id. */
typedef struct
{
  PienaTextSpan name;
  PienaTextSpan values[2]; /* empty if it has none, as for a frame or the point of a polygon */
  gboolean is_fixed;       /* no edit changes it, so a thing with other values is another thing */
} PienaMarkupKey;

typedef enum
{
  PIENA_PAIR_SAME_MAP, /* the lists say the same in other words, so what is left over pairs up in order */
  PIENA_PAIR_EDITED,   /* things may have been added, removed, renamed and moved */
  PIENA_PAIR_BY_KEY,   /* only things with equal keys pair up */
} PienaPairing;

/* The key of @markup, which is a child or an attribute of @parent. */
PienaMarkupKey piena_markup_get_key (const PienaMarkup *parent, const PienaMarkup *markup);

/* Pairs the PienaMarkups in two lists, both of things that lie in something like @parent. Returns an array to
 * free, which has for each of @second the position of its partner in @first, or -1. */
int *piena_markup_pair (const PienaMarkup *parent, const GArray *first, const GArray *second,
                        PienaPairing how);

/* Whether @markup is a layer of any type. */
gboolean piena_markup_is_layer (const PienaMarkup *markup);
