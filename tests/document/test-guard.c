/* Drafts, and changes from outside. */
#include "document/draft.h"
#include "support/bytes.h"
#include "support/documents.h"
#include "support/fixtures.h"

typedef struct
{
  PienaOutside outside;
  char detail[400];
} News;

static void
on_outside (PienaDocument *document, PienaOutside what, const char *detail, News *news)
{
  news->outside = what;
  g_strlcpy (news->detail, detail ?: "", sizeof news->detail);
}

static PienaDocument *
guard (PienaDocument *document, News *news)
{
  g_signal_connect (document, "changed-outside", G_CALLBACK (on_outside), news);
  piena_document_guard (document);
  return document;
}

/* Complete ones, held or not. */
static guint
count_drafts (void)
{
  g_autofree char *folder = g_build_filename (g_get_user_data_dir (), "piena", "drafts", NULL);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  guint count = 0;

  for (const char *name; dir && (name = g_dir_read_name (dir));)
    {
      g_autofree char *about = g_build_filename (folder, name, "about.ini", NULL);
      count += g_file_test (about, G_FILE_TEST_EXISTS);
    }
  return count;
}

static guint
count_abandoned (void)
{
  g_autoptr (GPtrArray) drafts = piena_draft_list_abandoned ();

  return drafts->len;
}

static void
test_a_draft_brings_back_the_map_and_its_edited_palette (void)
{
  g_autoptr (GFile) file = fixture_copy_version_1 ("everything.piena"),
                    palette = fixture_copy_version_1 ("everything.piena-palette");
  News news = { 0 };
  PienaDocument *document = guard (fixture_open (file), &news);

  fixture_rename_layer (document, "Unsaved");
  fixture_rename_element (document, "Lawn");
  fixture_wait_until (count_drafts () == 1);
  g_assert_cmpuint (count_abandoned (), ==, 0);

  /* It ends without being closed, perhaps in its worker, which does not wake this thread. */
  g_autofree char *unsaved = fixture_print_map (piena_document_get_map (document), file);
  g_object_unref (document);
  while (count_abandoned () == 0)
    g_main_context_iteration (NULL, FALSE);

  g_autoptr (GPtrArray) drafts = piena_draft_list_abandoned ();
  GAsyncResult *result = NULL;
  g_assert_cmpstr (piena_draft_get_title (drafts->pdata[0]), ==, "everything.piena");
  piena_draft_recover_async (drafts->pdata[0], NULL, fixture_take_result, &result);
  document = guard (fixture_finish_opening (&result), &news);

  g_autofree char *recovered = fixture_print_map (piena_document_get_map (document), file);
  g_assert_cmpstr (recovered, ==, unsaved);
  g_assert_true (piena_document_is_modified (document));
  g_assert_cmpuint (count_drafts (), ==, 1);
  g_assert_true (fixture_save (document, NULL, 0, NULL));
  g_assert_cmpuint (count_drafts (), ==, 0);

  g_autofree char *saved = fixture_read (palette);
  assert_contains (saved, "Lawn");
  fixture_close (document);
}

static void
test_undoing_all_or_closing_removes_the_draft (void)
{
  g_autoptr (PienaMap) one = fixture_map_new (PIENA_SHAPE_DIAMOND, 4, 4), two = piena_map_copy (one);
  News news = { 0 };
  PienaDocument *undone = guard (piena_document_new (one), &news),
                *closed = guard (piena_document_new (two), &news);

  fixture_rename_layer (undone, "Unsaved");
  fixture_rename_layer (closed, "Unsaved");
  fixture_wait_until (count_drafts () == 2);
  piena_history_undo (piena_document_get_history (undone));
  g_assert_cmpuint (count_drafts (), ==, 1);
  fixture_close (closed);
  g_assert_cmpuint (count_drafts (), ==, 0);
  fixture_close (undone);
}

