/* How a check reads files. This folder knows neither formats nor pixels, so its callers pass the functions.
 */
#pragma once

#include "play/index/object-index.h"

struct _PienaArt;

typedef struct
{
  /* Reads the maps that teleports lead to. If it is NULL, their files need only exist. */
  PienaMapLoader load_map;
  gpointer load_data;

  /* A PienaArt, piena_art_check_element() and piena_art_check_image(). If `art` is NULL, the files of
   * pictures need only exist. */
  struct _PienaArt *art;
  gboolean (*check_element) (struct _PienaArt *art, const PienaElement *element, PienaPalette *palette,
                             GError **error);
  gboolean (*check_image) (struct _PienaArt *art, const PienaImage *image, GError **error);

  /* The checked map's own file, by which teleports back to it are known; or NULL. */
  GFile *file;
} PienaCheckReaders;
