/* A command of piena-cli: one file with one descriptor, and a line in the list in main.c. */
#pragma once

#include "formats/format.h"
#include "formats/json/writer.h"

typedef enum
{
  PIENA_EXIT_DONE,
  PIENA_EXIT_FAILED,
  PIENA_EXIT_USAGE,
} PienaExit;

/* As `n_operands`: one or more. The array that `run` gets ends with NULL. */
#define PIENA_CLI_ANY_OPERANDS G_MAXUINT

typedef struct
{
  const char *name;
  const char *operands; /* untranslated, such as "MAP OUT.png" */
  guint n_operands;
  const char *summary;         /* untranslated */
  const GOptionEntry *options; /* or NULL */

  /* FALSE with an error of G_OPTION_ERROR is wrong usage. FALSE without one is a fault that it has printed.
   */
  gboolean (*run) (GFile **operands, PienaProgress *progress, GError **error);
} PienaCliCommand;

extern const PienaCliCommand piena_cli_render, piena_cli_convert, piena_cli_info, piena_cli_probe,
    piena_cli_path, piena_cli_check, piena_cli_export, piena_cli_import, piena_cli_diff, piena_cli_merge;

/* Keeps @object, unless that is NULL, until the program ends: freeing a large one only delays the end. */
void piena_cli_keep (gpointer object);

/* Frees what has been kept, for a command that goes on. */
void piena_cli_free_kept (void);

/* Prints a line on standard output. */
void piena_cli_print (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* Prints @sentence on standard error as a warning about @file. */
void piena_cli_warn (GFile *file, const char *sentence);

/* Prints and frees @json, after ending its outermost object. */
void piena_cli_print_json (PienaJsonWriter *json);

/* Sets an error of wrong usage, and returns FALSE. */
gboolean piena_cli_misuse (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Reads @text, the value of @option, into @count @numbers between @min and @max. They have commas between
 * them and a decimal point in every locale. */
gboolean piena_cli_parse_numbers (const char *option, const char *text, double *numbers, guint count,
                                  double min, double max, gboolean whole, GError **error);

/* Reads @text, the value of @option, as a cell written P,N. NULL @text is wrong usage. */
gboolean piena_cli_parse_cell (const char *option, const char *text, PienaCell *cell, GError **error);

/* Reads @text, the value of @option, as P,N or P,N,LEVEL. Without a level, *@level stays as it is. */
gboolean piena_cli_parse_place (const char *option, const char *text, PienaCell *cell, double *level,
                                GError **error);
