#include "ui/art/warnings.h"

#include "ui/widgets/dialog.h"

#include <glib/gi18n.h>

void
piena_page_show_warnings (PienaPage *page, const char *id, const GPtrArray *warnings)
{
  if (warnings->len <= 1)
    {
      if (warnings->len)
        piena_page_show_notice (page, id, warnings->pdata[0], NULL, NULL);
      else
        piena_page_withdraw_notice (page, id);
      return;
    }

  guint more = warnings->len - 1;
  g_autofree char *count =
      g_strdup_printf (ngettext ("There is %u more problem.", "There are %u more problems.", more), more);
  g_autofree char *text = g_strjoin ("\n", warnings->pdata[0], count, NULL);
  g_autoptr (GVariant) all =
      g_variant_ref_sink (g_variant_new_strv ((const char *const *) warnings->pdata, warnings->len));
  g_autofree char *action = g_action_print_detailed_name ("win.list-warnings", all);

  piena_page_show_notice (page, id, text, _ ("List All"), action);
}

static void
set_up_row (GtkListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                    "selectable", TRUE, "margin-top", 4, "margin-bottom", 4, NULL);

  gtk_list_item_set_child (item, label);
  gtk_list_item_set_activatable (item, FALSE);
}

static void
bind_row (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_label_set_text (GTK_LABEL (gtk_list_item_get_child (item)),
                      gtk_string_object_get_string (gtk_list_item_get_item (item)));
}

static void
list_warnings (GSimpleAction *action, GVariant *warnings, gpointer window)
{
  g_autofree const char **lines = g_variant_get_strv (warnings, NULL);
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  g_signal_connect (factory, "setup", G_CALLBACK (set_up_row), NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_row), NULL);

  GtkNoSelection *rows = gtk_no_selection_new (G_LIST_MODEL (gtk_string_list_new (lines)));
  GtkWidget *scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child",
                                      gtk_list_view_new (GTK_SELECTION_MODEL (rows), factory),
                                      "hscrollbar-policy", GTK_POLICY_NEVER, "has-frame", TRUE, NULL);
  PienaDialog *dialog = piena_dialog_new (_ ("Problems"), NULL, scroller);

  gtk_window_set_default_size (GTK_WINDOW (dialog), 560, 360);
  piena_dialog_present (dialog, window);
}

void
piena_warnings_attach (PienaWindow *window)
{
  static const GActionEntry action = { .name = "list-warnings",
                                       .activate = list_warnings,
                                       .parameter_type = "as" };

  g_action_map_add_action_entries (G_ACTION_MAP (window), &action, 1, window);
}
