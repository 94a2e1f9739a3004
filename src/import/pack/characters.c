/* A character's pictures are named by direction, action and frame, in any order: Male_3_Run7, hero/walk/ne/0
 * or orc_left_2. Its standing pose and its walk make one element, and each other action makes another. */
#include "import/pack/likeness.h"
#include "import/pack/series.h"
#include "import/pack/steps.h"

#include <math.h>

#define CHARACTER_WORDS                                                                                      \
  " character char hero player npc villager farmer guard person knight monster enemy male female man woman " \
  "human 人 民 兵 侠 "

/* The positions of the words that differ among a character's pictures, or -1. */
typedef struct
{
  int direction, action, frame;
} Pattern;

/* The pictures of one action, for each direction as the names count them. */
typedef struct
{
  GPtrArray *rows[PIENA_N_DIRECTIONS];
  int n_rows;
  gboolean numbered; /* so the names do not say where a row faces */
} Action;

static Pattern
find_pattern (const PienaPackItem *item)
{
  const PienaPictureName *name = &item->name;
  Pattern pattern = { -1, piena_picture_name_find (name, 0, PIENA_ACTION_WORDS),
                      piena_series_find_number (item) };

  for (int i = name->n_words - 1; i >= 0 && pattern.direction < 0; i--)
    if (piena_picture_name_get_direction (name, i, TRUE) >= 0)
      pattern.direction = i;
  for (int i = name->n_words - 1; i >= 0 && pattern.direction < 0; i--)
    if (i != pattern.frame && piena_picture_name_get_number (name, i) >= 0)
      pattern.direction = i;
  return pattern;
}

static char *
dup_character_key (const PienaPackItem *item)
{
  Pattern pattern = find_pattern (item);
  g_autoptr (GString) key = g_string_new (NULL);

  if (!piena_pack_item_is_free (item))
    return NULL;

  /* An action may be named twice, as in walk/walk_0. */
  for (int i = 0; i < item->name.n_words; i++)
    if (i != pattern.direction && i != pattern.frame
        && !piena_word_is_in (item->name.words[i], PIENA_ACTION_WORDS)
        && piena_picture_name_get_direction (&item->name, i, TRUE) < 0)
      g_string_append_printf (key, "%s ", item->name.words[i]);
  return g_strdup_printf ("%s%d %d", key->str, item->outline->width, item->outline->height);
}

static char *
dup_action_key (const PienaPackItem *item)
{
  int action = find_pattern (item).action;

  return g_strdup (action < 0 ? "" : item->name.words[action]);
}

static void
action_free (gpointer data)
{
  Action *action = data;

  for (int i = 0; i < PIENA_N_DIRECTIONS; i++)
    g_clear_pointer (&action->rows[i], g_ptr_array_unref);
  g_free (action);
}

static void
add_to_row (Action *action, int row, PienaPackItem *item)
{
  if (!action->rows[row])
    {
      action->rows[row] = g_ptr_array_new ();
      action->n_rows++;
    }
  g_ptr_array_add (action->rows[row], item);
}

/* Directions are numbered from 0 or 1, in fours or eights, or in degrees. */
static gboolean
sort_by_names (Action *action, const GPtrArray *items)
{
  int least = G_MAXINT, most = -1;

  for (guint i = 0; i < items->len; i++)
    {
      const PienaPackItem *item = items->pdata[i];
      int number = piena_picture_name_get_number (&item->name, find_pattern (item).direction);

      least = MIN (least, number);
      most = MAX (most, number);
    }
  action->numbered = most >= 0;
  if (action->numbered && (least < 0 || (least > 1 && most < 270)))
    return FALSE;
  for (guint i = 0; i < items->len; i++)
    {
      PienaPackItem *item = items->pdata[i];
      int position = find_pattern (item).direction;
      int number = piena_picture_name_get_number (&item->name, position);
      int row = !action->numbered   ? piena_picture_name_get_direction (&item->name, position, TRUE)
                : most >= 270       ? (number % 45 ? -1 : number / 45 % PIENA_N_DIRECTIONS)
                : most - least == 3 ? 2 * (number - least)
                                    : number - least;

      if (row < 0 || row >= PIENA_N_DIRECTIONS)
        return FALSE;
      add_to_row (action, row, item);
    }
  for (int row = 0; row < PIENA_N_DIRECTIONS; row++)
    if (action->rows[row])
      piena_series_sort (action->rows[row]);
  return action->numbered ? action->n_rows == 4 || action->n_rows == PIENA_N_DIRECTIONS : action->n_rows >= 4;
}

