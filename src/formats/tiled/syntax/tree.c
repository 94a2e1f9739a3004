#include "formats/tiled/syntax/tree.h"

#include "formats/json/writer.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#define MAX_EXACT ((gint64) 1 << 53) /* a double holds every whole number up to this */
#define BLOCK_SIZE ((gsize) 1 << 16)
#define MAX_MAGNITUDE 1e9 /* of positions and sizes, so that whatever is derived from them stays finite */

PienaTree *
piena_tree_new (const PienaIo *io)
{
  PienaTree *tree = g_new0 (PienaTree, 1);

  tree->io = io ? *io : (PienaIo){ 0 };
  if (tree->io.file)
    g_object_ref (tree->io.file);
  tree->blocks = g_ptr_array_new_with_free_func (g_free);
  return tree;
}

void
piena_tree_free (PienaTree *tree)
{
  g_clear_object (&tree->io.file);
  g_clear_error (&tree->error);
  g_ptr_array_unref (tree->blocks);
  g_free (tree);
}

static gpointer
allocate (PienaTree *tree, gsize size)
{
  size = (size + 7) & ~(gsize) 7;
  if (size > tree->room_left)
    {
      tree->room_left = MAX (size, BLOCK_SIZE);
      tree->room = g_malloc (tree->room_left);
      g_ptr_array_add (tree->blocks, tree->room);
    }
  tree->room_left -= size;
  tree->room += size;
  return tree->room - size;
}

const char *
piena_tree_copy_text (PienaTree *tree, const char *text, gsize length)
{
  char *copy = allocate (tree, length + 1);

  memcpy (copy, text, length);
  copy[length] = '\0';
  return copy;
}

const char *
piena_tree_keep_text (PienaTree *tree, char *text)
{
  g_ptr_array_add (tree->blocks, text);
  return text;
}

void
piena_tree_fail (PienaTree *tree, const PienaNode *node, PienaFormatError code, const char *format, ...)
{
  guint line = node ? node->line : tree->line;
  va_list arguments;

  if (tree->error)
    return;
  va_start (arguments, format);
  g_autofree char *cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_autofree char *valid = g_utf8_make_valid (cause, -1);
  piena_io_fail (&tree->io, &tree->error, code, line, "%s", valid);
}

gboolean
piena_tree_check_limits (PienaTree *tree, guint depth)
{
  if (depth >= PIENA_MAX_NESTING)
    piena_tree_fail (tree, NULL, PIENA_FORMAT_ERROR_LIMIT, _ ("Nesting goes past the limit of %d levels."),
                     PIENA_MAX_NESTING);
  if (tree->count > PIENA_TILED_MAX_VALUES)
    piena_tree_fail (tree, NULL, PIENA_FORMAT_ERROR_LIMIT,
                     _ ("The file goes past the limit of %d values, cells not counted."),
                     PIENA_TILED_MAX_VALUES);
  return !tree->error;
}

gboolean
piena_tree_finish (PienaTree *tree, GError **error)
{
  if (!tree->error)
    return TRUE;
  g_propagate_error (error, g_error_copy (tree->error));
  return FALSE;
}

void
piena_node_append (PienaNode *parent, PienaNode *child)
{
  child->next = NULL;
  *(parent->last ? &parent->last->next : &parent->first) = child;
  parent->last = child;
}

PienaNode *
piena_tree_add (PienaTree *tree, PienaNode *parent, const char *name, PienaNodeType type)
{
  PienaNode *node = allocate (tree, sizeof *node);

  *node = (PienaNode){ .name = name, .first = NULL, .last = NULL, .line = tree->line, .type = type };
  tree->count++;
  if (parent)
    piena_node_append (parent, node);
  return node;
}

PienaNode *
piena_tree_add_number (PienaTree *tree, PienaNode *parent, const char *name, double number)
{
  PienaNode *node = piena_tree_add (tree, parent, name, PIENA_NODE_NUMBER);

  node->number = number;
  return node;
}

PienaNode *
piena_tree_add_integer (PienaTree *tree, PienaNode *parent, const char *name, gint64 integer)
{
  PienaNode *node = piena_tree_add (tree, parent, name, PIENA_NODE_NUMBER);

  piena_node_set_integer (node, integer);
  return node;
}

PienaNode *
piena_tree_add_flag (PienaTree *tree, PienaNode *parent, const char *name, gboolean flag)
{
  PienaNode *node = piena_tree_add (tree, parent, name, PIENA_NODE_FLAG);

  node->number = !!flag;
  return node;
}

PienaNode *
piena_tree_add_text (PienaTree *tree, PienaNode *parent, const char *name, const char *text)
{
  PienaNode *node = piena_tree_add (tree, parent, name, PIENA_NODE_TEXT);

  node->text = text ? piena_tree_copy_text (tree, text, strlen (text)) : "";
  return node;
}

void
piena_tree_add_colour (PienaTree *tree, PienaNode *parent, const char *name, guint32 colour)
{
  char text[16];

  if (colour >> 24 == 0xff)
    g_snprintf (text, sizeof text, "#%06x", colour & 0xffffff);
  else
    g_snprintf (text, sizeof text, "#%08x", colour);
  if (colour)
    piena_tree_add_text (tree, parent, name, text);
}

