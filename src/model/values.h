/* Whether values suit their fields, and whether definitions suit each other. Sentences are translated plain
 * text. Whether the objects, cells and files that values name exist is for play/check to say. */
#pragma once

#include "model/classes.h"
#include "model/lookup-rows.h"

/* Says why @value is bad for @field, or returns NULL if it is good. A NULL @value means that none is given.
 * Within lists and nested classes the first fault is told, with its path. Free the sentence. */
char *piena_class_field_check_value (const PienaClassField *field, const PienaDefinitions *definitions,
                                     const PienaProperty *value);

/* One value that a visit has reached. Nothing in it is owned, and it lasts for one call. */
typedef void (*PienaValueFunc) (const PienaClassField *field, const PienaProperty *value, const char *path,
                                gpointer data);

/* Calls @func for each of @properties that is a field of the class @class_name or names its own enum or
 * class, and then for the items and members within it. An item comes with a passing copy of its field that is
 * no list. A required field that has no property comes with a NULL value. Paths are such as "lock.keys[2]".
 */
void piena_definitions_visit_values (const PienaDefinitions *definitions, const char *class_name,
                                     const PienaProperties *properties, PienaValueFunc func, gpointer data);

/* Visits one @value of @field, which may be NULL, and all within it, in the same way. */
void piena_class_field_visit_value (const PienaClassField *field, const PienaDefinitions *definitions,
                                    const PienaProperty *value, PienaValueFunc func, gpointer data);

/* Says why a @value that a visit has reached is bad, without looking within it; or returns NULL. Free the
 * sentence. */
char *piena_class_field_check_visited (const PienaClassField *field, const PienaDefinitions *definitions,
                                       const PienaProperty *value);

/* Whether @value is an empty text or list, or names no colour, file, object or cell. */
gboolean piena_property_is_empty (const PienaProperty *value);

/* Whether @a and @b hold the same, whatever they are called, and whatever enum or class they are said to be
 * of. The members of a class may come in any order. */
gboolean piena_property_same_value (const PienaProperty *a, const PienaProperty *b);

/* Adds to @sentences, which frees its strings, what is wrong with @class itself. */
void piena_definitions_check_class (const PienaDefinitions *definitions, const PienaClass *class,
                                    GPtrArray *sentences);

/* Says what is wrong with @table, or returns NULL. Free the sentence. */
char *piena_definitions_check_table (const PienaDefinitions *definitions, const PienaLookupTable *table);

/* Lists a sentence for each fault of @definitions: a circle of classes, an unknown type, a repeated name, a
 * bad default, a table that cannot be read. Free the array. */
GPtrArray *piena_definitions_check (const PienaDefinitions *definitions);

/* The name of the enum, table or class that @field is `of`, as its definition spells it. Unowned; NULL if the
 * field has none. */
const char *piena_class_field_get_type_name (const PienaClassField *field,
                                             const PienaDefinitions *definitions);

/* The one of @words, which end with NULL, of which @word is most likely a misspelling. NULL if none is near.
 */
const char *piena_find_nearest_word (const char *word, const char *const *words);

/* piena_find_nearest_word() among the names of @named, which holds classes, enums, tables or fields. */
const char *piena_find_nearest_name (const char *word, const GPtrArray *named);

/* piena_find_nearest_word() among the names of all classes, the built-in ones too. */
const char *piena_definitions_find_nearest_class (const PienaDefinitions *definitions, const char *word);

/* Takes @sentence, and returns it with the question whether @nearest was meant, unless that is NULL. */
char *piena_add_suggestion (char *sentence, const char *nearest);
