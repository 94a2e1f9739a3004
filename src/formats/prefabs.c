#include "formats/prefabs.h"

#include "base/address.h"
#include "base/links.h"
#include "formats/atlas/repack.h"
#include "model/building/figures.h"
#include "model/derived.h"
#include "model/rule-layers.h"

#include <glib/gi18n-lib.h>

#define MAX_DERIVED_CELLS (1 << 22) /* in one map */

struct _PienaPrefabCache
{
  GMutex lock;
  GHashTable *prefabs; /* by file */
};

/* The loader with which a prefab's file is read. It tells the prefabs in that file what they are in. */
typedef struct
{
  PienaLoader parent;
  PienaLoader *outer; /* or NULL */
  PienaDefinitions *definitions;
  GPtrArray *chain; /* the files that are being read, outermost first */
  GHashTable *read; /* the prefabs that this reading has met, by file */
} Nesting;

static GHashTable *
prefab_table_new (void)
{
  return g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, NULL,
                                (GDestroyNotify) piena_prefab_unref);
}

PienaPrefabCache *
piena_prefab_cache_new (void)
{
  PienaPrefabCache *cache = g_new0 (PienaPrefabCache, 1);

  g_mutex_init (&cache->lock);
  cache->prefabs = prefab_table_new ();
  return cache;
}

void
piena_prefab_cache_free (PienaPrefabCache *cache)
{
  g_mutex_clear (&cache->lock);
  g_hash_table_unref (cache->prefabs);
  g_free (cache);
}

/* Versions */

static void
append_version (GString *text, GFile *file)
{
  g_autoptr (GFileInfo) info =
      PIENA_IS_ADDRESS (file)
          ? NULL
          : g_file_query_info (file,
                               G_FILE_ATTRIBUTE_ETAG_VALUE "," G_FILE_ATTRIBUTE_STANDARD_SIZE
                                                           "," G_FILE_ATTRIBUTE_UNIX_INODE,
                               G_FILE_QUERY_INFO_NONE, NULL, NULL);

  if (info)
    g_string_append_printf (text, "%s %" G_GOFFSET_FORMAT " %" G_GUINT64_FORMAT,
                            g_file_info_get_etag (info) ?: "", g_file_info_get_size (info),
                            g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_UNIX_INODE));
  g_string_append_c (text, '\n');
}

static gboolean
is_current (const PienaPrefab *prefab)
{
  g_autoptr (GString) version = g_string_new (NULL);

  for (guint i = 0; i < prefab->files->len; i++)
    append_version (version, prefab->files->pdata[i]);
  return g_strcmp0 (version->str, prefab->version) == 0;
}

/* Reading */

static PienaMap *
load_other_map (PienaLoader *loader, GFile *file, GError **error)
{
  return piena_load_other_map (file, ((Nesting *) loader)->outer, error);
}

static PienaPalette *
load_palette (PienaLoader *loader, const char *key, const PienaGrid *grid, const PienaIo *io, GError **error)
{
  PienaIo outer = *io;

  outer.loader = ((Nesting *) loader)->outer;
  return piena_load_palette (key, grid, &outer, error);
}

static void
add_file (PienaPrefab *prefab, GString *version, GFile *file)
{
  if (!file || piena_prefab_involves (prefab, file))
    return;
  g_ptr_array_add (prefab->files, g_object_ref (file));
  append_version (version, file);
}

/* The first of the prefabs in @map that has a fault, and rather one with a circle. */
static const PienaPrefab *
find_faulty (PienaMap *map)
{
  g_autoptr (GPtrArray) named = piena_map_list_named_prefabs (map);
  const PienaPrefab *found = NULL;

  for (guint i = 0; i < named->len; i++)
    {
      const PienaPrefab *inner = piena_map_get_prefab (map, named->pdata[i]);

      if (inner && inner->fault && (!found || (inner->has_circle && !found->has_circle)))
        found = inner;
    }
  return found;
}

