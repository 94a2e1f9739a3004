core_sources += files(
  'conflicts.c',
  'elevation.c',
  'flood.c',
  'mix.c',
  'region.c',
  'terrain.c',
)
