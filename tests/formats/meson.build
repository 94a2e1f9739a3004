unit_tests += [
  'formats/png',
]
