#include "formats/tiled/syntax/patch.h"

#include "formats/tiled/syntax/pairing.h"
#include "formats/tiled/syntax/patch-plan.h"
#include "formats/tiled/syntax/text-style.h"

#include <string.h>

typedef struct
{
  GString *out;
  PienaTextStyle *style;
  PienaMarkupVersions root;
  PienaMarkupVersions layer, sized; /* the innermost layer that is being patched, and that or its chunk */
  GHashTable *own_by_id,
      *old_by_id;      /* the layers and objects of the original and of `before`; made on demand */
  gboolean is_in_tile; /* where shapes have ids of their own */
} Patcher;

static void patch (Patcher *self, PienaMarkupVersions versions);

static gboolean
is_blank (PienaTextSpan span)
{
  span = piena_text_span_strip (span);
  return span.start == span.end;
}

static gboolean
has_children (const PienaMarkup *markup)
{
  return piena_markup_next_child (markup, &(PienaMarkup){ 0 });
}

/* A name for a layer or an object that is the same anywhere in the map; NULL for other things. */
static char *
dup_map_wide_key (const PienaMarkup *markup)
{
  gboolean is_object = (markup->is_item || markup->kind == PIENA_MARKUP_ELEMENT)
                       && piena_markup_is (markup, "object", "objects");
  PienaTextSpan id = is_object || piena_markup_is_layer (markup) ? piena_markup_find_value (markup, "id")
                                                                 : (PienaTextSpan){ 0 };

  return id.start ? g_strdup_printf ("%.*s %.*s", (int) (markup->name.end - markup->name.start),
                                     markup->name.start, (int) (id.end - id.start), id.start)
                  : NULL;
}

static void
index_by_id (GHashTable *index, const PienaMarkup *parent)
{
  for (PienaMarkup child = { 0 }; piena_markup_next_child (parent, &child);)
    {
      char *key = dup_map_wide_key (&child);

      if (key)
        g_hash_table_insert (index, key, g_memdup2 (&child, sizeof child));
      if (piena_markup_is_layer (&child) || piena_text_span_is (child.name, "layers")
          || (!child.is_item && piena_text_span_is (child.name, "objects")))
        index_by_id (index, &child);
    }
}

static const PienaMarkup *
find_by_id (GHashTable **index, const PienaMarkup *root, const char *key)
{
  if (!*index)
    index_by_id (*index = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free), root);
  return g_hash_table_lookup (*index, key);
}

/* Gives the lines from the position @begun on the indentation of that position in place of @old. In XML that
 * is only done between tags. */
static void
indent_anew (GString *out, gsize begun, PienaTextSpan old, gboolean is_xml)
{
  PienaTextSpan span = piena_text_get_indent (out->str, out->str + begun);
  g_autofree char *indent = g_strndup (span.start, span.end - span.start);
  g_autofree char *text = g_strdup (out->str + begun);
  gsize old_length = old.end - old.start;
  char last = '\0';

  g_string_truncate (out, begun);
  for (const char *at = text; *at;)
    {
      last = g_ascii_isspace (*at) ? last : *at;
      g_string_append_c (out, *at++);
      if (at[-1] == '\n' && strncmp (at, old.start, old_length) == 0
          && (!is_xml || (last == '>' && at[strspn (at, " \t")] == '<')))
        {
          g_string_append (out, indent);
          at += old_length;
        }
    }
}

/* A layer or an object that is new here may have come from elsewhere in the map, and keeps its text then. */
static void
append_new (gpointer data, const PienaMarkup *new)
{
  Patcher *self = data;
  gboolean is_tile = !self->is_in_tile && piena_markup_is (new, "tile", "tiles");
  g_autofree char *key = self->is_in_tile ? NULL : dup_map_wide_key (new);
  const PienaMarkup *own = key ? find_by_id (&self->own_by_id, self->root.original, key) : NULL;
  const PienaMarkup *old = own ? find_by_id (&self->old_by_id, self->root.before, key) : NULL;
  gsize begun = self->out->len;

  if (!old)
    {
      self->is_in_tile |= is_tile;
      piena_text_style_append (self->style, self->out, new);
      self->is_in_tile &= !is_tile;
      return;
    }
  patch (self, (PienaMarkupVersions){ own, old, new });
  indent_anew (self->out, begun, piena_text_get_indent (self->root.original->lead, own->start),
               own->kind == PIENA_MARKUP_ELEMENT);
}

static void
append_step (Patcher *self, PienaMarkupVersions versions)
{
  if (!versions.after)
    piena_append_between (self->out, versions.original->start, versions.original->end);
  else if (versions.original)
    patch (self, versions);
  else
    append_new (self, versions.after);
}

