#include "ui/import/cut-form.h"

#include "render/art/decode.h"
#include "ui/art/controls.h"
#include "ui/widgets/form.h"
#include "ui/widgets/mixed-field.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

typedef enum
{
  USE,
  MODE,
  WIDTH,
  HEIGHT,
  MARGIN,
  SPACING,
  KEYED,
  FIRST_ROW,
  TURN,
  N_SETTINGS,
} Setting;

struct _PienaCutForm
{
  GtkBox parent_instance;
  PienaForm *form;
  PienaMixedField *fields[N_SETTINGS];
  GtkWidget *key;
  Setting edited;
  gboolean offers_atlas;
};

G_DEFINE_FINAL_TYPE (PienaCutForm, piena_cut_form, GTK_TYPE_BOX)

/* Where each setting lies in a PienaCut. All are as wide as an int. */
static const gsize offsets[N_SETTINGS] = {
  [USE] = offsetof (PienaCut, use),
  [MODE] = offsetof (PienaCut, mode),
  [WIDTH] = offsetof (PienaCut, sheet.width),
  [HEIGHT] = offsetof (PienaCut, sheet.height),
  [MARGIN] = offsetof (PienaCut, sheet.margin),
  [SPACING] = offsetof (PienaCut, sheet.spacing),
  [KEYED] = offsetof (PienaCut, colour_key),
  [FIRST_ROW] = offsetof (PienaCut, first_row),
  [TURN] = offsetof (PienaCut, anticlockwise),
};

static const char *const modes[] = { N_ ("Not at all"), N_ ("By a grid"),         N_ ("Into islands"),
                                     N_ ("By hand"),    N_ ("By its definition"), NULL };

static int
get_setting (const PienaCut *cut, Setting setting)
{
  return setting == KEYED ? cut->colour_key != 0 : G_STRUCT_MEMBER (int, cut, offsets[setting]);
}

void
piena_cut_form_apply (PienaCutForm *self, PienaCut *cut)
{
  int value = (int) piena_mixed_field_get_number (self->fields[self->edited]);

  if (self->edited == KEYED)
    cut->colour_key = value ? piena_colour_button_get (self->key) | 0xff000000 : 0;
  else
    G_STRUCT_MEMBER (int, cut, offsets[self->edited]) = value;
}

static void
show_row (PienaCutForm *self, Setting setting, gboolean visible)
{
  GtkWidget *control = piena_mixed_field_get_control (self->fields[setting]);
  int row;

  if (gtk_widget_get_parent (control) != GTK_WIDGET (self->form))
    control = gtk_widget_get_parent (control);
  gtk_grid_query_child (GTK_GRID (self->form), control, NULL, &row, NULL, NULL);
  gtk_widget_set_visible (gtk_grid_get_child_at (GTK_GRID (self->form), 0, row), visible);
  gtk_widget_set_visible (control, visible);
}

/* A row shows if it applies to any of the pictures. */
static void
show_rows (PienaCutForm *self, const PienaCut *cuts, guint n_cuts, gboolean have_atlas)
{
  gboolean is_used = FALSE, is_cut = FALSE, has_grid = FALSE, is_character = FALSE;

  for (const PienaCut *cut = cuts; cut < cuts + n_cuts; cut++)
    {
      gboolean has_pieces = cut->use != PIENA_USE_BACKGROUND && cut->use != PIENA_USE_NOTHING;

      is_used |= cut->use != PIENA_USE_NOTHING;
      is_cut |= has_pieces;
      has_grid |= has_pieces && cut->mode == PIENA_CUT_GRID;
      is_character |= cut->use == PIENA_USE_CHARACTER;
    }
  show_row (self, MODE, is_cut);
  show_row (self, WIDTH, has_grid);
  show_row (self, MARGIN, has_grid);
  show_row (self, SPACING, has_grid);
  show_row (self, KEYED, is_used && !have_atlas);
  show_row (self, FIRST_ROW, is_character);
  show_row (self, TURN, is_character);
}

static void
offer_modes (PienaCutForm *self, gboolean have_atlas)
{
  const char *labels[G_N_ELEMENTS (modes)] = { NULL };

  for (int mode = 0; mode <= (have_atlas ? PIENA_CUT_ATLAS : PIENA_CUT_BY_HAND); mode++)
    labels[mode] = _ (modes[mode]);
  piena_mixed_field_show_choices (self->fields[MODE], labels, 0);
}

