#include "render/crowd/occlusion-draw.h"

typedef guint16 RunHalves __attribute__ ((vector_size (sizeof (PienaRun))));
typedef gint32 RunMask __attribute__ ((vector_size (sizeof (PienaRun))));
typedef guint16 RunNumbers __attribute__ ((vector_size (2 * PIENA_RUN), aligned (2), may_alias));

/* The inner loops are compiled a second time for processors that take a run in one instruction. */
#ifdef __x86_64__
#define WIDE __attribute__ ((target ("avx2")))
#define HAS_WIDE __builtin_cpu_supports ("avx2")
#else
#define WIDE
#define HAS_WIDE FALSE
#endif

#define CACHE_LINE 64  /* bytes */
#define MAX_FETCH 2048 /* pixels */
#define INLINE static inline __attribute__ ((always_inline))

typedef struct
{
  const PienaOcclusionTile *tile;
  PienaRaster raster;
  PienaPixels scratch; /* clear between uses; it has no data until needed */
  guint16
      opened[PIENA_OCCLUSION_SIZE / PIENA_OCCLUSION_BLOCK_HEIGHT]; /* a bit for each block whose translucent
                                                                      pixels are blended again */

  /* Of the actor in hand. */
  const PienaOcclusionActor *actor;
  guint rank; /* how many pieces come before it */
  gboolean is_covered;
} Pass;

G_STATIC_ASSERT (PIENA_RUNS_ACROSS <= 16);

/* The same arithmetic as piena_pixel_over(). */
INLINE void
blend (guint32 *to, const PienaRun *above)
{
  PienaRun below = *(PienaRun *) to, clear = ~*above >> 24;
  RunHalves factor = (RunHalves) (clear | clear << 16);
  RunHalves even = (RunHalves) (below & 0xff00ff) * factor + 0x80,
            odd = ((RunHalves) below >> 8) * factor + 0x80;

  *(PienaRun *) to = *above + (PienaRun) ((even + (even >> 8)) >> 8 | ((odd + (odd >> 8)) & 0xff00));
}

/* From the run that holds @x0 up to @x1. Pixel x of the tile's row takes the one at @from + x - @origin.
 */
INLINE void
blend_row (const Pass *pass, int y, int x0, int x1, const guint32 *from, int origin, gboolean is_covered)
{
  guint32 *to = piena_pixels_row (&pass->raster.pixels, y);

  for (int x = x0 & -PIENA_RUN; x < x1; x += PIENA_RUN)
    {
      PienaRun above = *(const PienaRun *) (from + (x - origin));

      if (is_covered)
        above &= (PienaRun) (__builtin_convertvector(
                                 *(const RunNumbers *) pass->tile->opaque[(guint) x / PIENA_RUN][y], RunMask)
                             <= (gint32) pass->rank);
      blend (to + x, &above);
    }
}

INLINE void
blend_packed (const Pass *shared, gboolean is_covered)
{
  /* Copies, because writing pixels would else make the compiler read all of these again. */
  const Pass pass = *shared;
  const PienaPackedSprite packed = *pass.actor->packed;
  int left = pass.actor->ink.x - packed.ink.x - pass.tile->left, top = pass.actor->ink.y - pass.tile->top;
  int last = MIN (top + packed.ink.height, PIENA_OCCLUSION_SIZE);

  for (int y = MAX (top, 0); y < last; y++)
    {
      int x0 = MAX (left + packed.rows[y - top].start, 0),
          x1 = MIN (left + packed.rows[y - top].end, PIENA_OCCLUSION_SIZE);

      if (x0 < x1)
        blend_row (&pass, y, x0, x1, packed.pixels, left - packed.rows[y - top].origin, is_covered);
    }
}

