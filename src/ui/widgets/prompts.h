/* Messages, questions, file choosers and colour buttons. GTK replaced all of them after 4.8, so they are
 * wrapped here alone. @parent is any widget of a window; texts are translated and plain. Questions and file
 * choosers are cancelled when the map that they are about is closed (lifetime.h). */
#pragma once

#include <gtk/gtk.h>

/* Shows a message in which @heading says what failed and @error says why. It stays until the user closes it.
 * Shows nothing for a cancellation. */
void piena_prompt_error (GtkWidget *parent, const char *heading, const GError *error);

typedef void (*PienaAnswerFunc) (int answer, gpointer data);

/* Asks a question. @buttons ends with NULL; the first cancels, and the last is the default. A label that
 * starts with "!" is destructive, and never the default. @func gets the index of the answer, and 0 also when
 * the question is dismissed. */
void piena_prompt_ask (GtkWidget *parent, const char *heading, const char *body, const char *const *buttons,
                       PienaAnswerFunc func, gpointer data);

typedef enum
{
  PIENA_CHOOSE_OPEN,
  PIENA_CHOOSE_OPEN_MANY,
  PIENA_CHOOSE_SAVE,
  PIENA_CHOOSE_FOLDER,
} PienaChooseMode;

#define PIENA_MAX_FILTERS 6

/* What a file chooser asks for. */
typedef struct
{
  PienaChooseMode mode;
  const char *title;
  GFile *folder;                                    /* to start in, or NULL */
  const char *name;                                 /* proposed for saving */
  GtkFileFilter *filters[PIENA_MAX_FILTERS];        /* taken */
  const char *extension;                            /* added to a saved name that has none */
  const char *filter_extensions[PIENA_MAX_FILTERS]; /* added in its place while that filter is chosen */
} PienaChoice;

typedef void (*PienaChosenFunc) (GListModel *files, gpointer data);

/* Shows a file chooser. @func gets a list of GFile, or NULL if it was cancelled. */
void piena_prompt_files (GtkWidget *parent, const PienaChoice *choice, PienaChosenFunc func, gpointer data);

/* Returns whether a question, a file chooser or any other modal dialog waits for its answer. */
gboolean piena_prompt_is_open (void);

/* Returns a filter for file names that end, in any letter case, with one of @extensions, such as ".png". */
GtkFileFilter *piena_filter_new (const char *name, const char *const *extensions);

/* Returns a filter for all the picture formats that can be read on this system. */
GtkFileFilter *piena_filter_new_for_pictures (void);

/* Returns a button that shows @colour, as 0xAARRGGBB, and emits "color-set" when the user picks another. */
GtkWidget *piena_colour_button_new (guint32 colour);

/* Makes a colour button show @colour, without emitting "color-set". */
void piena_colour_button_set (GtkWidget *button, guint32 colour);

/* Returns the colour that a colour button shows, as 0xAARRGGBB. */
guint32 piena_colour_button_get (GtkWidget *button);

/* Returns the colour that the theme gives to text in @widget. */
GdkRGBA piena_widget_get_colour (GtkWidget *widget);

/* Returns whether @widget is drawn in a dark theme. */
gboolean piena_widget_is_dark (GtkWidget *widget);
