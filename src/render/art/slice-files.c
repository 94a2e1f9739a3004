#include "render/art/slice-files.h"

#include "render/art/decode.h"

#include <glib/gi18n-lib.h>

#define ATTRIBUTES "standard::name,standard::type,standard::is-hidden"

static void
clear_file (gpointer slice)
{
  g_object_unref (((PienaSliceFile *) slice)->file);
}

static int
compare_numbers (gconstpointer first, gconstpointer second)
{
  const gint64 *a = ((const PienaSliceFile *) first)->numbers,
               *b = ((const PienaSliceFile *) second)->numbers;
  int which = a[0] == b[0];

  return (a[which] > b[which]) - (a[which] < b[which]);
}

/* Returns @name without its last two numbers, which go to @numbers; NULL if it has none. */
static char *
split_name (const char *name, gint64 numbers[2])
{
  g_autofree char *lower = g_ascii_strdown (name, -1);
  g_autoptr (GString) rest = g_string_new (lower);
  gssize end = strrchr (lower, '.') - lower;

  numbers[0] = 0;
  for (int i = 1; i >= 0; i--)
    {
      while (end > 0 && !g_ascii_isdigit (lower[end - 1]))
        end--;

      gssize start = end;
      while (start > 0 && g_ascii_isdigit (lower[start - 1]))
        start--;
      if (start == end || end - start > 18)
        return i == 1 ? NULL : g_strdup (rest->str);
      numbers[i] = g_ascii_strtoll (lower + start, NULL, 10);
      g_string_insert_c (g_string_erase (rest, start, end - start), start, '/');
      end = start;
    }
  return g_strdup (rest->str);
}

/* Adds @file to the group of those that are named as it is. Returns the group, unowned, or NULL. */
static GArray *
add_to_group (GHashTable *groups, GFile *file, const char *name)
{
  PienaSliceFile slice = { 0 };
  g_autofree char *pattern = piena_file_is_picture (file) ? split_name (name, slice.numbers) : NULL;
  GArray *group = pattern ? g_hash_table_lookup (groups, pattern) : NULL;

  if (!pattern)
    return NULL;
  if (!group)
    {
      group = g_array_new (FALSE, FALSE, sizeof slice);
      g_array_set_clear_func (group, clear_file);
      g_hash_table_insert (groups, g_steal_pointer (&pattern), group);
    }
  slice.file = g_object_ref (file);
  return g_array_append_val (group, slice);
}

static GArray *
list_largest_group (GFile *folder, GError **error)
{
  g_autoptr (GFileEnumerator) children =
      g_file_enumerate_children (folder, ATTRIBUTES, G_FILE_QUERY_INFO_NONE, NULL, error);
  g_autoptr (GHashTable) groups =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref);
  GArray *largest = NULL;
  GFileInfo *info = NULL;
  GFile *child;

  if (!children)
    return NULL;
  while (g_file_enumerator_iterate (children, &info, &child, NULL, NULL) && info)
    {
      GArray *group =
          g_file_info_get_file_type (info) == G_FILE_TYPE_REGULAR && !g_file_info_get_is_hidden (info)
              ? add_to_group (groups, child, g_file_info_get_name (info))
              : NULL;

      if (group && (!largest || group->len > largest->len))
        largest = group;
      if (largest && largest->len > PIENA_MAX_SLICE_FILES)
        {
          g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, _ ("It has more than %d slices."),
                       PIENA_MAX_SLICE_FILES);
          return NULL;
        }
    }
  if (!largest)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("It holds no numbered slices."));
  return largest ? g_array_ref (largest) : NULL;
}

/* The numbers may count slices or pixels, so they rise by any step, as long as it is always the same. Returns
 * the position of the first file that is not the one to expect, or their count. */
