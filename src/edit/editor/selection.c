#include "edit/editor/selection.h"

#include "edit/cells/mix.h"
#include "edit/cells/region.h"
#include "edit/editor/targets.h"
#include "edit/objects/copies.h"
#include "edit/objects/instances.h"
#include "edit/turn/contents.h"

#include <glib/gi18n-lib.h>

/* What a command works on. */
typedef struct
{
  GPtrArray *layers; /* unowned */
  const PienaCells *region;
  GPtrArray *family;
  gboolean elevation;
} Scope;

static void
scope_clear (Scope *scope)
{
  g_clear_pointer (&scope->layers, g_ptr_array_unref);
  g_clear_pointer (&scope->family, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Scope, scope_clear)

static Scope
scope_of_objects (PienaEditor *editor)
{
  const GArray *ids = piena_editor_get_objects (editor);

  piena_history_end_preview (piena_editor_get_history (editor));
  return (Scope){ .layers = g_ptr_array_new (),
                  .family = piena_family_new (piena_editor_get_map (editor), (guint *) ids->data, ids->len) };
}

static Scope
scope_of_region (PienaEditor *editor, const PienaCells *region, gboolean all_layers)
{
  piena_history_end_preview (piena_editor_get_history (editor));

  PienaMap *map = piena_editor_get_map (editor);
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (guint));
  Scope scope = { .layers = g_ptr_array_new (),
                  .region = region,
                  .elevation = all_layers
                               && (piena_editor_is_whole (editor)
                                   || piena_levels_equal (piena_editor_get_level (editor), 0)) };

  for (guint i = 0; i < layers->len; i++)
    {
      PienaLayer *layer = layers->pdata[i];
      const GPtrArray *objects = piena_layer_get_objects (layer);

      if (all_layers ? !piena_editor_reaches (editor, layer) : layer != piena_editor_get_layer (editor))
        continue;
      g_ptr_array_add (scope.layers, layer);
      for (guint j = 0; j < objects->len; j++)
        {
          const PienaObject *object = objects->pdata[j];

          if (piena_cells_get (region, piena_object_get_cell (object)))
            g_array_append_val (ids, object->id);
        }
    }
  scope.family = piena_family_new (map, (guint *) ids->data, ids->len);
  return scope;
}

static Scope
scope_of_selection (PienaEditor *editor, gboolean all_layers)
{
  if (piena_editor_get_objects (editor)->len > 0)
    return scope_of_objects (editor);
  return scope_of_region (editor, piena_editor_get_cells (editor), all_layers);
}

static gboolean
scope_check (const Scope *scope, PienaEditor *editor, GError **error)
{
  PienaMap *map = piena_editor_get_map (editor);
  PienaLayer *locked = piena_family_find_lock (map, scope->family);
  const GArray *ids = piena_editor_get_objects (editor);

  for (guint i = 0; i < scope->layers->len; i++)
    if (!piena_layer_check_editable (scope->layers->pdata[i], error))
      return FALSE;
  /* Hidden children follow their parent, but what is selected must be in sight. */
  for (guint i = 0; !scope->region && i < ids->len; i++)
    if (!piena_layer_check_editable (
            piena_map_get_layer (map, piena_map_get_object (map, g_array_index (ids, guint, i))->layer),
            error))
      return FALSE;
  return !locked || piena_layer_check_editable (locked, error);
}

static PienaMap *
scope_capture (const Scope *scope, PienaEditor *editor)
{
  return piena_fragment_capture (piena_editor_get_map (editor), scope->layers, scope->region, scope->family,
                                 scope->elevation);
}

gboolean
piena_selection_is_empty (PienaEditor *editor)
{
  return piena_editor_get_objects (editor)->len == 0
         && piena_cells_is_empty (piena_editor_get_cells (editor));
}

GPtrArray *
piena_selection_dup_family (PienaEditor *editor, GError **error)
{
  g_auto (Scope) scope = scope_of_objects (editor);

  return scope_check (&scope, editor, error) ? g_steal_pointer (&scope.family) : NULL;
}

