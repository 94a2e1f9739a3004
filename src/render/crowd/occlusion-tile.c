#include "render/crowd/occlusion-tile.h"

static PienaRunList
make_runs (void)
{
  return (PienaRunList){ g_array_new (FALSE, FALSE, sizeof (guint16)),
                         g_array_new (FALSE, FALSE, sizeof (PienaRun)) };
}

static void
add_run (PienaRunList *runs, guint16 place, const guint32 *pixels)
{
  g_array_append_val (runs->places, place);
  g_array_append_vals (runs->pixels, pixels, 1);
}

typedef struct
{
  PienaOcclusionTile *tile;
  PienaRaster raster;
  GArray *blits;       /* of the occluders */
  gboolean is_layered; /* the picture is whole already; an occluder only brings it back */
  guint8 is_translucent[PIENA_OCCLUSION_SIZE * PIENA_RUNS_ACROSS];
} Builder;

static void
take_piece (const PienaPiece *piece, gpointer data)
{
  Builder *builder = data;
  PienaOccluder occluder = { .depth = piece->part == PIENA_PART_OVERHEAD ? INFINITY : piece->depth };

  if (piece->body)
    {
      GArray *bodies = builder->tile->bodies;
      PienaOccluderBody body = { piena_clip_rect (&piece->body->outline, piece->blit.box), piece->depth,
                                 *piece->body };

      g_array_insert_val (bodies, piece->is_loose ? builder->tile->n_loose++ : bodies->len, body);
    }
  if (piece->part == PIENA_PART_GROUND)
    piena_blit_draw (&piece->blit, &builder->raster);
  else if (!piena_rect_is_empty (piena_blit_get_reach (&piece->blit, &builder->raster)))
    {
      g_array_append_val (builder->tile->occluders, occluder);
      g_array_append_val (builder->blits, piece->blit);
    }
}

/* Sorts one run of the piece @number, which is behind all that came before, and clears it. */
static void
add_occluder_run (Builder *builder, guint16 number, int x, int y, guint32 *pixels)
{
  PienaOcclusionTile *self = builder->tile;
  guint32 *picture = piena_pixels_row (&self->picture, y) + x, faint = 0;
  guint16 *opaque = self->opaque[x / PIENA_RUN][y],
          *front = &self->front[y / PIENA_OCCLUSION_BLOCK_HEIGHT][x / PIENA_RUN];
  gboolean shows = FALSE;

  for (int i = 0; i < PIENA_RUN; i++)
    {
      guint32 pixel = opaque[i]             ? 0
                      : builder->is_layered ? piena_pixel_scale (picture[i], pixels[i] >> 24)
                                            : pixels[i];
      gboolean is_opaque = pixel >= 0xff000000u;

      opaque[i] = is_opaque ? number : opaque[i];
      picture[i] = is_opaque ? pixel : picture[i];
      pixels[i] = is_opaque ? 0 : pixel;
      faint |= pixels[i];
      shows |= pixel != 0;
    }
  if (shows)
    *front = MAX (*front, number);
  if (faint)
    {
      guint16 place = y * PIENA_RUNS_ACROSS + x / PIENA_RUN;

      add_run (&self->translucent, place, pixels);
      builder->is_translucent[place] = TRUE;
      memset (pixels, 0, sizeof (PienaRun));
    }
}

static gboolean
is_clear (const guint32 *run)
{
  guint32 any = 0;

  for (int i = 0; i < PIENA_RUN; i++)
    any |= run[i];
  return any == 0;
}

