#include "formats/tiled/syntax/text-style.h"

#include <string.h>

struct _PienaTextStyle
{
  PienaSpacings spacings;
  PienaAppendChildFunc append_child;
  gpointer data;
  const char *line_end;
  const char *empty_tag_end;
  char quote;
  gboolean is_utf8, is_sorted;
};

static int
compare_names (gconstpointer first, gconstpointer second)
{
  PienaTextSpan a = ((const PienaMarkup *) first)->name, b = ((const PienaMarkup *) second)->name;

  return memcmp (a.start, b.start, MIN (a.end - a.start, b.end - b.start))
             ?: (int) ((a.end - a.start) - (b.end - b.start));
}

static gboolean
declares_utf8 (const PienaMarkup *root)
{
  g_autofree char *prolog = g_ascii_strdown (root->lead, root->start - root->lead);
  const char *end = g_str_has_prefix (prolog, "<?xml") ? strstr (prolog, "?>") : NULL;

  return !end || !g_strstr_len (prolog, end - prolog, "encoding")
         || g_strstr_len (prolog, end - prolog, "utf-8");
}

static void
learn_xml (PienaTextStyle *self)
{
  const PienaMarkup *root = &self->spacings.root;
  const char *slash = memmem (root->start, root->end - root->start, "/>", 2);
  PienaMarkup child = { 0 }, attribute = { 0 };
  char **gaps = self->spacings.plain.gaps;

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
  g_autoptr (GArray) members = piena_markup_list_children (&self->spacings.root);
  const PienaMarkup *member = (const PienaMarkup *) members->data;
  char **gaps = self->spacings.plain.gaps;

  self->is_utf8 = self->is_sorted = TRUE;
  self->spacings.is_tileds_json =
      members->len > 1 && piena_text_span_is ((PienaTextSpan){ member[0].lead, member[0].start }, " ")
      && member[1].start[-1] == ' ' && member[1].start[-2] == '\n';
  for (guint i = 0; i < members->len; i++)
    {
      self->is_sorted &= i == 0 || compare_names (&member[i - 1], &member[i]) < 0;
      if (!gaps[PIENA_GAP_NAME] && member[i].kind == PIENA_MARKUP_SCALAR)
        gaps[PIENA_GAP_NAME] =
            g_strndup (member[i].name.end + 1, member[i].inside.start - member[i].name.end - 1);
    }
  gaps[PIENA_GAP_NAME] = gaps[PIENA_GAP_NAME] ?: g_strdup (":");
  gaps[PIENA_GAP_FIRST] = g_strdup ("");
  gaps[PIENA_GAP_LAST] = g_strdup ("");
  gaps[PIENA_GAP_BETWEEN] = g_strdup (g_str_has_suffix (gaps[PIENA_GAP_NAME], " ") ? ", " : ",");
  gaps[PIENA_GAP_ROW] = g_strdup (gaps[PIENA_GAP_BETWEEN]);
}

PienaTextStyle *
piena_text_style_new (const PienaMarkup *root, PienaAppendChildFunc append_child, gpointer data)
{
  PienaTextStyle *self = g_new0 (PienaTextStyle, 1);
  const char *line_feed = memchr (root->start, '\n', root->end - root->start)
                              ?: memchr (root->lead, '\n', root->start - root->lead);

  self->spacings.root = *root;
  self->append_child = append_child;
  self->data = data;
  self->line_end = line_feed && line_feed > root->lead && line_feed[-1] == '\r' ? "\r\n" : "\n";
  (root->kind == PIENA_MARKUP_ELEMENT ? learn_xml : learn_json) (self);
  return self;
}

void
piena_text_style_free (PienaTextStyle *self)
{
  piena_spacings_clear (&self->spacings);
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
piena_text_style_append_gap (PienaTextStyle *self, GString *out, gsize begun, const PienaMarkup *parent,
                             PienaGap gap)
{
  const PienaSpacing *spacing =
      piena_spacings_find (&self->spacings, out, begun, parent) ?: &self->spacings.plain;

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
    else if (*at == '/' && self->spacings.is_tileds_json)
      g_string_append (out, "\\/");
    else if ((guchar) *at < 0x80 || self->is_utf8)
      g_string_append_c (out, *at);
    else if ((guchar) *at >= 0xc0)
      g_string_append_printf (out, "&#%u;", g_utf8_get_char (at));
}

static void
append_cells (PienaTextStyle *self, GString *out, gsize begun, const PienaMarkup *cells,
              const PienaSpacing *spacing)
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
                  spacing->gaps[!last                      ? PIENA_GAP_FIRST
                                : number.start[-1] == '\n' ? PIENA_GAP_ROW
                                                           : PIENA_GAP_BETWEEN]);
      piena_append_between (out, number.start, number.end);
    }
  append_gap (self, out, base, spacing->gaps[PIENA_GAP_LAST]);
}

void
piena_text_style_append_cells (PienaTextStyle *self, GString *out, gsize begun, const PienaMarkup *cells,
                               const PienaMarkup *like)
{
  g_autoptr (PienaSpacing) own = like ? piena_spacings_measure (&self->spacings, like) : NULL;

  append_cells (self, out, begun, cells,
                own && own->is_whole ? own : piena_spacings_find (&self->spacings, out, begun, cells));
}

/* @begun is where @markup begins in @out, and @base a position on the line that its children are indented
 * from. */
static void
append_inside (PienaTextStyle *self, GString *out, gsize begun, gsize base, const PienaMarkup *markup)
{
  const PienaSpacing *spacing = piena_spacings_find (&self->spacings, out, begun, markup);

  if (piena_markup_lists_cells (markup))
    {
      append_cells (self, out, base, markup, spacing);
      return;
    }

  g_autoptr (GArray) children = piena_text_style_list_children (self, markup);
  for (guint i = 0; i < children->len; i++)
    {
      append_gap (self, out, base, spacing->gaps[i ? PIENA_GAP_BETWEEN : PIENA_GAP_FIRST]);
      self->append_child (self->data, &g_array_index (children, PienaMarkup, i));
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
