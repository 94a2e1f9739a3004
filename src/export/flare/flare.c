#include "export/flare/flare.h"

#include "export/flare/blocking.h"
#include "export/flare/events.h"
#include "export/flare/quick-start.h"
#include "export/flare/tiles.h"
#include "formats/flare/collision.h"
#include "formats/flare/flare.h"
#include "formats/flare/losses.h"
#include "formats/flare/map-reader.h"
#include "formats/flare/map-writer.h"
#include "formats/flare/tileset.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  PienaMod *mod;
  const PienaBakedMap *first;
  const PienaExportSettings *settings;
  PienaFolder *folder;
  const PienaIo *io;
} Export;

static const char *
get_note (PienaMap *map, const char *name)
{
  return piena_flare_get_note (piena_map_get_info (map)->extra, name);
}

/* A map from Flare takes its old path, and so replaces the original wherever that is linked to. */
static void
name_map (const Export *self, PienaModMap *map, PienaMap *source)
{
  GHashTable *names = self->settings->project_maps;
  const char *in_project = names && map->file ? g_hash_table_lookup (names, map->file) : NULL;
  g_autofree char *name = in_project  ? g_strdup (in_project)
                          : map->file ? piena_export_dup_map_name (map->file)
                                      : g_strdup ("map");
  g_autofree char *path = g_strconcat (g_str_has_prefix (name, "maps/") ? "" : "maps/", name, ".txt", NULL);
  g_autofree char *own_path = map->file && piena_format_for_map (map->file) == &piena_flare_format
                                  ? piena_flare_dup_path (map->file)
                                  : NULL;

  piena_mod_name_map (self->mod, map, own_path ?: get_note (source, PIENA_FLARE_NOTE_PATH) ?: path);
}

/* Flare's own maps stay in their mod. A map that is missing has been reported as an error of its teleport. */
static void
follow_links (const Export *self, const PienaModMap *map)
{
  const GPtrArray *teleports = piena_object_index_list (map->index, PIENA_ROLE_TELEPORT);

  for (guint i = 0; i < teleports->len; i++)
    {
      GFile *file = piena_object_get_target_map (teleports->pdata[i]);

      if (!file || piena_mod_find_map (self->mod, file) || !g_file_query_exists (file, NULL))
        continue;
      if (piena_format_for_map (file) == &piena_flare_format)
        {
          g_autofree char *name = piena_flare_dup_mod_name (file);

          piena_mod_require (self->mod, name);
        }
      else
        piena_mod_add_map (self->mod, file);
    }
}

/* Of a map that did not come from Flare, only the properties that mean something there. */
static void
make_header (PienaModMap *map, PienaMap *source)
{
  static const char *const known[] = {
    "title", "music", "background_color", "parallax_layers", "fogofwar", "save_fogofwar", NULL
  };
  const PienaMapInfo *from = piena_map_get_info (source);
  PienaMapInfo *info = piena_map_get_info (map->result);
  g_autofree char *name = piena_mod_map_dup_name (map);

  info->properties = piena_properties_new ();
  info->extra = piena_extra_ref (from->extra);
  for (guint i = 0; i < piena_properties_count (from->properties); i++)
    if (piena_map_came_from_flare (source)
        || g_strv_contains (known, ((const PienaProperty *) from->properties->pdata[i])->name))
      g_ptr_array_add (info->properties, piena_property_ref (from->properties->pdata[i]));
  if (piena_map_came_from_flare (source))
    return;
  if (!piena_properties_find (info->properties, "title"))
    piena_flare_add_key (info->properties, "title", "%s", name);
  if (!piena_properties_find (info->properties, "background_color") && from->background)
    piena_flare_add_key (info->properties, "background_color", "%u,%u,%u,255", from->background >> 16 & 0xff,
                         from->background >> 8 & 0xff, from->background & 0xff);
}

