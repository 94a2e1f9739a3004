/* Random edits, pastes, resizes, saves and reopenings of two maps. After each, every reference names what it
 * did before, or the checks report it.
 *
 * The oracle rides in plain properties, which no operation understands: each object has a unique "tag", and
 * says which tags its references mean. Only this test changes those, by the rules for copies. */
#include "edit/editor/layers.h"
#include "edit/editor/selection.h"
#include "edit/map/extent.h"
#include "edit/objects/references.h"
#include "formats/format.h"
#include "play/check/check.h"
#include "support/fixtures.h"
#include "support/links.h"

#define N_SEEDS 6
#define N_STEPS 150
#define SIZE 24 /* cells a side at first */

/* Where an object keeps the tags that its references mean, or 0. */
static const char *const meanings[] = { "means link", "means deep", "means target", "means parent" };

typedef struct
{
  GRand *random;
  const char *extension;
  PienaEditor *editors[2];
  int last_tag;
} World;

static gint64
get_number (const PienaProperties *properties, const char *name)
{
  const PienaProperty *property = piena_properties_find (properties, name);

  return property ? property->integer : 0;
}

static void
set_number (PienaProperties **properties, const char *name, gint64 number)
{
  piena_properties_set (properties, name, link_number (name, PIENA_PROPERTY_INT, number));
}

static gint64
get_tag (const PienaObject *object)
{
  return object ? get_number (object->properties, "tag") : 0;
}

static GPtrArray *
list_objects (PienaMap *map)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  GPtrArray *objects = g_ptr_array_new ();

  for (guint i = 0; i < layers->len; i++)
    g_ptr_array_extend (objects, (GPtrArray *) piena_layer_get_objects (layers->pdata[i]), NULL, NULL);
  return objects;
}

static const PienaObject *
find_tag (const GPtrArray *objects, gint64 tag)
{
  for (guint i = 0; i < objects->len; i++)
    if (get_tag (objects->pdata[i]) == tag)
      return objects->pdata[i];
  return NULL;
}

static int
roll (World *world, guint count)
{
  return g_rand_int_range (world->random, 0, (int) count);
}

static const PienaObject *
pick (World *world, PienaMap *map)
{
  g_autoptr (GPtrArray) objects = list_objects (map);

  return objects->len ? objects->pdata[roll (world, objects->len)] : NULL;
}

/* How far the map's contents have moved along Pie, in all resizes together. */
static int
get_shift (PienaMap *map)
{
  return (int) get_number (piena_map_get_info (map)->properties, "shift");
}

static void
add_object (World *world, PienaEditor *editor)
{
  PienaMap *map = piena_editor_get_map (editor);
  const PienaObject *link = pick (world, map), *deep = pick (world, map), *target = pick (world, map);
  const PienaObject *parent = roll (world, 4) ? NULL : pick (world, map);
  const PienaObject *meant[] = { link, deep, target, parent };
  g_autoptr (GHashTable) names = piena_map_count_names (map);
  PienaObject *object = piena_object_new ();
  PienaProperties **properties = &object->properties;

  object->name = g_strdup_printf ("thing %d.", ++world->last_tag);
  object->class_name = g_strdup (PIENA_CLASS_TELEPORT);
  object->at = PIENA_SPOT (4 + roll (world, 8), 4 + roll (world, 8));
  object->parent = parent ? parent->id : 0;
  set_number (properties, "tag", world->last_tag);
  for (guint i = 0; i < G_N_ELEMENTS (meanings); i++)
    set_number (properties, meanings[i], get_tag (meant[i]));
  piena_properties_set (properties, "link", link_number ("link", PIENA_PROPERTY_OBJECT, link ? link->id : 0));
  piena_properties_set (properties, "deep",
                        link_deep (link_number ("", PIENA_PROPERTY_OBJECT, deep ? deep->id : 0)));
  piena_properties_set (properties, "target",
                        piena_property_new_string ("target", target ? target->name : ""));
  if (target && (roll (world, 2) || GPOINTER_TO_UINT (g_hash_table_lookup (names, target->name)) > 1))
    piena_properties_set (properties, "target", link_number ("target", PIENA_PROPERTY_OBJECT, target->id));

  /* No object stands in the last row, so this cell is never copied along. */
  int pie = roll (world, SIZE);
  piena_properties_set (properties, "cell", link_cell ("cell", PIENA_CELL (pie + get_shift (map), SIZE - 1)));
  set_number (properties, "means cell", pie + 1);
  piena_edit_add_object (piena_editor_get_history (editor), piena_map_get_layer (map, 2), object);
}

static void
select_some (World *world, PienaEditor *editor)
{
  guint ids[3];

  for (guint i = 0; i < G_N_ELEMENTS (ids); i++)
    {
      const PienaObject *object = pick (world, piena_editor_get_map (editor));

      ids[i] = object ? object->id : 0;
    }
  piena_editor_select_objects (editor, ids, 1 + roll (world, 3));
}

