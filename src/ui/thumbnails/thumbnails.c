#include "ui/thumbnails/thumbnails.h"

#include "base/parallel.h"
#include "project/loader.h"

#define SMALL_WIDTH 96
#define SMALL_HEIGHT 54
#define MAX_LARGE 100 /* before those that were not drawn lately are dropped */
#define LATELY (10 * G_USEC_PER_SEC)
#define MAPS_AN_ART 64 /* the maps of a project share most pictures, but not all */

typedef struct
{
  GFile *file;
  cairo_surface_t *small, *large; /* NULL until they are there */
  gboolean checked;               /* since the map was last said to have changed */
  gboolean failed;
  gint64 large_drawn; /* the time when the large one was last asked for */
  GList *waiting;     /* its link in the queue, or NULL */
} Thumbnail;

struct _PienaThumbnails
{
  GObject parent_instance;
  GHashTable *all; /* from a GFile to its Thumbnail */
  GQueue queue;
  guint n_fresh; /* at the head of the queue: asked for since the worker last began */
  Thumbnail *working;
  PienaArt *art; /* NULL while there is no work */
  guint art_uses, n_large;
};

G_DEFINE_FINAL_TYPE (PienaThumbnails, piena_thumbnails, G_TYPE_OBJECT)

typedef struct
{
  GFile *file;
  PienaArt *art;
  PienaLoader *loader;
  cairo_surface_t *small, *large;
  gboolean painted; /* the map has pictures of its own, which may be huge */
} Work;

static void
piena_thumbnails_class_init (PienaThumbnailsClass *klass)
{
  g_signal_new ("changed", PIENA_TYPE_THUMBNAILS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_FILE);
}

static void
piena_thumbnails_init (PienaThumbnails *self)
{
  self->all = g_hash_table_new (g_file_hash, (GEqualFunc) g_file_equal);
}

PienaThumbnails *
piena_thumbnails_get (void)
{
  static PienaThumbnails *self;

  return self = self ?: g_object_new (PIENA_TYPE_THUMBNAILS, NULL);
}

static void
paint (cairo_t *cr, cairo_surface_t *surface, const graphene_rect_t *box, cairo_filter_t filter)
{
  cairo_save (cr);
  cairo_translate (cr, box->origin.x, box->origin.y);
  cairo_scale (cr, (double) box->size.width / cairo_image_surface_get_width (surface),
               (double) box->size.height / cairo_image_surface_get_height (surface));
  cairo_set_source_surface (cr, surface, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (cr), filter);
  cairo_paint (cr);
  cairo_restore (cr);
}

static gboolean
make_pictures (gpointer data, GError **error)
{
  Work *work = data;

  if (!(work->large = piena_thumbnail_cache_read (work->file)))
    {
      g_autoptr (PienaMap) map =
          piena_loader_read_map (work->loader, &(PienaIo){ .file = work->file }, NULL, error);

      if (!map)
        return FALSE;

      g_autoptr (GPtrArray) layers = piena_map_list_layers (map);
      for (guint i = 0; i < layers->len; i++)
        work->painted |= piena_layer_get_info (layers->pdata[i])->image != NULL;
      work->large = piena_thumbnail_cache_draw (work->file, map, work->art);
    }
  work->small = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, SMALL_WIDTH, SMALL_HEIGHT);

  cairo_t *cr = cairo_create (work->small);
  paint (cr, work->large, &GRAPHENE_RECT_INIT (0, 0, SMALL_WIDTH, SMALL_HEIGHT), CAIRO_FILTER_GOOD);
  cairo_destroy (cr);
  return TRUE;
}

static void
work_free (gpointer data)
{
  Work *work = data;

  g_object_unref (work->file);
  g_object_unref (work->art);
  piena_loader_unref (work->loader);
  cairo_surface_destroy (work->small);
  cairo_surface_destroy (work->large);
  g_free (work);
}

static void
drop_old_large (gpointer file, gpointer value, gpointer data)
{
  Thumbnail *thumbnail = value;

  if (thumbnail->large && g_get_monotonic_time () - thumbnail->large_drawn > LATELY)
    {
      g_clear_pointer (&thumbnail->large, cairo_surface_destroy);
      piena_thumbnails_get ()->n_large--;
    }
}

static void work_on (PienaThumbnails *self);

static void
made (GObject *source, GAsyncResult *result, gpointer data)
{
  PienaThumbnails *self = PIENA_THUMBNAILS (source);
  Work *work = g_task_get_task_data (G_TASK (result));
  Thumbnail *thumbnail = g_steal_pointer (&self->working);

  thumbnail->failed = !g_task_propagate_boolean (G_TASK (result), NULL);
  self->n_large -= thumbnail->large != NULL;
  g_clear_pointer (&thumbnail->large, cairo_surface_destroy);
  if (self->n_large > MAX_LARGE)
    g_hash_table_foreach (self->all, drop_old_large, NULL);
  PIENA_SWAP (thumbnail->small, work->small);
  if (thumbnail->large_drawn)
    PIENA_SWAP (thumbnail->large, work->large);
  self->n_large += thumbnail->large != NULL;
  if (work->painted || ++self->art_uses % MAPS_AN_ART == 0 || self->queue.length == 0)
    g_clear_object (&self->art);
  g_signal_emit_by_name (self, "changed", thumbnail->file);
  work_on (self);
}

