core_sources += files(
  'excerpt.c',
  'files.c',
  'format-list.c',
  'format-save.c',
  'format.c',
  'io.c',
  'loaded-objects.c',
  'permissions.c',
  'png.c',
  'readable.c',
  'sheet-cut.c',
  'tiled-extra.c',
)
subdir('csv')
subdir('json')
subdir('native')
subdir('tiled')
