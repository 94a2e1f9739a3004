/* Saves, drafts and checks work on snapshots while the map is edited. ThreadSanitizer watches them too. */
#include "base/parallel.h"
#include "edit/history/edit.h"
#include "play/check/check.h"
#include "support/documents.h"
#include "support/fixtures.h"

static gboolean
check_snapshot (gpointer map, GError **error)
{
  g_autoptr (GPtrArray) problems = piena_check_map (map, NULL, NULL, NULL, error);

  return problems != NULL;
}

static gboolean
draft_snapshot (gpointer map, GError **error)
{
  g_autoptr (PienaContents) contents = piena_contents_new (NULL);
  g_autoptr (PienaDraft) draft = piena_draft_new ();

  contents->title = g_strdup ("Draft");
  contents->map = g_object_ref (map);
  return piena_draft_write (draft, contents, error);
}

static void
start (PienaDocument *document, PienaTaskFunc func, GAsyncResult **result)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, fixture_take_result, result);

  g_task_set_task_data (task, piena_history_snapshot (piena_document_get_history (document)), g_object_unref);
  piena_task_run (task, func);
}

/* One step, which changes a cell, the ground, an object and an element. */
static void
edit (PienaDocument *document, int round)
{
  PienaHistory *history = piena_document_get_history (document);
  PienaMap *map = piena_document_get_map (document);
  PienaObject *object = piena_object_copy (piena_map_get_object (map, 1));
  g_autofree char *name = g_strdup_printf ("Round %d", round);

  object->at = PIENA_SPOT (round % 40, 2);
  piena_history_begin (history, "Edit");
  piena_edit_set_cell (history, piena_map_get_layer (map, 1), PIENA_CELL (round % 40, round / 40 % 40),
                       object->tile);
  piena_edit_set_cell (history, NULL, PIENA_CELL (round % 40, 5), round % 3);
  piena_edit_set_object (history, object);
  fixture_rename_element (document, name);
  piena_history_commit (history);
}

static void
test_editing_goes_on_while_workers_read (void)
{
  static const char *const names[] = { "m.piena", "m.tmx", "m.tmj" };
  g_autoptr (PienaMap) map = fixture_map_new (PIENA_SHAPE_DIAMOND, 40, 40);
  int round = 0;

  fixture_add_object (map, fixture_add_element (map, 1, 1, 0), 1, 1);

  PienaDocument *document = piena_document_new (map);
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (GFile) file = fixture_file (names[i], NULL);
      g_autoptr (GAsyncResult) saved = NULL, checked = NULL, drafted = NULL;

      edit (document, round++);

      g_autofree char *name = g_strdup (fixture_get_element_name (document));
      piena_document_save_async (document, file, PIENA_SAVE_LOSSY, NULL, fixture_take_result, &saved);
      start (document, check_snapshot, &checked);
      start (document, draft_snapshot, &drafted);
      for (int k = 0; k < 200; k++)
        edit (document, round++);
      fixture_wait_until (saved && checked && drafted);
      g_assert_true (piena_document_save_finish (document, saved, NULL));
      g_assert_true (g_task_propagate_boolean (G_TASK (checked), NULL));
      g_assert_true (g_task_propagate_boolean (G_TASK (drafted), NULL));

      g_autoptr (PienaMap) read = piena_load_map (&(PienaIo){ .file = file }, NULL, NULL);
      g_assert_cmpstr (piena_palette_lookup (piena_map_get_nth_palette (read, 0), 0)->name, ==, name);
    }
  fixture_close (document);
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/workers/editing-goes-on-while-workers-read", test_editing_goes_on_while_workers_read);
  return g_test_run ();
}
