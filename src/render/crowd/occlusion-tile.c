#include "render/crowd/occlusion-private.h"

PienaStencil *
piena_stencil_new (const PienaPose *pose)
{
  const PienaSprite *sprite = pose->flipped;
  PienaStencil *stencil = g_new0 (PienaStencil, 1);

  stencil->ink = sprite->ink;
  stencil->owner = cairo_surface_reference (pose->surface);
  stencil->rows = g_malloc_n (sprite->ink.height, sizeof *stencil->rows);
  stencil->n_pixels = PIENA_RUN - 1;
  for (int i = 0; i < sprite->ink.height; i++)
    {
      PienaSpriteRow row = sprite->rows[sprite->ink.y + i];

      stencil->rows[i].start = row.start;
      stencil->rows[i].end = MAX (row.start, row.end);
      stencil->rows[i].origin = stencil->n_pixels - row.start;
      stencil->n_pixels += stencil->rows[i].end - row.start + PIENA_RUN - 1;
    }
  stencil->pixels = g_new0 (guint32, stencil->n_pixels);
  for (int i = 0; i < sprite->ink.height; i++)
    piena_span_copy (stencil->pixels + (stencil->rows[i].origin + stencil->rows[i].start),
                     piena_pixels_row (&sprite->pixels, sprite->ink.y + i) + stencil->rows[i].start,
                     stencil->rows[i].end - stencil->rows[i].start);
  return stencil;
}

void
piena_stencil_free (PienaStencil *stencil)
{
  cairo_surface_destroy (stencil->owner);
  g_free (stencil->rows);
  g_free (stencil->pixels);
  g_free (stencil);
}

static Runs
make_runs (void)
{
  return (Runs){ g_array_new (FALSE, FALSE, sizeof (guint16)), g_array_new (FALSE, FALSE, sizeof (Run)) };
}

static void
add_run (Runs *runs, guint16 place, const guint32 *pixels)
{
  g_array_append_val (runs->places, place);
  g_array_append_vals (runs->pixels, pixels, 1);
}

typedef struct
{
  PienaOcclusion *occlusion;
  PienaRaster raster;
  GArray *blits; /* of the covers */
  guint8 has_film[PIENA_OCCLUSION_SIZE * RUNS_ACROSS];
} Weaving;

static void
take_piece (const PienaPiece *piece, gpointer data)
{
  Weaving *weaving = data;
  Cover cover = { .depth = piece->part == PIENA_PART_OVERHEAD ? INFINITY : piece->depth };

  if (piece->part == PIENA_PART_GROUND)
    piena_blit_draw (&piece->blit, &weaving->raster);
  else if (!piena_rect_is_empty (piena_blit_get_reach (&piece->blit, &weaving->raster)))
    {
      g_array_append_val (weaving->occlusion->covers, cover);
      g_array_append_val (weaving->blits, piece->blit);
    }
}

