#include "base/links.h"
#include "base/paths.h"
#include "cli/command.h"
#include "cli/ticker.h"
#include "config.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <signal.h>
#include <string.h>

#define PROGRAM "piena-cli"

static const PienaCliCommand *const commands[] = {
  &piena_cli_render, &piena_cli_convert, &piena_cli_info,   &piena_cli_probe, &piena_cli_path,
  &piena_cli_check,  &piena_cli_export,  &piena_cli_import, &piena_cli_diff,  &piena_cli_merge,
};

static void
print_help (FILE *stream)
{
  fprintf (stream, "%s\n\n", _ ("Usage: piena-cli COMMAND [OPTION…] FILE…"));
  fprintf (stream, "%s\n\n%s\n", _ ("Works with isometric maps, from Piena or Tiled, without a window."),
           _ ("Commands:"));
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    fprintf (stream, "  %-9s%s\n", commands[i]->name, _ (commands[i]->summary));
  fprintf (stream, "\n%s\n",
           _ ("\"piena-cli COMMAND --help\" lists a command's options, and \"piena-cli --version\" shows the "
              "version."));
}

/* A name such as "level:1.piena" looks like an address to GIO. */
static GFile *
file_for_operand (const char *operand)
{
  return strstr (operand, "://") ? g_file_new_for_commandline_arg (operand)
                                 : piena_file_new_for_argument (operand);
}

static gboolean
run (const PienaCliCommand *command, int argc, char **argv, GError **error)
{
  g_autoptr (GOptionContext) context = g_option_context_new (command->operands);
  g_autofree char *name = g_strconcat (PROGRAM " ", command->name, NULL);
  g_auto (GStrv) operands = NULL;
  const GOptionEntry rest[] = {
    { .long_name = G_OPTION_REMAINING, .arg = G_OPTION_ARG_FILENAME_ARRAY, .arg_data = &operands }, { 0 }
  };

  g_set_prgname (name);
  g_option_context_set_translation_domain (context, GETTEXT_PACKAGE);
  g_option_context_set_summary (context, command->summary);
  if (command->options)
    g_option_context_add_main_entries (context, command->options, GETTEXT_PACKAGE);
  g_option_context_add_main_entries (context, rest, NULL);
  if (!g_option_context_parse (context, &argc, &argv, error))
    return FALSE;
  if (!operands
      || (command->n_operands != PIENA_CLI_ANY_OPERANDS && g_strv_length (operands) != command->n_operands))
    return piena_cli_misuse (error, _ ("The command is written as: %s %s"), name, _ (command->operands));

  g_autoptr (GPtrArray) files = g_ptr_array_new_null_terminated (1, g_object_unref, TRUE);
  for (char **operand = operands; *operand; operand++)
    g_ptr_array_add (files, file_for_operand (*operand));

  g_autoptr (PienaProgress) progress = piena_progress_new ();
  piena_ticker_start (progress);
  gboolean done = command->run ((GFile **) files->pdata, progress, error);
  piena_ticker_stop ();
  return done;
}

static gboolean
dispatch (int argc, char **argv, GError **error)
{
  if (g_strv_contains ((const char *const[]){ "--help", "-h", "help", NULL }, argv[0]))
    {
      print_help (stdout);
      return TRUE;
    }
  if (g_str_equal (argv[0], "--version"))
    {
      puts (PROGRAM " " PIENA_VERSION);
      return TRUE;
    }
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (argv[0], commands[i]->name))
      return run (commands[i], argc, argv, error);
  return piena_cli_misuse (error, _ ("There is no command \"%s\"."), argv[0]);
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  piena_init_locale ();
  g_set_prgname (PROGRAM);
  /* Past a limit on file sizes, writing fails like on a full disk instead of ending the program. */
  signal (SIGXFSZ, SIG_IGN);
  if (argc < 2)
    {
      print_help (stderr);
      return PIENA_EXIT_USAGE;
    }

  gboolean done = dispatch (argc - 1, argv + 1, &error);
  if (!error && (fflush (stdout) != 0 || ferror (stdout)))
    g_set_error (&error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("The result cannot be printed: %s"),
                 g_strerror (errno));
  if (!error)
    return done ? PIENA_EXIT_DONE : PIENA_EXIT_FAILED;

  fprintf (stderr, PROGRAM ": %s\n", error->message);
  if (error->domain != G_OPTION_ERROR)
    return PIENA_EXIT_FAILED;
  fprintf (stderr, _ ("For help, run \"%s --help\".\n"), g_get_prgname ());
  return PIENA_EXIT_USAGE;
}
