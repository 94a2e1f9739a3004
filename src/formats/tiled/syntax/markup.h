/* The structure of a file's text, the same for XML and JSON: where each attribute, element, member and item
 * begins and ends. libxml2 and json-glib do not tell that. Nothing is decoded or checked here, so the text
 * must be one that they have accepted, and it must outlive the PienaMarkups that point into it. */
#pragma once

#include "formats/json/scan.h"

typedef enum
{
  PIENA_MARKUP_ATTRIBUTE,
  PIENA_MARKUP_ELEMENT,
  PIENA_MARKUP_SCALAR, /* this and the rest are JSON */
  PIENA_MARKUP_ARRAY,
  PIENA_MARKUP_RECORD,
} PienaMarkupKind;

typedef struct
{
  PienaMarkupKind kind;
  gboolean is_item;        /* of a JSON array */
  const char *lead;        /* the end of what comes before; up to `start` lie spaces, a comma or comments */
  const char *start, *end; /* a member includes its name, and an element the comment that ends its line */
  PienaTextSpan name;      /* without quotation marks; an item has its array's */
  PienaTextSpan inside;    /* what lies between its quotation marks, tags or brackets; all of a scalar */
} PienaMarkup;

/* Finds the outermost element or value in @bytes. Fails for a text in UTF-16 or UTF-32. */
gboolean piena_markup_get_root (GBytes *bytes, PienaMarkup *root);

/* Moves @child to the next element, member or item of @parent. To get the first, pass one that is all 0.
 * Returns FALSE after the last. */
gboolean piena_markup_next_child (const PienaMarkup *parent, PienaMarkup *child);

/* Moves @attribute to the next attribute of @element. To get the first, pass one that is all 0. Returns FALSE
 * after the last. */
gboolean piena_markup_next_attribute (const PienaMarkup *element, PienaMarkup *attribute);

/* A new array of the PienaMarkups of all elements, members or items of @parent. */
GArray *piena_markup_list_children (const PienaMarkup *parent);

/* A new array of the PienaMarkups of all attributes of @element. */
GArray *piena_markup_list_attributes (const PienaMarkup *element);

/* The value of the attribute or member @name of @markup, without quotation marks and with its escapes. It
 * starts at NULL if there is none. */
PienaTextSpan piena_markup_find_value (const PienaMarkup *markup, const char *name);

/* Whether @markup has one of the two names that a thing has in XML and in JSON, such as "object" and
 * "objects". */
gboolean piena_markup_is (const PienaMarkup *markup, const char *tag, const char *json_name);

/* Whether @markup is an element without an end tag, such as <point/>. Its `inside` is then at the slash. */
gboolean piena_markup_is_empty_tag (const PienaMarkup *markup);

/* Whether @markup is the data of a layer or chunk, with its cells as numbers between commas. */
gboolean piena_markup_lists_cells (const PienaMarkup *markup);

/* Moves @number to the next number in the list of cells @cells. To get the first, pass an empty span at the
 * start of the list. Returns FALSE after the last, and leaves @number as it is. */
gboolean piena_markup_next_cell (PienaTextSpan cells, PienaTextSpan *number);

/* Whether two spans hold the same bytes. */
gboolean piena_text_span_equal (PienaTextSpan a, PienaTextSpan b);

/* Whether @span holds exactly @text. */
gboolean piena_text_span_is (PienaTextSpan span, const char *text);

/* @span without the white space at both its ends. */
PienaTextSpan piena_text_span_strip (PienaTextSpan span);

/* Appends the bytes from @start up to @end to @out. */
static inline void
piena_append_between (GString *out, const char *start, const char *end)
{
  g_string_append_len (out, start, end - start);
}
