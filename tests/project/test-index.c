/* A project's list of maps, and what it knows of each. */
#include "edit/history/edit.h"
#include "project/project.h"
#include "support/documents.h"
#include "support/fixtures.h"

#include <string.h>
#include <unistd.h>

/* It has a spawn called @marker, and a teleport to "gate" in the map @target, unless that is NULL. */
static void
write_map (const char *name, const char *marker, const char *target)
{
  g_autoptr (GFile) file = fixture_file (name, NULL);
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 4, 4);
  PienaObject *spawn = piena_object_new ();

  spawn->name = g_strdup (marker);
  spawn->class_name = g_strdup (PIENA_CLASS_SPAWN);
  spawn->at = (PienaSpot){ 1, 2 };
  piena_map_add_object (map, piena_map_get_layer (map, 2), spawn);
  if (target)
    {
      PienaObject *teleport = piena_object_new ();
      PienaProperty *other = piena_property_new (PIENA_KEY_MAP, PIENA_PROPERTY_FILE);

      other->file = fixture_file (target, NULL);
      teleport->class_name = g_strdup (PIENA_CLASS_TELEPORT);
      piena_properties_set (&teleport->properties, PIENA_KEY_MAP, other);
      piena_properties_set (&teleport->properties, PIENA_KEY_TARGET,
                            piena_property_new_string (PIENA_KEY_TARGET, "gate"));
      piena_map_add_object (map, piena_map_get_layer (map, 2), teleport);
    }
  g_assert_true (piena_save_map (map, NULL, &(PienaIo){ file }, NULL));
}

static PienaProject *
create_project (const char *name)
{
  g_autoptr (GFile) file = fixture_file (name, NULL);

  return piena_project_create (file, NULL);
}

static gboolean
lists (PienaProject *project, const char *expected)
{
  GListModel *maps = piena_project_get_maps (project);
  g_autoptr (GString) paths = g_string_new (NULL);

  for (guint i = 0; i < g_list_model_get_n_items (maps); i++)
    {
      g_autoptr (PienaProjectMap) map = g_list_model_get_item (maps, i);

      g_string_append_printf (paths, "%s%s", i ? " " : "", piena_project_map_get_path (map));
    }
  g_test_message ("%s", paths->str);
  return g_str_equal (paths->str, expected);
}

static const PienaSummary *
get_summary (PienaProject *project, const char *name)
{
  g_autoptr (GFile) file = fixture_file (name, NULL);

  fixture_wait_until (!piena_project_is_indexing (project));
  return piena_project_map_get_summary (piena_project_find_map (project, file));
}

static void
make_link (const char *name, const char *target)
{
  g_autoptr (GFile) file = fixture_file (name, NULL);

  g_assert_cmpint (symlink (target, g_file_peek_path (file)), ==, 0);
}

static void
test_lists_only_its_own_maps (void)
{
  static const char *const files[] = {
    "game/level10.piena",
    "game/level2.TMX",
    "game/z/cave.tmj",
    "game/data.json",
    "game/.git/old.piena",
    "game/.#town.piena",
    "game/out/export-files.json",
    "game/out/town.tmx",
    "game/mod/mod.tiled-project",
    "game/mod/maps/a.piena",
    "shared/inn.piena",
    "beside.piena",
  };

  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    g_object_unref (fixture_file (files[i], "x"));
  make_link ("game/z/loop", "..");
  make_link ("game/above", "..");
  make_link ("game/alias", "z");
  make_link ("game/again.piena", "level10.piena");
  make_link ("game/self.piena", "self.piena");
  make_link ("game/common", "../shared");

  g_autoptr (PienaProject) project = create_project ("game/game.piena-project");
  g_assert_true (lists (project, "common/inn.piena level2.TMX level10.piena z/cave.tmj"));

  g_autoptr (PienaProjectMap) first = g_list_model_get_item (piena_project_get_maps (project), 0);
  g_assert_null (piena_project_map_get_summary (first));
  g_assert_nonnull (strstr (get_summary (project, "game/alias/cave.tmj")->fault, "cave.tmj"));
}

static void
test_follows_the_disk (void)
{
  write_map ("town.piena", "start", "caves/deep.tmx");

  g_autoptr (PienaProject) project = create_project ("game.piena-project");
  g_assert_true (lists (project, "town.piena"));

  const PienaSummary *town = get_summary (project, "town.piena");
  const PienaSummaryObject *start = &g_array_index (town->objects, PienaSummaryObject, 0);
  g_assert_cmpstr (start->name, ==, "start");
  g_assert_true (start->cell.pie == 1 && start->cell.na == 2 && town->classes->len == 2);
  g_assert_cmpstr (g_array_index (town->links, PienaSummaryLink, 0).target_name, ==, "gate");
  g_assert_true (town->n_errors == 1 && g_array_index (town->links, PienaSummaryLink, 0).is_broken);

  write_map ("caves/deep.tmx", "gate", NULL);
  fixture_wait_until (lists (project, "caves/deep.tmx town.piena"));
  town = get_summary (project, "town.piena");
  g_assert_true (town->n_errors == 0 && !g_array_index (town->links, PienaSummaryLink, 0).is_broken);

  g_autoptr (GFile) old = fixture_file ("caves", NULL), new = fixture_file ("west", NULL);
  g_assert_true (g_file_move (old, new, G_FILE_COPY_NONE, NULL, NULL, NULL, NULL));
  fixture_wait_until (lists (project, "town.piena west/deep.tmx"));
  g_assert_cmpuint (get_summary (project, "town.piena")->n_errors, ==, 1);
}

static void
test_follows_open_maps (void)
{
  write_map ("town.piena", "start", "cave.piena");
  write_map ("cave.piena", "gate", NULL);

  g_autoptr (PienaProject) project = create_project ("game.piena-project");
  g_autoptr (GFile) file = fixture_file ("cave.piena", NULL);
  PienaDocument *cave = fixture_open (file);
  PienaHistory *history = piena_document_get_history (cave);

  piena_projects_add_document (cave);
  piena_project_get_maps (project);
  g_assert_cmpuint (get_summary (project, "town.piena")->n_errors, ==, 0);

  piena_history_begin (history, "Delete");
  piena_edit_remove_object (
      history, g_array_index (get_summary (project, "cave.piena")->objects, PienaSummaryObject, 0).id);
  piena_history_commit (history);
  g_assert_cmpuint (get_summary (project, "cave.piena")->objects->len, ==, 0);
  g_assert_cmpuint (get_summary (project, "town.piena")->n_errors, ==, 1);

  fixture_close (cave);
  g_assert_cmpuint (get_summary (project, "cave.piena")->objects->len, ==, 1);
  g_assert_cmpuint (get_summary (project, "town.piena")->n_errors, ==, 0);
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/project/index/lists-only-its-own-maps", test_lists_only_its_own_maps);
  g_test_add_func ("/project/index/follows-the-disk", test_follows_the_disk);
  g_test_add_func ("/project/index/follows-open-maps", test_follows_open_maps);
  return g_test_run ();
}
