#include "formats/tiled/read/palette-builder.h"

#include "model/references.h"

PienaPaletteBuilder *
piena_palette_builder_new (PienaPalette *palette)
{
  PienaPaletteBuilder *self = g_new0 (PienaPaletteBuilder, 1);

  self->palette = g_object_ref (palette);
  self->moved_ids = g_hash_table_new (NULL, NULL);
  self->arrangements = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  return self;
}

void
piena_palette_builder_free (PienaPaletteBuilder *self)
{
  g_object_unref (self->palette);
  g_clear_pointer (&self->written, piena_palette_info_free);
  g_hash_table_unref (self->moved_ids);
  g_clear_pointer (&self->order, g_array_unref);
  g_ptr_array_unref (self->arrangements);
  g_free (self);
}

void
piena_palette_builder_move_id (PienaPaletteBuilder *self, guint written_id, guint id)
{
  if (id != written_id)
    g_hash_table_insert (self->moved_ids, GUINT_TO_POINTER (written_id), GUINT_TO_POINTER (id));
}

guint
piena_palette_builder_find_id (const PienaPaletteBuilder *self, guint written_id)
{
  gpointer id;

  return g_hash_table_lookup_extended (self->moved_ids, GUINT_TO_POINTER (written_id), NULL, &id)
             ? GPOINTER_TO_UINT (id)
             : written_id;
}

static PienaReferenceAction
update_reference (PienaReference *reference, gpointer self)
{
  PienaTile old = reference->tile;

  reference->tile =
      piena_tile_make (piena_tile_slot (old), piena_palette_builder_find_id (self, piena_tile_id (old)));
  return reference->tile != old ? PIENA_REFERENCE_CHANGE : PIENA_REFERENCE_KEEP;
}

void
piena_palette_builder_update_element (const PienaPaletteBuilder *self, PienaElement **element)
{
  PienaVisitor visitor = { PIENA_REFERENCE_ELEMENT, update_reference, (gpointer) self };
  g_autoptr (PienaElement) updated =
      g_hash_table_size (self->moved_ids)
          ? piena_element_rewrite_references (*element, self->palette, &visitor)
          : NULL;

  if (updated)
    g_set_object (element, updated);
}

/* The PienaElements in the order of piena_palette_builder_finish(), before any arrangement in Tiled. */
static GPtrArray *
list_elements (const PienaPaletteBuilder *self)
{
  PienaPalette *palette = self->palette;
  GPtrArray *elements = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GHashTable) listed = g_hash_table_new (NULL, NULL);
  guint n_noted = self->order ? self->order->len : 0;

  for (guint i = 0; i < n_noted + self->n_original + piena_palette_count (palette); i++)
    {
      PienaElement *element =
          i < n_noted ? piena_palette_lookup (
              palette, piena_palette_builder_find_id (self, g_array_index (self->order, guint, i)))
          : i < n_noted + self->n_original
              ? piena_palette_get_nth (palette, i - n_noted)
              : piena_palette_get_nth_by_id (palette, i - n_noted - self->n_original);

      if (element && g_hash_table_add (listed, element))
        g_ptr_array_add (elements, g_object_ref (element));
    }
  return elements;
}

/* The elements with @ids trade places until they come in that order. */
static void
arrange (PienaPalette *palette, GPtrArray *elements, const GArray *ids)
{
  g_autoptr (GHashTable) members = g_hash_table_new (NULL, NULL);
  guint next = 0;

  for (guint i = 0; i < ids->len; i++)
    g_hash_table_add (members, GUINT_TO_POINTER (g_array_index (ids, guint, i)));
  for (guint i = 0; i < elements->len; i++)
    if (g_hash_table_contains (members, GUINT_TO_POINTER (PIENA_ELEMENT (elements->pdata[i])->id)))
      g_set_object (&elements->pdata[i], piena_palette_lookup (palette, g_array_index (ids, guint, next++)));
}

void
piena_palette_builder_finish (PienaPaletteBuilder *self)
{
  PienaPalette *palette = self->palette;

  if (self->n_original == piena_palette_count (palette))
    return;

  g_autoptr (GPtrArray) elements = list_elements (self);
  guint first = 0;
  for (guint i = 0; i < self->arrangements->len; i++)
    arrange (palette, elements, self->arrangements->pdata[i]);
  while (first < elements->len && elements->pdata[first] == piena_palette_get_nth (palette, first))
    first++;
  for (guint position = elements->len; position-- > first;)
    {
      g_autoptr (PienaElement) removed = NULL;

      piena_palette_swap_element (palette, piena_palette_get_nth (palette, position)->id, &removed,
                                  &(guint){ 0 });
    }
  for (guint i = first; i < elements->len; i++)
    piena_palette_put (palette, g_object_ref (elements->pdata[i]));
}
