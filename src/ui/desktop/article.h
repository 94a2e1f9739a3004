/* A page of the manual as a column of widgets. Its links activate "manual.go" with their target. */
#pragma once

#include <gtk/gtk.h>

/* @blocks holds PienaBlock; pictures are looked for in @folder. */
GtkWidget *piena_article_new (const GPtrArray *blocks, const char *folder);

/* The heading that "#@anchor" names, or NULL. Unowned. */
GtkWidget *piena_article_find_heading (GtkWidget *article, const char *anchor);

/* The first block that shows what was typed in a search field, or NULL. Unowned. */
GtkWidget *piena_article_find_text (GtkWidget *article, const char *search);
