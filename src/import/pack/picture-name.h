/* A picture's name, taken apart into words and numbers: "Male/male_3_Run10" is male, male, 3, run, 10. */
#pragma once

#include "model/element.h"

typedef struct
{
  GStrv words; /* in lower case; each Chinese character is one, but a direction such as 东北 stays whole */
  int n_words;
  int first;    /* the first word after the folders */
  char *folder; /* the text before the last slash, or "" */
  char *title;  /* the text after it, to show to people */
} PienaPictureName;

/* Fills @name from @text, which may hold slashes. */
void piena_picture_name_init (PienaPictureName *name, const char *text);

/* Frees the members of @name. */
void piena_picture_name_clear (PienaPictureName *name);

/* The position of the last word, at @from or later, that is in @list or is its plural; or -1. In a list, each
 * word stands between spaces. */
int piena_picture_name_find (const PienaPictureName *name, int from, const char *list);

/* Whether a word after the folders is in @list. */
gboolean piena_picture_name_has (const PienaPictureName *name, const char *list);

/* The number that the word at @position spells, or -1. */
int piena_picture_name_get_number (const PienaPictureName *name, int position);

/* The PienaDirection that the word at @position spells, such as "ne", "north" or "东", or -1. With @sides,
 * "up", "left", "front" and the like count too. */
int piena_picture_name_get_direction (const PienaPictureName *name, int position, gboolean sides);

/* The words, but for those at the three positions, each of which may be -1. Names that differ only there give
 * the same text. Free it. */
char *piena_picture_name_dup_key (const PienaPictureName *name, int a, int b, int c);

/* Whether @word, or its singular, is in @list. */
gboolean piena_word_is_in (const char *word, const char *list);

/* @text with spaces for its separators, and a capital first letter. Free it. */
char *piena_dup_title (const char *text);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PienaPictureName, piena_picture_name_clear)
