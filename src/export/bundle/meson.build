core_sources += files(
  'bundle.c',
  'drawing.c',
  'grids.c',
  'objects.c',
  'properties.c',
  'sprites.c',
  'user-data.c',
  'writer.c',
)
