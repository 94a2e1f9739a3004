/* Who may use a file, and what else the file system keeps with it. */
#pragma once

#include <glib.h>

/* Gives the new file open as @descriptor the owner, group, mode, access control list and other extended
 * attributes of the file at @path, as far as this user may. Returns FALSE, with errno set, if the access
 * control list or an attribute of the user's own would be lost. */
gboolean piena_copy_permissions (const char *path, int descriptor);
