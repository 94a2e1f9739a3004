core_sources += files(
  'blit.c',
  'clip.c',
  'pixels.c',
  'resample.c',
  'sprite.c',
  'view.c',
)
