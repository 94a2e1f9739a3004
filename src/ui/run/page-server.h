/* Serves an exported folder to the user's browser, which refuses to load a game's files from the disk. It
 * listens on the loopback address alone, under a path that others on this machine cannot guess. */
#pragma once

#include <gio/gio.h>

typedef struct _PienaPageServer PienaPageServer;

/* Begins to listen on a free port. */
PienaPageServer *piena_page_server_new (GError **error);

/* Stops listening, and frees @self. */
void piena_page_server_free (PienaPageServer *self);

/* Serves @folder in place of any other, and returns the address of its file @page; free it. The tabs that
 * still show an earlier page go there by themselves, and *@is_shown says whether there is one. */
char *piena_page_server_serve (PienaPageServer *self, GFile *folder, const char *page, gboolean *is_shown);
