/* Settling conflicts and taking differences back. tests/cli tests the merge itself, through git. */
#include "edit/map/extent.h"
#include "merge/cell-runs.h"
#include "merge/merge.h"
#include "merge/settle.h"
#include "merge/sites.h"
#include "model/field-conflicts.h"
#include "support/bytes.h"
#include "support/fixtures.h"

#include <string.h>

#define MAP(element, more, layers)                                                                           \
  FIXTURE_MAP "'palettes': [{'key': 'a', 'elements': [{'id': 0, 'name': '" element                           \
              "'}, {'id': 1}, {'id': 2}]}]," more "'layers': [" layers "]}"
#define GROUND(cells) "{'id': 1, 'type': 'tiles', 'rows': [[0, 0, '" cells "'], [1, 5, 'a1 a2 a0']]}"
#define OBJECTS(id, list) "{'id': " #id ", 'type': 'objects', 'objects': [" list "]}"
#define CHEST(gold) "{'id': 1, 'at': [1, 1], 'properties': {'gold': " #gold "}}"
#define THING(id, pie) "{'id': " #id ", 'at': [" #pie ", 3]}"

/* Every kind of change that each side makes, the other makes differently. */
static const char *const sides[] = {
  MAP ("Oak", "",
       GROUND ("a0*8") "," OBJECTS (
           2, CHEST (1) "," THING (2, 0) "," THING (3, 0) "," THING (
                  4, 0)) "," OBJECTS (3, THING (5, 0)) "," OBJECTS (4, "") "," OBJECTS (5, "")),
  MAP ("Elm", "'step_height': 2,",
       GROUND ("a1*2 a0*4 a1 a0") "," OBJECTS (2, CHEST (2) "," THING (3, 1)) "," OBJECTS (
           4, THING (4, 0)) "," OBJECTS (5, "")),
  MAP ("Fir", "'step_height': 3,",
       GROUND (". a2 a0*4 a2 a0") "," OBJECTS (2, CHEST (3) "," THING (2, 2)) "," OBJECTS (
           3, THING (5, 2) "," THING (6, 0)) "," OBJECTS (4, "") "," OBJECTS (5, THING (4, 0))),
};

static GBytes *
to_bytes (const char *text)
{
  return g_bytes_new_take (g_strdelimit (g_strdup (text), "'", '"'), strlen (text));
}

static PienaFileVersion
read_version (GBytes *bytes, GFile *file)
{
  g_autoptr (GError) error = NULL;
  PienaFileVersion version = { 0 };

  piena_version_read (&version, bytes, &(PienaIo){ .file = file }, &error);
  g_assert_no_error (error);
  return version;
}

static PienaFileVersion
parse (const char *text)
{
  g_autoptr (GBytes) bytes = to_bytes (text);

  return read_version (bytes, NULL);
}

static PienaFileVersion
merge (const char *const *texts)
{
  g_autoptr (GBytes) base = to_bytes (texts[0]), ours = to_bytes (texts[1]), theirs = to_bytes (texts[2]);
  g_autoptr (GError) error = NULL;
  PienaMergeCounts left;
  g_autoptr (GBytes) merged =
      piena_merge_files ((GBytes *[]){ base, ours, theirs }, &(PienaIo){ 0 }, &left, &error);

  g_assert_no_error (error);
  return read_version (merged, NULL);
}

static void
assert_same_map (PienaMap *map, PienaMap *wanted)
{
  g_autofree char *text = fixture_print_map (map, NULL), *wanted_text = fixture_print_map (wanted, NULL);

  g_assert_cmpstr (text, ==, wanted_text);
}

static void
settle (PienaHistory *history, const PienaCells *region, gboolean takes_theirs)
{
  g_autoptr (GPtrArray) sites = piena_map_list_conflict_sites (piena_history_get_map (history));
  g_autoptr (PienaConflictSite) site = piena_conflict_sites_join (sites, region, NULL);
  g_autoptr (GError) error = NULL;

  piena_history_begin (history, "");
  piena_edit_settle_site (history, site, takes_theirs, NULL, &error);
  g_assert_no_error (error);
  piena_history_commit (history);
}

