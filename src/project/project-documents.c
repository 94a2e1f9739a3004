/* The open documents of the process, and the project that each belongs to. */
#include "base/links.h"
#include "model/prefab.h"
#include "model/rule-layers.h"
#include "project/project-private.h"

typedef struct
{
  PienaDocument *document; /* unowned */
  PienaProject *project;   /* or NULL */
  GFile *file;             /* that the index knows it by, or NULL */
  PienaMap *snapshot;      /* of its present state, or NULL until a loader needs one */
} Tab;

static GSList *tabs;
static PienaWatch *watch; /* of the folders above the documents, where project files may come and go */

static Tab *
find_tab (gconstpointer document)
{
  for (const GSList *item = tabs; item; item = item->next)
    if (((Tab *) item->data)->document == document)
      return item->data;
  return NULL;
}

static void
on_project_files_changed (GHashTable *changed, gpointer data)
{
  piena_projects_place_documents ();
}

static void
update_watch (void)
{
  g_autoptr (GHashTable) folders = piena_file_set_new ();

  for (const GSList *item = tabs; item; item = item->next)
    for (GFile *place = ((Tab *) item->data)->file; place && (place = g_file_get_parent (place));)
      g_hash_table_add (folders, place);
  if (!tabs)
    g_clear_pointer (&watch, piena_watch_free);
  else if (!watch)
    watch = piena_watch_new (piena_file_is_project, on_project_files_changed, NULL);
  if (watch)
    piena_watch_set_folders (watch, folders);
}

/* Tells the index that the tab's map is no longer what it was. */
static void
mark_changed (Tab *tab)
{
  g_clear_object (&tab->snapshot);
  if (!tab->project || !tab->file)
    return;

  g_autoptr (GHashTable) changed = piena_file_set_new ();

  g_hash_table_add (changed, g_object_ref (tab->file));
  g_hash_table_add (changed, piena_file_dup_real (tab->file));
  piena_project_mark_changed (tab->project, changed);
}

void
piena_document_take_definitions (PienaDocument *document)
{
  PienaProject *project = piena_document_get_project (document);
  PienaDefinitions *definitions = project ? project->definitions : NULL;

  if (piena_map_get_definitions (piena_document_get_map (document)) == definitions)
    return;
  piena_history_end_preview (piena_document_get_history (document));
  piena_map_set_definitions (piena_document_get_map (document), definitions);
  if (piena_map_has_prefabs (piena_document_get_map (document))
      || piena_map_has_rule_layers (piena_document_get_map (document)))
    piena_history_follow (piena_document_get_history (document));
  else
    piena_history_announce (piena_document_get_history (document));
}

static void
set_project (Tab *tab, PienaProject *project)
{
  if (tab->project == project)
    return;

  g_autoptr (PienaProject) old = tab->project;
  PienaDocument *document = tab->document;

  mark_changed (tab);
  tab->project = project ? g_object_ref (project) : NULL;
  if (old)
    g_ptr_array_remove (old->documents, document);
  if (project)
    g_ptr_array_add (project->documents, document);
  piena_document_share_palettes (document, NULL);
  piena_document_take_definitions (document);
  piena_document_share_palettes (document, project ? project->documents : NULL);
  if (old)
    g_signal_emit_by_name (old, "document-removed", document);
  if (project)
    g_signal_emit_by_name (project, "document-added", document);
  g_signal_emit_by_name (document, "project-changed");
}

static void
place (Tab *tab)
{
  g_autoptr (PienaProject) project = tab->file ? piena_project_find (tab->file) : NULL;

  if (tab->file)
    set_project (tab, project);
}

void
piena_projects_place_documents (void)
{
  g_autoptr (GSList) all = g_slist_copy (tabs);

  for (const GSList *item = all; item; item = item->next)
    if (g_slist_find (tabs, item->data))
      place (item->data);
}

