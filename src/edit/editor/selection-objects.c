/* The commands of selection.h that are for objects only. */
#include "edit/editor/selection.h"
#include "edit/editor/targets.h"
#include "edit/turn/contents.h"
#include "model/building/figures.h"

#include <glib/gi18n-lib.h>

/* The family to change, with a transaction begun; NULL if it cannot be changed. */
static GPtrArray *
begin_with_family (PienaEditor *editor, const char *label, GError **error)
{
  GPtrArray *family = piena_selection_dup_family (editor, error);

  if (family)
    piena_history_begin (piena_editor_get_history (editor), label);
  return family;
}

static gboolean
has_building (const GPtrArray *family)
{
  for (guint i = 0; i < family->len; i++)
    if (piena_object_builds (family->pdata[i]))
      return TRUE;
  return FALSE;
}

/* Rooms, doors and furniture are flipped as one plan. A wall's picture can only change left for right, so
 * back and front change places by that and half a turn. */
static void
flip_building (PienaHistory *history, const GPtrArray *family, PienaMirror mirror)
{
  PienaMap *map = piena_history_get_map (history);
  g_autoptr (GPtrArray) flipped = g_ptr_array_new_with_free_func ((GDestroyNotify) piena_object_unref);
  PienaArea area = piena_family_get_area (map, family);

  for (guint i = 0; i < family->len; i++)
    {
      PienaObject *object = piena_object_copy (family->pdata[i]);

      piena_object_mirror (object, piena_map_get_element (map, object->tile), piena_map_get_grid (map),
                           PIENA_SPOT (area.pie, area.na), PIENA_MIRROR_HORIZONTAL);
      g_ptr_array_add (flipped, piena_object_ref (object));
      piena_edit_set_object (history, object);
    }
  if (mirror == PIENA_MIRROR_VERTICAL)
    piena_edit_turn_family (history, flipped, 2);
}

gboolean
piena_selection_flip_objects (PienaEditor *editor, PienaMirror mirror, GError **error)
{
  g_autoptr (GPtrArray) family = begin_with_family (editor, _ ("Flip Objects"), error);

  if (!family)
    return FALSE;
  (has_building (family) ? flip_building : piena_edit_flip_family) (piena_editor_get_history (editor), family,
                                                                    mirror);
  piena_history_commit (piena_editor_get_history (editor));
  return TRUE;
}

gboolean
piena_selection_turn_objects (PienaEditor *editor, int quarters, GError **error)
{
  g_autoptr (GPtrArray) family = begin_with_family (editor, _ ("Turn Objects"), error);

  if (!family)
    return FALSE;
  piena_edit_turn_family (piena_editor_get_history (editor), family, quarters);
  piena_history_commit (piena_editor_get_history (editor));
  return TRUE;
}

gboolean
piena_selection_swap_element (PienaEditor *editor, PienaTile tile, GError **error)
{
  g_autoptr (GPtrArray) family = begin_with_family (editor, _ ("Swap Element"), error);

  if (!family)
    return FALSE;
  piena_edit_swap_element (piena_editor_get_history (editor), piena_editor_get_objects (editor), tile);
  piena_history_commit (piena_editor_get_history (editor));
  return TRUE;
}

gboolean
piena_selection_lift (PienaEditor *editor, double levels, GError **error)
{
  g_autoptr (GPtrArray) family =
      begin_with_family (editor, levels > 0 ? _ ("Raise Objects") : _ ("Lower Objects"), error);

  if (!family)
    return FALSE;
  piena_edit_move_family (piena_editor_get_history (editor), family, PIENA_SPOT (0, 0), levels);
  piena_history_commit (piena_editor_get_history (editor));
  return TRUE;
}

gboolean
piena_selection_reorder (PienaEditor *editor, gboolean to_front, GError **error)
{
  g_autoptr (GPtrArray) family =
      begin_with_family (editor, to_front ? _ ("Bring to Front") : _ ("Send to Back"), error);

  if (!family)
    return FALSE;
  piena_edit_reorder_family (piena_editor_get_history (editor), family, to_front);
  piena_history_commit (piena_editor_get_history (editor));
  return TRUE;
}

gboolean
piena_selection_move_to_layer (PienaEditor *editor, PienaLayer *layer, GError **error)
{
  PienaHistory *history = piena_editor_get_history (editor);
  g_autoptr (GPtrArray) family = piena_layer_check_editable (layer, error)
                                     ? begin_with_family (editor, _ ("Move to Layer"), error)
                                     : NULL;

  if (!family)
    return FALSE;
  for (guint i = 0; i < family->len; i++)
    {
      const PienaObject *old = family->pdata[i];

      if (old->layer == piena_layer_get_id (layer) || !piena_editor_is_selected (editor, old->id))
        continue;

      PienaObject *object = piena_object_copy (old);
      object->layer = piena_layer_get_id (layer);
      object->order = piena_layer_next_order (layer);
      piena_edit_set_object (history, object);
    }
  piena_history_commit (history);
  return TRUE;
}

static guint
choose_parent (PienaMap *map, const GArray *ids)
{
  guint parent = 0;
  int largest = -1;

  for (guint i = 0; i < ids->len; i++)
    {
      const PienaObject *object = piena_map_get_object (map, g_array_index (ids, guint, i));
      PienaArea area = piena_map_get_object_area (map, object);
      int size = object->tile ? area.n_pie * area.n_na : 0;

      if (ids->len == 1)
        {
          guint host = piena_map_find_host (map, area,
                                            piena_layer_get_level (piena_map_get_layer (map, object->layer)));

          return host == object->id ? 0 : host;
        }
      if (size > largest)
        parent = object->id;
      largest = MAX (largest, size);
    }
  return parent;
}

static gboolean
set_parent (PienaEditor *editor, guint parent, const char *label, GError **error)
{
  g_autoptr (GPtrArray) family = begin_with_family (editor, label, error);
  const GArray *ids = piena_editor_get_objects (editor);

  if (!family)
    return FALSE;
  for (guint i = 0; i < ids->len; i++)
    piena_edit_set_parent (piena_editor_get_history (editor), g_array_index (ids, guint, i), parent);
  piena_history_commit (piena_editor_get_history (editor));
  return TRUE;
}

gboolean
piena_selection_attach (PienaEditor *editor, GError **error)
{
  piena_history_end_preview (piena_editor_get_history (editor));

  guint parent = choose_parent (piena_editor_get_map (editor), piena_editor_get_objects (editor));
  if (parent)
    return set_parent (editor, parent, _ ("Attach to Parent"), error);
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                       _ ("There is no building here to attach it to. Select the parent too, with Shift."));
  return FALSE;
}

gboolean
piena_selection_detach (PienaEditor *editor, GError **error)
{
  return set_parent (editor, 0, _ ("Detach from Parent"), error);
}
