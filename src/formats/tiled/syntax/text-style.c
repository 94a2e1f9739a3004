#include "formats/tiled/syntax/text-style.h"

#include <string.h>

#define MAX_EXAMPLES 8   /* items of one array that are learned from; layers are all looked at */
#define MAX_LOOK_BACK 1024 /* bytes to the start of a line; a file may be one line */

/* The gaps of one container. "\n" stands for a line end and the indentation of the container's own line. */
typedef struct
{
  char *gaps[PIENA_N_GAPS];
  gboolean is_whole; /* the example had two children, so that the gap between them was seen */
} Spacing;

struct _PienaTextStyle
{
  PienaMarkup root;
  const char *line_end;
  const char *empty_tag_end;
  char quote;
  gboolean is_utf8, is_tileds_json, is_sorted;
  Spacing plain;        /* for every XML element, and for JSON that stays on one line */
  GHashTable *spacings; /* by dup_kind(); filled when it is first needed */
};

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
      for (gssize left = c == '\n' ? indent.end - indent.start : 0; left > 0 && at < end && (*at == ' ' || *at == '\t'); left--)
        at++;
    }
  return g_string_free (gap, FALSE);
}

static void
clear_spacing (Spacing *spacing)
{
  for (int i = 0; i < PIENA_N_GAPS; i++)
    g_free (spacing->gaps[i]);
}

static void
free_spacing (gpointer spacing)
{
  clear_spacing (spacing);
  g_free (spacing);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Spacing, free_spacing)

static const char *
get_value_start (const PienaMarkup *markup)
{
  return markup->inside.start - (markup->kind != PIENA_MARKUP_SCALAR);
}

/* In XML, rows of cells are indented alike at any depth. */
static PienaTextSpan
get_base_indent (const char *text, const char *at, const PienaMarkup *markup)
{
  return markup->kind == PIENA_MARKUP_ELEMENT && piena_markup_lists_cells (markup) ? (PienaTextSpan){ at, at }
                                                                                   : piena_text_get_indent (text, at);
}

/* Learns from the JSON container or list of cells @markup in @text. NULL if it has no children. */
static Spacing *
measure (PienaTextStyle *self, const char *text, const PienaMarkup *markup)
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
  else if (piena_markup_next_child (markup, &child) && piena_markup_next_child (markup, &child))
    between = (PienaTextSpan){ child.lead, child.start };

  Spacing *spacing = g_new0 (Spacing, 1);
  char **gaps = spacing->gaps;
  spacing->is_whole = between.start != NULL;
  gaps[PIENA_GAP_FIRST] = dup_gap (inside.start, filled.start, indent);
  gaps[PIENA_GAP_LAST] = dup_gap (filled.end, inside.end, indent);
  gaps[PIENA_GAP_BETWEEN] = between.start ? dup_gap (between.start, between.end, indent)
                            : markup->kind == PIENA_MARKUP_ELEMENT ? g_strdup (",")
                            : strchr (gaps[PIENA_GAP_FIRST], '\n') ? g_strconcat (",", gaps[PIENA_GAP_FIRST], NULL)
                                                                   : g_strdup (self->plain.gaps[PIENA_GAP_BETWEEN]);
  gaps[PIENA_GAP_ROW] = row.start ? dup_gap (row.start, row.end, indent) : g_strdup (gaps[PIENA_GAP_BETWEEN]);
  gaps[PIENA_GAP_NAME] = markup->is_item || markup->kind == PIENA_MARKUP_ELEMENT || markup->start == markup->name.start
                             ? g_strdup (self->plain.gaps[PIENA_GAP_NAME])
                             : dup_gap (markup->name.end + 1, get_value_start (markup), piena_text_get_indent (text, markup->start));
  return spacing;
}

/* Containers of one kind are laid out alike. The kind is the narrower the lower @breadth is, from 0 to 2. */
static char *
dup_kind (const PienaMarkup *markup, int breadth)
{
  char first = *piena_text_span_strip (markup->inside).start;
  const char *kind = markup->kind == PIENA_MARKUP_ELEMENT  ? "cells"
                     : markup->kind == PIENA_MARKUP_ARRAY ? first == '{' || first == '[' ? "array" : "values"
                     : breadth == 2                       ? "record"
                     : markup->is_item                    ? "item"
                                                          : "member";

  return g_strdup_printf (breadth ? "%s" : "%s %.*s", kind, (int) (markup->name.end - markup->name.start), markup->name.start);
}

