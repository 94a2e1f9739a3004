support_sources += files('../support/roles.c')
unit_tests += [
  'play/check',
  'play/path',
  'play/walk',
  'play/world',
]
