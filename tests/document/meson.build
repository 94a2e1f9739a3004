unit_tests += [
  'document/guard',
  'document/import',
  'document/saving',
]
support_sources += gnome.compile_resources('far-resources', 'far.gresource.xml', c_name: 'far', source_dir: '../data/version-1')[0]
