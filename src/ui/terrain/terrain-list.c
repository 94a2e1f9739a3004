#include "ui/terrain/terrain-list.h"

#include "edit/palette/terrain-marks.h"
#include "model/words.h"
#include "ui/shell/edits.h"
#include "ui/widgets/form.h"
#include "ui/widgets/mixed-field.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

struct _PienaTerrainList
{
  GtkBox parent_instance;
  GtkDropDown *sets;
  GtkWidget *set_controls, *remove_set, *remove_terrain, *colour;
  PienaMixedField *set_choice, *set_name, *name;
  GtkListBox *terrains; /* the eraser, then the set's */
  PienaForm *form;

  PienaPage *page;
  PienaPalette *palette;
  guint set, terrain;
};

G_DEFINE_FINAL_TYPE (PienaTerrainList, piena_terrain_list, GTK_TYPE_BOX)

const PienaTerrainSet *
piena_terrain_list_get_set (PienaTerrainList *self)
{
  return self->palette ? piena_palette_info_find_set (piena_palette_get_info (self->palette), self->set)
                       : NULL;
}

guint
piena_terrain_list_get_terrain (PienaTerrainList *self)
{
  return self->terrain;
}

static void
add_terrain_to (PienaTerrainList *self, PienaHistory *history)
{
  g_autofree char *name =
      g_strdup_printf (_ ("Terrain %u"), piena_terrain_list_get_set (self)->terrains->len + 1);

  self->terrain = piena_edit_add_terrain (history, self->palette, self->set, name) ?: self->terrain;
}

static void
add_set (GtkWidget *widget, const char *action, GVariant *type)
{
  static const char *const names[] = { N_ ("Corner set"), N_ ("Edge set"), N_ ("Mixed set") };
  PienaTerrainList *self = PIENA_TERRAIN_LIST (widget);
  PienaHistory *history = piena_page_open_edit (self->page, _ ("Add Terrain Set"), PIENA_INTERRUPTING);

  self->set = piena_edit_add_terrain_set (history, self->palette, _ (names[g_variant_get_int32 (type)]),
                                          g_variant_get_int32 (type));
  add_terrain_to (self, history);
  piena_history_commit (history);
}

static void
remove_set (PienaTerrainList *self)
{
  PienaHistory *history = piena_page_open_edit (self->page, _ ("Remove Terrain Set"), PIENA_INTERRUPTING);

  piena_edit_remove_terrain_set (history, self->palette, self->set);
  piena_history_commit (history);
}

static void
add_terrain (PienaTerrainList *self)
{
  PienaHistory *history = piena_page_open_edit (self->page, _ ("Add Terrain"), PIENA_INTERRUPTING);

  add_terrain_to (self, history);
  piena_history_commit (history);
  gtk_widget_grab_focus (piena_mixed_field_get_control (self->name));
}

static void
remove_terrain (PienaTerrainList *self)
{
  PienaHistory *history = piena_page_open_edit (self->page, _ ("Remove Terrain"), PIENA_INTERRUPTING);

  piena_edit_remove_terrain (history, self->palette, self->set, self->terrain);
  piena_history_commit (history);
}

/* Takes @info. What is typed in one @control for one terrain is one undo step. */
static void
set_info (PienaTerrainList *self, PienaPaletteInfo *info, gconstpointer control)
{
  PienaHistory *history = piena_page_open_edit (self->page, _ ("Edit Terrains"), PIENA_INTERRUPTING);
  g_autofree char *key = g_strdup_printf ("%p-%u-%u", control, self->set, self->terrain);

  piena_edit_set_palette_info (history, self->palette, info);
  piena_history_commit_merging (history, key);
}

static void
name_edited (PienaMixedField *field, gpointer data)
{
  PienaTerrainList *self = data;
  PienaPaletteInfo *info = piena_palette_info_copy (piena_palette_get_info (self->palette));
  PienaTerrainSet *set = piena_palette_info_find_set (info, self->set);
  char **name = field == self->set_name
                    ? &set->name
                    : &g_array_index (set->terrains, PienaTerrain, self->terrain - 1).name;

  g_free (*name);
  *name = g_strdup (piena_mixed_field_get_text (field));
  set_info (self, info, field);
}

/* The colour chooser may answer after a reload has removed the terrain. */
static void
colour_chosen (GtkWidget *button, PienaTerrainList *self)
{
  if (!self->terrain)
    return;

  PienaPaletteInfo *info = piena_palette_info_copy (piena_palette_get_info (self->palette));
  g_array_index (piena_palette_info_find_set (info, self->set)->terrains, PienaTerrain, self->terrain - 1)
      .colour = piena_colour_button_get (button) | 0xff000000;
  set_info (self, info, button);
}

static const char *
translate (PienaTerrainList *self, const char *name)
{
  return piena_translate_name (name, piena_palette_get_info (self->palette)->source);
}

