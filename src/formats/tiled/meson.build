core_sources += files(
  'tiled.c',
)
subdir('mapping')
subdir('read')
subdir('syntax')
subdir('write')
