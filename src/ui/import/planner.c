#include "ui/import/planner.h"

#include "ui/shell/jobs.h"

#include <glib/gi18n.h>

/* How a picture is to be cut. */
typedef struct
{
  gboolean differs; /* from how the plan has it; otherwise the rest is unset */
  PienaCut cut;
  GArray *pieces;
} Wish;

struct _PienaImportPlanner
{
  GObject parent_instance;
  PienaWindow *window;
  PienaGrid grid;
  PienaImportPlan *plan;
  GArray *wishes;
  int cell_width;
  PienaProgress *running; /* of the newest job */
};

G_DEFINE_FINAL_TYPE (PienaImportPlanner, piena_import_planner, G_TYPE_OBJECT)

typedef struct
{
  PienaImportPlanner *planner; /* weak */
  GPtrArray *sources;
  GArray *wishes;
  PienaGrid grid;
  int cell_width;
  PienaProgress *progress; /* the job's own: a newer job cancels it */
  PienaImportPlan *plan;
} Planning;

static void
clear_wish (gpointer wish)
{
  g_clear_pointer (&((Wish *) wish)->pieces, g_array_unref);
}

static GArray *
wishes_new (guint count)
{
  GArray *wishes = g_array_new (FALSE, TRUE, sizeof (Wish));

  g_array_set_clear_func (wishes, clear_wish);
  return g_array_set_size (wishes, count);
}

static gboolean
run_planning (gpointer data, PienaProgress *progress, GError **error)
{
  Planning *job = data;
  g_autoptr (GPtrArray) sources = g_ptr_array_new_with_free_func ((GDestroyNotify) piena_import_file_unref);

  for (guint i = 0; i < job->sources->len; i++)
    {
      const Wish *wish = &g_array_index (job->wishes, Wish, i);
      PienaImportFile *source = job->sources->pdata[i];

      if (!piena_progress_step (job->progress, 0, error))
        return FALSE;
      g_ptr_array_add (
          sources, wish->differs ? piena_import_file_recut (source, &wish->cut, wish->pieces, job->progress)
                                 : piena_import_file_ref (source));
    }
  job->plan = piena_import_plan_new (sources, &job->grid, job->cell_width, job->progress, error);
  return job->plan != NULL;
}

static void
planning_done (PienaWindow *window, gpointer data, const GError *error)
{
  g_autofree Planning *job = data;
  PienaImportPlanner *self = job->planner;

  if (self && job->plan && self->running == job->progress)
    {
      PIENA_SWAP (self->plan, job->plan);
      g_clear_object (&self->running);
      g_array_set_size (g_array_set_size (self->wishes, 0), self->plan->sources->len);
      g_signal_emit_by_name (self, "changed");
    }
  g_clear_weak_pointer (&job->planner);
  g_clear_pointer (&job->plan, piena_import_plan_free);
  g_ptr_array_unref (job->sources);
  g_array_unref (job->wishes);
  g_object_unref (job->progress);
}

static void
stop (PienaImportPlanner *self)
{
  g_cancellable_cancel (piena_progress_get_cancellable (self->running));
  g_clear_object (&self->running);
}

void
piena_import_planner_start (PienaImportPlanner *self)
{
  Planning *job = g_new0 (Planning, 1);

  stop (self);
  self->running = piena_progress_new ();
  g_set_weak_pointer (&job->planner, self);
  job->sources = g_ptr_array_ref (self->plan->sources);
  job->wishes = g_array_append_vals (wishes_new (0), self->wishes->data, self->wishes->len);
  for (guint i = 0; i < job->wishes->len; i++)
    if (g_array_index (job->wishes, Wish, i).pieces)
      g_array_ref (g_array_index (job->wishes, Wish, i).pieces);
  job->grid = self->grid;
  job->cell_width = self->cell_width;
  job->progress = g_object_ref (self->running);
  piena_job_run (self->window, _ ("Cutting…"), run_planning, planning_done, job);
}

const PienaImportPlan *
piena_import_planner_get_plan (PienaImportPlanner *self)
{
  return self->plan;
}

gboolean
piena_import_planner_is_busy (PienaImportPlanner *self)
{
  return self->running != NULL;
}

PienaCut
piena_import_planner_get_cut (PienaImportPlanner *self, guint position)
{
  const Wish *wish = &g_array_index (self->wishes, Wish, position);

  return wish->differs ? wish->cut : ((PienaImportFile *) self->plan->sources->pdata[position])->cut;
}

void
piena_import_planner_set_cut (PienaImportPlanner *self, guint position, const PienaCut *cut, GArray *pieces)
{
  Wish *wish = &g_array_index (self->wishes, Wish, position);

  wish->differs = TRUE;
  wish->cut = *cut;
  if (pieces)
    {
      clear_wish (wish);
      wish->pieces = g_array_ref (pieces);
    }
}

void
piena_import_planner_set_cell_width (PienaImportPlanner *self, int cell_width)
{
  self->cell_width = cell_width;
}

static void
piena_import_planner_finalize (GObject *object)
{
  PienaImportPlanner *self = PIENA_IMPORT_PLANNER (object);

  stop (self);
  piena_import_plan_free (self->plan);
  g_array_unref (self->wishes);
  G_OBJECT_CLASS (piena_import_planner_parent_class)->finalize (object);
}

static void
piena_import_planner_class_init (PienaImportPlannerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_import_planner_finalize;
  g_signal_new ("changed", PIENA_TYPE_IMPORT_PLANNER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
piena_import_planner_init (PienaImportPlanner *self)
{
}

PienaImportPlanner *
piena_import_planner_new (PienaWindow *window, PienaImportPlan *plan, const PienaGrid *grid)
{
  PienaImportPlanner *self = g_object_new (PIENA_TYPE_IMPORT_PLANNER, NULL);

  self->window = window;
  self->grid = *grid;
  self->plan = plan;
  self->wishes = wishes_new (plan->sources->len);
  return self;
}
