unit_tests += [
  'edit/classes',
  'edit/cell-size',
  'edit/extent',
  'edit/flood',
  'edit/fragment',
  'edit/history',
  'edit/ids',
  'edit/layers',
  'edit/palettes',
  'edit/prefabs',
  'edit/random-prefabs',
  'edit/random-references',
  'edit/references',
  'edit/replace',
  'edit/terrain',
  'edit/turn',
]
support_sources += files('../support/links.c', '../support/prefabs.c')
