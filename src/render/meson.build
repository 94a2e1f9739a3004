core_sources += files(
  'labels.c',
  'missing-art.c',
  'pick.c',
  'scene.c',
)
subdir('art')
subdir('cache')
subdir('crowd')
subdir('index')
subdir('list')
subdir('paint')
subdir('raster')
