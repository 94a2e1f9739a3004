#include "formats/tiled/tiled.h"

#include "formats/atlas/repack.h"
#include "formats/prefabs.h"
#include "formats/tiled-values.h"
#include "formats/tiled/origin.h"
#include "formats/tiled/read/map-reader.h"
#include "formats/tiled/read/tileset-reader.h"
#include "formats/tiled/syntax/syntax.h"
#include "formats/tiled/write/map-writer.h"
#include "formats/tiled/write/tileset-writer.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define HEAD_SIZE 4096

typedef GBytes *(*PrintFunc) (PienaTree *tree);

static gboolean
holds (GBytes *bytes, gsize within, const char *text)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);

  return size > 0 && memmem (data, MIN (size, within), text, strlen (text));
}

static gboolean
sniff_xml (GBytes *bytes)
{
  return !piena_tiled_is_json (bytes)
         && (holds (bytes, HEAD_SIZE, "<map") || holds (bytes, HEAD_SIZE, "<tileset"));
}

/* Tiled writes members in the order of their names, so those that tell it apart come last. A Piena file can
 * hold them too, as leftovers. */
static gboolean
sniff_json (GBytes *bytes)
{
  return piena_tiled_is_json (bytes) && !holds (bytes, HEAD_SIZE, "\"piena-map\"")
         && !holds (bytes, HEAD_SIZE, "\"piena-palette\"") && holds (bytes, G_MAXSIZE, "\"tilewidth\"");
}

static GBytes *
print (PienaTree *tree, PrintFunc func, GError **error)
{
  if (!piena_tree_finish (tree, error) || !piena_progress_step (tree->io.progress, 0.8, error))
    return NULL;

  g_autoptr (GBytes) bytes = func (tree);
  if (!piena_tree_finish (tree, error))
    return NULL;
  if (g_bytes_get_size (bytes) <= PIENA_MAX_FILE_SIZE && tree->count <= PIENA_TILED_MAX_VALUES)
    return g_steal_pointer (&bytes);
  piena_io_fail (&tree->io, error, PIENA_FORMAT_ERROR_LIMIT, 0,
                 _ ("The file would be past the limit of what Piena can open again. Save it as .piena."));
  return NULL;
}

static void
set_origin (PienaOrigin *origin, GBytes *text, const PienaIo *io)
{
  *origin = (PienaOrigin){ text, io->file };
  piena_origin_ref (origin);
}

static PienaMap *
read_typed_map (GBytes *bytes, const PienaIo *io, GError **error)
{
  PienaMap *map = piena_tiled_read_map (bytes, io, error);

  if (map)
    piena_tiled_type_map (map, io);
  return map;
}

static PienaPalette *
read_typed_palette (GBytes *bytes, const char *key, const PienaGrid *grid, const PienaIo *io, GError **error)
{
  PienaPalette *palette = piena_tiled_read_palette (bytes, key, grid, io, error);

  if (palette)
    piena_tiled_type_palette (palette, io);
  return palette;
}

static PienaMap *
read_map (GBytes *bytes, const PienaIo *io, GError **error)
{
  PienaMap *map = read_typed_map (bytes, io, error);

  if (!map)
    return NULL;
  set_origin (&piena_map_get_info (map)->origin, bytes, io);
  piena_derive_after_reading (map, io);
  return map;
}

static PienaPalette *
read_palette (GBytes *bytes, const char *key, const PienaGrid *grid, const PienaIo *io, GError **error)
{
  PienaPalette *palette = read_typed_palette (bytes, key, grid, io, error);

  if (!palette)
    return NULL;
  set_origin (&piena_palette_get_info (palette)->origin, bytes, io);
  piena_palette_repack (palette, grid, io);
  return palette;
}

static GBytes *
print_map (PienaMap *map, PrintFunc func, const PienaIo *io, GError **error)
{
  g_autoptr (PienaTree) tree = piena_tree_new (io);
  g_autoptr (PienaMap) named = piena_tiled_dup_named_map (map, io->definitions, TRUE);

  piena_tiled_write_map (tree, named);
  return print (tree, func, error);
}

