#include "formats/atlas/sparrow.h"

#include "formats/atlas/numbers.h"
#include "formats/atlas/page.h"
#include "formats/atlas/xml.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

static gboolean
sniff (const char *text)
{
  return strstr (text, "<TextureAtlas") != NULL;
}

static double
read_number (PienaAtlasXml *xml, const xmlNode *node, const char *name, gboolean is_required)
{
  const char *text = piena_atlas_xml_get_text (node, name);
  double number = 0;

  if (!text && is_required)
    piena_atlas_xml_fail (xml, node, _ ("The frame lacks “%s”."), name);
  else if (text && !piena_atlas_parse_numbers (text, &number, 1))
    piena_atlas_xml_fail (xml, node, _ ("“%s” must be a number of pixels, not “%.80s”."), name, text);
  return number;
}

static PienaRect
read_rect (PienaAtlasXml *xml, const xmlNode *node, const char *const *names, gboolean is_required)
{
  int numbers[4];

  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    numbers[i] = (int) lround (read_number (xml, node, names[i], is_required));
  return PIENA_RECT (numbers[0], numbers[1], numbers[2], numbers[3]);
}

static gboolean
differ_only_in_number (const char *a, const char *b)
{
  while (*a && *a == *b)
    a++, b++;
  return g_ascii_isdigit (*a) && !a[strspn (a, "0123456789")] && !b[strspn (b, "0123456789")];
}

static PienaAtlasFrame
read_frame (PienaAtlasXml *xml, const xmlNode *node, const PienaAtlasFrame *previous)
{
  static const char *const place[] = { "x", "y", "width", "height" };
  static const char *const canvas[] = { "frameX", "frameY", "frameWidth", "frameHeight" };
  PienaAtlasFrame frame = { .name = (char *) (piena_atlas_xml_get_text (node, "name") ?: "") };

  /* Unlike other formats, this one gives the size that a turned frame has in the picture. */
  frame.rect = read_rect (xml, node, place, TRUE);
  frame.rotation = g_ascii_strcasecmp (piena_atlas_xml_get_text (node, "rotated") ?: "", "true") ? 0 : 90;
  frame.canvas = read_rect (xml, node, canvas, FALSE);
  if (!frame.canvas.width || !frame.canvas.height)
    frame.canvas = PIENA_RECT (0, 0, 0, 0);
  frame.has_pivot = piena_atlas_xml_get_text (node, "pivotX") || piena_atlas_xml_get_text (node, "pivotY");
  frame.pivot =
      PIENA_POINT (read_number (xml, node, "pivotX", FALSE), read_number (xml, node, "pivotY", FALSE));

  /* Animate notes the pivot only on the first frame of an animation. */
  if (!frame.has_pivot && previous->has_pivot && differ_only_in_number (previous->name, frame.name))
    {
      frame.has_pivot = TRUE;
      frame.pivot = previous->pivot;
    }
  return frame;
}

static gboolean
read_atlas (PienaAtlasDefinition *atlas, const char *text, const PienaIo *io, GError **error)
{
  PienaAtlasXml xml = { .io = io };
  PienaAtlasPage page = { .atlas = atlas, .io = io };
  PienaAtlasFrame frame = { 0 };
  xmlNode *root = piena_atlas_xml_parse (&xml, text);

  if (root)
    piena_atlas_xml_take_fault (&xml, root,
                                piena_atlas_page_open (&page, piena_atlas_xml_get_text (root, "imagePath")));
  for (const xmlNode *node = root ? root->children : NULL; node && !xml.error; node = node->next)
    if (piena_atlas_xml_is (node, "SubTexture"))
      {
        frame = read_frame (&xml, node, &frame);
        piena_atlas_xml_take_fault (&xml, node, piena_atlas_page_add_frame (&page, frame));
      }
  piena_atlas_drop_default_pivots (atlas);
  return piena_atlas_xml_finish (&xml, error);
}

const PienaAtlasReader piena_sparrow_reader = {
  .extensions = (const char *const[]){ ".xml", NULL },
  .sniff = sniff,
  .read = read_atlas,
};