static void
show_row (PienaTerrainList *self, int position, const char *name, guint32 colour)
{
  g_autofree char *markup = colour ? g_markup_printf_escaped ("<span foreground='#%06x'>◆</span>  %s",
                                                              colour & 0xffffff, name ?: "")
                                   : g_markup_printf_escaped ("◇  %s", name ?: "");

  if (!gtk_list_box_get_row_at_index (self->terrains, position))
    gtk_list_box_append (
        self->terrains, g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
  gtk_label_set_markup (
      GTK_LABEL (gtk_list_box_row_get_child (gtk_list_box_get_row_at_index (self->terrains, position))),
      markup);
}

static void
show_terrains (PienaTerrainList *self, const PienaTerrainSet *set)
{
  guint count = set ? set->terrains->len : 0;

  self->terrain = MIN (self->terrain, count);
  show_row (self, 0, _ ("Erase marks"), 0);
  gtk_widget_set_visible (GTK_WIDGET (gtk_list_box_get_row_at_index (self->terrains, 0)), set != NULL);
  for (guint i = 0; i < count; i++)
    show_row (self, (int) i + 1, translate (self, g_array_index (set->terrains, PienaTerrain, i).name),
              g_array_index (set->terrains, PienaTerrain, i).colour);
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (self->terrains, (int) count + 1));)
    gtk_list_box_remove (self->terrains, GTK_WIDGET (row));
  gtk_list_box_select_row (self->terrains,
                           gtk_list_box_get_row_at_index (self->terrains, (int) self->terrain));

  const PienaTerrain *terrain =
      self->terrain ? &g_array_index (set->terrains, PienaTerrain, self->terrain - 1) : NULL;
  piena_mixed_field_show_text (self->set_name, set ? set->name : NULL, FALSE);
  piena_mixed_field_show_text (self->name, terrain ? terrain->name : NULL, FALSE);
  piena_colour_button_set (self->colour, terrain ? terrain->colour : 0);
  gtk_widget_set_sensitive (piena_mixed_field_get_control (self->name), terrain != NULL);
  gtk_widget_set_sensitive (self->colour, terrain != NULL);
  gtk_widget_set_sensitive (self->remove_terrain, terrain != NULL);
}

void
piena_terrain_list_refresh (PienaTerrainList *self, PienaPage *page, PienaPalette *palette)
{
  const GArray *sets = piena_palette_get_info (palette)->terrain_sets;
  g_autofree const char **labels = g_new0 (const char *, sets->len + 1);
  guint selected = 0;

  self->page = page;
  self->palette = palette;
  for (guint i = 0; i < sets->len; i++)
    {
      labels[i] = translate (self, g_array_index (sets, PienaTerrainSet, i).name) ?: "";
      selected = g_array_index (sets, PienaTerrainSet, i).id == self->set ? i : selected;
    }
  self->set = sets->len ? g_array_index (sets, PienaTerrainSet, selected).id : 0;

  piena_mixed_field_show_choices (self->set_choice, labels, selected);
  show_terrains (self, piena_terrain_list_get_set (self));
  gtk_widget_set_sensitive (GTK_WIDGET (self->sets), sets->len > 0);
  gtk_widget_set_sensitive (self->set_controls, sets->len > 0);
  gtk_widget_set_sensitive (self->remove_set, sets->len > 0);
}

static void
set_chosen (PienaMixedField *field, gpointer data)
{
  PienaTerrainList *self = data;
  guint position = gtk_drop_down_get_selected (self->sets);

  if (position == GTK_INVALID_LIST_POSITION)
    return;
  self->set =
      g_array_index (piena_palette_get_info (self->palette)->terrain_sets, PienaTerrainSet, position).id;
  self->terrain = 1;
  g_signal_emit_by_name (self, "chosen");
}

static void
terrain_chosen (PienaTerrainList *self, GtkListBoxRow *row)
{
  if (!row || gtk_list_box_row_get_index (row) == (int) self->terrain)
    return;
  self->terrain = gtk_list_box_row_get_index (row);
  piena_terrain_list_refresh (self, self->page, self->palette);
}

static void
piena_terrain_list_class_init (PienaTerrainListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_signal_new ("chosen", PIENA_TYPE_TERRAIN_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_type_ensure (PIENA_TYPE_FORM);
  gtk_widget_class_install_action (widget_class, "terrains.add-set", "i", add_set);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/piena/Piena/terrain/terrain-list.ui");
  gtk_widget_class_bind_template_child (widget_class, PienaTerrainList, sets);
  gtk_widget_class_bind_template_child (widget_class, PienaTerrainList, set_controls);
  gtk_widget_class_bind_template_child (widget_class, PienaTerrainList, remove_set);
  gtk_widget_class_bind_template_child (widget_class, PienaTerrainList, remove_terrain);
  gtk_widget_class_bind_template_child (widget_class, PienaTerrainList, terrains);
  gtk_widget_class_bind_template_child (widget_class, PienaTerrainList, form);
  gtk_widget_class_bind_template_callback (widget_class, terrain_chosen);
  gtk_widget_class_bind_template_callback (widget_class, remove_set);
  gtk_widget_class_bind_template_callback (widget_class, add_terrain);
  gtk_widget_class_bind_template_callback (widget_class, remove_terrain);
}

static void
piena_terrain_list_init (PienaTerrainList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->terrain = 1;
  self->set_choice = piena_mixed_field_new (GTK_WIDGET (self->sets), set_chosen, self);
  self->name = piena_mixed_field_new (
      piena_form_add (self->form, _ ("Terrain"), _ ("The name of the chosen terrain"), piena_entry_new ("")),
      name_edited, self);
  self->colour =
      piena_form_add (self->form, _ ("Color"), _ ("The color of its marks"), piena_colour_button_new (0));
  self->set_name = piena_mixed_field_new (
      piena_form_add (self->form, _ ("Set"), _ ("The name of the set"), piena_entry_new ("")), name_edited,
      self);
  piena_widget_set_name (GTK_WIDGET (self->sets), _ ("Terrain set"));
  piena_widget_set_name (gtk_widget_get_prev_sibling (self->remove_set), _ ("Add a terrain set"));
  g_signal_connect (self->colour, "color-set", G_CALLBACK (colour_chosen), self);
}
