#include "formats/tiled/syntax/spacing.h"

#include <string.h>

#define MAX_EXAMPLES 8     /* items of one array that are learned from; layers are all looked at */
#define MAX_LOOK_BACK 1024 /* bytes to the start of a line; a file may be one line */

/* Tiled's own layout of JSON, for the kinds of container that a file has no example of. */
static const char tiled_example[] = "{ \"a\":0,\n \"b\":[\n        {\n         \"c\":[0, 0],\n"
                                    "         \"d\":\n            {\n             \"e\":0,\n"
                                    "             \"f\":0\n            }\n        }, \n        {}]\n}";

static const char *
find_line_start (const char *text, const char *at)
{
  gsize length = MIN (at - text, MAX_LOOK_BACK);
  const char *line_feed = memrchr (at - length, '\n', length);

  return line_feed ? line_feed + 1 : NULL;
}

PienaTextSpan
piena_text_get_indent (const char *text, const char *at)
{
  const char *start = find_line_start (text, at) ?: at, *end = start;

  while (end < at && (*end == ' ' || *end == '\t'))
    end++;
  return (PienaTextSpan){ start, end };
}

/* The gap from @start to @end without carriage returns, and with each line @indent less indented. */
static char *
dup_gap (const char *start, const char *end, PienaTextSpan indent)
{
  GString *gap = g_string_new (NULL);

  for (const char *at = start; at < end;)
    {
      char c = *at++;

      if (c != '\r')
        g_string_append_c (gap, c);
      for (gssize left = c == '\n' ? indent.end - indent.start : 0;
           left > 0 && at < end && (*at == ' ' || *at == '\t'); left--)
        at++;
    }
  return g_string_free (gap, FALSE);
}

static void
clear_spacing (PienaSpacing *spacing)
{
  for (int i = 0; i < PIENA_N_GAPS; i++)
    g_free (spacing->gaps[i]);
}

void
piena_spacing_free (PienaSpacing *spacing)
{
  clear_spacing (spacing);
  g_free (spacing);
}

void
piena_spacings_clear (PienaSpacings *self)
{
  clear_spacing (&self->plain);
  g_clear_pointer (&self->by_kind, g_hash_table_unref);
}

static const char *
get_value_start (const PienaMarkup *markup)
{
  return markup->inside.start - (markup->kind != PIENA_MARKUP_SCALAR);
}

/* In XML, rows of cells are indented alike at any depth. */
static PienaTextSpan
get_base_indent (const char *text, const char *at, const PienaMarkup *markup)
{
  return markup->kind == PIENA_MARKUP_ELEMENT && piena_markup_lists_cells (markup)
             ? (PienaTextSpan){ at, at }
             : piena_text_get_indent (text, at);
}

/* Learns from the JSON container or list of cells @markup in @text. NULL if it has no children. */
static PienaSpacing *
measure (PienaSpacings *self, const char *text, const PienaMarkup *markup)
{
  PienaTextSpan inside = markup->inside, filled = piena_text_span_strip (inside);
  PienaTextSpan indent = get_base_indent (text, get_value_start (markup), markup);
  PienaTextSpan between = { 0 }, row = { 0 };
  PienaMarkup child = { 0 };

  if (filled.start == filled.end)
    return NULL;
  if (piena_markup_lists_cells (markup))
    for (PienaTextSpan number = { inside.start, inside.start }, last = { 0 };
         !row.start && piena_markup_next_cell (inside, &number); last = number)
      {
        PienaTextSpan gap = { last.end, number.start }, comma = last.end ? piena_text_span_strip (gap) : last;

        if (piena_text_span_is (comma, ",") && !between.start)
          between = gap;
        else if (piena_text_span_is (comma, ",") && !piena_text_span_equal (gap, between))
          row = gap;
      }
  else if (piena_markup_next_child (markup, &child))
    between = piena_markup_next_child (markup, &child) ? (PienaTextSpan){ child.lead, child.start } : between;

  PienaSpacing *spacing = g_new0 (PienaSpacing, 1);
  char **gaps = spacing->gaps;
  spacing->is_whole = between.start != NULL;
  gaps[PIENA_GAP_FIRST] = dup_gap (inside.start, filled.start, indent);
  gaps[PIENA_GAP_LAST] = dup_gap (filled.end, inside.end, indent);
  gaps[PIENA_GAP_BETWEEN] = between.start ? dup_gap (between.start, between.end, indent)
                            : markup->kind == PIENA_MARKUP_ELEMENT ? g_strdup (",")
                            : strchr (gaps[PIENA_GAP_FIRST], '\n')
                                ? g_strconcat (",", gaps[PIENA_GAP_FIRST], NULL)
                                : g_strdup (self->plain.gaps[PIENA_GAP_BETWEEN]);
  gaps[PIENA_GAP_ROW] = row.start ? dup_gap (row.start, row.end, indent) : g_strdup (gaps[PIENA_GAP_BETWEEN]);
  gaps[PIENA_GAP_NAME] =
      markup->is_item || markup->kind == PIENA_MARKUP_ELEMENT || markup->start == markup->name.start
          ? g_strdup (self->plain.gaps[PIENA_GAP_NAME])
          : dup_gap (markup->name.end + 1, get_value_start (markup),
                     piena_text_get_indent (text, markup->start));
  return spacing;
}

