#include "base/links.h"
#include "formats/format.h"
#include "support/fixtures.h"

static void
assert_resolves (const char *path, const char *wanted)
{
  g_autoptr (GFile) map = fixture_file ("maps/m.piena", NULL);
  g_autoptr (GFile) file = piena_io_resolve (&(PienaIo){ .file = map }, path);
  g_autofree char *relative = piena_io_relative (&(PienaIo){ .file = map }, file);

  g_assert_true (g_file_is_native (file));
  g_assert_cmpstr (relative, ==, wanted);
}

static void
test_paths_from_other_systems_are_found (void)
{
  static const char *const names[] = { "Art/Größe 图.png", "Art/twin.png", "Art/TWIN.png", "maps/a\\b.png" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    g_object_unref (fixture_file (names[i], ""));
  assert_resolves ("..\\art\\GRÖßE 图.PNG", "../Art/Größe 图.png");
  assert_resolves ("../Art/Gro\u0308ße 图.png", "../Art/Größe 图.png");
  assert_resolves ("../Art/TWIN.png", "../Art/TWIN.png");
  assert_resolves ("../Art/Twin.png", "../Art/Twin.png");
  assert_resolves ("a\\b.png", "a\\b.png");
  assert_resolves ("gone\\x.png", "gone/x.png");
}

static void
test_an_address_is_kept_and_never_fetched (void)
{
  static const char *const addresses[] = { "resource:///far/sheet.png",
                                           "C:/art/a.png",
                                           "C:\\art\\a.png",
                                           "ext:a",
                                           "file:///C:/a.png",
                                           "\\\\server\\a",
                                           ":/a",
                                           "game://intro" };
  g_autoptr (GFile) map = fixture_file ("maps/m.piena", NULL), other = fixture_file ("m.piena", NULL);

  for (guint i = 0; i < G_N_ELEMENTS (addresses); i++)
    {
      g_autoptr (GFile) file = piena_io_resolve (&(PienaIo){ .file = map }, addresses[i]);
      g_autofree char *written = piena_io_relative (&(PienaIo){ .file = other }, file);

      g_assert_cmpstr (written, ==, addresses[i]);
      g_assert_false (g_file_query_exists (file, NULL));
    }

  g_autoptr (GFile) local = fixture_file ("maps/a:b c.png", "");
  g_autofree char *uri = g_file_get_uri (local);
  assert_resolves ("a:b c.png", "./a:b c.png");
  assert_resolves (uri, "./a:b c.png");
}

static GFile *
make_link (const char *name, const char *target)
{
  GFile *link = fixture_file (name, NULL);

  g_assert_true (g_file_make_symbolic_link (link, target, NULL, NULL));
  return link;
}

/* @path, standing in the file @name, must be @wanted, and be written back as @written. */
static void
assert_leads_to (const char *name, const char *path, const char *wanted, const char *written)
{
  g_autoptr (GFile) map = fixture_file (name, NULL), target = fixture_file (wanted, NULL);
  g_autoptr (GFile) file = piena_io_resolve (&(PienaIo){ .file = map }, path);
  g_autofree char *relative = piena_io_relative (&(PienaIo){ .file = map }, file);

  g_assert_true (g_file_query_exists (file, NULL));
  g_assert_true (piena_file_is_same (file, target));
  g_assert_cmpstr (relative, ==, written);
}

static void
test_links_lead_where_the_system_says (void)
{
  static const char *const names[] = { "game/maps/m.piena", "game/art/a.png",   "desk/art/a.png",
                                       "desk/old.png",      "store/sets/b.png", "store/c.png" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    g_object_unref (fixture_file (names[i], ""));
  g_object_unref (make_link ("desk/maps", "../game/maps"));
  g_object_unref (make_link ("desk/m.piena", "maps/m.piena"));
  g_object_unref (make_link ("desk/game", "../game"));
  g_object_unref (make_link ("game/maps/sets", "../../store/sets"));

  assert_leads_to ("desk/maps/m.piena", "../art/a.png", "game/art/a.png", "../art/a.png");
  assert_leads_to ("desk/m.piena", "../art/a.png", "game/art/a.png", "../art/a.png");
  assert_leads_to ("game/maps/m.piena", "sets/b.png", "store/sets/b.png", "sets/b.png");
  assert_leads_to ("game/maps/m.piena", "sets/../c.png", "store/c.png", "../../store/c.png");
  assert_leads_to ("game/maps/m.piena", "../../desk/game/art/a.png", "game/art/a.png", "../art/a.png");

  /* Piena 0.1 wrote paths from the link's place. */
  assert_leads_to ("desk/m.piena", "old.png", "desk/old.png", "../../desk/old.png");
}

static void
test_a_circle_of_links_ends (void)
{
  g_autoptr (GFile) link = make_link ("maps/round", "round/../round");
  g_autoptr (GFile) file = piena_io_resolve (&(PienaIo){ .file = link }, "round/../x.png");

  g_assert_false (g_file_query_exists (file, NULL));
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/paths/paths-from-other-systems-are-found", test_paths_from_other_systems_are_found);
  g_test_add_func ("/paths/an-address-is-kept-and-never-fetched", test_an_address_is_kept_and_never_fetched);
  g_test_add_func ("/paths/links-lead-where-the-system-says", test_links_lead_where_the_system_says);
  g_test_add_func ("/paths/a-circle-of-links-ends", test_a_circle_of_links_ends);
  return g_test_run ();
}
