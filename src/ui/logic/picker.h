/* Choosing a cell or an object by a click on the canvas, in the page's map or in another one. */
#pragma once

#include "ui/shell/page.h"

/* What can be picked. The texts are untranslated. */
typedef struct
{
  const char *hint;    /* for the status bar */
  const char *refusal; /* said when a click hits nothing that can be picked */

  /* Whether a click may choose @object of @map. NULL if no object can be picked. */
  gboolean (*accepts) (PienaMap *map, const PienaObject *object);
  gboolean takes_cells;   /* a click that chooses no object chooses the cell */
  const char *class_name; /* that an object must have or extend, or NULL */
} PienaPickRule;

/* What was picked. Nothing in it is owned, and it lasts for one call. */
typedef struct
{
  PienaMap *map;
  GFile *file;               /* that of `map` if it is not the page's, else NULL */
  const PienaObject *object; /* NULL if it was a cell */
  PienaCell cell;
} PienaPickResult;

typedef void (*PienaPickResultFunc) (gpointer owner, const PienaPickResult *result);

/* Lets the next click on the canvas of @page choose something by @rule, which is copied. The canvas
 * shows the map in @file meanwhile, unless that is NULL. The object @excluded of the page's map cannot be
 * chosen; 0 excludes none. @func is called after picking has ended, unless it was cancelled or the GObject
 * @owner is gone. */
void piena_pick_on_map (PienaPage *page, GFile *file, const PienaPickRule *rule, guint excluded,
                        PienaPickResultFunc func, gpointer owner);
