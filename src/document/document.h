/* An open map: its history, its art, and the file that it belongs to.
 *
 * Properties, all read-only and notified: "title", "file", "modified". The map, history and art stay the same
 * for the document's life; reverting or reloading makes a new document.
 *
 * A guarded document has two signals:
 *
 *   void changed_outside (PienaDocument *document, PienaOutside what, const char *detail)
 *   void drafted (PienaDocument *document, const GError *error)    NULL if all is well again */
#pragma once

#include "edit/history/history.h"
#include "formats/format.h"
#include "render/art/art.h"

#define PIENA_TYPE_DOCUMENT (piena_document_get_type ())
G_DECLARE_FINAL_TYPE (PienaDocument, piena_document, PIENA, DOCUMENT, GObject)

/* Untitled and unmodified. References @map. */
PienaDocument *piena_document_new (PienaMap *map);

/* A map with the layers Ground and a depth-sorted Things, and the starter art if asked for. */
PienaMap *piena_map_new_ready (const PienaGrid *grid, gboolean starter_art, GError **error);

/* Reads the map and its pictures in a worker. */
void piena_document_open_async (GFile *file, PienaProgress *progress, GAsyncReadyCallback callback,
                                gpointer data);
PienaDocument *piena_document_open_finish (GAsyncResult *result, GError **error);

/* The same for an untitled copy of the sample. */
void piena_document_open_sample_async (PienaProgress *progress, GAsyncReadyCallback callback, gpointer data);

/* Writes a snapshot, and the shared palettes that were edited, in a worker; editing may go on. @file is NULL
 * for the document's own, and else becomes that. Without the flag that allows it, it writes nothing and fails
 * with G_IO_ERROR_WRONG_ETAG if the file was changed outside, or with G_IO_ERROR_PARTIAL_INPUT, and a
 * message that lists them, if the format cannot show some things. */
typedef enum
{
  PIENA_SAVE_OVERWRITE = 1 << 0,
  PIENA_SAVE_LOSSY = 1 << 1,
} PienaSaveFlags;

void piena_document_save_async (PienaDocument *self, GFile *file, PienaSaveFlags flags,
                                PienaProgress *progress, GAsyncReadyCallback callback, gpointer data);
gboolean piena_document_save_finish (PienaDocument *self, GAsyncResult *result, GError **error);

typedef enum
{
  PIENA_OUTSIDE_NONE,    /* all is as it was read or saved, or is so again */
  PIENA_OUTSIDE_MAP,     /* the file was changed */
  PIENA_OUTSIDE_REMOVED, /* the file is gone, which makes the document modified */
  PIENA_OUTSIDE_PALETTE, /* a shared palette was changed and cannot be taken over; the detail says why */
} PienaOutside;

/* From now on it keeps a draft of unsaved work (draft.h) and watches its files. A shared palette that is not
 * edited here follows its file, so that what one map saves reaches the others. */
void piena_document_guard (PienaDocument *self);

/* Looks for outside changes soon: not every file system reports them. */
void piena_document_look_outside (PienaDocument *self);

/* Says that @palette was just given the contents of its source, so that saving need not write that. */
void piena_document_note_palette_read (PienaDocument *self, PienaPalette *palette);

/* The user is done with it, saved or not: stops watching, and removes its draft. */
void piena_document_close (PienaDocument *self);

PienaMap *piena_document_get_map (PienaDocument *self);
PienaHistory *piena_document_get_history (PienaDocument *self);
PienaArt *piena_document_get_art (PienaDocument *self);

/* NULL while it is untitled. */
GFile *piena_document_get_file (PienaDocument *self);
const char *piena_document_get_title (PienaDocument *self);
gboolean piena_document_is_modified (PienaDocument *self);

/* The sentences that reading it gave; never NULL. */
const GPtrArray *piena_document_get_warnings (PienaDocument *self);