/* What is scaled, faded or cut by a hill is first drawn by itself. */
INLINE void
blend_by_scratch (Pass *pass, const PienaBlit *blit)
{
  PienaRaster alone = pass->raster;
  PienaRect reach = piena_blit_get_reach (blit, &alone);

  if (piena_rect_is_empty (reach))
    return;
  if (!pass->scratch.data)
    {
      pass->scratch = piena_pixels_alloc (PIENA_OCCLUSION_SIZE, PIENA_OCCLUSION_SIZE);
      piena_pixels_fill (&pass->scratch, 0);
    }
  alone.pixels = pass->scratch;
  piena_blit_draw (blit, &alone);
  for (int y = reach.y; y < reach.y + reach.height; y++)
    blend_row (pass, y, reach.x, reach.x + reach.width, piena_pixels_row (&pass->scratch, y), 0, TRUE);

  PienaPixels used = piena_pixels_crop (&pass->scratch, reach);
  piena_pixels_fill (&used, 0);
}

/* A NULL @piece is the whole actor. */
INLINE void
blend_piece (const PienaPiece *piece, Pass *pass)
{
  gboolean is_plain = !piece || (pass->actor->packed && !piece->blit.flags);

  if (is_plain && pass->is_covered)
    blend_packed (pass, TRUE);
  else if (is_plain)
    blend_packed (pass, FALSE);
  else if (pass->is_covered)
    blend_by_scratch (pass, &piece->blit);
  else
    piena_blit_draw (&piece->blit, &pass->raster);
}

/* Puts back, or else blends, those of @count runs from @first on that lie in opened blocks. */
INLINE void
apply_runs (const Pass *pass, const PienaRunList *runs, guint first, guint count, gboolean replace)
{
  for (guint i = first; i < first + count; i++)
    {
      guint place = g_array_index (runs->places, guint16, i), y = place / PIENA_RUNS_ACROSS,
            column = place % PIENA_RUNS_ACROSS;
      guint32 *to = piena_pixels_row (&pass->raster.pixels, (int) y) + column * PIENA_RUN;

      if (!(pass->opened[y / PIENA_OCCLUSION_BLOCK_HEIGHT] >> column & 1))
        continue;
      if (replace)
        *(PienaRun *) to = g_array_index (runs->pixels, PienaRun, i);
      else
        blend (to, &g_array_index (runs->pixels, PienaRun, i));
    }
}

typedef struct
{
  PienaPieceFunc blend_piece;
  void (*apply_runs) (const Pass *pass, const PienaRunList *runs, guint first, guint count, gboolean replace);
} Loops;

static void
blend_piece_narrow (const PienaPiece *piece, gpointer pass)
{
  blend_piece (piece, pass);
}

static WIDE void
blend_piece_wide (const PienaPiece *piece, gpointer pass)
{
  blend_piece (piece, pass);
}

static void
apply_runs_narrow (const Pass *pass, const PienaRunList *runs, guint first, guint count, gboolean replace)
{
  apply_runs (pass, runs, first, count, replace);
}

static WIDE void
apply_runs_wide (const Pass *pass, const PienaRunList *runs, guint first, guint count, gboolean replace)
{
  apply_runs (pass, runs, first, count, replace);
}

static int
compare_actors (gconstpointer first, gconstpointer second)
{
  const PienaOcclusionActor *a = *(const PienaOcclusionActor *const *) first,
                            *b = *(const PienaOcclusionActor *const *) second;

  if (a->depth != b->depth)
    return a->depth < b->depth ? -1 : 1;
  if (a->column != b->column)
    return a->column < b->column ? -1 : 1;
  return (a > b) - (a < b);
}

/* Opens the blocks in which something shows in front of one with that @ink and @rank; FALSE if there is none.
 */
static gboolean
open_blocks (Pass *pass, PienaRect ink, guint rank)
{
  int left = ink.x - pass->tile->left, top = ink.y - pass->tile->top;
  int right = MIN (left + ink.width, PIENA_OCCLUSION_SIZE),
      bottom = MIN (top + ink.height, PIENA_OCCLUSION_SIZE);
  guint any = 0;

  for (int row = MAX (top, 0) / PIENA_OCCLUSION_BLOCK_HEIGHT; row * PIENA_OCCLUSION_BLOCK_HEIGHT < bottom;
       row++)
    {
      guint bits = 0;

      for (int column = MAX (left, 0) / PIENA_RUN; column * PIENA_RUN < right; column++)
        bits |= (guint) (pass->tile->front[row][column] > rank) << column;
      pass->opened[row] |= bits;
      any |= bits;
    }
  return any != 0;
}

