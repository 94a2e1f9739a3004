/* The white space and commas in each kind of container of a file, learned from the examples in that file. */
#pragma once

#include "formats/tiled/syntax/markup.h"

/* The places for white space and commas among the children of an element, record or array. */
typedef enum
{
  PIENA_GAP_FIRST,   /* before the first child */
  PIENA_GAP_BETWEEN, /* between two children */
  PIENA_GAP_LAST,    /* after the last child */
  PIENA_GAP_ROW,     /* between two rows of cells */
  PIENA_GAP_NAME,    /* between a member's name and its value, with the colon */
  PIENA_N_GAPS,
} PienaGap;

/* The gaps of one container. "\n" stands for a line end and the indentation of the container's own line. */
typedef struct
{
  char *gaps[PIENA_N_GAPS];
  gboolean is_whole; /* the example had two children, so that the gap between them was seen */
} PienaSpacing;

/* The spacings of one file. Start it as all 0, and set the first three members. */
typedef struct
{
  PienaMarkup root;
  gboolean is_tileds_json; /* Tiled's own layout serves where the file has no example */
  PienaSpacing plain;      /* for every XML element, and for JSON that stays on one line */
  GHashTable *by_kind;     /* filled when it is first needed */
} PienaSpacings;

/* Frees the members of @self. */
void piena_spacings_clear (PienaSpacings *self);

/* The spacing for a container like @markup that begins at the position @begun in @out. Within a line, what
 * has no close example stays on that line. NULL for a list of cells in XML if the file has none. */
const PienaSpacing *piena_spacings_find (PienaSpacings *self, const GString *out, gsize begun,
                                         const PienaMarkup *markup);

/* A new spacing, that of the JSON container or list of cells @markup in the file. NULL if it has no children.
 */
PienaSpacing *piena_spacings_measure (PienaSpacings *self, const PienaMarkup *markup);

/* Frees a spacing that was measured. */
void piena_spacing_free (PienaSpacing *spacing);

/* The indentation of the line that holds the place @at, in a text that begins at @text. */
PienaTextSpan piena_text_get_indent (const char *text, const char *at);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaSpacing, piena_spacing_free)
