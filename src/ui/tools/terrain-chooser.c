#include "ui/tools/terrain-chooser.h"

#include "model/words.h"
#include "ui/tools/tool-options.h"
#include "ui/widgets/form.h"
#include "ui/widgets/mixed-field.h"
#include "ui/widgets/texture.h"

#include <glib/gi18n.h>

#define THUMBNAIL 24 /* pixels */
#define MAX_NAMED 8  /* terrains; more show only their pictures */

#define PIENA_TYPE_TERRAIN_CHOOSER (piena_terrain_chooser_get_type ())
G_DECLARE_FINAL_TYPE (PienaTerrainChooser, piena_terrain_chooser, PIENA, TERRAIN_CHOOSER, GtkBox)

struct _PienaTerrainChooser
{
  GtkBox parent_instance;
  PienaWindow *window;
  PienaMixedField *set_choice;
  GtkWidget *note;
  GArray *sets;       /* PienaTerrainChoice: the first terrain of each */
  GPtrArray *buttons; /* for the terrains of the set that is shown */
  guint64 shown;      /* names that set, and the state of all palettes */
};

G_DEFINE_FINAL_TYPE (PienaTerrainChooser, piena_terrain_chooser, GTK_TYPE_BOX)

static void
choose (PienaTerrainChooser *self, PienaTerrainChoice choice)
{
  PienaPage *page = piena_window_get_page (self->window);
  PienaToolOptions options = *piena_page_get_options (page);

  options.terrain = choice;
  piena_toolbox_set_options (piena_page_get_toolbox (page), &options);
}

static void
set_chosen (PienaMixedField *field, gpointer data)
{
  PienaTerrainChooser *self = data;

  choose (self, g_array_index (self->sets, PienaTerrainChoice, (guint) piena_mixed_field_get_number (field)));
}

static void
terrain_clicked (PienaTerrainChooser *self, GtkWidget *button)
{
  PienaTerrainChoice choice = piena_page_get_options (piena_window_get_page (self->window))->terrain;

  g_ptr_array_find (self->buttons, button, &choice.terrain);
  choice.terrain++;
  choose (self, choice);
}

static const char *
translate (PienaMap *map, guint slot, const char *name)
{
  PienaPalette *palette = piena_map_get_palette (map, piena_tile_make (slot, 0));

  return piena_translate_name (name, piena_palette_get_info (palette)->source);
}

static GtkWidget *
make_picture (PienaPage *page, guint slot, const PienaTerrain *terrain)
{
  const PienaElement *element =
      terrain->element == PIENA_NO_ELEMENT
          ? NULL
          : piena_map_get_element (piena_page_get_map (page), piena_tile_make (slot, terrain->element));

  if (!element)
    return NULL;

  g_autoptr (cairo_surface_t) surface = piena_art_make_thumbnail (
      piena_page_get_art (page), element, THUMBNAIL * gtk_widget_get_scale_factor (GTK_WIDGET (page)));
  g_autoptr (GdkTexture) texture = piena_texture_new (surface);
  return g_object_new (GTK_TYPE_IMAGE, "paintable", texture, "pixel-size", THUMBNAIL, NULL);
}

static void
add_button (PienaTerrainChooser *self, PienaPage *page, guint slot, const PienaTerrainSet *set,
            guint position)
{
  const PienaTerrain *terrain = &g_array_index (set->terrains, PienaTerrain, position);
  g_autofree char *name = terrain->name && *terrain->name
                              ? g_strdup (translate (piena_page_get_map (page), slot, terrain->name))
                              : g_strdup_printf (_ ("Terrain %u"), position + 1);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4), *picture = make_picture (page, slot, terrain);
  GtkWidget *button =
      g_object_new (GTK_TYPE_TOGGLE_BUTTON, "child", box, "has-frame", FALSE, "focus-on-click", FALSE, NULL);

  if (picture)
    gtk_box_append (GTK_BOX (box), picture);
  if (!picture || set->terrains->len <= MAX_NAMED)
    gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "label", name, NULL));
  piena_widget_set_name (button, name);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (terrain_clicked), self);
  gtk_box_append (GTK_BOX (self), button);
  g_ptr_array_add (self->buttons, button);
}