static void
test_changes_and_removal_are_told_but_not_own_saves (void)
{
  g_autoptr (GFile) file = fixture_copy_version_1 ("everything.piena");
  News news = { 0 };
  PienaDocument *document = guard (fixture_open (file), &news);

  g_object_unref (fixture_file ("maps/everything.piena", "theirs"));
  fixture_wait_until (news.outside == PIENA_OUTSIDE_MAP);
  g_assert_false (piena_document_is_modified (document));

  g_assert_true (g_file_delete (file, NULL, NULL));
  fixture_wait_until (news.outside == PIENA_OUTSIDE_REMOVED);
  g_assert_true (piena_document_is_modified (document));

  g_assert_true (fixture_save (document, NULL, 0, NULL));
  fixture_wait_until (news.outside != PIENA_OUTSIDE_REMOVED);
  g_assert_cmpint (news.outside, ==, PIENA_OUTSIDE_NONE);
  fixture_close (document);
}

static void
test_a_saved_palette_reaches_the_maps_that_have_not_edited_it (void)
{
  g_autoptr (GFile) file = fixture_copy_version_1 ("everything.piena");
  g_autofree char *text = fixture_read (file);
  g_autoptr (GFile) second = fixture_file ("maps/second.piena", text),
                    third = fixture_file ("maps/third.piena", text);
  News news[3] = { 0 };
  PienaDocument *saver = guard (fixture_open (file), &news[0]),
                *follower = guard (fixture_open (second), &news[1]),
                *rival = guard (fixture_open (third), &news[2]);

  fixture_rename_element (rival, "Meadow");
  fixture_rename_element (saver, "Lawn");
  g_assert_true (fixture_save (saver, NULL, 0, NULL));
  fixture_wait_until (g_str_equal (fixture_get_element_name (follower), "Lawn") && news[2].outside);
  g_assert_false (piena_document_is_modified (follower));
  g_assert_cmpint (news[1].outside, ==, PIENA_OUTSIDE_NONE);
  g_assert_cmpstr (fixture_get_element_name (rival), ==, "Meadow");
  assert_contains (news[2].detail, "edited it here too");

  g_object_unref (fixture_file ("maps/everything.piena-palette", "{\"format\": \"piena-pal"));
  fixture_wait_until (news[1].outside == PIENA_OUTSIDE_PALETTE);
  g_assert_cmpstr (fixture_get_element_name (follower), ==, "Lawn");
  fixture_close (saver);
  fixture_close (follower);
  fixture_close (rival);
}

static void
test_a_missing_palette_is_read_when_it_appears (void)
{
  g_autoptr (GFile) file = fixture_copy_version_1 ("everything.piena"),
                    palette = fixture_copy_version_1 ("everything.piena-palette");
  News news = { 0 };

  g_assert_true (g_file_delete (palette, NULL, NULL));

  PienaDocument *document = guard (fixture_open (file), &news);
  g_object_unref (fixture_copy_version_1 (""));
  fixture_wait_until (g_str_equal (fixture_get_element_name (document), "Grass"));
  g_assert_false (
      piena_palette_get_info (piena_map_get_nth_palette (piena_document_get_map (document), 0))->missing);
  fixture_close (document);
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/guard/a-draft-brings-back-the-map-and-its-edited-palette",
                   test_a_draft_brings_back_the_map_and_its_edited_palette);
  g_test_add_func ("/guard/undoing-all-or-closing-removes-the-draft",
                   test_undoing_all_or_closing_removes_the_draft);
  g_test_add_func ("/guard/changes-and-removal-are-told-but-not-own-saves",
                   test_changes_and_removal_are_told_but_not_own_saves);
  g_test_add_func ("/guard/a-saved-palette-reaches-the-maps-that-have-not-edited-it",
                   test_a_saved_palette_reaches_the_maps_that_have_not_edited_it);
  g_test_add_func ("/guard/a-missing-palette-is-read-when-it-appears",
                   test_a_missing_palette_is_read_when_it_appears);
  return g_test_run ();
}
