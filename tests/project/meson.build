unit_tests += [
  'project/palettes',
]
unit_tests += ['project/change', 'project/definition-changes']
support_sources += files('../support/changes.c')
