/* The rules that make a chunk of the walk grid. Only walk.c includes this. */
#pragma once

#include "play/walk.h"

typedef struct _PienaDeriver PienaDeriver;

PienaDeriver *piena_deriver_new (void);
void piena_deriver_free (PienaDeriver *self);

/* Fills @cells for the chunk @area. FALSE, and fills nothing, if no tile, object or elevation lies there. */
gboolean piena_deriver_run (PienaDeriver *self, PienaMap *map, PienaArea area, PienaWalkCell *cells);

/* What a cell of @map is that holds nothing. */
PienaWalkCell piena_deriver_get_bare_cell (PienaMap *map);

const char *piena_deriver_get_kind_name (PienaDeriver *self, guint kind);
