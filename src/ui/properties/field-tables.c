#include "ui/properties/fields.h"

#include "model/region-layers.h"

#include <glib/gi18n.h>

#define MEMBER(type, member) .offset = G_STRUCT_OFFSET (type, member), .size = G_SIZEOF_MEMBER (type, member)
#define MAP(member) MEMBER (PienaMapInfo, member)
#define LAYER(member) MEMBER (PienaLayerInfo, member)
#define OBJECT(member) MEMBER (PienaObject, member)
#define CELLS .min = 1 - PIENA_MAX_COORDINATE, .max = PIENA_MAX_COORDINATE - 1
#define PIXELS .min = -1e7, .max = 1e7
#define SCALE .min = 0.01, .max = 100

static gboolean
is_image (gpointer layer)
{
  return piena_layer_get_layer_type (layer) == PIENA_LAYER_IMAGE;
}

static gboolean
is_walk (gpointer layer)
{
  return piena_layer_get_layer_type (layer) == PIENA_LAYER_WALK;
}

static gboolean
is_region (gpointer layer)
{
  return piena_layer_is_region (layer);
}

static gboolean
paints_passability (gpointer layer)
{
  return piena_layer_paints_passability (layer);
}

static gboolean
is_drawn (gpointer layer)
{
  return !is_walk (layer);
}

static gboolean
can_blend (gpointer layer)
{
  return is_drawn (layer) && piena_layer_get_layer_type (layer) != PIENA_LAYER_GROUP;
}

static gboolean
is_sorted (gpointer layer)
{
  return can_blend (layer) && !is_image (layer);
}

static gboolean
can_be_raised (gpointer layer)
{
  return !is_image (layer);
}

static gboolean
has_element (gpointer object)
{
  return ((PienaObject *) object)->tile != 0;
}

static gboolean
has_size (gpointer data)
{
  const PienaObject *object = data;

  return !object->tile && !object->instance && object->figure != PIENA_FIGURE_POINT && !object->points;
}

static gboolean
is_mask (gpointer object)
{
  return piena_object_is_mask (object);
}

static gboolean
can_rotate (gpointer object)
{
  return !((PienaObject *) object)->instance && !is_mask (object);
}

static gboolean
is_text (gpointer object)
{
  return !has_element (object) && ((PienaObject *) object)->figure == PIENA_FIGURE_TEXT;
}

static const char *const sorts[] = { N_ ("Plain"), N_ ("File order"), N_ ("By depth"), NULL };
static const char *const reactions[] = { N_ ("Automatic"), N_ ("No"), N_ ("Yes"), NULL };
static const char *const blend_words[] = { "normal",     "add",        "multiply",   "screen",
                                           "overlay",    "darken",     "lighten",    "color-dodge",
                                           "color-burn", "hard-light", "soft-light", "difference",
                                           "exclusion",  NULL };
static const char *const blends[] = { N_ ("Normal"),     N_ ("Additive"),
                                      N_ ("Multiply"),   N_ ("Screen"),
                                      N_ ("Overlay"),    N_ ("Darken"),
                                      N_ ("Lighten"),    N_ ("Color dodge"),
                                      N_ ("Color burn"), N_ ("Hard light"),
                                      N_ ("Soft light"), N_ ("Difference"),
                                      N_ ("Exclusion"),  NULL };

