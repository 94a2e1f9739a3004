/* One shared palette in several open maps of a project. */
#include "document/file-version.h"
#include "document/palette-compare.h"
#include "edit/history/edit.h"
#include "project/project.h"
#include "support/bytes.h"
#include "support/documents.h"
#include "support/fixtures.h"

#include <string.h>

#define PALETTE                                                                                              \
  "{\"format\": \"piena-palette\", \"version\": 2, \"elements\": [\n"                                        \
  "{\"id\": 0, \"name\": \"Grass\"},\n{\"id\": 1, \"name\": \"Oak\"}\n]}\n"

typedef struct
{
  PienaDocument *one, *two;
  GFile *palette;
} Tabs;

static GFile *
write_map (const char *name, const char *key)
{
  g_autoptr (GFile) palette_file = fixture_file ("art.piena-palette", NULL);
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 4, 4);
  g_autoptr (PienaPalette) palette =
      piena_load_palette (key, piena_map_get_grid (map), &(PienaIo){ palette_file }, NULL);
  GFile *file = fixture_file (name, NULL);

  piena_map_insert_palette (map, 0, palette);
  g_assert_true (piena_save_map (map, NULL, &(PienaIo){ file }, NULL));
  return file;
}

static PienaDocument *
open_new (const char *name, const char *key)
{
  g_autoptr (GFile) file = write_map (name, key);
  PienaDocument *document = fixture_open (file);

  piena_projects_add_document (document);
  return document;
}

static void
set_up (Tabs *tabs, gconstpointer data)
{
  g_autoptr (GFile) file = fixture_file ("game.piena-project", NULL);

  g_object_unref (piena_project_create (file, NULL));
  tabs->palette = fixture_file ("art.piena-palette", PALETTE);
  tabs->one = open_new ("one.piena", "b");
  tabs->two = open_new ("caves/two.piena", "c");
}

static void
tear_down (Tabs *tabs, gconstpointer data)
{
  g_clear_pointer (&tabs->one, fixture_close);
  g_clear_pointer (&tabs->two, fixture_close);
  g_object_unref (tabs->palette);
}

static PienaPalette *
get_palette (PienaDocument *document)
{
  return piena_map_get_nth_palette (piena_document_get_map (document), 0);
}

static const char *
get_name (PienaDocument *document, guint id)
{
  const PienaElement *element = piena_palette_lookup (get_palette (document), id);

  return element ? element->name : NULL;
}

/* Renames the element or, with a NULL @name, sets its weight. One that is not there is added. */
static void
edit (PienaDocument *document, guint id, const char *name, double weight)
{
  const PienaElement *old = piena_palette_lookup (get_palette (document), id);
  PienaElement *element = old ? piena_element_copy (old) : piena_element_new (id, NULL);
  PienaHistory *history = piena_document_get_history (document);

  if (name)
    {
      g_free (element->name);
      element->name = g_strdup (name);
    }
  else
    element->weight = weight;
  piena_history_begin (history, "Edit");
  piena_edit_set_element (history, get_palette (document), element);
  piena_history_commit (history);
}

static void
undo (PienaDocument *document)
{
  piena_history_undo (piena_document_get_history (document));
}

static gboolean
is_saved (const Tabs *tabs, const char *word)
{
  g_autofree char *text = fixture_read (tabs->palette);

  return strstr (text, word) != NULL;
}

static void
test_undo_takes_back_own_edits (Tabs *tabs, gconstpointer data)
{
  edit (tabs->one, 0, "Lawn", 0);
  g_assert_cmpstr (get_name (tabs->two, 0), ==, "Lawn");
  g_assert_false (piena_document_is_modified (tabs->two));
  g_assert_cmpuint (piena_history_count (piena_document_get_history (tabs->two)), ==, 0);

  edit (tabs->two, 0, NULL, 7);
  undo (tabs->one);
  for (PienaDocument **document = &tabs->one; document; document = document == &tabs->one ? &tabs->two : NULL)
    {
      g_assert_cmpstr (get_name (*document, 0), ==, "Grass");
      g_assert_cmpfloat (piena_palette_lookup (get_palette (*document), 0)->weight, ==, 7);
    }
  g_assert_false (piena_document_is_modified (tabs->one));

  undo (tabs->two);
  piena_history_redo (piena_document_get_history (tabs->one));
  g_assert_cmpstr (get_name (tabs->two, 0), ==, "Lawn");
  g_assert_cmpfloat (piena_palette_lookup (get_palette (tabs->one), 0)->weight, ==, 1);
}

