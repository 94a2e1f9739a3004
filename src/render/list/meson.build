core_sources += files(
  'depth-key.c',
  'depth.c',
  'draw-list.c',
  'hill-clip.c',
  'objects.c',
  'tile-samples.c',
  'tiles.c',
  'traversal.c',
)
