#include "export/godot/godot.h"

#include "base/paths.h"
#include "export/godot/drawing.h"
#include "export/godot/entities.h"
#include "export/godot/sprites.h"
#include "export/godot/values.h"
#include "export/godot/walking.h"
#include "export/output/grid-layout.h"
#include "formats/files.h"
#include "play/world/characters.h"

#include <glib/gi18n-lib.h>

#define PROJECT_FILE "project.godot"

typedef struct
{
  GPtrArray *maps; /* PienaGodotMap; the game starts in the first */
  const PienaExportSettings *settings;
  PienaFolder *folder;
  const PienaIo *io;
} Export;

static void
put_start (PienaGodotWriter *self, const PienaGridLayout *layout)
{
  const PienaObjectIndex *index = self->baked->object_index;
  const GPtrArray *spawns = piena_object_index_list (index, PIENA_ROLE_SPAWN);
  PienaPlace start =
      spawns->len ? piena_object_index_get_place (index, spawns->pdata[0])
                  : piena_walk_grid_get_ground_floor (piena_object_index_get_walk (index),
                                                      piena_grid_layout_find_open_cell (layout, self->baked));

  piena_godot_append_place (self, g_string_append (self->nodes, "start = "), start);
  g_string_append_c (self->nodes, '\n');
  piena_godot_put_character (self, "player_frames",
                             self->baked->player ?: piena_object_index_choose_player (index));
}

static void
put_root (PienaGodotWriter *self, const PienaGodotMap *map, const PienaGridLayout *layout)
{
  const PienaMapInfo *info = piena_map_get_info (self->baked->map);
  const GPtrArray *rooms = piena_room_index_list (self->rooms->index);
  g_autoptr (GArray) buildings = g_array_new (FALSE, FALSE, sizeof (int));
  g_autofree char *name = piena_godot_dup_node_name (map->name);
  PienaRect picture = self->baked->picture;

  piena_godot_begin_node (self->nodes, name, "Node2D", NULL);
  piena_godot_put (self->nodes, "y_sort_enabled", "true");
  piena_godot_put_script (self, "map.gd");
  piena_godot_put_point (self->nodes, "cell_size",
                         PIENA_POINT (info->grid.cell_width, info->grid.cell_height));
  piena_godot_put_float (self->nodes, "rise", info->grid.rise);
  piena_godot_put (self->nodes, "level_range", "Vector2i(%d, %d)", self->lowest_level, self->highest_level);
  for (guint i = 0; i < rooms->len; i++)
    g_array_append_val (buildings, ((const PienaIndexedRoom *) rooms->pdata[i])->building);
  piena_godot_put_ints (self->nodes, "room_buildings", buildings);
  piena_godot_put_string (self->nodes, "map_name", map->name);
  piena_godot_put_classes (self, info->class_name);
  piena_godot_put_properties (self, self->nodes, "properties", info->class_name, info->properties);
  piena_godot_put_tables (self);
  piena_godot_put_regions (self);
  piena_godot_put (self->nodes, "bounds", "Rect2i(%d, %d, %d, %d)", picture.x, picture.y, picture.width,
                   picture.height);
  piena_godot_append_colour (g_string_append (self->nodes, "background = "), info->background | 0xff000000u);
  g_string_append_c (self->nodes, '\n');
  put_start (self, layout);
}

/* A map that is missing has been reported as an error of its teleport. */
static void
follow_teleports (const Export *self, const PienaBakedMap *baked)
{
  const GPtrArray *teleports = piena_object_index_list (baked->object_index, PIENA_ROLE_TELEPORT);

  for (guint i = 0; i < teleports->len; i++)
    {
      GFile *file = piena_object_get_target_map (teleports->pdata[i]);

      if (file && g_file_query_exists (file, NULL))
        piena_godot_maps_ensure (self->maps, file, self->settings->project_maps);
    }
}

static gboolean
write_map (const Export *export, const PienaGodotMap *map, const PienaBakedMap *baked, const PienaIo *io,
           GError **error)
{
  g_autoptr (PienaGodotWriter) self =
      piena_godot_writer_new (baked, map, export->maps, export->settings, export->folder, io);
  g_autoptr (PienaProgress) drawing = piena_progress_new_part (io->progress, 0.05, 0.75),
                            packing = piena_progress_new_part (io->progress, 0.8, 1);
  PienaGridLayout layout;

  /* This refuses a map whose cells are too far apart to go through them all. */
  if (!piena_grid_layout_init (&layout, baked, export->settings, io, error)
      || !piena_godot_bake_planes (self, io->progress, error)
      || !(self->rooms = piena_baked_rooms_new (baked, io->progress, error)))
    return FALSE;
  follow_teleports (export, baked);
  put_root (self, map, &layout);
  if (!piena_godot_put_views (self, drawing, error) || !piena_godot_put_walking (self, io->progress, error))
    return FALSE;
  piena_godot_put_entities (self);
  if (!piena_godot_finish_sprites (self, packing, error))
    return FALSE;

  g_autofree char *path = g_strconcat (self->prefix, "map.tscn", NULL);
  GString *scene = g_string_new ("[gd_scene format=4]\n\n");
  g_string_append (scene, self->externals->str);
  g_string_append (scene, self->resources->str);
  g_string_append (scene, self->nodes->str);
  return piena_folder_add (export->folder, path, g_string_free_to_bytes (scene), error);
}

