#include "merge/merge.h"

#include "formats/native/native.h"
#include "formats/native/record.h"
#include "merge/cell-runs.h"
#include "merge/patch.h"
#include "merge/renumber.h"
#include "merge/shift.h"
#include "merge/version.h"
#include "model/field-conflicts.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define N_SIDES PIENA_MAX_VERSIONS
#define MAX_CELL_CONFLICTS 100000 /* an entry for each of more would make a file too large to open */

typedef struct
{
  guint max_depth; /* see piena_merge_values() */
  guint max_cells;
} Attempt;

/* A conflict on a cell that derived content covers would not show, so then cells conflict by the layer. And
 * members that are each valid may not go together, so then whole things are merged, and at last whole lists.
 */
static const Attempt attempts[] = { { G_MAXUINT, MAX_CELL_CONFLICTS }, { G_MAXUINT }, { 4 }, { 2 }, { 1 } };

typedef struct
{
  const PienaIo *io;
  GBytes *const *files;
  PienaFileVersion versions[N_SIDES]; /* ours always has its type and format */
  GBytes *spelled[N_SIDES];           /* in Piena's own format; the base may be NULL */
  char *flat[N_SIDES];                /* of maps */
  PienaRepeatedIds repeated;
  PienaMergeCounts counts;
  gboolean has_keys_by_position; /* ours is a file of Tiled's that names no keys, and should stay so */
} FileMerge;

static PienaTextSpan
get_text (const FileMerge *self, guint side)
{
  return self->flat[side] ? piena_text_of (self->flat[side]) : piena_text_of_bytes (self->spelled[side]);
}

static void
set_spelled (FileMerge *self, guint side, GBytes *bytes)
{
  g_clear_pointer (&self->spelled[side], g_bytes_unref);
  self->spelled[side] = bytes;
}

static GBytes *
take_text (char *text)
{
  return text ? g_bytes_new_take (text, strlen (text)) : NULL;
}

static void
drop_flat (FileMerge *self)
{
  for (guint i = 0; i < N_SIDES; i++)
    g_clear_pointer (&self->flat[i], g_free);
  g_hash_table_remove_all (self->repeated.layers);
  g_hash_table_remove_all (self->repeated.objects);
}

static gboolean
flatten (FileMerge *self)
{
  guint first = self->spelled[PIENA_BASE] ? PIENA_BASE : PIENA_OURS;

  drop_flat (self);

  PienaTextSpan texts[] = { get_text (self, 0), get_text (self, 1), get_text (self, 2) };
  return self->versions[PIENA_OURS].type != PIENA_FILE_MAP
         || piena_flatten_maps (texts + first, N_SIDES - first, self->flat + first, &self->repeated);
}

static gboolean
has_repeated_ids (const FileMerge *self)
{
  return g_hash_table_size (self->repeated.layers) + g_hash_table_size (self->repeated.objects) > 0;
}

/* Adds the entries of the open array @entries to the list @name of *@text. */
static void
extend_list (char **text, const char *name, GString *entries)
{
  if (!*text || entries->len == 1)
    return;

  g_autofree char *old = *text;
  g_autoptr (GArray) earlier = piena_text_list (piena_text_get (piena_text_of (old), name));
  for (guint i = 0; i < earlier->len; i++)
    piena_text_put (entries, NULL, g_array_index (earlier, PienaJsonItem, i).value);
  *text = piena_patch_text (piena_text_of (old),
                            &(PienaFieldChange){ .path = (char *[]){ (char *) name, NULL },
                                                 .other = g_string_append_c (entries, ']')->str });
}

static GBytes *
merge_texts (FileMerge *self, Attempt attempt)
{
  g_autoptr (GPtrArray) fields = piena_field_changes_new ();
  g_autoptr (GString) cells = g_string_new ("["), records = g_string_new ("[");
  PienaMergeConflicts conflicts = { fields, cells, .max_cells = attempt.max_cells };
  PienaTextSpan texts[] = { get_text (self, 0), get_text (self, 1), get_text (self, 2) };
  g_autofree char *merged = piena_merge_values (texts, attempt.max_depth, &conflicts);
  char *text = self->flat[PIENA_OURS]
                   ? piena_nest_map (piena_text_of (merged), texts[PIENA_OURS], FALSE, fields)
                   : g_steal_pointer (&merged);
  PienaTextSpan images =
      fields->len ? piena_text_get (texts[PIENA_THEIRS], PIENA_EMBEDDED_IMAGES) : PIENA_ABSENT;

  for (guint i = 0; i < fields->len; i++)
    {
      piena_field_change_keep_images (fields->pdata[i], images);
      piena_field_change_print (fields->pdata[i], records);
    }
  extend_list (&text, "conflicts", cells);
  extend_list (&text, PIENA_FIELD_CONFLICTS, records);
  self->counts.cells = conflicts.n_cells;
  self->counts.fields = fields->len;
  return take_text (text);
}

