#include "ui/properties/layer-choice.h"

#include "edit/editor/selection.h"
#include "ui/properties/properties-panel.h"

#include <glib/gi18n.h>

#define LAYERS "piena-layers" /* a GPtrArray of the layer of each row */

static void
chosen (GtkDropDown *choice, GParamSpec *pspec, PienaWindow *window)
{
  const GPtrArray *layers = g_object_get_data (G_OBJECT (choice), LAYERS);
  guint position = gtk_drop_down_get_selected (choice);
  PienaPage *page = piena_window_get_page (window);
  g_autoptr (GError) error = NULL;

  if (!page || position >= layers->len
      || piena_layer_get_map (layers->pdata[position]) != piena_page_get_map (page)
      || piena_selection_move_to_layer (piena_page_get_editor (page), layers->pdata[position], &error))
    return;
  piena_window_say (window, error->message);
  piena_properties_panel_refresh (window);
}

/* 0 if they are on several. */
static guint
find_common_layer (PienaPage *page)
{
  const GArray *ids = piena_editor_get_objects (piena_page_get_editor (page));
  guint common = 0;

  for (guint i = 0; i < ids->len; i++)
    {
      const PienaObject *object =
          piena_map_get_object (piena_page_get_map (page), g_array_index (ids, guint, i));

      if (!object || (common && object->layer != common))
        return 0;
      common = object->layer;
    }
  return common;
}

void
piena_layer_choice_add (PienaForm *form, PienaWindow *window)
{
  PienaPage *page = piena_window_get_page (window);
  g_autoptr (GPtrArray) all = piena_map_list_layers (piena_page_get_map (page));
  g_autoptr (GPtrArray) layers = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = all->len; i-- > 0;)
    if (piena_layer_get_layer_type (all->pdata[i]) == PIENA_LAYER_OBJECTS)
      g_ptr_array_add (layers, g_object_ref (all->pdata[i]));
  if (layers->len < 2)
    return;

  GtkWidget *choice = piena_choice_new ((const char *const[]){ NULL }, 0);
  GtkStringList *names = GTK_STRING_LIST (gtk_drop_down_get_model (GTK_DROP_DOWN (choice)));
  guint selected = layers->len, common = find_common_layer (page);

  for (guint i = 0; i < layers->len; i++)
    {
      gtk_string_list_append (names, piena_layer_get_info (layers->pdata[i])->name);
      if (piena_layer_get_id (layers->pdata[i]) == common)
        selected = i;
    }
  if (selected == layers->len)
    gtk_string_list_append (names, _ ("Several layers"));
  gtk_drop_down_set_selected (GTK_DROP_DOWN (choice), selected);
  g_object_set_data_full (G_OBJECT (choice), LAYERS, g_steal_pointer (&layers),
                          (GDestroyNotify) g_ptr_array_unref);
  g_signal_connect (choice, "notify::selected", G_CALLBACK (chosen), window);
  piena_form_add (form, _ ("On layer"), _ ("Choose another layer to move the objects there"), choice);
}
