#include "ui/import/picture-chooser.h"

#include "import/import-file.h"
#include "ui/widgets/form.h"

#include <glib/gi18n.h>

#define MIN_SEARCHED 10 /* pictures */

struct _PienaPictureChooser
{
  GtkBox parent_instance;
  GtkWidget *search;
  GtkStringList *rows;
  GtkSelectionModel *selection;
  GPtrArray *names;
  GArray *listed; /* the positions of the pictures that the search has found */
};

G_DEFINE_FINAL_TYPE (PienaPictureChooser, piena_picture_chooser, GTK_TYPE_BOX)

static const char *
get_search (PienaPictureChooser *self)
{
  return gtk_editable_get_text (GTK_EDITABLE (self->search));
}

GArray *
piena_picture_chooser_list_selected (PienaPictureChooser *self)
{
  g_autoptr (GtkBitset) rows = gtk_selection_model_get_selection (self->selection);
  GArray *positions = g_array_new (FALSE, FALSE, sizeof (guint));
  guint first = self->names->len > 1;

  for (guint i = 0; i < self->listed->len; i++)
    if (gtk_bitset_contains (rows, first + i)
        || (first && *get_search (self) && gtk_bitset_contains (rows, 0)))
      g_array_append_val (positions, g_array_index (self->listed, guint, i));
  return positions;
}

static void
selection_changed (PienaPictureChooser *self)
{
  g_signal_emit_by_name (self, "changed");
}

static void
list_rows (PienaPictureChooser *self)
{
  g_autoptr (GPtrArray) rows = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  g_array_set_size (self->listed, 0);
  if (self->names->len > 1)
    g_ptr_array_add (rows, *get_search (self) ? _ ("All that were found") : _ ("All pictures"));
  for (guint i = 0; i < self->names->len; i++)
    if (!*get_search (self) || piena_text_matches (get_search (self), self->names->pdata[i]))
      {
        g_array_append_val (self->listed, i);
        g_ptr_array_add (rows, self->names->pdata[i]);
      }
  gtk_string_list_splice (self->rows, 0, g_list_model_get_n_items (G_LIST_MODEL (self->rows)),
                          (const char *const *) rows->pdata);
  gtk_selection_model_select_item (self->selection, 0, TRUE);
}

void
piena_picture_chooser_set_sources (PienaPictureChooser *self, const GPtrArray *sources)
{
  g_ptr_array_set_size (self->names, 0);
  for (guint i = 0; i < sources->len; i++)
    g_ptr_array_add (self->names, g_strdup (((PienaImportFile *) sources->pdata[i])->name));
  gtk_widget_set_visible (self->search, sources->len >= MIN_SEARCHED);
  list_rows (self);
}

/* The end of a name is what tells it from its neighbours, so a long one takes more lines. */
static void
set_up_row (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_list_item_set_child (item, g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                                               PANGO_WRAP_WORD_CHAR, "max-width-chars", 20, NULL));
}

static void
bind_row (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_label_set_text (GTK_LABEL (gtk_list_item_get_child (item)),
                      gtk_string_object_get_string (gtk_list_item_get_item (item)));
}

static void
piena_picture_chooser_finalize (GObject *object)
{
  PienaPictureChooser *self = PIENA_PICTURE_CHOOSER (object);

  g_ptr_array_unref (self->names);
  g_array_unref (self->listed);
  G_OBJECT_CLASS (piena_picture_chooser_parent_class)->finalize (object);
}

static void
piena_picture_chooser_class_init (PienaPictureChooserClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_picture_chooser_finalize;
  g_signal_new ("changed", PIENA_TYPE_PICTURE_CHOOSER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
}

static void
piena_picture_chooser_init (PienaPictureChooser *self)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  self->names = g_ptr_array_new_with_free_func (g_free);
  self->listed = g_array_new (FALSE, FALSE, sizeof (guint));
  self->rows = gtk_string_list_new (NULL);
  self->selection = GTK_SELECTION_MODEL (gtk_multi_selection_new (G_LIST_MODEL (self->rows)));
  self->search = gtk_search_entry_new ();
  piena_widget_set_name (self->search, _ ("Search the pictures"));
  g_signal_connect (factory, "setup", G_CALLBACK (set_up_row), NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_row), NULL);
  g_signal_connect_object (self->search, "search-changed", G_CALLBACK (list_rows), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->selection, "selection-changed", G_CALLBACK (selection_changed), self,
                           G_CONNECT_SWAPPED);

  GtkWidget *list = gtk_list_view_new (self->selection, factory);
  gtk_widget_add_css_class (list, "plain-list");
  piena_widget_set_label (list, _ ("Pictures"));
  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, NULL);
  gtk_box_append (GTK_BOX (self), self->search);
  gtk_box_append (GTK_BOX (self),
                  g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "has-frame",
                                TRUE, "vexpand", TRUE, "min-content-height", 70, "child", list, NULL));
}
