#include "formats/tiled/mapping/extras.h"

#include "formats/tiled-extra.h"

static GVariant *to_variant (const PienaNode *node);

/* XML can repeat an element where JSON has one member; the first counts. */
static GVariant *
record_to_variant (const PienaNode *node)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  GVariantBuilder builder;

  g_variant_builder_init (&builder, G_VARIANT_TYPE_VARDICT);
  PIENA_FOR_NODES (child, node)
    if (g_hash_table_add (seen, (gpointer) child->name) && !child->taken)
      g_variant_builder_add (&builder, "{sv}", child->name, to_variant (child));
  return g_variant_builder_end (&builder);
}

static GVariant *
to_variant (const PienaNode *node)
{
  GVariantBuilder builder;
  gint64 integer;

  switch (node->type)
    {
    case PIENA_NODE_NULL:
      return g_variant_new ("()");
    case PIENA_NODE_FLAG:
      return g_variant_new_boolean (node->number != 0);
    case PIENA_NODE_NUMBER:
      return piena_node_get_integer (node, &integer) ? g_variant_new_int64 (integer)
                                                     : g_variant_new_double (node->number);
    case PIENA_NODE_TEXT:
      return g_variant_new_string (node->text);
    case PIENA_NODE_ARRAY:
      g_variant_builder_init (&builder, G_VARIANT_TYPE ("av"));
      PIENA_FOR_NODES (child, node)
        g_variant_builder_add (&builder, "v", to_variant (child));
      return g_variant_builder_end (&builder);
    default:
      return record_to_variant (node);
    }
}

static PienaNode *
from_variant (PienaTree *tree, PienaNode *parent, const char *name, GVariant *value)
{
  gboolean is_record = g_variant_is_of_type (value, G_VARIANT_TYPE_VARDICT);

  switch (g_variant_classify (value))
    {
    case G_VARIANT_CLASS_BOOLEAN:
      return piena_tree_add_flag (tree, parent, name, g_variant_get_boolean (value));
    case G_VARIANT_CLASS_INT64:
      return piena_tree_add_integer (tree, parent, name, g_variant_get_int64 (value));
    case G_VARIANT_CLASS_DOUBLE:
      return piena_tree_add_number (tree, parent, name, g_variant_get_double (value));
    case G_VARIANT_CLASS_STRING:
      return piena_tree_add_text (tree, parent, name, g_variant_get_string (value, NULL));
    case G_VARIANT_CLASS_ARRAY:
      break;
    default:
      return piena_tree_add (tree, parent, name, PIENA_NODE_NULL);
    }

  PienaNode *node = piena_tree_add (tree, parent, name, is_record ? PIENA_NODE_RECORD : PIENA_NODE_ARRAY);
  for (gsize i = 0; i < g_variant_n_children (value); i++)
    {
      g_autoptr (GVariant) child = NULL;
      char *key = NULL;

      if (is_record)
        g_variant_get_child (value, i, "{sv}", &key, &child);
      else
        g_variant_get_child (value, i, "v", &child);
      from_variant (tree, node, key ? piena_tree_keep_text (tree, key) : NULL, child);
    }
  return node;
}

void
piena_tiled_keep_extras (PienaTree *tree, const PienaNode *node, GVariant **extra, gboolean always)
{
  PIENA_FOR_NODES (child, node)
    always |= !child->taken;
  if (!always)
    return;

  g_autoptr (GVariant) extras = piena_extra_rebase (to_variant (node), &tree->io, NULL);
  piena_extra_set (extra, PIENA_EXTRA_TILED, extras);
}

PienaNode *
piena_tiled_get_extras (PienaTree *tree, GVariant *extra)
{
  g_autoptr (GVariant) kept = piena_extra_dup_record (extra, PIENA_EXTRA_TILED);
  g_autoptr (GVariant) extras = kept ? piena_extra_rebase (kept, NULL, &tree->io) : NULL;

  return extras ? from_variant (tree, NULL, NULL, extras) : NULL;
}

void
piena_tiled_restore_extras (PienaNode *node, PienaNode *extras)
{
  for (PienaNode *child = piena_node_first (extras), *next; child; child = next)
    {
      next = child->next;
      if (!child->taken && !piena_node_find (node, child->name))
        piena_node_append (node, child);
    }
}

GVariant *
piena_tiled_strip_extras (GVariant *extra)
{
  GVariant *rest = piena_extra_ref (extra);

  piena_extra_set (&rest, PIENA_EXTRA_TILED, NULL);
  return rest;
}
