core_sources += files(
  'cells.c',
  'element.c',
  'image.c',
  'layer.c',
  'map-objects.c',
  'map.c',
  'object.c',
  'palette.c',
  'placement.c',
  'progress.c',
  'properties.c',
  'words.c',
)