/* It leaves out the layers that its own last export did, and its warnings name it. */
static gboolean
write_other_map (const Export *self, const PienaGodotMap *map, PienaProgress *progress, GError **error)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (PienaProgress) baking = piena_progress_new_part (progress, 0, 0.1),
                            writing = piena_progress_new_part (progress, 0.1, 1);
  PienaIo io = { map->file, baking, warnings, self->io->loader };
  g_autoptr (PienaMap) source = piena_load_other_map (map->file, io.loader, error);
  g_autoptr (PienaExportSettings) own = source ? piena_export_settings_recall (source, &io, error) : NULL;
  g_autoptr (PienaArt) art = piena_art_new ();
  g_autoptr (PienaBakedMap) baked =
      own ? piena_baked_map_new (source, art, own->omit_layers, TRUE, &io, error) : NULL;

  if (!baked)
    return FALSE;
  piena_map_names_use (baked->map_names, self->settings->project_maps);
  io.progress = writing;

  gboolean done = write_map (self, map, baked, &io, error);
  for (guint i = 0; i < warnings->len; i++)
    piena_io_warn (self->io, "%s: %s", map->name, (const char *) warnings->pdata[i]);
  return done;
}

static GBytes *
read_data (const char *name, GError **error)
{
  g_autofree char *relative = g_strconcat ("godot/", name, NULL), *path = piena_data_path (relative);
  g_autoptr (GFile) file = g_file_new_for_path (path);

  return piena_read_file (file, NULL, error);
}

static gboolean
add_scripts (const Export *self, GError **error)
{
  static const char *const names[] = {
    "character", "entity", "grid", "map", "npc", "plane", "views", "walker"
  };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *path = g_strconcat (PIENA_GODOT_FOLDER "/scripts/", names[i], ".gd", NULL);

      if (!piena_folder_add (self->folder, path, read_data (path, error), error))
        return FALSE;
    }
  return TRUE;
}

/* A scene that stands for the first map, so that the example need not change with that. */
static gboolean
add_start (const Export *self, GError **error)
{
  g_autofree char *path =
      g_strconcat ("maps/", ((PienaGodotMap *) self->maps->pdata[0])->name, "/map.tscn", NULL);
  GString *text = g_string_new ("[gd_scene format=3]\n\n[ext_resource type=\"PackedScene\" id=\"1\" path=");

  piena_godot_append_string (text, path);
  g_string_append (text, "]\n\n[node name=\"Map\" instance=ExtResource(\"1\")]\n");
  return piena_folder_add (self->folder, PIENA_GODOT_FOLDER "/start.tscn", g_string_free_to_bytes (text),
                           error);
}

static gboolean
is_in_project (GFile *folder)
{
  g_autoptr (GFile) project = g_file_get_child (folder, PROJECT_FILE), parent = g_file_get_parent (folder);

  return g_file_query_exists (project, NULL) || (parent && is_in_project (parent));
}

/* Someone's own project gets no example, and neither does one from which it has been deleted. Godot's editor
 * would even pass over a subfolder that holds another project. */
static gboolean
add_example (const Export *self, GError **error)
{
  static const char *const names[] = { "game.gd", "game.tscn", PROJECT_FILE };

  if (is_in_project (piena_folder_get_location (self->folder)))
    return TRUE;
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    if (!piena_folder_add_once (self->folder, names[i], read_data (names[i], error), error))
      return FALSE;
  return TRUE;
}

static int
compare_files (gconstpointer a, gconstpointer b)
{
  return g_strcmp0 (g_file_peek_path ((GFile *) a), g_file_peek_path ((GFile *) b));
}

static gboolean
write_project (const PienaBakedMap *baked, const PienaExportSettings *settings, PienaFolder *folder,
               const PienaIo *io, GError **error)
{
  g_autoptr (GPtrArray) maps = piena_godot_maps_new ();
  g_autoptr (GList) others = settings->project_maps
                                 ? g_list_sort (g_hash_table_get_keys (settings->project_maps), compare_files)
                                 : NULL;
  const Export self = { maps, settings, folder, io };
  double done = 0;

  piena_godot_maps_ensure (maps, io->file, settings->project_maps);
  for (const GList *link = others; link; link = link->next)
    piena_godot_maps_ensure (maps, link->data, settings->project_maps);

  /* Each map may bring more, so it gets its share of what is left. */
  for (guint i = 0; i < maps->len; i++)
    {
      double share = (1 - done) / (maps->len - i + 0.5);
      g_autoptr (PienaProgress) part = piena_progress_new_part (io->progress, done, done + share);
      const PienaIo first_io = { io->file, part, io->warnings, io->loader };

      done += share;
      if (!(i ? write_other_map (&self, maps->pdata[i], part, error)
              : write_map (&self, maps->pdata[0], baked, &first_io, error)))
        return FALSE;
    }
  return add_scripts (&self, error) && add_start (&self, error) && add_example (&self, error);
}

const PienaExportTarget piena_godot_target = {
  "godot",
  write_project,
  .writes_all_maps = TRUE,
  .title = N_ ("Godot"),
  .summary = N_ ("A Godot 4 project with a scene for this map, and for all that its teleports lead to."),
  .settings = (const char *const[]){ "atlas_size", NULL },
  .engine = { .programs = (const char *const[]){ "godot4", "godot", NULL },
              .arguments = (const char *const[]){ "--path", PIENA_ENGINE_FOLDER, NULL } },
};
