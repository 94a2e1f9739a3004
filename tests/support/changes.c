#include "support/changes.h"

#include <string.h>

static char *
dup_quoted (const char *text)
{
  return g_strdelimit (g_strdup (text), "'", '"');
}

GFile *
fixture_path (const char *name)
{
  g_autoptr (GFile) file = fixture_file ("game/game.piena-project", NULL), folder = g_file_get_parent (file);

  return g_file_resolve_relative_path (folder, name);
}

void
fixture_put (const char *name, const char *text)
{
  g_autofree char *path = g_strconcat ("game/", name, NULL), *quoted = dup_quoted (text);

  g_object_unref (fixture_file (path, quoted));
}

void
fixture_put_map (const char *name, const char *objects)
{
  g_autofree char *text =
      g_strdup_printf ("{'format': 'piena-map', 'version': 2, 'grid': {'cell': [64, 32], 'shape': 'diamond', "
                       "'size': [8, 8]},\n"
                       " 'palettes': [{'key': 'a', 'source': 'art.piena-palette'}],\n"
                       " 'layers': [{'id': 1, 'type': 'objects', 'name': 'Things', 'objects': [%s]}]}\n",
                       objects);

  fixture_put (name, text);
}

PienaProject *
fixture_put_project (const char *members)
{
  g_autofree char *text = g_strdup_printf ("{'format': 'piena-project', 'version': 2, %s}", members);
  g_autoptr (GFile) file = fixture_path ("game.piena-project");

  fixture_put ("game.piena-project", text);

  PienaProject *project = piena_project_open (file, NULL);
  g_assert_no_error (piena_project_get_fault (project));
  return project;
}

gboolean
fixture_holds (const char *name, const char *text)
{
  g_autoptr (GFile) file = fixture_path (name);
  g_autofree char *contents = NULL, *quoted = dup_quoted (text);

  return g_file_load_contents (file, NULL, &contents, NULL, NULL, NULL) && strstr (contents, quoted);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

static void
dump (const char *path, GString *text)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *contents = NULL;

  g_file_get_contents (path, &contents, NULL, NULL);
  g_string_append_printf (text, "%s\n%s\n", strstr (path, "/game"), contents ?: "");
  for (const char *name; folder && (name = g_dir_read_name (folder));)
    g_ptr_array_add (paths, g_build_filename (path, name, NULL));
  g_ptr_array_sort (paths, compare_names);
  for (guint i = 0; i < paths->len; i++)
    dump (paths->pdata[i], text);
}

char *
fixture_dump (void)
{
  g_autoptr (GFile) folder = fixture_path (".");
  GString *text = g_string_new (NULL);

  dump (g_file_peek_path (folder), text);
  return g_string_free (text, FALSE);
}

PienaDocument *
fixture_open_tab (const char *name)
{
  g_autoptr (GFile) file = fixture_path (name);
  PienaDocument *document = fixture_open (file);

  piena_projects_add_document (document);
  return document;
}

gboolean
fixture_apply (PienaProjectChange *change, GError **error)
{
  g_autoptr (PienaProjectChange) taken = change;
  g_autoptr (PienaChangePlan) plan = piena_change_plan_new (taken);

  return piena_change_plan_run (plan, NULL, error) && piena_change_plan_stage (plan, NULL, error)
         && piena_undo_stack_apply (piena_project_get_undo_stack (piena_project_change_get_project (taken)),
                                    plan, error);
}

gboolean
fixture_reverse (PienaProject *project, gboolean redo, GError **error)
{
  PienaUndoStack *stack = piena_project_get_undo_stack (project);
  PienaProjectStep *step = piena_undo_stack_peek (stack, NULL, redo);

  g_assert_nonnull (step);

  g_autoptr (PienaReversal) reversal = piena_reversal_new (project, step, error);
  return reversal && piena_reversal_stage (reversal, NULL, error)
         && piena_undo_stack_reverse (stack, reversal, error);
}
