/* One tab: a document with all that editing it needs. The getters' results are unowned, and stay the same
 * for the page's life. A page may outlive its tab, while background work holds a reference to it.
 *
 * Signal: "close-request", when the user clicks the tab's close button. */
#pragma once

#include "project/project.h"
#include "ui/canvas/canvas.h"

#define PIENA_TYPE_PAGE (piena_page_get_type ())
G_DECLARE_FINAL_TYPE (PienaPage, piena_page, PIENA, PAGE, GtkBox)

/* Returns a page for editing @document, which it references. */
PienaPage *piena_page_new (PienaDocument *document);

/* Returns the document that the page edits. */
PienaDocument *piena_page_get_document (PienaPage *self);

/* Returns the document's map, which may hold a tool's preview (edits.h). */
PienaMap *piena_page_get_map (PienaPage *self);

/* Returns the project that the document belongs to at this moment, or NULL for a lone map. */
PienaProject *piena_page_get_project (PienaPage *self);

/* Returns the document's undo history. */
PienaHistory *piena_page_get_history (PienaPage *self);

/* Returns the document's decoded pictures. */
PienaArt *piena_page_get_art (PienaPage *self);

/* Returns what the user has chosen in this tab: the layer, the elements and the selection. */
PienaEditor *piena_page_get_editor (PienaPage *self);

/* Returns the scene that draws the map, and finds what lies under the pointer. */
PienaScene *piena_page_get_scene (PienaPage *self);

/* Returns the toolbox that runs the editing tools in this tab. */
PienaToolbox *piena_page_get_toolbox (PienaPage *self);

/* Returns the widget that shows the map. */
PienaCanvas *piena_page_get_canvas (PienaPage *self);

/* Returns the overlay that holds the canvas. Add to it what floats over the map. */
GtkOverlay *piena_page_get_overlay (PienaPage *self);

/* Keeps @feature, an object with one feature's state for this tab, for as long as the page lives. Takes the
 * caller's reference, or a floating one. A page has at most one feature of each type. */
void piena_page_add_feature (PienaPage *self, gpointer feature);

/* Returns the page's feature of exactly this type, or NULL. Unowned. */
gpointer piena_page_get_feature (PienaPage *self, GType type);

/* Drops the page's feature of this type, if it has one. */
void piena_page_remove_feature (PienaPage *self, GType type);

/* Returns a cancellable that is cancelled when the tab is closed, while the page is still whole. */
GCancellable *piena_page_get_lifetime (PienaPage *self);

/* Returns FALSE once the tab has been closed. */
gboolean piena_page_is_open (PienaPage *self);

/* Shows a warning in a bar above the map, until the user closes it or it is withdrawn. It replaces any notice
 * with the same @id. @text is plain. With a @button label, the bar offers @detailed_action. */
void piena_page_show_notice (PienaPage *self, const char *id, const char *text, const char *button,
                             const char *detailed_action);

/* Shows a notice as piena_page_show_notice() does, but in the colour for something that went well. */
void piena_page_show_news (PienaPage *self, const char *id, const char *text, const char *button,
                           const char *detailed_action);

/* Takes away the notice with this @id, if it shows. */
void piena_page_withdraw_notice (PienaPage *self, const char *id);
