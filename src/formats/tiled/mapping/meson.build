core_sources += files(
  'coordinates.c',
  'extras.c',
  'metadata.c',
  'object-tile.c',
  'pictures.c',
  'properties.c',
  'shapes.c',
  'templates.c',
  'terrains.c',
  'tileset-layout.c',
  'tilesets.c',
)