static void
learn (PienaTextStyle *self, const char *text, const PienaMarkup *markup, int narrowest)
{
  gboolean is_cells = piena_markup_lists_cells (markup);
  guint count = 0;

  for (PienaMarkup child = { 0 }; !is_cells && piena_markup_next_child (markup, &child);)
    if ((child.is_item || piena_markup_is (&child, "object", "") || piena_markup_is (&child, "tile", "")) && ++count > MAX_EXAMPLES && !piena_text_span_is (child.name, "layers"))
      break;
    else
      learn (self, text, &child, narrowest);
  for (int breadth = narrowest; breadth < 3 && (is_cells || markup->kind >= PIENA_MARKUP_ARRAY); breadth++)
    {
      g_autofree char *kind = dup_kind (markup, breadth);
      const Spacing *known = g_hash_table_lookup (self->spacings, kind);
      g_autoptr (Spacing) spacing = known && known->is_whole ? NULL : measure (self, text, markup);

      if (spacing && (spacing->is_whole || (!known && breadth > 0)))
        g_hash_table_insert (self->spacings, g_steal_pointer (&kind), g_steal_pointer (&spacing));
    }
}

static GHashTable *
get_spacings (PienaTextStyle *self)
{
  g_autoptr (GBytes) bytes = NULL;
  PienaMarkup example;

  if (self->spacings)
    return self->spacings;
  self->spacings = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_spacing);
  bytes = g_bytes_new_static (tiled_example, strlen (tiled_example));
  if (self->is_tileds_json && piena_markup_get_root (bytes, &example))
    learn (self, tiled_example, &example, 1);
  learn (self, self->root.lead, &self->root, 0);
  return self->spacings;
}

/* For a container like @markup at the position @begun in @out. Within a line, what has no close example stays on
 * that line. NULL for cells in XML if the file has none. */
static const Spacing *
find_spacing (PienaTextStyle *self, const GString *out, gsize begun, const PienaMarkup *markup)
{
  gboolean is_xml = markup->kind == PIENA_MARKUP_ELEMENT;
  gboolean begins_line = find_line_start (out->str, out->str + begun)
                         && piena_text_get_indent (out->str, out->str + begun).end == out->str + begun;

  if (is_xml ? !piena_markup_lists_cells (markup) : markup->kind == PIENA_MARKUP_SCALAR)
    return &self->plain;
  for (int breadth = 0; breadth < (begins_line || is_xml || self->is_tileds_json ? 3 : 1); breadth++)
    {
      g_autofree char *kind = dup_kind (markup, breadth);
      const Spacing *spacing = g_hash_table_lookup (get_spacings (self), kind);

      if (spacing)
        return spacing;
    }
  return is_xml ? NULL : &self->plain;
}

static int
compare_names (gconstpointer first, gconstpointer second)
{
  PienaTextSpan a = ((const PienaMarkup *) first)->name, b = ((const PienaMarkup *) second)->name;

  return memcmp (a.start, b.start, MIN (a.end - a.start, b.end - b.start)) ?: (int) ((a.end - a.start) - (b.end - b.start));
}

static gboolean
declares_utf8 (const PienaMarkup *root)
{
  g_autofree char *prolog = g_ascii_strdown (root->lead, root->start - root->lead);
  const char *end = g_str_has_prefix (prolog, "<?xml") ? strstr (prolog, "?>") : NULL;

  return !end || !g_strstr_len (prolog, end - prolog, "encoding") || g_strstr_len (prolog, end - prolog, "utf-8");
}

static void
learn_xml (PienaTextStyle *self)
{
  const PienaMarkup *root = &self->root;
  const char *slash = memmem (root->start, root->end - root->start, "/>", 2);
  PienaMarkup child = { 0 }, attribute = { 0 };
  char **gaps = self->plain.gaps;

  self->is_utf8 = declares_utf8 (root);
  self->quote = piena_markup_next_attribute (root, &attribute) ? attribute.end[-1] : '"';
  self->empty_tag_end = slash && slash[-1] == ' ' ? " />" : "/>";
  if (!piena_markup_next_child (root, &child))
    gaps[PIENA_GAP_FIRST] = g_strdup ("\n ");
  else if (memchr (child.lead, '\n', child.start - child.lead))
    {
      PienaTextSpan indent = piena_text_get_indent (child.lead, child.start);

      gaps[PIENA_GAP_FIRST] = g_strdup_printf ("\n%.*s", (int) (indent.end - indent.start), indent.start);
    }
  else
    gaps[PIENA_GAP_FIRST] = g_strdup ("");
  gaps[PIENA_GAP_BETWEEN] = g_strdup (gaps[PIENA_GAP_FIRST]);
  gaps[PIENA_GAP_LAST] = g_strdup (*gaps[PIENA_GAP_FIRST] ? "\n" : "");
}

