#include "ui/links/way-back-command.h"

#include "project/way-back.h"
#include "ui/files/files.h"
#include "ui/logic/other-map.h"
#include "ui/shell/commands.h"
#include "ui/shell/edits.h"

#include <glib/gi18n.h>

/* A teleport whose target's map is being opened. */
typedef struct
{
  PienaMap *map; /* a snapshot */
  GFile *file;   /* NULL if it leads into its own map */
  guint id;
} Origin;

static const PienaObject *
get_selected (PienaPage *page)
{
  const GArray *ids = piena_editor_get_objects (piena_page_get_editor (page));

  return ids->len == 1 ? piena_map_get_object (piena_page_get_map (page), g_array_index (ids, guint, 0))
                       : NULL;
}

static gboolean
has_teleport (PienaPage *page)
{
  return get_selected (page)
         && piena_object_can_have_way_back (get_selected (page), piena_page_get_map (page));
}

/* Takes the Origin in @data. @page is NULL if its map could not be opened. */
static void
add_to_page (PienaWindow *window, PienaPage *page, gpointer data)
{
  g_autofree Origin *origin = data;
  g_autoptr (PienaMap) map = origin->map;
  g_autoptr (GFile) file = origin->file;
  g_autoptr (GError) error = NULL;

  if (!page || !piena_page_prepare_edit (page, PIENA_INTERRUPTING))
    return;

  guint made = piena_add_way_back (piena_page_get_editor (page), map, file, origin->id, &error);
  if (made)
    piena_page_show_object (page, made);
  else
    piena_window_say (window, error->message);
}

static void
add_way_back (PienaWindow *window, PienaPage *page)
{
  g_autoptr (PienaObject) teleport =
      piena_map_resolve_object (piena_page_get_map (page), get_selected (page));
  GFile *own = piena_document_get_file (piena_page_get_document (page)),
        *other = piena_object_get_target_map (teleport);
  gboolean stays = piena_other_map_is_own (page, other);

  if (!stays && !own)
    {
      piena_window_say (window, _ ("Save this map first, so that the way back can name it."));
      return;
    }

  Origin origin = { piena_history_copy_map (piena_page_get_history (page)), stays ? NULL : g_object_ref (own),
                    teleport->id };
  if (stays)
    add_to_page (window, page, g_memdup2 (&origin, sizeof origin));
  else
    piena_files_open (window, other, add_to_page, g_memdup2 (&origin, sizeof origin));
}

void
piena_way_back_command_attach (PienaWindow *window)
{
  static const PienaCommand command = { "add-way-back", N_ ("Add _Way Back"), "tools.teleports",
                                        NULL,           add_way_back,         .enabled = has_teleport };

  piena_commands_add (window, &command, 1);
}
