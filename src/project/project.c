#include "base/links.h"
#include "project/map-files.h"
#include "project/project-private.h"

#include <glib/gi18n-lib.h>

/* The system allows only so many watches for all programs together. */
#define MAX_WATCHED_FOLDERS 4096

G_DEFINE_FINAL_TYPE (PienaProject, piena_project, G_TYPE_OBJECT)

static GSList *projects;

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_boolean (value, PIENA_PROJECT (object)->is_indexing);
}

static void
piena_project_finalize (GObject *object)
{
  PienaProject *self = PIENA_PROJECT (object);

  projects = g_slist_remove (projects, self);
  g_clear_handle_id (&self->index_timer, g_source_remove);
  if (self->reading)
    g_cancellable_cancel (piena_progress_get_cancellable (self->reading));
  g_clear_object (&self->reading);
  g_queue_clear (&self->stale);
  g_hash_table_unref (self->named_folders);
  g_hash_table_unref (self->changed_meanwhile);
  g_clear_pointer (&self->folders, g_ptr_array_unref);
  g_clear_pointer (&self->entries, g_hash_table_unref);
  g_clear_object (&self->maps);
  g_clear_pointer (&self->versions, g_hash_table_unref);
  g_ptr_array_unref (self->warnings);
  g_clear_error (&self->fault);
  piena_definitions_unref (self->definitions);
  piena_watch_free (self->watch);
  g_ptr_array_unref (self->documents);
  piena_palette_cache_unref (self->palettes);
  g_free (self->name);
  g_object_unref (self->folder);
  g_object_unref (self->file);
  G_OBJECT_CLASS (piena_project_parent_class)->finalize (object);
}

static void
add_signal (const char *name, GType parameter)
{
  g_signal_new (name, PIENA_TYPE_PROJECT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                parameter != G_TYPE_NONE, parameter);
}

static void
piena_project_class_init (PienaProjectClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = get_property;
  object_class->finalize = piena_project_finalize;
  g_object_class_install_property (
      object_class, 1,
      g_param_spec_boolean ("indexing", NULL, NULL, FALSE, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS));
  add_signal ("definitions-changed", G_TYPE_NONE);
  add_signal ("map-indexed", PIENA_TYPE_PROJECT_MAP);
  add_signal ("document-added", PIENA_TYPE_DOCUMENT);
  add_signal ("document-removed", PIENA_TYPE_DOCUMENT);
  add_signal ("files-changed", G_TYPE_NONE);
}

static void
on_files_changed (GHashTable *changed, gpointer data)
{
  g_autoptr (PienaProject) self = g_object_ref (data);

  piena_project_update_definitions (self);
  piena_project_mark_changed (self, changed);
  piena_project_update_list (self, TRUE);
  g_signal_emit_by_name (self, "files-changed");
}

static void
piena_project_init (PienaProject *self)
{
  self->palettes = piena_palette_cache_new ();
  self->documents = g_ptr_array_new ();
  self->watch = piena_watch_new (NULL, on_files_changed, self);
  self->definitions = piena_definitions_copy (NULL);
  self->warnings = g_ptr_array_new_with_free_func (g_free);
  self->changed_meanwhile = piena_file_set_new ();
  self->named_folders = piena_file_set_new ();
}

void
piena_project_update_watch (PienaProject *self)
{
  g_autoptr (GHashTable) folders = piena_file_set_new ();
  GHashTableIter iter;
  gpointer file;

  for (g_hash_table_iter_init (&iter, self->versions); g_hash_table_iter_next (&iter, &file, NULL);)
    piena_file_set_add_folder_of (folders, file);
  for (g_hash_table_iter_init (&iter, self->named_folders);
       g_hash_table_size (folders) < MAX_WATCHED_FOLDERS / 2 && g_hash_table_iter_next (&iter, &file, NULL);)
    g_hash_table_add (folders, g_object_ref (file));
  for (guint i = 0;
       self->folders && i < self->folders->len && g_hash_table_size (folders) < MAX_WATCHED_FOLDERS; i++)
    g_hash_table_add (folders, g_object_ref (self->folders->pdata[i]));
  piena_watch_set_folders (self->watch, folders);
}

const GSList *
piena_projects_list (void)
{
  return projects;
}

PienaProject *
piena_projects_obtain (GFile *file)
{
  g_autoptr (GFile) folder = g_file_get_parent (file);

  for (const GSList *item = projects; item; item = item->next)
    if (piena_file_is_same (PIENA_PROJECT (item->data)->file, file)
        && piena_file_is_same (PIENA_PROJECT (item->data)->folder, folder))
      return g_object_ref (item->data);

  PienaProject *self = g_object_new (PIENA_TYPE_PROJECT, NULL);

  self->file = g_object_ref (file);
  self->folder = g_steal_pointer (&folder);
  self->name = piena_file_dup_stem (file);
  projects = g_slist_prepend (projects, self);
  piena_project_update_definitions (self);
  return self;
}

PienaProject *
piena_project_open (GFile *file, GError **error)
{
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autoptr (GFile) ruling = folder && piena_file_is_project (file) && g_file_query_exists (file, NULL)
                                 ? piena_folder_find_project_file (folder)
                                 : NULL;

  if (!ruling)
    {
      g_autofree char *name = g_file_get_parse_name (file);

      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("There is no project file %s."), name);
      return NULL;
    }

  PienaProject *self = piena_projects_obtain (ruling);
  piena_project_update_definitions (self);
  piena_projects_place_documents ();
  return self;
}

PienaProject *
piena_project_create (GFile *file, GError **error)
{
  g_autoptr (GFile) folder = g_file_get_parent (file), other = piena_folder_find_project_file (folder);
  g_autoptr (PienaDefinitions) definitions = NULL;

  if (other && (!piena_file_is_tiled_project (other) || piena_file_is_tiled_project (file)))
    {
      g_autofree char *name = g_file_get_parse_name (other);

      g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS, _ ("This folder has a project already: %s."), name);
      return NULL;
    }

  /* The new file takes the place of Tiled's, so the maps would lose their classes without this. */
  if (other && !(definitions = piena_load_project (&(PienaIo){ .file = other }, error)))
    return NULL;
  if (!g_file_query_exists (folder, NULL) && !g_file_make_directory_with_parents (folder, NULL, error))
    return NULL;
  return piena_save_project (definitions, &(PienaIo){ .file = file }, error)
             ? piena_project_open (file, error)
             : NULL;
}

PienaProject *
piena_project_find (GFile *file)
{
  g_autoptr (GFile) project_file = piena_file_find_project_file (file);

  return project_file ? piena_projects_obtain (project_file) : NULL;
}

void
piena_project_refresh (PienaProject *self)
{
  g_object_ref (self);
  piena_project_update_definitions (self);
  piena_projects_place_documents ();
  piena_project_update_list (self, FALSE);
  g_object_unref (self);
}

GFile *
piena_project_get_file (PienaProject *self)
{
  return self->file;
}

GFile *
piena_project_get_folder (PienaProject *self)
{
  return self->folder;
}

const char *
piena_project_get_title (PienaProject *self)
{
  return self->name;
}

GPtrArray *
piena_project_list_documents (PienaProject *self)
{
  return g_ptr_array_copy (self->documents, NULL, NULL);
}
