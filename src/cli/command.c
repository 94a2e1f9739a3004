#include "cli/command.h"

#include "cli/ticker.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdio.h>

static GSList *kept;

void
piena_cli_free_kept (void)
{
  g_clear_slist (&kept, g_object_unref);
}

void
piena_cli_keep (gpointer object)
{

  if (object)
    kept = g_slist_prepend (kept, g_object_ref (object));
}

void
piena_cli_print (const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *line = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  piena_ticker_put_line (stdout, line);
}

void
piena_cli_warn (GFile *file, const char *sentence)
{
  g_autofree char *name = g_file_get_parse_name (file);
  g_autofree char *line = g_strdup_printf (_ ("%s: warning: %s"), name, sentence);

  piena_ticker_put_line (stderr, line);
}

void
piena_cli_print_json (PienaJsonWriter *json)
{
  piena_json_end (json);

  g_autofree char *text = piena_json_writer_steal_text (json);
  piena_ticker_put_line (stdout, text);
  piena_json_writer_free (json);
}

gboolean
piena_cli_misuse (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, format, arguments));
  va_end (arguments);
  return FALSE;
}

gboolean
piena_cli_parse_numbers (const char *option, const char *text, double *numbers, guint count, double min,
                         double max, gboolean whole, GError **error)
{
  g_auto (GStrv) words = g_strsplit (text, ",", -1);

  if (g_strv_length (words) != count)
    return count == 1 ? piena_cli_misuse (
               error, _ ("%s takes one number, with a point before any fraction, not \"%s\"."), option, text)
                      : piena_cli_misuse (
                          error,
                          ngettext ("%s takes %u number, not \"%s\".",
                                    "%s takes %u numbers with commas between them, not \"%s\".", count),
                          option, count, text);
  for (guint i = 0; i < count; i++)
    {
      char *end;

      numbers[i] = g_ascii_strtod (g_strstrip (words[i]), &end);
      if (end == words[i] || *end || !(numbers[i] >= min && numbers[i] <= max)
          || (whole && numbers[i] != floor (numbers[i])))
        return piena_cli_misuse (error,
                                 whole ? _ ("%s takes whole numbers from %.10g to %.10g, not \"%s\".")
                                       : _ ("%s takes numbers from %.10g to %.10g, not \"%s\"."),
                                 option, min, max, words[i]);
    }
  return TRUE;
}

gboolean
piena_cli_parse_cell (const char *option, const char *text, PienaCell *cell, GError **error)
{
  double numbers[2] = { 0 };

  if (!text)
    return piena_cli_misuse (error, _ ("The option %s is needed."), option);
  if (!piena_cli_parse_numbers (option, text, numbers, 2, -PIENA_MAX_COORDINATE, PIENA_MAX_COORDINATE, TRUE,
                                error))
    return FALSE;
  *cell = PIENA_CELL ((int) numbers[0], (int) numbers[1]);
  return TRUE;
}

gboolean
piena_cli_parse_place (const char *option, const char *text, PienaCell *cell, double *level, GError **error)
{
  const char *comma = text ? strchr (text, ',') : NULL;

  comma = comma ? strchr (comma + 1, ',') : NULL;
  if (!comma)
    return piena_cli_parse_cell (option, text, cell, error);

  g_autofree char *cell_text = g_strndup (text, comma - text);
  return piena_cli_parse_cell (option, cell_text, cell, error)
         && piena_cli_parse_numbers (option, comma + 1, level, 1, -G_MAXINT16, G_MAXINT16, FALSE, error);
}
