#include "ui/desktop/markdown.h"

#include <string.h>

#define FENCE "```"

static void
free_block (gpointer data)
{
  g_autofree PienaBlock *block = data;

  g_string_free (block->text, TRUE);
  g_free (block->detail);
  g_ptr_array_unref (block->rows);
}

static PienaBlock *
add_block (GPtrArray *blocks, PienaBlockType type, const char *text)
{
  PienaBlock *block = g_new0 (PienaBlock, 1);

  block->type = type;
  block->text = g_string_new (text);
  block->rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  g_ptr_array_add (blocks, block);
  return block;
}

/* The text before the match, the pattern's groups and the text after it; NULL if there is no match. */
static GStrv
match (const char *pattern, const char *line)
{
  return g_regex_match_simple (pattern, line, 0, 0) ? g_regex_split_simple (pattern, line, 0, 0) : NULL;
}

static void
add_row (PienaBlock *table, const char *line)
{
  if (line[strspn (line, "|-: ")] == '\0' && strchr (line, '-') && table->rows->len == 1)
    return;

  g_auto (GStrv) parts = g_regex_split_simple ("(?<!\\\\)\\|", line + 1, 0, 0);
  g_autoptr (GStrvBuilder) cells = g_strv_builder_new ();
  for (char **part = parts; *part && (part[1] || **part); part++)
    {
      g_autoptr (GString) cell = g_string_new (g_strstrip (*part));

      g_string_replace (cell, "\\|", "|", 0);
      g_strv_builder_add (cells, cell->str);
    }
  g_ptr_array_add (table->rows, g_strv_builder_end (cells));
}

/* Takes a line outside code. Returns the block that the next line may continue, as @open is for this one. */
static PienaBlock *
add_line (GPtrArray *blocks, PienaBlock *open, const char *line)
{
  guint indent = strspn (line, " ");
  g_auto (GStrv) heading = match ("^(#+) +(.*)$", line);
  g_auto (GStrv) picture = match ("^!\\[(.*)\\]\\((\\S+)\\)$", line);
  g_auto (GStrv) item = match ("^ *([-*]|\\d+\\.) +(.*)$", line);

  line += indent;
  if (*line == '\0')
    return NULL;
  if (heading)
    {
      add_block (blocks, PIENA_BLOCK_HEADING, heading[2])->level = strlen (heading[1]);
      return NULL;
    }
  if (picture)
    {
      add_block (blocks, PIENA_BLOCK_PICTURE, picture[1])->detail = g_strdup (picture[2]);
      return NULL;
    }
  if (g_str_has_prefix (line, FENCE))
    return add_block (blocks, PIENA_BLOCK_CODE, NULL);
  if (*line == '|')
    {
      open = open && open->type == PIENA_BLOCK_TABLE ? open : add_block (blocks, PIENA_BLOCK_TABLE, NULL);
      add_row (open, line);
      return open;
    }
  if (item)
    {
      open = add_block (blocks, PIENA_BLOCK_ITEM, item[2]);
      open->level = indent / 2;
      open->detail = g_strdup (g_ascii_isdigit (*item[1]) ? item[1] : "•");
      return open;
    }
  if (!open || open->type == PIENA_BLOCK_TABLE)
    return add_block (blocks, PIENA_BLOCK_PARAGRAPH, line);
  g_string_append_printf (open->text, " %s", line);
  return open;
}

GPtrArray *
piena_markdown_parse (const char *text)
{
  GPtrArray *blocks = g_ptr_array_new_with_free_func (free_block);
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  PienaBlock *open = NULL;

  for (char **line = lines; *line; line++)
    {
      gboolean in_code = open && open->type == PIENA_BLOCK_CODE;

      g_strchomp (*line);
      if (in_code && g_str_has_prefix (*line + strspn (*line, " "), FENCE))
        open = NULL;
      else if (in_code)
        g_string_append_printf (open->text, open->text->len ? "\n%s" : "%s", *line);
      else if (!open && g_str_has_prefix (*line, "    "))
        add_block (blocks, PIENA_BLOCK_CODE, g_strchug (*line));
      else
        open = add_line (blocks, open, *line);
    }
  return blocks;
}

/* The text is escaped before it is matched, which leaves all of Markdown's signs as they are. */
static char *replace_spans (const char *escaped);

static gboolean
append_span (const GMatchInfo *span, GString *markup, gpointer data)
{
  static const char *const tags[] = { "tt", "b", "i" };
  g_auto (GStrv) groups = g_match_info_fetch_all (span);
  guint last = g_strv_length (groups) - 1;

  if (last == 1)
    g_string_append_printf (markup, "<tt>%s</tt>", groups[1]);
  else if (last <= G_N_ELEMENTS (tags))
    {
      g_autofree char *inner = replace_spans (groups[last]);

      g_string_append_printf (markup, "<%s>%s</%s>", tags[last - 1], inner, tags[last - 1]);
    }
  else if (last == 5)
    {
      g_autofree char *inner = replace_spans (groups[4]);

      g_string_append_printf (markup, "<a href=\"%s\">%s</a>", groups[5], inner);
    }
  else
    g_string_append (markup, groups[last]);
  return FALSE;
}

static char *
replace_spans (const char *escaped)
{
  static GRegex *spans;

  if (!spans)
    spans = g_regex_new ("`([^`]+)`"
                         "|\\*\\*(.+?)\\*\\*"
                         "|\\*([^* `][^*`]*)(?<! )\\*"
                         "|!?\\[([^][]+)\\]\\(([^) ]+)\\)"
                         "|\\\\([][\\\\`*_#])",
                         0, 0, NULL);
  return g_regex_replace_eval (spans, escaped, -1, 0, 0, append_span, NULL, NULL);
}

char *
piena_markdown_to_markup (const char *text)
{
  g_autofree char *escaped = g_markup_escape_text (text, -1);

  return replace_spans (escaped);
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
