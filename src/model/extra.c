#include "model/extra.h"

void
piena_extra_set (GVariant **extra, const char *key, GVariant *value)
{
  g_autoptr (GVariant) old = g_steal_pointer (extra);
  GVariantBuilder members = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE_VARDICT);

  for (gsize i = 0; old && i < g_variant_n_children (old); i++)
    {
      g_autoptr (GVariant) member = g_variant_get_child_value (old, i);
      const char *name;

      g_variant_get_child (member, 0, "&s", &name);
      if (!g_str_equal (name, key))
        g_variant_builder_add_value (&members, member);
    }
  if (value)
    g_variant_builder_add (&members, "{sv}", key, value);
  *extra = g_variant_ref_sink (g_variant_builder_end (&members));
  if (g_variant_n_children (*extra) == 0)
    g_clear_pointer (extra, g_variant_unref);
}
