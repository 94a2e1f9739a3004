#include "tools/ink-masks.h"

#include "edit/editor/targets.h"
#include "edit/objects/objects.h"
#include "model/masks.h"

#include <math.h>

PienaObject *
piena_tool_context_get_mask (PienaToolContext *context)
{
  const GArray *ids = piena_editor_get_objects (context->editor);
  PienaObject *object =
      ids->len == 1 ? piena_map_get_object (context->map, g_array_index (ids, guint, 0)) : NULL;

  return piena_object_is_mask (object)
                 && piena_layer_is_editable (piena_map_get_layer (context->map, object->layer))
             ? object
             : NULL;
}

/* A NULL @layer is yet to be added, on top. */
static gboolean
has_painting_below (PienaMap *map, PienaLayer *layer)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);

  for (guint i = 0; i < layers->len && layers->pdata[i] != layer; i++)
    if (piena_layer_get_info (layers->pdata[i])->image && piena_layer_get_effect (layers->pdata[i]).visible)
      return TRUE;
  return FALSE;
}

gboolean
piena_prepare_mask (PienaToolContext *context, GError **error)
{
  context->plan.label = _ ("Draw Mask");
  context->plan.medium = PIENA_MEDIUM_FIGURES;
  context->plan.on_pixels = TRUE;
  if (!piena_tool_context_use_layer (context, piena_editor_find_things (context->editor), error))
    return FALSE;
  if (has_painting_below (context->map, context->plan.layer))
    return TRUE;
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                       _ ("A mask outlines part of a painted background, and none shows below the objects."));
  return FALSE;
}

GArray *
piena_tool_context_dup_pixels (PienaToolContext *context)
{
  GArray *pixels = g_array_new (FALSE, FALSE, sizeof (PienaPoint));

  for (guint i = 0; i < context->path->len; i++)
    {
      PienaPoint point = piena_tool_context_get_pixel (context, g_array_index (context->path, PienaSpot, i));

      g_array_append_val (pixels, point);
    }
  return pixels;
}

PienaMaskEdit
piena_tool_context_get_mask_edit (PienaToolContext *context)
{
  if (piena_tool_context_holds (context, PIENA_MOD_CTRL))
    return PIENA_MASK_EDIT_SUBTRACT;
  return piena_tool_context_holds (context, PIENA_MOD_SHIFT) && piena_tool_context_get_mask (context)
             ? PIENA_MASK_EDIT_ADD
             : PIENA_MASK_EDIT_NEW;
}

gboolean
piena_tool_context_check_mask_size (PienaToolContext *context, PienaRect bounds)
{
  if (MAX (bounds.width, bounds.height) <= PIENA_MAX_MASK_SIDE)
    return TRUE;
  piena_tool_context_set_notice (
      context, g_strdup_printf (_ ("A mask can be at most %d pixels wide and high."), PIENA_MAX_MASK_SIDE));
  return FALSE;
}

/* It stands on the ground that shows at the middle of its base. */
static void
set_mask (PienaToolContext *context, PienaObject *mask, const GPtrArray *outline, const GArray *base)
{
  PienaLayerEffect effect = piena_layer_get_effect (piena_map_get_layer (context->map, mask->layer));
  PienaPoint first = g_array_index (base, PienaPoint, 0),
             last = g_array_index (base, PienaPoint, base->len - 1);
  PienaPoint middle = { (first.x + last.x) / 2 - effect.offset.x, (first.y + last.y) / 2 - effect.offset.y };

  piena_object_set_mask (mask, context->map, outline, base,
                         piena_spot_cell (piena_tool_context_pick_spot (context, middle, effect.level)));
}

static GPtrArray *
dup_outline (PienaToolContext *context, const PienaObject *mask)
{
  return piena_object_dup_mask_outline (
      mask, piena_map_get_grid (context->map),
      piena_layer_get_effect (piena_map_get_layer (context->map, mask->layer)).offset);
}

/* A preview adds no layer, and gets NULL. */
static PienaLayer *
ensure_layer (PienaToolContext *context)
{
  if (context->plan.layer || !piena_history_is_busy (context->history))
    return context->plan.layer;
  return piena_editor_find_things (context->editor)
             ?: piena_edit_add_target (context->history, context->plan.level, PIENA_LAYER_OBJECTS);
}

