core_sources += files(
  'elevation.c',
  'flood.c',
  'mix.c',
  'region.c',
  'terrain.c',
)
