/* Keeps the tool and its options in step with what the user chooses in the palette and among the layers. */
#include "edit/editor/targets.h"
#include "model/building/piece-set.h"
#include "model/region-layers.h"
#include "tools/toolbox-private.h"

/* While the map has terrains, one of them is chosen. */
static void
keep_terrain_valid (PienaToolbox *self)
{
  PienaToolContext *context = &self->context;

  if (piena_terrain_choice_get_set (context->options.terrain, context->map))
    return;

  g_autoptr (GArray) terrains = piena_map_list_terrains (context->map);
  if (terrains->len > 0)
    {
      context->options.terrain = g_array_index (terrains, PienaTerrainChoice, 0);
      g_signal_emit_by_name (self, "options-changed");
    }
}

/* Other walls bring their own floor. Who has laid a fence does not want rooms of it next. */
static void
follow_set (PienaToolbox *self, PienaTile tile)
{
  PienaBuilding *style = &self->context.options.building;
  const PienaElement *element = piena_map_get_element (self->context.map, tile);
  PienaSetPiece piece = piena_element_get_set_piece (element);

  if (piece == PIENA_SET_PIECE_WALL
      && (self->tool->options & PIENA_OPTION_FLOOR || g_strcmp0 (element->kind, "fence") != 0))
    {
      style->floor = piena_map_share_set (self->context.map, style->walls, tile) ? style->floor : 0;
      style->walls = tile & ~PIENA_FLIPS;
    }
  else if (piece == PIENA_SET_PIECE_ROOF)
    style->roof = tile & ~PIENA_FLIPS;
  if (piece || self->tool->options & PIENA_OPTION_WALLS)
    g_signal_emit_by_name (self, "options-changed");
}

static void
follow_brush (PienaToolbox *self)
{
  PienaToolContext *context = &self->context;
  const GArray *tiles = piena_editor_get_tiles (context->editor);
  PienaTerrainChoice choice =
      piena_map_get_tile_terrain (context->map, tiles->len ? g_array_index (tiles, PienaTile, 0) : 0);

  if (piena_terrain_choice_get_set (choice, context->map))
    {
      context->options.terrain = choice;
      g_signal_emit_by_name (self, "options-changed");
    }
  follow_set (self, tiles->len ? g_array_index (tiles, PienaTile, 0) : 0);
  piena_toolbox_invalidate (self);
}

/* Painting what a walk layer says anyway would seem to do nothing. */
static void
follow_walk_layer (PienaToolbox *self)
{
  PienaToolContext *context = &self->context;

  if (!piena_layer_paints_passability (piena_editor_get_layer (context->editor))
      || piena_layer_get_info (piena_editor_get_layer (context->editor))->default_blocked
             == self->all_blocked)
    return;
  self->all_blocked = !self->all_blocked;
  context->options.walk = self->all_blocked ? PIENA_WALK_GROUND : PIENA_WALK_BLOCKED;
  g_signal_emit_by_name (self, "options-changed");
}

const PienaToolOptions *
piena_toolbox_get_options (PienaToolbox *self)
{
  return &self->context.options;
}

void
piena_toolbox_set_options (PienaToolbox *self, const PienaToolOptions *options)
{
  gboolean has_new_tolerance = options->tolerance != self->context.options.tolerance;

  self->context.options = *options;
  self->context.options.size = CLAMP (options->size, 1, PIENA_MAX_BRUSH_SIZE);
  self->context.options.spread = CLAMP (options->spread, 1, PIENA_MAX_BRUSH_SIZE);
  if (has_new_tolerance)
    piena_toolbox_repeat_pick (self);
  g_signal_emit_by_name (self, "options-changed");
  piena_toolbox_invalidate (self);
}

/* Who has filled a lawn and then chooses a house wants one house, not a lawn of them. */
static gboolean
changes_task (PienaToolbox *self, const PienaElement *element)
{
  return self->used
         && self->used_for_things != piena_tool_context_goes_among_things (&self->context, element);
}

/* Who is building and chooses a wall, a floor, a door or a roof goes on building. FALSE for anything else. */
static gboolean
take_up_piece (PienaToolbox *self, const PienaElement *element)
{
  PienaOptionFlags heeded = self->tool->options;
  PienaSetPiece piece = piena_element_get_set_piece (element);
  PienaToolOptions options = self->context.options;

  if (!(heeded & (PIENA_OPTION_WALLS | PIENA_OPTION_ROOF | PIENA_OPTION_PIECES)))
    return FALSE;
  if (piece == PIENA_SET_PIECE_DOOR || piece == PIENA_SET_PIECE_WINDOW)
    piena_toolbox_set_tool_id (self, piece == PIENA_SET_PIECE_DOOR ? "door" : "window");
  else if (piece == PIENA_SET_PIECE_ROOF)
    piena_toolbox_set_tool_id (self, "roof");
  else if (piece == PIENA_SET_PIECE_WALL)
    piena_toolbox_set_tool_id (self, heeded & PIENA_OPTION_WALLS ? self->tool->id : "wall");
  else if (heeded & PIENA_OPTION_FLOOR && element->passable
           && !piena_tool_context_is_thing (&self->context, element))
    {
      options.building.floor = g_array_index (piena_editor_get_tiles (self->context.editor), PienaTile, 0);
      piena_toolbox_set_options (self, &options);
    }
  else
    return FALSE;
  return TRUE;
}

void
piena_toolbox_take_up_elements (PienaToolbox *self)
{
  PienaToolContext *context = &self->context;
  const PienaElement *element = piena_toolbox_get_chosen (self);
  PienaToolOptions options = context->options;

  if (!element || take_up_piece (self, element))
    return;
  if (piena_tool_context_get_layer_type (context) == PIENA_LAYER_WALK)
    piena_editor_set_layer (context->editor, piena_editor_find_target (context->editor, PIENA_LAYER_TILES)
                                              ?: piena_editor_find_things (context->editor)
                                                     ?: piena_editor_get_layer (context->editor));
  options.join = options.join && element->marks;
  piena_toolbox_set_options (self, &options);
  if (changes_task (self, element)
      || (!(self->tool->options & PIENA_OPTION_ELEMENTS)
          && !(self->tool->options & PIENA_OPTION_TERRAIN && element->marks)))
    piena_toolbox_set_tool_id (self, "brush");
}

void
piena_toolbox_take_up_class (PienaToolbox *self, const char *name)
{
  PienaToolOptions options = self->context.options;

  options.class_name = g_intern_string (name);
  piena_toolbox_set_options (self, &options);
  piena_toolbox_set_tool_id (self, "class");
}

void
piena_toolbox_follow_editor (PienaToolbox *self)
{
  PienaEditor *editor = self->context.editor;

  g_signal_connect_object (editor, "brush-changed", G_CALLBACK (follow_brush), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (editor, "layer-changed", G_CALLBACK (follow_walk_layer), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->context.history, "changed", G_CALLBACK (follow_walk_layer), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->context.history, "changed", G_CALLBACK (keep_terrain_valid), self,
                           G_CONNECT_SWAPPED);
  keep_terrain_valid (self);
  follow_brush (self);
  follow_walk_layer (self);
}
