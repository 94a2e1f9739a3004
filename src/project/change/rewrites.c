#include "project/change/rewrites.h"

#include "base/links.h"
#include "document/file-version.h"

#include <glib/gi18n-lib.h>

static GBytes *
bytes_ref (GBytes *bytes)
{
  return bytes ? g_bytes_ref (bytes) : NULL;
}

static gboolean
bytes_equal (GBytes *a, GBytes *b)
{
  return a && b ? g_bytes_equal (a, b) : a == b;
}

static gboolean
is_move (const PienaRewrite *rewrite)
{
  return !g_file_equal (rewrite->from, rewrite->to);
}

/* Only an empty folder can be deleted. */
static void
remove_folders (const GPtrArray *folders)
{
  for (guint i = folders ? folders->len : 0; i-- > 0;)
    g_file_delete (folders->pdata[i], NULL, NULL);
}

static void
unstage (PienaRewrite *rewrite)
{
  g_clear_pointer (&rewrite->output, piena_output_free);
  if (rewrite->version)
    remove_folders (rewrite->new_folders);
  g_clear_pointer (&rewrite->version, g_free);
}

PienaRewrite *
piena_rewrite_new (GFile *from, GFile *to, GBytes *before, GBytes *after)
{
  PienaRewrite *rewrite = g_new (PienaRewrite, 1);

  *rewrite = (PienaRewrite){ g_object_ref (from), g_object_ref (to), bytes_ref (before), bytes_ref (after),
                             .new_folders = g_ptr_array_new_with_free_func (g_object_unref) };
  return rewrite;
}

void
piena_rewrite_free (PienaRewrite *rewrite)
{
  unstage (rewrite);
  g_object_unref (rewrite->from);
  g_object_unref (rewrite->to);
  g_clear_pointer (&rewrite->before, g_bytes_unref);
  g_clear_pointer (&rewrite->after, g_bytes_unref);
  g_ptr_array_unref (rewrite->new_folders);
  g_clear_pointer (&rewrite->old_folders, g_ptr_array_unref);
  g_free (rewrite);
}

char *
piena_rewrite_dup_checksum (const PienaRewrite *rewrite)
{
  return rewrite->before ? g_compute_checksum_for_bytes (G_CHECKSUM_SHA1, rewrite->before) : NULL;
}

PienaRewrites *
piena_rewrites_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) piena_rewrite_free);
}

PienaRewrites *
piena_rewrites_reverse (const PienaRewrites *rewrites)
{
  PienaRewrites *reversed = piena_rewrites_new ();

  for (guint i = rewrites->len; i-- > 0;)
    {
      const PienaRewrite *done = rewrites->pdata[i];
      PienaRewrite *back = piena_rewrite_new (done->to, done->from, done->after, done->before);

      back->old_folders = g_ptr_array_ref (done->new_folders);
      g_ptr_array_add (reversed, back);
    }
  return reversed;
}

PienaRewrite *
piena_rewrites_find (const PienaRewrites *rewrites, GFile *file)
{
  for (guint i = 0; file && i < rewrites->len; i++)
    if (piena_file_is_same (((PienaRewrite *) rewrites->pdata[i])->from, file))
      return rewrites->pdata[i];
  return NULL;
}

gboolean
piena_read_file_if_any (GFile *file, GBytes **bytes, GError **error)
{
  gboolean exists = g_file_query_exists (file, NULL);

  *bytes = exists ? piena_read_file (file, NULL, error) : NULL;
  return *bytes || !exists;
}

gboolean
piena_fail_as_changed (GFile *file, GError **error)
{
  g_autofree char *name = g_file_get_parse_name (file);

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG, _ ("%s has been changed or removed meanwhile."),
               name);
  return FALSE;
}

static gboolean
fail_as_taken (GFile *file, GError **error)
{
  g_autofree char *name = g_file_get_parse_name (file);

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS, _ ("%s exists already."), name);
  return FALSE;
}

static gboolean
make_folder (GFile *folder, GPtrArray *made, GError **error)
{
  g_autoptr (GFile) parent = g_file_get_parent (folder);

  if (!parent || g_file_query_exists (folder, NULL))
    return TRUE;
  if (!make_folder (parent, made, error) || !g_file_make_directory (folder, NULL, error))
    return FALSE;
  g_ptr_array_add (made, g_object_ref (folder));
  return TRUE;
}

