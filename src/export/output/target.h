/* A target is what an export is written for, such as the generic bundle. Each has a folder under export/ with
 * one descriptor, and a line in the list in export/targets.c. */
#pragma once

#include "export/bake/baked-map.h"
#include "export/output/folder.h"
#include "export/output/target-options.h"

/* In the arguments of an engine, this whole argument stands for the path of the exported folder. */
#define PIENA_ENGINE_FOLDER "{folder}"

/* How Run in Engine starts what a target has written: as a page, or with a program. All lists end with NULL.
 * The program runs in the exported folder, and no shell is involved. */
typedef struct
{
  /* The file that a browser opens, while the folder is served to this machine only. */
  const char *page;
  const char *package; /* that npm must have installed in the folder for that page, or NULL */

  /* What the engine's program may be called. The first that is installed is used, unless the user's
   * preferences have a command. */
  const char *const *programs;

  /* What follows the command. */
  const char *const *arguments;

  /* For an engine that cannot be pointed at a folder: makes what it needs in @scratch, an empty folder, and
   * adds to the environment of @launcher. May be NULL. */
  gboolean (*prepare) (GFile *folder, GFile *scratch, GSubprocessLauncher *launcher, GError **error);
} PienaEngine;

typedef struct
{
  const char *id;

  /* Adds the files for @baked to @folder, without committing them. */
  gboolean (*write) (const PienaBakedMap *baked, const PienaExportSettings *settings, PienaFolder *folder,
                     const PienaIo *io, GError **error);

  /* A project is one export. `write` runs once, for the map that the game starts in, and finds the others in
   * the settings' `project_maps`. */
  gboolean writes_all_maps;

  /* Where each map of a project gets a folder of its own: adds what they share to the @folder above those,
   * in which the file @list names them. May be NULL. */
  gboolean (*finish_project) (PienaFolder *folder, const char *list, GError **error);

  const char *title;   /* the engine's name, untranslated */
  const char *summary; /* a sentence that says what is written, untranslated */

  /* The names of the settings that it reads, as a preset spells them, ending with NULL. The dialog shows only
   * those. `omit_layers` applies to every target. */
  const char *const *settings;
  const PienaTargetOption *options; /* those that it alone has, or NULL */

  PienaEngine engine; /* empty if the result cannot be run as it is */
} PienaExportTarget;

/* Whether @target reads the setting called @name. */
gboolean piena_export_target_uses (const PienaExportTarget *target, const char *name);

/* Whether Run in Engine can start what @target writes. */
gboolean piena_export_target_is_runnable (const PienaExportTarget *target);

/* Exports @map for @target into @folder. `io->file` is the map's own file, or NULL: the export is named after
 * it, and paths in properties are relative to it. Nothing may change @map meanwhile. It fails if the result
 * would show missing art, and adds the map's other errors to the warnings of @io. A failure leaves @folder as
 * it was. */
gboolean piena_export_target_run (const PienaExportTarget *target, PienaMap *map, PienaArt *art,
                                  const PienaExportSettings *settings, GFile *folder, const PienaIo *io,
                                  GError **error);
