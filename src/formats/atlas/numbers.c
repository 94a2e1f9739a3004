#include "formats/atlas/numbers.h"

#include <math.h>
#include <string.h>

#define MAX_NUMBER 1e6
#define SEPARATORS " \t\r\n,{}"

gboolean
piena_atlas_parse_numbers (const char *text, double *numbers, guint count)
{
  for (guint i = 0; text && i < count; i++)
    {
      char *end;

      text += strspn (text, SEPARATORS);

      double number = g_ascii_strtod (text, &end);
      if (end == text || !(fabs (number) <= MAX_NUMBER))
        return FALSE;
      numbers[i] = number;
      text = end;
    }
  return text && !text[strspn (text, SEPARATORS)];
}
