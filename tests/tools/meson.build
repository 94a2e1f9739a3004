support_sources += files('../support/desk.c')
unit_tests += [
  'tools/classes',
  'tools/every-tool',
  'tools/objects',
  'tools/painting',
]
