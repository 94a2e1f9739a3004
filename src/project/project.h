/* A folder with a project file, and the maps below it. A map belongs to the nearest project above it. The
 * process has one instance of each project, which lives for as long as someone references it; each of its
 * open documents does. All of this is for the main thread; workers use a loader (loader.h).
 *
 * Its signals:
 *
 *   definitions-changed ()               after the open maps were given them, and for a new fault
 *   map-indexed (PienaProjectMap *)      the map has a new summary
 *   document-added (PienaDocument *)
 *   document-removed (PienaDocument *)
 *   files-changed ()                     something in its folders was written, moved or removed
 *
 * The property "indexing" is read-only, and notifies when it changes. */
#pragma once

#include "document/document.h"
#include "document/project-folder.h"
#include "project/loader.h"
#include "project/project-map.h"

#define PIENA_TYPE_PROJECT (piena_project_get_type ())
G_DECLARE_FINAL_TYPE (PienaProject, piena_project, PIENA, PROJECT, GObject)

/* Returns a reference to the project whose own file is @file. It fails only if there is no such file: one
 * that cannot be read gives a project with a fault. Open maps that lie in it join it. A folder has one
 * project: of several files, that is the one which piena_folder_find_project_file() gives. */
PienaProject *piena_project_open (GFile *file, GError **error);

/* Writes @file as a project without definitions, making its folder if need be, and opens it. It fails if the
 * folder has a project of Piena's already, and takes over the definitions of one of Tiled's. */
PienaProject *piena_project_create (GFile *file, GError **error);

/* Returns a reference to the project that the map or other @file belongs to, or NULL. @file need not exist.
 */
PienaProject *piena_project_find (GFile *file);

/* Returns the project's own file, unowned. */
GFile *piena_project_get_file (PienaProject *self);

/* Returns the folder that holds the project's file, unowned. */
GFile *piena_project_get_folder (PienaProject *self);

/* Returns the name to show for the project: its file's, without the extension. */
const char *piena_project_get_title (PienaProject *self);

/* Returns the project's definitions, with the rows of its lookup tables. Unowned; never NULL. */
PienaDefinitions *piena_project_get_definitions (PienaProject *self);

/* Returns why the project's file cannot be read, or NULL. The definitions are then the last that could be
 * read, and must not be written over the file. */
const GError *piena_project_get_fault (PienaProject *self);

/* Returns the warnings, as sentences, that the last reading of the project's file gave; never NULL. */
const GPtrArray *piena_project_get_warnings (PienaProject *self);

/* Takes in at once what has changed on the disk, as after the program wrote files: the definitions and the
 * list of maps are current when this returns, and the index follows. Other changes are noticed by themselves.
 */
void piena_project_refresh (PienaProject *self);

/* Returns the project's PienaProjectMaps in the order of their paths, unowned. The first call lists the
 * folders, and starts reading the maps in the background; from then on the index follows files and open
 * documents. */
GListModel *piena_project_get_maps (PienaProject *self);

/* Returns the entry for the map in @file, unowned, or NULL if that is not one of the project's maps. */
PienaProjectMap *piena_project_find_map (PienaProject *self, GFile *file);

/* Whether some maps have yet to be read, or to be read again. */
gboolean piena_project_is_indexing (PienaProject *self);

/* Lists the project's open PienaDocuments, unowned. Free the array. */
GPtrArray *piena_project_list_documents (PienaProject *self);

/* Open documents. The window enters the document of each tab here; others are unknown to projects. */

/* Enters @document among the open ones, until it is closed or freed. From now on it belongs to the project
 * that its file lies in, has that project's definitions, and shares palettes with the project's other
 * documents. */
void piena_projects_add_document (PienaDocument *document);

/* Returns the open document of the map in @file, in whichever project or none. Unowned; NULL if it is not
 * open. */
PienaDocument *piena_projects_find_document (GFile *file);

/* Returns the project of an open document, unowned, or NULL for a lone map. The document emits
 * "project-changed" when this changes. */
PienaProject *piena_document_get_project (PienaDocument *document);

/* Makes an open, untitled document belong to @project, which may be NULL, until it is saved somewhere. */
void piena_document_set_project (PienaDocument *document, PienaProject *project);

/* Returns a loader (loader.h) that knows all projects and open documents as they are at this moment. @except,
 * which may be NULL, is left out, for a worker that has that map already. */
PienaLoader *piena_projects_new_loader (PienaDocument *except);