static void
on_file_changed (Tab *tab)
{
  mark_changed (tab);
  g_set_object (&tab->file, piena_document_get_file (tab->document));
  update_watch ();
  place (tab);
  mark_changed (tab);
}

static void
free_tab (gpointer data, GObject *document)
{
  Tab *tab = data;

  tabs = g_slist_remove (tabs, tab);
  mark_changed (tab);
  if (tab->project)
    g_ptr_array_remove (tab->project->documents, document);
  g_clear_object (&tab->project);
  g_clear_object (&tab->file);
  g_free (tab);
  update_watch ();
}

static void
on_history_changed (PienaDocument *document)
{
  mark_changed (find_tab (document));
}

static void
on_closed (Tab *tab)
{
  PienaDocument *document = tab->document;
  g_autoptr (PienaProject) project = tab->project ? g_object_ref (tab->project) : NULL;

  g_signal_handlers_disconnect_by_data (document, tab);
  g_signal_handlers_disconnect_by_func (piena_document_get_history (document), on_history_changed, document);
  g_object_weak_unref (G_OBJECT (document), free_tab, tab);
  free_tab (tab, G_OBJECT (document));
  if (project)
    g_signal_emit_by_name (project, "document-removed", document);
}

void
piena_projects_add_document (PienaDocument *document)
{
  if (find_tab (document))
    return;

  Tab *tab = g_new0 (Tab, 1);

  tab->document = document;
  tabs = g_slist_append (tabs, tab);
  g_object_weak_ref (G_OBJECT (document), free_tab, tab);
  g_signal_connect_swapped (document, "notify::file", G_CALLBACK (on_file_changed), tab);
  g_signal_connect_swapped (document, "closed", G_CALLBACK (on_closed), tab);
  g_signal_connect_object (piena_document_get_history (document), "changed", G_CALLBACK (on_history_changed),
                           document, G_CONNECT_SWAPPED);
  on_file_changed (tab);
}

PienaDocument *
piena_projects_find_document (GFile *file)
{
  for (const GSList *item = tabs; item; item = item->next)
    {
      const Tab *tab = item->data;

      if (tab->file && piena_file_is_same (tab->file, file))
        return tab->document;
    }
  return NULL;
}

PienaProject *
piena_document_get_project (PienaDocument *document)
{
  const Tab *tab = find_tab (document);

  return tab ? tab->project : NULL;
}

void
piena_document_set_project (PienaDocument *document, PienaProject *project)
{
  g_return_if_fail (!piena_document_get_file (document));

  piena_projects_add_document (document);
  set_project (find_tab (document), project);
}

gboolean
piena_projects_are_busy (void)
{
  for (const GSList *item = tabs; item; item = item->next)
    if (piena_history_is_busy (piena_document_get_history (((Tab *) item->data)->document)))
      return TRUE;
  return FALSE;
}

PienaLoader *
piena_projects_new_loader (PienaDocument *except)
{
  PienaLoader *loader = piena_loader_new ();

  for (const GSList *item = piena_projects_list (); item; item = item->next)
    {
      const PienaProject *project = item->data;
      g_autoptr (GFile) ruling = piena_folder_find_project_file (project->folder);

      if (ruling && g_file_equal (ruling, project->file))
        piena_loader_add_project (loader, project->file, project->definitions, project->palettes);
    }
  for (const GSList *item = tabs; item; item = item->next)
    {
      Tab *tab = item->data;
      g_autoptr (GPtrArray) edited = piena_document_list_edited_palettes (tab->document);

      for (guint i = 0; tab->project && i < edited->len; i++)
        piena_loader_add_palette (loader, tab->project->file, edited->pdata[i],
                                  piena_map_get_grid (piena_document_get_map (tab->document)));
      if (!tab->file || tab->document == except)
        continue;
      if (!tab->snapshot)
        tab->snapshot = piena_history_copy_map (piena_document_get_history (tab->document));
      piena_loader_add_map (loader, tab->file, tab->snapshot);
    }
  return loader;
}
