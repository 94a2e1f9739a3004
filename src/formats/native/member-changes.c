#include "formats/native/member-changes.h"

#include "formats/json/reader.h"
#include "formats/tiled-extra.h"

#include <math.h>

#define TOLERANCE 1e-5 /* Tiled saves six digits */

/* The members whose own members are changed one by one. */
static const char *const nested[] = { "properties", "marks", PIENA_EXTRA_TILED, NULL };

JsonObject *
piena_changes_dup_part (JsonObject *owner, const char *name)
{
  JsonNode *node = owner ? json_object_get_member (owner, name) : NULL;

  return node && JSON_NODE_HOLDS_OBJECT (node) ? json_node_dup_object (node) : json_object_new ();
}

void
piena_changes_set_part (JsonObject *owner, const char *name, JsonObject *object)
{
  if (json_object_get_size (object))
    json_object_set_object_member (owner, name, json_object_ref (object));
  else
    json_object_remove_member (owner, name);
}

static gboolean
is_number (JsonNode *node)
{
  return piena_json_is (node, G_TYPE_INT64) || piena_json_is (node, G_TYPE_DOUBLE);
}

/* An absent member is like null. */
static gboolean
is_alike (JsonNode *a, JsonNode *b)
{
  if (!a || !b || JSON_NODE_HOLDS_NULL (a) || JSON_NODE_HOLDS_NULL (b))
    return (!a || JSON_NODE_HOLDS_NULL (a)) && (!b || JSON_NODE_HOLDS_NULL (b));
  if (is_number (a) && is_number (b)
      && (piena_json_is (a, G_TYPE_DOUBLE) || piena_json_is (b, G_TYPE_DOUBLE)))
    return fabs (json_node_get_double (a) - json_node_get_double (b))
           <= TOLERANCE * fabs (json_node_get_double (a));
  if (JSON_NODE_HOLDS_ARRAY (a) && JSON_NODE_HOLDS_ARRAY (b))
    {
      gboolean alike = piena_json_count (a) == piena_json_count (b);

      for (guint i = 0; alike && i < piena_json_count (a); i++)
        alike = is_alike (piena_json_item (a, i), piena_json_item (b, i));
      return alike;
    }
  if (!JSON_NODE_HOLDS_OBJECT (a) || !JSON_NODE_HOLDS_OBJECT (b))
    return json_node_equal (a, b);

  JsonObject *first = json_node_get_object (a), *second = json_node_get_object (b);
  g_autoptr (GList) names = json_object_get_members (first);
  for (const GList *name = names; name; name = name->next)
    if (!is_alike (json_object_get_member (first, name->data), json_object_get_member (second, name->data)))
      return FALSE;
  return json_object_get_size (first) == json_object_get_size (second);
}

static JsonObject *
find_changes (JsonObject *before, JsonObject *after, JsonObject *target, gboolean is_top)
{
  JsonObject *changes = json_object_new ();
  g_autoptr (GList) names = g_list_concat (json_object_get_members (after), json_object_get_members (before));

  for (const GList *at = names; at; at = at->next)
    {
      const char *name = at->data;
      JsonNode *old = json_object_get_member (before, name), *new = json_object_get_member (after, name);
      JsonNode *current = target ? json_object_get_member (target, name) : old;

      if (is_top && g_strv_contains (nested, name))
        {
          g_autoptr (JsonObject) inner_before = piena_changes_dup_part (before, name),
                                 inner_after = piena_changes_dup_part (after, name);
          g_autoptr (JsonObject) inner_target = target ? piena_changes_dup_part (target, name) : NULL;
          g_autoptr (JsonObject) inner = find_changes (inner_before, inner_after, inner_target, FALSE);

          piena_changes_set_part (changes, name, inner);
        }
      else if (!is_alike (old, new) && (old || !current) && !is_alike (new, current))
        json_object_set_member (changes, name, new ? json_node_copy (new) : json_node_new (JSON_NODE_NULL));
    }
  return changes;
}

static void
merge (JsonObject *target, JsonObject *changes, gboolean keep_nulls, gboolean is_top)
{
  g_autoptr (GList) names = json_object_get_members (changes);
  for (const GList *name = names; name; name = name->next)
    {
      JsonNode *value = json_object_get_member (changes, name->data);

      if (is_top && g_strv_contains (nested, name->data))
        {
          g_autoptr (JsonObject) inner = piena_changes_dup_part (target, name->data),
                                 added = piena_changes_dup_part (changes, name->data);

          merge (inner, added, keep_nulls, FALSE);
          piena_changes_set_part (target, name->data, inner);
        }
      else if (JSON_NODE_HOLDS_NULL (value) && !keep_nulls)
        json_object_remove_member (target, name->data);
      else
        json_object_set_member (target, name->data, json_node_copy (value));
    }
}

static JsonObject *
filter (JsonObject *changes, JsonObject *current, gboolean made, gboolean is_top)
{
  JsonObject *kept = json_object_new ();

  g_autoptr (GList) names = json_object_get_members (changes);
  for (const GList *name = names; name; name = name->next)
    {
      JsonNode *value = json_object_get_member (changes, name->data);

      if (is_top && g_strv_contains (nested, name->data))
        {
          g_autoptr (JsonObject) all = piena_changes_dup_part (changes, name->data),
                                 own = piena_changes_dup_part (current, name->data);
          g_autoptr (JsonObject) inner = filter (all, own, made, FALSE);

          piena_changes_set_part (kept, name->data, inner);
        }
      else if (is_alike (value, json_object_get_member (current, name->data)) == made)
        json_object_set_member (kept, name->data, json_node_copy (value));
    }
  return kept;
}

JsonObject *
piena_changes_find (JsonObject *before, JsonObject *after, JsonObject *target)
{
  return find_changes (before, after, target, TRUE);
}

void
piena_changes_merge (JsonObject *target, JsonObject *changes, gboolean keep_nulls)
{
  merge (target, changes, keep_nulls, TRUE);
}

JsonObject *
piena_changes_filter (JsonObject *changes, JsonObject *current, gboolean made)
{
  return filter (changes, current, made, TRUE);
}
