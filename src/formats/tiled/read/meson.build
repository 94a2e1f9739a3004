core_sources += files(
  'cell-reader.c',
  'gid-table.c',
  'late-pictures.c',
  'layer-reader.c',
  'map-reader.c',
  'object-reader.c',
  'tileset-reader.c',
)
