#include "import/sheet-elements.h"

#include "import/analysis/proposal.h"

#define FRAME_TIME 100 /* milliseconds */

GPtrArray *
piena_sheet_make_elements (const PienaPackPicture *pieces, guint n_pieces, const char *name, gboolean agree,
                           const PienaGrid *grid, PienaProgress *progress, GError **error)
{
  g_autofree PienaProposal *proposals = g_new (PienaProposal, n_pieces);

  for (guint i = 0; i < n_pieces; i++)
    {
      proposals[i] = piena_propose (&pieces[i].pixels, grid);
      if (!piena_progress_step (progress, (i + 1.0) / n_pieces, error))
        return NULL;
    }
  if (agree && n_pieces > 1)
    piena_proposals_agree (proposals, n_pieces, PIENA_POINT (pieces->pixels.width, pieces->pixels.height),
                           grid);

  GPtrArray *elements = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; i < n_pieces; i++)
    {
      PienaElement *element = piena_element_new (i, pieces[i].image);

      element->rect = pieces[i].rect;
      element->name = n_pieces > 1 ? g_strdup_printf ("%s %u", name, i + 1) : g_strdup (name);
      piena_proposal_apply (&proposals[i], element, name,
                            PIENA_POINT (pieces[i].pixels.width, pieces[i].pixels.height), grid);
      g_ptr_array_add (elements, element);
    }
  return elements;
}

static GArray *
make_frames (const PienaElement *element, const PienaPackPicture *pieces, guint first, guint end)
{
  GArray *frames = piena_frames_new ();

  for (guint i = first; i < end; i++)
    {
      gboolean is_own = pieces[i].image == element->image && !element->image->frame.name;
      PienaFrame frame = { PIENA_NO_ELEMENT, is_own ? NULL : piena_image_ref (pieces[i].image),
                           pieces[i].rect, pieces[i].duration ?: FRAME_TIME };

      g_array_append_val (frames, frame);
    }
  return frames;
}

void
piena_element_animate (PienaElement *element, const PienaPackPicture *pieces, guint n_pieces)
{
  element->frames = make_frames (element, pieces, 0, n_pieces);
}

/* The position after the row of pieces that begins at @first. */
static guint
find_row_end (const PienaPackPicture *pieces, guint n_pieces, guint first)
{
  guint end = first + 1;

  while (end < n_pieces && pieces[end].rect.x > pieces[end - 1].rect.x
         && pieces[end].rect.y < pieces[first].rect.y + pieces[first].rect.height)
    end++;
  return end;
}

static guint
count_rows (const PienaPackPicture *pieces, guint n_pieces)
{
  guint rows = 0;

  for (guint first = 0; first < n_pieces; first = find_row_end (pieces, n_pieces, first))
    rows++;
  return rows;
}

void
piena_element_give_poses (PienaElement *element, const PienaPackPicture *pieces, guint n_pieces,
                          PienaPoseOrder order)
{
  guint rows = order.in_rows                   ? count_rows (pieces, n_pieces)
               : n_pieces % PIENA_N_DIRECTIONS ? 4
                                               : PIENA_N_DIRECTIONS;
  int turn = (rows > 4 ? 1 : 2) * (order.anticlockwise ? -1 : 1);

  for (guint first = 0, end, facing = order.first; first < n_pieces;
       first = end, facing = (facing + PIENA_N_DIRECTIONS + turn) % PIENA_N_DIRECTIONS)
    {
      end = order.in_rows ? find_row_end (pieces, n_pieces, first)
                          : MIN (first + MAX (n_pieces / rows, 1), n_pieces);
      if (!element->directions[facing])
        element->directions[facing] = make_frames (element, pieces, first, end);
    }
  g_free (element->kind);
  element->kind = g_strdup ("character");
  element->passable = TRUE;
}

gboolean
piena_sheet_shows_character (cairo_surface_t *sheet, const GArray *pieces, const char *name,
                             const PienaGrid *grid)
{
  g_autofree PienaPackPicture *pictures = g_new0 (PienaPackPicture, pieces->len);
  PienaPixels pixels = piena_pixels_of_surface (sheet);
  gboolean are_alike = TRUE;

  for (guint i = 0; i < pieces->len; i++)
    {
      pictures[i].rect = g_array_index (pieces, PienaRect, i);
      pictures[i].pixels = piena_pixels_crop (&pixels, pictures[i].rect);
      are_alike &=
          pictures[i].rect.width == pictures->rect.width && pictures[i].rect.height == pictures->rect.height;
    }

  guint rows = count_rows (pictures, pieces->len);
  if (rows != 4 && rows != PIENA_N_DIRECTIONS)
    return FALSE;

  g_autoptr (GPtrArray) elements =
      piena_sheet_make_elements (pictures, pieces->len, name, are_alike, grid, NULL, NULL);
  return piena_element_is_character (elements->pdata[0]);
}
