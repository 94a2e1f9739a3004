#include "ui/widgets/choice-popover.h"

#include "ui/widgets/form.h"

#include <glib/gi18n.h>

#define PAGE_ROWS 10

typedef struct
{
  char *value, *label, *detail;
  char *folded_label, *folded_detail;
} Choice;

/* How well a choice fits the search; the better ones are listed first. */
typedef enum
{
  FIT_WHOLE,
  FIT_START,
  FIT_PART,
  FIT_NONE,
} Fit;

struct _PienaChoicePopover
{
  GtkPopover parent_instance;
  GtkWidget *search, *list, *nothing;
  GtkStringList *labels; /* of the listed choices */
  GtkSingleSelection *selection;
  GPtrArray *choices;
  GPtrArray *listed; /* those that fit the search */
  guint current;
};

G_DEFINE_FINAL_TYPE (PienaChoicePopover, piena_choice_popover, GTK_TYPE_POPOVER)

static void
free_choice (gpointer data)
{
  Choice *choice = data;

  g_free (choice->value);
  g_free (choice->label);
  g_free (choice->detail);
  g_free (choice->folded_label);
  g_free (choice->folded_detail);
  g_free (choice);
}

static char *
fold (const char *text)
{
  g_autofree char *folded = g_utf8_casefold (text, -1);

  return g_utf8_normalize (folded, -1, G_NORMALIZE_ALL) ?: g_strdup ("");
}

static Fit
measure_fit (const Choice *choice, const char *search, char **words)
{
  if (!*search || g_str_equal (choice->folded_label, search) || g_str_equal (choice->folded_detail, search))
    return FIT_WHOLE;
  for (guint i = 0; words[i]; i++)
    if (!strstr (choice->folded_label, words[i]) && !strstr (choice->folded_detail, words[i]))
      return FIT_NONE;
  return g_str_has_prefix (choice->folded_label, search) ? FIT_START : FIT_PART;
}

static void
select_row (PienaChoicePopover *self, int position)
{
  if (self->listed->len == 0)
    return;
  position = CLAMP (position, 0, (int) self->listed->len - 1);
  gtk_single_selection_set_selected (self->selection, position);
  gtk_widget_activate_action (self->list, "list.scroll-to-item", "u", position);
}

static void
list_choices (PienaChoicePopover *self)
{
  g_autofree char *search = g_strstrip (fold (gtk_editable_get_text (GTK_EDITABLE (self->search))));
  g_auto (GStrv) words = g_strsplit (search, " ", -1);
  g_autofree Fit *fits = g_new (Fit, self->choices->len);
  g_autoptr (GPtrArray) labels = g_ptr_array_new ();

  gtk_string_list_splice (self->labels, 0, self->listed->len, NULL);
  g_ptr_array_set_size (self->listed, 0);
  for (Fit fit = FIT_WHOLE; fit < FIT_NONE; fit++)
    for (guint i = 0; i < self->choices->len; i++)
      {
        Choice *choice = self->choices->pdata[i];

        if (fit == FIT_WHOLE)
          fits[i] = measure_fit (choice, search, words);
        if (fits[i] != fit)
          continue;
        g_ptr_array_add (self->listed, choice);
        g_ptr_array_add (labels, choice->label);
      }
  g_ptr_array_add (labels, NULL);
  gtk_string_list_splice (self->labels, 0, 0, (const char *const *) labels->pdata);
  gtk_widget_set_visible (self->nothing, self->listed->len == 0);
  select_row (self, *search ? 0 : (int) self->current);
}

static void
choose (PienaChoicePopover *self, guint position)
{
  if (position >= self->listed->len)
    return;

  g_autoptr (PienaChoicePopover) held = g_object_ref (self);
  g_autofree char *value = g_strdup (((Choice *) self->listed->pdata[position])->value);
  gtk_popover_popdown (GTK_POPOVER (held));
  g_signal_emit_by_name (held, "chosen", value);
}

static void
choose_selected (PienaChoicePopover *self)
{
  choose (self, gtk_single_selection_get_selected (self->selection));
}

/* The focus stays in the search field. */
static gboolean
key_pressed (PienaChoicePopover *self, guint keyval)
{
  int step = keyval == GDK_KEY_Down        ? 1
             : keyval == GDK_KEY_Up        ? -1
             : keyval == GDK_KEY_Page_Down ? PAGE_ROWS
             : keyval == GDK_KEY_Page_Up   ? -PAGE_ROWS
                                           : 0;

  if (step)
    select_row (self, (int) gtk_single_selection_get_selected (self->selection) + step);
  return step != 0;
}

static void
set_up_row (PienaChoicePopover *self, GtkListItem *item)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);
  GtkWidget *detail =
      g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 16, NULL);

  gtk_widget_add_css_class (detail, "dim-label");
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                                               PANGO_ELLIPSIZE_MIDDLE, "single-line-mode", TRUE, NULL));
  gtk_box_append (GTK_BOX (box), detail);
  gtk_list_item_set_child (item, box);
}

