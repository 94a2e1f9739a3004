/* Documents for tests, which wait for their workers. */
#pragma once

#include "document/document.h"

/* A copy of tests/data/version-1 in the test's own folder, if there is none yet; returns @name there. */
GFile *fixture_copy_version_1 (const char *name);

/* Pass fixture_take_result() and a pointer to a NULL GAsyncResult to an asynchronous call. */
void fixture_take_result (GObject *source, GAsyncResult *result, gpointer place);
PienaDocument *fixture_finish_opening (GAsyncResult **result);

PienaDocument *fixture_open (GFile *file);
gboolean fixture_save (PienaDocument *document, GFile *file, PienaSaveFlags flags, GError **error);

/* One step each: they name the first layer, and element 0 of the first palette. */
void fixture_rename_layer (PienaDocument *document, const char *name);
void fixture_rename_element (PienaDocument *document, const char *name);
const char *fixture_get_element_name (PienaDocument *document);

/* Runs the main loop until @condition holds. The test's time limit ends a wait in vain. */
#define fixture_wait_until(condition)                                                                        \
  while (!(condition))                                                                                       \
  g_main_context_iteration (NULL, TRUE)

/* Closes @document and waits until it is finalized. */
void fixture_close (PienaDocument *document);