/* Whether the depth of @actor puts it on the wrong side of an occluder. */
static gboolean
is_misplaced (const PienaOcclusionTile *self, const PienaGrid *grid, const PienaOcclusionActor *actor)
{
  gboolean has_body = FALSE;
  PienaBody body;
  PienaClip where;

  for (guint i = 0; i < (actor->is_raised ? self->bodies->len : self->n_loose); i++)
    {
      const PienaOccluderBody *other = &g_array_index (self->bodies, PienaOccluderBody, i);

      if (fabs (other->depth - actor->depth) > 2 * PIENA_MAX_DEPTH_ERROR
          || !piena_rect_overlaps (other->rect, actor->ink))
        continue;
      if (!has_body)
        piena_body_init_for_actor (&body, actor->placed, grid);
      has_body = TRUE;
      if (other->depth < actor->depth ? piena_body_covers (&other->body, &body, grid, &where)
                                      : piena_body_covers (&body, &other->body, grid, &where))
        return TRUE;
    }
  return FALSE;
}

static void
fetch_packed (const PienaPackedSprite *packed)
{
  for (int i = 0; packed && i < packed->ink.height; i += CACHE_LINE / sizeof *packed->rows)
    __builtin_prefetch (&packed->rows[i]);
  for (int i = 0; packed && i < MIN (packed->n_pixels, MAX_FETCH); i += CACHE_LINE / sizeof *packed->pixels)
    __builtin_prefetch (&packed->pixels[i]);
}

gboolean
piena_occlusion_tile_add_actors (const PienaOcclusionTile *self, const PienaSceneState *state,
                                 const PienaPixels *pixels, const PienaOcclusionActor **actors,
                                 guint n_actors)
{
  Loops loops = HAS_WIDE ? (Loops){ blend_piece_wide, apply_runs_wide }
                         : (Loops){ blend_piece_narrow, apply_runs_narrow };
  Pass pass = { self, .raster = piena_raster_of_rect (
                          PIENA_RECT (self->left, self->top, PIENA_OCCLUSION_SIZE, PIENA_OCCLUSION_SIZE)) };
  const PienaOccluder *occluders = (const PienaOccluder *) self->occluders->data;
  g_autofree struct
  {
    guint rank;
    gboolean is_covered;
  } *places = g_malloc_n (n_actors, sizeof *places);
  guint n_occluders = self->occluders->len, rank = 0, next = 0;
  gboolean any_covered = FALSE;

  if (n_occluders > G_MAXUINT16)
    return FALSE;
  qsort (actors, n_actors, sizeof *actors, compare_actors);
  for (guint i = 0; i < n_actors; i++)
    {
      while (rank < n_occluders && occluders[rank].depth < actors[i]->depth)
        rank++;
      if ((rank < n_occluders && occluders[rank].depth == actors[i]->depth)
          || is_misplaced (self, state->grid, actors[i]))
        return FALSE;
      places[i].rank = rank;
      places[i].is_covered = rank < n_occluders && open_blocks (&pass, actors[i]->ink, rank);
      any_covered |= places[i].is_covered;
    }

  pass.raster.pixels = *pixels;
  if (any_covered)
    loops.apply_runs (&pass, &self->beneath, 0, self->beneath.places->len, TRUE);
  for (rank = 0; rank <= n_occluders; rank++)
    {
      for (; next < n_actors && places[next].rank == rank; next++)
        {
          pass.actor = actors[next];
          pass.rank = rank;
          pass.is_covered = places[next].is_covered;
          if (next + 1 < n_actors)
            fetch_packed (actors[next + 1]->packed);
          if (pass.actor->packed && pass.actor->level >= self->highest)
            loops.blend_piece (NULL, &pass);
          else
            piena_draw_list_walk_actor (state, &pass.raster, pass.actor->placed, loops.blend_piece, &pass);
        }
      if (rank < n_occluders && any_covered)
        loops.apply_runs (&pass, &self->translucent, occluders[rank].first_run, occluders[rank].n_runs,
                          FALSE);
    }
  g_free (pass.scratch.data);
  return TRUE;
}
