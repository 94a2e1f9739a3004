#include "merge/patch.h"

#include "formats/native/record.h"
#include "merge/json-pairing.h"

static gboolean patch_value (GString *out, const char *name, PienaTextSpan value, const char *list,
                             char *const *path, const PienaFieldChange *change);

static int
find_item (const GArray *items, const char *list, const char *key)
{
  for (guint i = 0; i < items->len; i++)
    {
      const PienaJsonItem *item = &g_array_index (items, PienaJsonItem, i);
      g_autofree char *found = item->name ? g_strdup (item->name) : piena_item_dup_key (item->value, i, list);

      if (g_strcmp0 (found, key) == 0)
        return (int) i;
    }
  return -1;
}

/* The position before which something goes that follows the key @after; the end if that is not there. */
static guint
find_gap (const GArray *items, const char *list, const char *after)
{
  int position = after ? find_item (items, list, after) : -1;

  return position >= 0 || (after && !*after) ? (guint) (position + 1) : items->len;
}

static gboolean
patch_items (GString *out, PienaTextSpan value, const char *list, char *const *path,
             const PienaFieldChange *change)
{
  /* A list that was left out is told from an object by the place that its item had. */
  gboolean is_list = value.start ? piena_text_is (value, '[') : change->after && !path[1];
  gboolean moves = is_list && g_strcmp0 (path[1], PIENA_AFTER) == 0, good = TRUE;
  g_autoptr (GArray) items = piena_text_list (value);
  g_autofree char *after = moves ? piena_text_dup_string (piena_text_of (change->other)) : NULL;
  int position = find_item (items, list, path[0]);
  PienaTextSpan old = position >= 0 ? g_array_index (items, PienaJsonItem, position).value : PIENA_ABSENT;
  guint gap = position >= 0 && !moves ? (guint) position : find_gap (items, list, after ?: change->after);

  if (is_list && path[1] && position < 0)
    return FALSE;
  g_string_append_c (out, is_list ? '[' : '{');
  for (guint i = 0; i <= items->len; i++)
    {
      if (i == gap && moves)
        piena_text_put (out, NULL, old);
      else if (i == gap)
        good = patch_value (out, is_list ? NULL : path[0], old, path[0], path + 1, change);
      if (i < items->len && (int) i != position)
        piena_text_put (out, g_array_index (items, PienaJsonItem, i).name,
                        g_array_index (items, PienaJsonItem, i).value);
    }
  g_string_append_c (out, is_list ? ']' : '}');
  return good;
}

/* @name is that of the member to write, and @list the key that led to @value. */
static gboolean
patch_value (GString *out, const char *name, PienaTextSpan value, const char *list, char *const *path,
             const PienaFieldChange *change)
{
  PienaTextSpan other = piena_text_of (change->other);

  if ((!*path && !change->is_cells) || (!value.start && !other.start))
    {
      piena_text_put (out, name, other);
      return TRUE;
    }
  piena_text_begin (out, name);
  if (*path)
    return patch_items (out, value, list, path, change);
  if (!piena_text_is_rows (value) || !piena_text_is_rows (other))
    return FALSE;
  piena_rows_overlay (value, other, out);
  return TRUE;
}

static char *
patch_root (PienaTextSpan text, const PienaFieldChange *change)
{
  GString *out = g_string_new (NULL);

  return g_string_free (out, !change->path[0] || !patch_items (out, text, NULL, change->path, change));
}

char *
piena_patch_text (PienaTextSpan text, const PienaFieldChange *change)
{
  g_autoptr (GArray) images = piena_text_list (piena_text_of (change->images));
  char *patched = patch_root (text, change);

  for (guint i = 0; patched && i < images->len && g_array_index (images, PienaJsonItem, i).name; i++)
    {
      const PienaJsonItem *image = &g_array_index (images, PienaJsonItem, i);
      g_autofree char *before = patched, *data = piena_text_dup (image->value);
      char *path[] = { (char *) PIENA_EMBEDDED_IMAGES, image->name, NULL };

      patched = patch_root (piena_text_of (before), &(PienaFieldChange){ .path = path, .other = data });
    }
  return patched;
}
