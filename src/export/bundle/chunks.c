#include "export/bundle/chunks.h"

/* A map with more cells is large. */
#define MAX_SMALL_MAP (128 * 128)

gboolean
piena_bundle_is_large (PienaBundleWriter *self)
{
  return (gint64) self->layout.columns * self->layout.rows > MAX_SMALL_MAP;
}

static void
chunk_free (gpointer data)
{
  PienaBundleChunk *chunk = data;

  g_array_unref (chunk->positions);
  g_clear_pointer (&chunk->objects, piena_json_writer_free);
  g_clear_pointer (&chunk->pieces, piena_json_writer_free);
  g_free (chunk);
}

static PienaJsonWriter *
begin_list (void)
{
  PienaJsonWriter *json = piena_json_writer_new ();

  piena_json_begin_array (json, NULL, PIENA_JSON_LINES);
  return json;
}

PienaBundleChunk *
piena_bundle_get_chunk (PienaBundleWriter *self, PienaCell cell)
{
  if (!self->chunks)
    self->chunks = g_hash_table_new_full (NULL, NULL, NULL, chunk_free);

  PienaBundleChunk *chunk = g_hash_table_lookup (self->chunks, piena_chunk_key (cell));
  if (chunk)
    return chunk;

  PienaArea area = piena_chunk_area (cell);
  chunk = g_new (PienaBundleChunk, 1);
  *chunk = (PienaBundleChunk){ PIENA_CELL (area.pie, area.na),
                               piena_grid_area_bounds (piena_map_get_grid (self->baked->map), area),
                               g_array_new (FALSE, FALSE, sizeof (int)),
                               self->has_chunk_files ? begin_list () : NULL,
                               self->has_chunk_files ? begin_list () : NULL };
  g_hash_table_insert (self->chunks, piena_chunk_key (cell), chunk);
  return chunk;
}

PienaBundleChunk *
piena_bundle_take_chunk_for (PienaBundleWriter *self, const PienaBakedPiece *piece)
{
  const PienaObject *object = piena_map_get_object (self->baked->map, piece->of.object);
  PienaPoint foot = { piece->rect.x + piece->rect.width / 2.0, piece->rect.y + piece->rect.height };
  PienaBundleChunk *chunk = piena_bundle_get_chunk (
      self, object ? piena_object_get_cell (object)
                   : piena_grid_cell_at (piena_map_get_grid (self->baked->map), foot));

  chunk->bounds = piena_rect_union (chunk->bounds, piece->rect);
  for (guint i = 0; piece->frames && i < piece->frames->len; i++)
    chunk->bounds = piena_rect_union (chunk->bounds, g_array_index (piece->frames, PienaBakedFrame, i).rect);
  return chunk;
}

static void
put_list (PienaJsonWriter *json, const char *name, PienaJsonWriter *list)
{
  piena_json_end (list);

  g_autofree char *text = piena_json_writer_steal_text (list);
  g_string_append (piena_json_put_raw (json, name), g_strchomp (text));
}

static gboolean
put_file (PienaBundleWriter *self, const PienaBundleChunk *chunk, GError **error)
{
  g_autoptr (PienaJsonWriter) json = piena_json_writer_new ();
  g_autofree char *name = g_strdup_printf ("chunk_%d_%d.json", chunk->cell.pie, chunk->cell.na);

  piena_json_put_string (self->json, "file", name);
  piena_json_begin_object (json, NULL, PIENA_JSON_LINES);
  put_list (json, "objects", chunk->objects);
  put_list (json, "pieces", chunk->pieces);
  piena_json_end (json);
  return piena_folder_add (self->folder, name, piena_json_writer_steal_bytes (json), error);
}

static int
compare_cells (gconstpointer first, gconstpointer second)
{
  const PienaBundleChunk *a = first, *b = second;

  return a->cell.na != b->cell.na ? a->cell.na - b->cell.na : a->cell.pie - b->cell.pie;
}

gboolean
piena_bundle_put_chunks (PienaBundleWriter *self, GError **error)
{
  if (!self->chunks)
    return TRUE;

  g_autoptr (GList) chunks = g_list_sort (g_hash_table_get_values (self->chunks), compare_cells);
  piena_json_begin_array (self->json, "chunks", PIENA_JSON_LINES);
  for (GList *link = chunks; link; link = link->next)
    {
      const PienaBundleChunk *chunk = link->data;

      piena_json_begin_object (self->json, NULL, PIENA_JSON_INLINE);
      piena_json_put_pair (self->json, "cell", chunk->cell.pie, chunk->cell.na);
      piena_bundle_put_box (self, chunk->bounds);
      if (!self->has_chunk_files)
        piena_json_put_ints (self->json, "pieces", (const int *) chunk->positions->data,
                             chunk->positions->len);
      else if (!put_file (self, chunk, error))
        return FALSE;
      piena_json_end (self->json);
    }
  piena_json_end (self->json);
  return TRUE;
}