static void
test_settling_all_gives_one_side (void)
{
  for (guint side = PIENA_OURS; side <= PIENA_THEIRS; side++)
    {
      g_auto (PienaFileVersion) merged = merge (sides), wanted = parse (sides[side]);
      g_autoptr (PienaMap) before = piena_map_copy (merged.map);
      g_autoptr (PienaHistory) history = piena_history_new (merged.map);
      g_autoptr (GPtrArray) sites = piena_map_list_conflict_sites (merged.map);

      g_assert_cmpuint (sites->len, ==, 9);
      settle (history, NULL, side == PIENA_THEIRS);
      assert_same_map (merged.map, wanted.map);
      piena_history_undo (history);
      assert_same_map (merged.map, before);
    }
}

static void
test_a_region_is_settled_alone (void)
{
  g_auto (PienaFileVersion) merged = merge (sides);
  g_autoptr (PienaHistory) history = piena_history_new (merged.map);
  g_autoptr (PienaCells) region = piena_cells_new ();

  piena_cells_set (region, PIENA_CELL (1, 0), 1);
  piena_cells_set (region, PIENA_CELL (1, 1), 1);
  settle (history, region, TRUE);

  g_autofree char *text = fixture_print_map (merged.map, NULL);
  g_autoptr (GArray) cells = piena_map_list_conflicts (merged.map),
                     fields = piena_map_list_field_conflicts (merged.map);
  assert_contains (text, "\"a1 a2 a0*4 a1 a0\"");
  assert_contains (text, "{\"gold\": 3}");
  g_assert_cmpuint (cells->len, ==, 2);
  g_assert_cmpuint (fields->len, ==, 6);
}

static void
test_a_shared_palette_is_settled_from_a_map (void)
{
#define SHARED(name) "{'format': 'piena-palette', 'version': 2, 'elements': [{'id': 0, 'name': '" name "'}]}"
  g_auto (PienaFileVersion) merged =
      merge ((const char *[]){ SHARED ("Oak"), SHARED ("Elm"), SHARED ("Fir") });
  g_autoptr (GFile) source = fixture_file ("trees.piena-palette", NULL);
  PienaPalette *palette = piena_map_get_nth_palette (merged.map, 0);

  piena_palette_get_info (palette)->source = g_object_ref (source);

  g_autoptr (PienaHistory) history = piena_history_new (merged.map);
  settle (history, NULL, TRUE);
  g_assert_cmpstr (piena_palette_lookup (palette, 0)->name, ==, "Fir");
  g_assert_true (piena_palette_get_info (palette)->source == source);
  g_assert_null (piena_palette_get_info (palette)->extra);
}

static void
test_a_project_is_settled (void)
{
#define PROJECT(help) "{'format': 'piena-project', 'classes': [{'name': 'Chest', 'help': '" help "'}]}"
  g_auto (PienaFileVersion) merged = merge ((const char *[]){ PROJECT ("a"), PROJECT ("b"), PROJECT ("c") });
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 2, 2);

  piena_map_set_definitions (map, merged.definitions);

  g_autoptr (GArray) conflicts = piena_map_list_field_conflicts (map);
  for (int theirs = 0; theirs < 2; theirs++)
    {
      g_autoptr (PienaDefinitions) settled =
          piena_definitions_settle (merged.definitions, conflicts, theirs, NULL, NULL);

      g_assert_cmpstr (((PienaClass *) settled->classes->pdata[0])->help, ==, theirs ? "c" : "b");
      g_assert_null (settled->extra);
    }
}

/* Takes differences back in a random order, until the map is the old one. */
static void
take_all_back (PienaMap *old, PienaMap *map, GRand *dice)
{
  g_autoptr (PienaHistory) history = piena_history_new (map);

  for (guint tries = 0; tries < 100; tries++)
    {
      g_auto (PienaFileVersion) before = { .map = piena_map_copy (old) },
                                now = { .map = piena_map_copy (map) };
      g_autoptr (PienaComparison) comparison = piena_compare_versions (&before, &now, &(PienaIo){ 0 }, NULL);
      const GPtrArray *all = comparison->differences;

      if (all->len == 0)
        break;

      const PienaDifference *difference = all->pdata[g_rand_int_range (dice, 0, (int) all->len)];
      piena_history_begin (history, "");
      if (difference->change && piena_edit_take_back (history, comparison, difference, NULL, NULL))
        piena_history_commit (history);
      else
        piena_history_rollback (history);
    }
  assert_same_map (map, old);
}

