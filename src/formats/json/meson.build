core_sources += files(
  'reader.c',
  'scan.c',
  'writer.c',
)