/* Leaves a copy of @source with its tiles and walk layers. Events are added anew. */
static PienaMap *
copy_without_objects (PienaMap *source)
{
  PienaMap *copy = piena_map_copy (source);
  g_autoptr (GPtrArray) layers = piena_map_list_layers (copy);

  for (guint i = 0; i < layers->len; i++)
    if (piena_layer_get_layer_type (layers->pdata[i]) == PIENA_LAYER_OBJECTS)
      piena_layer_remove (layers->pdata[i]);
  piena_map_set_id_policy (copy, PIENA_IDS_COUNTED);
  return copy;
}

/* Whether @map shows only what the tileset of the mod that it came from has, and so needs no baking. */
static gboolean
can_go_back (PienaMap *map)
{
  return get_note (map, PIENA_FLARE_NOTE_MOD) && piena_map_get_grid (map)->shape == PIENA_SHAPE_DIAMOND
         && !(piena_flare_find_losses (map) & (PIENA_FLARE_LOSES_ART | PIENA_FLARE_LOSES_PALETTE_DATA));
}

static gboolean
check_grid (const Export *self, const PienaModMap *map, const PienaGrid *grid, const PienaIo *io,
            GError **error)
{
  const PienaGrid *first = piena_map_get_grid (self->first->map);

  if (MAX (map->area.n_pie, map->area.n_na) > PIENA_FLARE_MAX_MAP_SIZE)
    return piena_io_fail (io, error, PIENA_FORMAT_ERROR_LIMIT, 0,
                          _ ("A Flare map is a diamond of at most %d cells a side."),
                          PIENA_FLARE_MAX_MAP_SIZE);
  return (grid->cell_width == first->cell_width && grid->cell_height == first->cell_height)
         || piena_io_fail (io, error, PIENA_FORMAT_ERROR_UNSUPPORTED, 0,
                           _ ("All maps of a Flare mod have one cell size. That of this map is %d × %d, and "
                              "that of the first is %d × %d."),
                           grid->cell_width, grid->cell_height, first->cell_width, first->cell_height);
}

/* Does all that needs no other map. */
static gboolean
convert_map (const Export *self, PienaModMap *map, const PienaBakedMap *baked, const PienaIo *io,
             GError **error)
{
  const PienaGrid *grid = piena_map_get_grid (baked->map);
  const char *mod = get_note (baked->map, PIENA_FLARE_NOTE_MOD);

  map->area = piena_map_get_area (baked->map);
  if (piena_area_is_empty (map->area))
    map->area = piena_grid_rect_area (grid, baked->picture);
  if (!check_grid (self, map, grid, io, error))
    return FALSE;
  name_map (self, map, baked->map);
  map->index = piena_object_index_new (baked->map);
  map->collision = piena_flare_block_cells (map->index, map->area, io);
  piena_mod_require (self->mod, mod);
  if (mod && !self->mod->game)
    self->mod->game = g_strdup (get_note (baked->map, PIENA_FLARE_NOTE_GAME));
  follow_links (self, map);
  if (can_go_back (baked->map))
    {
      map->result = copy_without_objects (baked->map);
      return TRUE;
    }

  PienaGrid flat = piena_grid_make (grid->cell_width, grid->cell_height, PIENA_SHAPE_DIAMOND, map->area.n_pie,
                                    map->area.n_na);
  map->result = piena_map_new (&flat);
  make_header (map, baked->map);
  if (!piena_cells_is_empty (piena_map_get_elevation (baked->map)))
    piena_io_warn (
        io, _ ("Flare’s ground is flat: hills show as they do here, but the hero is not lifted on them."));
  return piena_flare_bake_tiles (map, baked, mod != NULL, self->settings, self->folder, io, error);
}

static gboolean
load_and_convert_map (const Export *self, PienaModMap *map, const PienaIo *io, GError **error)
{
  const PienaIo quick = { io->file, NULL, io->warnings, io->loader };
  g_autoptr (PienaMap) source = piena_load_other_map (map->file, io->loader, error);
  g_autoptr (PienaExportSettings) own = source ? piena_export_settings_recall (source, &quick, error) : NULL;
  g_autoptr (PienaArt) art = piena_art_new ();
  g_autoptr (PienaBakedMap) baked =
      own ? piena_baked_map_new (source, art, own->omit_layers, FALSE, &quick, error) : NULL;

  return baked && convert_map (self, map, baked, io, error);
}

