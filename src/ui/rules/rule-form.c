#include "ui/rules/rule-form.h"

#include "edit/rules/forms.h"
#include "edit/rules/rule-edits.h"
#include "ui/rules/match-chooser.h"
#include "ui/rules/pattern-view.h"
#include "ui/rules/rule-rows.h"
#include "ui/widgets/form.h"

#include <glib/gi18n.h>

enum
{
  CHANCE,
  CLUMPS,
  SPACING,
  JITTER,
  N_NUMBERS,
};

struct _PienaRuleForm
{
  GtkBox parent_instance;
  PienaPage *page;
  PienaRule *rule;
  PienaMatchChooser *chooser;
  PienaPatternView *pattern;
  GtkWidget *name, *conditions, *outputs, *numbers[N_NUMBERS], *facings, *clear;
  gboolean is_filling;
};

G_DEFINE_FINAL_TYPE (PienaRuleForm, piena_rule_form, GTK_TYPE_BOX)

static void
show_pattern (PienaRuleForm *self)
{
  PienaMatch match = piena_match_chooser_get_match (self->chooser);

  piena_pattern_view_show (self->pattern, self->rule, &match, piena_page_get_map (self->page));
}

/* @control tells the undo steps of a row of changes apart; it may be NULL. */
static void
announce (PienaRuleForm *self, gpointer control)
{
  g_autofree char *key = control ? g_strdup_printf ("rule %u %p", self->rule->id, control) : NULL;

  show_pattern (self);
  g_signal_emit_by_name (self, "changed", key);
}

static void rebuild (PienaRuleForm *self);

static void
fill_rows (PienaRuleForm *self, GtkWidget *box, guint count,
           GtkWidget *(*make) (PienaPage *, PienaRule *, guint))
{
  for (GtkWidget *row; (row = gtk_widget_get_first_child (box));)
    {
      g_signal_handlers_disconnect_by_data (row, self);
      gtk_box_remove (GTK_BOX (box), row);
    }
  for (guint i = 0; i < count; i++)
    {
      GtkWidget *row = make (self->page, self->rule, i);

      g_signal_connect_object (row, "changed", G_CALLBACK (announce), self, G_CONNECT_SWAPPED);
      g_signal_connect_object (row, "removed", G_CALLBACK (rebuild), self, G_CONNECT_SWAPPED);
      gtk_box_append (GTK_BOX (box), row);
    }
}

/* The old rows keep the old copy, since a field may still accept its text as it goes. */
static void
take_rule (PienaRuleForm *self, const PienaRule *rule)
{
  g_autoptr (PienaRule) old G_GNUC_UNUSED = self->rule;

  self->rule = piena_rule_copy (rule);
  fill_rows (self, self->conditions, self->rule->conditions->len, piena_rule_row_new_for_condition);
  fill_rows (self, self->outputs, self->rule->outputs->len, piena_rule_row_new_for_output);
}

static void
rebuild (PienaRuleForm *self)
{
  take_rule (self, self->rule);
  announce (self, NULL);
}

static void
cell_clicked (PienaRuleForm *self, int pie, int na, gboolean clears)
{
  PienaMatch match = piena_match_chooser_get_match (self->chooser);
  GArray *conditions = self->rule->conditions;

  for (guint i = conditions->len; clears && i-- > 0;)
    if (piena_cell_equal (g_array_index (conditions, PienaCondition, i).at, PIENA_CELL (pie, na)))
      g_array_remove_index (conditions, i);
  if (!clears)
    piena_rule_cycle_condition (self->rule, PIENA_CELL (pie, na), &match);
  rebuild (self);
}

static void
add_outputs (PienaRuleForm *self)
{
  piena_editor_add_chosen_outputs (piena_page_get_editor (self->page), self->rule);
  rebuild (self);
}

static void
control_changed (PienaRuleForm *self, GtkWidget *control)
{
  PienaRule *rule = self->rule;
  double number = GTK_IS_SPIN_BUTTON (control) ? gtk_spin_button_get_value (GTK_SPIN_BUTTON (control)) : 0;

  if (self->is_filling)
    return;
  if (control == self->name)
    {
      g_free (rule->name);
      rule->name = g_strdup (gtk_editable_get_text (GTK_EDITABLE (control)));
    }
  rule->chance = control == self->numbers[CHANCE] ? number / 100 : rule->chance;
  rule->jitter = control == self->numbers[JITTER] ? number / 100 : rule->jitter;
  rule->clumps = control == self->numbers[CLUMPS] ? (int) number : rule->clumps;
  rule->spacing = control == self->numbers[SPACING] ? (int) number : rule->spacing;
  rule->every_facing = gtk_check_button_get_active (GTK_CHECK_BUTTON (self->facings));
  rule->keeps_clear = gtk_check_button_get_active (GTK_CHECK_BUTTON (self->clear));
  announce (self, GTK_IS_CHECK_BUTTON (control) ? NULL : control);
}

static GtkWidget *
add_control (PienaRuleForm *self, PienaForm *form, const char *label, const char *tooltip, GtkWidget *control)
{
  const char *signal = GTK_IS_CHECK_BUTTON (control)  ? "toggled"
                       : GTK_IS_SPIN_BUTTON (control) ? "value-changed"
                                                      : "changed";

  g_signal_connect_object (control, signal, G_CALLBACK (control_changed), self, G_CONNECT_SWAPPED);
  return piena_form_add (form, label, tooltip, control);
}

