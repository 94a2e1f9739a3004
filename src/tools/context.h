/* What the parts of a tool work with. Only src/tools includes this.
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
  PienaMix *mix;     /* these two are owned, and may be NULL */
  PienaMap *stamp;
  PienaArea stamp_area;
  const char *class_name; /* of the objects that it makes */
  int size;               /* of the brush */
  PienaSpot bias;         /* added to the pointer's spot before it is snapped to a cell's top vertex */
  gboolean free;          /* not snapped */
  gboolean confined;      /* keeps to the selected cells, if there are any */
  gboolean touches;       /* aims at the object under the pointer too */
  gboolean stacks;        /* aims at that object's top */
  gboolean lifts;         /* changes the elevation, so a drag stays at the level where it began */
  gboolean whole;         /* a stroke is made anew at each step, from cells that share edges */
} PienaPlan;

/* Where the pointer is, as the plan sees it. */
typedef struct
{
  PienaSpot at;
  double level;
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
  void (*begin) (PienaToolContext *work);

  /* After a drag has changed the aim or the modifiers. */
  void (*update) (PienaToolContext *work);

  /* FALSE takes the edits back, and the ink does not finish. */
  gboolean (*end) (PienaToolContext *work);

  /* Draws over the map, in its pixels. */
  void (*draw) (PienaToolContext *work, cairo_t *cr, double zoom);
  GDestroyNotify clear;
  gboolean is_fine; /* updates at every movement */
};

/* `prepare` is needed; the others may be NULL. */
struct _PienaInk
{
  /* Fills in the plan, or says why the tool cannot be used. It changes nothing else. */
  gboolean (*prepare) (PienaToolContext *work, GError **error);
  void (*apply) (PienaToolContext *work, const PienaCells *region);

  /* After the step is committed. */
  void (*finish) (PienaToolContext *work);
};

void piena_tool_context_init (PienaToolContext *work, PienaEditor *editor, PienaScene *scene);
void piena_tool_context_clear (PienaToolContext *work);

/* Makes a new plan and aims by it. If the ink refuses, the notice says why. */
gboolean piena_tool_context_prepare (PienaToolContext *work);

/* TRUE if the aim has changed. */
gboolean piena_tool_context_aim (PienaToolContext *work);

/* Forgets what is marked; the second takes back the gesture's edits too. */
void piena_tool_context_unmark (PienaToolContext *work);
void piena_tool_context_rewind (PienaToolContext *work);

/* Takes @notice, which may be NULL. */
void piena_tool_context_set_notice (PienaToolContext *work, char *notice);

void piena_tool_context_set_path (PienaToolContext *work, const PienaSpot *spots, guint n_spots);

/* Gives the ink those cells of the path's shape that are not marked yet, and marks them. */
void piena_tool_context_apply (PienaToolContext *work);

/* Draws the selection and what is marked, in map pixels. */
void piena_tool_context_draw (PienaToolContext *work, cairo_t *cr, PienaRect visible, double zoom);

/* A cell of the path; -1 is the last. */
PienaCell piena_tool_context_get_cell (const PienaToolContext *work, int position);

/* The PienaCells along the path. Free the array. */
GArray *piena_tool_context_trace (const PienaToolContext *work);

/* For `prepare`: aims at @layer, which may be NULL, unless it is locked or hidden. */
gboolean piena_tool_context_use_layer (PienaToolContext *work, PienaLayer *layer, GError **error);

/* For `apply`: the plan's layer, which is added if the map has none. A preview adds none, and gets NULL. */
PienaLayer *piena_tool_context_ensure_layer (PienaToolContext *work);

/* For inks that go cell by cell: FALSE, with a notice, if @region is too large for them. */
gboolean piena_tool_context_check_size (PienaToolContext *work, const PienaCells *region);

/* The ids of the objects under the pointer that can be changed, as guint, front first. Free the array. */
GArray *piena_tool_context_pick_objects (PienaToolContext *work, gboolean figures);

/* The type of the current layer; a group if there is none. */
PienaLayerType piena_tool_context_get_layer_type (PienaToolContext *work);

/* In levels; 0 for NULL. */
double piena_tool_context_get_height (PienaToolContext *work, const PienaElement *element);

static inline gboolean
piena_tool_context_holds (const PienaToolContext *work, PienaModifiers modifier)
{
  return (work->pointer.modifiers & modifier) != 0;
}
