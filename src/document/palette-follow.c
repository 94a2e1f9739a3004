/* An undo record holds a whole element, or all of a palette's info. Put back as it is, it would also take
 * back what others have changed there since. So each record is merged three ways: it keeps what its own step
 * changed, and takes the rest from the palette as it is now. */
#include "document/palette-follow.h"

#include "edit/history/history.h"
#include "model/rule.h"

#include <string.h>

/* The values that a record is merged from: swapping it led from @before to @after, and is to start at @now.
 */
typedef struct
{
  gconstpointer before, after, now;
} Merge;

/* Elements */

typedef struct
{
  gsize offset, size;
  GEqualFunc equal; /* of what the member points to; NULL compares the member itself */
  guint group;      /* members with the same one, other than 0, make sense only together */
} Member;

#define MEMBER(name, ...)                                                                                    \
  {                                                                                                          \
    offsetof (PienaElement, name), sizeof ((PienaElement *) NULL)->name, __VA_ARGS__                         \
  }

/* A step copies an element and changes the copy, so the pointers that it did not change stay the same. */
static const Member members[] = {
  MEMBER (former_id, NULL, 0),
  MEMBER (name, g_str_equal, 0),
  MEMBER (image, piena_image_identical, 0),
  MEMBER (rect, NULL, 0),
  MEMBER (has_anchor, NULL, 1),
  MEMBER (anchor, NULL, 1),
  MEMBER (size, NULL, 0),
  MEMBER (footprint, NULL, 2),
  MEMBER (exceptions, g_direct_equal, 2),
  MEMBER (top, g_direct_equal, 2),
  MEMBER (slope, NULL, 2),
  MEMBER (height, NULL, 0),
  MEMBER (flips_in_box, NULL, 0),
  MEMBER (kind, g_str_equal, 0),
  MEMBER (class_name, g_str_equal, 0),
  MEMBER (passable, NULL, 0),
  MEMBER (interactive, NULL, 0),
  MEMBER (tags, (GEqualFunc) g_strv_equal, 0),
  MEMBER (weight, NULL, 0),
  MEMBER (cliff, NULL, 0),
  MEMBER (turns, NULL, 0),
  MEMBER (open, NULL, 0),
  MEMBER (edges, NULL, 0),
  MEMBER (set_name, g_str_equal, 0),
  MEMBER (piece, NULL, 3),
  MEMBER (joins, NULL, 3),
  MEMBER (faces, NULL, 3),
  MEMBER (collision, g_direct_equal, 0),
  MEMBER (marks, g_direct_equal, 0),
  MEMBER (frames, g_direct_equal, 0),
  MEMBER (directions, NULL, 0),
  MEMBER (extra, g_direct_equal, 0),
};

static gboolean
is_same_member (const Member *member, gconstpointer a, gconstpointer b)
{
  if (memcmp ((const char *) a + member->offset, (const char *) b + member->offset, member->size) == 0)
    return TRUE;
  if (!member->equal)
    return FALSE;

  gconstpointer first = G_STRUCT_MEMBER (gconstpointer, a, member->offset);
  gconstpointer second = G_STRUCT_MEMBER (gconstpointer, b, member->offset);
  return first && second && member->equal (first, second);
}

static gboolean
places_art (const Member *member)
{
  static const gsize offsets[] = {
    offsetof (PienaElement, image),      offsetof (PienaElement, rect), offsetof (PienaElement, has_anchor),
    offsetof (PienaElement, anchor),     offsetof (PienaElement, size), offsetof (PienaElement, frames),
    offsetof (PienaElement, directions),
  };

  for (guint i = 0; i < G_N_ELEMENTS (offsets); i++)
    if (member->offset == offsets[i])
      return TRUE;
  return FALSE;
}

/* Where the art of an atlas stands makes sense only together with how it was packed. */
static gboolean
step_changed (const Member *member, const Merge *merge)
{
  const PienaImage *image = ((const PienaElement *) merge->after)->image;
  gboolean is_packed = image && image->frame.name && places_art (member);

  for (const Member *other = members; other < members + G_N_ELEMENTS (members); other++)
    if ((other == member || (is_packed && places_art (other))
         || (member->group && other->group == member->group))
        && !is_same_member (other, merge->before, merge->after))
      return TRUE;
  return FALSE;
}

