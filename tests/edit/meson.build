unit_tests += [
  'edit/history',
  'edit/palettes',
]
