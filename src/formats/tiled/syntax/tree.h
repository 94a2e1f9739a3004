/* What a Tiled file says, whichever syntax it has. The tree has the shape and the names of current TMJ, but:
 *
 * - a layer's or chunk's `data` is always text: base64, or else numbers with commas between them;
 * - the `value` of a class property is an array of properties, so that its members have types;
 * - an embedded picture is base64 in `imagedata`.
 *
 * The functions that take a member mark it, so that what is left over can be kept. They do not fail: the tree
 * remembers the first fault, with file and line, and they return the fallback. All accept a NULL parent. */
#pragma once

#include "formats/format.h"

#define PIENA_TILED_MAX_VALUES 10000000 /* in one file, cells not counted */

typedef enum
{
  PIENA_NODE_NULL,
  PIENA_NODE_FLAG,
  PIENA_NODE_NUMBER,
  PIENA_NODE_TEXT,
  PIENA_NODE_ARRAY,
  PIENA_NODE_RECORD,
} PienaNodeType;

typedef struct _PienaNode PienaNode;

struct _PienaNode
{
  const char *name; /* NULL in an array */
  PienaNode *next;
  union
  {
    struct
    {
      double number;  /* of a flag too */
      gint64 integer; /* the exact value, if `is_long` */
    };
    const char *text;
    struct
    {
      PienaNode *first, *last;
    };
  };
  guint line;  /* from 1; 0 if it was not read */
  guint8 type; /* PienaNodeType */
  guint8 taken;
  guint8 is_long; /* a whole number with more digits than a double holds */
};

/* Owns its nodes and their strings. */
typedef struct
{
  PienaIo io; /* of the file; that is referenced */
  PienaNode *root;
  GError *error;
  guint line;  /* given to new nodes */
  gsize count; /* of nodes */
  GPtrArray *blocks;
  char *room;
  gsize room_left;
} PienaTree;

#define PIENA_FOR_NODES(child, parent)                                                                       \
  for (PienaNode * (child) = piena_node_first (parent); (child); (child) = (child)->next)

/* Makes a tree without a root, for the file that @io names. @io is NULL for a tree that belongs to no file.
 */
PienaTree *piena_tree_new (const PienaIo *io);

/* Frees the tree with all its nodes and strings. */
void piena_tree_free (PienaTree *tree);

/* Copies @length bytes of @text into a string that lives as long as the tree. */
const char *piena_tree_copy_text (PienaTree *tree, const char *text, gsize length);

/* Takes @text, which the tree will free, and returns it. */
const char *piena_tree_keep_text (PienaTree *tree, char *text);

/* Records a fault at @node, or at the current line if that is NULL, unless there is one already. */
void piena_tree_fail (PienaTree *tree, const PienaNode *node, PienaFormatError code, const char *format, ...)
    G_GNUC_PRINTF (4, 5);

/* Records a fault if @depth or the number of nodes is past its limit. Returns whether the tree is free of
 * faults. */
gboolean piena_tree_check_limits (PienaTree *tree, guint depth);

/* Sets @error to the tree's first fault, if it has one. Returns whether it has none. */
gboolean piena_tree_finish (PienaTree *tree, GError **error);

/* Appends a node of @type to @parent, or makes a loose node if that is NULL. @name is not copied. */
PienaNode *piena_tree_add (PienaTree *tree, PienaNode *parent, const char *name, PienaNodeType type);

/* Appends a number to @parent. */
PienaNode *piena_tree_add_number (PienaTree *tree, PienaNode *parent, const char *name, double number);

/* Appends a whole number to @parent, which keeps all its 64 bits. */
PienaNode *piena_tree_add_integer (PienaTree *tree, PienaNode *parent, const char *name, gint64 integer);

/* Appends true or false to @parent. */
PienaNode *piena_tree_add_flag (PienaTree *tree, PienaNode *parent, const char *name, gboolean flag);

/* Appends a copy of @text to @parent. NULL counts as the empty text. */
PienaNode *piena_tree_add_text (PienaTree *tree, PienaNode *parent, const char *name, const char *text);

