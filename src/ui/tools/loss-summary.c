#include "ui/tools/loss-summary.h"

#include <glib/gi18n.h>

/* With its groups, since layers in different groups may have one name. */
static char *
dup_path (PienaLayer *layer)
{
  GString *path = g_string_new (piena_layer_get_info (layer)->name);

  for (PienaLayer *group = piena_layer_get_parent (layer); piena_layer_get_parent (group);
       group = piena_layer_get_parent (group))
    g_string_prepend (g_string_prepend (path, " / "), piena_layer_get_info (group)->name);
  return g_string_free (path, FALSE);
}

static char *
dup_layer_label (PienaLayer *layer)
{
  g_autofree char *path = dup_path (layer);
  PienaLayerEffect effect = piena_layer_get_effect (layer);

  if (effect.locked)
    return g_strdup_printf (effect.visible ? _ ("“%s” (locked)") : _ ("“%s” (locked and hidden)"), path);
  return g_strdup_printf (effect.visible ? _ ("“%s”") : _ ("“%s” (hidden)"), path);
}

static void
append_loss (GString *text, const PienaLoss *loss)
{
  g_autofree char *layer = loss->layer ? dup_layer_label (loss->layer) : NULL;
  guint cells = (guint) MIN (loss->cells, G_MAXUINT);

  g_string_append (text, text->len ? "\n" : "");
  if (!loss->layer)
    g_string_append_printf (
        text, ngettext ("%u cell will lose its elevation.", "%u cells will lose their elevation.", cells),
        cells);
  else if (loss->objects)
    /* Translators: %s is a layer. */
    g_string_append_printf (
        text,
        ngettext ("%u object will be removed from %s.", "%u objects will be removed from %s.", loss->objects),
        loss->objects, layer);
  else if (piena_layer_get_layer_type (loss->layer) == PIENA_LAYER_WALK)
    g_string_append_printf (text,
                            ngettext ("%u painted cell will be removed from %s.",
                                      "%u painted cells will be removed from %s.", cells),
                            cells, layer);
  else
    g_string_append_printf (
        text, ngettext ("%u tile will be removed from %s.", "%u tiles will be removed from %s.", cells),
        cells, layer);
}

/* Top layer first, as in the layers panel. */
char *
piena_describe_extent_loss (PienaMap *map, const PienaExtent *extent)
{
  g_autoptr (GArray) losses = piena_extent_list_losses (map, extent);
  GString *text = g_string_new (losses->len ? "" : _ ("Nothing will be removed."));

  for (guint i = losses->len; i-- > 0;)
    append_loss (text, &g_array_index (losses, PienaLoss, i));
  return g_string_free (text, FALSE);
}
