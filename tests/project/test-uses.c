/* Finding and replacing uses across a project. */
#include "project/change/uses.h"
#include "support/changes.h"

#define GRID                                                                                                 \
  "'format': 'piena-map', 'version': 2, 'grid': {'cell': [64, 32], 'shape': 'diamond', 'size': [8, 8]}"

static PienaProject *
project_new (void)
{
  fixture_put ("art.piena-palette", "{'format': 'piena-palette', 'version': 2, 'elements': ["
                                    "{'id': 0, 'name': 'oak', 'image': 'oak.png'}, {'id': 1, 'name': 'box', "
                                    "'image': 'box.png', 'class': 'Chest'}]}");
  fixture_put ("more.piena-palette", "{'format': 'piena-palette', 'version': 2, 'elements': [{'id': 0, "
                                     "'name': 'fir', 'image': 'fir.png'}]}");
  fixture_put ("town.piena",
               "{" GRID ", 'palettes': [{'key': 'a', 'source': 'art.piena-palette'}, {'key': 'b', 'source': "
               "'more.piena-palette'},"
               " {'key': 'c', 'elements': [{'id': 0, 'name': 'elm', 'image': 'elm.png'}]}],"
               " 'layers': [{'id': 1, 'type': 'tiles', 'name': 'Ground', 'rows': [[0, 0, 'a0*3 b0']]}]}");
  fixture_put ("west/wood.piena",
               "{" GRID ", 'palettes': [{'key': 'q', 'source': '../art.piena-palette'}],"
               " 'layers': [{'id': 1, 'type': 'tiles', 'name': 'Ground', 'rows': [[2, 5, 'q0:h q1']]}]}");
  fixture_put ("own.piena",
               "{" GRID ", 'palettes': [{'key': 'a', 'elements': [{'id': 7, 'name': 'oak', 'image': "
               "'oak.png'}, {'id': 0, 'image': 'rock.png'}]}],"
               " 'layers': [{'id': 1, 'type': 'tiles', 'name': 'Ground', 'rows': [[0, 0, 'a0 a7']]}]}");
  fixture_put_map ("cave.piena", "{'id': 1, 'element': 'a1', 'at': [1, 1]}, {'id': 2, 'class': 'Chest', "
                                 "'at': [2, 1]}, {'id': 3, 'element': 'a1', 'class': 'Pot', 'at': [3, 1]}");
  return fixture_put_project ("'classes': [{'name': 'Chest'}, {'name': 'Pot'}]");
}

static PienaUseQuery *
query_new (PienaDocument *document, const char *key, guint id)
{
  g_autoptr (GArray) tiles = g_array_new (FALSE, FALSE, sizeof (PienaTile));
  PienaTile tile = piena_tile_make (
      piena_palette_get_slot (piena_map_find_palette (piena_document_get_map (document), key)), id);

  g_array_append_val (tiles, tile);
  return piena_use_query_new_for_elements (document, tiles);
}

static void
assert_found (PienaProject *project, const PienaUseQuery *query, const char *expected)
{
  g_autoptr (PienaLoader) loader = piena_projects_new_loader (NULL);
  g_autoptr (GPtrArray) found =
      piena_use_query_search (query, piena_project_get_folder (project), loader, NULL, NULL);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < found->len; i++)
    {
      const PienaFileUses *file = found->pdata[i];
      g_autofree char *name = g_file_get_basename (file->file);

      g_string_append (text, name);
      for (guint j = 0; j < file->places->len; j++)
        g_string_append_printf (text, " %d,%d", g_array_index (file->places, PienaUsePlace, j).cell.pie,
                                g_array_index (file->places, PienaUsePlace, j).cell.na);
      g_string_append (text, "; ");
    }
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_elements (void)
{
  static const char *const places = "own.piena 1,0; town.piena 0,0 1,0 2,0%s; wood.piena 2,5; ";
  g_autoptr (PienaProject) project = project_new ();
  g_autofree char *before = fixture_dump ();
  PienaDocument *town = fixture_open_tab ("town.piena");
  g_autoptr (PienaUseQuery) oak = query_new (town, "a", 0);

  for (int is_shared = 0; is_shared < 2; is_shared++)
    {
      g_autoptr (PienaUseQuery) replacement = query_new (town, is_shared ? "b" : "c", 0);
      g_autofree char *old = g_strdup_printf (places, ""),
                      *new = g_strdup_printf (places, is_shared ? " 3,0" : "");
      PienaProjectChange *change = piena_project_change_new (project, "Replace");

      assert_found (project, oak, old);
      g_assert_true (piena_project_change_replace_elements (change, oak, replacement, NULL)
                     && fixture_apply (change, NULL));
      assert_found (project, oak, "");
      assert_found (project, replacement, new);
      assert_holds ("west/wood.piena", is_shared ? "'../more.piena-palette'" : "'../elm.png'");
      assert_holds ("west/wood.piena", ":h q1");
      g_assert_true (fixture_reverse (project, FALSE, NULL));
      assert_dump (before);
    }
  fixture_close (town);
}

static void
test_class (void)
{
  g_autoptr (PienaProject) project = project_new ();
  g_autoptr (PienaUseQuery) chests = piena_use_query_new_for_class ("Chest"),
                            pots = piena_use_query_new_for_class ("Pot");
  PienaProjectChange *change = piena_project_change_new (project, "Replace");

  assert_found (project, chests, "cave.piena 1,1 2,1; ");
  piena_project_change_replace_class (change, "Chest", "Pot");
  g_assert_true (fixture_apply (change, NULL));
  assert_found (project, chests, "");
  assert_found (project, pots, "cave.piena 1,1 2,1 3,1; ");
  assert_holds ("game.piena-project", "Chest");
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/uses/elements", test_elements);
  g_test_add_func ("/uses/class", test_class);
  return g_test_run ();
}
