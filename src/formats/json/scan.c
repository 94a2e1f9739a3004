#include "formats/json/scan.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#define BOM "\xef\xbb\xbf"
#define PART_SIZE 32768 /* bytes; the tree of so many stays in the processor's cache */
#define SAFE_DIGITS 18  /* no whole number of this length overflows */

typedef struct
{
  const char *start;
  gsize length;
} Span;

typedef struct
{
  const char *text, *at, *end;
  guint n_values, max_values;
  GArray *names; /* Span: the members so far of the open objects; NULL if the text is known to be valid */
  GArray *parts; /* NULL except on the way from the outermost object through members called "layers" */
  GArray *cell_lists, *starts;
  PienaFormatError code;
  char *cause;
} Scanner;

static gboolean scan_value (Scanner *self, guint depth);

static inline char
peek (const Scanner *self)
{
  return self->at < self->end ? *self->at : '\0';
}

static inline gboolean
skip (Scanner *self, const char *word)
{
  gsize length = strlen (word);

  if ((gsize) (self->end - self->at) < length || memcmp (self->at, word, length) != 0)
    return FALSE;
  self->at += length;
  return TRUE;
}

static inline void
skip_space (Scanner *self)
{
  for (char c; (c = peek (self)) == ' ' || c == '\n' || c == '\r' || c == '\t';)
    self->at++;
}

static gboolean
fail (Scanner *self, const char *cause)
{
  if (self->at == self->end)
    cause = _ ("The file ends too early.");
  else if (skip (self, "<<<<<<<") || skip (self, "=======") || skip (self, ">>>>>>>")
           || skip (self, "|||||||"))
    cause = _ ("This line is a conflict marker from a merge. Resolve the conflict in a text editor.");
  self->cause = g_strdup (cause);
  return FALSE;
}

static gboolean
refuse (Scanner *self, char *cause)
{
  self->code = PIENA_FORMAT_ERROR_LIMIT;
  self->cause = cause;
  return FALSE;
}

/* The four digits after "\u", or 0. */
static gunichar
scan_code_unit (Scanner *self)
{
  gunichar unit = 0;

  for (int i = 0; i < 4; i++, self->at++)
    {
      if (!g_ascii_isxdigit (peek (self)))
        return 0;
      unit = unit << 4 | g_ascii_xdigit_value (*self->at);
    }
  return unit;
}

static gboolean
scan_escape (Scanner *self)
{
  if (skip (self, "u"))
    {
      gunichar unit = scan_code_unit (self);
      gboolean good = (unit & 0xfc00) == 0xd800
                          ? skip (self, "\\u") && (scan_code_unit (self) & 0xfc00) == 0xdc00
                          : unit != 0 && (unit & 0xfc00) != 0xdc00;

      return good || fail (self, _ ("A \\u escape does not name a character."));
    }
  if (!peek (self) || !strchr ("\"\\/bfnrt", peek (self)))
    return fail (self, _ ("A backslash in a text must be doubled. In paths, use / instead."));
  self->at++;
  return TRUE;
}

static gboolean
scan_string (Scanner *self)
{
  for (self->at++;;)
    {
      const char *at = self->at;

      while (at < self->end && *at != '"' && *at != '\\' && (guchar) *at >= ' ')
        at++;
      self->at = at;
      if (skip (self, "\""))
        return TRUE;
      if (!skip (self, "\\"))
        return fail (self, _ ("A text lacks its closing quotation mark, or holds a control character."));
      if (!scan_escape (self))
        return FALSE;
    }
}

static inline gboolean
skip_digits (Scanner *self)
{
  const char *start = self->at;

  while (g_ascii_isdigit (peek (self)))
    self->at++;
  return self->at > start;
}

static gboolean
scan_number (Scanner *self)
{
  const char *start = self->at;
  gboolean exponent = FALSE;

  skip (self, "-");
  gboolean good = skip (self, "0") ? !g_ascii_isdigit (peek (self)) : skip_digits (self);
  gboolean fraction = good && skip (self, ".");
  if (fraction)
    good = skip_digits (self);
  if (good && (skip (self, "e") || skip (self, "E")))
    {
      exponent = TRUE;
      if (!skip (self, "+"))
        skip (self, "-");
      good = skip_digits (self);
    }
  if (!good)
    return fail (self, _ ("A number is not written as JSON has it, such as 12, -0.5 or 1e-3."));
  if (!exponent && self->at - start <= SAFE_DIGITS)
    return TRUE;

  g_autofree char *number = g_strndup (start, self->at - start);
  good = fraction || exponent ? isfinite (g_ascii_strtod (number, NULL))
                              : g_ascii_string_to_signed (number, 10, G_MININT64, G_MAXINT64, NULL, NULL);
  if (!good)
    self->at = start;
  return good || fail (self, _ ("A number is too large."));
}

