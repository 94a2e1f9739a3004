#include "project/export.h"

#include "base/links.h"
#include "export/output/atlas.h"
#include "formats/files.h"
#include "formats/json/reader.h"
#include "formats/json/writer.h"
#include "project/loader.h"
#include "project/map-files.h"

#include <glib/gi18n-lib.h>

#define LIST_FORMAT "piena-project-export"
#define MAX_NAMED_FAILURES 20

typedef struct
{
  const PienaExportTarget *target;
  GFile *folder, *root; /* of the export, and of the project */
  PienaSettingsFunc choose_settings;
  gpointer data;
  const PienaIo *io;
  GPtrArray *maps;     /* GFile */
  GPtrArray *names;    /* for each of those */
  GHashTable *named;   /* the same names, by the GFile without links */
  GHashTable *sprites; /* the keys of those in the shared atlas that the maps use */
  const char *start;   /* the name of the first exported map that has a spawn, or NULL */
  PienaArt *art;
} Export;

static char *
dup_path_without_extension (GFile *root, GFile *map)
{
  char *path = piena_folder_dup_path (root, map);

  *strrchr (path, '.') = '\0';
  return path;
}

/* Maps that differ only in their extension keep it. */
static void
name_maps (Export *self)
{
  g_autoptr (GHashTable) is_repeated = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < self->maps->len; i++)
    {
      char *stem = dup_path_without_extension (self->root, self->maps->pdata[i]);

      g_hash_table_insert (is_repeated, stem, GINT_TO_POINTER (g_hash_table_contains (is_repeated, stem)));
    }
  for (guint i = 0; i < self->maps->len; i++)
    {
      g_autofree char *stem = dup_path_without_extension (self->root, self->maps->pdata[i]);
      char *name = g_hash_table_lookup (is_repeated, stem)
                       ? piena_folder_dup_path (self->root, self->maps->pdata[i])
                       : g_strdup (stem);

      g_ptr_array_add (self->names, name);
      g_hash_table_insert (self->named, piena_file_dup_real (self->maps->pdata[i]), name);
    }
}

/* A project passes over the folders of exports, so maps in one would drop out of it. */
static gboolean
check_apart (const Export *self, GError **error)
{
  g_autoptr (GFile) folder = piena_file_dup_real (self->folder);
  g_autofree char *name = g_file_get_parse_name (self->folder);

  for (guint i = 0; i < self->maps->len; i++)
    {
      g_autoptr (GFile) map = piena_file_dup_real (self->maps->pdata[i]);

      if (g_file_has_prefix (map, folder))
        return piena_io_fail (self->io, error, PIENA_FORMAT_ERROR_UNSUPPORTED, 0,
                              _ ("The folder %s holds maps of the project. Export into a folder of its own."),
                              name);
    }
  return self->maps->len > 0
         || piena_io_fail (self->io, error, PIENA_FORMAT_ERROR_UNSUPPORTED, 0,
                           _ ("The project has no maps to export."));
}

static gboolean
has_spawn (PienaMap *map)
{
  g_autoptr (PienaObjectIndex) index = piena_object_index_new (map);

  return piena_object_index_list (index, PIENA_ROLE_SPAWN)->len > 0;
}

static gboolean
export_map (Export *self, guint position, GError **error)
{
  g_autoptr (PienaProgress) part = piena_progress_new_part (
      self->io->progress, (double) position / self->maps->len, (position + 1.0) / self->maps->len);
  g_autoptr (PienaProgress) reading = piena_progress_new_part (part, 0, 0.1),
                            art = piena_progress_new_part (part, 0.1, 0.2),
                            writing = piena_progress_new_part (part, 0.2, 1);
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GFile) folder = g_file_resolve_relative_path (self->folder, self->names->pdata[position]);
  g_autofree char *path = piena_folder_dup_path (self->root, self->maps->pdata[position]);
  PienaIo io = { self->maps->pdata[position], reading, warnings, self->io->loader };
  g_autoptr (PienaMap) map = piena_loader_load_map (io.loader, &io, error);
  g_autoptr (PienaExportSettings) settings = map ? self->choose_settings (map, &io, self->data, error) : NULL;

  if (!settings)
    return FALSE;
  if (position % PIENA_MAPS_SHARING_ART == 0 || !self->art)
    {
      g_clear_object (&self->art);
      self->art = piena_art_new ();
    }
  settings->project_maps = self->named;
  settings->project_folder = self->folder;
  settings->project_sprites = self->sprites;
  io.progress = writing;

  gboolean done = piena_art_preload (self->art, map, art, error)
                  && piena_export_target_run (self->target, map, self->art, settings, folder, &io, error);
  if (done && !self->start && has_spawn (map))
    self->start = self->names->pdata[position];
  for (guint i = 0; i < warnings->len; i++)
    piena_io_warn (self->io, "%s: %s", path, (const char *) warnings->pdata[i]);
  return done;
}

