#include "ui/buildings/style-chooser.h"

#include "model/building/piece-set.h"
#include "model/words.h"
#include "ui/widgets/form.h"
#include "ui/widgets/mixed-field.h"

#include <glib/gi18n.h>

/* A drop-down of sets or floors. */
typedef struct
{
  PienaWindow *window;
  PienaSetPiece piece;
  GtkWidget *box;
  PienaMixedField *field;
  GArray *tiles; /* the PienaTile of each choice */
  char *shown;   /* their names, a line each */
} List;

#define PIENA_TYPE_STYLE_CHOOSER (piena_style_chooser_get_type ())
G_DECLARE_FINAL_TYPE (PienaStyleChooser, piena_style_chooser, PIENA, STYLE_CHOOSER, GtkBox)

struct _PienaStyleChooser
{
  GtkBox parent_instance;
  List walls, floors, roofs;
  PienaMixedField *shape;
};

G_DEFINE_FINAL_TYPE (PienaStyleChooser, piena_style_chooser, GTK_TYPE_BOX)

/* Walls and roofs are chosen as in the palette, which the tools follow. */
static void
tile_chosen (PienaMixedField *field, gpointer data)
{
  const List *list = data;
  PienaPage *page = piena_window_get_page (list->window);
  guint position = (guint) piena_mixed_field_get_number (field);

  if (!page || position >= list->tiles->len)
    return;

  PienaTile tile = g_array_index (list->tiles, PienaTile, position);
  PienaToolOptions options = *piena_toolbox_get_options (piena_page_get_toolbox (page));
  if (list->piece == PIENA_SET_PIECE_FLOOR)
    {
      options.building.floor = tile;
      piena_toolbox_set_options (piena_page_get_toolbox (page), &options);
    }
  else
    piena_editor_set_tiles (piena_page_get_editor (page), &tile, 1);
}

static void
shape_chosen (PienaMixedField *field, gpointer window)
{
  PienaPage *page = piena_window_get_page (window);

  if (!page)
    return;

  PienaToolOptions options = *piena_toolbox_get_options (piena_page_get_toolbox (page));
  options.building.roof_shape = (PienaRoofShape) piena_mixed_field_get_number (field);
  piena_toolbox_set_options (piena_page_get_toolbox (page), &options);
}

static GArray *
list_floors (PienaMap *map)
{
  GArray *tiles = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (PienaTile)), 1);
  const PienaElement *element;
  PienaPalette *palette;

  for (guint i = 0; (palette = piena_map_get_nth_palette (map, i)); i++)
    for (guint j = 0; (element = piena_palette_get_nth (palette, j)); j++)
      if (element->piece == PIENA_SET_PIECE_FLOOR)
        g_array_append_vals (
            tiles, &(PienaTile){ piena_tile_make (piena_palette_get_slot (palette), element->id) }, 1);
  return tiles;
}

static char *
dup_name (const List *list, PienaMap *map, PienaTile tile)
{
  const PienaElement *element = piena_map_get_element (map, tile);

  if (!element)
    return g_strdup (_ ("As the walls have"));
  if (list->piece == PIENA_SET_PIECE_FLOOR || !element->set_name)
    return piena_element_dup_label (element);
  return g_strdup (piena_translate_name (element->set_name, element->image ? element->image->file : NULL));
}

/* What was chosen in the palette is listed too, if it is in no set. */
static void
show_list (List *list, PienaMap *map, PienaTile chosen, gboolean visible)
{
  gboolean is_floors = list->piece == PIENA_SET_PIECE_FLOOR;
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  guint selected = 0;

  gtk_widget_set_visible (list->box, visible && (is_floors || chosen));
  if (!gtk_widget_get_visible (list->box))
    return;
  g_array_unref (list->tiles);
  list->tiles = is_floors ? list_floors (map) : piena_map_list_sets (map, list->piece);
  while (selected < list->tiles->len
         && !(is_floors
                  ? g_array_index (list->tiles, PienaTile, selected) == chosen
                  : piena_map_share_set (map, g_array_index (list->tiles, PienaTile, selected), chosen)))
    selected++;
  if (selected == list->tiles->len)
    g_array_append_val (list->tiles, chosen);
  for (guint i = 0; i < list->tiles->len; i++)
    {
      g_autofree char *name = dup_name (list, map, g_array_index (list->tiles, PienaTile, i));

      g_strv_builder_add (builder, name);
    }

  g_auto (GStrv) names = g_strv_builder_end (builder);
  g_autofree char *shown = g_strjoinv ("\n", names);
  if (g_strcmp0 (shown, list->shown) == 0)
    piena_mixed_field_show_number (list->field, selected, FALSE);
  else
    piena_mixed_field_show_choices (list->field, (const char *const *) names, selected);
  PIENA_SWAP (shown, list->shown);
}

