/* A page of the manual as a column of widgets. Its links activate "manual.go" with their target. */
#pragma once

#include <gtk/gtk.h>

/* Returns a widget that shows @blocks, an array of PienaBlock. Pictures are looked for in @folder. */
GtkWidget *piena_article_new (const GPtrArray *blocks, const char *folder);

/* Returns the heading of @article that a link to "#@anchor" names, or NULL. Unowned. */
GtkWidget *piena_article_find_heading (GtkWidget *article, const char *anchor);

/* Returns the first block of @article that shows the text of @search, or NULL. Unowned. */
GtkWidget *piena_article_find_text (GtkWidget *article, const char *search);
