/* As much of Markdown as the manual is written in. */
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
  GString *text;   /* still Markdown, but for code */
  char *detail;    /* an item's bullet or number, or a picture's path */
  GPtrArray *rows; /* of a table: GStrv, the headings first */
} PienaBlock;

/* An array of PienaBlock that owns them. @text is UTF-8. */
GPtrArray *piena_markdown_parse (const char *text);

/* Markup for a GtkLabel, from the text of a block or a cell. Free it. */
char *piena_markdown_to_markup (const char *text);

/* What a link to the heading @text has after its "#". Free it. */
char *piena_markdown_dup_anchor (const char *text);
