unit_tests += [
  'project/index',
  'project/membership',
  'project/palettes',
  'project/search',
]
unit_tests += ['project/change', 'project/definition-changes', 'project/uses']
support_sources += files('../support/changes.c')
