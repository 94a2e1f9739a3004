#include "tables/filter.h"

#include <math.h>
#include <string.h>

typedef struct
{
  const PienaColumn *column; /* NULL for any */
  char relation[3];          /* ":", "=", "!=", "<", "<=", ">" or ">=" */
  char *text;
  double number; /* NAN if the text is none */
} Term;

static void
clear_term (gpointer term)
{
  g_free (((Term *) term)->text);
}

static Term
read_term (const char *word, const GPtrArray *columns)
{
  size_t at = strcspn (word, ":=!<>"),
         length = word[at] && word[at + 1] == '=' && strchr ("!<>", word[at]) ? 2 : 1;
  g_autofree char *name = g_strndup (word, at);
  int column = word[at] && (word[at] != '!' || length == 2) ? piena_columns_find_named (columns, name) : -1;
  Term term = { .relation = ":" };

  if (column >= 0)
    {
      term.column = columns->pdata[column];
      g_strlcpy (term.relation, word + at, length + 1);
      word += at + length;
    }

  g_autofree char *plain = piena_number_dup_plain (word, PIENA_DECIMAL_POINT, NULL);
  term.text = g_utf8_casefold (word, -1);
  term.number = plain ? g_ascii_strtod (plain, NULL) : NAN;
  return term;
}

GArray *
piena_row_filter_new (const char *text, const GPtrArray *columns)
{
  GArray *terms = g_array_new (FALSE, FALSE, sizeof (Term));
  g_autoptr (GString) word = g_string_new (NULL);
  gboolean is_quoted = FALSE;

  g_array_set_clear_func (terms, clear_term);
  do
    if (*text == '"')
      is_quoted = !is_quoted;
    else if (*text && (*text != ' ' || is_quoted))
      g_string_append_c (word, *text);
    else if (word->len > 0)
      {
        Term term = read_term (word->str, columns);

        g_array_append_val (terms, term);
        g_string_truncate (word, 0);
      }
  while (*text++);
  return terms;
}

static GStrv
get_labels (PienaInstance *row, const GPtrArray *columns)
{
  if (row->labels)
    return row->labels;
  row->labels = g_new0 (char *, columns->len + 1);
  for (guint i = 0; i < columns->len; i++)
    {
      g_autofree char *label = piena_instance_dup_label (row, columns->pdata[i], PIENA_DECIMAL_POINT);

      row->labels[i] = g_str_is_ascii (label) ? g_ascii_strdown (label, -1) : g_utf8_casefold (label, -1);
    }
  return row->labels;
}

/* A cell is equal both to what it shows and to what it stores, such as a row's name and its id. */
static gboolean
is_equal (const Term *term, PienaInstance *row, const char *label)
{
  g_autofree char *text = piena_instance_dup_text (row, term->column, PIENA_DECIMAL_POINT);

  return g_str_equal (label, term->text) || g_ascii_strcasecmp (text, term->text) == 0;
}

static gboolean
matches (const Term *term, PienaInstance *row, const GPtrArray *columns)
{
  char relation = term->relation[0];
  double number;

  if (term->column && relation != ':' && !isnan (term->number)
      && piena_instance_get_number (row, term->column, &number))
    return number == term->number ? relation != '!' && strchr (term->relation, '=')
                                  : relation == '!' || relation == (number < term->number ? '<' : '>');
  if (relation == '<' || relation == '>')
    return !*term->text;

  GStrv labels = get_labels (row, columns);
  if (relation != ':')
    return is_equal (term, row, labels[term->column->position]) == (relation == '=');
  for (guint i = 0; labels[i]; i++)
    if ((!term->column || i == term->column->position) && strstr (labels[i], term->text))
      return TRUE;
  return FALSE;
}

gboolean
piena_row_filter_matches (const GArray *filter, PienaInstance *row, const GPtrArray *columns)
{
  for (guint i = 0; i < filter->len; i++)
    if (!matches (&g_array_index (filter, Term, i), row, columns))
      return FALSE;
  return TRUE;
}