static void
test_taking_every_difference_back_gives_the_old_map (void)
{
  static const char *const others[] = {
    MAP ("Oak", "'elevation': [[2, 2, '1 2']], 'solid': ['layer:x'],",
         "{'id': 9, 'type': 'group', 'layers': [" OBJECTS (3, THING (4, 0) "," THING (3, 0)) "," GROUND (
             "a2") "]}," OBJECTS (2, THING (1, 1) "," THING (2, 0))),
    MAP ("Oak", "",
         OBJECTS (5, "") "," OBJECTS (
             2, THING (4, 0) "," THING (3, 0) "," THING (2, 0) "," CHEST (1)) "," GROUND ("a0*8")),
  };
  const char *const texts[] = { sides[0], sides[1], sides[2], others[0], others[1] };
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    for (guint j = 0; j < G_N_ELEMENTS (texts); j++)
      {
        g_auto (PienaFileVersion) old = parse (texts[i]), new = parse (texts[j]);

        take_all_back (old.map, new.map, dice);
      }
}

static void
test_a_resize_is_taken_back_with_its_shift (void)
{
  g_auto (PienaFileVersion) old = parse (sides[0]), new = parse (sides[0]);
  g_autoptr (PienaHistory) history = piena_history_new (new.map);
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);
  PienaExtent extent;

  g_assert_true (piena_extent_from_margins (new.map, (PienaMargins){ 3, 2, 1, 0 }, &extent, NULL));
  piena_history_begin (history, "");
  piena_edit_set_extent (history, &extent);
  piena_history_commit (history);
  take_all_back (old.map, new.map, dice);
}

/* Whatever a damaged side holds, the merge ends, and what it gives opens. */
static void
test_damaged_sides_are_refused_or_merged (void)
{
  static const char damage[] = "\"[]{},:0-a*. ";
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);
  guint n_merged = 0;

  for (int round = 0; round < 300; round++)
    {
      GBytes *versions[PIENA_MAX_VERSIONS];
      PienaMergeCounts left;

      for (guint i = 0; i < G_N_ELEMENTS (versions); i++)
        {
          g_autofree char *text = g_strdup (sides[i]);

          *strchr (text, '1') = '2'; /* the version, so that the text is first merged unread */
          if (round % 3 == (int) i)
            text[g_rand_int_range (dice, 0, (int) strlen (text))] =
                damage[g_rand_int_range (dice, 0, sizeof damage - 1)];
          versions[i] = to_bytes (text);
        }

      g_autoptr (GError) error = NULL;
      g_autoptr (GBytes) merged = piena_merge_files (versions, &(PienaIo){ 0 }, &left, &error);
      g_auto (PienaFileVersion) result = merged ? read_version (merged, NULL) : (PienaFileVersion){ 0 };
      g_assert_true (!merged != !error);
      n_merged += result.map != NULL;
      for (guint i = 0; i < G_N_ELEMENTS (versions); i++)
        g_bytes_unref (versions[i]);
    }
  g_assert_cmpuint (n_merged, >, 20);
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/merge/settling-all-gives-one-side", test_settling_all_gives_one_side);
  g_test_add_func ("/merge/a-region-is-settled-alone", test_a_region_is_settled_alone);
  g_test_add_func ("/merge/a-shared-palette-is-settled-from-a-map",
                   test_a_shared_palette_is_settled_from_a_map);
  g_test_add_func ("/merge/a-project-is-settled", test_a_project_is_settled);
  g_test_add_func ("/merge/taking-every-difference-back-gives-the-old-map",
                   test_taking_every_difference_back_gives_the_old_map);
  g_test_add_func ("/merge/a-resize-is-taken-back-with-its-shift",
                   test_a_resize_is_taken_back_with_its_shift);
  g_test_add_func ("/merge/damaged-sides-are-refused-or-merged", test_damaged_sides_are_refused_or_merged);
  return g_test_run ();
}
