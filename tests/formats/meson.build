unit_tests += [
  'formats/edited',
  'formats/json',
  'formats/native',
  'formats/paths',
  'formats/png',
  'formats/readable',
  'formats/tiled-reading',
  'formats/tiled-writing',
]
support_sources += files('../support/tiled-files.c')
