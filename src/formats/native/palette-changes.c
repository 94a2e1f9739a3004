#include "formats/native/palette-changes.h"

#include "formats/json/reader.h"
#include "formats/json/writer.h"
#include "formats/native/member-changes.h"
#include "formats/native/members.h"
#include "formats/tiled-extra.h"

#define INFO_KEY "palette"

/* Takes @text. NULL gives an empty object. */
static JsonObject *
parse (char *text)
{
  g_autofree char *taken = text;
  g_autoptr (JsonNode) root = taken ? json_from_string (taken, NULL) : NULL;

  return root && JSON_NODE_HOLDS_OBJECT (root) ? json_node_dup_object (root) : json_object_new ();
}

static JsonNode *
wrap (JsonObject *object)
{
  return json_node_init_object (json_node_alloc (), object);
}

static PienaIo
get_io (PienaPalette *palette)
{
  return (PienaIo){ .file = piena_palette_get_info (palette)->source };
}

static JsonObject *
print_element (PienaPalette *palette, const PienaElement *element)
{
  PienaIo io = get_io (palette);

  return parse (piena_native_print_element (element, NULL, &io));
}

static JsonObject *
print_info (PienaPalette *palette, const PienaPaletteInfo *info)
{
  PienaIo io = get_io (palette);
  PienaPaletteInfo part = *info;

  part.extra = NULL;
  return parse (
      piena_native_print_palette (&part, (const char *const[]){ "name", "stamps", "rule_sets", NULL }, &io));
}

/* The element that a key of the changes names, or NULL. */
static const PienaElement *
find_element (PienaPalette *palette, const char *key)
{
  guint64 id;

  return g_ascii_string_to_unsigned (key, 10, 0, PIENA_MAX_ELEMENT_ID, &id, NULL)
             ? piena_palette_lookup (palette, id)
             : NULL;
}

/* The members of what @key names in @palette, or NULL if that is not there. */
static JsonObject *
load (PienaPalette *palette, const char *key)
{
  const PienaElement *element = find_element (palette, key);

  if (g_str_equal (key, INFO_KEY))
    return print_info (palette, piena_palette_get_info (palette));
  return element ? print_element (palette, element) : NULL;
}

/* Replaces what @key names in @palette. Returns FALSE, and changes nothing, if @members are faulty. */
static gboolean
store (PienaPalette *palette, const char *key, JsonObject *members)
{
  g_autoptr (JsonNode) root = wrap (members);
  g_autofree char *text = json_to_string (root, FALSE);
  const PienaElement *old = find_element (palette, key);
  PienaIo io = get_io (palette);

  if (old)
    {
      g_autoptr (PienaElement) element = piena_element_new (old->id, NULL);

      if (!piena_native_parse_element (element, text, &io, NULL))
        return FALSE;
      piena_palette_put (palette, g_steal_pointer (&element));
      return TRUE;
    }

  g_autoptr (PienaPaletteInfo) read = piena_palette_info_copy (&(PienaPaletteInfo){ 0 });
  if (!piena_native_parse_palette (read, text, &io, NULL))
    return FALSE;
  PIENA_SWAP (piena_palette_get_info (palette)->properties, read->properties);
  PIENA_SWAP (piena_palette_get_info (palette)->terrain_sets, read->terrain_sets);
  return TRUE;
}

static JsonObject *
dup_noted (PienaPalette *palette)
{
  g_autoptr (GVariant) noted =
      piena_extra_dup_record (piena_palette_get_info (palette)->reference_extra, PIENA_ENTRY_CHANGES);
  g_autoptr (PienaJsonWriter) writer = piena_json_writer_new_compact ();

  piena_json_put_variant (writer, NULL, noted);
  return parse (noted ? piena_json_writer_steal_text (writer) : NULL);
}

static GVariant *
to_variant (JsonObject *noted)
{
  g_autoptr (JsonNode) root = wrap (noted);

  return piena_json_dup_extra (root, NULL);
}

