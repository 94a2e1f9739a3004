#include "ui/tools/options-bar.h"

#include "model/region-layers.h"
#include "tools/colour-flood.h"
#include "ui/buildings/style-chooser.h"
#include "ui/shell/commands.h"
#include "ui/tools/stamp-list.h"
#include "ui/tools/terrain-chooser.h"
#include "ui/tools/tool-options.h"
#include "ui/widgets/form.h"
#include "ui/widgets/mixed-field.h"

#include <glib/gi18n.h>
#include <math.h>

#define PERCENT 100

#define PIENA_TYPE_OPTIONS_BAR (piena_options_bar_get_type ())
G_DECLARE_FINAL_TYPE (PienaOptionsBar, piena_options_bar, PIENA, OPTIONS_BAR, GtkBox)

struct _PienaOptionsBar
{
  GtkBox parent_instance;
  PienaWindow *window;
  GtkLabel *title;
  GtkSpinButton *size, *spread, *density;
  GtkRange *tolerance;
  GtkWidget *size_box, *spread_box, *tolerance_box, *walk_box, *flip_box, *terrains, *styles, *stamps;
  GtkWidget *random, *hollow, *join, *stack, *attach, *all_layers;
  PienaMixedField *size_field, *spread_field, *density_field;
};

G_DEFINE_FINAL_TYPE (PienaOptionsBar, piena_options_bar, GTK_TYPE_BOX)

/* The targets of "win.walk". */
static const char *const walk_names[] = {
  [PIENA_WALK_UNSET] = "unset",   [PIENA_WALK_BLOCKED] = "blocked",         [PIENA_WALK_OPEN] = "open",
  [PIENA_WALK_HIDDEN] = "hidden", [PIENA_WALK_SEE_THROUGH] = "see-through", [PIENA_WALK_GROUND] = "ground",
};

static PienaOptionFlags
get_heeded (PienaPage *page)
{
  PienaOptionFlags flags = piena_toolbox_get_tool (piena_page_get_toolbox (page))->options;
  PienaLayer *layer = piena_editor_get_layer (piena_page_get_editor (page));
  const PienaOptionFlags for_elements = PIENA_OPTION_ELEMENTS | PIENA_OPTION_RANDOM | PIENA_OPTION_STACK;

  if (flags & PIENA_OPTION_WALK && layer && piena_layer_get_layer_type (layer) == PIENA_LAYER_WALK)
    return flags
           & ~(for_elements | PIENA_OPTION_JOIN | (piena_layer_is_region (layer) ? PIENA_OPTION_WALK : 0));
  flags &= ~PIENA_OPTION_WALK;
  if (flags & PIENA_OPTION_WALLS
      && piena_wall_tool_get_set (piena_page_get_editor (page), piena_page_get_options (page)))
    return flags & ~for_elements;
  if (flags & PIENA_OPTION_JOIN && piena_page_get_options (page)->join)
    return (flags & ~for_elements) | PIENA_OPTION_TERRAIN;
  return flags;
}

static void
update (PienaOptionsBar *self)
{
  PienaPage *page = piena_window_get_page (self->window);

  if (!page)
    return;

  const PienaToolOptions *options = piena_page_get_options (page);
  PienaOptionFlags heeded = get_heeded (page);
  const struct
  {
    GtkWidget *widget;
    PienaOptionFlags flag;
  } controls[] = {
    { self->size_box, PIENA_OPTION_SIZE },
    { self->spread_box, PIENA_OPTION_SPREAD },
    { self->tolerance_box, PIENA_OPTION_TOLERANCE },
    { self->walk_box, PIENA_OPTION_WALK },
    { self->flip_box, PIENA_OPTION_ELEMENTS },
    { self->terrains, PIENA_OPTION_TERRAIN },
    { self->stamps, PIENA_OPTION_ELEMENTS | PIENA_OPTION_ALL_LAYERS },
    { self->random, PIENA_OPTION_RANDOM },
    { self->hollow, PIENA_OPTION_HOLLOW },
    { self->join, PIENA_OPTION_JOIN },
    { self->stack, PIENA_OPTION_STACK },
    { self->attach, PIENA_OPTION_ATTACH },
    { self->all_layers, PIENA_OPTION_ALL_LAYERS },
  };

  for (guint i = 0; i < G_N_ELEMENTS (controls); i++)
    gtk_widget_set_visible (controls[i].widget, (heeded & controls[i].flag) != 0);
  if (heeded & PIENA_OPTION_TERRAIN)
    piena_terrain_chooser_update (self->terrains);
  piena_style_chooser_update (self->styles, heeded);
  gtk_label_set_text (self->title, _ (piena_toolbox_get_tool (piena_page_get_toolbox (page))->label));
  gtk_widget_set_sensitive (GTK_WIDGET (self), !piena_canvas_get_mode (piena_page_get_canvas (page)));
  g_simple_action_set_state (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->window), "walk")),
      g_variant_new_string (walk_names[options->walk]));

  gtk_range_set_value (self->tolerance, options->tolerance);
  piena_mixed_field_show_number (self->size_field, options->size, FALSE);
  piena_mixed_field_show_number (self->spread_field, options->spread, FALSE);
  piena_mixed_field_show_number (self->density_field, options->density * PERCENT, FALSE);
}

