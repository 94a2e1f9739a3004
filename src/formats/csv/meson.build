core_sources += files(
  'layout.c',
  'lookup-table.c',
  'numbers.c',
  'reader.c',
  'records.c',
  'writer.c',
)
