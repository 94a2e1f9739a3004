#include "ui/desktop/markdown.h"

#include <md4c.h>
#include <string.h>

#define BULLET 0 /* in place of an item's number */

typedef struct
{
  GPtrArray *blocks;
  PienaBlock *open;  /* the block or table cell that takes text, or NULL */
  PienaBlock *table; /* that is open, or NULL */
  GArray *numbers;   /* of the next item, plus 1, in each list that is open */
} Builder;

static void
free_block (gpointer data)
{
  g_autofree PienaBlock *block = data;

  g_string_free (block->text, TRUE);
  g_string_free (block->markup, TRUE);
  g_free (block->detail);
  g_ptr_array_unref (block->rows);
}

static PienaBlock *
add_block (GPtrArray *blocks, PienaBlockType type)
{
  PienaBlock *block = g_new0 (PienaBlock, 1);

  block->type = type;
  block->text = g_string_new (NULL);
  block->markup = g_string_new (NULL);
  block->rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  g_ptr_array_add (blocks, block);
  return block;
}

/* The text of a list's item may go on after a block within it. */
static PienaBlock *
get_open (Builder *builder)
{
  return builder->open = builder->open ?: add_block (builder->blocks, PIENA_BLOCK_PARAGRAPH);
}

static void
add_item (Builder *builder)
{
  guint *number = &g_array_index (builder->numbers, guint, builder->numbers->len - 1);

  builder->open = add_block (builder->blocks, PIENA_BLOCK_ITEM);
  builder->open->level = builder->numbers->len - 1;
  builder->open->detail = *number == BULLET ? g_strdup ("•") : g_strdup_printf ("%u.", (*number)++ - 1);
}

static int
enter_block (MD_BLOCKTYPE type, void *detail, void *data)
{
  Builder *builder = data;

  if (type == MD_BLOCK_UL || type == MD_BLOCK_OL)
    {
      guint first = type == MD_BLOCK_OL ? ((MD_BLOCK_OL_DETAIL *) detail)->start + 1 : BULLET;

      g_array_append_val (builder->numbers, first);
    }
  else if (type == MD_BLOCK_LI)
    add_item (builder);
  else if (type == MD_BLOCK_H)
    {
      builder->open = add_block (builder->blocks, PIENA_BLOCK_HEADING);
      builder->open->level = ((MD_BLOCK_H_DETAIL *) detail)->level;
    }
  else if (type == MD_BLOCK_CODE)
    builder->open = add_block (builder->blocks, PIENA_BLOCK_CODE);
  else if (type == MD_BLOCK_TABLE)
    builder->table = add_block (builder->blocks, PIENA_BLOCK_TABLE);
  else if (type == MD_BLOCK_TR)
    g_ptr_array_add (builder->table->rows, g_ptr_array_new_with_free_func (free_block));
  else if (type == MD_BLOCK_TH || type == MD_BLOCK_TD)
    builder->open =
        add_block (builder->table->rows->pdata[builder->table->rows->len - 1], PIENA_BLOCK_PARAGRAPH);
  return 0;
}

static int
leave_block (MD_BLOCKTYPE type, void *detail, void *data)
{
  Builder *builder = data;

  if (type == MD_BLOCK_UL || type == MD_BLOCK_OL)
    g_array_set_size (builder->numbers, builder->numbers->len - 1);
  else if (type == MD_BLOCK_TABLE)
    builder->table = NULL;
  else if (type == MD_BLOCK_CODE && builder->open->text->len > 0)
    g_string_truncate (builder->open->text, builder->open->text->len - 1); /* its last line break */
  builder->open = NULL;
  return 0;
}

static const char *const span_tags[] = {
  [MD_SPAN_EM] = "i",     [MD_SPAN_STRONG] = "b", [MD_SPAN_A] = "a",
  [MD_SPAN_IMG] = "span", [MD_SPAN_CODE] = "tt",
};

static int
enter_span (MD_SPANTYPE type, void *detail, void *data)
{
  PienaBlock *block = get_open (data);

  if (type == MD_SPAN_A)
    {
      const MD_ATTRIBUTE *target = &((MD_SPAN_A_DETAIL *) detail)->href;
      g_autofree char *escaped = g_markup_escape_text (target->text ?: "", target->size);

      g_string_append_printf (block->markup, "<a href=\"%s\">", escaped);
      return 0;
    }
  if (type == MD_SPAN_IMG && block->type == PIENA_BLOCK_PARAGRAPH && block->markup->len == 0)
    {
      const MD_ATTRIBUTE *path = &((MD_SPAN_IMG_DETAIL *) detail)->src;

      block->type = PIENA_BLOCK_PICTURE;
      block->detail = g_strndup (path->text ?: "", path->size);
    }
  g_string_append_printf (block->markup, "<%s>", span_tags[type]);
  return 0;
}

static int
leave_span (MD_SPANTYPE type, void *detail, void *data)
{
  g_string_append_printf (get_open (data)->markup, "</%s>", span_tags[type]);
  return 0;
}

static int
add_text (MD_TEXTTYPE type, const MD_CHAR *text, MD_SIZE size, void *data)
{
  PienaBlock *block = get_open (data);
  const Builder *builder = data;
  g_autoptr (GString) plain = type == MD_TEXT_SOFTBR ? g_string_new (" ") : g_string_new_len (text, size);

  /* A bar in a table's cell is escaped even in code, where md4c leaves the backslash. */
  if (builder->table)
    g_string_replace (plain, "\\|", "|", 0);

  g_autofree char *escaped = g_markup_escape_text (plain->str, -1);
  g_string_append (block->text, plain->str);
  g_string_append (block->markup, escaped);
  return 0;
}

GPtrArray *
piena_markdown_parse (const char *text)
{
  static const MD_PARSER parser = {
    .flags = MD_FLAG_TABLES | MD_FLAG_NOHTML,
    .enter_block = enter_block,
    .leave_block = leave_block,
    .enter_span = enter_span,
    .leave_span = leave_span,
    .text = add_text,
  };
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (guint));
  Builder builder = { .blocks = g_ptr_array_new_with_free_func (free_block), .numbers = numbers };

  md_parse (text, strlen (text), &parser, &builder);
  return builder.blocks;
}

char *
piena_markdown_dup_anchor (const char *text)
{
  GString *anchor = g_string_new (NULL);

  for (; *text; text = g_utf8_next_char (text))
    if (*text == ' ' || *text == '-')
      g_string_append_c (anchor, '-');
    else if (*text == '_' || g_unichar_isalnum (g_utf8_get_char (text)))
      g_string_append_unichar (anchor, g_unichar_tolower (g_utf8_get_char (text)));
  return g_string_free (anchor, FALSE);
}
