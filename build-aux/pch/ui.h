/* Precompiled for the editor, as most of a file's compile time goes into this. */
#include <gtk/gtk.h>