static gboolean
hides_conflicts (PienaMap *map)
{
  g_autoptr (GArray) open = piena_map_list_conflicts (map);
  const GArray *all = piena_map_get_info (map)->conflicts;

  return all && open->len < all->len;
}

/* Reading the result proves that it opens and derives its content, and writing it gives the usual layout. */
static GBytes *
finish (FileMerge *self, GBytes *merged, GError **error)
{
  g_auto (PienaFileVersion) result = { 0 };

  if (!merged)
    {
      piena_io_fail (self->io, error, PIENA_FORMAT_ERROR_BROKEN, 0, _ ("The merged objects have no layer."));
      return NULL;
    }
  if (!piena_version_read (&result, merged, self->io, error))
    return NULL;
  if (self->counts.cells && hides_conflicts (result.map))
    return NULL;
  for (guint i = 0; result.map && i < N_SIDES; i++)
    if (self->versions[i].map)
      piena_map_adopt_counters (result.map, self->versions[i].map);
  if (self->versions[PIENA_OURS].map)
    piena_map_adopt_origins (result.map, self->versions[PIENA_OURS].map);
  if (self->has_keys_by_position
      && !piena_text_get (piena_text_of_bytes (merged), PIENA_FIELD_CONFLICTS).start)
    piena_map_give_keys_by_position (result.map);
  return piena_version_write (&result, self->versions[PIENA_OURS].format, self->io, error);
}

/* Whether the sides may disagree on what a position, key or element's id means. */
static gboolean
needs_aligning (const FileMerge *self)
{
  PienaTextSpan grids[N_SIDES], palettes[N_SIDES];
  guint changed = 0;

  for (guint i = 0; i < N_SIDES; i++)
    {
      grids[i] = piena_text_get (get_text (self, i), "grid");
      palettes[i] = piena_text_get (get_text (self, i), "palettes");
      if (!piena_text_equal (grids[i], grids[0]))
        return TRUE;
      if (!piena_text_equal (palettes[i], palettes[0]))
        changed +=
            palettes[i].start
                    && g_strstr_len (palettes[i].start, palettes[i].end - palettes[i].start, "\"sheet\"")
                ? 2
                : 1;
    }
  return changed >= 2;
}

/* Most maps are as Piena wrote them, and agree on their ids, so that their text can be merged as it is. That
 * saves reading and writing each. NULL if it will not do. */
static GBytes *
merge_unread (FileMerge *self)
{
  if (self->versions[PIENA_OURS].type != PIENA_FILE_MAP
      || self->versions[PIENA_OURS].format != &piena_native_format)
    return NULL;
  for (guint i = 0; i < N_SIDES; i++)
    {
      PienaTextSpan text = piena_text_of_bytes (self->files[i]);

      if (piena_text_to_number (piena_text_get (text, "version")) != PIENA_NATIVE_VERSION
          || piena_json_find_value_end (text) != text.end)
        return NULL;
      set_spelled (self, i, g_bytes_ref (self->files[i]));
    }
  if (needs_aligning (self) || !flatten (self) || has_repeated_ids (self))
    return NULL;

  g_autoptr (GBytes) merged = merge_texts (self, attempts[0]);
  drop_flat (self);
  return self->counts.fields ? NULL : finish (self, merged, NULL);
}

static gboolean
read_side (FileMerge *self, guint side, GError **error)
{
  static const char *const prefixes[] = { N_ ("The common ancestor cannot be read. "),
                                          N_ ("Our version cannot be read. "),
                                          N_ ("Their version cannot be read. ") };

  if (piena_version_read (&self->versions[side], self->files[side], self->io, error))
    return TRUE;
  g_prefix_error (error, "%s", _ (prefixes[side]));
  return FALSE;
}

static gboolean
read_sides (FileMerge *self, GError **error)
{
  for (guint i = N_SIDES; i-- > 0;)
    {
      set_spelled (self, i, NULL);
      if (i == PIENA_BASE && !piena_text_of_bytes (self->files[i]).start)
        break;
      if (!read_side (self, i, error))
        return FALSE;
      if (self->versions[i].type != self->versions[PIENA_THEIRS].type)
        return piena_io_fail (self->io, error, PIENA_FORMAT_ERROR_UNSUPPORTED, 0,
                              _ ("The versions are not the same kind of file."));
    }
  return TRUE;
}

