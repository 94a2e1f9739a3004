/* Keeps a project's definitions in step with its file and with the files of its lookup tables. */
#include "document/file-version.h"
#include "project/project-private.h"

static gboolean
has_changed (GHashTable *versions, GFile *file)
{
  const char *known = g_hash_table_lookup (versions, file);
  g_autofree char *version = piena_file_dup_version (file, known);

  return g_strcmp0 (version, known) != 0;
}

static gboolean
has_any_changed (PienaProject *self)
{
  GHashTableIter iter;
  gpointer file;

  for (g_hash_table_iter_init (&iter, self->versions); g_hash_table_iter_next (&iter, &file, NULL);)
    if (has_changed (self->versions, file))
      return TRUE;
  return FALSE;
}

static void
note_version (PienaProject *self, GFile *file)
{
  if (file)
    g_hash_table_insert (self->versions, g_object_ref (file), piena_file_dup_version (file, NULL));
}

/* Each version is asked before its file is read, so that a change during the reading counts as a later one.
 */
static void
read_definitions (PienaProject *self)
{
  g_clear_pointer (&self->versions, g_hash_table_unref);
  self->versions = g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, g_object_unref, g_free);
  g_clear_error (&self->fault);
  g_ptr_array_set_size (self->warnings, 0);
  note_version (self, self->file);

  g_autoptr (PienaDefinitions) old = self->definitions;
  g_autoptr (PienaDefinitions) read =
      piena_load_project (&(PienaIo){ .file = self->file, .warnings = self->warnings }, &self->fault);
  const PienaDefinitions *best = read ?: old;

  for (guint i = 0; i < best->tables->len; i++)
    note_version (self, ((PienaLookupTable *) best->tables->pdata[i])->file);
  self->definitions = piena_definitions_read_tables (best);
}

void
piena_project_update_definitions (PienaProject *self)
{
  if (self->versions && !has_any_changed (self))
    return;
  read_definitions (self);
  piena_project_update_watch (self);
  piena_project_mark_all_stale (self);

  g_autoptr (GPtrArray) documents =
      g_ptr_array_copy (self->documents, (GCopyFunc) (GCallback) g_object_ref, NULL);
  g_ptr_array_set_free_func (documents, g_object_unref);
  for (guint i = 0; i < documents->len; i++)
    piena_document_take_definitions (documents->pdata[i]);
  g_signal_emit_by_name (self, "definitions-changed");
}

PienaDefinitions *
piena_project_get_definitions (PienaProject *self)
{
  return self->definitions;
}

const GError *
piena_project_get_fault (PienaProject *self)
{
  return self->fault;
}

const GPtrArray *
piena_project_get_warnings (PienaProject *self)
{
  return self->warnings;
}
