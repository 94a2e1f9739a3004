#include "project/change/target.h"

#include "document/document-rewrite.h"
#include "edit/objects/instances.h"
#include "formats/readable.h"
#include "project/change/step-summary.h"

#include <glib/gi18n-lib.h>

PienaChangeTarget *
piena_change_target_new (GFile *file)
{
  PienaChangeTarget *self = g_new0 (PienaChangeTarget, 1);

  g_set_object (&self->file, file);
  self->edits = g_array_new (FALSE, FALSE, sizeof (guint));
  self->palettes = g_ptr_array_new_with_free_func (g_object_unref);
  self->warnings = g_ptr_array_new_with_free_func (g_free);
  return self;
}

void
piena_change_target_free (PienaChangeTarget *self)
{
  g_clear_object (&self->file);
  g_clear_object (&self->destination);
  g_array_unref (self->edits);
  g_clear_object (&self->open.document);
  g_free (self->open.title);
  g_clear_object (&self->open.snapshot);
  g_free (self->open.checksum);
  g_clear_pointer (&self->rewrite, piena_rewrite_free);
  g_clear_object (&self->edited);
  g_free (self->summary);
  g_ptr_array_unref (self->palettes);
  g_ptr_array_unref (self->warnings);
  g_clear_error (&self->error);
  g_free (self);
}

void
piena_change_target_set_document (PienaChangeTarget *self, PienaDocument *document, gboolean is_adopted)
{
  PienaHistory *history = piena_document_get_history (document);

  self->open = (PienaOpenMap){
    .document = g_object_ref (document),
    .title = g_strdup (piena_document_get_title (document)),
    .snapshot = piena_history_snapshot (history),
    .state = piena_history_get_state (history),
    .format = piena_document_get_format (document),
    .checksum =
        piena_document_is_modified (document) ? NULL : g_strdup (piena_document_get_checksum (document)),
    .is_adopted = is_adopted,
  };
}

/* A copy of a map after the edits. */
typedef struct
{
  PienaMap *map; /* NULL if they changed nothing */
  char *summary; /* NULL if they changed only its shared palettes */
} Edited;

static void
edited_clear (Edited *edited)
{
  g_clear_object (&edited->map);
  g_clear_pointer (&edited->summary, g_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Edited, edited_clear)

static gboolean
is_inherited (const PienaProjectChange *change, guint position)
{
  return position < change->edits->len && g_array_index (change->edits, PienaMapEdit, position).is_inherited;
}

/* What earlier edits did to an instance's parts is settled before inherited ones begin, so that it is not
 * taken back with theirs. */
static gboolean
edit_copy (PienaChangeTarget *self, const PienaProjectChange *change, PienaMap *map, Edited *edited)
{
  g_autoptr (PienaMap) copy = piena_map_copy (map);
  g_autoptr (PienaHistory) history = piena_history_new (copy);
  guint next_own = 0;

  piena_map_set_definitions (copy, change->definitions);
  piena_history_begin (history, change->label);
  for (guint i = 0; i < change->edits->len; i++)
    {
      const PienaMapEdit *edit = &g_array_index (change->edits, PienaMapEdit, i);
      gboolean is_own = next_own < self->edits->len && g_array_index (self->edits, guint, next_own) == i;

      next_own += is_own;
      if (edit->is_inherited && !is_inherited (change, i - 1))
        piena_history_derive (history);
      if ((is_own || !edit->file) && !edit->func (history, self->file, edit->data, &self->error))
        return FALSE;
      /* The prefabs that rules put down get such an edit too. */
      if (edit->is_inherited)
        piena_history_mark_wholesale (history);
      if (edit->is_inherited && !is_inherited (change, i + 1))
        piena_edit_keep_inherited (history);
    }
  piena_history_commit (history);
  if (piena_history_count (history) > 0)
    *edited = (Edited){ g_object_ref (copy), piena_history_dup_step_summary (history, self->is_palette) };
  return TRUE;
}

static void
note_palettes (PienaChangeTarget *self, PienaMap *map)
{
  self->grid = *piena_map_get_grid (map);
  for (guint i = 0; i < piena_map_count_palettes (map); i++)
    {
      const PienaPaletteInfo *info = piena_palette_get_info (piena_map_get_nth_palette (map, i));

      if (info->source && !info->missing)
        g_ptr_array_add (self->palettes, g_object_ref (info->source));
    }
}

/* Takes @cause. */
static void
note_unreadable (PienaChangeTarget *self, GError *cause)
{
  if (self->edits->len > 0 || self->destination)
    {
      self->error = cause;
      return;
    }
  g_ptr_array_add (self->warnings,
                   g_strdup_printf (_ ("A file cannot be read, so it stays as it is. %s"), cause->message));
  g_error_free (cause);
}

/* Takes @after, which is NULL after a failure. @warnings are those of reading and writing the file. */
static void
set_rewrite (PienaChangeTarget *self, GBytes *before, GBytes *after, const GPtrArray *warnings)
{
  g_autoptr (GBytes) taken = after;
  g_autofree char *name = g_file_get_basename (self->file);
  g_autofree char *shown = g_filename_display_name (name);

  if (!taken || (!self->destination && g_bytes_equal (before, taken)))
    return;
  self->rewrite = piena_rewrite_new (self->file, self->destination ?: self->file, before, taken);
  for (guint i = 0; i < warnings->len && !g_bytes_equal (before, taken); i++)
    /* Translators: a file's name, and a sentence about it. */
    g_ptr_array_add (self->warnings,
                     g_strdup_printf (_ ("%s: %s"), shown, (const char *) warnings->pdata[i]));
}

static void
run_on_palette (PienaChangeTarget *self, const PienaProjectChange *change)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  const PienaIo io = { .file = self->file, .warnings = warnings, .definitions = change->definitions };
  const PienaIo old_io = { .file = self->file, .warnings = warnings, .definitions = change->base };
  GError *cause = NULL;
  g_autoptr (GBytes) before = piena_read_file (self->file, NULL, &cause);
  g_autoptr (PienaPalette) palette = before ? piena_load_palette ("a", &self->grid, &old_io, &cause) : NULL;
  g_autoptr (PienaMap) holder = piena_map_new (&self->grid);
  g_auto (Edited) edited = { NULL };

  if (!palette)
    {
      note_unreadable (self, cause);
      return;
    }
  piena_map_insert_palette (holder, -1, palette);
  if (!edit_copy (self, change, holder, &edited) || !edited.map)
    return;
  self->summary = g_steal_pointer (&edited.summary);
  set_rewrite (
      self, before,
      piena_write_readable_palette (piena_map_find_palette (edited.map, "a"), &self->grid, &io, &self->error),
      warnings);
}

