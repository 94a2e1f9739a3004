#include "export/cocos/cocos.h"

#include "base/links.h"
#include "export/cocos/data.h"
#include "export/cocos/members.h"
#include "export/cocos/pictures.h"

#include <glib/gi18n-lib.h>

#define UNTITLED "map"

static gboolean
write_map (PienaCocosExport *self, GError **error)
{
  const PienaNodeGrid *nodes = &self->nodes;

  self->has_own_nodes = piena_cocos_get_nodes (self->baked->map, self->settings, &self->nodes);
  if (piena_rect_is_empty (nodes->picture))
    return piena_io_fail (self->io, error, PIENA_FORMAT_ERROR_UNSUPPORTED, 0,
                          _ ("The map holds nothing to export."));
  if ((gint64) nodes->columns * nodes->rows > PIENA_MAX_NODES)
    return piena_io_fail (
        self->io, error, PIENA_FORMAT_ERROR_LIMIT, 0,
        _ ("There would be %d × %d nodes, and a Cocos map holds at most %d. Make them larger."),
        nodes->columns, nodes->rows, PIENA_MAX_NODES);
  return piena_cocos_add_data (self, error) && piena_cocos_add_pictures (self, error);
}

/* The game has all its maps in one folder. So each goes by its file's name, and by its path only if another
 * has that name too. */
static GHashTable *
name_maps (GHashTable *paths)
{
  GHashTable *names = g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, NULL, g_free);
  g_autoptr (GHashTable) is_repeated = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GHashTableIter iter;
  gpointer file, path;

  for (g_hash_table_iter_init (&iter, paths); g_hash_table_iter_next (&iter, NULL, &path);)
    {
      char *name = g_path_get_basename (path);

      g_hash_table_insert (is_repeated, name, GINT_TO_POINTER (g_hash_table_contains (is_repeated, name)));
    }
  for (g_hash_table_iter_init (&iter, paths); g_hash_table_iter_next (&iter, &file, &path);)
    {
      g_autofree char *name = g_path_get_basename (path);

      g_hash_table_insert (
          names, file,
          g_strdelimit (g_strdup (g_hash_table_lookup (is_repeated, name) ? path : name), "/", '_'));
    }
  return names;
}

/* Each map leaves out the layers that it remembers. */
static gboolean
write_other_map (PienaCocosExport self, GFile *file, PienaProgress *progress, GError **error)
{
  const PienaIo *whole = self.io;
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (PienaProgress) baking = piena_progress_new_part (progress, 0, 0.3),
                            writing = piena_progress_new_part (progress, 0.3, 1);
  PienaIo io = { file, baking, warnings, whole->loader };
  g_autoptr (PienaMap) map = piena_load_other_map (file, io.loader, error);
  g_autoptr (PienaExportSettings) own = map ? piena_export_settings_recall (map, &io, error) : NULL;
  g_autoptr (PienaArt) art = piena_art_new ();
  g_autoptr (PienaBakedMap) baked =
      own ? piena_baked_map_new (map, art, own->omit_layers, FALSE, &io, error) : NULL;

  if (!baked)
    return FALSE;
  piena_map_names_use (baked->map_names, self.names);
  io.progress = writing;
  self.baked = baked;
  self.io = &io;

  gboolean done = write_map (&self, error);
  for (guint i = 0; i < warnings->len; i++)
    piena_io_warn (whole, "%s: %s", self.name, (const char *) warnings->pdata[i]);
  return done;
}

static int
compare_files (gconstpointer a, gconstpointer b)
{
  return g_strcmp0 (g_file_peek_path ((GFile *) a), g_file_peek_path ((GFile *) b));
}

static gboolean
write_project (PienaCocosExport self, GError **error)
{
  g_autoptr (GHashTable) names = self.names = name_maps (self.settings->project_maps);
  g_autoptr (GList) files = g_list_sort (g_hash_table_get_keys (names), compare_files);
  g_autoptr (GFile) first = piena_file_dup_real (self.io->file);
  double count = g_hash_table_size (names), done = 0;

  piena_map_names_use (self.baked->map_names, names);
  for (const GList *link = files; link; link = link->next, done++)
    {
      g_autoptr (PienaProgress) part =
          piena_progress_new_part (self.io->progress, done / count, (done + 1) / count);
      PienaCocosExport one = self;
      PienaIo io = *self.io;

      io.progress = part;
      one.io = &io;
      one.name = g_hash_table_lookup (names, link->data);
      if (!(g_file_equal (link->data, first) ? write_map (&one, error)
                                             : write_other_map (one, link->data, part, error)))
        return FALSE;
    }
  piena_folder_share (self.folder, "");
  return TRUE;
}

/* A game's maps share a folder, so the files of those that were exported before stay. */
static gboolean
write_lone_map (PienaCocosExport self, GError **error)
{
  g_autofree char *name = self.io->file ? piena_export_dup_map_name (self.io->file) : g_strdup (UNTITLED);
  g_autofree char *own_folder = g_strconcat (name, "/", NULL);

  self.name = name;
  piena_folder_share (self.folder, own_folder);
  return write_map (&self, error);
}

static gboolean
write_all (const PienaBakedMap *baked, const PienaExportSettings *settings, PienaFolder *folder,
           const PienaIo *io, GError **error)
{
  const PienaCocosExport self = { baked, settings, io, folder };

  return piena_target_options_check (settings, PIENA_COCOS_TARGET, piena_cocos_options,
                                     (const char *const[]){ PIENA_COCOS_MEMBERS, NULL }, error)
         && piena_cocos_check_members (settings, error)
         && (settings->project_maps ? write_project : write_lone_map) (self, error);
}

const PienaExportTarget piena_cocos_target = {
  PIENA_COCOS_TARGET,
  write_all,
  .writes_all_maps = TRUE,
  .title = N_ ("Cocos 2.5D"),
  .summary = N_ ("A data file for each map, with its slices and minimap in a folder."),
  .settings = (const char *const[]){ NULL },
  .options = piena_cocos_options,
};
