#include "project/export-inputs.h"

#include "base/address.h"
#include "base/links.h"
#include "document/project-folder.h"
#include "model/prefab.h"
#include "model/references.h"
#include "project/map-files.h"
#include "project/watch.h"

typedef struct
{
  GHashTable *files, *folders;
  GHashTable *known_maps;
  GQueue unread_maps; /* of those */
} Inputs;

/* Through a link, a change shows in the folder of its target. A picture may be a folder of slices. */
static void
add_file (Inputs *self, GFile *file)
{
  if (!file || PIENA_IS_ADDRESS (file) || !g_hash_table_add (self->files, g_object_ref (file)))
    return;
  g_hash_table_add (self->files, piena_file_dup_real (file));
  piena_file_set_add_folder_of (self->folders, file);
  if (g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, NULL) == G_FILE_TYPE_DIRECTORY)
    g_hash_table_add (self->folders, g_object_ref (file));
}

static void
add_map (Inputs *self, GFile *file)
{
  add_file (self, file);
  if (!PIENA_IS_ADDRESS (file) && g_hash_table_add (self->known_maps, piena_file_dup_real (file)))
    g_queue_push_tail (&self->unread_maps, g_object_ref (file));
}

/* Of the file that a property names, an export has only the name, unless it is a map. */
static PienaReferenceAction
add_reference (PienaReference *reference, gpointer self)
{
  if (reference->type != PIENA_REFERENCE_FILE)
    add_file (self, reference->file);
  else if (reference->is_built_in)
    add_map (self, reference->file);
  return PIENA_REFERENCE_KEEP;
}

static void
read_map (Inputs *self, GFile *file, PienaLoader *loader)
{
  g_autoptr (PienaMap) map = piena_load_other_map (file, loader, NULL);

  if (!map)
    return;
  piena_map_visit_references (map, PIENA_REFERENCES_TO_FILES, add_reference, self);

  g_autoptr (GPtrArray) prefabs = piena_map_list_prefab_files (map);
  for (guint i = 0; i < prefabs->len; i++)
    add_file (self, prefabs->pdata[i]);
}

static void
add_project (Inputs *self, GFile *file)
{
  g_autoptr (PienaDefinitions) definitions =
      piena_load_project_with_tables (&(PienaIo){ .file = file }, NULL);

  add_file (self, file);
  for (guint i = 0; definitions && i < definitions->tables->len; i++)
    add_file (self, ((const PienaLookupTable *) definitions->tables->pdata[i])->file);
}

static void
add_all_maps (Inputs *self, GFile *project)
{
  g_autoptr (GFile) root = g_file_get_parent (project);
  g_autoptr (GPtrArray) folders = g_ptr_array_new_with_free_func (g_object_unref),
                        maps = piena_folder_list_maps (root, folders);

  for (guint i = 0; i < folders->len; i++)
    g_hash_table_add (self->folders, g_object_ref (folders->pdata[i]));
  for (guint i = 0; i < maps->len; i++)
    add_map (self, maps->pdata[i]);
}

void
piena_export_list_inputs (const PienaIo *io, GHashTable *files, GHashTable *folders)
{
  g_autoptr (GHashTable) known_maps = piena_file_set_new ();
  gboolean is_project = piena_file_is_project (io->file);
  g_autoptr (GFile) project = is_project ? g_object_ref (io->file) : piena_file_find_project_file (io->file);
  Inputs self = { files, folders, known_maps, G_QUEUE_INIT };

  if (project)
    add_project (&self, project);
  (is_project ? add_all_maps : add_map) (&self, io->file);
  while (!g_queue_is_empty (&self.unread_maps))
    {
      g_autoptr (GFile) map = g_queue_pop_head (&self.unread_maps);

      read_map (&self, map, io->loader);
    }
}