/* Sorts one run of the piece @number, which is behind all that came before, and clears it. */
static void
weave_run (Weaving *weaving, guint16 number, int x, int y, guint32 *pixels)
{
  PienaOcclusion *self = weaving->occlusion;
  guint32 *picture = piena_pixels_row (&self->picture, y) + x, film = 0;
  guint16 *opaque = self->opaque[x / PIENA_RUN][y], *front = &self->front[y / BLOCK_HEIGHT][x / PIENA_RUN];
  gboolean shows = FALSE;

  for (int i = 0; i < PIENA_RUN; i++)
    {
      guint32 pixel = opaque[i] ? 0 : pixels[i];
      gboolean is_opaque = pixel >= 0xff000000u;

      opaque[i] = is_opaque ? number : opaque[i];
      picture[i] = is_opaque ? pixel : picture[i];
      pixels[i] = is_opaque ? 0 : pixel;
      film |= pixels[i];
      shows |= pixel != 0;
    }
  if (shows)
    *front = MAX (*front, number);
  if (film)
    {
      guint16 place = y * RUNS_ACROSS + x / PIENA_RUN;

      add_run (&self->films, place, pixels);
      weaving->has_film[place] = TRUE;
      memset (pixels, 0, sizeof (Run));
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
weave (Weaving *weaving)
{
  PienaOcclusion *self = weaving->occlusion;
  PienaRaster scratch = weaving->raster;

  scratch.pixels = piena_pixels_alloc (PIENA_OCCLUSION_SIZE, PIENA_OCCLUSION_SIZE);
  piena_pixels_fill (&scratch.pixels, 0);
  for (guint number = self->covers->len; number > 0; number--)
    {
      const PienaBlit *blit = &g_array_index (weaving->blits, PienaBlit, number - 1);
      Cover *cover = &g_array_index (self->covers, Cover, number - 1);
      PienaRect reach = piena_blit_get_reach (blit, &scratch);

      piena_blit_draw (blit, &scratch);
      cover->first_film = self->films.places->len;
      for (int y = reach.y; y < reach.y + reach.height; y++)
        for (int x = reach.x & -PIENA_RUN; x < reach.x + reach.width; x += PIENA_RUN)
          if (!is_clear (piena_pixels_row (&scratch.pixels, y) + x))
            weave_run (weaving, number, x, y, piena_pixels_row (&scratch.pixels, y) + x);
      cover->n_films = self->films.places->len - cover->first_film;
    }
  g_free (scratch.pixels.data);
}

PienaOcclusion *
piena_occlusion_new (const PienaSceneState *scene_state, int left, int top, guint32 background)
{
  PienaOcclusion *self = g_new0 (PienaOcclusion, 1);
  g_autoptr (GArray) blits = g_array_new (FALSE, FALSE, sizeof (PienaBlit));
  Weaving weaving = {
    self, piena_raster_of_rect (PIENA_RECT (left, top, PIENA_OCCLUSION_SIZE, PIENA_OCCLUSION_SIZE)),
    .blits = blits
  };

  self->left = left;
  self->top = top;
  self->highest = piena_heights_get_levels_in_rect (
                      scene_state->heights,
                      PIENA_RECT (left - 1, top - 1, PIENA_OCCLUSION_SIZE + 2, PIENA_OCCLUSION_SIZE + 2))
                      .high;
  self->picture = weaving.raster.pixels = piena_pixels_alloc (PIENA_OCCLUSION_SIZE, PIENA_OCCLUSION_SIZE);
  self->covers = g_array_new (FALSE, FALSE, sizeof (Cover));
  self->films = make_runs ();
  self->beneath = make_runs ();
  piena_pixels_fill (&self->picture, background);
  piena_list_walk (scene_state, &(PienaQuery){ .raster = &weaving.raster, .parts = PIENA_PART_ALL },
                   take_piece, &weaving);
  weave (&weaving);

  for (guint place = 0; place < G_N_ELEMENTS (weaving.has_film); place++)
    if (weaving.has_film[place])
      add_run (&self->beneath, place, self->picture.data + place * PIENA_RUN);
  for (guint i = 0; i < self->covers->len; i++)
    {
      const Cover *cover = &g_array_index (self->covers, Cover, i);

      for (guint film = cover->first_film; film < cover->first_film + cover->n_films; film++)
        piena_span_over (self->picture.data + g_array_index (self->films.places, guint16, film) * PIENA_RUN,
                         &g_array_index (self->films.pixels, guint32, film * PIENA_RUN), PIENA_RUN);
    }
  return self;
}

void
piena_occlusion_free (PienaOcclusion *self)
{
  g_array_unref (self->beneath.places);
  g_array_unref (self->beneath.pixels);
  g_array_unref (self->films.places);
  g_array_unref (self->films.pixels);
  g_array_unref (self->covers);
  g_free (self->picture.data);
  g_free (self);
}

const PienaPixels *
piena_occlusion_get_picture (const PienaOcclusion *self)
{
  return &self->picture;
}
