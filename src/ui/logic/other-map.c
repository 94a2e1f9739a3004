#include "ui/logic/other-map.h"

#include "base/links.h"
#include "project/project.h"
#include "ui/files/files.h"
#include "ui/shell/jobs.h"

#include <glib/gi18n.h>

/* A page has this feature for as long as its canvas shows another map. */
#define PIENA_TYPE_OTHER_MAP_VIEW (piena_other_map_view_get_type ())
G_DECLARE_FINAL_TYPE (PienaOtherMapView, piena_other_map_view, PIENA, OTHER_MAP_VIEW, GObject)

struct _PienaOtherMapView
{
  GObject parent_instance;
  PienaScene *scene; /* both NULL unless its passability is shown */
  PienaWalkGrid *walk;
};

G_DEFINE_FINAL_TYPE (PienaOtherMapView, piena_other_map_view, G_TYPE_OBJECT)

static void
piena_other_map_view_finalize (GObject *object)
{
  g_clear_object (&PIENA_OTHER_MAP_VIEW (object)->walk);
  g_clear_object (&PIENA_OTHER_MAP_VIEW (object)->scene);
  G_OBJECT_CLASS (piena_other_map_view_parent_class)->finalize (object);
}

static void
piena_other_map_view_class_init (PienaOtherMapViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_other_map_view_finalize;
}

static void
piena_other_map_view_init (PienaOtherMapView *self)
{
}

typedef struct
{
  GFile *file;
  PienaLoader *loader;
  PienaArt *art;
  PienaMap *map;
  PienaOtherMapFunc func;
  gpointer data;
} Load;

static gboolean
read_map (gpointer data, PienaProgress *progress, GError **error)
{
  Load *load = data;

  piena_progress_set_stage (progress, 0, 0.5);
  load->map =
      piena_loader_load_map (load->loader, &(PienaIo){ .file = load->file, .progress = progress }, error);
  piena_progress_set_stage (progress, 0.5, 1);
  return load->map && piena_art_preload (load->art, load->map, progress, error);
}

static void
map_read (PienaWindow *window, gpointer data, const GError *error)
{
  Load *load = data;

  load->func (error ? NULL : load->map, error, load->data);
  g_clear_object (&load->map);
  g_object_unref (load->art);
  piena_loader_unref (load->loader);
  g_object_unref (load->file);
  g_free (load);
}

void
piena_other_map_load (PienaWindow *window, GFile *file, PienaArt *art, PienaOtherMapFunc func, gpointer data)
{
  PienaDocument *open = piena_projects_find_document (file);

  if (open)
    {
      g_autoptr (PienaMap) map = piena_history_copy_map (piena_document_get_history (open));

      func (map, NULL, data);
      return;
    }

  g_autofree char *name = piena_file_dup_name (file);
  g_autofree char *label = g_strdup_printf (_ ("Opening “%s”…"), name);
  Load load = { g_object_ref (file), piena_projects_new_loader (NULL), g_object_ref (art), NULL, func, data };
  piena_job_run (window, label, read_map, map_read, g_memdup2 (&load, sizeof load));
}

gboolean
piena_other_map_is_own (PienaPage *page, GFile *file)
{
  GFile *own = piena_document_get_file (piena_page_get_document (page));

  return !file || (own && piena_file_is_same (own, file));
}

void
piena_other_map_set_shown (PienaPage *page, gboolean shown)
{
  piena_page_remove_feature (page, PIENA_TYPE_OTHER_MAP_VIEW);
  if (shown)
    piena_page_add_feature (page, g_object_new (PIENA_TYPE_OTHER_MAP_VIEW, NULL));
}

gboolean
piena_other_map_is_shown (PienaPage *page)
{
  return piena_page_get_feature (page, PIENA_TYPE_OTHER_MAP_VIEW) != NULL;
}

void
piena_other_map_show_passability (PienaPage *page, PienaScene *scene)
{
  piena_other_map_set_shown (page, TRUE);

  PienaOtherMapView *view = piena_page_get_feature (page, PIENA_TYPE_OTHER_MAP_VIEW);
  view->scene = g_object_ref (scene);
  view->walk = piena_walk_grid_new (piena_scene_get_map (scene));
}

PienaWalkGrid *
piena_other_map_get_walk (PienaPage *page, PienaScene **scene)
{
  PienaOtherMapView *view = piena_page_get_feature (page, PIENA_TYPE_OTHER_MAP_VIEW);

  if (view && view->walk && scene)
    *scene = view->scene;
  return view ? view->walk : NULL;
}
