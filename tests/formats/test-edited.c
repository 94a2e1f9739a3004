/* What editing does to a map's file. */
#include "edit/history/edit.h"
#include "support/bytes.h"
#include "support/fixtures.h"

static PienaMap *
load_everything (void)
{
  g_autoptr (GFile) file = fixture_data_file ("version-1/everything.piena");

  return piena_load_map (&(PienaIo){ .file = file }, NULL, NULL);
}

static void
test_moving_an_object_changes_one_line (void)
{
  g_autoptr (PienaMap) map = load_everything ();
  g_autoptr (PienaHistory) history = piena_history_new (map);
  g_autofree char *before = fixture_print_map (map, NULL);
  PienaObject *object = piena_object_copy (piena_map_get_object (map, 2));

  object->at = PIENA_SPOT (30, -7.5);
  piena_history_begin (history, "Move");
  piena_edit_set_object (history, object);
  piena_history_commit (history);

  g_autofree char *after = fixture_print_map (map, NULL);
  g_auto (GStrv) old = g_strsplit (before, "\n", -1), lines = g_strsplit (after, "\n", -1);
  guint changed = 0;
  g_assert_cmpuint (g_strv_length (lines), ==, g_strv_length (old));
  for (guint i = 0; lines[i]; i++)
    changed += !g_str_equal (lines[i], old[i]);
  g_assert_cmpuint (changed, ==, 1);
}

static void
edit_objects (PienaHistory *history, PienaLayer *layer, PienaTile tile, GRand *random)
{
  const GPtrArray *objects = piena_layer_get_objects (layer);
  const PienaObject *old =
      objects->len ? objects->pdata[g_rand_int_range (random, 0, (int) objects->len)] : NULL;
  int choice = old ? g_rand_int_range (random, 0, 4) : 0;

  /* Only what nothing has for a parent is removed. */
  if (choice == 3 && old->id != 9)
    {
      piena_edit_remove_object (history, old->id);
      return;
    }

  PienaObject *object = choice ? piena_object_copy (old) : piena_object_new ();
  object->at = PIENA_SPOT (g_rand_double_range (random, -50, 50), g_rand_int_range (random, -50, 50));
  object->tile = tile;
  if (choice == 2)
    object->order = piena_layer_next_order (layer);
  if (choice)
    piena_edit_set_object (history, object);
  else
    piena_edit_add_object (history, layer, object);
}

static void
edit_at_random (PienaHistory *history, GRand *random)
{
  PienaMap *map = piena_history_get_map (history);
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  PienaLayer *layer = layers->pdata[g_rand_int_range (random, 0, (int) layers->len)];
  PienaLayerType type = piena_layer_get_layer_type (layer);
  PienaPalette *palette = piena_map_find_palette (map, "bc");
  guint small = g_rand_int_range (random, 0, 4);
  PienaTile tile =
      small ? piena_tile_make (piena_palette_get_slot (palette), small) | (g_rand_int (random) & PIENA_FLIPS)
            : 0;
  PienaArea area = { g_rand_int_range (random, 0, 45), g_rand_int_range (random, -20, 30),
                     g_rand_int_range (random, 1, 9), 2 };
  int choice = g_rand_int_range (random, 0, 12);

  if (choice == 0)
    {
      g_autoptr (PienaLayer) added = piena_layer_new (g_rand_int_range (random, 0, 5), 0, "New");
      piena_edit_insert_layer (history, type == PIENA_LAYER_GROUP ? layer : piena_map_get_root (map),
                               (int) small, added);
    }
  else if (choice == 1 && piena_layer_get_id (layer) > 7)
    piena_edit_remove_layer (history, layer);
  else if (choice == 2)
    {
      PienaLayerInfo *info = piena_layer_info_copy (piena_layer_get_info (layer));

      info->opacity = g_rand_double (random);
      piena_edit_set_layer_info (history, layer, info);
    }
  else if (choice == 3 && piena_palette_lookup (palette, small))
    piena_edit_remove_element (history, palette, small);
  else if (choice == 3)
    piena_edit_set_element (history, palette, piena_element_new (small, NULL));
  else if (type == PIENA_LAYER_OBJECTS)
    edit_objects (history, layer, tile, random);
  else
    PIENA_FOR_CELLS (cell, area)
      piena_edit_set_cell (history, piena_layer_get_cells (layer) ? layer : NULL, cell,
                           type == PIENA_LAYER_TILES ? tile : small);
}

static void
test_undo_and_redo_restore_the_same_bytes (void)
{
  for (guint32 seed = 1; seed <= 10; seed++)
    {
      g_autoptr (PienaMap) map = load_everything ();
      g_autoptr (PienaHistory) history = piena_history_new (map);
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autofree char *first = fixture_print_map (map, NULL);

      for (int step = 0; step < 150; step++)
        {
          piena_history_begin (history, "Edit");
          for (int i = g_rand_int_range (random, 0, 3); i >= 0; i--)
            edit_at_random (history, random);
          (step % 7 ? piena_history_commit : piena_history_rollback) (history);
          if (step % 11 == 0)
            piena_history_undo (history);
        }

      g_autofree char *last = fixture_print_map (map, NULL);
      guint position = piena_history_get_position (history);
      piena_history_go_to (history, 0);
      g_autofree char *undone = fixture_print_map (map, NULL);
      piena_history_go_to (history, position);
      g_autofree char *redone = fixture_print_map (map, NULL);
      g_autoptr (PienaMap) read = fixture_parse_map ("m.piena", last, NULL, NULL);
      g_autofree char *reread = fixture_print_map (read, NULL);

      g_assert_cmpstr (last, !=, first);
      g_assert_cmpstr (undone, ==, first);
      g_assert_cmpstr (redone, ==, last);
      g_assert_cmpstr (reread, ==, last);
    }
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/edited/moving-an-object-changes-one-line", test_moving_an_object_changes_one_line);
  g_test_add_func ("/edited/undo-and-redo-restore-the-same-bytes", test_undo_and_redo_restore_the_same_bytes);
  return g_test_run ();
}
