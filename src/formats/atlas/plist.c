#include "formats/atlas/plist.h"

#include "formats/atlas/numbers.h"
#include "formats/atlas/page.h"
#include "formats/atlas/xml.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

/* A frame as all four formats describe it. */
typedef struct
{
  double rect[4];     /* with the upright size */
  double offset[2];   /* of its middle from the canvas's; upward is positive */
  double original[2]; /* the size of the canvas */
} Measures;

static gboolean
sniff (const char *text)
{
  return g_str_has_prefix (text, "bplist") || strstr (text, "<key>frames</key>");
}

/* The value of @key in @dict, which may be NULL. */
static xmlNode *
look_up (xmlNode *dict, const char *key)
{
  for (xmlNode *node = dict ? dict->children : NULL; node; node = node->next)
    if (piena_atlas_xml_is (node, "key") && !g_strcmp0 (piena_atlas_xml_get_text (node, NULL), key))
      return xmlNextElementSibling (node);
  return NULL;
}

/* Returns whether @dict has @key. */
static gboolean
read_numbers (PienaAtlasXml *xml, xmlNode *dict, const char *key, double *numbers, guint count)
{
  const xmlNode *node = look_up (dict, key);
  const char *text = piena_atlas_xml_get_text (node, NULL);

  if (node && !piena_atlas_parse_numbers (text, numbers, count))
    piena_atlas_xml_fail (
        xml, node,
        ngettext ("“%s” must be %u number, not “%.80s”.", "“%s” must be %u numbers, not “%.80s”.", count),
        key, count, text ?: "");
  return node != NULL;
}

/* The keys tell the format better than the number in the metadata, which old files lack. */
static Measures
read_measures (PienaAtlasXml *xml, xmlNode *dict)
{
  static const char *const keys[] = { "x", "y", "width", "height" };
  Measures measures = { 0 };

  if (read_numbers (xml, dict, "textureRect", measures.rect, 4))
    {
      read_numbers (xml, dict, "spriteSize", measures.rect + 2, 2);
      read_numbers (xml, dict, "spriteOffset", measures.offset, 2);
      read_numbers (xml, dict, "spriteSourceSize", measures.original, 2);
    }
  else if (read_numbers (xml, dict, "frame", measures.rect, 4))
    {
      read_numbers (xml, dict, "offset", measures.offset, 2);
      read_numbers (xml, dict, "sourceSize", measures.original, 2);
    }
  else
    {
      for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
        if (!read_numbers (xml, dict, keys[i], measures.rect + i, 1))
          piena_atlas_xml_fail (xml, dict, _ ("The frame lacks “%s”."),
                                look_up (dict, "x") ? keys[i] : "frame");
      read_numbers (xml, dict, "offsetX", measures.offset, 1);
      read_numbers (xml, dict, "offsetY", measures.offset + 1, 1);
      read_numbers (xml, dict, "originalWidth", measures.original, 1);
      read_numbers (xml, dict, "originalHeight", measures.original + 1, 1);
    }
  return measures;
}

static PienaAtlasFrame
read_frame (PienaAtlasXml *xml, xmlNode *dict, const char *name)
{
  Measures at = read_measures (xml, dict);
  PienaAtlasFrame frame = { .name = (char *) (name ?: ""),
                            .rect = { (int) at.rect[0], (int) at.rect[1], (int) at.rect[2],
                                      (int) at.rect[3] } };
  double width = fabs (at.original[0]), height = fabs (at.original[1]), anchor[2] = { 0 }, trim[4] = { 0 };

  if (width >= 1 && height >= 1)
    frame.canvas = PIENA_RECT (-(int) floor ((width - frame.rect.width) / 2 + at.offset[0]),
                               -(int) floor ((height - frame.rect.height) / 2 - at.offset[1]), (int) width,
                               (int) height);

  /* Packers round the offset when the margins are odd. This rectangle is exact, but some leave it wrong. */
  if (read_numbers (xml, dict, "sourceColorRect", trim, 4) && fabs (trim[0] + frame.canvas.x) <= 1
      && fabs (trim[1] + frame.canvas.y) <= 1 && !piena_rect_is_empty (frame.canvas))
    frame.canvas = PIENA_RECT (-(int) trim[0], -(int) trim[1], frame.canvas.width, frame.canvas.height);
  if (piena_atlas_xml_is (look_up (dict, "rotated") ?: look_up (dict, "textureRotated"), "true"))
    piena_atlas_frame_turn (&frame, 90);
  if (read_numbers (xml, dict, "anchor", anchor, 2))
    piena_atlas_frame_set_relative_pivot (&frame, anchor[0], 1 - anchor[1]);
  return frame;
}

static void
read_frames (PienaAtlasXml *xml, xmlNode *root, PienaAtlasPage *page)
{
  xmlNode *dict = xmlFirstElementChild (root), *frames = look_up (dict, "frames"),
          *metadata = look_up (dict, "metadata");
  xmlNode *picture = look_up (metadata, "realTextureFileName") ?: look_up (metadata, "textureFileName");
  double format = 0;

  if (read_numbers (xml, metadata, "format", &format, 1) && (format < 0 || format > 3))
    piena_atlas_xml_fail (xml, look_up (metadata, "format"), _ ("The format must be 0, 1, 2 or 3."));
  piena_atlas_xml_take_fault (xml, picture ?: root,
                              piena_atlas_page_open (page, piena_atlas_xml_get_text (picture, NULL)));
  for (xmlNode *key = xmlFirstElementChild (frames), *value; key && !xml->error;
       key = xmlNextElementSibling (value))
    {
      value = xmlNextElementSibling (key);
      if (!piena_atlas_xml_is (key, "key") || !piena_atlas_xml_is (value, "dict"))
        piena_atlas_xml_fail (xml, key, _ ("Each frame must be a “key” followed by a “dict”."));
      else
        piena_atlas_xml_take_fault (
            xml, key,
            piena_atlas_page_add_frame (page, read_frame (xml, value, piena_atlas_xml_get_text (key, NULL))));
    }
}

static gboolean
read_atlas (PienaAtlasDefinition *atlas, const char *text, const PienaIo *io, GError **error)
{
  if (g_str_has_prefix (text, "bplist"))
    return piena_io_fail (io, error, PIENA_FORMAT_ERROR_UNSUPPORTED, 0,
                          _ ("This property list is binary. Save it as XML."));

  PienaAtlasXml xml = { .io = io };
  xmlNode *root = piena_atlas_xml_parse (&xml, text);

  /* Cocos's animations also have frames, but deeper down. */
  if (root && !look_up (xmlFirstElementChild (root), "frames"))
    piena_io_fail (io, &xml.error, PIENA_FORMAT_ERROR_UNSUPPORTED, 0, _ ("The atlas has no frames."));
  else if (root)
    read_frames (&xml, root, &(PienaAtlasPage){ .atlas = atlas, .io = io });
  piena_atlas_drop_default_pivots (atlas);
  return piena_atlas_xml_finish (&xml, error);
}

const PienaAtlasReader piena_plist_reader = {
  .extensions = (const char *const[]){ ".plist", NULL },
  .sniff = sniff,
  .read = read_atlas,
};
