/* Lets an open document keep step while the program itself rewrites or moves its files, as a change across a
 * project does. The document then does not take that for a change from outside. */
#pragma once

#include "document/document.h"

/* No state of a history is this one. */
#define PIENA_NO_STATE G_MAXUINT64

/* Whether a save or a transaction is under way, so that the document's files or its map may change at any
 * moment. */
gboolean piena_document_is_busy (PienaDocument *self);

/* Returns the state of the history that the document's file holds, or PIENA_NO_STATE. */
guint64 piena_document_get_saved_state (PienaDocument *self);

/* Returns the checksum (file-version.h) of the document's file when it was last read or saved, or NULL. */
const char *piena_document_get_checksum (PienaDocument *self);

/* Returns the format of the document's file, or NULL while it is untitled. */
const PienaFormat *piena_document_get_format (PienaDocument *self);

/* What a document was before its files were rewritten. */
typedef struct _PienaDocumentRewrite PienaDocumentRewrite;

/* Begins to follow a rewrite. Make the same change in the map next, and note each file. */
PienaDocumentRewrite *piena_document_begin_rewrite (PienaDocument *self);

/* Says that the document's file, which had that @checksum, has been rewritten as @file. */
void piena_document_rewrite_note_file (PienaDocumentRewrite *rewrite, const char *checksum, GFile *file);

/* Says that @file, which had that @checksum, has been rewritten. If it is one of the map's shared palettes,
 * that has been changed in the same way. */
void piena_document_rewrite_note_palette (PienaDocumentRewrite *rewrite, const char *checksum, GFile *file);

/* Says that the document's file holds @state of the history, which may be PIENA_NO_STATE. */
void piena_document_rewrite_note_state (PienaDocumentRewrite *rewrite, guint64 state);

/* Brings the document up to date, and frees @rewrite. Of documents that share palettes, end none before all
 * have been changed and told of the files. */
void piena_document_rewrite_end (PienaDocumentRewrite *rewrite);
