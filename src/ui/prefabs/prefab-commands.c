#include "ui/prefabs/prefab-commands.h"

#include "edit/editor/prefabs.h"
#include "edit/editor/selection.h"
#include "edit/objects/instances.h"
#include "ui/files/files.h"
#include "ui/prefabs/following.h"
#include "ui/prefabs/prefab-dialog.h"
#include "ui/prefabs/prefabs-panel.h"
#include "ui/project/require.h"
#include "ui/shell/commands.h"
#include "ui/shell/edits.h"

#include <glib/gi18n.h>

/* The instance that the selected object at @position is, or is a part of; or NULL. */
static const PienaObject *
get_owner (PienaPage *page, guint position)
{
  const GArray *ids = piena_editor_get_objects (piena_page_get_editor (page));
  PienaMap *map = piena_page_get_map (page);
  const PienaObject *object = piena_map_get_object (map, g_array_index (ids, guint, position));

  if (object && object->part)
    object = piena_map_get_object (map, object->part->owner);
  return object && object->instance ? object : NULL;
}

static const PienaObject *
find_owner (PienaPage *page)
{
  for (guint i = 0; i < piena_editor_get_objects (piena_page_get_editor (page))->len; i++)
    if (get_owner (page, i))
      return get_owner (page, i);
  return NULL;
}

static gboolean
has_instance (PienaPage *page)
{
  return find_owner (page) != NULL;
}

static gboolean
has_selection (PienaPage *page)
{
  return !piena_selection_is_empty (piena_page_get_editor (page));
}

/* Looking through many instances would take too long for something that is asked so often. */
static gboolean
may_have_overrides (PienaPage *page)
{
  const GArray *ids = piena_editor_get_objects (piena_page_get_editor (page));

  return ids->len == 1 ? piena_map_has_overrides (piena_page_get_map (page), g_array_index (ids, guint, 0))
                       : has_instance (page);
}

static void
ask_for_name (PienaWindow *window, PienaProject *project, gpointer data)
{
  g_autoptr (PienaPage) page = data;

  if (project && piena_window_get_page (window) == page)
    piena_prefab_dialog_present (window, page, project);
}

static void
make_prefab (PienaWindow *window, PienaPage *page)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PienaMap) trial =
      piena_selection_make_prefab (piena_page_get_editor (page), &PIENA_CELL (0, 0), &error);

  if (trial)
    piena_project_require (window, ask_for_name, g_object_ref (page));
  else
    piena_window_say (window, error->message);
}

/* The part that was selected in the instance is selected in the prefab. */
static void
select_part (PienaWindow *window, PienaPage *page, gpointer key)
{
  if (!page)
    return;
  piena_toolbox_set_tool_id (piena_page_get_toolbox (page), "select-objects");
  if (key)
    piena_editor_select_objects (piena_page_get_editor (page), &(guint){ GPOINTER_TO_UINT (key) }, 1);
  piena_window_say (window, _ ("When you save this prefab, its instances in all maps follow."));
}

static void
edit_prefab (PienaWindow *window, PienaPage *page)
{
  const GArray *ids = piena_editor_get_objects (piena_page_get_editor (page));
  const PienaObject *first = piena_map_get_object (piena_page_get_map (page), g_array_index (ids, guint, 0));

  piena_files_open (window, find_owner (page)->instance->prefab, select_part,
                    GUINT_TO_POINTER (first && first->part ? first->part->key : 0));
}

/* NULL, after saying why, if something that is selected cannot be changed. */
static PienaHistory *
begin_edit (PienaWindow *window, PienaPage *page, const char *label)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) family = piena_selection_dup_family (piena_page_get_editor (page), &error);

  if (family)
    return piena_page_open_edit (page, label, PIENA_UNLESS_BUSY);
  piena_window_say (window, error->message);
  return NULL;
}

static void
revert (PienaWindow *window, PienaPage *page)
{
  const GArray *ids = piena_editor_get_objects (piena_page_get_editor (page));
  PienaHistory *history = begin_edit (window, page, _ ("Revert to Prefab"));

  if (!history)
    return;
  for (guint i = 0; i < ids->len; i++)
    piena_edit_revert_overrides (history, g_array_index (ids, guint, i));
  piena_history_commit (history);
}

/* Whether the prefab of each selected instance can be used. Unlinking any other would lose its overrides. */
static gboolean
check_prefabs (PienaWindow *window, PienaPage *page)
{
  for (guint i = 0; i < piena_editor_get_objects (piena_page_get_editor (page))->len; i++)
    {
      const PienaObject *owner = get_owner (page, i);
      const PienaPrefab *prefab =
          owner ? piena_map_get_prefab (piena_page_get_map (page), owner->instance->prefab) : NULL;

      if (prefab && !prefab->map)
        {
          piena_window_say (window, prefab->fault);
          return FALSE;
        }
    }
  return TRUE;
}

static void
unlink_instances (PienaWindow *window, PienaPage *page)
{
  PienaEditor *editor = piena_page_get_editor (page);
  g_autoptr (GArray) freed = g_array_new (FALSE, FALSE, sizeof (guint));
  PienaHistory *history =
      check_prefabs (window, page) ? begin_edit (window, page, _ ("Unlink from Prefab")) : NULL;

  if (!history)
    return;
  for (guint i = 0; i < piena_editor_get_objects (editor)->len; i++)
    if (get_owner (page, i))
      piena_edit_unlink_instance (history, get_owner (page, i)->id, freed);
  piena_history_commit (history);
  piena_editor_select_objects (editor, (guint *) freed->data, freed->len);
}

static const PienaCommand commands[] = {
  { "make-prefab", N_ ("Ma_ke Prefab…"), "project.prefabs canvas.objects", "<Control><Shift>m", make_prefab,
    has_selection },
  { "edit-prefab", N_ ("E_dit Prefab"), "project.prefabs", "<Control>b", edit_prefab, has_instance },
  { "revert-to-prefab", N_ ("_Revert to Prefab"), "project.prefabs", NULL, revert, may_have_overrides },
  { "unlink-prefab", N_ ("_Unlink from Prefab"), "project.prefabs", NULL, unlink_instances, has_instance },
};

/* The canvas's menu has the commands for instances while one is selected. */
static void
update_menu (PienaWindow *window)
{
  GMenu *menu = piena_commands_get_menu (window, "canvas.prefabs");
  PienaPage *page = piena_window_get_page (window);
  gboolean is_wanted = page && has_instance (page);

  if (is_wanted == (g_menu_model_get_n_items (G_MENU_MODEL (menu)) > 0))
    return;
  g_menu_remove_all (menu);
  for (guint i = 1; is_wanted && i < G_N_ELEMENTS (commands); i++)
    {
      g_autofree char *action = g_strconcat ("win.", commands[i].name, NULL);

      g_menu_append (menu, _ (commands[i].label), action);
    }
}

void
piena_prefabs_attach (PienaWindow *window)
{
  piena_commands_add (window, commands, G_N_ELEMENTS (commands));
  piena_window_follow (window, "page-changed selection-changed", G_CALLBACK (update_menu), window);
  piena_prefab_following_attach (window);
  piena_prefabs_panel_attach (window);
}
