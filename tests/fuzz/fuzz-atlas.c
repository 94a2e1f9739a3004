/* The libFuzzer target of the readers of atlas definitions. It tries each input under every extension. All
 * that is accepted must give elements. build-aux/fuzz builds and runs it. */
#include "formats/atlas/elements.h"
#include "formats/atlas/readers.h"

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

static void
try_as (GBytes *bytes, const char *extension)
{
  /* The picture that lies beside this name serves for all frames. */
  g_autofree char *path = g_strconcat ("data/starter/house", extension, NULL);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GError) error = NULL;
  g_autoptr (PienaAtlasDefinition) atlas =
      piena_atlas_definition_parse (bytes, &(PienaIo){ .file = file }, &error);
  PienaGrid grid = piena_grid_make (64, 32, PIENA_SHAPE_INFINITE, 1, 1);

  g_assert_true (atlas ? !error : error && g_utf8_validate (error->message, -1, NULL));
  for (guint i = 0; atlas && i < atlas->frames->len; i++)
    piena_image_unref (piena_atlas_make_image (atlas, piena_atlas_definition_get_frame (atlas, i)));
  for (guint i = 0; atlas && i < atlas->entries->len; i++)
    g_object_unref (piena_atlas_make_element (atlas, atlas->entries->pdata[i], &grid));
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autoptr (GBytes) bytes = g_bytes_new (data, size);
  g_autoptr (GPtrArray) extensions = piena_atlas_list_extensions ();

  for (guint i = 0; i < extensions->len; i++)
    try_as (bytes, extensions->pdata[i]);
  return 0;
}
