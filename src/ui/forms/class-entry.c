#include "ui/forms/class-entry.h"

#include "ui/widgets/choice-popover.h"
#include "ui/widgets/form.h"

#include <glib/gi18n.h>

struct _PienaClassEntry
{
  GtkBox parent_instance;
  GtkWidget *entry, *button;
  PienaDefinitions *definitions;
  gboolean with_roles;
};

G_DEFINE_FINAL_TYPE (PienaClassEntry, piena_class_entry, GTK_TYPE_BOX)

static void
add_classes (PienaClassEntry *self, PienaChoicePopover *popover, const GPtrArray *classes)
{
  const PienaClass *current =
      piena_definitions_find_class (self->definitions, gtk_editable_get_text (GTK_EDITABLE (self->entry)));

  for (guint i = 0; i < classes->len; i++)
    {
      const PienaClass *class = classes->pdata[i];

      if (piena_definitions_find_class (self->definitions, class->name) == class)
        piena_choice_popover_add (popover, class->name, class->name,
                                  class->role ? _ ("built in") : class->extends, class == current);
    }
}

static void
fill (PienaClassEntry *self, PienaChoicePopover *popover)
{
  if (self->definitions)
    add_classes (self, popover, self->definitions->classes);
  if (self->with_roles)
    add_classes (self, popover, piena_definitions_get_built_in ()->classes);
}

static void
chosen (PienaClassEntry *self, const char *name)
{
  gtk_editable_set_text (GTK_EDITABLE (self->entry), name);
  gtk_widget_activate_action (GTK_WIDGET (self), "win.focus-map", NULL);
}

static void
piena_class_entry_finalize (GObject *object)
{
  piena_definitions_unref (PIENA_CLASS_ENTRY (object)->definitions);
  G_OBJECT_CLASS (piena_class_entry_parent_class)->finalize (object);
}

static void
piena_class_entry_class_init (PienaClassEntryClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_class_entry_finalize;
}

static void
piena_class_entry_init (PienaClassEntry *self)
{
  GtkWidget *popover = piena_choice_popover_new (_ ("Search classes"));

  self->button = g_object_new (GTK_TYPE_MENU_BUTTON, "popover", popover, "icon-name", "pan-down-symbolic",
                               "visible", FALSE, NULL);
  piena_widget_set_name (self->button, _ ("Choose a class"));
  gtk_widget_add_css_class (GTK_WIDGET (self), "linked");
  gtk_box_append (GTK_BOX (self), self->button);
  g_signal_connect_swapped (popover, "fill", G_CALLBACK (fill), self);
  g_signal_connect_swapped (popover, "chosen", G_CALLBACK (chosen), self);
}

GtkWidget *
piena_class_entry_new (GtkWidget *entry)
{
  PienaClassEntry *self = g_object_new (PIENA_TYPE_CLASS_ENTRY, NULL);

  self->entry = entry;
  gtk_widget_set_hexpand (entry, TRUE);
  gtk_box_prepend (GTK_BOX (self), entry);
  return GTK_WIDGET (self);
}

void
piena_class_entry_set_definitions (PienaClassEntry *self, const PienaDefinitions *definitions,
                                   gboolean with_roles)
{
  PienaDefinitions *old = self->definitions;

  self->definitions = piena_definitions_ref ((PienaDefinitions *) definitions);
  self->with_roles = with_roles;
  piena_definitions_unref (old);
  gtk_widget_set_visible (self->button, with_roles || (definitions && definitions->classes->len > 0));
}
