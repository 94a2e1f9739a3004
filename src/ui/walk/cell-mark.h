/* The marks that overlays put on cells. Each has a sign as well as a colour, so that it can be read without
 * colour vision. Sizes are in the pixels of the surface that is drawn on. */
#pragma once

#include "model/map.h"

#include <cairo.h>

typedef enum
{
  PIENA_CELL_SIGN_NONE,
  PIENA_CELL_SIGN_CROSS,
  PIENA_CELL_SIGN_DOT,
  PIENA_CELL_SIGN_ARROW,
  PIENA_CELL_SIGN_RING,
  PIENA_CELL_SIGN_SQUARE,
  PIENA_CELL_SIGN_TEXT,
} PienaCellSign;

typedef struct
{
  guint32 colour; /* with the alpha of its tint */
  PienaCellSign sign;
  gboolean faint;
  char text[16];
} PienaCellMark;

/* Returns the mark for a walk value. A @faint one is for what the elements give, beside what was painted;
 * faint ground is ground that something blocks. */
PienaCellMark piena_cell_mark_for_walk (PienaWalk walk, gboolean faint);

/* Returns the mark for a kind of cell, such as "grass": a colour and its first letters. */
PienaCellMark piena_cell_mark_for_kind (const char *kind);

/* Returns the mark for the walkable region with this number; 1 is the largest. */
PienaCellMark piena_cell_mark_for_region (guint region);

/* Draws @mark on a cell of @width by @height whose centre is the origin of @cr. */
void piena_cell_mark_draw (const PienaCellMark *mark, cairo_t *cr, double width, double height);
