/* Pieces of one material are a set. The plainest name of each shape is what tools pick; the aged, broken and
 * barred ones get a weight of 0, and are placed by hand. */
#include "import/pack/steps.h"
#include "import/pack/wall-words.h"

#include <string.h>

/* Words that part one set from another even when they follow "wall", as in wallWoodDoor. */
#define MATERIAL_WORDS                                                                                       \
  " stone wood wooden brick metal iron plank log timber plaster marble sand sandstone ice snow concrete "    \
  "glass white grey gray red green blue brown dark half low high tall narrow "
#define SHAPE_WORDS " corner straight end cross junction block simple plain basic "

static gboolean
is_facing_or_number (const PienaPictureName *name, int position)
{
  return piena_picture_name_get_number (name, position) >= 0
         || piena_picture_name_get_direction (name, position, FALSE) >= 0;
}

/* The words that tell a material, and how many others there are that make it a special piece. */
static char *
dup_material (const PienaPackItem *item, int *n_others)
{
  const PienaPictureName *name = &item->name;
  GString *material = g_string_new (NULL);
  gboolean before = piena_picture_name_has (name, PIENA_PIECE_WORDS);

  /* In wallWindowGlass, the glass is the window's. */
  int opening = piena_picture_name_find (name, name->first, PIENA_DOOR_WORDS PIENA_WINDOW_WORDS);

  *n_others = 0;
  for (int i = name->first; i < name->n_words; i++)
    if (piena_word_is_in (name->words[i], PIENA_PIECE_WORDS))
      before = FALSE;
    else if (is_facing_or_number (name, i) || piena_word_is_in (name->words[i], SHAPE_WORDS))
      continue;
    else if (before || ((opening < 0 || i < opening) && piena_word_is_in (name->words[i], MATERIAL_WORDS)))
      g_string_append_printf (material, "%s ", name->words[i]);
    else
      ++*n_others;
  return g_string_free (material, FALSE);
}

static char *
dup_set_key (const PienaPackItem *item)
{
  const PienaPictureName *name = &item->name;
  int n_others;

  if (!item->element || !item->element->piece || item->element->set_name)
    return NULL;

  g_autofree char *material = dup_material (item, &n_others);
  int word = piena_picture_name_find (name, name->first, PIENA_FENCE_WORDS);
  return g_strconcat (name->folder, "/", material, word < 0 ? "wall" : name->words[word], NULL);
}

static int
count_sides (const PienaElement *element)
{
  return __builtin_popcount (element->edges | element->joins);
}

static gboolean
is_same_shape (const PienaElement *a, const PienaElement *b)
{
  return a->piece == b->piece && a->edges == b->edges && a->joins == b->joins;
}

/* Lower is better. A door that opens is better than any other, and one that says it is a corner must be one.
 */
static int
rank (const PienaPackItem *item)
{
  int n_others;

  g_free (dup_material (item, &n_others));
  n_others -= piena_picture_name_has (&item->name, PIENA_CLOSED_WORDS);
  if (item->element->piece == PIENA_SET_PIECE_DOOR)
    return 4 * n_others + (item->open ? 0 : 8) + (item->element->passable ? 2 : 0)
           + !piena_picture_name_has (&item->name, " door ");
  if (item->element->piece == PIENA_SET_PIECE_WALL
      && piena_picture_name_has (&item->name, PIENA_DOOR_WORDS PIENA_WINDOW_WORDS))
    n_others += 2;
  return 4 * n_others
         + (count_sides (item->element) < 2 && piena_picture_name_has (&item->name, " corner ") ? 8 : 0);
}

static char *
dup_door_key (const PienaPackItem *item)
{
  const PienaPictureName *name = &item->name;

  return item->element && item->element->piece == PIENA_SET_PIECE_DOOR ? piena_picture_name_dup_key (
             name, piena_picture_name_find (name, name->first, PIENA_CLOSED_WORDS " open opened 开 "), -1, -1)
                                                                       : NULL;
}

/* Beside doorClosed and doorOpen, a plain door is the empty frame. */
static void
pair_doors (const GPtrArray *items)
{
  g_autoptr (GPtrArray) groups = piena_pack_items_group (items, dup_door_key);

  for (guint i = 0; i < groups->len; i++)
    {
      const GPtrArray *group = groups->pdata[i];
      PienaPackItem *closed = NULL, *open = NULL, *plain = NULL;

      for (guint j = 0; j < group->len; j++)
        {
          PienaPackItem *item = group->pdata[j];

          *(piena_picture_name_has (&item->name, PIENA_CLOSED_WORDS)   ? &closed
            : piena_picture_name_has (&item->name, " open opened 开 ") ? &open
                                                                       : &plain) = item;
        }
      if (closed && open && plain)
        {
          plain->element->passable = TRUE;
          g_clear_pointer (&plain->element->class_name, g_free);
        }
      closed = closed ?: plain;
      if (closed && open && !closed->element->passable)
        closed->open = open;
    }
}

