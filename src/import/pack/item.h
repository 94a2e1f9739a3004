/* A picture of a pack, with what has been found out about it so far. The steps of pack.c each fill in a part.
 */
#pragma once

#include "import/analysis/proposal.h"
#include "import/pack/picture-name.h"
#include "import/pack/picture.h"

typedef struct _PienaPackItem PienaPackItem;

struct _PienaPackItem
{
  PienaPackPicture *picture;
  PienaPictureName name;
  PienaOutline *outline;
  PienaBase base;
  PienaProposal proposal;
  gboolean cell_wide;   /* its canvas is just as wide as a cell */
  gboolean placed;      /* its anchor is the artist's or its canvas's, and no guess from its own outline */
  gboolean in_tile_set; /* nearly all pictures on its canvas fill their cell */
  double ground; /* how many pixels above the anchor's plane the ground of its pack has its upper face */
  PienaPackItem *turns;  /* the next of its four facings, clockwise; or NULL */
  PienaPackItem *open;   /* what shows this door open; or NULL */
  PienaPackItem *owner;  /* the item whose element shows it: itself, unless it is only a frame */
  PienaElement *element; /* of an owner */
};

/* Names and traces @picture, and proposes for it alone. */
PienaPackItem *piena_pack_item_new (PienaPackPicture *picture, const PienaGrid *grid);

/* Frees @item, with its reference to its element. */
void piena_pack_item_free (PienaPackItem *item);

/* Whether both are drawn on canvases of one size. */
gboolean piena_pack_items_share_canvas (const PienaPackItem *a, const PienaPackItem *b);

/* Whether its base is just one whole cell, as that of a tile, a block or a slope is. */
gboolean piena_pack_item_fills_cell (const PienaPackItem *item);

/* How many pixels it rises above the two back edges of its base. */
double piena_pack_item_get_thickness (const PienaPackItem *item, const PienaGrid *grid);

/* The facing that is @count quarter turns on from @item, which has facings. */
PienaPackItem *piena_pack_item_turn (PienaPackItem *item, int count);

/* Whether @item may still become a frame or a facing: it is neither a frame already nor to be left alone. */
static inline gboolean
piena_pack_item_is_free (const PienaPackItem *item)
{
  return item->owner == item && !item->picture->alone;
}

/* Gives a text that is the same for the items of one group, or NULL for an item that is in none. */
typedef char *(*PienaPackKeyFunc) (const PienaPackItem *item);

/* The @items with equal keys, as arrays of unowned items in an array that owns them. Both keep the order of
 * @items. */
GPtrArray *piena_pack_items_group (const GPtrArray *items, PienaPackKeyFunc dup_key);

/* The item at @position in an array of them. */
static inline PienaPackItem *
piena_pack_item_at (const GPtrArray *items, guint position)
{
  return items->pdata[position];
}
