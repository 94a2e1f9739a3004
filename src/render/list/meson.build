core_sources += files(
  'depth.c',
  'draw-list.c',
  'hill-clip.c',
  'tile-samples.c',
  'tiles.c',
)
