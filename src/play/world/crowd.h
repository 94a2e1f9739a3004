/* The characters that move by themselves: a map's NPCs, and any number of extras that wander. They pass
 * through each other. */
#pragma once

#include "play/index/object-index.h"
#include "play/world/walker.h"

#define PIENA_MAX_EXTRAS 10000

typedef struct
{
  PienaWalker walker;
  const PienaObject *object; /* the NPC that it is, or NULL for an extra */
  PienaTile tile;            /* what it looks like */
  PienaPoint offset;         /* of its layer: it shows this many map pixels from its feet */
  PienaBehavior behavior;
  gboolean held; /* it stops at the next cell, as when it is spoken to */

  PienaCell home;
  const PienaObject *line; /* its route, or NULL */
  int radius;
  float speed; /* cells a second */
  float rest;  /* seconds until it sets out again */
  GArray *route;
  guint waypoint;
} PienaCrowdMember;

typedef struct _PienaCrowd PienaCrowd;

/* Makes an empty crowd on the indexed map; @object_index must outlive it. The same @seed gives the same
 * walks. */
PienaCrowd *piena_crowd_new (const PienaObjectIndex *object_index, guint32 seed);

/* Frees the crowd and its members. */
void piena_crowd_free (PienaCrowd *self);

/* Adds the object @npc as a member that looks like @tile and behaves as its properties say. Add all NPCs
 * before any extra. */
void piena_crowd_add_npc (PienaCrowd *self, const PienaObject *npc, PienaTile tile);

/* Adds an extra that looks like @tile and wanders within @radius cells of @home. Returns FALSE, and adds
 * none, if that cell is blocked. */
gboolean piena_crowd_add_extra (PienaCrowd *self, PienaCell home, int radius, PienaTile tile);

/* Brings the number of extras to @count, by dropping the latest or by adding some at random cells of @area.
 * New ones take turns with the PienaTiles of @looks. There may be fewer if hardly any of @area can be
 * walked. */
void piena_crowd_set_extras (PienaCrowd *self, guint count, PienaArea area, const GArray *looks);

/* Counts the members that are not NPCs. */
guint piena_crowd_count_extras (const PienaCrowd *self);

/* The members, in the order in which they were added. Unowned. */
GArray *piena_crowd_get_members (PienaCrowd *self);

/* Moves every member on by @seconds. Returns FALSE if nobody moved. */
gboolean piena_crowd_advance (PienaCrowd *self, double seconds);

/* Counts the paths that the members have looked for so far. */
guint64 piena_crowd_count_searches (const PienaCrowd *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaCrowd, piena_crowd_free)
