/* Suggests the word that a user may have meant. */
#include "model/values.h"

#include <glib/gi18n-lib.h>

#define MAX_LETTERS 64 /* of a word that is compared */

typedef struct
{
  gunichar letters[MAX_LETTERS];
  int length;
} Word;

static gboolean
spell (const char *text, Word *word)
{
  word->length = 0;
  if (!g_utf8_validate (text, -1, NULL))
    return FALSE;
  for (; *text && word->length < MAX_LETTERS; text = g_utf8_next_char (text))
    word->letters[word->length++] = g_unichar_tolower (g_utf8_get_char (text));
  return !*text;
}

/* How many letters must be added, dropped, replaced, or swapped with their neighbours. */
static int
count_edits (const Word *a, const Word *b)
{
  int edits[MAX_LETTERS + 1][MAX_LETTERS + 1];

  for (int i = 0; i <= a->length; i++)
    for (int j = 0; j <= b->length; j++)
      {
        int best = i + j;

        if (i && j)
          best = MIN (MIN (edits[i - 1][j], edits[i][j - 1]) + 1,
                      edits[i - 1][j - 1] + (a->letters[i - 1] != b->letters[j - 1]));
        if (i > 1 && j > 1 && a->letters[i - 1] == b->letters[j - 2]
            && a->letters[i - 2] == b->letters[j - 1])
          best = MIN (best, edits[i - 2][j - 2] + 1);
        edits[i][j] = best;
      }
  return edits[a->length][b->length];
}

const char *
piena_find_nearest_word (const char *word, const char *const *words)
{
  const char *nearest = NULL;
  Word typed, known;

  if (!spell (word, &typed))
    return NULL;

  int allowed = typed.length < 4 ? 0 : typed.length < 8 ? 1 : 2;
  for (; *words && allowed >= 0; words++)
    if (spell (*words, &known) && ABS (known.length - typed.length) <= allowed)
      {
        int edits = count_edits (&typed, &known);

        if (edits <= allowed)
          {
            nearest = *words;
            allowed = edits - 1;
          }
      }
  return nearest;
}

const char *
piena_find_nearest_name (const char *word, const GPtrArray *named)
{
  g_autofree const char **names = g_new0 (const char *, named->len + 1);

  for (guint i = 0; i < named->len; i++)
    names[i] = *(const char **) named->pdata[i];
  return piena_find_nearest_word (word, names);
}

const char *
piena_definitions_find_nearest_class (const PienaDefinitions *definitions, const char *word)
{
  return (definitions ? piena_find_nearest_name (word, definitions->classes) : NULL)
             ?: piena_find_nearest_name (word, piena_definitions_get_built_in ()->classes);
}

char *
piena_add_suggestion (char *sentence, const char *nearest)
{
  if (!nearest)
    return sentence;

  g_autofree char *taken = sentence;
  /* Translators: %s is a sentence about a word that is not known. */
  return g_strdup_printf (_ ("%s Did you mean “%s”?"), taken, nearest);
}
