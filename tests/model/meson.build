unit_tests += [
  'model/cells',
  'model/classes',
  'model/map',
  'model/placement',
]
