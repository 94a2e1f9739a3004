core_sources += files(
  'copies.c',
  'figure-names.c',
  'instances.c',
  'objects.c',
  'references.c',
)
