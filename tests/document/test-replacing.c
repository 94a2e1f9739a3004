/* What a save keeps of the files that it replaces, and what it leaves when the disk fails. */
#include "edit/history/edit.h"
#include "formats/files.h"
#include "support/bytes.h"
#include "support/documents.h"
#include "support/fixtures.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <linux/posix_acl.h>
#include <linux/posix_acl_xattr.h>
#include <sys/syscall.h>
#include <sys/xattr.h>

#define ACL_NAME "system.posix_acl_access"

static int syncs_until_failure; /* atomic; counts only regular files */

/* Takes the place of the C library's. */
int
fsync (int fd)
{
  struct stat status;

  if (fstat (fd, &status) != 0 || !S_ISREG (status.st_mode)
      || g_atomic_int_add (&syncs_until_failure, -1) != 1)
    return (int) syscall (SYS_fsync, fd);
  errno = EIO;
  return -1;
}

static void
test_a_late_disk_error_leaves_every_file (void)
{
  g_autoptr (GFile) file = fixture_copy_version_1 ("everything.piena"),
                    palette = fixture_copy_version_1 ("everything.piena-palette");
  g_autofree char *old_map = fixture_read (file), *old_palette = fixture_read (palette);
  PienaDocument *document = fixture_open (file);

  fixture_rename_element (document, "Lawn");
  for (int failing = 1; failing <= 2; failing++)
    {
      g_atomic_int_set (&syncs_until_failure, failing);
      g_assert_false (fixture_save (document, NULL, 0, NULL));

      g_autofree char *map_text = fixture_read (file), *palette_text = fixture_read (palette);
      g_assert_cmpstr (map_text, ==, old_map);
      g_assert_cmpstr (palette_text, ==, old_palette);
    }
  g_assert_true (fixture_save (document, NULL, 0, NULL));
  fixture_close (document);
}

/* One other user may write, and the file's group may only read. */
static const struct
{
  struct posix_acl_xattr_header header;
  struct posix_acl_xattr_entry entries[5];
} acl = { { GUINT32_TO_LE (POSIX_ACL_XATTR_VERSION) },
#define ENTRY(tag, rights, id)                                                                               \
  {                                                                                                          \
    GUINT16_TO_LE (tag), GUINT16_TO_LE (rights), GUINT32_TO_LE (id)                                          \
  }
          { ENTRY (ACL_USER_OBJ, 6, -1), ENTRY (ACL_USER, 6, 1234), ENTRY (ACL_GROUP_OBJ, 4, -1),
            ENTRY (ACL_MASK, 6, -1), ENTRY (ACL_OTHER, 0, -1) } };

static void
test_access_lists_and_attributes_stay (void)
{
  g_autoptr (GFile) file = fixture_file ("m.piena", "old"), plain = fixture_file ("plain.piena", "old");
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autoptr (GBytes) bytes = g_bytes_new_static ("new", 3);
  const char *path = g_file_peek_path (file);
  char value[100];

  if (setxattr (path, ACL_NAME, &acl, sizeof acl, 0) != 0 || setxattr (path, "user.tag", "a\0b", 3, 0) != 0)
    {
      g_test_skip ("The file system has no access control lists or extended attributes");
      return;
    }
  g_assert_true (piena_write_file (file, bytes, NULL));

  gssize size = getxattr (path, ACL_NAME, value, sizeof value);
  g_assert_cmpmem (value, MAX (size, 0), &acl, sizeof acl);
  size = getxattr (path, "user.tag", value, sizeof value);
  g_assert_cmpmem (value, MAX (size, 0), "a\0b", 3);

  /* A file that had no list does not get its folder's default one. */
  g_assert_cmpint (setxattr (g_file_peek_path (folder), "system.posix_acl_default", &acl, sizeof acl, 0), ==,
                   0);
  g_assert_true (piena_write_file (plain, bytes, NULL));
  g_assert_cmpint (getxattr (g_file_peek_path (plain), ACL_NAME, value, sizeof value), ==, -1);
}

static void
test_an_unreadable_palette_stops_the_whole_save (void)
{
  g_autoptr (GFile) file = fixture_copy_version_1 ("everything.piena"),
                    palette = fixture_copy_version_1 ("everything.piena-palette"),
                    picture = fixture_file ("maps/\xb2\xdd.png", "");
  g_autofree char *old_map = fixture_read (file), *old_palette = fixture_read (palette);
  g_autoptr (PienaImage) image = piena_image_new (picture);
  g_autoptr (GError) error = NULL;
  PienaDocument *document = fixture_open (file);
  PienaHistory *history = piena_document_get_history (document);

  fixture_rename_layer (document, "Edited");
  piena_history_begin (history, "Add");
  piena_edit_set_element (history, piena_map_get_nth_palette (piena_document_get_map (document), 0),
                          piena_element_new (500, image));
  piena_history_commit (history);
  g_assert_false (fixture_save (document, NULL, PIENA_SAVE_OVERWRITE | PIENA_SAVE_LOSSY, &error));
  assert_contains (error->message, "%B2%DD.png");

  g_autofree char *map_text = fixture_read (file), *palette_text = fixture_read (palette);
  g_assert_cmpstr (map_text, ==, old_map);
  g_assert_cmpstr (palette_text, ==, old_palette);
  g_assert_true (piena_document_is_modified (document));
  fixture_close (document);
}