static void
add_settings (PienaRuleForm *self, PienaForm *form)
{
  self->numbers[CHANCE] =
      add_control (self, form, _ ("Chance"), _ ("The percentage of the matching cells that get something"),
                   piena_spin_new (100, 0, 100, 1));
  self->numbers[CLUMPS] =
      add_control (self, form, _ ("Clumps"), _ ("Gathers the results in patches about so many cells wide"),
                   piena_spin_new (0, 0, PIENA_MAX_RULE_CLUMPS, 0));
  self->numbers[SPACING] =
      add_control (self, form, _ ("Spacing"), _ ("The least number of cells between two results"),
                   piena_spin_new (0, 0, PIENA_MAX_RULE_SPACING, 0));
  self->numbers[JITTER] = add_control (
      self, form, _ ("Jitter"), _ ("How far things stray from the middle of their cell, as a percentage"),
      piena_spin_new (0, 0, 100, 0));
  self->facings =
      add_control (self, form, _ ("Every facing"),
                   _ ("Also tries the pattern turned, and turns what it puts down"), piena_check_new (FALSE));
  self->clear =
      add_control (self, form, _ ("Keep clear"),
                   _ ("Stays off things, doors and markers, and keeps what blocks off roads and paths"),
                   piena_check_new (TRUE));
}

static void
piena_rule_form_finalize (GObject *object)
{
  g_clear_pointer (&PIENA_RULE_FORM (object)->rule, piena_rule_unref);
  g_object_unref (PIENA_RULE_FORM (object)->page);
  G_OBJECT_CLASS (piena_rule_form_parent_class)->finalize (object);
}

static void
piena_rule_form_class_init (PienaRuleFormClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_rule_form_finalize;
  g_signal_new ("changed", PIENA_TYPE_RULE_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_STRING);
}

static void
piena_rule_form_init (PienaRuleForm *self)
{
  PienaForm *form = piena_form_new ();
  GtkWidget *add = gtk_button_new_with_label (_ ("Add What Is Chosen"));

  self->rule = piena_rule_new (0);
  self->chooser = piena_match_chooser_new (_ ("What a click asks for"));
  self->pattern = g_object_new (PIENA_TYPE_PATTERN_VIEW, NULL);
  self->conditions = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  self->outputs = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);
  self->name = add_control (self, form, _ ("Name"), NULL, piena_entry_new (NULL));
  piena_form_add (form, NULL, _ ("What a click on the pattern asks of that cell"),
                  GTK_WIDGET (self->chooser));
  piena_form_add (form, NULL, NULL, GTK_WIDGET (self->pattern));
  piena_form_add (form, NULL, NULL,
                  g_object_new (GTK_TYPE_EXPANDER, "label", _ ("Conditions and Distances"), "child",
                                self->conditions, NULL));
  add_settings (self, form);
  piena_form_add_heading (form, _ ("Puts Down"));
  piena_form_add (form, NULL, _ ("Adds the elements that are chosen in the palette, or the chosen prefab"),
                  add);
  piena_form_add (form, NULL, NULL, self->outputs);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (form));
  g_signal_connect_object (add, "clicked", G_CALLBACK (add_outputs), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->pattern, "cell-clicked", G_CALLBACK (cell_clicked), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->chooser, "changed", G_CALLBACK (show_pattern), self, G_CONNECT_SWAPPED);
}

PienaRuleForm *
piena_rule_form_new (PienaPage *page)
{
  PienaRuleForm *self = g_object_new (PIENA_TYPE_RULE_FORM, NULL);

  self->page = g_object_ref (page);
  return self;
}

void
piena_rule_form_show (PienaRuleForm *self, const PienaRule *rule)
{
  const double numbers[] = { 100 * rule->chance, rule->clumps, rule->spacing, 100 * rule->jitter };
  PienaLayer *layer = piena_editor_get_layer (piena_page_get_editor (self->page));
  gboolean is_another = rule->id != self->rule->id;

  piena_match_chooser_fill (self->chooser, self->page);
  gtk_widget_set_sensitive (self->numbers[JITTER], !piena_layer_get_cells (layer));
  gtk_widget_set_sensitive (self->facings, !piena_rule_has_overlays (rule));
  if (piena_rule_equal (rule, self->rule))
    return;
  take_rule (self, rule);
  if (is_another && rule->conditions->len > 0)
    piena_match_chooser_choose (self->chooser, &g_array_index (rule->conditions, PienaCondition, 0).match);
  show_pattern (self);
  self->is_filling = TRUE;
  gtk_editable_set_text (GTK_EDITABLE (self->name), rule->name ?: "");
  for (int i = 0; i < N_NUMBERS; i++)
    gtk_spin_button_set_value (GTK_SPIN_BUTTON (self->numbers[i]), numbers[i]);
  gtk_check_button_set_active (GTK_CHECK_BUTTON (self->facings), rule->every_facing);
  gtk_check_button_set_active (GTK_CHECK_BUTTON (self->clear), rule->keeps_clear);
  self->is_filling = FALSE;
}

const PienaRule *
piena_rule_form_get_rule (PienaRuleForm *self)
{
  return self->rule;
}
