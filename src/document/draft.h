/* A copy of unsaved work in the user's data folder. It is locked for as long as the program that holds it
 * runs, so one that nobody holds was left by a crash. */
#pragma once

#include "document/contents.h"

typedef struct _PienaDraft PienaDraft;

/* Returns a draft with a name of its own. Nothing is stored until it is written. */
PienaDraft *piena_draft_new (void);

/* Adds a reference to the draft. */
PienaDraft *piena_draft_ref (PienaDraft *self);

/* Drops a reference. The last one unlocks the draft, and leaves it on the disk. */
void piena_draft_unref (PienaDraft *self);

/* Returns the PienaDrafts that were left behind, newest first, which the caller now holds. Free the array;
 * those that were neither recovered nor discarded stay for another time. */
GPtrArray *piena_draft_list_abandoned (void);

/* Returns the title of the map in an abandoned draft. */
const char *piena_draft_get_title (PienaDraft *self);

/* Returns when an abandoned draft was last written. */
GDateTime *piena_draft_get_time (PienaDraft *self);

/* Returns the file that the map in an abandoned draft belongs to, or NULL for an untitled map. */
GFile *piena_draft_get_file (PienaDraft *self);

/* Stores @contents in the draft, unless that has been discarded. What could not be read back is refused, and
 * what was stored before stays. For any thread. */
gboolean piena_draft_write (PienaDraft *self, const PienaContents *contents, GError **error);

/* Fills @contents from an abandoned draft. For any thread. */
gboolean piena_draft_read (PienaDraft *self, PienaContents *contents, PienaProgress *progress,
                           GError **error);

/* Deletes the draft from the disk. That is safe while another thread writes it. */
void piena_draft_discard (PienaDraft *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaDraft, piena_draft_unref)