static GBytes *
print_palette (PienaPalette *palette, const PienaGrid *grid, PrintFunc func, const PienaIo *io,
               GError **error)
{
  g_autoptr (PienaTree) tree = piena_tree_new (io);
  g_autoptr (PienaPalette) named = piena_tiled_dup_named_palette (palette, io->definitions);

  piena_tiled_write_palette (tree, named, grid);
  return print (tree, func, error);
}

static PrintFunc
get_printer (GBytes *text)
{
  return piena_tiled_is_json (text) ? piena_tiled_print_json : piena_tiled_print_xml;
}

static GBytes *
reprint_map (GBytes *text, const PienaIo *io, gconstpointer data)
{
  g_autoptr (PienaMap) map = read_typed_map (text, io, NULL);

  return map ? print_map (map, get_printer (text), io, NULL) : NULL;
}

static GBytes *
reprint_palette (GBytes *text, const PienaIo *io, gconstpointer grid)
{
  g_autoptr (PienaPalette) palette = read_typed_palette (text, "a", grid, io, NULL);

  return palette ? print_palette (palette, grid, get_printer (text), io, NULL) : NULL;
}

/* Takes @printed, which is NULL after a failure. */
static GBytes *
keep_origin (const PienaOrigin *origin, GBytes *printed, PienaTiledReprintFunc reprint, gconstpointer data,
             const PienaIo *io, GError **error)
{
  g_autoptr (GBytes) taken = printed;
  const PienaFormat *from = origin->text ? piena_format_for_contents (origin->text, NULL) : NULL;
  gboolean is_foreign = from && from != &piena_tmx_format && from != &piena_tmj_format;
  g_autoptr (GBytes) bytes =
      taken ? piena_tiled_patch_origin (is_foreign ? &(PienaOrigin){ 0 } : origin, taken, io, reprint, data)
            : NULL;

  if (!bytes || !piena_progress_step (io->progress, 0.9, error))
    return NULL;
  return g_bytes_ref (g_bytes_get_size (bytes) <= PIENA_MAX_FILE_SIZE ? bytes : taken);
}

static GBytes *
write_map (PienaMap *map, PrintFunc func, const PienaIo *io, GError **error)
{
  PienaIo typed = *io;

  typed.definitions = piena_map_get_definitions (map);
  return keep_origin (&piena_map_get_info (map)->origin, print_map (map, func, &typed, error), reprint_map,
                      NULL, &typed, error);
}

static GBytes *
write_palette (PienaPalette *palette, const PienaGrid *grid, PrintFunc func, const PienaIo *io,
               GError **error)
{
  return keep_origin (&piena_palette_get_info (palette)->origin,
                      print_palette (palette, grid, func, io, error), reprint_palette, grid, io, error);
}

static GBytes *
write_tmx (PienaMap *map, const PienaIo *io, GError **error)
{
  return write_map (map, piena_tiled_print_xml, io, error);
}

static GBytes *
write_tmj (PienaMap *map, const PienaIo *io, GError **error)
{
  return write_map (map, piena_tiled_print_json, io, error);
}

static GBytes *
write_tsx (PienaPalette *palette, const PienaGrid *grid, const PienaIo *io, GError **error)
{
  return write_palette (palette, grid, piena_tiled_print_xml, io, error);
}

static GBytes *
write_tsj (PienaPalette *palette, const PienaGrid *grid, const PienaIo *io, GError **error)
{
  return write_palette (palette, grid, piena_tiled_print_json, io, error);
}

const PienaFormat piena_tmx_format = {
  .id = "tmx",
  .name = N_ ("Tiled XML"),
  .map_extensions = (const char *const[]){ ".tmx", NULL },
  .palette_extensions = (const char *const[]){ ".tsx", NULL },
  .sniff = sniff_xml,
  .read_map = read_map,
  .write_map = write_tmx,
  .read_palette = read_palette,
  .write_palette = write_tsx,
};

const PienaFormat piena_tmj_format = {
  .id = "tmj",
  .name = N_ ("Tiled JSON"),
  .map_extensions = (const char *const[]){ ".tmj", ".json", NULL },
  .palette_extensions = (const char *const[]){ ".tsj", ".json", NULL },
  .sniff = sniff_json,
  .read_map = read_map,
  .write_map = write_tmj,
  .read_palette = read_palette,
  .write_palette = write_tsj,
};
