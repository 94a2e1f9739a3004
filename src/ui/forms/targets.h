/* Finding what a reference names, in a tab's map or in another one, and going there.
 *
 * A reference is a cell or object property, or a string that holds an object's name. Its `file` is the map,
 * if that is another. */
#pragma once

#include "ui/shell/page.h"

/* What is known of a reference's target. */
typedef struct
{
  gboolean is_found;
  gboolean is_missing; /* if neither holds, its map is not at hand */
  guint id;            /* this and the next two are of an object that is found */
  char *label, *class_name;
  PienaCell cell;
} PienaTargetInfo;

/* Looks up what @reference names, without reading any file. @page may be NULL. Clear the result. */
PienaTargetInfo piena_look_up_target (PienaPage *page, const PienaProperty *reference);

/* Frees what @info holds. */
void piena_target_info_clear (PienaTargetInfo *info);

/* Whether @reference, which may be NULL, names anything. */
gboolean piena_reference_is_set (const PienaProperty *reference);

/* Returns the one object of @map that is called @name, or NULL if there is none or there are several. */
const PienaObject *piena_find_only_namesake (PienaMap *map, const char *name);

/* Reads a cell that is typed as two numbers, such as "3, 4". FALSE if @text is none. */
gboolean piena_parse_typed_cell (const char *text, PienaCell *cell);

/* Opens the map of @reference if that is another, centres the view on the target, and selects it if it is an
 * object. */
void piena_follow_reference (PienaPage *page, const PienaProperty *reference);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PienaTargetInfo, piena_target_info_clear)
