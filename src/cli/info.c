#include "cli/command.h"
#include "cli/load.h"
#include "document/missing.h"
#include "formats/native/native.h"
#include "model/region-layers.h"

#include <glib/gi18n.h>

static gboolean as_json;

static const GOptionEntry options[] = {
  { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON"), NULL },
  { 0 },
};

typedef struct
{
  PienaMap *map;
  const PienaFormat *format;
  GPtrArray *layers;
  GPtrArray *missing; /* the names of files */
  guint64 n_tiles;
  guint n_elements;
} Summary;

static GPtrArray *
list_missing (PienaMap *map)
{
  g_autoptr (GPtrArray) files = piena_list_missing_files (map);
  GPtrArray *missing = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < files->len; i++)
    g_ptr_array_add (missing, g_file_get_parse_name (files->pdata[i]));
  return missing;
}

/* Of its cells, objects or layers. */
static guint64
count_contents (PienaLayer *layer)
{
  return piena_layer_get_cells (layer)
             ? piena_cells_count (piena_layer_get_cells (layer))
             : piena_layer_get_objects (layer)->len + piena_layer_get_children (layer)->len;
}

static void
put_layer (PienaJsonWriter *json, PienaLayer *layer)
{
  static const char *const contents[] = { NULL, "cells", "objects", "cells", "layers" };
  PienaLayerType type = piena_layer_get_layer_type (layer);
  guint group = piena_layer_get_id (piena_layer_get_parent (layer));

  piena_json_begin_object (json, NULL, PIENA_JSON_INLINE);
  piena_json_put_int (json, "id", piena_layer_get_id (layer));
  piena_json_put_string (json, "type", piena_native_layer_types[type]);
  piena_json_put_string (json, "name", piena_layer_get_info (layer)->name);
  piena_json_put_bool (json, "visible", piena_layer_get_info (layer)->visible);
  if (group)
    piena_json_put_int (json, "group", group);
  if (contents[type])
    piena_json_put_int (json, contents[type], (gint64) count_contents (layer));
  piena_json_end (json);
}

static void
put_palette (PienaJsonWriter *json, PienaPalette *palette)
{
  const PienaPaletteInfo *info = piena_palette_get_info (palette);
  g_autofree char *source = info->source ? g_file_get_parse_name (info->source) : NULL;

  piena_json_begin_object (json, NULL, PIENA_JSON_INLINE);
  piena_json_put_string (json, "key", piena_palette_get_key (palette));
  piena_json_put_string (json, "name", info->name ?: "");
  piena_json_put_string (json, "source", source);
  piena_json_put_int (json, "elements", piena_palette_count (palette));
  piena_json_put_bool (json, "missing", info->missing);
  piena_json_end (json);
}

static void
print_json (const Summary *summary)
{
  const PienaGrid *grid = piena_map_get_grid (summary->map);
  PienaJsonWriter *json = piena_json_writer_new ();

  piena_json_begin_object (json, NULL, PIENA_JSON_LINES);
  piena_json_put_string (json, "format", summary->format->id);
  piena_json_begin_object (json, "grid", PIENA_JSON_INLINE);
  piena_json_put_pair (json, "cell", grid->cell_width, grid->cell_height);
  piena_json_put_string (json, "shape", piena_native_shapes[grid->shape]);
  if (grid->shape != PIENA_SHAPE_INFINITE)
    piena_json_put_pair (json, "size", grid->width, grid->height);
  piena_json_put_double (json, "rise", grid->rise);
  piena_json_end (json);

  piena_json_begin_array (json, "layers", PIENA_JSON_LINES);
  for (guint i = 0; i < summary->layers->len; i++)
    put_layer (json, summary->layers->pdata[i]);
  piena_json_end (json);
  piena_json_begin_array (json, "palettes", PIENA_JSON_LINES);
  for (guint i = 0; i < piena_map_count_palettes (summary->map); i++)
    put_palette (json, piena_map_get_nth_palette (summary->map, i));
  piena_json_end (json);

  piena_json_begin_object (json, "counts", PIENA_JSON_INLINE);
  piena_json_put_int (json, "tiles", (gint64) summary->n_tiles);
  piena_json_put_int (json, "objects", piena_map_count_objects (summary->map));
  piena_json_put_int (json, "elements", summary->n_elements);
  piena_json_put_int (json, "elevated_cells",
                      (gint64) piena_cells_count (piena_map_get_elevation (summary->map)));
  piena_json_end (json);
  piena_json_begin_array (json, "missing_files", PIENA_JSON_LINES);
  for (guint i = 0; i < summary->missing->len; i++)
    piena_json_put_string (json, NULL, summary->missing->pdata[i]);
  piena_json_end (json);
  piena_cli_print_json (json);
}

