#include "ui/rules/rule-rows.h"

#include "edit/rules/forms.h"
#include "edit/rules/matches.h"
#include "model/rules/matcher.h"
#include "ui/art/thumbnail.h"
#include "ui/widgets/form.h"

#include <glib/gi18n.h>
#include <stdlib.h>

#define MAX_WEIGHT 1000

struct _PienaRuleRow
{
  GtkGrid parent_instance;
  PienaRule *rule;
  GArray *items; /* the rule's conditions or outputs */
  guint index;
  GtkWidget *corners[4];
};

G_DEFINE_FINAL_TYPE (PienaRuleRow, piena_rule_row, GTK_TYPE_GRID)

static void
piena_rule_row_finalize (GObject *object)
{
  piena_rule_unref (PIENA_RULE_ROW (object)->rule);
  G_OBJECT_CLASS (piena_rule_row_parent_class)->finalize (object);
}

static void
piena_rule_row_class_init (PienaRuleRowClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_rule_row_finalize;
  g_signal_new ("changed", PIENA_TYPE_RULE_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("removed", PIENA_TYPE_RULE_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
piena_rule_row_init (PienaRuleRow *self)
{
  gtk_grid_set_column_spacing (GTK_GRID (self), 4);
}

static void
remove_item (PienaRuleRow *self)
{
  g_array_remove_index (self->items, self->index);
  g_signal_emit_by_name (self, "removed");
}

/* With a label that takes @n_columns after the first, and a button after it. */
static PienaRuleRow *
make_row (PienaRule *rule, GArray *items, guint index, const char *text, int n_columns)
{
  PienaRuleRow *self = g_object_new (PIENA_TYPE_RULE_ROW, NULL);
  g_autofree char *name = g_strdup_printf (_ ("Remove “%s”"), text);
  GtkWidget *button = piena_icon_button_new ("list-remove-symbolic", name);

  self->rule = piena_rule_ref (rule);
  self->items = items;
  self->index = index;
  gtk_grid_attach (GTK_GRID (self),
                   g_object_new (GTK_TYPE_LABEL, "label", text, "tooltip-text", text, "xalign", 0.0,
                                 "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_END, NULL),
                   1, 0, n_columns, 1);
  gtk_grid_attach (GTK_GRID (self), button, 1 + n_columns, 0, 1, 1);
  g_signal_connect_object (button, "clicked", G_CALLBACK (remove_item), self, G_CONNECT_SWAPPED);
  return self;
}

static GtkWidget *
set_up (PienaRuleRow *self, GtkWidget *control, const char *name, const char *signal, GCallback func)
{
  piena_widget_set_name (control, name);
  gtk_widget_set_valign (control, GTK_ALIGN_CENTER);
  g_signal_connect_object (control, signal, func, self, 0);
  return control;
}

/* Conditions */

static PienaCondition *
get_condition (PienaRuleRow *self)
{
  return &g_array_index (self->items, PienaCondition, self->index);
}

static void
mode_chosen (GtkDropDown *choice, GParamSpec *property, PienaRuleRow *self)
{
  get_condition (self)->mode = gtk_drop_down_get_selected (choice);
  g_signal_emit_by_name (self, "changed");
}

static void
distance_changed (GtkSpinButton *spin, PienaRuleRow *self)
{
  get_condition (self)->distance = gtk_spin_button_get_value_as_int (spin);
  g_signal_emit_by_name (self, "changed");
}

static void
levels_changed (GtkSpinButton *spin, PienaRuleRow *self)
{
  get_condition (self)->match.levels = gtk_spin_button_get_value_as_int (spin);
  g_signal_emit_by_name (self, "changed");
}

static void
add_number (PienaRuleRow *self, int row, const char *label, GtkWidget *spin)
{
  gtk_grid_attach (GTK_GRID (self), g_object_new (GTK_TYPE_LABEL, "label", label, "xalign", 1.0, NULL), 2,
                   row, 1, 1);
  gtk_grid_attach (GTK_GRID (self), spin, 3, row, 2, 1);
}

GtkWidget *
piena_rule_row_new_for_condition (PienaPage *page, PienaRule *rule, guint index)
{
  static const char *const modes[] = { N_ ("Is"), N_ ("Not"), N_ ("Any"), NULL };
  const PienaCondition *condition = &g_array_index (rule->conditions, PienaCondition, index);
  int offset = MAX (abs (condition->at.pie), abs (condition->at.na));
  g_autofree char *what = piena_match_dup_label (&condition->match, piena_page_get_map (page));
  g_autofree char *text =
      offset ? g_strdup_printf (_ ("At %d, %d: %s"), condition->at.pie, condition->at.na, what)
             : g_strdup (what);
  PienaRuleRow *self = make_row (rule, rule->conditions, index, text, 3);

  gtk_grid_attach (GTK_GRID (self),
                   set_up (self, piena_choice_new (modes, condition->mode), _ ("How the condition counts"),
                           "notify::selected", G_CALLBACK (mode_chosen)),
                   1, 1, 1, 1);
  add_number (self, 1, _ ("within"),
              set_up (self, piena_spin_new (condition->distance, 0, PIENA_MAX_RULE_DISTANCE - offset, 0),
                      _ ("Within so many cells"), "value-changed", G_CALLBACK (distance_changed)));
  if (condition->match.type == PIENA_MATCH_HIGHER || condition->match.type == PIENA_MATCH_LOWER)
    add_number (self, 2, _ ("levels"),
                set_up (self, piena_spin_new (condition->match.levels, 1, PIENA_MAX_LEVEL, 0),
                        _ ("By at least so many levels"), "value-changed", G_CALLBACK (levels_changed)));
  return GTK_WIDGET (self);
}

/* Outputs */

static void
weight_changed (GtkSpinButton *spin, PienaRuleRow *self)
{
  g_array_index (self->items, PienaRuleOutput, self->index).weight = gtk_spin_button_get_value (spin);
  g_signal_emit_by_name (self, "changed");
}

static void
corner_toggled (GtkCheckButton *check, PienaRuleRow *self)
{
  guint corners = 0;

  for (guint i = 0; i < G_N_ELEMENTS (self->corners); i++)
    corners |= (guint) gtk_check_button_get_active (GTK_CHECK_BUTTON (self->corners[i])) << i;
  g_array_index (self->items, PienaRuleOutput, self->index).corners = corners;
  g_signal_emit_by_name (self, "changed");
}

static GtkWidget *
make_corners (PienaRuleRow *self, guint corners)
{
  static const char *const names[] = { N_ ("Covers the top corner"), N_ ("Covers the right corner"),
                                       N_ ("Covers the bottom corner"), N_ ("Covers the left corner") };
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);

  for (guint i = 0; i < G_N_ELEMENTS (self->corners); i++)
    {
      self->corners[i] = set_up (self, piena_check_new (corners >> i & 1), _ (names[i]), "toggled",
                                 G_CALLBACK (corner_toggled));
      gtk_box_append (GTK_BOX (box), self->corners[i]);
    }
  return box;
}

GtkWidget *
piena_rule_row_new_for_output (PienaPage *page, PienaRule *rule, guint index)
{
  PienaMap *map = piena_page_get_map (page);
  const PienaRuleOutput *output = &g_array_index (rule->outputs, PienaRuleOutput, index);
  PienaCell footprint = piena_rule_output_get_footprint (output, map);
  const PienaThumbnailStyle style = { piena_page_get_art (page), *piena_map_get_grid (map), 32, 28 };
  g_autofree char *text =
      output->prefab ? piena_prefab_dup_name (output->prefab)
                     : piena_match_dup_name (&(PienaMatch){ PIENA_MATCH_ELEMENT, .tile = output->tile }, map);
  PienaRuleRow *self = make_row (rule, rule->outputs, index, text, 1);
  GtkWidget *weight = piena_spin_new (output->weight, 0, MAX (MAX_WEIGHT, output->weight), 2);
  g_autofree char *limit =
      g_strdup_printf (_ ("Left out: it is larger than %d cells a side."), PIENA_MAX_RULE_FOOTPRINT);

  gtk_grid_attach (GTK_GRID (self), piena_thumbnail_new (&style, piena_map_get_element (map, output->tile)),
                   0, 0, 1, 1);
  gtk_grid_insert_column (GTK_GRID (self), 2);
  gtk_grid_attach (GTK_GRID (self),
                   set_up (self, weight, _ ("Weight"), "value-changed", G_CALLBACK (weight_changed)), 2, 0, 1,
                   1);
  if (MAX (footprint.pie, footprint.na) > PIENA_MAX_RULE_FOOTPRINT)
    gtk_grid_attach (GTK_GRID (self), piena_note_new (limit), 0, 1, 4, 1);
  else if (output->prefab && piena_layer_get_cells (piena_editor_get_layer (piena_page_get_editor (page))))
    gtk_grid_attach (GTK_GRID (self), piena_note_new (_ ("Left out: a tile layer cannot hold a prefab.")), 0,
                     1, 4, 1);
  else if (piena_rule_has_overlays (rule))
    gtk_grid_attach (GTK_GRID (self), make_corners (self, output->corners), 1, 1, 3, 1);
  return GTK_WIDGET (self);
}
