#include "ui/rules/new-rule.h"

#include "edit/rules/rule-edits.h"
#include "model/words.h"
#include "ui/art/thumbnail.h"
#include "ui/rules/match-chooser.h"
#include "ui/rules/overlays.h"
#include "ui/rules/rules-panel.h"
#include "ui/shell/edits.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/form.h"

#include <glib/gi18n.h>

#define MAX_PICTURES 7

#define PIENA_TYPE_NEW_RULE (piena_new_rule_get_type ())
G_DECLARE_FINAL_TYPE (PienaNewRule, piena_new_rule, PIENA, NEW_RULE, GtkBox)

/* The content of either dialog. */
struct _PienaNewRule
{
  GtkBox parent_instance;
  PienaPage *page;
  PienaReadyForm form;
  PienaRule *rule; /* with only its outputs */
  PienaMatchChooser *subject, *other;
  GtkWidget *choice;
  GArray *sets; /* PienaRuleSet: for each choice, the key of a palette and the id of its set */
};

G_DEFINE_FINAL_TYPE (PienaNewRule, piena_new_rule, GTK_TYPE_BOX)

static void
piena_new_rule_finalize (GObject *object)
{
  piena_rule_unref (PIENA_NEW_RULE (object)->rule);
  g_array_unref (PIENA_NEW_RULE (object)->sets);
  G_OBJECT_CLASS (piena_new_rule_parent_class)->finalize (object);
}

static void
piena_new_rule_class_init (PienaNewRuleClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_new_rule_finalize;
}

static void
piena_new_rule_init (PienaNewRule *self)
{
  self->rule = piena_rule_new (0);
  self->sets = piena_rule_sets_new ();
}

static void
present (PienaNewRule *self, PienaForm *form, const char *title, gboolean can_accept,
         void (*accept) (PienaNewRule *))
{
  PienaDialog *dialog = piena_dialog_new (title, _ ("_Add"), GTK_WIDGET (self));

  gtk_box_append (GTK_BOX (self), GTK_WIDGET (form));
  gtk_widget_set_size_request (GTK_WIDGET (self), 360, -1);
  g_object_set (dialog, "can-accept", can_accept, NULL);
  g_signal_connect_object (dialog, "accepted", G_CALLBACK (accept), self, G_CONNECT_SWAPPED);
  piena_dialog_present (dialog, GTK_WIDGET (self->page));
  gtk_widget_grab_focus (gtk_window_get_default_widget (GTK_WINDOW (dialog)));
}

/* Ready forms */

static void
add_rule (PienaNewRule *self)
{
  PienaMap *map = piena_page_get_map (self->page);
  PienaMatch subject = piena_match_chooser_get_match (self->subject);
  PienaMatch other = self->other ? piena_match_chooser_get_match (self->other) : (PienaMatch){ 0 };

  if (!piena_page_prepare_edit (self->page, PIENA_INTERRUPTING))
    return;

  PienaRule *rule = piena_rule_copy (self->rule);
  gboolean lies_flat =
      self->form >= PIENA_RULE_SHADOW && !g_array_index (rule->outputs, PienaRuleOutput, 0).prefab;
  piena_rule_fill_form (rule, self->form, &subject, &other, map);
  piena_rules_panel_present (
      piena_page_get_window (self->page),
      piena_editor_add_rule (piena_page_get_editor (self->page), rule,
                             lies_flat ? PIENA_LAYER_TILES : piena_rule_get_layer_type (rule, map)));
}

/* Along an edge, the terrain is more exact than the kind, of which a transition has only one. */
static PienaMatchChooser *
add_chooser (PienaNewRule *self, PienaForm *form, const char *label, const char *usual,
             PienaMatchType fallback)
{
  PienaMatchChooser *chooser = piena_match_chooser_new (label);

  piena_match_chooser_fill (chooser, self->page);
  if (!usual
      || (!piena_match_chooser_choose (
              chooser,
              &(PienaMatch){ self->form == PIENA_RULE_ALONG ? PIENA_MATCH_TERRAIN : PIENA_MATCH_KIND, usual })
          && !piena_match_chooser_choose (chooser, &(PienaMatch){ PIENA_MATCH_KIND, usual })))
    piena_match_chooser_choose (chooser, &(PienaMatch){ fallback });
  piena_form_add (form, label, NULL, GTK_WIDGET (chooser));
  return chooser;
}

static GtkWidget *
make_pictures (PienaNewRule *self)
{
  PienaMap *map = piena_page_get_map (self->page);
  const PienaThumbnailStyle style = { piena_page_get_art (self->page), *piena_map_get_grid (map), 40, 40 };
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 2);

  for (guint i = 0; i < MIN (self->rule->outputs->len, MAX_PICTURES); i++)
    {
      const PienaRuleOutput *output = &g_array_index (self->rule->outputs, PienaRuleOutput, i);
      g_autofree char *name = output->prefab ? piena_prefab_dup_name (output->prefab) : NULL;

      gtk_box_append (GTK_BOX (box),
                      name ? gtk_label_new (name)
                           : piena_thumbnail_new (&style, piena_map_get_element (map, output->tile)));
    }
  if (self->rule->outputs->len > MAX_PICTURES)
    gtk_box_append (GTK_BOX (box), gtk_label_new ("…"));
  return box;
}

