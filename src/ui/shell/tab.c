#include "ui/shell/tab.h"

#include "ui/widgets/form.h"

#include <glib/gi18n.h>

#define LONGEST_TITLE 28 /* characters */

char *
piena_tab_dup_title (PienaDocument *document)
{
  return g_strconcat (piena_document_is_modified (document) ? "• " : "", piena_document_get_title (document),
                      NULL);
}

static void
update (GtkLabel *label, GParamSpec *pspec, PienaDocument *document)
{
  GFile *file = piena_document_get_file (document);
  g_autofree char *title = piena_tab_dup_title (document);
  g_autofree char *place = file ? g_file_get_parse_name (file) : NULL;
  /* A notebook gives a tab its least width, and a count of characters does not tell a title's width. */
  gboolean is_long = g_utf8_strlen (title, -1) > LONGEST_TITLE;

  gtk_label_set_text (label, title);
  gtk_label_set_ellipsize (label, is_long ? PANGO_ELLIPSIZE_MIDDLE : PANGO_ELLIPSIZE_NONE);
  gtk_label_set_width_chars (label, is_long ? LONGEST_TITLE : -1);
  gtk_widget_set_tooltip_text (GTK_WIDGET (label), place ?: _ ("This map has not been saved yet."));
}

static void
close_page (PienaPage *page)
{
  g_signal_emit_by_name (page, "close-request");
}

GtkWidget *
piena_tab_new (PienaPage *page)
{
  GtkWidget *tab = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);
  GtkWidget *label = gtk_label_new (NULL);
  GtkWidget *close = piena_icon_button_new ("window-close-symbolic", _ ("Close Map"));
  PienaDocument *document = piena_page_get_document (page);

  gtk_widget_set_focus_on_click (close, FALSE);
  gtk_box_append (GTK_BOX (tab), label);
  gtk_box_append (GTK_BOX (tab), close);
  g_signal_connect_swapped (close, "clicked", G_CALLBACK (close_page), page);
  g_signal_connect_object (document, "notify", G_CALLBACK (update), label, G_CONNECT_SWAPPED);
  update (GTK_LABEL (label), NULL, document);
  return tab;
}