static void
swap_bytes (gpointer a, gpointer b, gsize size)
{
  for (gsize i = 0; i < size; i++)
    PIENA_SWAP (((char *) a)[i], ((char *) b)[i]);
}

static PienaElement *
merge_element (const Merge *merge)
{
  const PienaElement *before = merge->before, *after = merge->after;

  /* The step added or removed it; or somebody else has removed it since. */
  if (!before || !after)
    return after ? piena_element_copy (after) : NULL;
  if (!merge->now)
    return NULL;

  PienaElement *merged = piena_element_copy (after);
  g_autoptr (PienaElement) now = piena_element_copy (merge->now);
  for (const Member *member = members; member < members + G_N_ELEMENTS (members); member++)
    if (!step_changed (member, merge))
      swap_bytes ((char *) merged + member->offset, (char *) now + member->offset, member->size);
  PIENA_SWAP (merged->properties, now->properties);
  piena_properties_follow (&merged->properties, before->properties, after->properties);
  return merged;
}

/* Terrain sets, stamps and rule sets */

static gboolean
is_same_set (gconstpointer a, gconstpointer b)
{
  return ((const PienaTerrainSet *) a)->id == ((const PienaTerrainSet *) b)->id;
}

static gboolean
is_equal_set (gconstpointer first, gconstpointer second)
{
  const PienaTerrainSet *a = first, *b = second;
  gboolean equal = g_strcmp0 (a->name, b->name) == 0 && a->type == b->type && a->properties == b->properties
                   && a->terrains->len == b->terrains->len;

  for (guint i = 0; equal && i < a->terrains->len; i++)
    {
      const PienaTerrain *x = &g_array_index (a->terrains, PienaTerrain, i);
      const PienaTerrain *y = &g_array_index (b->terrains, PienaTerrain, i);

      equal = g_strcmp0 (x->name, y->name) == 0 && x->colour == y->colour && x->element == y->element
              && x->weight == y->weight && x->properties == y->properties;
    }
  return equal;
}

static gboolean
is_same_stamp (gconstpointer a, gconstpointer b)
{
  return g_strcmp0 (((const PienaStamp *) a)->name, ((const PienaStamp *) b)->name) == 0;
}

static gboolean
is_equal_stamp (gconstpointer a, gconstpointer b)
{
  return ((const PienaStamp *) a)->map == ((const PienaStamp *) b)->map;
}

static gboolean
is_same_rule_set (gconstpointer a, gconstpointer b)
{
  return ((const PienaRuleSet *) a)->id == ((const PienaRuleSet *) b)->id;
}

static gpointer
get_item (GArray *list, guint position)
{
  return list->data + (gsize) position * g_array_get_element_size (list);
}

/* The position of the first item that is @item by both tests, or the list's length. */
static guint
find_item (GArray *list, gconstpointer item, GEqualFunc is_same, GEqualFunc is_equal)
{
  guint at = 0;

  while (at < list->len && !(is_same (get_item (list, at), item) && is_equal (get_item (list, at), item)))
    at++;
  return at;
}

/* Makes in @now the changes that lead from @before to @after, whose items it may take. */
static void
merge_list (GArray *now, GArray *before, GArray *after, GEqualFunc is_same, GEqualFunc is_equal)
{
  gsize size = g_array_get_element_size (now);
  g_autofree gpointer empty = g_malloc0 (size);

  for (guint i = 0; i < before->len; i++)
    {
      guint at = find_item (now, get_item (before, i), is_same, is_same);

      if (at < now->len && find_item (after, get_item (before, i), is_same, is_equal) == after->len)
        g_array_remove_index (now, at);
    }
  for (guint i = 0; i < after->len; i++)
    if (find_item (before, get_item (after, i), is_same, is_equal) == before->len)
      {
        guint at = MIN (i, now->len);

        g_array_insert_vals (now, at, empty, 1);
        swap_bytes (get_item (now, at), get_item (after, i), size);
      }
}

