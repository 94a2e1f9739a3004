#include "import/file-names.h"

#include <glib/gi18n-lib.h>
#include <string.h>

char *
piena_file_dup_title (GFile *file)
{
  g_autofree char *base = g_file_get_basename (file);
  g_autofree char *name = g_filename_display_name (base);
  char *dot = strrchr (name, '.'), first[7] = "";

  if (dot && dot > name)
    *dot = '\0';
  g_strdelimit (name, "_-", ' ');
  g_unichar_to_utf8 (g_unichar_totitle (g_utf8_get_char (name)), first);
  return g_strconcat (first, g_utf8_next_char (name), NULL);
}

/* @path as text, with each byte that is not UTF-8 as \xNN, so that two such names can be told apart. */
static char *
escape_path (const char *path)
{
  GString *text = g_string_new (NULL);
  const char *end;

  for (; !g_utf8_validate (path, -1, &end); path = end + 1)
    g_string_append_printf (text, "%.*s\\x%02X", (int) (end - path), path, (guchar) *end);
  return g_string_free (g_string_append (text, path), FALSE);
}

gboolean
piena_file_check_name (GFile *file, GFile *map_file, GError **error)
{
  const char *path = g_file_peek_path (file) ?: "", *map_path = map_file ? g_file_peek_path (map_file) : NULL;
  const char *rest = path; /* without the folders that also hold the map */

  for (gsize i = 0; map_path && path[i] && path[i] == map_path[i]; i++)
    if (path[i] == G_DIR_SEPARATOR)
      rest = path + i;
  if (g_utf8_validate (rest, -1, NULL))
    return TRUE;

  g_autofree char *name = g_file_get_basename (file), *shown = escape_path (path);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME,
               g_utf8_validate (name, -1, NULL)
                   ? _ ("“%s” is in a folder whose name is not valid UTF-8, so a map cannot refer to it. "
                        "Rename the folder, or unpack its archive again with the right encoding.")
                   : _ ("The name of “%s” is not valid UTF-8, so a map cannot refer to it. Rename the file, "
                        "or unpack its archive again with the right encoding."),
               shown);
  return FALSE;
}