static gboolean
stage (PienaRewrite *rewrite, GError **error)
{
  g_autoptr (GFile) folder = g_file_get_parent (rewrite->to);
  g_autoptr (GBytes) found = NULL;

  /* Asked first, so that a change during the reading counts as a later one. */
  rewrite->version = piena_file_dup_version (rewrite->from, NULL) ?: g_strdup ("");
  if (!piena_read_file_if_any (rewrite->from, &found, error))
    return FALSE;
  if (!bytes_equal (found, rewrite->before))
    return (rewrite->before ? piena_fail_as_changed : fail_as_taken) (rewrite->from, error);
  if (is_move (rewrite) && g_file_query_exists (rewrite->to, NULL))
    return fail_as_taken (rewrite->to, error);
  if (!rewrite->after)
    return TRUE;
  if (!make_folder (folder, rewrite->new_folders, error))
    return FALSE;
  if (bytes_equal (rewrite->before, rewrite->after))
    return TRUE;

  /* A file that moves is replaced first, so that it keeps its permissions. */
  rewrite->output = piena_output_new (rewrite->from, error);
  return rewrite->output
         && piena_output_write (rewrite->output, g_bytes_get_data (rewrite->after, NULL),
                                g_bytes_get_size (rewrite->after), error)
         && piena_output_sync (rewrite->output, error);
}

static void
unstage_all (PienaRewrites *rewrites)
{
  for (guint i = rewrites->len; i-- > 0;)
    unstage (rewrites->pdata[i]);
}

gboolean
piena_rewrites_stage (PienaRewrites *rewrites, PienaProgress *progress, GError **error)
{
  for (guint i = 0; i < rewrites->len; i++)
    if (!stage (rewrites->pdata[i], error)
        || !piena_progress_step (progress, (i + 1.0) / rewrites->len, error))
      {
        unstage_all (rewrites);
        return FALSE;
      }
  return TRUE;
}

static gboolean
move (GFile *from, GFile *to, GError **error)
{
  return g_file_move (from, to, G_FILE_COPY_NOFOLLOW_SYMLINKS, NULL, NULL, NULL, error);
}

static gboolean
is_followed_in_folder (const PienaRewrites *rewrites, guint position)
{
  const PienaRewrite *next = position + 1 < rewrites->len ? rewrites->pdata[position + 1] : NULL;
  g_autoptr (GFile) folder = g_file_get_parent (((PienaRewrite *) rewrites->pdata[position])->from);

  return next && next->output && g_file_has_parent (next->from, folder);
}

static gboolean
replace_contents (const PienaRewrites *rewrites, guint position, GError **error)
{
  const PienaRewrite *rewrite = rewrites->pdata[position];

  if (!rewrite->after)
    return !rewrite->before || g_file_delete (rewrite->from, NULL, error);
  return !rewrite->output
         || (is_followed_in_folder (rewrites, position) ? piena_output_commit_lazily
                                                        : piena_output_commit) (rewrite->output, error);
}

/* Restores the first @n_replaced files, of which the first @n_moved have been moved too. */
static void
restore (const PienaRewrites *rewrites, guint n_replaced, guint n_moved, GError **error)
{
  for (guint i = n_replaced; i-- > 0;)
    {
      const PienaRewrite *rewrite = rewrites->pdata[i];
      gboolean is_restored = i >= n_moved || !is_move (rewrite) || move (rewrite->to, rewrite->from, NULL);

      if (is_restored && !bytes_equal (rewrite->before, rewrite->after))
        is_restored = rewrite->before ? piena_write_file (rewrite->from, rewrite->before, NULL)
                                      : g_file_delete (rewrite->from, NULL, NULL);
      if (!is_restored)
        {
          g_autofree char *name = g_file_get_parse_name (rewrite->from);
          g_autofree char *sentence =
              g_strdup_printf (_ ("%s has been changed, and could not be restored."), name);

          g_prefix_error (error, "%s\n", sentence);
        }
    }
}

static gboolean
commit (PienaRewrites *rewrites, GError **error)
{
  for (guint i = 0; i < rewrites->len; i++)
    {
      const PienaRewrite *rewrite = rewrites->pdata[i];
      g_autofree char *version = piena_file_dup_version (rewrite->from, rewrite->version);

      if (!g_str_equal (version ?: "", rewrite->version))
        return (rewrite->before ? piena_fail_as_changed : fail_as_taken) (rewrite->from, error);
    }
  for (guint i = 0; i < rewrites->len; i++)
    {
      const PienaRewrite *rewrite = rewrites->pdata[i];
      gboolean is_replaced = replace_contents (rewrites, i, error);

      if (!is_replaced || (is_move (rewrite) && !move (rewrite->from, rewrite->to, error)))
        {
          restore (rewrites, i + is_replaced, i, error);
          return FALSE;
        }
    }
  return TRUE;
}

gboolean
piena_rewrites_commit (PienaRewrites *rewrites, GError **error)
{
  gboolean is_done = commit (rewrites, error);

  for (guint i = 0; is_done && i < rewrites->len; i++)
    {
      PienaRewrite *rewrite = rewrites->pdata[i];

      g_clear_pointer (&rewrite->version, g_free);
      remove_folders (rewrite->old_folders);
    }
  unstage_all (rewrites);
  return is_done;
}
