#include "export/cocos/options.h"

#include "export/output/folder.h"
#include "formats/cocos/lattice.h"
#include "formats/grids/painted-area.h"

#include <glib/gi18n-lib.h>

#define CHOICE PIENA_TARGET_OPTION_CHOICE
#define NUMBER PIENA_TARGET_OPTION_NUMBER
#define TEXT PIENA_TARGET_OPTION_TEXT
#define ANY_NUMBER .min = -PIENA_MAX_EXPORT_NUMBER, .max = PIENA_MAX_EXPORT_NUMBER, .is_advanced = TRUE

/* Stand for a slash and for the map's name while the numbers of a slice are filled in. */
#define SLASH_MARK "\uFFFA"
#define NAME_MARK "\uFFFB"

const PienaTargetOption piena_cocos_options[] = {
  { "lattice", N_ ("Lattice"), N_ ("The shape of the nodes on which the game finds paths"), CHOICE,
    .choices = { "map", "diamonds", "rectangles", "hexagons" },
    .choice_labels = { N_ ("As in the map"), N_ ("Diamonds"), N_ ("Rectangles"), N_ ("Hexagons") } },
  { "node_width", N_ ("Node width"), N_ ("In pixels; 0 keeps the map’s own"), NUMBER,
    .max = PIENA_MAX_NODE_SIZE, .digits = 2 },
  { "node_height", N_ ("Node height"), N_ ("In pixels; 0 keeps the map’s own, or suits the width"), NUMBER,
    .max = PIENA_MAX_NODE_SIZE, .digits = 2 },
  { "jpeg_quality", N_ ("JPEG quality"), N_ ("From 1, the smallest files, to 100, the best picture"), NUMBER,
    .fallback = 90, .min = 1, .max = 100 },
  { "origin", N_ ("Count from"), N_ ("Where pixel positions, slices and rows begin"), CHOICE,
    .choices = { "bottom", "top" }, .choice_labels = { N_ ("The bottom"), N_ ("The top") },
    .is_advanced = TRUE },
  { "slice_size", N_ ("Slice size"), N_ ("In pixels; 0 keeps the map’s own, which is usually 256"), NUMBER,
    .max = PIENA_MAX_TEXTURE_SIZE, .is_advanced = TRUE },
  { "first_index", N_ ("First index"), N_ ("The number of the first row and column of slices"), NUMBER,
    .fallback = 1, ANY_NUMBER },
  { "minimap_size", N_ ("Minimap size"), N_ ("Its longer side, in pixels"), NUMBER, .fallback = 512,
    .min = PIENA_MIN_SLICE_SIZE, .max = PIENA_MAX_TEXTURE_SIZE, .is_advanced = TRUE },
  { "data_file", N_ ("Data file"), N_ ("{name} stands for the map’s name"), TEXT, .text = "{name}.json",
    .is_advanced = TRUE },
  { "slice_file", N_ ("Slice files"), N_ ("Use {name}, {row} and {column}, and end in .jpg or .png"), TEXT,
    .text = "{name}/slices/{row}_{column}.jpg", .is_advanced = TRUE },
  { "minimap_file", N_ ("Minimap file"), N_ ("Use {name}, and end in .jpg or .png; leave it empty for none"),
    TEXT, .text = "{name}/miniMap.jpg", .is_advanced = TRUE },
  { "walk_open", N_ ("Open cell"), N_ ("The number for a cell that can be walked"), NUMBER,
    .fallback = PIENA_COCOS_WALKABLE, ANY_NUMBER },
  { "walk_blocked", N_ ("Blocked cell"), N_ ("The number for a cell that cannot be walked"), NUMBER,
    .fallback = PIENA_COCOS_BLOCKED, ANY_NUMBER },
  { "walk_see_through", N_ ("See-through cell"),
    N_ ("The number for a cell on which a character is see-through"), NUMBER,
    .fallback = PIENA_COCOS_SEE_THROUGH, ANY_NUMBER },
  { "walk_hidden", N_ ("Hidden cell"), N_ ("The number for a cell on which a character is hidden"), NUMBER,
    .fallback = PIENA_COCOS_HIDDEN, ANY_NUMBER },
  { NULL },
};

