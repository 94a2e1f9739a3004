#include "ui/tools/stamp-list.h"

#include "edit/editor/selection.h"
#include "edit/editor/stamps.h"
#include "formats/native/native.h"
#include "ui/shell/commands.h"
#include "ui/shell/edits.h"
#include "ui/tools/tool-options.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/form.h"
#include "ui/widgets/prompts.h"
#include "ui/widgets/texture.h"

#include <glib/gi18n.h>

#define THUMBNAIL 56 /* pixels */

typedef struct
{
  PienaPage *page;
  PienaMap *fragment;
  GPtrArray *palettes; /* in the order of `place`, after its first choice, which is the map */
  GtkWidget *name, *place;
} Saving;

static void
saving_free (gpointer data, GClosure *closure)
{
  Saving *saving = data;

  g_object_unref (saving->fragment);
  g_ptr_array_unref (saving->palettes);
  g_free (saving);
}

static void
check_name (GtkEditable *entry, PienaDialog *dialog)
{
  g_object_set (dialog, "can-accept", *gtk_editable_get_text (entry) != '\0', NULL);
}

static void
save (Saving *saving)
{
  guint place = gtk_drop_down_get_selected (GTK_DROP_DOWN (saving->place));
  PienaPalette *palette = place > 0 ? saving->palettes->pdata[place - 1] : NULL;
  g_autoptr (GError) error = NULL;

  /* The map may have been read again meanwhile; without its palette, the map keeps the stamp. */
  if (palette)
    palette = piena_map_find_palette (piena_page_get_map (saving->page), piena_palette_get_key (palette));
  if (piena_page_prepare_edit (saving->page, PIENA_INTERRUPTING)
      && !piena_stamps_save (piena_page_get_history (saving->page), palette,
                             gtk_editable_get_text (GTK_EDITABLE (saving->name)), saving->fragment, &error))
    piena_prompt_error (GTK_WIDGET (saving->page), _ ("The stamp could not be saved"), error);
}

/* A Tiled tileset has no room for stamps. */
static GtkWidget *
make_places (PienaMap *map, GPtrArray *palettes)
{
  GtkStringList *names = gtk_string_list_new ((const char *[]){ _ ("This map only"), NULL });
  PienaPalette *palette;

  for (guint i = 0; (palette = piena_map_get_nth_palette (map, i)); i++)
    {
      const PienaPaletteInfo *info = piena_palette_get_info (palette);

      if (!info->source || info->missing || piena_format_for_palette (info->source) != &piena_native_format)
        continue;
      gtk_string_list_take (names, piena_palette_dup_label (palette));
      g_ptr_array_add (palettes, g_object_ref (palette));
    }
  return gtk_drop_down_new (G_LIST_MODEL (names), NULL);
}

static gboolean
has_something (PienaPage *page)
{
  return piena_editor_get_stamp (piena_page_get_editor (page))
         || !piena_selection_is_empty (piena_page_get_editor (page));
}

/* The brush's stamp while the tool paints with it, and otherwise the selection. */
static PienaMap *
dup_fragment (PienaPage *page)
{
  PienaEditor *editor = piena_page_get_editor (page);
  PienaMap *stamp = piena_editor_get_stamp (editor);

  if (stamp
      && (piena_selection_is_empty (editor)
          || !piena_toolbox_get_tool (piena_page_get_toolbox (page))->has_menu))
    return g_object_ref (stamp);
  return piena_selection_copy (editor, piena_page_get_options (page)->all_layers);
}

static void
ask_and_save (PienaWindow *window, PienaPage *page)
{
  PienaMap *fragment = dup_fragment (page);

  if (!fragment)
    {
      piena_window_say (window, _ ("The selected cells hold nothing on this layer."));
      return;
    }

  PienaForm *form = piena_form_new ();
  Saving *saving = g_new (Saving, 1);
  *saving = (Saving){ .page = page,
                      .fragment = fragment,
                      .palettes = g_ptr_array_new_with_free_func (g_object_unref) };
  saving->name =
      piena_form_add (form, _ ("Name"), _ ("A stamp of the same name is replaced"), piena_entry_new (NULL));
  saving->place =
      piena_form_add (form, _ ("Keep in"), _ ("In a shared palette, every map that uses it gets the stamp"),
                      make_places (piena_page_get_map (page), saving->palettes));

  PienaDialog *dialog = piena_dialog_new (_ ("Save Stamp"), _ ("_Save"), GTK_WIDGET (form));
  g_object_set (dialog, "can-accept", FALSE, "default-width", 320, NULL);
  g_signal_connect_object (saving->name, "changed", G_CALLBACK (check_name), dialog, 0);
  g_signal_connect_data (dialog, "accepted", G_CALLBACK (save), saving, saving_free, G_CONNECT_SWAPPED);
  piena_dialog_present (dialog, GTK_WIDGET (window));
}

/* A row of the list, which is made anew each time that it opens, and closes when the map changes. */
typedef struct
{
  PienaPage *page;
  PienaPalette *palette;
  guint position;
  GtkMenuButton *menu;
} Row;

static void
free_row (gpointer row, GClosure *closure)
{
  g_free (row);
}

