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
test_an_address_is_only_a_path (void)
{
  assert_resolves ("resource:///x.png", "resource:/x.png");
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/paths/paths-from-other-systems-are-found", test_paths_from_other_systems_are_found);
  g_test_add_func ("/paths/an-address-is-only-a-path", test_an_address_is_only_a_path);
  return g_test_run ();
}
