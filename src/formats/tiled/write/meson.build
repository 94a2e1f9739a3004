core_sources += files(
  'cell-writer.c',
  'gid-plan.c',
  'layer-writer.c',
  'level-layers.c',
  'map-writer.c',
  'object-order.c',
  'object-writer.c',
  'sheet-finder.c',
  'tile-ids.c',
  'tile-writer.c',
  'tileset-plan.c',
  'tileset-writer.c',
)
