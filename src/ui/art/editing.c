#include "ui/art/editing.h"

#include "ui/widgets/form.h"

#include <glib/gi18n.h>

PienaErrand *
piena_errand_new (PienaWindow *window, PienaPage *page, gpointer data, GDestroyNotify free_data)
{
  PienaErrand errand = { g_object_ref (window), page ? g_object_ref (page) : NULL, data, free_data };

  return g_memdup2 (&errand, sizeof errand);
}

void
piena_errand_free (gpointer data)
{
  PienaErrand *errand = data;

  if (errand->data && errand->free_data)
    errand->free_data (errand->data);
  g_clear_object (&errand->page);
  g_object_unref (errand->window);
  g_free (errand);
}

static void
quieten (PienaPage *page)
{
  piena_canvas_set_mode (piena_page_get_canvas (page), NULL, NULL);
  piena_toolbox_cancel (piena_page_get_toolbox (page));
}

gboolean
piena_errand_resume (const PienaErrand *errand)
{
  if (!piena_window_has_page (errand->window, errand->page))
    return FALSE;
  piena_window_set_page (errand->window, errand->page);
  quieten (errand->page);
  return TRUE;
}

PienaHistory *
piena_page_begin_edit (PienaPage *page, const char *label)
{
  quieten (page);
  piena_history_begin (piena_page_get_history (page), label);
  return piena_page_get_history (page);
}

PienaElement *
piena_page_get_element (PienaPage *page)
{
  const GArray *tiles = piena_editor_get_tiles (piena_page_get_editor (page));

  return tiles->len ? piena_map_get_element (piena_page_get_map (page), g_array_index (tiles, PienaTile, 0))
                    : NULL;
}

PienaPalette *
piena_page_get_palette (PienaPage *page)
{
  const GArray *chosen = piena_editor_get_tiles (piena_page_get_editor (page));
  const PienaTile *tiles = (const PienaTile *) chosen->data;

  for (guint i = 1; i < chosen->len; i++)
    if (piena_tile_slot (tiles[i]) != piena_tile_slot (tiles[0]))
      return NULL;
  return chosen->len ? piena_map_get_palette (piena_page_get_map (page), tiles[0]) : NULL;
}

void
piena_page_change_elements (PienaPage *page, const char *label, const char *key, PienaElementChange change,
                            gconstpointer data)
{
  PienaHistory *history = piena_page_begin_edit (page, label);
  const GArray *tiles = piena_editor_get_tiles (piena_page_get_editor (page));
  g_autoptr (GBytes) chosen = g_bytes_new (tiles->data, tiles->len * sizeof (PienaTile));
  g_autofree char *run = key ? g_strdup_printf ("%s-%x", key, g_bytes_hash (chosen)) : NULL;

  piena_edit_change_elements (history, tiles, change, data);
  if (run)
    piena_history_commit_merging (history, run);
  else
    piena_history_commit (history);
}

static gboolean
pass_on (GtkWidget *dialog, GVariant *arguments, gpointer action)
{
  g_action_group_activate_action (G_ACTION_GROUP (gtk_window_get_transient_for (GTK_WINDOW (dialog))), action,
                                  NULL);
  return TRUE;
}

static void
let_go (GtkWidget *dialog, PienaWindow *window)
{
  g_signal_handlers_disconnect_by_data (window, dialog);
  g_object_set_data (G_OBJECT (window), G_OBJECT_TYPE_NAME (dialog), NULL);
}

void
piena_companion_present (PienaDialog *dialog, PienaWindow *window, GCallback refresh)
{
  static const char *const shortcuts[][2] = { { "<Control>z", "undo" },
                                              { "<Control><Shift>z|<Control>y", "redo" },
                                              { "<Control>s", "save" } };
  GtkEventController *keys = gtk_shortcut_controller_new ();

  for (guint i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    gtk_shortcut_controller_add_shortcut (
        GTK_SHORTCUT_CONTROLLER (keys),
        gtk_shortcut_new (gtk_shortcut_trigger_parse_string (shortcuts[i][0]),
                          gtk_callback_action_new (pass_on, (gpointer) shortcuts[i][1], NULL)));
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (dialog), keys);

  g_object_set_data (G_OBJECT (window), G_OBJECT_TYPE_NAME (dialog), dialog);
  g_signal_connect_swapped (window, "page-changed", G_CALLBACK (gtk_window_destroy), dialog);
  g_signal_connect_swapped (window, "history-changed", refresh, dialog);
  g_signal_connect_swapped (window, "brush-changed", refresh, dialog);
  g_signal_connect_object (dialog, "unrealize", G_CALLBACK (let_go), window, 0);
  g_signal_connect_object (piena_page_get_art (piena_window_get_page (window)), "changed", refresh, dialog,
                           G_CONNECT_SWAPPED);
  ((void (*) (gpointer)) refresh) (dialog);
  gtk_window_set_modal (GTK_WINDOW (dialog), FALSE);
  piena_dialog_present (dialog, GTK_WIDGET (window));
}

gpointer
piena_companion_raise (PienaWindow *window, GType type)
{
  GtkWindow *dialog = g_object_get_data (G_OBJECT (window), g_type_name (type));

  if (dialog)
    gtk_window_present (dialog);
  return dialog;
}

void
piena_choice_set_labels (GtkDropDown *choice, const char *const *labels, guint selected)
{
  GtkStringList *list = GTK_STRING_LIST (gtk_drop_down_get_model (choice));
  guint count = g_list_model_get_n_items (G_LIST_MODEL (list)), same = 0;

  while (labels[same] && g_strcmp0 (labels[same], gtk_string_list_get_string (list, same)) == 0)
    same++;
  if (labels[same] || same < count)
    gtk_string_list_splice (list, 0, count, labels);
  gtk_drop_down_set_selected (choice, selected);
}

GtkWidget *
piena_pair_new (GtkWidget *first, const char *first_name, GtkWidget *second, const char *second_name)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);

  piena_widget_set_name (first, first_name);
  piena_widget_set_name (second, second_name);
  gtk_widget_set_hexpand (second, TRUE);
  gtk_widget_set_hexpand (first, !GTK_IS_CHECK_BUTTON (first));
  gtk_box_append (GTK_BOX (box), first);
  gtk_box_append (GTK_BOX (box), second);
  return box;
}

PienaPoint
piena_arrow_step (guint keyval, gboolean far)
{
  int step = far ? 8 : 1;

  return PIENA_POINT (step * ((keyval == GDK_KEY_Right) - (keyval == GDK_KEY_Left)),
                      step * ((keyval == GDK_KEY_Down) - (keyval == GDK_KEY_Up)));
}

const char *const *
piena_direction_labels (void)
{
  static const char *const labels[] = {
    N_ ("North"), N_ ("Northeast"), N_ ("East"), N_ ("Southeast"), N_ ("South"), N_ ("Southwest"),
    N_ ("West"),  N_ ("Northwest"), NULL,
  };

  return labels;
}
