#include "formats/csv/writer.h"

#include <csv.h>
#include <string.h>

GString *
piena_csv_begin (void)
{
  return g_string_new ("\xef\xbb\xbf");
}

/* Any of the separators is quoted, since a spreadsheet may cut at several. */
void
piena_csv_append_cell (GString *csv, const char *text)
{
  size_t length = strlen (text), start = csv->len;

  if (!strpbrk (text, ",;\t\"\r\n") && *text != ' ' && !g_str_has_suffix (text, " "))
    {
      g_string_append (csv, text);
      return;
    }
  g_string_set_size (csv, start + csv_write (NULL, 0, text, length));
  csv_write (csv->str + start, csv->len - start, text, length);
}

void
piena_csv_append_row (GString *csv, const char *const *cells, char separator)
{
  for (guint i = 0; cells[i]; i++)
    {
      if (i > 0)
        g_string_append_c (csv, separator);
      piena_csv_append_cell (csv, cells[i]);
    }
  g_string_append (csv, "\r\n");
}

/* Apostrophes in front do not count, so that text which begins with one of its own comes back with it. */
static gboolean
is_formula (const char *text)
{
  text += strspn (text, "' ");
  if (*text == '\t' || *text == '\r' || *text == '\n')
    return TRUE;
  while (g_unichar_isspace (g_utf8_get_char (text)))
    text = g_utf8_next_char (text);
  return *text && g_utf8_strchr ("=+-@＝＋－＠", -1, g_utf8_get_char (text));
}

char *
piena_csv_escape_formula (const char *text)
{
  return g_strconcat (is_formula (text) ? "'" : "", text, NULL);
}

const char *
piena_csv_unescape_formula (const char *text)
{
  return text + (*text == '\'' && is_formula (text));
}
