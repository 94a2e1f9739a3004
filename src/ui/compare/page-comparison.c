#include "ui/compare/page-comparison.h"

#include "merge/settle.h"
#include "ui/conflicts/settling.h"
#include "ui/shell/commands.h"
#include "ui/shell/edits.h"
#include "ui/shell/jobs.h"
#include "ui/widgets/prompts.h"

#include <glib/gi18n.h>

struct _PienaPageComparison
{
  GObject parent_instance;
  PienaPage *page; /* which owns it */
  PienaMap *old;
  char *title;
  PienaComparison *result; /* or NULL */
  guint64 state;           /* of the history, when the map was last taken to be compared */
  gboolean is_running;
  guint position;
};

G_DEFINE_FINAL_TYPE (PienaPageComparison, piena_page_comparison, G_TYPE_OBJECT)

static const PienaCanvasMode old_mode = { .hint = N_ (
                                              "This is the old version. Escape goes back to the new one.") };

typedef struct
{
  PienaPage *page;
  PienaPageComparison *self;
  PienaFileVersion old, new;
  GFile *file;
  PienaComparison *result;
} Run;

static void compare_again (PienaPageComparison *self);

static gboolean
compare (gpointer data, PienaProgress *progress, GError **error)
{
  Run *run = data;

  run->result = piena_compare_versions (&run->old, &run->new, &(PienaIo){ .file = run->file }, error);
  return run->result != NULL;
}

static void
take_result (PienaPageComparison *self, PienaWindow *window, Run *run)
{
  PIENA_SWAP (self->result, run->result);
  if (self->position != GTK_INVALID_LIST_POSITION)
    self->position = self->result->differences->len ? MIN (self->position, self->result->differences->len - 1)
                                                    : GTK_INVALID_LIST_POSITION;
  compare_again (self);
  gtk_widget_queue_draw (GTK_WIDGET (piena_page_get_canvas (self->page)));
  g_signal_emit_by_name (self, "changed");
  piena_commands_update (window);
}

static void
compared (PienaWindow *window, gpointer data, const GError *error)
{
  g_autofree Run *run = data;

  run->self->is_running = FALSE;
  if (piena_page_is_open (run->page) && piena_page_comparison_get (run->page) == run->self)
    {
      if (error)
        piena_prompt_error (GTK_WIDGET (run->page), _ ("The versions cannot be compared"), error);
      else
        take_result (run->self, window, run);
    }
  g_clear_pointer (&run->result, piena_comparison_free);
  piena_version_clear (&run->old);
  piena_version_clear (&run->new);
  g_clear_object (&run->file);
  g_object_unref (run->self);
  g_object_unref (run->page);
}

static void
compare_again (PienaPageComparison *self)
{
  PienaWindow *window = piena_page_get_window (self->page);
  PienaHistory *history = piena_page_get_history (self->page);

  if (self->is_running || !window || piena_jobs_are_closing (window)
      || (self->result && self->state == piena_history_get_state (history)))
    return;

  Run run = { g_object_ref (self->page),
              g_object_ref (self),
              { .map = piena_map_copy (self->old) },
              { .map = piena_history_copy_map (history) } };
  piena_map_set_definitions (run.old.map, piena_map_get_definitions (run.new.map));
  g_set_object (&run.file, piena_document_get_file (piena_page_get_document (self->page)));
  self->state = piena_history_get_state (history);
  self->is_running = TRUE;
  piena_job_run (window, _ ("Comparing…"), compare, compared, g_memdup2 (&run, sizeof run));
}

static const PienaDifference *
get_current (PienaPageComparison *self)
{
  return self->result && self->position < self->result->differences->len
             ? self->result->differences->pdata[self->position]
             : NULL;
}

static void
draw_overlay (PienaPageComparison *self, cairo_t *cr)
{
  const PienaCanvasMode *mode = piena_canvas_get_mode (piena_page_get_canvas (self->page));

  if (self->result && (!mode || mode == &old_mode))
    piena_comparison_draw (self->result, cr, get_current (self));
}

static void
piena_page_comparison_finalize (GObject *object)
{
  PienaPageComparison *self = PIENA_PAGE_COMPARISON (object);

  g_clear_pointer (&self->result, piena_comparison_free);
  g_object_unref (self->old);
  g_free (self->title);
  G_OBJECT_CLASS (piena_page_comparison_parent_class)->finalize (object);
}