/* The side that gives way where both used an id. It goes by their contents, so that merging either way round
 * gives one result. A palette's ids are named by other files, and ours keep theirs. */
static guint
choose_yielding_side (const FileMerge *self)
{
  return self->versions[PIENA_OURS].type == PIENA_FILE_MAP
                 && g_bytes_compare (self->files[PIENA_OURS], self->files[PIENA_THEIRS]) > 0
             ? PIENA_OURS
             : PIENA_THEIRS;
}

/* All come to lie where a side that resized has them; ours if both did. */
static void
align_positions (FileMerge *self)
{
  PienaMap *base = self->versions[PIENA_BASE].map;
  PienaCell shifts[N_SIDES] = { { 0 },
                                piena_find_shift (base, self->versions[PIENA_OURS].map),
                                piena_find_shift (base, self->versions[PIENA_THEIRS].map) };
  gboolean is_resized =
      !piena_grid_equal (piena_map_get_grid (base), piena_map_get_grid (self->versions[PIENA_OURS].map));
  PienaCell goal = shifts[is_resized ? PIENA_OURS : PIENA_THEIRS];

  for (guint i = 0; i < N_SIDES; i++)
    piena_map_shift (self->versions[i].map, PIENA_CELL (goal.pie - shifts[i].pie, goal.na - shifts[i].na));
}

static gboolean
spell_side (FileMerge *self, guint side, GError **error)
{
  if (!self->versions[side].format)
    return TRUE;
  set_spelled (self, side, piena_version_spell (&self->versions[side], self->io, error));
  return self->spelled[side] != NULL;
}

static gboolean
align_sides (FileMerge *self, GError **error)
{
  guint side = choose_yielding_side (self);
  PienaMap *base = self->versions[PIENA_BASE].map, *map = self->versions[side].map;
  PienaMap *rival = self->versions[PIENA_OURS + PIENA_THEIRS - side].map;

  if (base && self->versions[side].type == PIENA_FILE_PALETTE)
    self->counts.elements = piena_renumber_elements (map, rival, base, TRUE);
  else if (base)
    {
      self->has_keys_by_position = self->versions[PIENA_OURS].format != &piena_native_format
                                   && piena_map_has_keys_by_position (self->versions[PIENA_OURS].map);
      piena_align_palette_keys (rival, &base, 1);
      piena_align_palette_keys (map, (PienaMap *[]){ base, rival }, 2);
      piena_renumber_elements (map, rival, base, FALSE);
      align_positions (self);
    }
  for (guint i = 0; i < N_SIDES; i++)
    if (!spell_side (self, i, error))
      return FALSE;
  flatten (self);
  if (!has_repeated_ids (self))
    return TRUE;
  piena_renumber_references (map, rival, base, &self->repeated);
  if (!spell_side (self, side, error))
    return FALSE;
  set_spelled (self, side,
               take_text (piena_renumber_text (piena_text_of_bytes (self->spelled[side]), &self->repeated)));
  flatten (self);
  return TRUE;
}

static GBytes *
merge_sides (FileMerge *self, GError **error)
{
  for (guint side = PIENA_OURS; side <= PIENA_THEIRS; side++)
    if (g_bytes_equal (self->files[PIENA_OURS + PIENA_THEIRS - side], self->files[PIENA_BASE])
        || g_bytes_equal (self->files[PIENA_OURS], self->files[PIENA_THEIRS]))
      return read_side (self, side, error) ? g_bytes_ref (self->files[side]) : NULL;

  GBytes *result = merge_unread (self);
  if (result || !read_sides (self, error) || !align_sides (self, error))
    return result;
  for (guint i = 0; !result && i < G_N_ELEMENTS (attempts); i++)
    {
      g_autoptr (GBytes) merged = merge_texts (self, attempts[i]);

      result = finish (self, merged, i + 1 == G_N_ELEMENTS (attempts) ? error : NULL);
    }
  return result;
}

GBytes *
piena_merge_files (GBytes *const *versions, const PienaIo *io, PienaMergeCounts *left, GError **error)
{
  g_autoptr (GHashTable) layers = g_hash_table_new (NULL, NULL), objects = g_hash_table_new (NULL, NULL);
  const PienaIo quiet = { .file = io->file, .definitions = io->definitions };
  FileMerge self = { &quiet, versions, .repeated = { layers, objects } };

  piena_version_identify (&self.versions[PIENA_OURS], versions[PIENA_OURS], io->file);

  GBytes *result = merge_sides (&self, error);
  *left = self.counts;
  drop_flat (&self);
  for (guint i = 0; i < N_SIDES; i++)
    {
      piena_version_clear (&self.versions[i]);
      set_spelled (&self, i, NULL);
    }
  return result;
}
