/* A market stall as a prefab, and the edits of instances, for tests. */
#pragma once

#include "support/desk.h"

/* The ids of the stall's objects in its prefab. */
enum
{
  STALL_CRATE = 1, /* at (0, 0), with the property "price" of 5 */
  STALL_DOOR,      /* a crate called "door" at (1, 0) */
  STALL_LEVER,     /* a point at (1, 1), whose property "opens" names the door */
  STALL_MARKER,    /* a point called "back" at (0, 1) */
  STALL_TELEPORT,  /* a point at (1, 1) that leads to "back" */
};

/* A desk with grass from (16, 0) to (39, 16). */
Desk *stall_desk_new (PienaShape shape);

/* Builds the stall on 2×2 cells of road from (20, 4), makes it the prefab @file, and returns its instance. */
guint stall_make (Desk *desk, GFile *file);

/* Makes what is selected the prefab @file, and returns its instance. */
guint stall_make_of_selection (Desk *desk, GFile *file);

/* Places an instance of @file with the brush's stamp, and returns its id; 0 if it did not fit. */
guint stall_place (Desk *desk, GFile *file, int pie, int na);

/* The part of the instance @owner that has @key. Unowned; NULL if there is none. */
PienaObject *stall_find_part (PienaMap *map, guint owner, guint key);

/* Opens the prefab @file for editing, in a transaction. */
PienaHistory *stall_open (GFile *file);

/* Commits, saves and frees what stall_open() gave, and makes @desk follow unless that is NULL. */
void stall_save (PienaHistory *prefab, GFile *file, Desk *desk);

/* Gives the object @id a whole number as a property, in a step of its own or in the open one. */
void stall_set_number (PienaHistory *history, guint id, const char *name, gint64 number);

/* @map, saved as @name in the test's folder and read again. */
PienaMap *stall_reopen (PienaMap *map, const char *name);

/* All that @map shows and how it is derived, as text. Free it. */
char *stall_dup_contents (PienaMap *map);
