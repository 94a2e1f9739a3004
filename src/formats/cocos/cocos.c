#include "formats/cocos/cocos.h"

#include "formats/cocos/map-reader.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define GRID_MEMBER "\"roadDataArr\""

static gboolean
sniff (GBytes *bytes)
{
  gsize size;
  const char *text = g_bytes_get_data (bytes, &size);

  return size > 0 && memchr (text, '{', MIN (size, 1024))
         && memmem (text, size, GRID_MEMBER, strlen (GRID_MEMBER));
}

static GBytes *
write_map (PienaMap *map, const PienaIo *io, GError **error)
{
  piena_io_fail (
      io, error, PIENA_FORMAT_ERROR_UNSUPPORTED, 0,
      _ ("A Cocos map cannot hold all that Piena knows. Save it as .piena, and export it for Cocos."));
  return NULL;
}

const PienaFormat piena_cocos_format = {
  .id = "cocos",
  .name = N_ ("Cocos 2.5D map"),
  .map_extensions = (const char *const[]){ ".json", NULL },
  .has_common_extension = TRUE,
  .is_read_only = TRUE,
  .sniff = sniff,
  .read_map = piena_cocos_read_map,
  .write_map = write_map,
};
