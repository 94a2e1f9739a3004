#include "ui/run/page-server.h"

#include <libsoup/soup.h>
#include <string.h>

#define SOCKET_NAME ".piena"

/* This is added to each page, so that the next run replaces it and opens no new tab. */
#define FOLLOWER                                                                                             \
  "\n<script>const pienaRunner = new WebSocket(`ws://${location.host}%s/" SOCKET_NAME "`);\n"                \
  "pienaRunner.onmessage = event => location.replace(event.data);</script>\n"

struct _PienaPageServer
{
  SoupServer *server;
  char *root; /* the secret first part of all paths */
  GFile *folder;
  GPtrArray *tabs; /* SoupWebsocketConnection */
};

/* NULL for a hidden file, and so for one outside the folder too. */
static GFile *
find_file (const PienaPageServer *self, const char *path)
{
  const char *inner = path + strlen (self->root);

  return self->folder && *inner == '/' && !strstr (inner, "/.")
             ? g_file_resolve_relative_path (self->folder, inner + strspn (inner, "/"))
             : NULL;
}

/* A browser runs a module only if it has the right type, which not every system's database knows. */
static char *
dup_media_type (const char *path)
{
  g_autofree char *type = g_content_type_guess (path, NULL, 0, NULL);

  if (g_str_has_suffix (path, ".js") || g_str_has_suffix (path, ".mjs"))
    return g_strdup ("text/javascript");
  return g_str_has_suffix (path, ".html") ? g_strdup ("text/html") : g_content_type_get_mime_type (type);
}

static void
answer (SoupServer *server, SoupServerMessage *message, const char *path, GHashTable *query, gpointer data)
{
  const PienaPageServer *self = data;
  g_autoptr (GFile) file = find_file (self, path);
  g_autofree char *type = dup_media_type (path);
  char *contents;
  gsize size;

  if (!file || g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, NULL) != G_FILE_TYPE_REGULAR
      || !g_file_load_contents (file, NULL, &contents, &size, NULL, NULL))
    {
      soup_server_message_set_status (message, SOUP_STATUS_NOT_FOUND, NULL);
      return;
    }
  soup_server_message_set_status (message, SOUP_STATUS_OK, NULL);
  soup_server_message_set_response (message, type ?: "application/octet-stream", SOUP_MEMORY_TAKE, contents,
                                    size);
  soup_message_headers_replace (soup_server_message_get_response_headers (message), "Cache-Control",
                                "no-store");
  if (g_strcmp0 (type, "text/html") == 0)
    {
      char *script = g_strdup_printf (FOLLOWER, self->root);

      soup_message_body_append_take (soup_server_message_get_response_body (message), (guchar *) script,
                                     strlen (script));
    }
}

static void
add_tab (SoupServer *server, SoupServerMessage *message, const char *path,
         SoupWebsocketConnection *connection, gpointer self)
{
  g_ptr_array_add (((PienaPageServer *) self)->tabs, g_object_ref (connection));
}

PienaPageServer *
piena_page_server_new (GError **error)
{
  g_autoptr (SoupServer) server = soup_server_new (NULL, NULL);

  if (!soup_server_listen_local (server, 0, SOUP_SERVER_LISTEN_IPV4_ONLY, error))
    return NULL;

  PienaPageServer *self = g_new (PienaPageServer, 1);
  g_autofree char *secret = g_uuid_string_random (),
                  *socket = g_strconcat ("/", secret, "/" SOCKET_NAME, NULL);
  *self = (PienaPageServer){ g_steal_pointer (&server), g_strconcat ("/", secret, NULL), NULL,
                             g_ptr_array_new_with_free_func (g_object_unref) };
  soup_server_add_handler (self->server, self->root, answer, self, NULL);
  soup_server_add_websocket_handler (self->server, socket, NULL, NULL, add_tab, self, NULL);
  return self;
}

void
piena_page_server_free (PienaPageServer *self)
{
  g_ptr_array_unref (self->tabs);
  soup_server_disconnect (self->server);
  g_object_unref (self->server);
  g_clear_object (&self->folder);
  g_free (self->root);
  g_free (self);
}

char *
piena_page_server_serve (PienaPageServer *self, GFile *folder, const char *page, gboolean *is_shown)
{
  g_autoslist (GUri) addresses = soup_server_get_uris (self->server);
  char *address =
      g_strdup_printf ("http://127.0.0.1:%d%s/%s", g_uri_get_port (addresses->data), self->root, page);

  g_set_object (&self->folder, folder);
  for (guint i = self->tabs->len; i-- > 0;)
    if (soup_websocket_connection_get_state (self->tabs->pdata[i]) == SOUP_WEBSOCKET_STATE_OPEN)
      soup_websocket_connection_send_text (self->tabs->pdata[i], address);
    else
      g_ptr_array_remove_index (self->tabs, i);
  *is_shown = self->tabs->len > 0;
  return address;
}
