/* An artist who draws or renders on one canvas keeps the cell in one place on it. The pictures that fill the
 * cell show where that is, and so place those that say little by themselves, such as a post in a corner or a
 * lintel. */
#include "import/pack/steps.h"

#include <math.h>
#include <string.h>

#define THICKEST_GROUND 0.56 /* of the cell's height */
#define GROUND_WORDS " floor ground tile path road carpet rug 路 地 "

/* Positions on a canvas count from the middle of its lower edge, so that they hold for canvases of any
 * height. */
typedef struct
{
  PienaPoint anchor; /* of one cell */
  double ground;     /* the thickness of its ground, in pixels */
  gboolean is_tile_set;
} Canvas;

static PienaPoint
get_origin (const PienaPackItem *item)
{
  return PIENA_POINT (item->outline->width / 2.0, item->outline->height);
}

static gboolean
is_trimmed (const PienaPackItem *item)
{
  const PienaOutline *outline = item->outline;

  return outline->bounds.width >= outline->width - 2 && outline->bounds.height >= outline->height - 2;
}

/* Trimmed tiles differ in height by what stands on them, and in width by a stray pixel. */
static char *
dup_canvas_key (const PienaPackItem *item)
{
  if (item->picture->has_pivot || !item->outline->count)
    return NULL;
  if (is_trimmed (item) && piena_pack_item_fills_cell (item) && item->cell_wide)
    return g_strdup_printf ("%s/tiles", item->name.folder);

  /* Folders such as house/45 hold facings or frames, and no art of their own. */
  int length = (int) strlen (item->name.folder);
  while (length > 0 && strchr ("0123456789/", item->name.folder[length - 1]))
    length--;
  return g_strdup_printf ("%.*s/%d %d", length, item->name.folder, item->outline->width,
                          item->outline->height);
}

/* The top vertex of a cell around the middle of the item's base. */
static PienaPoint
anchor_of_base (const PienaPackItem *item, const PienaGrid *grid)
{
  const PienaBase *base = &item->base;
  PienaPoint origin = get_origin (item);
  PienaPoint anchor = piena_grid_project (
      grid,
      PIENA_SPOT (base->front.pie - (base->sides.pie + 1) / 2, base->front.na - (base->sides.na + 1) / 2), 0);

  return PIENA_POINT (anchor.x - origin.x, anchor.y - origin.y);
}

/* Where an item that fills no cell would put it. Four facings go round the cell's middle. */
static PienaPoint
anchor_of_thing (PienaPackItem *item, const PienaGrid *grid)
{
  PienaPoint mean = { 0, 0 };
  int count = item->turns ? 4 : 1;

  for (int i = 0; i < count; i++)
    {
      PienaPoint anchor = anchor_of_base (item->turns ? piena_pack_item_turn (item, i) : item, grid);

      mean = PIENA_POINT (mean.x + anchor.x / count, mean.y + anchor.y / count);
    }
  return mean;
}

static double
snap (double value, double usual, double slack)
{
  return fabs (value - usual) <= slack ? usual : value;
}

static gboolean
read_whole_cells (const GPtrArray *group, const PienaGrid *grid, Canvas *canvas)
{
  g_autofree double *xs = g_new (double, group->len), *ys = g_new (double, group->len);
  g_autofree double *slabs = g_new (double, group->len);

  guint count = 0, n_slabs = 0;

  for (guint i = 0; i < group->len; i++)
    {
      const PienaPackItem *item = group->pdata[i];
      const PienaBase *base = &item->base;

      if (!piena_pack_item_fills_cell (item))
        continue;
      xs[count] = anchor_of_base (item, grid).x;
      ys[count++] = anchor_of_base (item, grid).y;
      slabs[n_slabs] = grid->cell_height
                       * fmax (base->front.pie - base->sides.pie - base->back.pie,
                               base->front.na - base->sides.na - base->back.na);

      /* Blades of grass above a flat tile leave its sides thin. */
      int edge = MIN (item->outline->bounds.x + 1, item->outline->width - 1);
      int side = item->outline->bottom[edge] - item->outline->top[edge];
      gboolean low = slabs[n_slabs] < THICKEST_GROUND * grid->cell_height;
      if (side <= fmax (4, 0.8 * slabs[n_slabs]))
        slabs[n_slabs] = 0;
      n_slabs += low;
    }
  if (!count)
    return FALSE;

  /* Ground is drawn to the pixel, but a tower may be a little off its cell. */
  double slack = n_slabs || count >= 8 ? fmax (1.5, grid->cell_width / 85.0) : grid->cell_width / 10.0;
  canvas->anchor.x = snap (piena_median (xs, count), 0, slack);
  canvas->anchor.y = snap (piena_median (ys, count), -grid->cell_height, slack);
  canvas->ground = n_slabs ? round (piena_median (slabs, n_slabs)) : 0;
  canvas->is_tile_set = count > 0.9 * group->len && n_slabs > 0;

  /* Where nothing stands beside the slabs, it is their upper face that lies on the grid. */
  if (canvas->is_tile_set)
    {
      canvas->anchor.y -= canvas->ground;
      canvas->ground = 0;
    }
  return TRUE;
}

