/* Merges two edited versions of a map, prefab, palette or project. docs/merging.md says what comes of it. */
#pragma once

#include "merge/three-way.h"

typedef struct
{
  guint64 cells;
  guint fields;
  guint elements; /* that both sides added to a palette's file under one id; its maps must say which they mean
                   */
} PienaMergeCounts;

/* Returns the merge of the three @versions, by PienaMergeSide, in the format of ours, and sets @left to the
 * conflicts that it has added to it. The base is empty if both sides made the file. `io->file` is the file's
 * real name. It fails if a version cannot be read. */
GBytes *piena_merge_files (GBytes *const *versions, const PienaIo *io, PienaMergeCounts *left,
                           GError **error);
