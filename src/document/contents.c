#include "document/contents.h"

PienaContents *
piena_contents_new (GFile *file)
{
  PienaContents *contents = g_new0 (PienaContents, 1);

  g_set_object (&contents->file, file);
  contents->warnings = g_ptr_array_new_with_free_func (g_free);
  contents->sources = piena_sources_new ();
  return contents;
}

void
piena_contents_free (PienaContents *contents)
{
  g_clear_object (&contents->file);
  g_clear_object (&contents->map);
  g_ptr_array_unref (contents->warnings);
  g_array_unref (contents->sources);
  g_free (contents->title);
  g_free (contents->version);
  g_free (contents);
}
