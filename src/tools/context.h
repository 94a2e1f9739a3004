/* What the parts of a tool work with: the map, the pointer, and the plan for the gesture. Only src/tools
 * includes this.
 *
 * Hovering runs the same code as pressing, inside a preview instead of a transaction, so what shows under the
 * pointer is what a click does. */
#pragma once

#include "edit/cells/mix.h"
#include "edit/cells/region.h"
#include "tools/tool.h"

#include <glib/gi18n-lib.h>

/* What an ink lays down or takes away. */
typedef enum
{
  PIENA_MEDIUM_TILES,
  PIENA_MEDIUM_WALK,
  PIENA_MEDIUM_THINGS, /* objects with pictures */
  PIENA_MEDIUM_FIGURES,
  PIENA_MEDIUM_STAMP,
  PIENA_MEDIUM_TERRAIN,
} PienaMedium;

/* What an ink means to do, settled before a gesture begins. */
typedef struct
{
  const char *label; /* of the undo step */
  PienaMedium medium;
  PienaLayer *layer; /* NULL if the map has none yet */
  PienaPoint offset; /* the layer's */
  double level;      /* of the storey that it works on */
  PienaMix *mix;     /* these two are owned, and may be NULL */
  PienaMap *stamp;
  PienaArea stamp_area;
  const char *class_name; /* of the objects that it makes */
  int size;               /* of the brush */
  PienaSpot bias;         /* added to the pointer's spot before it is snapped to a cell's top vertex */
  gboolean free;          /* not snapped */
  gboolean on_pixels;     /* snapped to whole map pixels instead, as if they showed the ground at level 0 */
  gboolean confined;      /* keeps to the selected cells, if there are any */
  gboolean touches;       /* aims at the object under the pointer too */
  gboolean stacks;        /* aims at that object's top */
  gboolean lifts;         /* changes the elevation, so a drag stays at the level where it began */
  gboolean whole;         /* a stroke is made anew at each step, from cells that share edges */
  gboolean uses_shift;    /* the ink gives Shift a meaning, so it does not constrain a drag */
} PienaPlan;

/* Where the pointer is, as the plan sees it. */
typedef struct
{
  PienaSpot at;
  double level;     /* with the elevation and the storey */
  gboolean stacked; /* the level is an object's top, and not the ground's */
  guint object;     /* under the pointer, or 0 */
} PienaAim;

/* Something that was put down, for the overlay. */
typedef struct
{
  PienaSpot at, size;
  double level;
  gboolean collides;
} PienaFootprint;

struct _PienaToolContext
{
  PienaEditor *editor;
  PienaHistory *history;
  PienaMap *map;
  PienaScene *scene;
  const PienaTool *tool;
  PienaToolOptions options;
  guint32 seed; /* new after each step */

  PienaPointer pointer, first_pointer;
  gboolean pressed; /* FALSE while hovering */
  PienaPlan plan;
  PienaAim aim, first_aim;
  GArray *path;    /* PienaSpot: what the shape or the ink is to follow now */
  GArray *corners; /* PienaSpot: those of a polygon that are clicked already */
  gboolean has_end;
  PienaSpot end;  /* of the last stroke */
  gpointer state; /* the gesture's own while it is pressed; see its `clear` */

  PienaCells *marked; /* the cells that the gesture has covered */
  GArray *footprints; /* PienaFootprint */
  guint made;         /* the object to select once the step is done, or 0 */
  char *notice;       /* shown in place of the tool's hint */
};

/* `begin` is needed; the others may be NULL. */
struct _PienaGesture
{
  void (*begin) (PienaToolContext *context);

  /* After a drag has changed the aim or the modifiers. */
  void (*update) (PienaToolContext *context);

  /* FALSE takes the edits back, and the ink does not finish. */
  gboolean (*end) (PienaToolContext *context);

