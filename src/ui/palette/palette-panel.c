#include "ui/palette/palette-panel.h"

#include "model/facings.h"
#include "ui/palette/palette-chooser.h"
#include "ui/palette/swatch.h"
#include "ui/shell/commands.h"
#include "ui/widgets/form.h"
#include "ui/widgets/gesture.h"

#include <glib/gi18n.h>

#define PIENA_TYPE_PALETTE_PANEL (piena_palette_panel_get_type ())
G_DECLARE_FINAL_TYPE (PienaPalettePanel, piena_palette_panel, PIENA, PALETTE_PANEL, GtkBox)

struct _PienaPalettePanel
{
  GtkBox parent_instance;
  GtkWidget *header, *chooser, *menu, *search, *grid, *empty, *summary;
  PienaWindow *window;
  PienaPalette *palette;
  GListStore *shown; /* its elements, or those of all palettes that match the search; it follows steps, and so
                        not previews */
  GArray *tiles;     /* the PienaTile of each of those */
  GtkSelectionModel *selection;
  guint revision;                            /* of the palette when `shown` was filled */
  gulong selection_handler, chooser_handler; /* blocked while the panel itself sets those */
};

G_DEFINE_FINAL_TYPE (PienaPalettePanel, piena_palette_panel, GTK_TYPE_BOX)

static PienaPalettePanel *
get_panel (PienaWindow *window)
{
  return piena_window_get_feature (window, PIENA_TYPE_PALETTE_PANEL);
}

static PienaPage *
get_page (PienaPalettePanel *self)
{
  return piena_window_get_page (self->window);
}

static PienaTile
get_tile (PienaPalettePanel *self, guint position)
{
  return g_array_index (self->tiles, PienaTile, position);
}

/* Empty if there is none. */
static const char *
get_search (PienaPalettePanel *self)
{
  return gtk_editable_get_text (GTK_EDITABLE (self->search));
}

/* Replaces only the stretch that differs, so that the list keeps its place when an element is edited. */
static void
splice_shown (PienaPalettePanel *self, GPtrArray *wanted)
{
  GListModel *shown = G_LIST_MODEL (self->shown);
  guint count = g_list_model_get_n_items (shown), head = 0, tail = 0;

  for (; head < MIN (count, wanted->len); head++)
    {
      g_autoptr (GObject) item = g_list_model_get_item (shown, head);
      if (item != wanted->pdata[head])
        break;
    }
  for (; head + tail < MIN (count, wanted->len); tail++)
    {
      g_autoptr (GObject) item = g_list_model_get_item (shown, count - 1 - tail);
      if (item != wanted->pdata[wanted->len - 1 - tail])
        break;
    }
  g_signal_handler_block (self->selection, self->selection_handler);
  if (head + tail < MAX (count, wanted->len))
    g_list_store_splice (self->shown, head, count - head - tail, wanted->pdata + head,
                         wanted->len - head - tail);
  g_signal_handler_unblock (self->selection, self->selection_handler);
}

/* From the first facing of each chosen element of @palette to that element. */
static GHashTable *
find_chosen_facings (PienaPalettePanel *self, PienaPalette *palette)
{
  const GArray *tiles =
      get_page (self) ? piena_editor_get_tiles (piena_page_get_editor (get_page (self))) : NULL;
  GHashTable *chosen = g_hash_table_new (NULL, NULL);

  for (guint i = 0; tiles && i < tiles->len; i++)
    {
      PienaTile tile = g_array_index (tiles, PienaTile, i);
      PienaElement *element = piena_palette_lookup (palette, piena_tile_id (tile));

      if (element && piena_tile_slot (tile) == piena_palette_get_slot (palette))
        g_hash_table_insert (chosen, (gpointer) piena_palette_get_first_facing (palette, element), element);
    }
  return chosen;
}

