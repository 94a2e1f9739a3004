/* Which picture the objects of a class get when the class is placed. */
#pragma once

#include "edit/editor/editor.h"

/* The tile of an element that gives its objects the class @name: a chosen one if it does, or else the map's
 * first. 0 if there is none. */
PienaTile piena_editor_find_class_look (PienaEditor *editor, const char *name);
