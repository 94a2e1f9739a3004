core_sources += files(
  'definition.c',
  'readers.c',
)