/* Returns where the original's attributes end. */
static const char *
patch_attributes (Patcher *self, PienaMarkupVersions element)
{
  g_autoptr (GArray) own = piena_markup_list_attributes (element.original);
  g_autoptr (GArray) old =
      element.before == element.original ? g_array_ref (own) : piena_markup_list_attributes (element.before);
  g_autoptr (GArray) new = piena_markup_list_attributes (element.after);
  g_autoptr (GArray) steps = piena_tiled_plan_patch (element.after, own, old, new);

  for (guint i = 0; i < steps->len; i++)
    {
      const PienaPatchStep *step = &g_array_index (steps, PienaPatchStep, i);

      if (step->is_removed)
        continue;
      if (step->versions.original)
        piena_append_between (self->out, step->versions.original->lead, step->versions.original->start);
      else
        g_string_append_c (self->out, ' ');
      append_step (self, step->versions);
    }
  return own->len ? g_array_index (own, PienaMarkup, own->len - 1).end : element.original->name.end;
}

/* The white space before @element, back to the last line break or comment. */
static const char *
find_own_space (const PienaMarkup *element)
{
  const char *at = element->start;

  while (at > element->lead && (at[-1] == ' ' || at[-1] == '\t'))
    at--;
  at -= at > element->lead && at[-1] == '\n';
  return at - (at > element->lead && at[-1] == '\r');
}

/* Appends the gap before the child at @position of the patched list, which was @child in the list @own or is
 * new. In JSON the gaps stay in their places, as the first has no comma. Returns FALSE if @own has none to
 * copy. */
static gboolean
copy_gap (GString *out, const GArray *own, const PienaMarkup *child, guint position)
{
  const PienaMarkup *first = own->len ? &g_array_index (own, PienaMarkup, 0) : NULL;

  if (first && first->kind == PIENA_MARKUP_ELEMENT)
    {
      piena_append_between (out, child ? child->lead : find_own_space (first),
                            child ? child->start : first->start);
      return TRUE;
    }
  if (position == 0)
    child = first;
  else if (!child || child == first)
    child = own->len > 1 ? first + 1 : NULL;
  if (child)
    piena_append_between (out, child->lead, child->start);
  return child != NULL;
}

/* @begun is where the parent begins in the output. */
static void
patch_children (Patcher *self, PienaMarkupVersions parent, gsize begun)
{
  g_autoptr (GArray) own = piena_markup_list_children (parent.original);
  g_autoptr (GArray) old = parent.before == parent.original
                               ? g_array_ref (own)
                               : piena_text_style_list_children (self->style, parent.before);
  g_autoptr (GArray) new = piena_text_style_list_children (self->style, parent.after);
  g_autoptr (GArray) steps = piena_tiled_plan_patch (parent.after, own, old, new);
  PienaTextSpan tail = { own->len ? g_array_index (own, PienaMarkup, own->len - 1).end
                                  : parent.original->inside.start,
                         parent.original->inside.end };
  gsize empty = self->out->len;
  guint count = 0;

  for (guint i = 0; i < steps->len; i++)
    {
      const PienaPatchStep *step = &g_array_index (steps, PienaPatchStep, i);
      const PienaMarkup *child = step->versions.original;

      /* The comments above an element outlive it. */
      if (step->is_removed && child->kind == PIENA_MARKUP_ELEMENT
          && !is_blank ((PienaTextSpan){ child->lead, child->start }))
        piena_append_between (self->out, child->lead, find_own_space (child));
      if (step->is_removed)
        continue;
      if (!copy_gap (self->out, own, child, count))
        piena_text_style_append_gap (self->style, self->out, begun, parent.after,
                                     count ? PIENA_GAP_BETWEEN : PIENA_GAP_FIRST);
      append_step (self, step->versions);
      count++;
    }

  /* An original without children may hold a comment, which stays, or a text that the children replace. */
  if (count > 0 && own->len == 0 && *piena_text_span_strip (tail).start != '<')
    tail.end = tail.start;
  if (count > 0 && own->len == 0 && is_blank (tail))
    piena_text_style_append_gap (self->style, self->out, begun, parent.after, PIENA_GAP_LAST);
  else if (self->out->len > empty || own->len == 0 || !is_blank (tail))
    piena_append_between (self->out, tail.start, tail.end);
}

/* Base64 keeps the white space around it, and its very text while the cells are the same. */
static void
patch_base64 (Patcher *self, PienaMarkupVersions data)
{
  PienaTextSpan own = data.original->inside, text = piena_text_span_strip (own);

  piena_append_between (self->out, own.start, text.start);
  if (piena_tiled_packs_same_cells (data, self->sized, self->layer))
    piena_append_between (self->out, text.start, text.end);
  else
    piena_text_style_append_text (self->style, self->out, piena_text_span_strip (data.after->inside), 0);
  piena_append_between (self->out, text.end, own.end);
}

static gboolean
holds_base64 (const PienaMarkup *markup)
{
  return (piena_markup_is (markup, "data", "data") || piena_markup_is (markup, "chunk", "data"))
         && (markup->kind == PIENA_MARKUP_ELEMENT || markup->kind == PIENA_MARKUP_SCALAR)
         && !is_blank (markup->inside) && !has_children (markup) && !piena_markup_lists_cells (markup);
}

