core_sources += files(
  'buildings.c',
  'bundle.c',
  'definitions.c',
  'drawing.c',
  'grids.c',
  'objects.c',
  'properties.c',
  'regions.c',
  'sprites.c',
  'user-data.c',
  'writer.c',
)