static void
page_added (PienaOptionsBar *self, PienaPage *page)
{
  g_signal_connect_object (piena_page_get_toolbox (page), "options-changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
}

static void
number_edited (PienaMixedField *field, gpointer data)
{
  PienaOptionsBar *self = data;
  PienaPage *page = piena_window_get_page (self->window);

  if (!page)
    return;

  PienaToolOptions options = *piena_page_get_options (page);
  options.size = gtk_spin_button_get_value_as_int (self->size);
  options.spread = gtk_spin_button_get_value_as_int (self->spread);
  options.density = gtk_spin_button_get_value (self->density) / PERCENT;
  piena_toolbox_set_options (piena_page_get_toolbox (page), &options);
}

/* Only the user's changes come here, and the new options then move the slider. */
static gboolean
tolerance_moved (PienaOptionsBar *self, GtkScrollType scroll, double value)
{
  PienaPage *page = piena_window_get_page (self->window);

  if (page)
    {
      PienaToolOptions options = *piena_page_get_options (page);

      options.tolerance = (int) lround (CLAMP (value, 0, PIENA_MAX_TOLERANCE));
      piena_toolbox_set_options (piena_page_get_toolbox (page), &options);
    }
  return GDK_EVENT_STOP;
}

static void
choose_walk (GSimpleAction *action, GVariant *name, PienaWindow *window)
{
  PienaPage *page = piena_window_get_page (window);

  for (guint walk = 0; page && walk < G_N_ELEMENTS (walk_names); walk++)
    if (g_str_equal (walk_names[walk], g_variant_get_string (name, NULL)))
      {
        PienaToolOptions options = *piena_page_get_options (page);

        options.walk = walk;
        piena_toolbox_set_options (piena_page_get_toolbox (page), &options);
      }
}

static void
resize_brush (PienaPage *page, int step)
{
  PienaToolOptions options = *piena_page_get_options (page);

  *(get_heeded (page) & PIENA_OPTION_SPREAD ? &options.spread : &options.size) += step;
  piena_toolbox_set_options (piena_page_get_toolbox (page), &options);
}

static void
enlarge (PienaWindow *window, PienaPage *page)
{
  resize_brush (page, 1);
}

static void
shrink (PienaWindow *window, PienaPage *page)
{
  resize_brush (page, -1);
}

/* The `run` and `checked` of the command for one of the options. */
#define DEFINE_TOGGLE(member)                                                                                \
  static void toggle_##member (PienaWindow *window, PienaPage *page)                                         \
  {                                                                                                          \
    PienaToolOptions options = *piena_page_get_options (page);                                               \
                                                                                                             \
    options.member = !options.member;                                                                        \
    piena_toolbox_set_options (piena_page_get_toolbox (page), &options);                                     \
  }                                                                                                          \
                                                                                                             \
  static gboolean has_##member (PienaWindow *window, PienaPage *page)                                        \
  {                                                                                                          \
    return piena_page_get_options (page)->member;                                                            \
  }

/* clang-format off */
DEFINE_TOGGLE (random)
DEFINE_TOGGLE (hollow)
DEFINE_TOGGLE (join)
DEFINE_TOGGLE (stack)
DEFINE_TOGGLE (attach)
DEFINE_TOGGLE (all_layers)
/* clang-format on */

static const PienaCommand commands[] = {
  { "larger-brush", N_ ("_Larger Brush"), "tools.options", "bracketright", .run = enlarge },
  { "smaller-brush", N_ ("S_maller Brush"), "tools.options", "bracketleft", .run = shrink },
  { "random", N_ ("_Random Variants"), "tools.options", "d", toggle_random, .checked = has_random },
  { "hollow", N_ ("Outli_ne Only"), "tools.options", NULL, toggle_hollow, .checked = has_hollow },
  { "with-terrain", N_ ("Shapes Paint _Terrain"), "tools.options", NULL, toggle_join, .checked = has_join },
  { "stack", N_ ("Place on To_p"), "tools.options", NULL, toggle_stack, .checked = has_stack },
  { "attach-hotspots", N_ ("Attach to _Buildings"), "tools.options", NULL, toggle_attach,
    .checked = has_attach },
  { "all-layers", N_ ("Select in _All Layers"), "tools.options", NULL, toggle_all_layers,
    .checked = has_all_layers },
};

static void
piena_options_bar_class_init (PienaOptionsBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, "/org/piena/Piena/tools/options-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, PienaOptionsBar, title);
  gtk_widget_class_bind_template_child (widget_class, PienaOptionsBar, size);
  gtk_widget_class_bind_template_child (widget_class, PienaOptionsBar, spread);
  gtk_widget_class_bind_template_child (widget_class, PienaOptionsBar, density);
  gtk_widget_class_bind_template_child (widget_class, PienaOptionsBar, size_box);
  gtk_widget_class_bind_template_child (widget_class, PienaOptionsBar, spread_box);
  gtk_widget_class_bind_template_child (widget_class, PienaOptionsBar, walk_box);
  gtk_widget_class_bind_template_child (widget_class, PienaOptionsBar, tolerance);
  gtk_widget_class_bind_template_child (widget_class, PienaOptionsBar, tolerance_box);
  gtk_widget_class_bind_template_child (widget_class, PienaOptionsBar, flip_box);
  gtk_widget_class_bind_template_child (widget_class, PienaOptionsBar, random);
  gtk_widget_class_bind_template_child (widget_class, PienaOptionsBar, hollow);
  gtk_widget_class_bind_template_child (widget_class, PienaOptionsBar, join);
  gtk_widget_class_bind_template_child (widget_class, PienaOptionsBar, stack);
  gtk_widget_class_bind_template_child (widget_class, PienaOptionsBar, attach);
  gtk_widget_class_bind_template_child (widget_class, PienaOptionsBar, all_layers);
}

static void
piena_options_bar_init (PienaOptionsBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  piena_spin_set_up (GTK_WIDGET (self->size));
  piena_spin_set_up (GTK_WIDGET (self->spread));
  piena_spin_set_up (GTK_WIDGET (self->density));
  g_signal_connect_swapped (self->tolerance, "change-value", G_CALLBACK (tolerance_moved), self);
  self->size_field = piena_mixed_field_new (GTK_WIDGET (self->size), number_edited, self);
  self->spread_field = piena_mixed_field_new (GTK_WIDGET (self->spread), number_edited, self);
  self->density_field = piena_mixed_field_new (GTK_WIDGET (self->density), number_edited, self);
}

void
piena_options_bar_attach (PienaWindow *window)
{
  g_autoptr (GSimpleAction) walk = g_simple_action_new_stateful (
      "walk", G_VARIANT_TYPE_STRING, g_variant_new_string (walk_names[PIENA_WALK_BLOCKED]));
  PienaOptionsBar *self = g_object_new (PIENA_TYPE_OPTIONS_BAR, NULL);

  g_signal_connect (walk, "change-state", G_CALLBACK (choose_walk), window);
  g_action_map_add_action (G_ACTION_MAP (window), G_ACTION (walk));
  piena_commands_add (window, commands, G_N_ELEMENTS (commands));

  self->window = window;
  self->terrains = piena_terrain_chooser_new (window);
  self->styles = piena_style_chooser_new (window);
  self->stamps = piena_stamp_list_new (window);
  gtk_box_append (GTK_BOX (self), self->terrains);
  gtk_box_append (GTK_BOX (self), self->styles);
  gtk_box_append (GTK_BOX (self), self->stamps);
  gtk_box_append (piena_window_get_bar (window, PIENA_BAR_OPTIONS), GTK_WIDGET (self));
  g_signal_connect_object (window, "page-added", G_CALLBACK (page_added), self, G_CONNECT_SWAPPED);
  piena_window_follow (window, "page-changed tool-changed layer-changed history-changed mode-changed",
                       G_CALLBACK (update), self);
}
