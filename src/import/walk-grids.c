#include "import/walk-grids.h"

#include "formats/cocos/cocos.h"
#include "formats/cocos/object-reader.h"
#include "formats/files.h"
#include "formats/grids/number-reader.h"
#include "import/listing.h"
#include "render/art/slice-order.h"

#include <math.h>

#define WALK_WORDS "walk|grid|block|mask|collision|road|path|pass|obstacle"
#define LEAST_PICTURE_NODE 8 /* pixels */

/* Heights of nodes in their widths, as games usually have them. */
static const double proportions[] = {
  [PIENA_NODES_DIAMONDS] = 0.5, [PIENA_NODES_RECTANGLES] = 1, [PIENA_NODES_HEXAGONS] = 0.866
};

static gboolean
covers_with (PienaNodeGrid nodes, gboolean is_width, double size)
{
  PienaIndex wanted = { nodes.columns, nodes.rows };

  *(is_width ? &nodes.width : &nodes.height) = size;
  piena_node_grid_cover (&nodes);
  return is_width ? nodes.columns == wanted.column : nodes.rows == wanted.row;
}

/* The last nodes usually reach beyond the picture, so a range of sizes would do. Games use the roundest. */
static double
choose_size (const PienaNodeGrid *nodes, gboolean is_width, double even, double preferred)
{
  static const int roundness[] = { 16, 10, 8, 5, 4, 2, 1 };

  if (preferred > 0 && covers_with (*nodes, is_width, preferred))
    return preferred;
  for (guint i = 0; i < G_N_ELEMENTS (roundness); i++)
    for (int step = 0; step < 2; step++)
      {
        double size = (floor (even / roundness[i]) + step) * roundness[i];

        if (size > 0 && covers_with (*nodes, is_width, size))
          return size;
      }
  return even;
}

void
piena_walk_table_fit (PienaWalkTable *self)
{
  PienaNodeGrid *nodes = &self->nodes;

  nodes->width = nodes->picture.width / (nodes->columns * (nodes->shape == PIENA_NODES_HEXAGONS ? 0.75 : 1));
  nodes->height = nodes->picture.height / (nodes->rows * (nodes->shape == PIENA_NODES_DIAMONDS ? 0.5 : 1));
  if (!piena_walk_table_gives_cells (self))
    return;
  nodes->width = choose_size (nodes, TRUE, nodes->width, 0);
  nodes->height =
      choose_size (nodes, FALSE, nodes->height, round (nodes->width * proportions[nodes->shape] * 100) / 100);
}

gboolean
piena_walk_table_gives_cells (const PienaWalkTable *self)
{
  const PienaNodeGrid *nodes = &self->nodes;

  return MIN (nodes->width, nodes->height)
             >= (self->numbers->is_picture ? LEAST_PICTURE_NODE : PIENA_MIN_NODE_SIZE)
         && MAX (nodes->width, nodes->height) <= PIENA_MAX_NODE_SIZE;
}

gboolean
piena_walk_table_is_finer (const PienaWalkTable *self, const PienaGrid *grid)
{
  const PienaNodeGrid *nodes = &self->nodes;

  return !self->is_on_cells && (nodes->width < grid->cell_width || nodes->height < grid->cell_height);
}

static void
guess_shape (PienaWalkTable *self)
{
  PienaNodeShape best = PIENA_NODES_RECTANGLES;
  double least = INFINITY;

  for (int shape = PIENA_NODES_DIAMONDS; shape <= PIENA_NODES_HEXAGONS && !self->numbers->is_picture; shape++)
    {
      self->nodes.shape = shape;
      piena_walk_table_fit (self);

      /* Hexagons are the rarest, so they must fit best by far. */
      double misfit = fabs (log (self->nodes.height / self->nodes.width / proportions[shape]))
                      * (shape == PIENA_NODES_HEXAGONS ? 4 : 1);
      if (misfit < least)
        {
          best = shape;
          least = misfit;
        }
    }
  self->nodes.shape = best;
  piena_walk_table_fit (self);
}