/* A ring of facings is one entry, which shows the facing that is chosen. */
static void
add_matches (PienaPalettePanel *self, PienaPalette *palette, GPtrArray *wanted)
{
  g_autoptr (GHashTable) chosen = find_chosen_facings (self, palette), listed = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < piena_palette_count (palette); i++)
    {
      PienaElement *element = piena_palette_get_nth (palette, i);
      gpointer first = (gpointer) piena_palette_get_first_facing (palette, element);

      if (!piena_element_matches (element, get_search (self)) || !g_hash_table_add (listed, first))
        continue;
      element = g_hash_table_lookup (chosen, first) ?: element;

      PienaTile tile = piena_tile_make (piena_palette_get_slot (palette), element->id);
      g_ptr_array_add (wanted, element);
      g_array_append_val (self->tiles, tile);
    }
}

static void
fill (PienaPalettePanel *self)
{
  PienaMap *searched = *get_search (self) && get_page (self) ? piena_page_get_map (get_page (self)) : NULL;
  guint count = self->palette ? piena_palette_count (self->palette) : 0;
  g_autoptr (GPtrArray) wanted = g_ptr_array_sized_new (count + 1);

  g_array_set_size (self->tiles, 0);
  for (guint i = 0; searched && i < piena_map_count_palettes (searched); i++)
    add_matches (self, piena_map_get_nth_palette (searched, i), wanted);
  if (!searched && self->palette)
    add_matches (self, self->palette, wanted);
  splice_shown (self, wanted);
  self->revision = self->palette ? piena_palette_get_revision (self->palette) : 0;
  gtk_widget_set_visible (self->empty, wanted->len == 0);
  gtk_label_set_text (GTK_LABEL (self->empty),
                      searched ? _ ("No element of any palette matches the search.")
                      : self->palette && piena_palette_get_info (self->palette)->missing
                          ? _ ("This palette’s file is missing.")
                          : _ ("Drop pictures or a folder here, or press + to add art."));
}

static void
update_summary (PienaPalettePanel *self, PienaEditor *editor)
{
  const GArray *tiles = piena_editor_get_tiles (editor);
  const PienaElement *first =
      tiles->len ? piena_map_get_element (piena_editor_get_map (editor), g_array_index (tiles, PienaTile, 0))
                 : NULL;
  g_autofree char *text = NULL;

  if (piena_editor_get_stamp (editor))
    text = g_strdup (_ ("Painting with a stamp"));
  else if (tiles->len > 1)
    text = g_strdup_printf (ngettext ("%u element chosen", "%u elements chosen", tiles->len), tiles->len);
  else if (first)
    text = piena_element_dup_summary (first);
  if (tiles->len == 1 && first && !piena_editor_get_stamp (editor) && first->turns != PIENA_NO_ELEMENT)
    {
      g_autofree char *summary = text;

      /* Translators: %s describes the chosen element, and V is a key. */
      text = g_strdup_printf (_ ("%s · V turns it"), summary);
    }
  gtk_label_set_text (GTK_LABEL (self->summary), text ?: "");
}

static void
show_choice (PienaPalettePanel *self, gboolean scroll)
{
  if (!get_page (self))
    return;

  PienaEditor *editor = piena_page_get_editor (get_page (self));
  const GArray *tiles = piena_editor_get_tiles (editor);
  guint count = g_list_model_get_n_items (G_LIST_MODEL (self->shown));
  g_autoptr (GHashTable) chosen = g_hash_table_new (NULL, NULL);
  g_autoptr (GtkBitset) selected = gtk_bitset_new_empty ();
  g_autoptr (GtkBitset) all = gtk_bitset_new_range (0, count);

  for (guint i = 0; i < tiles->len && !piena_editor_get_stamp (editor); i++)
    g_hash_table_add (chosen, GUINT_TO_POINTER (g_array_index (tiles, PienaTile, i) & ~PIENA_FLIPS));
  for (guint i = 0; i < count; i++)
    if (g_hash_table_contains (chosen, GUINT_TO_POINTER (get_tile (self, i))))
      gtk_bitset_add (selected, i);
  g_signal_handler_block (self->selection, self->selection_handler);
  gtk_selection_model_set_selection (self->selection, selected, all);
  g_signal_handler_unblock (self->selection, self->selection_handler);
  if (scroll && !gtk_bitset_is_empty (selected) && gtk_widget_get_height (self->grid) > 0)
    gtk_widget_activate_action (self->grid, "list.scroll-to-item", "u", gtk_bitset_get_minimum (selected));
  update_summary (self, editor);
}

