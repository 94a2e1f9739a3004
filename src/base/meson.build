core_sources += files(
  'geometry.c',
  'grid.c',
  'links.c',
  'parallel.c',
  'paths.c',
  'random.c',
)
