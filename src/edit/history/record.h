/* An undo record: a piece of state that changes places with the map's, so undo and redo are one function. */
#pragma once

#include "model/map.h"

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
  guint position;  /* of the element in its palette */
  guint revision;  /* that goes with a palette's state, or 0 for a new one */
} PienaRecord;

/* Exchanges the record's state with the map's. */
void piena_record_swap (PienaRecord *record, PienaMap *map);

/* Frees what a PienaRecord owns. */
void piena_record_clear (gpointer data);

/* Roughly how many bytes it keeps alive. */
gsize piena_record_get_size (const PienaRecord *record);
