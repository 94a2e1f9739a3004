core_sources += files(
  'blit.c',
  'pixels.c',
  'resample.c',
  'sprite.c',
  'view.c',
)
