/* Rewrites, moves, makes and removes several files, all or none. Staging does all that is slow or likely to
 * fail, in any thread, and changes no file. Committing then only renames. */
#pragma once

#include "formats/files.h"
#include "model/progress.h"

/* What becomes of one file. It owns its members. */
typedef struct
{
  GFile *from, *to;       /* equal unless it moves */
  GBytes *before, *after; /* NULL where there is no file */
  GPtrArray *new_folders; /* the GFiles that were made for it, outermost first */
  GPtrArray *old_folders; /* those to remove afterwards if they are empty, or NULL */

  /* While it is staged. */
  PienaOutput *output;
  char *version;
} PienaRewrite;

/* Of PienaRewrite, which it owns. */
typedef GPtrArray PienaRewrites;

/* Makes a rewrite that references all four. */
PienaRewrite *piena_rewrite_new (GFile *from, GFile *to, GBytes *before, GBytes *after);

/* Frees @rewrite. If it is staged, that leaves no trace. */
void piena_rewrite_free (PienaRewrite *rewrite);

/* Returns the checksum (document/file-version.h) of the contents before, or NULL if there was no file. Free
 * it. */
char *piena_rewrite_dup_checksum (const PienaRewrite *rewrite);

/* Makes an empty list. */
PienaRewrites *piena_rewrites_new (void);

/* Returns a new list that takes back what @rewrites did, and removes the folders that were made for them. */
PienaRewrites *piena_rewrites_reverse (const PienaRewrites *rewrites);

/* Returns the rewrite that starts from @file, which may be NULL. Unowned; NULL if there is none. */
PienaRewrite *piena_rewrites_find (const PienaRewrites *rewrites, GFile *file);

/* Gives the contents of @file in *@bytes, or NULL if there is no such file. */
gboolean piena_read_file_if_any (GFile *file, GBytes **bytes, GError **error);

/* Sets @error to G_IO_ERROR_WRONG_ETAG, with a sentence that says that @file has changed. Returns FALSE. */
gboolean piena_fail_as_changed (GFile *file, GError **error);

/* Puts the new contents on the disk, beside their files. It fails with G_IO_ERROR_WRONG_ETAG if a file is not
 * as the rewrite expects it. */
gboolean piena_rewrites_stage (PienaRewrites *rewrites, PienaProgress *progress, GError **error);

/* Puts the staged files in place, unless one has changed since. After a failure it restores those that it had
 * replaced; the message names any for which even that failed. */
gboolean piena_rewrites_commit (PienaRewrites *rewrites, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaRewrite, piena_rewrite_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaRewrites, g_ptr_array_unref)
