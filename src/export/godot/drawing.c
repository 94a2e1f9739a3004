#include "export/godot/drawing.h"

#include "export/bake/baked-scene.h"
#include "export/godot/sprites.h"
#include "export/godot/tile-layers.h"
#include "export/output/slices.h"
#include "render/list/depth-key.h"

#include <math.h>

#define BAND_ROWS 16       /* of the lattice, whose things are hidden together when they are out of view */
#define SHORTEST_RUN 16    /* pieces that are worth another TileMapLayer for the same layer */
#define LEVELS_SHARE 0.125 /* of the height of a row, in which the levels other than 0 are sorted */
#define SLICE_SIZE 2048    /* pixels a side */

/* The children of one node while they are written. */
typedef struct
{
  PienaGodotWriter *writer;
  char *path;
  GHashTable *names; /* that are taken */
} Parent;

/* A piece among the things. */
typedef struct
{
  const PienaBakedPiece *piece;
  gboolean is_open; /* it shows a door open or a lever pulled */
} Standing;

static int
get_row (double depth)
{
  return (int) lround (depth / piena_cell_depth (1, 0));
}

/* Godot sorts by y, so that must rise with the depth. At level 0 it stays within a pixel or two of the y of
 * feet that have this depth, so that a character needs no script there. The other levels share a narrow strip
 * between two rows. Where Godot cannot tell two values apart it keeps the order of the nodes, which is right
 * too. grid.gd has the same formula for characters. */
static double
get_sorting_y (const PienaGodotWriter *self, double depth)
{
  int row = get_row (depth);
  double height = CLAMP (depth - piena_cell_depth (row, 0), self->lowest_level, self->highest_level + 0.5);
  double level = floor (height), across = (height - level) / PIENA_FRACTION_WEIGHT;
  double slot = LEVELS_SHARE / (self->highest_level - self->lowest_level + 1);
  double within = level + (across <= 1 ? 0.75 * across : 0.875), share;

  if (level < 0)
    share = LEVELS_SHARE + slot * within;
  else if (level == 0 && across <= 1)
    share = LEVELS_SHARE + (1 - LEVELS_SHARE) * across;
  else
    share = 1 + slot * within;
  return piena_map_get_grid (self->baked->map)->cell_height / 2.0 * (row + share);
}

static void
put_piece (PienaGodotWriter *self, const char *parent, guint number, const PienaBakedPiece *piece)
{
  g_autoptr (GArray) buildings = g_array_new (FALSE, FALSE, sizeof (int));
  g_autoptr (GArray) rooms = g_array_new (FALSE, FALSE, sizeof (int));
  g_autofree char *name = g_strdup_printf ("Piece%u", number);
  double y = piece->part == PIENA_PART_THINGS ? get_sorting_y (self, piece->depth) : piece->rect.y;

  /* In these steps, position and offset add up to a whole pixel in Godot's floats. */
  piena_godot_begin_sprite (self, name, parent, piece, PIENA_POINT (piece->rect.x, round (y * 256) / 256));
  piena_baked_rooms_judge (self->rooms, piece, buildings, rooms);
  piena_godot_put_ints (self->nodes, "metadata/hidden_in", buildings);
  piena_godot_put_ints (self->nodes, "metadata/faded_in", rooms);
  if (piece->of.object)
    piena_godot_put (self->nodes, "metadata/object", "%u", piece->of.object);
}

/* The name stays valid for as long as @parent. */
static const char *
name_layer (const Parent *parent, PienaLayer *layer)
{
  g_autofree char *stem = piena_godot_dup_node_name (layer ? piena_layer_get_info (layer)->name : NULL);
  char *name = g_strdup (stem);

  for (int n = 2; g_hash_table_contains (parent->names, name); n++)
    {
      g_free (name);
      name = g_strdup_printf ("%s %d", stem, n);
    }
  g_hash_table_add (parent->names, name);
  return name;
}

/* Begins a Node2D for @layer, and returns its path. */
static char *
begin_layer (const Parent *parent, PienaLayer *layer)
{
  const char *name = name_layer (parent, layer);

  piena_godot_begin_node (parent->writer->nodes, name, "Node2D", parent->path);
  return g_strconcat (parent->path, "/", name, NULL);
}

