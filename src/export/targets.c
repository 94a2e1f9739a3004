#include "export/targets.h"

#include "export/bundle/bundle.h"

const PienaExportTarget *const *
piena_export_targets (void)
{
  static const PienaExportTarget *const targets[] = { &piena_bundle_target, NULL };

  return targets;
}
