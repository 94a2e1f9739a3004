#include "formats/tiled/syntax/markup.h"

#include "formats/tiled/syntax/syntax.h"

#include <string.h>

gboolean
piena_text_span_equal (PienaTextSpan a, PienaTextSpan b)
{
  return a.end - a.start == b.end - b.start
         && (a.start == a.end || a.start == b.start || memcmp (a.start, b.start, a.end - a.start) == 0);
}

gboolean
piena_text_span_is (PienaTextSpan span, const char *text)
{
  return piena_text_span_equal (span, (PienaTextSpan){ text, text + strlen (text) });
}

static const char *
skip_spaces (const char *at, const char *end)
{
  while (at < end && g_ascii_isspace (*at))
    at++;
  return at;
}

PienaTextSpan
piena_text_span_strip (PienaTextSpan span)
{
  span.start = skip_spaces (span.start, span.end);
  while (span.end > span.start && g_ascii_isspace (span.end[-1]))
    span.end--;
  return span;
}

static gboolean
begins_with (const char *at, const char *end, const char *text)
{
  return (gsize) (end - at) >= strlen (text) && memcmp (at, text, strlen (text)) == 0;
}

static const char *
skip_past (const char *at, const char *end, const char *text)
{
  const char *found = memmem (at, end - at, text, strlen (text));

  return found ? found + strlen (text) : end;
}

/* Past the ">" of the tag at @at. A document type ends early, at its "[": what follows looks like tags. */
static const char *
skip_tag (const char *at, const char *end)
{
  if (at + 1 < end && at[1] == '?')
    return skip_past (at + 2, end, "?>");
  if (begins_with (at, end, "<!--"))
    return skip_past (at + 4, end, "-->");
  if (begins_with (at, end, "<![CDATA["))
    return skip_past (at, end, "]]>");

  gboolean is_declaration = at + 1 < end && at[1] == '!';
  for (char quote = 0; at < end; at++)
    if (quote)
      quote = *at == quote ? 0 : quote;
    else if (*at == '"' || *at == '\'')
      quote = *at;
    else if (*at == '>' || (*at == '[' && is_declaration))
      return at + 1;
  return end;
}

/* The next start or end tag, or NULL. */
static const char *
find_tag (const char *at, const char *end)
{
  while ((at = memchr (at, '<', end - at)) && at + 1 < end)
    if (at[1] == '!' || at[1] == '?')
      at = skip_tag (at, end);
    else
      return at;
  return NULL;
}

static const char *
skip_name (const char *at, const char *end)
{
  while (at < end && !g_ascii_isspace (*at) && *at != '=' && *at != '/' && *at != '>')
    at++;
  return at;
}

/* A comment that ends the line of an element belongs to that element. */
static const char *
skip_remark (const char *element_end, const char *end)
{
  const char *at = element_end;

  while (at < end && (*at == ' ' || *at == '\t'))
    at++;
  if (!begins_with (at, end, "<!--"))
    return element_end;
  at = skip_tag (at, end);
  return at < end && (*at == '\n' || *at == '\r') ? at : element_end;
}

static gboolean
read_element (const char *lead, const char *end, PienaMarkup *element)
{
  const char *start = find_tag (lead, end);

  if (!start)
    return FALSE;

  const char *at = skip_tag (start, end);
  PienaTextSpan inside = at[-2] == '/' ? (PienaTextSpan){ at - 2, at - 2 } : (PienaTextSpan){ at, NULL };
  for (int depth = at[-2] != '/'; depth > 0;)
    {
      if (!(inside.end = find_tag (at, end)))
        return FALSE;
      at = skip_tag (inside.end, end);
      depth += inside.end[1] == '/' ? -1 : at[-2] != '/';
    }
  *element = (PienaMarkup){ .kind = PIENA_MARKUP_ELEMENT,
                            .lead = lead,
                            .start = start,
                            .end = skip_remark (at, end),
                            .name = { start + 1, skip_name (start + 1, end) },
                            .inside = inside };
  return TRUE;
}

/* Completes @value, whose text begins at @at. */
static gboolean
read_json_value (const char *at, const char *end, PienaMarkup *value)
{
  if (!(value->end = piena_json_find_value_end ((PienaTextSpan){ at, end })))
    return FALSE;
  value->kind = *at == '{' ? PIENA_MARKUP_RECORD : *at == '[' ? PIENA_MARKUP_ARRAY : PIENA_MARKUP_SCALAR;
  value->inside = value->kind == PIENA_MARKUP_SCALAR ? (PienaTextSpan){ at, value->end }
                                                     : (PienaTextSpan){ at + 1, value->end - 1 };
  return TRUE;
}

static const char *
skip_punctuation (const char *at, const char *end)
{
  while (at < end && (*at == ',' || *at == ':' || g_ascii_isspace (*at)))
    at++;
  return at;
}

gboolean
piena_markup_get_root (GBytes *bytes, PienaMarkup *root)
{
  PienaTextSpan text = piena_text_span_of_bytes (bytes);
  const char *start = skip_spaces (text.start, text.end);

  *root = (PienaMarkup){ .lead = text.start, .start = start, .name = { start, start } };
  if (memchr (text.start, '\0', MIN (text.end - text.start, 8)))
    return FALSE;
  return piena_tiled_is_json (bytes) ? read_json_value (start, text.end, root)
                                     : read_element (text.start, text.end, root);
}

