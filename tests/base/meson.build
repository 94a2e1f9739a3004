unit_tests += [
  'base/geometry',
  'base/grid',
  'base/parallel',
]
