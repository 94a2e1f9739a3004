core_sources += files(
  'coverage.c',
  'path.c',
  'probe.c',
  'regions.c',
  'walk-grid.c',
  'walk-rules.c',
)
