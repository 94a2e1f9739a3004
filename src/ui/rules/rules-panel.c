#include "ui/rules/rules-panel.h"

#include "edit/rules/rule-edits.h"
#include "model/words.h"
#include "ui/rules/match-lights.h"
#include "ui/rules/rule-form.h"
#include "ui/shell/commands.h"
#include "ui/shell/edits.h"
#include "ui/widgets/form.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

#define LIST_HEIGHT 130 /* pixels, at most */
#define INDENT 14
#define MARGIN 6

/* A row of the list: a rule, or with `rule` 0 a set. */
typedef struct
{
  guint set, rule;
  GtkWidget *check, *label;
} Entry;

#define PIENA_TYPE_RULES_PANEL (piena_rules_panel_get_type ())
G_DECLARE_FINAL_TYPE (PienaRulesPanel, piena_rules_panel, PIENA, RULES_PANEL, GtkBox)

struct _PienaRulesPanel
{
  GtkBox parent_instance;
  PienaWindow *window;
  GtkListBox *list;
  GtkWidget *buttons, *light, *editors, *set_form, *set_name, *set_note, *share;
  GArray *entries;
  Entry chosen; /* only its ids count */
  gboolean is_filling;

  /* These are made anew for each page, so that nothing that is being typed can reach another map. */
  PienaPage *page;
  PienaRuleForm *form;
  PienaMatchLights *lights;
};

G_DEFINE_FINAL_TYPE (PienaRulesPanel, piena_rules_panel, GTK_TYPE_BOX)

/* The current layer if it is a rule layer. */
static PienaLayer *
get_layer (PienaRulesPanel *self)
{
  PienaLayer *layer = self->page ? piena_editor_get_layer (piena_page_get_editor (self->page)) : NULL;

  return piena_layer_get_rules (layer) ? layer : NULL;
}

/* Its `rules` are NULL if the layer has no such set. */
static PienaRuleSet
resolve (PienaRulesPanel *self, guint id)
{
  PienaLayer *layer = get_layer (self);
  const PienaRuleSet *set = layer ? piena_rule_sets_find (piena_layer_get_rules (layer)->sets, id) : NULL;

  return set ? piena_map_resolve_rule_set (piena_page_get_map (self->page), set) : (PienaRuleSet){ 0 };
}

static PienaRule **
find_rule (const PienaRuleSet *set, guint id)
{
  for (guint i = 0; set->rules && i < set->rules->len; i++)
    if (((PienaRule *) set->rules->pdata[i])->id == id)
      return (PienaRule **) &set->rules->pdata[i];
  return NULL;
}

/* Showing */

static void
show_lights (PienaRulesPanel *self)
{
  g_auto (PienaRuleSet) set = resolve (self, self->chosen.set);
  PienaRule **rule = find_rule (&set, self->chosen.rule);
  gboolean is_lit = gtk_widget_get_mapped (GTK_WIDGET (self))
                    && gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (self->light));

  if (self->lights)
    piena_match_lights_show (self->lights, rule && is_lit ? *rule : NULL);
}

static char *
dup_set_note (PienaMap *map, const PienaRuleSet *set)
{
  if (!set->palette)
    return g_strdup (
        _ ("This set belongs to the layer. Shared, it is kept in the palette of its elements, and "
           "every map with that palette can use it."));
  if (!piena_map_find_shared_rule_set (map, set))
    return g_strdup (_ ("The palette that held this shared set is missing, or no longer has it."));

  PienaPalette *palette = piena_map_find_palette (map, set->palette);
  g_autofree char *name = piena_palette_dup_label (palette);
  if (!piena_palette_get_info (palette)->source)
    return g_strdup_printf (
        _ ("This set is kept in the palette “%s”, which lies inside this map. Other maps can "
           "use it once that palette is a file of its own."),
        name);
  return g_strdup_printf (
      _ ("This set is kept in the palette “%s”. A change reaches every map that uses it."), name);
}

