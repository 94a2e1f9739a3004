/* What the parts of a document know of each other. Only src/document includes this. */
#pragma once

#include "document/document.h"
#include "document/draft.h"
#include "document/sources.h"

struct _PienaDocument
{
  GObject parent_instance;
  PienaMap *map;
  PienaHistory *history;
  PienaArt *art;
  GPtrArray *warnings;
  char *title;
  gboolean modified, guarded;

  GFile *file;
  const PienaFormat *format;
  char *version; /* of the file, when it was read or saved */
  PienaSources *sources;
  GFile *starter_copy;
  guint64 saved_state;
  gboolean unsaved; /* no state of the history is in a file: it was recovered */
  gboolean removed;
  GQueue saves; /* GTasks; the first is running */

  PienaDraft *draft;
  guint draft_timer;
  gboolean drafting, draft_stale, draft_failed;
  guint draft_delay; /* milliseconds */
  guint draft_waits;

  GHashTable *monitors; /* by GFile */
  guint look_timer;
  gboolean looking;
  char *reported; /* names the outside change that was last told */
};

/* What a worker has read, to make a document of. */
typedef struct
{
  GFile *file;
  PienaProgress *progress;
  PienaDraft *draft; /* to read in place of the file, or NULL */
  char *title;       /* of an untitled one */
  PienaMap *map;
  PienaArt *art;
  GPtrArray *warnings;
  const PienaFormat *format;
  char *version;
  PienaSources *sources;
} PienaOpening;

void piena_document_set_file (PienaDocument *self, GFile *file);

/* After anything that may change what is unsaved, or which files it uses. */
void piena_document_update (PienaDocument *self);

void piena_document_update_draft (PienaDocument *self);
void piena_document_drop_draft (PienaDocument *self);
void piena_document_update_watch (PienaDocument *self);

/* For any thread. A draft that is being written or has been dropped is safe to drop or write. */
PienaDraft *piena_draft_new (void);
gboolean piena_draft_write (PienaDraft *self, const PienaOpening *contents, GError **error);
gboolean piena_draft_read (PienaDraft *self, PienaOpening *contents, GError **error);

PienaOpening *piena_opening_new (GFile *file, PienaProgress *progress);
void piena_opening_free (PienaOpening *opening);
