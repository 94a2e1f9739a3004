core_sources += files(
  'atlas.c',
  'bundle.c',
  'grids.c',
  'layers.c',
  'objects.c',
  'settings.c',
  'slices.c',
  'sprites.c',
)
