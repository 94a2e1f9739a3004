#include "edit/history/edit.h"
#include "support/asserts.h"
#include "support/fixtures.h"

typedef struct
{
  PienaMap *map;
  PienaHistory *history;
  PienaLayer *ground, *things;
  int changes;
  PienaArea changed;
} Bench;

static void
note_change (PienaMap *map, const PienaChange *change, Bench *bench)
{
  bench->changes++;
  bench->changed = PIENA_AREA (0, 0, 0, 0);
  for (guint i = 0; i < change->areas->len; i++)
    bench->changed =
        piena_area_union (bench->changed, g_array_index (change->areas, PienaAreaChange, i).area);
}

static void
set_up (Bench *bench, gconstpointer data)
{
  bench->map = fixture_map_new (PIENA_SHAPE_DIAMOND, 70, 70);
  bench->history = piena_history_new (bench->map);
  bench->ground = piena_map_get_layer (bench->map, 1);
  bench->things = piena_map_get_layer (bench->map, 2);
  g_signal_connect (bench->map, "changed", G_CALLBACK (note_change), bench);
}

static void
tear_down (Bench *bench, gconstpointer data)
{
  g_assert_finalize_object (bench->history);
  g_assert_finalize_object (bench->map);
}

static guint32
first_cell (PienaMap *map)
{
  return piena_cells_get (piena_layer_get_cells (piena_map_get_layer (map, 1)), PIENA_CELL (0, 0));
}

static void
paint (Bench *bench, guint32 value, const char *key)
{
  piena_history_begin (bench->history, "Paint");
  piena_edit_set_cell (bench->history, bench->ground, PIENA_CELL (0, 0), value);
  piena_history_commit_merging (bench->history, key);
}

static void
describe_cell (PienaCell cell, guint32 value, gpointer text)
{
  g_string_append_printf (text, " %d,%d=%u", cell.pie, cell.na, value);
}

static char *
describe (PienaMap *map)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  GString *text = g_string_new (NULL);

  g_string_append_printf (text, "rise %g", piena_map_get_grid (map)->rise);
  piena_cells_foreach (piena_map_get_elevation (map), describe_cell, text);
  for (guint i = 0; i < piena_map_count_palettes (map); i++)
    {
      PienaPalette *palette = piena_map_get_nth_palette (map, i);

      g_string_append_printf (text, "\npalette %s", piena_palette_get_key (palette));
      for (guint j = 0; j < piena_palette_count (palette); j++)
        g_string_append_printf (text, " %u=%g", piena_palette_get_nth (palette, j)->id,
                                piena_palette_get_nth (palette, j)->height);
    }
  for (guint i = 0; i < layers->len; i++)
    {
      PienaLayer *layer = layers->pdata[i];
      const GPtrArray *objects = piena_layer_get_objects (layer);

      g_string_append_printf (text, "\nlayer %u in %u at %g", piena_layer_get_id (layer),
                              piena_layer_get_id (piena_layer_get_parent (layer)),
                              piena_layer_get_info (layer)->opacity);
      if (piena_layer_get_cells (layer))
        piena_cells_foreach (piena_layer_get_cells (layer), describe_cell, text);
      for (guint j = 0; j < objects->len; j++)
        {
          const PienaObject *object = objects->pdata[j];

          g_assert_true (piena_map_get_object (map, object->id) == object);
          g_string_append_printf (text, " %u@%g", object->id, object->at.pie);
        }
    }
  return g_string_free (text, FALSE);
}

static void
edit_objects (PienaHistory *history, PienaLayer *layer, int number)
{
  const GPtrArray *objects = piena_layer_get_objects (layer);
  const PienaObject *old = objects->len ? objects->pdata[number % objects->len] : NULL;

  if (old && number % 5 == 0)
    {
      piena_edit_remove_object (history, old->id);
      return;
    }

  PienaObject *object = old && number % 2 ? piena_object_copy (old) : piena_object_new ();
  object->at.pie = number;
  if (object->id)
    piena_edit_set_object (history, object);
  else
    piena_edit_add_object (history, layer, object);
}

static void
edit_palettes (PienaHistory *history, int number)
{
  PienaMap *map = piena_history_get_map (history);
  guint count = piena_map_count_palettes (map);
  PienaPalette *palette = piena_map_get_nth_palette (map, number % count);

  if (number % 7 == 0)
    {
      g_autofree char *key = piena_map_dup_free_key (map);
      g_autoptr (PienaPalette) added = piena_palette_new (key, NULL);

      g_assert_true (piena_edit_insert_palette (history, 0, added));
    }
  else if (number % 7 == 1 && count > 1)
    piena_edit_remove_palette (history, palette);
  else if (number % 7 == 2)
    piena_edit_remove_element (history, palette, number % 4);
  else
    {
      PienaElement *element = piena_element_new (number % 4, NULL);

      element->height = number;
      piena_edit_set_element (history, palette, element);
    }
}

