core_sources += files(
  'folder.c',
)
