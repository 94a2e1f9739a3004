#include "ui/element-editor/element-commands.h"

#include "edit/palette/palettes.h"
#include "ui/art/chosen-elements.h"
#include "ui/art/element-picker.h"
#include "ui/element-editor/element-panel.h"
#include "ui/element-editor/seam-dialog.h"
#include "ui/refactor/use-rows.h"
#include "ui/refactor/uses.h"
#include "ui/shell/commands.h"
#include "ui/shell/edits.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

static gboolean
has_element (PienaPage *page)
{
  return piena_page_get_element (page) != NULL;
}

static const GArray *
chosen (PienaPage *page)
{
  return piena_editor_get_tiles (piena_page_get_editor (page));
}

static char *
describe_uses (PienaPage *page, const GArray *tiles)
{
  return piena_uses_describe (piena_map_find_uses (piena_page_get_map (page), tiles, NULL, NULL));
}

static void
edit_elements (PienaWindow *window, PienaPage *page)
{
  piena_element_panel_present (window);
}

static gboolean
can_link (PienaPage *page)
{
  return (chosen (page)->len == 2 || chosen (page)->len == 4) && piena_page_get_palette (page);
}

static void
link_facings (PienaWindow *window, PienaPage *page)
{
  PienaTile first = g_array_index (chosen (page), PienaTile, 0);
  PienaHistory *history = piena_page_open_edit (page, _ ("Link as Facings"), PIENA_INTERRUPTING);

  piena_edit_link_facings (history, chosen (page));
  piena_history_commit (history);
  piena_editor_set_tiles (piena_page_get_editor (page), &first, 1);
}

static void
check_seams (PienaWindow *window, PienaPage *page)
{
  piena_seam_dialog_present (window);
}

static void
find_uses (PienaWindow *window, PienaPage *page)
{
  PienaMap *map = piena_page_get_map (page);
  g_autoptr (PienaCells) cells = piena_cells_new ();
  g_autoptr (GArray) objects = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) tiles = piena_map_list_with_facings (map, chosen (page));
  g_autofree char *text = piena_uses_describe (piena_map_find_uses (map, tiles, cells, objects));

  piena_window_say (window, text ?: _ ("Not used in this map."));
  if (text)
    piena_page_show_uses (page, g_steal_pointer (&cells), objects);
  piena_refactor_find_elements (page);
}

static void
replacement_picked (gpointer page, const GArray *picked)
{
  PienaHistory *history = piena_page_open_edit (page, _ ("Replace Uses"), PIENA_INTERRUPTING);

  piena_edit_replace_uses (history, chosen (page), g_array_index (picked, PienaTile, 0));
  piena_history_commit (history);
}

static void
replace_uses (PienaWindow *window, PienaPage *page)
{
  g_autofree char *uses = describe_uses (page, chosen (page));

  piena_window_say (window, uses ?: _ ("Not used in this map."));
  if (uses)
    piena_pick_elements (page,
                         &(PienaPick){ _ ("Replace Uses With"), _ ("_Replace"), .func = replacement_picked },
                         GTK_WIDGET (page));
}

typedef struct
{
  PienaPage *page;
  GArray *tiles;
} Deletion;

static void
deletion_answered (int answer, gpointer data)
{
  g_autofree Deletion *deletion = data;
  g_autoptr (GArray) tiles = deletion->tiles;

  if (!answer)
    return;

  PienaHistory *history = piena_page_open_edit (deletion->page, _ ("Delete Elements"), PIENA_INTERRUPTING);
  piena_edit_delete_elements (history, tiles);
  piena_history_commit (history);
}

static gboolean
any_is_shared (PienaMap *map, const GArray *tiles)
{
  for (guint i = 0; i < tiles->len; i++)
    if (piena_palette_get_info (piena_map_get_palette (map, g_array_index (tiles, PienaTile, i)))->source)
      return TRUE;
  return FALSE;
}

static void
delete_elements (PienaWindow *window, PienaPage *page)
{
  GArray *tiles = piena_map_list_with_facings (piena_page_get_map (page), chosen (page));
  Deletion *deletion = g_memdup2 (&(Deletion){ page, tiles }, sizeof (Deletion));
  g_autofree char *uses = describe_uses (page, tiles);
  g_autoptr (GString) body = g_string_new (NULL);

  if (uses)
    g_string_append_printf (body, "%s %s ", uses, _ ("Those will be removed from the map."));
  if (any_is_shared (piena_page_get_map (page), tiles))
    g_string_append (body, _ ("The palette is shared, so other maps may lose art too."));
  if (!body->len)
    {
      deletion_answered (1, deletion);
      return;
    }

  g_autofree char *heading =
      g_strdup_printf (ngettext ("Delete %u element?", "Delete %u elements?", tiles->len), tiles->len);
  g_autofree char *label = g_strconcat ("!", _ ("_Delete"), NULL);
  piena_prompt_ask (GTK_WIDGET (window), heading, g_strchomp (body->str),
                    (const char *[]){ _ ("_Cancel"), label, NULL }, deletion_answered, deletion);
}

void
piena_element_editor_attach (PienaWindow *window)
{
  static const PienaCommand commands[] = {
    { "edit-elements", N_ ("_Edit Elements…"), "element.edit", "<Control><Alt>e", .run = edit_elements,
      has_element },
    { "link-facings", N_ ("_Link as Facings"), "element.edit", .run = link_facings, can_link },
    { "check-seams", N_ ("Check _Seams…"), "element.edit", .run = check_seams, has_element },
    { "find-uses", N_ ("_Find Uses"), "element.uses", .run = find_uses, has_element },
    { "replace-uses", N_ ("_Replace Uses…"), "element.uses", .run = replace_uses, has_element },
    { "delete-elements", N_ ("_Delete Elements"), "element.uses", .run = delete_elements, has_element },
  };

  piena_element_panel_attach (window);
  piena_commands_add (window, commands, G_N_ELEMENTS (commands));
}