double
piena_cocos_get_option (const PienaExportSettings *settings, PienaCocosOption option)
{
  return piena_target_option_get_number (settings, PIENA_COCOS_TARGET, &piena_cocos_options[option]);
}

static PienaNodeGrid
read_note (PienaMap *map)
{
  const PienaGrid *grid = piena_map_get_grid (map);
  GVariant *extra = piena_map_get_info (map)->extra;

  return (PienaNodeGrid){
    .shape =
        (PienaNodeShape) piena_cocos_note_get (extra, "type", PIENA_NODES_DIAMONDS, 0, PIENA_NODES_HEXAGONS),
    .width = piena_cocos_note_get (extra, "node_width", grid->cell_width, 1, PIENA_MAX_NODE_SIZE),
    .height = piena_cocos_note_get (extra, "node_height", grid->cell_height, 1, PIENA_MAX_NODE_SIZE),
    .columns = (int) piena_cocos_note_get (extra, "columns", 0, 1, PIENA_MAX_NODES),
    .rows = (int) piena_cocos_note_get (extra, "rows", 0, 1, PIENA_MAX_NODES),
    .picture.width = (int) piena_cocos_note_get (extra, "width", 0, 1, G_MAXINT),
    .picture.height = (int) piena_cocos_note_get (extra, "height", 0, 1, G_MAXINT),
  };
}

gboolean
piena_cocos_get_nodes (PienaMap *map, const PienaExportSettings *settings, PienaNodeGrid *nodes)
{
  /* Heights in thousandths of the width, as the family's editor proposes them. */
  static const double proportions[] = { 500, 1000, 866 };
  PienaNodeGrid own = read_note (map);
  int lattice = (int) piena_cocos_get_option (settings, PIENA_COCOS_LATTICE);

  *nodes = own;
  nodes->shape = lattice ? (PienaNodeShape) (lattice - 1) : own.shape;
  nodes->width =
      MAX (piena_cocos_get_option (settings, PIENA_COCOS_NODE_WIDTH) ?: own.width, PIENA_MIN_NODE_SIZE);

  double suited = nodes->shape == own.shape ? own.height * (nodes->width / own.width)
                                            : nodes->width * proportions[nodes->shape] / 1000;
  nodes->height =
      MAX (piena_cocos_get_option (settings, PIENA_COCOS_NODE_HEIGHT) ?: suited, PIENA_MIN_NODE_SIZE);
  nodes->from_top = piena_cocos_get_option (settings, PIENA_COCOS_ORIGIN) > 0;
  nodes->picture = piena_map_find_painted_area (map, NULL);

  gboolean is_own = own.columns && own.rows && nodes->shape == own.shape && nodes->width == own.width
                    && nodes->height == own.height && !nodes->from_top
                    && nodes->picture.width == own.picture.width
                    && nodes->picture.height == own.picture.height;
  if (!is_own)
    piena_node_grid_cover (nodes);
  return is_own;
}

char *
piena_cocos_dup_path (const PienaExportSettings *settings, PienaCocosOption option, const char *name,
                      const PienaIndex *slice, int index, GError **error)
{
  const char *pattern =
      piena_target_option_get_text (settings, PIENA_COCOS_TARGET, &piena_cocos_options[option]);
  g_autoptr (GString) path = g_string_new (pattern);

  g_string_replace (path, "{name}", NAME_MARK, 0);
  if (slice)
    {
      g_string_replace (path, "/", SLASH_MARK, 0);

      g_autofree char *numbered = piena_slice_name (path->str, slice->row, slice->column, index, error);
      if (!numbered)
        return NULL;
      g_string_replace (g_string_assign (path, numbered), SLASH_MARK, "/", 0);
    }
  g_string_replace (path, NAME_MARK, name, 0);
  if (piena_is_plain_path (path->str) && !g_str_equal (path->str, PIENA_EXPORT_LIST))
    return g_strdup (path->str);
  g_set_error (error, PIENA_FORMAT_ERROR, PIENA_FORMAT_ERROR_BROKEN,
               _ ("“%s” cannot be the name of a file within the export’s folder."), path->str);
  return NULL;
}
