/* Keeps the shared palettes of a project's open documents alike.
 *
 * Each map has its own PienaPalette, with its own key and slot, and each history holds only its own edits.
 * Whatever a step changes in a shared palette is made in the other documents too, without a step, as a change
 * of the file would be. That happens only between palettes that were read from the same contents of the file;
 * the watch deals with others. */
#include "base/links.h"
#include "document/document-private.h"
#include "document/file-version.h"
#include "document/palette-compare.h"
#include "document/palette-follow.h"
#include "document/palette-reread.h"
#include "model/equal.h"
#include "model/rule-layers.h"

/* One shared palette of one document. */
typedef struct
{
  PienaDocument *document;
  PienaPalette *palette;
  GFile *file;
  char *version;       /* of the file, when it was read or saved */
  PienaPalette *seen;  /* a copy of the palette as the others last heard of it */
  PienaPalette *saved; /* a copy as the file holds it, or NULL if that is unknown */
  GHashTable *edited;  /* the ids that this document's steps have changed since then, and INFO for the rest */
} Share;

#define INFO GUINT_TO_POINTER (G_MAXUINT)

static void
share_free (gpointer data)
{
  Share *share = data;

  g_object_unref (share->palette);
  g_object_unref (share->file);
  g_free (share->version);
  g_object_unref (share->seen);
  g_clear_object (&share->saved);
  g_hash_table_unref (share->edited);
  g_free (share);
}

/* NULL once the palette has left the map or its file. */
static PienaSource *
get_source (const Share *share)
{
  PienaPalette *palette = share->palette;
  PienaSource *source = piena_sources_find (share->document->sources, palette);

  return source && source->version && !piena_palette_get_info (palette)->missing
                 && g_file_equal (source->file, share->file)
                 && piena_map_get_palette (share->document->map, piena_tile_make (source->slot, 0)) == palette
             ? source
             : NULL;
}

static gboolean
is_author (const Share *share)
{
  return g_hash_table_size (share->edited) > 0;
}

/* The Shares of the other documents that began from the same contents of the same file. */
static GPtrArray *
list_peers (const Share *share)
{
  GPtrArray *peers = g_ptr_array_new (), *documents = share->document->peers;

  for (guint i = 0; i < documents->len; i++)
    {
      const PienaDocument *document = documents->pdata[i];

      for (guint k = 0; document != share->document && document->shares && k < document->shares->len; k++)
        {
          Share *other = document->shares->pdata[k];

          if (piena_file_versions_match (other->version, share->version) && get_source (other)
              && piena_file_is_same (other->file, share->file)
              && piena_palette_reads_alike (share->palette, piena_map_get_grid (share->document->map),
                                            piena_map_get_grid (document->map)))
            g_ptr_array_add (peers, other);
        }
    }
  return peers;
}

/* The property lags behind while the document is telling of its step. */
static gboolean
is_modified (const Share *share)
{
  const PienaDocument *document = share->document;

  return document->modified || piena_history_get_state (document->history) != document->saved_state;
}

static gboolean
is_any_modified (GPtrArray *peers)
{
  for (guint i = 0; i < peers->len; i++)
    if (is_modified (peers->pdata[i]))
      return TRUE;
  return FALSE;
}

/* Remembers the palette as it is. Revisions cannot tell whether it is what its file holds, because others
 * change it too. */
static void
note_contents (Share *share)
{
  PienaSource *source = get_source (share);

  g_object_unref (share->seen);
  share->seen = piena_palette_copy (share->palette, NULL);
  if (share->saved)
    source->revision = piena_palette_has_same_contents (share->palette, share->saved)
                           ? piena_palette_get_revision (share->palette)
                           : 0;
  if (source->revision == piena_palette_get_revision (share->palette))
    g_hash_table_remove_all (share->edited);
}

/* Tiled may have cut a sheet anew, which renumbers the cells of each map in a step of its own. */
static gboolean
would_renumber (const Share *share, PienaPalette *contents)
{
  gboolean renumbered = FALSE;

  if (piena_palette_get_info (contents)->counts_ids)
    g_object_unref (piena_map_copy_with_palette (share->document->map, contents, &renumbered, NULL));
  return renumbered;
}

/* Makes the changes that lead from @before to @after in the palette of @share. */
static void
receive (Share *share, PienaPalette *before, PienaPalette *after)
{
  PienaHistory *history = share->document->history;

  piena_history_end_preview (history);

  g_autoptr (PienaPalette) changed = piena_palette_copy_with_changes (share->palette, before, after);
  if (piena_palette_has_same_contents (changed, share->palette) || would_renumber (share, changed))
    {
      piena_map_flush (share->document->map);
      return;
    }

  /* What an open transaction has changed is still to be told. */
  gboolean is_told = piena_palette_get_revision (share->seen) == piena_palette_get_revision (share->palette);
  g_autoptr (PienaPalette) seen =
      is_told ? NULL : piena_palette_copy_with_changes (share->seen, before, after);

  piena_palette_follow (share->palette, changed, history);
  note_contents (share);
  if (seen)
    PIENA_SWAP (share->seen, seen);
  if (piena_map_has_rule_layers (share->document->map))
    piena_history_follow (history);
  if (piena_history_is_busy (history))
    piena_map_flush (share->document->map);
  else
    piena_history_announce (history);
}

