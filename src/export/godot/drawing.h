/* All that a map's scene shows: its view from above the ground, and one from each cellar. */
#pragma once

#include "export/godot/writer.h"

/* Adds the node "Views". */
gboolean piena_godot_put_views (PienaGodotWriter *self, PienaProgress *progress, GError **error);
