#include "export/output/game.h"

#include "export/output/staging.h"

#include <glib/gi18n-lib.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define LOG_TAIL 1500 /* bytes of its output that a failure shows */

struct _PienaGame
{
  GSubprocess *process;
  GCancellable *waiting;
  GFile *scratch, *log;
  PienaGameEndedFunc ended;
  gpointer data;
};

/* The result is absolute, since the game starts in another folder. */
static char *
find_program (const char *name)
{
  g_autofree char *expanded =
      g_str_has_prefix (name, "~/") ? g_build_filename (g_get_home_dir (), name + 2, NULL) : g_strdup (name);
  g_autofree char *found = g_find_program_in_path (expanded);

  return found ? g_canonicalize_filename (found, NULL) : NULL;
}

static GStrv
dup_own_command (const PienaExportTarget *target, GError **error)
{
  for (const char *const *name = target->engine.programs; *name; name++)
    {
      g_autofree char *path = find_program (*name);

      if (path)
        return g_strdupv ((char *[]){ path, NULL });
    }
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
               _ ("%s is not installed: there is no program “%s”. Install it, or enter its command in the "
                  "preferences."),
               _ (target->title), target->engine.programs[0]);
  return NULL;
}

GStrv
piena_game_dup_command (const PienaExportTarget *target, const char *command, GError **error)
{
  g_autofree char *text = g_strstrip (g_strdup (command ?: ""));
  g_auto (GStrv) words = NULL;

  if (!*text)
    return dup_own_command (target, error);

  /* A path with spaces is often pasted without quotation marks. */
  g_autofree char *path = find_program (text);
  if (path)
    return g_strdupv ((char *[]){ path, NULL });
  if (!g_shell_parse_argv (text, NULL, &words, NULL))
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                   _ ("The command “%s” in the preferences cannot be read. Check its quotation marks."),
                   text);
      return NULL;
    }
  path = find_program (words[0]);
  if (!path)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                   _ ("There is no program “%s”, which the preferences name for %s."), words[0],
                   _ (target->title));
      return NULL;
    }
  g_free (words[0]);
  words[0] = g_steal_pointer (&path);
  return g_steal_pointer (&words);
}

static char *
dup_log_tail (const PienaGame *self)
{
  g_autoptr (GFileInputStream) stream = g_file_read (self->log, NULL, NULL);
  char tail[LOG_TAIL];
  gsize length = 0;

  if (stream)
    {
      g_seekable_seek (G_SEEKABLE (stream), -LOG_TAIL, G_SEEK_END, NULL, NULL);
      g_input_stream_read_all (G_INPUT_STREAM (stream), tail, LOG_TAIL, &length, NULL, NULL);
    }
  return g_strstrip (g_utf8_make_valid (tail, (gssize) length));
}

static void
on_ended (GObject *process, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;

  g_subprocess_wait_check_finish (G_SUBPROCESS (process), result, &error);
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  PienaGame *self = data;
  g_autofree char *tail = error ? dup_log_tail (self) : NULL;
  g_autoptr (GError) failure =
      error ? g_error_new (error->domain, error->code, "%s%s%s", error->message, *tail ? "\n\n" : "", tail)
            : NULL;
  self->ended (failure, self->data);
}

/* A command may be a script that starts the real program. In a group of their own, both can be ended. */
static void
lead_group (gpointer data)
{
  setpgid (0, 0);
}

static GSubprocess *
spawn (const PienaGame *self, const PienaEngine *engine, GStrv command, GFile *folder, GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDERR_MERGE);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  g_strv_builder_addv (builder, (const char **) command);
  for (const char *const *word = engine->arguments; word && *word; word++)
    g_strv_builder_add (builder,
                        g_str_equal (*word, PIENA_ENGINE_FOLDER) ? g_file_peek_path (folder) : *word);

  g_auto (GStrv) words = g_strv_builder_end (builder);
  g_subprocess_launcher_set_cwd (launcher, g_file_peek_path (folder));
  g_subprocess_launcher_set_stdout_file_path (launcher, g_file_peek_path (self->log));
  g_subprocess_launcher_set_child_setup (launcher, lead_group, NULL, NULL);
  return !engine->prepare || engine->prepare (folder, self->scratch, launcher, error)
             ? g_subprocess_launcher_spawnv (launcher, (const char *const *) words, error)
             : NULL;
}

PienaGame *
piena_game_start (const PienaExportTarget *target, GStrv command, GFile *folder, PienaGameEndedFunc ended,
                  gpointer data, GError **error)
{
  if (!g_file_peek_path (folder))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                           _ ("An engine can only run a folder on this computer."));
      return NULL;
    }

  g_autofree char *scratch = g_dir_make_tmp ("piena-game-XXXXXX", error);
  if (!scratch)
    return NULL;

  g_autoptr (PienaGame) self = g_new (PienaGame, 1);
  *self = (PienaGame){ NULL,
                       g_cancellable_new (),
                       g_file_new_for_path (scratch),
                       g_file_new_build_filename (scratch, "log", NULL),
                       ended,
                       data };
  self->process = spawn (self, &target->engine, command, folder, error);
  if (!self->process)
    return NULL;
  g_subprocess_wait_check_async (self->process, self->waiting, on_ended, self);
  return g_steal_pointer (&self);
}

/* A game that hangs must go too, and a trial run has nothing to save. */
void
piena_game_free (PienaGame *self)
{
  const char *id = self->process ? g_subprocess_get_identifier (self->process) : NULL;

  if (id)
    kill (-(pid_t) strtol (id, NULL, 10), SIGKILL);
  g_cancellable_cancel (self->waiting);
  piena_staging_delete_folder (self->scratch);
  g_clear_object (&self->process);
  g_object_unref (self->waiting);
  g_object_unref (self->scratch);
  g_object_unref (self->log);
  g_free (self);
}
