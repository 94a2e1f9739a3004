#include "edit/cells/ramps.h"
#include "edit/editor/targets.h"
#include "edit/objects/objects.h"
#include "tools/parts.h"

#include <math.h>

#define SLAB 0.15 /* levels; a picture that reaches less far beyond its cell has only a soft edge */

/* The chosen element if it is a slope, or else the map's first. */
static PienaTile
find_slope (PienaToolContext *context)
{
  const GArray *chosen = piena_editor_get_tiles (context->editor);
  const PienaElement *element;
  PienaPalette *palette;

  if (chosen->len > 0
      && piena_ramps_get_rise (piena_map_get_element (context->map, g_array_index (chosen, PienaTile, 0)))
             > 0)
    return g_array_index (chosen, PienaTile, 0);
  for (guint i = 0; (palette = piena_map_get_nth_palette (context->map, i)); i++)
    for (guint j = 0; (element = piena_palette_get_nth (palette, j)); j++)
      if (piena_ramps_get_rise (element) > 0)
        return piena_tile_make (piena_palette_get_slot (palette), element->id);
  return 0;
}

static gboolean
prepare (PienaToolContext *context, GError **error)
{
  PienaTile slope = find_slope (context);

  if (!slope)
    {
      g_set_error_literal (
          error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
          _ ("This map has no slopes. Add art that has some, or give an element of one cell a slope."));
      return FALSE;
    }
  if (!piena_prepare_elevation (context, error))
    return FALSE;
  context->plan.label = _ ("Lay Ramp");
  context->plan.medium = PIENA_MEDIUM_THINGS;
  context->plan.whole = TRUE;
  context->plan.layer = NULL;
  context->plan.mix = piena_mix_new (0);
  piena_mix_add (context->plan.mix, slope, 1);
  return piena_tool_context_use_layer (context, piena_editor_find_things (context->editor), error);
}

/* A ramp that is laid again, or in another style, takes the place of the old one. */
static void
remove_other_slopes (PienaToolContext *context, PienaCell cell, PienaTile tile, double z)
{
  g_autoptr (GPtrArray) found = g_ptr_array_new ();
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (guint));

  if (context->plan.layer)
    piena_layer_find_objects (context->plan.layer, PIENA_AREA (cell.pie, cell.na, 1, 1), found);
  for (guint i = 0; i < found->len; i++)
    {
      const PienaObject *object = found->pdata[i];

      if (piena_ramps_get_rise (piena_map_get_element (context->map, object->tile)) > 0 && !object->part
          && (object->tile != tile || object->z != z))
        g_array_append_val (ids, object->id);
    }

  g_autoptr (GPtrArray) family = piena_family_new (context->map, (guint *) ids->data, ids->len);
  piena_edit_remove_family (context->history, family);
}

/* Whether the ground at @cell is a slab from the same art as @slope, above its base or below it. */
static gboolean
is_slab (PienaToolContext *context, PienaLayer *tiles, PienaCell cell, PienaTile slope)
{
  PienaTile ground = tiles ? piena_cells_get (piena_layer_get_cells (tiles), cell) : 0;
  const PienaElement *element = piena_map_get_element (context->map, ground);

  return element && piena_tile_slot (ground) == piena_tile_slot (slope)
         && (piena_tool_context_is_opaque (context, element, PIENA_SPOT (0, 0.5), SLAB)
             || piena_tool_context_is_opaque (context, element, PIENA_SPOT (0.5, 1), -SLAB));
}

/* Art with slabs for ground has the slab in its slopes too. An object would show that, so such a slope takes
 * the place of the ground's tile, where its neighbours cover it. */
static void
lay_slope (PienaToolContext *context, const PienaRampCell *part, PienaTile tile)
{
  PienaLayer *tiles = piena_editor_find_target (context->editor, PIENA_LAYER_TILES);
  int ground = (int) floor (part->base + 1e-6);
  double z = fmax (part->base - ground, 0);

  piena_edit_set_cell (context->history, NULL, part->cell, (guint32) ground);
  remove_other_slopes (context, part->cell, tile, z);
  if (z == 0 && is_slab (context, tiles, part->cell, tile))
    piena_edit_set_cell (context->history, tiles, part->cell, tile);
  else
    piena_tool_context_place_raised (context, tile, piena_cell_spot (part->cell), z, TRUE);
}

static void
apply (PienaToolContext *context, const PienaCells *region)
{
  if (!piena_tool_context_check_size (context, region))
    return;

  PienaTile like = piena_mix_choose (context->plan.mix, PIENA_CELL (0, 0));
  double rise = piena_ramps_get_rise (piena_map_get_element (context->map, like));
  g_autoptr (GArray) ramp = piena_ramps_plan (context->map, region, rise);

  if (!ramp)
    piena_tool_context_set_notice (
        context,
        g_strdup_printf (
            _ ("Up to %d of these slopes, each with a rise of %g, do not add up to this cliff’s height."),
            PIENA_MAX_RAMP_LENGTH, rise));
  for (guint i = 0; ramp && i < ramp->len; i++)
    {
      const PienaRampCell *part = &g_array_index (ramp, PienaRampCell, i);
      PienaTile tile = piena_ramps_choose (context->map, like, part->vertices);

      if (tile)
        lay_slope (context, part, tile);
    }
}

static const PienaInk ink = { .prepare = prepare, .apply = apply };

const PienaTool piena_tool_ramp = {
  .id = "ramp",
  .label = N_ ("Ramp"),
  .hint = N_ ("Drag along a hill’s edge to lay slopes like the chosen one. They turn to lead up the hill."),
  .icon = "piena-ramp-symbolic",
  .shortcut = "<Shift>a",
  .options = PIENA_OPTION_ELEMENTS,
  .gesture = &piena_gesture_stroke,
  .shape = piena_shape_line,
  .ink = &ink,
};