static void
edit_at_random (PienaHistory *history, GRand *rand)
{
  static const PienaLayerType types[] = { PIENA_LAYER_TILES, PIENA_LAYER_OBJECTS, PIENA_LAYER_GROUP };
  PienaMap *map = piena_history_get_map (history);
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  PienaLayer *layer = layers->pdata[g_rand_int_range (rand, 0, (int) layers->len)];
  gboolean is_group = piena_layer_get_layer_type (layer) == PIENA_LAYER_GROUP;
  int kind = g_rand_int_range (rand, 0, 16), number = g_rand_int_range (rand, 0, 70);

  if (kind == 0)
    {
      g_autoptr (PienaLayer) added = piena_layer_new (types[number % 3], 0, "New");
      piena_edit_insert_layer (history, is_group ? layer : piena_map_get_root (map), -1, added);
    }
  else if (kind == 1 && piena_layer_get_id (layer) > 2 && number % 2)
    piena_edit_remove_layer (history, layer);
  else if (kind == 2)
    piena_edit_insert_layer (history, piena_map_get_root (map), 0, layer);
  else if (kind == 3)
    {
      PienaLayerInfo *info = piena_layer_info_copy (piena_layer_get_info (layer));
      info->opacity = number / 70.0;
      piena_edit_set_layer_info (history, layer, info);
    }
  else if (kind == 4)
    {
      PienaMapInfo *info = piena_map_info_copy (piena_map_get_info (map));
      info->grid.rise = number + 1;
      piena_edit_set_map_info (history, info);
    }
  else if (kind < 8)
    edit_palettes (history, number);
  else if (piena_layer_get_layer_type (layer) == PIENA_LAYER_OBJECTS)
    edit_objects (history, layer, number);
  else
    piena_edit_set_cell (history, is_group ? NULL : layer, PIENA_CELL (number / 8 * 8, kind / 12 * 40),
                         kind % 3);
}

static void
test_random_edits_undo_and_redo_exactly (Bench *bench, gconstpointer data)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (5);
  g_autoptr (GPtrArray) states = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_add (states, describe (bench->map));
  for (int round = 0; round < 600; round++)
    {
      int kind = g_rand_int_range (rand, 0, 8);
      guint position = piena_history_get_position (bench->history);

      piena_history_begin (bench->history, "Edit");
      for (int i = 0; i < 4; i++)
        edit_at_random (bench->history, rand);
      if (kind == 0)
        piena_history_rollback (bench->history);
      else
        piena_history_commit (bench->history);
      if (piena_history_get_position (bench->history) > position)
        {
          g_ptr_array_set_size (states, (int) position + 1);
          g_ptr_array_add (states, describe (bench->map));
        }
      if (kind == 1)
        piena_history_undo (bench->history);

      g_autofree char *now = describe (bench->map);
      g_assert_cmpstr (now, ==, states->pdata[piena_history_get_position (bench->history)]);
    }

  g_assert_cmpuint (states->len, >, 300);
  for (guint i = 0; i < 40; i++)
    {
      guint position = i < 2 ? i * (states->len - 1) : (guint) g_rand_int_range (rand, 0, (int) states->len);

      piena_history_go_to (bench->history, position);

      g_autofree char *now = describe (bench->map);
      g_assert_cmpstr (now, ==, states->pdata[position]);
    }
}

static void
test_a_step_is_announced_once_with_its_cells (Bench *bench, gconstpointer data)
{
  PienaArea stroke = { 30, 5, 4, 2 };

  piena_history_begin (bench->history, "Outer");
  PIENA_FOR_CELLS (cell, stroke)
    {
      piena_history_begin (bench->history, "Inner");
      piena_edit_set_cell (bench->history, bench->ground, cell, 1);
      piena_history_commit (bench->history);
    }
  piena_history_commit (bench->history);
  g_assert_cmpint (bench->changes, ==, 1);
  g_assert_cmpuint (piena_history_count (bench->history), ==, 1);
  g_assert_cmpstr (piena_history_get_label (bench->history, 0), ==, "Outer");
  assert_same (bench->changed, stroke);

  piena_history_undo (bench->history);
  g_assert_cmpint (bench->changes, ==, 2);
  assert_same (bench->changed, stroke);
}

