#include "render/list/overlap.h"

#include "render/list/depth-key.h"
#include "render/list/slicing.h"

/* Slices find each other in upright bands of the screen, a cell wide. Bands this far apart share a list. */
#define N_BANDS 256

#define NONE (-1)

/* The parts of one slice that have one place in the order. Groups form a tree: each comes after its parent,
 * and siblings come in the order of their slices. The first groups are the slices' own places. */
typedef struct
{
  int slice, parent, generation;
  int next; /* of the same slice */
  guint first_clip, n_clips;
} Group;

typedef struct
{
  PienaRect rect;    /* around its pixels */
  int body;          /* or NONE until it is needed */
  gboolean is_actor; /* two actors go by their depths alone */
  int seen_by;       /* the last slice that was held against it */
} Entry;

typedef struct
{
  int slice, next;
} BandLink;

/* A group that the slice in hand covers. */
typedef struct
{
  int group;
  PienaClip where;
} Covered;

typedef struct
{
  PienaTraversal *traversal;
  PienaOverlapRule rule;
  const PienaQueuedSlice *slices;
  Entry *entries;
  GArray *bodies, *groups, *clips, *links, *covered, *rest;
  int bands[N_BANDS]; /* the first BandLink of each; the slices follow by rising depth */
} Corrector;

static inline Group *
get_group (const Corrector *self, int index)
{
  return &g_array_index (self->groups, Group, index);
}

static int
compare_groups (const Corrector *self, int first, int second)
{
  const Group *a = get_group (self, first), *b = get_group (self, second);
  int descent = a->generation - b->generation;

  while (a->generation > b->generation)
    a = get_group (self, a->parent);
  while (b->generation > a->generation)
    b = get_group (self, b->parent);
  while (a->parent != b->parent)
    {
      a = get_group (self, a->parent);
      b = get_group (self, b->parent);
    }
  return a == b ? descent : a->slice - b->slice;
}

/* Finding what a slice covers */

static void
make_body (Corrector *self, int index)
{
  PienaBody body;

  if (self->entries[index].body != NONE)
    return;
  piena_traversal_get_body (self->traversal, &self->slices[index], &body);
  self->entries[index].body = (int) self->bodies->len;
  g_array_append_val (self->bodies, body);
}

static gboolean
covers (Corrector *self, int front, int back, PienaClip *where)
{
  make_body (self, front);
  make_body (self, back);

  const PienaBody *a = &g_array_index (self->bodies, PienaBody, self->entries[front].body);
  const PienaBody *b = &g_array_index (self->bodies, PienaBody, self->entries[back].body);

  if (self->rule == PIENA_OVERLAP_BY_BODIES)
    return piena_body_covers (a, b, self->traversal->grid, where);

  PienaClip shared = piena_clip_intersect (&a->outline, &b->outline);
  *where = b->outline;
  return self->slices[front].order > self->slices[back].order && !piena_clip_is_empty (&shared);
}

static void
consider (Corrector *self, int front, int back)
{
  Entry *entry = &self->entries[back];
  Covered covered;

  if (entry->seen_by == front || !(self->slices[front].is_loose || self->slices[back].is_loose)
      || self->slices[front].piece == self->slices[back].piece
      || (entry->is_actor && self->entries[front].is_actor)
      || !piena_rect_overlaps (entry->rect, self->entries[front].rect))
    return;
  entry->seen_by = front;
  if (!covers (self, front, back, &covered.where))
    return;
  for (covered.group = back; covered.group != NONE; covered.group = get_group (self, covered.group)->next)
    g_array_append_val (self->covered, covered);
}

