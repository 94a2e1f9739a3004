#include "ui/safety/safety.h"

#include "ui/files/files.h"
#include "ui/safety/recovery.h"

#include <glib/gi18n.h>

#define OUTSIDE_NOTICE "outside"
#define DRAFT_NOTICE "draft"

#define PIENA_TYPE_SAFETY (piena_safety_get_type ())
G_DECLARE_FINAL_TYPE (PienaSafety, piena_safety, PIENA, SAFETY, GObject)

struct _PienaSafety
{
  GObject parent_instance;
  guint logout_cookie; /* 0 unless we hold up logging out */
};

G_DEFINE_FINAL_TYPE (PienaSafety, piena_safety, G_TYPE_OBJECT)

static void
piena_safety_class_init (PienaSafetyClass *klass)
{
}

static void
piena_safety_init (PienaSafety *self)
{
}

static void
offer_reload (PienaPage *page)
{
  piena_page_show_notice (
      page, OUTSIDE_NOTICE,
      piena_document_is_modified (piena_page_get_document (page))
          ? _ ("The file was changed outside Piena, and this map has unsaved changes. Reload it, "
               "or go on: saving asks before it overwrites the file.")
          : _ ("The file was changed outside Piena. This is the map as it was before."),
      _ ("Rel_oad"), "win.revert");
}

static void
reloaded (PienaWindow *window, PienaPage *page, gpointer data)
{
  g_autoptr (PienaPage) asked = data;

  if (page)
    {
      g_autofree char *text = g_strdup_printf (_ ("“%s” was changed outside Piena, and has been reloaded."),
                                               piena_document_get_title (piena_page_get_document (page)));
      piena_window_say (window, text);
    }
  else if (piena_page_is_open (asked))
    offer_reload (asked);
}

static void
changed_outside (PienaDocument *document, PienaOutside what, const char *detail, PienaPage *page)
{
  PienaWindow *window = piena_page_get_window (page);

  piena_page_withdraw_notice (page, OUTSIDE_NOTICE);
  if (what == PIENA_OUTSIDE_MAP && window && !piena_document_is_modified (document))
    piena_files_reload (window, page, reloaded, g_object_ref (page));
  else if (what == PIENA_OUTSIDE_MAP)
    offer_reload (page);
  else if (what == PIENA_OUTSIDE_REMOVED)
    piena_page_show_notice (page, OUTSIDE_NOTICE,
                            _ ("The file was moved or deleted. Save the map to keep it."), _ ("Save _As…"),
                            "win.save-as");
  else if (what == PIENA_OUTSIDE_PALETTE)
    piena_page_show_notice (page, OUTSIDE_NOTICE, detail, NULL, NULL);
}

static void
drafted (PienaDocument *document, const GError *error, PienaPage *page)
{
  if (!error)
    {
      piena_page_withdraw_notice (page, DRAFT_NOTICE);
      return;
    }

  g_autofree char *text = g_strdup_printf (
      _ ("No draft can be kept, so a crash would lose your unsaved changes. %s"), error->message);
  piena_page_show_notice (page, DRAFT_NOTICE, text, _ ("_Save"), "win.save");
}

static void
update_inhibitor (PienaWindow *window)
{
  GtkApplication *application = gtk_window_get_application (GTK_WINDOW (window));
  PienaSafety *self = piena_window_get_feature (window, PIENA_TYPE_SAFETY);
  gboolean unsaved = FALSE;

  if (!application)
    return;
  for (guint i = 0; i < piena_window_count_pages (window); i++)
    unsaved = unsaved
              || piena_document_is_modified (piena_page_get_document (piena_window_get_nth_page (window, i)));

  if (unsaved && !self->logout_cookie)
    self->logout_cookie = gtk_application_inhibit (
        application, GTK_WINDOW (window), GTK_APPLICATION_INHIBIT_LOGOUT, _ ("A map has unsaved changes"));
  else if (!unsaved && self->logout_cookie)
    {
      gtk_application_uninhibit (application, self->logout_cookie);
      self->logout_cookie = 0;
    }
}

static void
page_added (PienaWindow *window, PienaPage *page)
{
  PienaDocument *document = piena_page_get_document (page);

  g_signal_connect_object (document, "changed-outside", G_CALLBACK (changed_outside), page, 0);
  g_signal_connect_object (document, "drafted", G_CALLBACK (drafted), page, 0);
  g_signal_connect_object (document, "notify::modified", G_CALLBACK (update_inhibitor), window,
                           G_CONNECT_SWAPPED);
  piena_document_guard (document);
  update_inhibitor (window);
}

/* Coming back from another program is when a file has most likely changed. */
static void
look_outside (PienaWindow *window)
{
  if (piena_window_get_page (window) && gtk_window_is_active (GTK_WINDOW (window)))
    piena_document_look_outside (piena_page_get_document (piena_window_get_page (window)));
}

static void
first_shown (PienaWindow *window)
{
  g_signal_handlers_disconnect_by_func (window, first_shown, NULL);
  piena_recovery_offer (window);
}

void
piena_safety_attach (PienaWindow *window)
{
  piena_window_add_feature (window, g_object_new (PIENA_TYPE_SAFETY, NULL));
  g_signal_connect (window, "page-added", G_CALLBACK (page_added), NULL);
  g_signal_connect (window, "page-removed", G_CALLBACK (update_inhibitor), NULL);
  g_signal_connect (window, "page-changed", G_CALLBACK (look_outside), NULL);
  g_signal_connect (window, "notify::is-active", G_CALLBACK (look_outside), NULL);
  g_signal_connect_after (window, "show", G_CALLBACK (first_shown), NULL);
}
