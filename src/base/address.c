#include "base/address.h"

#include <glib/gi18n-lib.h>

#define SCHEME "piena-address"

struct _PienaAddress
{
  GObject parent_instance;
  char *text;
};

static void init_file_interface (GFileIface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (PienaAddress, piena_address, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_FILE, init_file_interface))

gboolean
piena_path_is_address (const char *path)
{
  return g_uri_peek_scheme (path) || g_str_has_prefix (path, "\\\\") || g_str_has_prefix (path, ":/");
}

GFile *
piena_address_new (const char *text)
{
  PienaAddress *self = g_object_new (PIENA_TYPE_ADDRESS, NULL);

  self->text = g_strdup (text);
  return G_FILE (self);
}

static void
piena_address_finalize (GObject *object)
{
  g_free (PIENA_ADDRESS (object)->text);
  G_OBJECT_CLASS (piena_address_parent_class)->finalize (object);
}

static void
piena_address_class_init (PienaAddressClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_address_finalize;
}

static void
piena_address_init (PienaAddress *self)
{
}

static GFile *
dup_file (GFile *file)
{
  return g_object_ref (file);
}

static guint
hash (GFile *file)
{
  return g_str_hash (PIENA_ADDRESS (file)->text);
}

static gboolean
equal (GFile *a, GFile *b)
{
  return g_str_equal (PIENA_ADDRESS (a)->text, PIENA_ADDRESS (b)->text);
}

static gboolean
is_native (GFile *file)
{
  return FALSE;
}

static gboolean
has_uri_scheme (GFile *file, const char *scheme)
{
  return g_ascii_strcasecmp (scheme, SCHEME) == 0;
}

static char *
get_uri_scheme (GFile *file)
{
  return g_strdup (SCHEME);
}

static char *
get_uri (GFile *file)
{
  g_autofree char *escaped = g_uri_escape_string (PIENA_ADDRESS (file)->text, NULL, FALSE);

  return g_strconcat (SCHEME ":", escaped, NULL);
}

static char *
get_parse_name (GFile *file)
{
  return g_strdup (PIENA_ADDRESS (file)->text);
}

static char *
get_basename (GFile *file)
{
  g_autofree char *slashed = g_strdelimit (get_parse_name (file), "\\", '/');

  return g_path_get_basename (slashed);
}

static char *
get_path (GFile *file)
{
  return NULL;
}

/* Whoever looks beside a missing file needs some folder to begin in. */
static GFile *
get_parent (GFile *file)
{
  return g_file_new_for_path ("/");
}

static gboolean
prefix_matches (GFile *prefix, GFile *file)
{
  return FALSE;
}

static char *
get_relative_path (GFile *parent, GFile *descendant)
{
  return NULL;
}

static GFile *
resolve_relative_path (GFile *file, const char *path)
{
  g_autofree char *text = g_strconcat (PIENA_ADDRESS (file)->text, "/", path, NULL);

  return piena_address_new (text);
}

static gpointer
fail (GFile *file, GError **error)
{
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, "%s: %s", PIENA_ADDRESS (file)->text,
               _ ("There is no such file."));
  return NULL;
}

static GFileInfo *
query_info (GFile *file, const char *attributes, GFileQueryInfoFlags flags, GCancellable *cancellable,
            GError **error)
{
  return fail (file, error);
}

static GFileInputStream *
read_file (GFile *file, GCancellable *cancellable, GError **error)
{
  return fail (file, error);
}

static void
init_file_interface (GFileIface *iface)
{
  iface->dup = dup_file;
  iface->hash = hash;
  iface->equal = equal;
  iface->is_native = is_native;
  iface->has_uri_scheme = has_uri_scheme;
  iface->get_uri_scheme = get_uri_scheme;
  iface->get_uri = get_uri;
  iface->get_parse_name = get_parse_name;
  iface->get_basename = get_basename;
  iface->get_path = get_path;
  iface->get_parent = get_parent;
  iface->prefix_matches = prefix_matches;
  iface->get_relative_path = get_relative_path;
  iface->resolve_relative_path = resolve_relative_path;
  iface->query_info = query_info;
  iface->read_fn = read_file;
}
