/* Names and the colours of classes on the canvas. */
#include "render/labels.h"
#include "support/scenes.h"

#define GOLD 0xffe5a50a

static const PienaView whole = { -700, -100, 1400, 900, 1 };

static Set *
set_up (void)
{
  Set *set = set_new (fixture_map_new (PIENA_SHAPE_INFINITE, 0, 0));

  piena_scene_set_display_options (set->scene, &(PienaDisplayOptions){ .shapes = TRUE });
  return set;
}

static void
define_class (Set *set, const char *name, const char *extends, guint32 colour)
{
  g_autoptr (PienaDefinitions) definitions = piena_definitions_copy (NULL);
  PienaClass *class = piena_class_new (name);

  class->extends = g_strdup (extends);
  class->colour = colour;
  g_ptr_array_add (definitions->classes, class);
  piena_map_set_definitions (set->map, definitions);
  piena_map_flush (set->map);
}

static guint
count_labels (Set *set)
{
  g_autoptr (PienaLabels) labels = piena_labels_new ();
  g_autoptr (GArray) placed = piena_labels_place (labels, set->scene, &whole, 1);

  return placed->len;
}

static void
test_names_and_defined_classes_get_labels (void)
{
  g_autoptr (Set) set = set_up ();
  g_autoptr (PienaLabels) labels = piena_labels_new ();
  PienaTile box = set_add_box (set, 1, 1, 2, 0xff0000ff);

  piena_map_get_element (set->map, box)->class_name = g_strdup ("Chest");
  set_add_object (set, box, 2, 2);
  set_add_object (set, 0, 9, 2)->name = g_strdup ("<b>宝箱</b>");
  set_add_object (set, 0, 2, 9)->class_name = g_strdup ("spawn");
  g_assert_cmpuint (count_labels (set), ==, 1);

  define_class (set, "chest", NULL, GOLD);
  g_autoptr (GArray) placed = piena_labels_place (labels, set->scene, &whole, 1);
  g_assert_cmpuint (placed->len, ==, 2);
  g_assert_cmphex (*picture_at (g_array_index (placed, PienaLabel, 1).picture, 2, 7), ==, GOLD);

  piena_scene_set_display_options (set->scene, &(PienaDisplayOptions){ .shapes = FALSE });
  g_assert_cmpuint (count_labels (set), ==, 1);
}

static void
test_labels_never_overlap (void)
{
  g_autoptr (Set) set = set_up ();
  g_autoptr (PienaLabels) labels = piena_labels_new ();
  int height = 0;

  for (int na = 0; na < 100; na++)
    for (int pie = 0; pie < 100; pie++)
      set_add_object (set, 0, pie, na)->name = g_strdup_printf ("chest %d", pie + 100 * na);
  for (int step = 0; step < 9; step++)
    {
      PienaView view = { -640, 0, 1280, 720, 8.0 / (1 << step) };
      g_autoptr (GArray) placed = piena_labels_place (labels, set->scene, &view, 1);
      const PienaLabel *all = (PienaLabel *) placed->data;

      g_assert_cmpuint (placed->len, >, 0);
      g_assert_cmpuint (placed->len, <=, 200);
      height = height ?: all[0].box.height;
      g_assert_cmpint (all[0].box.height, ==, height);
      for (guint i = 0; i < placed->len; i++)
        for (guint j = 0; j < i; j++)
          g_assert_false (piena_rect_overlaps (all[i].box, all[j].box));
    }
}

static void
assert_looks_like (Set *set, const char *class_name, gboolean expected)
{
  g_autoptr (Set) other = set_up ();

  set_add_object (other, 0, 2, 2)->class_name = g_strdup (class_name);

  g_autoptr (cairo_surface_t) a = picture_of_scene (set->scene, &whole),
                              b = picture_of_scene (other->scene, &whole);
  g_assert_cmpint (memcmp (picture_at (a, 0, 0), picture_at (b, 0, 0), (gsize) whole.width * whole.height * 4)
                       == 0,
                   ==, expected);
}

static void
count_damage (guint *count)
{
  ++*count;
}

static void
test_markers_follow_their_class (void)
{
  g_autoptr (Set) set = set_up ();
  PienaObject *portal = set_add_object (set, 0, 2, 2);
  guint damage = 0;

  /* The others have no name, so a scene that drew labels would differ. */
  portal->name = g_strdup ("gate");
  portal->class_name = g_strdup ("portal");
  assert_looks_like (set, NULL, TRUE);

  g_signal_connect_swapped (set->scene, "damaged", G_CALLBACK (count_damage), &damage);
  define_class (set, "portal", "teleport", 0);
  g_assert_cmpuint (damage, >, 0);
  assert_looks_like (set, "teleport", TRUE);

  define_class (set, "portal", "teleport", GOLD);
  assert_looks_like (set, "teleport", FALSE);
  g_assert_cmphex (set_colour_at (set, -7, 78), ==, GOLD);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/labels/names-and-defined-classes-get-labels", test_names_and_defined_classes_get_labels);
  g_test_add_func ("/labels/never-overlap", test_labels_never_overlap);
  g_test_add_func ("/labels/markers-follow-their-class", test_markers_follow_their_class);
  return g_test_run ();
}