static void
test_either_tab_saves_it (Tabs *tabs, gconstpointer data)
{
  edit (tabs->one, 0, "Lawn", 0);
  edit (tabs->two, 1, "Elm", 0);
  g_assert_true (fixture_save (tabs->two, NULL, 0, NULL));
  g_assert_true (is_saved (tabs, "Lawn") && is_saved (tabs, "Elm"));

  /* The file holds the first tab's edit, so taking that back is unsaved work. */
  undo (tabs->one);
  g_assert_true (piena_document_is_modified (tabs->one));
  g_assert_true (fixture_save (tabs->one, NULL, 0, NULL));
  g_assert_true (is_saved (tabs, "Grass") && is_saved (tabs, "Elm"));
  g_assert_false (piena_document_is_modified (tabs->one) || piena_document_is_modified (tabs->two));

  edit (tabs->two, 1, "Ash", 0);
  g_assert_cmpstr (get_name (tabs->one, 1), ==, "Ash");
}

static void
test_both_save_at_once (Tabs *tabs, gconstpointer data)
{
  g_autoptr (GAsyncResult) first = NULL, second = NULL;

  edit (tabs->one, 0, "Lawn", 0);
  piena_document_save_async (tabs->one, NULL, 0, NULL, fixture_take_result, &first);
  piena_document_save_async (tabs->two, NULL, 0, NULL, fixture_take_result, &second);
  fixture_wait_until (first && second);
  g_assert_true (piena_document_save_finish (tabs->one, first, NULL));
  g_assert_true (piena_document_save_finish (tabs->two, second, NULL));
  g_clear_object (&first);
  g_clear_object (&second);

  edit (tabs->two, 1, "Elm", 0);
  g_assert_cmpstr (get_name (tabs->one, 1), ==, "Elm");
  g_assert_true (fixture_save (tabs->one, NULL, 0, NULL));
}

static void
test_closing_discards_own_edits (Tabs *tabs, gconstpointer data)
{
  PienaHistory *history = piena_document_get_history (tabs->two);

  edit (tabs->one, 0, "Lawn", 0);
  edit (tabs->one, 5, "Unused", 0);
  edit (tabs->one, 6, "Placed", 0);
  edit (tabs->two, 1, "Elm", 0);
  piena_history_begin (history, "Paint");
  piena_edit_set_cell (history, piena_map_get_layer (piena_document_get_map (tabs->two), 1),
                       PIENA_CELL (1, 1),
                       piena_tile_make (piena_palette_get_slot (get_palette (tabs->two)), 6));
  piena_history_commit (history);

  g_clear_pointer (&tabs->one, fixture_close);
  g_assert_cmpstr (get_name (tabs->two, 0), ==, "Grass");
  g_assert_cmpstr (get_name (tabs->two, 1), ==, "Elm");
  g_assert_null (get_name (tabs->two, 5));
  g_assert_cmpstr (get_name (tabs->two, 6), ==, "Placed");
}

static void
test_reloading_keeps_others_edits (Tabs *tabs, gconstpointer data)
{
  g_autoptr (GAsyncResult) result = NULL;

  edit (tabs->one, 0, "Lawn", 0);
  edit (tabs->two, 1, "Elm", 0);
  piena_document_reload_async (tabs->one, NULL, fixture_take_result, &result);
  fixture_wait_until (result);
  g_assert_true (piena_document_reload_finish (tabs->one, result, NULL));
  g_clear_object (&result);
  g_assert_cmpstr (get_name (tabs->two, 0), ==, "Grass");
  g_assert_cmpstr (get_name (tabs->one, 1), ==, "Elm");
}

