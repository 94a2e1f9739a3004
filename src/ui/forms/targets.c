#include "ui/forms/targets.h"

#include "project/project.h"
#include "ui/files/files.h"
#include "ui/logic/other-map.h"

#include <glib/gi18n.h>

gboolean
piena_reference_is_set (const PienaProperty *reference)
{
  return reference
         && (reference->type == PIENA_PROPERTY_STRING ? *reference->text != '\0' : reference->integer != 0);
}

const PienaObject *
piena_find_only_namesake (PienaMap *map, const char *name)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
  const PienaObject *found = NULL;

  for (guint i = 0; name && *name && i < layers->len; i++)
    {
      const GPtrArray *objects = piena_layer_get_objects (layers->pdata[i]);

      for (guint j = 0; j < objects->len; j++)
        if (g_strcmp0 (((PienaObject *) objects->pdata[j])->name, name) == 0)
          {
            if (found)
              return NULL;
            found = objects->pdata[j];
          }
    }
  return found;
}

gboolean
piena_parse_typed_cell (const char *text, PienaCell *cell)
{
  g_autoptr (GRegex) pattern =
      g_regex_new ("^\\(?\\s*([-+]?[0-9]+)[\\s,;，]+([-+]?[0-9]+)\\s*\\)?$", 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  gint64 numbers[2];

  if (!g_regex_match (pattern, text, 0, &match))
    return FALSE;
  for (int i = 0; i < 2; i++)
    {
      g_autofree char *digits = g_match_info_fetch (match, i + 1);

      if (!g_ascii_string_to_signed (digits, 10, 1 - PIENA_MAX_COORDINATE, PIENA_MAX_COORDINATE - 1,
                                     &numbers[i], NULL))
        return FALSE;
    }
  *cell = PIENA_CELL ((int) numbers[0], (int) numbers[1]);
  return TRUE;
}

static const PienaObject *
find_object (PienaMap *map, const PienaProperty *reference)
{
  if (reference->type == PIENA_PROPERTY_STRING)
    return piena_find_only_namesake (map, reference->text);
  return reference->type == PIENA_PROPERTY_OBJECT && reference->integer > 0
                 && reference->integer <= PIENA_MAX_ID
             ? piena_map_get_object (map, (guint) reference->integer)
             : NULL;
}

static PienaTargetInfo
look_up_cell (const PienaGrid *grid, PienaCell cell)
{
  gboolean is_found = piena_grid_contains (grid, cell);

  return (PienaTargetInfo){ .is_found = is_found, .is_missing = !is_found, .cell = cell };
}

static PienaTargetInfo
look_up_in_map (PienaMap *map, const PienaProperty *reference)
{
  const PienaObject *object = find_object (map, reference);

  if (reference->type == PIENA_PROPERTY_CELL)
    return look_up_cell (piena_map_get_grid (map), reference->cell);
  if (!object)
    return (PienaTargetInfo){ .is_missing = TRUE };

  const PienaElement *element = piena_map_get_element (map, object->tile);
  return (PienaTargetInfo){ TRUE,
                            FALSE,
                            object->id,
                            piena_object_dup_label (object, element),
                            g_strdup (piena_object_get_class (object, element)),
                            piena_object_get_cell (object) };
}

/* A summary leaves out objects without a name or class, so an id that it lacks may still be good. */
static PienaTargetInfo
look_up_in_summary (const PienaSummary *summary, const PienaProperty *reference)
{
  const PienaSummaryObject *found = NULL;
  gboolean is_name = reference->type == PIENA_PROPERTY_STRING;
  guint count = 0;

  if (reference->type == PIENA_PROPERTY_CELL)
    return look_up_cell (&summary->grid, reference->cell);
  for (guint i = 0; i < summary->objects->len; i++)
    {
      const PienaSummaryObject *object = &g_array_index (summary->objects, PienaSummaryObject, i);

      if (is_name ? g_strcmp0 (object->name, reference->text) == 0 : object->id == reference->integer)
        {
          found = object;
          count++;
        }
    }
  if (!found || count > 1)
    return (PienaTargetInfo){ .is_missing = is_name };
  return (PienaTargetInfo){
    TRUE,       FALSE, found->id, g_strdup (found->name ?: found->class_name), g_strdup (found->class_name),
    found->cell
  };
}

PienaTargetInfo
piena_look_up_target (PienaPage *page, const PienaProperty *reference)
{
  if (!page || !piena_reference_is_set (reference))
    return (PienaTargetInfo){ 0 };
  if (piena_other_map_is_own (page, reference->file))
    return look_up_in_map (piena_page_get_map (page), reference);

  PienaDocument *document = piena_projects_find_document (reference->file);
  if (document)
    return look_up_in_map (piena_document_get_map (document), reference);

  PienaProject *project = piena_document_get_project (piena_page_get_document (page));
  PienaProjectMap *map = project ? piena_project_find_map (project, reference->file) : NULL;
  const PienaSummary *summary = map ? piena_project_map_get_summary (map) : NULL;
  return summary && !summary->fault ? look_up_in_summary (summary, reference) : (PienaTargetInfo){ 0 };
}

void
piena_target_info_clear (PienaTargetInfo *info)
{
  g_clear_pointer (&info->label, g_free);
  g_clear_pointer (&info->class_name, g_free);
}

static void
show_target (PienaWindow *window, PienaPage *page, gpointer data)
{
  g_autoptr (PienaProperty) reference = data;

  if (!page)
    return;

  PienaMap *map = piena_page_get_map (page);
  PienaCanvas *canvas = piena_page_get_canvas (page);
  g_auto (PienaTargetInfo) target = look_up_in_map (map, reference);
  if (!target.is_found)
    {
      piena_window_say (window, _ ("The target is not in this map."));
      return;
    }
  if (target.id)
    piena_page_show_object (page, target.id);
  else
    piena_canvas_set_view (canvas,
                           piena_grid_project (piena_map_get_grid (map), piena_cell_centre (target.cell),
                                               piena_map_get_level (map, target.cell)),
                           gtk_widget_get_width (GTK_WIDGET (canvas)) > 0 ? piena_canvas_get_zoom (canvas)
                                                                          : 1);
}

void
piena_follow_reference (PienaPage *page, const PienaProperty *reference)
{
  PienaWindow *window = piena_page_get_window (page);

  if (window && piena_other_map_is_own (page, reference->file))
    show_target (window, page, piena_property_copy (reference));
  else if (window)
    piena_files_open (window, reference->file, show_target, piena_property_copy (reference));
}
