core_sources += files(
  'node-grid.c',
  'number-csv.c',
  'number-grid.c',
  'number-json.c',
  'number-reader.c',
  'painted-area.c',
  'walk-table.c',
)
