core_sources += files(
  'collision.c',
  'entities.c',
  'picture.c',
  'plain-map.c',
  'plain-properties.c',
  'sheets.c',
  'tiled.c',
  'y-sort.c',
)