static void
update_chooser (PienaPalettePanel *self)
{
  g_signal_handler_block (self->chooser, self->chooser_handler);
  piena_palette_chooser_show (GTK_DROP_DOWN (self->chooser),
                              get_page (self) ? piena_page_get_map (get_page (self)) : NULL, self->palette);
  g_signal_handler_unblock (self->chooser, self->chooser_handler);
}

static void
show_palette (PienaPalettePanel *self, PienaPalette *palette, gboolean scroll)
{
  gboolean other = g_set_object (&self->palette, palette);

  if (other || scroll || !palette || *get_search (self)
      || self->revision != piena_palette_get_revision (palette))
    fill (self);
  update_chooser (self);
  show_choice (self, scroll);
  if (other)
    piena_commands_update (self->window);
}

/* The one shown if the map still has it, else the chosen element's, else the first. */
static PienaPalette *
find_palette (PienaPalettePanel *self, gboolean prefer_shown)
{
  if (!get_page (self))
    return NULL;

  PienaMap *map = piena_page_get_map (get_page (self));
  const GArray *tiles = piena_editor_get_tiles (piena_page_get_editor (get_page (self)));

  if (prefer_shown && self->palette
      && piena_map_find_palette (map, piena_palette_get_key (self->palette)) == self->palette)
    return self->palette;
  return (tiles->len ? piena_map_get_palette (map, g_array_index (tiles, PienaTile, 0)) : NULL)
             ?: piena_map_get_nth_palette (map, 0);
}

static void
history_changed (PienaPalettePanel *self)
{
  show_palette (self, find_palette (self, TRUE), FALSE);
}

static void
follow_choice (PienaPalettePanel *self)
{
  show_palette (self, find_palette (self, FALSE), TRUE);
}

/* A search is of one map. */
static void
page_changed (PienaPalettePanel *self)
{
  gtk_editable_set_text (GTK_EDITABLE (self->search), "");
  follow_choice (self);
}

static void
palette_chosen (PienaPalettePanel *self)
{
  if (!get_page (self))
    return;

  PienaPalette *chosen = piena_map_get_nth_palette (
      piena_page_get_map (get_page (self)), gtk_drop_down_get_selected (GTK_DROP_DOWN (self->chooser)));
  gtk_editable_set_text (GTK_EDITABLE (self->search), "");
  show_palette (self, chosen, TRUE);
}

static void
selection_changed (PienaPalettePanel *self)
{
  if (!get_page (self))
    return;

  PienaEditor *editor = piena_page_get_editor (get_page (self));
  g_autoptr (GtkBitset) selected = gtk_selection_model_get_selection (self->selection);
  guint count = gtk_bitset_get_size (selected);
  g_autofree PienaTile *tiles = g_new (PienaTile, count);

  for (guint i = 0; i < count; i++)
    tiles[i] = get_tile (self, gtk_bitset_get_nth (selected, i));

  /* Following its own choice would scroll the list under the pointer. */
  g_signal_handlers_block_by_func (self->window, follow_choice, self);
  piena_editor_set_tiles (editor, tiles, count);
  g_signal_handlers_unblock_by_func (self->window, follow_choice, self);

  /* What a search has found may be in another palette, which the menus are then about. */
  if (count > 0
      && g_set_object (&self->palette, piena_map_get_palette (piena_editor_get_map (editor), tiles[0])))
    {
      update_chooser (self);
      piena_commands_update (self->window);
    }
  update_summary (self, editor);
  g_signal_emit_by_name (self->window, "element-clicked");
}