static const PienaPanelField map_fields[] = {
  { PIENA_PANEL_FIELD_CLASS, N_ ("Class"), N_ ("What sort of map this is, for your game"), MAP (class_name) },
  { PIENA_PANEL_FIELD_INT, N_ ("Cell width"), N_ ("In pixels"), MAP (grid.cell_width), .min = 2,
    .max = PIENA_MAX_CELL_SIZE, .has_followers = TRUE },
  { PIENA_PANEL_FIELD_INT, N_ ("Cell height"), N_ ("In pixels"), MAP (grid.cell_height), .min = 2,
    .max = PIENA_MAX_CELL_SIZE, .has_followers = TRUE },
  { PIENA_PANEL_FIELD_NUMBER, N_ ("Rise"), N_ ("The pixels that one level lifts things by"), MAP (grid.rise),
    .min = 0.5, .max = PIENA_MAX_CELL_SIZE },
  { PIENA_PANEL_FIELD_NUMBER, N_ ("Character scale"),
    N_ ("How many times their own size all characters are drawn"), MAP (character_scale),
    .min = PIENA_MIN_CHARACTER_SCALE, .max = PIENA_MAX_CHARACTER_SCALE },
  { PIENA_PANEL_FIELD_NUMBER, N_ ("Step height"),
    N_ ("The levels that one can climb without a slope or stairs"), MAP (step_height), .min = 0,
    .max = PIENA_MAX_LEVEL },
  { PIENA_PANEL_FIELD_COLOUR, N_ ("Background"), N_ ("The color behind the map in the editor"),
    MAP (background) },
  { 0 },
};

static const PienaPanelField layer_fields[] = {
  { PIENA_PANEL_FIELD_NAME, N_ ("Name"), N_ ("The layer’s name"), LAYER (name) },
  { PIENA_PANEL_FIELD_CLASS, N_ ("Class"), N_ ("What sort of layer this is, for your game"),
    LAYER (class_name) },
  { PIENA_PANEL_FIELD_CHOICE, N_ ("Sorting"),
    N_ ("Neighboring layers sorted by depth overlap each other correctly; others are drawn whole, in order"),
    LAYER (sort), .choices = sorts, .applies = is_sorted },
  { PIENA_PANEL_FIELD_FLAG, N_ ("All blocked"), N_ ("Cells that are not painted cannot be walked"),
    LAYER (default_blocked), .applies = paints_passability },
  { PIENA_PANEL_FIELD_TEXT, N_ ("Kind"),
    N_ ("The kind that the region gives its cells, such as “water”. It may be empty"), LAYER (region.kind),
    .applies = is_region },
  { PIENA_PANEL_FIELD_COLOUR, N_ ("Color"), N_ ("The color of the region in the editor"),
    LAYER (region.colour), .applies = is_region },
  { PIENA_PANEL_FIELD_INT, N_ ("Export number"),
    N_ ("What stands for the region in exported grids. With 0 it is left out of them"), LAYER (region.number),
    .max = PIENA_MAX_REGION_NUMBER, .applies = is_region },
  { PIENA_PANEL_FIELD_NUMBER, N_ ("Walking cost"),
    N_ ("How many times as long it takes to cross a cell. Paths take the cheapest way"), LAYER (region.cost),
    .min = PIENA_MIN_COST, .max = PIENA_MAX_COST, .applies = is_region },
  { PIENA_PANEL_FIELD_NUMBER, N_ ("Level"),
    N_ ("How many levels above the ground its contents stand. Layers at one level are a storey"),
    LAYER (level), .min = -PIENA_MAX_LEVEL, .max = PIENA_MAX_LEVEL, .applies = can_be_raised },
  { PIENA_PANEL_FIELD_NUMBER, N_ ("Opacity"), N_ ("From 0, invisible, to 1"), LAYER (opacity), .max = 1 },
  { PIENA_PANEL_FIELD_NUMBER, N_ ("Offset x"), N_ ("In pixels, to the right"), LAYER (offset.x), PIXELS,
    .applies = is_drawn },
  { PIENA_PANEL_FIELD_NUMBER, N_ ("Offset y"), N_ ("In pixels, downward"), LAYER (offset.y), PIXELS,
    .applies = is_drawn },
  { PIENA_PANEL_FIELD_NUMBER, N_ ("Scale x"), N_ ("1 is the picture’s own size"), LAYER (scale.x), SCALE,
    .applies = is_image },
  { PIENA_PANEL_FIELD_NUMBER, N_ ("Scale y"), N_ ("1 is the picture’s own size"), LAYER (scale.y), SCALE,
    .applies = is_image },
  { PIENA_PANEL_FIELD_FLAG, N_ ("Repeat x"), N_ ("Repeats the picture to the left and right"),
    LAYER (repeat_x), .applies = is_image },
  { PIENA_PANEL_FIELD_FLAG, N_ ("Repeat y"), N_ ("Repeats the picture upward and downward"), LAYER (repeat_y),
    .applies = is_image },
  { PIENA_PANEL_FIELD_COLOUR, N_ ("Tint"), N_ ("Multiplies the layer’s colors"), LAYER (tint),
    .applies = is_drawn },
  { PIENA_PANEL_FIELD_WORD, N_ ("Blending"), N_ ("How the layer mixes with what lies below"), LAYER (blend),
    .choices = blends, .words = blend_words, .applies = can_blend },
  { 0 },
};

