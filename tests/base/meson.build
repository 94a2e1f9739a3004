unit_tests += [
  'base/geometry',
  'base/graph-layout',
  'base/grid',
  'base/parallel',
]
