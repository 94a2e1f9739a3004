/* What an editing tool is. Most are put together from three parts: a gesture turns the pointer's movement
 * into a path, a shape turns the path into cells, and an ink does something to them. A new tool is a file
 * with one PienaTool, and a line in tool-list.c; the toolbar, the menu and the tests find it there. */
#pragma once

#include "edit/cells/terrain.h"
#include "edit/editor/editor.h"
#include "render/scene.h"

#define PIENA_MAX_BRUSH_SIZE 64

typedef enum
{
  PIENA_MOD_SHIFT = 1 << 0,
  PIENA_MOD_CTRL = 1 << 1,
  PIENA_MOD_ALT = 1 << 2,
} PienaModifiers;

typedef enum
{
  PIENA_BUTTON_NONE,
  PIENA_BUTTON_PRIMARY,
  PIENA_BUTTON_SECONDARY,
} PienaButton;

typedef struct
{
  PienaPoint point;
  PienaButton button; /* that is pressed, held or released */
  int clicks;         /* 2 for a double click */
  PienaModifiers modifiers;
  double zoom; /* screen pixels a map pixel, for handles and thresholds */
} PienaPointer;

/* Shared by all tools. */
typedef struct
{
  int size;            /* of the brush, in cells across */
  int spread;          /* the same, for scattering */
  double density;      /* the share of cells that scattering tries */
  gboolean random;     /* chooses among the chosen elements, or the variants of a single one */
  gboolean hollow;     /* draws only the outline of a shape */
  gboolean join;       /* shapes paint the terrain in place of the elements */
  gboolean stack;      /* places things on top of the object under the pointer */
  gboolean attach;     /* makes a hotspot the child of the building that it is drawn at */
  gboolean all_layers; /* selected and captured cells stand for every layer */
  int tolerance;       /* by which the wand lets a painting's colours differ, from 0 to 100 */
  PienaWalk walk;
  PienaTerrainChoice terrain;
  const char *class_name; /* that the class tool places: from g_intern_string(), or NULL */
  PienaBuilding building; /* the walls, floor and roof to build with; each may be 0, for the usual one */
} PienaToolOptions;

#define PIENA_TOOL_OPTIONS_INIT                                                                              \
  {                                                                                                          \
    .size = 1, .spread = 5, .density = 0.25, .attach = TRUE, .tolerance = 12, .walk = PIENA_WALK_BLOCKED     \
  }

/* What the building tools use in @map: the choices of @options, and the usual ones where those are 0 or no
 * longer exist. */
PienaBuilding piena_tool_options_get_style (const PienaToolOptions *options, PienaMap *map);

/* The wall set that the wall tool lays: that of the chosen wall, or else the one for rooms. 0 if the chosen
 * element stands up and is in no set, or the map has none. */
PienaTile piena_wall_tool_get_set (PienaEditor *editor, const PienaToolOptions *options);

/* Which of them a tool heeds. */
typedef enum
{
  PIENA_OPTION_SIZE = 1 << 0,
  PIENA_OPTION_SPREAD = 1 << 1, /* and the density */
  PIENA_OPTION_RANDOM = 1 << 2,
  PIENA_OPTION_HOLLOW = 1 << 3,
  PIENA_OPTION_JOIN = 1 << 4,
  PIENA_OPTION_STACK = 1 << 5,
  PIENA_OPTION_ATTACH = 1 << 6,
  PIENA_OPTION_ALL_LAYERS = 1 << 7,
  PIENA_OPTION_WALK = 1 << 8, /* on a walk layer */
  PIENA_OPTION_TERRAIN = 1 << 9,
  PIENA_OPTION_ELEMENTS = 1 << 10, /* the editor's chosen elements, which can be flipped */
  PIENA_OPTION_WALLS = 1 << 11,
  PIENA_OPTION_FLOOR = 1 << 12,
  PIENA_OPTION_ROOF = 1 << 13,      /* and its shape */
  PIENA_OPTION_PIECES = 1 << 14,    /* the chosen element, if it is a door or a window */
  PIENA_OPTION_TOLERANCE = 1 << 15, /* where the tool looks at a painting */
} PienaOptionFlags;

typedef struct _PienaToolContext PienaToolContext;
typedef struct _PienaGesture PienaGesture;
typedef struct _PienaInk PienaInk;

/* Adds the cells that the context's path stands for to @region. */
typedef void (*PienaShapeFunc) (PienaToolContext *context, PienaCells *region);

typedef struct
{
  const char *id;
  const char *label, *hint; /* marked with N_() */
  const char *icon;
  const char *shortcut; /* such as "<Shift>w", or NULL */
  PienaOptionFlags options;
  gboolean has_menu; /* the secondary button opens the context menu, and does not pick */
  const PienaGesture *gesture;
  PienaShapeFunc shape; /* NULL if the ink follows the path itself */
  const PienaInk *ink;
} PienaTool;

/* Tools that belong together. Those of a group with a label share one button on the toolbar. */
typedef struct
{
  const char *section;           /* of the Tools menu; NULL for tools that a panel offers instead */
  const char *label;             /* marked with N_(), or NULL */
  const PienaTool *const *tools; /* ends with NULL */
} PienaToolGroup;

/* The group of tools at @position; NULL past the last. */
const PienaToolGroup *piena_tool_group_get_nth (guint position);

/* The tool at @position among those of all groups; NULL past the last. */
const PienaTool *piena_tool_get_nth (guint position);

/* The tool with that id, or NULL. */
const PienaTool *piena_tool_find (const char *id);