/* Front to back, so that what is hidden is dropped at once. */
static void
add_occluders (Builder *builder)
{
  PienaOcclusionTile *self = builder->tile;
  PienaRaster scratch = builder->raster;

  scratch.pixels = piena_pixels_alloc (PIENA_OCCLUSION_SIZE, PIENA_OCCLUSION_SIZE);
  piena_pixels_fill (&scratch.pixels, 0);
  for (guint number = self->occluders->len; number > 0; number--)
    {
      const PienaBlit *blit = &g_array_index (builder->blits, PienaBlit, number - 1);
      PienaOccluder *occluder = &g_array_index (self->occluders, PienaOccluder, number - 1);
      PienaRect reach = piena_blit_get_reach (blit, &scratch);

      piena_blit_draw (blit, &scratch);
      occluder->first_run = self->translucent.places->len;
      for (int y = reach.y; y < reach.y + reach.height; y++)
        for (int x = reach.x & -PIENA_RUN; x < reach.x + reach.width; x += PIENA_RUN)
          if (!is_clear (piena_pixels_row (&scratch.pixels, y) + x))
            add_occluder_run (builder, number, x, y, piena_pixels_row (&scratch.pixels, y) + x);
      occluder->n_runs = self->translucent.places->len - occluder->first_run;
    }
  g_free (scratch.pixels.data);
}

PienaOcclusionTile *
piena_occlusion_tile_new (const PienaSceneState *state, int left, int top, guint32 background)
{
  PienaOcclusionTile *self = g_new0 (PienaOcclusionTile, 1);
  g_autoptr (GArray) blits = g_array_new (FALSE, FALSE, sizeof (PienaBlit));
  Builder builder = {
    self, piena_raster_of_rect (PIENA_RECT (left, top, PIENA_OCCLUSION_SIZE, PIENA_OCCLUSION_SIZE)),
    .blits = blits, .is_layered = !piena_scene_state_has_depth_layer (state)
  };

  self->left = left;
  self->top = top;
  self->highest =
      piena_heights_get_levels_in_rect (
          state->heights, PIENA_RECT (left - 1, top - 1, PIENA_OCCLUSION_SIZE + 2, PIENA_OCCLUSION_SIZE + 2))
          .high;
  self->picture = builder.raster.pixels = piena_pixels_alloc (PIENA_OCCLUSION_SIZE, PIENA_OCCLUSION_SIZE);
  self->occluders = g_array_new (FALSE, FALSE, sizeof (PienaOccluder));
  self->bodies = g_array_new (FALSE, FALSE, sizeof (PienaOccluderBody));
  self->translucent = make_runs ();
  self->beneath = make_runs ();
  piena_pixels_fill (&self->picture, background);
  piena_draw_list_walk (
      state, &(PienaDrawQuery){ .raster = &builder.raster, .parts = PIENA_PART_ALL, .wants_bodies = TRUE },
      take_piece, &builder);
  if (builder.is_layered)
    piena_draw_list_walk (state,
                          &(PienaDrawQuery){ .raster = &builder.raster,
                                             .parts = PIENA_PART_THINGS,
                                             .for_characters = TRUE,
                                             .wants_bodies = TRUE },
                          take_piece, &builder);
  add_occluders (&builder);

  for (guint place = 0; place < G_N_ELEMENTS (builder.is_translucent); place++)
    if (builder.is_translucent[place])
      add_run (&self->beneath, place, self->picture.data + place * PIENA_RUN);
  for (guint i = 0; i < self->occluders->len; i++)
    {
      const PienaOccluder *occluder = &g_array_index (self->occluders, PienaOccluder, i);

      for (guint run = occluder->first_run; run < occluder->first_run + occluder->n_runs; run++)
        piena_span_over (self->picture.data
                             + g_array_index (self->translucent.places, guint16, run) * PIENA_RUN,
                         &g_array_index (self->translucent.pixels, guint32, run * PIENA_RUN), PIENA_RUN);
    }
  return self;
}

void
piena_occlusion_tile_free (PienaOcclusionTile *self)
{
  g_array_unref (self->beneath.places);
  g_array_unref (self->beneath.pixels);
  g_array_unref (self->translucent.places);
  g_array_unref (self->translucent.pixels);
  g_array_unref (self->occluders);
  g_array_unref (self->bodies);
  g_free (self->picture.data);
  g_free (self);
}