static char *
dup_note (PienaNewRule *self, gboolean has_overlays)
{
  guint count = self->rule->outputs->len;

  if (count == 0)
    return g_strdup (_ ("First choose in the palette what the rule is to put down."));
  if (has_overlays)
    return g_strdup_printf (ngettext ("%u overlay was found. Each goes where its corners are touched.",
                                      "%u overlays were found. Each goes where its corners are touched.",
                                      count),
                            count);
  if (self->form == PIENA_RULE_BORDER)
    return g_strdup (_ ("These are no set of overlays, so any of them may go anywhere on the border. For "
                        "transitions, first choose all the overlays of one terrain in the palette."));
  return g_strdup (_ ("This is what is chosen in the palette. All can be changed in the Rules panel."));
}

void
piena_page_ask_for_rule (PienaPage *page, PienaReadyForm form)
{
  static const struct
  {
    const char *title, *label, *usual;
    PienaMatchType fallback;
  } forms[] = {
    { N_ ("Along an Edge"), N_ ("Along"), "road", PIENA_MATCH_WALL },
    { N_ ("Scatter On"), N_ ("On"), "grass", PIENA_MATCH_ANYTHING },
    { N_ ("Shadow Of"), N_ ("Of"), NULL, PIENA_MATCH_WALL },
    { N_ ("Border Between"), N_ ("Around"), "water", PIENA_MATCH_BLOCKED },
  };
  PienaNewRule *self = g_object_new (PIENA_TYPE_NEW_RULE, NULL);
  PienaForm *rows = piena_form_new ();

  self->page = page;
  self->form = form;
  piena_editor_add_chosen_outputs (piena_page_get_editor (page), self->rule);

  g_autofree char *note =
      dup_note (self, form >= PIENA_RULE_SHADOW && piena_page_find_overlays (page, self->rule));
  self->subject = add_chooser (self, rows, _ (forms[form].label), forms[form].usual, forms[form].fallback);
  if (form == PIENA_RULE_BORDER)
    self->other = add_chooser (self, rows, _ ("On"), NULL, PIENA_MATCH_ANYTHING);
  piena_form_add (rows, _ ("Puts down"), NULL, make_pictures (self));
  piena_form_add (rows, NULL, NULL, piena_note_new (note));
  present (self, rows, _ (forms[form].title), self->rule->outputs->len > 0, add_rule);
}

/* Shared sets */

gboolean
piena_page_has_shared_rule_sets (PienaPage *page)
{
  PienaPalette *palette;

  for (guint i = 0; (palette = piena_map_get_nth_palette (piena_page_get_map (page), i)); i++)
    if (piena_palette_get_info (palette)->rule_sets->len > 0)
      return TRUE;
  return FALSE;
}

static void
add_set (PienaNewRule *self)
{
  PienaMap *map = piena_page_get_map (self->page);
  const PienaRuleSet *set =
      &g_array_index (self->sets, PienaRuleSet, gtk_drop_down_get_selected (GTK_DROP_DOWN (self->choice)));

  if (piena_page_prepare_edit (self->page, PIENA_INTERRUPTING) && piena_map_find_shared_rule_set (map, set))
    piena_rules_panel_present (piena_page_get_window (self->page),
                               piena_editor_use_shared_rule_set (piena_page_get_editor (self->page),
                                                                 piena_map_find_palette (map, set->palette),
                                                                 set->shared));
}

void
piena_page_ask_for_rule_set (PienaPage *page)
{
  PienaNewRule *self = g_object_new (PIENA_TYPE_NEW_RULE, NULL);
  GtkStringList *labels = gtk_string_list_new (NULL);
  PienaForm *rows = piena_form_new ();
  PienaPalette *palette;

  self->page = page;
  for (guint i = 0; (palette = piena_map_get_nth_palette (piena_page_get_map (page), i)); i++)
    {
      const GArray *sets = piena_palette_get_info (palette)->rule_sets;
      g_autofree char *name = piena_palette_dup_label (palette);

      for (guint j = 0; j < sets->len; j++)
        {
          const PienaRuleSet *set = &g_array_index (sets, PienaRuleSet, j);

          gtk_string_list_take (
              labels,
              g_strdup_printf (_ ("%s, in %s"),
                               piena_translate_name (set->name, piena_palette_get_info (palette)->source)
                                   ?: _ ("Rule set"),
                               name));
          g_array_append_vals (
              self->sets,
              &(PienaRuleSet){ .palette = g_strdup (piena_palette_get_key (palette)), .shared = set->id }, 1);
        }
    }
  self->choice = piena_form_add (rows, _ ("Rule set"), NULL, gtk_drop_down_new (G_LIST_MODEL (labels), NULL));
  piena_form_add (rows, NULL, NULL,
                  piena_note_new (_ ("Shared sets are kept in palettes. These are those of this map’s.")));
  present (self, rows, _ ("Add Shared Rule Set"), self->sets->len > 0, add_set);
}
