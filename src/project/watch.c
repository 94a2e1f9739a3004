#include "project/watch.h"

#include "base/address.h"
#include "base/links.h"

#define QUIET_TIME 200                        /* milliseconds */
#define LONGEST_WAIT (2 * G_TIME_SPAN_SECOND) /* for a folder that is never quiet */

struct _PienaWatch
{
  gboolean (*filter) (GFile *file);
  PienaWatchFunc func;
  gpointer data;
  GHashTable *monitors; /* by GFile; NULL for one that cannot be monitored */
  GHashTable *changed;
  guint timer;
  gint64 first_time; /* of the changes that wait */
};

static gboolean
on_quiet (gpointer data)
{
  PienaWatch *self = data;
  g_autoptr (GHashTable) changed = self->changed;

  self->timer = 0;
  self->changed = piena_file_set_new ();
  self->func (changed, self->data);
  return G_SOURCE_REMOVE;
}

static void
on_changed (GFileMonitor *monitor, GFile *file, GFile *other, GFileMonitorEvent event, PienaWatch *self)
{
  g_autofree char *name = g_file_get_basename (file);

  if (*name == '.' || (self->filter && !self->filter (file)))
    return;
  g_hash_table_add (self->changed, g_object_ref (file));
  if (!self->timer)
    self->first_time = g_get_monotonic_time ();
  else if (g_get_monotonic_time () - self->first_time > LONGEST_WAIT)
    return;
  g_clear_handle_id (&self->timer, g_source_remove);
  self->timer = g_timeout_add (QUIET_TIME, on_quiet, self);
}

static void
stop_monitor (gpointer monitor)
{
  if (!monitor)
    return;
  g_signal_handlers_disconnect_matched (monitor, G_SIGNAL_MATCH_FUNC, 0, 0, NULL, on_changed, NULL);
  g_file_monitor_cancel (monitor);
  g_object_unref (monitor);
}

PienaWatch *
piena_watch_new (gboolean (*filter) (GFile *file), PienaWatchFunc func, gpointer data)
{
  PienaWatch *self = g_new (PienaWatch, 1);

  *self = (PienaWatch){ filter, func, data, .changed = piena_file_set_new () };
  self->monitors =
      g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, g_object_unref, stop_monitor);
  return self;
}

void
piena_watch_free (PienaWatch *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  g_hash_table_unref (self->monitors);
  g_hash_table_unref (self->changed);
  g_free (self);
}

static gboolean
is_unwanted (gpointer folder, gpointer monitor, gpointer folders)
{
  return !g_hash_table_contains (folders, folder);
}

void
piena_watch_set_folders (PienaWatch *self, GHashTable *folders)
{
  GHashTableIter iter;
  gpointer folder;

  g_hash_table_foreach_remove (self->monitors, is_unwanted, folders);
  for (g_hash_table_iter_init (&iter, folders); g_hash_table_iter_next (&iter, &folder, NULL);)
    if (!g_hash_table_contains (self->monitors, folder))
      {
        GFileMonitor *monitor = g_file_monitor_directory (folder, G_FILE_MONITOR_NONE, NULL, NULL);

        g_hash_table_insert (self->monitors, g_object_ref (folder), monitor);
        if (monitor)
          g_signal_connect (monitor, "changed", G_CALLBACK (on_changed), self);
      }
}

GHashTable *
piena_file_set_new (void)
{
  return g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, g_object_unref, NULL);
}

void
piena_file_set_add_folder_of (GHashTable *set, GFile *file)
{
  if (!file || PIENA_IS_ADDRESS (file) || !g_file_has_parent (file, NULL))
    return;

  GFile *real_folder = piena_file_dup_folder (file);

  g_hash_table_add (set, g_file_get_parent (file));
  if (real_folder)
    g_hash_table_add (set, real_folder);
}

gboolean
piena_file_set_covers (GHashTable *set, GFile *file)
{
  for (GFile *next = PIENA_IS_ADDRESS (file) ? NULL : g_object_ref (file); next;)
    {
      g_autoptr (GFile) place = next;

      if (g_hash_table_contains (set, place))
        return TRUE;
      next = g_file_get_parent (place);
    }
  return FALSE;
}