static PienaPaletteInfo *
merge_info (const Merge *merge)
{
  const PienaPaletteInfo *before = merge->before;
  g_autoptr (PienaPaletteInfo) after = piena_palette_info_copy (merge->after);
  PienaPaletteInfo *merged = piena_palette_info_copy (merge->now);

  if (g_strcmp0 (before->name, after->name) != 0)
    PIENA_SWAP (merged->name, after->name);
  if (before->extra != after->extra)
    PIENA_SWAP (merged->extra, after->extra);
  PIENA_SWAP (merged->reference_extra, after->reference_extra);
  piena_properties_follow (&merged->properties, before->properties, after->properties);
  merge_list (merged->terrain_sets, before->terrain_sets, after->terrain_sets, is_same_set, is_equal_set);
  merge_list (merged->stamps, before->stamps, after->stamps, is_same_stamp, is_equal_stamp);
  merge_list (merged->rule_sets, before->rule_sets, after->rule_sets, is_same_rule_set,
              (GEqualFunc) piena_rule_set_equal);
  return merged;
}

/* Records */

static gboolean
has_same_source (const PienaPaletteInfo *a, const PienaPaletteInfo *b)
{
  return a->source && b->source && g_file_equal (a->source, b->source) && a->missing == b->missing;
}

/* Goes through the records in the order in which they would be swapped, and follows along on two copies: @old
 * as the records leave the palette today, and @new as they are to leave it. */
static void
merge_records (PienaPalette *palette, PienaPalette *changed, PienaHistory *history, gboolean undone)
{
  g_autoptr (GPtrArray) records = piena_history_list_records (history, undone);
  g_autoptr (PienaPalette) old = piena_palette_copy (palette, NULL), new = piena_palette_copy (changed, NULL);

  for (guint i = 0; i < records->len; i++)
    {
      PienaRecord *record = records->pdata[i];

      if (record->target == palette && record->type == PIENA_RECORD_ELEMENT)
        {
          g_autoptr (PienaElement) state = record->state;
          g_autoptr (PienaElement) merged = merge_element (&(Merge){
              piena_palette_lookup (old, record->id), state, piena_palette_lookup (new, record->id) });

          record->state = merged ? g_object_ref (merged) : NULL;
          record->revision = 0;
          piena_palette_swap_element (old, record->id, &state, &(guint){ G_MAXUINT });
          piena_palette_swap_element (new, record->id, &merged, &(guint){ G_MAXUINT });
        }
      else if (record->target == palette && record->type == PIENA_RECORD_PALETTE_INFO)
        {
          /* Beyond this step, the palette belongs to another file, or to none. */
          if (!has_same_source (piena_palette_get_info (old), record->state))
            return;

          g_autoptr (PienaPaletteInfo) state = record->state;
          g_autoptr (PienaPaletteInfo) merged =
              merge_info (&(Merge){ piena_palette_get_info (old), state, piena_palette_get_info (new) });

          record->state = piena_palette_info_copy (merged);
          record->revision = 0;
          piena_palette_swap_info (old, &state);
          piena_palette_swap_info (new, &merged);
        }
    }
}

static void
remove_element (PienaPalette *palette, guint id)
{
  g_autoptr (PienaElement) removed = NULL;

  if (piena_palette_lookup (palette, id))
    piena_palette_swap_element (palette, id, &removed, &(guint){ 0 });
}

void
piena_palette_follow (PienaPalette *palette, PienaPalette *changed, PienaHistory *history)
{
  g_autoptr (PienaPaletteInfo) info = piena_palette_info_copy (piena_palette_get_info (changed));

  merge_records (palette, changed, history, FALSE);
  merge_records (palette, changed, history, TRUE);

  piena_palette_swap_info (palette, &info);
  for (guint i = piena_palette_count (palette); i-- > 0;)
    if (!piena_palette_lookup (changed, piena_palette_get_nth (palette, i)->id))
      remove_element (palette, piena_palette_get_nth (palette, i)->id);
  for (guint i = 0; i < piena_palette_count (changed); i++)
    {
      g_autoptr (PienaElement) element = g_object_ref (piena_palette_get_nth (changed, i));
      const PienaElement *there = piena_palette_get_nth (palette, i);

      if (there == element)
        continue;
      if (there && there->id != element->id)
        remove_element (palette, element->id);
      piena_palette_swap_element (palette, element->id, &element, &(guint){ i });
    }
}
