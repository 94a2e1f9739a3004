core_sources += files(
  'geometry.c',
  'grid.c',
  'paths.c',
  'random.c',
)
