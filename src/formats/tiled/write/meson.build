core_sources += files(
  'cell-writer.c',
  'gid-plan.c',
  'layer-writer.c',
  'level-layers.c',
  'map-writer.c',
  'object-writer.c',
  'picture-order.c',
  'tileset-plan.c',
  'tileset-writer.c',
)
