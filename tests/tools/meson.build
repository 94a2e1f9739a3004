support_sources += files('../support/desk.c')
unit_tests += [
  'tools/every-tool',
  'tools/objects',
  'tools/painting',
]
