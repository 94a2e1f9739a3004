#include "ui/import/cut-form.h"

#include "ui/art/controls.h"
#include "ui/widgets/form.h"
#include "ui/widgets/mixed-field.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

struct _PienaCutForm
{
  GtkBox parent_instance;
  PienaForm *form;
  PienaMixedField *use, *mode, *width, *height, *margin, *spacing, *keyed, *first_row, *turn;
  GtkWidget *key;
};

G_DEFINE_FINAL_TYPE (PienaCutForm, piena_cut_form, GTK_TYPE_BOX)

static int
number (const PienaMixedField *field)
{
  return (int) piena_mixed_field_get_number (field);
}

PienaCut
piena_cut_form_get_cut (PienaCutForm *self)
{
  gboolean keyed = number (self->keyed);

  return (PienaCut){
    .mode = number (self->mode),
    .sheet = { number (self->width), number (self->height), number (self->margin), number (self->spacing) },
    .colour_key = keyed ? piena_colour_button_get (self->key) | 0xff000000 : 0,
    .use = number (self->use),
    .first_row = number (self->first_row),
    .anticlockwise = number (self->turn) == 1,
  };
}

static void
show_row (PienaCutForm *self, PienaMixedField *field, gboolean visible)
{
  GtkWidget *control = piena_mixed_field_get_control (field);
  int row;

  if (gtk_widget_get_parent (control) != GTK_WIDGET (self->form))
    control = gtk_widget_get_parent (control);
  gtk_grid_query_child (GTK_GRID (self->form), control, NULL, &row, NULL, NULL);
  gtk_widget_set_visible (gtk_grid_get_child_at (GTK_GRID (self->form), 0, row), visible);
  gtk_widget_set_visible (control, visible);
}

static void
show_rows (PienaCutForm *self)
{
  PienaCut cut = piena_cut_form_get_cut (self);
  gboolean is_cut = cut.use != PIENA_USE_BACKGROUND && cut.use != PIENA_USE_NOTHING;

  show_row (self, self->mode, is_cut);
  show_row (self, self->width, is_cut && cut.mode == PIENA_CUT_GRID);
  show_row (self, self->margin, is_cut && cut.mode == PIENA_CUT_GRID);
  show_row (self, self->spacing, is_cut && cut.mode == PIENA_CUT_GRID);
  show_row (self, self->keyed, cut.use != PIENA_USE_NOTHING);
  show_row (self, self->first_row, cut.use == PIENA_USE_CHARACTER);
  show_row (self, self->turn, cut.use == PIENA_USE_CHARACTER);
  gtk_widget_set_sensitive (self->key, cut.colour_key != 0);
}

static void
control_changed (PienaCutForm *self)
{
  show_rows (self);
  g_signal_emit_by_name (self, "changed");
}

void
piena_cut_form_set_cut (PienaCutForm *self, const PienaCut *cut, guint32 key)
{
  piena_mixed_field_show_number (self->use, cut->use, FALSE);
  piena_mixed_field_show_number (self->mode, cut->mode, FALSE);
  piena_mixed_field_show_number (self->width, cut->sheet.width, FALSE);
  piena_mixed_field_show_number (self->height, cut->sheet.height, FALSE);
  piena_mixed_field_show_number (self->margin, cut->sheet.margin, FALSE);
  piena_mixed_field_show_number (self->spacing, cut->sheet.spacing, FALSE);
  piena_mixed_field_show_number (self->keyed, cut->colour_key != 0, FALSE);
  piena_colour_button_set (self->key, cut->colour_key ?: key);
  piena_mixed_field_show_number (self->first_row, cut->first_row, FALSE);
  piena_mixed_field_show_number (self->turn, cut->anticlockwise, FALSE);
  show_rows (self);
}

static void
piena_cut_form_class_init (PienaCutFormClass *klass)
{
  g_signal_new ("changed", PIENA_TYPE_CUT_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
field_edited (PienaMixedField *field, gpointer self)
{
  control_changed (self);
}

static GtkWidget *
watch (PienaCutForm *self, PienaMixedField **field, GtkWidget *control)
{
  *field = piena_mixed_field_new (control, field_edited, self);
  return control;
}

static GtkWidget *
new_choice (PienaCutForm *self, PienaMixedField **field, const char *const *choices)
{
  return watch (self, field, piena_choice_new (choices, 0));
}

static GtkWidget *
new_pixels (PienaCutForm *self, PienaMixedField **field, int least)
{
  return watch (self, field, piena_spin_new (least, least, PIENA_MAX_PICTURE_SIDE, 0));
}

static void
piena_cut_form_init (PienaCutForm *self)
{
  static const char *const uses[] = { N_ ("Elements"),   N_ ("One animation"), N_ ("One character"),
                                      N_ ("Background"), N_ ("Leave out"),     NULL };
  static const char *const modes[] = { N_ ("Not at all"), N_ ("By a grid"), N_ ("Into islands"), NULL };
  static const char *const turns[] = { N_ ("Clockwise"), N_ ("Counterclockwise"), NULL };
  PienaForm *form = self->form = piena_form_new ();

  piena_form_add (form, _ ("Use as"), _ ("What the picture becomes"), new_choice (self, &self->use, uses));
  piena_form_add (form, C_ ("how a picture is divided", "Cut"),
                  _ ("An island is a group of pixels that touches no other"),
                  new_choice (self, &self->mode, modes));
  piena_form_add (form, _ ("Frame"), _ ("The size of one piece, in pixels"),
                  piena_pair_new (new_pixels (self, &self->width, 1), _ ("Frame width"),
                                  new_pixels (self, &self->height, 1), _ ("Frame height")));
  piena_form_add (form, _ ("Margin"), _ ("Pixels around all the frames"),
                  new_pixels (self, &self->margin, 0));
  piena_form_add (form, _ ("Spacing"), _ ("Pixels between two frames"), new_pixels (self, &self->spacing, 0));
  self->key = piena_colour_button_new (0xffff00ff);
  g_signal_connect_swapped (self->key, "color-set", G_CALLBACK (control_changed), self);
  piena_form_add (form, _ ("Color key"), _ ("A color that counts as transparent"),
                  piena_pair_new (watch (self, &self->keyed, piena_check_new (FALSE)),
                                  _ ("Make a color transparent"), self->key, _ ("Transparent color")));
  piena_form_add (form, _ ("First row"), _ ("Where the character faces in the first row"),
                  new_choice (self, &self->first_row, piena_direction_labels ()));
  piena_form_add (form, _ ("Rows turn"), _ ("Which way the character turns from row to row"),
                  new_choice (self, &self->turn, turns));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (form));
}
