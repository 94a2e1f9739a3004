core_sources += files(
  'body.c',
  'depth-key.c',
  'depth.c',
  'draw-list.c',
  'hill-clip.c',
  'objects.c',
  'overlap.c',
  'slicing.c',
  'tile-samples.c',
  'tiles.c',
  'traversal.c',
  'walls.c',
)
