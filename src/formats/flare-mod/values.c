#include "formats/flare-mod/values.h"

#include <string.h>

#define SEPARATORS ",;"

char *
piena_flare_take_word (const char **rest)
{
  gsize length = strcspn (*rest, SEPARATORS);
  char *word = g_strstrip (g_strndup (*rest, length));

  *rest += length + ((*rest)[length] != '\0');
  return word;
}

gboolean
piena_flare_take_numbers (const char **rest, int *numbers, guint count)
{
  for (guint i = 0; i < count; i++)
    {
      char *end;
      gint64 number = g_ascii_strtoll (*rest, &end, 10);

      if (end == *rest || number < -PIENA_FLARE_MAX_NUMBER || number > PIENA_FLARE_MAX_NUMBER)
        return FALSE;
      while (g_ascii_isspace (*end))
        end++;
      if (!strchr (SEPARATORS, *end))
        return FALSE;
      numbers[i] = (int) number;
      *rest = end + (*end != '\0');
    }
  return TRUE;
}

gboolean
piena_flare_take_duration (const char **rest, int *milliseconds)
{
  g_autofree char *word = piena_flare_take_word (rest);
  char *unit;
  gint64 number = g_ascii_strtoll (word, &unit, 10);

  if (unit == word || number < 0 || number > PIENA_FLARE_MAX_NUMBER)
    return FALSE;
  g_strchug (unit);
  *milliseconds = (int) number * (g_str_equal (unit, "s") ? 1000 : 1);
  return !*unit || g_str_equal (unit, "s") || g_str_equal (unit, "ms");
}

gboolean
piena_flare_take_direction (const char **rest, PienaDirection *direction)
{
  static const char *const names[] = { "SW", "W", "NW", "N", "NE", "E", "SE", "S" };
  g_autofree char *word = piena_flare_take_word (rest);

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (g_str_equal (word, names[i]) || (word[0] == '0' + (int) i && !word[1]))
      {
        *direction = piena_flare_direction (i);
        return TRUE;
      }
  return FALSE;
}

PienaDirection
piena_flare_direction (guint number)
{
  return (PIENA_DIRECTION_W + number) % PIENA_N_DIRECTIONS;
}
