core_sources += files(
  'object-index.c',
)