PienaNode *
piena_tree_add_item (PienaTree *tree, PienaNode *parent, const char *name)
{
  PienaNode *array = piena_node_find (parent, name) ?: piena_tree_add (tree, parent, name, PIENA_NODE_ARRAY);

  if (array->type != PIENA_NODE_ARRAY)
    *array = (PienaNode){ .name = name, .next = array->next, .line = array->line, .type = PIENA_NODE_ARRAY };
  return piena_tree_add (tree, array, NULL, PIENA_NODE_RECORD);
}

PienaNode *
piena_node_first (const PienaNode *parent)
{
  return parent && parent->type >= PIENA_NODE_ARRAY ? parent->first : NULL;
}

PienaNode *
piena_node_find (const PienaNode *parent, const char *name)
{
  if (parent && parent->type == PIENA_NODE_RECORD)
    for (PienaNode *child = parent->first; child; child = child->next)
      if (child->name[0] == name[0] && strcmp (child->name, name) == 0)
        return child;
  return NULL;
}

guint
piena_node_count (const PienaNode *parent)
{
  guint count = 0;

  PIENA_FOR_NODES (child, parent)
    count++;
  return count;
}

void
piena_node_remove (PienaNode *parent, const char *name)
{
  PienaNode *removed = piena_node_find (parent, name), *before = NULL;

  if (!removed)
    return;
  for (PienaNode *child = parent->first; child != removed; child = child->next)
    before = child;
  *(before ? &before->next : &parent->first) = removed->next;
  if (parent->last == removed)
    parent->last = before;
}

gboolean
piena_node_equal (const PienaNode *a, const PienaNode *b)
{
  if (!a || !b || a->type != b->type)
    return a == b;
  if (a->type == PIENA_NODE_TEXT)
    return g_str_equal (a->text, b->text);
  if (a->type < PIENA_NODE_TEXT)
    return a->is_long && b->is_long ? a->integer == b->integer : a->number == b->number;
  if (piena_node_count (a) != piena_node_count (b))
    return FALSE;
  for (PienaNode *x = a->first, *y = b->first; x; x = x->next, y = y->next)
    if (!piena_node_equal (x, a->type == PIENA_NODE_ARRAY ? y : piena_node_find (b, x->name)))
      return FALSE;
  return TRUE;
}

const char *
piena_node_get_text (const PienaNode *parent, const char *name, const char *fallback)
{
  const PienaNode *node = piena_node_find (parent, name);

  return node && node->type == PIENA_NODE_TEXT ? node->text : fallback;
}

double
piena_node_get_number (const PienaNode *parent, const char *name, double fallback)
{
  const PienaNode *node = piena_node_find (parent, name);

  return node && (node->type == PIENA_NODE_NUMBER || node->type == PIENA_NODE_FLAG) ? node->number : fallback;
}

void
piena_node_set_integer (PienaNode *node, gint64 integer)
{
  node->type = PIENA_NODE_NUMBER;
  node->number = (double) integer;
  node->integer = integer;
  node->is_long = integer >= MAX_EXACT || integer <= -MAX_EXACT;
}

gboolean
piena_node_get_integer (const PienaNode *node, gint64 *integer)
{
  if (!node || node->type != PIENA_NODE_NUMBER
      || (!node->is_long && (node->number != floor (node->number) || fabs (node->number) >= MAX_EXACT)))
    return FALSE;
  *integer = node->is_long ? node->integer : (gint64) node->number;
  return TRUE;
}

void
piena_node_print_number (GString *text, const PienaNode *node)
{
  gint64 integer;

  if (piena_node_get_integer (node, &integer))
    piena_append_int (text, integer);
  else
    piena_append_double (text, node->number);
}

PienaNode *
piena_node_take (PienaNode *parent, const char *name)
{
  PienaNode *node = piena_node_find (parent, name);

  if (node)
    node->taken = TRUE;
  return node && node->type != PIENA_NODE_NULL ? node : NULL;
}

PienaNode *
piena_tree_take_record (PienaTree *tree, PienaNode *parent, const char *name)
{
  PienaNode *node = piena_node_take (parent, name);

  if (!node || node->type == PIENA_NODE_RECORD)
    return node;
  piena_tree_fail (tree, node, PIENA_FORMAT_ERROR_BROKEN, _ ("“%s” must hold named values."), name);
  return NULL;
}

PienaNode *
piena_tree_take_items (PienaTree *tree, PienaNode *parent, const char *name)
{
  PienaNode *node = piena_node_take (parent, name);
  PienaNode *wrong = node && node->type != PIENA_NODE_ARRAY ? node : NULL;

  PIENA_FOR_NODES (item, node)
    if (!wrong && item->type != PIENA_NODE_RECORD)
      wrong = item;
  if (wrong)
    piena_tree_fail (tree, wrong, PIENA_FORMAT_ERROR_BROKEN, _ ("“%s” must be a list of entries."), name);
  return wrong ? NULL : node;
}

