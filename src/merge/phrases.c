#include "merge/phrases.h"

#include "formats/native/members.h"
#include "merge/flat-map.h"
#include "model/words.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MAX_VALUE_LENGTH 48 /* characters */
#define WALK_LETTERS ".xovhg"

static const PienaElement *
find_element (PienaMap *map, const char *reference)
{
  gsize length = reference ? strspn (reference, "abcdefghijklmnopqrstuvwxyz") : 0;
  g_autofree char *key = g_strndup (reference, length);
  PienaPalette *palette = map && length ? piena_map_find_palette (map, key) : NULL;

  return palette && g_ascii_isdigit (reference[length])
             ? piena_palette_lookup (palette, (guint) g_ascii_strtoull (reference + length, NULL, 10))
             : NULL;
}

static char *
dup_element_name (PienaMap *map, const char *reference)
{
  const PienaElement *element = find_element (map, reference);
  g_autofree char *label = element ? piena_element_dup_label (element) : NULL;

  if (!label)
    return g_strdup (reference);
  /* Translators: the name of an element. */
  return strchr (reference, ':') ? g_strdup_printf (_ ("%s, flipped"), label) : g_steal_pointer (&label);
}

static char *
dup_cell_name (PienaMap *map, gboolean is_level, const char *cell, gboolean by_kind)
{
  const PienaElement *element = find_element (map, cell);
  const char *walk = cell && !cell[1] ? strchr (WALK_LETTERS, cell[0]) : NULL;

  if (is_level)
    return g_strdup_printf (_ ("level %d"), (int) g_ascii_strtoll (cell ?: "0", NULL, 10));
  if (!cell)
    return g_strdup (C_ ("cell", "empty"));
  if (walk)
    return g_strdup (piena_walk_label (walk - WALK_LETTERS));
  return by_kind && element && element->kind && *element->kind
             ? g_strdup (piena_translate_kind (element->kind))
             : dup_element_name (map, cell);
}

/* Tiles of a sheet often have only numbers, which would give a line for each pair of them. */
static gboolean
has_only_number (const PienaElement *element)
{
  if (element->name && *element->name)
    return !element->name[strspn (element->name, "0123456789")];
  return !element->image || !element->image->file || !piena_rect_is_empty (element->rect);
}

static void
replace_number (char **name, const PienaElement *element, gboolean by_kind, const char *words)
{
  if (!element || (by_kind && element->kind && *element->kind) || !has_only_number (element))
    return;
  g_free (*name);
  *name = g_strdup (words);
}

void
piena_name_cell_change (const PienaComparison *maps, gboolean are_levels, const char *old, const char *new,
                        char **from, char **to)
{
  const PienaElement *a = find_element (maps->old_map, old), *b = find_element (maps->new_map, new);
  gboolean by_kind = !a || !b || g_strcmp0 (a->kind, b->kind) != 0;

  *from = dup_cell_name (maps->old_map, are_levels, old, by_kind);
  *to = dup_cell_name (maps->new_map, are_levels, new, by_kind);
  replace_number (from, a, by_kind, _ ("a tile"));
  replace_number (to, b, by_kind, a ? _ ("another tile") : _ ("a tile"));
}

static const char *
get_last_key (const PienaFieldChange *change)
{
  return change->path[0] ? change->path[g_strv_length (change->path) - 1] : "";
}

static gboolean
is_property (const PienaFieldChange *change)
{
  return g_strv_contains ((const char *const *) change->path, "properties");
}

static char *
dup_layer_name (PienaMap *map, const char *id_text)
{
  guint id = (guint) g_ascii_strtoull (id_text, NULL, 10);
  PienaLayer *layer = map && id ? piena_map_get_layer (map, id) : NULL;

  if (!id)
    return g_strdup (_ ("no group"));
  return layer ? g_strdup_printf (_ ("“%s”"), piena_layer_get_info (layer)->name) : g_strdup (id_text);
}