static void
tell_peers (const Share *share, PienaPalette *before, PienaPalette *after)
{
  g_autoptr (GPtrArray) peers = list_peers (share);

  for (guint i = 0; i < peers->len; i++)
    receive (peers->pdata[i], before, after);
}

static void
note_edited_elements (Share *share, PienaPalette *one, PienaPalette *other)
{
  for (guint i = 0; i < piena_palette_count (one); i++)
    {
      const PienaElement *element = piena_palette_get_nth (one, i);

      if (!piena_element_equal (element, piena_palette_lookup (other, element->id)))
        g_hash_table_add (share->edited, GUINT_TO_POINTER (element->id));
    }
}

/* Tells the others of this document's edits since the palette was @start. */
static void
publish (Share *share, PienaPalette *start)
{
  g_autoptr (PienaPalette) before = g_object_ref (start), after = piena_palette_copy (share->palette, NULL);

  note_edited_elements (share, before, after);
  note_edited_elements (share, after, before);
  if (!piena_palette_has_same_info (before, after))
    g_hash_table_add (share->edited, INFO);
  note_contents (share);
  tell_peers (share, before, after);
}

/* Exchanges unsaved edits with the documents that had the palette before. */
static void
join (Share *share)
{
  g_autoptr (GPtrArray) peers = list_peers (share);
  const Share *peer = peers->len ? peers->pdata[0] : NULL;
  g_autoptr (PienaPalette) theirs = peer ? g_object_ref (peer->seen) : NULL;

  g_clear_object (&share->saved);
  if (get_source (share)->revision == piena_palette_get_revision (share->seen))
    share->saved = g_object_ref (share->seen);
  else
    {
      g_autofree char *version = piena_file_dup_version (share->file, share->version);

      if (g_strcmp0 (version, share->version) == 0)
        share->saved =
            piena_load_palette ("a", piena_map_get_grid (share->document->map),
                                &(PienaIo){ .file = share->file,
                                            .definitions = piena_map_get_definitions (share->document->map) },
                                NULL);
      if (share->saved)
        publish (share, share->saved);
    }
  if (peer && peer->saved && !piena_palette_has_same_contents (peer->saved, theirs))
    receive (share, peer->saved, theirs);
}

/* The document has written the file, or read a newer one. Those that hold the same need not read it. */
static void
announce_version (Share *share, const PienaSource *source)
{
  g_autoptr (GPtrArray) peers = list_peers (share);
  gboolean is_saved = source->revision == piena_palette_get_revision (share->seen);

  g_free (share->version);
  share->version = g_strdup (source->version);
  if (is_saved)
    g_hash_table_remove_all (share->edited);
  for (guint i = 0; i < peers->len; i++)
    {
      Share *peer = peers->pdata[i];
      guint revision = piena_palette_get_revision (peer->seen);

      if (!piena_palette_has_same_contents (peer->seen, share->seen))
        {
          /* It has nothing of its own to lose, so its watch may take the file over. */
          if (!is_author (peer))
            get_source (peer)->revision = revision;
          continue;
        }

      /* The file holds that document's edits, so undoing them does not lead back to what is saved. */
      peer->document->unsaved |= is_author (peer) && peer->document->modified;
      piena_sources_set (peer->document->sources, peer->palette, is_saved ? revision : 0, share->version);
      g_free (peer->version);
      peer->version = g_strdup (share->version);
      g_set_object (&peer->saved, (is_saved ? peer->seen : NULL));
      if (is_saved)
        g_hash_table_remove_all (peer->edited);
    }
}

/* Whether one of @peers has edited what @key stands for, or would lose an element that it shows. */
static gboolean
is_needed (const Share *share, GPtrArray *peers, gpointer key)
{
  for (guint i = 0; i < peers->len; i++)
    {
      const Share *peer = peers->pdata[i];

      if (!is_modified (peer))
        continue;
      if (g_hash_table_contains (peer->edited, key)
          || (key != INFO && !piena_palette_lookup (share->saved, GPOINTER_TO_UINT (key))
              && piena_map_shows_element (
                  peer->document->map,
                  piena_tile_make (piena_palette_get_slot (peer->palette), GPOINTER_TO_UINT (key)))))
        return TRUE;
    }
  return FALSE;
}

