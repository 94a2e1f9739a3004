#include "formats/csv/numbers.h"

#include <string.h>

#define DIGITS "0123456789"
#define MAX_LENGTH 400 /* the largest double, written out */

/* @text with ASCII digits, signs and spaces. An apostrophe groups digits as a space does. */
static char *
dup_ascii (const char *text)
{
  GString *ascii = g_string_new (NULL);

  for (; *text && ascii->len <= MAX_LENGTH; text = g_utf8_next_char (text))
    {
      gunichar c = g_utf8_get_char (text);

      if (g_unichar_isdigit (c))
        c = '0' + g_unichar_digit_value (c);
      else if (g_unichar_isspace (c) || ((c == '\'' || c == 0x2019) && ascii->len > 0))
        c = ' ';
      g_string_append_c (ascii, c == 0x2212 ? '-' : c < 128 ? (char) c : '?');
    }
  if (*text)
    g_string_assign (ascii, "");
  return g_strstrip (g_string_free (ascii, FALSE));
}

/* The number in @text, which is ASCII, if it can be read with the @decimal mark. */
static char *
read_with (const char *text, char decimal)
{
  g_autoptr (GString) plain = g_string_new (*text == '-' ? "-" : "");

  text += *text == '-' || *text == '+';

  size_t n_digits = strspn (text, DIGITS);
  gboolean may_group = n_digits >= 1 && n_digits <= 3 && *text != '0';
  g_string_append_len (plain, text, (gssize) n_digits);
  text += n_digits;

  char group = *text;
  if (may_group && (group == ' ' || group == (decimal == '.' ? ',' : '.')))
    for (; *text == group && strspn (text + 1, DIGITS) == 3; text += 4)
      g_string_append_len (plain, text + 1, 3);
  if (*text == decimal)
    {
      size_t n_decimals = strspn (++text, DIGITS);

      g_string_append_printf (plain, "%s%s%.*s", n_digits ? "" : "0", n_decimals ? "." : "", (int) n_decimals,
                              text);
      text += n_decimals;
      n_digits += n_decimals;
    }
  if (*text == 'e' || *text == 'E')
    {
      const char *power = text + 1 + (text[1] == '-' || text[1] == '+');

      if (!*power || power[strspn (power, DIGITS)])
        return NULL;
      g_string_append (plain, text);
    }
  else if (*text)
    return NULL;
  return n_digits ? g_strdup (plain->str) : NULL;
}

char *
piena_number_dup_plain (const char *text, PienaDecimalMark mark, gboolean *is_ambiguous)
{
  g_autofree char *ascii = dup_ascii (text);
  g_autofree char *with_point = read_with (ascii, '.'), *with_comma = read_with (ascii, ',');
  gboolean differ = with_point && with_comma && !g_str_equal (with_point, with_comma);
  gboolean ambiguous =
      differ && mark == (strchr (ascii, ',') ? PIENA_DECIMAL_LIKELY_POINT : PIENA_DECIMAL_LIKELY_COMMA);

  if (is_ambiguous)
    *is_ambiguous = ambiguous;
  if (ambiguous)
    return NULL;
  if (!with_point || (differ && (mark == PIENA_DECIMAL_COMMA || mark == PIENA_DECIMAL_LIKELY_COMMA)))
    return g_steal_pointer (&with_comma);
  return g_steal_pointer (&with_point);
}

PienaDecimalMark
piena_decimal_mark_find (const GPtrArray *rows, guint column, PienaDecimalMark likely)
{
  gboolean has_point = FALSE, has_comma = FALSE;

  for (guint i = 0; i < rows->len; i++)
    {
      const char *text = ((GStrv) rows->pdata[i])[column];

      if (!strpbrk (text, ".,"))
        continue;

      g_autofree char *ascii = dup_ascii (text);
      g_autofree char *with_point = read_with (ascii, '.'), *with_comma = read_with (ascii, ',');
      has_point |= with_point && !with_comma;
      has_comma |= with_comma && !with_point;
    }
  return has_point == has_comma ? likely : has_point ? PIENA_DECIMAL_POINT : PIENA_DECIMAL_COMMA;
}
