/* Which project an open map belongs to, and the definitions that it gets from it. */
#include "model/classes.h"
#include "project/project.h"
#include "support/documents.h"
#include "support/fixtures.h"

#include <unistd.h>

static GFile *
write_project (const char *name, const char *members)
{
  g_autofree char *text = g_strdup_printf ("{'format': 'piena-project', 'version': 2, %s}", members);

  return fixture_file (name, g_strdelimit (text, "'", '"'));
}

static PienaDocument *
open_new (const char *name)
{
  g_autoptr (GFile) file = fixture_file (name, NULL);
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 4, 4);

  g_assert_true (piena_save_map (map, NULL, &(PienaIo){ file }, NULL));

  PienaDocument *document = fixture_open (file);
  piena_projects_add_document (document);
  return document;
}

static gboolean
has_class (PienaDocument *document, const char *name)
{
  return piena_definitions_find_class (piena_map_get_definitions (piena_document_get_map (document)), name)
         != NULL;
}

static void
save_as (PienaDocument *document, const char *name)
{
  g_autoptr (GFile) file = fixture_file (name, NULL);

  g_assert_true (fixture_save (document, file, 0, NULL));
}

static void
test_nearest_project_counts (void)
{
  g_autoptr (GFile) outer = write_project ("game/game.piena-project", "'classes': [{'name': 'Chest'}]");
  g_autoptr (GFile) tiled = fixture_file ("game/a.tiled-project", "{}"),
                    inner = fixture_file ("game/mod/mod.Tiled-Project", "{}");
  g_autoptr (GFile) link = fixture_file ("link", NULL),
                    linked = g_file_resolve_relative_path (link, "game.piena-project");
  PienaDocument *town = open_new ("game/town.piena"), *cave = open_new ("game/caves/deep.tmx"),
                *mod = open_new ("game/mod/maps/a.piena");
  PienaProject *project = piena_document_get_project (town);

  g_assert_true (g_file_equal (piena_project_get_file (project), outer));
  g_assert_true (piena_document_get_project (cave) == project && has_class (cave, "Chest"));
  g_assert_true (g_file_equal (piena_project_get_file (piena_document_get_project (mod)), inner));
  g_assert_false (has_class (mod, "Chest"));

  g_assert_cmpint (symlink ("game", g_file_peek_path (link)), ==, 0);
  g_autoptr (PienaProject) through_link = piena_project_open (linked, NULL),
                           through_tiled = piena_project_open (tiled, NULL);
  g_assert_true (through_link == project && through_tiled == project);
  fixture_close (town);
  fixture_close (cave);
  fixture_close (mod);
}

static void
test_saving_moves_in_and_out (void)
{
  g_autoptr (GFile) file = write_project ("game/game.piena-project", "'classes': [{'name': 'Chest'}]");
  PienaDocument *document = open_new ("lone/town.piena");

  g_assert_null (piena_document_get_project (document));
  save_as (document, "game/town.piena");
  g_assert_true (has_class (document, "Chest"));
  g_assert_false (piena_document_is_modified (document));

  gpointer project = piena_document_get_project (document);
  g_object_add_weak_pointer (project, &project);
  save_as (document, "lone/town.piena");
  g_assert_false (has_class (document, "Chest"));
  g_assert_null (project);
  fixture_close (document);
}

