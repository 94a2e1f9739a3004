core_sources += files(
  'object-index.c',
  'room-index.c',
)
