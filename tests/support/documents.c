#include "support/documents.h"

#include "edit/history/edit.h"
#include "support/bytes.h"
#include "support/fixtures.h"

GFile *
fixture_copy_version_1 (const char *name)
{
  static const char *const names[] = { "everything.piena", "everything.piena-palette", "sheet.png" };
  g_autoptr (GFile) from = fixture_data_file ("version-1"), map = fixture_file ("maps/x", NULL),
                    to = g_file_get_parent (map);

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (GFile) original = g_file_get_child (from, names[i]), copy = g_file_get_child (to, names[i]);
      g_file_copy (original, copy, G_FILE_COPY_TARGET_DEFAULT_PERMS, NULL, NULL, NULL, NULL);
    }
  return g_file_get_child (to, name);
}

void
fixture_take_result (GObject *source, GAsyncResult *result, gpointer place)
{
  *(GAsyncResult **) place = g_object_ref (result);
}

PienaDocument *
fixture_finish_opening (GAsyncResult **result)
{
  g_autoptr (GError) error = NULL;

  fixture_wait_until (*result);

  PienaDocument *document = piena_document_open_finish (*result, &error);
  g_assert_no_error (error);
  g_clear_object (result);
  return document;
}

PienaDocument *
fixture_open (GFile *file)
{
  GAsyncResult *result = NULL;

  piena_document_open_async (file, NULL, fixture_take_result, &result);
  return fixture_finish_opening (&result);
}

gboolean
fixture_save (PienaDocument *document, GFile *file, PienaSaveFlags flags, GError **error)
{
  g_autoptr (GAsyncResult) result = NULL;

  piena_document_save_async (document, file, flags, NULL, fixture_take_result, &result);
  fixture_wait_until (result);
  return piena_document_save_finish (document, result, error);
}

void
fixture_rename_layer (PienaDocument *document, const char *name)
{
  PienaHistory *history = piena_document_get_history (document);
  PienaLayer *layer = piena_map_get_layer (piena_document_get_map (document), 1);
  PienaLayerInfo *info = piena_layer_info_copy (piena_layer_get_info (layer));

  g_free (info->name);
  info->name = g_strdup (name);
  piena_history_begin (history, "Rename");
  piena_edit_set_layer_info (history, layer, info);
  piena_history_commit (history);
}

void
fixture_rename_element (PienaDocument *document, const char *name)
{
  PienaHistory *history = piena_document_get_history (document);
  PienaPalette *palette = piena_map_get_nth_palette (piena_document_get_map (document), 0);
  PienaElement *element = piena_element_copy (piena_palette_lookup (palette, 0));

  g_free (element->name);
  element->name = g_strdup (name);
  piena_history_begin (history, "Rename");
  piena_edit_set_element (history, palette, element);
  piena_history_commit (history);
}

const char *
fixture_get_element_name (PienaDocument *document)
{
  PienaElement *element =
      piena_palette_lookup (piena_map_get_nth_palette (piena_document_get_map (document), 0), 0);

  return element ? element->name : "";
}

static void
note_end (gpointer ended)
{
  g_atomic_int_set ((int *) ended, TRUE);
  g_main_context_wakeup (NULL);
}

void
fixture_close (PienaDocument *document)
{
  int ended = FALSE;

  g_object_set_data_full (G_OBJECT (document), "ended", &ended, note_end);
  piena_document_close (document);
  g_object_unref (document);
  fixture_wait_until (g_atomic_int_get (&ended));
}