void
piena_cut_form_show (PienaCutForm *self, const PienaCut *cuts, guint n_cuts, gboolean have_atlas, guint32 key)
{
  if (have_atlas != self->offers_atlas)
    offer_modes (self, self->offers_atlas = have_atlas);
  for (Setting setting = 0; setting < N_SETTINGS; setting++)
    {
      gboolean is_mixed = FALSE;

      for (guint i = 1; i < n_cuts; i++)
        is_mixed |= get_setting (&cuts[i], setting) != get_setting (cuts, setting);
      piena_mixed_field_show_number (self->fields[setting], get_setting (cuts, setting), is_mixed);
    }
  piena_colour_button_set (self->key, cuts->colour_key ?: key);
  gtk_widget_set_sensitive (self->key, cuts->colour_key != 0);
  show_rows (self, cuts, n_cuts, have_atlas);
}

static void
piena_cut_form_class_init (PienaCutFormClass *klass)
{
  g_signal_new ("changed", PIENA_TYPE_CUT_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
field_edited (PienaMixedField *field, gpointer data)
{
  PienaCutForm *self = data;

  for (self->edited = 0; self->fields[self->edited] != field;)
    self->edited++;
  g_signal_emit_by_name (self, "changed");
}

static void
key_chosen (PienaCutForm *self)
{
  field_edited (self->fields[KEYED], self);
}

static GtkWidget *
watch (PienaCutForm *self, Setting setting, GtkWidget *control)
{
  self->fields[setting] = piena_mixed_field_new (control, field_edited, self);
  return control;
}

static GtkWidget *
new_choice (PienaCutForm *self, Setting setting, const char *const *choices)
{
  return watch (self, setting, piena_choice_new (choices, 0));
}

static GtkWidget *
new_pixels (PienaCutForm *self, Setting setting, int least)
{
  return watch (self, setting, piena_spin_new (least, least, PIENA_MAX_PICTURE_SIDE, 0));
}

static void
piena_cut_form_init (PienaCutForm *self)
{
  static const char *const uses[] = { N_ ("Elements"),
                                      N_ ("Separate elements"),
                                      N_ ("One animation"),
                                      N_ ("One character"),
                                      N_ ("Background"),
                                      N_ ("Leave out"),
                                      NULL };
  static const char *const turns[] = { N_ ("Clockwise"), N_ ("Counterclockwise"), NULL };
  PienaForm *form = self->form = piena_form_new ();

  piena_form_add (form, _ ("Use as"),
                  _ ("What the pictures become. Separate elements are not grouped by their names"),
                  new_choice (self, USE, uses));
  piena_form_add (form, C_ ("how a picture is divided", "Cut"),
                  _ ("An island is a group of pixels that touches no other"), new_choice (self, MODE, modes));
  piena_form_add (form, _ ("Frame"), _ ("The size of one piece, in pixels"),
                  piena_pair_new (new_pixels (self, WIDTH, 1), _ ("Frame width"),
                                  new_pixels (self, HEIGHT, 1), _ ("Frame height")));
  piena_form_add (form, _ ("Margin"), _ ("Pixels around all the frames"), new_pixels (self, MARGIN, 0));
  piena_form_add (form, _ ("Spacing"), _ ("Pixels between two frames"), new_pixels (self, SPACING, 0));
  self->key = piena_colour_button_new (0xffff00ff);
  g_signal_connect_swapped (self->key, "color-set", G_CALLBACK (key_chosen), self);
  piena_form_add (form, _ ("Color key"), _ ("A color that counts as transparent"),
                  piena_pair_new (watch (self, KEYED, piena_check_new (FALSE)),
                                  _ ("Make a color transparent"), self->key, _ ("Transparent color")));
  piena_form_add (form, _ ("First row"), _ ("Where the character faces in the first row"),
                  new_choice (self, FIRST_ROW, piena_direction_labels ()));
  piena_form_add (form, _ ("Rows turn"), _ ("Which way the character turns from row to row"),
                  new_choice (self, TURN, turns));
  self->offers_atlas = TRUE;
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (form));
}
