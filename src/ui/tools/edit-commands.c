#include "ui/tools/edit-commands.h"

#include "edit/cells/reshape.h"
#include "edit/editor/fragment.h"
#include "edit/editor/selection.h"
#include "formats/native/native.h"
#include "formats/prefabs.h"
#include "ui/shell/commands.h"
#include "ui/shell/edits.h"
#include "ui/tools/tool-options.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

/* Takes @error, which may be NULL. */
static void
report (PienaWindow *window, GError *error)
{
  if (error)
    piena_window_say (window, error->message);
  g_clear_error (&error);
}

static gboolean
has_selection (PienaPage *page)
{
  return !piena_selection_is_empty (piena_page_get_editor (page));
}

static gboolean
has_objects (PienaPage *page)
{
  return piena_editor_get_objects (piena_page_get_editor (page))->len > 0;
}

static gboolean
has_child (PienaPage *page)
{
  const GArray *ids = piena_editor_get_objects (piena_page_get_editor (page));

  for (guint i = 0; i < ids->len; i++)
    {
      const PienaObject *object =
          piena_map_get_object (piena_page_get_map (page), g_array_index (ids, guint, i));

      if (object && object->parent)
        return TRUE;
    }
  return FALSE;
}

static gboolean
copy_to_clipboard (PienaWindow *window, PienaPage *page)
{
  g_autoptr (PienaMap) fragment =
      piena_selection_copy (piena_page_get_editor (page), piena_page_get_options (page)->all_layers);
  g_autoptr (GError) error = NULL;

  if (!fragment)
    {
      piena_window_say (window, _ ("The selected cells hold nothing on this layer."));
      return FALSE;
    }

  g_autoptr (GBytes) bytes = piena_native_write_fragment (fragment, &error);
  if (!bytes)
    {
      piena_prompt_error (GTK_WIDGET (window), _ ("The selection could not be copied"), error);
      return FALSE;
    }

  g_autofree char *text = g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (window)), text);
  return TRUE;
}

static void
copy (PienaWindow *window, PienaPage *page)
{
  copy_to_clipboard (window, page);
}

static void
remove_selected (PienaWindow *window, PienaPage *page, const char *label)
{
  GError *error = NULL;

  piena_selection_delete (piena_page_get_editor (page), piena_page_get_options (page)->all_layers, label,
                          &error);
  report (window, error);
}

static void
cut (PienaWindow *window, PienaPage *page)
{
  if (copy_to_clipboard (window, page))
    remove_selected (window, page, _ ("Cut"));
}

static void
delete_selected (PienaWindow *window, PienaPage *page)
{
  remove_selected (window, page, _ ("Delete"));
}

/* Cells become the brush's stamp, and the brush says what it clears when it puts that down. */
static void
paste_fragment (PienaWindow *window, PienaPage *page, PienaMap *fragment)
{
  g_autofree char *notice = piena_fragment_has_cells (fragment)
                                ? NULL
                                : piena_fragment_dup_paste_notice (fragment, piena_page_get_map (page));
  g_autoptr (GError) error = NULL;

  if (!piena_toolbox_paste (piena_page_get_toolbox (page), fragment, &error))
    {
      piena_window_say (window, error->message);
      return;
    }
  piena_page_withdraw_notice (page, "paste");
  if (notice)
    piena_page_show_notice (page, "paste", notice, NULL, NULL);
  gtk_widget_grab_focus (GTK_WIDGET (piena_page_get_canvas (page)));
  piena_canvas_refresh_preview (piena_page_get_canvas (page));
}

static void
clipboard_read (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autoptr (PienaPage) page = data;
  g_autofree char *text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);
  PienaWindow *window = piena_page_get_window (page);
  g_autoptr (GError) error = NULL;

  if (!window || piena_canvas_get_mode (piena_page_get_canvas (page))
      || !piena_page_prepare_edit (page, PIENA_UNLESS_BUSY))
    return;
  if (!text || !strstr (text, "\"piena-map\""))
    {
      piena_window_say (window, _ ("The clipboard holds no piece of a map."));
      return;
    }

  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (PienaMap) fragment = piena_native_read_fragment (bytes, &error);
  if (!fragment
      || !piena_load_prefabs_for_pasting (fragment, piena_document_get_file (piena_page_get_document (page)),
                                          &error))
    piena_prompt_error (GTK_WIDGET (window), _ ("The clipboard could not be pasted"), error);
  else
    paste_fragment (window, page, fragment);
}

static void
paste (PienaWindow *window, PienaPage *page)
{
  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (GTK_WIDGET (window)), NULL, clipboard_read,
                                 g_object_ref (page));
}

static void
duplicate (PienaWindow *window, PienaPage *page)
{
  GError *error = NULL;

  piena_selection_duplicate (piena_page_get_editor (page), piena_page_get_options (page)->all_layers, &error);
  report (window, error);
}

static void
select_all (PienaWindow *window, PienaPage *page)
{
  PienaEditor *editor = piena_page_get_editor (page);
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (window));

  /* In GTK 4.8 a text field lets this one shortcut through after using it. */
  if (GTK_IS_EDITABLE (focus))
    gtk_editable_select_region (GTK_EDITABLE (focus), 0, -1);
  else if (g_str_equal (piena_toolbox_get_tool_id (piena_page_get_toolbox (page)), "select-objects"))
    piena_selection_select_all_objects (editor);
  else
    piena_selection_select_all (editor);
}

