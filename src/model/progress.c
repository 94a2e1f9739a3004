#include "model/progress.h"

#define STEPS 10000

struct _PienaProgress
{
  GObject parent_instance;
  GCancellable *cancellable;
  PienaProgress *whole; /* what it is a part of, or NULL */
  double from, to;
  int steps_done; /* atomic */
};

G_DEFINE_FINAL_TYPE (PienaProgress, piena_progress, G_TYPE_OBJECT)

static void
piena_progress_finalize (GObject *object)
{
  g_object_unref (PIENA_PROGRESS (object)->cancellable);
  g_clear_object (&PIENA_PROGRESS (object)->whole);
  G_OBJECT_CLASS (piena_progress_parent_class)->finalize (object);
}

static void
piena_progress_class_init (PienaProgressClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_progress_finalize;
}

static void
piena_progress_init (PienaProgress *self)
{
  self->cancellable = g_cancellable_new ();
  self->to = 1;
}

PienaProgress *
piena_progress_new (void)
{
  return g_object_new (PIENA_TYPE_PROGRESS, NULL);
}

PienaProgress *
piena_progress_new_part (PienaProgress *self, double from, double to)
{
  if (!self)
    return NULL;

  PienaProgress *part = piena_progress_new ();
  part->whole = g_object_ref (self);
  g_set_object (&part->cancellable, self->cancellable);
  piena_progress_set_stage (part, from, to);
  return part;
}

void
piena_progress_set_stage (PienaProgress *self, double from, double to)
{
  if (!self)
    return;
  self->from = from;
  self->to = to;
}

gboolean
piena_progress_step (PienaProgress *self, double fraction, GError **error)
{
  if (!self)
    return TRUE;

  double done = self->from + (self->to - self->from) * CLAMP (fraction, 0, 1);
  g_atomic_int_set (&self->steps_done, (int) (STEPS * done));
  piena_progress_step (self->whole, done, NULL);
  return !g_cancellable_set_error_if_cancelled (self->cancellable, error);
}

double
piena_progress_get_fraction (PienaProgress *self)
{
  return self ? (double) g_atomic_int_get (&self->steps_done) / STEPS : 0;
}

GCancellable *
piena_progress_get_cancellable (PienaProgress *self)
{
  return self ? self->cancellable : NULL;
}