/* Lists the groups that the slice @index covers, and enters it in its bands. */
static void
find_covered (Corrector *self, int index)
{
  PienaRect rect = self->entries[index].rect;
  double width = self->traversal->grid->cell_width, limit = self->slices[index].depth + PIENA_MAX_DEPTH_ERROR;
  int first = piena_round_down (rect.x / width), last = piena_round_down ((rect.x + rect.width - 1) / width);

  if (self->covered->len > 0)
    g_array_set_size (self->covered, 0);
  for (int band = first; !piena_rect_is_empty (rect) && band <= MIN (last, first + N_BANDS - 1); band++)
    {
      int *head = &self->bands[(guint) band % N_BANDS];
      const BandLink *links = (const BandLink *) self->links->data;
      BandLink link = { index, *head };

      for (int at = *head; at != NONE && self->slices[links[at].slice].depth <= limit; at = links[at].next)
        consider (self, index, links[at].slice);
      *head = (int) self->links->len;
      g_array_append_val (self->links, link);
    }
}

/* Moving its parts */

static int
compare_covered (gconstpointer first, gconstpointer second, gpointer self)
{
  return compare_groups (self, ((const Covered *) second)->group, ((const Covered *) first)->group);
}

/* Moves what `rest` has within @hole to the end of `clips`. */
static void
cut_out (Corrector *self, const PienaClip *hole, PienaRect rect)
{
  for (guint i = self->rest->len; i-- > 0;)
    {
      PienaClip clip = g_array_index (self->rest, PienaClip, i);
      PienaClip part = piena_clip_intersect (&clip, hole), seen = piena_clip_intersect_rect (&part, rect);

      if (piena_clip_is_empty (&seen))
        continue;
      g_array_append_val (self->clips, part);
      g_array_remove_index_fast (self->rest, i);
      piena_clip_subtract (clip, hole, rect, self->rest);
    }
}

/* Each pixel goes right after the last group that it covers. That keeps it before whatever covers it in turn,
 * which has been moved there earlier. */
static void
place_slice (Corrector *self, int index)
{
  const PienaTraversal *traversal = self->traversal;
  const PienaPiece *piece = &piena_queues_get_piece (traversal->queues, &self->slices[index])->piece;
  int spill = traversal->rect.x - traversal->wide.x;
  PienaRect rect = piena_rect_intersect (piena_rect_grow (piece->blit.box, spill), traversal->rect);
  PienaClip whole = piena_traversal_get_clip (traversal, &self->slices[index]);
  int next = NONE;

  g_array_append_val (g_array_set_size (self->rest, 0), whole);
  g_array_sort_with_data (self->covered, compare_covered, self);
  for (guint i = 0; i < self->covered->len; i++)
    {
      const Covered *covered = &g_array_index (self->covered, Covered, i);
      Group parent = *get_group (self, covered->group);

      /* A slice that has stayed whole has no clips here yet. */
      if (parent.parent == NONE && parent.next == NONE && parent.n_clips == 0)
        {
          PienaClip clip = piena_traversal_get_clip (traversal, &self->slices[parent.slice]);

          parent.first_clip = self->clips->len;
          parent.n_clips = 1;
          g_array_append_val (self->clips, clip);
        }

      Group group = { index, covered->group, parent.generation + 1, next, self->clips->len, 0 };

      for (guint j = parent.first_clip; j < parent.first_clip + parent.n_clips; j++)
        {
          PienaClip hole = piena_clip_intersect (&g_array_index (self->clips, PienaClip, j), &covered->where);

          cut_out (self, &hole, rect);
        }
      group.n_clips = self->clips->len - group.first_clip;
      if (group.n_clips == 0)
        continue;
      next = (int) self->groups->len;
      g_array_append_val (self->groups, group);
    }
  *get_group (self, index) = (Group){ index, NONE, 0, next, self->clips->len, self->rest->len };
  g_array_append_vals (self->clips, self->rest->data, self->rest->len);
}

/* The new order */

static int
compare_indices (gconstpointer first, gconstpointer second, gpointer self)
{
  return compare_groups (self, *(const int *) first, *(const int *) second);
}

