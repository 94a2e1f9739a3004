/* What the parts of a document know of each other. Only src/document includes this. */
#pragma once

#include "document/document.h"
#include "formats/atlas/repack.h"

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

  GPtrArray *peers;  /* the documents that it shares palettes with, and itself; or NULL */
  GPtrArray *shares; /* what document-share.c knows of each shared palette, or NULL */
  gboolean is_sharing;

  GHashTable *monitors; /* by GFile */
  guint look_timer;
  gboolean looking;
  char *reported;          /* names the outside change that was last told */
  guint watched_revisions; /* the sum of the palettes' revisions when their atlases were last looked for */
  gboolean has_atlases, has_repacked;
};

/* Returns a document of @contents, whose map it takes. It references @art, and @draft if the contents were
 * recovered from that. */
PienaDocument *piena_document_new_from_contents (PienaContents *contents, PienaArt *art, PienaDraft *draft);

/* Records that the document belongs to @file, which has that @format. */
void piena_document_set_file (PienaDocument *self, GFile *file, const PienaFormat *format);

/* Records that the document's file holds that @state of the history. */
void piena_document_mark_saved (PienaDocument *self, guint64 state);

/* Brings "modified", the draft and the watches up to date. Call it after anything that may change what is
 * unsaved, or which files the map uses. */
void piena_document_update (PienaDocument *self);

/* Tells the document's peers what has happened to its shared palettes. */
void piena_document_update_shares (PienaDocument *self);

/* Whether a shared palette of the document differs from its file although no peer is modified. Edits of one
 * element in two documents can leave something behind when both are undone. */
gboolean piena_document_has_orphaned_edits (PienaDocument *self);

/* Takes the document's unsaved edits of shared palettes out of its peers. The next update joins them anew. */
void piena_document_withdraw_shares (PienaDocument *self);

/* Schedules a draft if the document is modified, and else removes its draft. */
void piena_document_update_draft (PienaDocument *self);

/* Removes the document's draft, and cancels the next one. */
void piena_document_drop_draft (PienaDocument *self);

/* Starts watching those of a guarded document's files that are not watched yet. */
void piena_document_update_watch (PienaDocument *self);

/* Returns a table of the atlas definitions that the document's elements come from, none of them read yet. */
PienaAtlasTable *piena_document_list_atlases (PienaDocument *self);

/* Has the document's elements follow the definitions in @atlases. This is no edit, and leaves no step to
 * undo.
 * @warnings gets sentences on frames that are gone. */
void piena_document_follow_atlases (PienaDocument *self, PienaAtlasTable *atlases, GPtrArray *warnings);
