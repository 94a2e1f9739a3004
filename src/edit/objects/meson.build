core_sources += files(
  'objects.c',
)
