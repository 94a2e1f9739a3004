#include "export/output/target.h"

gboolean
piena_export_target_uses (const PienaExportTarget *target, const char *name)
{
  return target->settings && g_strv_contains (target->settings, name);
}

gboolean
piena_export_target_is_runnable (const PienaExportTarget *target)
{
  return target->engine.page || target->engine.programs;
}

gboolean
piena_export_target_run (const PienaExportTarget *target, PienaMap *map, PienaArt *art,
                         const PienaExportSettings *settings, GFile *folder, const PienaIo *io,
                         GError **error)
{
  g_autoptr (PienaProgress) baking = piena_progress_new_part (io->progress, 0, 0.08);
  g_autoptr (PienaProgress) writing = piena_progress_new_part (io->progress, 0.08, 1);
  PienaIo part = *io;

  part.progress = baking;
  g_autoptr (PienaBakedMap) baked =
      piena_baked_map_new (map, art, settings->omit_layers, settings->player, &part, error);
  if (!baked)
    return FALSE;
  piena_map_names_use (baked->map_names, settings->project_maps);

  g_autofree char *name = io->file ? piena_export_dup_map_name (io->file) : NULL;
  g_autoptr (PienaFolder) files = piena_folder_new (folder, name, error);
  part.progress = writing;
  return files && target->write (baked, settings, files, &part, error)
         && piena_progress_step (io->progress, 1, error) && piena_folder_commit (files, error);
}