static void
piena_page_comparison_class_init (PienaPageComparisonClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_page_comparison_finalize;
  g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("stepped", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
piena_page_comparison_init (PienaPageComparison *self)
{
  self->position = GTK_INVALID_LIST_POSITION;
}

PienaPageComparison *
piena_page_comparison_start (PienaPage *page, PienaMap *old, const char *title)
{
  PienaPageComparison *self = g_object_new (PIENA_TYPE_PAGE_COMPARISON, NULL);

  piena_page_comparison_stop (page);
  self->page = page;
  self->old = g_object_ref (old);
  self->title = g_strdup (title);
  piena_page_add_feature (page, self);
  g_signal_connect_object (piena_page_get_history (page), "changed", G_CALLBACK (compare_again), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (piena_page_get_canvas (page), "draw-overlay", G_CALLBACK (draw_overlay), self,
                           G_CONNECT_SWAPPED);
  compare_again (self);
  return self;
}

void
piena_page_comparison_stop (PienaPage *page)
{
  PienaPageComparison *self = piena_page_comparison_get (page);

  if (!self)
    return;
  if (piena_page_comparison_shows_old (self))
    piena_page_comparison_flip (self);

  /* A job may keep it alive. */
  g_signal_handlers_disconnect_by_data (piena_page_get_history (page), self);
  g_signal_handlers_disconnect_by_data (piena_page_get_canvas (page), self);
  piena_page_remove_feature (page, PIENA_TYPE_PAGE_COMPARISON);
  gtk_widget_queue_draw (GTK_WIDGET (piena_page_get_canvas (page)));
}

PienaPageComparison *
piena_page_comparison_get (PienaPage *page)
{
  return page ? piena_page_get_feature (page, PIENA_TYPE_PAGE_COMPARISON) : NULL;
}

const char *
piena_page_comparison_get_title (PienaPageComparison *self)
{
  return self->title;
}

const GPtrArray *
piena_page_comparison_get_differences (PienaPageComparison *self)
{
  return self->result ? self->result->differences : NULL;
}

guint
piena_page_comparison_get_position (PienaPageComparison *self)
{
  return self->position;
}

void
piena_page_comparison_go_to (PienaPageComparison *self, guint position)
{
  if (position == self->position)
    return;
  self->position = position;
  if (get_current (self))
    piena_page_show_marks (self->page, get_current (self)->marks, 0);
  gtk_widget_queue_draw (GTK_WIDGET (piena_page_get_canvas (self->page)));
  g_signal_emit_by_name (self, "stepped");
  piena_commands_update (piena_page_get_window (self->page));
}

gboolean
piena_page_comparison_shows_old (PienaPageComparison *self)
{
  return piena_canvas_get_mode (piena_page_get_canvas (self->page)) == &old_mode;
}

void
piena_page_comparison_flip (PienaPageComparison *self)
{
  PienaCanvas *canvas = piena_page_get_canvas (self->page);

  if (piena_page_comparison_shows_old (self))
    return piena_canvas_set_mode (canvas, NULL, NULL);
  if (!self->result || !piena_page_prepare_edit (self->page, PIENA_INTERRUPTING))
    return;

  g_autoptr (PienaScene) scene = piena_scene_new (self->result->old_map, piena_page_get_art (self->page));
  piena_scene_set_display_options (scene,
                                   piena_scene_get_display_options (piena_page_get_scene (self->page)));
  piena_canvas_set_mode (canvas, &old_mode, NULL);
  piena_canvas_show_scene (canvas, scene);
}

gboolean
piena_page_comparison_can_take_back (PienaPageComparison *self)
{
  return get_current (self) && get_current (self)->change && !self->is_running;
}

void
piena_page_comparison_take_back (PienaPageComparison *self)
{
  PienaHistory *history = piena_page_open_edit (self->page, _ ("Take Back Change"), PIENA_INTERRUPTING);
  g_autoptr (GError) error = NULL;

  if (!history)
    return;
  if (piena_edit_take_back (history, self->result, get_current (self),
                            piena_document_get_file (piena_page_get_document (self->page)), &error))
    return piena_history_commit (history);
  piena_history_rollback (history);
  piena_prompt_error (GTK_WIDGET (self->page), _ ("The change cannot be taken back"), error);
}
