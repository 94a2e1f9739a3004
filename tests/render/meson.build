unit_tests += [
  'render/analysis',
]