/* The objects of the map that @before lacks are copies. They get new tags, and mean what the rules say. */
static void
tag_copies (World *world, PienaHistory *history, PienaMap *before, gboolean same_map, gboolean keeps_parents)
{
  g_autoptr (GPtrArray) all = list_objects (piena_history_get_map (history)), old = list_objects (before);
  g_autoptr (GPtrArray) copies = g_ptr_array_new_with_free_func ((GDestroyNotify) piena_object_unref);
  g_autoptr (GHashTable) tags = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < all->len; i++)
    if (!piena_map_get_object (before, ((PienaObject *) all->pdata[i])->id))
      {
        gint64 tag = get_tag (all->pdata[i]);

        g_ptr_array_add (copies, piena_object_ref (all->pdata[i]));
        g_hash_table_insert (tags, GINT_TO_POINTER (tag),
                             GINT_TO_POINTER (same_map && !find_tag (old, tag) ? tag : ++world->last_tag));
      }
  for (guint i = 0; i < copies->len; i++)
    {
      PienaObject *copy = piena_object_copy (copies->pdata[i]);
      gint64 tag = GPOINTER_TO_INT (g_hash_table_lookup (tags, GINT_TO_POINTER (get_tag (copy))));
      gboolean has_returned = tag == get_tag (copy);

      set_number (&copy->properties, "tag", tag);
      for (guint j = 0; j < G_N_ELEMENTS (meanings); j++)
        {
          gint64 meant = get_number (copy->properties, meanings[j]);
          gboolean stays = same_map && (j < 3 || has_returned || keeps_parents);

          set_number (&copy->properties, meanings[j],
                      GPOINTER_TO_INT (g_hash_table_lookup (tags, GINT_TO_POINTER (meant)))
                          ?: stays ? meant
                                   : 0);
        }
      if (!same_map)
        set_number (&copy->properties, "means cell", 0);
      piena_edit_set_object (history, copy);
    }
}

static void
copy_and_paste (World *world, PienaEditor *from, PienaEditor *to, gboolean cuts)
{
  select_some (world, from);
  if (piena_selection_is_empty (from))
    return;

  g_autoptr (PienaMap) fragment = link_copy (from, FALSE);
  if (cuts)
    g_assert_true (piena_selection_delete (from, FALSE, "Cut", NULL));

  g_autoptr (PienaMap) before = piena_map_copy (piena_editor_get_map (to));
  g_array_unref (link_paste (to, fragment, PIENA_CELL (0, 0)));
  tag_copies (world, piena_editor_get_history (to), before, from == to, FALSE);
}

static void
resize (World *world, PienaHistory *history)
{
  PienaMap *map = piena_history_get_map (history);
  int left = roll (world, 5) - 2;
  PienaExtent extent;

  g_assert_true (
      piena_extent_from_margins (map, (PienaMargins){ .left = left, .right = -left }, &extent, NULL));
  piena_edit_set_extent (history, &extent);

  PienaMapInfo *info = piena_map_info_copy (piena_map_get_info (map));
  set_number (&info->properties, "shift", get_shift (map) + left);
  piena_edit_set_map_info (history, info);
}

static void
rename_one (World *world, PienaEditor *editor)
{
  const PienaObject *object = pick (world, piena_editor_get_map (editor));
  g_autofree char *name = g_strdup_printf ("renamed %d.", ++world->last_tag);

  if (object)
    piena_edit_rename_object (piena_editor_get_history (editor), object->id, name);
}

static void
edit (World *world, PienaEditor *editor, PienaEditor *other)
{
  PienaHistory *history = piena_editor_get_history (editor);
  g_autoptr (PienaMap) before = piena_map_copy (piena_editor_get_map (editor));
  int choice = roll (world, 13);

  piena_history_begin (history, "Edit");
  select_some (world, editor);
  if (choice < 4 || piena_selection_is_empty (editor))
    add_object (world, editor);
  else if (choice < 6)
    g_assert_true (piena_selection_delete (editor, FALSE, "Delete", NULL));
  else if (choice == 6)
    resize (world, history);
  else if (choice == 7)
    rename_one (world, editor);
  else if (choice == 8 && piena_map_count_objects (before) < 12)
    {
      piena_layers_duplicate (editor);
      tag_copies (world, history, before, TRUE, TRUE);
    }
  else if (choice == 9)
    copy_and_paste (world, other, editor, roll (world, 2));
  else
    copy_and_paste (world, editor, editor, roll (world, 2));
  piena_history_commit (history);
}

static void
reopen (World *world, PienaEditor **editor)
{
  g_autofree char *name = g_strconcat ("m", world->extension, NULL);
  g_autoptr (GFile) file = fixture_file (name, NULL);
  g_autoptr (PienaEditor) old = *editor;
  g_autoptr (GError) error = NULL;

  piena_save_map (piena_editor_get_map (old), NULL, &(PienaIo){ .file = file }, &error);
  g_assert_no_error (error);

  g_autoptr (PienaMap) map = piena_load_map (&(PienaIo){ .file = file }, NULL, &error);
  g_assert_no_error (error);
  piena_map_set_id_policy (map, piena_map_get_counters (piena_editor_get_map (old))->policy);
  *editor = link_open (map);
}

