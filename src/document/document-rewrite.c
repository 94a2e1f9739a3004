#include "document/document-rewrite.h"

#include "base/links.h"
#include "document/document-private.h"
#include "document/file-version.h"

#include <string.h>

struct _PienaDocumentRewrite
{
  PienaDocument *document;
  GPtrArray *unedited; /* the PienaPalettes that were as their files have them */
};

static const char *
get_checksum (const char *version)
{
  const char *mark = version ? strrchr (version, '#') : NULL;

  return mark ? mark + 1 : NULL;
}

gboolean
piena_document_is_busy (PienaDocument *self)
{
  return self->saves.length > 0 || piena_history_is_busy (self->history);
}

guint64
piena_document_get_saved_state (PienaDocument *self)
{
  return self->unsaved || self->removed ? PIENA_NO_STATE : self->saved_state;
}

const char *
piena_document_get_checksum (PienaDocument *self)
{
  return get_checksum (self->version);
}

const PienaFormat *
piena_document_get_format (PienaDocument *self)
{
  return self->format;
}

PienaDocumentRewrite *
piena_document_begin_rewrite (PienaDocument *self)
{
  PienaDocumentRewrite *rewrite = g_new (PienaDocumentRewrite, 1);

  *rewrite = (PienaDocumentRewrite){ self, g_ptr_array_new_with_free_func (g_object_unref) };
  piena_history_end_preview (self->history);
  for (guint i = 0; i < piena_map_count_palettes (self->map); i++)
    if (!piena_sources_is_edited (self->sources, piena_map_get_nth_palette (self->map, i)))
      g_ptr_array_add (rewrite->unedited, g_object_ref (piena_map_get_nth_palette (self->map, i)));

  /* The edit must not make the document look modified on the way. */
  g_signal_handlers_block_by_func (self->history, piena_document_update, self);
  return rewrite;
}

/* A file that had been changed outside stays so. */
void
piena_document_rewrite_note_file (PienaDocumentRewrite *rewrite, const char *checksum, GFile *file)
{
  PienaDocument *self = rewrite->document;

  if (g_strcmp0 (get_checksum (self->version), checksum) == 0)
    {
      g_free (self->version);
      self->version = piena_file_dup_version (file, NULL);
    }
  if (!piena_file_is_same (self->file, file))
    piena_document_set_file (self, file, self->format);
}

void
piena_document_rewrite_note_palette (PienaDocumentRewrite *rewrite, const char *checksum, GFile *file)
{
  PienaDocument *self = rewrite->document;

  for (guint i = 0; i < piena_map_count_palettes (self->map); i++)
    {
      PienaPalette *palette = piena_map_get_nth_palette (self->map, i);
      const PienaSource *source = piena_sources_find (self->sources, palette);

      if (!source || g_strcmp0 (get_checksum (source->version), checksum) != 0
          || !piena_file_is_same (source->file, file))
        continue;

      g_autofree char *version = piena_file_dup_version (file, NULL);
      gboolean was_unedited = g_ptr_array_find (rewrite->unedited, palette, NULL);
      piena_sources_set (self->sources, palette, was_unedited ? piena_palette_get_revision (palette) : 0,
                         version);

      /* The other documents have the same change, so this one joins them anew and does not pass it on. */
      if (self->shares)
        g_ptr_array_set_size (self->shares, 0);
    }
}

void
piena_document_rewrite_note_state (PienaDocumentRewrite *rewrite, guint64 state)
{
  rewrite->document->saved_state = state;
}

void
piena_document_rewrite_end (PienaDocumentRewrite *rewrite)
{
  PienaDocument *self = rewrite->document;

  /* An edit of a shared palette that has not reached its file is unsaved work. */
  for (guint i = 0; i < piena_map_count_palettes (self->map); i++)
    {
      PienaPalette *palette = piena_map_get_nth_palette (self->map, i);

      if (g_ptr_array_find (rewrite->unedited, palette, NULL)
          && piena_sources_is_edited (self->sources, palette))
        self->saved_state = PIENA_NO_STATE;
    }
  g_signal_handlers_unblock_by_func (self->history, piena_document_update, self);
  piena_document_update (self);
  piena_document_look_outside (self);
  g_ptr_array_unref (rewrite->unedited);
  g_free (rewrite);
}