/* Takes the document's unsaved edits out of the other documents. */
static void
withdraw (Share *share)
{
  g_autoptr (GPtrArray) peers = list_peers (share);

  if (share->saved && !is_any_modified (peers))
    tell_peers (share, share->seen, share->saved);
  if (!share->saved || !is_any_modified (peers) || !is_author (share))
    return;

  g_autoptr (PienaPalette) edited = piena_palette_copy (share->saved, NULL);
  GHashTableIter iter;
  gpointer key;

  for (g_hash_table_iter_init (&iter, share->edited); g_hash_table_iter_next (&iter, &key, NULL);)
    if (key == INFO && !is_needed (share, peers, key))
      {
        g_autoptr (PienaPaletteInfo) info = piena_palette_info_copy (piena_palette_get_info (share->seen));

        piena_palette_swap_info (edited, &info);
      }
    else if (!is_needed (share, peers, key))
      {
        PienaElement *found = piena_palette_lookup (share->seen, GPOINTER_TO_UINT (key));
        g_autoptr (PienaElement) element = found ? g_object_ref (found) : NULL;

        if (element || piena_palette_lookup (edited, GPOINTER_TO_UINT (key)))
          piena_palette_swap_element (edited, GPOINTER_TO_UINT (key), &element, &(guint){ G_MAXUINT });
      }
  tell_peers (share, edited, share->saved);
}

static void
update_share (Share *share, gboolean is_settled)
{
  const PienaSource *source = get_source (share);
  gboolean is_changed =
      is_settled && piena_palette_get_revision (share->palette) != piena_palette_get_revision (share->seen);

  if (g_str_equal (source->version, share->version))
    {
      if (is_changed)
        publish (share, share->seen);
      return;
    }
  g_clear_object (&share->saved);
  if (is_changed && source->revision != piena_palette_get_revision (share->palette))
    publish (share, share->seen);
  else if (is_changed)
    note_contents (share);
  announce_version (share, get_source (share));
  if (is_settled)
    join (share);
  else if (get_source (share)->revision == piena_palette_get_revision (share->seen))
    share->saved = g_object_ref (share->seen);
}

static void
add_share (PienaDocument *self, PienaPalette *palette)
{
  const PienaSource *source = piena_sources_find (self->sources, palette);

  for (guint i = 0; i < self->shares->len; i++)
    if (((Share *) self->shares->pdata[i])->palette == palette)
      return;
  if (!source || !source->version || piena_palette_get_info (palette)->missing)
    return;

  Share share = { self,
                  g_object_ref (palette),
                  g_object_ref (source->file),
                  g_strdup (source->version),
                  piena_palette_copy (palette, NULL),
                  NULL,
                  g_hash_table_new (NULL, NULL) };
  g_ptr_array_add (self->shares, g_memdup2 (&share, sizeof share));
  join (self->shares->pdata[self->shares->len - 1]);
}

static void
remove_share (PienaDocument *self, guint position)
{
  Share *share = g_ptr_array_steal_index (self->shares, position);

  withdraw (share);
  share_free (share);
}

void
piena_document_update_shares (PienaDocument *self)
{
  gboolean is_settled =
      !piena_history_is_busy (self->history) && !piena_history_is_previewing (self->history);

  if (!self->peers || self->is_sharing)
    return;
  self->is_sharing = TRUE;
  for (guint i = self->shares->len; i-- > 0;)
    if (get_source (self->shares->pdata[i]))
      update_share (self->shares->pdata[i], is_settled);
    else if (is_settled)
      remove_share (self, i);
  for (guint i = 0; is_settled && i < piena_map_count_palettes (self->map); i++)
    add_share (self, piena_map_get_nth_palette (self->map, i));
  self->is_sharing = FALSE;
}

gboolean
piena_document_has_orphaned_edits (PienaDocument *self)
{
  for (guint i = 0; self->peers && !self->is_sharing && i < self->shares->len; i++)
    {
      const Share *share = self->shares->pdata[i];
      const PienaSource *source = get_source (share);
      g_autoptr (GPtrArray) peers =
          source && source->revision != piena_palette_get_revision (share->seen) ? list_peers (share) : NULL;

      if (peers && !is_any_modified (peers))
        return TRUE;
    }
  return FALSE;
}

void
piena_document_withdraw_shares (PienaDocument *self)
{
  while (self->peers && self->shares->len > 0)
    remove_share (self, self->shares->len - 1);
}

void
piena_document_share_palettes (PienaDocument *self, GPtrArray *documents)
{
  piena_document_withdraw_shares (self);
  g_clear_pointer (&self->peers, g_ptr_array_unref);
  if (!documents)
    return;
  if (!self->shares)
    self->shares = g_ptr_array_new_with_free_func (share_free);
  self->peers = g_ptr_array_ref (documents);
  piena_document_update_shares (self);
}

GPtrArray *
piena_document_list_edited_palettes (PienaDocument *self)
{
  GPtrArray *palettes = g_ptr_array_new ();

  for (guint i = 0; self->shares && i < self->shares->len; i++)
    {
      const Share *share = self->shares->pdata[i];

      if (is_author (share))
        g_ptr_array_add (palettes, share->seen);
    }
  return palettes;
}