  /* Draws over the map, in its pixels. */
  void (*draw) (PienaToolContext *context, cairo_t *cr, double zoom);
  GDestroyNotify clear;
  gboolean is_fine; /* updates at every movement */
};

/* `prepare` is needed; the others may be NULL. */
struct _PienaInk
{
  /* Fills in the plan, or says why the tool cannot be used. It changes nothing else. */
  gboolean (*prepare) (PienaToolContext *context, GError **error);
  void (*apply) (PienaToolContext *context, const PienaCells *region);

  /* After the step is committed. */
  void (*finish) (PienaToolContext *context);
};

/* Fills in a context for the editor's map, without a tool. */
void piena_tool_context_init (PienaToolContext *context, PienaEditor *editor, PienaScene *scene);

/* Frees what the context owns. */
void piena_tool_context_clear (PienaToolContext *context);

/* Makes a new plan and aims by it. If the ink refuses, the notice says why. */
gboolean piena_tool_context_prepare (PienaToolContext *context);

/* Works out where the pointer aims, by the plan. TRUE if that has changed. */
gboolean piena_tool_context_aim (PienaToolContext *context);

/* The spot that shows at @point on the storey at @level, which follows the hills. */
PienaSpot piena_tool_context_pick_spot (PienaToolContext *context, PienaPoint point, double level);

/* The map pixel that @spot stands for, if the plan is `on_pixels`. */
PienaPoint piena_tool_context_get_pixel (const PienaToolContext *context, PienaSpot spot);

/* The level of the floor at @cell, on the storey that the plan works on. */
double piena_tool_context_get_floor (const PienaToolContext *context, PienaCell cell);

/* Forgets the cells and footprints that the gesture has marked, and the notice. */
void piena_tool_context_unmark (PienaToolContext *context);

/* Takes back the gesture's edits, and forgets what it has marked. */
void piena_tool_context_rewind (PienaToolContext *context);

/* Takes @notice, to show in place of the tool's hint. It may be NULL. */
void piena_tool_context_set_notice (PienaToolContext *context, char *notice);

/* Replaces the path that the shape or the ink is to follow. */
void piena_tool_context_set_path (PienaToolContext *context, const PienaSpot *spots, guint n_spots);

/* Gives the ink those cells of the path's shape that are not marked yet, and marks them. */
void piena_tool_context_apply (PienaToolContext *context);

/* Draws the selection and what is marked, in map pixels. */
void piena_tool_context_draw (PienaToolContext *context, cairo_t *cr, PienaRect visible, double zoom);

/* A cell of the path; -1 is the last. */
PienaCell piena_tool_context_get_cell (const PienaToolContext *context, int position);

/* The PienaCells along the path. Free the array. */
GArray *piena_tool_context_trace (const PienaToolContext *context);

/* For `prepare`: aims at @layer, which may be NULL, unless it is locked or hidden. */
gboolean piena_tool_context_use_layer (PienaToolContext *context, PienaLayer *layer, GError **error);

/* For `apply`: the plan's layer, which is added if the map has none. A preview adds none, and gets NULL. */
PienaLayer *piena_tool_context_ensure_layer (PienaToolContext *context);

/* For inks that go cell by cell: FALSE, with a notice, if @region is too large for them. */
gboolean piena_tool_context_check_size (PienaToolContext *context, const PienaCells *region);

/* The ids of the objects under the pointer that can be changed, as guint, front first. Free the array. */
GArray *piena_tool_context_pick_objects (PienaToolContext *context, gboolean figures);

/* The type of the current layer; a group if there is none. */
PienaLayerType piena_tool_context_get_layer_type (PienaToolContext *context);

/* The height of @element in levels, measured from its picture if it states none; 0 for NULL. */
double piena_tool_context_get_height (PienaToolContext *context, const PienaElement *element);

/* Whether the user holds @modifier. */
static inline gboolean
piena_tool_context_holds (const PienaToolContext *context, PienaModifiers modifier)
{
  return (context->pointer.modifiers & modifier) != 0;
}