/* FALSE if the things stand all over the canvas, so that its size is the same by chance. */
static gboolean
read_things (const GPtrArray *group, const PienaGrid *grid, Canvas *canvas)
{
  g_autofree double *xs = g_new (double, group->len), *ys = g_new (double, group->len);
  guint near = 0, trimmed = 0;

  for (guint i = 0; i < group->len; i++)
    {
      xs[i] = anchor_of_thing (group->pdata[i], grid).x;
      ys[i] = anchor_of_thing (group->pdata[i], grid).y;
      trimmed += is_trimmed (group->pdata[i]);
    }
  canvas->anchor.x = snap (piena_median (xs, group->len), 0, grid->cell_width / 8.0);
  canvas->anchor.y = snap (piena_median (ys, group->len), -grid->cell_height, grid->cell_height / 8.0);
  if (piena_pack_item_at (group, 0)->cell_wide)
    {
      canvas->anchor = PIENA_POINT (0, snap (canvas->anchor.y, -grid->cell_height, grid->cell_height / 2.0));
      return TRUE;
    }
  for (guint i = 0; i < group->len; i++)
    {
      PienaPoint own = anchor_of_thing (group->pdata[i], grid);

      near += fabs (own.x - canvas->anchor.x) < grid->cell_width / 2.0
              && fabs (own.y - canvas->anchor.y) < grid->cell_height / 2.0;
    }
  return 2 * trimmed <= group->len && 2 * near > group->len;
}

/* Whether it lies low over the whole cell, as planks with gaps or paving with a loose stone do. */
static gboolean
is_ground (const PienaPackItem *item, const PienaGrid *grid)
{
  PienaSpot first = piena_grid_unproject (grid, item->proposal.anchor, 0);
  double thickness = piena_pack_item_get_thickness (item, grid) - item->ground;
  gboolean wide = item->outline->bounds.width > 0.85 * grid->cell_width
                  && item->base.front.pie - first.pie > 0.85 && item->base.front.na - first.na > 0.85;

  return thickness < 0.2 * grid->cell_height && (wide || piena_picture_name_has (&item->name, GROUND_WORDS));
}

/* A footprint of several cells has its middle, its front cell or any of its cells on the canvas's cell. */
static void
place_large (PienaPackItem *item, PienaPoint anchor, const PienaGrid *grid)
{
  PienaProposal *proposal = &item->proposal;
  PienaSpot shift = piena_grid_unproject (
      grid, PIENA_POINT (proposal->anchor.x - anchor.x, proposal->anchor.y - anchor.y), 0);
  PienaSpot even = { round (2 * shift.pie) / 2, round (2 * shift.na) / 2 };
  PienaSpot middle = { (1 - proposal->footprint.pie) / 2.0, (1 - proposal->footprint.na) / 2.0 };
  gboolean centred = fabs (shift.pie - middle.pie) < 0.4 && fabs (shift.na - middle.na) < 0.4;

  if (!centred && proposal->build != PIENA_BUILD_OTHER
      && (fabs (shift.pie - even.pie) > 0.1 || fabs (shift.na - even.na) > 0.1))
    return;

  PienaPoint offset = piena_grid_project (grid, centred ? middle : even, 0);
  proposal->anchor = PIENA_POINT (anchor.x + offset.x, anchor.y + offset.y);
}

