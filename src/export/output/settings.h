/* How an export is written. A preset file and a map's `export_settings` hold the same JSON members;
 * docs/export.md lists them. */
#pragma once

#include "formats/format.h"

#define PIENA_MIN_SLICE_SIZE 16
#define PIENA_MIN_ATLAS_SIZE 64
#define PIENA_MAX_ATLAS_PADDING 16
#define PIENA_MAX_TEXTURE_SIZE 8192     /* of slices and atlases */
#define PIENA_MAX_EXPORT_NUMBER 1000000 /* first index and walk values lie between this and its negative */

/* Members that name a choice are ints, so that one table can read, write and show them all. */
enum
{
  PIENA_FORM_TILES,
  PIENA_FORM_BAKED,
};

enum
{
  PIENA_ROWS_AS_MAP,
  PIENA_ROWS_DIAMOND,
  PIENA_ROWS_STAGGERED,
};

enum
{
  PIENA_GRIDS_JSON,
  PIENA_GRIDS_CSV,
};

enum
{
  PIENA_SLICES_PNG,
  PIENA_SLICES_JPEG,
};

enum
{
  PIENA_VERTICAL_DOWN,
  PIENA_VERTICAL_UP,
};

typedef struct
{
  int form;     /* PIENA_FORM_* */
  int vertical; /* PIENA_VERTICAL_* */
  int atlas_size, atlas_padding;
  int slice_width, slice_height;
  int slice_format; /* PIENA_SLICES_* */
  int jpeg_quality;
  int first_index;
  int grid_rows;   /* PIENA_ROWS_* */
  int grid_format; /* PIENA_GRIDS_* */
  int walk_open, walk_blocked, walk_see_through, walk_hidden;
  gboolean player;
  char *slice_name;  /* a pattern for piena_slice_name() */
  GStrv omit_layers; /* by name; never NULL */
  char *target;      /* the id of the last export's target; NULL for the default, and in a preset */
  char *folder;      /* of the last export, relative to the map's file; NULL in a preset */
  GVariant *options; /* a{sv}: each target's own settings (target-options.h), or NULL */

  /* In a project's export, the name of each map by its GFile without links; else NULL. Not owned or stored.
   */
  GHashTable *project_maps;

  /* Where each map of a project gets a folder of its own: the folder above those, which holds their atlas,
   * and the set of the keys of its sprites that they use. Else NULL. Not owned or stored. */
  GFile *project_folder;
  GHashTable *project_sprites;
} PienaExportSettings;

/* A preset that comes with Piena. */
typedef struct
{
  const char *id;
  const char *name; /* untranslated */
} PienaPreset;

/* Lists the presets that come with Piena, ending with one whose id is NULL. */
const PienaPreset *piena_presets (void);

/* Makes settings with the default values. */
PienaExportSettings *piena_export_settings_new (void);

/* Makes a deep copy of the settings. */
PienaExportSettings *piena_export_settings_copy (const PienaExportSettings *self);

/* Frees the settings. */
void piena_export_settings_free (PienaExportSettings *self);

/* The file of the preset with this id, or NULL if there is none. */
GFile *piena_preset_dup_file (const char *id);

/* Reads the preset file `io->file`. What it leaves out keeps its default. */
PienaExportSettings *piena_export_settings_load (const PienaIo *io, GError **error);

/* Writes the settings to @file as a preset, without the folder. */
gboolean piena_export_settings_save (const PienaExportSettings *self, GFile *file, GError **error);

/* Reads the settings that @map, the contents of `io->file`, remembers; the defaults if it has never been
 * exported. */
PienaExportSettings *piena_export_settings_recall (PienaMap *map, const PienaIo *io, GError **error);

/* Gives what differs from the defaults, in a fixed order, for a map's `export_settings`. The result is not
 * floating. */
GVariant *piena_export_settings_to_variant (const PienaExportSettings *self);

/* Reads settings from @members, as piena_export_settings_to_variant() gives them. Unknown members are added
 * to @warnings, which may be NULL. */
PienaExportSettings *piena_export_settings_from_variant (GVariant *members, GPtrArray *warnings,
                                                         GError **error);

/* Fills in {row}, {column} and {index} in @pattern; {row:3} pads to three digits. It fails for a pattern that
 * does not give each slice a plain file name of its own. Free the result. */
char *piena_slice_name (const char *pattern, int row, int column, int index, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaExportSettings, piena_export_settings_free)
