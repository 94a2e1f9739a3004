#include "merge/merge.h"
#include "base/links.h"
#include "cli/command.h"
#include "formats/files.h"

#include <glib/gi18n.h>

static char *real_path;

static const GOptionEntry options[] = {
  { "path", 0, 0, G_OPTION_ARG_FILENAME, &real_path, N_ ("The file’s real name, from which its paths count"),
    N_ ("NAME") },
  { 0 },
};

static void
report (GFile *file, const PienaMergeCounts *left)
{
  g_autofree char *name = g_file_get_parse_name (file);
  unsigned long count = left->cells + left->fields;

  if (count)
    piena_cli_print (ngettext ("%s: %lu conflict is left. Settle it in Piena.",
                               "%s: %lu conflicts are left. Settle them in Piena.", count),
                     name, count);
  if (left->elements)
    piena_cli_print (
        ngettext ("%s: both sides added an element under one id. Both are kept (%u new id); check "
                  "the maps that use it.",
                  "%s: both sides added elements under the same ids. All are kept (%u new ids); "
                  "check the maps that use them.",
                  left->elements),
        name, left->elements);
}

static gboolean
run (GFile **operands, PienaProgress *progress, GError **error)
{
  g_autoptr (GFile) file =
      real_path ? piena_file_new_for_argument (real_path) : g_object_ref (operands[PIENA_OURS]);
  g_autoptr (GBytes) base = piena_read_file (operands[PIENA_BASE], NULL, error);
  g_autoptr (GBytes) ours = base ? piena_read_file (operands[PIENA_OURS], NULL, error) : NULL;
  g_autoptr (GBytes) theirs = ours ? piena_read_file (operands[PIENA_THEIRS], NULL, error) : NULL;
  PienaMergeCounts left;
  g_autoptr (GBytes) merged = theirs ? piena_merge_files ((GBytes *[]){ base, ours, theirs },
                                                          &(PienaIo){ .file = file }, &left, error)
                                     : NULL;

  if (!merged || (merged != ours && !piena_write_file (operands[PIENA_OURS], merged, error)))
    return FALSE;
  report (file, &left);
  return !left.cells && !left.fields && !left.elements;
}

const PienaCliCommand piena_cli_merge = {
  "merge", N_ ("BASE OURS THEIRS"),
  3,       N_ ("Merge two versions of a map, palette or project into OURS, and fail if conflicts are left"),
  options, run,
};
