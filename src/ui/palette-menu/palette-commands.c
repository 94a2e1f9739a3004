#include "ui/palette-menu/palette-commands.h"

#include "edit/palette/palettes.h"
#include "ui/art/chosen-elements.h"
#include "ui/palette-menu/palette-files.h"
#include "ui/palette/palette-panel.h"
#include "ui/shell/commands.h"
#include "ui/shell/edits.h"
#include "ui/terrain/terrain-dialog.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/form.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

static PienaPalette *
palette_of (PienaPage *page)
{
  PienaWindow *window = piena_page_get_window (page);

  return window ? piena_palette_panel_get_palette (window) : NULL;
}

static gboolean
has_palette (PienaPage *page)
{
  return palette_of (page) != NULL;
}

static gboolean
is_editable (PienaPage *page)
{
  return has_palette (page) && !piena_palette_get_info (palette_of (page))->missing;
}

static gboolean
is_shared (PienaPage *page)
{
  return is_editable (page) && piena_palette_get_info (palette_of (page))->source;
}

/* What an open dialog or question is about. */
typedef struct
{
  PienaPage *page;
  PienaPalette *palette; /* referenced; NULL for a new one */
  GtkEditable *name;     /* the dialog's field, or NULL */
} Question;

static Question *
question_new (PienaPage *page, PienaPalette *palette)
{
  return g_memdup2 (&(Question){ page, palette ? g_object_ref (palette) : NULL, NULL }, sizeof (Question));
}

static void
question_free (gpointer question, GClosure *closure)
{
  g_clear_object (&((Question *) question)->palette);
  g_free (question);
}

/* Returns NULL, and says why, if an undo or a reload has taken the palette away meanwhile. */
static PienaHistory *
open_edit (const Question *question, const char *label)
{
  if (!question->palette || piena_page_has_palette (question->page, question->palette))
    return piena_page_open_edit (question->page, label, PIENA_INTERRUPTING);
  piena_window_say (piena_page_get_window (question->page), _ ("That palette is not in the map any more."));
  return NULL;
}

static void
name_given (PienaDialog *dialog, const Question *question)
{
  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (question->name)));
  g_autoptr (GError) error = NULL;
  PienaWindow *window = piena_page_get_window (question->page);
  PienaPalette *palette = question->palette;
  PienaHistory *history = open_edit (question, palette ? _ ("Rename Palette") : _ ("New Palette"));

  if (!history)
    return;
  if (palette)
    piena_edit_rename_palette (history, palette, name);
  else
    palette = piena_edit_new_palette (history, name, &error);
  piena_history_commit (history);
  piena_window_set_page (window, question->page);
  if (palette)
    piena_palette_panel_set_palette (window, palette);
  else
    piena_prompt_error (GTK_WIDGET (window), _ ("The palette could not be added"), error);
}

static void
ask_for_name (Question *question, const char *title, const char *accept_label, const char *name)
{
  PienaForm *form = piena_form_new ();
  GtkWidget *entry = piena_form_add (form, _ ("Name"), _ ("The palette’s name"), piena_entry_new (name));
  PienaDialog *dialog = piena_dialog_new (title, accept_label, GTK_WIDGET (form));

  gtk_window_set_default_size (GTK_WINDOW (dialog), 340, -1);
  question->name = GTK_EDITABLE (entry);
  g_signal_connect_data (dialog, "accepted", G_CALLBACK (name_given), question, question_free, 0);
  piena_dialog_present (dialog, GTK_WIDGET (question->page));
}

static void
new_palette (PienaWindow *window, PienaPage *page)
{
  ask_for_name (question_new (page, NULL), _ ("New Palette"), _ ("C_reate"), _ ("Palette"));
}

static void
rename_palette (PienaWindow *window, PienaPage *page)
{
  g_autofree char *name = piena_palette_dup_label (palette_of (page));

  ask_for_name (question_new (page, palette_of (page)), _ ("Rename Palette"), _ ("_Rename"), name);
}

static void
removal_answered (int answer, gpointer data)
{
  Question *question = data;
  PienaHistory *history = answer ? open_edit (question, _ ("Remove Palette")) : NULL;

  if (history)
    {
      piena_edit_delete_palette (history, question->palette);
      piena_history_commit (history);
    }
  question_free (question, NULL);
}

static void
remove_palette (PienaWindow *window, PienaPage *page)
{
  g_autofree char *name = piena_palette_dup_label (palette_of (page));
  g_autofree char *heading = g_strdup_printf (_ ("Remove the palette “%s”?"), name);
  g_autoptr (GArray) tiles = piena_palette_list_tiles (palette_of (page));
  g_autofree char *uses =
      piena_uses_describe (piena_map_find_uses (piena_page_get_map (page), tiles, NULL, NULL));

  /* The elements of a missing palette are unknown, and so are their uses. */
  if (!uses && is_editable (page))
    {
      removal_answered (1, question_new (page, palette_of (page)));
      return;
    }

  g_autofree char *body =
      g_strjoin (" ", _ ("All that was placed from it will be removed from the map."), uses, NULL);
  g_autofree char *label = g_strconcat ("!", _ ("_Remove"), NULL);
  piena_prompt_ask (GTK_WIDGET (window), heading, body, (const char *[]){ _ ("_Cancel"), label, NULL },
                    removal_answered, question_new (page, palette_of (page)));
}

static void
share_palette (PienaWindow *window, PienaPage *page)
{
  piena_palette_files_share (page, palette_of (page));
}

static void
add_shared_palette (PienaWindow *window, PienaPage *page)
{
  piena_palette_files_add (page);
}

static void
embed_palette (PienaWindow *window, PienaPage *page)
{
  PienaHistory *history = piena_page_open_edit (page, _ ("Embed Palette"), PIENA_INTERRUPTING);

  piena_edit_set_palette_source (history, palette_of (page), NULL);
  piena_history_commit (history);
  piena_window_say (window, _ ("The palette is inside this map now. Its file stays as it is."));
}

static void
edit_terrains (PienaWindow *window, PienaPage *page)
{
  piena_terrain_dialog_present (window);
}

void
piena_palette_menu_attach (PienaWindow *window)
{
  static const PienaCommand commands[] = {
    { "new-palette", N_ ("_New Palette…"), "palette.edit", .run = new_palette },
    { "rename-palette", N_ ("_Rename Palette…"), "palette.edit", .run = rename_palette, is_editable },
    { "edit-terrains", N_ ("Edit _Terrains…"), "palette.edit", .run = edit_terrains, is_editable },
    { "remove-palette", N_ ("Remo_ve Palette"), "palette.edit", .run = remove_palette, has_palette },
    { "add-shared-palette", N_ ("Add _Shared Palette…"), "palette.files", .run = add_shared_palette },
    { "share-palette", N_ ("_Move to a Shared File…"), "palette.files", .run = share_palette, is_editable },
    { "embed-palette", N_ ("_Embed in This Map"), "palette.files", .run = embed_palette, is_shared },
  };

  piena_commands_add (window, commands, G_N_ELEMENTS (commands));
}
