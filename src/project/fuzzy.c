#include "project/fuzzy.h"

#include <string.h>

enum
{
  SCORE_SCATTERED = 100,
  SCORE_PART = 400,
  SCORE_WORD = 600,
  SCORE_START = 800,
  SCORE_WHOLE = 1000,
  MAX_BONUS = 200,  /* of scattered letters, for those that begin words or follow each other */
  MAX_PENALTY = 60, /* for the rest of the text */
};

/* Marks that people leave out when they type. Those of other scripts, as Thai vowels, are letters. */
static gboolean
is_optional_mark (gunichar c)
{
  return g_unichar_ismark (c) && (c <= 0x36f || (c >= 0x591 && c <= 0x5c7) || (c >= 0x64b && c <= 0x65f));
}

char *
piena_fuzzy_fold (const char *text)
{
  if (!text || g_str_is_ascii (text))
    return text ? g_ascii_strdown (text, -1) : NULL;

  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autofree char *apart = g_utf8_normalize (valid, -1, G_NORMALIZE_NFKD);
  g_autofree char *lower = g_utf8_casefold (apart, -1);
  g_autoptr (GString) plain = g_string_new (NULL);

  for (const char *at = lower; *at; at = g_utf8_next_char (at))
    if (!is_optional_mark (g_utf8_get_char (at)))
      g_string_append_unichar (plain, g_utf8_get_char (at));
  return g_utf8_normalize (plain->str, -1, G_NORMALIZE_NFC);
}

static gboolean
begins_word (const char *text, const char *at)
{
  return at == text || !g_unichar_isalnum (g_utf8_get_char (g_utf8_prev_char (at)))
         || g_ascii_isdigit (*at) != g_ascii_isdigit (at[-1]);
}

static int
score_part (const char *text, const char *word)
{
  const char *first = strstr (text, word);

  if (first == text)
    return text[strlen (word)] ? SCORE_START : SCORE_WHOLE;
  for (const char *at = first; at; at = strstr (at + 1, word))
    if (begins_word (text, at))
      return SCORE_WORD;
  return first ? SCORE_PART : 0;
}

static int
score_scattered (const char *text, const char *word)
{
  const char *from = text;
  int n_letters = 0, n_good = 0;

  for (const char *letter = word; *letter; letter = g_utf8_next_char (letter), n_letters++)
    {
      const char *at = (guchar) *letter < 0x80 ? strchr (from, *letter)
                                               : g_utf8_strchr (from, -1, g_utf8_get_char (letter));

      if (!at)
        return 0;
      n_good += at == from || begins_word (text, at);
      from = g_utf8_next_char (at);
    }
  return SCORE_SCATTERED + MAX_BONUS * n_good / MAX (n_letters, 1);
}

int
piena_fuzzy_score (const char *text, const char *word)
{
  int score = text ? score_part (text, word) ?: score_scattered (text, word) : 0;

  return score ? score - (int) MIN (strlen (text) - strlen (word), MAX_PENALTY) : 0;
}
