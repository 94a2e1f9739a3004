/* What a change holds. Only src/project/change includes this. */
#pragma once

#include "project/change/change.h"

typedef struct
{
  GFile *file; /* NULL for all */
  PienaMapEditFunc func;
  gpointer data;
  GDestroyNotify free_data;
  gboolean is_inherited; /* prefabs get it too, so it makes no overrides in their instances */
} PienaMapEdit;

/* New contents for a file, or a new place. */
typedef struct
{
  GFile *file;
  GBytes *bytes;
  GFile *destination;
} PienaFileRequest;

struct _PienaProjectChange
{
  PienaProject *project;
  char *label, *note, *merge_key;
  PienaDefinitions *base; /* the project's when the change was made */
  PienaDefinitions *definitions;
  GArray *edits;            /* PienaMapEdit */
  GArray *contents, *moves; /* PienaFileRequest */
  PienaDocument *adopted;   /* or NULL */
  guint64 adopted_state;    /* of its history, after the step */
};
