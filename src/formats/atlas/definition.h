/* What an artist's tool says about an atlas: where each frame lies in which picture, where it stands, and
 * which frames belong together. Every kind of definition is read into this one structure (readers.h), which
 * holds no pixels. */
#pragma once

#include "model/element.h"

#define PIENA_MAX_ATLAS_FRAMES 65536 /* of one definition */

/* One picture within the atlas. Its canvas is the picture as the artist drew it, before the packer trimmed
 * its empty margins and turned it. */
typedef struct
{
  char *name;     /* unique in the definition, and the same after the atlas is packed anew */
  guint picture;  /* a position in `pictures` */
  PienaRect rect; /* as it lies in the picture: a turned frame's width and height have changed places */
  int rotation;   /* degrees clockwise that the packer turned it by: 0, 90, 180 or 270 */

  /* From the top left of the upright frame, so x and y are not above 0. Empty if nothing was trimmed. */
  PienaRect canvas;

  gboolean has_pivot;
  PienaPoint pivot; /* the pixel that stands on the middle of its cells, from the canvas's top left */
  int duration;     /* milliseconds; 0 if the definition gives none */
} PienaAtlasFrame;

/* One step of an animation. */
typedef struct
{
  guint frame;  /* a position in `frames` */
  int duration; /* milliseconds; 0 halts there */
} PienaAtlasStep;

/* A tile, an animation or a character that the definition names. It becomes one element. The frames of its
 * steps may differ in size: they are lined up by their pivots, or else by their canvases. */
typedef struct
{
  char *name;
  int id;                                 /* the number by which maps name it, or PIENA_NO_ELEMENT */
  guint frame;                            /* the one that shows it at rest */
  GArray *steps;                          /* PienaAtlasStep, or NULL if it does not move */
  GArray *directions[PIENA_N_DIRECTIONS]; /* PienaAtlasStep: standing, then the walk; or NULL */
} PienaAtlasEntry;

typedef struct
{
  GFile *file;         /* the definition's own */
  GPtrArray *pictures; /* GFile */
  GArray *frames;      /* PienaAtlasFrame */

  /* PienaAtlasEntry. Frames that no entry uses are grouped by their names, as a folder's pictures are. */
  GPtrArray *entries;

  GHashTable *positions; /* private: the frames by name */
} PienaAtlasDefinition;

/* Makes an empty definition for @file. It is a counted reference, which nobody changes once it is shared. */
PienaAtlasDefinition *piena_atlas_definition_new (GFile *file);

/* Adds a reference to @self and returns it. */
PienaAtlasDefinition *piena_atlas_definition_ref (PienaAtlasDefinition *self);

/* Drops a reference to @self. */
void piena_atlas_definition_unref (PienaAtlasDefinition *self);

/* Returns the position of @picture, which is added unless it is there. */
guint piena_atlas_definition_add_picture (PienaAtlasDefinition *self, GFile *picture);

/* Adds a copy of @frame, name and all, and returns its position. A name that is taken gets " (2)" and so on.
 */
guint piena_atlas_definition_add_frame (PienaAtlasDefinition *self, const PienaAtlasFrame *frame);

/* Adds an entry without an id that shows @frame, and returns it to be filled in. The definition owns it, and
 * the arrays that it is given. */
PienaAtlasEntry *piena_atlas_definition_add_entry (PienaAtlasDefinition *self, const char *name, guint frame);

/* The frame at @position, which must exist. */
const PienaAtlasFrame *piena_atlas_definition_get_frame (const PienaAtlasDefinition *self, guint position);

/* The frame called @name, or NULL. */
const PienaAtlasFrame *piena_atlas_definition_find_frame (const PienaAtlasDefinition *self, const char *name);

/* Appends a step to the array in *@steps, which is made if it is NULL. */
void piena_atlas_steps_add (GArray **steps, guint frame, int duration);

/* The box of the frame's pixels once it is upright, from the top left of its canvas. */
PienaRect piena_atlas_frame_get_box (const PienaAtlasFrame *frame);

/* The size of the frame's canvas, trimmed or not. */
PienaPoint piena_atlas_frame_get_canvas_size (const PienaAtlasFrame *frame);

/* Why the numbers of @frame cannot be right, as a translated sentence; NULL if they can. A reader reports it
 * with the line that it is at. */
const char *piena_atlas_frame_find_fault (const PienaAtlasFrame *frame);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PienaAtlasDefinition, piena_atlas_definition_unref)
