unit_tests += [
  'project/palettes',
]