static void
learn_json (PienaTextStyle *self)
{
  g_autoptr (GArray) members = piena_markup_list_children (&self->root);
  const PienaMarkup *member = (const PienaMarkup *) members->data;
  char **gaps = self->plain.gaps;

  self->is_utf8 = self->is_sorted = TRUE;
  self->is_tileds_json = members->len > 1 && piena_text_span_is ((PienaTextSpan){ member[0].lead, member[0].start }, " ")
                         && member[1].start[-1] == ' ' && member[1].start[-2] == '\n';
  for (guint i = 0; i < members->len; i++)
    {
      self->is_sorted &= i == 0 || compare_names (&member[i - 1], &member[i]) < 0;
      if (!gaps[PIENA_GAP_NAME] && member[i].kind == PIENA_MARKUP_SCALAR)
        gaps[PIENA_GAP_NAME] = g_strndup (member[i].name.end + 1, member[i].inside.start - member[i].name.end - 1);
    }
  gaps[PIENA_GAP_NAME] = gaps[PIENA_GAP_NAME] ?: g_strdup (":");
  gaps[PIENA_GAP_FIRST] = g_strdup ("");
  gaps[PIENA_GAP_LAST] = g_strdup ("");
  gaps[PIENA_GAP_BETWEEN] = g_strdup (g_str_has_suffix (gaps[PIENA_GAP_NAME], " ") ? ", " : ",");
  gaps[PIENA_GAP_ROW] = g_strdup (gaps[PIENA_GAP_BETWEEN]);
}

PienaTextStyle *
piena_text_style_new (const PienaMarkup *root)
{
  PienaTextStyle *self = g_new0 (PienaTextStyle, 1);
  const char *line_feed = memchr (root->start, '\n', root->end - root->start) ?: memchr (root->lead, '\n', root->start - root->lead);

  self->root = *root;
  self->line_end = line_feed && line_feed > root->lead && line_feed[-1] == '\r' ? "\r\n" : "\n";
  (root->kind == PIENA_MARKUP_ELEMENT ? learn_xml : learn_json) (self);
  return self;
}

void
piena_text_style_free (PienaTextStyle *self)
{
  clear_spacing (&self->plain);
  g_clear_pointer (&self->spacings, g_hash_table_unref);
  g_free (self);
}

GArray *
piena_text_style_list_children (PienaTextStyle *self, const PienaMarkup *parent)
{
  GArray *children = piena_markup_list_children (parent);

  if (self->is_sorted && parent->kind == PIENA_MARKUP_RECORD)
    g_array_sort (children, compare_names);
  return children;
}

/* Appends @gap, with each of its lines indented as the line of the position @base in @out is. */
static void
append_gap (PienaTextStyle *self, GString *out, gsize base, const char *gap)
{
  for (; *gap; gap++)
    if (*gap != '\n')
      g_string_append_c (out, *gap);
    else
      {
        g_string_append (out, self->line_end);

        PienaTextSpan indent = piena_text_get_indent (out->str, out->str + base);
        piena_append_between (out, indent.start, indent.end);
      }
}

void
piena_text_style_append_gap (PienaTextStyle *self, GString *out, gsize begun, const PienaMarkup *parent, PienaGap gap)
{
  const Spacing *spacing = find_spacing (self, out, begun, parent) ?: &self->plain;

  append_gap (self, out, begun, spacing->gaps[gap]);
}

void
piena_text_style_append_text (PienaTextStyle *self, GString *out, PienaTextSpan text, char quote)
{
  for (const char *at = text.start; at < text.end; at++)
    if (*at == '\n')
      g_string_append (out, self->line_end);
    else if (*at == '\'' && quote == '\'')
      g_string_append (out, "&apos;");
    else if (*at == '/' && self->is_tileds_json)
      g_string_append (out, "\\/");
    else if ((guchar) *at < 0x80 || self->is_utf8)
      g_string_append_c (out, *at);
    else if ((guchar) *at >= 0xc0)
      g_string_append_printf (out, "&#%u;", g_utf8_get_char (at));
}