static PienaPrefab *
read_prefab (Nesting *nesting, GFile *file)
{
  g_autoptr (GString) version = g_string_new (NULL);
  g_autofree char *name = piena_prefab_dup_name (file);
  g_autoptr (GError) error = NULL;

  append_version (version, file);
  g_ptr_array_add (nesting->chain, file);

  g_autoptr (PienaMap) map = piena_load_map (
      &(PienaIo){ .file = file, .loader = &nesting->parent, .definitions = nesting->definitions }, NULL,
      &error);
  const PienaPrefab *faulty = map ? find_faulty (map) : NULL;
  g_autoptr (GPtrArray) files = map ? piena_map_list_prefab_files (map) : NULL;
  PienaPrefab *prefab = piena_prefab_new (file, faulty && faulty->has_circle ? NULL : map);

  g_ptr_array_set_size (nesting->chain, (int) nesting->chain->len - 1);
  prefab->has_circle = faulty && faulty->has_circle;
  if (error)
    prefab->fault = g_strdup_printf (_ ("The prefab “%s” cannot be read. %s"), name, error->message);
  else if (faulty && !prefab->fault)
    prefab->fault = g_strdup (faulty->fault);
  for (guint i = 0; map && i < files->len; i++)
    add_file (prefab, version, files->pdata[i]);
  for (guint i = 0; map && i < piena_map_count_palettes (map); i++)
    add_file (prefab, version, piena_palette_get_info (piena_map_get_nth_palette (map, i))->source);
  prefab->version = g_strdup (version->str);
  return prefab;
}

static PienaPrefab *
refuse (GFile *file, gboolean is_too_deep)
{
  PienaPrefab *prefab = piena_prefab_new (file, NULL);
  g_autofree char *name = piena_prefab_dup_name (file);
  GString *version = g_string_new (NULL);

  append_version (version, file);
  prefab->version = g_string_free (version, FALSE);
  prefab->has_circle = TRUE;
  prefab->fault = is_too_deep ? g_strdup_printf (_ ("The prefab “%s” is nested deeper than the limit of %d."),
                                                 name, PIENA_MAX_PREFAB_DEPTH)
                              : g_strdup_printf (_ ("The prefab “%s” contains itself."), name);
  return prefab;
}

/* One that holds a file which is being read has a circle by now, whatever it had then. */
static gboolean
is_reusable (const Nesting *nesting, const PienaPrefab *prefab)
{
  for (guint i = 0; i < nesting->chain->len; i++)
    if (!prefab->has_circle && piena_prefab_involves (prefab, nesting->chain->pdata[i]))
      return FALSE;
  return is_current (prefab);
}

static PienaPrefab *
find_cached (PienaPrefabCache *cache, GFile *file)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&cache->lock);
  PienaPrefab *prefab = g_hash_table_lookup (cache->prefabs, file);

  return prefab ? piena_prefab_ref (prefab) : NULL;
}

static PienaPrefab *
load (Nesting *nesting, GFile *file)
{
  PienaPrefabCache *cache = nesting->parent.prefabs;

  for (guint i = 0; i < nesting->chain->len; i++)
    if (g_file_equal (file, nesting->chain->pdata[i]) || piena_file_is_same (file, nesting->chain->pdata[i]))
      return refuse (file, FALSE);
  if (g_hash_table_contains (nesting->read, file))
    return piena_prefab_ref (g_hash_table_lookup (nesting->read, file));
  if (nesting->chain->len > PIENA_MAX_PREFAB_DEPTH)
    return refuse (file, TRUE);

  g_autoptr (PienaPrefab) cached = cache ? find_cached (cache, file) : NULL;
  PienaPrefab *prefab =
      cached && is_reusable (nesting, cached) ? g_steal_pointer (&cached) : read_prefab (nesting, file);

  g_hash_table_replace (nesting->read, prefab->file, piena_prefab_ref (prefab));
  if (cache && !prefab->has_circle)
    {
      g_mutex_lock (&cache->lock);
      g_hash_table_replace (cache->prefabs, prefab->file, piena_prefab_ref (prefab));
      g_mutex_unlock (&cache->lock);
    }
  return prefab;
}

