core_sources += files(
  'drawing.c',
  'entities.c',
  'godot.c',
  'map-list.c',
  'scene-text.c',
  'sprites.c',
  'texture.c',
  'tile-layers.c',
  'values.c',
  'walking.c',
  'writer.c',
)
