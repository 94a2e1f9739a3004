/* How one file is laid out: its line ends, indentation, quotation marks and order of members. It is learned
 * from the file's own text, so that what a save adds looks like what is there, whichever program wrote it. */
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

typedef struct _PienaTextStyle PienaTextStyle;

/* Makes the style of the file whose outermost element or value is @root. Its text must outlive the style. */
PienaTextStyle *piena_text_style_new (const PienaMarkup *root);

/* Frees the style. */
void piena_text_style_free (PienaTextStyle *self);

/* Lists the children of @parent in the order that the file would have them: the members of a record are sorted
 * by name if the file's own are. */
GArray *piena_text_style_list_children (PienaTextStyle *self, const PienaMarkup *parent);

/* Appends to @out one @gap among the children of a container that is like @parent and begins at the position
 * @begun in @out. */
void piena_text_style_append_gap (PienaTextStyle *self, GString *out, gsize begun, const PienaMarkup *parent,
                                  PienaGap gap);

/* Appends to @out all of @markup, which is from a text that Piena printed, in this style. */
void piena_text_style_append (PienaTextStyle *self, GString *out, const PienaMarkup *markup);

/* Appends to @out the @text of a value that Piena printed, with this style's line ends and escapes. @quote is
 * the quotation mark around an attribute, or else 0. */
void piena_text_style_append_text (PienaTextStyle *self, GString *out, PienaTextSpan text, char quote);

/* Appends to @out what lies inside @cells, a list of cells that Piena printed, laid out as the list @like in the
 * style's own file is, or as its others are if that is NULL. Its container begins at the position @begun in @out. */
void piena_text_style_append_cells (PienaTextStyle *self, GString *out, gsize begun, const PienaMarkup *cells,
                                    const PienaMarkup *like);

/* Appends to @out the "/>" of an element without an end tag, after a space if the file has one there. */
void piena_text_style_end_empty_tag (PienaTextStyle *self, GString *out);

/* The indentation of the line that holds the place @at, in a text that begins at @text. */
PienaTextSpan piena_text_get_indent (const char *text, const char *at);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaTextStyle, piena_text_style_free)
