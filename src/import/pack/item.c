#include "import/pack/item.h"

#include <math.h>

PienaPackItem *
piena_pack_item_new (PienaPackPicture *picture, const PienaGrid *grid)
{
  PienaPackItem *item = g_new0 (PienaPackItem, 1);

  item->picture = picture;
  item->owner = item;
  piena_picture_name_init (&item->name, picture->name);
  item->cell_wide = ABS (picture->pixels.width - grid->cell_width) <= 2;
  item->outline = piena_outline_new (&picture->pixels);
  item->proposal = piena_propose_outline (item->outline, grid);
  if (item->outline->count)
    item->base = piena_find_base (item->outline, grid);
  return item;
}

void
piena_pack_item_free (PienaPackItem *item)
{
  piena_picture_name_clear (&item->name);
  piena_outline_free (item->outline);
  g_clear_object (&item->element);
  g_free (item);
}

gboolean
piena_pack_items_share_canvas (const PienaPackItem *a, const PienaPackItem *b)
{
  return a->outline->width == b->outline->width && a->outline->height == b->outline->height;
}

gboolean
piena_pack_item_fills_cell (const PienaPackItem *item)
{
  const PienaBase *base = &item->base;

  return base->touching.pie > 0.85 && base->touching.na > 0.85 && base->sides.pie < 1.12
         && base->sides.na < 1.12;
}

double
piena_pack_item_get_thickness (const PienaPackItem *item, const PienaGrid *grid)
{
  PienaSpot first = piena_grid_unproject (grid, item->proposal.anchor, 0);

  return fmax (first.pie - item->base.back.pie, first.na - item->base.back.na) * grid->cell_height;
}

PienaPackItem *
piena_pack_item_turn (PienaPackItem *item, int count)
{
  for (int i = 0; i < (count & 3); i++)
    item = item->turns;
  return item;
}

GPtrArray *
piena_pack_items_group (const GPtrArray *items, PienaPackKeyFunc dup_key)
{
  g_autoptr (GHashTable) by_key = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GPtrArray *groups = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);

  for (guint i = 0; i < items->len; i++)
    {
      g_autofree char *key = dup_key (items->pdata[i]);
      GPtrArray *group = key ? g_hash_table_lookup (by_key, key) : NULL;

      if (!key)
        continue;
      if (!group)
        {
          group = g_ptr_array_new ();
          g_ptr_array_add (groups, group);
          g_hash_table_insert (by_key, g_steal_pointer (&key), group);
        }
      g_ptr_array_add (group, items->pdata[i]);
    }
  return groups;
}
