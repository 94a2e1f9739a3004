#include "merge/git.h"

#include "formats/files.h"
#include "merge/merge.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MAX_COMMITS "200"
#define DRIVER "piena"

/* Tiled's tilesets are left out, since ".tsx" is also TypeScript. */
static const char *const patterns[] = { "*.piena",         "*.piena-prefab", "*.piena-palette",
                                        "*.piena-project", "*.tmx",          "*.tmj" };

static char *
dup_text (GBytes *bytes)
{
  return g_strndup (g_bytes_get_data (bytes, NULL) ?: "", g_bytes_get_size (bytes));
}

/* Returns what git prints when it runs in @folder with @arguments, which end with NULL. */
static GBytes *
run_git (GFile *folder, const char *const *arguments, GError **error)
{
  g_autofree char *program = g_find_program_in_path ("git"), *path = g_file_get_path (folder);

  if (!program || !path)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                           program ? _ ("Git only works with files on this computer.")
                                   : _ ("Git is not installed."));
      return NULL;
    }

  /* Opening a map must not run a program that its folder's settings name. */
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_strv_builder_add_many (builder, program, "-C", path, "-c", "core.fsmonitor=", "-c",
                           "log.showSignature=false", "--literal-pathspecs", NULL);
  g_strv_builder_addv (builder, (const char **) arguments);

  g_auto (GStrv) command = g_strv_builder_end (builder);
  g_autoptr (GSubprocess) git = g_subprocess_newv (
      (const char *const *) command, G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE, error);
  g_autoptr (GBytes) output = NULL, complaint = NULL;
  if (!git || !g_subprocess_communicate (git, NULL, NULL, &output, &complaint, error))
    return NULL;
  if (g_subprocess_get_successful (git))
    return g_steal_pointer (&output);

  g_autofree char *raw = dup_text (complaint), *text = g_utf8_make_valid (g_strstrip (raw), -1);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("Git says: %s"), text);
  return NULL;
}

#define RUN_GIT(folder, error, ...) run_git (folder, (const char *const[]){ __VA_ARGS__, NULL }, error)

static void
free_commit (gpointer data)
{
  PienaGitCommit *commit = data;

  g_free (commit->id);
  g_free (commit->author);
  g_free (commit->date);
  g_free (commit->subject);
  g_free (commit->path);
  g_free (commit);
}

GPtrArray *
piena_git_list_commits (GFile *file, GError **error)
{
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autofree char *name = g_file_get_basename (file);
  g_autoptr (GBytes) log =
      RUN_GIT (folder, error, "log", "-z", "-n", MAX_COMMITS, "--follow", "--name-only", "--no-relative",
               "--diff-filter=d", "--format=%x01%H%n%an%n%as%n%s", "--", name);

  if (!log)
    return NULL;

  /* Each commit's lines end with a NUL, and so does the path that follows them. */
  GPtrArray *commits = g_ptr_array_new_with_free_func (free_commit);
  g_autoptr (GString) text = g_string_new_len (g_bytes_get_data (log, NULL), (gssize) g_bytes_get_size (log));
  for (const char *at = text->str, *end = at + text->len; at < end; at += strlen (at) + 1)
    {
      const char *path = at + strlen (at) + 1;
      g_autofree char *valid = g_utf8_make_valid (at, -1);
      g_auto (GStrv) lines = g_strsplit (valid, "\n", 4);

      if (*at != '\1' || g_strv_length (lines) < 4 || path >= end || *path == '\1')
        continue;

      PienaGitCommit commit = { g_strdup (lines[0] + 1), g_strdup (lines[1]), g_strdup (lines[2]),
                                g_strdup (lines[3]), g_strdup (path + (*path == '\n')) };
      g_ptr_array_add (commits, g_memdup2 (&commit, sizeof commit));
    }
  return commits;
}

GBytes *
piena_git_read_commit (GFile *file, const char *id, const char *path, GError **error)
{
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autofree char *name = g_strconcat (id, ":", path, NULL);

  return RUN_GIT (folder, error, "cat-file", "blob", name);
}

