/* The user's data as Godot's own types. */
#pragma once

#include "export/godot/writer.h"

/* Writes to @text a Dictionary of @properties over the defaults of the class @class_name, which may be NULL;
 * nothing if there are none. */
void piena_godot_put_properties (const PienaGodotWriter *self, GString *text, const char *key,
                                 const char *class_name, const PienaProperties *properties);

/* Gives the node that was begun last the `classes` that @class_name is and extends; nothing if it is NULL. */
void piena_godot_put_classes (PienaGodotWriter *self, const char *class_name);

/* Gives the node that was begun last the project's lookup `tables`: by name, by a row's id, by column. */
void piena_godot_put_tables (PienaGodotWriter *self);

/* Gives the node that was begun last the map's painted `regions`, topmost first. */
void piena_godot_put_regions (PienaGodotWriter *self);