static void
search_changed (PienaPalettePanel *self)
{
  fill (self);
  show_choice (self, TRUE);
}

static void
leave_search (PienaPalettePanel *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (piena_page_get_canvas (get_page (self))));
}

static void
search_accepted (PienaPalettePanel *self)
{
  search_changed (self);
  if (g_list_model_get_n_items (G_LIST_MODEL (self->shown)) == 0)
    return;
  gtk_selection_model_select_item (self->selection, 0, TRUE);
  leave_search (self);
}

static void
search_stopped (PienaPalettePanel *self)
{
  gtk_editable_set_text (GTK_EDITABLE (self->search), "");
  leave_search (self);
}

static void
element_activated (GtkWidget *self)
{
  gtk_widget_activate_action (self, "win.edit-elements", NULL);
}

static void
show_menu (GtkGesture *gesture, int clicks, double x, double y, GtkListItem *item)
{
  GtkWidget *swatch = gtk_list_item_get_child (item);
  PienaPalettePanel *self = get_panel (PIENA_WINDOW (gtk_widget_get_root (swatch)));
  g_autoptr (GMenuModel) menu = piena_commands_make_menu (self->window, "element.edit element.uses");

  if (!gtk_list_item_get_selected (item))
    gtk_selection_model_select_item (self->selection, gtk_list_item_get_position (item), TRUE);
  piena_commands_pop_up (menu, swatch, x, y);
}

/* A click says "paint with this" even if the element was chosen before. Any other is not chosen yet,
 * and is announced when it is. */
static void
swatch_clicked (GtkGesture *gesture, int clicks, double x, double y, GtkListItem *item)
{
  if (gtk_list_item_get_selected (item))
    g_signal_emit_by_name (
        gtk_widget_get_root (gtk_event_controller_get_widget (GTK_EVENT_CONTROLLER (gesture))),
        "element-clicked");
}

static void
set_up_item (PienaPalettePanel *self, GtkListItem *item)
{
  GtkWidget *swatch = piena_swatch_new ();
  GtkGesture *menu = gtk_gesture_click_new (), *click = gtk_gesture_click_new ();

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (menu), GDK_BUTTON_SECONDARY);
  g_signal_connect (menu, "pressed", G_CALLBACK (show_menu), item);
  g_signal_connect (click, "pressed", G_CALLBACK (swatch_clicked), item);
  gtk_widget_add_controller (swatch, GTK_EVENT_CONTROLLER (menu));
  gtk_widget_add_controller (swatch, GTK_EVENT_CONTROLLER (click));
  gtk_list_item_set_child (item, swatch);
}

static void
bind_item (PienaPalettePanel *self, GtkListItem *item)
{
  if (get_page (self))
    piena_swatch_show (gtk_list_item_get_child (item), piena_page_get_art (get_page (self)),
                       gtk_list_item_get_item (item));
}

/* A new factory makes the list draw all its thumbnails again. */
static void
renew_thumbnails (PienaPalettePanel *self)
{
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();

  g_signal_connect_swapped (factory, "setup", G_CALLBACK (set_up_item), self);
  g_signal_connect_swapped (factory, "bind", G_CALLBACK (bind_item), self);
  gtk_grid_view_set_factory (GTK_GRID_VIEW (self->grid), factory);
}

static void
page_added (PienaPalettePanel *self, PienaPage *page)
{
  g_signal_connect_object (piena_page_get_art (page), "changed", G_CALLBACK (renew_thumbnails), self,
                           G_CONNECT_SWAPPED);
}

static void
piena_palette_panel_finalize (GObject *object)
{
  g_clear_object (&PIENA_PALETTE_PANEL (object)->palette);
  g_object_unref (PIENA_PALETTE_PANEL (object)->selection);
  g_array_unref (PIENA_PALETTE_PANEL (object)->tiles);
  G_OBJECT_CLASS (piena_palette_panel_parent_class)->finalize (object);
}

