#include "ui/classes/classes-panel.h"

#include "tools/class-look.h"
#include "ui/classes/class-editor.h"
#include "ui/classes/colour-dot.h"
#include "ui/palette/swatch.h"
#include "ui/shell/commands.h"
#include "ui/widgets/form.h"

#include <glib/gi18n.h>

#define PICTURE_SIZE 28

#define PIENA_TYPE_CLASSES_PANEL (piena_classes_panel_get_type ())
G_DECLARE_FINAL_TYPE (PienaClassesPanel, piena_classes_panel, PIENA, CLASSES_PANEL, GtkBox)

struct _PienaClassesPanel
{
  GtkBox parent_instance;
  GtkWidget *search, *list;
  PienaWindow *window;
  PienaDefinitions *shown; /* a row for each of its classes */
  GPtrArray *looks;        /* for each row, its PienaElement or NULL */
};

G_DEFINE_FINAL_TYPE (PienaClassesPanel, piena_classes_panel, GTK_TYPE_BOX)

static const char *
get_name (PienaClassesPanel *self, GtkListBoxRow *row)
{
  return ((PienaClass *) self->shown->classes->pdata[gtk_list_box_row_get_index (row)])->name;
}

static void
show_choice (PienaClassesPanel *self)
{
  PienaPage *page = piena_window_get_page (self->window);
  PienaToolbox *toolbox = page ? piena_page_get_toolbox (page) : NULL;
  const char *name = toolbox && g_str_equal (piena_toolbox_get_tool_id (toolbox), "class")
                         ? piena_toolbox_get_options (toolbox)->class_name
                         : NULL;
  guint at;

  if (self->shown
      && g_ptr_array_find (self->shown->classes, piena_definitions_find_class (self->shown, name), &at))
    gtk_list_box_select_row (GTK_LIST_BOX (self->list),
                             gtk_list_box_get_row_at_index (GTK_LIST_BOX (self->list), (int) at));
  else
    gtk_list_box_unselect_all (GTK_LIST_BOX (self->list));
}

static void
row_activated (PienaClassesPanel *self, GtkListBoxRow *row)
{
  PienaPage *page = piena_window_get_page (self->window);

  if (!page)
    return;
  piena_commands_settle (self->window);
  piena_toolbox_take_up_class (piena_page_get_toolbox (page), get_name (self, row));
  show_choice (self);
  gtk_widget_grab_focus (GTK_WIDGET (piena_page_get_canvas (page)));
}

static void
edit_row (PienaClassesPanel *self, GtkWidget *button)
{
  g_autofree char *name =
      g_strdup (get_name (self, GTK_LIST_BOX_ROW (gtk_widget_get_ancestor (button, GTK_TYPE_LIST_BOX_ROW))));

  piena_class_editor_present (self->window, name);
}

static void
add_class (PienaClassesPanel *self)
{
  piena_class_editor_present (self->window, NULL);
}

static void
filter (PienaClassesPanel *self)
{
  GtkListBoxRow *row;

  for (int i = 0; (row = gtk_list_box_get_row_at_index (GTK_LIST_BOX (self->list), i)); i++)
    gtk_widget_set_visible (
        GTK_WIDGET (row),
        piena_text_matches (gtk_editable_get_text (GTK_EDITABLE (self->search)), get_name (self, row)));
}

static void
choose_first (PienaClassesPanel *self)
{
  GtkListBoxRow *row;

  filter (self);
  for (int i = 0; (row = gtk_list_box_get_row_at_index (GTK_LIST_BOX (self->list), i)); i++)
    if (gtk_widget_get_visible (GTK_WIDGET (row)))
      {
        row_activated (self, row);
        return;
      }
}

