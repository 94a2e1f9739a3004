#include "formats/flare-mod/lines.h"

#include "formats/files.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define INCLUDE "INCLUDE "
#define MAX_DEPTH 32

typedef struct
{
  PienaFlareText *text;
  const PienaFlareMods *mods;
  gsize size; /* of all files so far */
  guint depth;
} Reading;

/* One file among the mods. */
typedef struct
{
  GFile *file;
  const char *path;
  guint n_below; /* the mods that come before its own */
} Source;

gboolean
piena_flare_line_fail (const PienaFlareLine *line, GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return piena_io_fail (&(PienaIo){ .file = line->file }, error, PIENA_FORMAT_ERROR_BROKEN, line->number,
                        "%s", cause);
}

static gboolean read_source (Reading *reading, Source source, GError **error);

static gboolean
include (Reading *reading, const PienaFlareLine *line, GError **error)
{
  Source source = { .path = line->value + strlen (INCLUDE), .n_below = reading->mods->len };

  source.path += strspn (source.path, " \t");

  g_autoptr (GFile) file = piena_flare_mods_find_below (reading->mods, source.path, &source.n_below);
  if (!file)
    return piena_flare_line_fail (line, error, _ ("%s is neither in this mod nor in one that it requires."),
                                  source.path);
  if (reading->depth >= MAX_DEPTH)
    return piena_flare_line_fail (line, error, _ ("%s includes itself, directly or through other files."),
                                  source.path);
  source.file = file;
  return read_source (reading, source, error);
}

/* With no file to go on from, the engine takes the appended lines alone. */
static gboolean
read_what_is_appended_to (Reading *reading, Source source, GError **error)
{
  g_autoptr (GFile) file = piena_flare_mods_find_below (reading->mods, source.path, &source.n_below);

  source.file = file;
  return !file || read_source (reading, source, error);
}

/* Cuts @text, which is not blank, into the parts of @line. */
static gboolean
split_line (char *text, PienaFlareLine *line, GError **error)
{
  char *end = strchr (text, *text == '[' ? ']' : '=');

  line->key = "";
  line->value = text;
  if (*text == '[' && !end)
    return piena_flare_line_fail (line, error, _ ("The name of a section lacks its closing bracket."));
  if (*text == '#' || !end || end == text)
    {
      line->type = *text == '#' ? PIENA_FLARE_LINE_COMMENT : PIENA_FLARE_LINE_OTHER;
      return TRUE;
    }
  line->type = *text == '[' ? PIENA_FLARE_LINE_SECTION : PIENA_FLARE_LINE_KEY;
  *end = '\0';
  line->key = g_strstrip (text + (*text == '['));
  line->value = g_strchug (end + 1);
  return TRUE;
}

static gboolean
check_encoding (const char *contents, gsize length, GFile *file, GError **error)
{
  PienaFlareLine line = { .file = file, .number = 1 };
  const char *end;

  if (g_utf8_validate_len (contents, length, &end))
    return TRUE;
  for (const char *c = contents; c < end; c++)
    line.number += *c == '\n';
  return piena_flare_line_fail (&line, error, _ ("The text is not UTF-8, which Flare’s files must be."));
}

static gboolean
read_lines (Reading *reading, Source source, const char *contents, gsize length, GError **error)
{
  PienaFlareText *self = reading->text;
  gboolean is_first = TRUE;

  if (!check_encoding (contents, length, source.file, error))
    return FALSE;

  char *next = g_strndup (contents, length);
  g_ptr_array_add (self->texts, next);
  if (source.file)
    g_ptr_array_add (self->files, g_object_ref (source.file));
  reading->size += length;
  next += g_str_has_prefix (next, BYTE_ORDER_MARK) ? strlen (BYTE_ORDER_MARK) : 0;
  for (guint number = 1; *next; number++)
    {
      PienaFlareLine line = { .file = source.file, .number = number };
      char *text = next, *end = text + strcspn (text, "\r\n");

      next = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
      *end = '\0';
      if (!*g_strstrip (text))
        continue;
      if (self->lines->len >= PIENA_FLARE_MAX_LINES || self->files->len > PIENA_FLARE_MAX_FILES
          || reading->size > PIENA_MAX_FILE_SIZE)
        return piena_io_fail (&(PienaIo){ .file = source.file }, error, PIENA_FORMAT_ERROR_LIMIT, number,
                              _ ("The file is too long, with all that it includes."));
      if (!split_line (text, &line, error))
        return FALSE;

      gboolean is_other = line.type == PIENA_FLARE_LINE_OTHER;
      if (is_other && g_str_equal (text, "APPEND"))
        {
          if (is_first && !read_what_is_appended_to (reading, source, error))
            return FALSE;
        }
      else if (!is_other || !g_str_has_prefix (text, INCLUDE))
        g_array_append_val (self->lines, line);
      else if (!include (reading, &line, error))
        return FALSE;
      is_first = is_first && line.type == PIENA_FLARE_LINE_COMMENT;
    }
  return TRUE;
}

