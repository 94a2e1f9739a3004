#include "ui/rules/match-chooser.h"

#include "edit/rules/matches.h"
#include "ui/widgets/form.h"

struct _PienaMatchChooser
{
  GtkBox parent_instance;
  GtkDropDown *choice;
  GArray *matches;
};

G_DEFINE_FINAL_TYPE (PienaMatchChooser, piena_match_chooser, GTK_TYPE_BOX)

static void
piena_match_chooser_finalize (GObject *object)
{
  g_array_unref (PIENA_MATCH_CHOOSER (object)->matches);
  G_OBJECT_CLASS (piena_match_chooser_parent_class)->finalize (object);
}

static void
piena_match_chooser_class_init (PienaMatchChooserClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_match_chooser_finalize;
  g_signal_new ("changed", PIENA_TYPE_MATCH_CHOOSER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
announce (PienaMatchChooser *self)
{
  g_signal_emit_by_name (self, "changed");
}

static void
piena_match_chooser_init (PienaMatchChooser *self)
{
  GtkExpression *text = gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, NULL, "string");
  g_autoptr (GtkListItemFactory) factory = piena_label_factory_new ();

  self->matches = g_array_new (FALSE, FALSE, sizeof (PienaMatch));
  self->choice = GTK_DROP_DOWN (gtk_drop_down_new (G_LIST_MODEL (gtk_string_list_new (NULL)), text));
  gtk_drop_down_set_enable_search (self->choice, TRUE);
  gtk_drop_down_set_list_factory (self->choice, gtk_drop_down_get_factory (self->choice));
  gtk_drop_down_set_factory (self->choice, factory);
  gtk_widget_set_hexpand (GTK_WIDGET (self->choice), TRUE);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->choice));
  g_signal_connect_object (self->choice, "notify::selected", G_CALLBACK (announce), self, G_CONNECT_SWAPPED);
}

PienaMatchChooser *
piena_match_chooser_new (const char *name)
{
  PienaMatchChooser *self = g_object_new (PIENA_TYPE_MATCH_CHOOSER, NULL);

  piena_widget_set_label (GTK_WIDGET (self->choice), name);
  return self;
}

void
piena_match_chooser_fill (PienaMatchChooser *self, PienaPage *page)
{
  PienaMap *map = piena_page_get_map (page);
  PienaMatch chosen = piena_match_chooser_get_match (self);
  g_autoptr (GArray) matches =
      piena_map_list_matches (map, piena_editor_get_tiles (piena_page_get_editor (page)));
  g_autoptr (GtkStringList) labels = gtk_string_list_new (NULL);
  gboolean had_any = self->matches->len > 0, is_same = matches->len == self->matches->len;

  for (guint i = 0; is_same && i < matches->len; i++)
    is_same = piena_match_equal (&g_array_index (matches, PienaMatch, i),
                                 &g_array_index (self->matches, PienaMatch, i));
  if (is_same)
    return;
  for (guint i = 0; i < matches->len; i++)
    gtk_string_list_take (labels, piena_match_dup_label (&g_array_index (matches, PienaMatch, i), map));
  PIENA_SWAP (self->matches, matches);
  gtk_drop_down_set_model (self->choice, G_LIST_MODEL (labels));
  if (had_any)
    piena_match_chooser_choose (self, &chosen);
}

gboolean
piena_match_chooser_choose (PienaMatchChooser *self, const PienaMatch *match)
{
  for (guint i = 0; i < self->matches->len; i++)
    {
      const PienaMatch *offered = &g_array_index (self->matches, PienaMatch, i);

      if (offered->type == match->type && offered->edge == match->edge && offered->tile == match->tile
          && g_ascii_strcasecmp (offered->name ?: "", match->name ?: "") == 0)
        {
          gtk_drop_down_set_selected (self->choice, i);
          return TRUE;
        }
    }
  return FALSE;
}

PienaMatch
piena_match_chooser_get_match (PienaMatchChooser *self)
{
  guint chosen = gtk_drop_down_get_selected (self->choice);

  return chosen < self->matches->len ? g_array_index (self->matches, PienaMatch, chosen) : (PienaMatch){ 0 };
}
