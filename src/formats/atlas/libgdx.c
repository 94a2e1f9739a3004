#include "formats/atlas/libgdx.h"

#include "formats/atlas/numbers.h"
#include "formats/atlas/page.h"

#include <glib/gi18n-lib.h>
#include <stddef.h>
#include <string.h>

/* A frame while its lines are read. Offsets count from the canvas's bottom left. */
typedef struct
{
  const char *name; /* NULL while none is open */
  guint line;
  double bounds[4];  /* with the upright size */
  double offsets[4]; /* and the size of the canvas */
  double degrees;    /* counterclockwise */
  double index;
  gboolean has_size;
} Region;

static const struct
{
  const char *key;
  gsize offset;
  guint count;
} keys[] = {
  { "bounds", offsetof (Region, bounds), 4 },  { "xy", offsetof (Region, bounds), 2 },
  { "size", offsetof (Region, bounds[2]), 2 }, { "offsets", offsetof (Region, offsets), 4 },
  { "offset", offsetof (Region, offsets), 2 }, { "orig", offsetof (Region, offsets[2]), 2 },
  { "rotate", offsetof (Region, degrees), 1 }, { "index", offsetof (Region, index), 1 },
};

static gboolean
sniff (const char *text)
{
  return g_regex_match_simple ("^[ \t]*(xy|bounds|filter)[ \t]*:", text, G_REGEX_MULTILINE | G_REGEX_RAW, 0);
}

/* Returns the fault, or NULL. Keys that only a game has use for are passed over. */
static char *
read_value (Region *region, const char *key, const char *value)
{
  if (g_str_equal (key, "rotate")
      && (!g_ascii_strcasecmp (value, "true") || !g_ascii_strcasecmp (value, "false")))
    value = g_ascii_tolower (value[0]) == 't' ? "90" : "0";
  region->has_size |= g_str_equal (key, "size") || g_str_equal (key, "bounds");
  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    if (g_str_equal (key, keys[i].key)
        && !piena_atlas_parse_numbers (value, G_STRUCT_MEMBER_P (region, keys[i].offset), keys[i].count))
      return g_strdup_printf (ngettext ("“%s” must be %u number, not “%.80s”.",
                                        "“%s” must be %u numbers, not “%.80s”.", keys[i].count),
                              key, keys[i].count, value);
  return NULL;
}

/* Returns the fault, or NULL. */
static char *
add_region (PienaAtlasPage *page, const Region *region)
{
  /* The packer takes a number off the end of a file's name, and notes it as the index. */
  g_autofree char *name = region->index < 0 ? g_strdup (region->name)
                                            : g_strdup_printf ("%s_%d", region->name, (int) region->index);
  const double *at = region->bounds, *offsets = region->offsets;
  PienaAtlasFrame frame = { .name = name, .rect = { (int) at[0], (int) at[1], (int) at[2], (int) at[3] } };

  if (!region->has_size)
    return g_strdup_printf (_ ("The frame lacks “%s”."), "bounds");
  if (offsets[2] != 0 || offsets[3] != 0)
    frame.canvas = PIENA_RECT (-(int) offsets[0], (int) (offsets[1] + at[3] - offsets[3]), (int) offsets[2],
                               (int) offsets[3]);
  piena_atlas_frame_turn (&frame, (360 - (int) region->degrees % 360) % 360);
  return piena_atlas_page_add_frame (page, frame);
}

/* A page begins after an empty line, with the name of its picture. Any other line without a colon names a
 * frame. */
static gboolean
read_atlas (PienaAtlasDefinition *atlas, const char *text, const PienaIo *io, GError **error)
{
  g_autofree char *copy = g_strconcat (text, "\n", NULL), *fault = NULL;
  PienaAtlasPage page = { .atlas = atlas, .io = io };
  Region region = { 0 };
  gboolean is_in_page = FALSE;
  guint number = 0;

  if (!strchr (text, '\n'))
    g_strdelimit (copy, "\r", '\n');
  for (char *rest = copy; rest && !fault;)
    {
      char *line = g_strstrip (strsep (&rest, "\n")), *value = strchr (line, ':');

      number++;
      if (value)
        {
          *value++ = '\0';
          fault = region.name ? read_value (&region, g_strchomp (line), g_strchug (value)) : NULL;
          continue;
        }
      if (region.name && (fault = add_region (&page, &region)))
        number = region.line;
      else if (*line && !is_in_page)
        fault = piena_atlas_page_open (&page, line);
      region = (Region){ .name = *line && is_in_page ? line : NULL, .line = number, .index = -1 };
      is_in_page = *line != '\0';
    }
  return !fault || piena_io_fail (io, error, PIENA_FORMAT_ERROR_BROKEN, number, "%s", fault);
}

const PienaAtlasReader piena_libgdx_reader = {
  .extensions = (const char *const[]){ ".atlas", ".atlas.txt", ".pack", NULL },
  .sniff = sniff,
  .read = read_atlas,
};