static void
show_chosen (PienaRulesPanel *self)
{
  PienaMap *map = piena_page_get_map (self->page);
  g_auto (PienaRuleSet) set = resolve (self, self->chosen.set);
  PienaRule **rule = find_rule (&set, self->chosen.rule);
  g_autofree char *note = dup_set_note (map, &set);

  gtk_widget_set_sensitive (self->buttons, set.rules != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->form), rule != NULL);
  gtk_widget_set_visible (self->set_form, set.rules && !rule);
  gtk_widget_set_sensitive (self->set_form, !set.palette || piena_map_find_shared_rule_set (map, &set));
  if (rule)
    piena_rule_form_show (self->form, *rule);
  if (!g_str_equal (gtk_editable_get_text (GTK_EDITABLE (self->set_name)), set.name ?: ""))
    gtk_editable_set_text (GTK_EDITABLE (self->set_name), set.name ?: "");
  gtk_label_set_text (GTK_LABEL (self->set_note), note);
  gtk_button_set_label (GTK_BUTTON (self->share), set.palette ? _ ("Copy into the Map") : _ ("Share"));
  show_lights (self);
}

static void switched (PienaRulesPanel *self, GtkCheckButton *check);

/* Rows are used again, so that they keep the focus. */
static void
show_entry (PienaRulesPanel *self, guint position, const PienaRuleSet *set, const PienaRule *rule)
{
  PienaPalette *palette =
      set->palette ? piena_map_find_palette (piena_page_get_map (self->page), set->palette) : NULL;
  const char *given = piena_translate_name (rule ? rule->name : set->name,
                                            palette ? piena_palette_get_info (palette)->source : NULL);
  const char *name = given && *given ? given : rule ? _ ("Rule") : _ ("Rule set");
  g_autofree char *text = !rule && set->palette ? g_strdup_printf (_ ("%s (shared)"), name) : g_strdup (name);
  g_autofree char *action = g_strdup_printf (_ ("Apply “%s”"), name);

  if (position == self->entries->len)
    {
      GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 2);
      Entry added = { .check = piena_check_new (TRUE),
                      .label = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, NULL) };

      gtk_box_append (GTK_BOX (box), added.check);
      gtk_box_append (GTK_BOX (box), added.label);
      gtk_list_box_append (self->list, box);
      g_signal_connect_object (added.check, "toggled", G_CALLBACK (switched), self, G_CONNECT_SWAPPED);
      g_array_append_val (self->entries, added);
    }

  Entry *entry = &g_array_index (self->entries, Entry, position);
  entry->set = set->id;
  entry->rule = rule ? rule->id : 0;
  gtk_check_button_set_active (GTK_CHECK_BUTTON (entry->check), rule ? rule->is_on : set->is_on);
  gtk_widget_set_margin_start (entry->check, MARGIN + (rule ? INDENT : 0));
  piena_widget_set_label (entry->check, action);
  piena_widget_set_label (GTK_WIDGET (gtk_list_box_get_row_at_index (self->list, (int) position)), text);
  gtk_label_set_text (GTK_LABEL (entry->label), text);
  gtk_widget_set_css_classes (entry->label, (const char *[]){ !rule        ? "heading"
                                                              : set->is_on ? NULL
                                                                           : "dim-label",
                                                              NULL });
}

/* A rule may have moved to another set. What is gone gives way to the first rule. */
static void
find_chosen (PienaRulesPanel *self)
{
  int best = -1, best_fit = 0;

  for (guint i = 0; i < self->entries->len; i++)
    {
      const Entry *entry = &g_array_index (self->entries, Entry, i);
      gboolean is_same_rule = entry->rule && entry->rule == self->chosen.rule;
      int fit = entry->set == self->chosen.set && entry->rule == self->chosen.rule ? 4
                : is_same_rule                                                     ? 3
                : entry->rule                                                      ? 2
                                                                                   : 1;

      best = fit > best_fit ? (int) i : best;
      best_fit = MAX (best_fit, fit);
    }
  self->chosen = best >= 0 ? g_array_index (self->entries, Entry, best) : (Entry){ 0 };
  gtk_list_box_select_row (self->list, gtk_list_box_get_row_at_index (self->list, best));
}

