core_sources += files(
  'atlas.c',
  'bundle.c',
  'folder.c',
  'grids.c',
  'layers.c',
  'objects.c',
  'settings.c',
  'slices.c',
  'sprites.c',
)
