/* How one file is laid out: its line ends, indentation, quotation marks and order of members. It is learned
 * from the file's own text, so that what a save adds looks like what is there, whichever program wrote it. */
#pragma once

#include "formats/tiled/syntax/spacing.h"

typedef struct _PienaTextStyle PienaTextStyle;

/* Appends @child to the output, by piena_text_style_append() or in a way of its own. */
typedef void (*PienaAppendChildFunc) (gpointer data, const PienaMarkup *child);

/* Makes the style of the file whose outermost element or value is @root. Its text must outlive the style.
 * piena_text_style_append() leaves each element, member and item within what it appends to @append_child. */
PienaTextStyle *piena_text_style_new (const PienaMarkup *root, PienaAppendChildFunc append_child,
                                      gpointer data);

/* Frees the style. */
void piena_text_style_free (PienaTextStyle *self);

/* Lists the children of @parent in the order that the file would have them: the members of a record are
 * sorted by name if the file's own are. */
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

/* Appends to @out what lies inside @cells, a list of cells that Piena printed, laid out as the list @like in
 * the style's own file is, or as its others are if that is NULL. Its container begins at the position @begun
 * in @out. */
void piena_text_style_append_cells (PienaTextStyle *self, GString *out, gsize begun, const PienaMarkup *cells,
                                    const PienaMarkup *like);

/* Appends to @out the "/>" of an element without an end tag, after a space if the file has one there. */
void piena_text_style_end_empty_tag (PienaTextStyle *self, GString *out);
