#include "ui/export/export-paths.h"

#include "base/links.h"
#include "export/bundle/bundle.h"
#include "export/output/folder.h"

static GFile *
get_file (PienaPage *page)
{
  return piena_document_get_file (piena_page_get_document (page));
}

GFile *
piena_export_dup_base (PienaPage *page)
{
  GFile *folder = get_file (page) ? piena_file_dup_folder (get_file (page)) : NULL;

  return folder ?: g_file_new_for_path (g_get_home_dir ());
}

char *
piena_export_dup_name (PienaPage *page, const char *ending)
{
  g_autofree char *stem = get_file (page)
                              ? piena_export_dup_map_name (get_file (page))
                              : g_strdup (piena_document_get_title (piena_page_get_document (page)));

  return g_strconcat (stem, ending, NULL);
}

gboolean
piena_export_would_replace_another (PienaPage *page, GFile *folder)
{
  g_autofree char *name = get_file (page) ? piena_export_dup_map_name (get_file (page)) : NULL;

  return piena_folder_holds_another (folder, name);
}