static void
test_unsaved_edits_reach_other_maps (Tabs *tabs, gconstpointer data)
{
  g_autoptr (GFile) closed = write_map ("closed.piena", "d");

  edit (tabs->one, 0, "Lawn", 0);

  PienaDocument *later = open_new ("later.piena", "e");
  g_assert_cmpstr (get_name (later, 0), ==, "Lawn");
  g_assert_false (piena_document_is_modified (later));
  fixture_close (later);
  g_assert_cmpstr (get_name (tabs->two, 0), ==, "Lawn");

  g_autoptr (PienaLoader) loader = piena_projects_new_loader (NULL);
  g_autoptr (PienaMap) shown = piena_load_other_map (closed, loader, NULL);
  g_autoptr (PienaMap) saved = piena_loader_read_map (loader, &(PienaIo){ closed }, NULL, NULL);
  g_assert_cmpstr (piena_palette_lookup (piena_map_find_palette (shown, "d"), 0)->name, ==, "Lawn");
  g_assert_cmpstr (piena_palette_lookup (piena_map_find_palette (saved, "d"), 0)->name, ==, "Grass");
}

static void
test_outside_change_reaches_all (Tabs *tabs, gconstpointer data)
{
  g_autoptr (GString) text = g_string_new (PALETTE);

  piena_document_guard (tabs->one);
  piena_document_guard (tabs->two);
  g_string_replace (text, "Oak", "Birch", 1);
  g_object_unref (fixture_file ("art.piena-palette", text->str));
  fixture_wait_until (g_str_equal (get_name (tabs->one, 1), "Birch")
                      && g_str_equal (get_name (tabs->two, 1), "Birch"));

  edit (tabs->two, 0, "Lawn", 0);
  g_assert_cmpstr (get_name (tabs->one, 0), ==, "Lawn");
  g_assert_true (fixture_save (tabs->one, NULL, 0, NULL));
  g_assert_true (is_saved (tabs, "Lawn") && is_saved (tabs, "Birch"));
}

/* Leaves a draft of @document, as a crash would. */
static void
write_draft (PienaDocument *document)
{
  g_autoptr (PienaDraft) draft = piena_draft_new ();
  g_autoptr (PienaContents) contents = piena_contents_new (piena_document_get_file (document));
  g_autofree char *version =
      piena_file_dup_version (piena_palette_get_info (get_palette (document))->source, NULL);

  contents->map = piena_history_copy_map (piena_document_get_history (document));
  contents->title = g_strdup (piena_document_get_title (document));
  contents->format = piena_formats ()[0];
  piena_sources_set (contents->sources, get_palette (document), 0, version);
  g_assert_true (piena_draft_write (draft, contents, NULL));
}

static void
test_recovered_edits_are_shared (Tabs *tabs, gconstpointer data)
{
  GAsyncResult *result = NULL;

  edit (tabs->one, 0, "Lawn", 0);
  write_draft (tabs->one);
  g_clear_pointer (&tabs->one, fixture_close);
  edit (tabs->two, 1, "Elm", 0);
  g_assert_cmpstr (get_name (tabs->two, 0), ==, "Grass");

  g_autoptr (GPtrArray) drafts = piena_draft_list_abandoned ();
  piena_draft_recover_async (drafts->pdata[0], NULL, fixture_take_result, &result);
  tabs->one = fixture_finish_opening (&result);
  piena_projects_add_document (tabs->one);
  g_assert_true (piena_document_get_project (tabs->one) == piena_document_get_project (tabs->two));
  g_assert_cmpstr (get_name (tabs->two, 0), ==, "Lawn");
  g_assert_cmpstr (get_name (tabs->one, 1), ==, "Elm");
}

