unit_tests += [
  'base/geometry',
  'base/grid',
]