/* The one walk layer that counts in the result is the collision that has been worked out. */
static void
replace_collision (PienaModMap *map)
{
  g_autoptr (PienaCells) numbers = piena_cells_new ();
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map->result);
  PienaLayer *old_group = NULL;

  PIENA_FOR_CELLS (cell, map->area)
    piena_cells_set (numbers, PIENA_CELL (cell.pie - map->area.pie, cell.na - map->area.na),
                     piena_cells_get (map->collision, cell));
  for (guint i = 0; i < layers->len; i++)
    if (piena_layer_get_layer_type (layers->pdata[i]) == PIENA_LAYER_WALK)
      {
        old_group = old_group ?: piena_layer_get_parent (layers->pdata[i]);
        piena_layer_remove (layers->pdata[i]);
      }
  piena_flare_add_collision (map->result, old_group, numbers);
}

static gboolean
write_map (const Export *self, PienaModMap *map, const PienaIo *io, GError **error)
{
  piena_flare_add_events (self->mod, map, io);
  replace_collision (map);
  return piena_folder_add (self->folder, map->path, piena_flare_write_map (map->result, io, error), error);
}

/* Runs one step for the map at @position. Warnings about any but a lone first map name it. */
static gboolean
run_step (const Export *self, guint position, gboolean writes, PienaProgress *progress, GError **error)
{
  PienaModMap *map = self->mod->maps->pdata[position];
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  const PienaIo io = { map->file, progress, position ? warnings : self->io->warnings, self->io->loader };
  gboolean done = writes     ? write_map (self, map, &io, error)
                  : position ? load_and_convert_map (self, map, &io, error)
                             : convert_map (self, map, self->first, &io, error);
  g_autofree char *name = warnings->len ? piena_io_relative (self->io, map->file) : NULL;

  for (guint i = 0; i < warnings->len; i++)
    piena_io_warn (self->io, "%s: %s", name, (const char *) warnings->pdata[i]);
  return done && piena_progress_step (progress, 1, error);
}

static int
compare_files (gconstpointer a, gconstpointer b)
{
  return g_strcmp0 (g_file_peek_path ((GFile *) a), g_file_peek_path ((GFile *) b));
}

static gboolean
write_mod (const PienaBakedMap *baked, const PienaExportSettings *settings, PienaFolder *folder,
           const PienaIo *io, GError **error)
{
  g_autoptr (PienaMod) mod = piena_mod_new ();
  g_autoptr (GList) project =
      settings->project_maps ? g_list_sort (g_hash_table_get_keys (settings->project_maps), compare_files)
                             : NULL;
  const Export self = { mod, baked, settings, folder, io };
  double done = 0;

  piena_mod_add_map (mod, io->file);
  for (const GList *link = project; link; link = link->next)
    piena_mod_add_map (mod, link->data);

  /* Each map may bring more, so it gets its share of what is left. */
  for (guint i = 0; i < mod->maps->len; i++)
    {
      double share = (0.95 - done) / (mod->maps->len - i + 1);
      g_autoptr (PienaProgress) part = piena_progress_new_part (io->progress, done, done + share);

      done += share;
      if (!run_step (&self, i, FALSE, part, error))
        return FALSE;
    }
  for (guint i = 0; i < mod->maps->len; i++)
    if (!run_step (&self, i, TRUE, NULL, error) || !piena_progress_step (io->progress, done, error))
      return FALSE;
  return piena_mod_write_settings (mod, folder, error);
}

const PienaExportTarget piena_flare_target = {
  "flare",
  write_mod,
  .writes_all_maps = TRUE,
  .title = N_ ("Flare"),
  .summary = N_ ("A mod with this map and all that its teleports lead to."),
  .settings = (const char *const[]){ "atlas_size", NULL },
  .engine = { .programs = (const char *const[]){ "flare", "/usr/games/flare", NULL },
              .arguments = (const char *const[]){ "--mods=" PIENA_FLARE_QUICK_MOD, "--load-slot=1", NULL },
              .prepare = piena_flare_prepare_quick_start },
};
