#include "ui/element-editor/details-form.h"

#include "ui/art/chosen-elements.h"
#include "ui/art/controls.h"
#include "ui/art/element-picker.h"
#include "ui/properties/custom.h"
#include "ui/widgets/form.h"

#include <glib/gi18n.h>
#include <math.h>

struct _PienaDetailsForm
{
  GtkBox parent_instance;
  PienaPage *page;
  GtkWidget *name, *kind, *tags, *interactive, *weight, *cliff, *no_cliff, *custom;
  PienaProperties *properties, *new_properties; /* that `custom` shows, and is changing to */
  GtkWidget *changing;                          /* keeps what is being typed in it */
  gboolean refreshing;
};

G_DEFINE_FINAL_TYPE (PienaDetailsForm, piena_details_form, GTK_TYPE_BOX)

static void
take_text (char **text, GtkWidget *entry)
{
  g_free (*text);
  *text = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (entry))));
  if (!**text)
    g_clear_pointer (text, g_free);
}

static void
take_tags (GStrv *tags, GtkWidget *entry)
{
  g_auto (GStrv) words = g_regex_split_simple ("[,，、]", gtk_editable_get_text (GTK_EDITABLE (entry)), 0, 0);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (guint i = 0; words[i]; i++)
    if (*g_strstrip (words[i]))
      g_strv_builder_add (builder, words[i]);
  g_strfreev (*tags);
  *tags = g_strv_builder_end (builder);
  if (!**tags)
    g_clear_pointer (tags, g_strfreev);
}

/* Each element keeps the properties that the first one does not have. */
static void
take_properties (PienaElement *element, const PienaProperties *before, PienaProperties *after)
{
  if (element->properties == before)
    {
      piena_properties_unref (element->properties);
      element->properties = piena_properties_ref (after);
      return;
    }
  for (guint i = 0; i < piena_properties_count (before); i++)
    {
      const PienaProperty *old = before->pdata[i];

      if (!piena_properties_find (after, old->name))
        piena_properties_set (&element->properties, old->name, NULL);
    }
  for (guint i = 0; i < piena_properties_count (after); i++)
    {
      PienaProperty *property = after->pdata[i];

      if (piena_properties_find (before, property->name) != property)
        piena_properties_set (&element->properties, property->name, piena_property_ref (property));
    }
}

static gboolean
apply_control (PienaElement *element, gconstpointer data)
{
  const PienaDetailsForm *self = data;
  GtkWidget *control = self->changing;

  if (control == self->name)
    take_text (&element->name, control);
  else if (control == self->kind)
    take_text (&element->kind, control);
  else if (control == self->tags)
    take_tags (&element->tags, control);
  else if (control == self->interactive)
    element->interactive = gtk_check_button_get_active (GTK_CHECK_BUTTON (control));
  else if (control == self->weight)
    element->weight = gtk_spin_button_get_value (GTK_SPIN_BUTTON (control));
  else if (control == self->no_cliff)
    element->cliff = PIENA_NO_ELEMENT;
  else
    take_properties (element, self->properties, self->new_properties);
  return TRUE;
}

static void
control_changed (GtkWidget *control, PienaDetailsForm *self)
{
  if (self->refreshing || !piena_page_get_element (self->page))
    return;

  g_autofree char *key = control == self->custom ? g_strdup (piena_custom_get_typing (PIENA_CUSTOM (control)))
                         : GTK_IS_EDITABLE (control) ? g_strdup_printf ("%p", control)
                                                     : NULL;
  self->changing = control;
  piena_page_change_elements (self->page, _ ("Edit Elements"), key, apply_control, self);
  self->changing = NULL;
}

static void
keep_properties (PienaDetailsForm *self, PienaProperties *properties)
{
  piena_properties_ref (properties);
  piena_properties_unref (self->properties);
  self->properties = properties;
}

static void
properties_changed (GtkWidget *custom, PienaProperties *properties, PienaDetailsForm *self)
{
  self->new_properties = properties;
  control_changed (custom, self);
  keep_properties (self, properties);
}

static gboolean
set_cliff (PienaElement *element, gconstpointer tile)
{
  element->cliff = (int) piena_tile_id (*(const PienaTile *) tile);
  return TRUE;
}

static void
cliff_picked (gpointer self, const GArray *tiles)
{
  piena_page_change_elements (PIENA_DETAILS_FORM (self)->page, _ ("Set Cliff"), NULL, set_cliff, tiles->data);
}

static void
choose_cliff (PienaDetailsForm *self)
{
  piena_pick_elements (self->page,
                       &(PienaPick){ _ ("Choose a Cliff"), _ ("C_hoose"), piena_page_get_palette (self->page),
                                     FALSE, cliff_picked },
                       GTK_WIDGET (self));
}