/* Puts one cell of @item at @anchor, in its own pixels. */
static void
place (PienaPackItem *item, PienaPoint anchor, const PienaGrid *grid)
{
  PienaProposal *proposal = &item->proposal;
  gboolean small = proposal->footprint.pie * proposal->footprint.na == 1;
  gboolean moved = fabs (proposal->anchor.y - anchor.y) > grid->cell_height / 4.0;

  item->placed = TRUE;
  if (!small && item->outline->bounds.width > 1.3 * grid->cell_width && !item->owner->element)
    {
      place_large (item, anchor, grid);
      return;
    }
  proposal->footprint = PIENA_CELL (1, 1);
  proposal->anchor = anchor;
  if (is_ground (item, grid) || (proposal->build == PIENA_BUILD_FLAT && !moved))
    {
      proposal->build = PIENA_BUILD_FLAT;
      proposal->height = 0;
    }
  else if (proposal->build != PIENA_BUILD_FLAT && (!small || moved))
    proposal->height = piena_count_levels (grid, anchor.y - proposal->top);
}

static void
place_on_canvas (const GPtrArray *group, const Canvas *canvas, const PienaGrid *grid)
{
  for (guint i = 0; i < group->len; i++)
    {
      PienaPackItem *item = group->pdata[i];
      PienaPoint origin = get_origin (item);

      item->ground = canvas->ground;
      item->in_tile_set = canvas->is_tile_set;
      place (item,
             PIENA_POINT (canvas->anchor.x ? round (origin.x + canvas->anchor.x) : origin.x,
                          round (origin.y + canvas->anchor.y)),
             grid);
    }
}

static void
place_on_pivot (PienaPackItem *item, const PienaGrid *grid)
{
  PienaPoint pivot = item->picture->pivot;

  place (item, PIENA_POINT (pivot.x, pivot.y - grid->cell_height / 2.0), grid);

  PienaCell cells = item->proposal.footprint;
  PienaPoint middle = piena_grid_project (grid, PIENA_SPOT (cells.pie / 2.0, cells.na / 2.0), 0);
  item->proposal.anchor = PIENA_POINT (pivot.x - middle.x, pivot.y - middle.y);
}

void
piena_pack_share_anchors (const GPtrArray *items, const PienaGrid *grid)
{
  g_autoptr (GPtrArray) groups = piena_pack_items_group (items, dup_canvas_key);
  g_autofree Canvas *canvases = g_new0 (Canvas, groups->len + 1);
  g_autofree gboolean *clear = g_new0 (gboolean, groups->len + 1);

  for (guint i = 0; i < groups->len; i++)
    clear[i] =
        ((GPtrArray *) groups->pdata[i])->len > 1 && read_whole_cells (groups->pdata[i], grid, &canvases[i]);
  for (guint i = 0; i < groups->len; i++)
    {
      const GPtrArray *group = groups->pdata[i];
      const PienaPackItem *first = group->pdata[0];
      const Canvas *canvas = clear[i] ? &canvases[i] : NULL;

      /* Characters and furniture lie in other folders than the floors that show where the cell is. */
      for (guint j = 0;
           j < groups->len && !canvas && !is_trimmed (first) && !piena_pack_item_fills_cell (first); j++)
        if (clear[j] && !canvases[j].is_tile_set
            && piena_pack_items_share_canvas (first, piena_pack_item_at (groups->pdata[j], 0)))
          canvas = &canvases[j];

      /* Many things that agree on another place know better. */
      if (!clear[i] && group->len > 1 && read_things (group, grid, &canvases[i])
          && (!canvas
              || (group->len >= 8
                  && fabs (canvases[i].anchor.y - canvas->anchor.y) > 0.6 * grid->cell_height)))
        canvas = &canvases[i];
      if (canvas)
        place_on_canvas (group, canvas, grid);
    }
  for (guint i = 0; i < items->len; i++)
    if (piena_pack_item_at (items, i)->picture->has_pivot)
      place_on_pivot (items->pdata[i], grid);
}
