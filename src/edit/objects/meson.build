core_sources += files(
  'copies.c',
  'objects.c',
  'references.c',
)
