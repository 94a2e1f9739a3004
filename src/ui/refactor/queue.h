/* A window's changes across projects, and their undos. They run one after the other, since each starts from
 * the files as the last has left them. */
#pragma once

#include "project/project.h"
#include "ui/shell/jobs.h"

typedef struct _PienaOperation PienaOperation;
typedef void (*PienaOperationFunc) (PienaOperation *self);

/* Gets what the work has ended with; @error is NULL if it succeeded. */
typedef void (*PienaOperationDone) (PienaOperation *self, const GError *error);

/* Put this first in a struct, and fill in the first members. */
struct _PienaOperation
{
  PienaOperationFunc start; /* is called when its turn has come */
  PienaOperationFunc free;  /* is called in any case, and frees the struct */
  char *label;              /* of its job; taken */
  gboolean is_quick;        /* its work is done in the main thread, without a job */
  gboolean is_kept;         /* closing the window does not cancel it */

  PienaWindow *window;
  PienaProject *project;
  GObject *queue;
  PienaJob *job;
  PienaJobWork work;
  PienaOperationDone done;
  GError *error;
};

/* Starts @self, or has it wait for those before it. It references @window and @project until it ends. */
void piena_operation_submit (PienaOperation *self, PienaWindow *window, PienaProject *project);

/* Runs @work with the operation as its data, and then @done in the main thread. Unless the operation is
 * quick, @done waits until no open map of the project is being edited or saved. @work may be NULL, to wait
 * only. */
void piena_operation_run (PienaOperation *self, PienaJobWork work, PienaOperationDone done);

/* Takes the operation's job off the status bar, while the user is asked something. */
void piena_operation_pause (PienaOperation *self);

/* Frees @self, and starts the next. */
void piena_operation_end (PienaOperation *self);
