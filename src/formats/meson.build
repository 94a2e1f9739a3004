core_sources += files(
  'files.c',
  'format.c',
  'io.c',
  'png.c',
)
subdir('json')
subdir('native')
