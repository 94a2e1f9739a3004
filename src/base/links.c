#include "base/links.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_LINKS 40 /* in one path, as in Linux */

static GFile *resolve (GFile *folder, const char *path, int *n_links);

static GFile *
follow_links (GFile *start, int *n_links)
{
  GFile *file = g_object_ref (start);

  while (g_file_is_native (file) && *n_links < MAX_LINKS)
    {
      g_autofree char *target = g_file_read_link (g_file_peek_path (file), NULL);
      if (!target)
        break;

      g_autoptr (GFile) link = file, folder = g_file_get_parent (link);
      ++*n_links;
      file = resolve (folder, target, n_links);
    }
  return file;
}

static GFile *
resolve (GFile *folder, const char *path, int *n_links)
{
  g_autoptr (GFile) place = g_object_ref (folder);

  for (const char *dots = path; (dots = strstr (dots, ".."));)
    {
      gboolean is_name = (dots == path || dots[-1] == '/') && (dots[2] == '/' || !dots[2]);

      if (!is_name)
        {
          dots++;
          continue;
        }

      g_autofree char *before = g_strndup (path, dots - path);
      g_autoptr (GFile) inner = *before ? g_file_resolve_relative_path (place, before) : g_object_ref (place);
      g_autoptr (GFile) real = follow_links (inner, n_links), parent = g_file_get_parent (real);

      g_set_object (&place, (parent ?: real));
      path = dots = dots + 2 + strspn (dots + 2, "/");
    }
  return *path ? g_file_resolve_relative_path (place, path) : g_steal_pointer (&place);
}

GFile *
piena_file_follow_links (GFile *file)
{
  return follow_links (file, &(int){ 0 });
}

GFile *
piena_file_dup_folder (GFile *file)
{
  g_autoptr (GFile) real = piena_file_follow_links (file);

  return g_file_get_parent (real);
}

GFile *
piena_file_resolve (GFile *folder, const char *path)
{
  return resolve (folder, path, &(int){ 0 });
}

static char *
dup_path_within (GFile *folder, GFile *file)
{
  return g_file_equal (folder, file) ? g_strdup (".") : g_file_get_relative_path (folder, file);
}

/* The same, if the path of @file passes through @folder under another name. */
static char *
dup_path_within_alias (GFile *folder, GFile *file)
{
  GStatBuf wanted, found;

  if (!g_file_is_native (folder) || !g_file_is_native (file) || g_stat (g_file_peek_path (folder), &wanted))
    return NULL;
  for (GFile *next = g_object_ref (file); next;)
    {
      g_autoptr (GFile) place = next;

      if (g_stat (g_file_peek_path (place), &found) == 0 && found.st_dev == wanted.st_dev
          && found.st_ino == wanted.st_ino)
        return dup_path_within (place, file);
      next = g_file_get_parent (place);
    }
  return NULL;
}

char *
piena_file_dup_relative_path (GFile *folder, GFile *file)
{
  g_autoptr (GString) upwards = g_string_new (NULL);

  for (GFile *next = g_object_ref (folder); next; g_string_append (upwards, "../"))
    {
      g_autoptr (GFile) place = next;
      g_autofree char *below = dup_path_within (place, file) ?: dup_path_within_alias (place, file);

      if (below)
        return g_strconcat (upwards->str, below, NULL);
      next = upwards->len < PATH_MAX ? piena_file_dup_folder (place) : NULL;
    }
  return NULL;
}

GFile *
piena_file_new_for_argument (const char *path)
{
  g_autoptr (GFile) here = g_file_new_for_path (".");

  return piena_file_resolve (here, path);
}

GFile *
piena_file_dup_real (GFile *file)
{
  if (!g_file_is_native (file))
    return g_object_ref (file);

  g_autofree char *real = realpath (g_file_peek_path (file), NULL);
  g_autoptr (GFile) folder = real ? NULL : g_file_get_parent (file);
  if (!folder)
    return real ? g_file_new_for_path (real) : g_object_ref (file);

  g_autoptr (GFile) real_folder = piena_file_dup_real (folder);
  g_autofree char *name = g_file_get_basename (file);
  return g_file_get_child (real_folder, name);
}

gboolean
piena_file_is_same (GFile *a, GFile *b)
{
  if (g_file_equal (a, b))
    return TRUE;
  if (!g_file_is_native (a) || !g_file_is_native (b))
    return FALSE;

  g_autofree char *first = realpath (g_file_peek_path (a), NULL);
  g_autofree char *second = realpath (g_file_peek_path (b), NULL);
  return first && second && g_str_equal (first, second);
}
