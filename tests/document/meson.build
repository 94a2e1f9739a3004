unit_tests += [
  'document/collect',
  'document/guard',
  'document/import',
  'document/missing',
  'document/outside',
  'document/replacing',
  'document/saving',
  'document/workers',
]
far_resources = gnome.compile_resources('far-resources', 'far.gresource.xml', c_name: 'far', source_dir: '../data/version-1')[0]
support_sources += far_resources
