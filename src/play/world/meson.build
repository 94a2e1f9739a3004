core_sources += files(
  'characters.c',
  'report.c',
  'walker.c',
)