static void
refresh (PienaRulesPanel *self)
{
  PienaLayer *layer = get_layer (self);
  const GArray *sets = layer ? piena_layer_get_rules (layer)->sets : NULL;
  gboolean appears = layer && !gtk_widget_get_visible (GTK_WIDGET (self));
  guint count = 0;

  self->is_filling = TRUE;
  for (guint i = 0; sets && i < sets->len; i++)
    {
      g_auto (PienaRuleSet) set = resolve (self, g_array_index (sets, PienaRuleSet, i).id);

      show_entry (self, count++, &set, NULL);
      for (guint j = 0; j < set.rules->len; j++)
        show_entry (self, count++, &set, set.rules->pdata[j]);
    }
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (self->list, (int) count));)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));
  g_array_set_size (self->entries, count);
  find_chosen (self);
  if (layer)
    show_chosen (self);
  self->is_filling = FALSE;
  if (!layer && gtk_widget_get_mapped (GTK_WIDGET (self)))
    piena_window_show_first_panel (self->window, PIENA_DOCK_LEFT);
  piena_window_set_panel_visible (self->window, GTK_WIDGET (self), layer != NULL);
  if (appears && g_settings_get_boolean (piena_window_get_settings (self->window), "show-panels"))
    piena_window_show_panel (self->window, GTK_WIDGET (self));
}

static void
row_selected (PienaRulesPanel *self, GtkListBoxRow *row)
{
  if (self->is_filling || !row)
    return;
  self->chosen = g_array_index (self->entries, Entry, gtk_list_box_row_get_index (row));
  refresh (self);
}

/* Editing */

/* The history to edit, or NULL if the controls are only being filled or the map cannot be changed now. */
static PienaHistory *
prepare (PienaRulesPanel *self)
{
  if (self->is_filling || !get_layer (self))
    return NULL;
  if (piena_page_prepare_edit (self->page, PIENA_UNLESS_BUSY))
    return piena_page_get_history (self->page);
  refresh (self);
  return NULL;
}

static void
report (PienaRulesPanel *self, const GError *error)
{
  if (error)
    piena_prompt_error (GTK_WIDGET (self), _ ("The rule set cannot be changed that way"), error);
  refresh (self);
}

static void
store (PienaRulesPanel *self, const PienaRuleSet *set, const char *key)
{
  PienaHistory *history = set->rules ? prepare (self) : NULL;
  g_autoptr (GError) error = NULL;

  if (history && !piena_edit_store_rule_set (history, get_layer (self), set, key, &error))
    report (self, error);
}

static void
rule_changed (PienaRulesPanel *self, const char *key)
{
  const PienaRule *edited = piena_rule_form_get_rule (self->form);
  g_auto (PienaRuleSet) set = resolve (self, self->chosen.set);
  PienaRule **rule = find_rule (&set, edited->id);

  if (!rule)
    return;
  piena_rule_unref (*rule);
  *rule = piena_rule_copy (edited);
  store (self, &set, key);
}

static void
switched (PienaRulesPanel *self, GtkCheckButton *check)
{
  for (guint i = 0; !self->is_filling && i < self->entries->len; i++)
    if (g_array_index (self->entries, Entry, i).check == GTK_WIDGET (check))
      {
        g_auto (PienaRuleSet) set = resolve (self, g_array_index (self->entries, Entry, i).set);
        PienaRule **rule = find_rule (&set, g_array_index (self->entries, Entry, i).rule);
        g_autoptr (PienaRule) old = rule ? *rule : NULL;

        if (rule)
          *rule = piena_rule_copy (old);
        *(rule ? &(*rule)->is_on : &set.is_on) = gtk_check_button_get_active (check);
        store (self, &set, NULL);
      }
}

static void
set_renamed (PienaRulesPanel *self)
{
  g_auto (PienaRuleSet) set = resolve (self, self->chosen.set);
  g_autofree char *key = g_strdup_printf ("rule set %u", set.id);

  g_free (set.name);
  set.name = g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->set_name)));
  store (self, &set, key);
}

