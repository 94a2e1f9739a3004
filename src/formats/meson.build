core_sources += files(
  'files.c',
  'format.c',
  'io.c',
  'loaded-objects.c',
  'png.c',
)
subdir('json')
subdir('native')
subdir('tiled')
