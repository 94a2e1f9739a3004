core_sources += files(
  'background.c',
  'cell-size.c',
  'extent.c',
  'replace.c',
)