static void
test_project_comes_and_goes (void)
{
  PienaDocument *document = open_new ("maps/town.piena");
  g_autoptr (GFile) file = write_project ("game.piena-project", "'classes': [{'name': 'Chest'}]");

  fixture_wait_until (has_class (document, "Chest"));
  g_assert_true (g_file_delete (file, NULL, NULL));
  fixture_wait_until (!piena_document_get_project (document));
  g_assert_false (has_class (document, "Chest"));

  g_autoptr (GError) error = NULL;
  g_autoptr (PienaProject) project = piena_project_create (file, NULL);
  g_assert_true (project && piena_document_get_project (document) == project);
  g_assert_null (piena_project_create (file, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS);
  fixture_close (document);
}

static guint
count_rows (PienaDocument *document)
{
  const PienaLookupTable *table = piena_definitions_find_table (
      piena_map_get_definitions (piena_document_get_map (document)), "monsters");

  return table && table->rows ? table->rows->len : 0;
}

static void
test_definitions_follow_their_files (void)
{
  g_autoptr (GFile) table = fixture_file ("data/monsters.csv", "id,name\n1,Rat\n");
  g_autoptr (GFile) file = write_project ("game/game.piena-project",
                                          "'tables': [{'name': 'monsters', 'file': '../data/monsters.csv'}]");
  PienaDocument *document = open_new ("game/town.piena");
  PienaProject *project = piena_document_get_project (document);

  g_assert_cmpuint (count_rows (document), ==, 1);
  g_object_unref (fixture_file ("data/monsters.csv", "id,name\n1,Rat\n2,Bat\n"));
  fixture_wait_until (count_rows (document) == 2);

  g_object_unref (fixture_file ("game/game.piena-project", "{\"format\": "));
  fixture_wait_until (piena_project_get_fault (project));
  g_assert_cmpuint (count_rows (document), ==, 2);

  g_object_unref (write_project ("game/game.piena-project", "'classes': [{'name': 'Chest'}]"));
  piena_project_refresh (project);
  g_assert_true (has_class (document, "Chest") && !piena_project_get_fault (project));
  g_assert_false (piena_document_is_modified (document));
  fixture_close (document);
}

static const char *
get_layer_name (PienaMap *map)
{
  return piena_layer_get_info (piena_map_get_layer (map, 1))->name;
}

static void
test_other_maps_are_as_in_their_tabs (void)
{
  g_autoptr (GFile) project = write_project ("game/game.piena-project", "'classes': [{'name': 'Chest'}]");
  PienaDocument *lone = open_new ("lone.piena"), *member = open_new ("game/town.piena");
  g_autoptr (GFile) lone_file = g_object_ref (piena_document_get_file (lone)),
                    member_file = g_object_ref (piena_document_get_file (member));

  fixture_rename_layer (lone, "Unsaved");
  fixture_rename_layer (member, "Discarded");
  fixture_close (member);

  g_autoptr (PienaLoader) loader = piena_projects_new_loader (NULL);
  fixture_rename_layer (lone, "Later");

  g_autoptr (PienaMap) open = piena_load_other_map (lone_file, loader, NULL),
                       closed = piena_load_other_map (member_file, loader, NULL);
  g_assert_cmpstr (get_layer_name (open), ==, "Unsaved");
  g_assert_null (piena_map_get_definitions (open));
  g_assert_cmpstr (get_layer_name (closed), ==, "Ground");
  g_assert_nonnull (piena_definitions_find_class (piena_map_get_definitions (closed), "Chest"));
  fixture_close (lone);
}

static void
test_maps_share_the_starter_art (void)
{
  g_autoptr (GFile) project = write_project ("game.piena-project", "'classes': []"),
                    copy = fixture_file ("starter-art/starter.piena-palette", NULL);
  const PienaGrid grid = piena_grid_make (64, 32, PIENA_SHAPE_DIAMOND, 4, 4);
  PienaDocument *documents[2];

  for (guint i = 0; i < G_N_ELEMENTS (documents); i++)
    {
      g_autoptr (PienaMap) map = piena_map_new_ready (&grid, TRUE, NULL);

      documents[i] = piena_document_new (map);
      piena_projects_add_document (documents[i]);
      save_as (documents[i], i ? "caves/deep.piena" : "towns/port.piena");
      g_assert_true (
          g_file_equal (piena_palette_get_info (piena_map_get_nth_palette (map, 0))->source, copy));
    }
  fixture_rename_element (documents[0], "Lawn");
  g_assert_cmpstr (fixture_get_element_name (documents[1]), ==, "Lawn");
  g_assert_true (fixture_save (documents[1], NULL, 0, NULL));
  fixture_close (documents[0]);
  fixture_close (documents[1]);
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/project/membership/nearest-project-counts", test_nearest_project_counts);
  g_test_add_func ("/project/membership/saving-moves-in-and-out", test_saving_moves_in_and_out);
  g_test_add_func ("/project/membership/project-comes-and-goes", test_project_comes_and_goes);
  g_test_add_func ("/project/membership/definitions-follow-their-files", test_definitions_follow_their_files);
  g_test_add_func ("/project/membership/other-maps-are-as-in-their-tabs",
                   test_other_maps_are_as_in_their_tabs);
  g_test_add_func ("/project/membership/maps-share-the-starter-art", test_maps_share_the_starter_art);
  return g_test_run ();
}