/* Games do not agree on 0 and 1, but a map's edge is mostly blocked. In a picture, white is walkable. */
static void
guess_meanings (PienaWalkTable *self)
{
  const PienaNumberGrid *numbers = self->numbers;
  int lead_of_zero = 0;

  for (int row = 0; row < numbers->rows; row++)
    for (int column = 0; column < numbers->columns;
         column += row == 0 || row == numbers->rows - 1 ? 1 : MAX (numbers->columns - 1, 1))
      {
        gint64 value = numbers->values[piena_number_grid_get_place (numbers, (PienaIndex){ column, row })];

        lead_of_zero += (value == 0) - (value == 1);
      }
  for (guint i = 0; i < numbers->n_values; i++)
    if ((numbers->is_picture || (lead_of_zero > 0 && numbers->n_values > 1)) && (numbers->values[i] | 1) == 1)
      self->meanings[i] = numbers->values[i] ? PIENA_MEANS_WALKABLE : PIENA_MEANS_BLOCKED;
}

/* A Cocos map says it all. */
static gboolean
take_cocos_lattice (PienaWalkTable *self, GFile *file)
{
  const PienaIo io = { .file = file };
  g_autoptr (GBytes) bytes = self->numbers->is_picture ? NULL : piena_read_file (file, NULL, NULL);
  g_autoptr (PienaJson) json =
      bytes && piena_cocos_format.sniff (bytes) ? piena_json_parse (bytes, &io, NULL) : NULL;
  JsonNode *root = json ? piena_json_get_object (json, piena_json_get_root (json), NULL) : NULL;
  PienaNodeGrid nodes;
  PienaGrid grid;

  if (!root || !piena_cocos_read_lattice (json, root, &nodes, &grid))
    return FALSE;
  self->nodes.shape = nodes.shape;
  self->nodes.width = nodes.width * ((double) self->nodes.picture.width / nodes.picture.width);
  self->nodes.height = nodes.height * ((double) self->nodes.picture.height / nodes.picture.height);
  self->nodes.from_top = FALSE;
  return TRUE;
}

PienaWalkTable *
piena_walk_table_load (const PienaIo *io, PienaRect picture, const PienaGrid *grid, gboolean from_top,
                       GError **error)
{
  PienaNumberGrid *numbers = piena_number_grid_load (io, error);
  PienaWalkTable *self = numbers ? piena_walk_table_new (numbers) : NULL;

  if (!self)
    return NULL;
  self->nodes.picture = picture;
  if (take_cocos_lattice (self, io->file))
    return self;
  self->is_on_cells = grid && grid->width == numbers->columns && grid->height == numbers->rows;
  self->nodes.from_top = from_top || numbers->is_picture || self->is_on_cells;
  guess_shape (self);
  guess_meanings (self);
  return self;
}

static int
compare_files (gconstpointer first, gconstpointer second)
{
  g_autofree char *a = g_file_get_parse_name (*(GFile *const *) first),
                  *b = g_file_get_parse_name (*(GFile *const *) second);

  return piena_compare_names (a, b);
}

static void
add_matches (GPtrArray *found, GFile *folder, const char *pattern)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
  g_autoptr (GFileEnumerator) children =
      folder ? g_file_enumerate_children (folder, "standard::name,standard::type", G_FILE_QUERY_INFO_NONE,
                                          NULL, NULL)
             : NULL;
  g_autoptr (GPtrArray) matches = g_ptr_array_new_with_free_func (g_object_unref);
  GFileInfo *info;
  GFile *child;

  while (regex && children && g_file_enumerator_iterate (children, &info, &child, NULL, NULL) && info)
    if (g_file_info_get_file_type (info) == G_FILE_TYPE_REGULAR
        && g_regex_match (regex, g_file_info_get_name (info), 0, NULL))
      g_ptr_array_add (matches, g_object_ref (child));
  g_ptr_array_sort (matches, compare_files);
  g_ptr_array_extend_and_steal (found, g_steal_pointer (&matches));
}

GPtrArray *
piena_list_walk_grids_near (const PienaImage *image)
{
  GPtrArray *found = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GFile) named = piena_image_dup_named_file (image), folder = g_file_get_parent (named);
  g_autofree char *name = g_file_get_basename (named);
  const char *dot = image->slices.is_sliced ? NULL : strrchr (name, '.');
  g_autofree char *stem = g_regex_escape_string (name, dot ? (int) (dot - name) : -1);
  g_autofree char *beside =
      g_strdup_printf ("^%s(\\.(csv|json)|[-_. ]?(" WALK_WORDS ")\\w*\\.(csv|json|txt|png|bmp))$", stem);

  add_matches (found, folder, beside);
  if (image->slices.is_sliced)
    {
      add_matches (found, named, "(" WALK_WORDS ")[a-z]*\\.(csv|json|txt|png|bmp)$");
      add_matches (found, named, "\\.(csv|json)$");
    }
  return found;
}
