#include "formats/tiled/origin.h"

#include "formats/tiled/mapping/tilesets.h"
#include "formats/tiled/syntax/markup.h"
#include "formats/tiled/syntax/patch.h"
#include "formats/tiled/syntax/syntax.h"

#include <string.h>

/* Every version of Tiled states one. A file without it lacks what loaders need, and is written in full. */
static gboolean
states_version (GBytes *text)
{
  PienaMarkup root;

  return !piena_markup_get_root (text, &root) || piena_markup_find_value (&root, "version").start
         || piena_markup_find_value (&root, "tiledversion").start;
}

static const char *
find_property (const PienaNode *owner, const char *name)
{
  PIENA_FOR_NODES (property, piena_node_find (owner, "properties"))
    if (g_str_equal (piena_node_get_text (property, "name", ""), name))
      return piena_node_get_text (property, "value", "");
  return NULL;
}

/* A hash of @node that a save in Tiled does not change: that sorts properties and keeps six digits. */
static guint
hash_node (const PienaNode *node)
{
  guint hash = 0;
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  if (node->type == PIENA_NODE_TEXT)
    hash = g_str_hash (node->text);
  else if (node->type == PIENA_NODE_NUMBER || node->type == PIENA_NODE_FLAG)
    hash = g_str_hash (g_ascii_formatd (number, sizeof number, "%.6g", node->number));
  PIENA_FOR_NODES (child, node)
    hash = hash * (node->type == PIENA_NODE_ARRAY && g_strcmp0 (node->name, "properties") != 0 ? 31 : 1)
           + hash_node (child);
  hash = (hash + g_str_hash (node->name ?: "")) * 2654435761u;
  return hash ^ hash >> 15;
}

/* Hashes for all that the map in @text shows of shared .piena-palette files: one for each tile, and one for
 * the rest of each tileset. */
static GHashTable *
hash_palette_copies (GBytes *text)
{
  static const char *const shown[] = { "image", "tileoffset", "properties", "wangsets" };
  g_autoptr (PienaTree) tree = piena_tiled_parse (text, "map", NULL, NULL);
  GHashTable *hashes = g_hash_table_new (NULL, NULL);

  PIENA_FOR_NODES (tileset, tree ? piena_node_find (tree->root, "tilesets") : NULL)
    {
      const char *key = find_property (tileset, "piena:of");
      g_autofree char *source = g_strconcat (PIENA_TILED_SOURCE_PREFIX, key, NULL);
      guint hash = 0;

      if (!key || !find_property (tree->root, source))
        continue;
      for (guint i = 0; i < G_N_ELEMENTS (shown); i++)
        hash += piena_node_find (tileset, shown[i]) ? hash_node (piena_node_find (tileset, shown[i])) : 0;
      g_hash_table_add (hashes, GUINT_TO_POINTER (hash));
      PIENA_FOR_NODES (tile, piena_node_find (tileset, "tiles"))
        g_hash_table_add (hashes, GUINT_TO_POINTER (hash + hash_node (tile)));
    }
  return hashes;
}

/* A map holds a copy of each shared .piena-palette for Tiled to show. Piena reads the palette itself, so no
 * edit of the map tells that the copy is out of date. */
static gboolean
has_outdated_copy (GBytes *original, GBytes *reprinted)
{
  PienaTextSpan text = piena_text_span_of_bytes (original);

  if (!memmem (text.start, text.end - text.start, PIENA_TILED_SOURCE_PREFIX,
               strlen (PIENA_TILED_SOURCE_PREFIX)))
    return FALSE;

  g_autoptr (GHashTable) held = hash_palette_copies (original);
  g_autoptr (GHashTable) current = hash_palette_copies (reprinted);
  GHashTableIter iter;
  gpointer hash;
  g_hash_table_iter_init (&iter, current);
  while (g_hash_table_iter_next (&iter, &hash, NULL))
    if (!g_hash_table_contains (held, hash))
      return TRUE;
  return FALSE;
}

static gboolean
is_well_formed (GBytes *text, const PienaIo *io)
{
  g_autoptr (PienaTree) tree = piena_tree_new (io);
  g_autoptr (GArray) lists = g_array_new (FALSE, FALSE, sizeof (PienaTextSpan));

  if (piena_tiled_is_json (text))
    return piena_json_scan_for (piena_text_span_of_bytes (text), (PienaJsonFindings){ .cell_lists = lists },
                                io, NULL);
  piena_tiled_parse_xml (tree, text);
  return piena_tree_finish (tree, NULL);
}

/* Whether @patched reads as @printed does. The cheapest proof is tried first. */
static gboolean
reads_the_same (GBytes *patched, GBytes *printed, const PienaIo *io, PienaTiledReprintFunc reprint,
                gconstpointer data)
{
  if (!patched)
    return FALSE;
  if (piena_tiled_says_the_same (patched, printed))
    return is_well_formed (patched, io);

  g_autoptr (GBytes) read = reprint (patched, io, data);
  if (!read || piena_tiled_says_the_same (read, printed))
    return read != NULL;

  /* An edited tileset file is replaced together with the map, so until then both read as they were. */
  g_autoptr (GBytes) expected = reprint (printed, io, data);
  return expected && piena_tiled_says_the_same (read, expected);
}

GBytes *
piena_tiled_patch_origin (const PienaOrigin *origin, GBytes *printed, const PienaIo *io,
                          PienaTiledReprintFunc reprint, gconstpointer data)
{
  if (!origin->text || piena_tiled_is_json (origin->text) != piena_tiled_is_json (printed)
      || !states_version (origin->text))
    return g_bytes_ref (printed);

  /* Many files are worded as Piena prints them, which spares reading an unedited one again. */
  if (piena_tiled_says_the_same (origin->text, printed))
    return g_bytes_ref (origin->text);

  g_autoptr (PienaProgress) progress = io->progress ? piena_progress_new_part (io->progress, 0.9, 0.9) : NULL;
  const PienaIo from = { .file = origin->file, .progress = progress, .definitions = io->definitions },
                to = { .file = io->file, .progress = progress, .definitions = io->definitions };
  g_autoptr (GBytes) before = reprint (origin->text, &from, data);
  if (before && !has_outdated_copy (origin->text, before))
    {
      g_autoptr (GBytes) patched = piena_tiled_patch (origin->text, before, printed);

      if (patched == origin->text || reads_the_same (patched, printed, &to, reprint, data))
        return g_steal_pointer (&patched);
    }

  /* The edit does not fit the origin's wording, as when reading has renumbered its tiles. Its layout stays.
   */
  g_autoptr (GBytes) reworded = piena_tiled_patch (origin->text, origin->text, printed);
  return reads_the_same (reworded, printed, &to, reprint, data) ? g_steal_pointer (&reworded)
                                                                : g_bytes_ref (printed);
}
