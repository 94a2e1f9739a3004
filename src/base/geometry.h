/* The coordinate types. Lattice positions count in cells along Pie (down to the right) and Na (down to the
 * left). Map pixels count from T, the top vertex of cell (0,0), x to the right and y down. */
#pragma once

#include <glib.h>

/* No cell lies farther from the origin, so that map pixels fit an int at the largest cell size. */
#define PIENA_MAX_COORDINATE (1 << 17)

typedef struct
{
  int pie, na;
} PienaCell;

/* A lattice position with fractions: whole numbers are cells' top vertices, +0.5 their centres. */
typedef struct
{
  double pie, na;
} PienaSpot;

/* A block of cells; empty when a count is 0. */
typedef struct
{
  int pie, na, n_pie, n_na;
} PienaArea;

/* A position or distance in map pixels. */
typedef struct
{
  double x, y;
} PienaPoint;

/* Whole pixels of the map or, where a header says so, of a picture. */
typedef struct
{
  int x, y, width, height;
} PienaRect;

#define PIENA_CELL(pie, na) ((PienaCell){ (pie), (na) })
#define PIENA_SPOT(pie, na) ((PienaSpot){ (pie), (na) })
#define PIENA_POINT(x, y) ((PienaPoint){ (x), (y) })
#define PIENA_AREA(pie, na, n_pie, n_na) ((PienaArea){ (pie), (na), (n_pie), (n_na) })
#define PIENA_RECT(x, y, width, height) ((PienaRect){ (x), (y), (width), (height) })

/* Runs over an area's cells, Pie fastest. */
#define PIENA_FOR_CELLS(cell, area)                                                                          \
  for (PienaCell cell = { (area).pie, (area).na }; (area).n_pie > 0 && (cell).na < (area).na + (area).n_na;  \
       (cell).pie = (cell).pie + 1 < (area).pie + (area).n_pie ? (cell).pie + 1 : ((cell).na++, (area).pie))

/* Whether @a and @b are the same cell. */
static inline gboolean
piena_cell_equal (PienaCell a, PienaCell b)
{
  return a.pie == b.pie && a.na == b.na;
}

/* Returns the top vertex of @cell. */
static inline PienaSpot
piena_cell_spot (PienaCell cell)
{
  return PIENA_SPOT (cell.pie, cell.na);
}

/* Returns the middle of @cell. */
static inline PienaSpot
piena_cell_centre (PienaCell cell)
{
  return PIENA_SPOT (cell.pie + 0.5, cell.na + 0.5);
}

/* Whether @area has no cells. */
static inline gboolean
piena_area_is_empty (PienaArea area)
{
  return area.n_pie <= 0 || area.n_na <= 0;
}

/* Whether @cell lies in @area. */
static inline gboolean
piena_area_contains (PienaArea area, PienaCell cell)
{
  return cell.pie >= area.pie && cell.pie < area.pie + area.n_pie && cell.na >= area.na
         && cell.na < area.na + area.n_na;
}

/* Whether two blocks have a cell in common. */
static inline gboolean
piena_area_overlaps (PienaArea a, PienaArea b)
{
  return MAX (a.pie, b.pie) < MIN (a.pie + a.n_pie, b.pie + b.n_pie)
         && MAX (a.na, b.na) < MIN (a.na + a.n_na, b.na + b.n_na);
}

/* Whether @rect has no pixels. */
static inline gboolean
piena_rect_is_empty (PienaRect rect)
{
  return rect.width <= 0 || rect.height <= 0;
}

/* Whether two rectangles have a pixel in common. */
static inline gboolean
piena_rect_overlaps (PienaRect a, PienaRect b)
{
  return MAX (a.x, b.x) < MIN (a.x + a.width, b.x + b.width)
         && MAX (a.y, b.y) < MIN (a.y + a.height, b.y + b.height);
}

/* Returns the cell that holds @spot, kept within reach of PIENA_MAX_COORDINATE. */
PienaCell piena_spot_cell (PienaSpot spot);

/* Returns the block that has two cells at opposite corners, given in any order. */
PienaArea piena_area_between (PienaCell a, PienaCell b);

/* Returns the smallest block that holds both blocks; an empty one adds nothing. */
PienaArea piena_area_union (PienaArea a, PienaArea b);

/* Returns the cells that two blocks have in common, which may be none. */
PienaArea piena_area_intersect (PienaArea a, PienaArea b);

/* Returns @area with that many more @cells on each side. */
PienaArea piena_area_grow (PienaArea area, int cells);

/* Returns the smallest rectangle that covers the box between two corners, given in any order. */
PienaRect piena_rect_between (PienaPoint a, PienaPoint b);

/* Returns the smallest rectangle that holds both rectangles; an empty one adds nothing. */
PienaRect piena_rect_union (PienaRect a, PienaRect b);

/* Returns the pixels that two rectangles have in common, which may be none. */
PienaRect piena_rect_intersect (PienaRect a, PienaRect b);

/* Returns @rect with that many more @pixels on each side. */
PienaRect piena_rect_grow (PienaRect rect, int pixels);

/* Whether @spot lies inside the polygon, by the even-odd rule. */
gboolean piena_polygon_contains (const PienaSpot *corners, guint n_corners, PienaSpot spot);

/* Whether the line through @count @points comes within @distance cells of @spot. */
gboolean piena_polyline_is_within (const PienaSpot *points, guint count, PienaSpot spot, double distance);
