core_sources += files(
  'extras.c',
  'properties.c',
  'shapes.c',
  'templates.c',
  'terrains.c',
  'tileset-layout.c',
)