static gboolean
put_image_layer (const Parent *parent, PienaLayer *layer, PienaProgress *progress, GError **error)
{
  PienaGodotWriter *self = parent->writer;
  PienaRect whole;
  g_autoptr (PienaScene) scene = piena_image_layer_scene_new (self->baked, layer, &whole);
  g_autofree char *path = begin_layer (parent, layer);
  int size = MIN (SLICE_SIZE, self->settings->atlas_size);

  PIENA_FOR_CELLS (slice,
                   PIENA_AREA (0, 0, (whole.width + size - 1) / size, (whole.height + size - 1) / size))
    {
      PienaRect rect = piena_rect_intersect (
          whole, PIENA_RECT (whole.x + slice.pie * size, whole.y + slice.na * size, size, size));
      g_autoptr (cairo_surface_t) surface =
          cairo_image_surface_create (CAIRO_FORMAT_ARGB32, rect.width, rect.height);
      g_autofree char *name = g_strdup_printf ("Slice%d_%d", slice.na, slice.pie);

      if (g_cancellable_set_error_if_cancelled (piena_progress_get_cancellable (progress), error))
        return FALSE;
      piena_scene_draw (scene, surface, &(PienaView){ rect.x, rect.y, rect.width, rect.height, 1 });

      const char *texture = piena_godot_add_texture (self, surface, error);
      if (!texture)
        return FALSE;
      piena_godot_begin_node (self->nodes, name, "Sprite2D", path);
      piena_godot_put_blend (self, layer);
      piena_godot_put_point (self->nodes, "position", PIENA_POINT (rect.x, rect.y));
      piena_godot_put (self->nodes, "centered", "false");
      piena_godot_put (self->nodes, "texture", "%s", texture);
    }
  return TRUE;
}

/* Adds the layers of @pieces that are in @part, which characters are never among. */
static gboolean
put_flat_part (PienaGodotWriter *self, const char *view, const GArray *pieces, PienaParts part,
               PienaProgress *progress, GError **error)
{
  const PienaBakedPiece *all = (const PienaBakedPiece *) pieces->data;
  const char *name = part == PIENA_PART_GROUND ? "Below" : "Above";
  g_autofree char *path = g_strconcat (view, "/", name, NULL), *sprites = NULL;
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  const Parent parent = { self, path, names };
  guint first = 0, end;

  while (first < pieces->len && all[first].part != part)
    first++;
  for (end = first; end < pieces->len && all[end].part == part;)
    end++;
  piena_godot_begin_node (self->nodes, name, "Node2D", view);
  piena_godot_put (self->nodes, "z_index", "%d", part == PIENA_PART_GROUND ? -1 : 1);
  for (guint i = first; i < end; i++)
    {
      guint n_tiles = piena_godot_count_tile_pieces (self, all + i, end - i);
      gboolean begins_layer = i == first || all[i].of.layer != all[i - 1].of.layer;

      if (begins_layer || n_tiles >= SHORTEST_RUN)
        g_clear_pointer (&sprites, g_free);
      if (n_tiles >= (begins_layer ? 1 : SHORTEST_RUN))
        {
          if (!piena_godot_add_tile_layer (self, name_layer (&parent, all[i].of.layer), path, all + i,
                                           n_tiles, error))
            return FALSE;
          i += n_tiles - 1;
        }
      else if (all[i].surface)
        {
          sprites = sprites ?: begin_layer (&parent, all[i].of.layer);
          put_piece (self, sprites, i - first, &all[i]);
        }
      else if (!put_image_layer (&parent, all[i].of.layer, progress, error))
        return FALSE;
    }
  return TRUE;
}

static int
compare_depths (gconstpointer first, gconstpointer second)
{
  double a = ((const Standing *) first)->piece->depth, b = ((const Standing *) second)->piece->depth;

  return (a > b) - (a < b);
}

static void
list_standing (GArray *list, const GArray *pieces, gboolean is_open)
{
  for (guint i = 0; i < pieces->len; i++)
    {
      Standing thing = { &g_array_index (pieces, PienaBakedPiece, i), is_open };

      if (thing.piece->part == PIENA_PART_THINGS && thing.piece->surface)
        g_array_append_val (list, thing);
    }
}

static int
get_band (const Standing *thing)
{
  return (int) floor ((double) get_row (thing->piece->depth) / BAND_ROWS);
}

