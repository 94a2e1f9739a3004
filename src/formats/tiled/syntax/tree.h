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
    double number; /* of a flag too */
    const char *text;
    struct
    {
      PienaNode *first, *last;
    };
  };
  guint line;  /* from 1; 0 if it was not read */
  guint8 type; /* PienaNodeType */
  guint8 taken;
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

/* @io is NULL for a tree that only holds leftovers. */
PienaTree *piena_tree_new (const PienaIo *io);
void piena_tree_free (PienaTree *tree);

/* Strings that live as long as the tree. The second takes @text. */
const char *piena_tree_copy_text (PienaTree *tree, const char *text, gsize length);
const char *piena_tree_keep_text (PienaTree *tree, char *text);

/* Records a fault at @node, or at the current line if that is NULL, unless there is one already. */
void piena_tree_fail (PienaTree *tree, const PienaNode *node, PienaFormatError code, const char *format, ...)
    G_GNUC_PRINTF (4, 5);

/* Fails if a parser at @depth is past a limit. */
gboolean piena_tree_check_limits (PienaTree *tree, guint depth);

/* Passes on the fault, if there is one. */
gboolean piena_tree_finish (PienaTree *tree, GError **error);

/* Appends to @parent, or makes a loose node if that is NULL. @name is not copied; @text is. */
PienaNode *piena_tree_add (PienaTree *tree, PienaNode *parent, const char *name, PienaNodeType type);
PienaNode *piena_tree_add_number (PienaTree *tree, PienaNode *parent, const char *name, double number);
PienaNode *piena_tree_add_flag (PienaTree *tree, PienaNode *parent, const char *name, gboolean flag);
PienaNode *piena_tree_add_text (PienaTree *tree, PienaNode *parent, const char *name, const char *text);

/* "#rrggbb", or "#aarrggbb" if it is not opaque. Adds nothing for 0. */
void piena_tree_add_colour (PienaTree *tree, PienaNode *parent, const char *name, guint32 colour);

/* A new record at the end of the array @name, which is made if need be. */
PienaNode *piena_tree_add_item (PienaTree *tree, PienaNode *parent, const char *name);

PienaNode *piena_node_first (const PienaNode *parent);
PienaNode *piena_node_find (const PienaNode *parent, const char *name);
guint piena_node_count (const PienaNode *parent);
void piena_node_append (PienaNode *parent, PienaNode *child);
void piena_node_remove (PienaNode *parent, const char *name);
gboolean piena_node_equal (const PienaNode *a, const PienaNode *b);

/* The member's value if it has that type, without taking it. */
const char *piena_node_get_text (const PienaNode *parent, const char *name, const char *fallback);
double piena_node_get_number (const PienaNode *parent, const char *name, double fallback);

PienaNode *piena_node_take (PienaNode *parent, const char *name);

/* NULL if it is absent. The items of the second are all records. */
PienaNode *piena_tree_take_record (PienaTree *tree, PienaNode *parent, const char *name);
PienaNode *piena_tree_take_items (PienaTree *tree, PienaNode *parent, const char *name);

const char *piena_tree_take_text (PienaTree *tree, PienaNode *parent, const char *name, const char *fallback);
gboolean piena_tree_take_flag (PienaTree *tree, PienaNode *parent, const char *name, gboolean fallback);
double piena_tree_take_number (PienaTree *tree, PienaNode *parent, const char *name, double fallback);
gint64 piena_tree_take_int (PienaTree *tree, PienaNode *parent, const char *name, gint64 low, gint64 high,
                            gint64 fallback);
guint32 piena_tree_take_colour (PienaTree *tree, PienaNode *parent, const char *name);

/* A copy of the text, or NULL if it is absent or empty. */
char *piena_tree_dup_text (PienaTree *tree, PienaNode *parent, const char *name);

/* Spaces around the value do not matter, and a colour needs no "#". */
gboolean piena_tiled_parse_number (const char *text, double *number);
gboolean piena_tiled_parse_flag (const char *text, gboolean *flag);
gboolean piena_tiled_parse_colour (const char *text, guint32 *colour);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaTree, piena_tree_free)
