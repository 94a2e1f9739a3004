core_sources += files(
  'contents.c',
  'whole-map.c',
)
