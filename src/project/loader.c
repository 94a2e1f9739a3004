#include "project/loader.h"

#include "base/links.h"
#include "document/palette-compare.h"
#include "document/palette-reread.h"
#include "document/project-folder.h"
#include "formats/prefabs.h"

/* Maps are kept for a while, because many lead to the same few. */
#define MAX_RECENT 16

typedef struct
{
  PienaDefinitions *definitions;
  PienaPaletteCache *palettes;
} Project;

typedef struct
{
  PienaPalette *palette;
  PienaGrid grid;
  const Project *project;
} EditedPalette;

/* GFiles that are keys have no links in their paths. */
typedef struct
{
  PienaLoader funcs;
  GHashTable *open; /* PienaMap, by GFile */
  GArray *edited;   /* EditedPalette */

  GMutex lock;          /* for the rest */
  GHashTable *projects; /* Project, by the GFile of its folder */
  GHashTable *homes;    /* an unowned Project, by the folder of a map as that is spelt */
  Project lone;         /* stands for the project of maps that have none */
  GHashTable *recent;   /* PienaMap, by GFile */
} Loader;

/* What a reader gets while it reads a map of one project. */
typedef struct
{
  PienaLoader funcs;
  Loader *loader;
  const Project *project;
} Reading;

static void
project_free (gpointer data)
{
  Project *project = data;

  piena_definitions_unref (project->definitions);
  piena_palette_cache_unref (project->palettes);
  g_free (project);
}

static GFile *
dup_project_key (GFile *project_file)
{
  g_autoptr (GFile) folder = g_file_get_parent (project_file);

  return piena_file_dup_real (folder);
}

/* The maps of a project whose file cannot be read have no definitions. Call it with the lock held. */
static Project *
find_project_above (Loader *self, GFile *map)
{
  g_autoptr (GFile) file = piena_file_find_project_file (map), key = file ? dup_project_key (file) : NULL;

  if (!file)
    return &self->lone;
  if (!g_hash_table_contains (self->projects, key))
    {
      g_autoptr (PienaDefinitions) definitions =
          piena_load_project_with_tables (&(PienaIo){ .file = file }, NULL);

      piena_loader_add_project (&self->funcs, file, definitions, NULL);
    }
  return g_hash_table_lookup (self->projects, key);
}

static const Project *
find_project (Loader *self, GFile *map)
{
  g_autoptr (GFile) folder = g_file_get_parent (map), target = piena_file_follow_links (map);
  gboolean is_plain = folder && target == map;

  g_mutex_lock (&self->lock);

  Project *project =
      (is_plain ? g_hash_table_lookup (self->homes, folder) : NULL) ?: find_project_above (self, map);
  if (is_plain)
    g_hash_table_insert (self->homes, g_steal_pointer (&folder), project);
  g_mutex_unlock (&self->lock);
  return project;
}

static PienaPalette *
load_palette_of (const Project *project, const char *key, const PienaGrid *grid, const PienaIo *io,
                 GError **error)
{
  PienaIo own = *io;

  own.definitions = project->definitions;
  return piena_palette_cache_load (project->palettes, key, grid, &own, error);
}

static PienaMap *
load_map_while_reading (PienaLoader *reading, GFile *file, GError **error)
{
  return piena_load_other_map (file, ((Reading *) reading)->loader, error);
}

static PienaPalette *
load_palette_while_reading (PienaLoader *reading, const char *key, const PienaGrid *grid, const PienaIo *io,
                            GError **error)
{
  return load_palette_of (((Reading *) reading)->project, key, grid, io, error);
}

PienaMap *
piena_loader_read_map (PienaLoader *self, const PienaIo *io, const PienaFormat **format, GError **error)
{
  const Project *project = find_project ((Loader *) self, io->file);
  Reading reading = { { load_map_while_reading, load_palette_while_reading, self->prefabs },
                      (Loader *) self,
                      project };
  PienaIo own = *io;

  own.loader = &reading.funcs;
  own.definitions = project->definitions;

  PienaMap *map = piena_load_map (&own, format, error);
  if (map)
    piena_map_set_definitions (map, project->definitions);
  return map;
}

/* Replaces *@map by one with the unsaved edits that tabs of its project have made in shared palettes. */
static void
take_edited_palettes (Loader *self, GFile *file, PienaMap **map)
{
  const Project *project = self->edited->len ? find_project (self, file) : NULL;

  for (guint i = 0; i < self->edited->len; i++)
    for (guint k = 0; k < piena_map_count_palettes (*map); k++)
      {
        const EditedPalette *edited = &g_array_index (self->edited, EditedPalette, i);
        PienaPalette *palette = piena_map_get_nth_palette (*map, k);
        GFile *source = piena_palette_get_info (palette)->source;

        if (edited->project != project || !source
            || !piena_file_is_same (source, piena_palette_get_info (edited->palette)->source)
            || !piena_palette_reads_alike (palette, &edited->grid, piena_map_get_grid (*map)))
          continue;

        g_autoptr (PienaPalette) contents =
            piena_palette_copy (edited->palette, piena_palette_get_key (palette));
        g_autoptr (PienaMap) saved = *map;
        *map = piena_map_copy_with_palette (saved, contents, &(gboolean){ FALSE }, NULL);
      }
}

