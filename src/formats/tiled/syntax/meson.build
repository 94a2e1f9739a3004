core_sources += files(
  'cell-data.c',
  'json-reader.c',
  'json-writer.c',
  'syntax.c',
  'tree.c',
  'upgrade.c',
  'xml-reader.c',
  'xml-writer.c',
)
