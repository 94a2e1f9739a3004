/* A project's maps as cards on a plane, with their teleports as arrows between them. Lengths are the pixels
 * of the overview at 100 %. */
#pragma once

#include "project/project.h"

#include <gtk/gtk.h>

#define PIENA_CARD_WIDTH 192
#define PIENA_CARD_HEIGHT 132
#define PIENA_CARD_STEP_X 264 /* from one card to the next */
#define PIENA_CARD_STEP_Y 190

typedef struct
{
  PienaProjectMap *map;
  graphene_rect_t box;
  GPtrArray *lost;    /* the names of the missing maps that its teleports lead to */
  GPtrArray *outside; /* those of the maps outside the project that they lead to */
  guint n_broken;     /* of its teleports, wherever they lead */
} PienaMapCard;

/* All the teleports between two maps. Index 0 is for those that lead to the first card, 1 to the second. */
typedef struct
{
  guint cards[2];
  gboolean leads[2];  /* there are such teleports */
  gboolean broken[2]; /* the target of one of them is missing */
} PienaMapArrow;

typedef struct
{
  GArray *cards;  /* PienaMapCard */
  GArray *arrows; /* PienaMapArrow */
  graphene_rect_t bounds;
  guint n_unread; /* maps whose teleports are not known yet */
} PienaMapGraph;

/* Lays out the maps of @project as far as they have been read. With NULL the graph is empty. */
PienaMapGraph *piena_map_graph_new (PienaProject *project);

/* Frees @self. */
void piena_map_graph_free (PienaMapGraph *self);

/* Returns the card with that number. */
const PienaMapCard *piena_map_graph_get_card (const PienaMapGraph *self, guint number);

/* Returns the number of the card at @point, or -1. */
int piena_map_graph_pick (const PienaMapGraph *self, graphene_point_t point);

/* Returns the number of the card of @map, or -1. */
int piena_map_graph_find (const PienaMapGraph *self, PienaProjectMap *map);

/* Returns the number of the nearest card in the direction (@dx, @dy) from card @from, or @from if there is
 * none. */
int piena_map_graph_step (const PienaMapGraph *self, int from, int dx, int dy);

/* Returns sentences on the teleports to and from a card, or on the whole graph if @number is -1. Free it. */
char *piena_map_graph_describe (const PienaMapGraph *self, int number);
