#include "ui/forms/map-chooser.h"

#include "project/project.h"
#include "ui/files/files.h"
#include "ui/logic/other-map.h"
#include "ui/widgets/choice-popover.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

struct _PienaMapChooser
{
  GtkBox parent_instance;
  PienaPage *page;
  GtkWidget *popover; /* made when it is first needed */
};

G_DEFINE_FINAL_TYPE (PienaMapChooser, piena_map_chooser, GTK_TYPE_BOX)

static PienaProject *
get_project (PienaMapChooser *self)
{
  return piena_document_get_project (piena_page_get_document (self->page));
}

static void
file_chosen (GListModel *files, gpointer data)
{
  g_autoptr (PienaMapChooser) self = data;
  g_autoptr (GFile) file = files ? g_list_model_get_item (files, 0) : NULL;
  PienaWindow *window = piena_page_get_window (self->page);

  if (file && window && piena_window_get_page (window) == self->page)
    g_signal_emit_by_name (self, "chosen", file);
}

static void
ask_for_file (PienaMapChooser *self)
{
  g_autoptr (GFile) folder = piena_files_dup_folder (piena_page_get_window (self->page));
  PienaChoice choice = { PIENA_CHOOSE_OPEN, _ ("Choose the Map to Pick In"), folder,
                         .filters = { piena_files_make_filter () } };

  piena_prompt_files (GTK_WIDGET (self->page), &choice, file_chosen, g_object_ref (self));
}

static void
fill (PienaMapChooser *self, PienaChoicePopover *popover)
{
  GListModel *maps = piena_project_get_maps (get_project (self));

  for (guint i = 0; i < g_list_model_get_n_items (maps); i++)
    {
      g_autoptr (PienaProjectMap) map = g_list_model_get_item (maps, i);
      g_autofree char *uri = g_file_get_uri (piena_project_map_get_file (map));

      if (!piena_other_map_is_own (self->page, piena_project_map_get_file (map)))
        piena_choice_popover_add (popover, uri, piena_project_map_get_path (map), NULL, FALSE);
    }
  piena_choice_popover_add (popover, "", _ ("Another File…"), NULL, FALSE);
}

static void
map_chosen (PienaMapChooser *self, const char *uri)
{
  g_autoptr (GFile) file = *uri ? g_file_new_for_uri (uri) : NULL;

  if (file)
    g_signal_emit_by_name (self, "chosen", file);
  else
    ask_for_file (self);
}

static void
clicked (PienaMapChooser *self)
{
  if (!piena_page_is_open (self->page))
    return;
  if (!get_project (self))
    {
      ask_for_file (self);
      return;
    }
  if (!self->popover)
    {
      self->popover = piena_choice_popover_new (_ ("Search maps"));
      gtk_widget_set_parent (self->popover, GTK_WIDGET (self));
      g_signal_connect_swapped (self->popover, "fill", G_CALLBACK (fill), self);
      g_signal_connect_swapped (self->popover, "chosen", G_CALLBACK (map_chosen), self);
    }
  gtk_popover_popup (GTK_POPOVER (self->popover));
}

static void
piena_map_chooser_finalize (GObject *object)
{
  g_object_unref (PIENA_MAP_CHOOSER (object)->page);
  G_OBJECT_CLASS (piena_map_chooser_parent_class)->finalize (object);
}

static void
piena_map_chooser_class_init (PienaMapChooserClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_map_chooser_finalize;
  g_signal_new ("chosen", PIENA_TYPE_MAP_CHOOSER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_FILE);
}

static void
piena_map_chooser_init (PienaMapChooser *self)
{
}

GtkWidget *
piena_map_chooser_new (PienaPage *page, GtkWidget *button)
{
  PienaMapChooser *self = g_object_new (PIENA_TYPE_MAP_CHOOSER, "homogeneous", TRUE, NULL);

  self->page = g_object_ref (page);
  gtk_box_append (GTK_BOX (self), button);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (clicked), self);
  return GTK_WIDGET (self);
}
