/* A map with what a document knows of its files, as it passes between the document and a worker: when it is
 * opened or reloaded, and when a draft is written or read. */
#pragma once

#include "document/sources.h"
#include "formats/format.h"

/* It owns its members, except the format. */
typedef struct
{
  GFile *file; /* NULL for an untitled map */
  char *title;
  PienaMap *map;
  const PienaFormat *format;
  char *version; /* of the file */
  PienaSources *sources;
  gboolean is_merged;  /* the file has git's conflict markers, and the map is Piena's merge of its versions */
  GPtrArray *warnings; /* the sentences that reading gave */
} PienaContents;

/* Returns contents without a map, for @file, which may be NULL. */
PienaContents *piena_contents_new (GFile *file);

/* Frees @contents and all that it holds. */
void piena_contents_free (PienaContents *contents);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaContents, piena_contents_free)
