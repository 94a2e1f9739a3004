#include "ui/palette/swatch.h"

#include "model/words.h"
#include "ui/widgets/form.h"
#include "ui/widgets/texture.h"

#define SIZE 56 /* pixels */

GtkWidget *
piena_swatch_new (void)
{
  return g_object_new (GTK_TYPE_IMAGE, "pixel-size", SIZE, NULL);
}

char *
piena_element_dup_summary (const PienaElement *element)
{
  g_autofree char *label = piena_element_dup_label (element);

  return g_strdup_printf ("%s  ·  %d × %d%s%s", label, element->footprint.pie, element->footprint.na,
                          element->kind ? "  ·  " : "", piena_translate_kind (element->kind) ?: "");
}

void
piena_swatch_show (GtkWidget *swatch, PienaArt *art, PienaElement *element)
{
  g_autoptr (cairo_surface_t) pixels =
      piena_art_make_thumbnail (art, element, SIZE * gtk_widget_get_scale_factor (swatch));
  g_autoptr (GdkTexture) texture = piena_texture_new (pixels);
  g_autofree char *label = piena_element_dup_label (element);
  g_autofree char *summary = piena_element_dup_summary (element);

  gtk_image_set_from_paintable (GTK_IMAGE (swatch), GDK_PAINTABLE (texture));
  gtk_widget_set_tooltip_text (swatch, summary);
  gtk_accessible_update_property (GTK_ACCESSIBLE (swatch), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
}

static gboolean
kind_matches (const char *search, const char *kind)
{
  return piena_text_matches (search, kind) || piena_text_matches (search, piena_translate_kind (kind));
}

gboolean
piena_element_matches (const PienaElement *element, const char *search)
{
  g_autofree char *label = *search ? piena_element_dup_label (element) : NULL;

  if (!*search || piena_text_matches (search, label) || piena_text_matches (search, element->name)
      || kind_matches (search, element->kind))
    return TRUE;
  for (char **tag = element->tags; tag && *tag; tag++)
    if (kind_matches (search, *tag))
      return TRUE;
  return FALSE;
}
