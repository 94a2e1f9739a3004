#include "export/targets.h"

#include "export/bundle/bundle.h"
#include "export/bundle/loaders.h"
#include "export/cocos/cocos.h"
#include "export/flare/flare.h"
#include "export/godot/godot.h"
#include "export/tiled/tiled.h"

const PienaExportTarget *const *
piena_export_targets (void)
{
  static const PienaExportTarget *const targets[] = { &piena_bundle_target, &piena_godot_target,
                                                      &piena_phaser_target, &piena_love_target,
                                                      &piena_flare_target,  &piena_tiled_target,
                                                      &piena_cocos_target,  NULL };

  return targets;
}

const PienaExportTarget *
piena_export_find_target (const char *id)
{
  const PienaExportTarget *const *target = piena_export_targets ();

  while (*target && g_ascii_strcasecmp ((*target)->id, id) != 0)
    target++;
  return *target;
}

const PienaExportTarget *
piena_export_get_target (const PienaExportSettings *settings)
{
  return settings->target ? piena_export_find_target (settings->target) : piena_export_targets ()[0];
}
