core_sources += files(
  'files.c',
  'format.c',
  'io.c',
  'png.c',
  'settle.c',
)
subdir('export')
subdir('json')
subdir('native')
subdir('tiled')
