core_sources += files(
  'origin.c',
  'tiled.c',
)
subdir('mapping')
subdir('read')
subdir('syntax')
subdir('write')