PienaMap *
piena_selection_capture (PienaEditor *editor, const PienaCells *region, gboolean all_layers)
{
  g_auto (Scope) scope = scope_of_region (editor, region, all_layers);

  return scope_capture (&scope, editor);
}

PienaMap *
piena_selection_copy (PienaEditor *editor, gboolean all_layers)
{
  g_auto (Scope) scope = scope_of_selection (editor, all_layers);

  return scope_capture (&scope, editor);
}

static PienaCells *
all_cells (PienaEditor *editor)
{
  PienaMap *map = piena_editor_get_map (editor);
  PienaCells *region = piena_cells_new ();

  piena_history_end_preview (piena_editor_get_history (editor));

  PienaArea area = piena_map_get_area (map);
  piena_region_add_area (
      region,
      piena_area_intersect (area, PIENA_AREA (area.pie, area.na, PIENA_MAX_MAP_SIZE, PIENA_MAX_MAP_SIZE)));
  piena_region_clip (region, piena_map_get_grid (map));
  return region;
}

void
piena_selection_select_all (PienaEditor *editor)
{
  piena_selection_clear (editor);
  piena_selection_invert (editor);
}

static void
invert_objects (PienaEditor *editor)
{
  piena_history_end_preview (piena_editor_get_history (editor));

  g_autoptr (GPtrArray) layers = piena_map_list_layers (piena_editor_get_map (editor));
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < layers->len; i++)
    {
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);

      for (guint j = 0; j < objects->len && piena_editor_reaches (editor, layers->pdata[i]); j++)
        if (!piena_editor_is_selected (editor, ((PienaObject *) objects->pdata[j])->id))
          g_array_append_val (ids, ((PienaObject *) objects->pdata[j])->id);
    }
  piena_editor_select_objects (editor, (guint *) ids->data, ids->len);
}

void
piena_selection_select_all_objects (PienaEditor *editor)
{
  piena_selection_clear (editor);
  invert_objects (editor);
}

void
piena_selection_invert (PienaEditor *editor)
{
  PienaLayer *layer = piena_editor_get_layer (editor);

  if (piena_editor_get_objects (editor)->len > 0
      || (piena_selection_is_empty (editor) && layer
          && piena_layer_get_layer_type (layer) == PIENA_LAYER_OBJECTS))
    {
      invert_objects (editor);
      return;
    }

  PienaCells *region = all_cells (editor);
  piena_region_combine (region, PIENA_REGION_SUBTRACT, piena_editor_get_cells (editor));
  piena_editor_select_cells (editor, region);
}

void
piena_selection_clear (PienaEditor *editor)
{
  piena_editor_select_objects (editor, NULL, 0);
  piena_editor_select_cells (editor, NULL);
}

gboolean
piena_selection_delete (PienaEditor *editor, gboolean all_layers, const char *label, GError **error)
{
  PienaHistory *history = piena_editor_get_history (editor);
  g_auto (Scope) scope = scope_of_selection (editor, all_layers);

  if (!scope_check (&scope, editor, error))
    return FALSE;
  piena_history_begin (history, label);
  if (scope.region)
    piena_edit_lift_derived_cells (history);
  for (guint i = 0; i < scope.layers->len; i++)
    if (piena_layer_get_cells (scope.layers->pdata[i]))
      piena_edit_paint (history, scope.layers->pdata[i], scope.region, NULL);
  if (scope.elevation)
    piena_edit_paint (history, NULL, scope.region, NULL);
  piena_edit_remove_family (history, scope.family);
  piena_history_commit (history);
  return TRUE;
}

static PienaCells *
shift_region (PienaEditor *editor, const PienaCells *region, PienaCell by)
{
  PienaCells *moved = piena_cells_copy_shifted (region, by);

  piena_region_clip (moved, piena_map_get_grid (piena_editor_get_map (editor)));
  return moved;
}

