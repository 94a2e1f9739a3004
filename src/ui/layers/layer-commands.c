#include "ui/layers/layer-commands.h"

#include "edit/editor/layers.h"
#include "ui/layers/layer-edits.h"
#include "ui/layers/layers-panel.h"
#include "ui/layers/storey-commands.h"
#include "ui/shell/commands.h"
#include "ui/shell/edits.h"

#include <glib/gi18n.h>

static PienaLayer *
current (PienaPage *page)
{
  return piena_editor_get_layer (piena_page_get_editor (page));
}

static gboolean
has_layer (PienaPage *page)
{
  return current (page) != NULL;
}

static gboolean
is_group (PienaPage *page)
{
  return has_layer (page) && piena_layer_get_layer_type (current (page)) == PIENA_LAYER_GROUP;
}

static gboolean
can_group (PienaPage *page)
{
  return has_layer (page) && piena_layers_can_group (current (page));
}

static gboolean
can_raise (PienaPage *page)
{
  return has_layer (page) && piena_layers_shift (NULL, current (page), 1);
}

static gboolean
can_lower (PienaPage *page)
{
  return has_layer (page) && piena_layers_shift (NULL, current (page), -1);
}

static gboolean
is_visible (PienaWindow *window, PienaPage *page)
{
  return has_layer (page) && piena_layer_get_info (current (page))->visible;
}

static gboolean
is_locked (PienaWindow *window, PienaPage *page)
{
  return has_layer (page) && piena_layer_get_info (current (page))->locked;
}

static void
add_tiles (PienaWindow *window, PienaPage *page)
{
  piena_layers_add (piena_page_get_editor (page), PIENA_LAYER_TILES);
}

static void
add_objects (PienaWindow *window, PienaPage *page)
{
  piena_layers_add (piena_page_get_editor (page), PIENA_LAYER_OBJECTS);
}

static void
add_walk (PienaWindow *window, PienaPage *page)
{
  piena_layers_add (piena_page_get_editor (page), PIENA_LAYER_WALK);
}

static void
add_blocked_walk (PienaWindow *window, PienaPage *page)
{
  PienaHistory *history = piena_page_open_edit (page, _ ("Add Layer"), PIENA_INTERRUPTING);
  PienaLayer *layer = piena_layers_add (piena_page_get_editor (page), PIENA_LAYER_WALK);
  PienaLayerInfo *info = piena_layer_info_copy (piena_layer_get_info (layer));

  info->default_blocked = TRUE;
  piena_edit_set_layer_info (history, layer, info);
  piena_history_commit (history);
}

#define DEFINE_ADD_REGION(name, kind)                                                                        \
  static void name (PienaWindow *window, PienaPage *page)                                                    \
  {                                                                                                          \
    piena_layers_add_region (piena_page_get_editor (page), (kind));                                          \
  }

/* clang-format off */
DEFINE_ADD_REGION (add_region, NULL)
DEFINE_ADD_REGION (add_water, "water")
DEFINE_ADD_REGION (add_grass, "grass")
DEFINE_ADD_REGION (add_road, "road")
DEFINE_ADD_REGION (add_sand, "sand")
/* clang-format on */

static void
add_group (PienaWindow *window, PienaPage *page)
{
  piena_layers_add (piena_page_get_editor (page), PIENA_LAYER_GROUP);
}

static void
rename_layer (PienaWindow *window, PienaPage *page)
{
  piena_layers_panel_rename (window);
}

static void
duplicate (PienaWindow *window, PienaPage *page)
{
  piena_layers_duplicate (piena_page_get_editor (page));
}

static void
remove_layer (PienaWindow *window, PienaPage *page)
{
  piena_layers_remove (piena_page_get_editor (page));
}

static void
group (PienaWindow *window, PienaPage *page)
{
  piena_layers_group (piena_page_get_editor (page));
}

static void
ungroup (PienaWindow *window, PienaPage *page)
{
  piena_layers_ungroup (piena_page_get_editor (page));
}

