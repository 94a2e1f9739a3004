#include "formats/io.h"

#include "base/address.h"
#include "base/links.h"

#include <string.h>

/* G_DEFINE_QUARK keeps the quark in a variable that threads would race for. */
GQuark
piena_format_error_quark (void)
{
  return g_quark_from_static_string ("piena-format-error-quark");
}

void
piena_io_warn (const PienaIo *io, const char *format, ...)
{
  va_list arguments;

  if (!io->warnings)
    return;
  va_start (arguments, format);
  g_autofree char *sentence = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_autofree char *valid = g_utf8_make_valid (sentence, -1);

  if (io->warnings->len == 0 || !g_str_equal (valid, io->warnings->pdata[io->warnings->len - 1]))
    g_ptr_array_add (io->warnings, g_steal_pointer (&valid));
}

gboolean
piena_io_fail (const PienaIo *io, GError **error, PienaFormatError code, guint line, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_autofree char *valid = g_utf8_make_valid (cause, -1);
  g_autofree char *name = io->file ? g_file_get_parse_name (io->file) : NULL;
  if (name && line)
    g_set_error (error, PIENA_FORMAT_ERROR, code, "%s:%u: %s", name, line, valid);
  else if (name)
    g_set_error (error, PIENA_FORMAT_ERROR, code, "%s: %s", name, valid);
  else
    g_set_error_literal (error, PIENA_FORMAT_ERROR, code, valid);
  return FALSE;
}

static char *
fold_name (GFile *file)
{
  g_autofree char *name = g_file_get_basename (file);
  g_autofree char *valid = g_utf8_make_valid (name, -1);
  g_autofree char *composed = g_utf8_normalize (valid, -1, G_NORMALIZE_DEFAULT);

  return g_utf8_casefold (composed, -1);
}

/* The one existing file whose path is that of @file but for letter case, or NULL. */
static GFile *
match_case (GFile *file)
{
  if (g_file_query_exists (file, NULL))
    return g_object_ref (file);

  g_autoptr (GFile) parent = g_file_get_parent (file);
  g_autoptr (GFile) folder = parent ? match_case (parent) : NULL;
  g_autoptr (GFileEnumerator) children =
      folder ? g_file_enumerate_children (folder, G_FILE_ATTRIBUTE_STANDARD_NAME, 0, NULL, NULL) : NULL;
  if (!children)
    return NULL;

  g_autofree char *wanted = fold_name (file);
  g_autoptr (GFile) match = NULL;
  GFile *child;
  while (g_file_enumerator_iterate (children, NULL, &child, NULL, NULL) && child)
    {
      g_autofree char *name = fold_name (child);

      if (!g_str_equal (name, wanted))
        continue;
      if (match)
        return NULL;
      match = g_object_ref (child);
    }
  return g_steal_pointer (&match);
}

/* The existing file that @path names from @folder, or NULL. */
static GFile *
find_file (GFile *folder, const char *path)
{
  g_autoptr (GFile) literal = piena_file_resolve (folder, path);

  if (g_file_query_exists (literal, NULL))
    return g_steal_pointer (&literal);

  g_autofree char *slashed = g_strdelimit (g_strdup (path), "\\", '/');
  g_autoptr (GFile) file = piena_file_resolve (folder, slashed);
  return match_case (file);
}

/* A program that knew nothing of a link on the way to `io->file` wrote its paths from the link's place. */
static GFile *
find_from_link (const PienaIo *io, const char *path)
{
  g_autoptr (GFile) folder = io->file ? g_file_get_parent (io->file) : NULL;
  g_autoptr (GFile) file = folder ? g_file_resolve_relative_path (folder, path) : NULL;

  return file && g_file_query_exists (file, NULL) ? g_steal_pointer (&file) : NULL;
}

/* The local file that a "file:" URI names, or else an address. */
static GFile *
resolve_address (const char *text)
{
  g_autofree char *host = NULL;
  g_autofree char *path = g_filename_from_uri (text, &host, NULL);
  gboolean has_drive = path && g_ascii_isalpha (path[1]) && path[2] == ':';

  return path && !has_drive && (!host || g_ascii_strcasecmp (host, "localhost") == 0)
             ? g_file_new_for_path (path)
             : piena_address_new (text);
}

GFile *
piena_io_resolve (const PienaIo *io, const char *path)
{
  g_autoptr (GFile) folder =
      (io->file ? piena_file_dup_folder (io->file) : NULL) ?: g_file_new_for_path ("/");

  if (strlen (path) > PATH_MAX)
    return piena_path_is_address (path) ? piena_address_new (path)
                                        : g_file_resolve_relative_path (folder, path);
  if (piena_path_is_address (path))
    {
      g_autoptr (GFile) literal = piena_file_resolve (folder, path);

      return g_file_query_exists (literal, NULL) ? g_steal_pointer (&literal) : resolve_address (path);
    }

  g_autofree char *slashed = g_strdelimit (g_strdup (path), "\\", '/');
  return find_file (folder, path) ?: find_from_link (io, path) ?: piena_file_resolve (folder, slashed);
}

char *
piena_io_relative (const PienaIo *io, GFile *file)
{
  if (PIENA_IS_ADDRESS (file))
    return g_file_get_parse_name (file);

  g_autoptr (GFile) folder = io->file ? piena_file_dup_folder (io->file) : NULL;
  g_autofree char *path =
      (folder ? piena_file_dup_relative_path (folder, file) : NULL) ?: g_file_get_path (file);
  if (!path || (!io->file && !g_utf8_validate (path, -1, NULL)))
    return g_file_get_uri (file);
  return g_strconcat (piena_path_is_address (path) ? "./" : "", path, NULL);
}
