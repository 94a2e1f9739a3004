/* One map or shared palette in a plan: which edits are for it, and what they make of its file and of its open
 * map. */
#pragma once

#include "project/change/change-private.h"
#include "project/change/rewrites.h"
#include "project/loader.h"

/* An open map as the plan found it. */
typedef struct
{
  PienaDocument *document; /* NULL if the map is not open; a worker does not touch it */
  char *title;
  PienaMap *snapshot;
  guint64 state;
  const PienaFormat *format;
  char *checksum; /* of its file, if it has no unsaved work; else NULL */
  gboolean is_adopted;
} PienaOpenMap;

/* It owns its members. */
typedef struct
{
  GFile *file;        /* NULL for an untitled map */
  GFile *destination; /* or NULL */
  GArray *edits;      /* the positions, as guint, of the change's edits that name its file */
  gboolean is_palette;
  PienaGrid grid; /* of a map, once it has been read; for a palette, that of a map which uses it */
  PienaOpenMap open;

  /* The results. */
  PienaRewrite *rewrite; /* NULL if the file stays as it is */
  PienaMap *edited;      /* what the open map becomes, or NULL if it stays as it is */
  char *summary;         /* of what changes, or NULL if nothing of its own does */
  GPtrArray *palettes;   /* the GFiles of the map's shared palettes */
  GPtrArray *warnings;
  GError *error;
} PienaChangeTarget;

/* Makes a target for @file, which it references and which may be NULL. */
PienaChangeTarget *piena_change_target_new (GFile *file);

/* Frees @self, in the main thread. */
void piena_change_target_free (PienaChangeTarget *self);

/* Notes that the target is open as @document, and takes a snapshot. For the main thread. */
void piena_change_target_set_document (PienaChangeTarget *self, PienaDocument *document, gboolean is_adopted);

/* Fills in the results, in any thread. A file that cannot be read is an error if the change names it, and
 * else a warning. */
void piena_change_target_run (PienaChangeTarget *self, const PienaProjectChange *change, PienaLoader *loader);
