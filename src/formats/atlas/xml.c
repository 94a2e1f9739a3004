#include "formats/atlas/xml.h"

#include <glib/gi18n-lib.h>
#include <libxml/parser.h>
#include <string.h>

static void
on_error (void *data, const xmlError *error)
{
  PienaAtlasXml *self = ((xmlParserCtxt *) data)->_private;
  g_autofree char *cause = g_strchomp (g_strdup (error->message ?: ""));

  if (!self->error && error->level == XML_ERR_FATAL)
    piena_io_fail (self->io, &self->error, PIENA_FORMAT_ERROR_BROKEN, MAX (error->line, 1),
                   _ ("This is not well-formed XML: %s"), cause);
}

xmlNode *
piena_atlas_xml_parse (PienaAtlasXml *self, const char *text)
{
  xmlInitParser ();

  xmlParserCtxt *context = xmlNewParserCtxt ();
  context->_private = self;
  context->sax->serror = (xmlStructuredErrorFunc) (GCallback) on_error;
  self->document =
      xmlCtxtReadMemory (context, text, (int) strlen (text), NULL, "UTF-8",
                         XML_PARSE_NONET | XML_PARSE_BIG_LINES | XML_PARSE_IGNORE_ENC | XML_PARSE_NOCDATA);
  xmlFreeParserCtxt (context);

  xmlNode *root = self->document ? xmlDocGetRootElement (self->document) : NULL;
  if (!root)
    piena_atlas_xml_fail (self, NULL, _ ("The file ends too early."));
  return self->error ? NULL : root;
}

void
piena_atlas_xml_fail (PienaAtlasXml *self, const xmlNode *node, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  piena_atlas_xml_take_fault (self, node, g_strdup_vprintf (format, arguments));
  va_end (arguments);
}

void
piena_atlas_xml_take_fault (PienaAtlasXml *self, const xmlNode *node, char *fault)
{
  if (fault && !self->error)
    piena_io_fail (self->io, &self->error, PIENA_FORMAT_ERROR_BROKEN, node ? MAX (xmlGetLineNo (node), 1) : 1,
                   "%s", fault);
  g_free (fault);
}

gboolean
piena_atlas_xml_finish (PienaAtlasXml *self, GError **error)
{
  g_clear_pointer (&self->document, xmlFreeDoc);
  if (!self->error)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&self->error));
  return FALSE;
}

gboolean
piena_atlas_xml_is (const xmlNode *node, const char *name)
{
  return node && node->type == XML_ELEMENT_NODE && !g_ascii_strcasecmp ((const char *) node->name, name);
}

/* Entities that the file itself defines are not expanded. */
const char *
piena_atlas_xml_get_text (const xmlNode *node, const char *name)
{
  const xmlNode *child = node && !name ? node->children : NULL;

  for (const xmlAttr *attribute = node && name ? node->properties : NULL; attribute;
       attribute = attribute->next)
    if (!g_ascii_strcasecmp ((const char *) attribute->name, name))
      child = attribute->children;
  return child && child->type == XML_TEXT_NODE ? (const char *) child->content : NULL;
}