static void
patch_inside (Patcher *self, PienaMarkupVersions versions, gsize begun)
{
  const PienaMarkup *own = versions.original, *old = versions.before, *new = versions.after;

  if (piena_text_span_equal (old->inside, new->inside))
    piena_append_between (self->out, own->inside.start, own->inside.end);
  else if (piena_markup_lists_cells (new))
    {
      if (!piena_markup_lists_cells (own) || !piena_tiled_patch_cell_list (self->out, versions))
        piena_text_style_append_cells (self->style, self->out, begun, new,
                                       piena_markup_lists_cells (own) ? own : NULL);
    }
  else if (self->layer.after && holds_base64 (new) && holds_base64 (own))
    patch_base64 (self, versions);
  else if (new->kind >= PIENA_MARKUP_ARRAY || has_children (new)
           || (has_children (old) && is_blank (new->inside)))
    patch_children (self, versions, begun);
  else
    piena_text_style_append_text (self->style, self->out, new->inside,
                                  own->kind == PIENA_MARKUP_ATTRIBUTE ? own->end[-1] : 0);
}

static void
patch_element (Patcher *self, PienaMarkupVersions element)
{
  const PienaMarkup *own = element.original;
  GString *out = self->out;
  gsize begun = out->len;

  /* A property's value is an attribute or the element's text, and Piena may choose otherwise. */
  if ((piena_text_span_is (own->name, "property") || piena_text_span_is (own->name, "item"))
      && !piena_markup_find_value (own, "value").start
             != !piena_markup_find_value (element.before, "value").start)
    element.before = own;
  piena_append_between (out, own->start, own->name.end);

  const char *attributes_end = patch_attributes (self, element);
  gboolean was_empty = piena_markup_is_empty_tag (own);
  gsize tag_end = out->len;
  piena_append_between (out, attributes_end, was_empty ? attributes_end : own->inside.start - 1);
  g_string_append_c (out, '>');

  gsize inside = out->len;
  patch_inside (self, element, begun);
  if (out->len == inside && was_empty)
    piena_append_between (g_string_truncate (out, tag_end), attributes_end, own->end);
  else if (was_empty)
    {
      g_string_append_printf (out, "</%.*s>", (int) (own->name.end - own->name.start), own->name.start);
      piena_append_between (out, own->inside.end + strlen ("/>"), own->end);
    }
  else if (out->len == inside && own->inside.start < own->inside.end)
    {
      piena_text_style_end_empty_tag (self->style, g_string_truncate (out, tag_end));
      piena_append_between (out, (const char *) memchr (own->inside.end, '>', own->end - own->inside.end) + 1,
                            own->end);
    }
  else
    piena_append_between (out, own->inside.end, own->end);
}

static void
patch (Patcher *self, PienaMarkupVersions versions)
{
  const PienaMarkup *own = versions.original, *old = versions.before, *new = versions.after;
  PienaMarkupVersions layer = self->layer, sized = self->sized;
  gboolean is_tile = !self->is_in_tile && piena_markup_is (new, "tile", "tiles");
  gsize begun = self->out->len;

  if (piena_text_span_equal ((PienaTextSpan){ old->start, old->end },
                             (PienaTextSpan){ new->start, new->end }))
    {
      piena_append_between (self->out, own->start, own->end);
      return;
    }
  if (own->kind != new->kind || old->kind != new->kind)
    {
      piena_text_style_append (self->style, self->out, new);
      return;
    }
  if (piena_markup_is_layer (new))
    self->layer = self->sized = versions;
  else if (piena_markup_is (new, "chunk", "chunks"))
    self->sized = versions;
  self->is_in_tile |= is_tile;
  if (own->kind == PIENA_MARKUP_ELEMENT)
    patch_element (self, versions);
  else
    {
      piena_append_between (self->out, own->start, own->inside.start);
      patch_inside (self, versions, begun);
      piena_append_between (self->out, own->inside.end, own->end);
    }
  self->is_in_tile &= !is_tile;
  self->layer = layer;
  self->sized = sized;
}

GBytes *
piena_tiled_patch (GBytes *original, GBytes *before, GBytes *after)
{
  PienaMarkup own, old, new;
  gsize size;
  const char *text = g_bytes_get_data (original, &size);

  if (g_bytes_equal (before, after))
    return g_bytes_ref (original);
  if (!piena_markup_get_root (original, &own) || !piena_markup_get_root (after, &new)
      || (before != original && !piena_markup_get_root (before, &old)))
    return NULL;

  Patcher self = { .out = g_string_sized_new (size),
                   .root = { &own, before == original ? &own : &old, &new } };
  self.style = piena_text_style_new (&own, append_new, &self);
  piena_append_between (self.out, text, own.start);
  patch (&self, self.root);
  piena_append_between (self.out, own.end, text + size);
  piena_text_style_free (self.style);
  g_clear_pointer (&self.own_by_id, g_hash_table_unref);
  g_clear_pointer (&self.old_by_id, g_hash_table_unref);
  return g_string_free_to_bytes (self.out);
}

gboolean
piena_tiled_says_the_same (GBytes *text, GBytes *printed)
{
  g_autoptr (GBytes) patched = piena_tiled_patch (text, text, printed);

  return patched && g_bytes_equal (patched, text);
}
