#include "export/bake/map-names.h"

#include "base/address.h"
#include "base/links.h"
#include "model/references.h"
#include "model/values.h"

struct _PienaMapNames
{
  GFile *file;
  GHashTable *paths;       /* the GFile of each map to its path */
  GHashTable *short_names; /* each short name to how many maps have it */
  GHashTable *in_project;  /* see piena_map_names_use(); or NULL */
};

static char *
cut_extension (char *path)
{
  char *slash = strrchr (path, '/'), *base = slash ? slash + 1 : path, *dot = strrchr (base, '.');

  if (dot && dot != base)
    *dot = '\0';
  return path;
}

char *
piena_export_dup_map_name (GFile *file)
{
  g_autofree char *base = g_file_get_basename (file);

  return cut_extension (g_utf8_make_valid (base, -1));
}

/* An untitled map has no folder to count from, so its paths are absolute. */
static char *
dup_path (const PienaMapNames *self, GFile *file)
{
  g_autofree char *path = piena_io_relative (&(PienaIo){ .file = self->file }, file);

  return g_utf8_make_valid (path, -1);
}

/* An extension that is not only a map's, as ".json", may be a game's own data. */
static gboolean
is_map (GFile *file)
{
  if (!piena_format_for_map (file) || !piena_format_for_palette (file))
    return piena_format_for_map (file) != NULL;

  g_autoptr (PienaMap) map = piena_load_map (&(PienaIo){ .file = file }, NULL, NULL);
  return map != NULL;
}

/* @data holds each GFile, and whether a teleport leads there. */
static PienaReferenceAction
note_file (PienaReference *reference, gpointer data)
{
  if (!reference->holder.stamp && !g_hash_table_lookup (data, reference->file))
    g_hash_table_insert (data, g_object_ref (reference->file), GINT_TO_POINTER (reference->is_built_in));
  return PIENA_REFERENCE_KEEP;
}

static void
note_default (const PienaClassField *field, const PienaProperty *value, const char *path, gpointer files)
{
  if (value && value->file && !g_hash_table_contains (files, value->file))
    g_hash_table_insert (files, g_object_ref (value->file),
                         GINT_TO_POINTER (value->type != PIENA_PROPERTY_FILE));
}

static void
note_defaults (const PienaDefinitions *definitions, GHashTable *files)
{
  for (guint i = 0; definitions && i < definitions->classes->len; i++)
    {
      const GPtrArray *fields = ((PienaClass *) definitions->classes->pdata[i])->fields;

      for (guint j = 0; j < fields->len; j++)
        piena_class_field_visit_value (fields->pdata[j], definitions,
                                       ((PienaClassField *) fields->pdata[j])->initial, note_default, files);
    }
}

/* Takes @name. */
static void
count (GHashTable *counts, char *name)
{
  g_hash_table_insert (counts, name,
                       GUINT_TO_POINTER (GPOINTER_TO_UINT (g_hash_table_lookup (counts, name)) + 1));
}

static gboolean
is_shared (GHashTable *counts, const char *name)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (counts, name)) > 1;
}

PienaMapNames *
piena_map_names_new (PienaMap *map, GFile *file)
{
  PienaMapNames *self = g_new0 (PienaMapNames, 1);
  g_autoptr (GHashTable) files =
      g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, g_object_unref, NULL);
  g_autoptr (GHashTable) stems = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GHashTableIter iter;
  gpointer key, value;

  self->file = file ? g_object_ref (file) : NULL;
  self->paths = g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, g_object_unref, g_free);
  self->short_names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  if (file)
    g_hash_table_insert (files, g_object_ref (file), GINT_TO_POINTER (TRUE));
  piena_map_visit_references (map, PIENA_REFERENCE_FILE, note_file, files);
  note_defaults (piena_map_get_definitions (map), files);

  for (g_hash_table_iter_init (&iter, files); g_hash_table_iter_next (&iter, &key, &value);)
    if (!PIENA_IS_ADDRESS (key) && (value || is_map (key)))
      {
        g_hash_table_insert (self->paths, g_object_ref (key), dup_path (self, key));
        count (stems, cut_extension (dup_path (self, key)));
        count (self->short_names, piena_export_dup_map_name (key));
      }
  for (g_hash_table_iter_init (&iter, self->paths); g_hash_table_iter_next (&iter, &key, &value);)
    {
      g_autofree char *stem = cut_extension (g_strdup (value));

      if (!is_shared (stems, stem))
        cut_extension (value);
    }
  return self;
}

void
piena_map_names_use (PienaMapNames *self, GHashTable *names)
{
  self->in_project = names;
}

void
piena_map_names_free (PienaMapNames *self)
{
  g_clear_object (&self->file);
  g_hash_table_unref (self->paths);
  g_hash_table_unref (self->short_names);
  g_free (self);
}

const char *
piena_map_names_get_path (const PienaMapNames *self, GFile *file)
{
  return g_hash_table_lookup (self->paths, file);
}

static const char *
get_name_in_project (const PienaMapNames *self, GFile *file)
{
  g_autoptr (GFile) real = self->in_project && file ? piena_file_dup_real (file) : NULL;

  return real ? g_hash_table_lookup (self->in_project, real) : NULL;
}

char *
piena_map_names_dup_name (const PienaMapNames *self, GFile *file)
{
  const char *path = piena_map_names_get_path (self, file), *in_project = get_name_in_project (self, file);
  g_autofree char *name = piena_export_dup_map_name (file);

  if (in_project)
    return g_strdup (in_project);
  if (!path)
    return dup_path (self, file);
  return is_shared (self->short_names, name) ? g_strdup (path) : g_steal_pointer (&name);
}

char *
piena_map_names_dup_folder (const PienaMapNames *self, GFile *file)
{
  const char *from = get_name_in_project (self, self->file), *to = get_name_in_project (self, file);

  if (!from || !to)
    return NULL;

  GString *path = g_string_new ("../");
  for (; *from; from++)
    g_string_append (path, *from == '/' ? "../" : "");
  return g_string_free (g_string_append (path, to), FALSE);
}
