/* What an instance changes in one of its parts, as the difference between two objects. */
#pragma once

#include "model/object.h"

/* What is overridden as a whole. Properties are overridden one by one. */
typedef enum
{
  PIENA_OBJECT_ELEMENT = 1 << 0,
  PIENA_OBJECT_CLASS = 1 << 1,
  PIENA_OBJECT_NAME = 1 << 2,
  PIENA_OBJECT_AT = 1 << 3,
  PIENA_OBJECT_Z = 1 << 4,
  PIENA_OBJECT_SHAPE = 1 << 5, /* its figure, size, points and text */
  PIENA_OBJECT_OFFSET = 1 << 6,
  PIENA_OBJECT_SCALE = 1 << 7,
  PIENA_OBJECT_ROTATION = 1 << 8,
  PIENA_OBJECT_OPACITY = 1 << 9,
  PIENA_OBJECT_VISIBLE = 1 << 10,
  PIENA_OBJECT_PARENT = 1 << 11,
  PIENA_OBJECT_INTERACTIVE = 1 << 12,
  PIENA_OBJECT_EVENTS = 1 << 13,
  PIENA_OBJECT_LAYER = 1 << 14,
  PIENA_OBJECT_EXTRA = 1 << 15,
  PIENA_OBJECT_ALL = (1 << 16) - 1,
} PienaObjectMembers;

/* The members in which two objects differ. Numbers that differ only by rounding count as equal. */
PienaObjectMembers piena_object_compare (const PienaObject *a, const PienaObject *b);

/* Gives the unshared @object the @members of @source. */
void piena_object_copy_members (PienaObject *object, const PienaObject *source, PienaObjectMembers members);

/* Whether the part @object has its own value of the property @name, or does without it. FALSE for an object
 * that is no part. */
gboolean piena_part_overrides_property (const PienaObject *object, const char *name);

/* Whether the part @object differs from what its prefab gives. */
gboolean piena_part_is_overridden (const PienaObject *object);

/* What the part @object overrides, with what was edited since it was last derived. @owner is its instance.
 * Clear the result. */
PienaOverride piena_part_find_override (const PienaObject *object, const PienaObject *owner);

/* A new object that is @base with @override, which may be NULL, in an instance that lies at @origin and @z.
 */
PienaObject *piena_override_apply (const PienaOverride *override, const PienaObject *base, PienaSpot origin,
                                   double z);

/* Whether @override says nothing that a file would have to store. */
gboolean piena_override_is_empty (const PienaOverride *override);

/* A copy of the part @object without those edits since it was last derived that would be new overrides. */
PienaObject *piena_part_keep_inherited (const PienaObject *object);
