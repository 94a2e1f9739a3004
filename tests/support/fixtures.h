/* Small maps and files for tests. */
#pragma once

#include "model/map.h"

/* 64×32 cells, an empty palette "a", and the layers "Ground" (id 1) and a depth-sorted "Things" (id 2). */
PienaMap *fixture_map_new (PienaShape shape, int width, int height);

/* Adds an element without a picture to palette "a". With a height it cannot be passed. */
PienaTile fixture_add_element (PienaMap *map, int n_pie, int n_na, double height);

/* Adds an object to "Things" and returns its id. */
guint fixture_add_object (PienaMap *map, PienaTile tile, double pie, double na);

/* @name in a folder of the test's own; needs fixture_init(). Folders on the way are made, and the file too if
 * there are @contents. */
GFile *fixture_file (const char *name, const char *contents);

/* g_test_init(), with a home folder that is removed when the program ends. */
void fixture_init (int *argc, char ***argv);
