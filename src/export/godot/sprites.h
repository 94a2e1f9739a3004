/* Pictures and animations as regions of a map's atlas. */
#pragma once

#include "export/godot/writer.h"

/* Begins a Sprite2D for @piece, or an AnimatedSprite2D if it has frames. The node lies at @position, by which
 * Godot sorts it, and its picture where the piece says. */
void piena_godot_begin_sprite (PienaGodotWriter *self, const char *name, const char *parent,
                               const PienaBakedPiece *piece, PienaPoint position);

/* Gives the node that was begun last, as the property @key, the SpriteFrames of the character @tile:
 * "stand_n", "walk_ne" and so on, centred on its feet. Writes nothing if @tile has no directions. */
void piena_godot_put_character (PienaGodotWriter *self, const char *key, PienaTile tile);

/* Gives the node that was begun last the blend mode of @layer, which may be NULL. */
void piena_godot_put_blend (PienaGodotWriter *self, PienaLayer *layer);

/* Adds the atlas to the export, and its regions to the front of the scene's resources. */
gboolean piena_godot_finish_sprites (PienaGodotWriter *self, PienaProgress *progress, GError **error);
