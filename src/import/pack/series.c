#include "import/pack/series.h"

#define FRAME_TIME 100 /* milliseconds */

int
piena_series_find_number (const PienaPackItem *item)
{
  int last = item->name.n_words - 1;

  return last >= item->name.first && piena_picture_name_get_number (&item->name, last) >= 0 ? last : -1;
}

static int
compare_numbers (gconstpointer first, gconstpointer second)
{
  const PienaPackItem *a = *(PienaPackItem *const *) first, *b = *(PienaPackItem *const *) second;

  return piena_picture_name_get_number (&a->name, piena_series_find_number (a))
         - piena_picture_name_get_number (&b->name, piena_series_find_number (b));
}

void
piena_series_sort (GPtrArray *series)
{
  g_ptr_array_sort (series, compare_numbers);
}

void
piena_series_add_frame (GArray *frames, PienaPackItem *item, PienaPackItem *owner)
{
  const PienaPackPicture *picture = item->picture;
  PienaFrame frame = { PIENA_NO_ELEMENT, NULL, picture->rect, picture->duration ?: FRAME_TIME };

  if (picture->image != owner->picture->image)
    frame.image = piena_image_ref (picture->image);
  g_array_append_val (frames, frame);
  if (item->owner == item && !item->element)
    item->owner = owner;
}

PienaElement *
piena_series_start_element (PienaPackItem *owner, int a, int b, int c, const char *pack_name)
{
  g_autoptr (GString) text = g_string_new (NULL);
  gboolean named = FALSE;

  /* "hero/walk/3" is the hero's; folders are read only as far as the file's name says nothing of its own. */
  for (int i = owner->name.n_words - 1; i >= 0 && (i >= owner->name.first || !named); i--)
    if (i != a && i != b && i != c)
      {
        const char *word = owner->name.words[i];

        if (g_unichar_get_script (g_utf8_get_char (word)) != G_UNICODE_SCRIPT_HAN)
          g_string_prepend_c (text, ' ');
        g_string_prepend (text, word);
        named |= !piena_word_is_in (word, PIENA_ACTION_WORDS " frame ") && !g_ascii_isdigit (*word);
      }
  if (!named && pack_name)
    g_string_prepend (g_string_prepend_c (text, ' '), pack_name);
  owner->element = piena_element_new (0, owner->picture->image);
  owner->element->name = piena_dup_title (text->len ? text->str : owner->name.title);
  return owner->element;
}