static guint
find_gap (const GArray *files, guint per_line)
{
  const PienaSliceFile *all = (const PienaSliceFile *) files->data;
  gint64 steps[2] = { G_MAXINT64, G_MAXINT64 };

  for (guint i = 1; i < files->len; i++)
    {
      int which = all[i].numbers[0] == all[i - 1].numbers[0];

      steps[which] = CLAMP (all[i].numbers[which] - all[i - 1].numbers[which], 1, steps[which]);
    }
  for (guint i = 1; i < files->len; i++)
    {
      const gint64 *own = all[i].numbers, *before = all[i - 1].numbers;

      if (i % per_line ? own[0] != before[0] || own[1] - before[1] != steps[1]
                       : own[0] - before[0] != steps[0] || own[1] != all[0].numbers[1])
        return i;
    }
  return files->len;
}

GArray *
piena_slice_files_list (GFile *folder, int *per_line, GError **error)
{
  g_autoptr (GArray) files = list_largest_group (folder, error);
  guint longest = 1;

  if (!files)
    return NULL;
  g_array_sort (files, compare_numbers);

  PienaSliceFile *all = (PienaSliceFile *) files->data;
  for (guint i = 1, run = 1; i < files->len; i++)
    {
      run = all[i].numbers[0] == all[i - 1].numbers[0] ? run + 1 : 1;
      longest = MAX (longest, run);
    }

  guint gap = find_gap (files, longest);
  if (gap < files->len || files->len % longest)
    {
      g_autofree char *name = g_file_get_basename (all[gap - 1].file),
                      *shown = g_filename_display_name (name);

      g_set_error (error, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT, _ ("A slice is missing next to “%s”."),
                   shown);
      return NULL;
    }
  for (guint i = 0; i < files->len; i++)
    {
      g_autoptr (PienaImage) image = piena_image_new (all[i].file);
      PienaPoint size = piena_image_measure (image);

      all[i].width = (int) size.x;
      all[i].height = (int) size.y;
    }
  *per_line = longest < files->len ? (int) longest : 0;
  return g_steal_pointer (&files);
}

GArray *
piena_slice_files_place (const GArray *files, const PienaSliceOrder *order, PienaRect *whole, GError **error)
{
  const PienaSliceFile *all = (const PienaSliceFile *) files->data;
  g_autoptr (GArray) places = g_array_sized_new (FALSE, TRUE, sizeof (PienaRect), files->len);
  PienaRect *rects = (PienaRect *) g_array_set_size (places, files->len)->data;
  guint per_line = order->per_line;

  *whole = (PienaRect){ 0 };
  for (guint i = 0; i < files->len; i++)
    {
      const PienaRect *before = i % per_line ? &rects[i - 1] : NULL,
                      *beside = i >= per_line ? &rects[i - per_line] : NULL;
      const PienaRect *left = order->by_columns ? beside : before,
                      *above = order->by_columns ? before : beside;

      rects[i] = PIENA_RECT (left ? left->x + left->width : 0, above ? above->y + above->height : 0,
                             all[i].width, all[i].height);
      if (piena_rect_is_empty (rects[i]) || (left && left->height != all[i].height)
          || (above && above->width != all[i].width) || (i + 1 == files->len && files->len % per_line)
          || MAX (MAX (rects[i].x, rects[i].y), MAX (all[i].width, all[i].height)) > PIENA_MAX_PICTURE_SIDE)
        {
          g_autofree char *name = g_file_get_basename (all[i].file), *shown = g_filename_display_name (name);

          g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                       _ ("The slice “%s”, of %d × %d pixels, does not fit its neighbours."), shown,
                       all[i].width, all[i].height);
          return NULL;
        }
      *whole = piena_rect_union (*whole, rects[i]);
    }
  if (order->width > 0)
    *whole = PIENA_RECT (0, 0, order->width, order->height);
  for (guint i = 0; i < files->len; i++)
    {
      if (order->from_right)
        rects[i].x = whole->width - rects[i].x - rects[i].width;
      if (order->from_bottom)
        rects[i].y = whole->height - rects[i].y - rects[i].height;
    }
  return g_steal_pointer (&places);
}