/* Only the files that the bundle's own list names go, and then the folders that are empty. */
static void
remove_bundle (const Export *self, const char *name)
{
  g_autoptr (GFile) folder = g_file_resolve_relative_path (self->folder, name),
                    list = g_file_get_child (folder, PIENA_EXPORT_LIST);
  PienaFolder *nothing = g_file_has_prefix (folder, self->folder) && g_file_query_exists (list, NULL)
                             ? piena_folder_new (folder, NULL, NULL)
                             : NULL;
  gboolean is_emptied = nothing && piena_folder_commit (nothing, NULL);

  g_clear_pointer (&nothing, piena_folder_free);
  if (!is_emptied)
    return;
  g_file_delete (list, NULL, NULL);
  while (!g_file_equal (folder, self->folder) && g_file_delete (folder, NULL, NULL))
    {
      g_autoptr (GFile) deleted = folder;

      folder = g_file_get_parent (deleted);
    }
}

static void
remove_former_bundles (const Export *self)
{
  g_autoptr (GFile) file = g_file_get_child (self->folder, PIENA_PROJECT_LIST);
  const PienaIo io = { .file = file };
  g_autoptr (GBytes) bytes = piena_read_file (file, NULL, NULL);
  g_autoptr (PienaJson) json = bytes ? piena_json_parse (bytes, &io, NULL) : NULL;
  JsonNode *root = json ? piena_json_get_object (json, piena_json_get_root (json), NULL) : NULL;

  if (!root || !g_str_equal (piena_json_get_string (json, root, "format", ""), LIST_FORMAT))
    return;

  JsonNode *maps = piena_json_get_array (json, root, "maps");
  for (guint i = 0; i < piena_json_count (maps); i++)
    {
      const char *name = piena_json_get_string (
          json, piena_json_get_object (json, piena_json_item (maps, i), NULL), "name", "");

      if (!g_ptr_array_find_with_equal_func (self->names, name, g_str_equal, NULL))
        remove_bundle (self, name);
    }
}

static GBytes *
print_list (const Export *self, const char *title)
{
  g_autoptr (PienaJsonWriter) json = piena_json_writer_new ();

  piena_json_begin_object (json, NULL, PIENA_JSON_LINES);
  piena_json_put_string (json, "format", LIST_FORMAT);
  piena_json_put_int (json, "version", 1);
  piena_json_put_string (json, "name", title);
  piena_json_put_string (json, "start", self->start);
  piena_json_begin_array (json, "maps", PIENA_JSON_LINES);
  for (guint i = 0; i < self->maps->len; i++)
    {
      g_autofree char *source = piena_folder_dup_path (self->root, self->maps->pdata[i]);
      g_autoptr (GFile) folder = g_file_resolve_relative_path (self->folder, self->names->pdata[i]),
                        list = g_file_get_child (folder, PIENA_EXPORT_LIST);

      if (!g_file_query_exists (list, NULL))
        continue;
      piena_json_begin_object (json, NULL, PIENA_JSON_INLINE);
      piena_json_put_string (json, "name", self->names->pdata[i]);
      piena_json_put_string (json, "source", source);
      piena_json_end (json);
    }
  piena_json_end (json);
  piena_json_end (json);

  g_autofree char *text = piena_json_writer_steal_text (json);
  char *line = g_strconcat (g_strchomp (text), "\n", NULL);
  return g_bytes_new_take (line, strlen (line));
}

