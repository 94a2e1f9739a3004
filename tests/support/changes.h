/* A small project in the test's own folder, and changes across it. Names are paths from its folder, and in
 * texts apostrophes stand for quotation marks. */
#pragma once

#include "project/change/undo-stack.h"
#include "support/documents.h"
#include "support/fixtures.h"

/* Writes a file of the project. */
void fixture_put (const char *name, const char *text);

/* Writes a map with the shared palette "art.piena-palette" in its own folder, and these @objects in layer 1.
 */
void fixture_put_map (const char *name, const char *objects);

/* Writes a project file with these @members besides its format, and opens it. */
PienaProject *fixture_put_project (const char *members);

/* The file of the project with that @name. */
GFile *fixture_path (const char *name);

/* Whether the file exists and holds @text. */
gboolean fixture_holds (const char *name, const char *text);

/* The names and bytes of all that lies in the project's folder, to compare. Free it. */
char *fixture_dump (void);

/* Opens a map as the window does, in its project. */
PienaDocument *fixture_open_tab (const char *name);

/* Takes @change, and plans, stages and applies it. */
gboolean fixture_apply (PienaProjectChange *change, GError **error);

/* Undoes or redoes the project's next step, which must exist. */
gboolean fixture_reverse (PienaProject *project, gboolean redo, GError **error);

#define assert_holds(name, text) g_assert_true (fixture_holds (name, text))
#define assert_lacks(name, text) g_assert_false (fixture_holds (name, text))
#define assert_dump(expected)                                                                                \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    g_autofree char *dumped = fixture_dump ();                                                               \
    g_assert_cmpstr (dumped, ==, expected);                                                                  \
  }                                                                                                          \
  G_STMT_END