static void
bind_row (PienaChoicePopover *self, GtkListItem *item)
{
  const Choice *choice = self->listed->pdata[gtk_list_item_get_position (item)];
  GtkWidget *box = gtk_list_item_get_child (item);

  gtk_label_set_text (GTK_LABEL (gtk_widget_get_first_child (box)), choice->label);
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_last_child (box)), choice->detail);
}

static void
piena_choice_popover_show (GtkWidget *widget)
{
  PienaChoicePopover *self = PIENA_CHOICE_POPOVER (widget);

  self->current = 0;
  g_ptr_array_set_size (self->choices, 0);
  g_signal_emit_by_name (self, "fill");
  list_choices (self);
  GTK_WIDGET_CLASS (piena_choice_popover_parent_class)->show (widget);
  gtk_widget_grab_focus (self->search);
}

/* A closed list keeps no rows. */
static void
piena_choice_popover_hide (GtkWidget *widget)
{
  PienaChoicePopover *self = PIENA_CHOICE_POPOVER (widget);

  GTK_WIDGET_CLASS (piena_choice_popover_parent_class)->hide (widget);
  gtk_string_list_splice (self->labels, 0, self->listed->len, NULL);
  g_ptr_array_set_size (self->listed, 0);
  g_ptr_array_set_size (self->choices, 0);
  gtk_editable_set_text (GTK_EDITABLE (self->search), "");
}

static void
piena_choice_popover_finalize (GObject *object)
{
  PienaChoicePopover *self = PIENA_CHOICE_POPOVER (object);

  g_ptr_array_unref (self->listed);
  g_ptr_array_unref (self->choices);
  G_OBJECT_CLASS (piena_choice_popover_parent_class)->finalize (object);
}

static void
piena_choice_popover_class_init (PienaChoicePopoverClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_choice_popover_finalize;
  GTK_WIDGET_CLASS (klass)->show = piena_choice_popover_show;
  GTK_WIDGET_CLASS (klass)->hide = piena_choice_popover_hide;
  g_signal_new ("fill", PIENA_TYPE_CHOICE_POPOVER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("chosen", PIENA_TYPE_CHOICE_POPOVER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_STRING);
}

static void
piena_choice_popover_init (PienaChoicePopover *self)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);

  self->choices = g_ptr_array_new_with_free_func (free_choice);
  self->listed = g_ptr_array_new ();
  self->labels = gtk_string_list_new (NULL);
  self->selection = gtk_single_selection_new (G_LIST_MODEL (self->labels));
  g_signal_connect_swapped (factory, "setup", G_CALLBACK (set_up_row), self);
  g_signal_connect_swapped (factory, "bind", G_CALLBACK (bind_row), self);
  self->list = gtk_list_view_new (GTK_SELECTION_MODEL (self->selection), factory);
  g_object_set (self->list, "single-click-activate", TRUE, "can-focus", FALSE, NULL);
  gtk_widget_add_css_class (self->list, "plain-list");
  g_signal_connect_swapped (self->list, "activate", G_CALLBACK (choose), self);

  self->search = g_object_new (GTK_TYPE_ENTRY, "primary-icon-name", "edit-find-symbolic", NULL);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (self->search, keys);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (key_pressed), self);
  g_signal_connect_swapped (self->search, "changed", G_CALLBACK (list_choices), self);
  g_signal_connect_swapped (self->search, "activate", G_CALLBACK (choose_selected), self);
  self->nothing = piena_note_new (_ ("Nothing matches"));

  gtk_box_append (GTK_BOX (box), self->search);
  gtk_box_append (GTK_BOX (box), self->nothing);
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->list, "hscrollbar-policy",
                                GTK_POLICY_NEVER, "propagate-natural-height", TRUE, "max-content-height", 260,
                                "width-request", 280, NULL));
  gtk_popover_set_child (GTK_POPOVER (self), box);
}

GtkWidget *
piena_choice_popover_new (const char *prompt)
{
  PienaChoicePopover *self = g_object_new (PIENA_TYPE_CHOICE_POPOVER, NULL);

  gtk_entry_set_placeholder_text (GTK_ENTRY (self->search), prompt);
  piena_widget_set_name (self->search, prompt);
  return GTK_WIDGET (self);
}

void
piena_choice_popover_add (PienaChoicePopover *self, const char *value, const char *label, const char *detail,
                          gboolean is_current)
{
  Choice choice = { g_strdup (value), g_strdup (label), g_strdup (detail ?: ""), fold (label),
                    fold (detail ?: "") };

  if (is_current)
    self->current = self->choices->len;
  g_ptr_array_add (self->choices, g_memdup2 (&choice, sizeof choice));
}
