core_sources += files(
  'blit.c',
  'clip.c',
  'paged.c',
  'pixels.c',
  'resample.c',
  'sprite.c',
  'view.c',
)