/* Copies the cells of @scope on one layer, or in the elevation, to @moved, which is its region @by away. */
static void
carry_cells (PienaHistory *history, PienaLayer *layer, const Scope *scope, const PienaCells *moved,
             PienaCell by, gboolean keep)
{
  const PienaCells *cells = piena_map_get_cells (piena_history_get_map (history), layer);
  g_autoptr (PienaCells) before = piena_cells_copy (cells);
  g_autoptr (GArray) chunks = piena_cells_list_chunks (moved);

  if (!keep)
    piena_edit_paint (history, layer, scope->region, NULL);
  for (guint i = 0; i < chunks->len; i++)
    {
      PienaCell first = piena_chunks_nth (chunks, i), from = piena_cell_subtract (first, by);
      const PienaChunk *covered = piena_cells_get_chunk (moved, first);
      guint32 values[PIENA_CHUNK_CELLS], carried[PIENA_CHUNK_CELLS];

      piena_cells_read (cells, piena_chunk_area (first), values);
      piena_cells_read (before, PIENA_AREA (from.pie, from.na, PIENA_CHUNK_SIZE, PIENA_CHUNK_SIZE), carried);
      for (int at = 0; at < PIENA_CHUNK_CELLS; at++)
        if (covered->values[at] && (carried[at] || !layer))
          values[at] = carried[at];

      g_autoptr (PienaChunk) chunk = piena_chunk_new (values);
      piena_edit_set_chunk (history, layer, first, chunk);
    }
}

static void
scope_carry_cells (const Scope *scope, PienaEditor *editor, PienaCell by, gboolean keep)
{
  PienaHistory *history = piena_editor_get_history (editor);

  if (!scope->region)
    return;

  g_autoptr (PienaCells) moved = shift_region (editor, scope->region, by);
  piena_edit_lift_derived_cells (history);
  for (guint i = 0; i < scope->layers->len; i++)
    if (piena_layer_get_cells (scope->layers->pdata[i]))
      carry_cells (history, scope->layers->pdata[i], scope, moved, by, keep);
  if (scope->elevation)
    carry_cells (history, NULL, scope, moved, by, keep);
}

/* The first side of @area beyond which the map has room for a copy. */
static PienaCell
find_room (const PienaGrid *grid, PienaArea area)
{
  const PienaCell steps[] = { { area.n_pie, 0 }, { 0, area.n_na }, { -area.n_pie, 0 }, { 0, -area.n_na } };

  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      PienaCell first = piena_cell_add (PIENA_CELL (area.pie, area.na), steps[i]);

      if (piena_grid_contains (grid, first)
          && piena_grid_contains (grid, piena_cell_add (first, PIENA_CELL (area.n_pie - 1, area.n_na - 1))))
        return steps[i];
    }
  return PIENA_CELL (0, 0);
}

gboolean
piena_selection_duplicate (PienaEditor *editor, gboolean all_layers, GError **error)
{
  PienaHistory *history = piena_editor_get_history (editor);
  PienaMap *map = piena_editor_get_map (editor);
  g_auto (Scope) scope = scope_of_selection (editor, all_layers);
  g_autoptr (GPtrArray) copies = g_ptr_array_new ();

  if (!scope_check (&scope, editor, error))
    return FALSE;

  PienaCell by =
      find_room (piena_map_get_grid (map), scope.region ? piena_cells_get_area (scope.region)
                                                        : piena_family_get_area (map, scope.family));
  for (guint i = 0; i < scope.family->len; i++)
    {
      PienaObject *object = piena_object_copy (scope.family->pdata[i]);

      object->at = PIENA_SPOT (object->at.pie + by.pie, object->at.na + by.na);
      g_ptr_array_add (copies, object);
    }
  piena_history_begin (history, _ ("Duplicate"));
  scope_carry_cells (&scope, editor, by, TRUE);
  g_autoptr (GArray) ids = piena_edit_add_copies (
      history, copies,
      &(PienaCopying){ TRUE, scope.region ? piena_cells_get_area (scope.region) : PIENA_AREA (0, 0, 0, 0), by,
                       NULL });
  piena_history_commit (history);

  for (guint i = ids->len; i-- > 0;)
    if (!piena_editor_is_selected (editor, ((PienaObject *) scope.family->pdata[i])->id))
      g_array_remove_index (ids, i);
  if (scope.region)
    piena_editor_select_cells (editor, shift_region (editor, scope.region, by));
  else
    piena_editor_select_objects (editor, (guint *) ids->data, ids->len);
  return TRUE;
}