void
piena_style_chooser_update (GtkWidget *chooser, PienaOptionFlags heeded)
{
  PienaStyleChooser *self = PIENA_STYLE_CHOOSER (chooser);
  PienaPage *page = piena_window_get_page (self->walls.window);
  PienaMap *map = piena_page_get_map (page);
  const PienaToolOptions *options = piena_toolbox_get_options (piena_page_get_toolbox (page));

  gtk_widget_set_visible (chooser, (heeded & (PIENA_OPTION_WALLS | PIENA_OPTION_ROOF)) != 0);
  if (!gtk_widget_get_visible (chooser))
    return;

  PienaBuilding style = piena_tool_options_get_style (options, map);
  const GArray *tiles = piena_editor_get_tiles (piena_page_get_editor (page));
  if (!(heeded & PIENA_OPTION_FLOOR) && style.walls && tiles->len > 0)
    style.walls = piena_wall_tool_get_set (piena_page_get_editor (page), options)
                      ?: g_array_index (tiles, PienaTile, 0);
  show_list (&self->walls, map, style.walls, heeded & PIENA_OPTION_WALLS);
  show_list (&self->floors, map, piena_map_get_element (map, options->building.floor) ? style.floor : 0,
             heeded & PIENA_OPTION_FLOOR);
  show_list (&self->roofs, map, style.roof, heeded & PIENA_OPTION_ROOF);
  piena_mixed_field_show_number (self->shape, style.roof_shape, FALSE);
}

static void
clear_list (List *list)
{
  g_array_unref (list->tiles);
  g_free (list->shown);
}

static void
piena_style_chooser_finalize (GObject *object)
{
  PienaStyleChooser *self = PIENA_STYLE_CHOOSER (object);

  clear_list (&self->walls);
  clear_list (&self->floors);
  clear_list (&self->roofs);
  G_OBJECT_CLASS (piena_style_chooser_parent_class)->finalize (object);
}

static void
piena_style_chooser_class_init (PienaStyleChooserClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_style_chooser_finalize;
}

static void
piena_style_chooser_init (PienaStyleChooser *self)
{
}

static GtkWidget *
add_choice (GtkWidget *box, const char *name, const char *const *choices)
{
  GtkWidget *choice = piena_choice_new (choices, 0);

  gtk_widget_set_size_request (choice, 150, -1);
  gtk_widget_set_hexpand (choice, FALSE);
  piena_widget_set_name (choice, name);
  gtk_box_append (GTK_BOX (box), choice);
  return choice;
}

static void
add_list (PienaStyleChooser *self, List *list, PienaWindow *window, PienaSetPiece piece, const char *label)
{
  *list = (List){ .window = window,
                  .piece = piece,
                  .box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6),
                  .tiles = g_array_new (FALSE, FALSE, sizeof (PienaTile)) };
  gtk_box_append (GTK_BOX (list->box), gtk_label_new (label));
  list->field =
      piena_mixed_field_new (add_choice (list->box, label, (const char *const[]){ NULL }), tile_chosen, list);
  gtk_box_append (GTK_BOX (self), list->box);
}

GtkWidget *
piena_style_chooser_new (PienaWindow *window)
{
  static const char *const shapes[] = { N_ ("Hipped"), N_ ("Gabled"), N_ ("Flat"), NULL };
  PienaStyleChooser *self = g_object_new (PIENA_TYPE_STYLE_CHOOSER, "spacing", 12, "visible", FALSE, NULL);
  GtkWidget *edit = piena_icon_button_new ("document-edit-symbolic", _ ("Wall and Roof Sets"));

  add_list (self, &self->walls, window, PIENA_SET_PIECE_WALL, _ ("Walls"));
  add_list (self, &self->floors, window, PIENA_SET_PIECE_FLOOR, _ ("Floor"));
  add_list (self, &self->roofs, window, PIENA_SET_PIECE_ROOF, _ ("Roof set"));
  self->shape =
      piena_mixed_field_new (add_choice (self->roofs.box, _ ("Roof shape"), shapes), shape_chosen, window);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (edit), "win.edit-sets");
  gtk_box_append (GTK_BOX (self), edit);
  return GTK_WIDGET (self);
}