PienaMap *
piena_loader_load_map (PienaLoader *loader, const PienaIo *io, GError **error)
{
  Loader *self = (Loader *) loader;
  g_autoptr (GFile) key = piena_file_dup_real (io->file);
  PienaMap *open = g_hash_table_lookup (self->open, key);
  PienaMap *map = open ? piena_map_copy (open) : piena_loader_read_map (loader, io, NULL, error);

  if (map && !open)
    take_edited_palettes (self, io->file, &map);
  return map;
}

static PienaMap *
load_map (PienaLoader *loader, GFile *file, GError **error)
{
  Loader *self = (Loader *) loader;

  g_mutex_lock (&self->lock);

  PienaMap *recent = g_hash_table_lookup (self->recent, file);
  PienaMap *map = recent ? piena_map_copy (recent) : NULL;

  g_mutex_unlock (&self->lock);
  if (map)
    return map;

  map = piena_loader_load_map (loader, &(PienaIo){ .file = file }, error);
  if (!map || piena_loader_is_open (loader, file))
    return map;
  g_mutex_lock (&self->lock);
  if (g_hash_table_size (self->recent) >= MAX_RECENT)
    g_hash_table_remove_all (self->recent);
  g_hash_table_insert (self->recent, g_object_ref (file), piena_map_copy (map));
  g_mutex_unlock (&self->lock);
  return map;
}

static PienaPalette *
load_palette (PienaLoader *self, const char *key, const PienaGrid *grid, const PienaIo *io, GError **error)
{
  return load_palette_of (find_project ((Loader *) self, io->file), key, grid, io, error);
}

gboolean
piena_loader_is_open (PienaLoader *self, GFile *file)
{
  g_autoptr (GFile) key = piena_file_dup_real (file);

  return g_hash_table_contains (((Loader *) self)->open, key);
}

static GHashTable *
new_table (GDestroyNotify free_value)
{
  return g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, g_object_unref, free_value);
}

static void
clear_edited (gpointer data)
{
  g_object_unref (((EditedPalette *) data)->palette);
}

PienaLoader *
piena_loader_new (void)
{
  Loader *self = g_atomic_rc_box_new0 (Loader);

  self->funcs = (PienaLoader){ load_map, load_palette, piena_prefab_cache_new () };
  self->open = new_table (g_object_unref);
  self->edited = g_array_new (FALSE, FALSE, sizeof (EditedPalette));
  g_array_set_clear_func (self->edited, clear_edited);
  g_mutex_init (&self->lock);
  self->projects = new_table (project_free);
  self->homes = new_table (NULL);
  self->lone.palettes = piena_palette_cache_new ();
  self->recent = new_table (g_object_unref);
  return &self->funcs;
}

PienaLoader *
piena_loader_ref (PienaLoader *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_loader (gpointer data)
{
  Loader *self = data;

  piena_prefab_cache_free (self->funcs.prefabs);
  g_hash_table_unref (self->open);
  g_array_unref (self->edited);
  g_mutex_clear (&self->lock);
  g_hash_table_unref (self->projects);
  g_hash_table_unref (self->homes);
  piena_palette_cache_unref (self->lone.palettes);
  g_hash_table_unref (self->recent);
}

void
piena_loader_unref (PienaLoader *self)
{
  g_atomic_rc_box_release_full (self, clear_loader);
}

void
piena_loader_add_project (PienaLoader *self, GFile *file, PienaDefinitions *definitions,
                          PienaPaletteCache *palettes)
{
  Project project = { piena_definitions_ref (definitions),
                      palettes ? piena_palette_cache_ref (palettes) : piena_palette_cache_new () };

  g_hash_table_insert (((Loader *) self)->projects, dup_project_key (file),
                       g_memdup2 (&project, sizeof project));
}

void
piena_loader_add_map (PienaLoader *self, GFile *file, PienaMap *snapshot)
{
  g_hash_table_insert (((Loader *) self)->open, piena_file_dup_real (file), g_object_ref (snapshot));
}

void
piena_loader_add_palette (PienaLoader *loader, GFile *project_file, PienaPalette *palette,
                          const PienaGrid *grid)
{
  Loader *self = (Loader *) loader;
  g_autoptr (GFile) key = dup_project_key (project_file);
  EditedPalette edited = { g_object_ref (palette), *grid, g_hash_table_lookup (self->projects, key) };

  g_array_append_val (self->edited, edited);
}