/* Appends a colour to @parent as "#rrggbb", or as "#aarrggbb" if it is not opaque. Appends nothing for 0. */
void piena_tree_add_colour (PienaTree *tree, PienaNode *parent, const char *name, guint32 colour);

/* Appends a record to the array @name of @parent, and makes that array if there is none. */
PienaNode *piena_tree_add_item (PienaTree *tree, PienaNode *parent, const char *name);

/* The first child of an array or a record; NULL for any other node. */
PienaNode *piena_node_first (const PienaNode *parent);

/* The member @name of the record @parent, or NULL. */
PienaNode *piena_node_find (const PienaNode *parent, const char *name);

/* How many children @parent has. */
guint piena_node_count (const PienaNode *parent);

/* Makes @child, which is in no other list, the last child of @parent. */
void piena_node_append (PienaNode *parent, PienaNode *child);

/* Unlinks the member @name from @parent, if it is there. The node lives as long as its tree. */
void piena_node_remove (PienaNode *parent, const char *name);

/* Whether two nodes hold the same value. The order of a record's members does not count. */
gboolean piena_node_equal (const PienaNode *a, const PienaNode *b);

/* The text in the member @name, without marking it as taken; @fallback if it is absent or no text. */
const char *piena_node_get_text (const PienaNode *parent, const char *name, const char *fallback);

/* The number or flag in the member @name, without marking it as taken; @fallback if it is absent or neither.
 */
double piena_node_get_number (const PienaNode *parent, const char *name, double fallback);

/* Makes @node the whole number @integer. */
void piena_node_set_integer (PienaNode *node, gint64 integer);

/* Whether @node is a whole number that is known exactly, which is then stored in *@integer. */
gboolean piena_node_get_integer (const PienaNode *node, gint64 *integer);

/* Appends the number in @node to @text, in the fewest digits that read back the same. */
void piena_node_print_number (GString *text, const PienaNode *node);

/* Marks the member @name as taken and returns it; NULL if it is absent or null. */
PienaNode *piena_node_take (PienaNode *parent, const char *name);

/* Takes the member @name, which must be a record. NULL if it is absent. */
PienaNode *piena_tree_take_record (PienaTree *tree, PienaNode *parent, const char *name);

/* Takes the member @name, which must be an array of records. NULL if it is absent. */
PienaNode *piena_tree_take_items (PienaTree *tree, PienaNode *parent, const char *name);

/* Takes the member @name, which must be text. The tree owns the result. */
const char *piena_tree_take_text (PienaTree *tree, PienaNode *parent, const char *name, const char *fallback);

/* Takes the member @name, which must be a flag, a number, or text that spells a flag. */
gboolean piena_tree_take_flag (PienaTree *tree, PienaNode *parent, const char *name, gboolean fallback);

/* Takes the member @name, which must be a number between -1e9 and 1e9. */
double piena_tree_take_number (PienaTree *tree, PienaNode *parent, const char *name, double fallback);

/* Takes the member @name, which must be a whole number from @low to @high. */
gint64 piena_tree_take_int (PienaTree *tree, PienaNode *parent, const char *name, gint64 low, gint64 high,
                            gint64 fallback);

/* Takes the member @name, which must be a colour, and returns it as 0xAARRGGBB; 0 if it is absent. */
guint32 piena_tree_take_colour (PienaTree *tree, PienaNode *parent, const char *name);

/* Takes the member @name, which must be text, and returns a copy to free; NULL if it is absent or empty. */
char *piena_tree_dup_text (PienaTree *tree, PienaNode *parent, const char *name);

/* Reads a finite number with a decimal point from @text, which may have spaces around it. */
gboolean piena_tiled_parse_number (const char *text, double *number);

/* Reads 0, 1, false or true from @text, which may have spaces around it. */
gboolean piena_tiled_parse_flag (const char *text, gboolean *flag);

/* Reads "#rrggbb" or "#aarrggbb" from @text, which may lack the "#" and have spaces around it. */
gboolean piena_tiled_parse_colour (const char *text, guint32 *colour);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaTree, piena_tree_free)
