/* The main window. It only lays out bars, docks and tabs. Everything else is added by features: each is a
 * folder whose attach function, listed in ui/features.c, adds commands, panels and overlays.
 *
 * So that features need not follow tabs themselves, the window repeats the current page's signals, once all
 * data that is derived from the map is up to date (page-signals.h):
 *
 *   "map-changed" (const PienaChange *)   previews included
 *   "history-changed"                     a step was added, undone or redone
 *   "document-changed"                    a property of the document, such as its title
 *   "layer-changed", "brush-changed", "selection-changed"   from the editor
 *   "tool-changed", "overlay-changed"                       from the toolbox
 *   "mode-changed", "pointer-moved", "view-changed"         from the canvas
 *
 * Its own signals are:
 *
 *   "page-added" (PienaPage *)                        before that page first becomes current
 *   "page-changed"                                    the current page is another, or none
 *   "page-removed" (PienaPage *)
 *   "page-saved" (PienaPage *)                        its map has been written to its file
 *   "project-changed"                                 the current project is another, or none
 *   "coordinates-changed"                             game coordinates were switched on or off
 *   "message" (const char *)                          from piena_window_say()
 *   "element-clicked"                                 in the palette, be it chosen already or not
 *   gboolean "files-dropped" (GPtrArray *of GFile)    those that are not maps; return TRUE if taken
 *
 * A dialog, question or file chooser that is shown for the window, or for any widget in it, ends when the tab
 * that was current at that moment is closed (ui/widgets/lifetime.h). */
#pragma once

#include "ui/shell/page.h"

typedef enum
{
  PIENA_DOCK_LEFT,
  PIENA_DOCK_UPPER_RIGHT,
  PIENA_DOCK_LOWER_RIGHT,
  PIENA_N_DOCKS,
} PienaDock;

/* Boxes that features append their controls to. */
typedef enum
{
  PIENA_BAR_START,   /* of the toolbar: files and undo */
  PIENA_BAR_TOOLS,   /* its middle */
  PIENA_BAR_END,     /* its end */
  PIENA_BAR_OPTIONS, /* the row below it, for the current tool's options */
  PIENA_BAR_STATUS,  /* the status bar, after the pointer's position */
  PIENA_BAR_WORK,    /* its end, after any progress */
  PIENA_N_BARS,
} PienaBar;

#define PIENA_TYPE_WINDOW (piena_window_get_type ())
G_DECLARE_FINAL_TYPE (PienaWindow, piena_window, PIENA, WINDOW, GtkApplicationWindow)

/* Returns a window that has no menus, panels or other features yet. References @settings. */
PienaWindow *piena_window_new (GtkApplication *application, GSettings *settings);

/* Returns the editor's settings. Unowned. */
GSettings *piena_window_get_settings (PienaWindow *self);

/* Keeps @feature, an object with the state of one feature, for as long as the window lives. Takes the
 * caller's reference, or a floating one. A window has at most one feature of each type. */
void piena_window_add_feature (PienaWindow *self, gpointer feature);

/* Returns the window's feature of exactly this type, or NULL. Unowned. */
gpointer piena_window_get_feature (PienaWindow *self, GType type);

/* Drops the window's feature of this type, if it has one. */
void piena_window_remove_feature (PienaWindow *self, GType type);

/* Returns the page of the current tab, or NULL while the start page shows. */
PienaPage *piena_window_get_page (PienaWindow *self);

/* Goes to the tab of @page, and gives its canvas the focus. */
void piena_window_set_page (PienaWindow *self, PienaPage *page);

/* Returns the current project: that of the current tab, or else the one that was opened. Unowned; NULL if
 * there is none. */
PienaProject *piena_window_get_project (PienaWindow *self);

/* Returns the project that was opened, which stays when its tabs are closed. Unowned; NULL if there is none.
 */
PienaProject *piena_window_get_opened_project (PienaWindow *self);

/* References @project, which may be NULL, as the one that was opened. It is current until the tab changes. */
void piena_window_set_opened_project (PienaWindow *self, PienaProject *project);

/* Returns the number of tabs. */
guint piena_window_count_pages (PienaWindow *self);

/* Returns the page of the tab at @position, counted from 0. */
PienaPage *piena_window_get_nth_page (PienaWindow *self, guint position);

/* Returns whether @page is one of the window's tabs. It is not once it was closed. */
gboolean piena_window_has_page (PienaWindow *self, PienaPage *page);

/* Returns the window that @page is a tab of, or NULL once the tab is closed. */
PienaWindow *piena_page_get_window (PienaPage *page);

/* Shows @document in a new tab, and goes to that tab. */
PienaPage *piena_window_add_document (PienaWindow *self, PienaDocument *document);

/* Adds a tab for @document without going to it, unless it is the only one. */
PienaPage *piena_window_add_document_behind (PienaWindow *self, PienaDocument *document);

/* Closes @page without asking, and shows @document in its place with the same view. Returns the new page. */
PienaPage *piena_window_replace_document (PienaWindow *self, PienaPage *page, PienaDocument *document);

/* Closes the tab of @page, and its dialogs, without asking about unsaved changes. */
void piena_window_remove_page (PienaWindow *self, PienaPage *page);

/* Adds @panel to a dock, under a tab with the translated @title. */
void piena_window_add_panel (PienaWindow *self, PienaDock dock, GtkWidget *panel, const char *title);

/* Brings @panel to the front of its dock, and shows the docks if they are hidden. */
void piena_window_show_panel (PienaWindow *self, GtkWidget *panel);

/* Brings the first panel of @dock to its front. */
void piena_window_show_first_panel (PienaWindow *self, PienaDock dock);

/* Shows or hides @panel with its tab, for a panel that does not always apply. */
void piena_window_set_panel_visible (PienaWindow *self, GtkWidget *panel, gboolean visible);

/* Puts @panel below the map, behind a divider. It takes no room while it is not visible. */
void piena_window_set_bottom_panel (PienaWindow *self, GtkWidget *panel);

/* Puts @panel at the far side of the window, where it also shows while no map is open. It takes no room while
 * it is not visible. */
void piena_window_set_side_panel (PienaWindow *self, GtkWidget *panel);

/* Returns the box that holds the controls of one bar. */
GtkBox *piena_window_get_bar (PienaWindow *self, PienaBar bar);

/* Says which box piena_window_get_bar() returns for one of the parts of the status bar. */
void piena_window_set_bar (PienaWindow *self, PienaBar bar, GtkBox *box);

/* Adds a widget that the window shows while no map is open. Keep only one of them visible. */
void piena_window_add_start_page (PienaWindow *self, GtkWidget *start_page);

/* Returns the column that fills the window, which takes the menu bar and the status bar at its ends. As the
 * parent of a dialog, it ties that to no tab. */
GtkWidget *piena_window_get_content (PienaWindow *self);

/* Says @text in the status bar for a few seconds. */
void piena_window_say (PienaWindow *self, const char *text);

/* Calls `void func (observer)` after each of the window's @signals, named between spaces, for as long as the
 * GObject @observer lives. */
void piena_window_follow (PienaWindow *self, const char *signals, GCallback func, gpointer observer);
