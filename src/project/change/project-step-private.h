/* What a project's step holds. Only src/project/change includes this. */
#pragma once

#include "document/document-rewrite.h"
#include "project/change/project-step.h"
#include "project/change/rewrites.h"

/* An open map that a step has changed, or whose file it has rewritten. */
typedef struct
{
  GWeakRef document;
  guint64 before, after; /* the states of its history; both are 0 if it got no step */
  guint64 other_state;   /* the state that its file holds on the step's other side, or PIENA_NO_STATE */
  char *checksum;        /* of its file as the step left it; NULL if that holds the step through a save */
} PienaStepDocument;

struct _PienaProjectStep
{
  char *label;
  gboolean is_done;
  guint64 serial;          /* its place among the states of all histories */
  guint64 undone_serial;   /* the same for when it was last undone */
  PienaRewrites *rewrites; /* what was last done to the files, forwards or backwards */
  GPtrArray *documents;    /* PienaStepDocument */
};

/* Commits the files of @plan, which has been staged, and changes the open maps. NULL if nothing was changed.
 */
PienaProjectStep *piena_project_step_apply (PienaChangePlan *plan, GError **error);

/* Frees @self, and changes nothing. */
void piena_project_step_free (PienaProjectStep *self);

/* Takes the parts of an undone step out of the open maps' histories, so that none is redone alone. */
void piena_project_step_withdraw (PienaProjectStep *self);

/* Whether the step of a map's history that leads to @state is part of @self. */
gboolean piena_project_step_owns_state (const PienaProjectStep *self, guint64 state);

/* Roughly how many bytes it keeps alive. */
gsize piena_project_step_get_size (const PienaProjectStep *self);

/* Returns what @self knows of @document, unowned, or NULL. */
PienaStepDocument *piena_project_step_find_document (const PienaProjectStep *self, PienaDocument *document);

/* Tells the @rewrite of the document of @part, whose history had @old_state when that began, of the files
 * that were rewritten, and which state its own holds. @own is the rewrite of that file, or NULL. */
void piena_project_step_note_rewrite (PienaProjectStep *self, PienaStepDocument *part,
                                      PienaDocumentRewrite *rewrite, const PienaRewrite *own,
                                      guint64 old_state);
