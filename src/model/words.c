#include "model/words.h"

#include <glib/gi18n.h>

/* Copies are called "starter-art", or "piena-sample" with the whole sample, and have a number if that is
 * taken. */
static gboolean
is_starter_art (GFile *file)
{
  g_autoptr (GFile) folder = file ? g_file_get_parent (file) : NULL;
  g_autofree char *name = folder ? g_file_get_basename (folder) : NULL;

  return name
         && (g_str_equal (name, "starter") || g_str_has_prefix (name, "starter-art")
             || g_str_has_prefix (name, "piena-sample"));
}

const char *
piena_translate_name (const char *name, GFile *file)
{
  const char *translation = name ? g_dpgettext2 (GETTEXT_PACKAGE, "starter art", name) : NULL;

  return translation != name && is_starter_art (file) ? translation : name;
}

const char *
piena_translate_kind (const char *kind)
{
  return kind ? g_dpgettext2 (GETTEXT_PACKAGE, "kind", kind) : NULL;
}

const char *
piena_walk_label (guint walk)
{
  static const char *const labels[] = {
    NULL,         N_ ("blocked"), N_ ("passable"), N_ ("passable, see-through"), N_ ("passable, hidden"),
    N_ ("ground")
  };

  return _ (labels[walk]);
}
