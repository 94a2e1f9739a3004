core_sources += files(
  'geometry.c',
  'grid.c',
  'parallel.c',
  'paths.c',
  'random.c',
)
