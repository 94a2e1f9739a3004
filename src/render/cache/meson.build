core_sources += files(
  'cache.c',
  'preview.c',
  'tile-store.c',
)