static void
test_an_edit_without_effect_leaves_no_step (Bench *bench, gconstpointer data)
{
  paint (bench, 1, NULL);
  piena_history_undo (bench->history);
  piena_history_begin (bench->history, "Nothing");
  piena_edit_set_cell (bench->history, bench->ground, PIENA_CELL (0, 0), 0);
  piena_edit_set_cell (bench->history, bench->ground, PIENA_CELL (-1, 0), 1);
  piena_history_commit (bench->history);
  piena_history_redo (bench->history);
  g_assert_cmpuint (first_cell (bench->map), ==, 1);
}

static void
test_a_preview_gives_way_and_uses_no_ids (Bench *bench, gconstpointer data)
{
  g_assert_true (piena_history_begin_preview (bench->history));
  piena_edit_set_cell (bench->history, bench->ground, PIENA_CELL (0, 0), 9);

  guint previewed = piena_edit_add_object (bench->history, bench->things, piena_object_new ());
  g_autoptr (PienaMap) snapshot = piena_history_snapshot (bench->history);
  g_assert_cmpuint (first_cell (snapshot), ==, 0);
  g_assert_cmpuint (piena_map_count_objects (snapshot), ==, 0);
  g_assert_cmpuint (first_cell (bench->map), ==, 9);

  piena_history_begin (bench->history, "Place");
  g_assert_false (piena_history_begin_preview (bench->history));
  g_assert_cmpuint (first_cell (bench->map), ==, 0);
  g_assert_cmpuint (piena_edit_add_object (bench->history, bench->things, piena_object_new ()), ==,
                    previewed);
  piena_history_commit (bench->history);
}

static void
test_steps_merge_until_sealed (Bench *bench, gconstpointer data)
{
  paint (bench, 1, "slider");
  paint (bench, 2, "slider");
  piena_history_seal (bench->history);
  paint (bench, 3, "slider");
  paint (bench, 4, "other");
  g_assert_cmpuint (piena_history_count (bench->history), ==, 3);
  piena_history_go_to (bench->history, 1);
  g_assert_cmpuint (first_cell (bench->map), ==, 2);
  piena_history_undo (bench->history);
  g_assert_cmpuint (first_cell (bench->map), ==, 0);
}

static void
test_a_state_comes_back_only_by_undo (Bench *bench, gconstpointer data)
{
  paint (bench, 1, NULL);

  guint64 saved = piena_history_get_state (bench->history);
  paint (bench, 2, NULL);
  piena_history_undo (bench->history);
  g_assert_cmpuint (piena_history_get_state (bench->history), ==, saved);
  piena_history_undo (bench->history);
  paint (bench, 3, NULL);
  g_assert_cmpuint (piena_history_get_state (bench->history), !=, saved);
}

static void
test_the_limit_forgets_the_oldest_steps (Bench *bench, gconstpointer data)
{
  guint64 initial = piena_history_get_state (bench->history);

  piena_history_set_limit (bench->history, sizeof (PienaChunk) * 7 / 2);
  for (guint32 value = 1; value <= 10; value++)
    paint (bench, value, NULL);
  g_assert_cmpuint (piena_history_count (bench->history), ==, 3);
  piena_history_set_limit (bench->history, 0);
  piena_history_go_to (bench->history, 0);
  g_assert_cmpuint (first_cell (bench->map), ==, 9);
  g_assert_cmpuint (piena_history_get_state (bench->history), !=, initial);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add ("/history/random-edits-undo-and-redo-exactly", Bench, NULL, set_up,
              test_random_edits_undo_and_redo_exactly, tear_down);
  g_test_add ("/history/a-step-is-announced-once-with-its-cells", Bench, NULL, set_up,
              test_a_step_is_announced_once_with_its_cells, tear_down);
  g_test_add ("/history/an-edit-without-effect-leaves-no-step", Bench, NULL, set_up,
              test_an_edit_without_effect_leaves_no_step, tear_down);
  g_test_add ("/history/a-preview-gives-way-and-uses-no-ids", Bench, NULL, set_up,
              test_a_preview_gives_way_and_uses_no_ids, tear_down);
  g_test_add ("/history/steps-merge-until-sealed", Bench, NULL, set_up, test_steps_merge_until_sealed,
              tear_down);
  g_test_add ("/history/a-state-comes-back-only-by-undo", Bench, NULL, set_up,
              test_a_state_comes_back_only_by_undo, tear_down);
  g_test_add ("/history/the-limit-forgets-the-oldest-steps", Bench, NULL, set_up,
              test_the_limit_forgets_the_oldest_steps, tear_down);
  return g_test_run ();
}