static void
append_cells (PienaTextStyle *self, GString *out, gsize begun, const PienaMarkup *cells, const Spacing *spacing)
{
  PienaTextSpan number = { cells->inside.start, cells->inside.start };
  gsize base = cells->kind == PIENA_MARKUP_ELEMENT ? 0 : begun;

  if (!spacing)
    {
      piena_text_style_append_text (self, out, cells->inside, 0);
      return;
    }
  for (const char *last = NULL; piena_markup_next_cell (cells->inside, &number); last = number.end)
    {
      append_gap (self, out, base,
                  spacing->gaps[!last ? PIENA_GAP_FIRST : number.start[-1] == '\n' ? PIENA_GAP_ROW : PIENA_GAP_BETWEEN]);
      piena_append_between (out, number.start, number.end);
    }
  append_gap (self, out, base, spacing->gaps[PIENA_GAP_LAST]);
}

void
piena_text_style_append_cells (PienaTextStyle *self, GString *out, gsize begun, const PienaMarkup *cells,
                               const PienaMarkup *like)
{
  g_autoptr (Spacing) own = like ? measure (self, self->root.lead, like) : NULL;

  append_cells (self, out, begun, cells, own && own->is_whole ? own : find_spacing (self, out, begun, cells));
}

/* @begun is where @markup begins in @out, and @base a position on the line that its children are indented from. */
static void
append_inside (PienaTextStyle *self, GString *out, gsize begun, gsize base, const PienaMarkup *markup)
{
  const Spacing *spacing = find_spacing (self, out, begun, markup);

  if (piena_markup_lists_cells (markup))
    {
      append_cells (self, out, base, markup, spacing);
      return;
    }

  g_autoptr (GArray) children = piena_text_style_list_children (self, markup);
  for (guint i = 0; i < children->len; i++)
    {
      append_gap (self, out, base, spacing->gaps[i ? PIENA_GAP_BETWEEN : PIENA_GAP_FIRST]);
      piena_text_style_append (self, out, &g_array_index (children, PienaMarkup, i));
    }
  if (children->len)
    append_gap (self, out, base, spacing->gaps[PIENA_GAP_LAST]);
  else
    piena_text_style_append_text (self, out, markup->inside, 0);
}

void
piena_text_style_end_empty_tag (PienaTextStyle *self, GString *out)
{
  g_string_append (out, self->empty_tag_end);
}

static void
append_element (PienaTextStyle *self, GString *out, const PienaMarkup *element)
{
  gsize begun = out->len;

  piena_append_between (out, element->start, element->name.end);
  for (PienaMarkup attribute = { 0 }; piena_markup_next_attribute (element, &attribute);)
    piena_text_style_append (self, g_string_append_c (out, ' '), &attribute);
  if (piena_markup_is_empty_tag (element))
    {
      piena_text_style_end_empty_tag (self, out);
      return;
    }
  append_inside (self, g_string_append_c (out, '>'), begun, begun, element);
  piena_append_between (out, element->inside.end, element->end);
}

void
piena_text_style_append (PienaTextStyle *self, GString *out, const PienaMarkup *markup)
{
  gsize begun = out->len;

  if (markup->kind == PIENA_MARKUP_ELEMENT)
    {
      append_element (self, out, markup);
      return;
    }
  if (markup->kind == PIENA_MARKUP_ATTRIBUTE)
    {
      piena_append_between (out, markup->start, markup->inside.start - 1);
      piena_text_style_append_text (self, g_string_append_c (out, self->quote), markup->inside, self->quote);
      g_string_append_c (out, self->quote);
      return;
    }
  if (!markup->is_item)
    {
      piena_text_style_append_text (self, out, (PienaTextSpan){ markup->start, markup->name.end + 1 }, 0);
      piena_text_style_append_gap (self, out, begun, markup, PIENA_GAP_NAME);
    }
  if (markup->kind == PIENA_MARKUP_SCALAR)
    {
      piena_text_style_append_text (self, out, markup->inside, 0);
      return;
    }

  gsize bracket = out->len;
  append_inside (self, g_string_append_c (out, markup->inside.start[-1]), begun, bracket, markup);
  g_string_append_c (out, *markup->inside.end);
}