static void
move (PienaRulesPanel *self, int step)
{
  PienaHistory *history = prepare (self);
  g_autoptr (GError) error = NULL;

  if (history
      && !piena_edit_move_rule (history, get_layer (self), self->chosen.set, self->chosen.rule, step, &error))
    report (self, error);
}

static void
move_up (PienaRulesPanel *self)
{
  move (self, -1);
}

static void
move_down (PienaRulesPanel *self)
{
  move (self, 1);
}

static void
remove_chosen (PienaRulesPanel *self)
{
  g_auto (PienaRuleSet) set = resolve (self, self->chosen.set);
  PienaRule **rule = find_rule (&set, self->chosen.rule);
  PienaHistory *history = prepare (self);

  if (history && rule)
    {
      g_ptr_array_remove (set.rules, *rule);
      store (self, &set, NULL);
    }
  else if (history)
    piena_edit_remove_rule_set (history, get_layer (self), set.id);
}

static void
share (PienaRulesPanel *self)
{
  g_auto (PienaRuleSet) set = resolve (self, self->chosen.set);
  PienaHistory *history = prepare (self);
  g_autoptr (GError) error = NULL;

  if (history && set.palette)
    piena_edit_unshare_rule_set (history, get_layer (self), set.id);
  else if (history && !piena_edit_share_rule_set (history, get_layer (self), set.id, &error))
    report (self, error);
}

/* The panel */

static void
drop_page (PienaRulesPanel *self)
{
  if (!self->page)
    return;
  g_signal_handlers_disconnect_by_data (self->form, self);
  piena_match_lights_show (self->lights, NULL);
  g_clear_object (&self->lights);
  g_clear_object (&self->page);
}

/* The editor is only made once a page needs it. */
static void
follow (PienaRulesPanel *self)
{
  PienaPage *page = piena_window_get_page (self->window);

  if (page && !piena_layer_get_rules (piena_editor_get_layer (piena_page_get_editor (page))))
    page = NULL;
  if (!page && !self->page)
    return;
  if (page != self->page && self->page)
    {
      drop_page (self);
      gtk_box_remove (GTK_BOX (self->editors), GTK_WIDGET (g_steal_pointer (&self->form)));
    }
  if (page && !self->page)
    {
      self->page = g_object_ref (page);
      self->form = piena_rule_form_new (page);
      self->lights = piena_match_lights_new (page);
      gtk_box_append (GTK_BOX (self->editors), GTK_WIDGET (self->form));
      g_signal_connect_object (self->form, "changed", G_CALLBACK (rule_changed), self, G_CONNECT_SWAPPED);
    }
  refresh (self);
}

static void
piena_rules_panel_dispose (GObject *object)
{
  PIENA_RULES_PANEL (object)->is_filling = TRUE;
  drop_page (PIENA_RULES_PANEL (object));
  G_OBJECT_CLASS (piena_rules_panel_parent_class)->dispose (object);
}

static void
piena_rules_panel_finalize (GObject *object)
{
  g_array_unref (PIENA_RULES_PANEL (object)->entries);
  G_OBJECT_CLASS (piena_rules_panel_parent_class)->finalize (object);
}

static void
piena_rules_panel_class_init (PienaRulesPanelClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = piena_rules_panel_dispose;
  G_OBJECT_CLASS (klass)->finalize = piena_rules_panel_finalize;
}

static void
add_button (PienaRulesPanel *self, const char *icon, const char *name, void (*func) (PienaRulesPanel *))
{
  GtkWidget *button = piena_icon_button_new (icon, name);

  g_signal_connect_object (button, "clicked", G_CALLBACK (func), self, G_CONNECT_SWAPPED);
  gtk_box_append (GTK_BOX (self->buttons), button);
}

