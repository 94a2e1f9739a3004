core_sources += files(
  'definition.c',
  'elements.c',
  'frame-layout.c',
  'readers.c',
)
