unit_tests += [
  'model/cells',
  'model/map',
  'model/placement',
]