static void
nesting_clear (Nesting *nesting)
{
  g_clear_pointer (&nesting->chain, g_ptr_array_unref);
  g_clear_pointer (&nesting->read, g_hash_table_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Nesting, nesting_clear)

/* The nesting that @io is in, or else @fresh, which it fills in. */
static Nesting *
enter (const PienaIo *io, Nesting *fresh)
{
  if (io->loader && io->loader->load_palette == load_palette)
    return (Nesting *) io->loader;
  *fresh = (Nesting){
    .parent = { load_other_map, load_palette, io->loader ? io->loader->prefabs : NULL },
    .outer = io->loader && io->loader->load_palette ? io->loader : NULL,
    .definitions = io->definitions,
    .chain = g_ptr_array_new (),
    .read = prefab_table_new (),
  };
  if (io->file)
    g_ptr_array_add (fresh->chain, io->file);
  return fresh;
}

PienaPrefab *
piena_load_prefab (GFile *file, const PienaIo *io)
{
  g_auto (Nesting) fresh = { 0 };

  return load (enter (io, &fresh), file);
}

/* A few lines of a file can ask for more than fits in memory. */
static void
keep_to_limits (PienaMap *map, const GPtrArray *named, const PienaIo *io)
{
  guint64 n_objects = 0, n_cells = 0;

  for (guint i = 0; i < named->len; i++)
    {
      GFile *file = named->pdata[i];
      const PienaPrefab *prefab = piena_map_get_prefab (map, file);

      n_objects += prefab->objects->len;
      n_cells += prefab->cells->len;
      if (!prefab->map || (n_objects <= PIENA_MAX_OBJECTS && n_cells <= MAX_DERIVED_CELLS))
        continue;

      g_autoptr (PienaPrefab) refused = piena_prefab_new (file, NULL);
      g_autofree char *name = piena_prefab_dup_name (file);
      refused->fault = g_strdup_printf (_ ("The prefab “%s” is left out, because the instances of this map "
                                           "would hold more than the limit of %d objects or %d cells."),
                                        name, PIENA_MAX_OBJECTS, MAX_DERIVED_CELLS);
      refused->version = g_strdup (prefab->version);
      for (guint j = 1; j < prefab->files->len; j++)
        g_ptr_array_add (refused->files, g_object_ref (prefab->files->pdata[j]));
      piena_io_warn (io, "%s", refused->fault);
      piena_map_set_prefab (map, refused);
    }
}

gboolean
piena_load_prefabs (PienaMap *map, const PienaIo *io)
{
  g_autoptr (GPtrArray) named = piena_map_list_named_prefabs (map);

  if (named->len == 0)
    return FALSE;

  g_autoptr (GHashTable) seen = g_hash_table_new (g_file_hash, (GEqualFunc) g_file_equal);
  g_auto (Nesting) fresh = { 0 };
  Nesting *nesting = enter (io, &fresh);
  gboolean changed = FALSE;

  for (guint i = 0; i < named->len; i++)
    {
      GFile *file = named->pdata[i];
      const PienaPrefab *known = piena_map_get_prefab (map, file);

      if (!g_hash_table_add (seen, file) || (known && is_reusable (nesting, known)))
        continue;

      g_autoptr (PienaPrefab) prefab = load (nesting, file);
      piena_map_set_prefab (map, prefab);
      if (prefab->fault)
        piena_io_warn (io, "%s", prefab->fault);
      changed = TRUE;
    }
  keep_to_limits (map, named, io);
  return changed;
}

void
piena_derive_after_reading (PienaMap *map, const PienaIo *io)
{
  piena_map_repack (map, io);

  g_autoptr (GPtrArray) buildings = piena_map_list_buildings (map);

  if (!piena_load_prefabs (map, io) && buildings->len == 0 && !piena_map_has_rule_layers (map))
    return;
  if (io->definitions)
    piena_map_set_definitions (map, io->definitions);
  piena_map_derive (map);
}

gboolean
piena_load_prefabs_for_pasting (PienaMap *fragment, GFile *host, GError **error)
{
  piena_load_prefabs (fragment, &(PienaIo){ .file = host });

  const PienaPrefab *faulty = find_faulty (fragment);
  if (!faulty || !faulty->has_circle || !piena_file_is_prefab (host))
    return TRUE;

  g_autofree char *name = piena_prefab_dup_name (host);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_WOULD_RECURSE,
               _ ("This cannot be put into the prefab “%s”, because a prefab would contain itself."), name);
  return FALSE;
}