static void
use_stamp (Row *row)
{
  PienaToolbox *toolbox = piena_page_get_toolbox (row->page);

  piena_editor_set_stamp (
      piena_page_get_editor (row->page),
      g_array_index (piena_palette_get_info (row->palette)->stamps, PienaStamp, row->position).map);
  if (piena_toolbox_get_tool (toolbox)->ink != piena_tool_find ("brush")->ink)
    piena_toolbox_set_tool_id (toolbox, "brush");
  gtk_menu_button_popdown (row->menu);
  gtk_widget_grab_focus (GTK_WIDGET (piena_page_get_canvas (row->page)));
}

static void
delete_stamp (Row *row)
{
  gtk_menu_button_popdown (row->menu);
  if (piena_page_prepare_edit (row->page, PIENA_UNLESS_BUSY))
    piena_stamps_delete (piena_page_get_history (row->page), row->palette, row->position);
}

static GtkWidget *
make_picture (PienaPage *page, PienaMap *fragment)
{
  int side = THUMBNAIL * gtk_widget_get_scale_factor (GTK_WIDGET (page));
  g_autoptr (PienaScene) scene = piena_scene_new (fragment, piena_page_get_art (page));
  g_autoptr (cairo_surface_t) surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, side, side);
  PienaView view = { .width = side, .height = side };

  piena_scene_set_display_options (scene, &(PienaDisplayOptions){ .smooth = TRUE, .shapes = TRUE });
  piena_view_fit (&view, piena_rect_grow (piena_scene_get_bounds (scene), 1));
  piena_scene_draw (scene, surface, &view);

  g_autoptr (GdkTexture) texture = piena_texture_new (surface);
  return g_object_new (GTK_TYPE_IMAGE, "paintable", texture, "pixel-size", THUMBNAIL, NULL);
}

static GtkWidget *
make_row (Row values)
{
  const PienaStamp *stamp =
      &g_array_index (piena_palette_get_info (values.palette)->stamps, PienaStamp, values.position);
  const char *name = stamp->name ?: "";
  g_autofree char *delete_name = g_strdup_printf (_ ("Delete the stamp “%s”"), name);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4),
            *content = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *use =
      g_object_new (GTK_TYPE_BUTTON, "child", content, "has-frame", FALSE, "hexpand", TRUE, NULL);
  GtkWidget *trash = piena_icon_button_new ("user-trash-symbolic", delete_name);
  Row *row = g_memdup2 (&values, sizeof values);

  gtk_box_append (GTK_BOX (content), make_picture (row->page, stamp->map));
  gtk_box_append (GTK_BOX (content), g_object_new (GTK_TYPE_LABEL, "label", name, "ellipsize",
                                                   PANGO_ELLIPSIZE_END, "max-width-chars", 24, NULL));
  piena_widget_set_name (use, name);
  gtk_box_append (GTK_BOX (box), use);
  gtk_box_append (GTK_BOX (box), trash);
  g_signal_connect_data (use, "clicked", G_CALLBACK (use_stamp), row, free_row, G_CONNECT_SWAPPED);
  g_signal_connect_swapped (trash, "clicked", G_CALLBACK (delete_stamp), row);
  return box;
}

static void
fill_list (GtkMenuButton *menu, gpointer window)
{
  PienaPage *page = piena_window_get_page (window);
  GtkWidget *list = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0),
            *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 8);
  GtkWidget *save_button =
      g_object_new (GTK_TYPE_BUTTON, "label", _ ("Save Stamp…"), "action-name", "win.save-stamp",
                    "tooltip-text", _ ("Keep the brush’s stamp, or the selection"), NULL);
  PienaPalette *palette;

  for (guint i = 0; page && (palette = piena_map_get_nth_palette (piena_page_get_map (page), i)); i++)
    for (guint j = 0; j < piena_palette_get_info (palette)->stamps->len; j++)
      gtk_box_append (GTK_BOX (list), make_row ((Row){ page, palette, j, menu }));
  if (gtk_widget_get_first_child (list))
    list = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", list, "hscrollbar-policy", GTK_POLICY_NEVER,
                         "propagate-natural-height", TRUE, "propagate-natural-width", TRUE,
                         "max-content-height", 400, NULL);
  else
    gtk_box_append (GTK_BOX (list),
                    piena_note_new (_ ("No stamp is saved yet. Drag over the map with the right button to "
                                       "capture one, with Shift from all layers.")));
  gtk_box_append (GTK_BOX (box), list);
  gtk_box_append (GTK_BOX (box), save_button);
  g_signal_connect_swapped (save_button, "clicked", G_CALLBACK (gtk_menu_button_popdown), menu);
  gtk_popover_set_child (gtk_menu_button_get_popover (menu), box);
}

GtkWidget *
piena_stamp_list_new (PienaWindow *window)
{
  static const PienaCommand command = { "save-stamp", N_ ("S_ave Stamp…"), "tools.stamps canvas.clipboard",
                                        NULL,         ask_and_save,        .enabled = has_something };
  GtkWidget *menu =
      g_object_new (GTK_TYPE_MENU_BUTTON, "label", _ ("Stamps"), "has-frame", FALSE, "popover",
                    gtk_popover_new (), "tooltip-text", _ ("Paint with a saved piece of a map"), NULL);

  piena_commands_add (window, &command, 1);
  piena_widget_set_name (menu, _ ("Stamps"));
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (menu), fill_list, window, NULL);
  piena_window_follow (window, "page-changed history-changed", G_CALLBACK (gtk_menu_button_popdown), menu);
  return menu;
}