/* Returns FALSE only if it was cancelled. @failures gets a line for each of the first maps that fail. */
static gboolean
export_maps (Export *self, GString *failures, guint *n_failed, GError **error)
{
  for (guint i = 0; i < self->maps->len; i++)
    {
      g_autoptr (GError) cause = NULL;
      g_autofree char *name = g_file_get_parse_name (self->maps->pdata[i]);

      if (export_map (self, i, &cause))
        continue;
      if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        {
          g_propagate_error (error, g_steal_pointer (&cause));
          return FALSE;
        }
      if (++*n_failed > MAX_NAMED_FAILURES)
        piena_io_warn (self->io, _ ("%s could not be exported. %s"), name, cause->message);
      else if (strstr (cause->message, name))
        g_string_append_printf (failures, "\n%s", cause->message);
      else
        g_string_append_printf (failures, "\n%s: %s", name, cause->message);
    }
  return TRUE;
}

/* Writes what the bundles share. The atlas loses the sprites that none uses, if all @are_current. */
static gboolean
finish_folder (Export *self, const char *owner, gboolean are_current, GError **error)
{
  g_autofree char *title = piena_file_dup_stem (self->io->file);
  g_autoptr (PienaFolder) top = piena_folder_new (self->folder, owner, error);
  g_autoptr (PienaAtlas) atlas = piena_atlas_new (PIENA_MAX_TEXTURE_SIZE, 0);

  if (!top)
    return FALSE;
  piena_atlas_share (atlas, top, are_current ? self->sprites : NULL);

  g_autoptr (GArray) pages = piena_atlas_write (atlas, top, NULL, error);
  return pages && piena_folder_add (top, PIENA_PROJECT_LIST, print_list (self, title), error)
         && (!self->target->finish_project || self->target->finish_project (top, PIENA_PROJECT_LIST, error))
         && piena_folder_commit (top, error);
}

static gboolean
export_all (Export *self, GError **error)
{
  g_autofree char *name = g_file_get_basename (self->io->file), *owner = g_filename_display_name (name);
  /* It refuses a foreign folder at once, and removes a new one in which nothing has been written. */
  g_autoptr (PienaFolder) top = piena_folder_new (self->folder, owner, error);
  g_autoptr (GString) failures = g_string_new (NULL);
  guint n_failed = 0;

  if (!top || !export_maps (self, failures, &n_failed, error))
    return FALSE;
  remove_former_bundles (self);
  g_clear_pointer (&top, piena_folder_free);
  if (!finish_folder (self, owner, n_failed == 0, error))
    return FALSE;
  if (n_failed == 0)
    return TRUE;

  g_autofree char *heading = g_strdup_printf (
      ngettext ("%u map could not be exported.", "%u maps could not be exported.", n_failed), n_failed);
  g_set_error (error, PIENA_FORMAT_ERROR, PIENA_FORMAT_ERROR_BROKEN, "%s%s", heading, failures->str);
  return FALSE;
}

/* The game starts in the first map that has a spawn. */
static gboolean
export_together (Export *self, GError **error)
{
  for (guint i = 0; i <= self->maps->len; i++)
    {
      PienaIo io = { self->maps->pdata[i % self->maps->len], NULL, NULL, self->io->loader };
      g_autoptr (PienaMap) map = piena_loader_load_map (io.loader, &io, error);

      if (!map)
        return FALSE;
      if (i < self->maps->len && !has_spawn (map))
        continue;
      io.progress = self->io->progress;
      io.warnings = self->io->warnings;

      g_autoptr (PienaExportSettings) settings = self->choose_settings (map, &io, self->data, error);
      if (!settings)
        return FALSE;
      settings->project_maps = self->named;
      self->art = piena_art_new ();
      return piena_export_target_run (self->target, map, self->art, settings, self->folder, &io, error);
    }
  g_return_val_if_reached (FALSE);
}

gboolean
piena_export_project (const PienaExportTarget *target, GFile *folder, PienaSettingsFunc choose_settings,
                      gpointer data, const PienaIo *io, GError **error)
{
  g_autoptr (GFile) root = g_file_get_parent (io->file);
  g_autoptr (GPtrArray) maps = piena_folder_list_maps (root, NULL),
                        names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) named =
      g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, g_object_unref, NULL);
  g_autoptr (GHashTable) sprites = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Export self = { target, folder, root, choose_settings, data, io, maps, names, named, sprites };

  for (guint i = maps->len; i-- > 0;)
    if (piena_file_is_prefab (maps->pdata[i]))
      g_ptr_array_remove_index (maps, i);
  name_maps (&self);

  gboolean done =
      check_apart (&self, error) && (target->writes_all_maps ? export_together : export_all) (&self, error);
  g_clear_object (&self.art);
  return done;
}
