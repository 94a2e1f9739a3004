core_sources += files(
  'files.c',
  'format.c',
  'io.c',
)
subdir('json')
subdir('native')
