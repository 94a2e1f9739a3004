/* One place at which two versions of a file differ, with both values: a conflict of a merge, or a line of a
 * comparison. Places are those of the flat form (flat-map.h). */
#pragma once

#include "merge/json-text.h"

/* The last key of a change that is about where a thing is in its list. The values are the keys before it. */
#define PIENA_AFTER "@after"

typedef struct
{
  GStrv path;          /* the names of members and the keys of items, from the outermost object */
  char *name, *field;  /* for people: the thing, and what of it differs. Either may be NULL */
  char *shown, *other; /* JSON: what the file holds, and the other version's value. NULL where it is absent */
  char *after;         /* of an item that only the other version has: the key before it there, or NULL */
  char *images;        /* JSON: the embedded pictures that `other` names, or NULL */
  gboolean is_cells;   /* the values are overlays (cell-runs.h) */
} PienaFieldChange;

/* Makes an empty array that owns its PienaFieldChanges. */
GPtrArray *piena_field_changes_new (void);

/* Frees @change and its members. */
void piena_field_change_free (PienaFieldChange *change);

/* Gives @change those of the embedded pictures in @images that its other value names. */
void piena_field_change_keep_images (PienaFieldChange *change, PienaTextSpan images);

/* Appends @change to the open array in @out, as an entry of a file's `field_conflicts`. */
void piena_field_change_print (const PienaFieldChange *change, GString *out);

/* Reads an entry of `field_conflicts`. */
PienaFieldChange *piena_field_change_new_from_record (GVariant *record);

/* The way to the value that a walk through versions has come to. */
typedef struct
{
  GPtrArray *path; /* the keys, unowned */
  GArray *items;   /* for each, the PienaTextSpan of the list's item, or an absent one for a member */
} PienaTrail;

/* Makes a trail that is at the outermost object. */
PienaTrail piena_trail_make (void);

/* Frees what the trail owns. */
void piena_trail_clear (PienaTrail *trail);

/* Goes into the member, or with an @item into the list's item, that has @key. */
void piena_trail_enter (PienaTrail *trail, const char *key, PienaTextSpan item);

/* Goes back out. */
void piena_trail_leave (PienaTrail *trail);

/* Adds a change at the trail's place to @changes, and returns it. */
PienaFieldChange *piena_trail_add_change (const PienaTrail *trail, PienaTextSpan shown, PienaTextSpan other,
                                          GPtrArray *changes);

/* Adds a change of the order for the item that the trail is in, given the keys before it. */
void piena_trail_add_move (PienaTrail *trail, const char *shown, const char *other, GPtrArray *changes);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PienaTrail, piena_trail_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaFieldChange, piena_field_change_free)
