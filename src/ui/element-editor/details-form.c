#include "ui/element-editor/details-form.h"

#include "ui/art/chosen-elements.h"
#include "ui/element-editor/sibling-row.h"
#include "ui/forms/class-entry.h"
#include "ui/forms/property-editor.h"
#include "ui/widgets/form.h"
#include "ui/widgets/mixed-field.h"

#include <glib/gi18n.h>

typedef enum
{
  NAME,
  KIND,
  CLASS,
  TAGS,
  N_TEXTS,
  INTERACTIVE = N_TEXTS,
  WEIGHT,
  N_FIELDS,
} Field;

struct _PienaDetailsForm
{
  GtkBox parent_instance;
  PienaPage *page;
  PienaMixedField *fields[N_FIELDS];
  GtkWidget *siblings[3], *class_entry;
  GtkWidget *values, *custom; /* the fields of the class, and the other properties */
};

G_DEFINE_FINAL_TYPE (PienaDetailsForm, piena_details_form, GTK_TYPE_BOX)

static const PienaSibling facing = { offsetof (PienaElement, turns), N_ ("Automatic"),
                                     N_ ("Choose the Next Facing"),  N_ ("Choose the next facing"),
                                     N_ ("Use no next facing"),      N_ ("Set Next Facing") };
static const PienaSibling opened = { offsetof (PienaElement, open),    N_ ("No other picture"),
                                     N_ ("Choose the Opened Element"), N_ ("Choose the opened element"),
                                     N_ ("Use no opened element"),     N_ ("Set Opened Element") };
static const PienaSibling cliff = { offsetof (PienaElement, cliff), N_ ("Shaded from the ground"),
                                    N_ ("Choose a Cliff"),          N_ ("Choose a cliff element"),
                                    N_ ("Use no cliff element"),    N_ ("Set Cliff") };

static char **
text_of (PienaElement *element, Field field)
{
  return field == NAME ? &element->name : field == KIND ? &element->kind : &element->class_name;
}

static char *
dup_text (PienaElement *element, Field field)
{
  if (field == TAGS)
    return element->tags ? g_strjoinv (", ", element->tags) : g_strdup ("");
  return g_strdup (*text_of (element, field) ?: "");
}

static void
set_text (char **text, const char *typed)
{
  g_free (*text);
  *text = g_strstrip (g_strdup (typed));
  if (!**text)
    g_clear_pointer (text, g_free);
}

static void
set_tags (GStrv *tags, const char *typed)
{
  g_auto (GStrv) words = g_regex_split_simple ("[,，、]", typed, 0, 0);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (guint i = 0; words[i]; i++)
    if (*g_strstrip (words[i]))
      g_strv_builder_add (builder, words[i]);
  g_strfreev (*tags);
  *tags = g_strv_builder_end (builder);
  if (!**tags)
    g_clear_pointer (tags, g_strfreev);
}

typedef struct
{
  Field field;
  const PienaMixedField *source;
} Entry;

static gboolean
apply_entry (PienaElement *element, gconstpointer data)
{
  const Entry *entry = data;

  if (entry->field == INTERACTIVE)
    element->interactive = piena_mixed_field_get_number (entry->source) != 0;
  else if (entry->field == WEIGHT)
    element->weight = piena_mixed_field_get_number (entry->source);
  else if (entry->field == TAGS)
    set_tags (&element->tags, piena_mixed_field_get_text (entry->source));
  else
    set_text (text_of (element, entry->field), piena_mixed_field_get_text (entry->source));
  return TRUE;
}

static void
field_edited (PienaMixedField *edited, gpointer data)
{
  PienaDetailsForm *self = data;
  Field field = NAME;

  while (self->fields[field] != edited)
    field++;

  g_autofree char *key = field == INTERACTIVE ? NULL : g_strdup_printf ("element-details-%d", field);
  piena_page_change_elements (self->page, _ ("Edit Elements"), key, apply_entry, &(Entry){ field, edited });
}

typedef struct
{
  PienaPropertyEditor *editor;
  guint *next; /* the position of the next chosen element */
} Properties;

static gboolean
apply_properties (PienaElement *element, gconstpointer data)
{
  const Properties *source = data;
  g_autoptr (PienaProperties) old = element->properties;

  element->properties =
      piena_properties_ref (piena_property_editor_get_own (source->editor, (*source->next)++));
  return element->properties != old;
}

static void
properties_edited (PienaPropertyEditor *editor, PienaDetailsForm *self)
{
  piena_page_change_elements (self->page, _ ("Edit Elements"), piena_property_editor_get_merge_key (editor),
                              apply_properties, &(Properties){ editor, &(guint){ 0 } });
}

static void
show_properties (PienaDetailsForm *self, GtkWidget *editor, const GPtrArray *elements)
{
  GArray *sets = piena_property_sets_new ();

  for (guint i = 0; i < elements->len; i++)
    {
      const PienaElement *element = elements->pdata[i];

      piena_property_sets_add (
          sets, (PienaPropertySet){ .own = element->properties, .class_name = element->class_name });
    }
  piena_property_editor_set_definitions (PIENA_PROPERTY_EDITOR (editor),
                                         piena_map_get_definitions (piena_page_get_map (self->page)));
  piena_property_editor_show (PIENA_PROPERTY_EDITOR (editor), sets);
}

