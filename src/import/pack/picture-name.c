#include "import/pack/picture-name.h"

#include <stdlib.h>
#include <string.h>

#define WORD                                                                                                       \
  "(?i:(?:north|south)[-_ ]?(?:east|west))|[东西][南北]|[左右][上下]|\\p{Han}|[0-9]+|\\p{Lu}+(?!\\p{Ll})|" \
  "\\p{Lu}?\\p{Ll}+|(?:(?!\\p{Han})[\\p{L}\\p{M}])+"

static const char *const compass_words[PIENA_N_DIRECTIONS] = {
  " n north 北 ", " ne northeast 东北 ", " e east 东 ", " se southeast 东南 ",
  " s south 南 ", " sw southwest 西南 ", " w west 西 ", " nw northwest 西北 ",
};

static const char *const side_words[PIENA_N_DIRECTIONS] = {
  " up back 上 ",    " upright 右上 ",  " right 右 ", " downright 右下 ",
  " down front 下 ", " downleft 左下 ", " left 左 ",  " upleft 左上 ",
};

static void
add_words (GPtrArray *words, const char *text)
{
  static GRegex *pattern;
  g_autoptr (GMatchInfo) match = NULL;

  if (g_once_init_enter (&pattern))
    g_once_init_leave (&pattern, g_regex_new (WORD, 0, 0, NULL));
  for (g_regex_match (pattern, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_autofree char *found = g_match_info_fetch (match, 0);
      g_auto (GStrv) halves = g_strsplit_set (found, "-_ ", -1);
      g_autofree char *whole = g_strjoinv ("", halves);

      g_ptr_array_add (words, g_utf8_strdown (whole, -1));
    }
}

/* A file that is only numbered is named by the folders before it too, back to one that has letters. */
static char *
dup_path_title (const char *path, const char *start)
{
  while (start > path && !start[strspn (start, "0123456789/_- ")])
    for (start--; start > path && start[-1] != '/';)
      start--;

  g_autofree char *spaced = g_strdelimit (g_strdup (start), "/", ' ');
  return piena_dup_title (spaced);
}

void
piena_picture_name_init (PienaPictureName *name, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  const char *slash = strrchr (valid, '/'), *rest = slash ? slash + 1 : valid;
  GPtrArray *words = g_ptr_array_new ();

  name->folder = g_strndup (valid, slash ? slash - valid : 0);
  name->title = dup_path_title (valid, rest);
  add_words (words, name->folder);
  name->first = (int) words->len;
  add_words (words, rest);
  name->n_words = (int) words->len;
  g_ptr_array_add (words, NULL);
  name->words = (GStrv) g_ptr_array_free (words, FALSE);
}

void
piena_picture_name_clear (PienaPictureName *name)
{
  g_strfreev (name->words);
  g_free (name->folder);
  g_free (name->title);
}

static gboolean
is_listed (const char *word, gsize length, const char *list)
{
  for (const char *space = list; space && space[1]; space = strchr (space + 1, ' '))
    if (strncmp (space + 1, word, length) == 0 && space[length + 1] == ' ')
      return TRUE;
  return FALSE;
}

gboolean
piena_word_is_in (const char *word, const char *list)
{
  gsize length = strlen (word);

  return is_listed (word, length, list)
         || (length > 3 && word[length - 1] == 's' && is_listed (word, length - 1, list));
}

int
piena_picture_name_find (const PienaPictureName *name, int from, const char *list)
{
  for (int i = name->n_words - 1; i >= from; i--)
    if (piena_word_is_in (name->words[i], list))
      return i;
  return -1;
}

gboolean
piena_picture_name_has (const PienaPictureName *name, const char *list)
{
  return piena_picture_name_find (name, name->first, list) >= 0;
}

int
piena_picture_name_get_number (const PienaPictureName *name, int position)
{
  guint64 number;

  return position >= 0 && position < name->n_words
                 && g_ascii_string_to_unsigned (name->words[position], 10, 0, G_MAXINT / 2, &number, NULL)
             ? (int) number
             : -1;
}

int
piena_picture_name_get_direction (const PienaPictureName *name, int position, gboolean sides)
{
  for (int direction = 0; position >= 0 && direction < PIENA_N_DIRECTIONS; direction++)
    if (piena_word_is_in (name->words[position], compass_words[direction])
        || (sides && piena_word_is_in (name->words[position], side_words[direction])))
      return direction;
  return -1;
}

char *
piena_picture_name_dup_key (const PienaPictureName *name, int a, int b, int c)
{
  GString *key = g_string_new (NULL);

  for (int i = 0; i < name->n_words; i++)
    if (i != a && i != b && i != c)
      g_string_append_printf (key, "%s ", name->words[i]);
  return g_string_free (key, FALSE);
}

char *
piena_dup_title (const char *text)
{
  g_autofree char *spaced = g_strstrip (g_strdelimit (g_strdup (text), "_-", ' '));
  char first[7] = "";

  if (!*spaced)
    return g_strdup (text);
  g_unichar_to_utf8 (g_unichar_totitle (g_utf8_get_char (spaced)), first);
  return g_strconcat (first, g_utf8_next_char (spaced), NULL);
}
