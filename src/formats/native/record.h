/* The native format is made of records: JSON objects that stand for a struct. One table for each gives its
 * members' names, order, ranges and defaults, so that reading and writing cannot drift apart. */
#pragma once

#include "formats/json/reader.h"
#include "formats/json/writer.h"

#define PIENA_MAX_PIXELS (1 << 20) /* of a size or distance within a picture */
#define PIENA_MAX_OFFSET (1 << 28) /* map pixels */
#define PIENA_MAX_SCALE 1e4
#define PIENA_MAX_WEIGHT 1e9

/* The member of a file's outermost object that holds its embedded pictures. */
#define PIENA_EMBEDDED_IMAGES "embedded_images"

typedef struct
{
  PienaJson *json;
  const PienaIo *io;
  PienaMap *map;           /* whose palettes references name; unowned */
  guint slots[128];        /* of its palettes whose key is one letter, once looked up */
  GPtrArray *copied;       /* see native.h, or NULL */
  gboolean alone;          /* in a stamp or fragment, which opens no other file */
  GHashTable *images;      /* by their members' text */
  GVariantBuilder **extra; /* of the record being read; NULL until it has a member */
  guint n_layers, n_objects, n_chunks;
  guint64 n_cells, n_compared;
} PienaNativeReader;

typedef struct
{
  PienaJsonWriter *json;
  const PienaIo *io;
  PienaMap *map;
  GPtrArray *copied;
  gboolean alone;
  GHashTable *paths;     /* by GFile */
  GHashTable *checksums; /* of embedded pictures, by GBytes */
  GPtrArray *embedded;   /* those GBytes, unowned, in the order of their first use */
  GVariant *extra;       /* of the record being written */
  guint n_layers, n_objects, n_chunks;
} PienaNativeWriter;

typedef struct _PienaMember PienaMember;

/* How a member is stored. Reading gets the record's JSON object, and frees the old value. A value whose
 * `size` bytes equal the default's is not written; with a size of 0, `write` decides. */
typedef struct
{
  gsize size;
  void (*read) (PienaNativeReader *reader, const PienaMember *field, JsonNode *object, gpointer value);
  void (*write) (PienaNativeWriter *writer, const PienaMember *field, gconstpointer value);
} PienaCodec;

struct _PienaMember
{
  const char *name;
  const PienaCodec *codec; /* NULL if another field or the record's user handles it */
  gsize offset;
  double min, max; /* writing keeps to these too, so that what is saved can be opened */
  const char *const *choices;
};

typedef struct
{
  const PienaMember *fields; /* ends with a NULL name */
  gconstpointer defaults;
  gsize extra; /* the offset of its `extra` */
} PienaSchema;

extern const PienaCodec piena_codec_string,    /* char * */
    piena_codec_bool,                          /* gboolean */
    piena_codec_flag,                          /* guint8 */
    piena_codec_int,                           /* int or guint */
    piena_codec_choice,                        /* an enum */
    piena_codec_double, piena_codec_pair,      /* one and two doubles */
    piena_codec_cell,                          /* two ints */
    piena_codec_rect, piena_codec_colour,      /* PienaRect, guint32 */
    piena_codec_image, piena_codec_properties; /* PienaImage *, PienaProperties * */

/* The fields of a PienaImage * at @offset. */
#define PIENA_IMAGE_FIELDS(offset)                                                                           \
  { .name = "image", &piena_codec_image, (offset) },                                                         \
      { .name = "embedded_image", &piena_codec_image, (offset) }, { .name = "image_size" },                  \
      { .name = "atlas" }, { .name = "slices" },                                                             \
  {                                                                                                          \
    .name = "color_key"                                                                                      \
  }

/* Sets what @object has. Members that neither the table nor @others lists are added to the `extra`. */
void piena_read_record (PienaNativeReader *reader, const PienaSchema *schema, JsonNode *object,
                        gpointer record, const char *const *others);

/* Writes into the open object all but the members in @except. Both lists end with NULL, or are NULL. */
void piena_write_record (PienaNativeWriter *writer, const PienaSchema *schema, gconstpointer record,
                         const char *const *except);

/* Takes a floating @value as what is unknown in a member that has no `extra` of its own, and keeps it in the
 * record's under that member's @name. */
void piena_keep_unknown (PienaNativeReader *reader, const char *name, GVariant *value);

/* What piena_keep_unknown() kept under @name in the record being written: a new reference, or NULL. */
GVariant *piena_dup_unknown (PienaNativeWriter *writer, const char *name, const GVariantType *type);

/* Reads a colour that is spelled "#rrggbb" or "#rrggbbaa". */
guint32 piena_read_colour (PienaNativeReader *reader, JsonNode *node, const char *name);

/* Writes a colour as "#rrggbb", or "#rrggbbaa" unless it is opaque. */
void piena_write_colour (PienaNativeWriter *writer, const char *name, guint32 colour);

/* Writes the path of @file, relative to the file being written. */
void piena_write_path (PienaNativeWriter *writer, const char *name, GFile *file);

/* Writes the pictures that were embedded so far, as the last member of the outermost object. */
void piena_write_embedded_images (PienaNativeWriter *writer);

/* Parses @bytes for reading. The reader must be cleared even if this fails. */
gboolean piena_native_reader_init (PienaNativeReader *reader, GBytes *bytes, const PienaIo *io,
                                   GError **error);

/* Frees what the reader owns. */
void piena_native_reader_clear (PienaNativeReader *reader);

/* Makes a writer that takes @json. */
void piena_native_writer_init (PienaNativeWriter *writer, PienaJsonWriter *json, const PienaIo *io);

/* Frees what the writer owns. */
void piena_native_writer_clear (PienaNativeWriter *writer);

/* Reports progress, unless in a stamp. FALSE once reading has failed or is cancelled. */
gboolean piena_native_reader_step (PienaNativeReader *reader, double fraction);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PienaNativeReader, piena_native_reader_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PienaNativeWriter, piena_native_writer_clear)