static void
requeue (Corrector *self)
{
  PienaQueues *queues = self->traversal->queues;
  G_GNUC_UNUSED g_autoptr (GArray) sorted = queues->slices[PIENA_QUEUE_DEPTH];
  g_autoptr (GArray) order = g_array_sized_new (FALSE, FALSE, sizeof (int), self->groups->len);
  double depth = 0;

  queues->slices[PIENA_QUEUE_DEPTH] =
      g_array_sized_new (FALSE, FALSE, sizeof (PienaQueuedSlice), self->groups->len);
  for (int i = 0; i < (int) self->groups->len; i++)
    g_array_append_val (order, i);
  g_array_sort_with_data (order, compare_indices, self);
  for (guint i = 0; i < order->len; i++)
    {
      const Group *group = get_group (self, g_array_index (order, int, i));
      PienaQueuedSlice slice = self->slices[group->slice];

      slice.depth = depth = group->parent == NONE ? slice.depth : depth;
      if (group->parent == NONE && group->next == NONE)
        g_array_append_val (queues->slices[PIENA_QUEUE_DEPTH], slice);
      else
        for (guint j = group->first_clip; j < group->first_clip + group->n_clips; j++)
          piena_traversal_add_slice (self->traversal, slice, &g_array_index (self->clips, PienaClip, j));
    }
}

/* Blocks on whole cells are in order already, and so are any blocks that all stand on one level. */
static gboolean
is_in_order (const PienaQueues *queues)
{
  const GArray *slices = queues->slices[PIENA_QUEUE_DEPTH];
  const PienaQueuedSlice *all = (const PienaQueuedSlice *) slices->data;
  guint loose = 0;

  while (loose < slices->len && !all[loose].is_loose)
    loose++;
  for (guint i = 0; loose < slices->len && i < slices->len; i++)
    {
      const PienaQueuedPiece *queued = piena_queues_get_piece (queues, &all[i]);

      if (queued->footing.base != all[loose].base
          || !(queued->piece.actor || piena_slice_is_block (queued, &all[i])))
        return FALSE;
    }
  return TRUE;
}

void
piena_traversal_correct_overlaps (PienaTraversal *traversal, PienaOverlapRule rule)
{
  if (traversal->coarse || is_in_order (traversal->queues))
    return;

  const GArray *slices = traversal->queues->slices[PIENA_QUEUE_DEPTH];
  guint count = slices->len;
  g_autofree Entry *entries = g_new (Entry, count);
  g_autoptr (GArray) groups = g_array_set_size (g_array_new (FALSE, FALSE, sizeof (Group)), count);
  g_autoptr (GArray) clips = g_array_new (FALSE, FALSE, sizeof (PienaClip));
  g_autoptr (GArray) bodies = g_array_new (FALSE, FALSE, sizeof (PienaBody));
  g_autoptr (GArray) links = g_array_sized_new (FALSE, FALSE, sizeof (BandLink), 2 * count);
  g_autoptr (GArray) covered = g_array_new (FALSE, FALSE, sizeof (Covered));
  g_autoptr (GArray) rest = g_array_new (FALSE, FALSE, sizeof (PienaClip));
  Corrector self = { traversal, rule,   (const PienaQueuedSlice *) slices->data,
                     entries,   bodies, groups,
                     clips,     links,  covered,
                     rest,      { 0 } };

  for (int band = 0; band < N_BANDS; band++)
    self.bands[band] = NONE;
  for (int i = (int) count - 1; i >= 0; i--)
    {
      const PienaPiece *piece = &piena_queues_get_piece (traversal->queues, &self.slices[i])->piece;

      PienaRect rect = piece->tile_art->n_frames > 1 ? piece->blit.box : piena_blit_get_ink (&piece->blit);

      if (self.slices[i].clip >= 0)
        rect =
            piena_clip_rect (&g_array_index (traversal->queues->clips, PienaClip, self.slices[i].clip), rect);
      entries[i] = (Entry){ rect, NONE, piece->actor != NULL, NONE };
      *get_group (&self, i) = (Group){ i, NONE, 0, NONE, 0, 0 };
      find_covered (&self, i);
      if (covered->len > 0)
        place_slice (&self, i);
    }
  if (groups->len > count)
    requeue (&self);
}
