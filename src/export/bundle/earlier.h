/* What a bundle takes over from the earlier export in its folder, if that had the same settings. */
#pragma once

#include "export/output/target.h"

/* Notes in @folder the settings that decide numbers and pixels. If the earlier export had others, its notes
 * are forgotten. */
void piena_bundle_compare_settings (const PienaBakedMap *baked, const PienaExportSettings *settings,
                                    PienaFolder *folder);

/* Chooses the map pixels that are the bundle's picture, and notes them in @folder. The corner from which
 * pixels count stays where the earlier export had it, if it can. */
PienaRect piena_bundle_choose_picture (const PienaBakedMap *baked, const PienaExportSettings *settings,
                                       PienaFolder *folder);
