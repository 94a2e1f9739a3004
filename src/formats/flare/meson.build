core_sources += files(
  'collision.c',
  'flare.c',
  'gates.c',
  'keys.c',
  'losses.c',
  'map-reader.c',
  'map-writer.c',
  'object-reader.c',
  'object-writer.c',
  'tileset.c',
)
