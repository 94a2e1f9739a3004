/* Messages, questions, file choosers and colour buttons. GTK replaced all of them after 4.8, so they are
 * wrapped here alone. @parent is any widget of a window; texts are translated and plain. */
#pragma once

#include <gtk/gtk.h>

/* @heading says what failed and @error why. Shows nothing for a cancellation. */
void piena_prompt_error (GtkWidget *parent, const char *heading, const GError *error);

/* @buttons ends with NULL; the first cancels, and the last is the default. A label that starts with "!" is
 * destructive, and never the default. @func gets the index of the answer, 0 also for Escape. */
typedef void (*PienaAnswerFunc) (int answer, gpointer data);
void piena_prompt_ask (GtkWidget *parent, const char *heading, const char *body, const char *const *buttons,
                       PienaAnswerFunc func, gpointer data);

typedef enum
{
  PIENA_CHOOSE_OPEN,
  PIENA_CHOOSE_OPEN_MANY,
  PIENA_CHOOSE_SAVE,
  PIENA_CHOOSE_FOLDER,
} PienaChooseMode;

typedef struct
{
  PienaChooseMode mode;
  const char *title;
  GFile *folder;             /* to start in, or NULL */
  const char *name;          /* proposed for saving */
  GtkFileFilter *filters[6]; /* taken */
  const char *extension;     /* added to a saved name that has none */
} PienaChoice;

/* @files is a list of GFile, or NULL if the user cancelled. */
typedef void (*PienaChosenFunc) (GListModel *files, gpointer data);
void piena_prompt_files (GtkWidget *parent, const PienaChoice *choice, PienaChosenFunc func, gpointer data);

/* Whether a question, a file chooser or any other modal dialog waits for its answer. */
gboolean piena_prompt_is_open (void);

/* For names that end, in any letter case, with one of @extensions, such as ".png". */
GtkFileFilter *piena_filter_new (const char *name, const char *const *extensions);
GtkFileFilter *piena_filter_new_for_pictures (void);

/* Colours are 0xAARRGGBB. The button emits "color-set". */
GtkWidget *piena_colour_button_new (guint32 colour);
void piena_colour_button_set (GtkWidget *button, guint32 colour);
guint32 piena_colour_button_get (GtkWidget *button);

/* The theme's text colour in @widget, and whether that makes it a dark theme. */
GdkRGBA piena_widget_get_colour (GtkWidget *widget);
gboolean piena_widget_is_dark (GtkWidget *widget);
