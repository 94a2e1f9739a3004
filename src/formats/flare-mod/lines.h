/* The lines of one of Flare's text files, as the engine meets them. "INCLUDE PATH" stands for the lines of
 * that file, and a file that begins with "APPEND" goes on from the one that it would otherwise replace. */
#pragma once

#include "formats/flare-mod/mods.h"

#define PIENA_FLARE_MAX_LINES (1000 * 1000) /* with all that is included */
#define PIENA_FLARE_MAX_FILES 1000          /* that one file is put together from */

typedef enum
{
  PIENA_FLARE_LINE_SECTION, /* "[key]" */
  PIENA_FLARE_LINE_KEY,     /* "key=value" */
  PIENA_FLARE_LINE_COMMENT,
  PIENA_FLARE_LINE_OTHER, /* such as a row of a layer */
} PienaFlareLineType;

/* Blank lines are left out, and no text begins or ends with a space. */
typedef struct
{
  PienaFlareLineType type;
  const char *key;   /* "" for comments and others */
  const char *value; /* for comments and others, the whole line */
  GFile *file;
  guint number;
} PienaFlareLine;

/* It owns all that its lines point to. */
typedef struct
{
  GArray *lines;    /* PienaFlareLine */
  GPtrArray *files; /* GFile: all that were read */
  GPtrArray *texts; /* private */
} PienaFlareText;

/* Reads @length bytes of @contents, which are those of `io->file` in the last of @mods. */
PienaFlareText *piena_flare_text_parse (const char *contents, gsize length, const PienaFlareMods *mods,
                                        const PienaIo *io, GError **error);

/* Reads the file that @path names in @mods. */
PienaFlareText *piena_flare_text_load (const char *path, const PienaFlareMods *mods, GError **error);

/* Frees the text and its lines. */
void piena_flare_text_free (PienaFlareText *self);

/* The line at @position. Unowned; NULL past the end. */
const PienaFlareLine *piena_flare_text_get_line (const PienaFlareText *self, guint position);

/* The last line that has @key, in any section. Unowned; NULL if there is none, or if @self is NULL. */
const PienaFlareLine *piena_flare_text_find (const PienaFlareText *self, const char *key);

/* Whether @line, which may be NULL, gives a value to @key. */
gboolean piena_flare_line_has_key (const PienaFlareLine *line, const char *key);

/* Sets @error to "FILE:LINE: cause" for a broken @line. Returns FALSE. */
gboolean piena_flare_line_fail (const PienaFlareLine *line, GError **error, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

/* Whether a line of @text begins with @prefix, not counting spaces in either. It tells the kinds of file
 * apart. */
gboolean piena_flare_has_line (const char *text, const char *prefix);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaFlareText, piena_flare_text_free)
