/* XML for the definitions that are written in it. As with JSON, the first fault is kept, so a reader goes on
 * without checking and asks at the end. */
#pragma once

#include "formats/io.h"

#include <libxml/tree.h>

typedef struct
{
  const PienaIo *io;
  xmlDoc *document;
  GError *error; /* the first fault */
} PienaAtlasXml;

/* Parses @text, which is UTF-8 whatever it declares. Returns the outermost element, or NULL after a fault. */
xmlNode *piena_atlas_xml_parse (PienaAtlasXml *self, const char *text);

/* Records a fault at the line of @node, unless there is one already. */
void piena_atlas_xml_fail (PienaAtlasXml *self, const xmlNode *node, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

/* Records @fault at the line of @node, and frees it. It may be NULL. */
void piena_atlas_xml_take_fault (PienaAtlasXml *self, const xmlNode *node, char *fault);

/* Frees the document, and moves the first fault to @error. Returns whether there was none. */
gboolean piena_atlas_xml_finish (PienaAtlasXml *self, GError **error);

/* Whether @node, which may be NULL, is an element called @name. */
gboolean piena_atlas_xml_is (const xmlNode *node, const char *name);

/* The value of the attribute @name of @node, or with a NULL @name its text. NULL if it has none. It belongs
 * to the document. */
const char *piena_atlas_xml_get_text (const xmlNode *node, const char *name);