/* The plainest straight piece or block, which says whether the set stands on edges. */
static const PienaPackItem *
find_plain_wall (const GPtrArray *set)
{
  const PienaPackItem *best = NULL;
  int best_rank = G_MAXINT;

  for (guint i = 0; i < set->len; i++)
    {
      const PienaPackItem *item = set->pdata[i];
      int own = rank (item) + (item->element->edges ? 6 * (count_sides (item->element) - 1) : 5);

      if (item->element->piece == PIENA_SET_PIECE_WALL && own < best_rank)
        {
          best = item;
          best_rank = own;
        }
    }
  return best;
}

static void
weigh_pieces (const GPtrArray *set, const char *name)
{
  const PienaPackItem *plain = find_plain_wall (set);
  g_autofree int *ranks = g_new (int, set->len);

  for (guint i = 0; i < set->len; i++)
    ranks[i] = rank (set->pdata[i]);
  for (guint i = 0; i < set->len; i++)
    {
      PienaElement *element = piena_pack_item_at (set, i)->element;

      if (!element->edges != !plain->element->edges)
        continue;
      element->set_name = g_strdup (name);

      /* A rounded corner or a ruin must not stand in for a shape that the set lacks. */
      if (element->piece == PIENA_SET_PIECE_WALL && ranks[i] >= rank (plain) + 4)
        element->weight = 0;
      for (guint j = 0; j < set->len; j++)
        if (ranks[j] < ranks[i] && is_same_shape (element, piena_pack_item_at (set, j)->element))
          element->weight = 0;
    }
}

/* The ground of the walls' material, or else what is called a floor. */
static void
choose_floor (const GPtrArray *items, const PienaPackItem *wall, const char *name)
{
  int n_others, best = G_MAXINT;
  g_autofree char *wanted = dup_material (wall, &n_others);
  PienaPackItem *floor = NULL;

  for (guint i = 0; i < items->len; i++)
    {
      PienaPackItem *item = items->pdata[i];

      if (!item->element || item->element->piece || item->element->top || item->element->height > 0
          || !item->element->passable || !piena_pack_item_fills_cell (item)
          || !g_str_equal (item->name.folder, wall->name.folder))
        continue;

      g_autofree char *material = dup_material (item, &n_others);
      gboolean same = *wanted && g_str_equal (material, wanted),
               named = piena_picture_name_has (&item->name, " floor ");
      int own = (same ? 0 : 100) + 2 * (item->name.n_words - item->name.first) - 3 * named;
      if ((same || named) && own < best)
        {
          floor = item;
          best = own;
        }
    }
  for (int i = 0; floor && i < 4 && !floor->element->piece; i++, floor = floor->turns)
    {
      floor->element->piece = PIENA_SET_PIECE_FLOOR;
      floor->element->set_name = g_strdup (name);
    }
}

/* "Stone wall"; with the folder if another set has that name, or with the pack's name if nothing tells a
 * material. */
static char *
dup_set_name (const PienaPackItem *wall, const char *pack_name, GHashTable *taken)
{
  g_autofree char *key = dup_set_key (wall);
  const char *words = strrchr (key, '/') + 1;
  char *name = piena_dup_title (words);

  if (g_hash_table_contains (taken, name) || (!strchr (words, ' ') && pack_name && *pack_name))
    {
      g_autofree char *folder = g_path_get_basename (wall->name.folder);
      gboolean by_folder = *wall->name.folder && g_hash_table_contains (taken, name);
      g_autofree char *longer = g_strdup_printf ("%s %s", by_folder ? folder : pack_name ?: "", words);

      g_hash_table_add (taken, name);
      return piena_dup_title (longer);
    }
  g_hash_table_add (taken, g_strdup (name));
  return name;
}

void
piena_pack_make_wall_sets (const GPtrArray *items, const char *pack_name)
{
  g_autoptr (GPtrArray) sets = piena_pack_items_group (items, dup_set_key);
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GPtrArray *largest = NULL;

  pair_doors (items);
  for (guint i = 0; i < sets->len; i++)
    if (find_plain_wall (sets->pdata[i]) && (!largest || ((GPtrArray *) sets->pdata[i])->len > largest->len))
      largest = sets->pdata[i];

  /* A wooden door goes into the stone wall. */
  for (guint i = 0; i < sets->len && largest; i++)
    if (!find_plain_wall (sets->pdata[i]))
      g_ptr_array_extend (largest, sets->pdata[i], NULL, NULL);
  for (guint i = 0; i < sets->len; i++)
    {
      const PienaPackItem *wall = find_plain_wall (sets->pdata[i]);

      if (!wall)
        continue;

      g_autofree char *name = dup_set_name (wall, pack_name, taken);
      weigh_pieces (sets->pdata[i], name);
      if (g_str_equal (wall->element->kind, "wall"))
        choose_floor (items, wall, name);
    }
  for (guint i = 0; i < items->len; i++)
    if (piena_pack_item_at (items, i)->element && !piena_pack_item_at (items, i)->element->set_name)
      piena_pack_item_at (items, i)->element->piece = PIENA_SET_PIECE_NONE;
}
