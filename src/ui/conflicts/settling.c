#include "ui/conflicts/settling.h"

#include "merge/settle.h"
#include "model/field-conflicts.h"
#include "ui/refactor/apply.h"
#include "ui/shell/edits.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

#define NARROWEST_CELL 32.0 /* widget pixels, unless the marks would not fit */
#define FILLED_SHARE 0.8    /* of the canvas, by the marks at most */

static gboolean
has_project_conflict (const PienaConflictSite *site)
{
  for (guint i = 0; i < site->fields->len; i++)
    if (g_array_index (site->fields, PienaFieldConflict, i).is_in_project)
      return TRUE;
  return FALSE;
}

static gboolean
settle_project (PienaPage *page, const PienaConflictSite *site, gboolean takes_theirs, GError **error)
{
  PienaProject *project = piena_page_get_project (page);

  if (!project || !has_project_conflict (site))
    return TRUE;

  g_autoptr (PienaDefinitions) definitions =
      piena_definitions_settle (piena_project_get_definitions (project), site->fields, takes_theirs,
                                piena_project_get_file (project), error);
  if (!definitions)
    return FALSE;

  PienaProjectChange *change = piena_project_change_new (project, _ ("Settle Conflict"));
  piena_project_change_set_definitions (change, definitions);
  piena_refactor_apply (piena_page_get_window (page), NULL, change, NULL, NULL);
  return TRUE;
}

void
piena_page_settle_site (PienaPage *page, const PienaConflictSite *site, gboolean takes_theirs)
{
  PienaHistory *history = piena_page_open_edit (page, _ ("Settle Conflict"), PIENA_INTERRUPTING);
  g_autoptr (GError) error = NULL;

  if (!history)
    return;
  if (piena_edit_settle_site (history, site, takes_theirs,
                              piena_document_get_file (piena_page_get_document (page)), &error))
    {
      piena_history_commit (history);
      settle_project (page, site, takes_theirs, &error);
    }
  else
    piena_history_rollback (history);
  if (error)
    piena_prompt_error (GTK_WIDGET (page), _ ("The other side cannot be taken"), error);
}

void
piena_page_show_marks (PienaPage *page, const GArray *marks, int covered)
{
  PienaCanvas *canvas = piena_page_get_canvas (page);
  const PienaGrid *grid = piena_map_get_grid (piena_page_get_map (page));
  PienaRect box = piena_marks_get_bounds (marks, grid);
  int width = gtk_widget_get_width (GTK_WIDGET (canvas)),
      height = gtk_widget_get_height (GTK_WIDGET (canvas)) - covered;

  if (piena_rect_is_empty (box) || MIN (width, height) <= 0)
    return;

  double fitting = FILLED_SHARE * MIN ((double) width / box.width, (double) height / box.height);
  double zoom = MIN (MAX (piena_canvas_get_zoom (canvas), NARROWEST_CELL / grid->cell_width), fitting);
  piena_canvas_set_view (
      canvas, PIENA_POINT (box.x + box.width / 2.0, box.y + (box.height + covered / zoom) / 2), zoom);
}
