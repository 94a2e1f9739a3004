#include "export/output/settings.h"

#include "base/paths.h"
#include "export/output/folder.h"
#include "formats/files.h"
#include "formats/json/reader.h"
#include "formats/json/writer.h"

#include <glib/gi18n-lib.h>

#define PRESET_FORMAT "piena-export-preset"
#define DEFAULT_SLICE_NAME "slice_{row}_{column}"

typedef struct
{
  const char *name;
  glong offset;
  int fallback, min, max;
  const char *choices[4];
} Setting;

#define MEMBER(name) #name, G_STRUCT_OFFSET(PienaExportSettings, name)
#define ANY_NUMBER -PIENA_MAX_EXPORT_NUMBER, PIENA_MAX_EXPORT_NUMBER

static const Setting numbers[] = {
  { MEMBER (form), .choices = { "tiles", "baked" } },
  { MEMBER (vertical), .choices = { "down", "up" } },
  { MEMBER (atlas_size), 2048, PIENA_MIN_ATLAS_SIZE, PIENA_MAX_TEXTURE_SIZE, { NULL } },
  { MEMBER (atlas_padding), 2, 0, PIENA_MAX_ATLAS_PADDING, { NULL } },
  { MEMBER (slice_width), 512, PIENA_MIN_SLICE_SIZE, PIENA_MAX_TEXTURE_SIZE, { NULL } },
  { MEMBER (slice_height), 512, PIENA_MIN_SLICE_SIZE, PIENA_MAX_TEXTURE_SIZE, { NULL } },
  { MEMBER (slice_format), .choices = { "png", "jpeg" } },
  { MEMBER (jpeg_quality), 90, 1, 100, { NULL } },
  { MEMBER (first_index), 0, ANY_NUMBER, { NULL } },
  { MEMBER (grid_rows), .choices = { "map", "diamond", "staggered" } },
  { MEMBER (grid_format), .choices = { "json", "csv" } },
  { MEMBER (walk_open), 1, ANY_NUMBER, { NULL } },
  { MEMBER (walk_blocked), 0, ANY_NUMBER, { NULL } },
  { MEMBER (walk_see_through), 2, ANY_NUMBER, { NULL } },
  { MEMBER (walk_hidden), 3, ANY_NUMBER, { NULL } },
};

const PienaPreset *
piena_presets (void)
{
  static const PienaPreset presets[] = {
    { "generic", N_ ("Generic bundle") },
    { "2.5d", N_ ("2.5D game with a painted background") },
    { NULL, NULL },
  };

  return presets;
}

GFile *
piena_preset_dup_file (const char *id)
{
  for (const PienaPreset *preset = piena_presets (); preset->id; preset++)
    if (g_ascii_strcasecmp (preset->id, id) == 0)
      {
        g_autofree char *name = g_strdup_printf ("presets/%s.json", preset->id);
        g_autofree char *path = piena_data_path (name);

        return g_file_new_for_path (path);
      }
  return NULL;
}

PienaExportSettings *
piena_export_settings_new (void)
{
  PienaExportSettings *self = g_new0 (PienaExportSettings, 1);

  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    G_STRUCT_MEMBER (int, self, numbers[i].offset) = numbers[i].fallback;
  self->player = TRUE;
  self->slice_name = g_strdup (DEFAULT_SLICE_NAME);
  self->omit_layers = g_new0 (char *, 1);
  return self;
}

PienaExportSettings *
piena_export_settings_copy (const PienaExportSettings *self)
{
  PienaExportSettings *copy = g_memdup2 (self, sizeof *self);

  copy->slice_name = g_strdup (self->slice_name);
  copy->omit_layers = g_strdupv (self->omit_layers);
  copy->target = g_strdup (self->target);
  copy->folder = g_strdup (self->folder);
  piena_extra_ref (copy->options);
  return copy;
}

void
piena_export_settings_free (PienaExportSettings *self)
{
  g_free (self->slice_name);
  g_strfreev (self->omit_layers);
  g_free (self->target);
  g_free (self->folder);
  g_clear_pointer (&self->options, g_variant_unref);
  g_free (self);
}

