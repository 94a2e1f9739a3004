/* What makes an object a prefab's instance, or one of an instance's parts. Both are values (types.h), and
 * hang on a PienaObject. model/derived.h says how they are used. */
#pragma once

#include "model/types.h"

typedef struct _PienaObject PienaObject;

typedef enum
{
  PIENA_MIRROR_HORIZONTAL, /* left and right change places, and so do Pie and Na */
  PIENA_MIRROR_VERTICAL,
  PIENA_N_MIRRORS,
} PienaMirror;

/* What an instance says of one of the prefab's objects. It owns its members. */
typedef struct
{
  guint key;        /* the object's id in the prefab */
  guint id;         /* its id in the map, or 0 for the usual one */
  gboolean removed; /* the instance does without it */
  guint members;    /* the PienaObjectMembers (model/overrides.h) that `values` gives */
  PienaObject
      *values; /* or NULL. It has only the overridden properties; `at` and `z` count from the instance */
  GStrv unset; /* the properties that it does without, or NULL */
} PienaOverride;

/* The layer of the map that shows a layer of the prefab, by their ids. */
typedef struct
{
  guint inner, outer;
} PienaLayerPair;

/* The prefab's cell (0, 0) lies at the object's `at`. Its figure is derived: the outline of the contents. */
typedef struct
{
  GFile *prefab;
  gboolean mirrored[PIENA_N_MIRRORS]; /* about `at` */
  int turns;                          /* quarter turns clockwise about `at`, 0 to 3, after the mirrors */
  GArray *layers;                     /* PienaLayerPair */
  GArray *overrides; /* PienaOverride, by rising key, for the parts that are not in the map */
} PienaPrefabInstance;

/* An object that is derived from another. Whatever differs from `base` is overridden. */
typedef struct
{
  guint owner;          /* the id of the object that it is derived from */
  guint key;            /* what tells it from the owner's other parts */
  PienaObject *base;    /* as the owner gave it; NULL if that is not known */
  PienaObject *settled; /* as the last derivation left it; NULL if there was none */
  PienaSpot origin;     /* where the owner was then */
  double z;
} PienaPart;

/* Makes an instance of the prefab in @file, which may be changed until it is shared. */
PienaPrefabInstance *piena_prefab_instance_new (GFile *file);

/* Makes a copy that may be changed until it is shared. */
PienaPrefabInstance *piena_prefab_instance_copy (const PienaPrefabInstance *instance);

/* Adds a reference to @instance, which may be NULL. */
PienaPrefabInstance *piena_prefab_instance_ref (PienaPrefabInstance *instance);

/* Drops a reference to @instance, which may be NULL. */
void piena_prefab_instance_unref (PienaPrefabInstance *instance);

/* Replaces the instance of an unshared @object by a copy, and returns that to be changed. */
PienaPrefabInstance *piena_object_change_instance (PienaObject *object);

/* The override of the part with @key. Unowned; NULL if there is none. */
PienaOverride *piena_prefab_instance_find_override (const PienaPrefabInstance *instance, guint key);

/* Takes the members of @override, and puts it in place of any with its key. */
void piena_prefab_instance_put_override (PienaPrefabInstance *instance, PienaOverride override);

/* Forgets the override of the part with @key, if there is one. */
void piena_prefab_instance_drop_override (PienaPrefabInstance *instance, guint key);

/* Frees the members of a PienaOverride. */
void piena_override_clear (PienaOverride *override);

/* Makes a part with the members of @model, to which it adds references. */
PienaPart *piena_part_new (const PienaPart *model);

/* Adds a reference to @part, which may be NULL. */
PienaPart *piena_part_ref (PienaPart *part);

/* Drops a reference to @part, which may be NULL. */
void piena_part_unref (PienaPart *part);

/* The id that a part has unless its instance says otherwise. It lies above those that model/ids.h gives out,
 * and is the same in every process, so that other maps can name a part which no file lists. */
guint piena_part_get_usual_id (guint owner, guint key);

/* Whether @file is named like a prefab. */
gboolean piena_file_is_prefab (GFile *file);

/* The name of the prefab in @file, to show to people: that of the file without its extension. Free it. */
char *piena_prefab_dup_name (GFile *file);

#define PIENA_PREFAB_EXTENSION ".piena-prefab"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaPrefabInstance, piena_prefab_instance_unref)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PienaOverride, piena_override_clear)
