unit_tests += [
  'project/index',
  'project/membership',
  'project/palettes',
  'project/search',
]
unit_tests += ['project/change', 'project/definition-changes']
support_sources += files('../support/changes.c')
