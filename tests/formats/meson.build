unit_tests += [
  'formats/edited',
  'formats/json',
  'formats/native',
  'formats/paths',
  'formats/png',
]
