/* From a proposal and a file's name to an element's meaning. */
#include "import/analysis/proposal.h"
#include "model/placement.h"

#include <glib/gi18n-lib.h>
#include <string.h>

typedef struct
{
  const char *kind;
  gboolean flat; /* whether the words count for ground, or for what stands on it */
  gboolean passable;
  const char *words; /* each between spaces */
} Kind;

static const Kind kinds[] = {
  { "water", TRUE, FALSE, " water sea ocean lake pond river 水 海 湖 河 池 溪 " },
  { "road", TRUE, TRUE, " road path street pavement cobble cobblestone 路 街 道 " },
  { "grass", TRUE, TRUE, " grass lawn meadow 草 " },
  { "dirt", TRUE, TRUE, " dirt mud soil 泥 土 " },
  { "sand", TRUE, TRUE, " sand beach 沙 滩 " },
  { NC_ ("kind", "floor"), TRUE, TRUE, " floor plank parquet carpet 板 " },
  { "character", FALSE, TRUE,
    " character char hero player npc villager traveler traveller farmer guard person knight monster enemy 人 "
    "民 兵 夫 侠 " },
  { "building", FALSE, FALSE,
    " building house farmhouse cottage hut inn mill tower castle church barn shop stall 房 屋 楼 塔 店 栈 庙 "
    "殿 坊 堡 " },
  { "wall", FALSE, FALSE, " wall 墙 " },
  { "fence", FALSE, FALSE, " fence 栏 篱 " },
  { "tree", FALSE, FALSE, " tree oak pine birch maple palm 树 松 柳 " },
  { "rock", FALSE, FALSE, " rock boulder cliff 石 岩 崖 " },
  { "bridge", FALSE, TRUE, " bridge 桥 " },
  { "stairs", FALSE, TRUE, " stair step ramp 梯 阶 " },
  { "plant", FALSE, TRUE, " plant flower 花 草 " },
};

#define WATER (&kinds[0])

static gboolean
has_word (const Kind *kind, const char *word, gsize length)
{
  g_autofree char *spaced = g_strdup_printf (" %.*s ", (int) length, word);

  return strstr (kind->words, spaced) != NULL;
}

/* The last word that is known decides: a "castle wall" is a wall. Chinese compounds also end in what the
 * thing is, so each character counts as a word. But in a sheet of "grass and water", the colour tells which
 * is which. */
static const Kind *
kind_of_name (const char *name, gboolean flat, gboolean is_blue)
{
  g_auto (GStrv) words = g_regex_split_simple ("([A-Z]?[a-z]+|[A-Z]+|\\p{Han})", name, 0, 0);
  const Kind *found = NULL;

  for (guint i = 0; words[i]; i++)
    {
      g_autofree char *word = g_ascii_strdown (words[i], -1);
      gsize length = strlen (word);

      for (const Kind *kind = kinds; kind < kinds + G_N_ELEMENTS (kinds); kind++)
        if (kind->flat == flat
            && (has_word (kind, word, length)
                || (g_str_has_suffix (word, "s") && has_word (kind, word, length - 1)))
            && (!found || (is_blue ? found != WATER : kind != WATER)))
          found = kind;
    }
  return found;
}

static gboolean
looks_blue (const PienaProposal *proposal)
{
  int red = proposal->colour >> 16 & 0xff, green = proposal->colour >> 8 & 0xff;
  int blue = proposal->colour & 0xff;

  return blue > 1.6 * red && blue > green;
}

static Kind
kind_of_build (const PienaProposal *proposal)
{
  PienaCell cells = proposal->footprint;

  if (proposal->build == PIENA_BUILD_FLAT)
    return looks_blue (proposal) ? *WATER : (Kind){ .kind = NC_ ("kind", "ground"), .passable = TRUE };
  if (proposal->build == PIENA_BUILD_CROWN)
    return (Kind){ .kind = "tree" };
  if (MIN (cells.pie, cells.na) > 1)
    return (Kind){ .kind = "building" };
  return (Kind){ .kind = MAX (cells.pie, cells.na) > 2 ? "wall" : "prop" };
}

void
piena_proposal_apply (const PienaProposal *proposal, PienaElement *element, const char *name, PienaPoint part,
                      const PienaGrid *grid)
{
  const Kind *named =
      name ? kind_of_name (name, proposal->build == PIENA_BUILD_FLAT, looks_blue (proposal)) : NULL;
  Kind kind = named ? *named : kind_of_build (proposal);

  element->footprint = proposal->footprint;
  element->height = proposal->height;
  element->passable = kind.passable;
  g_free (element->kind);
  element->kind = g_strdup (kind.kind);

  /* The default anchor stays unsaid, so that it follows a picture that grows taller. */
  element->has_anchor = FALSE;
  PienaPoint usual = piena_element_get_anchor (element, grid, part);
  element->anchor = proposal->anchor;
  element->has_anchor = usual.x != proposal->anchor.x || usual.y != proposal->anchor.y;
}
