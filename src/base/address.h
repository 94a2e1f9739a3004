/* A path that means nothing on this machine, such as "C:/art/oak.png", "ext:oak" or "game://intro". It stands
 * where a file would, so that it is written back as it was read, but it never exists and is never fetched.
 * Its parse name is its text. */
#pragma once

#include <gio/gio.h>

#define PIENA_TYPE_ADDRESS (piena_address_get_type ())
G_DECLARE_FINAL_TYPE (PienaAddress, piena_address, PIENA, ADDRESS, GObject)

/* Whether @path begins with a drive, a server or a scheme, so that it is relative to no folder here. */
gboolean piena_path_is_address (const char *path);

/* Returns the address with that @text. PIENA_IS_ADDRESS() tells it from a real file. */
GFile *piena_address_new (const char *text);