static char *
describe_layer (PienaLayer *layer)
{
  gulong count = count_contents (layer);

  switch (piena_layer_get_layer_type (layer))
    {
    case PIENA_LAYER_TILES:
      return g_strdup_printf (ngettext ("%lu tile", "%lu tiles", count), count);
    case PIENA_LAYER_OBJECTS:
      return g_strdup_printf (ngettext ("%lu object", "%lu objects", count), count);
    case PIENA_LAYER_WALK:
      if (piena_layer_is_region (layer))
        return g_strdup_printf (ngettext ("a region of %lu cell", "a region of %lu cells", count), count);
      return g_strdup_printf (ngettext ("%lu walk cell", "%lu walk cells", count), count);
    case PIENA_LAYER_GROUP:
      return g_strdup_printf (ngettext ("a group of %lu layer", "a group of %lu layers", count), count);
    default:
      return g_strdup (_ ("an image"));
    }
}

static void
print_text (const Summary *summary)
{
  const PienaGrid *grid = piena_map_get_grid (summary->map);

  piena_cli_print (_ ("Format: %s"), _ (summary->format->name));
  if (grid->shape == PIENA_SHAPE_INFINITE)
    piena_cli_print (_ ("Grid: infinite"));
  else
    piena_cli_print (grid->shape == PIENA_SHAPE_DIAMOND ? _ ("Grid: diamond, %d × %d")
                                                        : _ ("Grid: staggered, %d × %d"),
                     grid->width, grid->height);
  piena_cli_print (_ ("Cell: %d × %d px, rising %g px a level"), grid->cell_width, grid->cell_height,
                   grid->rise);
  piena_cli_print (_ ("Tiles: %lu"), (gulong) summary->n_tiles);
  piena_cli_print (_ ("Objects: %u"), piena_map_count_objects (summary->map));

  piena_cli_print (_ ("Layers, bottom first:"));
  for (guint i = 0; i < summary->layers->len; i++)
    {
      PienaLayer *layer = summary->layers->pdata[i];
      g_autofree char *contents = describe_layer (layer);
      int indent = 0;

      for (PienaLayer *group = layer; (group = piena_layer_get_parent (group));)
        indent += 2;
      piena_cli_print ("%*s%s: %s", indent, "", piena_layer_get_info (layer)->name, contents);
    }

  piena_cli_print (_ ("Palettes:"));
  for (guint i = 0; i < piena_map_count_palettes (summary->map); i++)
    {
      PienaPalette *palette = piena_map_get_nth_palette (summary->map, i);
      GFile *source = piena_palette_get_info (palette)->source;
      g_autofree char *label = piena_palette_dup_label (palette);
      g_autofree char *place = source ? g_file_get_parse_name (source) : g_strdup (_ ("inside the map"));
      guint count = piena_palette_count (palette);

      piena_cli_print (ngettext ("  %s, %s: %u element (%s)", "  %s, %s: %u elements (%s)", count),
                       piena_palette_get_key (palette), label, count, place);
    }

  piena_cli_print (_ ("Missing files: %u"), summary->missing->len);
  for (guint i = 0; i < summary->missing->len; i++)
    piena_cli_print ("  %s", (char *) summary->missing->pdata[i]);
}

static gboolean
run (GFile **operands, PienaProgress *progress, GError **error)
{
  const PienaFormat *format;
  g_autoptr (PienaMap) map = piena_cli_load (operands[0], &format, progress, 1, error);

  if (!map)
    return FALSE;

  g_autoptr (GPtrArray) layers = piena_map_list_layers (map), missing = list_missing (map);
  Summary summary = { map, format, layers, missing, 0, 0 };
  for (guint i = 0; i < layers->len; i++)
    if (piena_layer_get_layer_type (layers->pdata[i]) == PIENA_LAYER_TILES)
      summary.n_tiles += count_contents (layers->pdata[i]);
  for (guint i = 0; i < piena_map_count_palettes (map); i++)
    summary.n_elements += piena_palette_count (piena_map_get_nth_palette (map, i));
  (as_json ? print_json : print_text) (&summary);
  return TRUE;
}

const PienaCliCommand piena_cli_info = {
  "info", N_ ("MAP"), 1, N_ ("Show a map's grid, layers, palettes, counts and missing files"), options, run
};
