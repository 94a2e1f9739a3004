/* After any edits, a map shows what a fresh derivation from its file gives. */
#include "edit/cells/region.h"
#include "edit/editor/layers.h"
#include "edit/editor/selection.h"
#include "edit/map/extent.h"
#include "edit/objects/instances.h"
#include "edit/objects/references.h"
#include "formats/native/native.h"
#include "formats/prefabs.h"
#include "support/bytes.h"
#include "support/fixtures.h"
#include "support/prefabs.h"

typedef struct
{
  Desk *desk;
  GFile *file;
  GRand *rand;
} Run;

static int
pick (Run *run, int low, int high)
{
  return g_rand_int_range (run->rand, low, high + 1);
}

static PienaCell
pick_cell (Run *run)
{
  int pie = pick (run, 18, 26);

  return PIENA_CELL (pie, pick (run, 2, 10));
}

static PienaSpot
pick_step (Run *run)
{
  double pie = pick (run, -4, 4) / 2.0;

  return PIENA_SPOT (pie, pick (run, -1, 1));
}

/* An instance half of the time, and else any object; 0 if there is none. */
static guint
pick_object (Run *run, PienaMap *map)
{
  g_autoptr (GPtrArray) instances = piena_map_list_instances (map), layers = piena_map_list_layers (map);
  g_autoptr (GPtrArray) all = g_ptr_array_new ();

  for (guint i = 0; i < layers->len; i++)
    g_ptr_array_extend (all, (GPtrArray *) piena_layer_get_objects (layers->pdata[i]), NULL, NULL);

  const GPtrArray *from = instances->len && pick (run, 0, 1) ? instances : all;
  return from->len ? ((PienaObject *) from->pdata[pick (run, 0, (int) from->len - 1)])->id : 0;
}

static void
select_anything (Run *run)
{
  PienaEditor *editor = run->desk->editor;
  guint id = pick_object (run, run->desk->map);
  PienaCell cell = pick_cell (run);

  piena_selection_clear (editor);
  if (id && pick (run, 0, 3))
    piena_editor_select_objects (editor, &id, 1);
  else
    {
      PienaCells *region = piena_cells_new ();

      piena_region_add_area (region, PIENA_AREA (cell.pie, cell.na, 4, 3));
      piena_region_clip (region, piena_map_get_grid (run->desk->map));
      piena_editor_select_cells (editor, region);
    }
}

static void
edit_prefab (Run *run)
{
  PienaHistory *history = stall_open (run->file);
  PienaMap *map = piena_history_get_map (history);
  guint id = pick_object (run, map);
  PienaCell cell = piena_cell_subtract (pick_cell (run), PIENA_CELL (21, 5));
  g_autoptr (GPtrArray) family = piena_family_new (map, &id, 1);
  int choice = pick (run, 0, 5);

  piena_map_set_id_policy (map, PIENA_IDS_IN_RUNS);
  if (choice == 0 && piena_map_count_objects (map) > 2)
    piena_edit_remove_family (history, family);
  else if (choice == 1)
    piena_edit_move_family (history, family, pick_step (run), 0);
  else if (choice == 2)
    stall_set_number (history, id, "price", pick (run, 4, 6));
  else if (choice == 3)
    piena_edit_add_object (history, piena_map_get_layer (map, 2), piena_object_new ());
  else if (choice == 4)
    piena_edit_set_cell (history, NULL, cell, 1);
  else
    piena_edit_set_cell (history, piena_map_get_layer (map, 1), cell, piena_tile_make (1, DIRT));
  stall_save (history, run->file, run->desk);
}

static void
paste_selection (Run *run)
{
  g_autoptr (PienaMap) copied = piena_selection_copy (run->desk->editor, TRUE);
  g_autoptr (GBytes) bytes = copied ? piena_native_write_fragment (copied, NULL) : NULL;
  g_autoptr (PienaMap) fragment = bytes ? piena_native_read_fragment (bytes, NULL) : NULL;

  if (pick (run, 0, 1))
    piena_selection_delete (run->desk->editor, TRUE, "Cut", NULL);
  if (fragment)
    g_array_unref (piena_fragment_paste (fragment, run->desk->editor, PIENA_CELL (pick (run, -3, 3), 1)));
}

