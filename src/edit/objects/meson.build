core_sources += files(
  'copies.c',
  'instances.c',
  'objects.c',
  'references.c',
)
