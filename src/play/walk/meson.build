core_sources += files(
  'coverage.c',
  'path.c',
  'walk-grid.c',
  'walk-rules.c',
)