static void
piena_palette_panel_class_init (PienaPalettePanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = piena_palette_panel_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/piena/Piena/palette/palette-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, PienaPalettePanel, header);
  gtk_widget_class_bind_template_child (widget_class, PienaPalettePanel, menu);
  gtk_widget_class_bind_template_child (widget_class, PienaPalettePanel, search);
  gtk_widget_class_bind_template_child (widget_class, PienaPalettePanel, grid);
  gtk_widget_class_bind_template_child (widget_class, PienaPalettePanel, empty);
  gtk_widget_class_bind_template_child (widget_class, PienaPalettePanel, summary);
  gtk_widget_class_bind_template_callback (widget_class, search_changed);
  gtk_widget_class_bind_template_callback (widget_class, search_accepted);
  gtk_widget_class_bind_template_callback (widget_class, search_stopped);
  gtk_widget_class_bind_template_callback (widget_class, element_activated);
}

static void
piena_palette_panel_init (PienaPalettePanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  piena_guard_scrolling (GTK_GRID_VIEW (self->grid));
  self->chooser = piena_palette_chooser_new ();
  piena_widget_set_name (self->menu, _ ("Palette Menu"));
  gtk_box_prepend (GTK_BOX (self->header), self->chooser);

  self->shown = g_list_store_new (PIENA_TYPE_ELEMENT);
  self->tiles = g_array_new (FALSE, FALSE, sizeof (PienaTile));
  self->selection = GTK_SELECTION_MODEL (gtk_multi_selection_new (G_LIST_MODEL (self->shown)));
  gtk_grid_view_set_model (GTK_GRID_VIEW (self->grid), self->selection);
  renew_thumbnails (self);
  self->chooser_handler =
      g_signal_connect_swapped (self->chooser, "notify::selected", G_CALLBACK (palette_chosen), self);
  self->selection_handler =
      g_signal_connect_swapped (self->selection, "selection-changed", G_CALLBACK (selection_changed), self);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (renew_thumbnails), NULL);
}

PienaPalette *
piena_palette_panel_get_palette (PienaWindow *window)
{
  return get_panel (window) ? get_panel (window)->palette : NULL;
}

void
piena_palette_panel_set_palette (PienaWindow *window, PienaPalette *palette)
{
  piena_window_show_panel (window, GTK_WIDGET (get_panel (window)));
  gtk_editable_set_text (GTK_EDITABLE (get_panel (window)->search), "");
  show_palette (get_panel (window), palette, TRUE);
}

static void
find_element (PienaWindow *window, PienaPage *page)
{
  piena_window_show_panel (window, GTK_WIDGET (get_panel (window)));
  gtk_widget_grab_focus (get_panel (window)->search);
  gtk_editable_select_region (GTK_EDITABLE (get_panel (window)->search), 0, -1);
}

void
piena_palette_attach (PienaWindow *window)
{
  static const PienaCommand commands[] = {
    { "find-element", N_ ("Find _Element"), "view.panels", "<Control>f", .run = find_element },
  };
  PienaPalettePanel *self = g_object_new (PIENA_TYPE_PALETTE_PANEL, NULL);
  g_autoptr (GMenuModel) menu =
      piena_commands_make_menu (window, "map.art palette.edit palette.files element.edit element.uses");

  self->window = window;
  piena_window_add_feature (window, self);
  gtk_menu_button_set_menu_model (GTK_MENU_BUTTON (self->menu), menu);
  piena_commands_add (window, commands, G_N_ELEMENTS (commands));
  piena_window_add_panel (window, PIENA_DOCK_LOWER_RIGHT, GTK_WIDGET (self), _ ("Palette"));
  piena_window_follow (window, "page-added", G_CALLBACK (page_added), self);
  piena_window_follow (window, "page-changed", G_CALLBACK (page_changed), self);
  piena_window_follow (window, "brush-changed", G_CALLBACK (follow_choice), self);
  piena_window_follow (window, "history-changed", G_CALLBACK (history_changed), self);
}
