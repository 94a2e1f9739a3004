#include "cli/ticker.h"

#include <signal.h>
#include <unistd.h>

#define TICK (100 * G_TIME_SPAN_MILLISECOND)
#define QUIET_TICKS 5

static GMutex mutex;
static GCond stopped;
static GThread *thread;
static gboolean stopping, showing, hidden;
static volatile sig_atomic_t interrupt;

static void
on_signal (int number)
{
  interrupt = number;
}

static void
erase (void)
{
  if (showing)
    fputs ("\r     \r", stderr);
  showing = FALSE;
}

static gpointer
tick (gpointer progress)
{
  gboolean terminal = isatty (STDERR_FILENO);

  g_mutex_lock (&mutex);
  for (int ticks = 0; !stopping; ticks++)
    {
      if (interrupt)
        g_cancellable_cancel (piena_progress_get_cancellable (progress));
      showing = terminal && !hidden && ticks >= QUIET_TICKS;
      if (showing)
        fprintf (stderr, "\r%3d %%", (int) (100 * piena_progress_get_fraction (progress)));
      g_cond_wait_until (&stopped, &mutex, g_get_monotonic_time () + TICK);
    }
  erase ();
  g_mutex_unlock (&mutex);
  return NULL;
}

void
piena_ticker_start (PienaProgress *progress)
{
  /* A second interrupt ends the program at once. */
  struct sigaction action = { .sa_handler = on_signal, .sa_flags = (int) SA_RESETHAND | SA_RESTART };

  sigaction (SIGINT, &action, NULL);
  sigaction (SIGTERM, &action, NULL);
  /* Under nohup, closing the terminal must stay without effect. */
  if (signal (SIGHUP, SIG_IGN) != SIG_IGN)
    sigaction (SIGHUP, &action, NULL);
  thread = g_thread_new ("ticker", tick, progress);
}

void
piena_ticker_hide (void)
{
  g_mutex_lock (&mutex);
  erase ();
  hidden = TRUE;
  g_mutex_unlock (&mutex);
}

void
piena_ticker_stop (void)
{
  g_mutex_lock (&mutex);
  stopping = TRUE;
  g_cond_signal (&stopped);
  g_mutex_unlock (&mutex);
  g_thread_join (thread);
  if (interrupt)
    raise (interrupt);
}

void
piena_ticker_put_line (FILE *stream, const char *line)
{
  g_mutex_lock (&mutex);
  erase ();
  fprintf (stream, "%s\n", line);
  g_mutex_unlock (&mutex);
}
