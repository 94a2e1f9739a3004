#include "ui/classes/in-place-entry.h"

#include "ui/widgets/keys.h"

struct _PienaInPlaceEntry
{
  GtkEntry parent_instance;
  char *shown;
};

G_DEFINE_FINAL_TYPE (PienaInPlaceEntry, piena_in_place_entry, GTK_TYPE_ENTRY)

/* FALSE if nothing was typed. */
static gboolean
drop_typing (GtkWidget *entry, GVariant *arguments, gpointer data)
{
  const char *shown = PIENA_IN_PLACE_ENTRY (entry)->shown;

  if (g_str_equal (gtk_editable_get_text (GTK_EDITABLE (entry)), shown))
    return FALSE;
  gtk_editable_set_text (GTK_EDITABLE (entry), shown);
  gtk_editable_set_position (GTK_EDITABLE (entry), -1);
  return TRUE;
}

void
piena_in_place_entry_finish (GtkWidget *entry)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (entry))));

  if (drop_typing (entry, NULL, NULL) && !g_str_equal (text, PIENA_IN_PLACE_ENTRY (entry)->shown)
      && gtk_widget_get_mapped (entry))
    g_signal_emit_by_name (entry, "entered", text);
}

void
piena_in_place_entry_show (GtkWidget *entry, const char *text)
{
  PienaInPlaceEntry *self = PIENA_IN_PLACE_ENTRY (entry);

  if (g_str_equal (self->shown, text ?: ""))
    return;
  g_free (self->shown);
  self->shown = g_strdup (text ?: "");
  drop_typing (entry, NULL, NULL);
}

static void
piena_in_place_entry_finalize (GObject *object)
{
  g_free (PIENA_IN_PLACE_ENTRY (object)->shown);
  G_OBJECT_CLASS (piena_in_place_entry_parent_class)->finalize (object);
}

static void
piena_in_place_entry_class_init (PienaInPlaceEntryClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_in_place_entry_finalize;
  g_signal_new ("entered", PIENA_TYPE_IN_PLACE_ENTRY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_STRING);
}

static void
piena_in_place_entry_init (PienaInPlaceEntry *self)
{
  GtkEventController *focus = gtk_event_controller_focus_new ();

  self->shown = g_strdup ("");
  gtk_widget_add_css_class (GTK_WIDGET (self), "in-place");
  g_signal_connect (self, "activate", G_CALLBACK (piena_in_place_entry_finish), NULL);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (piena_in_place_entry_finish), self);
  gtk_widget_add_controller (GTK_WIDGET (self), focus);
  piena_shortcuts_add (piena_shortcuts_new (GTK_WIDGET (self), GTK_PHASE_CAPTURE), "Escape",
                       gtk_callback_action_new (drop_typing, NULL, NULL), NULL);
}

GtkWidget *
piena_in_place_entry_new (const char *placeholder, GCallback entered, gpointer data)
{
  GtkWidget *entry = g_object_new (PIENA_TYPE_IN_PLACE_ENTRY, "placeholder-text", placeholder, "width-chars",
                                   4, "max-width-chars", 8, "hexpand", TRUE, "enable-undo", FALSE,
                                   "truncate-multiline", TRUE, NULL);

  g_signal_connect_swapped (entry, "entered", entered, data);
  return entry;
}
