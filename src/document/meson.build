core_sources += files(
  'collect.c',
  'import-source.c',
  'import.c',
)
