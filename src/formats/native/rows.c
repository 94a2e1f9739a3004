/* Rows of cells, such as [3, 0, "a1*12 a2 .*2 a7:h"], and the references to elements in them. */
#include "formats/native/parts.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define WALK_LETTERS ".xovhg" /* by PienaWalk */
#define FLIP_LETTERS "hvd"    /* from the highest bit down */
#define MAX_DIGITS 9
#define BUFFER_CELLS 1024
#define MAX_COMPARED_CELLS 4194304
#define COLUMNS 4096
#define MAX_CELLS ((guint64) PIENA_MAX_CHUNKS * PIENA_CHUNK_CELLS)

/* -1 if there is none, or it is too long. */
static inline int
read_number (const char **text)
{
  const char *start = *text, *at = start;
  int number = 0;

  for (; *at >= '0' && *at <= '9' && at - start < MAX_DIGITS; at++)
    number = number * 10 + (*at - '0');
  *text = at;
  return at > start ? number : -1;
}

static PienaPalette *
find_palette (PienaNativeReader *reader, const char *start, gsize length)
{
  PienaPalette *palette;

  for (guint i = 0; (palette = piena_map_get_nth_palette (reader->map, i)); i++)
    {
      const char *key = piena_palette_get_key (palette);

      if (key[0] == start[0] && strncmp (key, start, length) == 0 && !key[length])
        return palette;
    }

  g_autofree char *key = g_ascii_strdown (start, (gssize) length);
  palette = piena_map_find_palette (reader->map, key);
  if (palette)
    return palette;

  g_autoptr (PienaPalette) empty = piena_palette_new (key, NULL);
  if (!piena_map_insert_palette (reader->map, -1, empty))
    return NULL;
  piena_io_warn (reader->io,
                 _ ("The map uses a palette \"%.80s\" that it does not list. An empty one stands in for it."),
                 key);
  return empty;
}

PienaTile
piena_read_reference (PienaNativeReader *reader, const char **text)
{
  const char *key = *text, *at = key;

  while (g_ascii_isalpha (*at))
    at++;

  gsize length = at - key;
  int id = read_number (&at);
  if (length == 0 || id < 0 || id > (int) PIENA_MAX_ELEMENT_ID)
    return 0;

  /* Millions of cells name a few palettes, nearly always by one letter. */
  guint *known = length == 1 ? &reader->slots[(guchar) *key] : NULL, slot = known ? *known : 0;
  if (!slot)
    {
      PienaPalette *palette = find_palette (reader, key, length);

      if (!palette)
        return 0;
      slot = piena_palette_get_slot (palette);
      if (known)
        *known = slot;
    }

  PienaTile tile = piena_tile_make (slot, id);
  for (const char *flip; at[0] == ':' && g_ascii_isalpha (at[1]);)
    for (at++; *at && (flip = strchr (FLIP_LETTERS, g_ascii_tolower (*at))); at++)
      tile |= PIENA_FLIP_H >> (flip - FLIP_LETTERS);
  *text = at;
  return tile;
}

void
piena_append_reference (GString *text, PienaPalette *palette, PienaTile tile)
{
  for (const char *key = piena_palette_get_key (palette); *key; key++)
    g_string_append_c (text, *key);
  piena_append_int (text, piena_tile_id (tile));
  if (!(tile & PIENA_FLIPS))
    return;
  g_string_append_c (text, ':');
  for (int i = 0; FLIP_LETTERS[i]; i++)
    if (tile & PIENA_FLIP_H >> i)
      g_string_append_c (text, FLIP_LETTERS[i]);
}

static inline gboolean
read_value (PienaNativeReader *reader, PienaRowsKind kind, const char **text, guint32 *value)
{
  if (**text == '.' || kind == PIENA_ROWS_OF_WALKS)
    {
      const char *letter = strchr (WALK_LETTERS, g_ascii_tolower (*(*text)++));

      *value = letter ? letter - WALK_LETTERS : 0;
      return letter != NULL;
    }
  if (kind == PIENA_ROWS_OF_TILES)
    {
      *value = piena_read_reference (reader, text);
      return *value != 0;
    }

  gboolean negative = **text == '-';
  *text += negative;

  int level = read_number (text);
  *value = negative ? -level : level;
  return level >= 0 && level <= PIENA_MAX_LEVEL;
}