GBytes *
piena_git_merge_marked_file (GFile *file)
{
  static const char marker[] = "<<<<<<< ";
  g_autoptr (GBytes) bytes = piena_read_file (file, NULL, NULL);

  if (!bytes || !g_bytes_get_size (bytes)
      || !memmem (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), marker, strlen (marker)))
    return NULL;

  g_autofree char *name = g_file_get_basename (file), *path = g_strconcat ("./", name, NULL);
  g_autoptr (GBytes) base = piena_git_read_commit (file, ":1", path, NULL) ?: g_bytes_new (NULL, 0);
  g_autoptr (GBytes) ours = piena_git_read_commit (file, ":2", path, NULL);
  g_autoptr (GBytes) theirs = piena_git_read_commit (file, ":3", path, NULL);
  PienaMergeCounts left;
  return ours && theirs
             ? piena_merge_files ((GBytes *[]){ base, ours, theirs }, &(PienaIo){ .file = file }, &left, NULL)
             : NULL;
}

static char *
dup_attributes (GFile *file, GError **error)
{
  if (!g_file_query_exists (file, NULL))
    return g_strdup ("");

  g_autoptr (GBytes) bytes = piena_read_file (file, NULL, error);
  return bytes ? dup_text (bytes) : NULL;
}

static void
plan_attributes (PienaGitSetup *setup)
{
  GString *lines = g_string_new (NULL);

  /* Git knows best what applies, also from the folders above. */
  for (guint i = 0; i < G_N_ELEMENTS (patterns); i++)
    {
      g_autofree char *example = g_strconcat ("map", patterns[i] + 1, NULL);
      g_autoptr (GBytes) answer = RUN_GIT (setup->folder, NULL, "check-attr", "merge", "--", example);
      g_autofree char *text = answer ? dup_text (answer) : g_strdup ("");

      if (g_str_has_suffix (text, ": " DRIVER "\n"))
        setup->is_expected = TRUE;
      else
        g_string_append_printf (lines, "%s merge=" DRIVER " diff=" DRIVER "\n", patterns[i]);
    }
  setup->lines = g_string_free (lines, FALSE);
}

/* A setting that the user has made stays as it is. */
static void
plan_setting (PienaGitSetup *setup, const char *key, const char *cli, const char *arguments)
{
  g_autoptr (GBytes) value = RUN_GIT (setup->folder, NULL, "config", "--get", key);
  g_autofree char *program = strchr (cli, '/') ? g_shell_quote (cli) : g_strdup (cli);

  if (value)
    return;
  g_ptr_array_add (setup->settings, g_strdup (key));
  g_ptr_array_add (setup->settings, g_strconcat (program, " ", arguments, NULL));
}

PienaGitSetup *
piena_git_plan_setup (GFile *folder, const char *cli, GError **error)
{
  g_autoptr (GBytes) top = RUN_GIT (folder, error, "rev-parse", "--show-toplevel");

  if (!top)
    return NULL;

  PienaGitSetup *setup = g_new0 (PienaGitSetup, 1);
  setup->folder = g_object_ref (folder);
  setup->attributes = g_file_get_child (folder, ".gitattributes");
  setup->settings = g_ptr_array_new_with_free_func (g_free);
  plan_attributes (setup);
  plan_setting (setup, "merge." DRIVER ".driver", cli, "merge %O %A %B --path=%P");
  plan_setting (setup, "diff." DRIVER ".command", cli, "diff --git --");
  return setup;
}

static gboolean
append_attributes (const PienaGitSetup *setup, GError **error)
{
  g_autofree char *old = dup_attributes (setup->attributes, error);

  if (!old)
    return FALSE;

  g_autofree char *text =
      g_strconcat (old, !*old || g_str_has_suffix (old, "\n") ? "" : "\n", setup->lines, NULL);
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  return piena_write_file (setup->attributes, bytes, error);
}

gboolean
piena_git_apply_setup (const PienaGitSetup *setup, GError **error)
{
  for (guint i = 0; i < setup->settings->len; i += 2)
    {
      g_autoptr (GBytes) done = RUN_GIT (setup->folder, error, "config", "--local", setup->settings->pdata[i],
                                         setup->settings->pdata[i + 1]);

      if (!done)
        return FALSE;
    }
  return !*setup->lines || append_attributes (setup, error);
}

void
piena_git_setup_free (PienaGitSetup *setup)
{
  g_object_unref (setup->folder);
  g_object_unref (setup->attributes);
  g_free (setup->lines);
  g_ptr_array_unref (setup->settings);
  g_free (setup);
}