static gboolean
read_source (Reading *reading, Source source, GError **error)
{
  g_autoptr (GBytes) bytes = piena_read_file (source.file, NULL, error);

  reading->depth++;

  gboolean done =
      bytes
      && read_lines (reading, source, g_bytes_get_data (bytes, NULL) ?: "", g_bytes_get_size (bytes), error);
  reading->depth--;
  return done;
}

static PienaFlareText *
text_new (void)
{
  PienaFlareText *self = g_new (PienaFlareText, 1);

  self->lines = g_array_new (FALSE, FALSE, sizeof (PienaFlareLine));
  self->files = g_ptr_array_new_with_free_func (g_object_unref);
  self->texts = g_ptr_array_new_with_free_func (g_free);
  return self;
}

PienaFlareText *
piena_flare_text_parse (const char *contents, gsize length, const PienaFlareMods *mods, const PienaIo *io,
                        GError **error)
{
  g_autoptr (PienaFlareText) self = text_new ();
  g_autofree char *path = io->file ? piena_flare_dup_path (io->file) : g_strdup ("");
  Source source = { io->file, path, mods->len - 1 };

  return read_lines (&(Reading){ self, mods }, source, contents ?: "", length, error)
             ? g_steal_pointer (&self)
             : NULL;
}

PienaFlareText *
piena_flare_text_load (const char *path, const PienaFlareMods *mods, GError **error)
{
  g_autoptr (PienaFlareText) self = text_new ();
  guint n_below = mods->len;
  g_autoptr (GFile) file =
      piena_flare_mods_find_below (mods, path, &n_below) ?: piena_flare_mods_resolve (mods, path);

  return read_source (&(Reading){ self, mods }, (Source){ file, path, n_below }, error)
             ? g_steal_pointer (&self)
             : NULL;
}

void
piena_flare_text_free (PienaFlareText *self)
{
  g_array_unref (self->lines);
  g_ptr_array_unref (self->files);
  g_ptr_array_unref (self->texts);
  g_free (self);
}

const PienaFlareLine *
piena_flare_text_get_line (const PienaFlareText *self, guint position)
{
  return position < self->lines->len ? &g_array_index (self->lines, PienaFlareLine, position) : NULL;
}

const PienaFlareLine *
piena_flare_text_find (const PienaFlareText *self, const char *key)
{
  for (guint i = self ? self->lines->len : 0; i-- > 0;)
    if (piena_flare_line_has_key (piena_flare_text_get_line (self, i), key))
      return piena_flare_text_get_line (self, i);
  return NULL;
}

gboolean
piena_flare_line_has_key (const PienaFlareLine *line, const char *key)
{
  return line && line->type == PIENA_FLARE_LINE_KEY && g_str_equal (line->key, key);
}

static gboolean
begins_with (const char *text, const char *prefix)
{
  for (; *prefix; prefix++)
    {
      text += strspn (text, " \t");
      if (*prefix != ' ' && *text++ != *prefix)
        return FALSE;
    }
  return TRUE;
}

gboolean
piena_flare_has_line (const char *text, const char *prefix)
{
  text += g_str_has_prefix (text, BYTE_ORDER_MARK) ? strlen (BYTE_ORDER_MARK) : 0;
  for (; *text; text += strspn (text, "\r\n"))
    {
      if (begins_with (text, prefix))
        return TRUE;
      text += strcspn (text, "\r\n");
    }
  return FALSE;
}
