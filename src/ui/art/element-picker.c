#include "ui/art/element-picker.h"

#include "ui/art/thumbnail.h"
#include "ui/palette/swatch.h"
#include "ui/shell/window.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/form.h"

#include <glib/gi18n.h>

#define PIENA_TYPE_ELEMENT_PICKER (piena_element_picker_get_type ())
G_DECLARE_FINAL_TYPE (PienaElementPicker, piena_element_picker, PIENA, ELEMENT_PICKER, PienaDialog)

struct _PienaElementPicker
{
  PienaDialog parent_instance;
  GtkEditable *search;
  GtkGridView *view;
  GtkWidget *empty;
  GtkSelectionModel *selection;
  GListStore *shown;
  GArray *tiles; /* of those shown */
  PienaPage *page;
  GBytes *subjects; /* the tiles that were chosen in the palette when it opened */
  PienaPick pick;
  GtkWidget *receiver;
};

G_DEFINE_FINAL_TYPE (PienaElementPicker, piena_element_picker, PIENA_TYPE_DIALOG)

static void
selection_changed (PienaElementPicker *self)
{
  g_autoptr (GtkBitset) chosen = gtk_selection_model_get_selection (self->selection);

  g_object_set (self, "can-accept", !gtk_bitset_is_empty (chosen), NULL);
}

static void
search_changed (PienaElementPicker *self)
{
  const char *search = gtk_editable_get_text (self->search);
  g_autoptr (GPtrArray) elements = g_ptr_array_new ();

  g_array_set_size (self->tiles, 0);
  for (guint i = 0; i < piena_map_count_palettes (piena_page_get_map (self->page)); i++)
    {
      PienaPalette *palette = piena_map_get_nth_palette (piena_page_get_map (self->page), i);

      if (self->pick.palette && self->pick.palette != palette)
        continue;
      for (guint j = 0; j < piena_palette_count (palette); j++)
        {
          PienaElement *element = piena_palette_get_nth (palette, j);
          PienaTile tile = piena_tile_make (piena_palette_get_slot (palette), element->id);

          if (!piena_element_matches (element, search))
            continue;
          g_ptr_array_add (elements, element);
          g_array_append_val (self->tiles, tile);
        }
    }
  g_list_store_splice (self->shown, 0, g_list_model_get_n_items (G_LIST_MODEL (self->shown)), elements->pdata,
                       elements->len);
  gtk_widget_set_visible (self->empty, elements->len == 0);
  selection_changed (self);
}

static GBytes *
dup_subjects (PienaPage *page)
{
  const GArray *tiles = piena_editor_get_tiles (piena_page_get_editor (page));

  return g_bytes_new (tiles->data, tiles->len * sizeof (PienaTile));
}

/* After an undo or a reload, the answer would be applied to other elements than the question was about. */
static void
close_if_stale (PienaElementPicker *self)
{
  g_autoptr (GBytes) subjects = dup_subjects (self->page);
  gboolean stale = !g_bytes_equal (subjects, self->subjects);

  for (guint i = 0; i < self->tiles->len && !stale; i++)
    stale =
        !piena_map_get_element (piena_page_get_map (self->page), g_array_index (self->tiles, PienaTile, i));
  if (!stale || !gtk_widget_get_visible (GTK_WIDGET (self)))
    return;
  piena_window_say (piena_page_get_window (self->page),
                    _ ("The elements have changed. Please choose again."));
  gtk_window_destroy (GTK_WINDOW (self));
}

static void
accepted (PienaDialog *dialog)
{
  PienaElementPicker *self = PIENA_ELEMENT_PICKER (dialog);
  g_autoptr (GArray) chosen = g_array_new (FALSE, FALSE, sizeof (PienaTile));

  for (guint i = 0; i < self->tiles->len; i++)
    if (gtk_selection_model_is_selected (self->selection, i))
      g_array_append_val (chosen, g_array_index (self->tiles, PienaTile, i));
  self->pick.func (self->receiver, chosen);
}

static void
activated (PienaElementPicker *self)
{
  GtkWidget *accept = gtk_window_get_default_widget (GTK_WINDOW (self));

  if (gtk_widget_is_sensitive (accept))
    gtk_widget_activate (accept);
}

static void
piena_element_picker_finalize (GObject *object)
{
  g_array_unref (PIENA_ELEMENT_PICKER (object)->tiles);
  g_bytes_unref (PIENA_ELEMENT_PICKER (object)->subjects);
  G_OBJECT_CLASS (piena_element_picker_parent_class)->finalize (object);
}

static void
piena_element_picker_class_init (PienaElementPickerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = piena_element_picker_finalize;
  PIENA_DIALOG_CLASS (klass)->accepted = accepted;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/piena/Piena/art/element-picker.ui");
  gtk_widget_class_bind_template_child (widget_class, PienaElementPicker, search);
  gtk_widget_class_bind_template_child (widget_class, PienaElementPicker, view);
  gtk_widget_class_bind_template_child (widget_class, PienaElementPicker, empty);
  gtk_widget_class_bind_template_callback (widget_class, search_changed);
  gtk_widget_class_bind_template_callback (widget_class, activated);
  gtk_widget_class_bind_template_callback (widget_class, gtk_window_close);
}

static void
piena_element_picker_init (PienaElementPicker *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->tiles = g_array_new (FALSE, FALSE, sizeof (PienaTile));
}

void
piena_pick_elements (PienaPage *page, const PienaPick *pick, GtkWidget *receiver)
{
  PienaElementPicker *self = g_object_new (PIENA_TYPE_ELEMENT_PICKER, "title", pick->title, "accept-label",
                                           pick->accept_label, NULL);
  g_autoptr (GListStore) shown = g_list_store_new (PIENA_TYPE_ELEMENT);
  g_autoptr (GtkSelectionModel) selection =
      g_object_new (pick->many ? GTK_TYPE_MULTI_SELECTION : GTK_TYPE_SINGLE_SELECTION, "model", shown, NULL);

  self->page = page;
  self->subjects = dup_subjects (page);
  self->pick = *pick;
  self->receiver = receiver;
  self->shown = shown;
  self->selection = selection;
  piena_thumbnail_grid_set_style (
      self->view, &(PienaThumbnailStyle){ .art = piena_page_get_art (page),
                                          .grid = *piena_map_get_grid (piena_page_get_map (self->page)),
                                          .width = 72,
                                          .height = 64,
                                          .caption = piena_element_dup_label });
  gtk_grid_view_set_model (self->view, selection);
  g_signal_connect_object (selection, "selection-changed", G_CALLBACK (selection_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (piena_page_get_history (page), "changed", G_CALLBACK (close_if_stale), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_object (piena_page_get_editor (page), "brush-changed", G_CALLBACK (close_if_stale), self,
                           G_CONNECT_SWAPPED);
  search_changed (self);
  piena_dialog_present (PIENA_DIALOG (self), receiver);
}
