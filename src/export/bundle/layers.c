/* What a bundle shows, in the order of drawing: the layers below the characters, the pieces among them, and
 * the layers above. A layer is a grid of tiles, a list of pieces, or slices. */
#include "export/bundle/private.h"

#include <math.h>

/* A run of cutouts, which gets shorter as it is written. */
typedef struct
{
  const PienaBakedPiece *next, *end;
} Run;

static const char *
blend_of (const PienaBakedPiece *cutout)
{
  return cutout->of.layer ? piena_layer_get_info (cutout->of.layer)->blend : NULL;
}

static void
put_pieces (PienaExport *self, Run run)
{
  piena_json_begin_array (self->json, "pieces", PIENA_JSON_LINES);
  for (const PienaBakedPiece *cutout = run.next; cutout < run.end; cutout++)
    {
      piena_json_begin_object (self->json, NULL, PIENA_JSON_INLINE);
      piena_export_put_art (self, self->json, cutout);
      piena_export_put_pixel (self, self->json, "pixel", PIENA_POINT (cutout->rect.x, cutout->rect.y));
      if (cutout->part == PIENA_PART_THINGS)
        piena_json_put_double (self->json, "depth", cutout->depth);
      if (cutout->of.object)
        piena_json_put_int (self->json, "object", cutout->of.object);
      piena_json_put_string (self->json, "blend", blend_of (cutout));
      piena_json_end (self->json);
    }
  piena_json_end (self->json);
}

/* A grid is drawn by rows of the screen, each from the left. */
static gboolean
is_drawn_before (PienaCell a, PienaCell b)
{
  return a.pie + a.na != b.pie + b.na ? a.pie + a.na < b.pie + b.na : a.pie < b.pie;
}

/* How far from the start of @run a grid can hold the cutouts without changing their order. */
static const PienaBakedPiece *
find_grid_end (PienaExport *self, Run run)
{
  const PienaBakedPiece *cutout = run.next;
  PienaIndex index;

  while (cutout < run.end && cutout->surface && !cutout->of.object
         && piena_export_locate (self, cutout->of.cell, &index)
         && (cutout == run.next || !is_drawn_before (cutout->of.cell, cutout[-1].of.cell)))
    cutout++;
  return cutout;
}

/* Takes the cutouts of one cell from @run, and returns the number of the tile that they make. */
static int
take_tile (PienaExport *self, Run *run, double *reach)
{
  const PienaGrid *grid = piena_map_get_grid (self->map);
  PienaCell cell = run->next->of.cell;
  PienaPoint base = piena_grid_project (grid, piena_cell_spot (cell), 0);
  PienaPoint lifted =
      piena_grid_project (grid, piena_cell_spot (cell), piena_map_get_level (self->map, cell));
  PienaJsonWriter *tile = piena_json_writer_new_compact ();
  const PienaElement *element = NULL;

  piena_json_begin_object (tile, NULL, PIENA_JSON_INLINE);
  piena_json_begin_array (tile, "parts", PIENA_JSON_INLINE);
  for (; run->next < run->end && piena_cell_equal (run->next->of.cell, cell); run->next++)
    {
      PienaRect rect = run->next->rect;

      piena_json_begin_object (tile, NULL, PIENA_JSON_INLINE);
      piena_export_put_art (self, tile, run->next);
      piena_export_put_offset (self, tile,
                               PIENA_POINT (rect.x - floor (lifted.x), rect.y - floor (lifted.y)));
      piena_json_put_string (tile, "blend", blend_of (run->next));
      piena_json_end (tile);
      element = piena_map_get_element (self->map, run->next->of.tile);
      *reach = fmax (*reach, fmax (fmax (base.x - rect.x, rect.x + rect.width - base.x),
                                   fmax (base.y - rect.y, rect.y + rect.height - base.y)));
    }
  piena_json_end (tile);
  if (element)
    {
      piena_json_put_string (tile, "element", element->name);
      piena_export_put_properties (self, tile, NULL, element->properties);
    }
  piena_json_end (tile);
  return piena_table_add (&self->tiles, tile);
}

static double
get_tile (PienaExport *self, PienaCell cell, gpointer numbers)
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
put_cells (PienaExport *self, const Stack *stack, Run run, GError **error)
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
  return piena_export_put_grid (self, owner, "cells", stem, get_tile, numbers, error);
}

/* A grid costs a number for every cell, so a few tiles are better off as pieces. */
static gboolean
is_worth_a_grid (PienaExport *self, Run run)
{
  return (run.end - run.next) * 200 >= (gint64) self->columns * self->rows && run.end > run.next;
}

/* Takes one layer's worth from @run. */
static gboolean
put_layer (PienaExport *self, const Stack *stack, Run *run, GError **error)
{
  Run part = { run->next, find_grid_end (self, *run) };
  PienaLayer *layer = run->next->of.layer;
  gboolean written = TRUE;

  piena_json_put_string (self->json, "name", piena_layer_get_info (layer)->name);
  if (!run->next->surface)
    {
      part.end++;
      written = piena_export_slice_image (self, layer, error);
    }
  else if (is_worth_a_grid (self, part))
    written = put_cells (self, stack, part, error);
  else
    {
      while (part.end < run->end && part.end->of.layer == layer)
        part.end++;
      put_pieces (self, part);
    }
  run->next = part.end;
  return written;
}

static gboolean
put_stack (PienaExport *self, const char *name, Run run, GError **error)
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

gboolean
piena_export_write_layers (PienaExport *self, GError **error)
{
  gboolean baked = self->settings->form == PIENA_FORM_BAKED;
  PienaProgress *progress = self->io->progress;
  double cut = baked ? 0.2 : 0.6;

  piena_progress_set_stage (progress, 0.1, cut);

  g_autoptr (GArray) cutouts = piena_scene_cut (
      self->scene, baked ? PIENA_PART_ALL & ~PIENA_PART_GROUND : PIENA_PART_ALL, progress, error);
  if (!cutouts)
    return FALSE;

  Run all = { (const PienaBakedPiece *) cutouts->data,
              (const PienaBakedPiece *) cutouts->data + cutouts->len };
  piena_progress_set_stage (progress, cut, 0.85);
  if (baked)
    {
      piena_json_begin_array (self->json, "below", PIENA_JSON_LINES);
      piena_json_begin_object (self->json, NULL, PIENA_JSON_INLINE);
      if (!piena_export_bake_ground (self, error))
        return FALSE;
      piena_json_end (self->json);
      piena_json_end (self->json);
    }
  else if (!put_stack (self, "below", take_part (&all, PIENA_PART_GROUND), error))
    return FALSE;
  put_pieces (self, take_part (&all, PIENA_PART_THINGS));
  piena_progress_set_stage (progress, 0.85, 0.9);
  return put_stack (self, "above", all, error);
}