static char *
dup_shortened (PienaTextSpan value)
{
  g_autoptr (GString) text = g_string_new (NULL);
  glong length = 0;

  for (const char *at = value.start; at < value.end; at = g_utf8_next_char (at))
    {
      if (length == MAX_VALUE_LENGTH)
        return g_strconcat (text->str, "…", NULL);
      if (g_ascii_isspace (*at) && text->len && text->str[text->len - 1] == ' ')
        continue;
      g_string_append_unichar (text, g_ascii_isspace (*at) ? ' ' : g_utf8_get_char (at));
      length++;
    }
  return g_strdup (text->str);
}

static char *
dup_value (const PienaFieldChange *change, const char *text, PienaMap *map)
{
  static const char *const elements[] = { "element", "walls", "floor", "roof", NULL };
  PienaTextSpan value = piena_text_of (text), inner = piena_text_get (value, "value");
  const char *key = is_property (change) ? "" : get_last_key (change);
  g_autofree char *string = piena_text_dup_string (inner.start ? inner : value);

  if (g_str_equal (key, PIENA_IN))
    return dup_layer_name (map, text);
  if (g_str_equal (key, "at") && piena_text_is (value, '['))
    {
      g_autofree char *pie = piena_text_dup (piena_text_get_nth (value, 0));
      g_autofree char *na = piena_text_dup (piena_text_get_nth (value, 1));

      return g_strdup_printf ("(%s, %s)", pie ?: "0", na ?: "0");
    }
  if (g_strv_contains (elements, key) && find_element (map, string))
    return dup_element_name (map, string);

  g_autofree char *brief = dup_shortened ((PienaTextSpan){ string, string + strlen (string) });
  return piena_text_is (inner.start ? inner : value, '"') ? g_strdup_printf (_ ("“%s”"), brief)
                                                          : g_steal_pointer (&brief);
}

char *
piena_field_change_describe_value (const PienaFieldChange *change, gboolean is_other, PienaMap *map)
{
  const char *text = is_other ? change->other : change->shown;

  if (change->is_cells)
    return g_strdup (is_other ? _ ("their cells") : _ ("my cells"));
  if (g_str_equal (get_last_key (change), PIENA_AFTER))
    return g_strdup (is_other ? _ ("their order") : _ ("my order"));
  if (!text)
    return g_strdup (change->field ? C_ ("value", "not set") : C_ ("thing", "removed"));
  return change->field || g_str_equal (get_last_key (change), PIENA_IN) ? dup_value (change, text, map)
                                                                        : g_strdup (C_ ("thing", "changed"));
}

/* What an object has where its file says nothing: the value that it inherits. NULL if there is none. */
static char *
dup_inherited (const PienaDifference *difference, PienaMap *map)
{
  const PienaObject *object = map ? piena_map_get_object (map, difference->object) : NULL;
  g_autoptr (PienaObject) resolved = object ? piena_map_resolve_object (map, object) : NULL;
  g_autofree char *text = resolved ? piena_native_print_object (resolved, map, NULL, &(PienaIo){ 0 }) : NULL;
  PienaTextSpan value = piena_text_of (text);

  for (guint i = 2; text && difference->change->path[i]; i++)
    value = piena_text_get (value, difference->change->path[i]);
  return piena_text_dup (value);
}

static char *
describe_resize (const PienaDifference *difference, const PienaComparison *maps)
{
  const PienaGrid *old = piena_map_get_grid (maps->old_map), *new = piena_map_get_grid (maps->new_map);

  return old->width == new->width && old->height == new->height
             ? NULL
             : g_strdup_printf (_ ("%s: resized from %d×%d to %d×%d"), difference->name, old->width,
                                old->height, new->width, new->height);
}