const char *
piena_tree_take_text (PienaTree *tree, PienaNode *parent, const char *name, const char *fallback)
{
  PienaNode *node = piena_node_take (parent, name);

  if (node && node->type == PIENA_NODE_TEXT)
    return node->text;
  if (node)
    piena_tree_fail (tree, node, PIENA_FORMAT_ERROR_BROKEN, _ ("“%s” must be text."), name);
  return fallback;
}

char *
piena_tree_dup_text (PienaTree *tree, PienaNode *parent, const char *name)
{
  const char *text = piena_tree_take_text (tree, parent, name, "");

  return *text ? g_strdup (text) : NULL;
}

gboolean
piena_tree_take_flag (PienaTree *tree, PienaNode *parent, const char *name, gboolean fallback)
{
  PienaNode *node = piena_node_take (parent, name);

  if (node && (node->type == PIENA_NODE_FLAG || node->type == PIENA_NODE_NUMBER))
    return node->number != 0;
  if (node && (node->type != PIENA_NODE_TEXT || !piena_tiled_parse_flag (node->text, &fallback)))
    piena_tree_fail (tree, node, PIENA_FORMAT_ERROR_BROKEN, _ ("“%s” must be 1 or 0, true or false."), name);
  return fallback;
}

static PienaNode *
take_numeric (PienaTree *tree, PienaNode *parent, const char *name, double *number)
{
  PienaNode *node = piena_node_take (parent, name);

  if (!node)
    return NULL;
  *number = node->number;
  if (node->type == PIENA_NODE_NUMBER
      || (node->type == PIENA_NODE_TEXT && piena_tiled_parse_number (node->text, number)))
    return node;
  piena_tree_fail (tree, node, PIENA_FORMAT_ERROR_BROKEN, _ ("“%s” must be a number, such as 12 or 0.5."),
                   name);
  return NULL;
}

double
piena_tree_take_number (PienaTree *tree, PienaNode *parent, const char *name, double fallback)
{
  double number;
  PienaNode *node = take_numeric (tree, parent, name, &number);

  if (node && fabs (number) <= MAX_MAGNITUDE)
    return number;
  if (node)
    piena_tree_fail (tree, node, PIENA_FORMAT_ERROR_LIMIT, _ ("“%s” goes past the limit of %d."), name,
                     (int) MAX_MAGNITUDE);
  return fallback;
}

gint64
piena_tree_take_int (PienaTree *tree, PienaNode *parent, const char *name, gint64 low, gint64 high,
                     gint64 fallback)
{
  double number;
  PienaNode *node = take_numeric (tree, parent, name, &number);

  if (node && number >= low && number <= high && number == floor (number))
    return number;
  if (node)
    piena_tree_fail (tree, node, number > high ? PIENA_FORMAT_ERROR_LIMIT : PIENA_FORMAT_ERROR_BROKEN,
                     _ ("“%s” must be a whole number from %lld to the limit of %lld."), name, (long long) low,
                     (long long) high);
  return fallback;
}

guint32
piena_tree_take_colour (PienaTree *tree, PienaNode *parent, const char *name)
{
  const char *text = piena_tree_take_text (tree, parent, name, "");
  guint32 colour = 0;

  if (*text && !piena_tiled_parse_colour (text, &colour))
    piena_tree_fail (tree, piena_node_find (parent, name), PIENA_FORMAT_ERROR_BROKEN,
                     _ ("“%s” must be a color, such as #ff8000."), name);
  /* The model cannot tell transparent black from none, so that stays among what is left over. */
  else if (*text && !colour)
    piena_node_find (parent, name)->taken = FALSE;
  return colour;
}

static const char *
skip_spaces (const char *text)
{
  while (g_ascii_isspace (*text))
    text++;
  return text;
}

gboolean
piena_tiled_parse_number (const char *text, double *number)
{
  const char *digit = text;
  guint32 whole = 0;
  char *end;

  /* Most numbers are short and whole, and strtod() is slow even for those. */
  while (*digit >= '0' && *digit <= '9' && digit - text < 9)
    whole = whole * 10 + (*digit++ - '0');
  *number = whole;
  if (digit > text && !*digit)
    return TRUE;

  *number = g_ascii_strtod (text, &end);
  return end != text && !*skip_spaces (end) && isfinite (*number);
}

gboolean
piena_tiled_parse_flag (const char *text, gboolean *flag)
{
  static const char *const words[] = { "0", "1", "false", "true" };

  text = skip_spaces (text);
  for (guint i = 0; i < G_N_ELEMENTS (words); i++)
    if (g_ascii_strncasecmp (text, words[i], strlen (words[i])) == 0
        && !*skip_spaces (text + strlen (words[i])))
      {
        *flag = i & 1;
        return TRUE;
      }
  return FALSE;
}

gboolean
piena_tiled_parse_colour (const char *text, guint32 *colour)
{
  text = skip_spaces (text);
  text += *text == '#';

  gsize digits = strspn (text, "0123456789abcdefABCDEF");
  if ((digits != 6 && digits != 8) || *skip_spaces (text + digits))
    return FALSE;
  *colour = g_ascii_strtoull (text, NULL, 16) | (digits == 6 ? 0xff000000 : 0);
  return TRUE;
}
