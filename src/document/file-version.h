/* Tells whether a file's contents have changed. Its time alone cannot: `touch`, git and backup programs
 * change the time and leave the bytes. */
#pragma once

#include <gio/gio.h>

/* A version ends with this checksum of the contents. */
#define PIENA_VERSION_CHECKSUM G_CHECKSUM_SHA1

/* Returns a checksum of the contents of @file, which may have any size, or NULL if it is not a regular file
 * that can be read. Free it. */
char *piena_file_dup_checksum (GFile *file);

/* Returns a text that changes whenever @file is written, without reading it; NULL if there is no such file.
 * Free it. */
char *piena_file_dup_stamp (GFile *file);

/* Returns a text that names the contents of @file, or NULL if there is no such file. @known is an earlier
 * result or NULL; if the contents are still those, the result equals it. Free it. */
char *piena_file_dup_version (GFile *file, const char *known);

/* Whether two versions name the same contents, even if the file was written again between them. */
gboolean piena_file_versions_match (const char *a, const char *b);