static GtkWidget *
make_bar (PienaRulesPanel *self)
{
  g_autoptr (GMenuModel) menu = piena_commands_make_menu (self->window, "rules.forms rules.add rules.layer");
  GtkWidget *bar = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *add = g_object_new (GTK_TYPE_MENU_BUTTON, "icon-name", "list-add-symbolic", "has-frame", FALSE,
                                 "menu-model", menu, NULL);

  self->buttons = g_object_new (GTK_TYPE_BOX, "hexpand", TRUE, NULL);
  self->light = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "icon-name", "view-reveal-symbolic", "has-frame", FALSE,
                              "active", TRUE, NULL);
  piena_widget_set_name (add, _ ("Add a Rule"));
  piena_widget_set_name (self->light, _ ("Light Up the Matches"));
  add_button (self, "list-remove-symbolic", _ ("Remove the Rule or Set"), remove_chosen);
  add_button (self, "go-up-symbolic", _ ("Apply Earlier"), move_up);
  add_button (self, "go-down-symbolic", _ ("Apply Later"), move_down);
  gtk_box_append (GTK_BOX (bar), add);
  gtk_box_append (GTK_BOX (bar), self->buttons);
  gtk_box_append (GTK_BOX (bar), self->light);
  g_signal_connect_object (self->light, "toggled", G_CALLBACK (show_lights), self, G_CONNECT_SWAPPED);
  return bar;
}

static void
piena_rules_panel_init (PienaRulesPanel *self)
{
  PienaForm *form = piena_form_new ();

  self->entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  self->list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_BROWSE, NULL);
  self->editors = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "margin-start", MARGIN,
                                "margin-end", MARGIN, "margin-bottom", MARGIN, NULL);
  self->set_form = GTK_WIDGET (form);
  self->set_name = piena_form_add (form, _ ("Name"), NULL, piena_entry_new (NULL));
  self->set_note = piena_form_add (form, NULL, NULL, piena_note_new (""));
  self->share = piena_form_add (form, NULL, NULL, gtk_button_new_with_label (_ ("Share")));
  piena_widget_set_label (GTK_WIDGET (self->list), _ ("The layer’s rules"));
  gtk_box_append (GTK_BOX (self->editors), self->set_form);
  gtk_box_append (GTK_BOX (self),
                  g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->list, "hscrollbar-policy",
                                GTK_POLICY_NEVER, "propagate-natural-height", TRUE, "max-content-height",
                                LIST_HEIGHT, NULL));
  gtk_box_append (GTK_BOX (self),
                  g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->editors, "hscrollbar-policy",
                                GTK_POLICY_NEVER, "vexpand", TRUE, NULL));
  g_signal_connect_object (self->list, "row-selected", G_CALLBACK (row_selected), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->set_name, "changed", G_CALLBACK (set_renamed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->share, "clicked", G_CALLBACK (share), self, G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "map", G_CALLBACK (show_lights), NULL);
  g_signal_connect_after (self, "unmap", G_CALLBACK (show_lights), NULL);
}

void
piena_rules_panel_attach (PienaWindow *window)
{
  PienaRulesPanel *self =
      g_object_new (PIENA_TYPE_RULES_PANEL, "orientation", GTK_ORIENTATION_VERTICAL, NULL);

  self->window = window;
  gtk_box_insert_child_after (GTK_BOX (self), make_bar (self),
                              gtk_widget_get_first_child (GTK_WIDGET (self)));
  piena_window_add_feature (window, self);
  piena_window_add_panel (window, PIENA_DOCK_LEFT, GTK_WIDGET (self), _ ("Rules"));
  piena_window_set_panel_visible (window, GTK_WIDGET (self), FALSE);
  piena_window_follow (window, "page-changed layer-changed history-changed brush-changed",
                       G_CALLBACK (follow), self);
}

void
piena_rules_panel_present (PienaWindow *window, guint id)
{
  PienaRulesPanel *self = piena_window_get_feature (window, PIENA_TYPE_RULES_PANEL);

  follow (self);
  for (guint i = 0; i < self->entries->len; i++)
    if ((g_array_index (self->entries, Entry, i).rule ?: g_array_index (self->entries, Entry, i).set) == id)
      self->chosen = g_array_index (self->entries, Entry, i);
  refresh (self);
  piena_window_show_panel (window, GTK_WIDGET (self));
}
