/* Turns a page of the manual from Markdown, which md4c parses, into a flat list of blocks. */
#pragma once

#include <glib.h>

typedef enum
{
  PIENA_BLOCK_PARAGRAPH,
  PIENA_BLOCK_HEADING,
  PIENA_BLOCK_ITEM,
  PIENA_BLOCK_CODE,
  PIENA_BLOCK_TABLE,
  PIENA_BLOCK_PICTURE,
} PienaBlockType;

typedef struct
{
  PienaBlockType type;
  guint level;     /* of a heading from 1, or of an item from 0 */
  GString *text;   /* plain; for a picture, its description */
  GString *markup; /* the same for a GtkLabel, with its emphasis and links */
  char *detail;    /* an item's bullet or number, or a picture's path */
  GPtrArray *rows; /* of a table, the headings first: each a GPtrArray with a PienaBlock for each cell */
} PienaBlock;

/* Returns the blocks of @text, which is UTF-8, as an array that owns each PienaBlock. */
GPtrArray *piena_markdown_parse (const char *text);

/* Returns what a link to the heading with this plain @text has after its "#". Free it. */
char *piena_markdown_dup_anchor (const char *text);
