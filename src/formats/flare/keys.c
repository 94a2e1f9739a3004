#include "formats/flare/keys.h"

#include "formats/tiled-extra.h"

#include <string.h>

#define NOTES "flare"

const char *
piena_flare_get_note (GVariant *extra, const char *name)
{
  const char *text;

  /* Until a variant has its bytes, its members may be freed when another thread asks for them. */
  if (extra)
    g_variant_get_data (extra);

  g_autoptr (GVariant) notes = piena_extra_dup_record (extra, NOTES);
  return notes && g_variant_lookup (notes, name, "&s", &text) ? text : NULL;
}

void
piena_flare_set_note (GVariant **extra, const char *name, const char *text)
{
  g_autoptr (GVariant) notes = piena_extra_dup_record (*extra, NOTES);

  piena_extra_set (&notes, name, text ? g_variant_new_string (text) : NULL);
  piena_extra_set (extra, NOTES, notes);
}

const PienaFlareLine *
piena_flare_section_find (PienaFlareSection section, const char *key)
{
  for (guint i = section.count; i-- > 0;)
    if (piena_flare_line_has_key (&section.lines[i], key))
      return &section.lines[i];
  return NULL;
}

/* How much of the name of a property is its key. */
static gsize
get_key_length (const char *name)
{
  const char *mark = strrchr (name, '#');

  return mark && mark[1] && !mark[1 + strspn (mark + 1, "0123456789")] ? (gsize) (mark - name)
                                                                       : strlen (name);
}

void
piena_flare_keep_keys (PienaFlareSection section, const char *const *taken, PienaProperties *properties,
                       GVariant **extra)
{
  g_autoptr (GHashTable) counts = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) taken_lines = g_hash_table_new (NULL, NULL);
  g_autoptr (GString) order = g_string_new (NULL);

  for (const char *const *key = taken; *key; key++)
    {
      g_hash_table_insert (counts, (gpointer) *key, GUINT_TO_POINTER (1));
      g_hash_table_add (taken_lines, (gpointer) piena_flare_section_find (section, *key));
    }
  for (const PienaFlareLine *line = section.lines; line < section.lines + section.count; line++)
    if (line->type != PIENA_FLARE_LINE_KEY)
      g_string_append_printf (order, "%s\n", line->value);
    else if (g_hash_table_contains (taken_lines, line))
      g_string_append_printf (order, "%s=\n", line->key);
    else
      {
        guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, line->key)) + 1;
        g_autofree char *name = count > 1 || line->key[get_key_length (line->key)]
                                    ? g_strdup_printf ("%s#%u", line->key, count)
                                    : g_strdup (line->key);

        g_hash_table_insert (counts, (gpointer) line->key, GUINT_TO_POINTER (count));
        g_ptr_array_add (properties, piena_property_new_string (name, line->value));
        g_string_append_printf (order, "%s=\n", name);
      }
  piena_flare_set_note (extra, PIENA_FLARE_NOTE_LINES, g_strchomp (order->str));
}

void
piena_flare_add_key (PienaProperties *keys, const char *name, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_ptr_array_add (keys, piena_property_new_string (name, text));
}

void
piena_flare_put_line (GString *out, const char *text)
{
  for (; *text; text++)
    g_string_append_c (out, *text == '\n' || *text == '\r' ? ' ' : *text);
  g_string_append_c (out, '\n');
}

/* NULL for a type that Flare has no spelling for. */
static char *
dup_value (const PienaProperty *property)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  switch (property->type)
    {
    case PIENA_PROPERTY_STRING:
      return g_strdup (property->text);
    case PIENA_PROPERTY_INT:
      return g_strdup_printf ("%" G_GINT64_FORMAT, property->integer);
    case PIENA_PROPERTY_FLOAT:
      return g_strdup (g_ascii_formatd (number, sizeof number, "%.15g", property->number));
    case PIENA_PROPERTY_BOOL:
      return g_strdup (property->integer ? "true" : "false");
    case PIENA_PROPERTY_FILE:
      return property->file ? piena_flare_dup_path (property->file) : g_strdup ("");
    case PIENA_PROPERTY_CELL:
      return property->integer ? g_strdup_printf ("%d,%d", property->cell.pie, property->cell.na) : NULL;
    default:
      return NULL;
    }
}

static gboolean
put_key (GString *out, const PienaProperty *property)
{
  g_autofree char *key = g_strstrip (g_strndup (property->name, get_key_length (property->name))),
                  *value = dup_value (property);

  if (!value || strchr ("#[", *key) || strpbrk (key, "=\r\n") || g_str_has_prefix (key, "INCLUDE "))
    return FALSE;
  g_string_append_printf (out, "%s=", key);
  piena_flare_put_line (out, value);
  return !strpbrk (value, "\r\n");
}

gboolean
piena_flare_put_keys (GString *out, const PienaProperties *keys, GVariant *extra)
{
  g_auto (GStrv) order = g_strsplit (piena_flare_get_note (extra, PIENA_FLARE_NOTE_LINES) ?: "", "\n", -1);
  g_autoptr (GHashTable) waiting = g_hash_table_new (g_str_hash, g_str_equal);
  gboolean is_whole = TRUE;

  /* Of two with one name, the first comes from the model itself. */
  for (guint i = keys->len; i-- > 0;)
    is_whole &= g_hash_table_insert (waiting, ((PienaProperty *) keys->pdata[i])->name, keys->pdata[i]);
  for (char **line = order; *line; line++)
    {
      gpointer key;

      if (strchr ("#=", **line) || !g_str_has_suffix (*line, "="))
        piena_flare_put_line (out, *line);
      else if (g_hash_table_steal_extended (waiting, g_strdelimit (*line, "=", '\0'), NULL, &key))
        is_whole &= put_key (out, key);
    }
  for (guint i = 0; i < keys->len; i++)
    if (g_hash_table_remove (waiting, ((PienaProperty *) keys->pdata[i])->name))
      is_whole &= put_key (out, keys->pdata[i]);
  return is_whole;
}
