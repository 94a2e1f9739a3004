core_sources += files(
  'cache.c',
  'preview-tile.c',
)