static void
edit_map (Run *run)
{
  Desk *desk = run->desk;
  const GArray *ids = piena_editor_get_objects (desk->editor);
  guint id = ids->len ? g_array_index (ids, guint, 0) : 0;
  PienaCell cell = pick_cell (run);
  PienaExtent extent;

  piena_history_begin (desk->history, "Edit");
  switch (pick (run, 0, 12))
    {
    case 0:
      stall_place (desk, run->file, cell.pie, cell.na);
      break;
    case 1:
      piena_selection_nudge (desk->editor, TRUE, pick_step (run), NULL);
      break;
    case 2:
      piena_selection_flip (desk->editor, TRUE, pick (run, 0, 1), NULL);
      break;
    case 3:
      piena_selection_duplicate (desk->editor, TRUE, NULL);
      break;
    case 4:
      piena_selection_delete (desk->editor, TRUE, "Delete", NULL);
      break;
    case 5:
      paste_selection (run);
      break;
    case 6:
      if (id)
        stall_set_number (desk->history, id, "price", pick (run, 4, 6));
      break;
    case 7:
      piena_edit_rename_object (desk->history, id, pick (run, 0, 1) ? "gate" : NULL);
      break;
    case 8:
      PIENA_FOR_CELLS (painted, PIENA_AREA (cell.pie, cell.na, 4, 4))
        piena_edit_set_cell (desk->history, cell.pie % 2 ? desk->ground : NULL, painted,
                             cell.pie % 2 ? desk_tile (desk, WATER) : 2);
      break;
    case 9:
      piena_edit_revert_overrides (desk->history, id);
      break;
    case 10:
      if (id && piena_map_get_object (desk->map, id)->instance)
        piena_edit_unlink_instance (desk->history, id, NULL);
      break;
    case 11:
      if (pick (run, 0, 1))
        piena_selection_lift (desk->editor, 1, NULL);
      else
        piena_selection_reorder (desk->editor, pick (run, 0, 1), NULL);
      break;
    default:
      if (piena_extent_from_margins (desk->map, (PienaMargins){ pick (run, -2, 2), -1, 0, 1 }, &extent, NULL))
        piena_edit_set_extent (desk->history, &extent);
    }
  piena_history_commit (desk->history);
}

static void
assert_fresh (Run *run)
{
  g_autoptr (GFile) file = fixture_file ("map.piena", NULL);
  g_autofree char *saved = fixture_print_map (run->desk->map, file);
  g_autoptr (GBytes) bytes = g_bytes_new_static (saved, strlen (saved));
  g_autoptr (PienaMap) read = piena_native_format.read_map (bytes, &(PienaIo){ .file = file }, NULL);
  g_autofree char *shown = stall_dup_contents (run->desk->map), *fresh = stall_dup_contents (read);
  g_autofree char *again = fixture_print_map (read, file);

  g_assert_cmpstr (shown, ==, fresh);
  g_assert_cmpstr (again, ==, saved);
}

/* Reading all of the starter art at every step would take most of the time. */
static void
shrink_palette (Desk *desk)
{
  PienaPalette *palette = piena_map_get_palette (desk->map, desk_tile (desk, GRASS));

  g_clear_object (&piena_palette_get_info (palette)->source);
  g_array_set_size (piena_palette_get_info (palette)->terrain_sets, 0);
  for (guint i = piena_palette_count (palette); i-- > 0;)
    {
      guint id = piena_palette_get_nth (palette, i)->id, position = 0;
      g_autoptr (PienaElement) removed = NULL;

      if (id != GRASS && id != DIRT && id != ROAD && id != WATER && id != CRATE)
        piena_palette_swap_element (palette, id, &removed, &position);
    }
}

static void
test_edits_equal_a_fresh_derivation (void)
{
  for (guint seed = 1; seed <= (g_test_thorough () ? 40 : 6); seed++)
    {
      g_autoptr (Desk) desk = stall_desk_new (seed % 3);
      g_autoptr (GFile) file = fixture_file ("stall.piena-prefab", NULL);
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      Run run = { desk, file, rand };

      shrink_palette (desk);
      stall_make (desk, file);
      piena_map_set_id_policy (desk->map, PIENA_IDS_IN_RUNS);
      stall_place (desk, file, 23, 5);
      for (int step = 0; step < 40; step++)
        {
          int choice = pick (&run, 0, 9);
          guint position = piena_history_get_position (desk->history);

          g_test_message ("seed %u, step %d", seed, step);
          select_anything (&run);
          if (choice == 0)
            edit_prefab (&run);
          else if (choice == 1)
            piena_history_go_to (desk->history, pick (&run, MAX (1, (int) position - 3),
                                                      (int) piena_history_count (desk->history)));
          else
            {
              g_autofree char *before = stall_dup_contents (desk->map);

              edit_map (&run);
              if (choice == 2)
                {
                  piena_history_go_to (desk->history, position);

                  g_autofree char *undone = stall_dup_contents (desk->map);
                  g_assert_cmpstr (undone, ==, before);
                  piena_history_redo (desk->history);
                }
            }
          assert_fresh (&run);
        }
    }
}

int
main (int argc, char **argv)
{
  g_setenv ("PIENA_ID_SEED", "1", TRUE);
  fixture_init (&argc, &argv);
  g_test_add_func ("/prefabs/edits-equal-a-fresh-derivation", test_edits_equal_a_fresh_derivation);
  return g_test_run ();
}
