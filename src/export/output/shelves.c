#include "export/output/shelves.h"

/* A narrower gap is not worth looking at again and again. */
#define MIN_GAP 8

typedef struct
{
  int page;
  PienaRect rect;
} Room;

struct _PienaShelves
{
  GArray *gaps;  /* Room on a shelf */
  GArray *bands; /* Room for new shelves */
};

PienaShelves *
piena_shelves_new (void)
{
  PienaShelves *self = g_new (PienaShelves, 1);

  self->gaps = g_array_new (FALSE, FALSE, sizeof (Room));
  self->bands = g_array_new (FALSE, FALSE, sizeof (Room));
  return self;
}

void
piena_shelves_free (PienaShelves *self)
{
  g_array_unref (self->gaps);
  g_array_unref (self->bands);
  g_free (self);
}

static void
add_room (GArray *rooms, int page, PienaRect rect)
{
  if (!piena_rect_is_empty (rect))
    g_array_append_vals (rooms, (&(Room){ page, rect }), 1);
}

static int
compare_corners (gconstpointer first, gconstpointer second)
{
  const PienaRect *a = first, *b = second;

  return a->y != b->y ? a->y - b->y : a->x - b->x;
}

static gboolean
add_rooms_between (PienaShelves *self, int page, PienaRect size, const PienaRect *taken, guint count)
{
  int bottom = 0;

  for (guint first = 0, end = 0; first < count; first = end)
    {
      int y = taken[first].y, height = 0, right = 0;

      for (; end < count && taken[end].y == y; end++)
        height = MAX (height, taken[end].height);
      for (guint i = first; i < end; i++)
        {
          if (taken[i].x < right)
            return FALSE;
          add_room (self->gaps, page, PIENA_RECT (right, y, taken[i].x - right, height));
          right = taken[i].x + taken[i].width;
        }
      if (y < bottom || right > size.width)
        return FALSE;
      add_room (self->gaps, page, PIENA_RECT (right, y, size.width - right, height));
      add_room (self->bands, page, PIENA_RECT (0, bottom, size.width, y - bottom));
      bottom = y + height;
    }
  add_room (self->bands, page, PIENA_RECT (0, bottom, size.width, size.height - bottom));
  return bottom <= size.height;
}

gboolean
piena_shelves_add_page (PienaShelves *self, int page, PienaRect size, GArray *taken)
{
  guint n_gaps = self->gaps->len, n_bands = self->bands->len;

  if (taken)
    g_array_sort (taken, compare_corners);
  if (add_rooms_between (self, page, size, taken ? (const PienaRect *) taken->data : NULL,
                         taken ? taken->len : 0))
    return TRUE;
  g_array_set_size (self->gaps, n_gaps);
  g_array_set_size (self->bands, n_bands);
  return FALSE;
}

/* The position of the lowest of @rooms that holds @slot, or -1. */
static int
find_room (const GArray *rooms, const PienaRect *slot)
{
  const Room *all = (const Room *) rooms->data;
  int best = -1;

  for (int i = 0; i < (int) rooms->len; i++)
    if (all[i].rect.width >= slot->width && all[i].rect.height >= slot->height
        && (best < 0 || all[i].rect.height < all[best].rect.height))
      best = i;
  return best;
}

static gboolean
open_shelf (PienaShelves *self, const PienaRect *slot)
{
  int found = find_room (self->bands, slot);

  if (found < 0)
    return FALSE;

  Room *band = &g_array_index (self->bands, Room, found);
  add_room (self->gaps, band->page, PIENA_RECT (0, band->rect.y, band->rect.width, slot->height));
  band->rect.y += slot->height;
  band->rect.height -= slot->height;
  return TRUE;
}

gboolean
piena_shelves_take (PienaShelves *self, PienaRect *slot, int *page)
{
  int found = find_room (self->gaps, slot);

  if (found < 0 && !open_shelf (self, slot))
    return FALSE;
  if (found < 0)
    found = (int) self->gaps->len - 1;

  Room *gap = &g_array_index (self->gaps, Room, found);
  *page = gap->page;
  slot->x = gap->rect.x;
  slot->y = gap->rect.y;
  gap->rect.x += slot->width;
  gap->rect.width -= slot->width;
  if (gap->rect.width < MIN_GAP)
    g_array_remove_index (self->gaps, found);
  return TRUE;
}
