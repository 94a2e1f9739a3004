#include "formats/tiled-extra.h"

#include <string.h>

static const PienaIo no_file = { 0 };

GVariant *
piena_extra_dup_record (GVariant *extra, const char *name)
{
  return extra ? g_variant_lookup_value (extra, name, G_VARIANT_TYPE_VARDICT) : NULL;
}

/* The name of the member that holds a path in @record, which is itself called @name. */
static const char *
find_path_member (GVariant *record, const char *name)
{
  const char *type = "";

  g_variant_lookup (record, "type", "&s", &type);
  return g_str_equal (name, "export")    ? "target"
         : g_str_equal (name, "objects") ? "template"
         : g_str_equal (type, "file")    ? "value"
                                         : NULL;
}

static GVariant *
rebase_path (GVariant *value, const PienaIo *from, const PienaIo *to)
{
  if (!g_variant_is_of_type (value, G_VARIANT_TYPE_STRING) || !*g_variant_get_string (value, NULL))
    return g_variant_ref (value);

  g_autoptr (GFile) file = piena_io_resolve (from, g_variant_get_string (value, NULL));
  g_autofree char *path = piena_io_relative (to, file);
  return g_variant_ref_sink (g_variant_new_take_string (
      g_utf8_validate (path, -1, NULL) ? g_steal_pointer (&path) : g_file_get_uri (file)));
}

/* The items of an array count as having its @name. */
static GVariant *
rebase (GVariant *value, const char *name, const PienaIo *from, const PienaIo *to)
{
  gboolean is_record = g_variant_is_of_type (value, G_VARIANT_TYPE_VARDICT);

  if (!is_record && !g_variant_is_of_type (value, G_VARIANT_TYPE ("av")))
    return g_variant_ref (value);

  const char *path_member = is_record ? find_path_member (value, name) : NULL;
  GVariantBuilder builder;
  g_variant_builder_init (&builder, g_variant_get_type (value));
  for (gsize i = 0; i < g_variant_n_children (value); i++)
    {
      g_autoptr (GVariant) child = NULL;
      g_autofree char *key = NULL;

      if (is_record)
        g_variant_get_child (value, i, "{sv}", &key, &child);
      else
        g_variant_get_child (value, i, "v", &child);

      g_autoptr (GVariant) moved = path_member && g_str_equal (key, path_member)
                                       ? rebase_path (child, from, to)
                                       : rebase (child, key ?: name, from, to);
      if (is_record)
        g_variant_builder_add (&builder, "{sv}", key, moved);
      else
        g_variant_builder_add (&builder, "v", moved);
    }
  return g_variant_ref_sink (g_variant_builder_end (&builder));
}

/* Few extras hold a path, and a map may have a million of them. */
static gboolean
may_hold_path (GVariant *tiled)
{
  static const char *const words[] = { "target", "template", "file" };
  gconstpointer data = g_variant_get_data (tiled);

  for (guint i = 0; data && i < G_N_ELEMENTS (words); i++)
    if (memmem (data, g_variant_get_size (tiled), words[i], strlen (words[i]) + 1))
      return TRUE;
  return FALSE;
}

GVariant *
piena_extra_rebase (GVariant *tiled, const PienaIo *from, const PienaIo *to)
{
  g_autoptr (GVariant) held = g_variant_ref_sink (tiled);

  return may_hold_path (held) ? rebase (held, "", from ?: &no_file, to ?: &no_file) : g_steal_pointer (&held);
}
