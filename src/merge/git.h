/* What Piena asks of git, which it runs as a program. These functions block, and run in any thread. Without
 * git they fail with an error that says so. */
#pragma once

#include <gio/gio.h>

/* One commit that changed a file. */
typedef struct
{
  char *id, *author, *date, *subject;
  char *path; /* that the file had then, from the top of the clone */
} PienaGitCommit;

/* Lists the latest PienaGitCommits of @file, newest first, through renames. Free the array. */
GPtrArray *piena_git_list_commits (GFile *file, GError **error);

/* Returns what @file held in the commit @id, in which it had @path. */
GBytes *piena_git_read_commit (GFile *file, const char *id, const char *path, GError **error);

/* If @file has git's conflict markers, and git still has the versions that it merged, returns Piena's merge
 * of those. Otherwise NULL. */
GBytes *piena_git_merge_marked_file (GFile *file);

/* What a folder in a clone lacks for git to merge and compare its maps with Piena. */
typedef struct
{
  GFile *folder, *attributes; /* the folder's .gitattributes */
  char *lines;                /* to append to that; empty if it has all */
  GPtrArray *settings;        /* keys and values in turn, for the clone's own configuration */
  gboolean is_expected;       /* the attributes name Piena, as in a new clone of a project that was set up */
} PienaGitSetup;

/* Works out what is lacking in @folder, and writes nothing. @cli is the command line program to name. */
PienaGitSetup *piena_git_plan_setup (GFile *folder, const char *cli, GError **error);

/* Writes what @setup lists. */
gboolean piena_git_apply_setup (const PienaGitSetup *setup, GError **error);

/* Frees the plan. */
void piena_git_setup_free (PienaGitSetup *setup);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaGitSetup, piena_git_setup_free)
