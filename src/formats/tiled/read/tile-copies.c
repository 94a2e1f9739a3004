#include "formats/tiled/read/tile-copies.h"

#include "formats/native/palette-changes.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static gboolean
has_same_picture (const PienaElement *a, const PienaElement *b)
{
  return a && memcmp (&a->rect, &b->rect, sizeof a->rect) == 0 && piena_image_equal (a->image, b->image);
}

void
piena_tiled_match_copy (PienaPalette *palette, PienaTilesetTile *tile)
{
  const PienaElement *named = piena_palette_lookup (palette, tile->element->id), *other;
  const PienaElement *shown = tile->written->image ? tile->written : tile->element;

  if (!piena_palette_get_info (palette)->counts_ids || !shown->image || has_same_picture (named, shown))
    return;
  for (guint i = 0; (other = piena_palette_get_nth (palette, i)); i++)
    if (has_same_picture (other, shown))
      {
        tile->element->id = other->id;
        return;
      }
  if (named && !piena_rect_is_empty (shown->rect) && piena_image_equal (named->image, shown->image))
    tile->role = PIENA_TILE_ADDED;
}

static PienaElement *
copy_comparable (const PienaElement *element, const PienaTilesetTile *tile, gboolean is_in_sheet)
{
  PienaElement *copy = piena_tiled_copy_editable (element, !is_in_sheet);

  copy->id = tile->element->id;
  if (tile->role == PIENA_TILE_OWN)
    {
      copy->has_anchor = element->has_anchor;
      copy->anchor = element->anchor;
    }
  return copy;
}

void
piena_tiled_adopt_changes (PienaPalette *palette, const PienaTilesetTile *tile, gboolean is_in_sheet,
                           const PienaIo *io)
{
  const PienaElement *element = piena_palette_lookup (palette, tile->element->id);
  g_autoptr (PienaElement) before = copy_comparable (tile->written, tile, is_in_sheet);
  g_autoptr (PienaElement) after = copy_comparable (tile->element, tile, is_in_sheet);

  /* Metadata without a class may be from a file that did not note one. */
  if (element && !piena_tiled_get_tile_class (before)
      && g_strcmp0 (after->class_name, piena_tiled_get_tile_class (element)) == 0)
    {
      g_clear_pointer (&after->class_name, g_free);
      g_clear_pointer (&after->kind, g_free);
    }
  if (piena_palette_change_element (palette, before, after))
    return;

  g_autofree char *label = piena_element_dup_label (piena_palette_lookup (palette, tile->element->id));
  piena_io_warn (io,
                 _ ("A tile of the element “%s” was given something in Tiled that the element already has, "
                    "from its palette or from another of its tiles. The element keeps what it has."),
                 label);
}

PienaElement *
piena_tiled_copy_added (PienaPalette *palette, const PienaTilesetTile *tile)
{
  const PienaElement *model =
      palette && tile->written ? piena_palette_lookup (palette, tile->element->id) : NULL;
  PienaElement *element = piena_element_copy (tile->element);

  /* Marks name terrain sets of the palette that it leaves. */
  g_clear_pointer (&element->marks, g_array_unref);
  if (!model || !has_same_picture (model, element))
    return element;
  element->footprint = model->footprint;
  element->height = model->height;
  element->passable = model->passable;
  element->interactive = model->interactive;
  element->exceptions = model->exceptions ? g_array_ref (model->exceptions) : NULL;
  memcpy (element->slope, model->slope, sizeof element->slope);
  if (!element->collision && model->collision)
    element->collision = g_array_ref (model->collision);
  element->top = model->top ? g_array_ref (model->top) : NULL;
  return element;
}
