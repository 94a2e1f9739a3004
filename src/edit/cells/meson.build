core_sources += files(
  'conflicts.c',
  'elevation.c',
  'flood.c',
  'mix.c',
  'ramps.c',
  'region.c',
  'reshape.c',
  'terrain.c',
)
