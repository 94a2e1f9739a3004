#include "tools/toolbox.h"

#include "edit/editor/selection.h"
#include "edit/editor/targets.h"
#include "tools/parts.h"

#include <math.h>

#define DRAG_THRESHOLD 4 /* screen pixels; a click that slips is still a click */
#define FINE_NUDGE 0.125 /* cells */

struct _PienaToolbox
{
  GObject parent_instance;
  PienaToolContext work;
  const PienaTool *tool; /* the work's too, except while the secondary button picks */
  PienaButton button;    /* that is held; the gesture may have been refused or cancelled */
  gboolean dragging;
  gboolean inside;                /* the pointer is over the map's canvas */
  gboolean planned;               /* the plan and the preview are for this aim */
  gboolean used, used_for_things; /* since the tool was chosen; in its last gesture */
  gboolean all_blocked;           /* of the walk layer that was last current */
};

G_DEFINE_FINAL_TYPE (PienaToolbox, piena_toolbox, G_TYPE_OBJECT)

enum
{
  TOOL_CHANGED,
  OPTIONS_CHANGED,
  OVERLAY_CHANGED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

static void
release_work (PienaToolbox *self)
{
  PienaToolContext *work = &self->work;

  if (work->state)
    work->tool->gesture->clear (g_steal_pointer (&work->state));
  work->pressed = FALSE;
  work->tool = self->tool;
}

static void
piena_toolbox_finalize (GObject *object)
{
  PienaToolbox *self = PIENA_TOOLBOX (object);

  release_work (self);
  piena_tool_context_clear (&self->work);
  G_OBJECT_CLASS (piena_toolbox_parent_class)->finalize (object);
}

static void
piena_toolbox_class_init (PienaToolboxClass *klass)
{
  static const char *const names[] = { "tool-changed", "options-changed", "overlay-changed" };

  G_OBJECT_CLASS (klass)->finalize = piena_toolbox_finalize;
  for (int i = 0; i < N_SIGNALS; i++)
    signals[i] =
        g_signal_new (names[i], PIENA_TYPE_TOOLBOX, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
piena_toolbox_init (PienaToolbox *self)
{
  self->tool = piena_tool_get_nth (0);
}

static void
redraw (PienaToolbox *self)
{
  g_signal_emit (self, signals[OVERLAY_CHANGED], 0);
}

static void
show (PienaToolbox *self)
{
  piena_map_flush (self->work.map);
  redraw (self);
}

/* Whether the preview changes what lies under the pointer, so that it must go before aiming. */
static gboolean
hides_aim (PienaToolContext *work)
{
  return piena_history_is_previewing (work->history)
         && (work->plan.touches || work->plan.stacks || work->plan.lifts);
}

static gboolean
plan (PienaToolbox *self)
{
  PienaToolContext *work = &self->work;
  gboolean hidden = hides_aim (work);

  piena_history_end_preview (work->history);
  if (hidden)
    piena_map_flush (work->map);
  self->planned = TRUE;
  return piena_tool_context_prepare (work);
}

static void
hover (PienaToolbox *self)
{
  PienaToolContext *work = &self->work;

  if (!self->inside || piena_history_is_busy (work->history))
    return;
  if (plan (self) && (!work->tool->ink->apply || piena_history_begin_preview (work->history)))
    work->tool->gesture->begin (work);
  show (self);
}

/* The next movement plans anew. A preview is replaced at once; without one, the caller may be in the middle
 * of a change of the map, and none is begun. */
static void
invalidate (PienaToolbox *self)
{
  if (self->work.pressed)
    return;
  self->planned = FALSE;
  if (piena_history_is_previewing (self->work.history))
    hover (self);
  else
    piena_tool_context_unmark (&self->work);
  redraw (self);
}

/* While the map has terrains, one of them is chosen. */
static void
keep_terrain_valid (PienaToolbox *self)
{
  PienaToolContext *work = &self->work;

  if (piena_terrain_choice_get_set (work->options.terrain, work->map))
    return;

  g_autoptr (GArray) terrains = piena_map_list_terrains (work->map);
  if (terrains->len > 0)
    {
      work->options.terrain = g_array_index (terrains, PienaTerrainChoice, 0);
      g_signal_emit (self, signals[OPTIONS_CHANGED], 0);
    }
}

static void
follow_brush (PienaToolbox *self)
{
  PienaToolContext *work = &self->work;
  const GArray *tiles = piena_editor_get_tiles (work->editor);
  PienaTerrainChoice choice =
      piena_map_get_tile_terrain (work->map, tiles->len ? g_array_index (tiles, PienaTile, 0) : 0);

  if (piena_terrain_choice_get_set (choice, work->map))
    {
      work->options.terrain = choice;
      g_signal_emit (self, signals[OPTIONS_CHANGED], 0);
    }
  invalidate (self);
}

/* Painting what a walk layer says anyway would seem to do nothing. */
static void
follow_walk_layer (PienaToolbox *self)
{
  PienaToolContext *work = &self->work;

  if (piena_tool_context_get_layer_type (work) != PIENA_LAYER_WALK
      || piena_layer_get_info (piena_editor_get_layer (work->editor))->default_blocked == self->all_blocked)
    return;
  self->all_blocked = !self->all_blocked;
  work->options.walk = self->all_blocked ? PIENA_WALK_GROUND : PIENA_WALK_BLOCKED;
  g_signal_emit (self, signals[OPTIONS_CHANGED], 0);
}

PienaToolbox *
piena_toolbox_new (PienaEditor *editor, PienaScene *scene)
{
  PienaToolbox *self = g_object_new (PIENA_TYPE_TOOLBOX, NULL);

  piena_tool_context_init (&self->work, editor, scene);
  self->work.tool = self->tool;
  g_signal_connect_object (editor, "brush-changed", G_CALLBACK (follow_brush), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (editor, "layer-changed", G_CALLBACK (follow_walk_layer), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->work.history, "changed", G_CALLBACK (follow_walk_layer), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (editor, "layer-changed", G_CALLBACK (invalidate), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (editor, "selection-changed", G_CALLBACK (invalidate), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->work.history, "changed", G_CALLBACK (invalidate), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->work.history, "changed", G_CALLBACK (keep_terrain_valid), self,
                           G_CONNECT_SWAPPED);
  keep_terrain_valid (self);
  follow_brush (self);
  follow_walk_layer (self);
  return self;
}

const PienaTool *
piena_toolbox_get_tool (PienaToolbox *self)
{
  return self->tool;
}

const char *
piena_toolbox_get_tool_id (PienaToolbox *self)
{
  return self->tool->id;
}

void
piena_toolbox_set_tool_id (PienaToolbox *self, const char *id)
{
  const PienaTool *tool = piena_tool_find (id);

  g_return_if_fail (tool);

  if (tool == self->tool)
    return;
  piena_toolbox_cancel (self);
  self->tool = self->work.tool = tool;
  self->used = FALSE;
  g_signal_emit (self, signals[TOOL_CHANGED], 0);
  hover (self);
  redraw (self);
}

gboolean
piena_toolbox_is_under_way (PienaToolbox *self)
{
  return self->work.pressed || self->work.corners->len > 0;
}

const PienaToolOptions *
piena_toolbox_get_options (PienaToolbox *self)
{
  return &self->work.options;
}

void
piena_toolbox_set_options (PienaToolbox *self, const PienaToolOptions *options)
{
  self->work.options = *options;
  self->work.options.size = CLAMP (options->size, 1, PIENA_MAX_BRUSH_SIZE);
  self->work.options.spread = CLAMP (options->spread, 1, PIENA_MAX_BRUSH_SIZE);
  g_signal_emit (self, signals[OPTIONS_CHANGED], 0);
  invalidate (self);
}

/* The first of the chosen elements, or NULL. */
static const PienaElement *
get_chosen (PienaToolbox *self)
{
  const GArray *tiles = piena_editor_get_tiles (self->work.editor);

  return piena_map_get_element (self->work.map, tiles->len ? g_array_index (tiles, PienaTile, 0) : 0);
}

static void
begin_gesture (PienaToolbox *self)
{
  PienaToolContext *work = &self->work;

  work->pressed = TRUE;
  piena_history_seal (work->history);
  piena_history_begin (work->history, work->plan.label);
  work->tool->gesture->begin (work);
}

/* What was just done gets no preview on top of it until the aim changes. */
static void
end_gesture (PienaToolbox *self)
{
  PienaToolContext *work = &self->work;
  const PienaTool *tool = work->tool;
  PienaWalk walk = work->options.walk;

  if (tool->gesture->end && !tool->gesture->end (work))
    {
      piena_history_rewind (work->history);
      piena_history_commit (work->history);
      release_work (self);
      hover (self);
      return;
    }
  piena_history_commit (work->history);
  if (tool == self->tool)
    {
      self->used = TRUE;
      self->used_for_things =
          work->plan.medium == PIENA_MEDIUM_THINGS && piena_tool_context_is_thing (work, get_chosen (self));
    }
  if (tool->ink->finish)
    tool->ink->finish (work);
  work->seed++;
  release_work (self);
  if (walk != work->options.walk)
    g_signal_emit (self, signals[OPTIONS_CHANGED], 0);
  if (tool != self->tool)
    hover (self);
  else if (plan (self))
    piena_tool_context_unmark (work);
}

void
piena_toolbox_press (PienaToolbox *self, const PienaPointer *pointer)
{
  PienaToolContext *work = &self->work;

  if (work->pressed || (pointer->button == PIENA_BUTTON_SECONDARY && work->corners->len > 0))
    {
      piena_toolbox_cancel (self);
      return;
    }
  if (piena_history_is_busy (work->history))
    return;

  work->pointer = *pointer;
  self->button = pointer->button;
  self->inside = TRUE;
  self->dragging = FALSE;
  if (pointer->button == PIENA_BUTTON_SECONDARY)
    {
      work->tool = piena_tool_find (self->tool->has_menu ? "select-objects" : "picker");
      /* These pick what shows, which must not be the preview. */
      piena_history_rollback (work->history);
    }
  if (plan (self))
    begin_gesture (self);
  else
    work->tool = self->tool;
  show (self);
}

/* A fill's preview is the same from anywhere within it. */
static gboolean
stays_within_fill (PienaToolContext *work)
{
  return (work->tool->shape == piena_shape_flood || work->tool->shape == piena_shape_same)
         && piena_cells_get (work->marked, piena_spot_cell (work->aim.at));
}

void
piena_toolbox_motion (PienaToolbox *self, const PienaPointer *pointer)
{
  PienaToolContext *work = &self->work;
  gboolean same_keys = pointer->modifiers == work->pointer.modifiers;

  work->pointer = *pointer;
  self->inside = TRUE;
  if (work->pressed)
    {
      const PienaGesture *gesture = work->tool->gesture;
      PienaPoint from = work->first_pointer.point;

      self->dragging |=
          hypot (pointer->point.x - from.x, pointer->point.y - from.y) * pointer->zoom >= DRAG_THRESHOLD;
      if (self->dragging && gesture->update
          && (piena_tool_context_aim (work) || !same_keys || gesture->is_fine))
        {
          gesture->update (work);
          show (self);
        }
    }
  else if (pointer->button == PIENA_BUTTON_NONE
           && (!self->planned || !same_keys || hides_aim (work)
               || (piena_tool_context_aim (work) && !stays_within_fill (work))))
    hover (self);
}

gboolean
piena_toolbox_release (PienaToolbox *self, const PienaPointer *pointer)
{
  gboolean wants_menu = self->button == PIENA_BUTTON_SECONDARY && self->tool->has_menu;

  self->button = PIENA_BUTTON_NONE;
  if (!self->work.pressed)
    return FALSE;
  piena_toolbox_motion (self, pointer);
  end_gesture (self);
  show (self);
  return wants_menu;
}

void
piena_toolbox_leave (PienaToolbox *self)
{
  if (self->work.pressed)
    return;
  self->inside = self->planned = FALSE;
  piena_history_end_preview (self->work.history);
  piena_tool_context_unmark (&self->work);
  show (self);
}

void
piena_toolbox_cancel (PienaToolbox *self)
{
  PienaToolContext *work = &self->work;

  if (work->pressed || piena_history_is_previewing (work->history))
    piena_history_rollback (work->history);
  release_work (self);
  self->planned = FALSE;
  g_array_set_size (work->corners, 0);
  piena_tool_context_unmark (work);
  redraw (self);
}

static gboolean
edit_corners (PienaToolbox *self, PienaKey key)
{
  PienaToolContext *work = &self->work;

  if (key == PIENA_KEY_BACKSPACE)
    {
      g_array_set_size (work->corners, work->corners->len - 1);
      hover (self);
    }
  else if (key == PIENA_KEY_ENTER && plan (self))
    {
      /* As a click on the last corner does. */
      work->aim.at = g_array_index (work->corners, PienaSpot, work->corners->len - 1);
      begin_gesture (self);
      end_gesture (self);
    }
  show (self);
  return key == PIENA_KEY_BACKSPACE || key == PIENA_KEY_ENTER;
}

static gboolean
nudge (PienaToolbox *self, PienaKey key, PienaModifiers modifiers)
{
  PienaToolContext *work = &self->work;
  double step = modifiers & PIENA_MOD_CTRL ? FINE_NUDGE : 1;
  PienaSpot by = { step * ((key == PIENA_KEY_RIGHT) - (key == PIENA_KEY_LEFT)),
                   step * ((key == PIENA_KEY_DOWN) - (key == PIENA_KEY_UP)) };
  g_autoptr (GError) error = NULL;

  if ((by.pie == 0 && by.na == 0) || !self->tool->has_menu || piena_selection_is_empty (work->editor))
    return FALSE;
  if (!piena_selection_nudge (work->editor, work->options.all_layers, by, &error))
    piena_tool_context_set_notice (work, g_strdup (error->message));
  show (self);
  return TRUE;
}

gboolean
piena_toolbox_key (PienaToolbox *self, PienaKey key, PienaModifiers modifiers)
{
  PienaToolContext *work = &self->work;

  if (key != PIENA_KEY_ESCAPE)
    return work->pressed
           || (work->corners->len > 0 ? edit_corners (self, key) : nudge (self, key, modifiers));

  gboolean under_way = piena_toolbox_is_under_way (self);
  piena_toolbox_cancel (self);
  if (under_way)
    return TRUE;
  if (self->tool->options & PIENA_OPTION_ELEMENTS && piena_editor_get_stamp (work->editor))
    piena_editor_set_stamp (work->editor, NULL);
  else if (!piena_selection_is_empty (work->editor))
    piena_selection_clear (work->editor);
  else
    return FALSE;
  return TRUE;
}

/* Who has filled a lawn and then chooses a house wants one house, not a lawn of them. */
static gboolean
changes_task (PienaToolbox *self, const PienaElement *element)
{
  return self->used && self->used_for_things != piena_tool_context_goes_among_things (&self->work, element);
}

void
piena_toolbox_take_up_elements (PienaToolbox *self)
{
  PienaToolContext *work = &self->work;
  const PienaElement *element = get_chosen (self);
  PienaToolOptions options = work->options;

  if (!element)
    return;
  if (piena_tool_context_get_layer_type (work) == PIENA_LAYER_WALK)
    piena_editor_set_layer (work->editor, piena_editor_find_target (work->editor, PIENA_LAYER_TILES)
                                              ?: piena_editor_find_things (work->editor)
                                                     ?: piena_editor_get_layer (work->editor));
  options.join = options.join && element->marks;
  piena_toolbox_set_options (self, &options);
  if (changes_task (self, element)
      || (!(self->tool->options & PIENA_OPTION_ELEMENTS)
          && !(self->tool->options & PIENA_OPTION_TERRAIN && element->marks)))
    piena_toolbox_set_tool_id (self, "brush");
}

gboolean
piena_toolbox_flip (PienaToolbox *self, PienaMirror mirror, GError **error)
{
  PienaEditor *editor = self->work.editor;

  if (self->work.pressed)
    return TRUE;
  if (!(self->tool->options & PIENA_OPTION_ELEMENTS) && !piena_selection_is_empty (editor))
    return piena_selection_flip (editor, self->work.options.all_layers, mirror, error);

  if (piena_editor_get_stamp (editor))
    {
      g_autoptr (PienaMap) stamp = piena_fragment_mirror (piena_editor_get_stamp (editor), mirror);
      piena_editor_set_stamp (editor, stamp);
    }
  else
    {
      g_autoptr (GArray) tiles = g_array_copy ((GArray *) piena_editor_get_tiles (editor));

      for (guint i = 0; i < tiles->len; i++)
        g_array_index (tiles, PienaTile, i) ^=
            mirror == PIENA_MIRROR_HORIZONTAL ? PIENA_FLIP_H : PIENA_FLIP_V;
      piena_editor_set_tiles (editor, (PienaTile *) tiles->data, tiles->len);
    }
  if (!self->planned)
    hover (self);
  return TRUE;
}

/* To the pointer, or else to the map's middle unless the fragment's own place is on the map. */
static PienaCell
find_paste_offset (PienaToolbox *self, PienaArea area)
{
  const PienaGrid *grid = piena_map_get_grid (self->work.map);
  PienaCell middle = { area.pie + area.n_pie / 2, area.na + area.n_na / 2 };
  PienaCell cell = piena_spot_cell (piena_scene_pick_ground (self->work.scene, self->work.pointer.point));
  PienaArea all = piena_grid_get_area (grid);

  if (self->work.pointer.zoom == 0 || !piena_grid_contains (grid, cell))
    cell = piena_grid_contains (grid, middle) ? middle
                                              : PIENA_CELL (all.pie + all.n_pie / 2, all.na + all.n_na / 2);
  return piena_cell_subtract (cell, middle);
}

gboolean
piena_toolbox_paste (PienaToolbox *self, PienaMap *fragment, GError **error)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (fragment);
  PienaToolContext *work = &self->work;

  piena_toolbox_cancel (self);
  if (piena_fragment_has_cells (fragment))
    {
      piena_selection_clear (work->editor);
      piena_editor_set_stamp (work->editor, fragment);
      piena_toolbox_set_tool_id (self, "brush");
      hover (self);
      return TRUE;
    }
  for (guint i = 0; i < layers->len; i++)
    {
      PienaLayer *target = piena_fragment_find_target (fragment, layers->pdata[i], work->editor);

      if (target && !piena_layer_check_editable (target, error))
        return FALSE;
    }

  piena_history_begin (work->history, _ ("Paste"));
  g_autoptr (GArray) ids = piena_fragment_paste (
      fragment, work->editor, find_paste_offset (self, piena_fragment_get_area (fragment)));
  piena_history_commit (work->history);
  piena_editor_select_cells (work->editor, NULL);
  piena_editor_select_objects (work->editor, (guint *) ids->data, ids->len);
  piena_toolbox_set_tool_id (self, "select-objects");
  return TRUE;
}

void
piena_toolbox_draw (PienaToolbox *self, cairo_t *cr, PienaRect visible, double zoom)
{
  cairo_save (cr);
  cairo_new_path (cr);
  piena_tool_context_draw (&self->work, cr, visible, zoom);
  if (self->work.tool->gesture->draw && (self->planned || self->tool->has_menu))
    self->work.tool->gesture->draw (&self->work, cr, zoom);
  cairo_restore (cr);
}

const char *
piena_toolbox_get_hint (PienaToolbox *self)
{
  PienaToolContext *work = &self->work;

  if (work->notice)
    return work->notice;
  if (self->tool->options & PIENA_OPTION_WALK && work->corners->len == 0
      && piena_tool_context_get_layer_type (work) == PIENA_LAYER_WALK)
    return _ (
        "This is a walk layer: you paint where one can walk. Choose another layer to paint with elements.");
  if (self->tool->gesture == &piena_gesture_stroke && self->tool->ink == &piena_ink_paint
      && piena_editor_get_stamp (work->editor))
    return _ ("Click to put the stamp down. X and Y flip it, and Escape drops it.");
  return _ (self->tool->hint);
}
