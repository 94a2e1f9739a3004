/* The sample's files are ours and laid out by our own writer, so their text can be changed in place. That
 * reaches maps, prefabs, the palette and the project alike, and leaves every other byte as it is. */
#include "document/sample-words.h"

#include <glib/gi18n-lib.h>

#define JSON_VALUE(members) "\"(?:" members ")\": \"\\K[^\"]+"

typedef struct
{
  const char *files, *words; /* regular expressions */
  const char *context;       /* in the catalogue */
  const char *reserved;      /* characters that would break the file; a translation with one is not used */
} WordRule;

static const WordRule rules[] = {
  { "\\.piena(-prefab)?$", JSON_VALUE ("name|target|route"), "sample object", "\"\\\n" },
  { "\\.piena(-\\w+)?$", JSON_VALUE ("class|of|extends"), "sample class", "\"\\\n" },
  { "\\.piena-project$", JSON_VALUE ("name"), "sample class", "\"\\\n" },
  { "\\.piena-project$", JSON_VALUE ("help"), "sample text", "\"\\\n" },
  { "\\.csv$", "(?m)^\\w+,\\K[^,]+", "sample text", "\",\n" },
};

static gboolean
translate_match (const GMatchInfo *match, GString *result, gpointer data)
{
  const WordRule *rule = data;
  g_autofree char *english = g_match_info_fetch (match, 0);
  const char *translation = g_dpgettext2 (GETTEXT_PACKAGE, rule->context, english);

  g_string_append (result, strpbrk (translation, rule->reserved) ? english : translation);
  return FALSE;
}

GBytes *
piena_sample_translate_words (GFile *file, GBytes *bytes)
{
  g_autofree char *name = g_file_get_basename (file);
  GBytes *result = g_bytes_ref (bytes);

  for (guint i = 0; i < G_N_ELEMENTS (rules); i++)
    {
      if (!g_regex_match_simple (rules[i].files, name, G_REGEX_RAW, 0))
        continue;

      g_autoptr (GRegex) words = g_regex_new (rules[i].words, G_REGEX_RAW, 0, NULL);
      g_autoptr (GBytes) old = result;
      char *text = g_regex_replace_eval (words, g_bytes_get_data (old, NULL), (gssize) g_bytes_get_size (old),
                                         0, 0, translate_match, (gpointer) &rules[i], NULL);
      result = g_bytes_new_take (text, strlen (text));
    }
  return result;
}