static void
raise_layer (PienaWindow *window, PienaPage *page)
{
  piena_layers_shift (piena_page_get_editor (page), current (page), 1);
}

static void
lower_layer (PienaWindow *window, PienaPage *page)
{
  piena_layers_shift (piena_page_get_editor (page), current (page), -1);
}

static void
toggle_visible (PienaWindow *window, PienaPage *page)
{
  piena_page_toggle_layer_visible (page, current (page));
}

static void
toggle_locked (PienaWindow *window, PienaPage *page)
{
  piena_page_toggle_layer_locked (page, current (page));
}

static void
select_neighbour (PienaPage *page, int step)
{
  g_autoptr (GPtrArray) layers = piena_map_list_layers (piena_page_get_map (page));
  guint at = 0;

  g_ptr_array_find (layers, current (page), &at);
  piena_editor_set_layer (piena_page_get_editor (page),
                          layers->pdata[(at + layers->len + step) % layers->len]);
}

static void
select_above (PienaWindow *window, PienaPage *page)
{
  select_neighbour (page, 1);
}

static void
select_below (PienaWindow *window, PienaPage *page)
{
  select_neighbour (page, -1);
}

void
piena_layers_attach (PienaWindow *window)
{
  static const PienaCommand commands[] = {
    { "add-tile-layer", N_ ("_Tile Layer"), "layer.new", NULL, .run = add_tiles },
    { "add-object-layer", N_ ("_Object Layer"), "layer.new", NULL, .run = add_objects },
    { "add-walk-layer", N_ ("_Walk Layer"), "layer.new", NULL, .run = add_walk },
    { "add-blocked-layer", N_ ("Walk Layer, All B_locked"), "layer.new", NULL, .run = add_blocked_walk },
    { "add-group", N_ ("_Group"), "layer.new", NULL, .run = add_group },
    { "add-region", N_ ("Region of Your _Own"), "layer.regions", NULL, .run = add_region },
    { "add-water-region", N_ ("_Water"), "layer.regions", NULL, .run = add_water },
    { "add-grass-region", N_ ("_Grass"), "layer.regions", NULL, .run = add_grass },
    { "add-road-region", N_ ("_Road"), "layer.regions", NULL, .run = add_road },
    { "add-sand-region", N_ ("_Sand"), "layer.regions", NULL, .run = add_sand },
    { "rename-layer", N_ ("Rena_me Layer"), "layer.edit", "F2", rename_layer, .enabled = has_layer },
    { "duplicate-layer", N_ ("_Duplicate Layer"), "layer.edit", "<Control><Shift>d", duplicate,
      .enabled = has_layer },
    { "remove-layer", N_ ("_Remove Layer"), "layer.edit", NULL, remove_layer, .enabled = has_layer },
    { "raise-layer", N_ ("Move Layer _Up"), "layer.order", "<Control><Shift>Page_Up", raise_layer,
      .enabled = can_raise },
    { "lower-layer", N_ ("Move Layer Do_wn"), "layer.order", "<Control><Shift>Page_Down", lower_layer,
      .enabled = can_lower },
    { "group-layer", N_ ("_Group Layer"), "layer.order", NULL, group, .enabled = can_group },
    { "ungroup-layers", N_ ("Ungrou_p Layers"), "layer.order", NULL, ungroup, .enabled = is_group },
    { "layer-visible", N_ ("_Visible"), "layer.state", "<Control><Shift>h", toggle_visible, has_layer,
      .checked = is_visible },
    { "layer-locked", N_ ("_Locked"), "layer.state", "<Control><Shift>l", toggle_locked, has_layer,
      .checked = is_locked },
    { "layer-above", N_ ("Select Layer _Above"), "layer.select", "<Control>Page_Up", select_above,
      .enabled = has_layer },
    { "layer-below", N_ ("Select Layer _Below"), "layer.select", "<Control>Page_Down", select_below,
      .enabled = has_layer },
  };

  piena_commands_add (window, commands, G_N_ELEMENTS (commands));
  piena_storey_commands_attach (window);
  piena_layers_panel_attach (window);
}