static void
show_text (PienaDetailsForm *self, GtkWidget *entry, const char *text)
{
  if (entry != self->changing && !g_str_equal (gtk_editable_get_text (GTK_EDITABLE (entry)), text ?: ""))
    gtk_editable_set_text (GTK_EDITABLE (entry), text ?: "");
}

static void
show_properties (PienaDetailsForm *self, PienaProperties *properties)
{
  if (self->changing == self->custom || properties == self->properties)
    return;
  keep_properties (self, properties);
  piena_custom_set_properties (PIENA_CUSTOM (self->custom), properties);
}

void
piena_details_form_refresh (PienaDetailsForm *self, PienaPage *page)
{
  const PienaElement *element = piena_page_get_element (page);
  PienaPalette *palette = piena_page_get_palette (page);
  const PienaElement *cliff =
      palette && element->cliff != PIENA_NO_ELEMENT ? piena_palette_lookup (palette, element->cliff) : NULL;
  g_autofree char *cliff_label =
      cliff ? piena_element_dup_label (cliff) : g_strdup (_ ("Shaded from the ground"));
  g_autofree char *tags = element->tags ? g_strjoinv (", ", element->tags) : NULL;

  self->page = page;
  self->refreshing = TRUE;
  show_text (self, self->name, element->name);
  show_text (self, self->kind, element->kind);
  show_text (self, self->tags, tags);
  gtk_check_button_set_active (GTK_CHECK_BUTTON (self->interactive), element->interactive);
  gtk_spin_button_set_value (GTK_SPIN_BUTTON (self->weight), round (element->weight * 1000) / 1000);
  gtk_label_set_text (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (self->cliff))), cliff_label);
  gtk_widget_set_sensitive (self->cliff, palette != NULL);
  gtk_widget_set_sensitive (self->no_cliff, element->cliff != PIENA_NO_ELEMENT);
  show_properties (self, element->properties);
  self->refreshing = FALSE;
}

static void
piena_details_form_finalize (GObject *object)
{
  piena_properties_unref (PIENA_DETAILS_FORM (object)->properties);
  G_OBJECT_CLASS (piena_details_form_parent_class)->finalize (object);
}

static void
piena_details_form_class_init (PienaDetailsFormClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_details_form_finalize;
}

static GtkWidget *
watch (PienaDetailsForm *self, GtkWidget *control, const char *signal)
{
  g_signal_connect (control, signal, G_CALLBACK (control_changed), self);
  return control;
}

static void
piena_details_form_init (PienaDetailsForm *self)
{
  PienaForm *form = piena_form_new ();
  GtkWidget *cliff_label = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, NULL);

  self->name = piena_form_add (form, _ ("Name"), _ ("What the palette calls it"),
                               watch (self, piena_entry_new (""), "changed"));
  self->kind = piena_form_add (
      form, _ ("Kind"), _ ("What a game sees here: road, water, building, character, or a word of your own"),
      watch (self, piena_entry_new (""), "changed"));
  self->tags = piena_form_add (form, _ ("Tags"), _ ("Words to search by, with commas between them"),
                               watch (self, piena_entry_new (""), "changed"));
  self->interactive =
      piena_form_add (form, _ ("Interactive"), _ ("Whether it reacts to the pointer in the game"),
                      watch (self, piena_check_new (FALSE), "toggled"));
  self->weight = piena_form_add (form, _ ("Weight"), _ ("How often it is chosen among random variants"),
                                 watch (self, piena_spin_new (1, 0, 1e6, 3), "value-changed"));
  self->cliff = g_object_new (GTK_TYPE_BUTTON, "child", cliff_label, NULL);
  self->no_cliff =
      watch (self, piena_icon_button_new ("edit-clear-symbolic", _ ("Use no cliff element")), "clicked");
  piena_form_add (
      form, _ ("Cliff"), _ ("The element that shows one level of cliff below this ground"),
      piena_pair_new (self->cliff, _ ("Choose a cliff element"), self->no_cliff, _ ("Use no cliff element")));
  gtk_widget_set_hexpand (self->no_cliff, FALSE);
  g_signal_connect_swapped (self->cliff, "clicked", G_CALLBACK (choose_cliff), self);
  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 10, NULL);
  piena_form_add_heading (form, _ ("Custom Properties"));
  self->custom = piena_custom_new (NULL);
  g_signal_connect (self->custom, "changed", G_CALLBACK (properties_changed), self);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (form));
  gtk_box_append (GTK_BOX (self), self->custom);
}
