core_sources += files(
  'native-project-read.c',
  'native-project-write.c',
  'project-file.c',
  'tiled-project-read.c',
  'tiled-project-write.c',
)
