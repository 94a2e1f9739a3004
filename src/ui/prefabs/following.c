#include "ui/prefabs/following.h"

#include "base/address.h"
#include "base/links.h"
#include "formats/prefabs.h"
#include "ui/shell/edits.h"
#include "ui/thumbnails/thumbnails.h"

/* Programs replace a file in several steps, so it is looked at when they have been quiet for this long. */
#define QUIET_TIME 100 /* milliseconds */

#define PIENA_TYPE_PREFAB_FOLLOWING (piena_prefab_following_get_type ())
G_DECLARE_FINAL_TYPE (PienaPrefabFollowing, piena_prefab_following, PIENA, PREFAB_FOLLOWING, GObject)

struct _PienaPrefabFollowing
{
  GObject parent_instance;
  PienaWindow *window;  /* a weak pointer */
  PienaLoader loader;   /* it has only `prefabs` */
  GHashTable *monitors; /* GFileMonitor or NULL, by GFile */
  guint timer;
};

G_DEFINE_FINAL_TYPE (PienaPrefabFollowing, piena_prefab_following, G_TYPE_OBJECT)

static void
piena_prefab_following_finalize (GObject *object)
{
  PienaPrefabFollowing *self = PIENA_PREFAB_FOLLOWING (object);

  g_clear_handle_id (&self->timer, g_source_remove);
  g_clear_weak_pointer (&self->window);
  g_hash_table_unref (self->monitors);
  piena_prefab_cache_free (self->loader.prefabs);
  G_OBJECT_CLASS (piena_prefab_following_parent_class)->finalize (object);
}

static void
piena_prefab_following_class_init (PienaPrefabFollowingClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_prefab_following_finalize;
}

static void
stop_monitor (gpointer monitor)
{
  if (!monitor)
    return;
  g_file_monitor_cancel (monitor);
  g_object_unref (monitor);
}

static void
piena_prefab_following_init (PienaPrefabFollowing *self)
{
  self->loader.prefabs = piena_prefab_cache_new ();
  self->monitors =
      g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, g_object_unref, stop_monitor);
}

static void look_soon (PienaPrefabFollowing *self);

static void
watch (PienaPrefabFollowing *self, GFile *file)
{
  if (g_hash_table_contains (self->monitors, file))
    return;

  GFileMonitor *monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);
  g_hash_table_insert (self->monitors, g_object_ref (file), monitor);
  if (monitor)
    g_signal_connect_object (monitor, "changed", G_CALLBACK (look_soon), self, G_CONNECT_SWAPPED);
}

static PienaIo
make_io (PienaPrefabFollowing *self, PienaPage *page)
{
  return (PienaIo){ .file = piena_document_get_file (piena_page_get_document (page)),
                    .loader = &self->loader };
}

static void
follow (PienaPage *page, gpointer data)
{
  piena_history_follow (piena_page_get_history (page));
}

static void
look_at_page (PienaPrefabFollowing *self, PienaPage *page)
{
  PienaIo io = make_io (self, page);
  gboolean changed = piena_load_prefabs (piena_page_get_map (page), &io);
  g_autoptr (GPtrArray) files = piena_map_list_prefab_files (piena_page_get_map (page));

  for (guint i = 0; i < files->len; i++)
    if (!PIENA_IS_ADDRESS (files->pdata[i]) && !g_hash_table_contains (self->monitors, files->pdata[i]))
      {
        g_autoptr (GFile) target = piena_file_follow_links (files->pdata[i]);

        watch (self, files->pdata[i]);
        watch (self, target);
      }
  if (!changed)
    return;
  piena_thumbnails_renew (NULL);
  piena_page_edit_when_free (page, follow, NULL, NULL);
}

static gboolean
look (gpointer data)
{
  PienaPrefabFollowing *self = data;

  self->timer = 0;
  for (guint i = 0; self->window && i < piena_window_count_pages (self->window); i++)
    look_at_page (self, piena_window_get_nth_page (self->window, i));
  return G_SOURCE_REMOVE;
}

static void
look_soon (PienaPrefabFollowing *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  self->timer = g_timeout_add (QUIET_TIME, look, self);
}

/* Any step may bring an instance of a prefab that the map has not had. */
static void
add_page (PienaPrefabFollowing *self, PienaPage *page)
{
  g_signal_connect_object (piena_page_get_history (page), "changed", G_CALLBACK (look_soon), self,
                           G_CONNECT_SWAPPED);
  look_soon (self);
}

static void
stop (PienaPrefabFollowing *self)
{
  g_clear_weak_pointer (&self->window);
}

PienaPrefab *
piena_page_load_prefab (PienaPage *page, GFile *file)
{
  PienaPrefabFollowing *self =
      piena_window_get_feature (piena_page_get_window (page), PIENA_TYPE_PREFAB_FOLLOWING);
  PienaIo io = make_io (self, page);

  return piena_load_prefab (file, &io);
}

void
piena_prefab_following_attach (PienaWindow *window)
{
  PienaPrefabFollowing *self = g_object_new (PIENA_TYPE_PREFAB_FOLLOWING, NULL);

  g_set_weak_pointer (&self->window, window);
  piena_window_add_feature (window, self);
  g_signal_connect_object (window, "page-added", G_CALLBACK (add_page), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (window, "unrealize", G_CALLBACK (stop), self, G_CONNECT_SWAPPED);
  piena_window_follow (window, "page-changed document-changed notify::is-active", G_CALLBACK (look_soon),
                       self);
}