static const PienaElement *
read_first_element (GFile *file, GPtrArray *maps)
{
  g_autoptr (PienaLoader) loader = piena_projects_new_loader (NULL);
  PienaMap *map = piena_load_other_map (file, loader, NULL);

  g_ptr_array_add (maps, map);
  return piena_palette_lookup (piena_map_get_nth_palette (map, 0), 0);
}

static void
test_file_is_read_once (Tabs *tabs, gconstpointer data)
{
  g_autoptr (GFile) first = write_map ("first.piena", "d"), second = write_map ("caves/second.piena", "e");
  g_autoptr (GPtrArray) maps = g_ptr_array_new_with_free_func (g_object_unref);

  g_assert_true (read_first_element (first, maps) == read_first_element (second, maps));

  edit (tabs->one, 0, "Green Lawn", 0);
  g_assert_true (fixture_save (tabs->one, NULL, 0, NULL));
  g_assert_cmpstr (read_first_element (first, maps)->name, ==, "Green Lawn");
}

static void
assert_file_holds (const Tabs *tabs, PienaDocument *document)
{
  g_autoptr (PienaPalette) read = piena_load_palette (
      "a", piena_map_get_grid (piena_document_get_map (document)), &(PienaIo){ tabs->palette }, NULL);

  g_assert_true (piena_palette_has_same_contents (get_palette (document), read));
}

static void
remove_element (PienaDocument *document, guint id)
{
  PienaHistory *history = piena_document_get_history (document);

  piena_history_begin (history, "Remove");
  if (piena_palette_lookup (get_palette (document), id))
    piena_edit_remove_element (history, get_palette (document), id);
  piena_history_commit (history);
}

static void
reopen (PienaDocument **document)
{
  g_autoptr (GFile) file = g_object_ref (piena_document_get_file (*document));

  fixture_close (*document);
  *document = fixture_open (file);
  piena_projects_add_document (*document);
}

/* Whatever happens, both tabs show the same, no save meets a conflict, and no edit is unsaved without a tab
 * saying so. */
static void
test_random_work (Tabs *tabs, gconstpointer data)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (15);

  for (int step = 0; step < 600; step++)
    {
      PienaDocument **tab = g_rand_boolean (dice) ? &tabs->one : &tabs->two;
      guint id = g_rand_int_range (dice, 0, 5), action = g_rand_int_range (dice, 0, 16);
      g_autofree char *name = g_strdup_printf ("Name %d", step);

      g_test_message ("%s: action %u on %u", piena_document_get_title (*tab), action, id);
      if (action < 5)
        edit (*tab, id, action < 3 ? name : NULL, step);
      else if (action < 6)
        remove_element (*tab, id);
      else if (action < 11)
        undo (*tab);
      else if (action < 14)
        piena_history_redo (piena_document_get_history (*tab));
      else if (action < 15)
        g_assert_true (fixture_save (*tab, NULL, 0, NULL));
      else
        reopen (tab);
      g_assert_true (piena_palette_has_same_contents (get_palette (tabs->one), get_palette (tabs->two)));
      if (action == 14
          || (!piena_document_is_modified (tabs->one) && !piena_document_is_modified (tabs->two)))
        assert_file_holds (tabs, *tab);
    }
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
#define ADD(name, func) g_test_add ("/project/palettes/" name, Tabs, NULL, set_up, func, tear_down)
  ADD ("undo-takes-back-own-edits", test_undo_takes_back_own_edits);
  ADD ("either-tab-saves-it", test_either_tab_saves_it);
  ADD ("both-save-at-once", test_both_save_at_once);
  ADD ("closing-discards-own-edits", test_closing_discards_own_edits);
  ADD ("reloading-keeps-others-edits", test_reloading_keeps_others_edits);
  ADD ("unsaved-edits-reach-other-maps", test_unsaved_edits_reach_other_maps);
  ADD ("outside-change-reaches-all", test_outside_change_reaches_all);
  ADD ("recovered-edits-are-shared", test_recovered_edits_are_shared);
  ADD ("random-work", test_random_work);
  ADD ("file-is-read-once", test_file_is_read_once);
  return g_test_run ();
}