gboolean
piena_selection_move_cells (PienaEditor *editor, const PienaCells *region, gboolean all_layers, PienaCell by,
                            GError **error)
{
  g_auto (Scope) scope = scope_of_region (editor, region, all_layers);

  if (!scope_check (&scope, editor, error))
    return FALSE;
  if (by.pie || by.na)
    scope_carry_cells (&scope, editor, by, FALSE);
  piena_edit_move_family (piena_editor_get_history (editor), scope.family, piena_cell_spot (by), 0);
  return TRUE;
}

/* Whether moving it by @by takes a cell of @scope, or an object's first, off the map. */
static gboolean
leaves_map (const Scope *scope, PienaEditor *editor, PienaSpot by)
{
  const PienaGrid *grid = piena_map_get_grid (piena_editor_get_map (editor));

  if (scope->region)
    {
      g_autoptr (PienaCells) moved =
          shift_region (editor, scope->region, PIENA_CELL ((int) by.pie, (int) by.na));
      return piena_cells_count (moved) < piena_cells_count (scope->region);
    }
  for (guint i = 0; i < scope->family->len; i++)
    {
      PienaSpot at = ((PienaObject *) scope->family->pdata[i])->at;

      if (piena_grid_contains (grid, piena_spot_cell (at))
          && !piena_grid_contains (grid, piena_spot_cell (PIENA_SPOT (at.pie + by.pie, at.na + by.na))))
        return TRUE;
    }
  return FALSE;
}

static gboolean
refuse_at_edge (GError **error)
{
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE,
                       _ ("The selection is at the edge of the map."));
  return FALSE;
}

gboolean
piena_selection_nudge (PienaEditor *editor, gboolean all_layers, PienaSpot by, GError **error)
{
  PienaHistory *history = piena_editor_get_history (editor);
  g_auto (Scope) scope = scope_of_selection (editor, all_layers);
  PienaCell cells = { (int) by.pie, (int) by.na };

  if (!scope_check (&scope, editor, error))
    return FALSE;
  if (leaves_map (&scope, editor, by))
    return refuse_at_edge (error);
  piena_history_begin (history, _ ("Nudge"));
  scope_carry_cells (&scope, editor, cells, FALSE);
  piena_edit_move_family (history, scope.family, scope.region ? piena_cell_spot (cells) : by, 0);
  piena_history_commit_merging (history, "nudge");
  if (scope.region)
    piena_editor_select_cells (editor, shift_region (editor, scope.region, cells));
  return TRUE;
}

/* Of one layer, or of the elevation. @cells lists the scope's region. */
static void
mirror_cells (PienaHistory *history, PienaLayer *layer, const Scope *scope, const GArray *cells,
              PienaMirror mirror)
{
  PienaMap *map = piena_history_get_map (history);
  g_autoptr (PienaCells) before = piena_cells_copy (piena_map_get_cells (map, layer));
  PienaArea area = piena_cells_get_area (scope->region);
  gboolean tiles = layer && piena_layer_get_layer_type (layer) == PIENA_LAYER_TILES;

  piena_edit_paint (history, layer, scope->region, NULL);
  for (guint i = 0; i < cells->len; i++)
    {
      PienaCell cell = g_array_index (cells, PienaCell, i), size = { 1, 1 };
      guint32 value = piena_cells_get (before, cell);

      if (tiles && value)
        {
          size = piena_element_get_footprint (piena_map_get_element (map, value), value);
          value ^= mirror == PIENA_MIRROR_HORIZONTAL ? PIENA_FLIP_H : PIENA_FLIP_V;
        }
      if (value || !layer)
        piena_edit_set_cell (history, layer, piena_area_mirror_cell (area, cell, size, mirror), value);
    }
}

