#include "merge/json-text.h"

#include "formats/json/reader.h"
#include "formats/json/writer.h"

#include <string.h>

static PienaTextSpan
trim (PienaTextSpan text)
{
  while (text.start < text.end && g_ascii_isspace (*text.start))
    text.start++;
  while (text.start < text.end && g_ascii_isspace (text.end[-1]))
    text.end--;
  return text.start < text.end ? text : PIENA_ABSENT;
}

PienaTextSpan
piena_text_of (const char *text)
{
  return text ? trim ((PienaTextSpan){ text, text + strlen (text) }) : PIENA_ABSENT;
}

PienaTextSpan
piena_text_of_bytes (GBytes *bytes)
{
  return bytes && g_bytes_get_size (bytes) ? trim (piena_text_span_of_bytes (bytes)) : PIENA_ABSENT;
}

gboolean
piena_text_equal (PienaTextSpan a, PienaTextSpan b)
{
  if (!a.start || !b.start)
    return a.start == b.start;
  if (a.end - a.start == b.end - b.start && memcmp (a.start, b.start, a.end - a.start) == 0)
    return TRUE;
  for (gboolean in_string = FALSE, escaped = FALSE;; a.start++, b.start++)
    {
      while (!in_string && a.start < a.end && g_ascii_isspace (*a.start))
        a.start++;
      while (!in_string && b.start < b.end && g_ascii_isspace (*b.start))
        b.start++;
      if (a.start == a.end || b.start == b.end || *a.start != *b.start)
        return a.start == a.end && b.start == b.end;
      in_string ^= *a.start == '"' && !escaped;
      escaped = *a.start == '\\' && !escaped;
    }
}

/* Takes the next name or value off @rest, which is the inside of an object or array. */
static PienaTextSpan
take (PienaTextSpan *rest)
{
  while (rest->start < rest->end
         && (g_ascii_isspace (*rest->start) || *rest->start == ',' || *rest->start == ':'))
    rest->start++;

  PienaTextSpan value = { rest->start, rest->start < rest->end ? piena_json_find_value_end (*rest) : NULL };
  rest->start = value.end ?: rest->end;
  return value.end ? value : PIENA_ABSENT;
}

static PienaTextSpan
get_inside (PienaTextSpan value)
{
  return (PienaTextSpan){ value.start + 1, value.end - 1 };
}

static void
clear_item (gpointer data)
{
  g_free (((PienaJsonItem *) data)->name);
}

GArray *
piena_text_list (PienaTextSpan value)
{
  GArray *items = g_array_new (FALSE, FALSE, sizeof (PienaJsonItem));
  gboolean has_names = piena_text_is (value, '{');

  g_array_set_clear_func (items, clear_item);
  if (!has_names && !piena_text_is (value, '['))
    return items;
  for (PienaTextSpan rest = get_inside (value), first; (first = take (&rest)).start;)
    {
      PienaJsonItem item = { has_names ? piena_text_dup_string (first) : NULL,
                             has_names ? take (&rest) : first };

      g_array_append_val (items, item);
    }
  return items;
}

PienaTextSpan
piena_text_get (PienaTextSpan object, const char *name)
{
  if (!piena_text_is (object, '{'))
    return PIENA_ABSENT;

  gssize length = (gssize) strlen (name);
  for (PienaTextSpan rest = get_inside (object), found; (found = take (&rest)).start;)
    {
      PienaTextSpan value = take (&rest);

      if (found.end - found.start == length + 2 && memcmp (found.start + 1, name, length) == 0)
        return value;
    }
  return PIENA_ABSENT;
}

PienaTextSpan
piena_text_get_nth (PienaTextSpan array, guint position)
{
  if (!piena_text_is (array, '['))
    return PIENA_ABSENT;

  PienaTextSpan rest = get_inside (array);
  while (position-- > 0)
    take (&rest);
  return take (&rest);
}

double
piena_text_to_number (PienaTextSpan value)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE] = "";

  if (value.start)
    memcpy (digits, value.start, MIN ((gsize) (value.end - value.start), sizeof digits - 1));
  return g_ascii_strtod (digits, NULL);
}

char *
piena_text_dup (PienaTextSpan value)
{
  return value.start ? g_strndup (value.start, value.end - value.start) : NULL;
}

char *
piena_text_dup_string (PienaTextSpan value)
{
  if (!piena_text_is (value, '"'))
    return piena_text_dup (value);
  if (!memchr (value.start, '\\', value.end - value.start))
    return piena_text_dup (get_inside (value));

  static const PienaIo nowhere = { 0 };
  g_autoptr (GBytes) bytes = g_bytes_new_static (value.start, value.end - value.start);
  g_autoptr (PienaJson) json = piena_json_parse (bytes, &nowhere, NULL);
  return g_strdup (json ? piena_json_get_string (json, piena_json_get_root (json), NULL, "") : "");
}

char *
piena_text_quote (const char *string)
{
  g_autoptr (PienaJsonWriter) json = piena_json_writer_new_compact ();

  piena_json_put_string (json, NULL, string);
  return piena_json_writer_steal_text (json);
}

void
piena_text_begin (GString *out, const char *name)
{
  if (!strchr ("{[", out->str[out->len - 1]))
    g_string_append_c (out, ',');
  if (!name)
    return;

  g_autofree char *quoted = piena_text_quote (name);
  g_string_append_c (g_string_append (out, quoted), ':');
}

void
piena_text_put (GString *out, const char *name, PienaTextSpan value)
{
  if (!value.start)
    return;
  piena_text_begin (out, name);
  g_string_append_len (out, value.start, value.end - value.start);
}
