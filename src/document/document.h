/* An open map: its history, its art, and the file that it belongs to. The map, the history and the art stay
 * the same objects for the document's life.
 *
 * Its properties are read-only, and notify when they change: "title", "file" and "modified".
 *
 *   void project_changed (PienaDocument *document)    see project/project.h
 *   void closed (PienaDocument *document)
 *
 * A guarded document has two more signals:
 *
 *   void changed_outside (PienaDocument *document, PienaOutside what, const char *detail)
 *   void drafted (PienaDocument *document, const GError *error)    NULL if all is well again */
#pragma once

#include "document/draft.h"
#include "edit/history/history.h"
#include "formats/format.h"
#include "render/art/art.h"

#define PIENA_TYPE_DOCUMENT (piena_document_get_type ())
G_DECLARE_FINAL_TYPE (PienaDocument, piena_document, PIENA, DOCUMENT, GObject)

/* Returns an untitled, unmodified document, which references @map. */
PienaDocument *piena_document_new (PienaMap *map);

/* Returns a map to begin with: it has the layers Ground and a depth-sorted Things, and the starter art if
 * that is asked for. */
PienaMap *piena_map_new_ready (const PienaGrid *grid, gboolean starter_art, GError **error);

/* Reads the map in @file, and its pictures, in a worker. End it with piena_document_open_finish(). */
void piena_document_open_async (GFile *file, PienaProgress *progress, GAsyncReadyCallback callback,
                                gpointer data);

/* Reads an abandoned draft in a worker. piena_document_open_finish() then gives a modified document, which
 * keeps the draft until it is saved or closed. */
void piena_draft_recover_async (PienaDraft *draft, PienaProgress *progress, GAsyncReadyCallback callback,
                                gpointer data);

/* Returns the document that was opened or recovered, or NULL with @error set. */
PienaDocument *piena_document_open_finish (GAsyncResult *result, GError **error);

/* Reads the document's file again, in a worker. Nothing changes until piena_document_reload_finish(), so the
 * callback may drop the result. */
void piena_document_reload_async (PienaDocument *self, PienaProgress *progress, GAsyncReadyCallback callback,
                                  gpointer data);

/* Makes the map equal to the file that was read, as one undo step; the document is then unmodified. It fails
 * with G_IO_ERROR_BUSY, and changes nothing, if the map was being edited or saved meanwhile. */
gboolean piena_document_reload_finish (PienaDocument *self, GAsyncResult *result, GError **error);

typedef enum
{
  PIENA_SAVE_OVERWRITE = 1 << 0, /* even if a file was changed outside */
  PIENA_SAVE_LOSSY = 1 << 1,     /* even if the format cannot show some things */
} PienaSaveFlags;

/* Writes a snapshot of the map, and the shared palettes that were edited, in a worker; editing may go on.
 * @file is NULL for the document's own, and else becomes that. */
void piena_document_save_async (PienaDocument *self, GFile *file, PienaSaveFlags flags,
                                PienaProgress *progress, GAsyncReadyCallback callback, gpointer data);

/* Tells whether the save succeeded. Without the flag that allows it, nothing is written and the error is
 * G_IO_ERROR_WRONG_ETAG if a file was changed outside, or G_IO_ERROR_PARTIAL_INPUT, with a message that lists
 * them, if the format cannot show some things. What could not be read back is always refused. */
gboolean piena_document_save_finish (PienaDocument *self, GAsyncResult *result, GError **error);

typedef enum
{
  PIENA_OUTSIDE_NONE,    /* all is as it was read or saved, or is so again */
  PIENA_OUTSIDE_MAP,     /* the file's contents were changed */
  PIENA_OUTSIDE_REMOVED, /* the file is gone, which makes the document modified */
  PIENA_OUTSIDE_PALETTE, /* a shared palette cannot be taken over, or was renumbered, or an atlas has a fault;
                            the detail tells */
} PienaOutside;

/* Makes the document keep a draft of unsaved work (draft.h) and watch its files. A shared palette that is not
 * edited here follows its file, so that what one map saves reaches the others. */
void piena_document_guard (PienaDocument *self);

/* Makes a guarded document look for outside changes soon: not every file system reports them. */
void piena_document_look_outside (PienaDocument *self);

/* Says that @palette was just given the contents of its file, so that saving need not write that. */
void piena_document_note_palette_read (PienaDocument *self, PienaPalette *palette);

/* From now on, an edit of a shared palette here or in one of @documents shows at once in the others, and
 * saving any of them writes it. Undo takes back only a document's own edits, and so does closing it unsaved.
 * @documents is referenced, and holds this one and those others for which it is called too; NULL ends the
 * sharing. */
void piena_document_share_palettes (PienaDocument *self, GPtrArray *documents);

/* Lists unchanging copies of the shared palettes that have unsaved edits by this document, while it shares
 * them. They are unowned; free the array. */
GPtrArray *piena_document_list_edited_palettes (PienaDocument *self);

/* Says that the user is done with the document, saved or not: it stops watching, and removes its draft. */
void piena_document_close (PienaDocument *self);

/* Returns the document's map, unowned. */
PienaMap *piena_document_get_map (PienaDocument *self);

/* Returns the undo history of the document's map, unowned. */
PienaHistory *piena_document_get_history (PienaDocument *self);

/* Returns the cache of the document's pictures, unowned. */
PienaArt *piena_document_get_art (PienaDocument *self);

/* Returns the document's file, unowned, or NULL while it is untitled. */
GFile *piena_document_get_file (PienaDocument *self);

/* Returns the name to show for the document: its file's, or "Untitled". */
const char *piena_document_get_title (PienaDocument *self);

/* Whether the document holds work that is in no file. */
gboolean piena_document_is_modified (PienaDocument *self);

/* Returns the warnings, as sentences, that the last reading of the document's file gave; never NULL. */
const GPtrArray *piena_document_get_warnings (PienaDocument *self);
