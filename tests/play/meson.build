support_sources += files('../support/roles.c', '../support/town.c')
unit_tests += [
  'play/check',
  'play/classes',
  'play/floors',
  'play/frames',
  'play/path',
  'play/walk',
  'play/world',
]
