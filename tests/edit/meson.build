unit_tests += [
  'edit/history',
]