static void
set_noted (PienaPalette *palette, JsonObject *noted)
{
  g_autoptr (GVariant) changes = to_variant (noted);

  piena_extra_set (&piena_palette_get_info (palette)->reference_extra, PIENA_ENTRY_CHANGES, changes);
}

/* While its file is missing, a palette consists of the copies that were changed. */
static void
change (PienaPalette *palette, const char *key, JsonObject *before, JsonObject *after)
{
  const PienaPaletteInfo *info = piena_palette_get_info (palette);
  g_autoptr (JsonObject) target = load (palette, key);
  g_autoptr (JsonObject) changes = piena_changes_find (before, after, info->missing ? NULL : target);

  if (json_object_get_size (changes) == 0 || (!target && !info->missing))
    return;
  if (target)
    piena_changes_merge (target, changes, FALSE);
  if ((target && !store (palette, key, target)) || !info->source)
    return;

  g_autoptr (JsonObject) noted = dup_noted (palette), earlier = piena_changes_dup_part (noted, key);
  piena_changes_merge (earlier, changes, TRUE);
  piena_changes_set_part (noted, key, earlier);
  set_noted (palette, noted);
}

gboolean
piena_palette_change_element (PienaPalette *palette, const PienaElement *before, const PienaElement *after)
{
  g_autoptr (JsonObject) old = print_element (palette, before), new = print_element (palette, after);
  g_autoptr (JsonObject) wanted = piena_changes_find (old, new, NULL);
  g_autofree char *key = g_strdup_printf ("%u", after->id);

  if (json_object_get_size (wanted) == 0)
    return TRUE;
  change (palette, key, old, new);

  g_autoptr (JsonObject) result = load (palette, key);
  g_autoptr (JsonObject) left = result ? piena_changes_filter (wanted, result, FALSE) : NULL;
  return !left || json_object_get_size (left) == 0;
}

void
piena_palette_change_info (PienaPalette *palette, const PienaPaletteInfo *before,
                           const PienaPaletteInfo *after)
{
  g_autoptr (JsonObject) old = print_info (palette, before), new = print_info (palette, after);

  change (palette, INFO_KEY, old, new);
}

void
piena_palette_apply_changes (PienaPalette *palette, PienaRenumberFunc renumber, gconstpointer data)
{
  g_autoptr (JsonObject) noted = dup_noted (palette), made = json_object_new ();

  g_autoptr (GList) names = json_object_get_members (noted);
  for (const GList *name = names; name; name = name->next)
    {
      guint64 id;
      g_autofree char *key = g_ascii_string_to_unsigned (name->data, 10, 0, PIENA_MAX_ELEMENT_ID, &id, NULL)
                                 ? g_strdup_printf ("%u", renumber (id, data))
                                 : g_strdup (name->data);
      g_autoptr (JsonObject) target = load (palette, key);

      if (!target)
        continue;

      g_autoptr (JsonObject) all = piena_changes_dup_part (noted, name->data),
                             changes = piena_changes_filter (all, target, FALSE);
      piena_changes_merge (target, changes, FALSE);
      if (json_object_get_size (changes) && store (palette, key, target))
        piena_changes_set_part (made, key, changes);
    }
  set_noted (palette, made);
}

GVariant *
piena_palette_dup_changes (PienaPalette *palette)
{
  g_autoptr (JsonObject) noted = dup_noted (palette), kept = json_object_new ();

  if (piena_palette_get_info (palette)->missing)
    return to_variant (noted);
  g_autoptr (GList) names = json_object_get_members (noted);
  for (const GList *name = names; name; name = name->next)
    {
      g_autoptr (JsonObject) current = load (palette, name->data),
                             all = piena_changes_dup_part (noted, name->data);
      g_autoptr (JsonObject) changes =
          current ? piena_changes_filter (all, current, TRUE) : json_object_new ();

      piena_changes_set_part (kept, name->data, changes);
    }
  return to_variant (kept);
}
