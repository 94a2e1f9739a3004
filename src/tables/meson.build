core_sources += files(
  'cell-edits.c',
  'columns.c',
  'csv-export.c',
  'csv-import.c',
  'filter.c',
  'instance-table.c',
  'instance.c',
  'paste.c',
  'value-parse.c',
  'value-text.c',
)