static char *
describe_field (const PienaDifference *difference, const PienaComparison *maps)
{
  const PienaFieldChange *change = difference->change;
  const char *name = difference->name, *key = is_property (change) ? "" : get_last_key (change);
  const char *field = change->field ?: get_last_key (change);
  g_autofree char *old = change->other ? g_strdup (change->other) : dup_inherited (difference, maps->old_map);
  g_autofree char *new = change->shown ? g_strdup (change->shown) : dup_inherited (difference, maps->new_map);
  g_autofree char *from = old ? dup_value (change, old, maps->old_map) : NULL;
  g_autofree char *to = new ? dup_value (change, new, maps->new_map) : NULL;
  char *resize =
      maps->new_map && g_str_equal (change->path[0], "grid") ? describe_resize (difference, maps) : NULL;

  if (resize)
    return resize;
  if (g_str_equal (key, PIENA_AFTER))
    return g_strdup_printf (_ ("%s: moved in the order"), name);
  if (from && to && (g_str_equal (key, PIENA_IN) || g_str_equal (field, "at")))
    return g_strdup_printf (_ ("%s: moved from %s to %s"), name, from, to);
  if (from && to)
    /* Translators: a thing, one of its members, and its old and new values: "chest: gold 10 to 50". */
    return g_strdup_printf (_ ("%s: %s %s to %s"), name, field, from, to);
  return to ? g_strdup_printf (_ ("%s: %s set to %s"), name, field, to)
            : g_strdup_printf (_ ("%s: %s was %s, and is no longer set"), name, field, from);
}

static char *
describe_item (const PienaDifference *difference, const PienaComparison *maps)
{
  gboolean is_added = difference->type == PIENA_DIFFERENCE_ADDED;
  PienaMap *map = is_added ? maps->new_map : maps->old_map;
  const PienaObject *object = map ? piena_map_get_object (map, difference->object) : NULL;
  const char *name = difference->name;

  if (difference->change->field)
    return g_strdup_printf (is_added ? _ ("%s: %s added") : _ ("%s: %s removed"), name,
                            difference->change->field);
  if (difference->layer)
    return g_strdup_printf (is_added ? _ ("%s: layer added") : _ ("%s: layer removed"), name);
  if (!object)
    return g_strdup_printf (is_added ? _ ("%s: added") : _ ("%s: removed"), name);
  return g_strdup_printf (is_added ? _ ("%s: added at (%d, %d)") : _ ("%s: removed from (%d, %d)"), name,
                          piena_object_get_cell (object).pie, piena_object_get_cell (object).na);
}

static char *
dup_name (const PienaDifference *difference, const PienaComparison *maps)
{
  PienaMap *map = difference->type == PIENA_DIFFERENCE_REMOVED && !difference->change->field ? maps->old_map
                                                                                             : maps->new_map;
  const PienaObject *object = map ? piena_map_get_object (map, difference->object) : NULL;
  const PienaElement *element = object ? piena_map_get_element (map, object->tile) : NULL;

  /* Without a name of its own, its id tells it from others like it. */
  if (object && !object->name && (element || object->class_name))
    {
      g_autofree char *label = piena_object_dup_label (object, element);

      return g_strdup_printf ("%s %u", label, object->id);
    }
  if (object)
    return piena_object_dup_label (object, element);
  if (difference->change->name)
    return g_strdup (difference->change->name);
  if (difference->type == PIENA_DIFFERENCE_CELLS)
    return g_strdup (_ ("Elevation"));
  return g_strdup (maps->new_map ? _ ("Map") : _ ("File"));
}

static char *
describe (const PienaDifference *difference, const PienaComparison *maps)
{
  switch (difference->type)
    {
    case PIENA_DIFFERENCE_CELLS:
      /* Translators: a layer, and what its cells were and are: "Ground: 14 cells, grass to road". */
      return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s: %lu cell, %s to %s",
                                           "%s: %lu cells, %s to %s", difference->n_cells),
                              difference->name, (unsigned long) difference->n_cells, difference->from,
                              difference->to);
    case PIENA_DIFFERENCE_CHANGED:
      return describe_field (difference, maps);
    case PIENA_DIFFERENCE_UNREACHABLE:
      return g_strdup_printf (_ ("“%s” can no longer be reached"), difference->name);
    case PIENA_DIFFERENCE_REACHABLE:
      return g_strdup_printf (_ ("“%s” can now be reached"), difference->name);
    default:
      return describe_item (difference, maps);
    }
}

void
piena_difference_find_words (PienaDifference *difference, const PienaComparison *maps)
{
  difference->name = dup_name (difference, maps);
  difference->text = describe (difference, maps);
  for (char *at = difference->text; *at; at++)
    *at = g_ascii_iscntrl (*at) ? ' ' : *at;
}
