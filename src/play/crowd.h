/* The characters that move by themselves: a map's NPCs, and any number of extras that wander. They pass
 * through each other. */
#pragma once

#include "play/logic.h"
#include "play/walker.h"

#define PIENA_MAX_EXTRAS 10000

typedef struct
{
  PienaWalker walker;
  const PienaObject *object; /* the NPC that it is, or NULL for an extra */
  PienaTile tile;            /* what it looks like */
  PienaBehavior behavior;
  gboolean held; /* it stops at the next cell, as when it is spoken to */

  PienaCell home;
  int radius;
  float speed; /* cells a second */
  float rest;  /* seconds until it sets out again */
  GArray *route;
  guint waypoint;
} PienaMember;

typedef struct _PienaCrowd PienaCrowd;

/* Empty. @logic must outlive it. The same @seed gives the same walks. */
PienaCrowd *piena_crowd_new (const PienaLogic *logic, guint32 seed);
void piena_crowd_free (PienaCrowd *self);

void piena_crowd_add_npc (PienaCrowd *self, const PienaObject *npc, PienaTile tile);

/* It keeps within @radius cells of @home. FALSE, and adds none, if that is blocked. */
gboolean piena_crowd_add_extra (PienaCrowd *self, PienaCell home, int radius, PienaTile tile);

/* Drops the latest extras, or adds some at random cells of @area, which take turns with the PienaTiles of
 * @looks. There may be fewer than @count if hardly any of it can be walked. */
void piena_crowd_set_extras (PienaCrowd *self, guint count, PienaArea area, const GArray *looks);
guint piena_crowd_count_extras (const PienaCrowd *self);

/* The PienaMembers, in the order that they were added. Add the NPCs first. */
GArray *piena_crowd_get_members (PienaCrowd *self);

/* FALSE if nobody moved. */
gboolean piena_crowd_advance (PienaCrowd *self, double seconds);

/* How many paths have been looked for. */
guint64 piena_crowd_count_searches (const PienaCrowd *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaCrowd, piena_crowd_free)