static gboolean
scan_array (Scanner *self, guint depth)
{
  skip_space (self);
  if (skip (self, "]"))
    return TRUE;
  do
    if (!scan_value (self, depth))
      return FALSE;
  while (skip (self, ","));
  return skip (self, "]") || fail (self, _ ("A comma or ] is missing before this."));
}

/* The limit on values holds for each part, as only one is unfolded at a time, unless all their starts are
 * noted. */
static gboolean
scan_array_in_parts (Scanner *self, GArray *parts, guint depth)
{
  PienaJsonPart part = { .start = self->at };
  guint n_values = self->n_values;

  if (self->starts)
    g_array_append_vals (self->starts, &(const char *){ part.start - 1 }, 1);
  skip_space (self);
  for (gboolean more = peek (self) != ']'; more;)
    {
      if (!scan_value (self, depth))
        return FALSE;
      part.count++;
      part.end = self->at;
      more = skip (self, ",");
      if (part.end - part.start >= PART_SIZE || (!more && part.first > 0))
        {
          g_array_append_val (parts, part);
          part = (PienaJsonPart){ .start = self->at, .first = part.first + part.count };
          self->n_values = self->starts ? self->n_values : n_values;
        }
    }
  if (!skip (self, "]"))
    return fail (self, _ ("A comma or ] is missing before this."));
  skip_space (self);
  return TRUE;
}

static gboolean
is_named (Span name, const char *quoted)
{
  return name.length == strlen (quoted) && memcmp (name.start, quoted, name.length) == 0;
}

/* Skips a list of whole numbers from 0, if one comes next, far faster than value by value. Whoever reads the
 * cells checks their commas. */
static gboolean
skip_cell_list (Scanner *self)
{
  const char *at = self->at + 1;

  if (peek (self) != '[')
    return FALSE;
  while (at < self->end
         && ((*at >= '0' && *at <= '9') || *at == ',' || *at == ' ' || *at == '\n' || *at == '\r'
             || *at == '\t'))
    at++;
  if (at == self->end || *at != ']')
    return FALSE;
  self->at = at + 1;
  return TRUE;
}

static gboolean
scan_cells (Scanner *self, guint depth)
{
  skip_space (self);

  PienaTextSpan list = { .start = self->at };
  if (!skip_cell_list (self))
    return scan_value (self, depth);
  list.end = self->at;
  if (self->cell_lists)
    g_array_append_val (self->cell_lists, list);
  if (self->starts)
    g_array_append_val (self->starts, list.start);
  skip_space (self);
  return TRUE;
}

static gboolean
scan_member (Scanner *self, Span name, guint depth)
{
  GArray *parts = self->parts;

  if ((self->cell_lists || !self->names) && is_named (name, "\"data\""))
    return scan_cells (self, depth);
  if (!parts || is_named (name, "\"layers\""))
    return scan_value (self, depth);

  self->parts = NULL;
  skip_space (self);

  gboolean good = depth > 1 && is_named (name, "\"objects\"") && skip (self, "[")
                      ? scan_array_in_parts (self, parts, depth + 1)
                      : scan_value (self, depth);
  self->parts = parts;
  return good;
}

static int
compare_spans (const void *first, const void *second)
{
  const Span *a = first, *b = second;

  return a->length != b->length ? (a->length > b->length ? 1 : -1) : memcmp (a->start, b->start, a->length);
}

/* Forgets the names from @first on, which are those of the object that just ended. */
static gboolean
close_names (Scanner *self, guint first)
{
  Span *names = &g_array_index (self->names, Span, first);
  guint count = self->names->len - first;

  qsort (names, count, sizeof *names, compare_spans);
  for (guint i = 1; i < count; i++)
    if (compare_spans (&names[i - 1], &names[i]) == 0)
      {
        self->at = MAX (names[i - 1].start, names[i].start);
        self->cause = g_strdup_printf (_ ("The member %.*s comes twice."), (int) MIN (names[i].length, 80),
                                       names[i].start);
        return FALSE;
      }
  g_array_set_size (self->names, first);
  return TRUE;
}

