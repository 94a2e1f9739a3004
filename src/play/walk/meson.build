core_sources += files(
  'coverage.c',
  'covers.c',
  'path.c',
  'probe.c',
  'regions.c',
  'walk-floor.c',
  'walk-grid.c',
  'walk-rules.c',
)
