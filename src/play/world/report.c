#include "play/world/report.h"

#include <glib/gi18n-lib.h>

char *
piena_report_describe (const PienaReport *report, PienaMap *map)
{
  const PienaObject *object = report->object;
  PienaCell cell = report->cell;

  if (!object)
    return report->type == PIENA_REPORT_ARRIVE
               ? g_strdup_printf (_ ("Arrived at (%d, %d)"), cell.pie, cell.na)
               : g_strdup_printf (_ ("No way to (%d, %d)"), cell.pie, cell.na);

  g_autofree char *label = piena_object_dup_label (object, piena_map_get_element (map, object->tile));
  const char *event = report->type <= PIENA_REPORT_CLICK ? object->events[report->type] : NULL;
  switch (report->type)
    {
    case PIENA_REPORT_ENTER:
      return event ? g_strdup_printf (_ ("Entered “%s”: %s"), label, event)
                   : g_strdup_printf (_ ("Entered “%s”"), label);
    case PIENA_REPORT_LEAVE:
      return event ? g_strdup_printf (_ ("Left “%s”: %s"), label, event)
                   : g_strdup_printf (_ ("Left “%s”"), label);
    case PIENA_REPORT_CLICK:
      return event ? g_strdup_printf (_ ("Clicked “%s”: %s"), label, event)
                   : g_strdup_printf (_ ("Clicked “%s”"), label);
    case PIENA_REPORT_ARRIVE:
      return g_strdup_printf (_ ("Arrived at “%s”"), label);
    case PIENA_REPORT_NO_WAY:
      return g_strdup_printf (_ ("No way to “%s”"), label);
    case PIENA_REPORT_TELEPORT:
      return g_strdup_printf (_ ("Teleported by “%s” to (%d, %d)"), label, cell.pie, cell.na);
    case PIENA_REPORT_DANGLE:
      return g_strdup_printf (_ ("The teleport “%s” leads nowhere"), label);
    case PIENA_REPORT_LOCKED:
      return g_strdup_printf (_ ("“%s” is locked"), label);
    case PIENA_REPORT_UNLOCK:
      return g_strdup_printf (_ ("“%s” opens"), label);
    default:
      return g_strdup_printf (_ ("Teleported by “%s” to another map"), label);
    }
}
