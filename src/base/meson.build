core_sources += files(
  'address.c',
  'geometry.c',
  'graph-layout.c',
  'grid.c',
  'links.c',
  'parallel.c',
  'paths.c',
  'random.c',
)
