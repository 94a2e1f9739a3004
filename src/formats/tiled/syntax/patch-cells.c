#include "formats/tiled/syntax/patch-cells.h"

#include "formats/tiled/syntax/cell-data.h"

#include <string.h>

static PienaTextSpan
start_of (const PienaMarkup *cells)
{
  return (PienaTextSpan){ cells->inside.start, cells->inside.start };
}

gboolean
piena_tiled_patch_cell_list (GString *out, PienaMarkupVersions cells)
{
  PienaTextSpan own = start_of (cells.original), old = start_of (cells.before), new = start_of (cells.after);
  gboolean has_printed_rows = cells.before->start != cells.original->start, fits = TRUE;
  const char *copied = own.start;
  gsize begun = out->len;

  while (fits && piena_markup_next_cell (cells.after->inside, &new))
    {
      fits = piena_markup_next_cell (cells.original->inside, &own)
             && piena_markup_next_cell (cells.before->inside, &old)
             && (!has_printed_rows || old.start[-1] == new.start[-1]);
      if (fits && !piena_text_span_equal (old, new))
        {
          piena_append_between (out, copied, own.start);
          piena_append_between (out, new.start, new.end);
          copied = own.end;
        }
    }
  fits = fits && !piena_markup_next_cell (cells.original->inside, &own);
  if (fits)
    piena_append_between (out, copied, cells.original->inside.end);
  else
    g_string_truncate (out, begun);
  return fits;
}

static char *
dup_value (const PienaMarkup *markup, const char *name)
{
  PienaTextSpan value = piena_markup_find_value (markup, name);

  return value.start ? g_strndup (value.start, value.end - value.start) : g_strdup ("");
}

static char *
dup_compression (const PienaMarkup *layer)
{
  for (PienaMarkup child = { 0 };
       layer->kind == PIENA_MARKUP_ELEMENT && piena_markup_next_child (layer, &child);)
    if (piena_text_span_is (child.name, "data"))
      return dup_value (&child, "compression");
  return dup_value (layer, "compression");
}

/* The decoder skips quotation marks, the backslashes of JSON's "\/", and white space. */
static guint32 *
decode (const PienaMarkup *data, PienaEncoding encoding, gsize count)
{
  g_autofree char *text = g_strndup (data->inside.start, data->inside.end - data->inside.start);
  g_autofree guint32 *gids = g_new (guint32, count);

  return piena_cell_data_decode (text, encoding, gids, count, NULL) ? g_steal_pointer (&gids) : NULL;
}

gboolean
piena_tiled_packs_same_cells (PienaMarkupVersions data, PienaMarkupVersions sized, PienaMarkupVersions layer)
{
  g_autofree char *width = dup_value (sized.after, "width"), *height = dup_value (sized.after, "height");
  g_autofree char *own = dup_compression (layer.original), *compression = dup_compression (layer.after);
  gsize count = g_ascii_strtoull (width, NULL, 10) * g_ascii_strtoull (height, NULL, 10);
  PienaEncoding encoding = PIENA_ENCODING_BASE64;

  if (count == 0 || count > PIENA_TILED_MAX_LAYER_CELLS || !g_str_equal (own, compression))
    return FALSE;
  piena_encoding_parse (compression, &encoding);

  g_autofree guint32 *old = decode (data.original, encoding, count);
  g_autofree guint32 *new = old ? decode (data.after, encoding, count) : NULL;
  return new &&memcmp (old, new, count * sizeof *old) == 0;
}