static gboolean
is_reported (const GPtrArray *problems, const PienaObject *object, const char *path)
{
  for (guint i = 0; i < problems->len; i++)
    {
      const PienaProblem *problem = problems->pdata[i];
      gboolean is_target =
          problem->type == PIENA_PROBLEM_DANGLING_TELEPORT && g_strcmp0 (path, "target") == 0;

      if (problem->is_error && problem->object == object->id
          && (is_target || g_strcmp0 (problem->property, path) == 0))
        return TRUE;
    }
  return FALSE;
}

/* A name is the user's word for a thing: once its owner is gone, a pasted object of that name takes it over.
 */
static void
verify_name (const GPtrArray *objects, const GPtrArray *problems, const PienaObject *object, const char *name)
{
  const PienaObject *meant = find_tag (objects, get_number (object->properties, "means target"));
  guint n_found = 0;

  for (guint i = 0; i < objects->len; i++)
    n_found += g_str_equal (((PienaObject *) objects->pdata[i])->name, name);
  if (get_number (object->properties, "means target") == 0)
    g_assert_cmpstr (name, ==, "");
  else if (meant)
    g_assert_cmpstr (name, ==, meant->name);
  g_assert_true (n_found == 1 || is_reported (problems, object, "target"));
}

static void
verify_object (PienaMap *map, const GPtrArray *objects, const GPtrArray *problems, const PienaObject *object)
{
  static const char *const paths[] = { "link", "deep.items[1]", "target", NULL };
  const PienaProperty *target = piena_properties_find (object->properties, "target");
  const PienaProperty *cell = piena_properties_find (object->properties, "cell");
  const gint64 ids[] = { get_number (object->properties, "link"), link_get_deep (object)->integer,
                         target->integer, object->parent };

  for (guint i = 0; i < G_N_ELEMENTS (meanings); i++)
    {
      gint64 meant = get_number (object->properties, meanings[i]);
      const PienaObject *named = piena_map_get_object (map, (guint) ids[i]);

      if (i == 2 && target->type == PIENA_PROPERTY_STRING)
        verify_name (objects, problems, object, target->text);
      else if (named || !ids[i])
        g_assert_true (get_tag (named) == meant || (i == 2 && !find_tag (objects, meant)));
      else
        g_assert_true (!find_tag (objects, meant) && is_reported (problems, object, paths[i]));
    }
  g_assert_cmpint (cell->integer ? cell->cell.pie - get_shift (map) + 1 : 0, ==,
                   get_number (object->properties, "means cell"));
  g_assert_true (!cell->integer || piena_grid_contains (piena_map_get_grid (map), cell->cell)
                 || is_reported (problems, object, "cell"));
}

static void
verify (PienaMap *map)
{
  g_autoptr (GPtrArray) objects = list_objects (map);
  g_autoptr (GPtrArray) problems = piena_check_map (map, NULL, NULL, NULL, NULL);

  for (guint i = 0; i < objects->len; i++)
    verify_object (map, objects, problems, objects->pdata[i]);
}

static void
test_references_keep_their_targets (gconstpointer extension)
{
  for (guint32 seed = 1; seed <= N_SEEDS; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      World world = { .random = random, .extension = extension };

      g_test_message ("seed %u", seed);
      for (int i = 0; i < 2; i++)
        {
          g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, SIZE, SIZE);

          piena_map_set_id_policy (map,
                                   g_str_equal (extension, ".piena") ? PIENA_IDS_IN_RUNS : PIENA_IDS_COUNTED);
          world.editors[i] = link_open (map);
        }
      for (int step = 0; step < N_STEPS; step++)
        {
          int side = roll (&world, 2), choice = roll (&world, 12);
          PienaEditor **editor = &world.editors[side];

          piena_editor_set_layer (*editor, piena_map_get_layer (piena_editor_get_map (*editor), 2));
          if (choice == 0)
            reopen (&world, editor);
          else if (choice <= 2)
            (choice == 1 ? piena_history_undo : piena_history_redo) (piena_editor_get_history (*editor));
          else
            edit (&world, *editor, world.editors[!side]);
          verify (piena_editor_get_map (world.editors[0]));
          verify (piena_editor_get_map (world.editors[1]));
        }
      g_object_unref (world.editors[0]);
      g_object_unref (world.editors[1]);
    }
}

int
main (int argc, char **argv)
{
  g_setenv ("PIENA_ID_SEED", "1", TRUE);
  fixture_init (&argc, &argv);
  g_test_add_data_func ("/random-references/piena", ".piena", test_references_keep_their_targets);
  g_test_add_data_func ("/random-references/tmx", ".tmx", test_references_keep_their_targets);
  g_test_add_data_func ("/random-references/tmj", ".tmj", test_references_keep_their_targets);
  return g_test_run ();
}
