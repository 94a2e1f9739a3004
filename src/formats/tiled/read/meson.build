core_sources += files(
  'cell-reader.c',
  'element-ids.c',
  'gid-table.c',
  'late-pictures.c',
  'layer-reader.c',
  'map-reader.c',
  'object-reader.c',
  'palette-builder.c',
  'tile-copies.c',
  'tile-reader.c',
  'tileset-reader.c',
)
