/* The objects that mean something to a game, each as an Area2D with its data. */
#pragma once

#include "export/godot/writer.h"

/* Adds the node "Entities", with all objects but mere scenery: that which has no name, class or properties,
 * does not react, and is not referred to. */
void piena_godot_put_entities (PienaGodotWriter *self);