static void
fail_at_word (PienaNativeReader *reader, PienaRowsKind kind, JsonNode *row, const char *start)
{
  g_autofree char *word = g_strndup (start, MIN (strcspn (start, " "), 40));

  if (kind == PIENA_ROWS_OF_LEVELS)
    piena_json_fail (reader->json, row, PIENA_FORMAT_ERROR_BROKEN,
                     _ ("\"%s\" is not a whole number of levels from %d to %d, such as 2 or 2*10."), word,
                     -PIENA_MAX_LEVEL, PIENA_MAX_LEVEL);
  else
    piena_json_fail (reader->json, row, PIENA_FORMAT_ERROR_BROKEN,
                     kind == PIENA_ROWS_OF_WALKS
                         ? _ ("\"%s\" is not a walk cell such as x, g, o, v, h or x*10.")
                         : _ ("\"%s\" is not a cell such as a12, a12:h or a12*10."),
                     word);
}

guint32
piena_read_cell (PienaNativeReader *reader, PienaRowsKind kind, JsonNode *node)
{
  const char *text = piena_json_get_string (reader->json, node, NULL, "."), *at = text;
  guint32 value = 0;

  if (!*text || !read_value (reader, kind, &at, &value) || *at)
    fail_at_word (reader, kind, node, text);
  return value;
}

/* Takes the runs of a row: it counts the chunks that they touch, or else stores them. */
typedef struct
{
  GHashTable *chunks;    /* NULL when storing */
  gpointer *last_chunks; /* by column of chunks: most rows pass through those of the row before */
  PienaCells *cells;
  PienaArea span; /* of the values in the buffer */
  guint32 buffer[BUFFER_CELLS];
} Sink;

static void
flush (Sink *sink)
{
  piena_cells_write (sink->cells, sink->span, sink->buffer);
  sink->span.n_pie = 0;
}

static inline void
store_run (Sink *sink, PienaCell cell, int count, guint32 value)
{
  for (; count > 0; count--, cell.pie++)
    {
      if (sink->span.n_pie == BUFFER_CELLS || cell.na != sink->span.na
          || cell.pie != sink->span.pie + sink->span.n_pie)
        {
          flush (sink);
          sink->span = PIENA_AREA (cell.pie, cell.na, 0, 1);
        }
      sink->buffer[sink->span.n_pie++] = value;
    }
}

static inline gboolean
count_run (PienaNativeReader *reader, Sink *sink, PienaCell cell, int count)
{
  for (int pie = cell.pie & -PIENA_CHUNK_SIZE; pie < cell.pie + count; pie += PIENA_CHUNK_SIZE)
    {
      gpointer key = piena_chunk_key (PIENA_CELL (pie, cell.na));
      gpointer *last = &sink->last_chunks[(pie >> PIENA_CHUNK_SHIFT) & (COLUMNS - 1)];

      if (key != *last || !key)
        reader->n_chunks += g_hash_table_add (sink->chunks, key);
      *last = key;
    }
  /* Rows that overlap add no chunks, but still take time. */
  reader->n_cells += count;
  return reader->n_chunks <= PIENA_MAX_CHUNKS && reader->n_cells <= MAX_CELLS;
}

/* Sets *@span to the cells that it runs over. */
static void
read_row (PienaNativeReader *reader, JsonNode *row, PienaRowsKind kind, Sink *sink, PienaArea *span)
{
  PienaJson *json = reader->json;

  if (!piena_json_is (row, JSON_TYPE_ARRAY) || piena_json_count (row) != 3)
    {
      piena_json_fail (json, row, PIENA_FORMAT_ERROR_BROKEN, _ ("A row is written as [pie, na, \"cells\"]."));
      return;
    }

  int start[2];
  for (guint i = 0; i < 2; i++)
    start[i] = (int) piena_json_get_int (json, piena_json_require (json, piena_json_item (row, i), NULL),
                                         NULL, 0, -PIENA_MAX_COORDINATE, PIENA_MAX_COORDINATE);

  PienaCell cell = { start[0], start[1] };
  for (const char *at = piena_json_get_string (json, piena_json_item (row, 2), NULL, ""); *at;)
    {
      const char *word = at;
      guint32 value;
      int count = 1;

      if (g_ascii_isspace (*at))
        {
          at++;
          continue;
        }

      gboolean good = read_value (reader, kind, &at, &value);
      if (good && *at == '*')
        {
          at++;
          count = read_number (&at);
        }
      if (!good || count < 1 || (*at && !g_ascii_isspace (*at)))
        return fail_at_word (reader, kind, row, word);
      if (cell.pie + count - 1 > PIENA_MAX_COORDINATE)
        return piena_json_fail (json, row, PIENA_FORMAT_ERROR_LIMIT,
                                _ ("The row runs past the limit of cell %d."), PIENA_MAX_COORDINATE);
      if (value && !sink->chunks)
        store_run (sink, cell, count, value);
      else if (value && !count_run (reader, sink, cell, count))
        return piena_json_fail (json, row, PIENA_FORMAT_ERROR_LIMIT,
                                _ ("The layers fill more blocks of %d×%d cells than the limit of %d."),
                                PIENA_CHUNK_SIZE, PIENA_CHUNK_SIZE, PIENA_MAX_CHUNKS);
      cell.pie += count;
    }
  *span = PIENA_AREA (start[0], start[1], cell.pie - start[0], 1);
}

