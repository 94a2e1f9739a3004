/* Carries an edit into a file's own text, so that all else keeps its bytes. It is a three-way merge of texts
 * in one syntax, by their structure rather than by lines. */
#pragma once

#include <glib.h>

/* Returns the text @original with the changes that lead from @before to @after, which Piena printed for the
 * map as it was read and as it is. What they do not differ in stays as it is; what is new is laid out like
 * the rest of @original.
 *
 * If @before is @original itself, the result says exactly what @after says, in the layout of @original and
 * with its comments and unknown elements. NULL if @original is in an encoding that cannot be patched. */
GBytes *piena_tiled_patch (GBytes *original, GBytes *before, GBytes *after);

/* Whether @text says what the @printed text says, word for word but for layout, comments, unknown elements,
 * the order of attributes and members, and the compression of cells. */
gboolean piena_tiled_says_the_same (GBytes *text, GBytes *printed);
