/* One tab: a document with all that editing it needs. The getters' results are unowned, and stay the same
 * for the page's life. */
#pragma once

#include "document/document.h"
#include "ui/canvas/canvas.h"

#define PIENA_TYPE_PAGE (piena_page_get_type ())
G_DECLARE_FINAL_TYPE (PienaPage, piena_page, PIENA, PAGE, GtkBox)

PienaPage *piena_page_new (PienaDocument *document);

PienaDocument *piena_page_get_document (PienaPage *self);
PienaMap *piena_page_get_map (PienaPage *self);
PienaHistory *piena_page_get_history (PienaPage *self);
PienaArt *piena_page_get_art (PienaPage *self);
PienaEditor *piena_page_get_editor (PienaPage *self);
PienaScene *piena_page_get_scene (PienaPage *self);
PienaToolbox *piena_page_get_toolbox (PienaPage *self);
PienaCanvas *piena_page_get_canvas (PienaPage *self);

/* Holds the canvas; add to it what floats over the map. */
GtkOverlay *piena_page_get_overlay (PienaPage *self);

/* A bar above the map that stays until it is closed or withdrawn, and replaces any with the same @id. @text
 * is plain. With a @button label it offers @detailed_action. */
void piena_page_show_notice (PienaPage *self, const char *id, const char *text, const char *button,
                             const char *detailed_action);

/* The same for what went well. */
void piena_page_show_news (PienaPage *self, const char *id, const char *text, const char *button,
                           const char *detailed_action);
void piena_page_withdraw_notice (PienaPage *self, const char *id);