/* One run of numbers through all directions: the picture changes most where the next direction begins. */
static gboolean
sort_by_jumps (Action *action, GPtrArray *items)
{
  if (items->len < 8 || items->len % 4)
    return FALSE;
  piena_series_sort (items);

  g_autoptr (PienaLikeness) likeness = piena_likeness_new (items);
  for (guint n_rows = PIENA_N_DIRECTIONS; n_rows >= 4; n_rows /= 2)
    {
      guint length = items->len / n_rows;
      double within = 0, between = INFINITY;

      if (items->len % n_rows
          || (length < 2
              && !piena_picture_name_has (&piena_pack_item_at (items, 0)->name, PIENA_STANDING_WORDS)))
        continue;
      for (guint i = 1; i < items->len; i++)
        if (i % length)
          within += piena_likeness_compare (likeness, i - 1, i, FALSE) / (items->len - n_rows);
        else
          between = fmin (between, piena_likeness_compare (likeness, i - 1, i, FALSE));
      if (between <= within)
        continue;
      for (guint i = 0; i < items->len; i++)
        add_to_row (action, (int) (i / length * PIENA_N_DIRECTIONS / n_rows), items->pdata[i]);
      action->numbered = TRUE;
      return TRUE;
    }
  return FALSE;
}

static PienaPackItem *
get_first (const Action *action)
{
  for (int row = 0;; row++)
    if (action->rows[row])
      return action->rows[row]->pdata[0];
}

static Action *
find_action (const GPtrArray *actions, const char *words)
{
  for (guint i = 0; i < actions->len; i++)
    if (piena_picture_name_find (&get_first (actions->pdata[i])->name, 0, words) >= 0)
      return actions->pdata[i];
  return NULL;
}

/* The mean position of the top of the head in a row of pictures, in heights of the figure. */
static PienaPoint
find_head (const GPtrArray *row, double height)
{
  PienaPoint mean = { 0, 0 };

  for (guint i = 0; i < row->len; i++)
    {
      const PienaOutline *outline = piena_pack_item_at (row, i)->outline;
      double sum = 0, count = 0;

      for (int x = 0; x < outline->width; x++)
        if (outline->bottom[x] && outline->top[x] <= outline->bounds.y + 0.08 * height)
          {
            sum += x;
            count++;
          }
      mean.x += sum / fmax (1, count) / height / row->len;
      mean.y += outline->bounds.y / height / row->len;
    }
  return mean;
}

/* Artists number directions from anywhere, and either way round. Whoever moves leans forward, so from row to
 * row the head goes round a small circle. Without such a lean, the first row faces the viewer and the others
 * follow clockwise, as in a sheet. */
static void
guess_order (const Action *action, int *first, int *way)
{
  double height = MAX (1, get_first (action)->outline->bounds.height), best = 0.012 * action->n_rows;
  PienaPoint heads[PIENA_N_DIRECTIONS] = { 0 };

  *first = PIENA_DIRECTION_S;
  *way = 1;
  for (int row = 0; row < PIENA_N_DIRECTIONS; row++)
    if (action->rows[row])
      heads[row] = find_head (action->rows[row], height);
  for (int tried = 0; tried < 2 * PIENA_N_DIRECTIONS; tried++)
    {
      int start = tried % PIENA_N_DIRECTIONS, turn = tried < PIENA_N_DIRECTIONS ? 1 : -1;
      double lean = 0;

      for (int row = 0; row < PIENA_N_DIRECTIONS; row++)
        lean += heads[row].x * sin ((start + turn * row) * G_PI_4)
                - heads[row].y * cos ((start + turn * row) * G_PI_4);
      if (lean > best + 1e-6)
        {
          best = lean;
          *first = start;
          *way = turn;
        }
    }
}

