unit_tests += [
  'formats/atlas',
  'formats/csv',
  'formats/edited',
  'formats/flare',
  'formats/json',
  'formats/native',
  'formats/paths',
  'formats/png',
  'formats/project',
  'formats/readable',
  'formats/tiled-bytes',
  'formats/tiled-classes',
  'formats/tiled-edits',
  'formats/tiled-reading',
  'formats/tiled-round-trips',
  'formats/tiled-sheets',
  'formats/tiled-syntax',
  'formats/tiled-writing',
  'formats/walk-grids',
]
support_sources += files('../support/tiled-files.c')
support_sources += files('../support/definitions.c')