static GtkWidget *
make_editor (PienaDetailsForm *self, PienaFormParts parts)
{
  GtkWidget *editor = piena_property_editor_new (NULL);

  piena_property_editor_set_parts (PIENA_PROPERTY_EDITOR (editor), parts);
  g_signal_connect (editor, "edited", G_CALLBACK (properties_edited), self);
  return editor;
}

static void
show_text (PienaDetailsForm *self, const GPtrArray *elements, Field field)
{
  g_autofree char *text = dup_text (elements->pdata[0], field);
  gboolean mixed = FALSE;

  for (guint i = 1; i < elements->len && !mixed; i++)
    {
      g_autofree char *other = dup_text (elements->pdata[i], field);

      mixed = !g_str_equal (text, other);
    }
  piena_mixed_field_show_text (self->fields[field], text, mixed);
}

void
piena_details_form_refresh (PienaDetailsForm *self, PienaPage *page)
{
  g_autoptr (GPtrArray) elements = piena_page_list_elements (page);
  const PienaElement *first = elements->pdata[0];
  gboolean mixed_interactive = FALSE, mixed_weight = FALSE;

  self->page = page;
  for (Field field = NAME; field < N_TEXTS; field++)
    show_text (self, elements, field);
  for (guint i = 1; i < elements->len; i++)
    {
      const PienaElement *element = elements->pdata[i];

      mixed_interactive |= !element->interactive != !first->interactive;
      mixed_weight |= element->weight != first->weight;
    }
  piena_mixed_field_show_number (self->fields[INTERACTIVE], first->interactive != FALSE, mixed_interactive);
  piena_mixed_field_show_number (self->fields[WEIGHT], first->weight, mixed_weight);
  for (guint i = 0; i < G_N_ELEMENTS (self->siblings); i++)
    piena_sibling_row_refresh (PIENA_SIBLING_ROW (self->siblings[i]), page);
  piena_class_entry_set_definitions (PIENA_CLASS_ENTRY (self->class_entry),
                                     piena_map_get_definitions (piena_page_get_map (page)), TRUE);
  show_properties (self, self->values, elements);
  show_properties (self, self->custom, elements);
}

static void
piena_details_form_class_init (PienaDetailsFormClass *klass)
{
}

static GtkWidget *
watch (PienaDetailsForm *self, Field field, GtkWidget *control)
{
  self->fields[field] = piena_mixed_field_new (control, field_edited, self);
  return control;
}

static void
piena_details_form_init (PienaDetailsForm *self)
{
  PienaForm *form = piena_form_new ();
  GtkWidget *class_name = watch (self, CLASS, piena_entry_new (""));
  const char *class_help = _ ("The class of the objects that show it and have no class of their own");

  gtk_widget_set_tooltip_text (class_name, class_help);
  piena_form_add (form, _ ("Name"), _ ("What the palette calls it"),
                  watch (self, NAME, piena_entry_new ("")));
  piena_form_add (form, _ ("Kind"),
                  _ ("What a game sees here: road, water, building, character, or a word of your own"),
                  watch (self, KIND, piena_entry_new ("")));
  piena_widget_set_name (class_name, _ ("Class"));
  self->class_entry = piena_form_add (form, _ ("Class"), class_help, piena_class_entry_new (class_name));
  gtk_accessible_reset_property (GTK_ACCESSIBLE (self->class_entry), GTK_ACCESSIBLE_PROPERTY_LABEL);
  self->values = piena_form_add (form, NULL, NULL, make_editor (self, PIENA_FORM_FIELDS));
  piena_form_add (form, _ ("Tags"), _ ("Words to search by, with commas between them"),
                  watch (self, TAGS, piena_entry_new ("")));
  piena_form_add (form, _ ("Interactive"), _ ("Whether it reacts to the pointer in the game"),
                  watch (self, INTERACTIVE, piena_check_new (FALSE)));
  piena_form_add (form, _ ("Weight"), _ ("How often it is chosen among random variants"),
                  watch (self, WEIGHT, piena_spin_new (1, 0, 1e6, 3)));
  self->siblings[0] =
      piena_form_add (form, _ ("Next facing"), _ ("The element that shows it after a quarter turn clockwise"),
                      piena_sibling_row_new (&facing));
  self->siblings[1] =
      piena_form_add (form, _ ("Opened"), _ ("The element that shows this door open, or this lever pulled"),
                      piena_sibling_row_new (&opened));
  self->siblings[2] =
      piena_form_add (form, _ ("Cliff"), _ ("The element that shows one level of cliff below this ground"),
                      piena_sibling_row_new (&cliff));
  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 10, NULL);
  piena_form_add_heading (form, _ ("Custom Properties"));
  self->custom = make_editor (self, PIENA_FORM_CUSTOM);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (form));
  gtk_box_append (GTK_BOX (self), self->custom);
}