static void
list_sets (PienaTerrainChooser *self, PienaMap *map, PienaTerrainChoice current)
{
  g_autoptr (GArray) terrains = piena_map_list_terrains (map);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  guint selected = 0;

  g_array_set_size (self->sets, 0);
  for (guint i = 0; i < terrains->len; i++)
    {
      PienaTerrainChoice choice = g_array_index (terrains, PienaTerrainChoice, i);

      if (choice.terrain > 1)
        continue;
      if (choice.slot == current.slot && choice.set == current.set)
        selected = self->sets->len;
      g_array_append_val (self->sets, choice);
      g_ptr_array_add (
          names,
          (char *) (translate (map, choice.slot, piena_terrain_choice_get_set (choice, map)->name) ?: ""));
    }
  g_ptr_array_add (names, NULL);
  piena_mixed_field_show_choices (self->set_choice, (const char *const *) names->pdata, selected);
  gtk_widget_set_visible (piena_mixed_field_get_control (self->set_choice), self->sets->len > 1);
  gtk_widget_set_visible (self->note, self->sets->len == 0);
}

static guint64
name_state (PienaMap *map, PienaTerrainChoice choice)
{
  guint64 state = (guint64) choice.slot << 32 | choice.set;

  for (guint i = 0; i < piena_map_count_palettes (map); i++)
    state = state * 1000003 + piena_palette_get_revision (piena_map_get_nth_palette (map, i));
  return state + 1;
}

void
piena_terrain_chooser_update (GtkWidget *chooser)
{
  PienaTerrainChooser *self = PIENA_TERRAIN_CHOOSER (chooser);
  PienaPage *page = piena_window_get_page (self->window);
  PienaMap *map = piena_page_get_map (page);
  PienaTerrainChoice choice = piena_page_get_options (page)->terrain;
  const PienaTerrainSet *set = piena_terrain_choice_get_set (choice, map);

  if (self->shown != name_state (map, choice))
    {
      self->shown = name_state (map, choice);
      list_sets (self, map, choice);
      while (self->buttons->len > 0)
        gtk_box_remove (GTK_BOX (self), g_ptr_array_steal_index (self->buttons, self->buttons->len - 1));
      for (guint i = 0; set && i < set->terrains->len; i++)
        add_button (self, page, choice.slot, set, i);
    }
  for (guint i = 0; i < self->buttons->len; i++)
    gtk_toggle_button_set_active (self->buttons->pdata[i], i + 1 == choice.terrain);
}

static void
piena_terrain_chooser_finalize (GObject *object)
{
  PienaTerrainChooser *self = PIENA_TERRAIN_CHOOSER (object);

  g_array_unref (self->sets);
  g_ptr_array_unref (self->buttons);
  G_OBJECT_CLASS (piena_terrain_chooser_parent_class)->finalize (object);
}

static void
piena_terrain_chooser_class_init (PienaTerrainChooserClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_terrain_chooser_finalize;
}

static void
piena_terrain_chooser_init (PienaTerrainChooser *self)
{
  GtkWidget *choice = gtk_drop_down_new (G_LIST_MODEL (gtk_string_list_new (NULL)), NULL);

  self->sets = g_array_new (FALSE, FALSE, sizeof (PienaTerrainChoice));
  self->buttons = g_ptr_array_new ();
  self->set_choice = piena_mixed_field_new (choice, set_chosen, self);
  self->note = gtk_label_new (_ ("No palette of this map has a terrain set."));
  gtk_widget_add_css_class (self->note, "dim-label");
  piena_widget_set_name (choice, _ ("Terrain set"));
  gtk_box_append (GTK_BOX (self), choice);
  gtk_box_append (GTK_BOX (self), self->note);
}

GtkWidget *
piena_terrain_chooser_new (PienaWindow *window)
{
  PienaTerrainChooser *self = g_object_new (PIENA_TYPE_TERRAIN_CHOOSER, "spacing", 2, NULL);

  self->window = window;
  return GTK_WIDGET (self);
}
