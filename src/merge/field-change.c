#include "merge/field-change.h"

#include "formats/json/writer.h"

#include <string.h>

GPtrArray *
piena_field_changes_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) piena_field_change_free);
}

void
piena_field_change_free (PienaFieldChange *change)
{
  g_strfreev (change->path);
  g_free (change->name);
  g_free (change->field);
  g_free (change->shown);
  g_free (change->other);
  g_free (change->after);
  g_free (change->images);
  g_free (change);
}

void
piena_field_change_keep_images (PienaFieldChange *change, PienaTextSpan images)
{
  if (!change->other || !images.start
      || !(strstr (change->other, "embedded_image")
           || g_strv_contains ((const char *const *) change->path, "embedded_image")))
    return;

  g_autoptr (GArray) all = piena_text_list (images);
  GString *kept = g_string_new ("{");
  for (guint i = 0; i < all->len; i++)
    {
      const PienaJsonItem *image = &g_array_index (all, PienaJsonItem, i);

      if (strstr (change->other, image->name))
        piena_text_put (kept, image->name, image->value);
    }
  change->images = g_string_free (g_string_append_c (kept, '}'), FALSE);
}

static void
put_string (GString *out, const char *name, const char *string)
{
  g_autofree char *quoted = string ? piena_text_quote (string) : NULL;

  piena_text_put (out, name, piena_text_of (quoted));
}

void
piena_field_change_print (const PienaFieldChange *change, GString *out)
{
  piena_text_begin (out, NULL);
  g_string_append (out, "{\"path\":[");
  for (char **key = change->path; *key; key++)
    put_string (out, NULL, *key);
  g_string_append_c (out, ']');
  put_string (out, "name", change->name);
  put_string (out, "field", change->field);
  piena_text_put (out, "ours", piena_text_of (change->shown));
  piena_text_put (out, "theirs", piena_text_of (change->other));
  put_string (out, "after", change->after);
  piena_text_put (out, "cells", piena_text_of (change->is_cells ? "true" : NULL));
  piena_text_put (out, "images", piena_text_of (change->images));
  g_string_append_c (out, '}');
}

PienaFieldChange *
piena_field_change_new_from_record (GVariant *record)
{
  g_autoptr (PienaJsonWriter) json = piena_json_writer_new ();

  piena_json_put_variant (json, NULL, record);

  g_autofree char *printed = piena_json_writer_steal_text (json);
  PienaTextSpan text = piena_text_of (printed);
  g_autoptr (GArray) keys = piena_text_list (piena_text_get (text, "path"));
  PienaFieldChange *change = g_new (PienaFieldChange, 1);
  *change = (PienaFieldChange){
    .path = g_new0 (char *, keys->len + 1),
    .name = piena_text_dup_string (piena_text_get (text, "name")),
    .field = piena_text_dup_string (piena_text_get (text, "field")),
    .shown = piena_text_dup (piena_text_get (text, "ours")),
    .other = piena_text_dup (piena_text_get (text, "theirs")),
    .after = piena_text_dup_string (piena_text_get (text, "after")),
    .images = piena_text_dup (piena_text_get (text, "images")),
    .is_cells = piena_text_is (piena_text_get (text, "cells"), 't'),
  };
  for (guint i = 0; i < keys->len; i++)
    change->path[i] = piena_text_dup_string (g_array_index (keys, PienaJsonItem, i).value);
  return change;
}

PienaTrail
piena_trail_make (void)
{
  return (PienaTrail){ g_ptr_array_new (), g_array_new (FALSE, FALSE, sizeof (PienaTextSpan)) };
}

void
piena_trail_clear (PienaTrail *trail)
{
  g_clear_pointer (&trail->path, g_ptr_array_unref);
  g_clear_pointer (&trail->items, g_array_unref);
}

void
piena_trail_enter (PienaTrail *trail, const char *key, PienaTextSpan item)
{
  g_ptr_array_add (trail->path, (gpointer) key);
  g_array_append_val (trail->items, item);
}

void
piena_trail_leave (PienaTrail *trail)
{
  g_ptr_array_remove_index (trail->path, trail->path->len - 1);
  g_array_set_size (trail->items, trail->path->len);
}

static char *
dup_item_name (PienaTextSpan item, const char *key)
{
  static const char *const members[] = { "name", "source", "image" };

  for (guint i = 0; i < G_N_ELEMENTS (members); i++)
    {
      PienaTextSpan name = piena_text_get (item, members[i]);

      if (piena_text_is (name, '"') && name.end - name.start > 2)
        return piena_text_dup_string (name);
    }

  g_autofree char *class_name = piena_text_dup_string (piena_text_get (item, "class"));
  return class_name ? g_strconcat (class_name, " ", key, NULL) : g_strdup (key);
}

/* The first thing on the way gives the name, or an element in place of its palette. The rest is the field,
 * without the members that only hold others. */
static void
name_change (PienaFieldChange *change, const PienaTrail *trail)
{
  static const char *const holders[] = { "properties", "value",  "objects", "layers", "palettes", "elements",
                                         "classes",    "fields", "enums",   "tables", "rows",     NULL };
  g_autoptr (GString) field = g_string_new (NULL);

  for (guint i = 0; i < trail->path->len; i++)
    {
      PienaTextSpan item = g_array_index (trail->items, PienaTextSpan, i);
      const char *key = trail->path->pdata[i];
      g_autofree char *word = item.start ? dup_item_name (item, key) : g_strdup (key);

      if (piena_text_is (item, '{') && (!change->name || g_str_equal (trail->path->pdata[i - 1], "elements")))
        {
          PIENA_SWAP (change->name, word);
          g_string_truncate (field, 0);
        }
      else if (item.start || (key[0] != '@' && !g_strv_contains (holders, key)))
        g_string_append (g_string_append (field, field->len ? " " : ""), word);
    }
  change->field = field->len ? g_strdup (field->str) : NULL;
}

PienaFieldChange *
piena_trail_add_change (const PienaTrail *trail, PienaTextSpan shown, PienaTextSpan other, GPtrArray *changes)
{
  PienaFieldChange *change = g_new0 (PienaFieldChange, 1);

  change->path = g_new0 (char *, trail->path->len + 1);
  for (guint i = 0; i < trail->path->len; i++)
    change->path[i] = g_strdup (trail->path->pdata[i]);
  change->shown = piena_text_dup (shown);
  change->other = piena_text_dup (other);
  name_change (change, trail);
  g_ptr_array_add (changes, change);
  return change;
}

void
piena_trail_add_move (PienaTrail *trail, const char *shown, const char *other, GPtrArray *changes)
{
  g_autofree char *shown_text = piena_text_quote (shown), *other_text = piena_text_quote (other);

  piena_trail_enter (trail, PIENA_AFTER, PIENA_ABSENT);
  piena_trail_add_change (trail, piena_text_of (shown_text), piena_text_of (other_text), changes);
  piena_trail_leave (trail);
}