static void
add_row (PienaClassesPanel *self, PienaPage *page, const PienaClass *class, PienaElement *look)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "tooltip-text", class->help, NULL);
  g_autofree char *edit_label = g_strdup_printf (_ ("Edit “%s”"), class->name);
  GtkWidget *edit = piena_icon_button_new ("document-edit-symbolic", edit_label);

  gtk_box_append (GTK_BOX (box), piena_colour_dot_new (
                                     piena_definitions_get_colour (self->shown, class->name), PICTURE_SIZE));
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_LABEL, "label", class->name, "xalign", 0.0, "hexpand", TRUE,
                                "ellipsize", PANGO_ELLIPSIZE_END, "single-line-mode", TRUE, NULL));
  if (look)
    {
      GtkWidget *swatch = piena_swatch_new ();

      piena_swatch_show (swatch, piena_page_get_art (page), look);
      gtk_image_set_pixel_size (GTK_IMAGE (swatch), PICTURE_SIZE);
      gtk_box_append (GTK_BOX (box), swatch);
    }
  gtk_box_append (GTK_BOX (box), edit);
  g_signal_connect_swapped (edit, "clicked", G_CALLBACK (edit_row), self);
  piena_widget_set_name (row, class->name);
  gtk_list_box_append (GTK_LIST_BOX (self->list), row);
}

static void
drop_look (gpointer look)
{
  if (look)
    g_object_unref (look);
}

static GPtrArray *
find_looks (PienaPage *page, const PienaDefinitions *definitions)
{
  GPtrArray *looks = g_ptr_array_new_with_free_func (drop_look);

  for (guint i = 0; definitions && i < definitions->classes->len; i++)
    {
      PienaTile tile = piena_editor_find_class_look (piena_page_get_editor (page),
                                                     ((PienaClass *) definitions->classes->pdata[i])->name);

      g_ptr_array_add (looks,
                       tile ? g_object_ref (piena_map_get_element (piena_page_get_map (page), tile)) : NULL);
    }
  return looks;
}

static void
fill (PienaClassesPanel *self)
{
  PienaPage *page = piena_window_get_page (self->window);
  PienaDefinitions *definitions = page ? piena_map_get_definitions (piena_page_get_map (page)) : NULL;
  gboolean has_classes = definitions && definitions->classes->len > 0;
  GtkListBoxRow *row;

  piena_window_set_panel_visible (self->window, GTK_WIDGET (self), has_classes);
  if (!has_classes || !gtk_widget_get_mapped (self->list))
    return;

  g_autoptr (GPtrArray) old = self->looks;
  self->looks = find_looks (page, definitions);
  if (definitions != self->shown
      || memcmp (old->pdata, self->looks->pdata, old->len * sizeof (gpointer)) != 0)
    {
      while ((row = gtk_list_box_get_row_at_index (GTK_LIST_BOX (self->list), 0)))
        gtk_list_box_remove (GTK_LIST_BOX (self->list), GTK_WIDGET (row));
      piena_definitions_unref (self->shown);
      self->shown = piena_definitions_ref (definitions);
      for (guint i = 0; i < definitions->classes->len; i++)
        add_row (self, page, definitions->classes->pdata[i], self->looks->pdata[i]);
      filter (self);
    }
  show_choice (self);
}

static void
piena_classes_panel_finalize (GObject *object)
{
  piena_definitions_unref (PIENA_CLASSES_PANEL (object)->shown);
  g_ptr_array_unref (PIENA_CLASSES_PANEL (object)->looks);
  G_OBJECT_CLASS (piena_classes_panel_parent_class)->finalize (object);
}

static void
piena_classes_panel_class_init (PienaClassesPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = piena_classes_panel_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/piena/Piena/classes/classes-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, PienaClassesPanel, search);
  gtk_widget_class_bind_template_child (widget_class, PienaClassesPanel, list);
  gtk_widget_class_bind_template_callback (widget_class, add_class);
  gtk_widget_class_bind_template_callback (widget_class, filter);
  gtk_widget_class_bind_template_callback (widget_class, choose_first);
  gtk_widget_class_bind_template_callback (widget_class, row_activated);
}

static void
piena_classes_panel_init (PienaClassesPanel *self)
{
  self->looks = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_after (self, "map", G_CALLBACK (fill), NULL);
}

void
piena_classes_panel_attach (PienaWindow *window)
{
  PienaClassesPanel *self = g_object_new (PIENA_TYPE_CLASSES_PANEL, NULL);

  self->window = window;
  piena_window_add_panel (window, PIENA_DOCK_LOWER_RIGHT, GTK_WIDGET (self), _ ("Classes"));
  piena_window_follow (window, "page-changed project-changed history-changed brush-changed",
                       G_CALLBACK (fill), self);
  piena_window_follow (window, "tool-changed", G_CALLBACK (show_choice), self);
  fill (self);
}
