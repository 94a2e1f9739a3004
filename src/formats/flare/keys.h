/* How the keys of a section of a Flare map are kept. Each becomes a text property, and one that comes again
 * is called "key#2", "key#3" and so on. Their order, with the comments between them, is a note in the `extra`
 * of what the section became, so it outlasts programs that sort properties. */
#pragma once

#include "formats/flare-mod/lines.h"

/* The notes. All are texts, under the member "flare" of an `extra`. */
#define PIENA_FLARE_NOTE_LINES "lines"     /* "NAME=" for each key, and other lines as they are */
#define PIENA_FLARE_NOTE_SECTION "section" /* object: its section, if that is none of the engine's */
#define PIENA_FLARE_NOTE_LOCATION                                                                            \
  "location"                                 /* object: its location, if that is not four positive numbers   \
                                              */
#define PIENA_FLARE_NOTE_RANDOM "random"     /* object: the map that stands in for a random one */
#define PIENA_FLARE_NOTE_BEFORE "before"     /* map: the lines before its first section */
#define PIENA_FLARE_NOTE_OTHERS "others"     /* map: the sections that the engine ignores */
#define PIENA_FLARE_NOTE_MOD "mod"           /* map: the name of the mod that it came from */
#define PIENA_FLARE_NOTE_GAME "game"         /* map: the game that that mod belongs to */
#define PIENA_FLARE_NOTE_PATH "path"         /* map: its path in that mod */
#define PIENA_FLARE_NOTE_COMBINED "combined" /* map: it was put together from several files */
#define PIENA_FLARE_NOTE_CRLF "crlf"         /* map: its lines end as on Windows */
#define PIENA_FLARE_NOTE_GATES "gates"       /* walk layer: it is only for play; see gates.h */
#define PIENA_FLARE_NOTE_TILESET "tileset"   /* map and palette: the path of the tileset */
#define PIENA_FLARE_NOTE_CHECKSUM "checksum" /* palette: of its art as the tileset gave it */

/* The note called @name, or NULL. It is valid as long as @extra, which may be NULL. */
const char *piena_flare_get_note (GVariant *extra, const char *name);

/* Replaces *@extra by one that has the note @name. A NULL @text removes it. */
void piena_flare_set_note (GVariant **extra, const char *name, const char *text);

/* The lines of a section, after the one with its name. */
typedef struct
{
  const PienaFlareLine *heading, *lines;
  guint count;
} PienaFlareSection;

/* The last line of @section that has @key, which is the one that counts. NULL if there is none. */
const PienaFlareLine *piena_flare_section_find (PienaFlareSection section, const char *key);

/* Notes the order of @section in *@extra, and appends its keys to @properties. The last line of each key in
 * @taken is left to the caller, and no property gets such a name. */
void piena_flare_keep_keys (PienaFlareSection section, const char *const *taken, PienaProperties *properties,
                            GVariant **extra);

/* Appends a text property to @keys. */
void piena_flare_add_key (PienaProperties *keys, const char *name, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

/* Appends to @out a line for each of @keys, first those that are noted in @extra, in that order. Returns
 * FALSE if Flare's text cannot hold some of them as they are. */
gboolean piena_flare_put_keys (GString *out, const PienaProperties *keys, GVariant *extra);

/* Appends @text to @out without its line breaks, and then ends the line. */
void piena_flare_put_line (GString *out, const char *text);