static void
add_mask (PienaToolContext *context, const GPtrArray *outline)
{
  PienaRect bounds = piena_rings_get_bounds (outline);

  if (bounds.width < 2 || bounds.height < 2 || !piena_tool_context_check_mask_size (context, bounds))
    return;

  PienaLayer *layer = ensure_layer (context);
  if (!layer)
    return;

  g_autoptr (GArray) base = piena_outline_guess_base (outline, piena_map_get_grid (context->map));
  PienaObject *mask = piena_object_new ();
  mask->layer = piena_layer_get_id (layer);
  set_mask (context, mask, outline, base);
  context->made = piena_edit_add_object (context->history, layer, mask);
}

static gboolean
is_guessed (const GArray *base, const GPtrArray *outline, const PienaGrid *grid)
{
  g_autoptr (GArray) guess = piena_outline_guess_base (outline, grid);

  for (guint i = 0; i < MIN (base->len, guess->len); i++)
    {
      PienaPoint a = g_array_index (base, PienaPoint, i), b = g_array_index (guess, PienaPoint, i);

      if (hypot (a.x - b.x, a.y - b.y) > 1)
        return FALSE;
    }
  return base->len == guess->len;
}

/* A mask that is left without pixels goes, with what belongs to it. */
static void
change_mask (PienaToolContext *context, const PienaObject *old, const GPtrArray *change, gboolean adds)
{
  const PienaGrid *grid = piena_map_get_grid (context->map);
  g_autoptr (GPtrArray) before = dup_outline (context, old);
  PienaRect bounds = piena_rings_get_bounds (before), touched = piena_rings_get_bounds (change);

  if (adds)
    bounds = piena_rect_union (bounds, touched);
  if (!piena_rect_overlaps (bounds, touched) || !piena_tool_context_check_mask_size (context, bounds))
    return;

  g_autofree guint8 *pixels = g_malloc0_n (bounds.width, bounds.height);
  piena_rings_fill (before, bounds, pixels, TRUE);
  piena_rings_fill (change, bounds, pixels, adds);

  g_autoptr (GPtrArray) outline = piena_rings_trace (bounds, pixels);
  if (outline->len == 0)
    {
      g_autoptr (GPtrArray) family = piena_family_new (context->map, &old->id, 1);

      piena_edit_remove_family (context->history, family);
      return;
    }

  g_autoptr (GArray) base = piena_object_dup_mask_base (old, context->map);
  g_autoptr (GArray) guess =
      is_guessed (base, before, grid) ? piena_outline_guess_base (outline, grid) : NULL;
  PienaObject *mask = piena_object_copy (old);
  set_mask (context, mask, outline, guess ?: base);
  piena_edit_set_object (context->history, mask);
}

void
piena_tool_context_put_outline (PienaToolContext *context, const GPtrArray *outline, PienaMaskEdit edit)
{
  g_autoptr (PienaObject) selected = piena_object_ref (piena_tool_context_get_mask (context));

  if (edit == PIENA_MASK_EDIT_NEW)
    add_mask (context, outline);
  else if (selected)
    change_mask (context, selected, outline, edit == PIENA_MASK_EDIT_ADD);
  else
    piena_tool_context_set_notice (context, g_strdup (_ ("Select the mask to take from first.")));
}

void
piena_tool_context_put_base (PienaToolContext *context, const GArray *base)
{
  PienaObject *mask = piena_object_copy (piena_tool_context_get_mask (context));
  g_autoptr (GPtrArray) outline = dup_outline (context, mask);

  set_mask (context, mask, outline, base);
  piena_edit_set_object (context->history, mask);
}

void
piena_apply_mask_corners (PienaToolContext *context, const PienaCells *region)
{
  g_autoptr (GPtrArray) outline = piena_rings_new ();

  g_ptr_array_add (outline, piena_tool_context_dup_pixels (context));
  if (context->path->len >= 3)
    piena_tool_context_put_outline (context, outline, piena_tool_context_get_mask_edit (context));
}
