core_sources += files(
  'background.c',
  'extent.c',
)