/* A map's file can hold something of a shared palette: its own changes to it, or a copy for Tiled. */
static gboolean
is_written_alike (PienaMap *a, PienaMap *b, const PienaFormat *format, GFile *file)
{
  g_autoptr (GBytes) first = format->write_map (a, &(PienaIo){ .file = file }, NULL);
  g_autoptr (GBytes) second = format->write_map (b, &(PienaIo){ .file = file }, NULL);

  return first && second && g_bytes_equal (first, second);
}

static void
write_map (PienaChangeTarget *self, GBytes *before, PienaMap *saved, const Edited *edited,
           const PienaFormat *format, GPtrArray *warnings)
{
  const PienaIo io = { .file = self->destination ?: self->file, .warnings = warnings };
  g_autoptr (GFile) folder = g_file_get_parent (self->file);
  gboolean is_edited =
      edited->summary || (edited->map && !is_written_alike (saved, edited->map, format, self->file));

  if (is_edited || !g_file_has_parent (io.file, folder))
    set_rewrite (self, before, piena_write_readable_map (edited->map ?: saved, format, &io, &self->error),
                 warnings);
  else
    set_rewrite (self, before, g_bytes_ref (before), warnings);
}

static gboolean
is_open_map_in (const PienaChangeTarget *self, GBytes *bytes)
{
  g_autofree char *checksum =
      self->open.checksum ? g_compute_checksum_for_bytes (G_CHECKSUM_SHA1, bytes) : NULL;

  return checksum && g_str_equal (checksum, self->open.checksum);
}

/* An open map without unsaved work is edited once, so that it and its file get the same new ids. */
static void
run_on_file (PienaChangeTarget *self, const PienaProjectChange *change, PienaLoader *loader,
             const Edited *open)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  GError *cause = NULL;
  g_autoptr (GBytes) before = piena_read_file (self->file, NULL, &cause);

  if (before && is_open_map_in (self, before))
    {
      write_map (self, before, self->open.snapshot, open, self->open.format, warnings);
      return;
    }

  const PienaFormat *format = NULL;
  const PienaIo io = { .file = self->file, .warnings = warnings };
  g_autoptr (PienaMap) saved = before ? piena_loader_read_map (loader, &io, &format, &cause) : NULL;
  g_auto (Edited) edited = { NULL };
  if (!saved)
    {
      note_unreadable (self, cause);
      return;
    }
  if (format == piena_formats ()[0])
    piena_map_set_id_policy (saved, PIENA_IDS_IN_RUNS);
  note_palettes (self, saved);
  if (!edit_copy (self, change, saved, &edited))
    return;
  write_map (self, before, saved, &edited, format, warnings);
  if (!self->summary)
    self->summary = g_steal_pointer (&edited.summary);
}

void
piena_change_target_run (PienaChangeTarget *self, const PienaProjectChange *change, PienaLoader *loader)
{
  g_auto (Edited) open = { NULL };

  if (self->is_palette)
    {
      run_on_palette (self, change);
      return;
    }
  if (self->open.snapshot)
    {
      note_palettes (self, self->open.snapshot);
      if (!self->open.is_adopted && !edit_copy (self, change, self->open.snapshot, &open))
        return;
      g_set_object (&self->edited, open.map);
      self->summary = g_strdup (open.summary);
    }
  if (self->file)
    run_on_file (self, change, loader, &open);
}