static void
make_character (const Action *standing, const Action *moving, gboolean is_main, int first, int way,
                const char *pack_name)
{
  PienaPackItem *owner = get_first (is_main && standing ? standing : moving);

  /* The palette shows it from the front. */
  for (int row = 0; row < PIENA_N_DIRECTIONS; row++)
    {
      const GPtrArray *pictures = (is_main && standing ? standing : moving)->rows[row];
      int facing = (first + way * row) & 7;

      if (pictures && (facing == PIENA_DIRECTION_S || (facing == PIENA_DIRECTION_SE && moving->n_rows == 4)))
        owner = pictures->pdata[0];
    }

  Pattern pattern = find_pattern (owner);
  PienaElement *element = piena_series_start_element (owner, pattern.direction, pattern.frame,
                                                      is_main ? pattern.action : -1, pack_name);
  for (int row = 0; row < PIENA_N_DIRECTIONS; row++)
    {
      const GPtrArray *walk = moving->rows[row],
                      *pose = standing && standing->rows[row] ? standing->rows[row] : walk;

      if (!pose)
        continue;

      GArray *frames = element->directions[(first + way * row) & 7] = piena_frames_new ();
      piena_series_add_frame (frames, pose->pdata[0], owner);
      for (guint i = 0; walk && walk->len > 1 && i < walk->len; i++)
        piena_series_add_frame (frames, walk->pdata[i], owner);

      /* A character stands still, so further standing frames have no place. */
      for (guint i = 0; is_main && i < pose->len; i++)
        piena_pack_item_at (pose, i)->owner = owner;
      if (walk)
        piena_pack_item_at (walk, 0)->owner = owner;
    }
}

static gboolean
is_named_as_character (const PienaPackItem *item, const char *pack_name)
{
  g_auto (PienaPictureName) pack = { 0 };

  piena_picture_name_init (&pack, pack_name ?: "");
  return piena_picture_name_find (&item->name, 0, CHARACTER_WORDS) >= 0
         || piena_picture_name_has (&pack, CHARACTER_WORDS);
}

/* "guardTower_N" and "bookStand_N" are no characters: without frames, the last word before the direction must
 * name one. */
static gboolean
is_character (const Action *action, guint n_pictures, const char *pack_name)
{
  const PienaPackItem *item = get_first (action);
  Pattern pattern = find_pattern (item);
  gboolean named = is_named_as_character (item, pack_name);

  if (piena_pack_item_fills_cell (item))
    return FALSE;
  if (n_pictures < 2 * (guint) action->n_rows)
    return (named && pattern.action >= 0)
           || (pattern.direction > 0
               && piena_word_is_in (item->name.words[pattern.direction - 1], CHARACTER_WORDS));

  /* A mill may be idle too. */
  return named
         || (pattern.action >= 0
             && !piena_word_is_in (item->name.words[pattern.action], PIENA_STANDING_WORDS))
         || (action->n_rows == PIENA_N_DIRECTIONS && pattern.direction >= 0 && !action->numbered);
}

static void
read_group (const GPtrArray *group, const char *pack_name)
{
  g_autoptr (GPtrArray) by_action = piena_pack_items_group (group, dup_action_key);
  g_autoptr (GPtrArray) actions = g_ptr_array_new_with_free_func (action_free);
  gboolean found = FALSE;

  for (guint i = 0; i < by_action->len; i++)
    {
      GPtrArray *pictures = by_action->pdata[i];
      Pattern pattern = find_pattern (pictures->pdata[0]);
      Action *action = g_new0 (Action, 1);

      if (pattern.direction >= 0
              ? sort_by_names (action, pictures)
              : (pattern.action >= 0 || is_named_as_character (pictures->pdata[0], pack_name))
                    && sort_by_jumps (action, pictures))
        {
          found |= is_character (action, pictures->len, pack_name);
          g_ptr_array_add (actions, action);
        }
      else
        action_free (action);
    }
  if (!found)
    return;

  Action *standing = find_action (actions, PIENA_STANDING_WORDS);
  Action *moving = find_action (actions, PIENA_WALKING_WORDS) ?: find_action (actions, PIENA_RUNNING_WORDS) ?: standing ?: actions->pdata[0];
  int first = 0, way = 1;
  if (moving->numbered)
    guess_order (find_action (actions, PIENA_RUNNING_WORDS) ?: moving, &first, &way);
  make_character (standing, moving, TRUE, first, way, pack_name);
  for (guint i = 0; i < actions->len; i++)
    if (actions->pdata[i] != standing && actions->pdata[i] != moving)
      make_character (standing, actions->pdata[i], FALSE, first, way, pack_name);
}

void
piena_pack_find_characters (const GPtrArray *items, const char *pack_name)
{
  g_autoptr (GPtrArray) groups = piena_pack_items_group (items, dup_character_key);

  for (guint i = 0; i < groups->len; i++)
    if (((GPtrArray *) groups->pdata[i])->len >= 4)
      read_group (groups->pdata[i], pack_name);
}
