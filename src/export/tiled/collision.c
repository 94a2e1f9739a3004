#include "export/tiled/collision.h"

#include "export/bake/barriers.h"

#include <math.h>

#define N_EDGES 4

/* A tile layer of markers, which is added when its first cell is set. */
typedef struct _MarkerLayer MarkerLayer;

struct _MarkerLayer
{
  const char *name;

  /* Draws the marker for @value around the corners of a cell, and gives its properties to @record. */
  void (*draw) (cairo_t *cr, const PienaPoint *corners, int value);
  void (*describe) (PienaPlainMap *map, PienaNode *record, int value);

  PienaCells *numbers;
  GHashTable *tiles; /* the number of the tile for each value */
};

static void
trace_cell (cairo_t *cr, const PienaPoint *corners)
{
  for (int i = 0; i < N_EDGES; i++)
    cairo_line_to (cr, corners[i].x, corners[i].y);
}

static void
draw_blocked (cairo_t *cr, const PienaPoint *corners, int value)
{
  trace_cell (cr, corners);
  cairo_set_source_rgba (cr, 0.9, 0.1, 0.1, 0.5);
  cairo_fill (cr);
}

static void
describe_blocked (PienaPlainMap *map, PienaNode *record, int value)
{
  piena_plain_properties_add_number (map->tree, record, "collides", "bool", TRUE);
}

static void
draw_edges (cairo_t *cr, const PienaPoint *corners, int edges)
{
  for (int edge = 0; edge < N_EDGES; edge++)
    if (edges & 1 << edge)
      {
        cairo_move_to (cr, corners[edge].x, corners[edge].y);
        cairo_line_to (cr, corners[(edge + 1) % N_EDGES].x, corners[(edge + 1) % N_EDGES].y);
      }
  cairo_set_source_rgb (cr, 0.9, 0.1, 0.1);
  cairo_stroke (cr);
}

static void
describe_edges (PienaPlainMap *map, PienaNode *record, int edges)
{
  for (int edge = 0; edge < N_EDGES; edge++)
    piena_plain_properties_add_number (map->tree, record, piena_edge_name (1 << edge), "bool",
                                       edges & 1 << edge);
}

static void
draw_level (cairo_t *cr, const PienaPoint *corners, int sublevels)
{
  trace_cell (cr, corners);
  cairo_set_source_rgba (cr, 0.1, 0.4, 0.9, MIN (0.2 + 0.1 * ABS (sublevels) / PIENA_SUBLEVELS, 0.8));
  cairo_fill (cr);
}

static void
describe_level (PienaPlainMap *map, PienaNode *record, int sublevels)
{
  double level = (double) sublevels / PIENA_SUBLEVELS;

  piena_plain_properties_add_number (map->tree, record, "level", "float", level);
  piena_plain_properties_add_number (map->tree, record, "lift", "float", level * map->grid->rise);
}

static guint
add_marker (PienaPlainMap *map, const MarkerLayer *layer, int value)
{
  int width = map->grid->cell_width, height = map->grid->cell_height;
  const PienaPoint corners[] = {
    { width / 2.0, 0 }, { width, height / 2.0 }, { width / 2.0, height }, { 0, height / 2.0 }
  };
  PienaBakedFrame picture = { cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height),
                              { 0, 0, width, height } };
  g_autoptr (cairo_t) cr = cairo_create (picture.surface);
  g_autoptr (GPtrArray) alone = g_ptr_array_new ();
  GArray *pieces = piena_baked_pieces_new ();
  PienaNode *record;

  layer->draw (cr, corners, value);
  piena_baked_pieces_add (pieces, picture, (PienaBakedPiece){ 0 });
  g_ptr_array_add (map->piece_lists, pieces);
  g_ptr_array_add (alone, pieces->data);

  guint number = piena_sheets_add (
      map->sheets, &(PienaSheetTile){ PIENA_SHEET_MARKERS, 0, height, picture.rect, alone }, &record);
  layer->describe (map, record, value);
  return number;
}

static void
begin_layer (PienaPlainMap *map, MarkerLayer *layer)
{
  piena_tree_add_flag (map->tree, piena_plain_map_add_tile_layer (map, NULL, layer->name, &layer->numbers),
                       "visible", FALSE);
  layer->tiles = g_hash_table_new (NULL, NULL);
}

