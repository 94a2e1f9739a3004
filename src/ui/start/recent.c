#include "ui/start/recent.h"

#include "render/cache/cache.h"

#include <glib/gi18n.h>

#define APPLICATION "Piena"
#define GROUP "Piena maps" /* marks our own entries, as the file chooser makes some under our name */
#define MENU_LENGTH 10
#define THUMBNAIL_SCALE 2      /* for HiDPI screens */
#define THUMBNAIL_BUDGET 30000 /* microseconds */

static char *
dup_thumbnail_path (const char *uri)
{
  g_autofree char *digest = g_compute_checksum_for_string (G_CHECKSUM_MD5, uri, -1);
  g_autofree char *name = g_strconcat (digest, ".png", NULL);

  return g_build_filename (g_get_user_cache_dir (), "piena", "thumbnails", name, NULL);
}

/* Without a thumbnail the start page shows an icon, so a failure here needs no message. */
static void
save_thumbnail (PienaPage *page, const char *uri)
{
  PienaRect box = piena_canvas_get_extent (piena_page_get_canvas (page));
  PienaView view = { .width = THUMBNAIL_SCALE * PIENA_THUMBNAIL_WIDTH,
                     .height = THUMBNAIL_SCALE * PIENA_THUMBNAIL_HEIGHT };
  g_autoptr (cairo_surface_t) surface =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, view.width, view.height);
  g_autoptr (PienaScene) scene = piena_scene_new (piena_page_get_map (page), piena_page_get_art (page));
  g_autoptr (PienaCache) cache = piena_cache_new (scene, (gsize) 8 << 20);
  g_autofree char *path = dup_thumbnail_path (uri);
  g_autofree char *folder = g_path_get_dirname (path);

  piena_view_fit (&view, box);
  piena_cache_paint (cache, surface, &view, THUMBNAIL_BUDGET);
  g_mkdir_with_parents (folder, 0700);
  cairo_surface_write_to_png (surface, path);
}

void
piena_recent_add (PienaPage *page)
{
  GFile *file = piena_document_get_file (piena_page_get_document (page));

  if (!file)
    return;

  g_autofree char *uri = g_file_get_uri (file);
  g_autofree char *type = g_content_type_guess (uri, NULL, 0, NULL);
  GtkRecentData data = {
    .mime_type = type, .app_name = APPLICATION, .app_exec = "piena %u", .groups = (char *[]){ GROUP, NULL }
  };

  save_thumbnail (page, uri);
  gtk_recent_manager_add_full (gtk_recent_manager_get_default (), uri, &data);
}

/* Entries of version 0.1.0 have no group, but a thumbnail. */
static gboolean
was_opened (GtkRecentInfo *info)
{
  g_autofree char *thumbnail = dup_thumbnail_path (gtk_recent_info_get_uri (info));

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
  if (g_strv_length (users) == 1 && gtk_recent_info_has_application (info, APPLICATION) && !was_opened (info))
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

GdkTexture *
piena_recent_dup_thumbnail (const char *uri)
{
  g_autofree char *path = dup_thumbnail_path (uri);

  return gdk_texture_new_from_filename (path, NULL);
}

static int
compare_newest (gconstpointer a, gconstpointer b)
{
  return g_date_time_compare (gtk_recent_info_get_modified ((GtkRecentInfo *) b),
                              gtk_recent_info_get_modified ((GtkRecentInfo *) a));
}

GPtrArray *
piena_recent_list (guint most)
{
  GList *all = g_list_sort (gtk_recent_manager_get_items (gtk_recent_manager_get_default ()), compare_newest);
  GPtrArray *maps = g_ptr_array_new_with_free_func ((GDestroyNotify) gtk_recent_info_unref);

  for (const GList *item = all; item && maps->len < most; item = item->next)
    {
      GtkRecentInfo *info = item->data;

      if (gtk_recent_info_has_application (info, APPLICATION) && was_opened (info)
          && (!gtk_recent_info_is_local (info) || gtk_recent_info_exists (info)))
        g_ptr_array_add (maps, gtk_recent_info_ref (info));
    }
  g_list_free_full (all, (GDestroyNotify) gtk_recent_info_unref);
  return maps;
}

static void
fill_menu (GMenu *menu)
{
  g_autoptr (GPtrArray) maps = piena_recent_list (MENU_LENGTH);

  g_menu_remove_all (menu);
  for (guint i = 0; i < maps->len; i++)
    {
      g_autoptr (GString) label = g_string_new (gtk_recent_info_get_display_name (maps->pdata[i]));

      g_string_replace (label, "_", "__", 0);

      g_autoptr (GMenuItem) item = g_menu_item_new (label->str, NULL);
      g_menu_item_set_action_and_target (item, "win.open-file", "s",
                                         gtk_recent_info_get_uri (maps->pdata[i]));
      g_menu_append_item (menu, item);
    }
  /* An action that does not exist shows the item greyed out. */
  if (maps->len == 0)
    g_menu_append (menu, _ ("No Recent Maps"), "win.none");
}

GMenuModel *
piena_recent_make_menu (void)
{
  GMenu *menu = g_menu_new ();

  g_signal_connect_object (gtk_recent_manager_get_default (), "changed", G_CALLBACK (fill_menu), menu,
                           G_CONNECT_SWAPPED);
  fill_menu (menu);
  return G_MENU_MODEL (menu);
}