char *
piena_slice_name (const char *pattern, int row, int column, int index, GError **error)
{
  g_autoptr (GRegex) field =
      g_regex_new ("\\{(row|col|column|index)(?::([1-9]))?\\}", G_REGEX_CASELESS, 0, NULL);
  g_autoptr (GString) name = g_string_new (NULL);
  g_autoptr (GMatchInfo) match = NULL;
  gboolean has_row = FALSE, has_column = FALSE, has_index = FALSE;
  int done = 0, start, end;

  for (g_regex_match (field, pattern, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_match_info_fetch_pos (match, 0, &start, &end);

      char initial = g_ascii_tolower (pattern[start + 1]);
      has_row |= initial == 'r';
      has_column |= initial == 'c';
      has_index |= initial == 'i';
      g_string_append_len (name, pattern + done, start - done);
      g_string_append_printf (name, "%0*d", MAX (g_ascii_digit_value (pattern[end - 2]), 1),
                              initial == 'r'   ? row
                              : initial == 'c' ? column
                                               : index);
      done = end;
    }
  g_string_append (name, pattern + done);

  if (strpbrk (name->str, "{}") || !(has_index || (has_row && has_column)))
    g_set_error_literal (error, PIENA_FORMAT_ERROR, PIENA_FORMAT_ERROR_BROKEN,
                         _ ("A slice name needs {row} and {column}, or {index}, and no other braces."));
  else if (!piena_is_plain_file_name (name->str))
    g_set_error_literal (error, PIENA_FORMAT_ERROR, PIENA_FORMAT_ERROR_BROKEN,
                         _ ("A slice name must be a short file name, without a folder or a leading dot."));
  else
    return g_strdup (name->str);
  return NULL;
}

static void
warn_of_unknown_members (JsonNode *root, const PienaIo *io)
{
  const char *known[G_N_ELEMENTS (numbers) + 9] = { "format",      "version", "player", "slice_name",
                                                    "omit_layers", "folder",  "target", "options" };
  const char *name;
  GVariantIter iter;

  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    known[8 + i] = numbers[i].name;

  g_autoptr (GVariant) unknown = piena_json_dup_extra (root, known);
  if (!unknown)
    return;
  for (g_variant_iter_init (&iter, unknown); g_variant_iter_next (&iter, "{&sv}", &name, NULL);)
    piena_io_warn (io, _ ("There is no export setting called “%s”."), name);
}

static void
read_members (PienaExportSettings *self, PienaJson *json, JsonNode *root)
{
  g_autoptr (GStrvBuilder) omitted = g_strv_builder_new ();
  g_autoptr (GError) fault = NULL;
  JsonNode *layers = piena_json_get_array (json, root, "omit_layers");

  for (const Setting *setting = numbers; setting < numbers + G_N_ELEMENTS (numbers); setting++)
    G_STRUCT_MEMBER (int, self, setting->offset) =
        setting->choices[0]
            ? piena_json_get_choice (json, root, setting->name, setting->fallback, setting->choices)
            : (int) piena_json_get_int (json, root, setting->name, setting->fallback, setting->min,
                                        setting->max);
  self->player = piena_json_get_bool (json, root, "player", self->player);
  self->target = g_strdup (piena_json_get_string (json, root, "target", NULL));
  self->folder = g_strdup (piena_json_get_string (json, root, "folder", NULL));
  if (piena_json_get_object (json, root, "options"))
    self->options = piena_json_dup_extra (piena_json_get (json, root, "options"), NULL);

  for (guint i = 0; i < piena_json_count (layers); i++)
    g_strv_builder_add (omitted, piena_json_get_string (json, piena_json_item (layers, i), NULL, ""));
  g_strfreev (self->omit_layers);
  self->omit_layers = g_strv_builder_end (omitted);

  g_free (self->slice_name);
  self->slice_name = g_strdup (piena_json_get_string (json, root, "slice_name", DEFAULT_SLICE_NAME));
  g_free (piena_slice_name (self->slice_name, 0, 0, 0, &fault));
  if (fault)
    piena_json_fail (json, piena_json_get (json, root, "slice_name"), fault->code, "%s", fault->message);
}

static PienaExportSettings *
parse (GBytes *bytes, const PienaIo *io, GError **error)
{
  g_autoptr (PienaJson) json = piena_json_parse (bytes, io, error);
  if (!json)
    return NULL;

  g_autoptr (PienaExportSettings) self = piena_export_settings_new ();
  JsonNode *root = piena_json_get_object (json, piena_json_get_root (json), NULL);
  if (!root || !g_str_equal (piena_json_get_string (json, root, "format", PRESET_FORMAT), PRESET_FORMAT))
    piena_json_fail (json, piena_json_get_root (json), PIENA_FORMAT_ERROR_UNSUPPORTED,
                     _ ("This is not an export preset."));
  piena_json_get_int (json, root, "version", 1, 1, 1);
  read_members (self, json, root);
  if (!piena_json_check (json, error))
    return NULL;
  warn_of_unknown_members (root, io);
  return g_steal_pointer (&self);
}

PienaExportSettings *
piena_export_settings_load (const PienaIo *io, GError **error)
{
  g_autoptr (GBytes) bytes = piena_read_file (io->file, NULL, error);
  PienaExportSettings *self = bytes ? parse (bytes, io, error) : NULL;

  if (self)
    {
      g_clear_pointer (&self->target, g_free);
      g_clear_pointer (&self->folder, g_free);
    }
  return self;
}

PienaExportSettings *
piena_export_settings_from_variant (GVariant *members, GPtrArray *warnings, GError **error)
{
  g_autoptr (PienaJsonWriter) writer = piena_json_writer_new_compact ();
  piena_json_put_variant (writer, NULL, members);

  /* The lines of this text are not those of any file, so errors must not name one. */
  g_autoptr (GBytes) bytes = piena_json_writer_steal_bytes (writer);
  return parse (bytes, &(PienaIo){ .warnings = warnings }, error);
}

PienaExportSettings *
piena_export_settings_recall (PienaMap *map, const PienaIo *io, GError **error)
{
  GVariant *remembered = piena_map_get_info (map)->export_settings;

  if (!remembered)
    return piena_export_settings_new ();

  PienaExportSettings *self = piena_export_settings_from_variant (remembered, io->warnings, error);
  if (!self && io->file)
    {
      g_autofree char *name = g_file_get_parse_name (io->file);
      g_prefix_error (error, _ ("%s has faulty export settings: "), name);
    }
  else if (!self)
    g_prefix_error (error, _ ("The map has faulty export settings: "));
  return self;
}

static GVariant *
list_members (const PienaExportSettings *self, gboolean whole_preset)
{
  GVariantBuilder members, layers;

  g_variant_builder_init (&members, G_VARIANT_TYPE_VARDICT);
  if (self->target && !whole_preset)
    g_variant_builder_add (&members, "{sv}", "target", g_variant_new_string (self->target));
  if (self->folder && !whole_preset)
    g_variant_builder_add (&members, "{sv}", "folder", g_variant_new_string (self->folder));
  for (const Setting *setting = numbers; setting < numbers + G_N_ELEMENTS (numbers); setting++)
    {
      int value = G_STRUCT_MEMBER (int, self, setting->offset);

      if (whole_preset || value != setting->fallback)
        g_variant_builder_add (&members, "{sv}", setting->name,
                               setting->choices[0] ? g_variant_new_string (setting->choices[value])
                                                   : g_variant_new_int64 (value));
    }
  if (whole_preset || !g_str_equal (self->slice_name, DEFAULT_SLICE_NAME))
    g_variant_builder_add (&members, "{sv}", "slice_name", g_variant_new_string (self->slice_name));
  if (whole_preset || !self->player)
    g_variant_builder_add (&members, "{sv}", "player", g_variant_new_boolean (self->player));
  if (self->options)
    g_variant_builder_add (&members, "{sv}", "options", self->options);
  if (self->omit_layers[0])
    {
      g_variant_builder_init (&layers, G_VARIANT_TYPE ("av"));
      for (char **name = self->omit_layers; *name; name++)
        g_variant_builder_add (&layers, "v", g_variant_new_string (*name));
      g_variant_builder_add (&members, "{sv}", "omit_layers", g_variant_builder_end (&layers));
    }
  return g_variant_ref_sink (g_variant_builder_end (&members));
}

GVariant *
piena_export_settings_to_variant (const PienaExportSettings *self)
{
  return list_members (self, FALSE);
}

gboolean
piena_export_settings_save (const PienaExportSettings *self, GFile *file, GError **error)
{
  g_autoptr (PienaJsonWriter) writer = piena_json_writer_new ();
  g_autoptr (GVariant) members = list_members (self, TRUE);

  piena_json_begin_object (writer, NULL, PIENA_JSON_LINES);
  piena_json_put_string (writer, "format", PRESET_FORMAT);
  piena_json_put_int (writer, "version", 1);
  piena_json_put_members (writer, members);
  piena_json_end (writer);

  g_autoptr (GBytes) bytes = piena_json_writer_steal_bytes (writer);
  return piena_write_file (file, bytes, error);
}