static const PienaPanelField object_fields[] = {
  { PIENA_PANEL_FIELD_TEXT, N_ ("Name"), N_ ("What your game and teleports call the object"), OBJECT (name),
    .has_followers = TRUE },
  { PIENA_PANEL_FIELD_CLASS, N_ ("Class"),
    N_ ("What sort of object this is: a class from the list, or a word of your own"), OBJECT (class_name) },
  { PIENA_PANEL_FIELD_TEXT, N_ ("Text"), N_ ("The text shown on the map"), OBJECT (text),
    .applies = is_text },
  { PIENA_PANEL_FIELD_FLAG, N_ ("Half through"), N_ ("Whoever is behind the mask shows faintly"),
    OBJECT (mask.half_through), .applies = is_mask },
  { PIENA_PANEL_FIELD_FLAG, N_ ("Blocks"), N_ ("Nobody can walk on the cells that the mask stands on"),
    OBJECT (mask.blocks), .applies = is_mask },
  { PIENA_PANEL_FIELD_NUMBER, N_ ("Pie"), N_ ("The position in cells, down to the right"), OBJECT (at.pie),
    CELLS },
  { PIENA_PANEL_FIELD_NUMBER, N_ ("Na"), N_ ("The position in cells, down to the left"), OBJECT (at.na),
    CELLS },
  { PIENA_PANEL_FIELD_NUMBER, N_ ("Z"), N_ ("Levels above the ground"), OBJECT (z), .min = -PIENA_MAX_LEVEL,
    .max = PIENA_MAX_LEVEL },
  { PIENA_PANEL_FIELD_NUMBER, N_ ("Width"), N_ ("Cells along Pie; pixels for upright shapes and text"),
    OBJECT (size.pie), .max = PIENA_MAX_COORDINATE, .applies = has_size },
  { PIENA_PANEL_FIELD_NUMBER, N_ ("Length"), N_ ("Cells along Na; pixels for upright shapes and text"),
    OBJECT (size.na), .max = PIENA_MAX_COORDINATE, .applies = has_size },
  { PIENA_PANEL_FIELD_CHOICE, N_ ("Interactive"),
    N_ ("Automatic follows the element, and reacts if there are events"), OBJECT (interactive),
    .choices = reactions },
  { PIENA_PANEL_FIELD_HEADING, .label = N_ ("Appearance") },
  { PIENA_PANEL_FIELD_FLAG, N_ ("Visible"), N_ ("Whether the object is drawn"), OBJECT (visible) },
  { PIENA_PANEL_FIELD_NUMBER, N_ ("Opacity"), N_ ("From 0, invisible, to 1"), OBJECT (opacity), .max = 1 },
  { PIENA_PANEL_FIELD_NUMBER, N_ ("Rotation"), N_ ("In degrees, clockwise on the screen"), OBJECT (rotation),
    .min = -360, .max = 360, .applies = can_rotate },
  { PIENA_PANEL_FIELD_NUMBER, N_ ("Scale x"), N_ ("1 is the picture’s own size"), OBJECT (scale.x), SCALE,
    .applies = has_element },
  { PIENA_PANEL_FIELD_NUMBER, N_ ("Scale y"), N_ ("1 is the picture’s own size"), OBJECT (scale.y), SCALE,
    .applies = has_element },
  { 0 },
};

const PienaPanelField *
piena_panel_fields_of (PienaSubject subject)
{
  static const PienaPanelField *const tables[] = { map_fields, layer_fields, object_fields };

  return tables[subject];
}
