core_sources += files(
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
