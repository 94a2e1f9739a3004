unit_tests += [
  'edit/history',
  'edit/layers',
  'edit/palettes',
]