/* A @value of 0 leaves the cell empty. */
static void
mark (PienaPlainMap *map, MarkerLayer *layer, PienaCell cell, int value)
{
  if (!value)
    return;
  if (!layer->numbers)
    begin_layer (map, layer);
  if (!g_hash_table_contains (layer->tiles, GINT_TO_POINTER (value)))
    g_hash_table_insert (layer->tiles, GINT_TO_POINTER (value),
                         GUINT_TO_POINTER (add_marker (map, layer, value)));
  piena_cells_set (layer->numbers, cell,
                   GPOINTER_TO_UINT (g_hash_table_lookup (layer->tiles, GINT_TO_POINTER (value))));
}

/* The edges of @place that lead to an open cell, and yet cannot be crossed: thin walls and cliffs. */
static int
find_barred_edges (const PienaPlanes *planes, PienaPlace place)
{
  const PienaPlane *ground = planes->list->pdata[0];
  int edges = 0;

  for (int edge = 0; edge < N_EDGES; edge++)
    if (piena_cells_get (ground->floors, piena_cell_across (place.cell, edge))
        && piena_planes_step (planes, place, edge).plane != 0)
      edges |= 1 << edge;
  return edges;
}

static void
add_grids (PienaPlainMap *self, const PienaPlanes *planes)
{
  const PienaPlane *ground = planes->list->pdata[0];
  g_autoptr (PienaWalkGrid) with_shapes = piena_walk_grid_new (self->baked->map);
  MarkerLayer blocked = { "Collision", draw_blocked, describe_blocked },
              edges = { "Collision Edges", draw_edges, describe_edges },
              levels = { "Levels", draw_level, describe_level };

  begin_layer (self, &blocked);
  PIENA_FOR_CELLS (cell, self->area)
    {
      PienaPlace place = { cell, (int) piena_cells_get (ground->floors, cell) - 1 };
      double level = place.floor < 0 ? 0 : piena_walk_grid_get_level (planes->walk, place);
      PienaPlace same = piena_walk_grid_get_place (with_shapes, cell, level);

      if (place.floor < 0 || !piena_walk_grid_can_stand (with_shapes, same)
          || piena_walk_grid_get_level (with_shapes, same) != level)
        {
          mark (self, &blocked, cell, TRUE);
          continue;
        }
      mark (self, &edges, cell, find_barred_edges (planes, place));
      mark (self, &levels, cell, (int) lround (level * PIENA_SUBLEVELS));
    }
  g_clear_pointer (&blocked.tiles, g_hash_table_unref);
  g_clear_pointer (&edges.tiles, g_hash_table_unref);
  g_clear_pointer (&levels.tiles, g_hash_table_unref);
}

static PienaNode *
add_shape_layer (PienaPlainMap *self, const PienaPlane *plane)
{
  PienaNode *layer = piena_plain_map_add_object_layer (self, NULL, "Collision Shapes");

  piena_tree_add_flag (self->tree, layer, "visible", FALSE);
  piena_plain_properties_add_number (self->tree, layer, "storey", "float", plane->storey);
  piena_plain_properties_add_number (self->tree, layer, "deck", "int", plane->deck);
  return layer;
}

/* A polygon is solid to every loader, and one may stand inside a border. So only shapes are polygons. */
static void
add_barrier (PienaPlainMap *self, PienaNode *layer, const PienaBarrier *barrier)
{
  static const char *const classes[] = { "border", "wall", "doorway", "solid" };
  g_autoptr (GArray) corners = g_array_copy (barrier->corners);
  gboolean is_solid = barrier->type == PIENA_BARRIER_SHAPE;

  if (barrier->is_closed && !is_solid)
    g_array_append_vals (corners, barrier->corners->data, 1);

  PienaNode *object = piena_plain_map_add_shape (self, layer, 0, is_solid ? "polygon" : "polyline", corners);
  piena_tree_add_text (self->tree, object, "type", classes[barrier->type]);
  if (barrier->object)
    piena_plain_properties_add_number (self->tree, object, "object", "object", barrier->object);
}

gboolean
piena_plain_map_add_collision (PienaPlainMap *self, const PienaPlanes *planes, GError **error)
{
  g_autoptr (GArray) barriers = piena_bake_barriers (planes, self->io->progress, error);

  if (!barriers)
    return FALSE;
  add_grids (self, planes);
  for (guint plane = 0, i = 0; plane < planes->list->len; plane++)
    {
      PienaNode *layer = add_shape_layer (self, planes->list->pdata[plane]);

      for (; i < barriers->len && g_array_index (barriers, PienaBarrier, i).plane == (int) plane; i++)
        add_barrier (self, layer, &g_array_index (barriers, PienaBarrier, i));
    }
  return TRUE;
}
