/* A copy of unsaved work in the user's data folder. It is locked for as long as the program that holds it
 * runs, so one that nobody holds was left by a crash. */
#pragma once

#include "document/document.h"

typedef struct _PienaDraft PienaDraft;

PienaDraft *piena_draft_ref (PienaDraft *self);
void piena_draft_unref (PienaDraft *self);

/* The PienaDrafts that were left behind, newest first, which the caller now holds. Free the array; those that
 * were neither recovered nor discarded stay for another time. */
GPtrArray *piena_draft_list_abandoned (void);

const char *piena_draft_get_title (PienaDraft *self);
GDateTime *piena_draft_get_time (PienaDraft *self);

/* NULL for an untitled map. */
GFile *piena_draft_get_file (PienaDraft *self);

/* Gives a modified document, which keeps the draft until it is saved or closed. End it with
 * piena_document_open_finish(). */
void piena_draft_recover_async (PienaDraft *self, PienaProgress *progress, GAsyncReadyCallback callback,
                                gpointer data);

void piena_draft_discard (PienaDraft *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaDraft, piena_draft_unref)
