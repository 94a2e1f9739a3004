/* An undo record: a piece of state that changes places with the map's, so undo and redo are one function.
 * Only src/edit includes this. */
#pragma once

#include "edit/history/history.h"

typedef enum
{
  PIENA_RECORD_CHUNK,
  PIENA_RECORD_OBJECT,
  PIENA_RECORD_ELEMENT,
  PIENA_RECORD_MAP_INFO,
  PIENA_RECORD_LAYER_INFO,
  PIENA_RECORD_PALETTE_INFO,
  PIENA_RECORD_LAYER,   /* in the map or out of it */
  PIENA_RECORD_PALETTE, /* likewise */
} PienaRecordType;

/* Owns `target` and `state`. */
typedef struct
{
  PienaRecordType type;
  guint id;        /* of the object or element, or the position to insert at */
  gpointer target; /* the layer or palette, or NULL */
  gpointer state;  /* the chunk, object, element or info; the group to insert a layer into */
  PienaCell cell;  /* in the chunk */
  guint revision;  /* that goes with a palette's state, or 0 for a new one */
} PienaRecord;

void piena_record_swap (PienaRecord *record, PienaMap *map);
void piena_record_clear (gpointer data);

/* Roughly how many bytes it keeps alive. */
gsize piena_record_get_size (const PienaRecord *record);

/* Swaps @record into the map and keeps it in the open transaction. */
void piena_history_apply (PienaHistory *self, PienaRecord record);

/* Remembers the chunk that holds @cell, unless the open transaction has; then it may be changed freely. */
void piena_history_keep_chunk (PienaHistory *self, PienaLayer *layer, PienaCell cell);