typedef struct
{
  PienaArea span;
  JsonNode *node;
} ReadRow;

static int
compare_rows (gconstpointer first, gconstpointer second)
{
  const PienaArea *a = first, *b = second;

  return a->na != b->na ? (a->na > b->na) - (a->na < b->na) : (a->pie > b->pie) - (a->pie < b->pie);
}

/* Notes the cells of @shared to which @row gives another value than the one that counts. */
static void
compare_row (PienaNativeReader *reader, const PienaRows *rows, ReadRow row, PienaArea shared)
{
  g_autoptr (PienaCells) own = piena_cells_new ();
  Sink sink = { .cells = own, .span = { .n_na = 1 } };

  reader->n_compared += row.span.n_pie;
  if (reader->n_compared > MAX_COMPARED_CELLS)
    return piena_json_fail (reader->json, row.node, PIENA_FORMAT_ERROR_LIMIT,
                            _ ("Rows that overlap hold more cells than the limit of %d."),
                            MAX_COMPARED_CELLS);
  read_row (reader, row.node, rows->kind, &sink, &row.span);
  flush (&sink);
  PIENA_FOR_CELLS (cell, shared)
    piena_add_conflict (reader->map, rows->layer, cell, piena_cells_get (own, cell));
}

/* Compares each row with the one before it that reaches farthest, where they overlap. */
static void
find_conflicts (PienaNativeReader *reader, const PienaRows *rows, GArray *read)
{
  const ReadRow *farthest = NULL;

  g_array_sort (read, compare_rows);
  for (guint i = 0; i < read->len && piena_json_is_good (reader->json); i++)
    {
      const ReadRow *row = &g_array_index (read, ReadRow, i);
      PienaArea shared =
          farthest ? piena_area_intersect (farthest->span, row->span) : PIENA_AREA (0, 0, 0, 0);

      if (!piena_area_is_empty (shared))
        {
          compare_row (reader, rows, *farthest, shared);
          compare_row (reader, rows, *row, shared);
        }
      if (!farthest || farthest->span.na != row->span.na
          || farthest->span.pie + farthest->span.n_pie < row->span.pie + row->span.n_pie)
        farthest = row;
    }
}

void
piena_read_rows (PienaNativeReader *reader, const GArray *all)
{
  for (guint step = 0; step < 2 * all->len && piena_native_reader_step (reader, 0.7 + 0.15 * step / all->len);
       step++)
    {
      const PienaRows *rows = &g_array_index (all, PienaRows, step % all->len);
      g_autoptr (GHashTable) chunks = step < all->len ? g_hash_table_new (NULL, NULL) : NULL;
      g_autofree gpointer *last_chunks = chunks ? g_new0 (gpointer, COLUMNS) : NULL;
      Sink sink = {
        .chunks = chunks, .last_chunks = last_chunks, .cells = rows->cells, .span = { .n_na = 1 }
      };
      g_autoptr (GArray) read = g_array_new (FALSE, FALSE, sizeof (ReadRow));

      for (guint i = 0; i < piena_json_count (rows->rows) && piena_json_is_good (reader->json); i++)
        {
          ReadRow row = { .node = piena_json_item (rows->rows, i) };

          read_row (reader, row.node, rows->kind, &sink, &row.span);
          g_array_append_val (read, row);
        }
      flush (&sink);
      if (!chunks && reader->map)
        find_conflicts (reader, rows, read);
    }
}

