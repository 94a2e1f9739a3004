#include "export/bundle/drawing.h"

#include "export/bake/baked-scene.h"
#include "export/bundle/chunks.h"
#include "export/bundle/grids.h"
#include "export/bundle/properties.h"
#include "export/bundle/sprites.h"
#include "export/output/slices.h"

#include <math.h>

/* A run of pieces, which gets shorter as it is written. */
typedef struct
{
  const PienaBakedPiece *next, *end;
} Run;

static const char *
blend_of (const PienaBakedPiece *piece)
{
  return piece->of.layer ? piena_layer_get_info (piece->of.layer)->blend : NULL;
}

static void
put_numbers (PienaBundleWriter *self, const char *name, const GArray *numbers)
{
  if (numbers->len > 0)
    piena_json_put_ints (self->json, name, &g_array_index (numbers, int, 0), numbers->len);
}

/* @order is its place among the pieces of its depth, or negative if its list tells that. */
static void
put_piece (PienaBundleWriter *self, const PienaBakedPiece *piece, int order)
{
  g_autoptr (GArray) buildings = g_array_new (FALSE, FALSE, sizeof (int));
  g_autoptr (GArray) rooms = g_array_new (FALSE, FALSE, sizeof (int));

  piena_json_begin_object (self->json, NULL, PIENA_JSON_INLINE);
  piena_bundle_put_art (self, self->json, piece);
  piena_bundle_put_pixel (self, "pixel", PIENA_POINT (piece->rect.x, piece->rect.y));
  if (piece->part == PIENA_PART_THINGS)
    piena_json_put_double (self->json, "depth", piece->depth);
  if (order >= 0)
    piena_json_put_int (self->json, "order", order);
  if (piece->of.object)
    piena_json_put_int (self->json, "object", piece->of.object);
  piena_json_put_string (self->json, "blend", blend_of (piece));
  piena_baked_rooms_judge (self->rooms, piece, buildings, rooms);
  put_numbers (self, "hidden_in", buildings);
  put_numbers (self, "faded_in", rooms);
  piena_json_end (self->json);
  if (piece->of.object && piece->part == PIENA_PART_THINGS)
    g_hash_table_add (self->standing, GUINT_TO_POINTER (piece->of.tile & ~PIENA_FLIPS));
}

static void
put_pieces (PienaBundleWriter *self, const char *name, Run run)
{
  piena_json_begin_array (self->json, name, PIENA_JSON_LINES);
  for (const PienaBakedPiece *piece = run.next; piece < run.end; piece++)
    put_piece (self, piece, -1);
  piena_json_end (self->json);
}

/* Writes the pieces among which characters walk, and gives those of a large map to their chunks. */
static void
put_standing_pieces (PienaBundleWriter *self, Run run)
{
  PienaJsonWriter *document = self->json;
  int order = 0;

  put_pieces (self, "pieces", self->has_chunk_files ? (Run){ 0 } : run);
  for (const PienaBakedPiece *piece = run.next; piena_bundle_is_large (self) && piece < run.end; piece++)
    {
      PienaBundleChunk *chunk = piena_bundle_take_chunk_for (self, piece);
      int position = (int) (piece - run.next);

      order = position > 0 && piece->depth == piece[-1].depth ? order + 1 : 0;
      if (self->has_chunk_files)
        {
          self->json = chunk->pieces;
          put_piece (self, piece, order);
          self->json = document;
        }
      else
        g_array_append_val (chunk->positions, position);
    }
}

/* A grid is drawn by rows of the screen, each from the left. */
static gboolean
is_drawn_before (PienaCell a, PienaCell b)
{
  return a.pie + a.na != b.pie + b.na ? a.pie + a.na < b.pie + b.na : a.pie < b.pie;
}

/* How far from the start of @run a grid can hold the pieces without changing their order. */
static const PienaBakedPiece *
find_grid_end (PienaBundleWriter *self, Run run)
{
  const PienaBakedPiece *piece = run.next;
  PienaIndex index;

  while (piece < run.end && piece->surface && !piece->of.object && piece->of.layer == run.next->of.layer
         && piena_grid_layout_locate (&self->layout, piece->of.cell, &index)
         && (piece == run.next || !is_drawn_before (piece->of.cell, piece[-1].of.cell)))
    piece++;
  return piece;
}