static void
work_on (PienaThumbnails *self)
{
  if (self->working || !(self->working = g_queue_pop_head (&self->queue)))
    return;

  g_autoptr (GTask) task = g_task_new (self, NULL, made, NULL);
  Work *work = g_new0 (Work, 1);

  self->n_fresh = 0;
  self->working->waiting = NULL;
  self->working->checked = TRUE;
  self->art = self->art ?: piena_art_new ();
  work->file = g_object_ref (self->working->file);
  work->art = g_object_ref (self->art);
  work->loader = piena_projects_new_loader (NULL);
  g_task_set_task_data (task, work, work_free);
  piena_task_run (task, make_pictures);
}

static void
ask_for (PienaThumbnails *self, Thumbnail *thumbnail)
{
  if (thumbnail->waiting)
    g_queue_delete_link (&self->queue, thumbnail->waiting);
  thumbnail->waiting = g_list_prepend (NULL, thumbnail);
  g_queue_push_nth_link (&self->queue, (int) self->n_fresh++, thumbnail->waiting);
  work_on (self);
}

void
piena_thumbnails_draw (cairo_t *cr, GFile *file, const graphene_rect_t *box, int scale)
{
  PienaThumbnails *self = piena_thumbnails_get ();
  Thumbnail *thumbnail = g_hash_table_lookup (self->all, file);
  gboolean large = box->size.width * (float) scale > SMALL_WIDTH * 1.25f;

  if (!thumbnail)
    {
      thumbnail = g_new0 (Thumbnail, 1);
      thumbnail->file = g_object_ref (file);
      g_hash_table_insert (self->all, thumbnail->file, thumbnail);
    }
  if (large)
    thumbnail->large_drawn = g_get_monotonic_time ();
  if (thumbnail != self->working
      && (!thumbnail->checked || (large && !thumbnail->large && !thumbnail->failed)))
    ask_for (self, thumbnail);
  if (thumbnail->small)
    paint (cr, large && thumbnail->large ? thumbnail->large : thumbnail->small, box, CAIRO_FILTER_BILINEAR);
}

static void
uncheck (gpointer file, gpointer thumbnail, gpointer data)
{
  ((Thumbnail *) thumbnail)->checked = FALSE;
}

void
piena_thumbnails_renew (GFile *file)
{
  PienaThumbnails *self = piena_thumbnails_get ();

  if (!file)
    g_hash_table_foreach (self->all, uncheck, NULL);
  else if (g_hash_table_contains (self->all, file))
    uncheck (file, g_hash_table_lookup (self->all, file), NULL);
  else
    return;
  g_clear_object (&self->art);
  g_signal_emit_by_name (self, "changed", file);
}

struct _PienaMapPicture
{
  GtkDrawingArea parent_instance;
  GFile *file;
};

G_DEFINE_FINAL_TYPE (PienaMapPicture, piena_map_picture, GTK_TYPE_DRAWING_AREA)

static void
draw_picture (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  if (PIENA_MAP_PICTURE (area)->file)
    piena_thumbnails_draw (cr, PIENA_MAP_PICTURE (area)->file, &GRAPHENE_RECT_INIT (0, 0, width, height),
                           gtk_widget_get_scale_factor (GTK_WIDGET (area)));
}

static void
thumbnail_changed (PienaMapPicture *self, GFile *file)
{
  if (self->file && (!file || g_file_equal (file, self->file)))
    gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
piena_map_picture_finalize (GObject *object)
{
  g_clear_object (&PIENA_MAP_PICTURE (object)->file);
  G_OBJECT_CLASS (piena_map_picture_parent_class)->finalize (object);
}

static void
piena_map_picture_class_init (PienaMapPictureClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_map_picture_finalize;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void
piena_map_picture_init (PienaMapPicture *self)
{
  gtk_widget_add_css_class (GTK_WIDGET (self), "thumbnail");
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self), draw_picture, NULL, NULL);
  g_signal_connect_object (piena_thumbnails_get (), "changed", G_CALLBACK (thumbnail_changed), self,
                           G_CONNECT_SWAPPED);
}

GtkWidget *
piena_map_picture_new (int width)
{
  return g_object_new (PIENA_TYPE_MAP_PICTURE, "content-width", width, "content-height",
                       width * PIENA_THUMBNAIL_HEIGHT / PIENA_THUMBNAIL_WIDTH, "halign", GTK_ALIGN_CENTER,
                       "valign", GTK_ALIGN_CENTER, NULL);
}

void
piena_map_picture_set_file (PienaMapPicture *self, GFile *file)
{
  if (g_set_object (&self->file, file))
    gtk_widget_queue_draw (GTK_WIDGET (self));
}