static gboolean
scan_object (Scanner *self, guint depth)
{
  guint first = self->names ? self->names->len : 0;

  skip_space (self);
  if (skip (self, "}"))
    return TRUE;
  do
    {
      skip_space (self);
      Span name = { self->at, 0 };
      if (peek (self) != '"')
        return fail (self,
                     _ ("A name in quotation marks is missing, or the comma before this is one too many."));
      if (!scan_string (self))
        return FALSE;
      name.length = self->at - name.start;
      if (self->names)
        g_array_append_val (self->names, name);
      skip_space (self);
      if (!skip (self, ":"))
        return fail (self, _ ("A colon is missing after a name."));
      if (!scan_member (self, name, depth))
        return FALSE;
    }
  while (skip (self, ","));
  return skip (self, "}") ? !self->names || close_names (self, first)
                          : fail (self, _ ("A comma or } is missing before this."));
}

static gboolean
scan_value (Scanner *self, guint depth)
{
  gboolean good;

  skip_space (self);
  if (self->n_values++ == self->max_values)
    return refuse (self,
                   g_strdup_printf (_ ("The file has more values than the limit of %u."), self->max_values));
  if (depth > PIENA_MAX_NESTING)
    return refuse (self,
                   g_strdup_printf (_ ("Values are nested deeper than the limit of %d."), PIENA_MAX_NESTING));

  if (self->starts)
    g_array_append_val (self->starts, self->at);
  if (peek (self) == '-' || g_ascii_isdigit (peek (self)))
    good = scan_number (self);
  else if (peek (self) == '"')
    good = scan_string (self);
  else if (skip (self, "["))
    good = scan_array (self, depth + 1);
  else if (skip (self, "{"))
    good = scan_object (self, depth + 1);
  else if (peek (self) == ']' && depth > 0)
    good = fail (self, _ ("The comma before this is one too many."));
  else
    good = skip (self, "true") || skip (self, "false") || skip (self, "null")
           || fail (self, _ ("This is not a JSON value."));
  if (good)
    skip_space (self);
  return good;
}

/* Returns the line of the fault, or 0. */
static guint
run (Scanner *self)
{
  g_autoptr (GArray) names = g_array_new (FALSE, FALSE, sizeof (Span));

  self->names = names;
  if (!g_utf8_validate_len (self->text, self->end - self->text, &self->at))
    self->cause = g_strdup (_ ("This is not text in UTF-8. Save the file in that encoding."));
  else
    {
      self->at = self->text;
      if (scan_value (self, 0) && (self->at == self->end || fail (self, _ ("More text follows the end."))))
        return 0;
    }
  return 1 + piena_count_line_breaks (self->text, self->at);
}

PienaTextSpan
piena_text_span_of_bytes (GBytes *bytes)
{
  gsize size;
  const char *text = g_bytes_get_data (bytes, &size) ?: "";
  gboolean has_mark = size >= strlen (BOM) && memcmp (text, BOM, strlen (BOM)) == 0;

  return (PienaTextSpan){ text + (has_mark ? strlen (BOM) : 0), text + size };
}

guint
piena_count_line_breaks (const char *start, const char *end)
{
  guint count = 0;

  for (const char *at = start; (at = memchr (at, '\n', end - at)); at++)
    count++;
  return count;
}

gboolean
piena_json_scan_for (PienaTextSpan text, PienaJsonFindings findings, const PienaIo *io, GError **error)
{
  if (text.start == text.end)
    return piena_io_fail (io, error, PIENA_FORMAT_ERROR_BROKEN, 0, _ ("The file is empty."));

  Scanner scanner = { .text = text.start,
                      .end = text.end,
                      .max_values = PIENA_MAX_JSON_VALUES,
                      .parts = findings.parts,
                      .cell_lists = findings.cell_lists,
                      .starts = findings.starts };
  guint line = run (&scanner);
  g_autofree char *cause = scanner.cause;
  return line == 0 || piena_io_fail (io, error, scanner.code, line, "%s", cause);
}

gboolean
piena_json_scan (const char *text, gsize size, GArray *parts, const PienaIo *io, GError **error)
{
  return piena_json_scan_for ((PienaTextSpan){ text, text + size }, (PienaJsonFindings){ .parts = parts }, io,
                              error);
}

guint
piena_json_scan_to_value (PienaTextSpan text, guint number)
{
  Scanner scanner = { .text = text.start, .end = text.end, .max_values = number };
  guint line = run (&scanner);

  g_free (scanner.cause);
  return line;
}

const char *
piena_json_find_value_end (PienaTextSpan text)
{
  Scanner scanner = { .text = text.start, .at = text.start, .end = text.end, .max_values = G_MAXUINT };
  gboolean good = skip_cell_list (&scanner) || scan_value (&scanner, 0);

  g_free (scanner.cause);
  while (good && g_ascii_isspace (scanner.at[-1]))
    scanner.at--;
  return good ? scanner.at : NULL;
}
