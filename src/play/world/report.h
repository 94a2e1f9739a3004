/* What happens to the player of a world, as its listener is told. */
#pragma once

#include "model/map.h"

typedef enum
{
  PIENA_REPORT_ENTER = PIENA_EVENT_ENTER,
  PIENA_REPORT_LEAVE = PIENA_EVENT_LEAVE,
  PIENA_REPORT_CLICK = PIENA_EVENT_CLICK,
  PIENA_REPORT_ARRIVE,   /* at what was clicked, an object or a cell */
  PIENA_REPORT_NO_WAY,   /* to what was clicked */
  PIENA_REPORT_TELEPORT, /* within the map */
  PIENA_REPORT_DANGLE,   /* a teleport has no target, or a blocked one */
  PIENA_REPORT_LOCKED,   /* the player has tried a locked door */
  PIENA_REPORT_UNLOCK,   /* a lever or an event has opened a door */
  PIENA_REPORT_DEPART,   /* a teleport leads to another map, which it is for the listener to open */
} PienaReportType;

typedef struct
{
  PienaReportType type;
  const PienaObject *object; /* NULL if it is about a cell */
  PienaCell cell;            /* the player's, or the one that there is no way to */
} PienaReport;

/* Hears of each thing that happens. It must not free the world. */
typedef void (*PienaReportFunc) (const PienaReport *report, gpointer data);

/* Makes a sentence for the log about @report, which comes from playing @map. Free it. */
char *piena_report_describe (const PienaReport *report, PienaMap *map);