gboolean
piena_markup_next_child (const PienaMarkup *parent, PienaMarkup *child)
{
  const char *lead = child->end ?: parent->inside.start, *end = parent->inside.end;

  if (parent->kind < PIENA_MARKUP_ARRAY)
    return parent->kind == PIENA_MARKUP_ELEMENT && read_element (lead, end, child);

  const char *at = skip_punctuation (lead, end);
  if (at == end)
    return FALSE;
  *child = (PienaMarkup){
    .is_item = parent->kind == PIENA_MARKUP_ARRAY, .lead = lead, .start = at, .name = parent->name
  };
  if (!child->is_item)
    {
      if (!(at = piena_json_find_value_end ((PienaTextSpan){ at, end })))
        return FALSE;
      child->name = (PienaTextSpan){ child->start + 1, at - 1 };
      at = skip_punctuation (at, end);
    }
  return read_json_value (at, end, child);
}

gboolean
piena_markup_next_attribute (const PienaMarkup *element, PienaMarkup *attribute)
{
  const char *lead = attribute->end ?: element->name.end, *end = element->inside.start;
  const char *start = skip_spaces (lead, end), *name_end = skip_name (start, end), *open = name_end;

  while (open < end && *open != '"' && *open != '\'')
    open++;

  const char *close = open < end ? memchr (open + 1, *open, end - open - 1) : NULL;
  if (close)
    *attribute = (PienaMarkup){ .kind = PIENA_MARKUP_ATTRIBUTE,
                                .lead = lead,
                                .start = start,
                                .end = close + 1,
                                .name = { start, name_end },
                                .inside = { open + 1, close } };
  return close != NULL;
}

GArray *
piena_markup_list_children (const PienaMarkup *parent)
{
  GArray *list = g_array_new (FALSE, FALSE, sizeof (PienaMarkup));

  for (PienaMarkup child = { 0 }; piena_markup_next_child (parent, &child);)
    g_array_append_val (list, child);
  return list;
}

GArray *
piena_markup_list_attributes (const PienaMarkup *element)
{
  GArray *list = g_array_new (FALSE, FALSE, sizeof (PienaMarkup));

  for (PienaMarkup attribute = { 0 }; piena_markup_next_attribute (element, &attribute);)
    g_array_append_val (list, attribute);
  return list;
}

PienaTextSpan
piena_markup_find_value (const PienaMarkup *markup, const char *name)
{
  PienaMarkup part = { 0 };

  while (markup->kind == PIENA_MARKUP_ELEMENT
             ? piena_markup_next_attribute (markup, &part)
             : markup->kind == PIENA_MARKUP_RECORD && piena_markup_next_child (markup, &part))
    if (piena_text_span_is (part.name, name))
      return part.kind == PIENA_MARKUP_SCALAR && *part.inside.start == '"'
                 ? (PienaTextSpan){ part.inside.start + 1, part.inside.end - 1 }
                 : part.inside;
  return (PienaTextSpan){ NULL, NULL };
}

gboolean
piena_markup_is (const PienaMarkup *markup, const char *tag, const char *json_name)
{
  return piena_text_span_is (markup->name, markup->kind <= PIENA_MARKUP_ELEMENT ? tag : json_name);
}

gboolean
piena_markup_is_empty_tag (const PienaMarkup *markup)
{
  return markup->kind == PIENA_MARKUP_ELEMENT && markup->inside.start[-1] != '>';
}

gboolean
piena_markup_lists_cells (const PienaMarkup *markup)
{
  PienaMarkup child = { 0 };
  PienaTextSpan number = { markup->inside.start, markup->inside.start };

  if (!piena_markup_is (markup, "data", "data") && !piena_markup_is (markup, "chunk", "data"))
    return FALSE;
  if (markup->kind == PIENA_MARKUP_ELEMENT ? piena_markup_next_child (markup, &child)
                                           : markup->kind != PIENA_MARKUP_ARRAY)
    return FALSE;

  /* Base64 has digits too, but never a comma after them, and is never a single short number. */
  if (!piena_markup_next_cell (markup->inside, &number))
    return FALSE;

  const char *after = skip_spaces (number.end, markup->inside.end);
  if (markup->kind == PIENA_MARKUP_ARRAY && number.start != skip_spaces (markup->inside.start, number.start))
    return FALSE;
  return after < markup->inside.end
             ? *after == ','
             : !g_ascii_isalpha (number.start[-1]) && number.start[-1] != '+' && number.start[-1] != '/';
}

gboolean
piena_markup_next_cell (PienaTextSpan cells, PienaTextSpan *number)
{
  const char *at = number->end;

  while (at < cells.end && !g_ascii_isdigit (*at))
    if (*at == '&')
      at = skip_past (at, cells.end, ";");
    else
      at = *at == '<' && begins_with (at, cells.end, "<!--") ? skip_tag (at, cells.end) : at + 1;
  if (at == cells.end)
    return FALSE;
  number->start = at;
  while (at < cells.end && g_ascii_isdigit (*at))
    at++;
  number->end = at;
  return TRUE;
}
