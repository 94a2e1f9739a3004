ui_sources += files(
  'thumbnail-cache.c',
  'thumbnails.c',
)
