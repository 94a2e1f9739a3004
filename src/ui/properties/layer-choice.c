#include "ui/properties/layer-choice.h"

#include "edit/editor/selection.h"
#include "ui/properties/rows.h"
#include "ui/shell/edits.h"
#include "ui/shell/window.h"

#include <glib/gi18n.h>

struct _PienaLayerChoice
{
  PienaPage *page;
  PienaMixedField *choice;
  GArray *layers; /* guint: the id of each choice */
};

static void
chosen (PienaMixedField *choice, gpointer data)
{
  PienaLayerChoice *self = data;
  guint position = (guint) piena_mixed_field_get_number (choice);
  g_autoptr (GError) error = NULL;

  if (position < self->layers->len && piena_page_prepare_edit (self->page, PIENA_UNLESS_BUSY)
      && !piena_selection_move_to_layer (piena_page_get_editor (self->page),
                                         piena_map_get_layer (piena_page_get_map (self->page),
                                                              g_array_index (self->layers, guint, position)),
                                         &error))
    piena_window_say (piena_page_get_window (self->page), error->message);
  piena_layer_choice_update (self);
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
piena_layer_choice_update (PienaLayerChoice *self)
{
  g_autoptr (GPtrArray) all = piena_map_list_layers (piena_page_get_map (self->page));
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  guint selected = G_MAXUINT, common = find_common_layer (self->page);

  g_array_set_size (self->layers, 0);
  for (guint i = all->len; i-- > 0;)
    if (piena_layer_get_layer_type (all->pdata[i]) == PIENA_LAYER_OBJECTS)
      {
        guint id = piena_layer_get_id (all->pdata[i]);

        selected = id == common ? names->len : selected;
        g_array_append_val (self->layers, id);
        g_ptr_array_add (names, piena_layer_get_info (all->pdata[i])->name);
      }
  if (selected == G_MAXUINT)
    {
      selected = names->len;
      g_ptr_array_add (names, _ ("Several layers"));
    }
  g_ptr_array_add (names, NULL);
  piena_mixed_field_show_choices (self->choice, (const char *const *) names->pdata, selected);
  gtk_widget_set_visible (piena_mixed_field_get_control (self->choice), self->layers->len > 1);
}

PienaLayerChoice *
piena_layer_choice_new (PienaForm *form, PienaPage *page)
{
  PienaLayerChoice *self = g_new (PienaLayerChoice, 1);
  GtkWidget *choice =
      piena_row_add (form, _ ("On layer"), _ ("Choose another layer to move the objects there"),
                     piena_choice_new ((const char *const[]){ NULL }, 0));

  *self = (PienaLayerChoice){ page, piena_mixed_field_new (choice, chosen, self),
                              g_array_new (FALSE, FALSE, sizeof (guint)) };
  return self;
}

void
piena_layer_choice_free (PienaLayerChoice *self)
{
  g_array_unref (self->layers);
  g_free (self);
}
