/* What characters and animations have in common: numbered pictures that become the frames of one element. */
#pragma once

#include "import/pack/item.h"

#define PIENA_STANDING_WORDS " idle stand standing stance still 站 待 "
#define PIENA_WALKING_WORDS " walk walking move moving 走 "
#define PIENA_RUNNING_WORDS " run running 跑 "
#define PIENA_ACTION_WORDS                                                                                   \
  PIENA_STANDING_WORDS PIENA_WALKING_WORDS PIENA_RUNNING_WORDS                                               \
      " attack swing shoot cast hit hurt die death dead jump pickup talk sit fly swim crouch 攻 死 "

/* The position of the last word of the name of @item if it is a number, or else -1. */
int piena_series_find_number (const PienaPackItem *item);

/* Sorts the PienaPackItems @series by the numbers that their names end in. */
void piena_series_sort (GPtrArray *series);

/* Appends @item to the PienaFrames @frames of the element of @owner. */
void piena_series_add_frame (GArray *frames, PienaPackItem *item, PienaPackItem *owner);

/* Starts the element of @owner, named by the words of its name but those at the three positions, each of
 * which may be -1. If none are left, the folder or @pack_name names it. */
PienaElement *piena_series_start_element (PienaPackItem *owner, int a, int b, int c, const char *pack_name);
