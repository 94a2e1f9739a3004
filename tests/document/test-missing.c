#include "document/missing.h"
#include "support/asserts.h"
#include "support/fixtures.h"
#include "support/tiled-files.h"

#define TILESET                                                                                              \
  "<!-- by hand --><tileset name='t' tilewidth='40' tileheight='64'><image source='props.png'/></tileset>"

/* Its files were in "art" and are in "moved" now, but for one that is gone. */
static PienaDocument *
open_map (void)
{
  tiled_picture ("moved/ground/sheet.png", 256, 64);
  tiled_picture ("moved/Sky.png", 10, 10);
  tiled_picture ("moved/sets/props.png", 80, 64);
  tiled_file ("moved/sets/t.tsx", TILESET);

  g_autoptr (PienaMap) map = tiled_read (
      "a.tmx", TMX_HEAD
      "<tileset firstgid='1' tilewidth='64' tileheight='32'><image source='art/ground/sheet.png' width='256' "
      "height='64'/></tileset>"
      "<tileset firstgid='9' source='art/sets/t.tsx'/><imagelayer><image "
      "source='art/sky.png'/></imagelayer><imagelayer><image source='art/gone.png'/></imagelayer>"
      "<objectgroup><object id='1' gid='10' x='32' y='32' width='80' height='128'/></objectgroup></map>");
  return piena_document_new (map);
}

static guint
count_missing (PienaDocument *document)
{
  g_autoptr (GPtrArray) missing = piena_list_missing_files (piena_document_get_map (document));

  return missing->len;
}

static gboolean
locate (PienaDocument *document, const char *old_name, const char *new_name)
{
  g_autoptr (GFile) lost = fixture_file (old_name, NULL);
  g_autoptr (GFile) found = fixture_file (new_name, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (PienaFinds) finds =
      piena_locate_files (piena_document_get_map (document), lost, found, NULL, &error);

  g_assert_true (!finds != !error);
  if (finds)
    piena_finds_apply (finds, document);
  return finds != NULL;
}

static void
test_locating_one_file_finds_those_that_moved_with_it (void)
{
  g_autoptr (PienaDocument) document = open_map ();
  PienaHistory *history = piena_document_get_history (document);

  g_assert_cmpuint (count_missing (document), ==, 4);
  g_assert_true (locate (document, "art/ground/sheet.png", "moved/ground/sheet.png"));
  g_assert_cmpuint (count_missing (document), ==, 1);
  assert_point (tiled_object_corner (piena_document_get_map (document), 1, PIENA_POINT (40, 64)), -40,
                32 - 128);

  g_autofree char *saved = tiled_write (piena_document_get_map (document), "a.tmx");
  assert_holds (saved, "<tileset firstgid='9' source='moved/sets/t.tsx'/>");
  assert_holds (saved, "<object id='1' gid='10' x='32' y='32' width='80' height='128'/>");
  assert_holds (saved, "art/gone.png");

  g_assert_cmpuint (piena_history_count (history), ==, 1);
  piena_history_undo (history);
  g_assert_cmpuint (count_missing (document), ==, 4);
  piena_document_close (document);
}

static void
test_a_file_of_the_wrong_kind_is_refused (void)
{
  g_autoptr (PienaDocument) document = open_map ();

  g_assert_false (locate (document, "art/sky.png", "moved/sets/t.tsx"));
  g_assert_false (locate (document, "art/sets/t.tsx", "moved/Sky.png"));
  g_assert_false (piena_document_is_modified (document));
  piena_document_close (document);
}

static void
test_pictures_of_no_declared_size_are_cut_when_found (void)
{
  static const char text[] = TMX_HEAD TMX_SHEET
      "<tileset firstgid='20'><tile id='0'><image source='tree.png'/></tile></tileset>" TMX_LAYER (
          "7,20,0,0") "<objectgroup><object id='1' gid='20' x='32' y='32' width='40' "
                      "height='90'/></objectgroup></map>";

  tiled_picture ("art/sheet.png", 256, 64);
  tiled_picture ("art/tree.png", 40, 90);

  g_autoptr (PienaMap) map = tiled_read ("a.tmx", text);
  g_autoptr (PienaDocument) document = piena_document_new (map);
  g_assert_true (locate (document, "tree.png", "art/tree.png"));
  assert_same (piena_map_get_element (map, tiled_cell (map, 0, 0, 0))->rect, PIENA_RECT (128, 32, 64, 32));
  assert_point (piena_map_get_element (map, tiled_cell (map, 0, 1, 0))->anchor, 32, 90 - 32);
  assert_point (tiled_object_corner (map, 1, PIENA_POINT (40, 90)), -20, 32 - 90);

  g_autofree char *saved = tiled_write (map, "a.tmx");
  assert_holds (saved, "7,20,");
  assert_lacks (saved, "piena:");
  piena_document_close (document);
}

static void
note_saved (GObject *document, GAsyncResult *result, gpointer done)
{
  g_assert_true (piena_document_save_finish (PIENA_DOCUMENT (document), result, NULL));
  *(gboolean *) done = TRUE;
}

static void
test_saving_does_not_rewrite_a_tileset_that_was_only_found (void)
{
  g_autoptr (PienaDocument) document = open_map ();
  g_autoptr (GFile) file = fixture_file ("b.tmx", NULL);
  g_autoptr (GFile) tileset = fixture_file ("moved/sets/t.tsx", NULL);
  g_autofree char *text = NULL;
  gboolean done = FALSE;

  g_assert_true (locate (document, "art/sets/t.tsx", "moved/sets/t.tsx"));
  piena_document_save_async (document, file, 0, NULL, note_saved, &done);
  while (!done)
    g_main_context_iteration (NULL, TRUE);
  g_assert_true (g_file_load_contents (tileset, NULL, &text, NULL, NULL, NULL));
  assert_holds (text, "by hand");
  piena_document_close (document);
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/missing/locating-one-file-finds-those-that-moved-with-it",
                   test_locating_one_file_finds_those_that_moved_with_it);
  g_test_add_func ("/missing/a-file-of-the-wrong-kind-is-refused", test_a_file_of_the_wrong_kind_is_refused);
  g_test_add_func ("/missing/saving-does-not-rewrite-a-tileset-that-was-only-found",
                   test_saving_does_not_rewrite_a_tileset_that_was_only_found);
  g_test_add_func ("/missing/pictures-of-no-declared-size-are-cut-when-found",
                   test_pictures_of_no_declared_size_are_cut_when_found);
  return g_test_run ();
}