gboolean
piena_selection_flip (PienaEditor *editor, gboolean all_layers, PienaMirror mirror, GError **error)
{
  if (piena_editor_get_objects (editor)->len > 0)
    return piena_selection_flip_objects (editor, mirror, error);

  PienaHistory *history = piena_editor_get_history (editor);
  PienaMap *map = piena_editor_get_map (editor);
  g_auto (Scope) scope = scope_of_selection (editor, all_layers);
  g_autoptr (GArray) cells = piena_region_list (scope.region);
  g_autoptr (PienaCells) mirrored = piena_cells_new ();
  PienaArea area = piena_cells_get_area (scope.region);
  PienaSpot shift = mirror == PIENA_MIRROR_VERTICAL ? PIENA_SPOT (area.n_na, area.n_pie) : PIENA_SPOT (0, 0);

  for (guint i = 0; i < cells->len; i++)
    piena_cells_set (
        mirrored,
        piena_area_mirror_cell (area, g_array_index (cells, PienaCell, i), PIENA_CELL (1, 1), mirror), 1);
  piena_region_clip (mirrored, piena_map_get_grid (map));
  if (piena_cells_count (mirrored) < cells->len)
    return refuse_at_edge (error);
  if (!scope_check (&scope, editor, error))
    return FALSE;

  piena_history_begin (history, _ ("Flip Cells"));
  piena_edit_lift_derived_cells (history);
  for (guint i = 0; i < scope.layers->len; i++)
    if (piena_layer_get_cells (scope.layers->pdata[i]))
      mirror_cells (history, scope.layers->pdata[i], &scope, cells, mirror);
  if (scope.elevation)
    mirror_cells (history, NULL, &scope, cells, mirror);
  for (guint i = 0; i < scope.family->len; i++)
    {
      PienaObject *object = piena_object_copy (scope.family->pdata[i]);

      piena_object_mirror (object, piena_map_get_element (map, object->tile), piena_map_get_grid (map),
                           PIENA_SPOT (area.pie, area.na), mirror);
      object->at = PIENA_SPOT (object->at.pie + shift.pie, object->at.na + shift.na);
      piena_edit_set_object (history, object);
    }
  piena_history_commit (history);
  piena_editor_select_cells (editor, g_steal_pointer (&mirrored));
  return TRUE;
}

static void
turn_scope (PienaHistory *history, const Scope *scope, PienaTurn turn)
{
  piena_edit_lift_derived_cells (history);

  g_autoptr (PienaCells) ground =
      piena_cells_copy (piena_map_get_elevation (piena_history_get_map (history)));
  for (guint i = 0; i < scope->layers->len; i++)
    if (piena_layer_get_cells (scope->layers->pdata[i]))
      piena_edit_turn_cells (history, scope->layers->pdata[i], scope->region, turn);
  if (scope->elevation)
    piena_edit_turn_cells (history, NULL, scope->region, turn);
  piena_edit_turn_objects (history, scope->family, turn, scope->elevation ? ground : NULL);
  piena_edit_turn_references (history, scope->elevation ? NULL : scope->family, scope->region, turn);
}

gboolean
piena_selection_turn (PienaEditor *editor, gboolean all_layers, int quarters, GError **error)
{
  if (piena_editor_get_objects (editor)->len > 0)
    return piena_selection_turn_objects (editor, quarters, error);

  PienaHistory *history = piena_editor_get_history (editor);
  g_auto (Scope) scope = scope_of_selection (editor, all_layers);
  g_autoptr (GArray) cells = piena_region_list (scope.region);
  g_autoptr (PienaCells) turned = piena_cells_new ();
  PienaArea area = piena_cells_get_area (scope.region);
  PienaTurn turn = { quarters };

  turn = piena_turn_centre (turn, area, piena_turn_area (turn, area));
  for (guint i = 0; i < cells->len; i++)
    piena_cells_set (turned, piena_turn_cell (turn, g_array_index (cells, PienaCell, i)), 1);
  piena_region_clip (turned, piena_map_get_grid (piena_editor_get_map (editor)));
  if (piena_cells_count (turned) < cells->len)
    return refuse_at_edge (error);
  if (!scope_check (&scope, editor, error))
    return FALSE;

  piena_history_begin (history, _ ("Turn Cells"));
  turn_scope (history, &scope, turn);
  piena_history_commit (history);
  piena_editor_select_cells (editor, g_steal_pointer (&turned));
  return TRUE;
}
