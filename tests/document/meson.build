unit_tests += [
  'document/import',
]
