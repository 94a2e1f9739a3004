/* Precompiled for the library, as most of a file's compile time goes into these. */
#include <gio/gio.h>
#include <math.h>