static void
select_none (PienaWindow *window, PienaPage *page)
{
  piena_selection_clear (piena_page_get_editor (page));
}

static void
invert (PienaWindow *window, PienaPage *page)
{
  piena_selection_invert (piena_page_get_editor (page));
}

static gboolean
has_cells (PienaPage *page)
{
  return !piena_cells_is_empty (piena_editor_get_cells (piena_page_get_editor (page)));
}

static void
reshape (PienaPage *page, PienaReshape change)
{
  PienaEditor *editor = piena_page_get_editor (page);

  piena_editor_select_cells (editor,
                             piena_region_reshape (piena_editor_get_cells (editor),
                                                   piena_map_get_grid (piena_page_get_map (page)), change));
}

static void
grow (PienaWindow *window, PienaPage *page)
{
  reshape (page, PIENA_RESHAPE_GROW);
}

static void
shrink (PienaWindow *window, PienaPage *page)
{
  reshape (page, PIENA_RESHAPE_SHRINK);
}

static void
smooth (PienaWindow *window, PienaPage *page)
{
  reshape (page, PIENA_RESHAPE_SMOOTH);
}

/* A command that is one call, whose last argument is `&error`. */
#define DEFINE_COMMAND(name, call)                                                                           \
  static void name (PienaWindow *window, PienaPage *page)                                                    \
  {                                                                                                          \
    GError *error = NULL;                                                                                    \
                                                                                                             \
    (call);                                                                                                  \
    report (window, error);                                                                                  \
  }

/* clang-format off */
DEFINE_COMMAND (flip_across, piena_toolbox_flip (piena_page_get_toolbox (page), PIENA_MIRROR_HORIZONTAL, &error))
DEFINE_COMMAND (flip_down, piena_toolbox_flip (piena_page_get_toolbox (page), PIENA_MIRROR_VERTICAL, &error))
DEFINE_COMMAND (raise_objects, piena_selection_lift (piena_page_get_editor (page), 1, &error))
DEFINE_COMMAND (lower_objects, piena_selection_lift (piena_page_get_editor (page), -1, &error))
DEFINE_COMMAND (to_front, piena_selection_reorder (piena_page_get_editor (page), TRUE, &error))
DEFINE_COMMAND (to_back, piena_selection_reorder (piena_page_get_editor (page), FALSE, &error))
DEFINE_COMMAND (attach, piena_selection_attach (piena_page_get_editor (page), &error))
DEFINE_COMMAND (detach, piena_selection_detach (piena_page_get_editor (page), &error))
/* clang-format on */

#define CLIPBOARD "edit.clipboard canvas.clipboard"
#define OBJECTS "edit.objects canvas.objects"

static const PienaCommand commands[] = {
  { "cut", N_ ("Cu_t"), CLIPBOARD, "<Control>x", cut, .enabled = has_selection },
  { "copy", N_ ("_Copy"), CLIPBOARD, "<Control>c", copy, .enabled = has_selection },
  { "paste", N_ ("_Paste"), CLIPBOARD, "<Control>v", .run = paste },
  { "duplicate", N_ ("Dupl_icate"), CLIPBOARD, "<Control>d", duplicate, .enabled = has_selection },
  { "delete", N_ ("_Delete"), CLIPBOARD, "Delete KP_Delete", delete_selected, .enabled = has_selection },
  { "select-all", N_ ("Select _All"), "edit.select", "<Control>a", .run = select_all },
  { "select-none", N_ ("Select _None"), "edit.select", "<Control><Shift>a", select_none,
    .enabled = has_selection },
  { "invert-selection", N_ ("Invert _Selection"), "edit.select", "<Control>i", .run = invert },
  { "grow-selection", N_ ("_Grow Selection"), "tools.reshape", "<Control>bracketright", grow,
    .enabled = has_cells },
  { "shrink-selection", N_ ("S_hrink Selection"), "tools.reshape", "<Control>bracketleft", shrink,
    .enabled = has_cells },
  { "smooth-selection", N_ ("Sm_ooth Selection"), "tools.reshape", "<Control>backslash", smooth,
    .enabled = has_cells },
  { "flip-horizontal", N_ ("Flip Hori_zontally"), OBJECTS, "x", .run = flip_across },
  { "flip-vertical", N_ ("Flip _Vertically"), OBJECTS, "y", .run = flip_down },
  { "raise-objects", N_ ("Rais_e a Level"), OBJECTS, "Page_Up", raise_objects, .enabled = has_objects },
  { "lower-objects", N_ ("_Lower a Level"), OBJECTS, "Page_Down", lower_objects, .enabled = has_objects },
  { "bring-to-front", N_ ("Brin_g to Front"), OBJECTS, "Home", to_front, .enabled = has_objects },
  { "send-to-back", N_ ("Send to _Back"), OBJECTS, "End", to_back, .enabled = has_objects },
  { "attach", N_ ("Attach t_o Parent"), OBJECTS, "<Control>p", attach, .enabled = has_objects },
  { "detach", N_ ("Detach fro_m Parent"), OBJECTS, "<Control><Shift>p", detach, .enabled = has_child },
};

void
piena_edit_commands_attach (PienaWindow *window)
{
  piena_commands_add (window, commands, G_N_ELEMENTS (commands));
}
