support_sources += files('../support/building-sets.c', '../support/desk.c')
unit_tests += [
  'tools/buildings',
  'tools/classes',
  'tools/every-tool',
  'tools/masks',
  'tools/objects',
  'tools/painting',
  'tools/regions',
  'tools/storeys',
]