/* Takes the pieces of one cell from @run, and returns the number of the tile that they make. */
static int
take_tile (PienaBundleWriter *self, Run *run, double *reach)
{
  const PienaGrid *grid = piena_map_get_grid (self->baked->map);
  PienaCell cell = run->next->of.cell;
  PienaPoint base = piena_grid_project (grid, piena_cell_spot (cell), 0);
  PienaPoint lifted =
      piena_grid_project (grid, piena_cell_spot (cell), piena_map_get_level (self->baked->map, cell));
  PienaJsonWriter *tile = piena_json_writer_new_compact ();
  const PienaElement *element = NULL;

  piena_json_begin_object (tile, NULL, PIENA_JSON_INLINE);
  piena_json_begin_array (tile, "parts", PIENA_JSON_INLINE);
  for (; run->next < run->end && piena_cell_equal (run->next->of.cell, cell); run->next++)
    {
      PienaRect rect = run->next->rect;

      piena_json_begin_object (tile, NULL, PIENA_JSON_INLINE);
      piena_bundle_put_art (self, tile, run->next);
      piena_bundle_put_offset (self, tile,
                               PIENA_POINT (rect.x - floor (lifted.x), rect.y - floor (lifted.y)));
      piena_json_put_string (tile, "blend", blend_of (run->next));
      piena_json_end (tile);
      element = piena_map_get_element (self->baked->map, run->next->of.tile);
      *reach = fmax (*reach, fmax (fmax (base.x - rect.x, rect.x + rect.width - base.x),
                                   fmax (base.y - rect.y, rect.y + rect.height - base.y)));
    }
  piena_json_end (tile);
  if (element)
    {
      piena_json_put_string (tile, "element", element->name);
      piena_bundle_put_element_key (self, tile, "element_key", run->next[-1].of.tile);
      piena_bundle_put_class (self, tile, element->class_name);
      piena_bundle_put_properties (self, tile, element->class_name, element->properties);
    }
  piena_json_end (tile);
  return piena_value_table_add (&self->tiles, tile);
}

static double
get_tile (PienaBundleWriter *self, PienaCell cell, gpointer numbers)
{
  return piena_cells_get (numbers, cell) - 1.0;
}

/* "below" or "above", as far as it is written. */
typedef struct
{
  const char *name;
  int count;
} Stack;

static gboolean
put_cells (PienaBundleWriter *self, const Stack *stack, Run run, GError **error)
{
  g_autoptr (PienaCells) numbers = piena_cells_new ();
  g_autofree char *owner = g_strdup_printf ("MAP.%s[%d]", stack->name, stack->count);
  g_autofree char *stem = g_strdup_printf ("%s-%d", stack->name, stack->count);
  double reach = 0;

  while (run.next < run.end)
    {
      PienaCell cell = run.next->of.cell;
      piena_cells_set (numbers, cell, take_tile (self, &run, &reach) + 1);
    }
  piena_json_put_double (self->json, "reach", ceil (reach));
  return piena_bundle_put_grid (self, owner, "cells", stem, get_tile, numbers, error);
}

/* A grid costs a number for every cell, so a few tiles are better off as pieces. */
static gboolean
is_worth_a_grid (PienaBundleWriter *self, Run run)
{
  return (run.end - run.next) * 200 >= (gint64) self->layout.columns * self->layout.rows
         && run.end > run.next;
}

/* Takes @slices; NULL is a failure, and writes nothing. */
static gboolean
put_slices (PienaBundleWriter *self, GArray *slices)
{
  if (!slices)
    return FALSE;
  piena_json_begin_array (self->json, "slices", PIENA_JSON_LINES);
  for (guint i = 0; i < slices->len; i++)
    {
      const PienaSlice *slice = &g_array_index (slices, PienaSlice, i);

      piena_json_begin_object (self->json, NULL, PIENA_JSON_INLINE);
      piena_json_put_string (self->json, "file", slice->file);
      piena_json_put_pair (self->json, "size", slice->rect.width, slice->rect.height);
      piena_bundle_put_pixel (self, "pixel", PIENA_POINT (slice->rect.x, slice->rect.y));
      piena_json_put_int (self->json, "row", slice->row);
      piena_json_put_int (self->json, "column", slice->column);
      piena_json_end (self->json);
    }
  piena_json_end (self->json);
  g_array_unref (slices);
  return TRUE;
}

/* Takes one layer's worth from @run. */
static gboolean
put_layer (PienaBundleWriter *self, const Stack *stack, Run *run, GError **error)
{
  Run part = { run->next, find_grid_end (self, *run) };
  PienaLayer *layer = run->next->of.layer;
  gboolean written = TRUE;

  piena_json_put_int (self->json, "id", piena_layer_get_id (layer));
  piena_json_put_string (self->json, "name", piena_layer_get_info (layer)->name);
  if (!run->next->surface)
    {
      part.end++;
      piena_json_put_string (self->json, "blend", piena_layer_get_info (layer)->blend);
      written = put_slices (
          self, piena_slice_image_layer (self->baked, layer, self->settings, self->folder, self->io, error));
    }
  else if (is_worth_a_grid (self, part))
    written = put_cells (self, stack, part, error);
  else
    {
      while (part.end < run->end && part.end->of.layer == layer)
        part.end++;
      put_pieces (self, "pieces", part);
    }
  run->next = part.end;
  return written;
}