/* Adds the band that begins with the first of @count @things, and returns how many it holds. */
static guint
put_band (PienaGodotWriter *self, const char *parent, const Standing *things, guint count)
{
  g_autofree char *name = g_strdup_printf ("Rows%d", get_band (things) * BAND_ROWS);
  g_autofree char *path = g_strconcat (parent, "/", name, NULL);
  PienaRect box = { 0 };
  guint end = 0;

  for (; end < count && get_band (&things[end]) == get_band (things); end++)
    {
      const PienaBakedPiece *piece = things[end].piece;

      box = piena_rect_union (box, piece->rect);
      for (guint i = 0; piece->frames && i < piece->frames->len; i++)
        box = piena_rect_union (box, g_array_index (piece->frames, PienaBakedFrame, i).rect);
    }
  piena_godot_begin_node (self->nodes, name, "Node2D", parent);
  piena_godot_put (self->nodes, "y_sort_enabled", "true");
  piena_godot_put (self->nodes, "metadata/bounds", "Rect2(%d, %d, %d, %d)", box.x, box.y, box.width,
                   box.height);
  for (guint i = 0; i < end; i++)
    {
      put_piece (self, path, i, things[i].piece);
      if (things[i].is_open)
        g_string_append (self->nodes, "visible = false\nmetadata/open = true\n");
    }
  return end;
}

static void
put_things (PienaGodotWriter *self, const char *view, const GArray *pieces, const GArray *open_pieces)
{
  g_autoptr (GArray) things = g_array_new (FALSE, FALSE, sizeof (Standing));
  g_autofree char *path = g_strconcat (view, "/Things", NULL);

  list_standing (things, pieces, FALSE);
  list_standing (things, open_pieces, TRUE);
  g_array_sort (things, compare_depths);
  piena_godot_begin_node (self->nodes, "Things", "Node2D", view);
  piena_godot_put (self->nodes, "y_sort_enabled", "true");
  for (guint i = 0; i < things->len;)
    i += put_band (self, path, &g_array_index (things, Standing, i), things->len - i);
}

static gboolean
put_view (PienaGodotWriter *self, const char *name, double storey, PienaProgress *progress, GError **error)
{
  g_autoptr (PienaProgress) shut = piena_progress_new_part (progress, 0, 0.6),
                            open = piena_progress_new_part (progress, 0.6, 0.9);
  g_autoptr (GArray) pieces = storey < 0
                                  ? piena_bake_cellar (self->baked, storey, shut, error)
                                  : piena_bake_pieces (self->baked->scene, PIENA_PART_ALL, shut, error);
  g_autoptr (GArray) open_pieces = pieces ? piena_bake_open_pieces (self->baked, storey, open, error) : NULL;
  g_autofree char *path = g_strconcat ("Views/", name, NULL);

  if (!open_pieces)
    return FALSE;
  piena_godot_begin_node (self->nodes, name, "Node2D", "Views");
  piena_godot_put (self->nodes, "visible", "%s", storey < 0 ? "false" : "true");
  piena_godot_put (self->nodes, "y_sort_enabled", "true");
  piena_godot_put_float (self->nodes, "metadata/storey", storey);
  if (!put_flat_part (self, path, pieces, PIENA_PART_GROUND, progress, error))
    return FALSE;
  put_things (self, path, pieces, open_pieces);
  return put_flat_part (self, path, pieces, PIENA_PART_OVERHEAD, progress, error);
}

gboolean
piena_godot_put_views (PienaGodotWriter *self, PienaProgress *progress, GError **error)
{
  const GArray *cellars = self->rooms->cellars;

  piena_godot_begin_node (self->nodes, "Views", "Node2D", ".");
  piena_godot_put (self->nodes, "y_sort_enabled", "true");
  piena_godot_put_script (self, "views.gd");
  for (guint i = 0; i <= cellars->len; i++)
    {
      g_autoptr (PienaProgress) part =
          piena_progress_new_part (progress, i / (cellars->len + 1.0), (i + 1) / (cellars->len + 1.0));
      g_autofree char *name = i ? g_strdup_printf ("Cellar%u", i) : g_strdup ("Surface");

      if (!put_view (self, name, i ? g_array_index (cellars, double, i - 1) : 0, part, error))
        return FALSE;
    }
  return TRUE;
}