/* The row being written, which is begun by its first value. */
typedef struct
{
  PienaNativeWriter *writer;
  PienaRowsKind kind;
  GString *text; /* NULL until it is begun */
  int na, next_pie;
} Row;

static inline void
append_value (Row *row, PienaPalette *palette, guint32 value)
{
  if (row->kind == PIENA_ROWS_OF_TILES)
    piena_append_reference (row->text, palette, value);
  else if (row->kind == PIENA_ROWS_OF_WALKS)
    g_string_append_c (row->text, WALK_LETTERS[MIN (value, PIENA_WALK_GROUND)]);
  else
    piena_append_int (row->text, CLAMP ((gint32) value, -PIENA_MAX_LEVEL, PIENA_MAX_LEVEL));
}

void
piena_write_cell (PienaNativeWriter *writer, const char *name, PienaRowsKind kind, guint32 value)
{
  PienaPalette *palette = kind == PIENA_ROWS_OF_TILES ? piena_map_get_palette (writer->map, value) : NULL;
  Row row = { .kind = kind, .text = g_string_append_c (piena_json_put_raw (writer->json, name), '"') };

  if (kind == PIENA_ROWS_OF_TILES && !palette)
    g_string_append_c (row.text, '.');
  else
    append_value (&row, palette, value);
  g_string_append_c (row.text, '"');
}

static void
write_run (Row *row, int pie, int count, guint32 value)
{
  PienaJsonWriter *json = row->writer->json;
  PienaPalette *palette =
      row->kind == PIENA_ROWS_OF_TILES ? piena_map_get_palette (row->writer->map, value) : NULL;

  if (row->kind == PIENA_ROWS_OF_TILES && !palette)
    return;
  if (!row->text)
    {
      piena_json_begin_array (json, NULL, PIENA_JSON_INLINE);
      piena_json_put_int (json, NULL, pie);
      piena_json_put_int (json, NULL, row->na);
      row->text = g_string_append_c (piena_json_put_raw (json, NULL), '"');
    }
  else
    {
      g_string_append_c (row->text, ' ');
      if (pie > row->next_pie)
        {
          g_string_append_c (row->text, '.');
          if (pie - row->next_pie > 1)
            piena_append_int (g_string_append_c (row->text, '*'), pie - row->next_pie);
          g_string_append_c (row->text, ' ');
        }
    }
  append_value (row, palette, value);
  if (count == 2)
    {
      g_string_append_c (row->text, ' ');
      append_value (row, palette, value);
    }
  else if (count > 2)
    piena_append_int (g_string_append_c (row->text, '*'), count);
  row->next_pie = pie + count;
}

/* @band is the @n_chunks chunks that the row passes through. */
static void
write_row (Row *row, const PienaCells *cells, const PienaArea *band, guint n_chunks)
{
  int start = 0, count = 0;
  guint32 value = 0;

  for (guint i = 0; i < n_chunks; i++)
    {
      PienaCell first = { band[i].pie, row->na };
      const guint32 *values = piena_cells_get_chunk (cells, first)->values + piena_chunk_offset (first);

      for (int j = 0; j < PIENA_CHUNK_SIZE; j++)
        if (values[j] == value && first.pie + j == start + count)
          count++;
        else
          {
            if (value)
              write_run (row, start, count, value);
            start = first.pie + j;
            count = 1;
            value = values[j];
          }
    }
  if (value)
    write_run (row, start, count, value);
  if (row->text)
    {
      g_string_append_c (row->text, '"');
      piena_json_end (row->writer->json);
    }
}

void
piena_write_rows (PienaNativeWriter *writer, const char *name, const PienaCells *cells, PienaRowsKind kind)
{
  g_autoptr (GArray) chunks = piena_cells_list_chunks (cells);
  const PienaArea *areas = (PienaArea *) chunks->data;

  writer->n_chunks += chunks->len;
  piena_json_begin_array (writer->json, name, PIENA_JSON_LINES);
  for (guint first = 0, end = 0; first < chunks->len; first = end)
    {
      while (end < chunks->len && areas[end].na == areas[first].na)
        end++;
      for (int i = 0; i < PIENA_CHUNK_SIZE; i++)
        write_row (&(Row){ .writer = writer, .kind = kind, .na = areas[first].na + i }, cells, areas + first,
                   end - first);
    }
  piena_json_end (writer->json);
}
