#include "ui/start/recent.h"

#include "ui/thumbnails/thumbnails.h"

#include <glib/gi18n.h>
#include <string.h>

#define APPLICATION "Piena"
#define GROUP "Piena maps" /* marks our own entries, as the file chooser makes some under our name */
#define PROJECT_GROUP "Piena projects"
#define MENU_LENGTH 10

static void
add (GFile *file, char *group)
{
  g_autofree char *uri = g_file_get_uri (file);
  g_autofree char *type = g_content_type_guess (uri, NULL, 0, NULL);
  GtkRecentData data = {
    .mime_type = type, .app_name = APPLICATION, .app_exec = "piena %u", .groups = (char *[]){ group, NULL }
  };

  gtk_recent_manager_add_full (gtk_recent_manager_get_default (), uri, &data);
}

void
piena_recent_add (PienaPage *page)
{
  GFile *file = piena_document_get_file (piena_page_get_document (page));

  if (!file)
    return;
  piena_thumbnail_cache_store (page);
  piena_thumbnails_renew (file);
  add (file, GROUP);
}

void
piena_recent_add_project (PienaProject *project)
{
  add (piena_project_get_file (project), PROJECT_GROUP);
}

/* Entries of version 0.1.0 have no group, but a thumbnail. */
static gboolean
was_opened (GtkRecentInfo *info, PienaRecentKind kind)
{
  if (kind == PIENA_RECENT_PROJECTS)
    return gtk_recent_info_has_group (info, PROJECT_GROUP);

  g_autofree char *thumbnail = piena_thumbnail_cache_dup_path (gtk_recent_info_get_uri (info));

  return gtk_recent_info_has_group (info, GROUP) || g_file_test (thumbnail, G_FILE_TEST_EXISTS);
}

/* The chooser adds its entry only once it has looked at the file, which may be after the refusal. */
static void
remove_when_listed (GtkRecentManager *manager, const char *uri)
{
  g_autoptr (GtkRecentInfo) info = gtk_recent_manager_lookup_item (manager, uri, NULL);

  if (!info)
    return;

  g_auto (GStrv) users = gtk_recent_info_get_applications (info, NULL);
  g_signal_handlers_disconnect_by_func (manager, remove_when_listed, (gpointer) uri);
  if (g_strv_length (users) == 1 && gtk_recent_info_has_application (info, APPLICATION)
      && !was_opened (info, PIENA_RECENT_MAPS) && !was_opened (info, PIENA_RECENT_PROJECTS))
    gtk_recent_manager_remove_item (manager, uri, NULL);
}

void
piena_recent_keep_out (GFile *file)
{
  g_autofree char *uri = g_file_get_uri (file);
  gpointer interned = (gpointer) g_intern_string (uri);

  g_signal_connect (gtk_recent_manager_get_default (), "changed", G_CALLBACK (remove_when_listed), interned);
  remove_when_listed (gtk_recent_manager_get_default (), interned);
}

static int
compare_newest (gconstpointer a, gconstpointer b)
{
  return g_date_time_compare (gtk_recent_info_get_modified ((GtkRecentInfo *) b),
                              gtk_recent_info_get_modified ((GtkRecentInfo *) a));
}

GPtrArray *
piena_recent_list (PienaRecentKind kind, guint most)
{
  GList *all = g_list_sort (gtk_recent_manager_get_items (gtk_recent_manager_get_default ()), compare_newest);
  GPtrArray *found = g_ptr_array_new_with_free_func ((GDestroyNotify) gtk_recent_info_unref);

  for (const GList *item = all; item && found->len < most; item = item->next)
    {
      GtkRecentInfo *info = item->data;

      if (gtk_recent_info_has_application (info, APPLICATION) && was_opened (info, kind)
          && (!gtk_recent_info_is_local (info) || gtk_recent_info_exists (info)))
        g_ptr_array_add (found, gtk_recent_info_ref (info));
    }
  g_list_free_full (all, (GDestroyNotify) gtk_recent_info_unref);
  return found;
}

char *
piena_recent_dup_name (GtkRecentInfo *info, PienaRecentKind kind)
{
  const char *name = gtk_recent_info_get_display_name (info), *dot = strrchr (name, '.');

  return kind == PIENA_RECENT_PROJECTS && dot && dot != name ? g_strndup (name, dot - name) : g_strdup (name);
}

static void
fill_menu (GMenu *menu, PienaRecentKind kind)
{
  g_autoptr (GPtrArray) found = piena_recent_list (kind, MENU_LENGTH);

  g_menu_remove_all (menu);
  for (guint i = 0; i < found->len; i++)
    {
      g_autofree char *name = piena_recent_dup_name (found->pdata[i], kind);
      g_autoptr (GString) label = g_string_new (name);

      g_string_replace (label, "_", "__", 0);

      g_autoptr (GMenuItem) item = g_menu_item_new (label->str, NULL);
      g_menu_item_set_action_and_target (item, "win.open-file", "s",
                                         gtk_recent_info_get_uri (found->pdata[i]));
      g_menu_append_item (menu, item);
    }
  /* An action that does not exist shows the item greyed out. */
  if (found->len == 0)
    g_menu_append (menu, kind == PIENA_RECENT_MAPS ? _ ("No Recent Maps") : _ ("No Recent Projects"),
                   "win.none");
}

static void
fill_maps (GMenu *menu)
{
  fill_menu (menu, PIENA_RECENT_MAPS);
}

static void
fill_projects (GMenu *menu)
{
  fill_menu (menu, PIENA_RECENT_PROJECTS);
}

GMenuModel *
piena_recent_make_menu (PienaRecentKind kind)
{
  GMenu *menu = g_menu_new ();

  g_signal_connect_object (gtk_recent_manager_get_default (), "changed",
                           kind == PIENA_RECENT_MAPS ? G_CALLBACK (fill_maps) : G_CALLBACK (fill_projects),
                           menu, G_CONNECT_SWAPPED);
  fill_menu (menu, kind);
  return G_MENU_MODEL (menu);
}