static gboolean
put_stack (PienaBundleWriter *self, const char *name, Run run, GError **error)
{
  piena_json_begin_array (self->json, name, PIENA_JSON_LINES);
  for (Stack stack = { name, 0 }; run.next < run.end; stack.count++)
    {
      piena_json_begin_object (self->json, NULL, PIENA_JSON_INLINE);
      if (!put_layer (self, &stack, &run, error))
        return FALSE;
      piena_json_end (self->json);
    }
  piena_json_end (self->json);
  return TRUE;
}

static Run
take_part (Run *all, PienaParts part)
{
  const PienaBakedPiece *first = all->next;

  while (all->next < all->end && all->next->part == part)
    all->next++;
  return (Run){ first, all->next };
}

static Run
get_run (const GArray *pieces)
{
  const PienaBakedPiece *first = (const PienaBakedPiece *) pieces->data;

  return (Run){ first, first ? first + pieces->len : NULL };
}

/* A layer of still slices, and above it one of pieces if any of the ground moves. */
static gboolean
put_baked_ground (PienaBundleWriter *self, GError **error)
{
  piena_progress_set_stage (self->io->progress, 0.2, 0.3);

  g_autoptr (PienaAnimatedGround) animated =
      piena_animated_ground_new (self->baked->scene, self->io->progress, error);
  if (!animated)
    return FALSE;

  piena_progress_set_stage (self->io->progress, 0.3, 0.85);
  piena_json_begin_array (self->json, "below", PIENA_JSON_LINES);
  piena_json_begin_object (self->json, NULL, PIENA_JSON_INLINE);
  if (!put_slices (self,
                   piena_slice_ground (self->baked, animated, self->settings, self->folder, self->io, error)))
    return FALSE;
  piena_json_end (self->json);
  if (animated->pieces->len > 0)
    {
      piena_json_begin_object (self->json, NULL, PIENA_JSON_INLINE);
      put_pieces (self, "pieces", get_run (animated->pieces));
      piena_json_end (self->json);
    }
  piena_json_end (self->json);
  return TRUE;
}

static gboolean
put_open_pieces (PienaBundleWriter *self, double storey, GError **error)
{
  g_autoptr (GArray) pieces = piena_bake_open_pieces (self->baked, storey, self->io->progress, error);

  if (pieces)
    put_pieces (self, "open_pieces", get_run (pieces));
  return pieces != NULL;
}

static gboolean
put_cellar (PienaBundleWriter *self, double storey, GError **error)
{
  g_autoptr (GArray) pieces = piena_bake_cellar (self->baked, storey, self->io->progress, error);

  if (!pieces)
    return FALSE;

  Run all = get_run (pieces);
  piena_json_begin_object (self->json, NULL, PIENA_JSON_LINES);
  piena_json_put_double (self->json, "storey", storey);
  put_pieces (self, "flat_pieces", take_part (&all, PIENA_PART_GROUND));
  put_pieces (self, "pieces", take_part (&all, PIENA_PART_THINGS));
  if (!put_open_pieces (self, storey, error))
    return FALSE;
  piena_json_end (self->json);
  return TRUE;
}

/* What shows in place of the map's picture, or of parts of it. */
static gboolean
put_other_views (PienaBundleWriter *self, GError **error)
{
  piena_progress_set_stage (self->io->progress, 0.87, 0.9);
  if (!put_open_pieces (self, 0, error))
    return FALSE;
  piena_json_begin_array (self->json, "cellars", PIENA_JSON_LINES);
  for (guint i = 0; i < self->rooms->cellars->len; i++)
    if (!put_cellar (self, g_array_index (self->rooms->cellars, double, i), error))
      return FALSE;
  piena_json_end (self->json);
  return TRUE;
}

gboolean
piena_bundle_put_drawing (PienaBundleWriter *self, GError **error)
{
  gboolean baked = self->settings->form == PIENA_FORM_BAKED;
  PienaProgress *progress = self->io->progress;

  piena_progress_set_stage (progress, 0.1, baked ? 0.2 : 0.6);

  g_autoptr (GArray) pieces = piena_bake_pieces (
      self->baked->scene, baked ? PIENA_PART_ALL & ~PIENA_PART_GROUND : PIENA_PART_ALL, progress, error);
  if (!pieces)
    return FALSE;

  Run all = get_run (pieces);
  if (!baked)
    piena_progress_set_stage (progress, 0.6, 0.85);
  if (baked ? !put_baked_ground (self, error)
            : !put_stack (self, "below", take_part (&all, PIENA_PART_GROUND), error))
    return FALSE;
  put_standing_pieces (self, take_part (&all, PIENA_PART_THINGS));
  piena_progress_set_stage (progress, 0.85, 0.87);
  return put_stack (self, "above", all, error) && put_other_views (self, error);
}