static void
test_a_draft_keeps_names_that_are_not_utf8 (void)
{
  g_autoptr (GFile) picture = fixture_file ("\xb2\xdd/\xca\xf7.png", "");
  g_autoptr (PienaContents) written = piena_contents_new (NULL), read = piena_contents_new (NULL);
  PienaDraft *draft = piena_draft_new ();

  written->title = g_strdup ("Untitled");
  written->map = fixture_map_new (PIENA_SHAPE_DIAMOND, 4, 4);

  PienaTile tile = fixture_add_element (written->map, 1, 1, 0);
  piena_map_get_element (written->map, tile)->image = piena_image_new (picture);
  g_assert_true (piena_draft_write (draft, written, NULL));

  /* One that would not open again leaves the last good one. */
  PienaLayer *group = NULL;
  for (int i = 0; i <= PIENA_MAX_LAYER_DEPTH + 1; i++)
    group = piena_map_add_layer (written->map, group, PIENA_LAYER_GROUP, "Group");
  g_assert_false (piena_draft_write (draft, written, NULL));
  piena_draft_unref (draft);

  g_autoptr (GPtrArray) drafts = piena_draft_list_abandoned ();
  g_assert_true (piena_draft_read (drafts->pdata[0], read, NULL, NULL));
  g_assert_true (g_file_equal (piena_map_get_element (read->map, tile)->image->file, picture));
  piena_draft_discard (drafts->pdata[0]);
}

static void
test_a_recovered_tiled_map_keeps_its_bytes (void)
{
  static const char text[] =
      "<?xml version='1.0'?>\r\n<map version='1.8' orientation='isometric' width='2' height='2' "
      "tilewidth='64' tileheight='32' nextlayerid='2' nextobjectid='1'>\r\n"
      "\t<objectgroup name='Things' id='1'/>\r\n</map>\r\n";
  g_autoptr (GFile) file = fixture_file ("m.tmx", text);
  g_autoptr (PienaContents) contents = piena_contents_new (file);
  g_autoptr (PienaDraft) draft = piena_draft_new ();
  GAsyncResult *result = NULL;

  contents->title = g_strdup ("m.tmx");
  contents->map = piena_load_map (&(PienaIo){ .file = file }, &contents->format, NULL);
  g_assert_true (piena_draft_write (draft, contents, NULL));
  g_clear_pointer (&draft, piena_draft_unref);

  g_autoptr (GPtrArray) drafts = piena_draft_list_abandoned ();
  piena_draft_recover_async (drafts->pdata[0], NULL, fixture_take_result, &result);

  PienaDocument *document = fixture_finish_opening (&result);
  g_assert_true (fixture_save (document, NULL, PIENA_SAVE_OVERWRITE, NULL));

  g_autofree char *saved = fixture_read (file);
  g_assert_cmpstr (saved, ==, text);
  fixture_close (document);
}

static guint
add_point (PienaDocument *document)
{
  PienaHistory *history = piena_document_get_history (document);

  piena_history_begin (history, "Add");

  guint id = piena_edit_add_object (history, piena_map_get_layer (piena_document_get_map (document), 2),
                                    piena_object_new ());
  piena_history_commit (history);
  return id;
}

static void
test_ids_are_chosen_as_the_format_needs (void)
{
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 4, 4);
  g_autoptr (GFile) tiled = fixture_file ("m.tmx", NULL), own = fixture_file ("m.piena", NULL);
  PienaDocument *document = piena_document_new (map);
  guint first = add_point (document);

  g_assert_cmpuint (first, >, 1);
  piena_history_begin_preview (piena_document_get_history (document));
  g_assert_true (fixture_save (document, tiled, PIENA_SAVE_LOSSY, NULL));
  g_assert_cmpuint (add_point (document), ==, first + 1);
  g_assert_true (fixture_save (document, own, 0, NULL));
  g_assert_cmpuint (add_point (document), !=, first + 2);
  fixture_close (document);

  document = fixture_open (tiled);
  g_assert_cmpuint (add_point (document), ==, first + 1);
  fixture_close (document);
  document = fixture_open (own);
  g_assert_cmpuint (add_point (document), !=, first + 2);
  fixture_close (document);
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/replacing/a-late-disk-error-leaves-every-file",
                   test_a_late_disk_error_leaves_every_file);
  g_test_add_func ("/replacing/access-lists-and-attributes-stay", test_access_lists_and_attributes_stay);
  g_test_add_func ("/replacing/an-unreadable-palette-stops-the-whole-save",
                   test_an_unreadable_palette_stops_the_whole_save);
  g_test_add_func ("/replacing/a-draft-keeps-names-that-are-not-utf8",
                   test_a_draft_keeps_names_that_are_not_utf8);
  g_test_add_func ("/replacing/a-recovered-tiled-map-keeps-its-bytes",
                   test_a_recovered_tiled_map_keeps_its_bytes);
  g_test_add_func ("/replacing/ids-are-chosen-as-the-format-needs", test_ids_are_chosen_as_the_format_needs);
  return g_test_run ();
}