/* Containers of one kind are laid out alike. The kind is the narrower the lower @breadth is, from 0 to 2. */
static char *
dup_kind (const PienaMarkup *markup, int breadth)
{
  char first = *piena_text_span_strip (markup->inside).start;
  const char *kind = markup->kind == PIENA_MARKUP_ELEMENT ? "cells"
                     : markup->kind == PIENA_MARKUP_ARRAY ? first == '{' || first == '[' ? "array" : "values"
                     : breadth == 2                       ? "record"
                     : markup->is_item                    ? "item"
                                                          : "member";

  return g_strdup_printf (breadth ? "%s" : "%s %.*s", kind, (int) (markup->name.end - markup->name.start),
                          markup->name.start);
}

static void
learn (PienaSpacings *self, const char *text, const PienaMarkup *markup, int narrowest)
{
  gboolean is_cells = piena_markup_lists_cells (markup);
  guint count = 0;

  for (PienaMarkup child = { 0 }; !is_cells && piena_markup_next_child (markup, &child);)
    if ((child.is_item || piena_markup_is (&child, "object", "") || piena_markup_is (&child, "tile", ""))
        && ++count > MAX_EXAMPLES && !piena_text_span_is (child.name, "layers"))
      break;
    else
      learn (self, text, &child, narrowest);
  for (int breadth = narrowest; breadth < 3 && (is_cells || markup->kind >= PIENA_MARKUP_ARRAY); breadth++)
    {
      g_autofree char *kind = dup_kind (markup, breadth);
      const PienaSpacing *known = g_hash_table_lookup (self->by_kind, kind);
      g_autoptr (PienaSpacing) spacing = known && known->is_whole ? NULL : measure (self, text, markup);

      if (spacing && (spacing->is_whole || (!known && breadth > 0)))
        g_hash_table_insert (self->by_kind, g_steal_pointer (&kind), g_steal_pointer (&spacing));
    }
}

static GHashTable *
get_spacings (PienaSpacings *self)
{
  g_autoptr (GBytes) bytes = NULL;
  PienaMarkup example;

  if (self->by_kind)
    return self->by_kind;
  self->by_kind =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) piena_spacing_free);
  bytes = g_bytes_new_static (tiled_example, strlen (tiled_example));
  if (self->is_tileds_json && piena_markup_get_root (bytes, &example))
    learn (self, tiled_example, &example, 1);
  learn (self, self->root.lead, &self->root, 0);
  return self->by_kind;
}

PienaSpacing *
piena_spacings_measure (PienaSpacings *self, const PienaMarkup *markup)
{
  return measure (self, self->root.lead, markup);
}

const PienaSpacing *
piena_spacings_find (PienaSpacings *self, const GString *out, gsize begun, const PienaMarkup *markup)
{
  gboolean is_xml = markup->kind == PIENA_MARKUP_ELEMENT;
  gboolean begins_line = find_line_start (out->str, out->str + begun)
                         && piena_text_get_indent (out->str, out->str + begun).end == out->str + begun;

  if (is_xml ? !piena_markup_lists_cells (markup) : markup->kind == PIENA_MARKUP_SCALAR)
    return &self->plain;
  for (int breadth = 0; breadth < (begins_line || is_xml || self->is_tileds_json ? 3 : 1); breadth++)
    {
      g_autofree char *kind = dup_kind (markup, breadth);
      const PienaSpacing *spacing = g_hash_table_lookup (get_spacings (self), kind);

      if (spacing)
        return spacing;
    }
  return is_xml ? NULL : &self->plain;
}
