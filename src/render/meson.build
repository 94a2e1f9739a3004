core_sources += files(
  'art-elements.c',
  'art.c',
  'decode.c',
)
subdir('analysis')
