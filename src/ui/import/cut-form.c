#include "ui/import/cut-form.h"

#include "ui/art/controls.h"
#include "ui/widgets/form.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

struct _PienaCutForm
{
  GtkBox parent_instance;
  PienaForm *form;
  GtkWidget *use, *mode, *width, *height, *margin, *spacing, *keyed, *key, *first_row, *turn;
  gboolean setting;
};

G_DEFINE_FINAL_TYPE (PienaCutForm, piena_cut_form, GTK_TYPE_BOX)

static guint
selected (GtkWidget *choice)
{
  return gtk_drop_down_get_selected (GTK_DROP_DOWN (choice));
}

static int
number (GtkWidget *spin)
{
  return gtk_spin_button_get_value_as_int (GTK_SPIN_BUTTON (spin));
}

PienaCut
piena_cut_form_get_cut (PienaCutForm *self)
{
  gboolean keyed = gtk_check_button_get_active (GTK_CHECK_BUTTON (self->keyed));

  return (PienaCut){
    .mode = selected (self->mode),
    .sheet = { number (self->width), number (self->height), number (self->margin), number (self->spacing) },
    .colour_key = keyed ? piena_colour_button_get (self->key) | 0xff000000 : 0,
    .use = selected (self->use),
    .first_row = selected (self->first_row),
    .anticlockwise = selected (self->turn) == 1,
  };
}

static void
show_row (PienaCutForm *self, GtkWidget *control, gboolean visible)
{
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
  if (self->setting)
    return;
  show_rows (self);
  g_signal_emit_by_name (self, "changed");
}

void
piena_cut_form_set_cut (PienaCutForm *self, const PienaCut *cut, guint32 key)
{
  self->setting = TRUE;
  g_object_set (self->use, "selected", cut->use, NULL);
  g_object_set (self->mode, "selected", cut->mode, NULL);
  g_object_set (self->width, "value", (double) cut->sheet.width, NULL);
  g_object_set (self->height, "value", (double) cut->sheet.height, NULL);
  g_object_set (self->margin, "value", (double) cut->sheet.margin, NULL);
  g_object_set (self->spacing, "value", (double) cut->sheet.spacing, NULL);
  g_object_set (self->keyed, "active", cut->colour_key != 0, NULL);
  piena_colour_button_set (self->key, cut->colour_key ?: key);
  g_object_set (self->first_row, "selected", cut->first_row, NULL);
  g_object_set (self->turn, "selected", cut->anticlockwise, NULL);
  self->setting = FALSE;
  show_rows (self);
}

static void
piena_cut_form_class_init (PienaCutFormClass *klass)
{
  g_signal_new ("changed", PIENA_TYPE_CUT_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static GtkWidget *
watch (PienaCutForm *self, GtkWidget *control, const char *signal)
{
  g_signal_connect_swapped (control, signal, G_CALLBACK (control_changed), self);
  return control;
}

static GtkWidget *
new_choice (PienaCutForm *self, const char *const *choices)
{
  return watch (self, piena_choice_new (choices, 0), "notify::selected");
}

static GtkWidget *
new_pixels (PienaCutForm *self, int least)
{
  return watch (self, piena_spin_new (least, least, PIENA_MAX_PICTURE_SIDE, 0), "value-changed");
}

static void
piena_cut_form_init (PienaCutForm *self)
{
  static const char *const uses[] = { N_ ("Elements"),   N_ ("One animation"), N_ ("One character"),
                                      N_ ("Background"), N_ ("Leave out"),     NULL };
  static const char *const modes[] = { N_ ("Not at all"), N_ ("By a grid"), N_ ("Into islands"), NULL };
  static const char *const turns[] = { N_ ("Clockwise"), N_ ("Counterclockwise"), NULL };
  PienaForm *form = self->form = piena_form_new ();

  self->use = piena_form_add (form, _ ("Use as"), _ ("What the picture becomes"), new_choice (self, uses));
  self->mode =
      piena_form_add (form, C_ ("how a picture is divided", "Cut"),
                      _ ("An island is a group of pixels that touches no other"), new_choice (self, modes));
  self->width = new_pixels (self, 1);
  self->height = new_pixels (self, 1);
  piena_form_add (form, _ ("Frame"), _ ("The size of one piece, in pixels"),
                  piena_pair_new (self->width, _ ("Frame width"), self->height, _ ("Frame height")));
  self->margin =
      piena_form_add (form, _ ("Margin"), _ ("Pixels around all the frames"), new_pixels (self, 0));
  self->spacing = piena_form_add (form, _ ("Spacing"), _ ("Pixels between two frames"), new_pixels (self, 0));
  self->keyed = watch (self, piena_check_new (FALSE), "toggled");
  self->key = watch (self, piena_colour_button_new (0xffff00ff), "color-set");
  piena_form_add (
      form, _ ("Color key"), _ ("A color that counts as transparent"),
      piena_pair_new (self->keyed, _ ("Make a color transparent"), self->key, _ ("Transparent color")));
  self->first_row = piena_form_add (form, _ ("First row"), _ ("Where the character faces in the first row"),
                                    new_choice (self, piena_direction_labels ()));
  self->turn = piena_form_add (form, _ ("Rows turn"), _ ("Which way the character turns from row to row"),
                               new_choice (self, turns));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (form));
}
