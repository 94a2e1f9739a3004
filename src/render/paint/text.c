#include "render/paint/text.h"

#include <math.h>
#include <pango/pangocairo.h>

#define DEFAULT_PIXEL_SIZE 16

/* In the view's pixels; the font engine fails on glyphs much larger or smaller. */
#define MAX_GLYPH_SIZE 4096
#define MIN_GLYPH_SIZE 1

static GVariant *
dup_member (GVariant *table, const char *name)
{
  return table ? g_variant_lookup_value (table, name, G_VARIANT_TYPE_VARDICT) : NULL;
}

static const char *
get_string (GVariant *style, const char *name, const char *fallback)
{
  if (style)
    g_variant_lookup (style, name, "&s", &fallback);
  return fallback;
}

static gboolean
get_flag (GVariant *style, const char *name)
{
  gboolean value = FALSE;

  return style && g_variant_lookup (style, name, "b", &value) && value;
}

static double
get_pixel_size (GVariant *style)
{
  gint64 size = DEFAULT_PIXEL_SIZE;

  if (style)
    g_variant_lookup (style, "pixelsize", "x", &size);
  return (double) CLAMP (size, 1, MAX_GLYPH_SIZE);
}

/* "#rrggbb" or "#aarrggbb". */
static void
set_colour (cairo_t *cr, const char *text, double opacity)
{
  const char *digits = text + (*text == '#');
  guint64 colour = g_ascii_strtoull (digits, NULL, 16) | (strlen (digits) < 8 ? 0xff000000u : 0);

  cairo_set_source_rgba (cr, (colour >> 16 & 0xff) / 255.0, (colour >> 8 & 0xff) / 255.0,
                         (colour & 0xff) / 255.0, (colour >> 24 & 0xff) / 255.0 * opacity);
}

/* It is laid out without hinting, so that lines break at the same places at every zoom. */
static PangoLayout *
make_layout (const PienaObject *object, GVariant *style)
{
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  g_autoptr (PangoFontDescription) font = pango_font_description_new ();
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  cairo_font_options_t *options = cairo_font_options_create ();

  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_NONE);
  pango_cairo_context_set_font_options (context, options);
  pango_context_set_round_glyph_positions (context, FALSE);
  cairo_font_options_destroy (options);

  pango_font_description_set_family (font, get_string (style, "fontfamily", "sans-serif"));
  pango_font_description_set_absolute_size (font, get_pixel_size (style) * PANGO_SCALE);
  pango_font_description_set_weight (font,
                                     get_flag (style, "bold") ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_font_description_set_style (font,
                                    get_flag (style, "italic") ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL);
  if (get_flag (style, "underline"))
    pango_attr_list_insert (attributes, pango_attr_underline_new (PANGO_UNDERLINE_SINGLE));
  pango_attr_list_insert (attributes, pango_attr_strikethrough_new (get_flag (style, "strikeout")));

  PangoLayout *layout = pango_layout_new (context);
  g_object_unref (context);

  const char *align = get_string (style, "halign", "left");
  pango_layout_set_font_description (layout, font);
  pango_layout_set_attributes (layout, attributes);
  pango_layout_set_text (layout, object->text, -1);
  pango_layout_set_justify (layout, g_str_equal (align, "justify"));
  pango_layout_set_alignment (layout, g_str_equal (align, "center")  ? PANGO_ALIGN_CENTER
                                      : g_str_equal (align, "right") ? PANGO_ALIGN_RIGHT
                                                                     : PANGO_ALIGN_LEFT);
  if (get_flag (style, "wrap"))
    pango_layout_set_width (layout, pango_units_from_double (CLAMP (object->size.pie, 1, 1e6)));
  return layout;
}

void
piena_text_draw (cairo_t *cr, const PienaObject *object, double opacity)
{
  g_autoptr (GVariant) tiled = dup_member (object->extra, "tiled");
  g_autoptr (GVariant) style = dup_member (tiled, "text");
  PienaPoint glyph = { get_pixel_size (style), 0 };

  cairo_user_to_device_distance (cr, &glyph.x, &glyph.y);
  if (hypot (glyph.x, glyph.y) > MAX_GLYPH_SIZE || hypot (glyph.x, glyph.y) < MIN_GLYPH_SIZE)
    return;

  g_autoptr (PangoLayout) layout = make_layout (object, style);
  const char *valign = get_string (style, "valign", "top");
  PangoAlignment align = pango_layout_get_alignment (layout);
  PangoRectangle extent;

  pango_layout_get_pixel_extents (layout, NULL, &extent);
  double across = align == PANGO_ALIGN_CENTER ? 0.5 : align == PANGO_ALIGN_RIGHT;
  double down = g_str_equal (valign, "center") ? 0.5 : g_str_equal (valign, "bottom");

  cairo_rectangle (cr, 0, 0, object->size.pie, object->size.na);
  cairo_clip (cr);
  cairo_move_to (cr, (object->size.pie - extent.width) * across - extent.x,
                 (object->size.na - extent.height) * down);
  set_colour (cr, get_string (style, "color", "#000000"), opacity);
  pango_cairo_show_layout (cr, layout);
  cairo_new_path (cr);
}
